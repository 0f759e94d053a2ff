from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest
from playwright.sync_api import expect

from deckprint.apps.server import address_of, listen
from deckprint.apps.studio.app import studio_app
from tests.apps.studio.pointing import LAPTOP
from tests.apps.studio.visitor import Visitor
from tests.browser import chromium, serving, watched_page
from tests.support import write_config


@contextmanager
def in_a_thread(app):
    """Which spares the start of a process."""
    server = listen(app, 0)
    Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield address_of(server)
    finally:
        server.shutdown()
        app.extensions["worker"].stop()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(tmp_path):
    visitors = []

    def start(text="order: 2\nlayout: {effort: draft}\n"):
        (tmp_path / "deck").mkdir(exist_ok=True)
        (tmp_path / "deck/deck.yaml").write_text(text)
        visitors.append(Visitor(tmp_path / "deck/deck.yaml"))
        return visitors[-1]

    yield start
    for visitor in visitors:
        visitor.app.extensions["worker"].stop()


@pytest.fixture
def studio(browser, tmp_path):
    """Starts the studio on this config, or in an empty folder, and opens its page."""
    with ExitStack() as stack:

        def start(text=None, as_command=False):
            if text:
                write_config(tmp_path, text)
            if as_command:
                address, start.process = stack.enter_context(serving("studio", "deck.yaml", cwd=tmp_path))
            else:
                address = stack.enter_context(in_a_thread(studio_app(tmp_path / "deck.yaml")))
            page = stack.enter_context(watched_page(browser, viewport=LAPTOP))
            page.goto(address)
            expect(page.locator("#meter")).not_to_be_empty()
            return page

        yield start
