from deckprint.cli import main

main()
