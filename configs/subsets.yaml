# One symbol for every three of the six cards, so any two share four.
name: Subsets
cards: 6
design: {kind: subsets, copies: 3}
