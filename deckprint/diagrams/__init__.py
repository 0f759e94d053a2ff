"""Pages that show why a deck works, drawn with its own symbols."""
