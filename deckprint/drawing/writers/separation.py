"""Colour profiles, and turning sRGB into a press's four inks."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from deckprint.drawing.bitmaps import shares_along
from deckprint.drawing.colours import WHITE, coverage_of
from deckprint.drawing.inks import BLACK_PLATE, PROCESS, Coverage, Ink, Plate
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest
from deckprint.system.files import read_bytes

_MOST_PROFILE_BYTES = 50_000_000


@cache
def srgb_profile() -> bytes:
    """LittleCMS stamps a profile with the time, which would make every build differ."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    date = b"".join(number.to_bytes(2, "big") for number in (2000, 1, 1, 0, 0, 0))
    return bytes(profile[:24] + date + profile[36:40] + bytes(4) + profile[44:84] + bytes(16) + profile[100:])


def hold_within(inks: NDArray[np.uint8], most: int) -> None:
    """In place, for pixels that start with CMYK. Black stays, since it carries the detail; the colours give way."""
    spare = most - inks[..., 3].astype(np.int16)
    coloured = inks[..., :3].sum(-1, dtype=np.int16)
    over = coloured > spare
    inks[over, :3] = inks[over, :3] * (spare[over] / coloured[over])[:, None]


class Separation:
    def __init__(self, path: Path, ink_limit: float | None) -> None:
        """`ink_limit` is the most ink on any spot, in percent."""
        self.profile = read_bytes(path, _MOST_PROFILE_BYTES)
        self.ink_limit, self.key = ink_limit, digest(self.profile, ink_limit)
        self._colours: dict[str, Coverage] = {}
        try:
            target = ImageCms.ImageCmsProfile(io.BytesIO(self.profile))
            space = target.profile.xcolor_space.strip()
            self.name = (target.profile.profile_description or "").strip() or path.stem
        except (OSError, ValueError, ImageCms.PyCMSError):
            raise InputError("profile-damaged", "print.profile", name=path.name) from None
        if space != "CMYK":
            raise InputError("profile-not-cmyk", "print.profile", name=path.name, space=space)
        try:
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                target,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                flags=ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,
            )
            self.image(Image.new("RGB", (1, 1)))  # some profiles fail only when they are first used
        except (OSError, ValueError, ImageCms.PyCMSError):
            raise InputError("profile-cannot-convert", "print.profile", name=path.name) from None

    def image(self, rgb: Image.Image) -> Image.Image:
        inks = np.array(self._transform.apply(rgb))
        if self.ink_limit:
            hold_within(inks, int(self.ink_limit * 255 / 100))
        return Image.frombytes("CMYK", rgb.size, inks.tobytes())

    def colour(self, color: str, is_ground: bool = False) -> Coverage:
        """Grey and black stay on the black plate, where misregistration cannot blur them.

        A ground has no detail to blur, and black ink alone would look dull on it.
        """
        if isinstance(color, Ink):
            return self._within_limit(color.coverage) if color.is_mixed else color.coverage
        if (grey := coverage_of(color)) is not None and (color == WHITE or not is_ground):
            return grey
        if color not in self._colours:
            inks = self.image(Image.new("RGB", (1, 1), color)).tobytes()
            self._colours[color] = {
                plate: ink * 1000 // 255 / 10 for plate, ink in zip(PROCESS, inks, strict=True) if ink
            }
        return self._colours[color]

    def on_plates(
        self, rgb: Image.Image, ramp: tuple[str, str] | None, plates: Sequence[Plate]
    ) -> NDArray[np.uint8]:
        """A channel for each plate, in which 255 is solid ink."""
        if ramp:
            start, end = ([self.colour(color).get(plate, 0) * 2.55 for plate in plates] for color in ramp)
            return np.linspace(start, end, 256).round().astype(np.uint8)[shares_along(rgb, ramp)]
        inks = dict(zip(PROCESS, np.moveaxis(np.asarray(self.image(rgb)), -1, 0), strict=True))
        return np.dstack([inks.get(plate, np.zeros_like(inks[BLACK_PLATE])) for plate in plates])

    def _within_limit(self, coverage: Coverage) -> Coverage:
        total, black = sum(coverage.values()), coverage.get(BLACK_PLATE, 0)
        if not self.ink_limit or total <= self.ink_limit:
            return coverage
        share = (self.ink_limit - black) / (total - black)
        return {
            plate: amount if plate == BLACK_PLATE else int(amount * share * 10) / 10
            for plate, amount in coverage.items()
        }
