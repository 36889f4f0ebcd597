"""Runs under Pyodide, whose bytecode it writes: a browser starts far sooner with nothing to compile."""

import gzip
import importlib
import io
import lzma
import pkgutil
import py_compile
import shutil
import sys
from collections.abc import Collection
from pathlib import Path
from zipfile import ZipFile, ZipInfo

HOME = Path("/cupola")  # where src/engine/worker.ts unpacks it
STANDARD_LIBRARY = Path(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip")
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH

BUNDLED = {"docs": ["errors.md"], "rulesets": ["**/*.yaml", "**/*.csv"], "schemas": ["*.json"]}
NOT_FOR_A_BROWSER = ("__main__.py", "cli", "host", "lsp")
MAY_NEED_A_TERMINAL = ("cupola.api", "cupola.report.")  # what the workbench imports of these is proved through it
READ_AS_SOURCE = ("cupola.backend.wasm.library.", "cupola.learning.agent.")
LEFT_OUT = shutil.ignore_patterns(
    "__pycache__", "bin", "tests", "benchmarks", "*-linux-gnu.so", "*.c", "*.pyi", "RECORD"
)
# The site has to stay under 10 MB.
NEVER_NEEDED = (
    "_pyrepl dbm doctest.py imaplib.py mailbox.py multiprocessing pdb.py pydoc.py smtplib.py sqlite3 unittest "
)
NEVER_NEEDED += "wsgiref xmlrpc"


def gather() -> None:
    shutil.copytree("/packages", HOME, ignore=LEFT_OUT)
    ours = shutil.ignore_patterns("__pycache__", *NOT_FOR_A_BROWSER)
    shutil.copytree("/repository/dsl/cupola", HOME / "cupola", ignore=ours)
    for name, patterns in BUNDLED.items():
        folder = Path("/repository", name)
        for path in (folder / "__init__.py", *(path for each in patterns for path in folder.glob(each))):
            copy = HOME / "cupola" / f"bundled_{name}" / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def load_everything() -> set[str]:
    """Proves that nothing is missing, and compiles the grammar. Gives the modules that it took."""
    sys.path.insert(0, str(HOME))
    for each in pkgutil.walk_packages([str(HOME / "cupola")], "cupola."):
        if not each.name.startswith(MAY_NEED_A_TERMINAL):
            importlib.import_module(each.name)
    parser = sys.modules["cupola.syntax.parser"]
    parser.grammar_cache = str(HOME / "grammar")
    parser._grammar()
    return set(sys.modules)


def pack(folder: Path, loaded: Collection[str]) -> bytes:
    """A zip with no compression, since it is smaller when compressed as one.

    Bytecode is larger than source, so only what is loaded gets it. With no dates, like sources give like bytes.
    """
    with ZipFile(whole := io.BytesIO(), "w") as packed:
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            name = path.relative_to(folder)
            module = ".".join(name.with_suffix("").parts).removesuffix(".__init__")
            if path.suffix == ".py" and module in loaded and not module.startswith(READ_AS_SOURCE):
                name, level = name.with_suffix(".pyc"), 0 if module.startswith("cupola") else 2
                path = Path(py_compile.compile(path, "/tmp/compiled", None, True, level, UNCHECKED))
            if name.parts[0] not in NEVER_NEEDED.split():
                packed.writestr(ZipInfo(name.as_posix()), path.read_bytes())
    return whole.getvalue()


sys.dont_write_bytecode = True
gather()
loaded = load_everything()
shutil.unpack_archive(STANDARD_LIBRARY, "/library")
# The browser inflates the one, and Python the other. A host may meddle with a name that ends in `.gz`.
Path("/out/library.bin").write_bytes(gzip.compress(pack(Path("/library"), loaded), mtime=0))
Path("/out/cupola.bin").write_bytes(lzma.compress(pack(HOME, loaded)))
