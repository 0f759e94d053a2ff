# Hexagons in staggered rows on A3, with files for a cutting machine.
name: Hexagons
order: 5
card: {shape: hexagon, size: 76mm, border: 2.5mm teal}
sheet: {paper: A3, marks: [registration]}
output: {formats: [pdf, cut]}
