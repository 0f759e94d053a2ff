"""Changing the colours or the pixels of artwork, however deeply it is nested."""

from collections.abc import Callable
from dataclasses import replace

from deckprint.graphics.drawing import Art, Bitmap, Drawing, Item, Shape, Stamp, Vector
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
        return replace(art, key=digest(art.key, change), items=tuple(map(item, art.items)))
    return replace(leaf(art), credit=art.credit)
