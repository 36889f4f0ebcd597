"""The slow, obvious solver: every position in full, with no pass, no summary and nothing from `explore`."""

from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from cupola.game.watches import margin, watched
from cupola.runtime.failure import Failure

CUT = "cut"  # a recursion has gone too deep to follow
_DEEPEST = 9  # times that one call is inside itself
_MOST_THROWS = 100_000
_PATIENCE = Decimal("0." + "9" * 40)  # with so slight a discount, endless play is worth 0 and little else changes
_ALIKE = Decimal("1e-25")


class TooLarge(Exception):
    pass


class _State(list):
    def add(self, slot, amount):
        self[slot] += amount


class Graph:
    """Positions are numbers, and the first is 0. An end is CUT, a failure's code, or the margin and the watches."""

    def __init__(self, game, most=1500):
        self.machine = machine = replace(game, passes=frozenset()).machine("every", steps_only=False)
        machine.follows_players = True
        self.numbers, self.edges, self.signs = {}, {}, {}
        self.waiting = []
        script = machine.script(game.scenario.steps, [margin(game), *watched(game)], game.scenario.assigned)
        self.numbers["start"] = 0
        self.edges[0] = [(self._run(script, (), game.state, ()), Fraction(1))]
        for number, (callers, (site, operand, live), state) in self.waiting:
            if len(self.numbers) > most:
                raise TooLarge
            part = machine.code[site.resume]
            answers = _answers(site.kind, operand)
            self.edges[number] = [(self._run(part, callers, state, (each, *live)), p) for each, p in answers]
            if site.kind == "choice" and len(answers) > 1 and operand.player.plays == "best":
                self.signs[number] = 1 if operand.player is game.scenario.players[0] else -1
        self.order = _after_all_they_lead_to(self.edges)
        self.ends = {to for edges in self.edges.values() for to, _ in edges if to not in self.edges}

    def _run(self, part, callers, state, arguments):
        code, state = self.machine.code, _State(state)
        self.machine.refuel()
        try:
            request = part(state, 0, *arguments)
            while request[0].kind == "call" or (request[0].kind == "done" and callers):
                site, operand, live = request
                if site.kind == "done":
                    (site, live), callers = callers[-1], callers[:-1]
                    request = code[site.resume](state, 0, operand, *live)
                elif sum(site is each for each, _ in callers) == _DEEPEST:
                    return CUT
                else:
                    callers, request = (*callers, (site, live)), operand
        except Failure as failure:
            return failure.code
        if request[0].kind == "done":
            return request[1]
        position = callers, request, tuple(state)
        if position not in self.numbers:
            self.numbers[position] = len(self.numbers)
            self.waiting.append((self.numbers[position], position))
        return self.numbers[position]

    def chances(self, taken=None):
        """Of each end, and of None for endless play. `taken` has the option at each choice of best play."""
        return _eliminated(self._rows(taken or {}, lambda chance: chance), self.order)[0]

    def _rows(self, taken, number):
        rows = {position: Counter() for position in self.edges}
        for position, edges in self.edges.items():
            for to, chance in [(edges[taken[position]][0], Fraction(1))] if position in taken else edges:
                rows[position][to] += number(chance)
        return rows

    def best_play(self):
        """The worth of the game, nearly; and the first of the best options at each choice."""
        taken = dict.fromkeys(self.signs, 0)
        with localcontext(prec=120):
            while True:
                worth = self._worths(taken)
                if not (self._improve(taken, worth, -1) or self._improve(taken, worth, 1)):
                    break
            for position in taken:
                options = [worth[to] for to, _ in self.edges[position]]
                taken[position] = next(
                    at for at, each in enumerate(options) if abs(each - options[taken[position]]) < _ALIKE
                )
        return Fraction(worth[0]), taken

    def _worths(self, taken):
        rows = _eliminated(self._rows(taken, lambda chance: _decimal(chance) * _PATIENCE), self.order)
        worth = {end: _decimal(Fraction(end[0])) for end in self.ends}
        for position in reversed(self.order):
            worth[position] = sum((worth[to] * chance for to, chance in rows[position].items()), Decimal(0))
        return worth

    def _improve(self, taken, worth, sign):
        improved = False
        for position in (each for each, side in self.signs.items() if side == sign):
            options = [worth[to] * sign for to, _ in self.edges[position]]
            if max(options) > options[taken[position]] + Decimal("1e-70"):
                taken[position], improved = options.index(max(options)), True
        return improved


def _decimal(fraction):
    return Decimal(fraction.numerator) / fraction.denominator


def _answers(kind, operand):
    if kind == "loop":
        return [(None, Fraction(1))]
    if kind == "choice":
        return [(each, Fraction(1, len(operand.options))) for each in operand.options]
    count, sides, _ = operand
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
