"""One deck from its plan to its record: assembling it, deck.json, the lock, and restoring it for a reprint."""
