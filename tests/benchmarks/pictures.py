"""Writes the benchmark's input into the current folder: 553 PNGs of 512 px, and twice 57 JPEGs of 12 MP."""

from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image, ImageOps

from deckprint.drawing.emoji import emoji_file

DOWNLOADED = Path(__file__).parents[1] / "downloaded"
# Plants, food, animals, objects and vehicles: runs of Unicode with few near-twins.
RUNS = [
    (0x1F330, 0x1F3CA),
    (0x1F400, 0x1F440),
    (0x1F4A1, 0x1F4FF),
    (0x1F680, 0x1F6C5),
    (0x1F940, 0x1F9FF),
    (0x1FA70, 0x1FAC0),
]


def write_pictures(folder, count):
    folder.mkdir()
    files = [file for first, last in RUNS for code in range(first, last) if (file := emoji_file(chr(code)))]
    for number, at in enumerate(np.random.default_rng(1).permutation(len(files))[:count]):
        png = resvg_py.svg_to_bytes(svg_path=str(files[at]), width=512, skip_system_fonts=True)
        (folder / f"{number:03}.png").write_bytes(bytes(png))


def write_photos(folder, count):
    """Noise at several scales, which compresses about as badly as a real photo."""
    folder.mkdir()
    random = np.random.default_rng(2)

    def noise(across):
        levels = random.integers(0, 256, (across * 3 // 4, across, 3), np.uint8)
        return Image.fromarray(levels).resize((4000, 3000), Image.Resampling.BILINEAR)

    detail = Image.blend(Image.blend(noise(80), noise(400), 0.45), noise(2000), 0.25)
    for number in range(count):
        Image.blend(noise(8), detail, 0.45).save(folder / f"{number:02}.jpg", quality=92)


def write_portraits(folder, count):
    """The two public-domain portraits in many tints, enlarged, with a camera's grain."""
    folder.mkdir()
    random = np.random.default_rng(3)
    grain = random.normal(0, 3, (4000, 3000, 1)).astype(np.float32)
    for number in range(count):
        with Image.open(DOWNLOADED / ("astronaut.png", "grace_hopper.jpg")[number % 2]) as image:
            pixels = np.asarray(
                ImageOps.fit(image.convert("RGB"), (3000, 4000), centering=(0.35, 0)), np.float32
            )
        tinted = pixels * random.uniform(0.8, 1.1, 3).astype(np.float32) + grain
        Image.fromarray(tinted.clip(0, 255).astype(np.uint8)).save(folder / f"{number:02}.jpg", quality=92)


if __name__ == "__main__":
    write_pictures(Path("pictures"), 553)
    write_photos(Path("photos"), 57)
    write_portraits(Path("portraits"), 57)
