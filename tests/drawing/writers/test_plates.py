"""What reaches each plate, as Ghostscript separates it."""

import json
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.drawing.colours import to_rgb
from deckprint.messages.reporting import Reporter
from deckprint.print.printables import Printables
from deckprint.print.shops import spot_plates
from tests.drawing.writers.reading import of_subtype, operations, poppler
from tests.support import build, cmyk_profile, pdf_pixels, program

SPOT = "PANTONE 286 C"
DECK = """
order: 1
colors:
  brand: {spot: PANTONE 286 C, cmyk: [100, 75, 0, 0]}
  blue: {cmyk: [100, 75, 0, 0]}
card: {size: 50mm}
print: {dpi: 150}
output: {formats: [pdf]}
"""
PICTURES = "symbols: [plain.svg, veiled.svg, ring.png]\n"
MODES = {"cmyk": "print.flatten=false", "x-4": "print.standard=pdf/x-4", "x-1a": "print.standard=pdf/x-1a"}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "plain.svg").write_text(
        SVG.format('<path d="M0 0H9L4 8Z"/><path d="M3 1H6L4 4Z" fill="#888"/>')
    )
    (tmp_path / "veiled.svg").write_text(
        SVG.format('<path d="M0 0H9V4H0Z"/><circle cx="5" cy="6" r="3" opacity=".5"/>')
    )
    ring = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(ring).ellipse((0, 0, 399, 399), outline="#c02020", width=120)
    ring.save(tmp_path / "ring.png")
    return tmp_path


def pressed(folder, text, *overrides):
    return build(folder, DECK + text, "print.color=cmyk", f"print.profile={cmyk_profile()}", *overrides)


def plates(path):
    """The percentages on each plate that has ink, with the pages one above another."""
    target = path.parent.parent / f"plates-{path.parent.name}-{path.stem}"
    target.mkdir()
    options = "-q", "-dNOPAUSE", "-dBATCH", "-dPDFSTOPONERROR", "-sDEVICE=tiffsep", "-r72"
    subprocess.run([program("gs"), *options, f"-sOutputFile={target}/%d.tif", path], check=True)
    pages = {}
    for file in sorted(target.glob("*(*).tif")):
        with Image.open(file) as image:
            pages.setdefault(file.stem.partition("(")[2][:-1], []).append(100 - np.asarray(image) / 2.55)
    return {name: np.vstack(inks) for name, inks in pages.items() if np.max(inks) > 0.01}


def usual(plate):
    """Its commonest amount of ink."""
    amounts, counts = np.unique(plate[plate > 0.01], return_counts=True)
    return amounts[counts.argmax()]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.sampled(1)
def test_a_spot_colour_and_black_make_two_plates(folder, mode):
    text = (
        PICTURES + "pictures: {tint: brand}\nback: {color: brand, text: Hi, pattern: true}\nextras: [title]"
    )
    made = pressed(
        folder,
        text,
        MODES[mode],
        "card.border=2mm brand",
        "pictures.outline=black",
        "pictures.outline_width=0.05",
    )
    for name in ("cards", "back"):
        inks = plates(made.folder / f"{name}.pdf")
        assert {plate: usual(inks[plate]) for plate in inks if plate != "Black"} == {SPOT: 100}
        assert inks["Black"].max() == 100
    assert plates(made.folder / "title.pdf")[SPOT].max() == 100
    assert spot_plates(Printables(made.deck, made.outputs.settings, Reporter())) == [SPOT]
    for seen in (
        pdf_pixels(made.folder / "back.pdf")[0],
        poppler(made.folder / "back.pdf", 50, folder / "seen"),
    ):
        assert seen[2, 2] == pytest.approx((0, 84, 166), abs=36)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("picture", ["plain.svg", "veiled.svg", "ring.png"])
