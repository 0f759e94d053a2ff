# The Fano plane: 7 cards of 3 symbols. Try `deckprint explain` on it.
name: Fano
order: 2
