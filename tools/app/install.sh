#!/bin/sh
# Puts deckprint among your programs. It needs no administrator's rights.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
home=$data/deckprint-app

if [ "$here" != "$home" ]; then
  mkdir -p "$data"
  rm -rf "$home"
  cp -a "$here" "$home"
fi
mkdir -p "$data/applications" "$HOME/.local/bin"
# A deckprint command that came another way stays.
[ -e "$HOME/.local/bin/deckprint" ] || ln -sf "$home/deckprint" "$HOME/.local/bin/deckprint"
cat >"$data/applications/deckprint.desktop" <<END
[Desktop Entry]
Type=Application
Name=deckprint
Comment=Make a matching-card game to print
Exec="$home/deckprint-studio"
Icon=$home/icon.png
Categories=Graphics;Education;
StartupNotify=false
Actions=uninstall;

[Desktop Action uninstall]
Name=Uninstall deckprint
Exec="$home/uninstall.sh"
END
echo "deckprint is now among your programs."
