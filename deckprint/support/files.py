"""Finding and reading the user's files."""

import codecs
import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from deckprint.errors import InputError, concerning, nearest

MOST_TEXT_BYTES = 5_000_000


@dataclass(frozen=True)
class Locator:
    """Turns paths as typed in a config into real ones."""

    base: Path
    within: tuple[Path, ...] | None = None  # if given, the only places that a path may lead to
    seen: set[Path] = field(default_factory=set, compare=False)  # every path that was asked for
    in_list: bool = False  # the paths stand in a list file, and start from its folder

    def find(self, typed: str) -> Path:
        path = self._spelled(typed)
        if not self.allows(path):
            raise InputError("outside-the-folder", typed=typed)
        self.seen.add(path)
        return path

    def allows(self, path: Path) -> bool:
        if self.within is None:
            return True
        try:
            real = Path(os.path.realpath(path))
        except UnicodeError:  # a word that this system cannot have as a file's name
            real = Path(os.path.abspath(path))  # noqa: PTH100 - resolving is what failed
        return any(real.is_relative_to(os.path.realpath(root)) for root in self.within)

    def _spelled(self, typed: str) -> Path:
        if "\0" in typed:
            raise InputError("not-a-path", typed=typed)
        path = self.base / os.path.expanduser(typed)  # noqa: PTH111 - Path.expanduser raises on "~5"
        if not os.path.lexists(path):
            path = self.base / os.path.expanduser(typed.replace("\\", "/"))  # noqa: PTH111
        # macOS stores accents in file names decomposed, and editors type them composed.
        spellings = [path, *(Path(unicodedata.normalize(form, str(path))) for form in ("NFC", "NFD"))]
        return next(filter(os.path.lexists, spellings), path)

    def peek(self, typed: str) -> Path | None:
        """The path, if the text happens to be one."""
        path = self._spelled(typed)
        return path if self.allows(path) and os.path.exists(path) else None  # noqa: PTH110 - Path.exists raises on an overlong name

    def existing(self, typed: str, key: str = "") -> Path:
        with concerning(key):
            path = self.find(typed)
        if self.peek(typed):
            return path
        try:
            similar = nearest(path.name, (entry.name for entry in path.parent.iterdir()))
        except OSError:
            similar = None
        raise InputError("file-missing", key, typed=typed, path=path, nearest=similar, in_list=self.in_list)

    def portable(self, typed: str) -> str:
        """The same path, made relative if it exists."""
        path = self.peek(typed)
        return self.relative(path) if path else typed

    def relative(self, path: Path) -> str:
        """A path that is safe to store: relative, with forward slashes."""
        return relative_path(path, self.base)


def relative_path(path: Path, start: Path) -> str:
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, start.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return path.name


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError("folder-for-a-file", path=path)
        if path.stat().st_size <= most:
            with path.open("rb") as stream:
                content = stream.read(most + 1)
            if len(content) <= most:
                return content
    except OSError as error:
        raise InputError("file-unreadable", path=path, reason=error.strerror) from None
    raise InputError("file-too-large", name=path.name, megabytes=most // 1_000_000)


def read_text(path: Path, most: int = MOST_TEXT_BYTES) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with any line ends."""
    content = read_bytes(path, most)
    encodings = ["utf-8-sig", "cp1252"]
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
            return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")
    raise InputError("not-plain-text", name=path.name)


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sort 2 before 10, ignoring case and accents, alike on every system."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    parts = re.split(r"([0-9]+)", plain)
    return [int(part) if odd % 2 else part for odd, part in enumerate(parts)], letters + name
