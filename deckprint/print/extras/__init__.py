"""One file for each of the config's `extras`, and what they share."""
