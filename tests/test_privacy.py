"""Nothing that was cropped away, hidden or left out is in a file that may be sent on."""

import base64
import io
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from deckprint.apps.commands.lock import lock_deck
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import build_deck
from deckprint.config.loading import load_config
from tests.drawing.writers.reading import dictionaries, of_subtype, share_unlike
from tests.support import build, pdf_pixels, program, svg_pixels, tinted_pictures, write_config
from tests.symbols.photos.helpers import opened

MAGENTA = (255, 0, 255)
EVERYTHING = """
order: 2
print: {dpi: 100}
extras: [title, box, label, legend, rules, proof]
output: {formats: [pdf, svg, png, web]}
"""
OTHERS = "a, b, c, d, e, f"


def photo(name, hidden, alpha=False):
    """Green and grainy, and magenta wherever `hidden` says so of x and y, which run from -1 to 1."""
    ys, xs = np.mgrid[-1:1:600j, -1:1:600j]
    pixels = np.random.default_rng(1).uniform((20, 120, 20), (70, 200, 70), (600, 600, 3)).astype(np.uint8)
    pixels[hidden(xs, ys)] = MAGENTA
    image = Image.fromarray(pixels)
    if alpha:
        image.putalpha(Image.fromarray(np.where(hidden(xs, ys), 0, 255).astype(np.uint8)))
    image.save(name, quality=95)


def beyond(radius):
    return lambda xs, ys: np.hypot(xs, ys) > radius


def embedded(content):
    for kind, data in re.findall(rb"data:image/([a-z+]+);base64,([\w+/=]+)", content):
        inner = base64.b64decode(data)
        yield from embedded(inner) if kind == b"svg+xml" else [inner]


def pictures_in(path):
    """Every picture that can be taken out of the file, without any mask."""
    if path.suffix == ".pdf":
        out = Path(f"{path.stem}-images")
        out.mkdir(exist_ok=True)
        subprocess.run([program("pdfimages"), "-all", path, out / "image"], check=True)
        found = {file.read_bytes() for file in out.iterdir()}
        # It misses those that fill a shape.
        found |= {one.get_data() for one in dictionaries(path) if one.get("/Filter") == "/DCTDecode"}
    elif path.suffix == ".png":
        found = [path.read_bytes()]
    elif path.suffix == ".json":
        found = map(base64.b64decode, re.findall(rb'"image":"([\w+/=]{100,})"', path.read_bytes()))
    else:
        found = embedded(path.read_bytes())
    return [np.asarray(Image.open(io.BytesIO(content)).convert("RGB"), int) for content in found]


def leaks(folder):
    """The files that hold magenta. Those of every kind must hold the photo's green."""
    magenta, green = set(), set()
    for path in (path for path in folder.rglob("*") if path.is_file()):
        for red, middle, blue in (np.moveaxis(pixels, 2, 0) for pixels in pictures_in(path)):
            if (np.minimum(red, blue) - middle > 200).sum() > 3:
                magenta.add(path.relative_to(folder).as_posix())
            if (middle - np.maximum(red, blue) > 40).mean() > 0.01:
                green.add(path.suffix)
    assert green >= {".pdf", ".svg", ".png"}
    return sorted(magenta)


PLACES = {
    "round symbol": (beyond(1.04), f"symbols: [{{file: photo.jpg, crop: circle}}, {OTHERS}]\nback: true"),
    "zoomed symbol": (beyond(0.74), f"symbols: [{{file: photo.jpg, zoom: 2, outline: true}}, {OTHERS}]"),
    "back": (beyond(0.74), "back: {image: photo.jpg, zoom: 2}"),
    "under the back's words": (
        lambda xs, ys: np.hypot(xs, ys) < 0.08,
        "back: {image: photo.jpg, text: Hello, text_position: middle}",
    ),
    "front": (beyond(0.74), "card: {image: {file: photo.jpg, size: 190mm}}"),
    "bordered front": (beyond(0.9), "card: {image: photo.jpg, border: 4mm navy}"),
    "covers": (
        beyond(1.04),
        "".join(
            f"{extra}: {{picture: {{file: photo.jpg, crop: circle}}}}\n"
            for extra in ("title", "box", "label")
        ),
    ),
}


@pytest.mark.parametrize("place", PLACES)
def test_what_is_cropped_away_is_in_no_file(tmp_path, place):
    hidden, settings = PLACES[place]
    photo("photo.jpg", hidden)
    assert leaks(build(tmp_path, EVERYTHING + settings).folder) == []


