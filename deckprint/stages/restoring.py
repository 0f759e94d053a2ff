"""A stored deck with its artwork again. Every symbol stays within the outline that was packed."""

from dataclasses import replace

from deckprint.deckfile.reader import StoredDeck, StoredFace, StoredLevel
from deckprint.errors import Problems, problem
from deckprint.model import CardStyle, Deck, Face, Source, Symbol
from deckprint.reporting import Reporter
from deckprint.stages.nesting import card_symbols
from deckprint.symbols.loading import FaceLoader, load_symbols, uncoloured
from deckprint.symbols.refit import fitted_into, has_shape


def restored_deck(
    name: str, stored: StoredDeck, loader: FaceLoader, style: CardStyle, pattern: int, reporter: Reporter
) -> Deck:
    """Reads only the faces that its cards show, and those of the first `pattern` symbols for the back."""
    *outer, innermost = stored.levels
    shown = [innermost.symbols[at.symbol][at.face] for card in innermost.cards for at in card.placements]
    wanted = dict.fromkeys([*(faces[0] for faces in innermost.symbols[:pattern]), *shown])
    faces = _faces(list(wanted), innermost, loader, reporter)
    # A face that is not shown is never drawn, so any other may hold its place.
    symbols = tuple(
        Symbol(tuple(faces.get(face, faces[shown[0]]) for face in own)) for own in innermost.symbols
    )
    deck = Deck(name, innermost.design, innermost.room, symbols, innermost.cards)
    for level in reversed(outer):
        small = zip(card_symbols(deck, style), level.symbols, strict=False)
        symbols = tuple(Symbol((_as_stored(symbol.faces[0], own[0], level),)) for symbol, own in small)
        deck = Deck(name, level.design, level.room, symbols, level.cards, deck)
    return deck


def _faces(
    stored: list[StoredFace], level: StoredLevel, loader: FaceLoader, reporter: Reporter
) -> dict[StoredFace, Face]:
    """The user's pictures must be as they were. Fonts, emoji and built-in pictures change with upgrades."""
    decided = {uncoloured(face.source): face.framing.restored() if face.framing else None for face in stored}
    loaded = load_symbols([[face.source] for face in stored], replace(loader, decided=decided), reporter)
    faces, changed = {}, Problems()
    retouched: list[Source] = []
    reshaped: list[Source] = []
    for old, symbol in zip(stored, loaded, strict=True):
        new, outline = symbol.faces[0], level.outlines[old.outline]
        if old.source.kind != "picture" and not has_shape(new, old.anchor, old.span, outline):
            faces[old] = fitted_into(new, outline)
            reshaped.append(old.source)
            continue
        faces[old] = _as_stored(new, old, level)
        if old.hash != new.content_hash and old.source.kind == "picture":
            changed.append(problem("picture-changed", name=old.source.label))
        elif old.hash != new.content_hash:
            retouched.append(old.source)
    changed.raise_any()
    if retouched:
        reporter.note_of(problem("artwork-retouched").about(*retouched))
    if reshaped:
        reporter.warn_of(problem("artwork-reshaped").about(*reshaped))
    return faces


def _as_stored(face: Face, stored: StoredFace, level: StoredLevel) -> Face:
    """Positioned as it was then, even if this release would trace it differently."""
    return replace(face, anchor=stored.anchor, span=stored.span, outline=level.outlines[stored.outline])
