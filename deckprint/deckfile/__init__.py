"""Reading and writing deck.json. docs/deck-json.md describes the format."""
