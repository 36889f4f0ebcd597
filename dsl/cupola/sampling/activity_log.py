"""Logs what the players do in a play that Python makes, as `backend/wasm/activity.py` does in a module."""

from contextlib import suppress

from cupola.backend.python.machine import Machine
from cupola.check.model import Routine
from cupola.ir.lower.counted_play import survey
from cupola.runtime.deeds import SURVEYED_TRIALS, Deed, Deeds, Entry
from cupola.runtime.failure import Failure
from cupola.runtime.world import State


class ActivityLog:
    """Supplies the primitives of `ir/lower/activity.py` to `playing`. What is open is found out on `looking`, a
    machine of its own, so that the notes and assumed figures of moves that nobody made are not heard."""

    def __init__(self, playing: Machine, looking: Machine) -> None:
        self.deeds = Deeds()
        self.trial = 0
        self._looking = looking
        self._log: list[Entry] = []
        for machine in playing, looking:
            machine.code |= {
                "begin_log": self._log.clear,
                "keep_log": self._keep,
                "log_deed": self._log_deed,
                "log_action": self._log_action,
                "survey": self._survey,
            }

    def handed_over(self) -> Deeds:
        """All since this was last asked."""
        deeds, self.deeds = self.deeds, Deeds()
        return deeds

    def _keep(self) -> None:
        self.deeds.add_play(self._log, self.trial < SURVEYED_TRIALS)

    def _log_deed(self, deed: Deed, who: int, place: int | None) -> None:
        if player := self._looking.world.players.get(who):
            self._log.append(Entry(deed, player.value, place))

    def _log_action(self, action: Routine, who: int) -> None:
        self._log_deed(Deed("taken", action.name), who, None)

    def _survey(self, state: State, kind: str, who: int, must_pay: bool) -> None:
        if self.trial < SURVEYED_TRIALS:
            self._looking.refuel()
            with suppress(Failure):  # a limit, which the play itself may never meet
                self._looking.link(survey(self._looking.offers, kind))(state, 0, who, must_pay)
