"""Symbols that teach, drawn by code: numbers, clocks, fractions, shapes, colours and positions."""
