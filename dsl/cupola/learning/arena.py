"""The host's side of a module that has the agent in it: seats the players, gives orders, and reads the results."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from math import inf, sqrt
from random import Random
from struct import pack
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from cupola.backend.wasm.instance import Instance, Trap
from cupola.backend.wasm.layout import Values, fields_of, format_of, packed, size_in_an_array, unpacked
from cupola.backend.wasm.library import words
from cupola.backend.wasm.library.records import WIDTH, Record
from cupola.game.learning import Poll
from cupola.learning.agent import memory
from cupola.learning.agent.memory import BY_TACTIC, LEARNT
from cupola.learning.agent.plays import TOTAL_UNITS
from cupola.learning.blueprint import Blueprint, Calibration
from cupola.learning.recipe import Recipe
from cupola.learning.tables import ROW_BYTES, Tables
from cupola.results.learnt import Standing


class Network(Struct, eq=False):
    weights: bytes
    advisers: tuple[int, int] = (-1, -1)  # for each side, the place of the tactic that gives it hints
    caution: float = 0  # as in `memory.py`


Team = Sequence[Network]  # one of them is drawn for each play
Way = Team | int  # how a side plays: as a team, or by the tactic at that place

_WORK_OF_A_CALL = 150_000_000
_INPUT_SPREAD, _FIRST_BIAS = 0.08, 0.1


class Score(Struct):
    """For the first side. A play that is endless or fails is not counted."""

    plays: int
    margin: float
    error: float  # the standard error of that
    wins: float
    losses: float
    work: int

    def worth(self, side: int) -> float:
        return -inf if not self.plays else -self.margin if side else self.margin

    @property
    def spread(self) -> float:
        """Of the margin, between single plays."""
        return self.error * sqrt(self.plays)

    @property
    def standing(self) -> Standing:
        return Standing(self.margin, self.wins, self.losses)


class Arena:
    def __init__(self, instance: Instance, blueprint: Blueprint, calibration: Calibration, recipe: Recipe) -> None:
        self.instance, self.blueprint, self.calibration = instance, blueprint, calibration
        self.tables = Tables(blueprint, calibration.encodings)
        for address, contents in self.tables.writes.items():
            if contents:
                instance.write(address, contents)
        instance.write(words.OPERATIONS, blueprint.operations.to_bytes(8, "little"))
        self.write(memory.recipe, asdict(recipe))

    def write(self, record: Record, values: Values) -> None:
        self.instance.write(record, packed(type(record), [values]))

    def set(self, record: Record, name: str, number: float) -> None:
        layout: Any = type(record)
        offset, held = fields_of(layout)[name]
        self.instance.write(record + offset, pack(format_of(held), number))

    def read(self, record: Record, count: int = 1) -> list[dict[str, Any]]:
        return unpacked(type(record), self.instance.read(record, count * size_in_an_array(type(record))))

    def write_words(self, address: int, words: Sequence[int]) -> None:
        self.instance.write(address, array("q", words or [0]).tobytes())

    def words(self, address: int, count: int) -> list[int]:
        return list(array("q", self.instance.read(address, 8 * count))) if count else []

    # The players

    def untrained(self, seed: str) -> bytes:
        """Its heads are zero, so it plays by the prior."""
        draw, scales = Random(seed).random, [_INPUT_SPREAD] * self.tables.row_count
        scales[: memory.CRITIC_BIAS] = [sqrt(1.5 / WIDTH)] * memory.CRITIC_BIAS
        for row in (memory.VALUE_HEAD, *range(memory.LUCK_ROWS, memory.FIRST_FREE_ROW), *self.tables.heads):
            scales[row] = 0
        rows = array("f", [scale * (2 * draw() - 1) for scale in scales for _ in range(WIDTH)])
        for row in memory.CRITIC_BIAS, memory.CONTEXT_BIAS:
            rows[row * WIDTH : (row + 1) * WIDTH] = array("f", [_FIRST_BIAS] * WIDTH)
        return rows.tobytes()

    def seat(self, ways: Sequence[Way], replaced: Mapping[str, int] = {}, partners: Team = ()) -> dict[Network, int]:
        """Takes a way for each side, and the tactic of any player who has one instead. Gives each network's address."""
        tables, networks = (
            self.tables,
            dict.fromkeys(it for way in (*ways, partners) if not isinstance(way, int) for it in way),
        )
        for at, network in enumerate(networks):
            self.instance.write(tables.weights[at], network.weights)
            self.write_words(tables.advisers[at], network.advisers)
            self.set(memory.Network(tables.networks[at]), "caution", network.caution)
        addresses = dict(zip(networks, tables.networks, strict=False))
        self.write_words(tables.partners, [addresses[each] for each in partners])
        for at, plan in enumerate(self.blueprint.seats):
            way = replaced.get(plan.player, ways[plan.side])
            seat = {"side": plan.side, "given_way": plan.way, "trail": tables.trails[at], "record": tables.records[at]}
            if plan.way == LEARNT and isinstance(way, int):
                seat["given_way"] = BY_TACTIC + way
            elif plan.way == LEARNT and not isinstance(way, int):
                self.write_words(tables.teams[at], [addresses[each] for each in way])
                seat |= {"team": tables.teams[at], "team_size": len(way)}
            self.write(memory.Seat(tables.seats[at]), seat)
        return addresses

    def seat_learnt(self, rows: Mapping[str, tuple[int, int]], teams: Sequence[Team]) -> None:
        """They may have learnt a slightly different game, in which their `rows` lay otherwise."""

        def moved(network: Network) -> Network:
            weights = bytearray(self.tables.row_count * ROW_BYTES)
            for purpose, (first, count) in self.tables.rows.items():
                if (known := rows.get(purpose)) and known[1] == count:
                    old = network.weights[known[0] * ROW_BYTES : (known[0] + count) * ROW_BYTES]
                    weights[first * ROW_BYTES : (first + count) * ROW_BYTES] = old
            first, second = (min(each, len(self.blueprint.tactics) - 1) for each in network.advisers)
            return Network(bytes(weights), (first, second), network.caution)

        networks = {each: moved(each) for each in {each for team in teams for each in team}}
        self.seat([[networks[each] for each in team] for team in teams])

    def weights_of(self, network: int) -> bytes:
        address = self.tables.weights[self.tables.networks.index(network)]
        return self.instance.read(address, self.tables.row_count * ROW_BYTES)

    # Plays

    def order(self, **orders: float) -> None:
        usual, spread = self.calibration.usual_margin, self.calibration.margin_scale
        scale = {"margin_base": int(usual), "margin_scale": spread, "usual_margin": (usual - int(usual)) / spread}
        self.write(
            memory.orders,
            {"margins": self.tables.margins, "partners": self.tables.partners, "last_stage": 1, **scale, **orders},
        )

    def run(self, poll: Poll, on_trap: Callable[[], object] = tuple) -> dict[str, Any]:
        """Carries the orders out, a moment at a time."""
        while (orders := self.read(memory.orders)[0])["progress"] < 1:
            poll(orders["work"])
            self.set(memory.orders, "pause_at", orders["work"] + _WORK_OF_A_CALL)
            try:
                self.instance.run()
            except Trap:
                on_trap()
        return orders

    def score(self, orders: Mapping[str, Any]) -> Score:
        plays, scale = max(orders["finished"], 1), self.calibration.margin_scale
        mean, square = (orders[name] / TOTAL_UNITS / plays for name in ("total", "squares"))
        error = sqrt(max(square - mean * mean, 0) / plays)
        wins, losses = orders["wins"] / plays, orders["losses"] / plays
        return Score(
            orders["finished"], mean * scale + orders["margin_base"], error * scale, wins, losses, orders["work"]
        )
