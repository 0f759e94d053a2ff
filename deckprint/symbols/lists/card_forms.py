"""Telling the cards in a list or a grid of marks from the titles, headings and labels around them.

A line that is skipped is not checked, so whatever could be a mistyped card stays a card.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from deckprint.messages.problems import InputError
from deckprint.symbols.lists.tables import Row, counts_up, is_rule

CARD_WORD = r"(?:cards?|cartes?|karten?|cartas?|kaart|karta)"
_CARD_HEADING = re.compile(
    rf"(?i){CARD_WORD}[ _]?(id|no\.?|nr\.?|number|#)?|label|id|no\.|nr\.?|n°|#|name|index"
)
_SYMBOL_HEADING = re.compile(
    r"(?i)(symbole?|s[ií]mbolo|picture|image|icon|item|bild|word|column|col|s)s?[ _]?#?(\d*|id)"
)
_MOST_ABOVE = 8  # lines
_SAMPLE = 60  # cards that show whether the first column is part of the deck

_MARKS = {"1", "1.0", "x", "✓", "✔", "✅", "☑", "true", "wahr", "vrai", "yes", "y", "*", "•", "●", "■"}
_BLANKS = {"0", "0.0", ".", "-", "–", "_", "·", "☐", "□", "○", "false", "falsch", "faux", "no", "n"}
_SEPARATORS = str.maketrans("", "", ",; \t")
_MATRIX_SAMPLE = 40  # rows that show what a table is


def rows_above_cards(rows: list[Row], header: bool | None) -> int:
    """How many of the first rows are no cards."""
    if header is False:
        return 0
    count = 0
    while count < min(_MOST_ABOVE, len(rows) - 2):
        row, below = rows[count], rows[count + 1 :]
        if _is_heading(row, below):
            return count + 1 + is_rule(below[0])
        if not (_is_title(row, below) or _is_count_line(row, below)):
            break
        count += 1
    if header and (not count or len(rows[count - 1].filled) == 1 < len(rows[count].filled)):
        return count + 1  # below any title
    return count


def _is_heading(row: Row, below: list[Row]) -> bool:
    """Such as "Card, Symbol 1, Symbol 2", "Label, 0, 1, 2" or "symbol, card"."""
    first, *rest = row.filled
    used = {cell for other in below for cell in other.cells}
    if (_CARD_HEADING.fullmatch(first) and first not in used and counts_up(rest) and _all_differ(below)) or (
        not row.cells[0] and counts_up(row.filled) and counts_up([other.cells[0] for other in below])
    ):
        return True
    words = (_CARD_HEADING.fullmatch(cell) or _SYMBOL_HEADING.fullmatch(cell) for cell in row.filled)
    return bool(rest) and used.isdisjoint(row.filled) and (all(words) or bool(other_columns(row)))


def other_columns(heading: Row) -> list[int]:
    """Those headed "Card" or "Notes", where most are headed "Symbol 1, Symbol 2 …"."""
    others = [at for at, cell in enumerate(heading.cells, 1) if cell and not _SYMBOL_HEADING.fullmatch(cell)]
    symbols = [cell for cell in heading.cells if _SYMBOL_HEADING.fullmatch(cell)]
    return others if len(symbols) > len(others) and counts_up(symbols) else []


def _all_differ(rows: list[Row]) -> bool:
    return len({row.filled[0] for row in rows}) == len(rows)


def _is_title(row: Row, below: list[Row]) -> bool:
    if _resembles_cards(row, below[:_SAMPLE]):
        return False
    cards = below[min(_MOST_ABOVE, len(below) // 2) :]
    if 2 * sum(not cell.isdecimal() for cell in row.filled) > len(row.filled) and all(
        cell.isdecimal() for card in cards for cell in card.filled[1:] or card.filled
    ):
        return set(row.filled[:1]).isdisjoint(card.filled[0] for card in cards) and not counts_up(
            [line.filled[0] for line in (row, *below[:2])]
        )
    used = {cell for other in below for cell in other.filled}
    is_foreign = used.isdisjoint(cell for cell in row.filled if not cell.isdecimal())
    has_words = not all(map(str.isdecimal, row.filled))
    lengths = {len(card.filled) for card in cards}
    is_set_off = is_rule(row) or is_rule(below[0]) or row.filled[-1].endswith(":")
    is_odd = len(below) > 2 and (len(row.filled) < min(lengths) or len(row.filled) > max(lengths))
    return has_words and is_foreign and (is_set_off or is_odd)


def _resembles_cards(row: Row, cards: list[Row]) -> bool:
    """Mostly the deck's own words or numbers, however they are separated or capitalised."""
    known = {word for card in cards for word in _words(card)}
    words = _words(row)
    own = [word for word in words if word in known or word.isdecimal()]
    return 2 * len(own) > len(words) and not known.isdisjoint(own)


def _words(row: Row) -> list[str]:
    return re.findall(r"[^\s,;|./]+", " ".join(row.cells).casefold())


