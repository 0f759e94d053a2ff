"""What people run: the command line, the studio, the game, and the server that they share."""
