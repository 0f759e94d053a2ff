"""Drawing primitives, curves, colours and geometry."""
