"""What may be typed in a player's move, or in an entry of `choices`, where the checker has no list of its own."""

import re
from collections.abc import Iterator

from cupola.check.grid import PLACE, square_named
from cupola.check.model import Entity, Rulebook
from cupola.editor.suggestions import Suggestion
from cupola.editor.terms import term
from cupola.syntax.entries import entries_in
from cupola.syntax.scanner import RESERVED

# Ends where an argument is due. Its groups are the action, the arguments so far, and this one's name.
_ARGUMENT_DUE = re.compile(r"(\w+) *\(((?:[^()]*,)?) *(?:(\w+) *= *)?")
_AFTER_A_CONDITION = re.compile(r".* when .*?(\w+|[])]) +")


def in_move(before: str, rulebook: Rulebook, is_tactic: bool) -> list[Suggestion] | None:
    """None where a value or a condition is due."""
    if not before.strip():
        return [Suggestion(action.name, named=action) for action in rulebook.actions]
    preferring = [Suggestion("preferring", "keyword", term("preferring"))] if is_tactic else []
    if re.fullmatch(r"\w+( *\(.*\))? +", before) and not re.search(" (when|preferring) ", before):
        return [Suggestion("when", "keyword"), *preferring]
    end = _AFTER_A_CONDITION.fullmatch(before) if " preferring " not in before else None
    if end and end[1] not in {*RESERVED, "preferring"} - {"true", "false", "none"}:
        return [Suggestion("and", "keyword"), Suggestion("or", "keyword"), *preferring]
    due = _ARGUMENT_DUE.fullmatch(before)
    if due and not due[3] and (action := rulebook.routines.get(due[1])):
        fixed = re.findall(r"(\w+) *=", due[2])
        return [Suggestion(f"{each.name}=", named=each) for each in action.parameters if each.name not in fixed]
    return None


def in_choice(before: str, rulebook: Rulebook, entities: dict[str, Entity]) -> Iterator[Suggestion]:
    """An entry is a call as the story prints it, or else an option of a `choose`, which could be anything."""
    due = _ARGUMENT_DUE.fullmatch(before)
    parameters = action.parameters if due and (action := rulebook.routines.get(due[1])) else ()
    if not before.strip():
        yield from (Suggestion(action.name, named=action) for action in rulebook.actions)
        yield Suggestion("pass", "keyword", term("pass"))
        yield from (
            Suggestion(name, named=entity)
            for name, entity in entities.items()
            if not square_named(name) or entity.kind.name != PLACE.name
        )
    for position, parameter in enumerate(parameters):
        assert due
        if parameter.name == due[3] or (not due[3] and position == len(list(entries_in(due[2])))):
            type = parameter.type.present
            members = rulebook.enums[type.name].members if type.form == "enum" else {}
            yield from (Suggestion(name, named=each) for name, each in entities.items() if each.kind.name == type.name)
            yield from (Suggestion(name, named=member) for name, member in members.items())
            words = ["false", "true"] if type.form == "bool" else []
            yield from (Suggestion(word, "keyword") for word in words + (["none"] if type != parameter.type else []))
