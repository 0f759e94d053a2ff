"""Replacing a site while it is being served."""

import os
import shutil
import zipfile

from deckprint.apps.assets import shared_files
from tests.support import ROOT

PICTURES_LOAD = """() => Promise.all(
  deckprint.deck.symbols.map(({faces}) => fetch(faces[0].url, {cache: "no-store"}).then(({ok}) => ok)))"""


def publish(site, folder):
    """Leaves none of the old files. The new ones are dated later, for the host's "Not modified"."""
    later = max(path.stat().st_mtime for path in folder.iterdir()) + 10
    shutil.rmtree(folder)
    shutil.copytree(site, folder)
    for path in folder.rglob("*"):
        os.utime(path, (later, later))


def publish_release(folder, version="0.1"):
    """The site of seven cards that the release built, which is kept without its font."""
    zipfile.ZipFile(ROOT / f"tests/fixtures/game-{version}/site.zip").extractall(folder)
    (folder / "nunito.ttf").write_bytes(shared_files()["nunito.ttf"])
