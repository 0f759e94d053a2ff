# Any two cards share exactly two symbols.
name: Biplane
symbols_per_card: 6
design: {matches: 2}
card: {shape: pentagon, size: 92mm, corner_radius: 6mm, background: "#eefbe7"}
