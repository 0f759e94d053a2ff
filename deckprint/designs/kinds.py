"""The designs that each `design.kind` offers, smallest first."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import comb

from deckprint.designs import cyclic, planes, steiner, symmetric
from deckprint.designs.card_lists import MOST_LIST_BYTES, parse_cards
from deckprint.designs.request import Option, Request
from deckprint.designs.review import likely_slips
from deckprint.designs.verify import verify_design
from deckprint.errors import InputError, VerificationError
from deckprint.model import MOST_CARDS, MOST_PER_CARD, Cards, Design
from deckprint.support.files import read_text

MOST_COLOURED_PICTURES = 101


def _planes(request: Request) -> list[Option]:
    if (request.matches or 1) > 1:
        return _symmetric(request.matches or 1)
    return [_plane_option(order, "plane", planes.projective_plane, planes.conic) for order in planes.ORDERS]


def _plane_option(
    order: int, kind: str, construct: Callable[[int], Cards], oval: Callable[[int], list[int]]
) -> Option:
    size = planes.plane_size(order)
    return Option(
        f"order: {order}", size, order + 1, size, lambda: Design(kind, construct(order)), partial(oval, order)
    )


def _symmetric(matches: int) -> list[Option]:
    def construct(cards: Callable[[], Cards]) -> Design:
        return Design("plane", cards(), matches)

    return [
        Option(f"symbols_per_card: {per_card}", size, per_card, size, partial(construct, cards))
        for size, per_card, _, cards in symmetric.with_matches(matches)
    ]


def _affine(request: Request) -> list[Option]:
    """Constructs the whole plane: the cards that spread the symbols best are then the grid's."""
    return [
        _plane_option(order, "affine", planes.projective_plane, planes.conic)._replace(
            cards=order * order, pictures=order * order + order
        )
        for order in planes.ORDERS[1:]
    ]


def _cyclic(request: Request) -> list[Option]:
    def singer(order: int) -> Cards:
        return cyclic.turned(cyclic.singer_set(order), planes.plane_size(order))

    if request.difference_set is None:
        # The cards that hold symbol 0 are the set's negatives; the set itself is an oval.
        options = [_plane_option(order, "cyclic", singer, cyclic.singer_set) for order in planes.ORDERS]
        if request.modulus and not (options := [o for o in options if o.cards == request.modulus]):
            raise InputError(
                "give a `difference_set` with it, or use q² + q + 1, such as 57", "design.modulus"
            )
        return options
    numbers, size = request.difference_set, len(request.difference_set)
    modulus = request.modulus or size * (size - 1) // (request.matches or 1) + 1
    matches = cyclic.matches_of(numbers, modulus)
    design = Design("cyclic", cyclic.turned(numbers, modulus), matches)
    oval = [number % modulus for number in numbers] if matches == 1 else []
    return [Option(f"symbols_per_card: {size}", modulus, size, modulus, lambda: design, lambda: oval)]


def _subsets(request: Request) -> list[Option]:
    copies = request.copies or 2

    def construct(cards: int) -> Design:
        blocks = combinations(range(cards), copies)
        return Design("subsets", steiner.dual(blocks, cards), comb(cards - 2, copies - 2))

    if request.cards and request.cards <= copies:
        raise InputError(f"`copies: {copies}` needs at least `cards: {copies + 1}`", "cards")
    return [
        Option(f"cards: {cards}", cards, per_card, comb(cards, copies), partial(construct, cards))
        for cards in range(copies + 1, MOST_PER_CARD + 2)
        if (per_card := comb(cards - 1, copies - 1)) <= MOST_PER_CARD
    ]


def _colourings(request: Request) -> list[Option]:
    def construct(cards: int, pictures: int) -> Design:
        """A round-robin tournament: each picture is a round, and each colouring one of its games."""
        games = (pictures + 1) // 2
        rounds = range(pictures)
        rows = [
            tuple(at * games + min((card - at) % pictures, (at - card) % pictures) for at in rounds)
            for card in rounds
        ]
        extra = tuple(at * games for at in rounds)  # plays whoever has the bye
        return Design("colourings", (*rows, extra)[:cards], colourings=games)

    counts = range(3, MOST_COLOURED_PICTURES + 1) if request.cards else range(3, 16, 2)
    if request.symbols_per_card:
        counts = range(3, MOST_COLOURED_PICTURES + 1, 1 if request.cards else 2)
    sizes = [(cards, cards - 1 + cards % 2) for cards in counts]
    return [Option(f"cards: {cards}", cards, n, n, partial(construct, cards, n)) for cards, n in sizes]


def _triples(request: Request) -> list[Option]:
    options = []
    for points, blocks in sorted(steiner.SYSTEMS.items()):
        design = Design("triples", steiner.dual(blocks(), points), group=3)
        options.append(_finished(f"cards: {points}", design))
    # A system that is both smaller and more crowded than another is only for those who ask for it.
    return [option for option in options if option.cards != 16 or request.cards == 16]


def _custom(request: Request) -> list[Option]:
    if request.file is None:
        raise InputError("`kind: custom` needs `file`, a list of cards or a 0/1 matrix", "design.kind")
    design = parse_cards(read_text(request.file, MOST_LIST_BYTES), request.file.name, request.matches)
    verification = verify_design(design)
    if not verification.ok:
        lines = [f"{request.file.name}: {verification.summary}", *verification.faults, *likely_slips(design)]
        raise VerificationError("\n".join(lines))
    if design.symbols_per_card > MOST_PER_CARD or design.symbol_count > MOST_CARDS:
        raise InputError(
            f"{design.parameters} is too large; the limit is {MOST_PER_CARD} a card and {MOST_CARDS:,} in all",
            "design.file",
        )
    return [_finished(f"file: {request.file.name}", design)]


def _finished(setting: str, design: Design) -> Option:
    return Option(setting, len(design.cards), design.symbols_per_card, design.symbol_count, lambda: design)


KINDS: dict[str, Callable[[Request], list[Option]]] = {
    "plane": _planes,
    "affine": _affine,
    "cyclic": _cyclic,
    "subsets": _subsets,
    "colourings": _colourings,
    "triples": _triples,
    "custom": _custom,
}
