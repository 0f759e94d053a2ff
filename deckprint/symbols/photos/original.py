"""A photo from which parts can be taken at any resolution."""

from functools import lru_cache
from threading import RLock

from PIL import Image

from deckprint.drawing.bitmaps import Decoded, decode
from deckprint.drawing.shapes import Box
from deckprint.system.cache import digest

_USUAL = 2000  # the longer side; a phone's JPEG decodes to this, and to twice this, without resampling
_LEVELS = (_USUAL // 2, _USUAL, 2 * _USUAL, 4 * _USUAL)
_ENOUGH = 0.7  # of the pixels that are asked for, which allow for the largest symbol that a card can have


class Original:
    """Positions are in the pixels of the original, upright."""

    def __init__(self, content: bytes) -> None:
        self._content, self._lock = content, RLock()
        self.key = digest(content)
        self._levels: dict[int, Decoded] = {}

    @property
    def usual(self) -> Decoded:
        return self._at(_USUAL)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.usual.size)

    def shares(self, window: Box) -> Box:
        sides = (self.box.width, self.box.height) * 2
        return Box(*(round(edge / side, 5) for edge, side in zip(window, sides, strict=True)))

    def window(self, shares: Box) -> Box:
        sides = (self.box.width, self.box.height) * 2
        return Box(*(share * side for share, side in zip(shares, sides, strict=True)))

    def part(self, window: Box, pixels: int) -> Image.Image:
        """With a longer side of at most `pixels`, and no more than the photo has. It may be see-through."""
        longest, reach = max(self.usual.size), max(window.width, window.height)
        enough = (
            level
            for level in _LEVELS
            if level >= longest or level * reach / longest >= (_ENOUGH if level >= _USUAL else 1) * pixels
        )
        image = self._at(next(enough, _LEVELS[-1])).image
        x, y = image.width / self.box.width, image.height / self.box.height
        box = (
            max(0, window.left * x),
            max(0, window.top * y),
            min(image.width, window.right * x),
            min(image.height, window.bottom * y),
        )
        return image.resize(
            size_of(window, min(pixels, reach * x)), Image.Resampling.LANCZOS, box, reducing_gap=2.0
        )

    def view(self, window: Box, pixels: int) -> Image.Image:
        """For looking at: on white, with a longer side of exactly `pixels`."""
        image = self.part(window, pixels)
        if image.mode == "RGBA":
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
        return image.resize(size_of(window, pixels), Image.Resampling.BICUBIC)

    def _at(self, longest: int) -> Decoded:
        with self._lock:
            if longest not in self._levels and longest >= _USUAL:
                self._levels[longest] = decode(self._content, longest)
            elif longest not in self._levels:
                usual = self.usual
                self._levels[longest] = usual._replace(
                    image=usual.image.reduce(max(usual.image.size) // longest or 1)
                )
            return self._levels[longest]


@lru_cache(maxsize=2)
def shared_original(content: bytes) -> Original:
    """For a photo that would otherwise be decoded once for each head, or for each click."""
    return Original(content)


def size_of(window: Box, pixels: float) -> tuple[int, int]:
    scale = pixels / max(window.width, window.height)
    return max(1, round(window.width * scale)), max(1, round(window.height * scale))
