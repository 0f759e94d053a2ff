# Any two of these 15 cards share exactly three symbols.
name: Three matches
symbols_per_card: 7
design: {matches: 3}
