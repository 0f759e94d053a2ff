"""Reading a plan's symbols, and looking them over."""

from deckprint.config.root import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.deck.plan import Plan
from deckprint.deck.replacements import keeping_framings
from deckprint.engines.onnx import unload_networks
from deckprint.layout.settings import CardSettings, card_shape
from deckprint.messages.problems import Problems, concerning, problem
from deckprint.messages.reporting import Reporter, worst_first
from deckprint.model import Face, Symbol
from deckprint.symbols import preflight
from deckprint.symbols.loading import FaceLoader, load_symbols, pixels_needed
from deckprint.symbols.settings import finder_for
from deckprint.symbols.supply import source_of


def face_loader(config: Config) -> FaceLoader:
    return FaceLoader(config.locator, pixels_needed(card_shape(config), config.print.dpi), finder_for(config))


def read_symbols(
    plan: Plan, loader: FaceLoader, card: CardSettings, reporter: Reporter
) -> tuple[Symbol, ...]:
    loader = keeping_framings(loader, plan.sources, plan.lock) if plan.lock else loader
    symbols = load_symbols(plan.sources, loader, reporter)
    unload_networks()
    Problems(preflight.twins(symbols)).raise_any()
    for finding in worst_first(preflight.findings(symbols, card.style.background)):
        reporter.warn_of(finding)
    faces = (face for symbol in symbols for face in symbol.faces)
    if uncut := {
        face.source.value for face in faces if face.is_whole_photo and face.source.background == "auto"
    }:
        reporter.note_of(problem("photos-uncut", count=len(uncut)))
    if untinted := preflight.untinted(symbols):
        reporter.note_of(problem("pictures-left-untinted", count=len(untinted), names=untinted))
    return symbols


def read_picture(item: SymbolItem, key: str, config: Config, reporter: Reporter) -> Face:
    """A picture for an extra, such as the box, cut out and cropped as the deck's own are."""
    with concerning(key):
        (symbol,) = load_symbols([[source_of(item, key, config, reporter)]], face_loader(config), reporter)
    face = symbol.faces[0]
    for remark in preflight.remarks_on(face):
        reporter.warn_of(remark)
    return face
