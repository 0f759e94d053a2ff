"""Putting facts into words. Each package keeps the words for its problems in a problems.toml."""
