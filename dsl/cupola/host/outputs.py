"""The files that commands write. Each ends in a digest, and replaces only one of its own sort that still fits its."""

import hashlib
import re
from pathlib import Path

from cupola.host.disk import DiskStore
from cupola.host.writing import Unwritable, write_whole

_MARK = "A {} from Cupola. Once it is edited, no later one replaces it."
_UNMARKED_JUNIT = re.compile(r'<\?xml [^>]*>\s*<testsuites name="cupola".*</testsuites>', re.S)
_MOST_BYTES = 64 * 1024 * 1024


class Output:
    def __init__(self, path: Path, sort: str) -> None:
        """Raises CupolaError for what can be foreseen, so that no long work is done in vain."""
        self.path, self.sort, self.mark = path, sort, _MARK.format(sort)
        try:
            if not path.parent.is_dir():
                raise Unwritable(path, f"there is no folder `{path.parent}`")
            if path.is_file() and not self._is_as_written(contents := DiskStore().read(path, _MOST_BYTES)):
                is_edited = self.mark.encode() in contents
                what = (
                    "has been edited since Cupola wrote it" if is_edited else f"is not marked as a {sort} from Cupola"
                )
                raise Unwritable(path, f"it is there already, and {what}", "choose another name, or delete it first")
        except OSError as error:
            raise Unwritable(path, error.strerror or str(error)) from None

    def write(self, text: str) -> None:
        write_whole(self.path, self._marked(text), replace=self._is_as_written)

    def _marked(self, text: str) -> str:
        body = _plain(text.encode(errors="replace"))
        line = f"{self.mark} {hashlib.sha256(body.encode()).hexdigest()[:16]}"
        return f"{body}\n\n# {line}\n" if self.sort == "counterexample" else f"{body}\n\n<!-- {line} -->\n"

    def _is_as_written(self, contents: bytes) -> bool:
        text = _plain(contents)
        if self.sort == "JUnit report" and self.mark not in text and _UNMARKED_JUNIT.fullmatch(text):
            return True  # an earlier release's, which a build must not stop at
        return not text or text == self._marked(text.rpartition("\n")[0]).rstrip()


def _plain(contents: bytes) -> str:
    """Without what an editor or Git may change unasked."""
    return re.sub(r"\r+\n", "\n", contents.decode("utf-8-sig", errors="replace")).rstrip()
