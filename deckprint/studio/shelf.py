"""The symbols as the page lists them, each loaded by itself so that a bad one fails alone."""

import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from deckprint.config.model import Config
from deckprint.designs.kinds import KINDS
from deckprint.errors import DeckprintError, InputError
from deckprint.model import Source, Symbol
from deckprint.reporting import Reporter
from deckprint.stages.plan import request_for
from deckprint.studio.scene import Json, Sprites
from deckprint.support.files import signature
from deckprint.support.parallel import in_parallel
from deckprint.symbols.lister import Sources
from deckprint.symbols.loading import load_symbols
from deckprint.symbols.preflight import Finding
from deckprint.wording.phrases import counted

MOST_TILES = 300


@dataclass
class Loader:
    """Remembers the last symbols, which makes a change of style instant."""

    _recent: dict[object, Symbol | InputError] = field(default_factory=dict)
    _older: dict[object, Symbol | InputError] = field(default_factory=dict)

    def begin(self) -> None:
        """Forgets whatever the last round did not use."""
        if self._recent:
            self._older, self._recent = self._recent, {}

    def load(
        self, supply: Sequence[Sources], config: Config, pixels: int, reporter: Reporter
    ) -> list[Symbol | InputError]:
        def attempt(sources: Sources) -> Symbol | InputError:
            files = [source.value if source.kind == "picture" else source.font for source in sources]
            paths = [config.locator.peek(file) for file in files if file]
            key = sources, pixels, tuple(path and signature(path) for path in paths)
            try:
                known = self._recent.get(key) or self._older.get(key)
                self._recent[key] = known or load_symbols([sources], config.locator, pixels, Reporter())[0]
            except InputError as error:
                self._recent[key] = error
            return self._recent[key]

        return list(reporter.track("Reading symbols", in_parallel(attempt, supply), len(supply)))


def tiles(
    supply: Sequence[Sources],
    loaded: Sequence[Symbol | InputError],
    findings: Iterable[Finding],
    used: Container[tuple[str, str]] | None,
    config: Config,
    sprites: Sprites,
) -> list[Json]:
    remarks: dict[tuple[str, str], list[str]] = defaultdict(list)
    for finding in findings:
        for face in finding.faces:
            remarks[face.source.kind, face.source.value].append(
                str(finding) if 1 < len(finding.faces) < 5 else finding.message
            )
    names = [PurePosixPath(sources[0].value).name for sources in supply]
    listed: list[Json] = []
    for sources, symbol in zip(supply, loaded, strict=True):
        source = sources[0]
        is_file = source.kind in ("picture", "builtin") and len(sources) == 1
        listed.append(
            {
                "name": source.name,
                "kind": source.kind if len(sources) == 1 else "faces",
                "value": source.value,
                "override": _override_key(source, config, names) if is_file else None,
                "item": None if is_file else _item_index(source, config),
                "look": {key: getattr(source, key) for key in ("crop", "background", "zoom", "focus")},
                "faces": [sprites.reference(face.art) for face in symbol.faces]
                if isinstance(symbol, Symbol)
                else [],
                "error": None if isinstance(symbol, Symbol) else str(symbol),
                "warnings": list(
                    dict.fromkeys(text for own in sources for text in remarks[own.kind, own.value])
                ),
                "spare": used is not None and (source.kind, source.value) not in used,
            }
        )
    return listed


def meter(config: Config, count: int | None, cards: int | None) -> Json:
    """What so many pictures make, and the sizes to choose from."""
    try:
        options = KINDS[config.design.kind](request_for(config))
    except DeckprintError:
        options = []
    sizes = [
        {
            "order": option.per_card - 1,
            "cards": option.cards,
            "perCard": option.per_card,
            "pictures": option.pictures,
        }
        for option in options[:10]
        if option.setting.startswith("order")
    ]
    if count is None:
        return {"text": "Built-in shapes: as many as the deck needs", "share": 1, "sizes": sizes}
    larger = next((option for option in options if option.pictures > count), None)
    made = cards or next((option.cards for option in reversed(options) if option.pictures <= count), None)
    now = f"a deck of {made:,} cards now" if made else "no deck yet"
    then = f"; {larger.pictures - count:,} more for {larger.cards:,}{' cards' * (not made)}" if larger else ""
    return {
        "text": f"{counted(count, 'picture')}: {now}{then}",
        "share": count / larger.pictures if larger else 1,
        "sizes": sizes,
    }


def _override_key(source: Source, config: Config, names: list[str]) -> str:
    """The key that the config already uses for this picture, or the shortest that names it alone."""
    file = PurePosixPath(source.value)
    own = [source.value, *([file.name, file.stem] if names.count(file.name) == 1 else [])]
    return next((key for key in own if key in config.pictures.overrides), own[min(1, len(own) - 1)])


def _item_index(source: Source, config: Config) -> int | None:
    """Where the config's own list has this symbol; None if it comes from a file."""
    for at, item in enumerate(config.symbols or ()):
        first = item.faces[0] if item.faces else item
        typed = first.guess or first.text or first.picture or first.file or first.builtin or ""
        if unicodedata.normalize("NFC", typed).strip() == unicodedata.normalize("NFC", source.value):
            return at
    return None
