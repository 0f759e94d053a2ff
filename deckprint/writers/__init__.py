"""From positioned pages to files. A writer knows nothing of cards."""
