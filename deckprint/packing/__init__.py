"""Where each symbol lies on its card. The optimiser proposes; shapely decides."""
