"""More pages for a deck: a legend, rules, a title card, a box and labels for a tin."""
