"""Finding the rows and columns in a list of words that was exported, pasted or typed."""

import re

from deckprint.errors import problem
from deckprint.reporting import Reporter
from deckprint.tables.delimited import split_at, usual_separator
from deckprint.tables.table import NO_DELIMITER, Row, Table, numbered

_FEWEST_ROWS = 3  # to show a pattern
_SURE_MARKS = ("///", "::", "|", ";")  # no list of phrases has one in every row
_MARKS_BETWEEN_WORDS = (" - ", " – ", " — ", " -> ", " → ", ",")  # between numbers, they are arithmetic
_DOUBTFUL_MARKS = (" = ", ": ", " / ", "=")
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\U0001faff]")


def split_words(text: str, name: str, delimiter: str | None, reporter: Reporter) -> Table:
    text = _without_remarks(text, name, reporter).rstrip()
    if delimiter is None and (pairs := _pairs_on_one_line(text.strip())):
        reporter.note_of(problem("list-on-one-line", name=name, count=len(pairs)))
        return Table([Row(number, cells) for number, cells in enumerate(pairs, 1)])
    lines = [line for line in text.split("\n") if line.strip()]
    delimiter = delimiter or _exported_separator(text, lines, name) or _typed_separator(lines, name, reporter)
    return Table(numbered(split_at(text, delimiter, name)), delimiter)


def _without_remarks(text: str, name: str, reporter: Reporter) -> str:
    """Empties the "# …" lines above the list. `#1` and a lone `#` are symbols."""
    if remarks := re.match(r"\n*(#+ +\w.*\n+)+", text):
        reporter.note_of(problem("list-comment-skipped", name=name, text=remarks[0].strip().splitlines()[0]))
        return "\n" * remarks[0].count("\n") + text[remarks.end() :]
    return text


def _pairs_on_one_line(text: str) -> list[list[str]]:
    """Quizlet can export `term,definition;term,definition`."""
    rows = [] if "\n" in text else [row for row in text.split(";") if row.strip()]
    for mark in ("\t", " - ", ","):
        if len(rows) >= _FEWEST_ROWS and all(mark in row and _WORD.search(row) for row in rows):
            return [[cell.strip() for cell in row.split(mark, 1)] for row in rows]
    return []


def _exported_separator(text: str, lines: list[str], name: str) -> str | None:
    if name.lower().endswith(".txt"):
        is_one_row = len(lines) == 1 and max(map(text.count, ",;")) >= _FEWEST_ROWS
        return usual_separator(lines) if is_one_row else usual_separator(lines, "\t")
    # In a single column, a stray comma is part of a phrase, unless quotes or file names show otherwise.
    has_columns = re.search(r'^"|\.\w{3,4}[;,]|[;,]$', text, re.MULTILINE)
    commonest = max(",;", key=re.sub(r'"[^"]*"', "", text).count)
    return usual_separator(lines) or (commonest if has_columns else None)


def _typed_separator(lines: list[str], name: str, reporter: Reporter) -> str:
    """One that every row shares, apart from a title. It is used if it cannot be meant to print, and else named."""
    for mark in (*_SURE_MARKS, *_MARKS_BETWEEN_WORDS, *_DOUBTFUL_MARKS):
        rows = [line for line in lines if mark in line.strip().strip(mark)]
        if len(rows) < max(_FEWEST_ROWS, min(len(lines) - 1, 0.9 * len(lines))):
            continue
        is_in_brackets = all(
            re.search(rf"[(\[{{][^()\[\]{{}}]*{re.escape(mark)}", row) for row in rows
        )  # (1;2)
        is_sure = mark in _SURE_MARKS
        if is_sure and len(mark) > 1:  # people type as many slashes as they like
            mark = min((run for row in rows for run in re.findall(f"{mark}+", row)), key=len)
        is_prose = mark == "," and all(", " in row for row in rows)
        has_words = 2 * sum(bool(_WORD.search(row)) for row in rows) > len(rows)
        if not is_in_brackets and (is_sure or (mark in _MARKS_BETWEEN_WORDS and has_words and not is_prose)):
            reporter.note_of(problem("list-separator-used", name=name, mark=mark))
            return mark
        reporter.note_of(problem("list-separator-prints", name=name, mark=mark, row=rows[-1].strip()[:60]))
        break
    return NO_DELIMITER
