"""A deck on paper: cards, backs, sheets, extras and diagrams, for a printer, a shop or a cutter."""
