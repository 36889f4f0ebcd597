"""Builds the syntax tree as the grammar's rules are matched. Each method is named in grammar.lark."""

from fractions import Fraction
from typing import Any

from lark import Transformer
from msgspec.structs import replace

from cupola.diagnostics import Span
from cupola.syntax import tree
from cupola.syntax.scanner import LITERALS, Word

Parts = list[Any]


def _name(word: Word) -> tree.Name:
    return tree.Name(word.span, word.text)


def _span(parts: Parts) -> Span:
    """From the first part to the last, leaving out any that are absent."""
    last = parts[-1]
    if last is None or isinstance(last, tuple):
        return _span([*parts[:-1], *(last or ())])
    span: Span = parts[0].span.through(last.span)
    return span


def _nodes(parts: Parts) -> tuple[Any, ...]:
    return tuple([part for part in parts if type(part) is not Word])


def die_of(text: str, span: Span) -> tuple[tree.Literal, str]:
    """The number of sides of `D6`, `dF` or `d%`, and its one spelling."""
    die = text.lower()
    return tree.Literal(span, {"df": 3, "d%": 100}.get(die) or int(die[1:])), die


class Builder(Transformer[Any, Any]):
    def first(self, parts: Parts) -> Any:
        return parts[0]

    def second(self, parts: Parts) -> Any:
        return parts[1]

    def third(self, parts: Parts) -> Any:
        return parts[2]

    def items(self, parts: Parts) -> tuple[Any, ...]:
        return _nodes(parts)

    def marked_name(self, parts: Parts) -> tree.Name:
        return _name(parts[1])

    # Clauses

    def value_formula(self, parts: Parts) -> tree.Definition:
        _, name, parameters, result, _, body = parts
        return tree.Definition(_span(parts[:2]), "value", _name(name), parameters, result, body)

    value_block = value_formula

    def event(self, parts: Parts) -> tree.Definition:
        _, name, parameters, result, _, body = parts
        return tree.Definition(_span(parts[:2]), "event", _name(name), parameters, result, body)

    def action(self, parts: Parts) -> tree.Definition:
        _, name, parameters, costs, _, body = parts
        return tree.Definition(_span(parts[:2]), "action", _name(name), parameters, None, body, costs or ())

    def modify(self, parts: Parts) -> tree.Hook:
        _, targets, _, amount, label, when, _ = parts
        return tree.Hook(_span(parts[:2]), "modify", targets, when, label, value=amount)

    def instead(self, parts: Parts) -> tree.Hook:
        _, _, targets, when, despite, _, body = parts
        return tree.Hook(_span(parts[:3]), "instead", targets, when, despite=despite or (), body=body)

    def reaction(self, parts: Parts) -> tree.Hook:
        word, targets, when, _, body = parts
        return tree.Hook(_span(parts[:2]), word.text, targets, when, body=body)

    def forbid(self, parts: Parts) -> tree.Hook:
        _, targets, label, when, _, reason, _ = parts
        return tree.Hook(_span(parts[:2]), "forbid", targets, when, label, value=reason)

    def allow(self, parts: Parts) -> tree.Hook:
        _, targets, when, despite, _ = parts
        return tree.Hook(_span(parts[:2]), "allow", targets, when, despite=despite)

    def always(self, parts: Parts) -> tree.Always:
        word, parameters, _, (condition, reason) = parts
        return tree.Always(word.span, parameters or (), condition, reason)

    invariant = items

    def parameter(self, parts: Parts) -> tree.Parameter:
        return tree.Parameter(_span(parts), _name(parts[0]), parts[1], parts[3], parts[2])

    def cost(self, parts: Parts) -> tree.Cost:
        return tree.Cost(_span(parts), parts[0], parts[2])

    def target(self, parts: Parts) -> tree.Target:
        return tree.Target(_span(parts[:2]), _name(parts[0]), parts[1], parts[2])

    def any_target(self, parts: Parts) -> tree.Target:
        return tree.Target(_span(parts[:3]), _name(parts[1]), parts[2], parts[3], _name(parts[0]))

    def rule(self, parts: Parts) -> tree.Name:
        return tree.Name(_span(parts), "".join(word.text for word in parts))

    def move(self, parts: Parts) -> tree.Move:
        return tree.Move(_span(parts), *parts)

    def bare_move(self, parts: Parts) -> tree.Move:
        return tree.Move(_span(parts), tree.Call(parts[0].span, _name(parts[0]), ()), *parts[1:])

    # Types

    def field(self, parts: Parts) -> tree.FieldDeclaration:
        return tree.FieldDeclaration(_span(parts), parts[0], parts[1])

    def members(self, parts: Parts) -> tree.Members:
        return tree.Members(_span(parts), _nodes(parts))

    def member(self, parts: Parts) -> tree.Argument:
        return tree.Argument(_span(parts), _name(parts[0]), parts[2])

    def named_type(self, parts: Parts) -> tree.TypeName:
        return tree.TypeName(parts[0].span, parts[0].text)

    def optional_type(self, parts: Parts) -> tree.TypeName:
        return tree.TypeName(_span(parts), "?", parts[0])

    def collection_type(self, parts: Parts) -> tree.TypeName:
        return tree.TypeName(parts[0].span, parts[0].text, parts[2])

    def map_type(self, parts: Parts) -> tree.TypeName:
        return tree.TypeName(parts[0].span, parts[0].text, parts[4], parts[2])

    # Statements

    def block(self, parts: Parts) -> tree.Block:
        return tuple(statement for line in parts[2:-1] for statement in line)

    def if_statement(self, parts: Parts) -> tree.If:
        _, condition, _, body, *others, otherwise = parts
        return tree.If(_span(parts[:2]), ((condition, body), *others), otherwise or ())

    def elif_branch(self, parts: Parts) -> tuple[Any, ...]:
        return _nodes(parts)

    def for_statement(self, parts: Parts) -> tree.For:
        return tree.For(_span(parts[:4]), _name(parts[1]), parts[3], parts[5])

    def while_statement(self, parts: Parts) -> tree.While:
        return tree.While(_span(parts[:2]), parts[1], parts[3])

    def repeat(self, parts: Parts) -> tree.Repeat:
        return tree.Repeat(_span(parts[:2]), parts[1], parts[3])

    def secretly(self, parts: Parts) -> tree.Secretly:
        return tree.Secretly(parts[0].span, parts[2])

    def let(self, parts: Parts) -> tree.Let:
        return tree.Let(_span(parts), _name(parts[1]), parts[2], parts[4])

    def assign(self, parts: Parts) -> tree.Assign:
        return tree.Assign(_span(parts), parts[0], parts[1].text, parts[2])

    def evaluate(self, parts: Parts) -> tree.Evaluate:
        return tree.Evaluate(parts[0].span, parts[0])

    def return_statement(self, parts: Parts) -> tree.Return:
        return tree.Return(_span(parts), parts[1])

    def jump(self, parts: Parts) -> tree.Jump:
        return tree.Jump(parts[0].span, parts[0].text)

    def announce(self, parts: Parts) -> tree.Announce:
        return tree.Announce(_span(parts), parts[0].text, parts[1])

    def expect(self, parts: Parts) -> tree.Expect:
        return tree.Expect(_span(parts), parts[1])

    def expect_refused(self, parts: Parts) -> tree.ExpectRefused:
        return tree.ExpectRefused(_span(parts), parts[2], parts[3])

    # Expressions

    def conditional(self, parts: Parts) -> tree.Conditional:
        return tree.Conditional(_span(parts), parts[0], parts[2], parts[4])

    def disjunction(self, parts: Parts) -> tree.Logic:
        return tree.Logic(_span(parts), parts[1].text, tuple(parts[::2]))

    conjunction = disjunction

    def comparison(self, parts: Parts) -> tree.Comparison:
        return tree.Comparison(_span(parts), tuple(parts[1::2]), tuple(parts[::2]))

    def comparator(self, parts: Parts) -> str:
        return " ".join(word.text for word in parts)

    def unary(self, parts: Parts) -> tree.Unary:
        return tree.Unary(_span(parts), parts[0].text, parts[1])

    def binary(self, parts: Parts) -> tree.Binary:
        return tree.Binary(_span(parts), parts[1].text, parts[0], parts[2])

    def name(self, parts: Parts) -> tree.Name:
        return _name(parts[0])

    def number(self, parts: Parts) -> tree.Literal:
        text = parts[0].text
        return tree.Literal(parts[0].span, Fraction(text) if "." in text else int(text))

    def literal(self, parts: Parts) -> tree.Literal:
        return tree.Literal(parts[0].span, LITERALS[parts[0].text])

    def attribute(self, parts: Parts) -> tree.Attribute:
        return tree.Attribute(_span(parts), parts[0], _name(parts[2]))

    def index(self, parts: Parts) -> tree.Index:
        return tree.Index(_span(parts), parts[0], parts[2])

    def bracketed(self, parts: Parts) -> Any:
        return parts[1] if isinstance(parts[1], tree.Name) else replace(parts[1], span=_span(parts))

    def list_display(self, parts: Parts) -> tree.ListDisplay:
        return tree.ListDisplay(_span(parts), _nodes(parts))

    def can(self, parts: Parts) -> tree.Can:
        return tree.Can(_span(parts), parts[1])

    def every(self, parts: Parts) -> tree.Every:
        return tree.Every(_span(parts), _name(parts[1]))

    def dice(self, parts: Parts) -> Any:
        counted, dice, marks = parts
        start, count = counted or (dice, None)
        span = _span([start, dice, marks])
        keep = "".join(mark.text.lower() for mark in marks or () if mark.type == "KEEP")
        explodes = any(mark.text == "!" for mark in marks or ())
        return replace(dice, span=span, count=count, explodes=explodes, keep=keep)

    def dice_count(self, parts: Parts) -> tuple[Word, tree.Expression]:
        return parts[0], parts[1] if len(parts) > 1 else self.number(parts)

    def sides(self, parts: Parts) -> tree.Dice:
        span = _span(parts)
        if len(parts) > 2:
            return tree.Dice(span, "", None, parts[2])
        return tree.Dice(span, "", None, *die_of("".join(word.text for word in parts), span))

    def marks(self, parts: Parts) -> tuple[Word, ...]:
        return tuple(parts)

    def rolled(self, parts: Parts) -> Any:
        return replace(parts[1], span=_span(parts), word=parts[0].text)

    def roll(self, parts: Parts) -> tree.Roll:
        return tree.Roll(_span(parts), parts[1])

    def call(self, parts: Parts) -> tree.Call:
        return tree.Call(_span(parts), _name(parts[0]), _nodes(parts))

    def call_over(self, parts: Parts) -> tree.Call:
        return tree.Call(_span(parts), _name(parts[0]), (tree.Argument(parts[2].span, None, parts[2]),))

    def argument(self, parts: Parts) -> tree.Argument:
        return tree.Argument(_span(parts), _name(parts[0]) if len(parts) > 1 else None, parts[-1])

    def comprehension(self, parts: Parts) -> tree.Comprehension:
        return tree.Comprehension(_span(parts), parts[0], tuple(parts[1:]))

    def source(self, parts: Parts) -> tree.ItemSource:
        return tree.ItemSource(_span(parts), _name(parts[1]), parts[3], tuple(parts[5::2]))

    def text(self, parts: Parts) -> tree.Text:
        kept = (part for part in parts if type(part) is not Word or part.type == "CHARACTERS")
        return tree.Text(_span(parts), tuple(part.text if type(part) is Word else part for part in kept))
