from deckprint.apps.cli import main

main()