def test_a_round_back_keeps_its_corners_only_where_they_are_its_pages_bleed(tmp_path):
    photo("photo.jpg", beyond(1.04))
    made = build(tmp_path, EVERYTHING + "back: photo.jpg")
    assert leaks(made.folder) == ["back.pdf", "png/back.png"]
    assert tuple(pdf_pixels(made.folder / "back.pdf", 20)[0][1, 1]) == pytest.approx(MAGENTA, abs=10)


def test_what_an_eraser_made_clear_is_in_no_file(tmp_path):
    image = Image.new("RGBA", (150, 150), (*MAGENTA, 0))
    ImageDraw.Draw(image).ellipse((5, 5, 145, 145), (30, 160, 30, 255))
    image.save("flat.png")
    photo("photo.png", beyond(0.9), alpha=True)
    text = (
        f"symbols: [flat.png, {OTHERS}]\nback: {{image: photo.png, pattern: true}}\ncard: {{image: flat.png}}"
    )
    assert leaks(build(tmp_path, EVERYTHING + text).folder) == []


def test_a_head_comes_without_the_rest_of_its_photo(real, tmp_path):
    image = opened("astronaut.png").convert("RGB")
    ImageDraw.Draw(image).rectangle((0, 0, 512, 512), outline=MAGENTA, width=8)
    ImageDraw.Draw(image).rectangle((310, 60, 340, 160), MAGENTA)
    ImageDraw.Draw(image).rectangle((200, 140, 250, 160), (30, 170, 30))
    image.save("her.jpg", quality=95)
    made = build(tmp_path, EVERYTHING + f"symbols: [{{heads: her.jpg}}, {OTHERS}]\nback: true")
    assert leaks(made.folder) == [] and made.folder / "heads.pdf" in made.files


IMAGE = '<image href="photo.jpg" width="100" height="100" {}/>'
DISC = '<circle cx="50" cy="50" r="33" fill="white"/>'
FRAMES = {
    "clip path": f'<clipPath id="c">{DISC}</clipPath>' + IMAGE.format('clip-path="url(#c)"'),
    "mask": f'<mask id="m">{DISC}</mask>' + IMAGE.format('mask="url(#m)"'),
    "viewBox": IMAGE.format('transform="translate(-60 -60) scale(2.2)"'),
    "pattern": f'<pattern id="p" width="100" height="100" patternUnits="userSpaceOnUse">{IMAGE.format("")}</pattern>'
    + DISC.replace("white", "url(#p)"),
    "shape on top": IMAGE.format("")
    + '<circle cx="50" cy="50" r="63" fill="none" stroke="navy" stroke-width="60"/>',
    "unused": f'<defs>{IMAGE.format("")}</defs><g display="none">{IMAGE.format("")}</g>{DISC.replace("white", "green")}'
    + '<image href="plain.png" x="40" y="40" width="20" height="20"/>',
    "filter": f'<clipPath id="c">{DISC}</clipPath><filter id="f"><feColorMatrix/></filter>'
    + IMAGE.format('clip-path="url(#c)" filter="url(#f)"'),
}


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.sampled(2)
def test_a_photo_in_an_svg_loses_what_the_svg_hides(tmp_path, frame):
    photo("photo.jpg", beyond(0.72))
    Image.new("RGB", (9, 9), "green").save("plain.png")
    Path("art.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{FRAMES[frame]}</svg>'
    )
    made = build(
        tmp_path, f"symbols: [art.svg, {OTHERS}]\nprint: {{dpi: 72}}\noutput: {{formats: [pdf, svg, web]}}"
    )
    assert leaks(made.folder) == []
    (art,) = (symbol.faces[0].art for symbol in made.deck.symbols if symbol.name == "art")
    assert bool(art.pdf) == (frame != "filter")


def test_a_photo_in_an_svg_loses_what_the_card_hides(tmp_path):
    photo("photo.jpg", beyond(0.74))
    Path("art.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{IMAGE.format("")}</svg>'
    )
    text = f"symbols: [{{file: art.svg, zoom: 2}}, {OTHERS}]\nback: {{image: art.svg, zoom: 2}}"
    assert leaks(build(tmp_path, EVERYTHING + text, "extras=title").folder) == []


def test_a_face_that_an_svg_blurs_is_nowhere_sharp(tmp_path):
    photo("photo.jpg", lambda xs, ys: (xs * 60).round() % 8 == 0)
    blurred = '<filter id="f"><feGaussianBlur stdDeviation="4"/></filter>' + IMAGE.format('filter="url(#f)"')
    Path("art.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{blurred}</svg>'
    )
    assert leaks(build(tmp_path, f"symbols: [art.svg, {OTHERS}]").folder) == []


