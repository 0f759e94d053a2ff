"""Telling the cards in a list from the titles, headings and labels around them.

A line that is skipped is not checked, so whatever could be a mistyped card stays a card.
"""

import re
from collections import Counter
from itertools import combinations

from deckprint.tables.table import Row, counts_up, is_rule

CARD_WORD = r"(?:cards?|cartes?|karten?|cartas?|kaart|karta)"
_CARD_HEADING = re.compile(
    rf"(?i){CARD_WORD}[ _]?(id|no\.?|nr\.?|number|#)?|label|id|no\.|nr\.?|n°|#|name|index"
)
_SYMBOL_HEADING = re.compile(
    r"(?i)(symbole?|s[ií]mbolo|picture|image|icon|item|bild|word|column|col|s)s?[ _]?#?(\d*|id)"
)
_MOST_ABOVE = 8  # lines
_SAMPLE = 60  # cards that show whether the first column is part of the deck


def rows_above(rows: list[Row], header: bool | None) -> int:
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
