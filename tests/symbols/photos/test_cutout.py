import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from deckprint.symbols.photos.grounds import lift
from tests.symbols.helpers import clip_art, encoded, photo

WHITE = (255, 255, 255)
DOWN, ACROSS = np.mgrid[:300, :300] / 300


def cut_out(image, insist):
    lifted = lift(image, insist)
    return lifted and lifted.image


def as_jpeg(image, quality=75):
    return Image.open(io.BytesIO(encoded(image, "JPEG", quality=quality)))


def grainy(pixels, grain=3):
    noise = np.random.default_rng(1).normal(0, grain, (300, 300, 1))
    return as_jpeg(Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8)))


def scanned(light):
    return grainy(np.asarray(clip_art(WHITE)) * light[..., None] * (0.98, 0.96, 0.9))


@pytest.mark.parametrize(
    "image",
    [
        pytest.param(clip_art(WHITE), id="clean"),
        pytest.param(as_jpeg(clip_art(WHITE), 40), id="jpeg"),
        pytest.param(as_jpeg(clip_art((60, 200, 90))), id="green"),
        pytest.param(grainy(np.asarray(clip_art((250, 220, 90)))), id="yellow paper"),
        pytest.param(scanned(1 - 0.2 * ACROSS - 0.08 * DOWN), id="shaded"),
        pytest.param(scanned(1 - 0.7 * ((ACROSS - 0.5) ** 2 + (DOWN - 0.5) ** 2)), id="vignette"),
        pytest.param(scanned(np.where(ACROSS < 0.012, 0.3, 1)), id="scanner's edge"),
    ],
)
def test_the_ground_goes_and_the_white_inside_stays(image):
    result, true = np.asarray(cut_out(image, insist=False)), clip_art().getchannel("A")
    assert (result[np.asarray(true.filter(ImageFilter.MaxFilter(5))) == 0, 3] > 0).sum() < 10
    assert result[np.asarray(true.filter(ImageFilter.MinFilter(7))) == 255, 3].min() == 255
    assert result[90:110, 130:170, :3].mean() > 250


def test_the_edge_leaves_no_halo_on_a_dark_card():
    on_black = Image.alpha_composite(
        Image.new("RGBA", (300, 300), "black"), cut_out(as_jpeg(clip_art(WHITE)), False)
    )
    assert np.asarray(on_black)[:53, :, :3].max() < 70


def test_clip_art_that_touches_every_side():
    image = Image.new("RGB", (300, 300), WHITE)
    ImageDraw.Draw(image).ellipse((-3, -3, 302, 302), "red")
    result = cut_out(image, insist=False)
    assert result.getpixel((5, 5))[3] == 0 and result.getpixel((150, 150)) == (255, 0, 0, 255)


def with_bird(ground):
    image = grainy(np.broadcast_to(ground, (300, 300, 3)))
    ImageDraw.Draw(image).ellipse((100, 120, 200, 180), "tan")
    return image


@pytest.mark.parametrize(
    "image",
    [
        pytest.param(photo(), id="photo"),
        pytest.param(Image.new("RGB", (99, 99), "teal"), id="swatch"),
        pytest.param(with_bird(np.linspace((90, 150, 230), (130, 180, 240), 300)[:, None]), id="sky"),
        pytest.param(with_bird((20, 20, 25)), id="night"),
    ],
)
def test_photos_and_swatches_stay_whole(image):
    assert cut_out(image, insist=False) is None


def test_remove_insists_on_any_ground():
    result = cut_out(with_bird((90, 150, 230)), insist=True)
    assert (result.getpixel((20, 20))[3], result.getpixel((150, 150))[3]) == (0, 255)
