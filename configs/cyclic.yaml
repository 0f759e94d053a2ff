# One card, turned 57 times around a circle of symbols.
name: Cyclic
design: {kind: cyclic, modulus: 57, difference_set: [0, 1, 3, 13, 32, 36, 43, 52]}
