# Order 101: 10,303 cards of 102 symbols each. It takes some minutes.
name: Myriad
order: 101
symbols: {builtin: shapes}
card: {shape: pentagon, size: 170mm}
layout: {gap: 1mm, effort: draft}
output: {formats: [pdf]}
