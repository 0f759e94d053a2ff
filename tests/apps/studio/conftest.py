from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.apps.studio.pointing import LAPTOP
from tests.apps.studio.visitor import Visitor
from tests.browser import chromium, serving, watched_page
from tests.support import write_config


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

        def start(text=None):
            if text:
                write_config(tmp_path, text)
            address, start.process = stack.enter_context(serving("studio", cwd=tmp_path))
            page = stack.enter_context(watched_page(browser, viewport=LAPTOP))
            page.goto(address)
            expect(page.locator("#meter")).not_to_be_empty()
            return page

        yield start
