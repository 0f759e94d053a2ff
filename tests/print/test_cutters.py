"""The files for cutting machines, measured as the machines would find them."""

import re

import ezdxf
import numpy as np
import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import Pipeline, check_deck
from deckprint.config.loading import load_config
from deckprint.drawing.geometry import CardShape
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.print.cutters import cards_extent
from deckprint.print.imposition import Paper, Registration, impose
from tests.print.measuring import inked, nearest, page_pixels, page_sizes, patches, tinted, within
from tests.support import build, cmyk_profile, pdf_pixels, write_config

SHAPES = "order: 2\nsymbols: {builtin: shapes}\n"
CRICUT = SHAPES + "print: {cutter: cricut, dpi: 127}\n"
SILHOUETTE = SHAPES + "print: {cutter: silhouette}\ncard: {background: red, bleed: 0}\n"
ROUNDED_PENTAGON = ["card.shape=pentagon", "card.size=70", "card.corner_radius=15"]


def typed_sizes(folder):
    """Each picture's size in millimetres, as steps.txt tells it."""
    steps, sizes = (folder / "steps.txt").read_text("utf-8"), {}
    for first, last, width, height in re.findall(r"(\S+png)(?: to (\S+png))?: (\S+) × (\S+) cm", steps):
        names = [path.name for path in folder.glob("*.png") if first <= path.name <= (last or first)]
        sizes |= dict.fromkeys(names, (10 * float(width), 10 * float(height)))
    assert sorted(sizes) == sorted(path.name for path in folder.glob("*.png"))
    return dict(sorted(sizes.items()))


def cut_by_a_cricut(folder):
    """Each picture is trimmed, set to the typed width, and cut around what is opaque."""
    cuts = {}
    for name, (width, height) in typed_sizes(folder).items():
        with Image.open(folder / name) as image:
            alpha = np.asarray(image.crop(image.getbbox()).getchannel("A"))
        scale = alpha.shape[1] / width
        assert set(np.unique(alpha)) <= {0, 255}
        assert len(alpha) / scale == pytest.approx(height, abs=0.5)
        cuts[name] = patches(alpha / 255, scale)
        assert (alpha / 255).sum() / scale**2 == pytest.approx(sum(cut.area for cut in cuts[name]), rel=0.002)
    return cuts


@pytest.mark.parametrize(
    ("changes", "inches"),
    [
        ([], (6.51, 9.93)),
        (["sheet.paper=Letter", "card.size=63x88", "card.background=navy"], (6.75, 9.25)),
        (["sheet.paper=Letter", "card.shape=hexagon", "card.size=70", "sheet.spacing=2"], (6.75, 9.25)),
        (["sheet.margin=14"], (7.2, 10.62)),
        ([*ROUNDED_PENTAGON, "print.color=black"], (6.51, 9.93)),
    ],
)
def test_a_cricut_cuts_every_card_at_its_true_size_and_nothing_else(tmp_path, changes, inches):
    made = build(tmp_path, CRICUT, *changes)
    card = made.deck.room.shape.polygon()
    cuts = [cut for sheet in cut_by_a_cricut(made.folder / "cricut").values() for cut in sheet]
    assert [cut.area for cut in cuts] == pytest.approx([card.area] * 7, rel=0.008)
    assert (np.array([*typed_sizes(made.folder / "cricut").values()]) <= np.array(inches) * 25.4).all()
    assert not (made.folder / "sheets.pdf").exists()


def test_a_cricuts_cards_are_those_of_the_pdf_right_to_their_edge(tmp_path):
    made = build(tmp_path, CRICUT, "card.background=red", "output.formats=pdf", "card.size=60")
    with Image.open(made.folder / "cricut/sheet-01.png") as image:
        pixels = np.asarray(image, np.int16)
    box = cards_extent(made.outputs.settings.printing.imposition, 7)
    left, top = round(box.left * 5), round(box.top * 5)
    printed = page_pixels(made.folder / "sheets.pdf")[top:, left:][: len(pixels), : pixels.shape[1]]
    opaque = pixels[..., 3] == 255
    assert np.abs(printed - pixels[..., :3])[opaque].mean() < 4
    for cut in patches(opaque):
        rim = within(pixels, cut - cut.buffer(-1))
        assert tinted(rim[rim[:, 3] == 255, :3], (255, 0, 0), 0).all()


