"""Real Chromium, and servers on loopback for it to visit."""

import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support import require

PATIENCE = 90_000  # ms; the first build on a machine compiles the packer
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@contextmanager
def chromium():
    path = require(
        os.environ.get("DECKPRINT_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None),
        "Chromium",
    )
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, **options):
    """A page in a fresh profile. A script error, or a request to another host, fails the test."""
    context, faults = browser.new_context(**options), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    local = re.compile(r"http://127\.0\.0\.1:|blob:|data:|file:")
    context.on("request", lambda request: local.match(request.url) or faults.append(request.url))
    yield context.new_page()
    context.close()
    assert faults == []


@contextmanager
def serving(*arguments, cwd):
    """Runs a deckprint command that listens, and yields its address and its process."""
    command = [sys.executable, "-m", "deckprint", *map(str, arguments), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0], process
        finally:
            process.kill()


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def photo(number, size=(900, 600)):
    """A JPEG of soft blobs, as Playwright uploads it."""
    colours = np.random.default_rng(number).integers(0, 256, (4, 6, 3), np.uint8)
    stream = io.BytesIO()
    Image.fromarray(colours).resize(size, Image.Resampling.BICUBIC).save(stream, "JPEG")
    return {"name": f"photo {number}.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}


def hand_over(page, event, file):
    """Drops or pastes a file on the page."""
    script = """([type, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(type === "drop"
        ? new DragEvent(type, {dataTransfer: data, bubbles: true, cancelable: true})
        : new ClipboardEvent(type, {clipboardData: data, bubbles: true, cancelable: true}));
    }"""
    page.evaluate(script, [event, file["name"], list(file["buffer"])])
