"""`layout.moves`: finding the symbols that it names."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deckprint.config import sections
from deckprint.layout.lattice import rounded_down
from deckprint.layout.moves import Move, Mover, Wish
from deckprint.messages.problems import Problem, Problems, nearest, problem
from deckprint.model import Card, Deck, Source
from deckprint.symbols.casting import named

Moves = Mapping[int, Mapping[str, sections.Move]]  # by card and name


def with_moves(
    deck: Deck,
    moves: Moves,
    done: Mapping[int, Mapping[int, Wish]],
    earlier: Sequence[Sequence[Source]],
    min_size: float,
) -> Deck:
    """A lock has `done` some already, by card and symbol. The names of its `earlier` symbols still hold."""
    problems, cards, count = Problems(), list(deck.cards), len(deck.design.cards)
    problems += (
        problem("move-beyond-deck", f"layout.moves.{at}", card=at, count=count) for at in moves if at > count
    )
    for number in sorted(at for at in {*moves, *done} if at <= len(cards)):
        card, before = cards[number - 1], done.get(number, {})
        shown = sources_on(card, deck)
        wishes = {symbol: Wish(wish.key, Move(), wish.move) for symbol, wish in before.items()}
        with problems.gather():
            former = {symbol: earlier[symbol] for symbol in shown} if earlier else {}
            for symbol, wish in wishes_on(number, moves.get(number, {}), shown, former).items():
                wishes[symbol] = wish._replace(done=before[symbol].move) if symbol in before else wish
            cards[number - 1] = Mover(card, wishes, deck.symbols, deck.room).moved()
            problems += _too_small(cards[number - 1], wishes, deck, min_size)
    problems.raise_any()
    return replace(deck, cards=tuple(cards))


def sources_on(card: Card, deck: Deck) -> dict[int, list[Source]]:
    return {at.symbol: [face.source for face in deck.symbols[at.symbol].faces] for at in card.placements}


def _too_small(card: Card, wishes: Mapping[int, Wish], deck: Deck, min_size: float) -> Iterator[Problem]:
    for at in card.placements:
        wish, length = wishes.get(at.symbol), at.size * deck.face(at).outline.length
        if wish and wish.move.scale < wish.done.scale and length < min_size:
            yield problem(
                "move-below-min-size",
                wish.key,
                card=card.number,
                name=deck.symbols[at.symbol].name,
                length=rounded_down(length),
                least=min_size,
                scale=min(wish.done.scale, math.ceil(100 * wish.move.scale * min_size / length) / 100),
            )


def wishes_on(
    card: int, moves: Mapping[str, sections.Move], *shown: Mapping[int, Sequence[Source]]
) -> dict[int, Wish]:
    """By symbol. A name is looked for among each of `shown` in turn."""
    problems, wishes = Problems(), dict[int, Wish]()
    for name, move in moves.items():
        key = f"layout.moves.{card}.{name}"
        found = next(filter(None, (named(name, symbols) for symbols in shown)), [])
        if len(found) == 1 and found[0] not in wishes:
            wishes[found[0]] = Wish(key, Move(*move.by, move.turn, move.scale))
        elif found:
            problems.append(problem("move-unclear", key, name=name, card=card))
        else:
            names = [faces[0].name for faces in shown[0].values()]
            problems.append(
                problem(
                    "move-names-no-symbol",
                    key,
                    name=name,
                    card=card,
                    names=names,
                    nearest=nearest(name, names, 0.8),
                )
            )
    problems.raise_any()
    return wishes
