"""The `deckprint` command: arguments, progress and messages, and no logic."""

import gc
import io
import os
import signal
import sys

from deckprint.cli.commands import app
from deckprint.cli.messages import show_error
from deckprint.errors import DeckprintError


def main() -> None:
    # numpy's matrix threads would only spin; deckprint has workers of its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # spares a search through every installed package
    gc.set_threshold(200_000, 20, 100)  # a build makes many objects and few cycles
    # Once a large block is freed, glibc reuses memory instead of mapping it anew for each picture.
    bytes(30_000_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that half-written output is cleared away
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="deckprint")
    except DeckprintError as error:
        show_error(error)
        sys.exit(error.exit_status)
    finally:
        gc.freeze()  # spares the exit a search through every object
