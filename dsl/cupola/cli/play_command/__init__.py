"""`cupola play`: reads lines until the player stops, and says how each went."""

import sys
from typing import Any

import click

from cupola.cli import options
from cupola.cli.output import echo_json, failures_reported, opened, progress, wipe
from cupola.cli.play_command.pipe import Pipe
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.host.saves import DiskSaver
from cupola.play.opening import Terms
from cupola.play.questions import Roll
from cupola.play.referee import Referee
from cupola.play.replies import Failed, Reply, Shown
from cupola.project.project import Project
from cupola.report.choices import prompt
from cupola.report.transcript import Transcript

_INPUT_ENDED = Diagnostic(
    "wrong-dice", None, "the input ended while a roll was being asked for", "give it, or `cancel`"
)


@click.command()
@options.game_options
@options.seed
@options.dice
@click.option("--typed-dice", is_flag=True, help="Roll real dice, and type in each roll when asked.")
@click.option("--save", "save_as", metavar="FILE", help="Save here; if it is this game's save, carry on from it.")
@click.option("--no-save", is_flag=True, help="Write no save.")
@click.option("--computer", multiple=True, metavar="PLAYER", help="Have the computer play this side.")
@click.option("--full", is_flag=True, help="Tell every step of the rules, with the rule behind it.")
@options.plays
@options.states_to_play_by
@options.learning
@options.formats()
def play(game: str, form: str, full: bool, overrides: dict[str, str], **given: Any) -> None:
    """Play at the table, one action at a time, or against the computer.

    GAME is a file, a bundled id, or a save to carry on from. Each step is saved as it is played.
    """
    terms = Terms(plays={name.removesuffix(".plays"): way for name, way in overrides.items()}, **given)
    if terms.dice is not None and (terms.seed is not None or terms.typed_dice):
        raise click.UsageError(f"give {'--typed-dice' if terms.typed_dice else '--seed'} or --dice, not both")
    if terms.save_as is not None and (terms.no_save or not terms.save_as.strip()):
        raise click.UsageError("give --save or --no-save, not both" if terms.no_save else "--save needs a file's name")
    player = _player(form == "json")
    with opened(form) as project:
        referee = project.play(game, DiskSaver(), terms)
    if referee.earlier_game and player.confirm(f"{referee.earlier_game[1]} Carry on with it?"):
        with failures_reported(form):
            referee = project.play(referee.earlier_game[0], DiskSaver(), terms)
    transcript = Transcript(referee, player.tell, player.width, full, player.hand_over)
    transcript.begin()
    player.welcome(referee, transcript)
    try:
        is_interrupted = _converse(project, referee, transcript, player)
    finally:
        player.hand_over("")
    transcript.tell(referee.end())
    transcript.end()
    if form == "json":
        echo_json(transcript.summary())
    # A slip at a terminal has been seen and is over; one in a pipe fails the command.
    has_failed = not player.is_live and (transcript.diagnostics or is_interrupted)
    raise click.exceptions.Exit(1 if has_failed or referee.file.is_behind(referee.match.save) else 0)


def _player(is_json: bool) -> Pipe:
    if not sys.stdin.isatty():
        return Pipe(is_json)
    from cupola.cli.play_command.terminal import Terminal

    return Terminal(is_json)


def _converse(project: Project, referee: Referee, transcript: Transcript, player: Pipe) -> bool:
    """Until the player stops. Gives whether that was by Ctrl-C."""
    match, is_warned = referee.match, False
    has_begun = False
    line: str | None
    held: list[str | BaseException] = []  # what was read at a question, and may be no answer to it

    def read() -> str:
        if not held:
            return player.ask(prompt(match), is_command=match.question is None)
        if isinstance(found := held.pop(), BaseException):
            raise found
        return found

    def meanwhile(question: Reply) -> str | None:
        nonlocal line
        held.clear()
        wipe(project.progress)
        transcript.tell(question, line or "")
        try:
            held.append(line := read())
        except (EOFError, KeyboardInterrupt) as stop:
            held.append(stop)
            return None
        return line

    while not referee.is_over:
        line, steps = None, len(match.save.history)
        try:
            line = read() if has_begun else ""
            with progress() as project.progress:
                reply = referee.answer(line, meanwhile) if has_begun else referee.begin()
            if reply is not None:
                held.clear()
            transcript.tell(reply, line)
        except EOFError:
            referee.is_over = True
            if isinstance(match.question, Roll) and not player.is_live:
                transcript.tell(Failed(CupolaError([_INPUT_ENDED])))
        except KeyboardInterrupt:
            player.pasted.clear()
            held.clear()
            if line is not None:
                transcript.tell(referee.recover() or Shown("cancelled", len(match.save.history) == steps), line)
            if not player.is_live:
                return True
            if line is None:
                transcript.tell(referee.interrupt())
        has_begun = True
        if referee.is_over and player.is_live and not is_warned:
            referee.file.keep(match.save)
            if referee.file.is_behind(match.save):
                transcript.tell(None)
                player.tell(["The last steps are not saved. Quit again to lose them."], True)
                referee.is_over, is_warned = False, True
    return False
