"""Uses an installed deckprint as a newcomer would. Run it in an empty folder, outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

DECKPRINT = Path(sys.executable).with_name("deckprint")
fetch = build_opener(ProxyHandler({})).open

subprocess.run([DECKPRINT, "init"], check=True)
subprocess.run([DECKPRINT, "build", "deck.yaml"], check=True)
assert Path("output/deck/sheets.pdf").read_bytes().startswith(b"%PDF")
assert len(list(Path("output/deck/svg").glob("card-*.svg"))) == 57

for command in ("studio", "play"):
    arguments = [DECKPRINT, command, "deck.yaml", "--no-browser", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            links = re.findall(r'(?:src|href)="(.+?)"', fetch(address).read().decode())
            assert links
            assert all(fetch(urljoin(address, link)).read() for link in [*links, "nunito.ttf"])
        finally:
            server.kill()
    print(f"{command} serves its page")
