"""Slips that people often make in scripts, and what to tell them.

Each pattern is tried, in order, on the line's words with a space between them. `▸` stands before the word
at which the line stopped making sense. The summary and the fix may use the pattern's groups. A fourth
item is what an editor may put in that word's place.
"""

_HOOK = r"(?:modify|instead of|before|after|forbid|allow)"
_DEFINITION = r"(?:value|event|action)"

KNOWN_SLIPS: list[tuple[str, ...]] = [
    # Dice
    (r"^(?:modify|instead of) (\w+) \. ▸roll", "a table's roll is called its key", r"write `\1.key`"),
    (r"\b([dD]\d+) != ▸=", "`!=` means unequal, even after a die", r"put a space after the `!`: `\1! ==`"),
    (r"\b(k[hl]) ▸\(", r"`\1` takes a plain number", "for one that is worked out, write `sum(highest(pool 4d6, n))`"),
    (
        r"(roll|pool) ▸?(\w+(?: \. \w+)*) ▸?([dD]\d+)",
        "a number of dice that is worked out stands in brackets",
        r"write `\1 (...)\3`",
    ),
    (r"pool ▸(?![dD]\d)[^\W\d]", "`pool` needs its dice written out", "write it like `pool 3d6` or `pool (n)d6`"),
    (r"(?:roll|pool) (?:\d+ )?(?:[dD] )?▸", "`roll` and `pool` are reserved for dice", "write `d6`, `2d6` or `(n)d6`"),
    # Signs
    (
        r"▸\{",
        "`{` means nothing here",
        "a list is in square brackets; a map's members are named in a default or a set-up",
    ),
    (r"▸!", "`!` means nothing here", "write `not`, or `!=` for unequal"),
    (r"▸?= ▸?([<>])", r"`=\1` is written the other way about", r"write `\1=`"),
    (r"< ▸>", "there is no `<>`", "write `!=`"),
    (r"([*/]) ▸=", r"there is no `\1=`", r"write `x = x \1 2`"),
    (r"([+-]) \1 ▸(?:$|;)", r"there is no `\1\1`", r"write `\1= 1`"),
    (r"/ ▸/", "there is no `//`", "round down with `floor(a / b)`; a comment starts with `#`"),
    (r"\d \+ ▸(?:$|:)", "`+` needs a number after it", "for so many or more, write `>=`"),
    (r"^let \w+ ▸==", "`let` takes one `=`", "write `=`"),
    (r"\b(?:if|elif|while|when|expect|always)\b.* ▸=", "one `=` sets something", "to compare, write `==`", "=="),
    (r"^▸[*/%<>]", "a line cannot start with this", "to go on from the line above, put the whole in brackets"),
    # Clauses
    (rf"^({_HOOK}|{_DEFINITION}) (\w+) ▸(?::|=|when|by|because)", r"brackets follow `\2`", r"write `\1 \2(...)`"),
    (rf"^({_HOOK}) (\w+) \. (\w+) ▸(?::|when|by)", r"brackets follow `\2.\3`", r"write `\1 \2.\3(...)`"),
    (r"^modify (\w+) by ▸", r"`modify` is for calls, and brackets follow `\1`", "a constant goes under `change:`"),
    (rf"^(?:{_HOOK}|{_DEFINITION}) \w+ \(.* (\w+) ▸(\w+) [,)]", "a parameter's name comes first", r"write `\2: \1`"),
    (r"^instead ▸", "`instead` is followed by `of`", "write `instead of`"),
    (rf"^{_HOOK} .*\) ▸if\b", "a clause's condition starts with `when`", "write `when`", "when"),
    (r"^modify .* if .*▸$", "a clause's condition starts with `when`", "write `when` for the `if`"),
    (r"^modify (?!.* by ).*▸", "`modify` needs `by` before its amount", "write it like `modify shot(v) by 1`"),
    (r"^value .*\) ▸:", "a value with a block says what it gives", "write `-> int:`, or another type"),
    (r"^action .* costs (?!.* from ).*▸", "a cost names what pays it", "write it like `costs 1 from o.actions`"),
    (r"^forbid (?!.* because ).*▸(?:$|:)", "a `forbid` ends with its reason", 'write `when ... because "..."`'),
    (r"^allow (?!.* despite ).*▸$", "an `allow` names what it lifts", "add `despite RULE`"),
    (r"^(?:say|fail) \w+ ▸|because ▸\w", "words for players stand in quotes", 'write them like `"{v} is hit"`'),
    # Habits from other languages, and from plain English
    (r"^else ▸if\b", "`else if` is one word here", "write `elif`"),
    (r"▸is (?:not )?empty\b", "`is` is not understood here", "write `== []`, or `!= []` for `is not`"),
    (r"^(?:repeat )?until ▸", "there is no `until`", "write `while not (...):`"),
    (r"▸is\b", "`is` is not understood here", "write `==`, or `!=` for `is not`"),
    (r"▸then\b", "`then` is not understood here", "write `:` in its place"),
    (r"▸unless\b", "`unless` is not understood here", "write `when not`"),
    (r"^repeat .*▸times\b", "`repeat` needs no `times`", "write it like `repeat 3:`"),
    (r"[:;] secretly ▸:", "`secretly` cannot follow on the same line", "give it a line of its own"),
    (r"^secretly ▸\w", "a `:` is missing after `secretly`", "add it"),
    (r"(?i)^(?:secret|secretly|simultaneously) ▸:", "this opens no block", "write `secretly:`"),
    (r"^for each ▸", "`for` needs no `each`", "write it like `for o in v.occupants:`"),
    (r"^(?:var|const|int) ▸(\w+) =", "a new name starts with `let`", r"write `let \1 = ...`"),
    (r"^set ▸.* to\b", "a field is set with `=`", "write it like `v.hull = 0`"),
    (r"\. (?:append|add) ▸\(", "an item is added with `+=`", "write it like `v.damaged += [gun]`"),
    (r"\. remove ▸\(", "an item is taken out with `-=`", "write it like `v.damaged -= [gun]`"),
    (r"\b[Mm]ath \. (\w+) ▸\(", "a function is called by its name alone", r"write `\1`, with nothing before it"),
    (r"(\w+) \. (\w+) ▸\(", "what is called comes first", r"write `\2(\1)`"),
    (
        r"(?:^|[\[,] )(\d+) ▸(?:x )?([a-z_]+)(?: [,\]]|$)",
        "a word cannot follow a number",
        r"write the number alone; in a list, copies of a card are `\1 * \2`",
    ),
    (
        r"^([a-z_]+) ▸([a-z_]+)$",
        "these words are not a script",
        r"a name is written like `\1_\2`, and a call like `\1(\2)`",
    ),
    (r"^\w+ ▸\w+[\w ]*$", "these words are not a script", 'write `pass` if nothing happens, or `say "..."`'),
    (
        r"^(?:if|elif|else|for|while|repeat|event|action|before|after|instead|always)\b[^▸]*[^-+*/=<>,.] ▸$",
        "a `:` is missing at the end of this line",
        "add it",
        ":",
    ),
    (r"^else ▸", "a `:` is missing after `else`", "add it"),
]
