"""Dealing colours to words and tints to pictures, and one picture in colours that are easy to tell apart."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, cycle

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from deckprint.config.values import NO_TINT
from deckprint.drawing import curves
from deckprint.drawing.colours import (
    BLACK,
    PALETTE,
    TEXT_COLORS,
    WHITE,
    contrast,
    ink_on,
    readable_on,
    to_hex,
    to_rgb,
)
from deckprint.drawing.shapes import Art, Bitmap, Box, Drawing, Group, Shape, Stamp, Vector, mapped
from deckprint.messages.languages import ENGLISH, Language
from deckprint.model import FAITHFUL_RECIPE, Design, Face, Source, Sources
from deckprint.symbols.names.spelling import names_a_colour
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.cache import digest

_PALE_TINT = 1.5  # with less contrast, a picture's white parts would not show beside its tint

# When the plain colours run out, the two halves of a picture get one each.
COLOURINGS = [*combinations(PALETTE, 1), *combinations(PALETTE, 2)]
_LUMA = np.array([0.299, 0.587, 0.114], np.float32) / 255


def in_colourings(design: Design, chosen: list[Sources], language: Language) -> list[Sources]:
    """From the design's pictures, its symbols."""
    if design.colourings == 1:
        return chosen
    return [
        tuple(replace(face, colouring=at, name=coloured_name(face.name, at, language)) for face in faces)
        for faces in chosen
        for at in range(design.colourings)
    ][: design.symbol_count]


def with_colours(symbols: list[Sources], settings: SymbolSettings) -> list[Sources]:
    """With their colours and underlines settled."""
    underline = {"always": True, "never": False}.get(settings.text.underline)
    symbols = deal_tints(symbols, settings.pictures.tint, settings.ground)
    symbols = without_tints(symbols) if settings.in_colourings else symbols
    symbols = colour_words(symbols, settings.text.color, settings.ground, underline)
    return in_black(symbols) if settings.is_black else symbols


def colour_words(
    supply: Sequence[Sources], colors: Sequence[str], ground: str, underline: bool | None
) -> list[Sources]:
    """Give words a colour and an underline. Faces of one symbol differ in colour, lest it betray the match."""
    palette = list(colors) or [readable_on(color, ground, 3.5) for color in TEXT_COLORS]
    words = {face.value for faces in supply for face in faces if face.is_lettering}

    def coloured(source: Source, number: int, face: int) -> Source:
        if not source.is_lettering:
            return source.underlined(underline, words)
        step = 1 + number // len(palette) % max(1, (len(palette) - 1) // 2)
        # In its own colour, "red" would give the match with "rouge" away; in another, it misleads.
        is_plain = len(palette) > 1 and source.recipe >= FAITHFUL_RECIPE and names_a_colour(source.value)
        dealt = ink_on(ground) if is_plain else palette[(number + face * step) % len(palette)]
        return replace(source, color=source.color or dealt).underlined(underline, words)

    return [
        tuple(coloured(face, number, at) for at, face in enumerate(faces))
        for number, faces in enumerate(supply)
    ]


def deal_tints(supply: Sequence[Sources], tints: Sequence[str], ground: str) -> list[Sources]:
    """Pictures take turns at the tints, unless they have their own. This comes before `colour_words`."""
    turns = cycle(tints or [NO_TINT])

    def dealt(source: Source, faces: Sources) -> Source:
        if source.is_lettering:
            # Beside a picture, the tint is the picture's. Otherwise it can only be meant for the word.
            is_meant = source.tint != NO_TINT and all(face.is_lettering for face in faces)
            return replace(source, color=source.color or (source.tint if is_meant else None), tint=None)
        # Likewise, a `color` that a list or an item gives to words and pictures alike is the words'.
        is_meant = not any(face.is_lettering and face.color == source.color for face in faces)
        own, turn = source.tint or (source.color if is_meant else None), next(turns)
        if (tint := own or turn) == NO_TINT:
            return replace(source, color=None, tint=None)
        is_pale = contrast(tint, WHITE) < _PALE_TINT
        return replace(source, color=own, tint=tint, tint_ground=ground if is_pale else None)

    return [
        tuple(dealt(face, faces) if tints or face.tint or face.color else face for face in faces)
        for faces in supply
    ]


