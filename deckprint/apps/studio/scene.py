"""Pages as data for the browser, which draws them as they are. Symbols are fetched once, as sprites."""

from collections import OrderedDict
from collections.abc import Mapping
from functools import lru_cache
from threading import Lock

from deckprint.apps.assets import sprite, sprite_box
from deckprint.drawing.shapes import Art, Group, Item, Matrix, Page, Shape
from deckprint.drawing.writers.svg import path_data

Json = dict[str, object]

_MOST_SPRITES = 1500
_PIXELS = 560
_path_data = lru_cache(256)(path_data)  # every card has the same few


class Sprites:
    """The artwork that the page may ask for, by key."""

    def __init__(self) -> None:
        self._known: OrderedDict[str, tuple[Art, Json]] = OrderedDict()
        self._lock = Lock()

    def reference(self, art: Art) -> Json:
        with self._lock:
            if art.key not in self._known:
                self._known[art.key] = art, {"url": f"art/{art.key}.svg", "box": sprite_box(art)}
            self._known.move_to_end(art.key)
            if len(self._known) > _MOST_SPRITES:
                self._known.popitem(last=False)
            return self._known[art.key][1]

    def svg(self, key: str) -> bytes | None:
        known = self._known.get(key)
        return sprite(known[0], _PIXELS) if known else None


def scene(page: Page, sprites: Sprites, symbols: Mapping[str, int]) -> Json:
    """`symbols` gives the symbol's number for the key of each face's artwork."""

    def node(item: Item) -> Json:
        if isinstance(item, Shape):
            pen = {"stroke": item.stroke, "stroke-width": item.width, "stroke-dasharray": item.dash or None}
            rule = "evenodd" if item.even_odd else None
            return {
                "path": {"d": _path_data(item.path), "fill": item.fill or "none", "fill-rule": rule, **pen}
            }
        matrix = _rounded(item.matrix)
        if isinstance(item, Group):
            return {
                "matrix": matrix,
                "clip": item.clip and _path_data(item.clip),
                "items": list(map(node, item.items)),
            }
        return {
            "matrix": matrix,
            **sprites.reference(item.art),
            "name": item.label,
            "symbol": symbols.get(item.art.key),
        }

    return {"width": page.width, "height": page.height, "items": list(map(node, page.items))}


def _rounded(matrix: Matrix) -> list[float]:
    return [round(part, 5) for part in matrix]
