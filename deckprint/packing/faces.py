"""Which face a symbol shows on each of its cards."""

from collections import Counter
from collections.abc import Sequence

from deckprint.model import Cards
from deckprint.support.chance import shuffled


def deal_faces(cards: Cards, face_counts: Sequence[int], seed: int) -> list[list[int]]:
    """Each face goes on equally many cards, which makes the most matches between different faces.

    Within that, a card gets the face that it has fewest of, so that none is all words or all pictures.
    """
    if max(face_counts) == 1:
        return [[0] * len(card) for card in cards]
    dealt = [[0] * count for count in face_counts]
    faces = []
    for number, card in enumerate(cards):
        choices = {
            symbol: [face for face, uses in enumerate(dealt[symbol]) if uses == min(dealt[symbol])]
            for symbol in shuffled(card, seed, "faces", number)
        }
        shown: dict[int, int] = {}
        on_card: Counter[int] = Counter()
        for symbol in sorted(choices, key=lambda symbol: len(choices[symbol])):
            face = shown[symbol] = min(choices[symbol], key=on_card.__getitem__)
            on_card[face] += face_counts[symbol] > 1
            dealt[symbol][face] += 1
        faces.append([shown[symbol] for symbol in card])
    return faces
