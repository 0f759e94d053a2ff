# A ready deck of prepositions. Each picture has a tile behind it, and a base to show which way is up.
symbols: {theme: positions}
language: fr
