"""Rows of cells: what a user may say about how to read them, splitting text into them, and Anki's exports."""

import csv
import html
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from deckprint.config.values import NAMED_DELIMITERS, NO_DELIMITER
from deckprint.messages.problems import InputError

MOST_ROWS = 100_000
MOST_CELLS = 3_000_000  # the largest deck has 2.1 million symbols on its cards

_SEPARATORS = "\t;,"
_QUOTED = re.compile(r'"[^"]*"')

_DIRECTIVES = re.compile(
    r"\s*(?:#(?:separator|html|tags|columns|notetype|deck|if matches|[\w ]+ column):.*\n+)+", re.IGNORECASE
)
_HOUSEKEEPING = ("guid", "notetype", "deck", "tags")
_SOUND = re.compile(r"\[sound:[^\]]*\]|\[anki:play:[^\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")
_IMAGE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]+)"|'([^']+)'|([^\s>]+))[^<>]*>""", re.IGNORECASE)
_UNSEEN = re.compile(r"<(style|script|rt|rp)\b.*?</\1>|<!--.*?-->", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][a-z0-9]*(\s+[\w-]+=[^<>]*)?\s*/?>", re.IGNORECASE)
# A lone "<b>" or "&amp;" may be a symbol in a lesson on HTML; these are not.
_BOLD = re.compile(r"(?<!\w)\*\*(\w[^*]*)\*\*(?!\w)")  # Markdown's, in a list from a chat or a web page
_SURE_MARKUP = re.compile(
    rf"{_BOLD.pattern}|[^<>]</[a-z]+>|\S<br ?/?>|\S&nbsp;|&nbsp;\S|<img [^<>]*src=|{_SOUND.pattern}"
)


@dataclass(frozen=True)
class Reading:
    """What is None is guessed."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    by_flags: bool = False  # advice names a command's flags, not a config's keys

    @property
    def asked_for(self) -> set[str]:
        """The numbers, letters and headings by which a config names columns, in lower case."""
        return set()


class Row(NamedTuple):
    number: int  # as the user's editor or spreadsheet counts it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def quoted(self, between: str = ", ") -> str:
        text = between.join(self.filled)
        return f"“{text[:60]}{'…' if len(text) > 60 else ''}”"

    def cell(self, column: int) -> str:
        """Counted from 1, and empty beyond the row's end."""
        return self.cells[column - 1] if column <= len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # only those that hold something
    delimiter: str | None = None
    # By row and column: the cells that a spreadsheet stores as numbers or dates, and may show otherwise.
    unformatted: Mapping[tuple[int, int], str] = field(default_factory=dict)


def numbered(rows: Iterable[list[str]], first: int = 1) -> list[Row]:
    return [Row(number, cells) for number, cells in enumerate(rows, first) if any(cells)]


def is_rule(row: Row) -> bool:
    """A line of dashes, as under a title or a Markdown table's heading."""
    return all(re.fullmatch(r"[:|+]*([-=_*─—])\1[-=_*─—:|+ ]+|:-+:?|-+:", cell) for cell in row.filled)


def counts_up(labels: Sequence[str]) -> bool:
    """Whether they run like 1, 2, 3 (or from 0), like Card 1, Card 2, or like A, B, C."""
    if len(labels) < 3:
        return False
    if labels[0] in ("A", "a"):
        return all(label == column_letters(at) for at, label in enumerate(map(str.upper, labels), 1))
    parts = [found for label in labels if (found := re.fullmatch(r"(\D*)([0-9]{1,6})(\D*)", label))]
    return (
        len(parts) == len(labels)
        and int(parts[0][2]) < 2
        and all(
            (one[1], int(one[2]) + 1, one[3]) == (other[1], int(other[2]), other[3])
            for one, other in pairwise(parts)
        )
    )


def column_letters(column: int) -> str:
    """A for 1, and AA for 27."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def unwrapped(text: str, name: str, delimiter: str | None) -> tuple[str, str | None]:
    """Without a Markdown fence or Excel's `sep=` line, and with any known delimiter. Rows keep their numbers."""
    if text.count("\n") > MOST_ROWS:
        text = text.rstrip(f"{_SEPARATORS} \n")  # Excel may save a million empty rows
        if text.count("\n") >= MOST_ROWS:
            raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)
    if fenced := re.fullmatch(r"(\s*+)```\w*(\n.*)\n```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):
        return text[declared.end() :], delimiter or declared[1]
    return text, delimiter


def usual_separator(lines: Iterable[str], marks: Sequence[str] = _SEPARATORS) -> str | None:
    """The first of the marks that most lines have outside quotes."""
    bare = [_QUOTED.sub("", line) for line in lines if line.strip()]
    return next((mark for mark in marks if 2 * sum(mark in line for line in bare) > len(bare)), None)


def split_line(line: str, delimiter: str, name: str, number: int) -> list[str]:
    """Within one line, a stray quotation mark can do little harm, and is put up with."""
    return next(iter(split_at(line, delimiter, name, number, strict=False)), [])


def split_at(text: str, delimiter: str, name: str, first: int = 1, strict: bool = True) -> list[list[str]]:
    """A row for each line, even an empty one. `first` is the first line's number."""
    if delimiter == NO_DELIMITER:
        return [[line.strip()] for line in text.split("\n")]
    if text.count(delimiter) > MOST_CELLS:
        raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)
    if len(delimiter) > 1:
        return [[cell.strip() for cell in line.split(delimiter)] for line in text.split("\n")]
    if delimiter == "|":
        text = re.sub(r"(?m)^ *\|(.*)\| *$", r"\1", text)  # the sides of a Markdown table
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict
    )
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        row = first - 1 + reader.line_num
        raise InputError("list-row-unreadable", name=name, row=row, reason=str(error)) from None


@dataclass(frozen=True)
class Export:
    text: str  # with empty lines in place of the directives
    delimiter: str | None
    is_html: bool | None
    housekeeping: frozenset[int]  # columns, counted from 1


def anki_export(text: str) -> Export | None:
    if not (head := _DIRECTIVES.match(text)):
        return None
    said = {key.lower(): value for key, value in re.findall(r"(?m)^#([\w ]+):(.*)", head[0])}
    separator = said.get("separator", "")
    # A spreadsheet pads these lines with separators when it saves the file again.
    words = {key: value.strip(",;\t ").lower() for key, value in said.items()}
    columns = (words.get(f"{kind} column", "") for kind in _HOUSEKEEPING)
    return Export(
        "\n" * head[0].count("\n") + text[head.end() :],
        NAMED_DELIMITERS.get(words.get("separator", ""), separator[:1] or None),
        {"true": True, "false": False}.get(words.get("html", "")),
        frozenset(int(column) for column in columns if re.fullmatch(r"[0-9]{1,4}", column)),
    )


def has_markup(cell: str) -> bool:
    return bool(_SURE_MARKUP.search(cell))


def without_markup(cell: str, is_html: bool) -> str:
    """The words that Anki would show; for a field with only a picture, its file's name."""
    cell = _CLOZE.sub(r"\1", _SOUND.sub("", cell))
    if not is_html:
        return cell.strip()
    cell = _BOLD.sub(r"\1", cell)
    words = html.unescape(_TAG.sub("", _BREAK.sub(" ", _UNSEEN.sub("", cell)))).split()
    image = _IMAGE.search(cell)
    return html.unescape("".join(image.groups(""))) if image and not words else " ".join(words)
