"""A stored deck with its artwork again. Every symbol stays within the outline that was packed."""

import math
from dataclasses import replace

from deckprint.artwork.picture_hash import is_same_picture
from deckprint.deckfile.looks import chosen, face_look
from deckprint.deckfile.pattern import pattern_symbol
from deckprint.deckfile.reader import StoredDeck, StoredFace, StoredLevel
from deckprint.errors import InputError, Problems, problem
from deckprint.graphics.geometry import CardShape
from deckprint.model import CardStyle, Deck, Face, PatternSymbol, Source, Symbol
from deckprint.reporting import Reporter
from deckprint.sheets.backs import PATTERN_SYMBOLS, pattern_size
from deckprint.stages.nesting import card_symbols
from deckprint.stages.relocating import Relocator
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.loading import FaceLoader, framing_key, load_symbols
from deckprint.symbols.refit import fitted_into, has_extent, has_shape

_LEAST_PATTERN_DPI = 300


def faces_needed(stored: StoredDeck, pattern: int) -> list[StoredFace]:
    """Those that its cards show, and those of the first `pattern` symbols for the back."""
    level = stored.levels[-1]
    shown = (level.symbols[at.symbol][at.face] for card in level.cards for at in card.placements)
    return list(dict.fromkeys([*(faces[0] for faces in level.symbols[:pattern]), *shown]))


def restored_deck(
    name: str, stored: StoredDeck, loader: FaceLoader, style: CardStyle, pattern: int, reporter: Reporter
) -> Deck:
    """Reads only the faces that are needed."""
    *outer, innermost = stored.levels
    faces = _faces(faces_needed(stored, pattern), innermost, loader, reporter)
    # A face that is not shown is never drawn, so any other may hold its place.
    spare = next(iter(faces.values()))
    symbols = tuple(Symbol(tuple(faces.get(face, spare) for face in own)) for own in innermost.symbols)
    deck = Deck(name, innermost.design, innermost.room, symbols, innermost.cards)
    for level in reversed(outer):
        small = zip(card_symbols(deck, style), level.symbols, strict=False)
        symbols = tuple(Symbol((_in_its_place(symbol.faces[0], own[0], level),)) for symbol, own in small)
        deck = Deck(name, level.design, level.room, symbols, level.cards, deck)
    return deck


def new_pattern(deck: Deck, dpi: int) -> tuple[PatternSymbol, ...]:
    faces = [symbol.faces[0] for symbol in deck.levels[-1].symbols[:PATTERN_SYMBOLS]]
    return _pattern_of(faces, deck.room.shape, dpi)


def pattern_from_files(stored: StoredDeck, loader: FaceLoader) -> tuple[PatternSymbol, ...]:
    """For a record that holds none. Empty if one of its pictures is gone."""
    needed = [faces[0] for faces in stored.levels[-1].symbols[:PATTERN_SYMBOLS]]
    level = Relocator(stored, None, Reporter()).deck(stored, needed).levels[-1]
    found = [faces[0] for faces in level.symbols[:PATTERN_SYMBOLS]]
    try:
        faces = _faces(found, level, FaceLoader(loader.locator, loader.pixels), Reporter())
    except InputError:
        return ()
    dpi = chosen(stored.settings, "print", "dpi")
    return _pattern_of(
        [faces[face] for face in found], stored.levels[0].room.shape, dpi if isinstance(dpi, int) else 0
    )


def _pattern_of(faces: list[Face], shape: CardShape, dpi: int) -> tuple[PatternSymbol, ...]:
    """Fine enough for a shop, should the deck go to one later."""
    pixels = math.ceil(pattern_size(shape) / MM_PER_INCH * max(dpi, _LEAST_PATTERN_DPI))
    return tuple(
        pattern_symbol(face_look(face.as_printed(), face.content_hash), face.stamp(0, 0, 1), pixels)
        for face in faces
    )


def _faces(
    stored: list[StoredFace], level: StoredLevel, loader: FaceLoader, reporter: Reporter
) -> dict[StoredFace, Face]:
    """The user's pictures must be as they were. Fonts, emoji and built-in pictures change with upgrades."""
    decided = {framing_key(face.source): face.framing for face in stored}
    loaded = load_symbols([[face.source] for face in stored], replace(loader, decided=decided), reporter)
    faces, changed = {}, Problems()
    retouched: list[Source] = []
    reshaped: list[Source] = []
    for old, symbol in zip(stored, loaded, strict=True):
        new = symbol.faces[0]
        faces[old] = _in_its_place(new, old, level)
        is_same = is_same_picture(old.hash, new.content_hash)
        if not is_same and old.source.kind == "picture":
            changed.append(problem("picture-changed", name=old.source.label))
        elif (faces[old].anchor, faces[old].span) != (old.anchor, old.span):
            reshaped.append(old.source)
        elif not is_same:
            retouched.append(old.source)
    changed.raise_any()
    if retouched:
        reporter.note_of(problem("artwork-retouched").about(*retouched))
    if reshaped:
        reporter.warn_of(problem("artwork-reshaped").about(*reshaped))
    return faces


def _in_its_place(face: Face, stored: StoredFace, level: StoredLevel) -> Face:
    """Positioned as it was then, unless its ink would no longer lie within the stored outline."""
    outline = level.outlines[stored.outline]
    is_unchanged = has_extent if face.source.kind == "picture" else has_shape
    if is_unchanged(face, stored.anchor, stored.span, outline):
        return replace(face, anchor=stored.anchor, span=stored.span, outline=outline)
    return fitted_into(face, outline)
