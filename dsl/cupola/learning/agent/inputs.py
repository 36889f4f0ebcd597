"""Turns features into terms. Those of the state are measured again only when something that they read has changed."""

from cupola.backend.wasm.library.records import Array
from cupola.backend.wasm.library.words import FAILED, NONE, NOT_KEPT, apply, inlined, load, machine
from cupola.learning.agent.arithmetic import as_float, joined, random_below
from cupola.learning.agent.exploration import note_visit
from cupola.learning.agent.memory import (
    BUCKETS,
    FIELD_BITS,
    MOST_CHANGES,
    MOST_TERMS,
    NO_GROUP,
    NOTE_BITS,
    SAMPLES,
    VEHICLE_ROLE,
    Feature,
    Input,
    orders,
    play,
    tables,
)
from cupola.learning.agent.work import A_MEASURE, AN_OPERATION

_STEEPEST = 4.0


@inlined
def note(index: int, word: int) -> None:
    if tables.noted[index] != word:
        tables.noted[index] = word
        play.stale |= 1 << FIELD_BITS + index % NOTE_BITS


def note_list(index: int, word: int) -> None:
    """A local that has no value yet holds 0."""
    note(index, word if word else NONE)


@inlined
def noted(index: int) -> int:
    return tables.noted[index]


@inlined
def fill_role(role: int, word: int) -> None:
    if role and word != NONE:
        tables.noted[role] = word
        play.present |= 1 << role


def fill_actors_roles(actor: int) -> None:
    entity = tables.entities[actor]
    fill_role(entity.role, actor)
    if entity.carrier:
        fill_role(VEHICLE_ROLE, entity.carrier)


@inlined
def measured(feature: Feature, subject: int) -> int:
    play.work += A_MEASURE
    return surveyed(feature, subject) if orders.is_surveying else apply(feature.function, subject, 0)


def surveyed(feature: Feature, subject: int) -> int:
    """Keeps a fair sample of its values, and what they cost."""
    orders.measuring = feature
    fuel = machine.fuel
    free = machine.free
    word = apply(feature.function, subject, 0)
    orders.measuring = Feature(0)
    feature.work += 3 * A_MEASURE + AN_OPERATION * (fuel - machine.fuel) + machine.free - free
    feature.sampled += 1
    place = feature.sampled - 1 if feature.sampled <= SAMPLES else random_below(feature.sampled)
    if place < SAMPLES:
        feature.samples[place] = word
    if feature.input_count == 0:
        feature.digest = joined(feature.digest, word == feature.last_word)
        feature.last_word = word
    return word


@inlined
def row_for(feature: Feature, word: int) -> int:
    if word <= FAILED:
        return feature.categories if feature.categories else BUCKETS
    if feature.categories:
        return min(max(word, 0), feature.categories)
    return min(max(int((as_float(word) - feature.lowest) * feature.buckets_a_unit), 0), BUCKETS - 1)


@inlined
def slope_for(feature: Feature, word: int) -> float:
    if feature.categories or word <= FAILED:
        return 0.0
    return min(max((as_float(word) - feature.usual) * feature.slope_a_unit, -_STEEPEST), _STEEPEST)


# The state


def forget_inputs() -> None:
    for at in range(tables.feature_count):
        feature = tables.features[at]
        for each in range(feature.input_count):
            feature.inputs[each].word = NOT_KEPT
            feature.inputs[each].row = feature.usual_row
            feature.inputs[each].slope = 0.0
    for at in range(tables.noted_count):
        tables.noted[at] = NONE
    play.change_count = 0
    play.inputs_key = 0
    play.substance_key = 0
    play.clock = -1


def read_inputs() -> None:
    stale = play.stale
    if play.clock != machine.clock:
        for field in range(tables.field_count):
            if load(tables.epochs[field]) > play.clock:
                stale |= 1 << field % FIELD_BITS
    for at in range(tables.feature_count if stale or play.clock < 0 else 0):
        feature = tables.features[at]
        if feature.reads & stale or play.clock < 0:
            for each in range(feature.input_count):
                word = measured(feature, feature.inputs[each].subject)
                if word != feature.inputs[each].word:
                    change_input(feature, feature.inputs[each], word)
    play.stale = 0
    play.clock = machine.clock


def change_input(feature: Feature, input: Input, word: int) -> None:
    difference = joined(input.key, input.word) ^ joined(input.key, word)
    play.inputs_key ^= difference
    play.substance_key ^= difference if feature.is_substance else 0
    if orders.is_surveying:
        feature.digest = joined(feature.digest + input.subject, play.decisions)
    row = row_for(feature, word)
    slope = slope_for(feature, word)
    if row != input.row:
        if input.row != feature.usual_row:
            log_change(input.group, input.first_row + input.row, -1.0)
        if row != feature.usual_row:
            log_change(input.group, input.first_row + row, 1.0)
            note_visit(input.first_row + row)
    if slope != input.slope:
        log_change(input.group, input.first_row + BUCKETS + 1, slope - input.slope)
    input.word = word
    input.row = row
    input.slope = slope


def log_change(group: int, row: int, scale: float) -> None:
    change = play.changes[play.change_count]
    change.group = group
    change.row = row
    change.scale = scale
    play.change_count = min(play.change_count + 1, MOST_CHANGES - 1)


# Who decides, and their options


@inlined
def add_term(row: int, scale: float, group: int) -> None:
    term = play.terms[play.term_count]
    term.row = row
    term.scale = scale
    term.group = group
    play.term_count = min(play.term_count + 1, MOST_TERMS - 1)


def describe(features: Array[int], side: int) -> None:
    """Adds terms for those whose roles are all filled."""
    at = 0
    while features[at]:
        feature = Feature(features[at])
        if feature.needs & ~play.present == 0:
            word = measured(feature, 0)
            first_row = feature.first_row + side * feature.rows_for_a_side
            row = row_for(feature, word)
            slope = slope_for(feature, word)
            if row != feature.usual_row:
                add_term(first_row + row, 1.0, NO_GROUP)
            if slope != 0:
                add_term(first_row + BUCKETS + 1, slope, NO_GROUP)
        at += 1
