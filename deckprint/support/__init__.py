"""Plumbing that knows nothing of decks."""
