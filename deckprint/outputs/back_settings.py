"""What the back looks like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely import affinity

from deckprint.artwork.backdrops import backdrop
from deckprint.artwork.decode import MOST_PICTURE_BYTES
from deckprint.artwork.fonts import Font
from deckprint.artwork.lettering import lettering
from deckprint.config.model import Config
from deckprint.config.sections import TEXT_POSITIONS, Back
from deckprint.config.values import truth
from deckprint.errors import Problem, concerning, problem
from deckprint.graphics.drawing import Bitmap, Box, Stamp
from deckprint.photos.finder import Finder
from deckprint.photos.people import foreground
from deckprint.photos.photo import Photo
from deckprint.reporting import Reporter
from deckprint.sheets.back_logo import logo_fitted
from deckprint.sheets.back_placing import ZOOMS, foci_about, placed_for
from deckprint.sheets.backs import BackStyle, back_side
from deckprint.sheets.cards import Side
from deckprint.stages.card_image import in_lines
from deckprint.stages.card_settings import CardSettings
from deckprint.stages.listing import finder_for
from deckprint.support.files import read_bytes
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.preflight import LEAST_DPI
from deckprint.writers.pdf import pixel_size


@dataclass(frozen=True)
class BackSettings:
    card: CardSettings
    style: BackStyle
    hides_a_face: bool = False
    fitting_zoom: float | None = None  # for a logo that is cut off as it is

    def side(self, pattern: Sequence[Stamp]) -> Side:
        card = self.card
        return back_side(
            self.style, card.shape, card.style.bleed, card.margin, pattern, card.style.background
        )

    def warnings(self, print_dpi: int) -> Iterator[Problem]:
        if isinstance(picture := self.style.picture, Bitmap):
            sides = zip(picture.image.size, self.card.page_size, strict=True)
            dpi = min(pixels / side for pixels, side in sides) * MM_PER_INCH / self.style.zoom
            if dpi < min(LEAST_DPI, print_dpi - 1):
                yield problem("back-blurred", dpi=int(dpi))
        if self.hides_a_face:
            yield problem("back-hides-a-face")
        covers = bool(self.style.text) and self.style.text_position is None
        if self.fitting_zoom and self.style.zoom < 1:
            yield problem("back-logo-too-large", "back.zoom", zoom=self.fitting_zoom, has_words=covers)
        elif self.fitting_zoom:
            yield problem("back-cuts-a-logo", "back.image", zoom=self.fitting_zoom, has_words=covers)


def back_settings(config: Config, card: CardSettings, font: Font, reporter: Reporter) -> BackSettings | None:
    back = _in_colour(config, card, font, reporter)
    if back and back.style.picture and card.style.is_black:
        return replace(back, style=replace(back.style, picture=in_lines(back.style.picture)))
    return back


def _in_colour(config: Config, card: CardSettings, font: Font, reporter: Reporter) -> BackSettings | None:
    back = config.back
    if back is None:
        return None
    named = truth(back.text) if (back.text or "").lower() in ("true", "false") else None
    text = config.name if named else "" if named is False else back.text or ""
    with concerning("back.text"):
        lettering(text, font=font)
    style = BackStyle(
        back.color,
        text=text,
        text_color=back.text_color,
        pattern=bool(back.pattern),
        font=font,
        focus=back.focus if isinstance(back.focus, tuple) else (0.5, 0.5),
        zoom=back.zoom or 1.0,
        text_position=None if back.text_position == "auto" else back.text_position,
    )
    if not back.image:
        return BackSettings(card, style)
    path = config.locator.existing(back.image, "back.image")
    with concerning("back.image", path.name):
        content = read_bytes(path, MOST_PICTURE_BYTES)
        pixels = max(pixel_size(*card.page_size, config.print.dpi))
        style = replace(style, picture=backdrop(content, path.parent, round(pixels * max(1, style.zoom))))
    finds_focus = (back.focus or config.pictures.focus) == "auto"
    if not isinstance(style.picture, Bitmap) or not (finds_focus or back.text_position == "auto"):
        low = TEXT_POSITIONS["bottom"]
        is_meant_to_cover = bool(back.zoom) and style.zoom >= 1
        fitted = (
            None if is_meant_to_cover else logo_fitted(style, card.shape, card.style.bleed, card.margin, low)
        )
        return BackSettings(card, style, fitting_zoom=fitted.zoom if fitted else None)
    finder = finder_for(config)
    finder.fetch(reporter, subjects=finds_focus)
    placed = _around_faces(style, back, card, Photo(content), finder, finds_focus)
    if placed and placed.zoom > style.zoom:
        placed = replace(placed, picture=backdrop(content, path.parent, round(pixels * placed.zoom)))
    return BackSettings(card, placed or style, hides_a_face=not placed)


def with_placement(config: Config, back: BackSettings | None) -> Config:
    """With the back's photo and words where they were put, so that a reprint needs no model."""
    if not back or not back.style.picture:
        return config
    style = back.style
    return config.with_values("back", focus=style.focus, zoom=style.zoom, text_position=style.text_position)


def _around_faces(
    style: BackStyle, back: Back, card: CardSettings, photo: Photo, finder: Finder, finds_focus: bool
) -> BackStyle | None:
    people = foreground(finder.anyone(photo))
    if not people:
        return replace(style, focus=finder.subject_centre(photo)) if finds_focus else style
    frame = photo.box
    heads = shapely.union_all([person.head for person in people]) & shapely.box(*frame)
    heads = affinity.scale(heads, 1 / frame.width, 1 / frame.height, origin=(0, 0))
    is_free = back.text_position in (None, "auto")
    return placed_for(
        heads,
        style,
        card.shape,
        card.style.bleed,
        card.margin,
        zooms=ZOOMS if finds_focus and not back.zoom else [style.zoom],
        foci=foci_about(Box(*heads.bounds).centre) if finds_focus else [style.focus],
        positions=list(TEXT_POSITIONS.values()) if is_free else [style.text_position],
    )
