"""Laying out a whole deck."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from deckprint.drawing.geometry import Floats, Room
from deckprint.engines.runtime import needing_cpp_runtime
from deckprint.layout.dealing import (
    balanced_ranks,
    deal_faces,
    faces_by_pile,
    is_worth_balancing,
    size_ranks,
    waste_of,
)
from deckprint.layout.lattice import require_room, rounded_down
from deckprint.layout.settings import LayoutOptions, Piece
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import Card, Design, Face, Placement, Symbol
from deckprint.system import cache
from deckprint.system.threads import in_parallel

Hand = list[tuple[int, int]]  # a card's symbols and their faces, in order of rank


def lay_out(
    design: Design,
    symbols: Sequence[Symbol],
    room: Room,
    options: LayoutOptions,
    reporter: Reporter,
    first: int | None = None,
) -> tuple[Card, ...]:
    """Every card, or only the `first` few. Colours play no part, so restyling finds the layout cached."""
    require_room(room, design.symbols_per_card)
    pieces = [[_piece(symbol, face) for face in symbol.faces] for symbol in symbols]
    geometry = [[(piece.outline.key, *piece[1:]) for piece in faces] for faces in pieces]
    usual = replace(options, reshuffle=())
    deal = cache.digest("deal", geometry, design.cards, design.first_pile, usual)
    hands = cache.remember(deal, lambda: _deal(design, pieces, options))[:first]
    key = cache.digest("layout", deal, room, len(hands))
    held = {number: [pieces[symbol][face] for symbol, face in hand] for number, hand in enumerate(hands, 1)}
    layouts = cache.remember(key, lambda: list(_packed(held, design.symbols_per_card, room, usual, reporter)))
    cards = [_card(number, *laid) for number, laid in enumerate(zip(hands, layouts, strict=True), 1)]
    for number, alternative in options.reshuffle:
        if alternative and number <= len(cards):
            cards[number - 1] = repacked(cards[number - 1], design, symbols, room, options, reporter)
    return tuple(cards)


def repacked(
    card: Card,
    design: Design,
    symbols: Sequence[Symbol],
    room: Room,
    options: LayoutOptions,
    reporter: Reporter,
) -> Card:
    """The same symbols in the same ranks, laid out as `reshuffle` says. No other card is packed for it."""
    hand = [(placement.symbol, placement.face) for placement in card.placements]
    held = [_piece(symbols[symbol], symbols[symbol].faces[face]) for symbol, face in hand]
    own = replace(options, reshuffle=((card.number, dict(options.reshuffle).get(card.number, 0)),))
    per_card = design.symbols_per_card
    key = cache.digest("card", [(piece.outline.key, *piece[1:]) for piece in held], per_card, room, own)
    (poses,) = cache.remember(key, lambda: list(_packed({card.number: held}, per_card, room, own, reporter)))
    return _card(card.number, hand, poses)


def _piece(symbol: Symbol, face: Face) -> Piece:
    return Piece(face.outline, face.source.size * face.natural_size, symbol.leads)


def _card(number: int, hand: Hand, poses: Floats) -> Card:
    return Card(
        number, tuple(Placement(*hand[rank], rank, *pose) for rank, pose in enumerate(poses.tolist()))
    )


def _deal(design: Design, pieces: Sequence[Sequence[Piece]], options: LayoutOptions) -> list[Hand]:
    counts, leads, seed = list(map(len, pieces)), [own[0].leads for own in pieces], options.seed
    faces = faces_by_pile(design, counts) if design.first_pile else deal_faces(design.cards, counts, seed)
    ranks = None
    if options.style == "nested" and is_worth_balancing(design.cards):
        waste = [list(map(waste_of, own)) for own in pieces]
        shown = (zip(*card, strict=True) for card in zip(design.cards, faces, strict=True))
        wastes = [[waste[symbol][face] for symbol, face in card] for card in shown]
        ranks = balanced_ranks(design.cards, wastes, options.size_ratio, seed)
    ranks = ranks or size_ranks(design.cards, seed)
    hands = (
        [(symbol, face) for _, symbol, face in sorted(zip(*card, strict=True))]
        for card in zip(ranks, design.cards, faces, strict=True)
    )
    return [sorted(hand, key=lambda shown: leads[shown[0]]) for hand in hands] if any(leads) else list(hands)


def _packed(
    held: Mapping[int, list[Piece]], per_card: int, room: Room, options: LayoutOptions, reporter: Reporter
) -> Iterator[Floats]:
    with needing_cpp_runtime():
        from deckprint.layout.packer import (
            ready_packer,
            shortest,  # imports numba, which a cached layout does without
        )

    cards = list(held.values())
    outlines = dict.fromkeys(piece.outline for card in cards for piece in card)
    packer = ready_packer(outlines, room, options, max(cards, key=len), per_card, reporter)
    numbered = [(card, number) for number, card in held.items()]
    packed = reporter.track("Packing cards", in_parallel(lambda job: packer.pack(*job), numbered), len(cards))
    for card, poses in zip(cards, packed, strict=True):
        if shortest(card, poses) < options.min_size:
            lengths = in_parallel(lambda job: shortest(job[0], packer.pack_equally(*job)), numbered)
            possible = np.min(list(reporter.track("Finding a size that fits", lengths, len(cards))))
            raise InputError(
                "min-size-does-not-fit",
                "layout.min_size",
                count=len(card),
                min_size=options.min_size,
                possible=rounded_down(possible),
            )
        yield poses
