"""What pictures are called, and finding the picture for a word."""
