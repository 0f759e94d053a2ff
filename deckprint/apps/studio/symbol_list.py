"""The symbols as the page lists them, each loaded by itself so that a bad one fails alone, and how far they go."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from deckprint.apps.studio.edits import is_filler, words_of
from deckprint.apps.studio.picker import choices_for
from deckprint.apps.studio.problems import page_message, picture_remedies
from deckprint.apps.studio.scene import Json, Sprites
from deckprint.build import Pipeline
from deckprint.config.yaml_text import Value
from deckprint.deck.plan import Plan
from deckprint.deck.settings import DeckSettings
from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.problems import InputError, Problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Face, Source, Sources, Symbol
from deckprint.symbols import preflight
from deckprint.symbols.colouring import with_colours
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.loading import load_symbols
from deckprint.symbols.names.illustrating import illustrated
from deckprint.symbols.names.libraries import fetch_for
from deckprint.symbols.photos.original import Original
from deckprint.symbols.supply import Supply
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import read_bytes
from deckprint.system.threads import in_parallel

MOST_TILES = 300
_MOST_CANDIDATES = 3

_GROUP = 3  # faces; fewer are more likely meant as one symbol
_FEW_PHOTOS = 6  # with more, the search for small faces would take too long


@dataclass(frozen=True)
class SymbolList:
    settings: DeckSettings
    supply: Supply
    items: list[Value]  # `symbols`, as it is written
    listed: list[Sources]  # with the pictures that their words get
    loaded: list[Symbol | InputError]

    @classmethod
    def load(
        cls,
        supply: Supply,
        settings: DeckSettings,
        items: list[Value],
        loader: FaceLoader,
        reporter: Reporter,
    ) -> "SymbolList":
        def attempt(sources: Sources) -> Symbol | InputError:
            try:
                return load_symbols([sources], loader, Reporter())[0]
            except InputError as error:
                return error

        fetch_for(supply.meanings, reporter)
        found = illustrated(
            dict(enumerate(supply.listed[:MOST_TILES])), supply.meanings, settings.symbols, Reporter()
        )
        listed = with_colours(
            [tuple(face.translated(settings.symbols.language) for face in faces) for faces in found.values()],
            settings.symbols,
        )
        loader.prepare((source for sources in listed for source in sources), reporter)
        loaded = list(reporter.track("Reading symbols", in_parallel(attempt, listed), len(listed)))
        return cls(settings, supply, items, listed, loaded)

    def tiles(self, plan: Plan | None, warnings: Iterable[Problem], sprites: Sprites) -> list[Json]:
        """A theme shows only what the deck takes from it."""
        used = set(plan.casting.places) if plan else None
        if used is None or any(place not in used for place in range(len(self.supply.own[:MOST_TILES]))):
            warnings = [*warnings, *self._findings]
        remarks: dict[object, list[Problem]] = defaultdict(list)
        for warning in (case for found in warnings for case in found.cases):
            for subject in warning.subjects:
                # Beside its own tile, a symbol needs naming only together with a few others.
                own = warning if 1 < len(warning.subjects) < 5 else warning.about()
                remarks[subject.identity if isinstance(subject, Source) else None].append(own)
        return [
            self._tile(place, remarks, sprites) | {"spare": used is not None and place not in used}
            for place in range(len(self.listed))
            if place < len(self.supply.own) or (used and place in used)
        ]

    def _tile(self, place: int, remarks: Mapping[object, list[Problem]], sprites: Sprites) -> Json:
        sources, symbol, typed = self.listed[place], self.loaded[place], self.supply.listed[place]
        source, seen = typed[0], self._item_of(place)
        faces, errors = (symbol.faces, ()) if isinstance(symbol, Symbol) else ((), symbol.problems)
        is_file = source.takes_overrides and len(typed) == 1 and not self._was_a_word(place)
        override = self._override_key(source) if is_file else None
        is_item = seen and not is_file and not is_filler(seen["was"]) and place not in self.supply.rows
        warnings = {page_message(found): found for own in sources for found in remarks.get(own.identity, ())}
        return {
            "key": f"{source.kind} {source.typed_name}",
            "place": place,
            "name": sources[0].name,
            "typed": source.typed_name,
            "value": source.value,
            "override": override,
            "item": seen["index"] if seen and is_item else None,
            "seen": seen,
            "list": self.supply.rows[place].file if place in self.supply.rows else None,
            "isFiller": place >= len(self.supply.own),
            "look": _look(source),
            "photo": _photo(source, faces[0] if faces else None) if is_file else None,
            "row": self._row(place, seen, faces, sprites),
            **_shown(faces, sprites),
            "error": "\n".join(page_message(error.about()) for error in errors) or None,
            "warnings": list(warnings),
            "remedies": [
                one for found in warnings.values() if override for one in picture_remedies(found, override)
            ],
        }

    def _item_of(self, place: int) -> Json | None:
        """The item of the config that it comes from, as the routes take it."""
        index = int(self.supply.keys[place].partition(".")[2]) if place < len(self.supply.keys) else None
        return (
            {"index": index, "was": self.items[index]}
            if index is not None and index < len(self.items)
            else None
        )

    def _was_a_word(self, place: int) -> bool:
        return self.supply.listed[place][0].name in self.settings.symbols.text.pictures

    def _row(self, place: int, seen: Json | None, faces: Iterable[Face], sprites: Sprites) -> Json | None:
        """Its line in the table of words."""
        typed = self.supply.listed[place]
        words = [face.value for face in typed if face.is_lettering] or [typed[0].name] * self._was_a_word(
            place
        )
        if not words or not seen or is_filler(seen["was"]):
            return None
        is_listed, meaning = place in self.supply.rows, self.supply.meanings.get(place)
        picture = next((face for face in faces if not face.source.is_lettering), None)
        candidates = meaning.pictures[:_MOST_CANDIDATES] if meaning and not picture else ()
        language = self.settings.symbols.words_language
        return {
            "cells": words if is_listed else words_of(seen["was"]),
            "word": next(
                (face.value for face in typed if face.word),
                None if typed[0].is_lettering else words[0],
            ),
            "isEditable": not is_listed
            and len(words_of(seen["was"])) >= len(typed) - self._was_a_word(place),
            "picture": picture and sprites.reference(picture.art),
            "candidates": [one for sign in candidates for one in islice(choices_for(sign, language), 1)],
        }

    def _override_key(self, source: Source) -> str:
        """The key that the config already uses for this picture, or the shortest that names it alone."""
        if source.part_name:
            return source.part_name
        file = PurePosixPath(source.value)
        own = [source.value, *([file.name, file.stem] if self._file_names[file.name] == 1 else [])]
        own = [key for key in own if key not in self._part_names]
        return next((key for key in own if key in self.settings.symbols.overrides), own[min(1, len(own) - 1)])

    @cached_property
    def _part_names(self) -> set[str | None]:
        return {sources[0].part_name for sources in self.supply.listed}

    @cached_property
    def _file_names(self) -> Counter[str]:
        return Counter(PurePosixPath(sources[0].value).name for sources in self.supply.listed)

    @cached_property
    def _findings(self) -> list[Problem]:
        """The pipeline looks only at symbols that are in a deck."""
        own = self.loaded[: len(self.supply.own)]
        readable = [symbol for symbol in own if isinstance(symbol, Symbol)]
        return [*preflight.twins(readable), *preflight.findings(readable, self.settings.symbols.ground)]


def filler_tiles(pipeline: Pipeline, listed: int, sprites: Sprites) -> Iterator[Json]:
    """For those that `symbols` does not name. Each has the item that would name it under `design.filler`."""
    plan = pipeline.plan
    symbols = zip(plan.casting.places, pipeline.symbols[:: plan.designs[0].colourings], strict=True)
    for place, symbol in sorted(symbols, key=lambda pair: pair[0]):
        if listed <= place < MOST_TILES and symbol.is_filler:
            yield {
                "key": f"filler {place}",
                "place": place,
                "name": symbol.name,
                "typed": symbol.faces[0].source.typed_name,
                "filler": _item_for([face.source for face in symbol.faces]),
                "isFiller": True,
                **_shown(symbol.faces, sprites),
                "item": None,
                "warnings": [],
                "remedies": [],
            }


def _shown(faces: Sequence[Face], sprites: Sprites) -> Json:
    """A tile has its name beneath it, and no room for words beside a picture."""
    pictures = [face for face in faces if not face.source.is_lettering]
    return {
        "faces": [sprites.reference(face.art) for face in faces],
        "likeness": [sprites.reference(face.art) for face in pictures or faces[-1:]],
    }


def _item_for(faces: Sequence[Source]) -> object:
    """A ready-made picture gets its words again by itself."""
    if picture := next((face for face in faces if face.choice), None):
        return picture.value if emoji_file(picture.value) else {picture.record()["kind"]: picture.value}
    items = [
        {"file" if face.file else "text" if face.word else "math": face.value}
        for face in faces
        if not face.is_geometric
    ]
    return {"faces": items} if len(items) > 1 else next(iter(items), {"builtin": "shapes"})


def _look(source: Source) -> Json:
    own = source.record()
    look = {key: own.get(key) for key in ("crop", "background", "zoom", "rank")}
    return look | {"focus": own["focus"] if isinstance(own.get("focus"), tuple) else (0.5, 0.5)}


def _photo(source: Source, face: Face | None) -> Json | None:
    """What cropping and the brush start from. None for a drawing that has no pixels."""
    if not source.file or source.value.lower().endswith((".svg", ".svgz", ".pdf")):
        return None
    framing = face and face.framing
    return {
        "head": source.part,
        "keep": source.record().get("keep", ()),
        "drop": source.record().get("drop", ()),
        "strokes": source.record().get("mask"),
        "window": framing and framing.window,
        "cover": framing and framing.mask and f"data:image/png;base64,{b64encode(framing.mask).decode()}",
    }


def group_photos(listed: Sequence[Sources], loader: FaceLoader, reporter: Reporter) -> Iterator[Json]:
    """Only once the model for faces is on this computer."""
    photos = [faces[0] for faces in listed if len(faces) == 1 and faces[0].file and not faces[0].part]
    if not photos or not loader.finder.knows_people:
        return
    for source in reporter.track("Looking for group photos", photos, len(photos)):
        with suppress(InputError):
            content = read_bytes(loader.locator.existing(source.value), MOST_PICTURE_BYTES)
            if sniff(content[:HEAD_BYTES]) == "bitmap":
                people = loader.finder.people(Original(content), thorough=len(photos) <= _FEW_PHOTOS)
                if len(people) >= _GROUP:
                    yield {"value": source.value, "name": source.label, "faces": len(people)}
