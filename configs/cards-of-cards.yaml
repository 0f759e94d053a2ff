# The symbols are cards, whose symbols are cards. Find the two small cards that are the same.
name: Cards of cards
order: 2
design: {depth: 3}
card: {size: 135mm}
layout: {size_ratio: 1.3}
