# Your own list of cards. Names that match the symbols put those very symbols on the cards.
name: Custom
design: {kind: custom, file: custom-cards.txt}
