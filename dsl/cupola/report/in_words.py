"""A play's report, laid out for a terminal."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from cupola.check.words import capitalized
from cupola.report.colour import style
from cupola.report.text import safe
from cupola.runtime.world import Plain
from cupola.sampling.run import Run
from cupola.telling.passages import Passage
from cupola.telling.teller import Teller


def report_lines(told: Iterable[Passage], width: int | None) -> Iterator[str]:
    """The lines hold colour codes. With no `width`, each passage is one line."""
    last = None
    for each in told:
        is_after_the_battle = last and last.kind == "forces" and each.kind != "forces"
        yield from [""] if last and (each.kind == "turn" or is_after_the_battle) else ()
        last = None if is_after_the_battle and each.kind != "turn" else each
        indent = "  " if last and each.turn and each.kind != "turn" else ""
        text = safe(f"= {each.text}" if indent and each.kind == "forces" else each.text)
        lines = (
            wrap(text, width, initial_indent=indent, subsequent_indent=f"{indent}    ") if width else [indent + text]
        )
        colour = "yellow" if each.kind == "forces" else None
        yield from (style(line, fg=colour, bold=each.kind == "turn") for line in lines)


def watches_in_words(run: Run, teller: Teller) -> dict[str, str]:
    watched = {each.name: each for each in run.game.scenario.watches}
    told = {}
    for name, value in run.watch.items():
        is_named = watched[name].is_joint or watched[name].parts[0].type.innermost.form in ("kind", "player", "enum")
        heading = capitalized(teller.plain(name)) if name.replace(" ", "_").isidentifier() else name
        told[name if heading in told else heading] = _in_words(value, is_named, teller)
    return told


def _in_words(value: Plain, is_named: bool, teller: Teller) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return "none" if value is None else str(value)
    cast = teller.world.cast
    if who := cast.players.get(value) or next((each for each in cast.entities if each.full_name == value), None):
        return teller.name(who)
    return (teller.plain(value) if is_named else teller.retold(value)) or "(empty)"


def notes_on_sentences(teller: Teller) -> list[str]:
    return [
        f"A sentence is left out, since {failure.diagnostics[0].summary} ({expression.span.place})."
        for expression, failure in teller.failures.items()
    ]
