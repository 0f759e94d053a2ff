"""Diagrams of why a deck works, for a classroom."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckprint.config.presets import DESIGN_KINDS
from deckprint.config.root import Config, Destination
from deckprint.deck.assembling import symbols_of
from deckprint.deck.filling import keys_for
from deckprint.deck.plan import plan_deck
from deckprint.deck.settings import deck_settings
from deckprint.designs.block_designs import singer_set, turned
from deckprint.designs.kinds import options_for
from deckprint.designs.planes import ORDERS, plane_size, projective_plane, symbol_mapping
from deckprint.designs.settings import DesignSettings
from deckprint.designs.sizing import FEWEST_TO_FILL, best_choice, choices
from deckprint.designs.verify import verify_design
from deckprint.drawing.emoji import credits_for
from deckprint.drawing.fonts import find_font
from deckprint.drawing.shapes import Page, Stamp, credit_line, credits_in
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import pdf_bytes
from deckprint.drawing.writers.pdf_metadata import PdfOptions
from deckprint.drawing.writers.svg import SvgWriter
from deckprint.layout.settings import card_settings
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design
from deckprint.print.diagrams import (
    Lesson,
    circle_page,
    families_page,
    fano_page,
    grid_page,
    latin_page,
    matrix_page,
)
from deckprint.print.settings import stationery_for
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.system.folders import require_writable, write_folder

MOST_SYMBOLS = 200
LARGEST_ORDER = 11


def explain_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> list[Path]:
    reporter, card = reporter or Reporter(), card_settings(config)
    folder = config.output_folder(output, "explain")
    require_writable(folder)
    with config.origin.locating():
        settings = deck_settings(config, reporter)
        loader = FaceLoader.of(settings.symbols)
        plan = plan_deck(settings, reporter, loader=loader)
        design = plan.designs[0]
        if max(design.symbol_count, len(design.cards)) > MOST_SYMBOLS:
            raise InputError("too-large-to-explain", deck=design.parameters, most=MOST_SYMBOLS)
        faces = [symbol.emblem for symbol in symbols_of(plan, settings, loader, reporter)]
        stationery = stationery_for(
            config, card, find_font(config.text.font, config.locator), settings.symbols.language
        )
        credits = credit_line(
            sorted({*credits_in(Stamp(face.art) for face in faces), *credits_for(config.name)})
        )
        pages = dict(_pages(design, Lesson(replace(stationery, credits=credits), faces), config, reporter))
    images = Images((item for page in pages.values() for item in page.items), config.print.dpi)
    writer = SvgWriter(images, credits)
    files = [
        (
            "explain.pdf",
            pdf_bytes(pages.values(), images, PdfOptions(f"{config.name}: how it works", credits)),
        ),
        *((f"{name}.svg", writer.page(page, f"{config.name}: {name}")) for name, page in pages.items()),
    ]
    return write_folder(folder, files, "explain", reporter)


def choice_lines(count: int) -> Iterator[str]:
    """The decks that so many symbols can make."""
    settings = DesignSettings()
    best = best_choice(settings, count) if count >= FEWEST_TO_FILL else None
    if not best:
        raise InputError(
            "count-makes-no-deck", count=count, least=FEWEST_TO_FILL, most=options_for(settings)[-1].pictures
        )
    yield f"{count:,} symbols fit these decks. In each, any two cards share exactly one symbol."
    yield f"{'Cards':>7}{'On a card':>11}{'Fillers':>9}{'Each is on':>13}  In the config"
    for one in choices(settings, count):
        keys = "nothing; this is the usual choice" if one.pictures == best.pictures else keys_for(one, count)
        yield f"{one.cards:>7,}{one.per_card:>11}{one.pictures - count:>9,}{one.copies:>7} cards  {keys}"


def _pages(design: Design, lesson: Lesson, config: Config, reporter: Reporter) -> Iterator[tuple[str, Page]]:
    symbols = design.symbol_count - design.decoys
    per_card = sum(symbol < symbols for symbol in design.cards[0])
    order, steps = per_card - 1, config.design.difference_set
    is_geometric = DESIGN_KINDS[design.kind].has_order and design.matches == 1 and order in ORDERS[1:]
    is_whole = symbols == plane_size(order) - (design.kind == "affine")
    if is_geometric and is_whole and order <= LARGEST_ORDER:
        yield from _plane_pages(design.kind, order, steps or singer_set(order), lesson)
    elif steps and symbols == len(design.cards):
        yield (
            "difference-set",
            circle_page(lesson, range(symbols), [step % symbols for step in steps], design.matches),
        )
    else:
        reporter.note_of(problem("only-the-matrix", most=LARGEST_ORDER))
    rule = verify_design(design).outcome.capitalize()
    yield "matrix", matrix_page(lesson, design.cards, f"{rule}: try it with a finger on each row.")


def _plane_pages(kind: str, order: int, steps: Sequence[int], lesson: Lesson) -> Iterator[tuple[str, Page]]:
    """The grid and the circle number the symbols differently, so one is mapped onto the deck's own."""
    size = plane_size(order)
    grid, dial = projective_plane(order), turned(steps, size)
    to_grid = symbol_mapping(dial, grid)
    assert to_grid, "every cyclic plane this small is the plane over a field"
    from_grid = {symbol: place for place, symbol in to_grid.items()}
    on_grid = (
        replace(lesson, faces=[lesson.faces[from_grid[at]] for at in range(size)])
        if kind == "cyclic"
        else lesson
    )
    cards = grid[: order * order] if kind == "affine" else grid
    if order == 2 and kind != "affine":
        yield "fano", fano_page(on_grid, cards)
    yield "grid", grid_page(on_grid, cards, order)
    yield "families", families_page(on_grid, cards, order)
    yield "latin-squares", latin_page(on_grid, cards, order)
    if kind != "affine":
        places = range(size) if kind == "cyclic" else [to_grid[place] for place in range(size)]
        yield "difference-set", circle_page(lesson, places, [step % size for step in steps], 1)
