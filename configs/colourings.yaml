# Every card shows the same 15 pictures. On any two cards, exactly one has the same colour.
name: Colourings
cards: 15
design: {kind: colourings}
card: {size: 95mm}
