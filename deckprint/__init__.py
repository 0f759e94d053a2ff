"""deckprint makes printable matching-card decks."""
