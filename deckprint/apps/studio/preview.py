"""The last preview's faces, which make a change of style instant."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from deckprint.apps.studio.config_file import ConfigFile, revision_of
from deckprint.apps.studio.edits import is_filler, items_in
from deckprint.apps.studio.problems import for_the_page, once_each, problem_list, problems_of
from deckprint.apps.studio.scene import Json, Sprites, scene
from deckprint.apps.studio.state import PageReporter, PageState
from deckprint.apps.studio.symbol_list import MOST_TILES, SymbolList, group_photos, meter
from deckprint.build import Build, Pipeline
from deckprint.config.loading import examined
from deckprint.config.root import Config
from deckprint.deck.plan import Plan, supply_for
from deckprint.deck.settings import deck_settings
from deckprint.messages.problems import DeckprintError, InputError, Problem, Problems
from deckprint.messages.reporting import Reporter
from deckprint.messages.sentences import counted
from deckprint.model import Deck, Face, Source
from deckprint.print.cards import trimmed_page
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.files import Locator
from deckprint.system.watching import signature

Faces = dict[object, Face | InputError]

_FIRST_CARDS = 6
_MOST_PLACEMENTS = 1400  # a browser draws this many symbols without stalling
_SHEETS = 4
_SHOWN_BY_THE_LISTS = ("list-", "sheet-", "override-")  # the starts of codes


@dataclass
class _RememberingLoader(FaceLoader):
    recent: Faces = field(default_factory=dict)
    older: Faces = field(default_factory=dict)

    def face(self, source: Source) -> Face:
        paths = [path for file in source.paths if (path := self.locator.peek(file))]
        self.locator.seen.update(paths)  # so that they are watched, though they may not be read
        key = source, self.pixels, self.finder, tuple(map(signature, paths))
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
    record: ConfigFile
    board: PageState
    sprites: Sprites = field(default_factory=Sprites)
    shown: tuple[Deck, Config] | None = None
    _memory: RecentFaces = field(default_factory=RecentFaces)
    _geometry: object = None

    def run(self, text: str, locator: Locator, listener: PageReporter) -> None:
        self.shown = None
        self.board.post(locked=self.record.lock_file.exists())
        locator.seen.add(self.record.lock_file)
        try:
            # A mistake in one key must not leave the controls and the symbols as they were before it.
            config, mistakes = examined(text, self.record.path, locator=locator)
            items = items_in(text) if config.symbols else []
            fillers = [
                next(iter(item.values())) for item in items if isinstance(item, dict) and is_filler(item)
            ]
            settings = config.model_dump(mode="json", exclude={"symbols"})
            self.board.post(settings=settings, own=config.symbols is not None, filler=next(iter(fillers), ""))
            with config.origin.locating():
                self._deck(config, mistakes, text, listener)
        except DeckprintError as error:
            problems = problem_list(once_each(problems_of(error)), text)
            self.board.post(problems=problems, warnings=[], notes=[], groups=[])

    def _deck(self, config: Config, mistakes: list[Problem], text: str, listener: PageReporter) -> None:
        problems = Problems(mistakes)
        with problems.gather():
            if any(mistake.key.startswith("symbols") for mistake in mistakes):
                raise InputError([])
            settings = deck_settings(config, Reporter())
            supply, loader = supply_for(settings, listener), self._memory.loader(settings.symbols)
            shelf = SymbolList.load(supply, settings, items_in(text), loader, listener)
            self._cards(config, shelf, revision_of(text), loader, bool(mistakes), listener)
        problems.raise_any()
        general = (
            found for found in listener.found if not any(isinstance(one, Source) for one in found.subjects)
        )
        notes = [
            note for note in for_the_page(listener.noted) if not note.code.startswith(_SHOWN_BY_THE_LISTS)
        ]
        self.board.post(warnings=problem_list(general, text), notes=problem_list(notes, text))
        self.board.post(groups=list(group_photos(supply.listed[:MOST_TILES], loader, listener)))

    def _cards(
        self,
        config: Config,
        shelf: SymbolList,
        revision: str,
        loader: FaceLoader,
        has_mistakes: bool,
        listener: PageReporter,
    ) -> None:
        pipeline = None

        def post_shelf(untold: Iterable[Problem] = ()) -> None:
            plan = pipeline and pipeline.plan
            self.board.post(
                tiles=shelf.tiles(plan, [*listener.found, *untold], self.sprites),
                listed=revision,
                meter=meter(shelf.settings, shelf.supply, plan, self.record.lock_file.exists()),
            )

        try:
            if not has_mistakes:
                pipeline = Pipeline(config, self.record.output_folder, listener, shelf.supply, loader)
                design, geometry = pipeline.plan.designs[-1], _geometry_of(pipeline)
                shown = min(len(design.cards), max(2, _MOST_PLACEMENTS // design.symbols_per_card))
                if geometry != self._geometry:
                    post_shelf(pipeline.early_warnings)
                    if shown > 2 * _FIRST_CARDS and not pipeline.plan.lock:
                        before = len(listener.found)
                        with suppress(InputError):  # the whole deck gives its mistakes all at once
                            self._post(pipeline, pipeline.packed(_FIRST_CARDS), shown)
                        # The other cards have a say in what is too small or too large.
                        del listener.found[before:]
                build = pipeline.packed(shown)
                self._post(pipeline, build, shown)
                self.board.post(changed=build.changed or [])
                self._geometry, self.shown = geometry, (build.deck, config)
        except DeckprintError:
            post_shelf()
            raise
        post_shelf()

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
        self.board.post(
            problems=[],
            cards={"scenes": cards, **_handles(deck, pipeline.plan), "shown": shown, "total": total},
            back=back,
        )
        if len(deck.cards) < shown:
            return
        try:
            sheets = printables.sheets
        except InputError:  # a card for a shop need not fit the paper
            self.board.post(sheets=[], summary=deck.design.parameters)
            return
        imposition, count = sheets.imposition, pipeline.outputs.settings.sheet_count(total)
        packed = count if shown == total else max(1, shown // len(imposition.slots))
        pages = islice(
            printables.sheet_pages(total),
            min(_SHEETS, packed * imposition.pages_per_sheet),
        )
        paper = f"{counted(count, 'sheet')} of {imposition.paper.name}"
        self.board.post(
            sheets=[scene(page, self.sprites, {}) for page in pages],
            summary=f"{deck.design.parameters} · {paper}",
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
