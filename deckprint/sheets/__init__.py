"""From a finished deck to pages: cards, backs, their places on the paper, and the marks around them."""
