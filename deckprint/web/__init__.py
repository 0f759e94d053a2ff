"""What the studio and the game share: styling, artwork for a browser, and a server on loopback."""
