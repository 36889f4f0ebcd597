"""Scripts as plain words, for a player who has never seen one. A designer's `label:` or `text:` reads better."""

import re
from collections.abc import Iterable, Sequence

from cupola.check import typed
from cupola.check.dice_styles import Style
from cupola.check.grid import PLACE, square_named
from cupola.check.model import Field, Hook, Local, Routine
from cupola.check.types import Type
from cupola.check.words import capitalized
from cupola.diagnostics.wording import series
from cupola.ir.program import Program
from cupola.load.texts import figure, shown, spaced

_COMPARISONS = {
    "==": ("is", "is not"),
    "!=": ("is not", "is"),
    "<": ("is less than", "is at least"),
    "<=": ("is at most", "is more than"),
    ">": ("is more than", "is at most"),
    ">=": ("is at least", "is less than"),
    "in": ("is among", "is not among"),
    "not in": ("is not among", "is among"),
}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "%": "modulo", "..": "to"}
_SIGNS |= {f"dice {operator}": _SIGNS[operator] for operator in "+-*"}
_OPERATIONS = {
    "negate": "−{0}",
    "index": "item {1} of {0}",
    "member": "{0} ({1})",
    "each_member": "{0} all round",
    "minus": "{0} without {1}",
    "less_one": "{0} less one {1}",
    "round": "{0} rounded to the nearest",
    "shift": "{0} shifted by {1}",
    "union": "{0} and {1}",
    "join": "{0} and {1}",
    "floor": "{0} rounded down",
    "ceil": "{0} rounded up",
    "abs": "{0} without its sign",
    "count": "the number of {0}",
    "sum": "the sum of {0}",
    "first": "the first of {0}",
    "highest": "the highest {1} of {0}",
    "lowest": "the lowest {1} of {0}",
}
_GEOMETRY = {
    "column": "the column of {0}",
    "row": "the row of {0}",
    "directions": "all directions",
    "distance": "the distance from {0} to {1}",
    "next_to": "the places next to {0}",
    "within": "the places within {1} of {0}",
    "ahead": "the next place from {0} toward {1}",
    "toward": "the directions from {0} toward {1}",
    "rotate": "{0} turned clockwise by {1}",
    "angle": "the degrees between {0} and {1}",
    "between": "what lies between {0} and {1}",
    "reach": "the places that can be reached from {0} for {1} by {2}",
    "route": "the cheapest way from {0} to {1} by {2}",
    "route_cost": "the cost of the cheapest way from {0} to {1} by {2}",
}
_CONVERSIONS = ("present", "all_present", "as_set", "figures")
# Names that read well after "is"; any other is "marked", as with a counter.
_DESCRIBES = re.compile(r"(in|on|at|out|under|inside|outside|alive|ablaze|open|\w+(ed|ing|less|ble|ous|ken))\b")
_MOST_TERMS = 20  # about two lines of print


class TooLong(Exception):
    """The script has more to it than a plain sentence can hold."""


def capital(words: str) -> str:
    is_dice = re.match(r"d[\dF(]", words)
    return words if is_dice else capitalized(words)


def heading(name: str) -> str:
    return capital(spaced(name))


def sentence(words: str) -> str:
    return capital(words if words[-1:] in ".!?" else f"{words}.")


