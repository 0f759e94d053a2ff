"""A deck as files: which files, their print settings, and the commit of their folder."""
