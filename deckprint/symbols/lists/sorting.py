"""The one step that decides what in a list is a title, a heading, a remark and a word.

It sees only cells and their cues, whatever the format. All that it leaves out has a reason.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from deckprint.messages.problems import InputError
from deckprint.symbols.lists.headings import Column, heading_kind, is_heading, is_remarks, rows_to_heading
from deckprint.symbols.lists.layouts import paired_up, stacked
from deckprint.symbols.lists.lines import DECORATED, WORD, marker_of, markers
from deckprint.symbols.lists.tables import Cue, Row, is_rule
from deckprint.system.file_kinds import NAMED_PICTURE

Reason = Literal["title", "heading", "prose", "empty", "repeat", "false match"]

_NEARLY_ALL = 0.85
_MOST_ABOVE = 8  # rows of titles, before a heading
_SECTION = re.compile(
    r"(?:unit|lesson|week|chapter|list|level|part|section|set|group|term|day|page|module|topic|grade|year|stage|lektion"
    r"|kapitel|woche|teil|seite|liste|unité|leçon|semaine|chapitre|unidad|lección|semana|tema|capítulo|unità|lezione"
    r"|les|hoofdstuk|lição|unidade|lekcja|lekce|rozdział|tydzień"
    r"|урок|глава|тема|vocab\w*)(?: ?\d+| (?-i:[IVX]+)\b).*|第.{1,3}[课課章].*",
    re.IGNORECASE,
)
_FANCY_RULE = re.compile(r"([#~+./])\1{3,}")
_ADDRESS = re.compile(r"https?://|www\.")


class LeftOut(NamedTuple):
    row: Row
    reason: Reason
    other: str = ""  # where the earlier row is that it repeats
    word: str = ""  # which they share


@dataclass
class Sorted:
    heading: Row
    rows: list[Row]
    left_out: list[LeftOut] = field(default_factory=list)

    def leave_out(self, reason: Reason, applies: Callable[[Row], object]) -> None:
        verdicts = [(row, applies(row)) for row in self.rows]
        self.left_out += (LeftOut(row, reason) for row, verdict in verdicts if verdict)
        self.rows = [row for row, verdict in verdicts if not verdict]


def sort_rows(
    rows: list[Row], header: bool | None, named: Iterable[Column], name: str, as_typed: bool
) -> Sorted:
    """`header` and the columns that are `named` overrule what the first rows look like; `as_typed`, the others."""
    sorted_ = Sorted(Row(0, []), rows if as_typed else _with_cues_of_neighbours(rows))
    first = sorted_.rows[:1] if header is False else []
    if not as_typed:
        _drop_titles_by_style(sorted_)
        _require_words_below_titles(sorted_, name)
    if header is not False:
        _find_heading(sorted_, header, named)
    if not as_typed:
        _drop_later_headings(sorted_)
        _drop_titles_by_place(sorted_, name, has_none_above=header is False)
        if (pairs := paired_up(sorted_.rows)) != sorted_.rows:
            sorted_.rows = pairs
            _drop_titles_by_place(sorted_, name, has_none_above=header is False)
        sorted_.rows = stacked(sorted_.rows, sorted_.heading)
    if first and not any(row.number == first[0].number for row in sorted_.rows) and not _is_styled(first[0]):
        sorted_.rows.insert(0, first[0])
        sorted_.left_out = [one for one in sorted_.left_out if one.row != first[0]]
    return sorted_


def _is_styled(row: Row) -> bool:
    return (
        Cue.TITLE in row.cues
        or (row.is_lone and bool(DECORATED.fullmatch(row.filled[0])))
        or (row.cells[0].startswith("# ") and bool(WORD.search(row.cells[0])))
    )


def _with_cues_of_neighbours(rows: list[Row]) -> list[Row]:
    """A rule marks the row above it, and so does a list within it. In Morse code, dashes are words."""
    has_rules = 4 * sum(any(map(str.isalnum, "".join(row.cells))) for row in rows) >= len(rows)
    rules = [has_rules and (is_rule(row) or bool(_FANCY_RULE.fullmatch("".join(row.cells)))) for row in rows]
    marked: list[Row] = []
    for at, row in enumerate(rows):
        below = rows[at + 1 : at + 3]
        if rules[at]:
            continue
        if (
            below
            and rules[at + 1]
            and Cue.GAP not in below[0].cues
            and (Cue.GAP in row.cues or not at or rules[at - 1])
        ):
            row = row._replace(cues=row.cues | (Cue.TITLE if row.is_lone else Cue.HEADING | Cue.TOP))
        elif at and rules[at - 1] and marked and not marked[-1].cues & (Cue.TITLE | Cue.HEADING):
            row = row._replace(cues=row.cues | Cue.GAP)
        if row.is_lone and len(below) == 2 and all(other.depth > row.depth > 0 for other in below):
            row = row._replace(cues=row.cues | Cue.TITLE)
        marked.append(row)
    return marked


def _drop_titles_by_style(sorted_: Sorted) -> None:
    """What is plainly none of the list, wherever it stands."""
    rows = sorted_.rows
    if 2 * sum(map(_is_styled, rows)) <= len(rows) or sum(not _is_styled(row) for row in rows) >= 3:
        sorted_.leave_out("title", _is_styled)
    structured = [row for row in sorted_.rows if not _is_loose(row)]
    loose = [row for row in sorted_.rows if _is_loose(row)]
    if len(structured) >= max(3, sum(not row.is_lone for row in loose), len(loose) / 3):
        sorted_.leave_out("prose", _is_loose)
    in_tables = sum(Cue.LINE not in row.cues for row in sorted_.rows)
    if in_tables > 2 * (len(sorted_.rows) - in_tables):
        sorted_.leave_out("prose", lambda row: Cue.LINE in row.cues)
    usual = median(len(row.filled[0].split()) for row in sorted_.rows) if sorted_.rows else 0
    sorted_.leave_out("prose", lambda row: _is_prose(row, usual) and Cue.NOTE not in row.cues)


def _require_words_below_titles(sorted_: Sorted, name: str) -> None:
    """If each title has the same few labels below it, the titles may be the words."""
    titles = [one.row for one in sorted_.left_out if one.reason == "title"]
    labels = {row.filled[0] for row in sorted_.rows}
    if len(titles) > 6 and len(labels) < len(titles) <= len(sorted_.rows):
        raise InputError("list-of-entries", name=name, row=titles[1].number, text=titles[1].quoted())


def _is_loose(row: Row) -> bool:
    return Cue.LINE in row.cues and Cue.ITEM not in row.cues


def _is_prose(row: Row, usual_length: float) -> bool:
    text = row.filled[0]
    is_long = len(text.split()) > max(6 if row.is_lone else 12, 4 * usual_length)
    is_long = is_long and (row.is_lone or Cue.LINE in row.cues)
    return is_long or bool(_ADDRESS.search(text) and (row.is_lone or Cue.LINE in row.cues))


def _find_heading(sorted_: Sorted, header: bool | None, named: Iterable[Column]) -> None:
    """It is the first row that has the list's width, unless the config's names lead to another."""
    rows = sorted_.rows
    width = median(len(row.filled) for row in rows) if rows else 0
    # A worksheet may begin with "Name:" and "Date:".
    top = (
        (count, row)
        for count, row in enumerate(rows[:_MOST_ABOVE], 1)
        if not _is_form(row, rows[count : count + 2])
    )
    places = [count for count, row in top if len(row.filled) >= min(2, width)][: 3 if width > 1 else 1]
    found = (count for count in places if is_heading(rows[count - 1 :], is_first=count == places[0]))
    count = (
        rows_to_heading(rows, named) or next(found, 0) or (next(iter(places), 1) if header and rows else 0)
    )
    if count:
        sorted_.heading = rows[count - 1]
        sorted_.left_out += [
            *(LeftOut(row, "title") for row in rows[: count - 1]),
            LeftOut(sorted_.heading, "heading"),
        ]
        sorted_.rows = rows[count:]


def _is_form(row: Row, below: list[Row]) -> bool:
    has_blanks = not row.is_lone and all(re.search(r":[ _.]*$", cell) for cell in row.filled)
    return has_blanks and any(heading_kind(cell) for one in below for cell in one.filled)


def _drop_later_headings(sorted_: Sorted) -> None:
    """A later table's columns go where the first one has those of their names. Its own remarks go."""
    titles = [cell.casefold() for cell in sorted_.heading.cells]
    kept, places = [], None
    has_sections = 3 * sum(Cue.GAP in row.cues for row in sorted_.rows) <= len(sorted_.rows)
    openers = Cue.TOP | Cue.BOLD | (Cue.GAP if has_sections else Cue.NONE)
    for at, row in enumerate(sorted_.rows):
        starts_anew = row.cues & openers or (at and sorted_.rows[at - 1].is_lone)
        own = [cell.casefold() for cell in row.cells]
        if not row.is_lone and (
            own == titles or (starts_anew and is_heading(sorted_.rows[at : at + 40], False))
        ):
            sorted_.left_out.append(LeftOut(row, "heading"))
            places = _places(own, titles) if own != titles else None
        else:
            places = None if Cue.TOP in row.cues else places
            kept.append(
                row._replace(cells=list(map(row.cell, places)))
                if places and Cue.LINE not in row.cues
                else row
            )
    sorted_.rows = [row for row in kept if row.filled]


