"""Deciding which part of a photo to show: its subject, a head, or a crop. Nothing here sends a photo anywhere."""
