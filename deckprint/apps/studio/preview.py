"""The state that the page shows and waits on, and the last preview's faces, which make a change of style instant."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from threading import Condition

from deckprint.apps.studio.config_file import ConfigFile, revision_of
from deckprint.apps.studio.edits import is_filler, items_in
from deckprint.apps.studio.problems import for_the_page, once_each, problem_list, problems_of
from deckprint.apps.studio.scene import Json, Sprites, scene
from deckprint.apps.studio.sizes import meter
from deckprint.apps.studio.symbol_list import MOST_TILES, SymbolList, filler_tiles, group_photos
from deckprint.build import Build, Pipeline
from deckprint.config.loading import examined
from deckprint.config.root import Config
from deckprint.deck.plan import Plan, supply_for
from deckprint.deck.settings import deck_settings
from deckprint.messages.problems import DeckprintError, InputError, Problem, Problems, counted
from deckprint.messages.reporting import Reporter
from deckprint.model import Deck, Face, Source
from deckprint.print.cards import trimmed_page
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.files import Locator, signature

Faces = dict[object, Face | InputError]

_FIRST_CARDS = 6
_MOST_PLACEMENTS = 1400  # a browser draws this many symbols without stalling
_SHEETS = 4
_SHOWN_BY_THE_LISTS = ("list-", "sheet-", "override-")  # the starts of codes


class PageState:
    def __init__(self) -> None:
        self._changed = Condition()
        self._values: Json = {}
        self._versions: dict[str, int] = {}
        self._version = 0

    def post(self, **values: object) -> None:
        with self._changed:
            fresh = {
                name: value
                for name, value in values.items()
                if name not in self._values or self._values[name] != value
            }
            self._version += bool(fresh)
            self._values |= fresh
            self._versions |= dict.fromkeys(fresh, self._version)
            self._changed.notify_all()

    def since(self, version: int, patience: float) -> Json:
        """Only what has changed; waits for a change if there is none yet."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != version, patience)
            changes = {
                name: self._values[name] for name, posted in self._versions.items() if posted > version
            }
            return {"version": self._version, "changes": changes}


