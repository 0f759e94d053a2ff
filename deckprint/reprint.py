"""Replacing lost cards from the placements in deck.json. Nothing is packed again."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from deckprint.config.loading import validated
from deckprint.config.model import Origin
from deckprint.deckfile.reader import MOST_DECK_BYTES, StoredDeck, StoredFace, StoredLevel, parse_deck
from deckprint.deckfile.writer import back_hash
from deckprint.errors import InputError, Problem, Problems
from deckprint.model import Deck, Face, Symbol
from deckprint.outputs.destination import Destination
from deckprint.outputs.folder import write_folder
from deckprint.outputs.printables import Printables
from deckprint.reporting import Reporter
from deckprint.sheets.backs import PATTERN_SYMBOLS
from deckprint.stages.nesting import card_symbols
from deckprint.stages.press import Press
from deckprint.support.files import Locator, read_text
from deckprint.symbols.loading import load_symbols, pixels_needed
from deckprint.wording.phrases import listing

_PRINT_SETTINGS = ("name", "card", "text", "sheet", "back", "print", "output")
_MOST_NAMED = 3
_MOVED = "If the files have moved, give the folder that the config was in with `--pictures`"


def reprint_cards(
    deck_json: str | os.PathLike[str],
    numbers: Iterable[int],
    output: Destination = None,
    pictures: Destination = None,
    reporter: Reporter | None = None,
) -> list[Path]:
    """`pictures` is the folder that the config's paths start from, if it has moved."""
    path, reporter = Path(deck_json), reporter or Reporter()
    if not os.path.lexists(path):
        raise InputError(
            f"there is no {path}; name the deck.json that `deckprint build` wrote beside sheets.pdf"
        )
    stored = parse_deck(read_text(path, MOST_DECK_BYTES), path)
    folder = Path(output) if output is not None else path.parent / "reprint"
    if os.path.lexists(folder / "deck.json"):
        raise InputError(
            f"{folder} holds a whole deck, which a reprint would replace; use another `--output`"
        )
    by_number = {card.number: card for card in stored.levels[0].cards}
    wanted = sorted(set(numbers))
    unknown = [number for number in wanted if number not in by_number]
    if unknown or not wanted:
        raise InputError(f"there is no card {listing(unknown) or 'given'}; choose from 1 to {len(by_number)}")
    stored.levels[0] = stored.levels[0]._replace(cards=tuple(by_number[number] for number in wanted))
    locator = _moved(stored, Path(pictures)) if pictures is not None else Locator(stored.base)
    try:
        printables = _restored(stored, locator, reporter)
    except InputError as error:
        gone = [problem for problem in error.problems if "does not exist" in problem.message]
        others = [problem for problem in error.problems if problem not in gone]
        more = f"{len(gone) - _MOST_NAMED} more files are missing. " if len(gone) > _MOST_NAMED else ""
        raise InputError(
            [*others, *gone[:_MOST_NAMED], *([Problem(more + _MOVED)] if gone else [])]
        ) from None
    formats = {"pdf", *printables.press.config.output.formats}
    return write_folder(folder, printables.files(formats), "reprint", reporter)


def _moved(stored: StoredDeck, folder: Path) -> Locator:
    """`folder` is the config's, or the pictures' own within it."""
    sources = (face.source for faces in stored.levels[-1].symbols for face in faces)
    files = [source.value for source in sources if source.kind == "picture"]
    return max(
        map(Locator, (folder, folder.resolve().parent)),
        key=lambda at: sum(bool(at.peek(file)) for file in files),
    )


def _restored(stored: StoredDeck, locator: Locator, reporter: Reporter) -> Printables:
    settings = {key: stored.settings[key] for key in _PRINT_SETTINGS if key in stored.settings}
    press = Press(validated(settings, Origin(locator)))
    press.check(Reporter())
    if back_hash(press.config) != stored.back_hash:
        raise InputError(_changed("the back's picture"))
    *outer, innermost = stored.levels
    has_pattern = press.back_style and press.back_style.pattern
    pattern = [faces[0] for faces in innermost.symbols[:PATTERN_SYMBOLS]] if has_pattern else []
    shown = [innermost.symbols[p.symbol][p.face] for card in innermost.cards for p in card.placements]
    faces = _load([*pattern, *shown], innermost, press, reporter)
    # A face that these cards do not show is never drawn, so any other may hold its place.
    symbols = tuple(
        Symbol(tuple(faces.get(face, faces[shown[0]]) for face in own)) for own in innermost.symbols
    )
    deck = Deck(press.config.name, innermost.design, innermost.room, symbols, innermost.cards)
    for level in reversed(outer):
        small = zip(card_symbols(deck, press.style), level.symbols, strict=False)
        symbols = tuple(Symbol((_as_stored(symbol.faces[0], own[0], level),)) for symbol, own in small)
        deck = Deck(deck.name, level.design, level.room, symbols, level.cards, deck)
    return Printables(deck, press, reporter, [faces[face] for face in pattern])


def _load(
    stored: list[StoredFace], level: StoredLevel, press: Press, reporter: Reporter
) -> dict[StoredFace, Face]:
    stored, pixels = list(dict.fromkeys(stored)), pixels_needed(press.shape, press.config.print.dpi)
    loaded = load_symbols([[face.source] for face in stored], press.config.locator, pixels, reporter)
    faces = {face: symbol.faces[0] for face, symbol in zip(stored, loaded, strict=True)}
    Problems(
        Problem(_changed(old.source.label)) for old, new in faces.items() if old.hash != new.content_hash
    ).raise_any()
    return {old: _as_stored(new, old, level) for old, new in faces.items()}


def _as_stored(face: Face, stored: StoredFace, level: StoredLevel) -> Face:
    """Positioned as it was then, even if this release would trace it differently."""
    return replace(face, anchor=stored.anchor, span=stored.span, outline=level.outlines[stored.outline])


def _changed(what: str) -> str:
    return f"{what} has changed since the deck was built; put the original picture or font back, or build a new deck"
