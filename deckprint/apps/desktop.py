"""What the app's icon does: it shows the home screen, and starts a server for that if none is running."""

import logging
import subprocess
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from deckprint.system.files import data_folder

if TYPE_CHECKING:
    from deckprint.apps.studio.home import Home

_SERVE = "--serve"
# Ten minutes. They are counted, since a computer's sleep is no time without a page.
_TICK, _IDLE_TICKS = 10.0, 60
_PATIENCE = 120.0  # seconds; a virus scanner may read the whole package at its first start


def _place(name: str) -> Path:
    data_folder().mkdir(parents=True, exist_ok=True)
    return data_folder() / name


def main() -> None:
    """The server is a process of its own, or macOS would answer a second click on the icon with nothing."""
    if _SERVE in sys.argv:
        return _serve()
    try:
        address = running_address()
        if not webbrowser.open(address):
            _show(f"deckprint could not open your browser. Open it yourself, and go to {address}")
    except Exception as error:  # there is no terminal that would show it
        _show(f"deckprint could not start: {error}")
        sys.exit(1)


def running_address() -> str:
    address, log, server = _place("studio-address"), _place("studio.log"), None
    with suppress(Timeout), FileLock(_place("studio.lock"), blocking=False):
        address.unlink(missing_ok=True)  # a server that was killed has left it
    deadline = time.monotonic() + _PATIENCE
    while not (found := address.read_text("utf-8") if address.exists() else "").endswith("/"):
        if not server:
            program = [] if getattr(sys, "frozen", False) else ["-m", __spec__.name]
            with log.open("wb") as stream:
                server = subprocess.Popen(
                    [sys.executable, *program, _SERVE],
                    stdin=subprocess.DEVNULL,
                    stdout=stream,
                    stderr=stream,
                    start_new_session=True,
                )
        if server.poll() or time.monotonic() > deadline:
            reason = log.read_text("utf-8", "replace").strip().rpartition("\n")[2] or "it does not answer"
            raise RuntimeError(f"{reason}\n\nThe details are in {log}")
        time.sleep(0.05)
    return found


def _serve() -> None:
    from deckprint.apps.cli import tune_process  # these are slow to load, and a second start needs none
    from deckprint.apps.server import address_of
    from deckprint.apps.studio.home import Home

    tune_process()
    logging.basicConfig()
    # After two clicks at once, one of the servers finds the lock taken, and ends.
    with suppress(Timeout), FileLock(_place("studio.lock"), timeout=1):
        home, address = Home(), _place("studio-address")
        server = home.server(None)
        Thread(target=quit_when_idle, args=(home,), daemon=True).start()
        try:
            address.write_text(address_of(server), "utf-8")
            server.serve_forever()
        finally:
            address.unlink(missing_ok=True)
            home.close_studios()


def quit_when_idle(home: "Home", tick: float = _TICK) -> None:
    seen, idle = home.visits, 0
    while idle < _IDLE_TICKS:
        time.sleep(tick)
        seen, idle = home.visits, (idle + 1) * (home.visits == seen)
    home.quit()


def _show(message: str) -> None:
    from tkinter import Tk, messagebox  # needed only when something has gone wrong

    window = Tk()
    window.withdraw()
    messagebox.showerror("deckprint", message)


if __name__ == "__main__":
    main()
