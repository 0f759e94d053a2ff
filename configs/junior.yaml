# For small hands: 30 larger cards of 6 symbols, with more air between them.
name: Junior
order: 5
cards: 30
card: {size: 90mm, background: "#fff6dc", border: 2.5mm orange}
layout: {size_ratio: 1.7, fill: 0.85, rotation: 90}
