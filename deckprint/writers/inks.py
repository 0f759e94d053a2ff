"""Colour profiles, and turning sRGB into a press's four inks."""

import io
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms

from deckprint.errors import InputError
from deckprint.graphics.colors import to_rgb
from deckprint.support.cache import digest
from deckprint.support.files import read_bytes

_MOST_PROFILE_BYTES = 50_000_000


@cache
def srgb_profile() -> bytes:
    """LittleCMS stamps a profile with the time, which would make every build differ."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    date = b"".join(number.to_bytes(2, "big") for number in (2000, 1, 1, 0, 0, 0))
    return bytes(profile[:24] + date + profile[36:40] + bytes(4) + profile[44:84] + bytes(16) + profile[100:])


class Separation:
    def __init__(self, path: Path, ink_limit: float | None) -> None:
        """`ink_limit` is the most ink on any spot, in percent."""
        self.profile = read_bytes(path, _MOST_PROFILE_BYTES)
        self.ink_limit, self.key = ink_limit, digest(self.profile, ink_limit)
        self._colours: dict[str, tuple[float, ...]] = {}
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
            # Black stays, since it carries the detail; the colours give way.
            spare = int(self.ink_limit * 255 / 100) - inks[..., 3].astype(np.int16)
            coloured = inks[..., :3].sum(-1, dtype=np.int16)
            over = coloured > spare
            inks[over, :3] = inks[over, :3] * (spare[over] / coloured[over])[:, None]
        return Image.frombytes("CMYK", rgb.size, inks.tobytes())

    def colour(self, color: str, is_type: bool) -> tuple[float, ...]:
        """Grey and black type stays on the black plate, where misregistration cannot blur it."""
        red, green, blue = to_rgb(color)
        if red == green == blue and (is_type or red == 255):
            return 0, 0, 0, 1 - red / 255
        if color not in self._colours:
            inks = self.image(Image.new("RGB", (1, 1), color)).tobytes()
            self._colours[color] = tuple(ink * 1000 // 255 / 1000 for ink in inks)
        return self._colours[color]
