"""What the title card, the box and the label do alike with their text and picture."""

import json

import pytest
from PIL import Image

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.support import write_config

pytestmark = pytest.mark.parametrize("extra", ["title", "box", "label"])


def checked(folder, extra, own, more=""):
    section = json.dumps(own, ensure_ascii=False)
    text = f"order: 1\nlayout: {{effort: draft}}\nextras: [{extra}]\n{extra}: {section}\n{more}"
    return check_deck(load_config(write_config(folder, text)))


@pytest.mark.parametrize(
    ("own", "code"),
    [
        ({"text": "word " * 3000}, "wrong-length"),
        ({"text": "w" * 300}, "cover-text-too-long"),
        ({"text": "line\n" * 30}, "cover-text-too-long"),
        ({"picture": "gone.jpg"}, "file-missing"),
        ({"picture": {"builtin": "classic"}}, "not-one-picture"),
    ],
    ids=["huge", "wide", "tall", "missing", "many"],
)
def test_check_refuses_what_cannot_be_printed(tmp_path, extra, own, code):
    with pytest.raises(InputError) as refusal:
        checked(tmp_path, extra, own)
    assert [(one.code, one.key) for one in refusal.value.problems] == [(code, f"{extra}.{next(iter(own))}")]


def test_check_refuses_a_letter_that_no_font_has(tmp_path, extra):
    with pytest.raises(InputError, match=rf"{extra}\.text: .*U\+10FFFD"):
        checked(tmp_path, extra, {"text": "Hello\n\U0010fffd"})


def test_a_short_dedication_fits_small_cards(tmp_path, extra):
    assert checked(tmp_path, extra, {"text": "Our game\nFor Grandma"}, "card: {size: 45}").warnings == ()


def test_a_small_photo_gets_a_warning(tmp_path, extra):
    Image.effect_noise((90, 60), 60).convert("RGB").save(tmp_path / "us.jpg")
    (warning,) = checked(tmp_path, extra, {"picture": "us.jpg"}).warnings
    assert warning.startswith(f"{extra}.picture") and "blurred" in warning
