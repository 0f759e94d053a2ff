# No plane has 7 symbols a card, so each card of the 6-symbol deck gets one that matches nothing.
name: Decoys
symbols_per_card: 7
symbols: {builtin: shapes}
