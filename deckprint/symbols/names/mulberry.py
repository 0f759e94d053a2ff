"""The Mulberry Symbols: drawings for people who talk in pictures, in one zip file from their publisher."""

import csv
import hashlib
import io
import re
import time
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from deckprint.drawing.shapes import Credit
from deckprint.messages.problems import InputError, Problem
from deckprint.messages.reporting import Reporter
from deckprint.system.files import signature
from deckprint.system.published import Published, fetched, installed

CREDIT = Credit(
    "Pictograms: Mulberry Symbols, © Steve Lee (mulberrysymbols.org), licensed under CC BY-SA 4.0 "
    "(creativecommons.org/licenses/by-sa/4.0). Share alike: pass them on, changed or not, under the same licence.",
    "Mulberry Symbols © Steve Lee, CC BY-SA 4.0",
)
_COMMIT = "9cbab9f400c5de44e2bc58839cca07294aadb086"  # v3.6.1
_ADULT = {
    "chest_female",
    "chest_male",
    "female_body",
    "male_body",
    "penis",
    "vagina",
}  # as that version rates them
_MOST_BYTES = 5_000_000  # of one drawing, ten times the largest
_REST = 60.0  # seconds after a failed download; the studio asks at every change
_DAMAGE = BadZipFile, zlib.error, OSError, EOFError

_failures: dict[str, tuple[float, Problem]] = {}


def _drawings(archive: ZipFile) -> dict[str, str]:
    """Paths by name. The repository has them in EN, and a release in EN-symbols."""
    paths = (PurePosixPath(one.filename) for one in archive.infolist() if one.file_size <= _MOST_BYTES)
    return {
        path.stem: str(path)
        for path in paths
        if path.suffix == ".svg" and path.parent.name in ("EN", "EN-symbols")
    }


def _contents(content: bytes) -> bytes:
    """The host packs its archives anew at times, so the checksum is of the drawings."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            named = sorted(_drawings(archive).items())
            return b"".join(
                hashlib.sha256(name.encode() + archive.read(path)).digest() for name, path in named
            )
    except _DAMAGE:
        return b""


MULBERRY = Published(
    "mulberry-symbols.zip",
    f"https://github.com/mulberrysymbols/mulberry-symbols/archive/{_COMMIT}.zip",
    "sha256:2f72f4e5ede0d227f0c235a6752f221cca7446cc330e39733eae449f7d326f2c",
    16,
    _contents,
)


def plain(name: str) -> str:
    """Such as "get dressed" for "get_dressed_,_to"."""
    return " ".join(re.sub(r"_,_to|[_,]", " ", name).split())


@dataclass(frozen=True)
class Library:
    path: Path
    archive: ZipFile
    paths: dict[str, str]  # by name

    def drawing(self, name: str) -> bytes:
        try:
            return self.archive.read(self.paths[name])
        except (KeyError, *_DAMAGE):
            raise InputError("pictograms-damaged", path=self.path, url=MULBERRY.url) from None

    def named(self, typed: str) -> str | None:
        """Of a noun and a verb, the noun, unless "to" comes first."""
        wanted = plain(typed).casefold()
        verb = wanted.removeprefix("to ")
        found = sorted(
            (name for name in self.paths if plain(name).casefold() == verb), key=len, reverse=verb != wanted
        )
        return typed if typed in self.paths else next(iter(found), None)


def on_this_computer() -> Library | None:
    path = installed(MULBERRY)
    return _opened(path, signature(path)) if path else None


def library(reporter: Reporter) -> Library:
    """Downloaded, if need be."""
    since, failure = _failures.get(MULBERRY.url, (0.0, None))
    if failure and time.monotonic() - since < _REST and not installed(MULBERRY):
        raise InputError([failure])
    try:
        path = fetched(MULBERRY, reporter)
    except InputError as error:
        _failures[MULBERRY.url] = time.monotonic(), error.problems[0]
        raise
    return _opened(path, signature(path))


def forget_failures() -> None:
    _failures.clear()


@lru_cache(maxsize=1)
def _opened(path: Path, _: object) -> Library:
    """In memory, so that the file can be replaced while the studio runs."""
    try:
        archive = ZipFile(io.BytesIO(path.read_bytes()))
        tables = (archive.read(name) for name in archive.namelist() if name.endswith("symbol-info.csv"))
        rows = (
            row
            for table in tables
            for row in csv.DictReader(table.decode("utf-8-sig", "replace").splitlines())
        )
        adult = _ADULT | {row.get("symbol-en") for row in rows if row.get("rated") == "1"}
        paths = {name: inner for name, inner in _drawings(archive).items() if name not in adult}
    except _DAMAGE:
        paths = {}
    if not paths:
        raise InputError("pictograms-damaged", path=path, url=MULBERRY.url)
    return Library(path, archive, paths)


@cache
def upright_names() -> set[str]:
    """Those whose meaning depends on which way is up."""
    return set(Path(__file__).with_name("upright.txt").read_text("utf-8").splitlines())


@cache
def look_alike_groups() -> list[set[str]]:
    lines = Path(__file__).with_name("look-alikes.txt").read_text("utf-8").splitlines()
    return [set(line.split(" | ")) for line in lines]