def test_sets_title_rules_and_backs_all_reach_the_cricut(tmp_path):
    text = CRICUT + 'sets: 2\nback: blue\nextras: [title, rules]\nrules: {format: cards, text: "Be quick"}'
    folder = build(tmp_path, text).folder / "cricut"
    assert [len(sheet) for sheet in cut_by_a_cricut(folder).values()] == [4, 4, 4, 4, 4, 2]
    assert "backs.png 5 times" in (folder / "steps.txt").read_text("utf-8")
    with Image.open(folder / "backs.png") as image:
        assert image.getpixel((200, 200)) == (0, 0, 255, 255)
    summary = Pipeline(load_config(tmp_path / "deck.yaml"), tmp_path / "out", Reporter()).outputs.summary
    assert "5 sheets of A4" in summary[0]
    assert [line.strip() in (folder / "steps.txt").read_text("utf-8") for line in summary[1:]] == [True] * 2


def test_a_reprint_for_a_cricut_has_its_own_size(tmp_path):
    folder = build(tmp_path, CRICUT, "extras=title").folder
    reprint_cards(folder / "deck.json", [1])
    assert typed_sizes(folder / "reprint/cricut") == {"sheet-01.png": (85, 85)}
    again, first = (Image.open(at / "cricut/sheet-01.png") for at in (folder / "reprint", folder))
    inside = 70, 70, 355, 355
    assert np.abs(np.asarray(again.crop(inside), int) - np.asarray(first.crop(inside))).mean() < 2


def centred_cuts(path, width, height):
    """As Center to Page leaves them."""
    lines = [[(x, -y) for x, y, _ in line.points()] for line in ezdxf.readfile(path).modelspace()]
    cuts = shapely.MultiPolygon(list(map(shapely.Polygon, lines)))
    middle = shapely.get_coordinates(cuts.envelope.centroid)
    return shapely.get_parts(shapely.transform(cuts, lambda xy: xy - middle + (width / 2, height / 2)))


@pytest.mark.parametrize(
    "changes",
    [
        [],
        ["cards=2", "sheet.paper=Letter", "sheet.margin=15.9"],
        ["card.size=63x88", "sheet.orientation=landscape", "back=blue"],
        ROUNDED_PENTAGON,
        ["card.shape=hexagon", "sheet.marks=[registration]", "print.color=cmyk", "print.profile={profile}"],
    ],
)
@pytest.mark.sampled(2)
def test_a_silhouette_finds_the_marks_and_cuts_every_sheet(tmp_path, changes):
    changes = [one.format(profile=cmyk_profile()) if "{" in one else one for one in changes]
    made = build(tmp_path, SILHOUETTE, *changes)
    path, steps = made.folder / "sheets.pdf", (made.folder / "silhouette/steps.txt").read_text("utf-8")
    length, thickness, inset = map(float, re.findall(r"(?:Length|Thickness|Inset): (\S+) mm", steps))
    assert (5 <= length <= 20, 0.5 <= thickness <= 1, inset >= 10) == (True, True, True)
    (width, height), half = page_sizes(path)[0], thickness / 2
    assert f"{'landscape' if width > height else 'portrait'}: {width:g} mm" in steps
    right, bottom = width - inset, height - inset
    angles = (
        [(right - length, inset), (right, inset), (right, inset + length)],
        [(inset, bottom - length), (inset, bottom), (inset + length, bottom)],
    )
    marks = [shapely.box(inset, inset, inset + 5, inset + 5), *map(shapely.LineString, angles)]
    marks = [mark.buffer(half, cap_style="flat", join_style="mitre") for mark in marks]
    cuts, found = centred_cuts(made.folder / "silhouette/cut.dxf", width, height), 0
    for number in range(0, len(page_sizes(path)), made.outputs.settings.printing.imposition.pages_per_sheet):
        pixels = page_pixels(path, number, 8)
        ink = patches(np.minimum(inked(pixels) / 0.86, 1), 8)  # a press's black is not quite black
        for mark, corner in zip(marks, [(inset, inset), (right, inset), (inset, bottom)], strict=True):
            zone = shapely.Point(corner).buffer(length + 1.9, cap_style="square")
            (printed,) = [patch for patch in ink if patch.intersects(zone)]
            assert shapely.hausdorff_distance(printed, mark) < 0.2
        for card in (patch for patch in ink if patch.area > 1000):
            assert shapely.hausdorff_distance(card, nearest(card, cuts)) < 0.25
            found += 1
    assert found == len(made.deck.cards)
    assert made.warnings == () and not (made.folder / "order.txt").exists()


def test_one_project_cuts_a_silhouettes_reprints_too(tmp_path):
    folder = build(tmp_path, SILHOUETTE, "output.formats=[pdf, cut]").folder
    reprint_cards(folder / "deck.json", [7])
    names = "silhouette/cut.dxf", "reprint/silhouette/cut.dxf", "reprint/cut/sheet.dxf"
    assert len({(folder / name).read_bytes() for name in names}) == 1
    again, first = (page_pixels(at / "sheets.pdf")[:140] for at in (folder / "reprint", folder))
    assert (again.max(-1) < 50).any() and ((again.max(-1) < 50) == (first.max(-1) < 50))[:, -150:].all()


