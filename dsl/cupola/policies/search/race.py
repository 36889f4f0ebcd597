"""Finds the best of several rivals by playing each out with the same luck, and dropping those that fall behind."""

from collections.abc import Callable, Sequence
from math import ceil, fsum, log2, sqrt
from operator import sub

from cupola.graph.positions import Positions

_FIRST, _MOST = 8, 2_048  # rollouts for each rival
_HOPE = 2.0  # standard errors
_TRIFLE = 0.004  # of the spread of scores: too little to look for


class Race:
    """A rival gives its score in the rollout with a number. The first `trusted` win unless another is ahead by `proof`
    standard errors. Where there is no time for all, the last are left out."""

    def __init__(self, rivals: Sequence[Callable[[int], float]], trusted: int, proof: float) -> None:
        self.rivals = rivals
        self.trusted = trusted
        self.proof = proof
        self.scores: list[list[float]] = [[] for _ in rivals]
        self.spread = 1.0

    def winner(self, positions: Positions, work: int) -> int:
        start, running = positions.work, []
        for at, rival in enumerate(self.rivals):
            if at <= self.trusted or positions.work < start + work / 2:
                self.scores[at] += map(rival, range(_FIRST))
                running.append(at)
        rollouts, each = _FIRST, (positions.work - start) / len(running) / _FIRST
        while rollouts < _MOST and (left := start + work - positions.work) > 0:
            rounds = ceil(log2(len(running))) or 1
            self._measure()
            running = self._hopeful(running, int(left / rounds / rollouts / max(each, 1)))
            if len(running) < 2:
                return running[0]
            before, end = positions.work, 2 * rollouts
            while rollouts < end and positions.work < start + work:
                for at in running:
                    self.scores[at] += map(self.rivals[at], range(rollouts, rollouts + _FIRST))
                rollouts += _FIRST
            each = (positions.work - before) / len(running) / (end // 2)
        self._measure()
        favourite = self._favourite(running)
        proven = (at for at in running if self._lead(at, favourite, -self.proof) > 0)
        return self._best([favourite, *proven])

    def worth(self, at: int, winner: int) -> float | None:
        """Measured against the winner, since that had more rollouts."""
        if len(self.scores[at]) < min(4 * _FIRST, len(self.scores[winner])):
            return None
        return self._mean(winner) + self._lead(at, winner, 0)

    def _hopeful(self, running: list[int], room: int) -> list[int]:
        """The best of the trusted always runs on, since the others are measured against it."""
        leader, favourite = self._best(running), self._favourite(running)
        hopes = {at: self._lead(at, leader, _HOPE) for at in running if at != favourite}
        hopeful = sorted(
            (at for at in hopes if hopes[at] > _TRIFLE * self.spread or at == leader), key=lambda at: -hopes[at]
        )
        if leader != favourite and hopeful == [leader] and self._lead(leader, favourite, -2 * self.proof) > 0:
            return [leader]
        return sorted({favourite, leader, *hopeful[: max(room - 1, 1)]})

    def _measure(self) -> None:
        played = [each for each in self.scores if each]
        self.spread = max(map(max, played)) - min(map(min, played)) or 1.0

    def _favourite(self, running: list[int]) -> int:
        return self._best([at for at in running if at < self.trusted])

    def _best(self, rivals: list[int]) -> int:
        return max(rivals, key=self._mean)

    def _mean(self, at: int) -> float:
        return fsum(self.scores[at]) / len(self.scores[at])

    def _lead(self, one: int, other: int, errors: float) -> float:
        """The mean lead, plus so many standard errors. These allow for a difference that has yet to show."""
        leads = list(map(sub, self.scores[one], self.scores[other]))
        mean = fsum(leads) / len(leads)
        squares = fsum([((each - mean) / self.spread) ** 2 for each in leads])
        return mean + errors * self.spread * sqrt(1 / 4 + squares) / len(leads)
