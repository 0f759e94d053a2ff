"""A config as a verified deck: plan, read the symbols, pack, verify."""
