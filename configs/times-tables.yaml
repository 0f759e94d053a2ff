# Each symbol has two faces, so most matches are between a sum and its answer.
name: Times tables
card: {shape: square, size: 64mm, corner_radius: 5mm}
layout: {rotation: 60, size_ratio: 1.5, fill: 0.8}
symbols: times-tables.csv
