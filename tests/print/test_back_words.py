"""What the words on a back say, and where they go on a photo."""

import json

import numpy as np
import pytest
from PIL import Image

from deckprint import check_deck, load_config, lock_deck
from deckprint.system.file_kinds import LOCK_SUFFIX
from tests.support import build, write_config

SMALL = "order: 1\noutput: {formats: [svg]}\n"


def half_busy(busy_half):
    pixels = np.random.default_rng(1).normal((90, 140, 200), 3, (80, 80, 3))
    pixels[busy_half] = np.random.default_rng(2).integers(0, 255, (40, 80, 3))
    Image.fromarray(pixels.astype(np.uint8)).resize((800, 800), Image.Resampling.BICUBIC).save("back.jpg")


@pytest.mark.parametrize(("busy_half", "height"), [(np.s_[:40], 0.8), (np.s_[40:], 0.2)])
def test_the_words_go_where_they_hide_least(tmp_path, busy_half, height):
    half_busy(busy_half)
    made = check_deck(load_config(write_config(tmp_path, SMALL + "back: {image: back.jpg, text: Hello}")))
    assert (
        made.outputs.settings.back.style.text_position
        == height
        == made.record.settings["back"]["text_position"]
    )


def test_a_deck_without_a_name_is_not_called_deck(tmp_path):
    made = check_deck(load_config(write_config(tmp_path, SMALL + "back: true\nlanguage: de")))
    assert made.outputs.settings.stationery.title == made.outputs.settings.back.style.text == "Finde das Paar"


def test_a_locked_back_keeps_the_words_that_were_printed(tmp_path):
    half_busy(np.s_[:40])
    build(tmp_path, SMALL + "back: {image: back.jpg, text: true}")
    lock_deck(load_config("deck.yaml"))
    lock = json.loads((tmp_path / f"deck{LOCK_SUFFIX}").read_text("utf-8"))
    lock["deck"]["settings"]["back"] |= {"text": "true", "text_position": None}  # as release 0.2 stored it
    (tmp_path / f"deck{LOCK_SUFFIX}").write_text(json.dumps(lock), "utf-8")
    made = check_deck(load_config("deck.yaml"))
    style = made.outputs.settings.back.style
    assert (style.text, style.text_position) == ("deck", None)
    assert not any("back" in warning and "lock" in warning for warning in made.warnings)
