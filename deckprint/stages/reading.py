"""Reading a plan's symbols, and looking them over."""

from deckprint.config.model import Config
from deckprint.errors import Problems
from deckprint.model import Symbol
from deckprint.reporting import Reporter
from deckprint.stages.card_settings import CardSettings, card_settings
from deckprint.stages.plan import Plan
from deckprint.symbols import preflight
from deckprint.symbols.loading import FaceLoader, load_symbols, pixels_needed


def face_loader(config: Config) -> FaceLoader:
    return FaceLoader(config.locator, pixels_needed(card_settings(config).shape, config.print.dpi))


def read_symbols(
    plan: Plan, loader: FaceLoader, card: CardSettings, reporter: Reporter
) -> tuple[Symbol, ...]:
    symbols = load_symbols(plan.sources, loader, reporter)
    Problems(preflight.twins(symbols)).raise_any()
    for finding in preflight.findings(symbols, card.style.background):
        reporter.warn_of(finding)
    return symbols
