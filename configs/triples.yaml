# Any three cards share exactly one symbol.
name: Triples
cards: 10
design: {kind: triples}
