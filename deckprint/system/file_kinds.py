"""Telling what a file is, whether a text names one, and how much of a path may be passed on."""

import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from deckprint.system.files import Locator

HEAD_BYTES = 8192  # enough to recognise a file
PICTURE_SUFFIX = re.compile(r".\.(png|jpe?g|jfif|webp|avif|hei[cf]|gif|bmp|tiff?|svgz?)$", re.IGNORECASE)
# A PDF is a picture only where it is named outright.
NAMED_PICTURE = re.compile(rf"{PICTURE_SUFFIX.pattern}|.\.pdf$", re.IGNORECASE)
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".md", ".docx", ".apkg", *SPREADSHEET_SUFFIXES)
ARCHIVE = re.compile(r".\.(zip|7z|rar|tar|tgz|tar\.[gx]z)$", re.IGNORECASE)
DOCUMENT = re.compile(r".\.(doc|xlsb|odt|rtf|pages|numbers|pptx?|odp|gsheet|gdoc|colpkg)$", re.IGNORECASE)
OTHER_FILE = re.compile(
    rf"{ARCHIVE.pattern}|{DOCUMENT.pattern}|.\.(psd|eps|xcf|emf|wmf|dng|cr[23]|nef|arw|mp[34]|m4a|wav|ogg|mov)$",
    re.IGNORECASE,
)
# Such as photos/* or *.jpg, but not the sum 1/2*4.
PATTERN = re.compile(
    rf"[/\\]\*+([/\\]|$)|[^\W\d][/\\]\w*\*|\*\.\*$|\*.*?(?:{PICTURE_SUFFIX.pattern[1:]})", re.IGNORECASE
)
PDF_START = b"%PDF-"
_LONGEST_BARE_PATH = 200

_OUTSIDE = re.compile(r"(?:\.\.|~\w*|[A-Za-z]:)?[/\\].*?([^/\\]+)[/\\]*", re.DOTALL)
_BITMAP = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|....ftyp(avi[fs]|he[iv][cxms]|m[is]f1)",
    re.DOTALL,
)
_SVG = re.compile(r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+<(?:!DOCTYPE\s+svg|(?:\w+:)?svg[\s>])", re.DOTALL)


def sniff(head: bytes) -> Literal["bitmap", "svg"] | None:
    if _BITMAP.match(head):
        return "bitmap"
    if head.startswith(b"\x1f\x8b"):
        try:
            head = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, HEAD_BYTES)
        except zlib.error:
            return None
    text = head.decode("utf-16" if head[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    return "svg" if _SVG.match(text) else None


def is_picture(path: Path) -> bool:
    return sniff(_head(path)) is not None


def is_pdf(path: Path) -> bool:
    return _head(path).startswith(PDF_START)


def _head(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as stream:
            return stream.read(HEAD_BYTES)
    except OSError:
        return b""


class FileKind(NamedTuple):
    """What a text may name, where it could also be a word, a colour or a font's name."""

    ending: re.Pattern[str]
    recognises: Callable[[Path], bool]  # for a file whose name says nothing


SYMBOL_FILES = FileKind(
    re.compile(
        f"{NAMED_PICTURE.pattern}|{PATTERN.pattern}|{OTHER_FILE.pattern}|.({'|'.join(map(re.escape, LIST_SUFFIXES))})$",
        re.IGNORECASE,
    ),
    lambda path: is_picture(path) or (bool(path.suffix) and path.is_file()),
)
FONT_FILES = FileKind(re.compile(r"\.([ot]t[fc]|woff2?)$|[/\\]", re.IGNORECASE), Path.is_file)
MODEL_FILES = FileKind(re.compile(r"\.onnx$", re.IGNORECASE), Path.is_file)
CATALOGUE_FILES = FileKind(re.compile(r"\.po$", re.IGNORECASE), lambda _: False)
LOCK_SUFFIX = ".lock.json"  # in place of its config's
ANY_FILE = FileKind(re.compile(r"\.\w{2,5}$"), Path.is_file)


def is_path(typed: str, kind: FileKind = SYMBOL_FILES, locator: Locator | None = None) -> bool:
    """By its spelling; with a locator, also if there is such a file."""
    if kind.ending.search(typed):
        return True
    if len(typed) > _LONGEST_BARE_PATH or not typed.strip("./\\~ ") or "\0" in typed:
        return False
    if typed.endswith(("/", "\\")) or typed.startswith(("./", "../", "~/", ".\\", "..\\")):
        return len(typed) > 2 or bool(locator and locator.peek(typed))  # "w/" may be a word
    path = locator and locator.peek(typed)
    return bool(path and kind.recognises(path))


def is_outside(path: str) -> bool:
    """Of the config's folder."""
    return bool(_OUTSIDE.fullmatch(path))


def shareable_path(path: str) -> str:
    """A file outside the config's folder keeps only its own name."""
    return f"../{found[1]}" if (found := _OUTSIDE.fullmatch(path)) else path


def shareable_name(name: str) -> str:
    """For what may be a word or a path."""
    return shareable_path(name) if is_path(name) else name
