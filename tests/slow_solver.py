"""The slow, obvious solver: every position in full, with no pass, no summary and nothing from `explore`."""

from collections import Counter
from decimal import Decimal, getcontext, localcontext
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from cupola.game.watches import margin, watched
from cupola.runtime.failure import Failure

CUT = "cut"  # a recursion has gone too deep to follow
_DEEPEST = 9  # times that one call is inside itself
_MOST_THROWS = 100_000
_EXPLOSIONS = 6  # a random game caps an exploding die well short of this, so the rest count as one more
_SLIGHT = Decimal("1e-40")
_ALIKE = Decimal("1e-25")
_FORFEIT = 10**6


class TooLarge(Exception):
    pass


class _State(list):
    def add(self, slot, amount):
        self[slot] += amount


class Graph:
    """Positions are numbers, and the first is 0. An end is CUT, a failure's code, or the margin and the results."""

    def __init__(self, game, most=1500, results=None, follows_players=True):
        self.machine = machine = replace(game, passes=frozenset()).machine("every", steps_only=False)
        machine.follows_players = follows_players
        self.numbers, self.edges, self.signs = {}, {}, {}
        self.requests, self.answers = {}, {}
        self.turns = {}  # at each decision, the players whose `take_turn`s are under way
        self.in_turn = set()  # the decisions of a `take_turn` itself
        self.waiting = []
        results = [margin(game), *(watched(game) if results is None else results)]
        script = machine.script(game.scenario.steps, results, game.scenario.assigned)
        self.numbers["start"] = 0
        self.edges[0] = [(self._run(script, (), game.state, ()), Fraction(1))]
        for number, (callers, (site, operand, live), state) in self.waiting:
            if len(self.numbers) > most:
                raise TooLarge
            part, answers = machine.code[site.resume], _answers(site.kind, operand)
            self.requests[number], self.answers[number] = (site.kind, operand), [each for each, _ in answers]
            turn = (operand.player,) if site.kind == "choice" and operand.span.text.startswith("take_turn") else ()
            self.edges[number] = [
                (self._run(part, callers, state, (each, *live), turn if each else ()), p) for each, p in answers
            ]
            if site.kind == "choice":
                self.turns[number] = [*(player for *_, its in callers for player in its), *turn]
                self.in_turn.update([number] if turn else [])
                if len(answers) > 1 and operand.player and operand.player.plays == "best":
                    self.signs[number] = 1 if operand.player is game.scenario.players[0] else -1
        self.deepest_turn = max(map(len, self.turns.values()), default=0)
        self.order = _after_all_they_lead_to(self.edges)
        self.ends = {to for edges in self.edges.values() for to, _ in edges if to not in self.edges}

    def _run(self, part, callers, state, arguments, turn=()):
        """The first call is marked with `turn`."""
        code, state = self.machine.code, _State(state)
        self.machine.refuel()
        try:
            request = part(state, 0, *arguments)
            while request[0].kind == "call" or (request[0].kind == "done" and callers):
                site, operand, live = request
                if site.kind == "done":
                    (site, live, _), callers = callers[-1], callers[:-1]
                    request = code[site.resume](state, 0, operand, *live)
                elif sum(site is each for each, *_ in callers) == _DEEPEST:
                    return CUT
                else:
                    callers, request, turn = (*callers, (site, live, turn)), operand, ()
        except Failure as failure:
            return failure.code
        if request[0].kind == "done":
            return request[1]
        position = callers, request, tuple(state)
        if position not in self.numbers:
            self.numbers[position] = len(self.numbers)
            self.waiting.append((self.numbers[position], position))
        return self.numbers[position]

    def chances(self, taken=None, first=0):
        """Of each end, and of None for endless play. `taken` has the option at each choice of best play."""
        order = [*(each for each in self.order if each != first), first]
        return _eliminated(self._rows(taken or {}, lambda chance: chance), order)[first]

    def _rows(self, taken, number):
        rows = {position: Counter() for position in self.edges}
        for position, edges in self.edges.items():
            for to, chance in [(edges[taken[position]][0], Fraction(1))] if position in taken else edges:
                rows[position][to] += number(chance)
        return rows

    def best_play(self):
        """The worth of each position and end, nearly; and the option that is taken at each choice."""
        with localcontext(prec=80 + 160 * (1 + self.deepest_turn)):
            every = {position: range(len(self.edges[position])) for position in self.signs}
            worth = self._optimal(self._worths, self._gain, every, self.signs)
            equals = {each: self._as_good(each, options, worth, worth[each]) for each, options in every.items()}
            allowed = {
                each: options if worth[each] * self.signs[each] > -_ALIKE else options[:1]
                for each, options in equals.items()
            }
            allowed |= {each: equals[each] for each in allowed if not self._turn_can_end(each, allowed)}
            length = self._optimal(self._lengths, self._saving, allowed, dict.fromkeys(allowed, -1))
            least = {each: min(length[self.edges[each][at][0]] for at in allowed[each]) for each in allowed}
            taken = {each: self._as_good(each, allowed[each], length, least[each])[0] for each in allowed}
        return {each: Fraction(figure) for each, figure in worth.items()}, taken

    def _as_good(self, position, options, figures, best):
        return [at for at in options if abs(figures[self.edges[position][at][0]] - best) < _ALIKE]

    def _optimal(self, evaluate, gain, allowed, signs):
        taken = {position: options[0] for position, options in allowed.items()}

        def improve(sign):
            improved = False
            for position in (each for each, side in signs.items() if side == sign):
                gains = {at: gain(position, at, figures) for at in allowed[position]}
                if max(gains.values()) > gains[taken[position]] + _SLIGHT ** (getcontext().prec // 80 - 1):
                    taken[position], improved = max(gains, key=gains.get), True
            return improved

        while True:
            figures = evaluate(taken)
            if not (improve(-1) or improve(1)):
                return figures

    def _worths(self, taken):
        rows = self._rows(taken, _decimal)
        for position, row in rows.items():
            slight, end = self._sudden_end(position, taken.get(position, 0))
            rows[position] = Counter({to: chance * (1 - slight) for to, chance in row.items()})
            rows[position][end,] += slight
        return self._passed_back(rows, lambda end: _decimal(Fraction(end[0])))

    def _gain(self, position, at, worth):
        slight, end = self._sudden_end(position, at)
        return (worth[self.edges[position][at][0]] * (1 - slight) + end * slight) * self.signs[position]

    def _sudden_end(self, position, at):
        """Every step has a slight chance of ending the play, and that is what an endless one comes to. Most likely is
        a declined turn, worth 0; then a turn that is kept going, which is forfeit; then any other step, worth 0."""
        turns = self.turns.get(position)
        if position in self.in_turn and self.answers[position][at] is None:
            return _SLIGHT ** (2 * len(turns) - 1), 0
        if position in self.signs and turns[-1:] == [self.requests[position][1].player]:
            return _SLIGHT ** (2 * len(turns)), -_FORFEIT * self.signs[position]
        return _SLIGHT ** (2 * self.deepest_turn + 1), 0

    def _lengths(self, taken):
        """The decisions to come. With so slight a discount, an endless play is longer than any other."""
        rows = self._rows(taken, lambda chance: _decimal(chance) * (1 - _SLIGHT))
        for position in self.turns:
            rows[position]["decision"] = Decimal(1)
        return self._passed_back(rows, lambda end: Decimal(end == "decision"))

    def _saving(self, position, at, length):
        return -length[self.edges[position][at][0]]

    def _passed_back(self, rows, at_the_end):
        figures = {to: at_the_end(to) for row in (self.ends, *rows.values()) for to in row if to not in rows}
        rows = _eliminated(rows, self.order)
        for position in reversed(self.order):
            figures[position] = sum((figures[to] * chance for to, chance in rows[position].items()), Decimal(0))
        return figures

    def _turn_can_end(self, first, allowed):
        found = [first]
        for position in found:
            if position not in self.edges or self.turns.get(position) == []:
                return True
            for at in allowed.get(position, range(len(self.edges[position]))):
                if position in self.in_turn and len(self.turns[position]) == 1 and not self.answers[position][at]:
                    return True
                found += [self.edges[position][at][0]] if self.edges[position][at][0] not in found else []
        return False


def _decimal(fraction):
    return Decimal(fraction.numerator) / fraction.denominator


def _answers(kind, operand):
    if kind == "loop":
        return [(None, Fraction(1))]
    if kind == "choice":
        return [(each, Fraction(1, len(operand.options))) for each in operand.options]
    count, sides, style = operand
    if style.explodes:
        assert (kind, count) == ("roll", 1)
        totals = [
            (n * sides + face, Fraction(1, sides ** (n + 1))) for n in range(_EXPLOSIONS) for face in range(1, sides)
        ]
        return [*totals, (_EXPLOSIONS * sides + 1, Fraction(1, sides**_EXPLOSIONS))]
    if sides**count > _MOST_THROWS:
        raise TooLarge
    throws = list(product(range(1, sides + 1), repeat=count))
    counted = Counter(sum(each) if kind == "roll" else tuple(sorted(each, reverse=True)) for each in throws)
    return [(each, Fraction(ways, len(throws))) for each, ways in counted.items()]


def _after_all_they_lead_to(edges):
    order, seen, path = [], {0}, [(0, iter(edges[0]))]
    while path:
        onward = next((to for to, _ in path[-1][1] if to in edges and to not in seen), None)
        if onward is None:
            order.append(path.pop()[0])
        else:
            seen.add(onward)
            path.append((onward, iter(edges[onward])))
    return order


def _eliminated(rows, order):
    """Gaussian elimination. Afterwards each row speaks only of ends, and of the positions later in the order."""
    places = {}
    for position in order:
        row = rows[position]
        while earlier := [each for each in row if each in places]:
            first = min(earlier, key=places.get)
            chance = row.pop(first)
            for to, onward in rows[first].items():
                row[to] += chance * onward
        leaving = 1 - row.pop(position, 0)
        rows[position] = {to: chance / leaving for to, chance in row.items()} if leaving else {None: 1}
        places[position] = len(places)
    return rows