def _is_count_line(row: Row, below: list[Row]) -> bool:
    """Such as "13 4" above 13 cards of 4, unless it may be what is left of a card."""
    uses = Counter(cell for card in below for cell in card.filled)
    per_card = min(len(card.filled) for card in below)
    counts = {str(count) for count in (len(below), len(uses), per_card, per_card - 1, 1)}
    return (
        str(len(below)) in row.filled
        and counts.issuperset(row.filled)
        and len(row.filled) < per_card
        and (len(set(uses.values())) == 1 or len(row.filled) <= per_card - 3)
    )


def has_label_column(rows: list[Row], heading: Row | None) -> bool:
    first, rest = [row.filled[0] for row in rows], [row.filled[1:] for row in rows]
    if not rows or not _all_differ(rows):
        return False
    if heading and len(heading.filled) > 1:
        is_corner_empty = len(heading.filled) == max(map(len, rest)) and _is_heading(heading, rows)
        if is_corner_empty or (_CARD_HEADING.fullmatch(heading.filled[0]) and _is_heading(heading, rows)):
            return True
    if not counts_up(first):
        return False
    if set(first).isdisjoint(cell for card in rest for cell in card):
        return True  # they match nothing, so the verdict is the same without them
    # A cyclic deck's first symbols count up too, but it falls apart without them.
    return len(rows) > 4 and _disorder(rest) < _disorder([row.filled for row in rows])


def _disorder(cards: list[list[str]]) -> int:
    """The repeated symbols, and the pairs that do not share what most pairs do."""
    sets = [set(card) for card in cards[:_SAMPLE]]
    shared = Counter(len(one & other) for one, other in combinations(sets, 2))
    usual = max((pairs for count, pairs in shared.items() if count), default=0)
    return shared.total() - usual + sum(map(len, cards[:_SAMPLE])) - sum(map(len, sets))


def are_pairs(rows: list[Row]) -> bool:
    """Whether each row is "card, symbol". A real deck with two symbols a card has 3 cards, or one symbol on all."""
    if len(rows) < 6 or any(len(row.filled) != 2 for row in rows):
        return False
    cards = Counter(row.filled[0] for row in rows)
    symbols = Counter(row.filled[1] for row in rows)
    return 2 < len(cards) <= (len(rows) + 1) // 2 and len(symbols) > 2


def paired(rows: list[Row], heading: Row | None) -> list[list[str]]:
    is_swapped = heading and len(heading.filled) == 2 and _CARD_HEADING.fullmatch(heading.filled[1])
    cards: dict[str, list[str]] = {}
    for row in rows:
        card, *symbols = row.filled[::-1] if is_swapped else row.filled
        cards.setdefault(card, []).extend(symbols)
    return list(cards.values())


def is_card_name(cell: str) -> bool:
    return bool(re.fullmatch(rf"(?i){CARD_WORD}[ _]?#?\d+", cell))


def names_cards(cells: list[str]) -> bool:
    """Whether a heading reads "Card 1, Card 2 …", so that each column is a card."""
    return sum(map(is_card_name, cells)) >= max(2, len(list(filter(None, cells))) - 1)


class MarkGrid(NamedTuple):
    above: list[Row]  # titles and the heading
    names: list[str]  # of the columns, or empty
    labels: list[str]  # of the rows, or empty
    marked: list[list[int]]  # for each row, its columns from 0
    has_totals: bool = False


def bare_matrix(text: str) -> MarkGrid | None:
    """Nothing but 0 and 1 in every cell. It is never split into cells, since it may have a hundred million."""
    if "0" not in text or re.search(r"[^01,; \t\n]", text):
        return None
    marked, widths = [], set()
    for line in re.finditer(r".+", text):
        typed = line[0].rstrip(",; \t")
        if not (digits := typed.translate(_SEPARATORS)):
            continue
        widths.add(len(digits))
        if sum(map(typed.count, ",;\t")) not in (0, len(digits) - 1) or len(widths) > 1 or len(digits) < 3:
            return None
        marked.append([found.start() for found in re.finditer("1", digits)])
    return MarkGrid([], [], [], marked)


def spread_out(rows: list[Row]) -> list[Row]:
    """With a cell for each mark, where they are typed without gaps: 0110, or .xx."""
    packed = [bool(re.fullmatch(r"[01]{3,}|[.xX]{3,}", "".join(row.cells))) for row in rows]
    if 2 * sum(is_packed and len(row.cells) == 1 for row, is_packed in zip(rows, packed, strict=True)) <= len(
        rows
    ):
        return rows
    return [
        Row(row.number, list("".join(row.cells))) if is_packed or re.fullmatch("[01]+", row.cells[0]) else row
        for row, is_packed in zip(rows, packed, strict=True)
    ]


