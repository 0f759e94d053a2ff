"""The home screen, and what the app's icon does."""

import os
import subprocess
import sys
import time
from threading import Thread
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from deckprint.apps import desktop
from deckprint.apps.studio.home import Home
from tests.apps.studio.pointing import DRAFT, LAPTOP, button, download, expect_cards, give
from tests.browser import photo, serving, watched_page
from tests.support import ROOT


@pytest.fixture(autouse=True)
def own_account(tmp_path, monkeypatch):
    (tmp_path / "Documents").mkdir()
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path / "Documents"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def test_from_the_home_screen_to_a_pdf_and_back_to_another_deck(browser, tmp_path):
    (club := tmp_path / "Documents/club").mkdir()
    (club / "badges.yaml").write_text(f"name: <b>Badges\norder: 2\n{DRAFT}")
    with (
        serving("studio", cwd=tmp_path) as (address, process),
        watched_page(browser, viewport=LAPTOP) as page,
    ):
        page.goto(address)
        button(page, "New deck").click()
        give(page, "people, pets or things", [*map(photo, range(7))])
        expect_cards(page, 7)
        assert download(page, "Download PDF").suggested_filename == "My deck 1-sheets.pdf"
        assert len([*tmp_path.glob("Documents/deckprint/My deck 1/pictures/*")]) == 7

        page.get_by_role("link", name="My decks").click()
        expect(button(page, "My deck 1").locator("img")).to_have_js_property("naturalWidth", 360)
        for name in "Open…", "club", "badges.yaml":
            button(page, name).click()
        expect(page.locator("#meter")).to_contain_text("built-in")
        page.go_back()
        expect(button(page, "<b>Badges")).to_be_visible()
        button(page, "Quit").click()
        expect(page.get_by_text("deckprint has quit")).to_be_visible()
        assert process.wait(60) == 0


def test_only_its_own_page_may_look_at_folders_or_quit():
    client, here = Home().app.test_client(), "http://127.0.0.1:8000"
    assert {
        client.open(f"/api/{route}", base_url=here, method=method).status_code
        for route, method in (("folder", "GET"), ("decks", "GET"), ("quit", "POST"))
    } == {403}
    assert client.get("/deck/unknown/", base_url=here).location == "/"


def test_it_ends_only_when_no_page_asks_any_more():
    home, ended = Home(), []
    home.quit = lambda: ended.append(home.visits)
    (watch := Thread(target=desktop.quit_when_idle, args=(home, 0.01))).start()
    for _ in range(20):
        home.app.test_client().get("/logo.svg", base_url="http://127.0.0.1:8000")
        time.sleep(0.05)
    watch.join()
    assert ended == [20]


def test_a_second_start_shows_the_running_studio_and_a_killed_one_is_replaced(monkeypatch):
    started = []
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))
    monkeypatch.setattr(
        subprocess,
        "Popen",
        lambda *given, start=subprocess.Popen, **more: started.append(start(*given, **more)) or started[-1],
    )
    try:
        assert desktop.running_address() == desktop.running_address() and len(started) == 1
        started[0].kill()
        started[0].wait()
        with urlopen(desktop.running_address()) as answer:
            assert b"New deck" in answer.read()
    finally:
        for server in started:
            server.kill()
            server.wait()


def test_a_failure_to_start_is_shown_with_its_cause(tmp_path, monkeypatch):
    shown = []
    (tmp_path / "werkzeug.py").write_text("raise OSError('a damaged file')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(desktop, "_show", shown.append)
    with pytest.raises(SystemExit):
        desktop.main()
    assert "could not start: OSError: a damaged file" in shown[0] and "studio.log" in shown[0]
