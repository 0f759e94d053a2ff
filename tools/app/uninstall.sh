#!/bin/sh
# Removes what install.sh added. Your decks stay.
set -eu
data=${XDG_DATA_HOME:-$HOME/.local/share}
home=$data/deckprint-app

[ "$(readlink "$HOME/.local/bin/deckprint" || true)" != "$home/deckprint" ] || rm "$HOME/.local/bin/deckprint"
rm -rf "$home" "$data/applications/deckprint.desktop"
echo "deckprint has been removed. Your decks are still there."
