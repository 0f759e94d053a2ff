"""Drawings on photographed paper, painted checkerboards, and the rectangle behind an SVG."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from deckprint.drawing.painting import painting
from deckprint.drawing.shapes import Drawing
from deckprint.model import FAITHFUL_RECIPE
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.picture import Picture, picture_face
from deckprint.symbols.photos.grounds import lift
from deckprint.symbols.photos.lifting import better_cut, is_drawing
from tests.symbols.helpers import clip_art, face_of, photo
from tests.symbols.photos.helpers import faces_of, toy

SIZE = 400, 300
EARLIER = FAITHFUL_RECIPE - 1


def grainy(levels):
    noise = np.random.default_rng(0).normal(0, 1.5, (*levels.shape[:2], 1))
    return Image.fromarray((levels + noise).clip(0, 255).astype(np.uint8))


def sheet(lined=False):
    """A house with a roof in pale crayon. It is 120 pixels wide and 160 high."""
    image = Image.new("RGB", SIZE, (226, 226, 222))
    pen = ImageDraw.Draw(image)
    for y in range(12, 300, 18) if lined else ():
        pen.line([(0, y), (400, y + 6)], (190, 200, 220))
    pen.polygon([(140, 130), (200, 70), (260, 130)], (226, 220, 175))
    pen.rectangle((140, 130, 260, 230), outline=(40, 50, 140), width=3)
    pen.rectangle((185, 180, 215, 230), outline=(170, 40, 40), width=3)
    return grainy(np.asarray(image) * np.linspace(0.93, 1, 400)[:, None])


def on_table(image, blur=1, lamp=(1, 1, 1), angle=0, scale=0.85):
    table = Image.new("RGB", SIZE, (110, 70, 40))
    paper = image.convert("RGBA").resize((int(400 * scale), int(300 * scale)))
    paper = paper.rotate(angle, Image.Resampling.BICUBIC, expand=True)
    table.paste(paper, (200 - paper.width // 2, 150 - paper.height // 2), paper)
    shadow = Image.new("L", SIZE)
    ImageDraw.Draw(shadow).polygon([(220, 170), (400, 120), (400, 300), (190, 300)], 110)
    light = 1 - np.asarray(shadow.filter(ImageFilter.GaussianBlur(blur)))[..., None] / 255
    return grainy(np.asarray(table) * light * lamp)


def assert_is_the_house(face):
    image = face.art.image
    assert image.mode == "RGBA" and not face.remarks
    assert image.width / image.height == pytest.approx(0.75, abs=0.12)
    pixels = np.asarray(image.resize((120, 160)), int)
    roof, wall, sky = pixels[42, 60], pixels[125, 98], pixels[8, 8]
    assert roof[3] == 255 and roof[0] - roof[2] > 30
    assert wall.min() > 235 and sky[3] == 0


@pytest.mark.parametrize(
    "scene",
    [{}, {"blur": 14}, {"lamp": (1, 0.88, 0.7)}, {"angle": 8, "scale": 0.75}, {"scale": 1}],
    ids=["hard", "soft", "warm", "turned", "no table"],
)
def test_a_drawing_is_lifted_from_under_a_shadow(scene):
    image = on_table(sheet(), **scene)
    assert_is_the_house(face_of(image, "JPEG"))
    assert is_drawing(image)


def test_the_lines_of_lined_paper_go():
    assert_is_the_house(face_of(on_table(sheet(lined=True), scale=1), "JPEG"))


def test_paper_within_a_white_margin_goes():
    image = Image.new("RGB", (600, 500), "white")
    image.paste(sheet(), (100, 100))
    assert_is_the_house(face_of(image))


def test_faint_alpha_changes_nothing():
    image = sheet().convert("RGBA")
    ImageDraw.Draw(alpha := Image.new("L", SIZE, 255)).rectangle((0, 0, 399, 299), outline=190)
    image.putalpha(alpha)
    assert face_of(image).art.image == face_of(sheet()).art.image


@pytest.mark.parametrize("style", [{"recipe": EARLIER}, {"background": "keep"}])
def test_paper_stays_in_earlier_decks_and_on_request(style):
    assert opacity(face_of(on_table(sheet()), "JPEG", **style))[5:-5, 5:-5].min() == 255


def on_a_plate():
    image = Image.new("RGB", SIZE, (110, 70, 40))
    pen = ImageDraw.Draw(image)
    pen.circle((200, 150), 145, (230, 230, 226))
    pen.arc((130, 80, 270, 220), 0, 300, (200, 60, 30), 4)
    return grainy(np.asarray(image))


def against_a_wall():
    image = Image.new("RGB", SIZE, (225, 222, 215))
    image.paste(photo(3, (140, 220)), (130, 80))
    return on_table(image, blur=14, scale=1)


def banded_flag():
    image = Image.new("RGB", SIZE, (70, 150, 210))
    pen = ImageDraw.Draw(image)
    pen.rectangle((120, 0, 280, 300), "white")
    pen.circle((200, 150), 55, outline=(30, 120, 40), width=4)
    return image


@pytest.mark.parametrize("make", [banded_flag, on_a_plate, against_a_wall, toy, photo])
def test_a_photo_is_no_drawing(make):
    assert not is_drawing(make())


def test_a_card_in_clip_art_stays():
    image = Image.new("RGB", SIZE, "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((60, 40, 340, 260), (220, 220, 220))
    pen.circle((200, 150), 70, outline="black", width=3)
    assert better_cut(image, lift(image, False)) is None


def checkerboard(side, greys=(204, 255)):
    rows, columns = (np.indices((300, 300)) + 3) // side
    return Image.fromarray(np.array(greys, np.uint8)[(rows + columns).astype(int) % 2]).convert("RGBA")


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("side", [4, 8, 12.5, 40])
def test_a_painted_checkerboard_goes(side, kind):
    image = Image.alpha_composite(checkerboard(side), clip_art()).convert("RGB")
    found, wanted = (face.art.image for face in (face_of(image, kind), face_of(clip_art())))
    assert found.size == pytest.approx(wanted.size, abs=6)
    one, other = (np.asarray(each.resize((64, 64)), int)[..., 3] for each in (found, wanted))
    assert np.abs(one - other).mean() < 12


@pytest.mark.parametrize(
    ("greys", "figure"), [((0, 255), clip_art()), ((204, 255), Image.new("RGBA", (300, 300)))]
)
def test_a_chessboard_and_a_bare_pattern_stay(greys, figure):
    image = Image.alpha_composite(checkerboard(30, greys), figure).convert("RGB")
    assert better_cut(image, None) is None


RING = '<circle cx="40" cy="50" r="25" fill="none" stroke="#c00" stroke-width="8"/>'
WHITE_PAGE = '<rect width="100%" height="100%" fill="#fff"/>'


def svg_face(body, width=100, kind=Picture, **style):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 100">{body}</svg>'
    return picture_face(kind("a", "a", **style), svg.encode(), None, 400)


def opacity(face):
    box = face.art.box
    return np.asarray(painting(face.art, box, (round(50 * box.width / box.height), 50)))[..., 3]


@pytest.mark.parametrize(
    "ground",
    [
        WHITE_PAGE,
        '<g transform="scale(2)"><path d="M0 0H50V50H0Z" fill="#eee"/></g>',
        f'{WHITE_PAGE}<style>.a{{fill:#def}}</style><rect class="a" width="100" height="100"/>',
    ],
)
def test_an_svg_loses_its_rectangle_but_not_what_is_enclosed(ground):
    face = svg_face(ground + RING)
    assert isinstance(face.art, Drawing)
    assert face.span == pytest.approx(svg_face(RING).span, rel=0.02)
    shown = opacity(face)
    assert shown[25, 25] == 255 and shown[2, 2] == 0


@pytest.mark.parametrize("ground", ["#fff", "#064"])
def test_an_svg_flag_keeps_its_field_unless_told(ground):
    flag = f'<rect width="150" height="100" fill="{ground}"/><circle cx="75" cy="50" r="30" fill="#c03"/>'
    assert opacity(svg_face(flag, 150))[2, 2] == 255
    assert opacity(svg_face(flag, 150, background="remove"))[2, 2] == 0


@pytest.mark.parametrize("style", [{"recipe": EARLIER}, {"background": "keep"}, {"kind": Emoji}])
def test_an_svgs_rectangle_stays(style):
    assert opacity(svg_face(WHITE_PAGE + RING, **style))[2, 2] == 255


def test_an_svg_of_one_colour_stays():
    assert opacity(svg_face(WHITE_PAGE, background="remove"))[2, 2] == 255


def test_an_svg_keeps_the_ground_of_a_white_figure_and_of_a_flags_emblem():
    night = '<rect width="100" height="100"/><path d="M20 20H80L50 80Z" fill="#fff"/>'
    flag = f'<rect width="150" height="100" fill="#fff"/>{RING}<path d="M100 20H130L115 80Z" fill="blue"/>'
    assert opacity(svg_face(night))[2, 2] == opacity(svg_face(flag, 150))[2, 2] == 255


@pytest.mark.parametrize(("more", "keeps_ground"), [("", False), (", crop: square", True)])
def test_clip_art_stays_cut_out_under_a_zoom(more, keeps_ground):
    art = Image.new("RGB", (400, 400), "#f0e8d8")
    ImageDraw.Draw(art).polygon([(200, 110), (290, 280), (110, 280)], "navy")
    art.save("art.png")
    (face,) = faces_of(f"symbols: [{{file: art.png, zoom: 1.5{more}}}]")
    assert (face.outline.ink_area > 0.5) == keeps_ground
