"""Making faces from their sources."""

from collections.abc import Sequence
from dataclasses import replace

from deckprint.config.symbol_sections import SymbolItem
from deckprint.engines.onnx import unload_networks
from deckprint.messages.problems import InputError, Problem, Problems, concerning, merged_by, problem
from deckprint.messages.reporting import Reporter, worst_first
from deckprint.model import Face, Source, Sources, Symbol
from deckprint.symbols import preflight
from deckprint.symbols.colouring import recoloured, with_colours
from deckprint.symbols.kinds.kind import FaceLoader, uncoloured
from deckprint.symbols.lister import Lister
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.threads import in_parallel


def load_symbols(
    sources: Sequence[Sequence[Source]], loader: FaceLoader, reporter: Reporter
) -> tuple[Symbol, ...]:
    """Tries every face, and reports all that fail together."""

    def attempt(source: Source) -> Face | list[Problem]:
        try:
            return loader.face(source)
        except InputError as error:
            # A problem with a key, such as a missing font, is the same for every face.
            return [one if one.key else one.about(source) for one in error.problems]

    plain = list(dict.fromkeys(uncoloured(source) for faces in sources for source in faces))
    loader.prepare(plain, reporter)
    loaded: dict[Source, Face] = {}
    problems = Problems()
    for result in reporter.track("Reading symbols", in_parallel(attempt, plain), len(plain)):
        if isinstance(result, Face):
            loaded[result.source] = result
        else:
            problems += result
    # However many words need a font, installing it is one thing to do.
    Problems(
        merged_by(lambda one: (one.code, one.facts["font"]) if "font" in one.facts else one, problems)
    ).raise_any()

    def finished(source: Source) -> Face:
        face = replace(loaded[uncoloured(source)], source=source)
        return face if source.colouring is None else recoloured(face, source.colouring)

    return tuple(Symbol(tuple(map(finished, faces))) for faces in sources)


def read_symbols(
    sources: Sequence[Sources], loader: FaceLoader, ground: str, reporter: Reporter
) -> tuple[Symbol, ...]:
    """A deck's symbols, loaded and looked over."""
    symbols = load_symbols(sources, loader, reporter)
    unload_networks()
    Problems(preflight.twins(symbols)).raise_any()
    for finding in worst_first(preflight.findings(symbols, ground)):
        reporter.warn_of(finding)
    if uncut := {face.source.value for symbol in symbols for face in symbol.faces if face.is_uncut_photo}:
        reporter.note_of(problem("photos-uncut", count=len(uncut)))
    if untinted := preflight.untinted(symbols):
        reporter.note_of(problem("pictures-left-untinted", count=len(untinted), names=untinted))
    return symbols


def read_picture(item: SymbolItem, key: str, settings: SymbolSettings, reporter: Reporter) -> Face:
    """One picture, emoji or word for an extra, such as the box, styled and cut out as the deck's own are."""
    with concerning(key):
        listed = Lister(settings, reporter, may_skip=False).list_all([settings.entry(item, key)])
        if len(listed) != 1:
            raise InputError("not-one-picture", count=len(listed))
        (symbol,) = load_symbols([with_colours(listed, settings)[0][:1]], FaceLoader.of(settings), reporter)
    for remark in preflight.remarks_on(symbol.faces[0]):
        reporter.warn_of(remark)
    return symbol.faces[0]
