"""A local page for making a deck. The YAML file is its only record."""