class Prose:
    """Words for the scripts of one clause. `within` is the routine that they belong to, or hook."""

    def __init__(self, program: Program, parameters: Sequence[Local], within: Routine | None, has_blanks: bool) -> None:
        self.program, self.labels = program, program.rulebook.words
        self.has_blanks = has_blanks
        self.terms = 0
        self.within = within
        self.parameters = parameters
        self.names: dict[Local, str] = {}
        for parameter in parameters:
            self.local(parameter)

    def local(self, local: Local) -> str:
        """A name as short as `v` means nothing to a player, so its kind stands for it."""
        if local not in self.names:
            is_named = len(local.name) > 2 or not local.type.present.name
            noun = spaced(local.name if is_named else local.type.present.name.lower())
            is_taken = not is_named and f"the {noun}" in self.names.values()
            self.names[local] = noun if len(noun) <= 2 else f"the {'other ' if is_taken else ''}{noun}"
        return self.names[local]

    def value(self, node: typed.Expression) -> str:
        self.terms += 1
        if self.terms > _MOST_TERMS:
            raise TooLong
        match node:
            case typed.Literal():
                return shown(node.value, node.type, self.program)
            case typed.ConstantRead():
                return figure(node.constant, self.program)
            case typed.LocalRead() | typed.Again():
                return self.local(node.local)
            case typed.Kept():
                self.names[node.local] = self.value(node.value)
                return self.names[node.local]
            case typed.GameRead():
                return "the game"
            case typed.EntityRead(entity=entity):
                return entity.name if square_named(entity.name) else spaced(entity.full_name.replace(".", "’s "))
            case typed.Entities():
                return node.span.words.replace("..", " to ") if ".." in node.span.text else spaced(node.span.words)
            case typed.Geometry(name="rotate", operands=(direction, typed.Literal(value=0))):
                return self.value(direction)
            case typed.Geometry():
                cost = [f"“{spaced(node.cost.routine.name)}”"] if isinstance(node, typed.Search) else []
                return _GEOMETRY[node.name].format(*map(self.operand, node.operands), *cost)
            case typed.Operation(name=name, operands=(operand,)) if name in _CONVERSIONS:
                return self.value(operand)
            case typed.Operation(name="not") | typed.Logic() | typed.Comparison() | typed.Can():
                return f"whether {self.condition(node)}"
            case typed.Operation():
                return self.operation(node)
            case typed.FieldRead():
                member = f" ({self.value(node.member)})" if node.member else ""
                return f"{self.value(node.owner)}’s {self.noun(node.field)}{member}"
            case typed.Every():
                return f"all {spaced(node.kind.name)}s"
            case typed.Conditional():
                test = self.condition(node.condition)
                return f"{self.value(node.then)} if {test}, otherwise {self.value(node.otherwise)}"
            case typed.Comprehension(item=typed.LocalRead(local=item), sources=(source,)) if item is source.variable:
                among, self.names[item] = self.value(source.items), "that one"
                tests = " and ".join(map(self.condition, source.conditions))
                return f"{among} (where {tests})" if tests else among
            case typed.Dice() | typed.Unrolled():
                return self.dice(node)
            case typed.Roll():
                is_named = isinstance(node.figure, typed.ConstantRead | typed.Unrolled | typed.Operation)
                return self.value(node.figure) if is_named else f"a roll of {self.value(node.figure)}"
            case typed.Pick():
                return f"a random one of {self.value(node.items)}"
            case typed.Draw(steps=(*named, typed.Assign(value=typed.Pick(items=deck)), _)):
                for step in named:
                    if isinstance(step, typed.Assign) and isinstance(step.target, typed.LocalRead):
                        self.names[step.target.local] = self.value(step.value)
                return f"one drawn from {self.value(deck)}"
            case typed.Choose():
                return f"a choice, for {self.value(node.who)}, among {self.value(node.options)}"
            case typed.Act():
                return f"{self.value(node.who)} {'takes a turn' if node.repeats else 'may take an action'}"
            case typed.Call():
                return self.call(node)
            case typed.Usual():
                return "the usual result"
        raise TooLong

    def noun(self, field: Field) -> str:
        """`v.at` is the vehicle’s place."""
        is_a_place = field.type.present == PLACE and field.name in ("at", "on", "in", "where")
        return PLACE.name if is_a_place and not self.labels.has_label(field) else self.labels.label(field)

    def dice(self, node: typed.Dice | typed.Unrolled) -> str:
        count, sides, style = self.operand(node.count), self.operand(node.sides), node.style
        die = Style(style.digits, style.first)
        if count.isdigit() and sides.isdigit():
            words = die.written(count, sides)
        else:
            sort = die.written(1, sides) if sides.isdigit() else f"dice with sides equal to {sides}"
            words = f"as many {sort} as {count}"
        if style.explodes:
            words += f" (add another roll for each {sides if sides.isdigit() else 'top face'})"
        if style.keeps:
            end = "highest" if style.keeps > 0 else "lowest"
            words += f" (keep the {end})" if abs(style.keeps) == 1 else f" (keep the {end} {abs(style.keeps)})"
        return words

    def operand(self, node: typed.Expression) -> str:
        is_compound = isinstance(node, typed.Conditional) or (isinstance(node, typed.Operation) and node.name in _SIGNS)
        return f"({self.value(node)})" if is_compound else self.value(node)

    def operation(self, node: typed.Operation) -> str:
        if node.name == "text":
            return "".join(map(self.blank, node.operands))
        if node.name == "list":
            return series(map(self.value, node.operands)) if node.operands else "nothing"
        if node.name in ("min", "max"):
            return f"the {'lowest' if node.name == 'min' else 'highest'} of {series(map(self.value, node.operands))}"
        if node.name in _SIGNS:
            left, right = node.operands
            if node.name == "/" and isinstance(left, typed.Literal) and isinstance(right, typed.Literal):
                return f"{left.value}/{right.value}"
            is_run = node.name[-1] in "+-" and isinstance(left, typed.Operation)
            return f"{self.value(left) if is_run else self.operand(left)} {_SIGNS[node.name]} {self.operand(right)}"
        if node.name not in _OPERATIONS:
            raise TooLong
        return _OPERATIONS[node.name].format(*map(self.operand, node.operands))

    def blank(self, node: typed.Expression) -> str:
        """A part of a text. What only play can fill in is left as a blank, like `[speed]`."""
        match node:
            case typed.Operation(name="present", operands=(operand,)):
                return self.blank(operand)
            case typed.Literal() | typed.ConstantRead() | typed.Dice() | typed.Operation(name="text"):
                return self.value(node)
            case typed.LocalRead(type=Type(present=Type(form="kind"))) | typed.FieldRead(field=Field(name="vehicle")):
                return self.value(node)
            case typed.LocalRead(local=named) | typed.FieldRead(field=named) | typed.Call(routine=named):
                words = self.labels.label(named)
            case _:
                words = self.value(node)
        if not self.has_blanks:
            raise TooLong
        return f"[{words}]"

    def call(self, node: typed.Call, subjects: int = 0) -> str:
        """Arguments that only pass on what the clause is already about go unsaid, as do defaults."""
        routine = node.routine
        defaults = [each.default for each in routine.parameters]
        arguments = [
            self.value(argument)
            for at, argument in zip(node.positions, node.arguments, strict=True)
            if at >= subjects and argument is not defaults[at] and not self.is_implied(argument)
        ]
        if {"yes", "no", "none"} & set(arguments):  # only the script can tell what they answer
            raise TooLong
        name = self.labels.label(routine)
        if routine.table and routine.sort != "value":
            is_rolled = self.program.effects.of_routine(routine.table.key).rolls
            name = "roll again" if routine is self.within else f"{'roll on' if is_rolled else 'see'} “{capital(name)}”"
        return f"{name} ({', '.join(arguments)})" if arguments else name

    def is_implied(self, argument: typed.Expression) -> bool:
        if not isinstance(argument, typed.LocalRead) or argument.local not in self.parameters:
            return False
        return sum(each.type.present == argument.type.present for each in self.parameters) == 1

    def condition(self, node: typed.Expression, denied: bool = False) -> str:
        match node:
            case typed.Operation(name="not", operands=(operand,)):
                return self.condition(operand, not denied)
            case typed.Operation(name="present", operands=(operand,)):
                return self.condition(operand, denied)
            case typed.Logic():
                word = "and" if (node.operator == "and") != denied else "or"
                parts = ((each, self.condition(each, denied)) for each in node.operands)
                return f" {word} ".join(f"({words})" if _is_logic(each) else words for each, words in parts)
            case typed.Comparison():
                return self.comparison(node.operands[0], node.operator, node.operands[1], denied)
            case typed.FieldRead():
                member = f" ({self.value(node.member)})" if node.member else ""
                return _predicate(self.value(node.owner), self.labels.label(node.field), denied, "marked") + member
            case typed.Call(arguments=(subject,), routine=Routine(sort="value")) if subject.type.present.form == "kind":
                return _predicate(self.value(subject), self.labels.label(node.routine), denied, "")
            case typed.Call():
                return f"“{self.call(node)}” {'does not hold' if denied else 'holds'}"
            case typed.Can():
                actor = self.value(node.call.arguments[0]) if node.call.positions[:1] == (0,) else "one"
                return f"{actor} {'may not' if denied else 'may'} {self.call(node.call, subjects=1)}"
            case typed.Operation(name="any") if line := self.line_crosses(node, denied):
                return line
            case typed.Operation(name="any" | "all", operands=(typed.Comprehension(sources=(source,), item=test),)):
                if source.conditions or not isinstance(test, typed.FieldRead | typed.Call):
                    raise TooLong
                how_many = {"any": ("one", "none"), "all": ("each", "not every one")}[node.name][denied]
                self.names[source.variable] = subject_words = f"{how_many} of {self.value(source.items)}"
                if not (words := self.condition(test)).startswith(f"{subject_words} "):
                    raise TooLong
                return words
        return f"{self.value(node)} {'does not hold' if denied else 'holds'}"

    def line_crosses(self, node: typed.Operation, denied: bool) -> str:
        """For `any(all(... for p in step) for step in between(a, b))`, which is how sight is written."""
        match node.operands:
            case (
                typed.Comprehension(
                    sources=(typed.ItemSource(items=typed.Geometry(name="between") as line, conditions=()) as steps,),
                    item=typed.Operation(name="any" | "all" as word, operands=(typed.Comprehension() as inner,)),
                ),
            ):
                (places, *others), ends = inner.sources, series(map(self.value, line.operands))
                is_the_step = isinstance(places.items, typed.LocalRead) and places.items.local is steps.variable
                if is_the_step and not (others or places.conditions):
                    self.names[places.variable] = "that place"
                    test, sides = self.condition(inner.item), "both sides" if word == "all" else "either side"
                    crosses = f"crosses {'no' if denied else 'a'} place where {test}"
                    return f"the line between {ends} {crosses} (on {sides}, where it runs between two)"
        return ""

    def comparison(self, left: typed.Expression, operator: str, right: typed.Expression, denied: bool) -> str:
        if operator in ("in", "not in") and isinstance(right, typed.Operation) and right.name == "list":
            verb = "is" if (operator == "in") != denied else "is not"
            return f"{self.value(left)} {verb} {series([*map(self.value, right.operands)] or ['anything'], 'or')}"
        return f"{self.value(left)} {_COMPARISONS[operator][denied]} {self.value(right)}"

    def block(self, statements: Iterable[typed.Statement]) -> str:
        statements = list(statements)
        # What is said only repeats what is done, if anything is.
        deeds = [each for each in statements if not (isinstance(each, typed.Announce) and each.word == "say")]
        kept = deeds or statements
        parts = [self.statement(each, is_last=each is kept[-1]) for each in kept]
        return ", then ".join(parts) or "no effect"

    def inner(self, statements: typed.Block) -> str:
        if any(hasattr(each, "body") or isinstance(each, typed.If) for each in statements):
            raise TooLong
        return self.block(statements)

    def statement(self, node: typed.Statement, is_last: bool) -> str:
        match node:
            case typed.Assign(introduces=False):
                return self.assignment(node)
            case typed.Evaluate(value=typed.Draw() as card):
                return f"discard {self.value(card)}"
            case typed.Evaluate(value=value):
                return "play it as usual" if isinstance(value, typed.Usual) else self.value(value)
            case typed.Return(value=value):
                return self.value(value) if value else "stop"
            case typed.Announce():
                return self.value(node.text) if node.word == "say" else f"play cannot go on: {self.value(node.text)}"
            case typed.If():
                parts = [f"if {self.condition(test)}, {self.inner(body)}" for test, body in node.branches]
                words = "; otherwise ".join(parts + ([self.inner(node.otherwise)] if node.otherwise else []))
            case typed.For():
                among = "" if isinstance(node.items, typed.Every) else f" among {self.value(node.items)}"
                words = f"for each {self.local(node.variable).removeprefix('the ')}{among}: {self.inner(node.body)}"
            case typed.Secretly():
                words = f"in secret, and then revealed together: {self.inner(node.body)}"
            case typed.Repeat():
                words = f"{self.operand(node.times)} times: {self.inner(node.body)}"
            case _:
                raise TooLong
        return words if is_last else f"({words})"

    def assignment(self, node: typed.Assign) -> str:
        target, value = node.target, node.value
        if isinstance(target, typed.FieldRead) and isinstance(value, typed.Literal) and value.type.form == "bool":
            return self.condition(target, denied=not value.value)
        match value:
            case typed.Operation(name="max", operands=(typed.Operation(name="-", operands=(old, amount)), least)):
                if node.operator == "=" and old.span.words == target.span.words:
                    return f"take {self.value(amount)} from {self.value(target)}, down to {self.value(least)}"
        if node.operator == "=":
            return f"{self.value(target)} becomes {self.value(value)}"
        pattern = "add {} to {}" if node.operator == "+" else "take {} from {}"
        return pattern.format(self.value(value), self.value(target))

    def when(self, hook: Hook) -> str:
        return f" if {self.condition(hook.when)}" if hook.when else ""

    def amount(self, node: typed.Expression) -> str:
        """A modifier, with its sign."""
        words = self.operand(node)
        return f"−{words[1:]}" if words[0] in "-−" else f"+{words}" if words[0].isdigit() else f"+ {words}"


def _is_logic(node: typed.Expression) -> bool:
    if isinstance(node, typed.Operation) and node.name == "not":
        return _is_logic(node.operands[0])
    return isinstance(node, typed.Logic)


def _predicate(subject: str, words: str, denied: bool, link: str) -> str:
    verb, _, rest = words.partition(" ")
    verbs = {"is": "is not", "has": "has no", "can": "cannot", "may": "may not", "was": "was not"}
    if verb in verbs and rest:
        return f"{subject} {verbs[verb] if denied else verb} {rest}"
    if verb.endswith("s") and rest and not (link or denied):
        return f"{subject} {words}"
    verb = "is not" if denied else "is"
    if _DESCRIBES.match(words):
        return f"{subject} {verb} {words}"
    if link:
        return f"{subject} {verb} {link} “{words}”"
    return f"“{words}” {'does not hold' if denied else 'holds'} for {subject}"
