"""Where each symbol lies on its card."""
