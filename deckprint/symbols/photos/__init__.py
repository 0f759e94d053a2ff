"""Which part of a photo shows: its subject, a head, a crop, or all but a plain ground."""