@pytest.mark.sampled(3)
def test_a_tinted_picture_has_the_typed_inks(folder, mode, picture):
    text = f"symbols: [{{file: {picture}, tint: blue}}, a, b]\ntext: {{color: black}}"
    inks = plates(pressed(folder, text, MODES[mode]).folder / "cards.pdf")
    del inks["Black"]
    assert {name: usual(plate) for name, plate in inks.items()} == pytest.approx(
        {"Cyan": 100, "Magenta": 75}, abs=0.4
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("black", ["#000", "#231f20"])
@pytest.mark.sampled(2)
def test_black_vector_art_is_on_the_black_plate_alone(folder, mode, black):
    for path in folder.glob("*.svg"):
        path.write_text(path.read_text().replace("<svg ", f'<svg fill="{black}" '))
    inks = plates(
        pressed(folder, "symbols: [plain.svg, veiled.svg, a]\ntext: {color: white}", MODES[mode]).folder
        / "cards.pdf"
    )
    assert {name: usual(plate) for name, plate in inks.items()} == {"Black": 100}


def test_a_black_ground_is_rich_unless_it_is_typed_as_ink(folder):
    made = pressed(
        folder, "back: black", "card.background=cmyk(0,0,0,100)", "symbols=[a, b, c]", "text.color=white"
    )
    assert len(plates(made.folder / "back.pdf")) == 4
    assert set(plates(made.folder / "cards.pdf")) == {"Black"}


def test_flattening_plate_by_plate_converts_other_colours_as_ever(folder):
    text = "symbols: [ring.png, 🦊, 🐳]\nback: {color: ivory, pattern: true}\npictures: {outline: brand}"
    layered = plates(pressed(folder, text).folder / "back.pdf")
    (folder / "plates-out-back").rename(folder / "layered")
    flat = plates(pressed(folder, text, MODES["x-1a"]).folder / "back.pdf")
    assert set(flat) == set(layered) == {"Cyan", "Magenta", "Yellow", "Black", SPOT}
    for name, plate in flat.items():
        assert plate.mean() == pytest.approx(layered[name].mean(), abs=1.5)


def test_typed_inks_pass_the_limit_with_a_warning_and_mixed_ones_do_not(folder):
    text = "back: {color: 'cmyk(100, 87.25, 40, 10)', text: Hi, pattern: true}\nsymbols: [a, b, c]"
    made = pressed(folder, text, "print.ink_limit=220")
    assert [warning for warning in made.warnings if "237.25% of ink" in warning]
    fills = {tuple(map(float, inks)) for inks, name in operations(made.folder / "back.pdf") if name == "k"}
    assert {inks for inks in fills if sum(inks) > 2.2} == {(1, 0.8725, 0.4, 0.1)}


def test_inks_with_one_look_share_nothing_and_are_reprinted(folder):
    items = (
        "[{file: ring.png, tint: brand}, {file: ring.png, tint: blue}, {text: a, color: odd, outline: odd}]"
    )
    made = pressed(
        folder, f"symbols: {items}\nback: brand", "colors.odd={spot: Grün 5, cmyk: [50, 0, 90, 0]}"
    )
    inks = plates(made.folder / "cards.pdf")
    assert len(inks) == 4
    assert usual(inks["Cyan"]) == usual(inks[SPOT]) == 100
    assert b"/Gr#c3#bcn#205" in (made.folder / "cards.pdf").read_bytes()
    stored = json.loads((made.folder / "deck.json").read_text("utf-8"))
    assert all(len(symbol["faces"][0]["source"]["color"]) == len("#rrggbb") for symbol in stored["symbols"])
    reprint_cards(made.folder / "deck.json", [1, 2, 3], folder / "again")
    for name in ("cards.pdf", "back.pdf"):
        assert (folder / "again" / name).read_bytes() == (made.folder / name).read_bytes()


def test_rgb_files_hold_the_look(folder):
    made = build(
        folder, DECK + PICTURES + "back: brand\npictures: {tint: brand}", "output.formats=[pdf, svg, web]"
    )
    look = made.config.colors["brand"].look
    assert b"Separation" not in (made.folder / "back.pdf").read_bytes()
    assert pdf_pixels(made.folder / "back.pdf")[0][2, 2] == pytest.approx(to_rgb(look), abs=1)
    assert f'fill="{look}"' in next(made.folder.rglob("back.svg")).read_text("utf-8")
    assert spot_plates(Printables(made.deck, made.outputs.settings, Reporter())) == []


def test_for_a_photocopier_inks_and_tints_change_nothing(folder):
    text = DECK + PICTURES + "extras: [title]\n"
    inked = text + "back: brand\npictures: {tint: 'cmyk(0, 0, 20, 0)', outline: blue}"
    made = build(folder, inked, "print.color=black", "card.border=blue")
    files = {path: path.read_bytes() for path in made.folder.glob("*.pdf")}
    assert not of_subtype(made.folder / "cards.pdf", "/Image")
    build(folder, text + "back: red", "print.color=black", "card.border=red")
    assert files == {path: path.read_bytes() for path in files}
