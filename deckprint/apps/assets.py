"""What every page uses: the shared files, and artwork as SVG images, in which nothing can run."""

from pathlib import Path

from deckprint.drawing.shapes import Art, Box, Drawing, Page, Stamp, bounds, place
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.svg import SvgWriter
from deckprint.engines.typst import built_in_folder
from deckprint.system.units import MM_PER_INCH


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.name[0] != "."}


def shared_files() -> dict[str, bytes]:
    fonts = built_in_folder()
    return {
        **files_in(Path(__file__).parent / "static"),
        "nunito.ttf": (fonts / "Nunito[wght].ttf").read_bytes(),
        "nunito-licence.txt": (fonts.parent / "LICENSE").read_bytes(),
    }


def sprite_box(art: Art) -> Box:
    """What the sprite covers, in the artwork's own units."""
    ink = bounds(art.items) if isinstance(art, Drawing) else art.box
    return Box(*(round(side, 2) for side in ink.grown(0.5)))


def sprite(art: Art, pixels: int) -> bytes:
    """Any bitmap in it gets the resolution that `pixels` across the whole would have."""
    box = sprite_box(art)
    page = Page(box.width, box.height, (Stamp(art, place(-box.left, -box.top)),))
    images = Images(page.items, pixels / max(box.width, box.height) * MM_PER_INCH)
    return SvgWriter(images).page(page, "")
