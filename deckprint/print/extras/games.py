"""More games from the deck's symbols: bingo.pdf and memory.pdf."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from deckprint.drawing import curves
from deckprint.drawing.colours import WHITE, ink_on
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import caption, printable
from deckprint.drawing.shapes import Box, Item, Page, Shape
from deckprint.messages.problems import InputError
from deckprint.model import Face, Symbol
from deckprint.print.cards import Side, blank_side
from deckprint.print.imposition import Imposition, Paper, impose
from deckprint.print.outputs import Job, Output, extra_cards_pdf, require_printable
from deckprint.print.printables import Printables
from deckprint.print.stationery import Stationery
from deckprint.system.chance import shuffled
from deckprint.system.folders import File

BOARDS = 32  # a class set
_GRIDS = {
    4: 20,
    3: 12,
    2: 7,
}  # cells along a side, and the symbols that give enough different boards for them
_CLEAR = 12.0  # mm around the boards, for the cut marks and the footer
_SMALLEST_BOARD = 50.0  # mm
_HEAD = 0.11  # of a board's height
_TRIES = 40  # deals for each board, of which the least like the others is kept
_WORD_SHARE = 0.62  # of a card's room; a short word would be a poster


def prepare_memory(job: Job) -> Output:
    require_printable(job.settings.printing)
    return Output(_memory_files)


def prepare_bingo(job: Job) -> Output:
    if len(job.sources) < (least := min(_GRIDS.values())):
        raise InputError("too-few-for-bingo", "extras", least=least)
    _ = job.settings.printing.imposition  # bingo is printed at home, so its cards must fit the paper
    return Output(partial(_bingo_files, _two_boards_on(job.settings.printing.paper)))


def _two_boards_on(paper: Paper) -> Imposition:
    short, long = sorted((paper.width, paper.height))
    width = math.floor((long - paper.spacing) / 2 - max(_CLEAR, paper.margin))
    height = math.floor(min(width / (1 - _HEAD), short - 2 * max(_CLEAR, paper.margin)))
    if min(width, height) < _SMALLEST_BOARD:
        raise InputError("bingo-lacks-room", "sheet.paper")
    plain = Paper(
        paper.name,
        paper.width,
        paper.height,
        paper.margin,
        paper.spacing,
        marks=("outline",),
        footer=paper.footer,
    )
    return impose(CardShape("rectangle", width, height, 4), plain, 0)


def _symbols(printables: Printables, least: int) -> list[Symbol]:
    """These games need no fillers, unless the others are too few."""
    symbols = sorted(printables.deck.levels[-1].symbols, key=lambda symbol: symbol.is_filler)
    return symbols[: max(least, sum(not symbol.is_filler for symbol in symbols))]


def _two_faces(symbol: Symbol) -> tuple[Face, Face]:
    """The picture and the word, where it has both."""
    pictures_first = sorted(symbol.faces, key=lambda face: face.source.is_lettering)
    first, *others = pictures_first
    return first, next((face for face in others if face.source.is_lettering), others[0] if others else first)


def _card(name: str, printables: Printables, *faces: Face) -> Side:
    """One face in the middle, or a picture above its word."""
    card = printables.settings.card
    x, y = card.shape.middle
    across = 2 * (card.shape.inradius - card.room.inset)
    if len(faces) == 1:
        size = across * (
            min(0.95, _WORD_SHARE * faces[0].natural_size) if faces[0].source.is_lettering else 0.9
        )
        items = [faces[0].stamp(x, y, size)]
    else:
        items = [
            faces[0].upright_in(Box.centred(x, y - 0.14 * across, 0.54 * across, 0.52 * across)),
            faces[1].upright_in(Box.centred(x, y + 0.26 * across, 0.68 * across, 0.2 * across)),
        ]
    return blank_side(name, card.shape, card.style, tuple(items))


def _memory_files(printables: Printables) -> Iterator[File]:
    faces = chain.from_iterable(map(_two_faces, _symbols(printables, 0)))
    sides = [_card(f"Memory {number}", printables, face) for number, face in enumerate(faces, 1)]
    yield extra_cards_pdf("memory", sides, printables)


def dealt_boards(count: int, cells: int, seed: int) -> list[list[int]]:
    """No two have the same symbols, and each symbol is on about equally many."""
    boards: list[list[int]] = []
    uses = Counter[int]()

    def cost(board: list[int]) -> tuple[bool, int, int]:
        shared = max((len(set(board) & set(other)) for other in boards), default=0)
        return shared == cells, sum(uses[symbol] for symbol in board), shared

    tried = 0
    while len(boards) < BOARDS:
        orders = [shuffled(range(count), seed, f"bingo {tried + at}") for at in range(_TRIES)]
        rarest = [sorted(order, key=uses.__getitem__) for order in orders]
        best, tried = min((order[:cells] for order in (*rarest, *orders)), key=cost), tried + _TRIES
        if not cost(best)[0]:
            boards.append(shuffled(best, seed, f"board {tried}"))
            uses.update(best)
    return boards


def _bingo_files(imposition: Imposition, printables: Printables) -> Iterator[File]:
    printing, symbols = printables.settings.printing, _symbols(printables, min(_GRIDS.values()))
    side = next(side for side, least in _GRIDS.items() if len(symbols) >= least)
    faces = list(map(_two_faces, symbols))
    boards = [
        _board(number, [faces[at][0] for at in board], imposition.shape, printables.stationery)
        for number, board in enumerate(
            dealt_boards(len(symbols), side * side, printables.settings.layout.seed), 1
        )
    ]
    sheets = replace(printables.sheets, imposition=imposition, bleed=0, back=None, cut_lines=False)
    calls = [
        _card(f"Call {number}", printables, *dict.fromkeys(pair)) for number, pair in enumerate(faces, 1)
    ]
    pages = list(printables.sheets.pages(calls, len(calls)))
    is_two_sided = printing.duplex not in (None, "fold")
    for page in sheets.pages(boards, len(boards)):
        pages += [page, Page(page.width, page.height, ())] if is_two_sided else [page]
    yield printables.pdf("bingo", pages, two_sided=True)


def _board(number: int, faces: Sequence[Face], shape: CardShape, stationery: Stationery) -> Side:
    box, side = shape.box.grown(-4), math.isqrt(len(faces))
    head, ink = box._replace(bottom=box.top + _HEAD * box.height), ink_on(stationery.wrapping_color)
    title, size, y = printable(stationery.title, stationery.font), 0.5 * head.height, head.centre[1]
    items: list[Item] = [
        Shape(
            curves.rectangle(head, 3), stationery.wrapping_color, ink if stationery.is_black else None, 0.5
        ),
        caption(title, head.left + 4, y, size, ink, "left", 0.6 * head.width, 900, stationery.font),
        caption(f"Bingo {number}", head.right - 4, y, 0.7 * size, ink, "right", 0.28 * head.width),
    ]
    width, height = box.width / side, (box.bottom - head.bottom - 1) / side
    for at, face in enumerate(faces):
        left, top = box.left + at % side * width, head.bottom + 1 + at // side * height
        cell = Box(left, top, left + width, top + height).grown(-0.8)
        items += (
            Shape(curves.rectangle(cell, 2.5), stationery.card_color, "#8d9199", 0.3),
            face.upright_in(cell.grown(-2.2)),
        )
    return Side(f"Board {number}", WHITE, tuple(items))
