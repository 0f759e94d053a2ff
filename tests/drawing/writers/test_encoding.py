import zlib

import numpy as np
from PIL import Image

from deckprint.drawing.shapes import Bitmap, Box
from deckprint.drawing.writers.images import Images


def test_clear_pixels_beside_the_ink_take_its_colour_and_the_rest_are_white():
    image = Image.new("RGBA", (5, 4), (9, 9, 9, 0))
    image.putpixel((1, 2), (200, 0, 50, 3))
    encoded = Images([], 300).for_pdf(Bitmap("dot", image, Box(0, 0, 5, 4)))
    expected = np.full((4, 5, 3), 255, np.uint8)
    expected[2, :3] = expected[1:, 1] = 200, 0, 50
    assert zlib.decompress(encoded.colours) == expected.tobytes()
    assert zlib.decompress(encoded.alpha) == image.getchannel("A").tobytes()
