"""A row for each symbol, from lists that are laid out otherwise: a pair on two lines, or blocks side by side."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from deckprint.symbols.lists.lines import OTHER_SCRIPT
from deckprint.symbols.lists.tables import Cue, Row

_BEYOND_CHANCE = 3.4  # standard deviations
_FEWEST_PAIRS = 0.85  # of the blocks


def paired_up(rows: list[Row]) -> list[Row]:
    """A pair on two lines: in two languages, between blank lines, or as an item and one within it."""
    if not all(row.is_lone for row in rows):
        return rows
    is_nested = len({row.depth for row in rows}) == 2
    if _languages_alternate([row.filled[0] for row in rows]):
        return [
            one._replace(cells=[*one.filled, *other.filled])
            for one, other in zip(rows[::2], rows[1::2], strict=True)
        ]
    starts = [
        at
        for at, row in enumerate(rows)
        if not at or (row.depth == rows[0].depth if is_nested else Cue.GAP in row.cues)
    ]
    blocks = [rows[first:last] for first, last in pairwise([*starts, len(rows)])]
    pairs = sum(len(block) == 2 for block in blocks)
    if pairs < max(3, _FEWEST_PAIRS * len(blocks)) or max(map(len, blocks)) > 4:
        return rows
    return [block[0]._replace(cells=[row.filled[0] for row in block]) for block in blocks]


def _languages_alternate(words: list[str]) -> bool:
    """Whether a word's letters tell, far better than chance, if its line is an odd or an even one."""
    if len(words) < 6 or len(words) % 2:
        return False
    if all(
        one != other for one, other in pairwise(bool(re.search(f"[{OTHER_SCRIPT}]", word)) for word in words)
    ):
        return True
    traits = [{*word.lower(), *pairwise(f" {word.lower()} "), word[0].isupper()} for word in words[:400]]
    counts = [Counter(trait for own in traits[side::2] for trait in own) for side in (0, 1)]
    # Each word is judged by the others.
    right = sum(
        sum(math.log(counts[at % 2][trait] / (counts[1 - at % 2][trait] + 1)) for trait in own) > 0
        for at, own in enumerate(traits)
    )
    by_case = sum(word[0].isupper() == at % 2 for at, word in enumerate(words[:400]))
    needed = max(0.75 * len(traits), len(traits) / 2 + _BEYOND_CHANCE * math.sqrt(len(traits)) / 2)
    return max(right, by_case, len(traits) - by_case) >= needed


def stacked(rows: list[Row], heading: Row) -> list[Row]:
    """To save paper, a list may go on to the right: under the same heading again, or beyond an empty column."""
    titles = [cell.casefold() for cell in heading.cells]
    used = [
        at
        for at in range(max((len(row.cells) for row in rows), default=0))
        if any(row.cell(at + 1) for row in rows)
    ]
    blocks = [[at for _, at in run] for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0])]
    if titles:
        used = [at for at in used if at < len(titles) and titles[at]]
        named = [titles[at] for at in used]
        size = next(
            (size for size in range(1, len(used)) if named == named[:size] * (len(used) // size)),
            0,
        )
        blocks = [used[at : at + size] for at in range(0, len(used), size)] if size else []
    if len(blocks) > 1 and len(set(map(len, blocks))) == 1 and (titles or len(blocks[0]) > 1):
        return [row for row in _block_by_block(rows, blocks) if row.filled]
    return rows


def _block_by_block(rows: list[Row], blocks: list[list[int]]) -> Iterator[Row]:
    for block in blocks:
        sources = dict(zip(blocks[0], block, strict=True))
        for row in rows:
            yield row._replace(
                cells=[row.cell(sources[at] + 1) if at in sources else "" for at in range(max(sources) + 1)]
            )
