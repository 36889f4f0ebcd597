"""What `run` prints: a play's report or its full account, and how it ended."""

from collections.abc import Iterable, Iterator
from itertools import islice
from textwrap import wrap

from cupola.check.words import capitalized
from cupola.report.colour import style
from cupola.report.messages import replay_options
from cupola.report.story import full_account, is_cut_short, laid_out, pictures_of, plain_text, story_lines
from cupola.report.text import assumed_line, rulesets_in, safe
from cupola.report.text_map import map_lines
from cupola.runtime.world import Plain
from cupola.sampling.run import Run
from cupola.telling.passages import Passage, has_sentences, has_turns, passages
from cupola.telling.teller import Teller

_LONGEST_IN_FULL = 150  # lines, unless the full account is asked for


def is_told_in_full(run: Run) -> bool:
    """Unless someone asks: a short play is, if it has failed or its rules have no sentences."""
    is_wanted = run.failure is not None or not has_sentences(run.game.program.rulebook.words)
    return is_wanted and next(islice(laid_out(full_account(run)), _LONGEST_IN_FULL, None), None) is None


def run_lines(
    run: Run, width: int | None = None, in_full: bool | None = None, has_options: bool = False
) -> Iterator[str]:
    """`has_options` if more was given than the game and a seed."""
    teller = Teller(run.game)
    in_full = is_told_in_full(run) if in_full is None else in_full
    yield style(safe(f"{run.game.name}, under {rulesets_in(run.game.program.rulebook)}"), bold=True)
    yield ""
    maps = [[f"{caption}:", *map_lines(each, width or 100), ""] for caption, each in pictures_of(run).items()]
    yield from maps[0] if maps else ()
    lines = list(story_lines(full_account(run)) if in_full else _report_lines(report_of(run, teller), width))
    yield from [*lines, ""] if lines else ()
    yield from maps[1] if maps[1:] else ()
    watch = {name: plain_text(each) for name, each in run.watch.items()} if in_full else watches_in_words(run, teller)
    yield from (safe(f"{name}: {value}") for name, value in watch.items())
    yield from [""] if run.watch else []
    notes = run.notes if in_full else [*map(teller.plain, run.notes), *notes_on_sentences(teller)]
    yield from map(safe, [*notes, *assumed_line(run.assumptions)])
    is_long = not in_full or has_turns(teller.words, run.trace) or len(lines) > _LONGEST_IN_FULL
    yield from _short_replay(run, has_options) if is_long else _whole_replay(run)
    yield from [] if in_full or not lines else ["For every roll, modifier and rule behind it, add --full"]


def _whole_replay(run: Run) -> list[str]:
    ways = list(filter(None, ["" if run.seed is None else f"--seed {run.seed}", replay_options(run.dice, run.choices)]))
    return [f"Replay with {', or with '.join(ways)}"] if ways else []


def _short_replay(run: Run, has_options: bool) -> list[str]:
    """With its dice given, a play repeats itself, unless someone decides without a tactic."""
    if run.seed is not None:
        return [f"Replay with --seed {run.seed}{' and the same options' if has_options else ''}"]
    return [] if all(each.tactic for each in run.game.scenario.players) else _whole_replay(run)


def report_of(run: Run, teller: Teller) -> list[Passage]:
    return passages(teller, run.trace, run.game.state, is_over=not is_cut_short(run))


def _report_lines(told: Iterable[Passage], width: int | None) -> Iterator[str]:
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
