"""All that a config says about how a deck looks on paper. Nothing here carries the config."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckprint.artwork.fonts import Font, find_font
from deckprint.artwork.stationery import Stationery
from deckprint.config.cutters import LEAST_MARK_INSET
from deckprint.config.model import Config
from deckprint.config.outputs import EXTRAS, FORMATS
from deckprint.config.papers import paper_size
from deckprint.config.sections import Back
from deckprint.errors import Problem, Problems, problem
from deckprint.graphics.colors import BLACK, WHITE, contrast
from deckprint.outputs.back_settings import BackSettings, back_settings
from deckprint.outputs.print_settings import PrintSettings, print_settings, require_fitting_profile
from deckprint.reporting import Reporter
from deckprint.stages.card_settings import CardSettings, card_settings
from deckprint.stages.languages import players_language

_ROOM_FOR_CROP_MARKS = 9.0  # mm from the cards to the paper's edge, for bleed, a mark and a printer's margin
_LEAST_ACCENT = 1.1  # contrast with the paper
_SMALLEST_LEAFLET = 100.0


@dataclass(frozen=True)
class Settings:
    card: CardSettings
    back: BackSettings | None
    printing: PrintSettings
    stationery: Stationery  # for every page that is not a card
    uses_paper: bool
    joining_cards: int = 0  # that follow the deck's last card on the sheets
    chosen_sets: tuple[int, ...] = ()  # counted from 0, if not all are printed

    @property
    def sets(self) -> Sequence[int]:
        return self.chosen_sets or range(self.card.style.sets)

    def sheet_count(self, cards: int) -> int:
        return self.printing.imposition.sheet_count((cards + self.joining_cards) * len(self.sets))

    def review(self, reporter: Reporter) -> None:
        for warning in self._warnings():
            reporter.warn_of(warning)
        if (shop := self.printing.shop) and shop.second_hand:
            reporter.note_of(problem("shop-figures-second-hand", figures=shop.second_hand, shop=shop.title))

    def _warnings(self) -> Iterator[Problem]:
        if self.back:
            yield from self.back.warnings(self.printing.dpi)
        marks, margin = set(self.printing.paper.marks), self.printing.paper.margin
        if self.uses_paper and "registration" in marks and margin < LEAST_MARK_INSET:
            yield problem("marks-unreadable", "sheet.marks", margin=margin, least=LEAST_MARK_INSET)
        if self.uses_paper and "crop" in marks and not marks & {"outline", "punch"}:
            block = self.printing.imposition.block
            if min(block.left, block.top) < _ROOM_FOR_CROP_MARKS:
                yield problem("crop-marks-at-edge")


def settings_for(config: Config, reporter: Reporter, is_reprint: bool = False) -> Settings:
    """Reports together whatever is wrong with the font, the back and the printing."""
    problems, card, font = Problems(), card_settings(config), Font()
    uses_paper = any(FORMATS[name].on_paper for name in config.output.formats)
    with problems.gather():
        printing = print_settings(config, card, players_language(config))
        if not is_reprint:  # a deck that was printed with this profile can be again
            require_fitting_profile(config, printing)
        if uses_paper:
            _ = printing.imposition
    with problems.gather():
        font = find_font(config.text.font, config.locator)
        back = back_settings(config, card, font, reporter)
    problems.raise_any()
    joining = sum(EXTRAS[name].joins_sheets for name in set(config.extras))
    return Settings(card, back, printing, stationery_for(config, card, font), uses_paper, joining)


def stationery_for(config: Config, card: CardSettings, font: Font) -> Stationery:
    own = [color for color in (config.back and config.back.color, card.style.border) if color]
    # A white back would leave the headings grey.
    accent = next((color for color in own if contrast(color, WHITE) > _LEAST_ACCENT), [*own, Back().color][0])
    accent = BLACK if card.style.is_black else accent
    width, height = sorted(paper_size(config.sheet.paper))
    width, height = (width, height) if width >= _SMALLEST_LEAFLET else paper_size("A4")
    return Stationery(
        config.name,
        accent,
        card.style.background,
        font,
        width,
        height,
        language=players_language(config),
        is_black=card.style.is_black,
    )
