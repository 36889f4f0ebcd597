"""The `cupola` command. Each subcommand's module is imported only when it is used."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

import click

from cupola.diagnostics.headroom import headroom

COMMANDS = "guide check test run odds simulate compare weigh points verify play sheet list show new lsp".split()
_MODULES = dict.fromkeys(["odds", "simulate", "compare", "weigh", "points"], "odds_commands")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"cupola.cli.{_MODULES.get(cmd_name, f'{cmd_name}_command')}")
        return next(each for each in vars(module).values() if isinstance(each, click.Command) and each.name == cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cupola")
def cupola() -> None:
    """A rules language for tabletop vehicle games. New here? Start with: cupola guide"""


def main() -> None:
    gc.set_threshold(500_000)  # loading builds many objects, and frees almost none
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        with headroom:
            cupola(prog_name="cupola")
    except OSError as error:  # files report their own troubles, so this is the output's or the system's
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        what = "error[unwritable-file]: the output cannot be written" if is_full else "Cupola cannot go on"
        with suppress(OSError):
            click.echo(f"{what}: {error.strerror or error}", err=True)
        os._exit(1)  # an ordinary exit would try to write what is left once more
    finally:
        gc.freeze()  # or Python would look through them all once more on its way out
