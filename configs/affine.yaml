# The 7 × 7 grid without its cards at infinity: 49 cards, 56 symbols.
name: Affine
order: 7
design: {kind: affine}
