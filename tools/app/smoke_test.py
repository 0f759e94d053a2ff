"""Installs the package in dist, uses it as a newcomer would, and removes it: python tools/app/smoke_test.py

The app gets no Python on its path and no network. On Windows it is really installed, so run this on a spare machine.
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

DIST = Path(__file__).resolve().parents[2] / "dist"
EVERY_KIND = """
symbols: [pictures/, {math: '\\frac{1}{2}'}, {draw: clock 3:30}, 🦊, words.csv]
text: {illustrate: true}
back: true
extras: [legend, rules, title, box, bingo]
output: {formats: [pdf, svg, png, cut, web]}
"""
fetch = build_opener(ProxyHandler({})).open


def installed(home: Path, environment: dict[str, str]) -> tuple[Path, Callable[[], object]]:
    """The folder with the programs, and how to remove them."""
    (package,) = DIST.glob(
        f"deckprint-*.{ {'linux': 'tar.gz', 'darwin': 'dmg', 'win32': 'exe'}[sys.platform] }"
    )
    if sys.platform == "win32":
        subprocess.run([package, "/S"], check=True)
        folder = Path(os.environ["LOCALAPPDATA"], "Programs/deckprint")
        return folder, lambda: subprocess.run([folder / "uninstall.exe", "/S"], check=True)
    if sys.platform == "darwin":
        subprocess.run(["hdiutil", "attach", package, "-mountpoint", home / "image"], check=True)
        shutil.copytree(home / "image/deckprint.app", home / "deckprint.app", symlinks=True)
        subprocess.run(["hdiutil", "detach", home / "image"], check=True)
        return home / "deckprint.app/Contents/MacOS", lambda: shutil.rmtree(home / "deckprint.app")
    subprocess.run(["tar", "xf", package, "-C", home], check=True)
    with_tools = environment | {"PATH": os.defpath}
    subprocess.run([home / "deckprint/install.sh"], env=with_tools, check=True)
    shutil.rmtree(home / "deckprint")
    folder = home / ".local/share/deckprint-app"
    return folder, lambda: subprocess.run([folder / "uninstall.sh"], env=with_tools, check=True)


def until(found: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 90
    while not found():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)


def page_at(address: str) -> Callable[..., bytes]:
    """Calls that page's routes."""
    token = re.search(r'name="token" content="(.+?)"', fetch(address).read().decode())
    assert token, address

    def post(route: str, body: bytes = b"{}") -> bytes:
        headers = {"X-Deckprint-Token": token[1], "Content-Type": "application/json"}
        return bytes(fetch(Request(f"{address}api/{route}", body, headers)).read())

    return post


def answers(address: str) -> bool:
    try:
        return bool(fetch(address).read())
    except (URLError, ConnectionError):
        return False


def browser_in(home: Path) -> Path:
    """It notes the addresses that it is to open."""
    browser = home / ("browser.bat" if sys.platform == "win32" else "browser")
    script = "@echo %1>>" if sys.platform == "win32" else '#!/bin/sh\necho "$1" >>'
    browser.write_text(f'{script}"{home / "opened"}"\n')
    browser.chmod(0o755)
    (home / "opened").touch()
    return browser


def main(home: Path) -> None:
    needed = {
        name: os.environ[name]
        for name in ("SYSTEMROOT", "TEMP", "USERPROFILE", "COMSPEC")
        if name in os.environ
    }
    environment = needed | {
        "HOME": str(home),
        "PATH": str(home / "nothing"),
        "BROWSER": str(browser_in(home)),
    }
    environment |= {"https_proxy": "http://127.0.0.1:9", "DECKPRINT_CACHE": str(home / "cache")}
    folder, remove = installed(home, environment)
    compiled = {path: path.stat().st_mtime for path in folder.parent.rglob("*.nb[ci]")}
    assert compiled, "the package holds no compiled code"

    def start(count: int) -> list[str]:
        subprocess.run([folder / "deckprint-studio"], env=environment, cwd=home, check=True)
        until(lambda: len((home / "opened").read_text().split()) == count, "the browser")
        return (home / "opened").read_text().split()

    began = time.monotonic()
    (address,) = start(1)
    print(f"the home screen opened after {time.monotonic() - began:.1f} s")
    assert start(2) == [address] * 2, "a second start must show the running studio"
    at_home = page_at(address)
    opened = json.loads(at_home("new"))
    in_studio, deck = page_at(urljoin(address, opened["address"])), Path(opened["folder"])
    for at, picture in enumerate(sorted((DIST.parent / "docs/gallery").glob("*.webp"))[:13]):
        in_studio(f"pictures?name={at}.webp", picture.read_bytes())
    assert in_studio("download/sheets").startswith(b"%PDF")
    print(f"13 pictures were a PDF after {time.monotonic() - began:.1f} s")
    assert "svg/card-013.svg" in zipfile.ZipFile(io.BytesIO(in_studio("download/everything"))).namelist()
    at_home("quit")
    until(lambda: not answers(address), "the studio to end")

    (deck / "words.csv").write_bytes("café,coffee\nmaçã,apple\n".encode("cp1252"))
    (deck / "more.yaml").write_text(EVERY_KIND, "utf-8")
    subprocess.run([folder / "deckprint", "build", "more.yaml"], env=environment, cwd=deck, check=True)
    assert (deck / "output/more/bingo.pdf").exists()
    now = {path: path.stat().st_mtime for path in folder.parent.rglob("*.nb[ci]")}
    assert now == compiled, "the packer was compiled again"
    remove()
    until(lambda: not any(folder.glob("deckprint*")), "the package to go")
    assert (deck / "deck.yaml").exists(), "the decks must stay"
    print("the package works")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
