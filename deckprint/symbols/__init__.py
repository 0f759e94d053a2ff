"""From what the user has (files, words, emoji) to faces with artwork and an outline."""
