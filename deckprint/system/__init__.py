"""Plumbing that knows nothing of decks: the cache, files, downloads and threads."""
