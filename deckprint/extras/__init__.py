"""More pages for a deck: a legend, rules and a box."""
