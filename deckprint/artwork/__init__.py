"""Turning picture files, SVG, text and emoji into artwork that every writer can draw."""