def without_tints(supply: Sequence[Sources]) -> list[Sources]:
    return [
        tuple(replace(face, tint=None, tint_ground=None) if face.tint else face for face in faces)
        for faces in supply
    ]


def in_black(supply: Sequence[Sources]) -> list[Sources]:
    """For a photocopier, on which a coloured band would only be a blot."""
    return [
        tuple(
            replace(
                face, color=BLACK if face.is_lettering else None, outline=None, keyline=None, line_art=True
            )
            for face in faces
        )
        for faces in without_tints(supply)
    ]


def recoloured(face: Face, colouring: int) -> Face:
    names = COLOURINGS[colouring]
    middle = _usual_brightness(face)
    halves = [_tinted(face.art, PALETTE[name], middle) for name in names]
    art = halves[0]
    if len(halves) == 2:
        whole, (x, _) = Box.centred(*face.anchor, face.span, face.span), face.anchor
        right = curves.rectangle(whole._replace(left=x))
        art = Drawing.of([Stamp(halves[0]), Group((Stamp(halves[1]),), clip=right)])
    sample = face.sample
    if sample is not None:
        sample = np.dstack([_tint(sample[..., :3], PALETTE[names[0]], middle), sample[..., 3]])
    return replace(face, art=art, sample=sample)


def colouring_name(colouring: int, language: Language = ENGLISH) -> str:
    first, *others = (language.name("colour", name) for name in COLOURINGS[colouring])
    return language.say("{colour} and {other}", colour=first, other=others[0]) if others else first


def coloured_name(name: str, colouring: int, language: Language) -> str:
    return language.say("{colour} {thing}", colour=colouring_name(colouring, language), thing=name)


def _usual_brightness(face: Face) -> float:
    if face.sample is None:
        shape = face.art.items[0] if isinstance(face.art, Drawing) else None
        return float(to_rgb(shape.fill) @ _LUMA) if isinstance(shape, Shape) and shape.fill else 0.5
    solid = face.sample[..., 3] >= face.sample[..., 3].max() // 2
    return float(np.quantile(face.sample[solid][:, :3] @ _LUMA, 0.55))


def _tint(rgb: ArrayLike, color: str, middle: float) -> NDArray[np.uint8]:
    """The usual brightness becomes the colour itself; only outlines and highlights stray far from it."""
    brightness = (np.asarray(rgb) @ _LUMA)[..., None]
    darker = np.clip((middle - brightness) / max(middle - 0.12, 0.3), 0, 1) ** 2.4 * 0.8
    lighter = np.clip((brightness - middle) / max(1 - middle, 0.3), 0, 1) ** 1.6 * 0.62
    return np.asarray((np.array(to_rgb(color)) * (1 - darker - lighter) + 255 * lighter).round(), np.uint8)


def _tinted(art: Art, color: str, middle: float) -> Art:
    def paint(old: str | None) -> str | None:
        return old and to_hex(_tint(to_rgb(old), color, middle).tolist())

    def shape(old: Shape) -> Shape:
        return replace(old, fill=paint(old.fill), stroke=paint(old.stroke))

    def leaf(old: Bitmap | Vector) -> Bitmap:
        bitmap = old if isinstance(old, Bitmap) else old.bitmap
        grey = bitmap.image.convert("L")
        ramp = _tint(np.repeat(np.arange(256)[:, None], 3, axis=1), color, middle)
        bands = [grey.point(levels.tolist()) for levels in ramp.T]
        image = Image.merge(bitmap.image.mode, [*bands, *bitmap.image.split()[3:]])
        return replace(bitmap, key=digest(bitmap.key, color, middle), image=image, ramp=None)

    return mapped(art, f"{color} {middle}", shape, leaf)
