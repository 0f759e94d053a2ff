# Each symbol in a circle of its own, on square cards that share their cuts.
name: Circles
order: 4
card: {shape: square, size: 64mm}
layout: {style: circles}
sheet: {spacing: 0}
