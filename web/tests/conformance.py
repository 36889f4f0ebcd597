"""7-conformance.spec.ts runs this under Pyodide."""

import base64
import importlib
import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path


def run(given):
    given = json.loads(given)
    for name, data in given["files"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(base64.b64decode(data))
    sys.path += ["/tools", "/whole_library.zip"]
    importlib.invalidate_caches()
    options = ["-q", "--tb=short", "--color=no", "--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"]
    with redirect_stdout(printed := io.StringIO()):
        importlib.import_module("pytest").main([*options, *(f"/repository/tests/{each}" for each in given["tests"])])
    return printed.getvalue()
