"""Runs the examples in README.md and docs/, each page from top to bottom in a fresh folder.

A block after `<!-- file: NAME -->` is saved under that name.
A yaml block after `<!-- excerpt: PATH -->` has to be a part of that file in the repository.
A console block holds `$ ...` lines, each followed by all that it prints; `...` alone stands for any lines.
One after `<!-- slow -->` takes minutes, and is run only with SLOW_EXAMPLES=1.
A python block is a doctest or a plain script. A page's blocks share their names.
Other blocks are not run. UPDATE_SNAPSHOTS=1 rewrites stale console output that has no `...` in it.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from cupola.cli import cupola

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"^(?: *<!-- (?P<mark>file|excerpt|slow)(?:: (?P<name>[^\n]+?))? -->\n+)?"
    r"(?P<margin> *)(?P<fence>```+)(?P<language>\w*)\n(?P<body>.*?)^ *(?P=fence)$",
    re.M | re.S,
)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def lines_of(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def output_of(command):
    needs_shell = re.search(r"""[|&;<>$`*?#~\\]""", re.sub(r"'[^']*'", "", command))
    if command.startswith("cupola ") and not needs_shell:
        return CliRunner().invoke(cupola, shlex.split(command)[1:], prog_name="cupola", catch_exceptions=False).output
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    shell = ["bash", "-c", f"exec 2>&1; {command}"]
    return subprocess.run(shell, env=env, input="", capture_output=True, encoding="utf-8", timeout=120).stdout


def shows(shown, printed):
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else re.escape(f"{line}\n") for line in lines_of(shown))
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in lines_of(printed))) is not None


def is_part_of(excerpt, whole):
    wanted, lines = lines_of(dedent(excerpt)), lines_of(whole)
    windows = ("\n".join(lines[at : at + len(wanted)]) for at in range(len(lines)))
    return bool(wanted) and any(lines_of(dedent(window)) == wanted for window in windows)


class Reader:
    """Does what a page says, and notes where the page is wrong."""

    def __init__(self, page):
        self.page = page
        self.names = {"__name__": "__main__"}
        self.faults = []

    def read(self, block):
        """Gives the block as it should stand on the page."""
        line = block.string.count("\n", 0, block.start("body")) + 1
        where, body = f"{self.page.name}:{line}", re.sub(rf"(?m)^{block['margin']}", "", block["body"])
        if block["mark"] == "file":
            Path(block["name"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["name"]).write_text(body, encoding="utf-8")
        elif block["mark"] == "excerpt":
            if not is_part_of(body, (ROOT / block["name"]).read_text(encoding="utf-8")):
                self.faults.append(f"{where}: this is not a part of {block['name']}")
        elif block["language"] == "python":
            self.python(body, line)
        elif block["language"] == "console" and (block["mark"] != "slow" or os.environ.get("SLOW_EXAMPLES") == "1"):
            fresh = indent(self.console(body, where), block["margin"])
            return block.string[block.start() : block.start("body")] + fresh + block["margin"] + block["fence"]
        return block[0]

    def console(self, body, where):
        before, *parts = re.split(r"(?m)^\$ ((?:.*\\\n)*.*)\n", body)
        assert parts and not before, f"{where}: a console block starts with `$ `"
        fresh = ""
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            if not shows(shown, printed := output_of(command)):
                if os.environ.get("UPDATE_SNAPSHOTS") == "1" and "..." not in map(str.strip, lines_of(shown)):
                    shown = "".join(f"{line}\n" for line in lines_of(printed))
                else:
                    self.faults.append(f"{where}: `{command}` is shown to print\n{shown}but it prints\n{printed}")
            fresh += f"$ {command}\n{shown}"
        return fresh

    def python(self, body, line):
        test = doctest.DocTestParser().get_doctest(body, self.names, self.page.name, str(self.page), line - 1)
        if test.examples:
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            runner.run(test, out=self.faults.append, clear_globs=False)
            self.names = test.globs
        else:
            exec(compile("\n" * (line - 1) + body, self.page, "exec"), self.names)


@every_page
def test_the_examples_do_as_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, reader = page.read_text(encoding="utf-8"), Reader(page)
    fresh = BLOCK.sub(reader.read, text)
    if os.environ.get("UPDATE_SNAPSHOTS") == "1" and fresh != text:
        page.write_text(fresh, encoding="utf-8")
    if reader.faults:
        pytest.fail("\n".join(reader.faults), pytrace=False)


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def resolves(link, page):
    name, _, anchor = unquote(link).partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.suffix == ".md" and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(target))
    return anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_relative_links_resolve(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    assert [link for link in links if not resolves(link, page)] == []


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [("a\nb\nc  \n\n", True), ("a\n...\n", True), ("...\na\n...\nc", True), ("a\nb", False), ("...\nb", False)],
)
def test_only_dots_skip_output(shown, is_right):
    assert shows(shown, "a\nb\nc\n") is is_right


def test_an_excerpt_keeps_its_shape_and_skips_nothing():
    whole = "a:\n  b:\n    c: 1\n  d: 2\n"
    assert is_part_of("b:\n  c: 1\n", whole)
    assert not is_part_of("b:\nc: 1\n", whole)
    assert not is_part_of("b:\nd: 2\n", whole)
