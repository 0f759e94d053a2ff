"""One pass of the pipeline for the page: the same stages as a build, posted as they finish."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from deckprint.config.loading import parse_config
from deckprint.config.model import Config
from deckprint.errors import DeckprintError, InputError, Problem, Problems
from deckprint.model import Deck, Symbol
from deckprint.outputs.extra_files import check_extras
from deckprint.outputs.printables import Printables
from deckprint.reporting import Reporter
from deckprint.sheets.cards import trimmed_page
from deckprint.stages.assemble import layout_options, pack_deck
from deckprint.stages.nesting import printed_sizes
from deckprint.stages.plan import Plan, plan_deck
from deckprint.stages.press import Press
from deckprint.stages.supply import dressed, list_supply
from deckprint.studio.board import Board
from deckprint.studio.record import Record
from deckprint.studio.scene import Json, Sprites, scene
from deckprint.studio.shelf import MOST_TILES, Loader, meter, tiles
from deckprint.support.files import Locator
from deckprint.symbols import preflight
from deckprint.symbols.loading import pixels_needed
from deckprint.symbols.preflight import Finding
from deckprint.wording.phrases import counted

_FIRST_CARDS = 6
_MOST_PLACEMENTS = 1400  # a browser draws this many symbols without stalling
_SHEETS = 4


def problem_list(problems: Sequence[Problem]) -> list[Json]:
    return [{"message": problem.message, "key": problem.key, "line": problem.line} for problem in problems]


@dataclass
class Previewer:
    record: Record
    board: Board
    sprites: Sprites = field(default_factory=Sprites)
    _loader: Loader = field(default_factory=Loader)
    _geometry: object = None

    def run(self, text: str, locator: Locator, reporter: Reporter) -> None:
        try:
            config = parse_config(text, self.record.path, locator=locator)
            self.board.post(
                settings=config.model_dump(mode="json", exclude={"symbols"}), own=config.symbols is not None
            )
            with config.origin.locating():
                self._deck(config, reporter)
        except DeckprintError as error:
            problems = error.problems if isinstance(error, InputError) else [Problem(str(error))]
            self.board.post(problems=problem_list(problems), warnings=[])

    def _deck(self, config: Config, reporter: Reporter) -> None:
        press, problems, plan = Press(config), Problems(), None
        pixels = pixels_needed(press.shape, config.print.dpi)
        supply = list_supply(config, Reporter())
        with problems.gather():
            plan = plan_deck(config, reporter)
            press.check(reporter)
            check_extras(press, plan.designs[-1])
        self._loader.begin()
        listed = dressed(supply.listed[:MOST_TILES], config)
        loaded = self._loader.load(listed, config, pixels, reporter)
        readable = [symbol for symbol in loaded if isinstance(symbol, Symbol)]
        findings = [*preflight.twins(readable), *preflight.findings(readable, config.card.background)]
        used = {(face.kind, face.value) for faces in plan.sources for face in faces} if plan else None
        summary = meter(config, supply.count, len(plan.designs[-1].cards) if plan else None)

        def post_tiles(more: Sequence[Finding]) -> None:
            self.board.post(
                tiles=tiles(listed, loaded, [*findings, *more], used, config, self.sprites), meter=summary
            )

        try:
            problems.raise_any()
            assert plan
            if self._shape_of(plan, press) != self._geometry:
                post_tiles([])
            deck = self._cards(plan, self._symbols(plan, config, pixels, reporter), press, reporter)
        except InputError:
            post_tiles([])
            raise
        post_tiles(list(preflight.size_findings(printed_sizes(deck))))
        own = [Problem(message) for message in reporter.warnings]
        self.board.post(warnings=problem_list([*map(config.origin.located, config.origin.warnings), *own]))

    def _symbols(self, plan: Plan, config: Config, pixels: int, reporter: Reporter) -> tuple[Symbol, ...]:
        loaded = self._loader.load(plan.sources, config, pixels, reporter)
        Problems(
            problem for one in loaded if isinstance(one, InputError) for problem in one.problems
        ).raise_any()
        symbols = tuple(symbol for symbol in loaded if isinstance(symbol, Symbol))
        preflight.refuse_twins(symbols)
        return symbols

    def _shape_of(self, plan: Plan, press: Press) -> object:
        """Changes whenever the cards will probably have to be packed again."""
        faces = [
            (face.value, face.size, face.crop, face.zoom, face.background)
            for own in plan.sources
            for face in own
        ]
        return press.room, layout_options(press.config), plan.designs, faces

    def _cards(self, plan: Plan, symbols: tuple[Symbol, ...], press: Press, reporter: Reporter) -> Deck:
        design, geometry = plan.designs[-1], self._shape_of(plan, press)
        shown = min(len(design.cards), max(2, _MOST_PLACEMENTS // design.symbols_per_card))
        quiet = _Quiet(reporter)
        if geometry != self._geometry and shown > 2 * _FIRST_CARDS:
            self._post(pack_deck(plan, symbols, press, quiet, _FIRST_CARDS), press, shown)
        deck = pack_deck(plan, symbols, press, quiet, shown)
        self._geometry = geometry
        self._post(deck, press, shown)
        return deck

    def _post(self, deck: Deck, press: Press, shown: int) -> None:
        printables, total = Printables(deck, press, Reporter()), len(deck.design.cards)
        numbers = {face.art.key: at for at, symbol in enumerate(deck.symbols) for face in symbol.faces}
        cards = [
            scene(trimmed_page(side, press.shape), self.sprites, numbers) for side in printables.fronts()
        ]
        back = printables.back and scene(trimmed_page(printables.back, press.shape), self.sprites, {})
        self.board.post(problems=[], cards={"scenes": cards, "shown": shown, "total": total}, back=back)
        if len(deck.cards) < shown:
            return
        try:
            sheets, per_sheet = printables.sheets, len(press.imposition.slots)
        except InputError:  # a card for a shop need not fit the paper
            self.board.post(sheets=[], summary=deck.design.parameters)
            return
        packed = sheets.imposition.sheet_count(total) if shown == total else max(1, shown // per_sheet)
        pages = islice(
            sheets.pages(printables.fronts(), total), min(_SHEETS, packed * sheets.imposition.pages_per_sheet)
        )
        paper = f"{counted(sheets.imposition.sheet_count(total), 'sheet')} of {press.config.sheet.paper}"
        self.board.post(
            sheets=[scene(page, self.sprites, {}) for page in pages],
            summary=f"{deck.design.parameters} · {paper}",
        )


class _Quiet(Reporter):
    """Passes on progress alone: warnings about symbols are shown beside them."""

    def __init__(self, outer: Reporter) -> None:
        super().__init__()
        self._outer = outer

    def progress(self, task: str, done: int, total: int) -> None:
        self._outer.progress(task, done, total)
