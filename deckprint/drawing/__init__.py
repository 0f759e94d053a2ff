"""Shapes, colours, pictures and lettering. It knows nothing of cards' rules."""
