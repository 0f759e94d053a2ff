import re

import pytest
from PIL import Image, ImageDraw

from deckprint.messages.reporting import Reporter
from deckprint.print.settings import output_settings
from deckprint.symbols.settings import symbol_settings
from tests.print.measuring import page_pixels, tinted
from tests.support import build
from tests.symbols.helpers import config_of

SMALL = (
    "order: 2\nsymbols: {builtin: shapes}\noutput: {formats: [pdf]}\nback: {image: logo.png, text: Acme}\n"
)
RED = (255, 0, 0)


@pytest.mark.parametrize("size", [(1200, 1200), (4800, 1200)])
def test_the_zoom_that_is_advised_shows_a_logo_whole(tmp_path, size):
    logo = Image.new("RGBA", size)
    ImageDraw.Draw(logo).polygon([(0, size[1]), size, (size[0] / 2, 0)], RED)
    logo.save(tmp_path / "logo.png")
    (warning,) = build(tmp_path, SMALL).warnings
    zoom = float(re.search(r"`zoom: ([\d.]+)` and `text_position: bottom`", warning)[1])
    made = build(tmp_path, SMALL, f"back.zoom={zoom}", "back.text_position=bottom")
    red = tinted(page_pixels(made.folder / "back.pdf"), RED, 30)
    assert not made.warnings
    assert red.mean() == pytest.approx(zoom**2 * size[0] / size[1] / 2, rel=0.08)


@pytest.mark.parametrize("drawing", [{"fill": RED}, {"outline": RED, "width": 90}])
def test_round_artwork_is_no_logo(tmp_path, drawing):
    picture = Image.new("RGBA", (1200, 1200))
    ImageDraw.Draw(picture).ellipse((0, 0, 1200, 1200), **drawing)
    picture.save(tmp_path / "logo.png")
    assert not build(tmp_path, SMALL).warnings


def warnings_at(zoom):
    reporter = Reporter()
    config = config_of(SMALL.replace("text: Acme", f"zoom: {zoom}"))
    output_settings(config, symbol_settings(config), reporter).review(reporter)
    return reporter.warnings


def test_a_wider_logo_at_the_old_ones_zoom_is_warned_of():
    Image.new("RGB", (1200, 1200), RED).save("logo.png")
    assert not warnings_at(0.4)
    Image.new("RGB", (2400, 700), RED).save("logo.png")
    (warning,) = warnings_at(0.4)
    assert not warnings_at(re.search(r"zoom to ([\d.]+)", warning)[1])
    assert not warnings_at(0.8)  # as a panorama may be


@pytest.mark.parametrize("size", [(1800, 1200), (1200, 2133), (3600, 1200)])
def test_a_photo_that_is_not_square_is_no_logo(size):
    Image.new("RGB", size, RED).save("logo.png")
    assert not warnings_at("null")