class PageReporter(Reporter):
    """Keeps warnings and notes as data."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Problem] = []
        self.noted: list[Problem] = []

    def note_of(self, problem: Problem) -> None:
        self.noted.append(problem)

    def warn_of(self, problem: Problem) -> None:
        self.found.append(problem)


@dataclass
class _RememberingLoader(FaceLoader):
    recent: Faces = field(default_factory=dict)
    older: Faces = field(default_factory=dict)

    def face(self, source: Source) -> Face:
        paths = [path for file in source.paths if (path := self.locator.peek(file))]
        self.locator.seen.update(paths)  # so that they are watched, though they may not be read
        key = (
            source,
            self.pixels,
            self.finder,
            source.file and self.finder.can_point,
            tuple(map(signature, paths)),
        )
        try:
            known = self.recent.get(key) or self.older.get(key) or super().face(source)
        except InputError as error:
            known = error
        self.recent[key] = known
        if isinstance(known, InputError):
            raise known
        return known


@dataclass
class RecentFaces:
    _recent: Faces = field(default_factory=dict)
    _older: Faces = field(default_factory=dict)

    def loader(self, settings: SymbolSettings) -> FaceLoader:
        """Forgets whatever the last round did not use."""
        if self._recent:
            self._older, self._recent = self._recent, {}
        return _RememberingLoader(**vars(FaceLoader.of(settings)), recent=self._recent, older=self._older)


@dataclass
class Previewer:
    config_file: ConfigFile
    page_state: PageState
    sprites: Sprites = field(default_factory=Sprites)
    shown: tuple[Deck, Config] | None = None
    _memory: RecentFaces = field(default_factory=RecentFaces)
    _geometry: object = None

    def run(self, text: str, locator: Locator, reporter: PageReporter) -> None:
        self.shown = None
        self.page_state.post(locked=self.config_file.lock_file.exists())
        locator.seen.add(self.config_file.lock_file)
        try:
            # A mistake in one key must not leave the controls and the symbols as they were before it.
            config, mistakes = examined(text, self.config_file.path, locator=locator)
            items = items_in(text) if config.symbols else []
            fillers = [
                next(iter(item.values())) for item in items if isinstance(item, dict) and is_filler(item)
            ]
            settings = config.model_dump(mode="json", exclude={"symbols"})
            with suppress(DeckprintError):  # a faulty translation is reported below
                settings["printed_name"] = config.printed_name
            self.page_state.post(
                settings=settings,
                configured=revision_of(text),
                own=config.symbols is not None,
                filler=next(iter(fillers), ""),
            )
            with config.origin.locating():
                self._deck(config, mistakes, text, reporter)
        except DeckprintError as error:
            problems = problem_list(once_each(problems_of(error)), text)
            self.page_state.post(problems=problems, warnings=[], notes=[], groups=[])

    def _deck(self, config: Config, mistakes: list[Problem], text: str, reporter: PageReporter) -> None:
        problems = Problems(mistakes)
        with problems.gather():
            if any(mistake.key.startswith("symbols") for mistake in mistakes):
                raise InputError([])
            settings = deck_settings(config, Reporter())
            supply, loader = supply_for(settings, reporter), self._memory.loader(settings.symbols)
            symbols = SymbolList.load(supply, settings, items_in(text), loader, reporter)
            self._cards(config, symbols, revision_of(text), loader, bool(mistakes), reporter)
        problems.raise_any()
        general = (
            found for found in reporter.found if not any(isinstance(one, Source) for one in found.subjects)
        )
        notes = [
            note for note in for_the_page(reporter.noted) if not note.code.startswith(_SHOWN_BY_THE_LISTS)
        ]
        self.page_state.post(warnings=problem_list(general, text), notes=problem_list(notes, text))
        self.page_state.post(groups=list(group_photos(supply.listed[:MOST_TILES], loader, reporter)))

    def _cards(
        self,
        config: Config,
        symbols: SymbolList,
        revision: str,
        loader: FaceLoader,
        has_mistakes: bool,
        reporter: PageReporter,
    ) -> None:
        pipeline = None

        def post_symbols(untold: Iterable[Problem] = ()) -> None:
            plan = pipeline and pipeline.plan
            self.page_state.post(
                tiles=[
                    *symbols.tiles(plan, [*reporter.found, *untold], self.sprites),
                    *(filler_tiles(pipeline, len(symbols.supply.listed), self.sprites) if pipeline else ()),
                ],
                listed=revision,
                meter=meter(symbols.settings, symbols.supply, plan, self.config_file.lock_file.exists()),
            )

        try:
            if not has_mistakes:
                pipeline = Pipeline(config, self.config_file.output_folder, reporter, symbols.supply, loader)
                design, geometry = pipeline.plan.designs[-1], _geometry_of(pipeline)
                shown = min(len(design.cards), max(2, _MOST_PLACEMENTS // design.symbols_per_card))
                if geometry != self._geometry:
                    post_symbols(pipeline.early_warnings)
                    if shown > 2 * _FIRST_CARDS and not pipeline.plan.lock:
                        before = len(reporter.found)
                        with suppress(InputError):  # the whole deck gives its mistakes all at once
                            self._post(pipeline, pipeline.packed(_FIRST_CARDS), shown)
                        # The other cards have a say in what is too small or too large.
                        del reporter.found[before:]
                build = pipeline.packed(shown)
                self._post(pipeline, build, shown)
                self.page_state.post(changed=build.changed or [])
                self._geometry, self.shown = geometry, (build.deck, config)
        except DeckprintError:
            post_symbols()
            raise
        post_symbols()

    def _post(self, pipeline: Pipeline, build: Build, shown: int) -> None:
        deck = build.deck
        printables, shape, total = (
            pipeline.outputs.printables(deck, Reporter(), build.fingerprint),
            deck.room.shape,
            len(deck.design.cards),
        )
        numbers = {face.art.key: at for at, symbol in enumerate(deck.symbols) for face in symbol.faces}
        cards = [
            scene(trimmed_page(side, shape), self.sprites, numbers)
            for side in islice(printables.in_sets(printables.fronts), len(deck.cards))
        ]
        back = printables.back and scene(trimmed_page(printables.back, shape), self.sprites, {})
        self.page_state.post(
            problems=[],
            cards={"scenes": cards, **_handles(deck, pipeline.plan), "shown": shown, "total": total},
            back=back,
        )
        if len(deck.cards) < shown:
            return
        try:
            sheets = printables.sheets
        except InputError:  # a card for a shop need not fit the paper
            self.page_state.post(sheets=[], summary=deck.design.parameters)
            return
        imposition, count = sheets.imposition, pipeline.outputs.settings.sheet_count(total)
        packed = count if shown == total else max(1, shown // len(imposition.slots))
        pages = islice(
            printables.sheet_pages(total),
            min(_SHEETS, packed * imposition.pages_per_sheet),
        )
        paper = f"{counted(count, 'sheet')} of {imposition.paper.name}"
        self.page_state.post(
            sheets=[scene(page, self.sprites, {}) for page in pages],
            summary=deck.design.parameters + ("" if printables.settings.printing.shop else f" · {paper}"),
        )


def _handles(deck: Deck, plan: Plan) -> Json:
    """What dragging needs: where each symbol lies, its outlines in thousandths, and its place among the tiles."""
    shown = sorted({at.symbol for card in deck.cards for at in card.placements})
    outlines = {
        symbol: [
            (1000 * face.outline.points).astype(int).ravel().tolist() for face in deck.symbols[symbol].faces
        ]
        for symbol in shown
    }
    is_plain = not deck.inner and deck.design.colourings == 1
    return {
        "poses": [{at.symbol: [*at[3:], at.face] for at in card.placements} for card in deck.cards],
        "outlines": outlines,
        "places": plan.casting.places if is_plain else [],
    }


def _geometry_of(pipeline: Pipeline) -> object:
    """Changes whenever the cards will have to be packed again."""
    faces = [(face.outline.key, face.source.size) for symbol in pipeline.symbols for face in symbol.faces]
    return (
        pipeline.outputs.settings.card.room,
        replace(pipeline.settings.layout, reshuffle=()),
        pipeline.plan.designs,
        faces,
    )
