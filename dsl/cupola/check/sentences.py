"""Checks the sentences under `words:`. They only look at the game, and are no part of any play."""

from collections.abc import Hashable, Iterator

from cupola.check import typed
from cupola.check.expressions import check
from cupola.check.model import Hook, Kind, Local, Routine
from cupola.check.operands import condition
from cupola.check.scope import Context, Scope
from cupola.check.scripts import expression_in
from cupola.check.types import INT, NONE, VOID, kind_type
from cupola.check.words import Phrase, Sentence
from cupola.diagnostics import Diagnostics
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.syntax.parser import parse_sentence

ABOUT_A_ROLL = ("roll", "whose", "needs", "outcome")
ACTOR = "actor"


def own_script(owner: Routine | Hook) -> Iterator[typed.Node]:
    """Not what it calls, nor what hooks it."""
    if isinstance(owner, Routine) and (table := owner.table):
        return typed.walk(table.key.body, table.column, *(cell.body for row in table.rows for cell in row.cells))
    return typed.walk(owner.body)


def own_rolls(owner: Routine | Hook) -> list[typed.Chance]:
    return [node for node in own_script(owner) if isinstance(node, typed.Chance)]


def check_sentence(
    about: Hashable, key: str, written: Node, author: Layer, context: Context, diagnostics: Diagnostics
) -> Sentence | None:
    """None if it has a slip. It may be checked long after the rules were, so it leaves the context as it was."""
    kept = context.diagnostics, context.references
    context.diagnostics = found = Diagnostics(diagnostics.is_heard)
    context.references = context.references if diagnostics.is_heard else []
    try:
        sentence = _sentence(about, key, written, author, context)
    finally:
        context.diagnostics, context.references = kept
    diagnostics.extend(found.found)
    parts = typed.walk(*((each.text, each.when) for each in sentence.phrases.values()))
    return None if found.error_count or any(isinstance(each, typed.Invalid) for each in parts) else sentence


def _sentence(about: Hashable, key: str, written: Node, author: Layer, context: Context) -> Sentence:
    assert isinstance(about, Kind | Routine | Hook)
    parameters = (Local("it", None, kind_type(about.name)),) if isinstance(about, Kind) else about.parameters
    sentence = Sentence(author, parameters, {})
    if key == "outcome":
        assert not isinstance(about, Kind)
        if isinstance(about, Routine) and about.result != VOID:
            sentence.result = Local("result", None, about.result)
        if own_rolls(about):
            sentence.rolled = Local("rolled", None, INT)
    names = {each.name: each for each in (sentence.result, sentence.rolled, *parameters) if each}
    scope = Scope(context, pure="a sentence under `words`", result=None, locals=names)
    if isinstance(written, Mapping):
        for text, when in written:
            holds = condition(expression_in(when, scope.diagnostics), scope)
            sentence.phrases[text.text] = Phrase(_text(text, scope), holds)
    elif isinstance(written, Scalar):
        sentence.phrases[written.text] = Phrase((_whose if key == "whose" else _text)(written, scope), None)
    return sentence


def _text(written: Scalar, scope: Scope) -> typed.Expression:
    return check(written.parsed(parse_sentence, scope.diagnostics), scope)


def _whose(written: Scalar, scope: Scope) -> typed.Expression:
    """`none` stands for whoever is acting."""
    if written.text.strip() == ACTOR and ACTOR not in scope.locals:
        return typed.Literal(written.span, NONE, None)
    who = check(expression_in(written, scope.diagnostics), scope)
    if who.type.innermost.form in ("kind", "player", "error"):
        return who
    summary = f"`whose` takes an entity or a player, but this is {who.type.described}"
    return scope.error("wrong-type", who.span, summary, f"name a parameter, or write `{ACTOR}` for whoever is acting")
