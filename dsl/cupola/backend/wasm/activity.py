"""Lays out a module's counters of activity, translates the primitives that log it, and reads the counts back."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm.image import Image
from cupola.backend.wasm.instance import Instance
from cupola.backend.wasm.library import activity
from cupola.backend.wasm.library.words import NONE
from cupola.check.types import ANY, INT, VOID
from cupola.ir import build, ops
from cupola.ir.build import given, op
from cupola.ir.lower.counted_play import survey
from cupola.ir.lower.offers import Offers
from cupola.runtime.deeds import Deed, Deeds, Entry, map_layers

if TYPE_CHECKING:
    from cupola.backend.wasm.emitter import Emitter

PRIMITIVES = ("begin_log", "keep_log", "log_deed", "log_action", "survey")


class Counters:
    """A row for each entry that a log can hold. Those that differ only in their player are side by side."""

    def __init__(self, image: Image, offers: Offers) -> None:
        world, self.offers = image.world, offers
        self.players = sorted({each.value for each in world.players.values()})
        assert self.players == list(range(-len(self.players), 0))
        places = list(world.every["place"]) if world.board else []
        self.ordinals = given({place: at for at, place in enumerate(places)})
        self.subjects: list[tuple[Deed, int | None]] = [(Deed("taken", each.name), None) for each in image.actions]
        self.subjects += ((Deed("open", each.name), None) for each in image.actions)
        self.subjects += ((Deed("place", layer), each) for layer in map_layers(world.rulebook) for each in places)
        self.firsts = {deed: at for at, (deed, _) in reversed(list(enumerate(self.subjects)))}
        self.size = activity.ROWS + activity.ROW_BYTES * len(self.subjects) * len(self.players)
        self.address = image.reserve(self.size + activity.LOG_BYTES)

    def translate(self, emitter: Emitter, node: ops.Op) -> None:
        match node.name, node.operands:
            case "begin_log", _:
                emitter.call(activity.begin_log, build.whole(self.address + self.size))
            case "keep_log", _:
                emitter.call(activity.keep_log)
            case "log_action", [action, who]:
                self._log(emitter, action, who)
            case "log_deed", [ops.Constant(value=deed), who, place] if deed in self.firsts:
                ordinal = build.item(self.ordinals, place) if deed.sort == "place" else given(0)
                self._log(emitter, build.offset(ordinal, self.firsts[deed]), who)
            case "survey", [_, ops.Constant(value=kind), who, must_pay]:
                emitter.call(activity.is_surveyed)
                emitter.code(wasm.WRAP)
                with emitter.code.when():
                    looking = ops.Call(VOID, survey(self.offers, kind), [who, must_pay], manner="explaining")
                    emitter.block([ops.Evaluate(looking)])
                emitter.code(wasm.constant(NONE))
            case _:  # a place, in a game that has no board
                emitter.code(wasm.constant(NONE))

    def _log(self, emitter: Emitter, subject: ops.Expression, who: ops.Expression) -> None:
        steps, count = ops.Block(), build.whole(len(self.players))
        player = build.started(INT, op(ANY, "player_of", who), steps)
        emitter.block(steps)
        with emitter.only_if(build.is_some(player)):
            emitter.call(activity.log_row, build.offset(op(INT, "*", build.offset(subject, 1), count), player))
            emitter.code(wasm.DROP)
        emitter.code(wasm.constant(NONE))

    def move_to(self, deeds: Deeds, instance: Instance) -> None:
        """Adds what the module has counted, and has it start again from nothing."""
        words = array("q", instance.read(self.address, self.size))
        if not (plays := words[activity.PLAYS // 8]):
            return
        instance.write(self.address, bytes(self.size))
        deeds.plays += plays
        deeds.surveyed += words[activity.SURVEYED // 8]
        first, step = activity.ROWS // 8, activity.ROW_BYTES // 8
        for row, times in enumerate(words[first::step]):
            if times:
                subject, seat = divmod(row, len(self.players))
                deed, place = self.subjects[subject]
                entry = Entry(deed, self.players[seat], place)
                deeds.times[entry] += times
                deeds.plays_with[entry] += words[first + step * row + activity.PLAYS_WITH // 8]
                deeds.squares[entry] += words[first + step * row + activity.SQUARES // 8]
