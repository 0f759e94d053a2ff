"""The deck as a static site that plays offline."""
