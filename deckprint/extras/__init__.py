"""More pages for a deck: a legend, rules, a box, and diagrams for a classroom."""
