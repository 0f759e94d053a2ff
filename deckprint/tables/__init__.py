"""Text files and spreadsheets as rows of cells, for lists of words and lists of cards alike."""
