"""Which symbols go on which card, as numbers."""
