import io
import zlib

import numpy as np
import pytest
from PIL import Image

from deckprint.drawing.shapes import Bitmap, Box
from deckprint.drawing.writers.images import Images, flat_png


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (7, 5), (400, 300)])
def test_a_flat_png_holds_every_pixel(mode, size):
    content = np.random.default_rng(1).bytes(size[0] * size[1] * len(mode))
    read = Image.open(io.BytesIO(flat_png(Image.frombytes(mode, size, content))))
    assert (read.mode, read.size, read.tobytes()) == (mode, size, content)


def test_clear_pixels_beside_the_ink_take_its_colour_and_the_rest_are_white():
    image = Image.new("RGBA", (5, 4), (9, 9, 9, 0))
    image.putpixel((1, 2), (200, 0, 50, 3))
    encoded = Images([], 300).for_pdf(Bitmap("dot", image, Box(0, 0, 5, 4)))
    expected = np.full((4, 5, 3), 255, np.uint8)
    expected[2, :3] = expected[1:, 1] = 200, 0, 50
    assert zlib.decompress(encoded.colours) == expected.tobytes()
    assert zlib.decompress(encoded.alpha) == image.getchannel("A").tobytes()