def is_matrix(rows: list[Row]) -> bool:
    """A card never shows a symbol twice, but a row of a matrix repeats its marks."""
    sample = [row for row in _sample(rows) if len(row.cells) > 2]
    known = _marks(rows) | _BLANKS
    cells = [cell.casefold() for row in sample for cell in row.filled[1:]]
    repeating = sum(len(set(row.filled)) < len(row.filled) for row in sample)
    return 2 * repeating > len(sample) and sum(cell in known for cell in cells) >= 0.6 * len(cells)


def read_matrix(rows: list[Row], file: str, header: bool | None, labels: bool | None) -> MarkGrid:
    marks = _marks(rows)
    known = marks | _BLANKS
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    start = _rows_above(rows, known, margin) if header is not False else 0
    above, body = rows[: max(start, header is True)], rows[max(start, header is True) :]
    first = [row.cell(margin + 1) for row in body]
    has_labels = _are_labels(list(filter(None, first)), known) if labels is None else labels
    # Without a heading or labels, empty columns at the left are symbols that no card shows.
    skipped = margin + 1 if has_labels else 0
    grid, has_totals = _without_totals([Row(row.number, row.cells[skipped:]) for row in body], marks)
    for row in grid:
        if strays := [cell for cell in row.filled if cell.casefold() not in known]:
            raise InputError("card-list-stray-mark", file=file, row=row.number, cell=strays[0][:40])
    _require_even(grid, file)
    marked = [[at for at, cell in enumerate(row.cells) if cell.casefold() in marks] for row in grid]
    names = above[-1].cells if above else []
    if not (body and len(names) == len(body[0].cells) - 1 and has_labels and names[0]):  # R omits the corner
        names = names[skipped:]
    is_named = all(at < len(names) and names[at] for row in marked for at in row)
    return MarkGrid(
        above, names if is_named else [], first[: len(grid)] if has_labels else [], marked, has_totals
    )


def _sample(rows: list[Row]) -> list[Row]:
    """From well below any titles."""
    return rows[len(rows) // 3 :][:_MATRIX_SAMPLE]


def _marks(rows: list[Row]) -> set[str]:
    """The usual ones, and whatever else fills most of this table."""
    cells = (cell.casefold() for row in _sample(rows) for cell in row.filled[1:])
    tally = Counter(cell for cell in cells if cell not in _BLANKS)
    return _MARKS | {cell for cell, count in tally.most_common(1) if 2 * count > tally.total()}


def _are_labels(cells: Sequence[str], known: set[str]) -> bool:
    return counts_up(cells) or 2 * sum(cell.casefold() not in known for cell in cells) > len(cells)


def _rows_above(rows: list[Row], known: set[str], margin: int) -> int:
    """A labelled row without marks is an empty card, not a title, if it follows the heading or is labelled alike."""
    for at, row in enumerate(rows[:-2]):
        label, rest = row.cell(margin + 1), list(filter(None, row.cells[margin + 1 :]))
        if not _are_labels(rest or [label], known) or _resembles_marks(row):
            return at
        if (
            len(rest) > 1
            and len(row.cells) >= len(rows[-1].cells) - 1
            and not _are_labels(rows[at + 1].filled[1:], known)
        ):
            return at + 1
        if not rest and counts_up([label, *(below.cell(margin + 1) for below in rows[at + 1 : at + 3])]):
            return at
    return max(0, len(rows) - 2)


def _resembles_marks(row: Row) -> bool:
    """A card with another mark or separator than the rest repeats itself, as no heading does."""
    signs = re.sub(r"[\s,;|]", "", row.filled[0]) if len(row.filled) == 1 else row.filled
    return len(signs) > 2 and len(set(signs)) <= min(3, (len(signs) + 1) // 2)


def _without_totals(grid: list[Row], marks: set[str]) -> tuple[list[Row], bool]:
    """A last row and a last column that count the marks, if they count them rightly."""

    def adds_up(cells: Sequence[str]) -> bool:
        return (cells[-1] or "0") == str(sum(cell.casefold() in marks for cell in cells[:-1]))

    def are_totals(lines: Sequence[Sequence[str]]) -> bool:
        return all(line and adds_up(line) for line in lines) and any(
            line[-1] not in {*marks, "", "0"} for line in lines
        )

    columns = list(zip(*(row.cells for row in grid), strict=False))
    has_row = len(grid) > 2 and (are_totals(columns) or are_totals(columns[:-1]))
    grid = grid[:-1] if has_row else grid
    if are_totals([row.cells for row in grid]):
        return [Row(row.number, row.cells[:-1]) for row in grid], True
    return grid, has_row


def _require_even(grid: list[Row], file: str) -> None:
    """Where zeros are written out, a short row has lost an entry, and its marks may have slipped."""
    if not any(cell.casefold() in _BLANKS for row in grid for cell in row.cells):
        return
    if len({len(row.filled) for row in grid}) > 1:
        width = Counter(len(row.cells) for row in grid).most_common(1)[0][0]
        if odd := next((row for row in grid if len(row.cells) != width), None):
            raise InputError(
                "card-list-ragged-matrix", file=file, row=odd.number, entries=len(odd.cells), needed=width
            )