def test_a_back_in_lines_keeps_only_the_lines_that_show(tmp_path):
    image = Image.new("RGB", (900, 900), "white")
    for at in range(0, 900, 150):
        ImageDraw.Draw(image).ellipse((at + 10, at + 10, at + 140, at + 140), "orange")
    image.save("back.png")
    made = build(tmp_path, "order: 1\nback: {image: back.png, zoom: 3}\nprint: {color: black}")
    drawn = b" ".join(form.get_data() for form in of_subtype(made.folder / "back.pdf", "/Form"))
    points = np.array(re.findall(rb"([\d.]+) ([\d.]+) l\b", drawn), float)
    assert len(points) > 30 and np.abs(points - 50).max() < 18


def test_cropping_leaves_no_mark_on_what_shows(tmp_path):
    ys, xs = np.indices((800, 800))
    image = Image.fromarray(np.dstack([xs / 3.2, ys / 3.2, 0 * xs]).astype(np.uint8)).filter(
        ImageFilter.SMOOTH
    )
    image.save("photo.jpg", quality=95)
    folder = build(tmp_path, "order: 1\nback: photo.jpg\nsheet: {spacing: 0, marks: []}").folder
    whole = pdf_pixels(folder / "back.pdf", 254)[0][30:-30, 30:-30]
    trimmed, (ys, xs) = svg_pixels(folder / "svg/back.svg", 850), np.indices((850, 850))
    assert np.abs(trimmed - whole[:850, :850]).max(2)[np.hypot(xs - 424.5, ys - 424.5) < 423.5].max() < 20


@pytest.fixture
def family(tmp_path):
    home = tmp_path / "Users/annika"
    tinted_pictures(home / "Documents/decks/party/art", 9)
    for old, new in (
        ("6", "Pictures/secret-trip/beach"),
        ("7", "Documents/decks/party/art/zz-spare"),
        ("8", "Documents/decks/party/art/ex-husband"),
    ):
        (home / new).parent.mkdir(parents=True, exist_ok=True)
        (home / f"Documents/decks/party/art/{old}.png").rename(home / f"{new}.png")
    text = f"""
    symbols: [{home}/Pictures/secret-trip/beach.png, art/, Bartholomew]
    order: 2
    design: {{left_over: [zz-spare.png, Bartholomew]}}
    pictures: {{overrides: {{ex-husband.png: {{skip: true}}}}}}
    back: {{image: ../../../Pictures/secret-trip/beach.png, pattern: true}}
    box: {{picture: art/ex-husband.png}}
    layout: {{effort: draft}}
    output: {{formats: [pdf, web]}}
    """
    return write_config(home / "Documents/decks/party", text.replace("\n    ", "\n"))


def test_the_record_and_the_lock_name_nothing_outside_the_deck(tmp_path, family):
    made = build_deck(load_config(family), tmp_path / "stick/out")
    lock = lock_deck(load_config(family)).path
    private = (
        rb"annika|Users|Documents|decks\b|Pictures|secret-trip|zz-spare|ex-husband|Bartholomew|"
        + tmp_path.name.encode()
    )
    files = [
        lock,
        *(path for path in made.files if path.suffix in (".json", ".txt", ".svg") or path.name == "deck.js"),
    ]
    assert {path.name: found for path in files if (found := re.findall(private, path.read_bytes()))} == {}
    assert "../beach.png" in [symbol["source"] for symbol in json.loads(lock.read_bytes())["deck"]["symbols"]]
    again = build_deck(load_config(family), tmp_path / "stick/out")
    assert again.changed == () and not any("no place" in warning for warning in again.warnings)


def test_such_a_deck_is_reprinted_here_unasked_and_elsewhere_with_its_pictures(tmp_path, family, monkeypatch):
    made = build_deck(load_config(family), tmp_path / "stick/out")
    for pictures in (None, tmp_path / "Users"):
        reprint_cards(made.folder / "deck.json", range(1, 8), pictures=pictures)
        for name in ("cards.pdf", "back.pdf"):
            pages = (
                np.hstack(pdf_pixels(folder / name, 30)) for folder in (made.folder, made.folder / "reprint")
            )
            assert share_unlike(*pages) == 0
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another computer"))


def test_a_replaced_pictures_name_is_not_in_the_next_lock(tmp_path):
    tinted_pictures("art", 8)
    Path("art/0.png").rename("art/0-old-flame.png")
    Path("art/7.png").rename("new.png")
    build(tmp_path, "symbols: [art/]")
    lock_deck(load_config("deck.yaml"))
    Path("art/0-old-flame.png").unlink()
    text = "symbols: [art/, new.png]\nlock: {replace: {0-old-flame.png: new.png}}"
    assert len(build(tmp_path, text).changed) == 3
    assert (
        b"flame"
        not in lock_deck(load_config("deck.yaml")).path.read_bytes() + Path("out/deck.json").read_bytes()
    )
    assert build(tmp_path, text).changed == ()
