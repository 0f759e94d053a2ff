"""The complete designs that each `design.kind` offers."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import comb
from typing import Literal, NamedTuple

from deckprint.config.values import MOST_CARDS, MOST_PER_CARD
from deckprint.designs.block_designs import SYSTEMS, dual, matches_of, singer_set, turned, with_matches
from deckprint.designs.partial import choose_cards, large_arcs
from deckprint.designs.planes import ORDERS, affine_part, affine_plane, conic, plane_size, projective_plane
from deckprint.designs.review import likely_slips
from deckprint.designs.settings import DesignSettings
from deckprint.designs.steiner import STEINER_SYSTEMS, System
from deckprint.designs.verify import verify_design, with_rule
from deckprint.messages.problems import InputError, VerificationError
from deckprint.model import Cards, Design

SizedBy = Literal["order", "symbols_per_card", "cards", "file"]
USUAL_PICTURES = 57  # what to assume where the supply has no end

MOST_COLOURED_PICTURES = 101


class Option(NamedTuple):
    """One complete design that a kind offers, before it is constructed."""

    sized_by: SizedBy  # the key that asks for it
    value: int | str  # of that key
    cards: int
    per_card: int
    pictures: int
    construct: Callable[[], Design]
    part: Callable[[Cards, int], Cards] = choose_cards  # so many of the whole design's cards

    @property
    def copies(self) -> int:
        """How many cards each picture is on."""
        return self.cards * self.per_card // self.pictures

    def __str__(self) -> str:
        return f"`{self.sized_by}: {self.value}` ({self.cards:,} cards, {self.pictures:,} pictures)"


def _planes(settings: DesignSettings) -> list[Option]:
    if (settings.matches or 1) > 1:
        return _symmetric(settings.matches or 1)
    return [_plane_option(order, "plane", projective_plane, conic) for order in ORDERS]


def _plane_option(
    order: int, kind: str, construct: Callable[[int], Cards], oval: Callable[[int], list[int]]
) -> Option:
    def part(cards: Cards, count: int) -> Cards:
        return choose_cards(cards, count, large_arcs(cards, oval(order)))

    size = plane_size(order)
    return Option("order", order, size, order + 1, size, lambda: Design(kind, construct(order)), part)


def _symmetric(matches: int) -> list[Option]:
    def construct(cards: Callable[[], Cards]) -> Design:
        return Design("plane", cards(), matches)

    return [
        Option("symbols_per_card", per_card, size, per_card, size, partial(construct, cards))
        for size, per_card, _, cards in with_matches(matches)
    ]


def _affine(settings: DesignSettings) -> list[Option]:
    def construct(order: int) -> Design:
        return Design("affine", affine_plane(order))

    return [
        Option("order", order, order**2, order + 1, order**2 + order, partial(construct, order), affine_part)
        for order in ORDERS[1:]
    ]


def _steiner(settings: DesignSettings) -> list[Option]:
    def construct(system: System) -> Design:
        return Design("steiner", system.construct())

    return [
        Option("cards", one.cards, one.cards, one.per_card, one.symbols, partial(construct, one))
        for one in STEINER_SYSTEMS
    ]


def _cyclic(settings: DesignSettings) -> list[Option]:
    def singer(order: int) -> Cards:
        return turned(singer_set(order), plane_size(order))

    if settings.difference_set is None:
        # The cards that hold symbol 0 are the set's negatives; the set itself is an oval.
        options = [_plane_option(order, "cyclic", singer, singer_set) for order in ORDERS]
        if settings.modulus and not (options := [o for o in options if o.cards == settings.modulus]):
            raise InputError("modulus-without-difference-set", "design.modulus")
        return options
    numbers, size = settings.difference_set, len(settings.difference_set)
    modulus = settings.modulus or size * (size - 1) // (settings.matches or 1) + 1
    matches = matches_of(numbers, modulus)
    design = Design("cyclic", turned(numbers, modulus), matches)
    oval = [number % modulus for number in numbers] if matches == 1 else []

    def part(cards: Cards, count: int) -> Cards:
        return choose_cards(cards, count, large_arcs(cards, oval))

    return [Option("symbols_per_card", size, modulus, size, modulus, lambda: design, part)]


def _subsets(settings: DesignSettings) -> list[Option]:
    copies = settings.copies or 2

    def construct(cards: int) -> Design:
        blocks = combinations(range(cards), copies)
        return Design("subsets", dual(blocks, cards), comb(cards - 2, copies - 2))

    if settings.cards and settings.cards <= copies:
        raise InputError("too-few-cards-for-copies", "cards", copies=copies, needed=copies + 1)
    return [
        Option("cards", cards, cards, per_card, comb(cards, copies), partial(construct, cards))
        for cards in range(copies + 1, MOST_PER_CARD + 2)
        if (per_card := comb(cards - 1, copies - 1)) <= MOST_PER_CARD
    ]


def _colourings(settings: DesignSettings) -> list[Option]:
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

    counts = range(3, MOST_COLOURED_PICTURES + 1) if settings.cards else range(3, 16, 2)
    if settings.symbols_per_card:
        counts = range(3, MOST_COLOURED_PICTURES + 1, 1 if settings.cards else 2)
    sizes = [(cards, cards - 1 + cards % 2) for cards in counts]
    return [Option("cards", cards, cards, n, n, partial(construct, cards, n)) for cards, n in sizes]


def _triples(settings: DesignSettings) -> list[Option]:
    options = []
    for points, blocks in sorted(SYSTEMS.items()):
        design = Design("triples", dual(blocks(), points), group=3)
        options.append(_finished("cards", points, design))
    # A system that is both smaller and more crowded than another is only for those who ask for it.
    return [option for option in options if option.cards != 16 or settings.cards == 16]


def _custom(settings: DesignSettings) -> list[Option]:
    if settings.listed is None:
        raise InputError("custom-design-without-file", "design.kind")
    design = with_rule(settings.listed, settings.matches)
    verification = verify_design(design)
    if not verification.is_sound:
        lines = [f"{settings.file}: {verification.summary}", *verification.faults, *likely_slips(design)]
        raise VerificationError("\n".join(lines))
    if design.symbols_per_card > MOST_PER_CARD or design.symbol_count > MOST_CARDS:
        raise InputError(
            "custom-design-too-large",
            "design.file",
            design=design,
            most_per_card=MOST_PER_CARD,
            most=MOST_CARDS,
        )
    return [_finished("file", settings.file, design)]


def _finished(sized_by: SizedBy, value: int | str, design: Design) -> Option:
    return Option(
        sized_by, value, len(design.cards), design.symbols_per_card, design.symbol_count, lambda: design
    )


_OPTIONS: dict[str, Callable[[DesignSettings], list[Option]]] = {
    "plane": _planes,
    "affine": _affine,
    "steiner": _steiner,
    "cyclic": _cyclic,
    "subsets": _subsets,
    "colourings": _colourings,
    "triples": _triples,
    "custom": _custom,
}


def options_for(settings: DesignSettings) -> list[Option]:
    """The smallest first."""
    return _OPTIONS[settings.kind](settings)


def between_planes(settings: DesignSettings) -> list[Option]:
    """Further decks that a plane's config can have, in which each symbol is on equally many cards too."""
    if not (settings.kind == "plane" and settings.fills and settings.depth == 1 == (settings.matches or 1)):
        return []
    grids = (one._replace(sized_by="cards", value=one.cards) for one in _affine(settings) if one.cards > 4)
    return [*grids, *_steiner(settings)]