@settings(max_examples=40)
@given(
    name=st.sampled_from(["circle", "square", "hexagon", "pentagon"]),
    size=st.floats(30, 120),
    radius=st.floats(0, 12),
    spacing=st.floats(0, 8),
)
@example(name="square", size=30, radius=1e-60, spacing=0)
def test_a_machines_cuts_are_always_centred(name, size, radius, spacing):
    marks = (Registration(20, 2, is_for_a_machine=True),)
    paper = Paper("A4", 210, 297, 10, spacing, marks=("registration",), registrations=marks)
    plan = impose(CardShape.sized(name, (size, size), radius), paper, 3)
    assert cards_extent(plan, len(plan.slots)).centre == pytest.approx(
        (plan.width / 2, plan.height / 2), abs=0.01
    )


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        (["print.cutter=cricut", "print.shop=gamecrafter"], "cutter-and-shop"),
        (["print.cutter=cricut", "sheet.marks=registration"], "cutter-has-own-marks"),
        (["print.cutter=cricut", "sheet.paper=A5"], "cutter-lacks-paper"),
        (["print.cutter=cricut", "sheet.spacing=0"], "cutter-needs-spacing"),
        (["print.cutter=cricut", "sheet.margin=5"], "cutter-margin"),
        (["print.cutter=cricut", "sheet.orientation=landscape"], "cutter-needs-portrait"),
        (["print.cutter=cricut", "card.size=170"], "card-does-not-fit-cutter"),
        (["print.cutter=cricut", "sheet.paper=A3", "print.dpi=1200", "card.size=120"], "png-too-large"),
        (["print.cutter=silhouette", "sheet.marks=crop"], "cutter-needs-marks"),
        (["print.cutter=silhouette", "sheet.margin=9"], "cutter-margin"),
        (["print.cutter=silhouette", "sheet.margin=90"], "cutter-margin"),
        (["print.cutter=silhouette", "card.size=188x275"], "card-does-not-fit-cutter"),
        (["print.cutter=silhouette", "back.duplex=fold"], "cutter-cannot-fold"),
        (["output.formats=cricut"], "format-needs-cutter"),
    ],
)
def test_what_a_machine_cannot_do_is_refused(tmp_path, changes, code):
    with pytest.raises(InputError) as refusal:
        check_deck(load_config(write_config(tmp_path, SHAPES), changes))
    assert [found.code for found in refusal.value.problems] == [code]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (["sheet.marks=registration"], "no cutting machine can read"),
        (["sheet.marks=registration", "sheet.margin=10"], None),
        (["print.cutter=cricut", "sheet.marks=[]", "sheet.footer=false"], None),
        (["print.cutter=cricut", "sheet.marks=outline"], "does not apply"),
        (["print.cutter=cricut", "sheet.margin=14"], "corners"),
        (["print.cutter=silhouette", "output.formats=png"], "without pdf"),
    ],
)
def test_doubtful_settings_get_a_warning(tmp_path, changes, words):
    config = load_config(write_config(tmp_path, SHAPES), ["layout.effort=draft", *changes])
    assert [words in warning for warning in check_deck(config).warnings] == [True] * bool(words)


def test_a_cameo_5_alpha_gets_an_angle_in_each_corner_and_the_same_cuts(tmp_path):
    text = "order: 2\nprint: {cutter: %s}"
    usual = (build(tmp_path, text % "silhouette").folder / "silhouette/cut.dxf").read_bytes()
    folder = build(tmp_path, text % "cameo-5-alpha").folder
    dark = pdf_pixels(folder / "sheets.pdf", 254)[0].max(2) < 100
    for corner in (dark, dark[::-1], dark[:, ::-1], dark[::-1, ::-1]):
        rows, columns = np.nonzero(corner[:260, :260])
        assert (rows.min(), rows.max(), columns.min(), columns.max()) == pytest.approx(
            (97.5, 249.5) * 2, abs=2
        )
        assert not corner[106:260, 106:260].any()
    assert (folder / "silhouette/cut.dxf").read_bytes() == usual
    assert "four corners" in (folder / "silhouette/steps.txt").read_text("utf-8")


def test_every_png_with_an_emoji_carries_its_credit(tmp_path):
    text = (
        "symbols: [🐶, 🐱, 🐭]\nback: true\nprint: {cutter: cricut, dpi: 72}\noutput: {formats: [png, web]}"
    )
    pngs = [path for path in build(tmp_path, text).files if path.suffix == ".png"]
    assert {path.parent.name for path in pngs} == {"out", "png", "cricut", "web"}
    for path in pngs:
        with Image.open(path) as image:
            assert "Twemoji" in image.info["Copyright"], path
