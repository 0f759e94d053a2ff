"""Finding and reading the user's files, and noticing that they have changed.

They are polled by name, which also sees editors that save by renaming.
"""

import os
import re
import time
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import NamedTuple

from platformdirs import user_data_path

from deckprint.messages.problems import InputError, concerning, nearest, problem

MOST_TEXT_BYTES = 5_000_000

# Left to choose among all code pages, chardet makes "nińo" of "niño".
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = ("cp1252",)
_WINDOWS_ONLINE_ONLY = 0x1000 | 0x40000 | 0x400000  # offline, recall on open, recall on data access
_MACOS_DATALESS = 0x40000000


Signature = tuple[tuple[str, int, int, int], ...]

_INTERVAL = 0.2  # seconds between looks at the files


@dataclass(frozen=True)
class Locator:
    """Turns paths as typed in a config into real ones."""

    base: Path
    within: tuple[Path, ...] | None = None  # if given, the only places that a path may lead to
    seen: set[Path] = field(default_factory=set, compare=False)  # every path that was asked for
    in_list: bool = False  # the paths stand in a list file, and start from its folder
    asks_first: bool = False  # a large download waits until someone has agreed to it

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
        if is_in_cloud(path):
            raise InputError([problem("not-downloaded", key).about(path.name)])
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
        if is_in_cloud(path):
            raise InputError([problem("not-downloaded").about(path.name)]) from None
        raise InputError("file-unreadable", path=path, reason=error.strerror) from None
    raise InputError("file-too-large", name=path.name, megabytes=most // 1_000_000)


def is_in_cloud(path: Path) -> bool:
    """Whether iCloud or OneDrive keeps only a placeholder here. Reading one may still fetch the file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return os.path.lexists(path.parent / f".{path.name}.icloud")
    return bool(
        getattr(status, "st_file_attributes", 0) & _WINDOWS_ONLINE_ONLY
        or getattr(status, "st_flags", 0) & _MACOS_DATALESS
    )


class DecodedText(NamedTuple):
    text: str  # with "\n" for every line end
    guessed_word: str | None  # a word as it was read, if the file is not Unicode and its letters are a guess


def encoding_of(content: bytes, old: Sequence[str] = WESTERN) -> str:
    import chardet  # slow to load

    # chardet would take a list that starts with BMW or OTTO for a bitmap or a font, and Ctrl+Z for binary.
    # With no evidence left, it also spares loading its tables of languages.
    evidence = re.sub(rb"\A[ -~\t\r\n]{2,}", b"", content).rstrip(b"\x1a")
    found = chardet.detect(
        evidence,
        include_encodings=(*_UNICODE, *old),
        max_bytes=len(content) + 1,
        compat_names=False,
        prefer_superset=False,
    )
    return found["encoding"] or ""


def as_text(
    content: bytes, name: str, encoding: str | None = None, old: Sequence[str] = WESTERN
) -> DecodedText:
    """`old` are the encodings that it may have if it is not Unicode."""
    if not (codec := encoding or encoding_of(content, old)):
        raise InputError("not-plain-text", name=name)
    try:
        text = content.decode(codec, "strict" if encoding else "replace").removeprefix("\ufeff")
    except UnicodeError:
        raise InputError("not-in-encoding", name=name, encoding=encoding) from None
    if re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise InputError("not-plain-text", name=name)
    text = re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")
    odd = (
        None
        if encoding or text.isascii()
        else re.search("\ufffd" if codec in _UNICODE else r"[^\0-\x7f]", text)
    )
    if not odd:
        return DecodedText(text, None)
    before, after = text[max(0, odd.start() - 20) : odd.start()], text[odd.start() : odd.start() + 20]
    return DecodedText(text, re.split(r"[\n\t ,;]", before)[-1] + re.split(r"[\n\t ,;]", after)[0])


def read_text(path: Path, most: int = MOST_TEXT_BYTES) -> str:
    """Unicode or Windows-1252, for a caller that cannot warn of lost letters."""
    content = read_bytes(path, most)
    text, guessed_word = as_text(content, path.name)
    if guessed_word and text.count("\ufffd") > content.count("\ufffd".encode()):
        raise InputError("not-plain-text", name=path.name)
    return text


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sort 2 before 10, ignoring case and accents, alike on every system."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    parts = re.split(r"([0-9]+)", plain)
    return [int(part) if odd % 2 else part for odd, part in enumerate(parts)], letters + name


def package_folder(name: str) -> Path:
    """Where a dependency keeps its data. Importing it would cost time for nothing."""
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent


def data_folder() -> Path:
    """For what deckprint keeps on this computer. Not the cache, which may be deleted at any time."""
    return user_data_path("deckprint", appauthor=False)


def signature(path: Path) -> Signature:
    """Changes when the file, or a visible file in the folder, is saved, replaced, added or removed."""
    try:
        files = (
            [entry for entry in sorted(path.iterdir()) if entry.name[0] != "."] if path.is_dir() else [path]
        )
        found = [(file.name, file.stat()) for file in files if file.is_file()]
    except OSError:
        return ()
    return tuple((name, status.st_mtime_ns, status.st_size, status.st_ino) for name, status in found)


class Watch:
    """Start one before reading the files, so that a save during the work is not missed."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._started = time.time_ns()
        self._before = {path: signature(path) for path in paths}

    def has_changed(self, path: Path) -> bool:
        return signature(path) != self._before[path]

    def wait(self, paths: Iterable[Path], interruption: Event | None = None) -> None:
        """Until one of the paths that the work read has changed, and is no longer being written."""
        before = last = {path: self._as_read(path) for path in paths}
        interruption = interruption or Event()
        while not interruption.wait(_INTERVAL):
            now = {path: signature(path) for path in before}
            if now == last != before:
                return
            last = now

    def _as_read(self, path: Path) -> Signature:
        if path in self._before:
            return self._before[path]
        # The work asked for this one for the first time, and it may have been saved since.
        now = signature(path)
        return () if any(self._started < saved < time.time_ns() for _, saved, *_ in now) else now
