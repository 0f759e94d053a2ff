"""Replacing lost cards from the placements in deck.json. Nothing is packed again."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from deckprint.config.keys import without_unknown_keys
from deckprint.config.loading import validated
from deckprint.config.presets import FORMATS
from deckprint.config.root import Config, Destination, Origin
from deckprint.deck.earlier import REPRINT, find_record
from deckprint.deck.fingerprint import fingerprint
from deckprint.deck.reading import StoredDeck, on_card, read_deck, require_rule
from deckprint.deck.reprint import Relocator, faces_needed, new_pattern, restored_deck
from deckprint.deck.settings import deck_settings
from deckprint.drawing.svg_cleaning import is_same_picture
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter, WorstFirst
from deckprint.model import PATTERN_SYMBOLS
from deckprint.print.cards import set_name
from deckprint.print.job import prepare_outputs
from deckprint.print.outputs import Job
from deckprint.print.settings import output_settings
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.system.files import Locator
from deckprint.system.folders import File, write_folder

_PRINT_SETTINGS = ("name", "sets", "language", "colors", "card", "text", "sheet", "back", "print")
_MOST_NAMED = 3


def reprint_cards(
    deck_json: str | os.PathLike[str],
    numbers: Iterable[int],
    output: Destination = None,
    pictures: Destination = None,
    reporter: Reporter | None = None,
    sets: Iterable[str] = (),
) -> list[Path]:
    """`deck_json` may also be its folder, or the deck's fingerprint. `pictures` is a folder to search for its files.

    `sets` are the letters of the sets that lack the cards; by default, all do.
    """
    reporter = reporter or Reporter()
    path = find_record(deck_json, reporter)
    stored = read_deck(path)
    stored = replace(
        stored, fingerprint=stored.fingerprint or fingerprint(stored, Locator(stored.base), as_before=True)
    )
    folder = Path(output) if output is not None else path.parent / REPRINT
    if os.path.lexists(folder / "deck.json"):
        raise InputError("reprint-over-deck", folder=folder)
    by_number = {card.number: card for card in stored.levels[0].cards}
    wanted = sorted(set(numbers))
    unknown = [number for number in wanted if number not in by_number]
    if unknown or not wanted:
        raise InputError("no-such-card", unknown=unknown, count=len(by_number))
    require_rule(stored)
    stored.levels[0] = stored.levels[0]._replace(cards=tuple(by_number[number] for number in wanted))
    with WorstFirst(reporter) as worst_first:
        relocator = Relocator(stored, None if pictures is None else Path(pictures), worst_first)
        try:
            files = _files(stored, _config_of(stored, path, relocator), relocator, list(sets), worst_first)
        except InputError as error:
            raise _with_advice(error, pictures) from None
        return write_folder(folder, files, REPRINT, worst_first)


def _with_advice(error: InputError, searched: Destination) -> InputError:
    gone = [one for one in error.problems if one.code == "file-missing"]
    if not gone:
        return error
    others, more = (
        [one for one in error.problems if one.code != "file-missing"],
        len(gone[_MOST_NAMED:]) or None,
    )
    advice = (
        problem("pictures-may-have-moved", more=more)
        if searched is None
        else problem("pictures-not-found", more=more, folder=searched)
    )
    return InputError([*others, *gone[:_MOST_NAMED], advice])


def _config_of(stored: StoredDeck, path: Path, relocator: Relocator) -> Config:
    """The settings that bear on printing, less any that a later release has added."""
    settings = without_unknown_keys(
        {key: stored.settings[key] for key in _PRINT_SETTINGS if key in stored.settings}
    )
    formats = [name for name in stored.formats if name in FORMATS and FORMATS[name].is_reprinted]
    settings = relocator.settings(settings)
    origin = Origin(relocator.locator, path.name)
    return validated(settings | {"output": {"formats": ["pdf", *formats]}}, origin)


def _set_numbers(letters: list[str], count: int) -> tuple[int, ...]:
    names = [set_name(number) for number in range(count)]
    if unknown := [letter for letter in letters if letter.upper() not in names]:
        raise InputError("no-such-set", unknown=unknown, last=names[-1] if count > 1 else None)
    return tuple(sorted({names.index(letter.upper()) for letter in letters}))


def _files(
    stored: StoredDeck, config: Config, relocator: Relocator, sets: list[str], reporter: Reporter
) -> Iterator[File]:
    own = deck_settings(config, reporter)
    if not is_same_picture(stored.back_hash, own.hash_of("back.image")):
        raise InputError("back-changed")
    if config.card.image and not is_same_picture(stored.image_hash, own.hash_of("card.image")):
        raise InputError("image-changed")
    settings = output_settings(config, own.symbols, reporter, is_reprint=True)
    settings = replace(settings, chosen_sets=_set_numbers(sets, config.sets))
    pattern = PATTERN_SYMBOLS if settings.back and settings.back.style.pattern and not stored.pattern else 0
    stored = on_card(stored, settings.card.room)
    stored = relocator.deck(stored, faces_needed(stored, pattern))
    deck = restored_deck(
        config.name, stored, FaceLoader.of(own.symbols), settings.card.style, pattern, reporter
    )
    deck = replace(deck, pattern=new_pattern(deck, config.print.dpi) if pattern else stored.pattern)
    sources = [tuple(face.source for face in symbol.faces) for symbol in deck.levels[-1].symbols]
    outputs = prepare_outputs(Job(settings, deck.design, sources, reporter, chosen_cards=len(deck.cards)))
    return outputs.files(outputs.printables(deck, reporter, stored.fingerprint))
