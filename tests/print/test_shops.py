"""Each shop's files, against the figures in docs/print-shop.md."""

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.reporting import Reporter
from tests.print.measuring import inked, page_pixels, page_sizes, patches, tinted
from tests.support import build, cmyk_profile, write_config

TINY = "order: 1\nsymbols: {builtin: shapes}\ncard: {background: yellow}\nback: {color: blue}\n"


@pytest.mark.parametrize(
    ("shop", "shape", "size"),
    [
        ("gamecrafter", "circle", (1125, 1125)),
        ("gamecrafter", "square", (1125, 1125)),
        ("gamecrafter", "rectangle", (825, 1125)),
        ("gamecrafter", "hexagon", (1200, 1050)),
        ("makeplayingcards", "circle", (1122, 1122)),
        ("makeplayingcards", "square", (1122, 1122)),
        ("makeplayingcards", "rectangle", (822, 1122)),
        ("printerstudio", "rectangle", (816, 1110)),
    ],
)
@pytest.mark.sampled(2)
def test_pngs_have_the_exact_size_and_full_bleed(tmp_path, shop, shape, size):
    folder = build(tmp_path, TINY, "cards=2", f"print.shop={shop}", f"card.shape={shape}").folder
    assert sorted(path.name for path in (folder / "png").iterdir()) == [
        "back.png",
        "card-001.png",
        "card-002.png",
    ]
    for name, ground in (("card-002", (255, 255, 0)), ("back", (0, 0, 255))):
        with Image.open(folder / f"png/{name}.png") as image:
            assert (image.size, image.mode) == (size, "RGB")
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
            assert image.info["icc_profile"][16:20] == b"RGB "
            plain = tinted(np.asarray(image, np.int16), ground, 0)
        plain[69:-69, 69:-69] = True  # within the bleed and the safe margin
        assert plain.all()
    assert f"{size[0]} × {size[1]} pixels at 300 dpi" in (folder / "order.txt").read_text("utf-8")


def test_turned_pictures_have_smooth_edges(tmp_path):
    (tmp_path / "pictures").mkdir()
    for number, tint in enumerate(["red", "lime", "blue"]):
        Image.new("RGB", (300, 200 + 40 * number), tint).save(tmp_path / f"pictures/{tint}.png")
    text = "symbols: pictures\npictures: {background: keep}\noutput: {formats: [png]}"
    with Image.open(build(tmp_path, text).folder / "png/card-001.png") as image:
        cover = inked(np.asarray(image, np.int16))
    found = patches(cover, 1, least_area=100)
    assert len(found) == 2
    for patch in found:  # a staircase is longer than the line that it follows
        assert patch.length < 1.02 * patch.convex_hull.length
    assert ((cover > 0.1) & (cover < 0.9)).sum() > 0.4 * sum(patch.length for patch in found)


@pytest.mark.parametrize(
    ("shop", "page", "sides", "claim", "limit"),
    [
        ("drivethrucards", (69.85, 95.25), "BFBFBF", "PDF/X-1a:2003", "at most 240%"),
        ("mbprint", (69, 94), "FBFBFB", None, "CMYK"),
    ],
)
def test_pdf_shops_get_their_size_order_and_standard(tmp_path, shop, page, sides, claim, limit):
    made = build(tmp_path, TINY, f"print.shop={shop}", f"print.profile={cmyk_profile()}")
    path = made.folder / "cards.pdf"
    assert page_sizes(path) == [page] * len(sides)
    corners = [page_pixels(path, number, 1)[1, 1] for number in range(len(sides))]
    assert "".join("F" if red > blue else "B" for red, _, blue in corners) == sides
    assert (made.folder / "back.pdf").exists() == ("B" not in sides)
    assert PdfReader(path).metadata.get("/GTS_PDFXVersion") == claim
    order = (made.folder / "order.txt").read_text("utf-8")
    for fact in ("Trim size:", "Bleed:", "3 in each deck", "two; every card has the same back", limit):
        assert fact in order


def test_the_users_size_wins_and_the_conflict_is_explained(tmp_path):
    reporter = Reporter()
    config = load_config(write_config(tmp_path, TINY), ["print.shop=gamecrafter", "card.size=70"])
    assert check_deck(config, reporter=reporter).deck.room.shape.width == 70
    assert any("asks for 88.9" in warning for warning in reporter.warnings)
    assert any("second-hand" in note for note in reporter.notes)
