"""Pages as PDF, SVG, PNG and DXF. A writer knows nothing of cards."""
