import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests share one cache per worker, and never touch the user's."""
    os.environ["DECKPRINT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """A build's default folder is under the current one."""
    monkeypatch.chdir(tmp_path)
