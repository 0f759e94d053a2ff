# A reading deck. A .txt file with one word a line works too: `symbols: words.txt`.
name: First words
card: {size: 63x88mm, corner_radius: 4mm}
layout: {rotation: 120, size_ratio: 1.8}
symbols: [cat, dog, sun, moon, tree, fish, ball, book, milk, rain, star, frog, cake, ship, bird, door, red,
  jump, ice cream, good night, happy birthday]
