"""The files that every page of deckprint's uses."""

from pathlib import Path

from deckprint.artwork.fonts import built_in_folder


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.name[0] != "."}


def shared_files() -> dict[str, bytes]:
    fonts = built_in_folder()
    return {
        **files_in(Path(__file__).parent / "static"),
        "nunito.ttf": (fonts / "Nunito[wght].ttf").read_bytes(),
        "nunito-licence.txt": (fonts.parent / "LICENSE").read_bytes(),
    }
