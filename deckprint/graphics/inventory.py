"""The artwork that items show, however deeply it is nested."""

from collections.abc import Iterable, Iterator

from deckprint.graphics.drawing import Art, Credit, Drawing, Group, Item, Stamp


def stamps_in(items: Iterable[Item], scale: float = 1.0) -> Iterator[tuple[Art, float]]:
    """The artwork that is stamped directly or within groups, and at what scale."""
    for item in items:
        if isinstance(item, Stamp):
            yield item.art, scale * item.matrix.scale
        elif isinstance(item, Group):
            yield from stamps_in(item.items, scale * item.matrix.scale)


def largest_scales(items: Iterable[Item]) -> dict[Art, float]:
    """Every piece of artwork at any depth, with the most millimetres that one of its units covers."""
    scales: dict[Art, float] = {}
    found = stamps_in(items)
    while True:
        grown: dict[Art, float] = {}
        for art, scale in found:
            if scale > scales.get(art, 0):
                scales[art] = grown[art] = scale
        inner = [
            pair
            for art, scale in grown.items()
            if isinstance(art, Drawing)
            for pair in stamps_in(art.items, scale)
        ]
        if not inner:
            return scales
        found = iter(inner)


def credits_in(items: Iterable[Item]) -> list[Credit]:
    return sorted({art.credit for art in largest_scales(items) if art.credit})


def credit_line(credits: Iterable[Credit]) -> str:
    return " ".join(credit.full for credit in credits)
