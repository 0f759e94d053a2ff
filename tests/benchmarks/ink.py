"""Prints a deck.json's number of cards, and the mean and the least share of a card that is inked."""

import json
import sys
from pathlib import Path

from deckprint.deck.reading import parse_deck

path = Path(sys.argv[1])
deck = parse_deck(path.read_text("utf-8"), path).levels[0]
area = deck.room.shape.polygon().area
shares = [
    sum(deck.outlines[deck.symbols[p.symbol][p.face].outline].ink_area * p.size**2 for p in card.placements)
    / area
    for card in deck.cards
]
print(json.dumps([len(shares), sum(shares) / len(shares), min(shares)]))
