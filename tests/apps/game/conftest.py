from functools import cache

import pytest

from tests.apps.game.player import PHONE
from tests.browser import chromium, photo, static_host
from tests.drivers import opened
from tests.support import build


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser):
    """In a profile of its own, for a test that needs a clock, a worker or a history."""
    with opened("chromium", PHONE, browser) as phone:
        yield phone


@pytest.fixture(scope="module")
def lasting_tab(browser):
    with opened("chromium", PHONE, browser) as phone:
        # Keeping an offline copy takes longer than most tests do.
        phone.page.context.add_init_script("delete Navigator.prototype.serviceWorker")
        yield phone


@pytest.fixture
def tab(lasting_tab):
    """Quicker than a new one. What a test has stored is removed after it."""
    yield lasting_tab
    lasting_tab.evaluate(
        """async () => {
          localStorage.clear();
          for (const {name} of await indexedDB.databases()) indexedDB.deleteDatabase(name);
        }"""
    )
    lasting_tab.goto("about:blank")
    lasting_tab.resize(*PHONE)
    lasting_tab.page.emulate_media(reduced_motion="no-preference")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Gives the folder of a config's build, which tests share and must not change."""
    return cache(lambda config: build(tmp_path_factory.mktemp("game"), config, "output.formats=web").folder)


@pytest.fixture(scope="session")
def small(built):
    return built("order: 2")


@pytest.fixture(scope="session")
def address(small):
    with static_host(small / "web") as served:
        yield served


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    """The paths of "photo 0.jpg" and onwards."""
    folder = tmp_path_factory.mktemp("photos")
    paths = [folder / f"photo {number}.jpg" for number in range(14)]
    for number, path in enumerate(paths):
        path.write_bytes(photo(number, (300, 200))["buffer"])
    return paths
