"""Reading lists, of words or of cards, from text files and spreadsheets."""
