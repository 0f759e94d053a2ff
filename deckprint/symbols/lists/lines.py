"""Lines as people type them: what separates their words, and the numbers and bullets before them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from deckprint.config.values import NO_DELIMITER
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.tables import (
    Cue,
    Row,
    Table,
    counts_up,
    numbered,
    split_at,
    split_line,
    usual_separator,
)

BULLET = re.compile(r"(?:[-*+–—](?: \[[ xX]\])?(?:\s+(?!\d)|$)|[•◦▪●○■‣·☐✓➢\uf0b7\uf0a7]\s*)")
# "6 : 2" and "1 - x" are sums, so a colon or a dash counts only before a word.
NUMBER = re.compile(r"\(?([0-9]{1,5})(?:[.)](?:\s+|$)|[.)、．](?=[^\W\d])|(?: ?:| [-–]) +(?=[^\W\d]{2}))")
_BARE_NUMBER = re.compile(r"([0-9]{1,5})\s+(?=[^\W\d]{2})")
_LETTER = re.compile(r"\(?([A-Za-z])[.)]\s+")
WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\U0001faff]")
# What no word looks like: such as "## Week 2", "=== Food ===" or "[Animals]". `#1` and a lone `#` are symbols.
DECORATED = re.compile(
    r"(?:#+|//) +\w.*|#{2,}\w.*|([-=~_*])\1+ +\w.* \1{2,}|[-=]{2,}\w.*[-=]{2,}|\[[^\W\d][\w ]{2,}\]|【.+】"
)

LONGEST_LINE = 20_000
_SAMPLE = 1000  # lines
_FEWEST_ROWS = 3  # to show a pattern
_USUAL = 0.6  # of the lines. The others may be titles
_LATIN = "A-Za-zÀ-ɏ"
OTHER_SCRIPT = "\u0370-\u1dff\u2e80-\ud7ff"
# Each with its name for a message. No list of phrases has one of the first in most rows.
_SURE_MARKS = {
    "\t": r" *\t *",
    "///": r"\s*/{3,}\s*",
    "::": r"\s*:{2,}\s*",
    "|": r"\s*\|\s*",
    ";": r"\s*;\s*",
}
# Between numbers, these are arithmetic.
_MARKS_BETWEEN_WORDS = {
    " - ": r"\s+[-–—]{1,3}\s+|\s*[–—]+\s*",
    " → ": r"\s*(?:-+>|=+>|<-+>|[→⇒↔])\s*",
    " <> ": r"\s*<>\s*",
    " ~ ": r"\s+~\s+",
    " > ": r"\s+>+\s+",
    " … ": r"\s*(?:\.{4,}|…{2,}|_{3,})\s*",
    " = ": r"\s*=+>?\s*",
    ": ": r"\s*(?::\s+|：)\s*",
    "  ": r"[ \xa0]{2,}|\u3000+",
    ",": r"\s*(?:,(?!\d)|(?<!\d),|[，、])\s*",
    " / ": r"\s+/\s+",
    "-": r"\s*-\s*",
    ":": ":",
    "/": "/",
    "#": "#",
}
_NEW_SCRIPT = (
    rf"^([^{OTHER_SCRIPT}]*[{_LATIN}.)\]/])(?:\s+|(?<=[a-z\])/]))(?=[(（]?[{OTHER_SCRIPT}])",
    rf"^(?=[^{_LATIN}]*[{OTHER_SCRIPT}])([^{_LATIN}]*[{OTHER_SCRIPT})）])\s+(?=\(?[{_LATIN}])",
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|（[^（）]*）")


def markers(cells: Sequence[str], bare_numbers: bool = False) -> list[str]:
    """The number, letter or bullet that each cell starts with, if they all do."""
    for kind in (BULLET, NUMBER, _LETTER, *([_BARE_NUMBER] if bare_numbers else [])):
        found = [match for cell in cells if (match := kind.match(cell))]
        if len(found) < max(_FEWEST_ROWS, len(cells)):
            continue
        if kind is BULLET:
            is_list = True
        elif kind is _LETTER:
            is_list = counts_up([match[1] for match in found])
        else:
            numbers = [int(match[1]) for match in found]
            is_list = runs_on(numbers) if kind is NUMBER else numbers[0] == 1 and runs_on(numbers, step=1)
        if is_list:
            return [match[0] for match in found]
    return []


def runs_on(numbers: Sequence[int], step: int = 100_000) -> bool:
    """Rows get deleted, each section may start again, and a long list has its slips."""
    slips = sum(not (0 < later - earlier <= step or later == 1) for earlier, later in pairwise(numbers))
    return slips <= len(numbers) // 10


def marker_of(cell: str) -> str:
    return next((found[0] for kind in (BULLET, NUMBER, _LETTER) if (found := kind.match(cell))), "")


def split_words(text: str, name: str, delimiter: str | None, reporter: Reporter) -> Table:
    """Text that a program exported, or that a person typed."""
    text = text.rstrip(" \n")
    if delimiter is None and (pairs := _pairs_on_one_line(text.strip())):
        reporter.note_of(problem("list-on-one-line", name=name, count=len(pairs)))
        return Table([Row(number, cells) for number, cells in enumerate(pairs, 1)])
    if delimiter := delimiter or _exported_separator(text, name):
        return Table(numbered(split_at(text, delimiter, name)), delimiter)
    lines = [[line.strip(" ") if line.strip() else ""] for line in text.split("\n")]
    return split_lines(Table(numbered(lines, cues=Cue.LINE)), name, None, reporter)


def _pairs_on_one_line(text: str) -> list[list[str]]:
    """Quizlet can export `term,definition;term,definition`."""
    rows = [] if "\n" in text else [row for row in text.split(";") if row.strip()]
    for mark in ("\t", " - ", ","):
        if len(rows) >= _FEWEST_ROWS and all(mark in row and WORD.search(row) for row in rows):
            return [[cell.strip() for cell in row.split(mark, 1)] for row in rows]
    return []


def _exported_separator(text: str, name: str) -> str | None:
    lines = [line for line in text.split("\n") if line.strip() and not DECORATED.fullmatch(line[:200])]
    if name.lower().endswith(".txt"):
        has_quotes = re.search(r'(^|[\t;,])"[^"]*"([\t;,]|$)', text, re.MULTILINE)
        return usual_separator(lines) if has_quotes else None
    # In a single column, a stray comma is part of a phrase, unless quotes or file names show otherwise.
    has_columns = re.search(r'^"|\.\w{3,4}[;,]|[;,]$', text, re.MULTILINE)
    commonest = max(",;", key=re.sub(r'"[^"]*"', "", text).count)
    return usual_separator(lines) or (commonest if has_columns else None)


def split_lines(table: Table, name: str, delimiter: str | None, reporter: Reporter) -> Table:
    """The rows that are still lines of text get their cells."""
    if long := next(
        (row for row in table.rows if Cue.LINE in row.cues and len(row.cells[0]) > LONGEST_LINE), None
    ):
        raise InputError("list-line-too-long", name=name, row=long.number, most=LONGEST_LINE)
    table = replace(table, rows=list(map(_without_wide_spaces, table.rows)))
    lines = [row for row in table.rows if Cue.LINE in row.cues and not _is_title(row)]
    items = [row for row in lines if Cue.ITEM in row.cues]
    telling = items if len(items) >= max(_FEWEST_ROWS, len(lines) / 3) else lines
    texts = [row.cells[0] for row in telling if not _is_sentence(row.cells[0])] or [
        row.cells[0] for row in telling
    ]
    if delimiter:
        split = [split_line(row.cells[0], delimiter, name, row.number) for row in lines]
    elif delimiter := _typed_separator(texts[:: 1 + len(texts) // _SAMPLE]):
        split = _in_columns([_cells(row.cells[0], delimiter) for row in lines], lines, delimiter, name)
        if any(isinstance(cells, _Words) for cells in split):
            reporter.note_of(problem("list-is-one-row", name=name, count=sum(map(len, split))))
        elif delimiter != "\t":
            reporter.note_of(problem("list-separator-used", name=name, mark=delimiter))
    else:
        # A list may be written as one sentence, with a word on each line.
        ending = "," if 2 * sum(text.rstrip().endswith(",") for text in texts) > len(texts) > 2 else ""
        split = [[row.cells[0].strip().removesuffix(ending)] for row in lines]
        if lines and len(lines) == sum(not _is_title(row) for row in table.rows):
            split = _between_spaces(split, lines, name)
    by_row = {id(row): cells for row, cells in zip(lines, split, strict=True)}
    rows = [own for row in table.rows for own in _rows_of(row, by_row.get(id(row), row.cells))]
    return Table([row for row in rows if row.filled], delimiter or NO_DELIMITER, table.unknown)


class _Words(list[str]):
    """The cells of a line that holds a symbol in each."""


def _rows_of(row: Row, cells: list[str]) -> list[Row]:
    if isinstance(cells, _Words) and len(cells) > 1:
        return [Row(row.number, [cell], Cue.LINE | Cue.ITEM) for cell in cells]
    return [row._replace(cells=list(cells))]


def _without_wide_spaces(row: Row) -> Row:
    """A search for marks would try every place in a long run of spaces or dashes."""
    return row._replace(
        cells=[
            re.sub(r"([^\S\t]{4})[^\S\t]+|([-=<–—/:\t]{20})[-=<–—/:\t]+", r"\1\2", cell) for cell in row.cells
        ]
    )


def _is_title(row: Row) -> bool:
    return Cue.TITLE in row.cues or bool(DECORATED.fullmatch(row.cells[0].strip()))


def _is_sentence(text: str) -> bool:
    return (
        len(text.split()) > 9
        and text.endswith((".", "!", "?", ":"))
        and not re.search(r"[\t|]", text)
        and text.count(",") < 5
    )


def _typed_separator(texts: list[str]) -> str | None:
    """The first that most lines share, unless it may be meant to print."""
    if len(texts) == 1:
        return next((mark for mark in "\t;," if texts[0].count(mark) >= 2 - (mark == "\t")), None)
    has_runs = 4 * sum(len(_cells(text, ",")) > 5 for text in texts) > len(texts)
    if has_runs and not any(re.search(r"\t|[=|;]| [-–] ", text) for text in texts):
        return ","
    if len(texts) == 2 and all(", " in text for text in texts) and "".join(texts).count(",") > 2:
        return ","
    is_numbered = bool(markers(texts))
    bare = [
        text.removeprefix(marker_of(text)) if is_numbered or BULLET.match(text) else text for text in texts
    ]
    for mark in (*_SURE_MARKS, *_MARKS_BETWEEN_WORDS, " "):
        wide = [cells for text in (texts if mark == "\t" else bare) if len(cells := _cells(text, mark)) > 1]
        wide = wide if mark == "\t" else [cells for cells in wide if sum(map(bool, cells)) > 1]
        # A hyphen is in many a word.
        least = 0.8 if mark in "-:/#" else 0.5 if mark == "\t" else _USUAL
        if len(wide) < max(_FEWEST_ROWS, least * len(texts)) and not (
            mark == "\t" and len(wide) == len(texts) > 0
        ):
            continue
        worded = [sum(bool(WORD.search(cell)) for cell in cells) for cells in wide]
        if mark in _SURE_MARKS or 2 * sum(
            count > (mark in (" = ", " > ", " ~ ", " … ", ": ", "-", ":", " / ", "/", "#"))
            for count in worded
        ) > len(wide):
            return mark if mark not in "-/" or _differ_in_kind(wide) else None
    return None


def _differ_in_kind(pairs: list[list[str]]) -> bool:
    """As "Hund-dog", "Dog-Hund" and "cat/猫" do, and "co-own" and "he/she" do not."""

    def kind(cell: str) -> tuple[bool, bool]:
        return cell[:1].isupper(), bool(re.search(f"[{OTHER_SCRIPT}]", cell))

    return len(pairs) > _FEWEST_ROWS and sum(
        kind(first) != kind(second) or second[:1].isupper() for first, second, *_ in pairs
    ) > _USUAL * len(pairs)


def _cells(text: str, mark: str) -> list[str]:
    """Nothing is split within brackets, as in "(1;2)" or "bank (of a river, lake)"."""
    if mark == " ":
        found = next(filter(None, (re.match(pattern, text) for pattern in _NEW_SCRIPT)), None)
        return [found[1], text[found.end() :]] if found else [text.strip()]
    text = re.sub(r"^\s*\|(.*)\|\s*$", r"\1", text) if mark == "|" else text if mark == "\t" else text.strip()
    start = 0 if mark == "\t" else len(marker_of(text))
    masked = text if mark in "\t|" else _BRACKETS.sub(lambda found: "x" * len(found[0]), text)
    cuts = re.compile(_SURE_MARKS.get(mark) or _MARKS_BETWEEN_WORDS[mark]).finditer(masked, start)
    ends = [0, *(end for cut in cuts for end in cut.span()), len(text)]
    return [text[first:last].strip() for first, last in zip(ends[::2], ends[1::2], strict=True)]


def _in_columns(split: list[list[str]], lines: list[Row], mark: str, name: str) -> list[list[str]]:
    filled = [list(filter(None, cells)) for cells in split]
    counts = Counter(len(cells) for cells in filled if len(cells) > 1)
    ((usual, times),) = counts.most_common(1) or [(1, 0)]
    if len(split) == 1 and mark != "\t":
        return [_Words(filled[0])]
    if mark in (",", ";", "  ") and _holds_many_words(
        split, lines, usual, times / (counts.total() or 1), mark, name
    ):
        return list(map(_Words, filled))
    if mark == "\t":  # people press it as often as it takes to line words up
        used = {at for cells in split if sum(map(bool, cells)) > 1 for at, cell in enumerate(cells) if cell}
        return filled if len(used) > max(counts, default=1) else split
    if mark in _SURE_MARKS:
        return split
    return [
        _in_so_many(cells, row.cells[0].strip(), usual, mark) for cells, row in zip(split, lines, strict=True)
    ]


def _in_so_many(cells: list[str], text: str, count: int, mark: str) -> list[str]:
    """A mark too many belongs to the last cell. A line without any may have it mistyped, as in "Hund -dog"."""
    if len(cells) > count and mark != "  ":
        return [*cells[: count - 1], _after(text, cells[: count - 1], cells[count - 1])]
    if len(cells) == 1 and mark == " - ":
        start = len(marker_of(text))
        first, *rest = re.split(r"\s-|-\s|\s=\s", text[start:], maxsplit=1)
        cells = [cell.strip() for cell in (text[:start] + first, *rest)]
    return _cells(text, " ") if len(cells) == 1 else cells


def _after(text: str, earlier: list[str], cell: str) -> str:
    """The text from that cell on."""
    start = 0
    for one in earlier:
        start = text.index(one, start) + len(one)
    return text[text.index(cell, start) :]


def _holds_many_words(
    split: list[list[str]], lines: list[Row], usual: int, share: float, mark: str, name: str
) -> bool:
    """As against a symbol a line, with its translation or its forms."""
    wide = [(cells, row) for cells, row in zip(split, lines, strict=True) if len(cells) > 1]
    runs_over = (
        2 * sum(not cells[-1] and all(cells[:-1]) and len(cells) > 2 for cells, _ in wide) >= len(wide)
        and mark == ","
    )
    is_typed = mark == "  " or 2 * sum(f"{mark} " in row.cells[0] for _, row in wide) > len(wide)
    if usual < 3 and not (is_typed and (runs_over or share < _USUAL)):
        return False
    if runs_over or _is_alphabetical([cell for cells, _ in wide for cell in cells if cell]):
        return True
    if not is_typed or share < 0.75:
        return (is_typed or usual > 3) and share < 0.75 and all(all(cells) for cells, _ in wide)
    if usual > 4 or len(wide) < 7:
        if usual > 4 or len(wide) <= usual:
            return True
        raise InputError(
            "list-lines-unclear", name=name, row=wide[0][1].number, text=wide[0][1].quoted(), mark=mark
        )
    return False


def _is_alphabetical(words: list[str]) -> bool:
    steps = [earlier.casefold() < later.casefold() for earlier, later in pairwise(words)]
    return len(steps) > 8 and sum(steps) > 0.9 * len(steps)


def _between_spaces(split: list[list[str]], lines: list[Row], name: str) -> list[list[str]]:
    """Phrases have short words, and words that recur."""
    by_line = [cell.split() for (cell,) in split]
    words = [word for own in by_line for word in own]
    if len(words) < 4 * len(lines) or not all(map(str.isalpha, words)) or len(set(words)) < len(words):
        return split
    if _is_alphabetical(words) or (len(lines) == 1 and len(words) >= 7):
        return list(map(_Words, by_line))
    if min(map(len, words)) > 2:
        raise InputError(
            "list-lines-unclear", name=name, row=lines[0].number, text=lines[0].quoted(), mark=None
        )
    return split