def _places(own: list[str], titles: list[str]) -> list[int]:
    """For each column of the first table, one of this table's. One beyond its end stays empty."""

    def is_aside(title: str) -> bool:
        return is_remarks(title) or heading_kind(title) == "aside"

    beyond = len(own) + 100
    free = (at for at, title in enumerate(own, 1) if title not in titles and not is_aside(title))
    if not titles:
        return list(free)
    return [
        own.index(title) + 1 if title in own else beyond if is_aside(title) else next(free, beyond)
        for title in titles
    ]


class _Habits(NamedTuple):
    """What nearly all of the list's words have in common, so that a title stands out."""

    is_wide: bool
    is_marked: bool
    is_plain: bool
    is_lower_case: bool
    has_small_letters: bool
    is_of_another_script: bool
    has_no_colons: bool
    has_no_sections: bool

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "_Habits":
        wide = [row for row in rows if not row.is_lone]
        is_wide = len(wide) >= max(2, len(rows) / 2)
        words = wide if is_wide else [row for row in rows if Cue.GAP not in row.cues] or rows

        def mostly(holds: Callable[[Row], object], share: float = _NEARLY_ALL) -> bool:
            return sum(bool(holds(row)) for row in words) >= share * len(words)

        return cls(
            is_wide,
            is_marked=bool(markers([row.filled[0] for row in rows if marker_of(row.filled[0])]))
            and mostly(lambda row: marker_of(row.filled[0]), 0.7),
            is_plain=mostly(lambda row: Cue.BOLD not in row.cues, 0.7),
            is_lower_case=mostly(lambda row: _text(row)[:1].islower()),
            has_small_letters=mostly(lambda row: not _text(row).isupper(), 0.7),
            is_of_another_script=mostly(
                lambda row: not re.search("[A-Za-z]", _text(row)) and WORD.search(_text(row))
            ),
            has_no_colons=mostly(lambda row: not _text(row).endswith(":"), 0.7),
            has_no_sections=mostly(lambda row: not _SECTION.fullmatch(_text(row)), 0.6),
        )


