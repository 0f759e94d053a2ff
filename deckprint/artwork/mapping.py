"""Changing the colours or the pixels of artwork, however deeply it is nested."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from deckprint.graphics.drawing import Art, Bitmap, Drawing, Group, Item, Shape, Stamp, Vector
from deckprint.support.cache import digest


def mapped(
    art: Art, change: str, shape: Callable[[Shape], Shape], leaf: Callable[[Bitmap | Vector], Art]
) -> Art:
    """`change` names what the two functions do, for the new artwork's key."""

    def item(old: Item) -> Item:
        if isinstance(old, Shape):
            return shape(old)
        if isinstance(old, Stamp):
            return old._replace(art=mapped(old.art, change, shape, leaf))
        return replace(old, items=tuple(map(item, old.items)))

    if isinstance(art, Drawing):
        return Drawing(digest(art.key, change), tuple(map(item, art.items)), art.box)
    return leaf(art)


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
