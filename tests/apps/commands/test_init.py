from pathlib import Path

import pytest

from deckprint.apps.commands.init import write_starter
from deckprint.build import make_design
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.symbols.lists.helpers import Listener, codes, workbook

CONFIG = Path("deck.yaml")


@pytest.mark.parametrize(("count", "cards"), [(13, 13), (500, 57)])
def test_a_list_of_any_length_starts_a_playable_deck(count, cards):
    heard = Listener()
    write_starter(CONFIG, workbook("words.xlsx", Words=[[f"w{number}"] for number in range(count)]), heard)
    assert len(make_design(load_config(CONFIG)).cards) == cards
    assert ("starter-size-chosen" in heard.noted) == (count == 500)


def test_a_list_that_needs_a_key_still_gets_its_config():
    Path("words.csv").write_text("a," * 3000)
    heard = Listener()
    write_starter(CONFIG, Path("words.csv"), heard)
    assert CONFIG.exists() and list(heard.warned) == ["list-too-wide"]


def test_an_archive_is_to_be_unzipped():
    Path("photos.zip").write_bytes(b"PK")
    with pytest.raises(InputError) as raised:
        write_starter(CONFIG, Path("photos.zip"), Listener())
    assert codes(raised) == ["archive-for-symbols"] and not CONFIG.exists()