def _text(row: Row) -> str:
    return row.filled[0].removeprefix(marker_of(row.filled[0]))


def _drop_titles_by_place(sorted_: Sorted, name: str, has_none_above: bool) -> None:
    """Rows of one cell that are unlike the rest."""
    rows = sorted_.rows
    if len(rows) < 3 or Cue.NOTE in rows[0].cues:
        return
    habits = _Habits.of(rows)
    above = next((at for at, row in enumerate(rows) if not row.is_lone), 0)
    opening = [at for at, row in enumerate(rows) if Cue.GAP in row.cues or not at]
    blocks = list(pairwise([*opening, len(rows)]))
    has_sections = 2 * len(blocks) < len(rows)
    are_titled = sum(last - first > 2 for first, last in blocks) > 1 and all(
        _text(rows[at])[:1].isupper() for at in opening
    )
    alone = {first for first, last in blocks if last - first == 1} if has_sections else set()

    def is_title(at: int, row: Row) -> bool:
        text = _text(row)
        if Cue.LINE in row.cues and habits.has_no_sections and _SECTION.fullmatch(text) and not row.is_lone:
            return len(rows) > 4  # "Unit 2: Food" was split as the words were
        if row.is_lone and re.fullmatch(r"[ -@\[-`{-~]+", text) and Cue.LINE in row.cues and habits.is_wide:
            return True  # a page's number, or a mark between sections
        if not row.is_lone or not WORD.search(text) or NAMED_PICTURE.search(text):
            return False
        opens = has_sections and (Cue.GAP in row.cues or not at)
        is_capital = habits.is_lower_case and text[:1].isupper()
        if (
            (Cue.MERGED in row.cues and habits.is_wide)
            or (Cue.BOLD in row.cues and habits.is_plain)
            or (
                habits.is_marked
                and not marker_of(row.filled[0])
                and (opens or not at or is_capital or habits.is_wide)
            )
            or (habits.has_no_colons and text.endswith((":", "：")))
            or (habits.has_no_sections and _SECTION.fullmatch(text))
            or (habits.has_small_letters and text.isupper() and len(text) > 3 and (opens or habits.is_wide))
        ):
            return True
        stands_out = is_capital or (habits.is_of_another_script and text.isascii())
        if habits.is_wide:
            is_like_a_word = habits.is_lower_case and text[:1].islower() and at not in alone
            is_set_off = (
                (at < above and not sorted_.heading.filled) or (opens and at > 0) or len(text.split()) > 3
            )
            return (stands_out and not _has_fellows(rows, at)) or (is_set_off and not is_like_a_word)
        is_named = " " in text or stands_out or heading_kind(text) in ("list", "language", "grammar")
        return (at in alone and at < len(rows) - 1 and (is_named or len(alone) > 1)) or (
            opens and stands_out and (are_titled or (not at and _names_a_list(text)))
        )

    titles = {id(row) for at, row in enumerate(rows) if is_title(at, row) and not (has_none_above and not at)}
    if len(titles) > max(5, 0.4 * len(rows)):  # so many are more likely part of the entries
        first = next(row for row in rows if id(row) in titles)
        raise InputError("list-line-unclear", name=name, row=first.number, text=first.quoted())
    sorted_.leave_out("title", lambda row: id(row) in titles)
    _require_whole_lines(sorted_.rows, name)


def _names_a_list(text: str) -> bool:
    """Such as "Week three" or "Our spelling list", but not "Father Christmas"."""
    words = text.casefold().split()
    return len(words) > 1 and any(word == "list" or heading_kind(word) in ("list", "aside") for word in words)


def _has_fellows(rows: Sequence[Row], at: int) -> bool:
    """Whether its neighbours lack a cell too."""
    return at > 3 and all(row.is_lone for row in rows[at - 1 : at + 2])


def _require_whole_lines(rows: Sequence[Row], name: str) -> None:
    """Among typed pairs, a lone word may be a title, or half a pair."""
    typed = [row for row in rows if _is_loose(row) and not marker_of(row.filled[0])]
    lone = [row for row in typed if len(row.cells) == 1 and row.cells[0][:1].isupper()]
    if lone and 2 * sum(len(row.cells) > 1 for row in typed) > len(typed):
        raise InputError("list-line-unclear", name=name, row=lone[0].number, text=lone[0].quoted())
