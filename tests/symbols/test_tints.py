import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.drawing.painting import painting
from deckprint.drawing.shapes import Drawing, Vector
from deckprint.messages.reporting import Reporter
from tests.drawing.writers.reading import of_subtype
from tests.support import build, pdf_pixels, svg_pixels, write_config

NAVY = (0, 0, 128)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'
ONE_COLOUR = {
    "plain.svg": '<path d="M0 0H9L4 8Z" fill="#c02020"/><circle cx="4" cy="3" r="1" fill="#fff"/>',
    "styled.svg": '<style>.a{fill:red}</style><path class="a" d="M0 0H9V4H0Z"/>'
    '<circle cx="5" cy="6" r="3" style="fill: rgba(255, 0, 0, 0.5)"/>',
    "masked.svg": '<mask id="m"><path d="M0 0H9V9H0Z" fill="#fff"/><circle cx="5" cy="5" r="2"/></mask>'
    '<path d="M0 0H9V9H4Z" mask="url(#m)"/>',
}


class Listener(Reporter):
    def __init__(self):
        super().__init__()
        self.heard = []

    def warn_of(self, problem):
        self.heard.append(("warning", problem.code))

    def note_of(self, problem):
        self.heard.append(("note", problem.code))


@pytest.fixture
def folder(tmp_path):
    two = '<path d="M0 0H9V4H0Z"/><circle cx="5" cy="6" r=".3" fill="red"/>'
    for name, body in (ONE_COLOUR | {"two.svg": two}).items():
        (tmp_path / name).write_text(SVG.format(body))
    for name, ground, ink in [
        ("clear.png", 0, "green"),
        ("white.png", 0, "white"),
        ("scan.jpg", "white", "#a01010"),
    ]:
        image = Image.new("RGB" if ground else "RGBA", (900, 900), ground)
        ImageDraw.Draw(image).regular_polygon((450, 450, 400), len(name) - 4, fill=ink)
        image.resize((700, 700)).save(tmp_path / name)
    noise = np.random.default_rng(1).integers(0, 256, (700, 700), np.uint8)
    grey = np.asarray(Image.fromarray(noise).filter(ImageFilter.GaussianBlur(3)), int)
    Image.fromarray(((grey - 128) * 8 + 128).clip(0, 255).astype(np.uint8)).save(tmp_path / "photo.jpg")
    return tmp_path


def checked(folder, text):
    listener = Listener()
    config = load_config(write_config(folder, text), ["order=1", "layout.effort=draft", "card.size=50"])
    deck = check_deck(config, folder / "out", listener).deck
    return deck, {face.source.name: face for symbol in deck.symbols for face in symbol.faces}, listener.heard


def solid_colours(face):
    box = face.art.box
    pixels = np.asarray(painting(face.art, box, (round(2 * box.width), round(2 * box.height))))
    colours, counts = np.unique(pixels[pixels[..., 3] == 255][:, :3], axis=0, return_counts=True)
    return {tuple(colour) for colour in colours[counts > 0.03 * counts.sum()].tolist()}


@pytest.mark.parametrize("file", [*ONE_COLOUR, "clear.png", "white.png", "scan.jpg"])
@pytest.mark.sampled(2)
def test_a_tint_changes_the_colour_and_moves_nothing(folder, file):
    name, text = file.partition(".")[0], f"symbols: [{file}, a, b]\ncard: {{background: gold}}\n"
    before, plain, _ = checked(folder, text)
    after, faces, heard = checked(folder, text + "pictures: {tint: navy}")
    assert solid_colours(faces[name]) - {(255, 255, 255)} == {NAVY}
    assert type(faces[name].art) is type(plain[name].art)
    assert (faces[name].content_hash, faces[name].outline.key) == (
        plain[name].content_hash,
        plain[name].outline.key,
    )
    assert after.cards == before.cards
    assert not {"cannot-tint", "pictures-left-untinted"} & {code for _, code in heard}


def test_the_fringes_of_a_jpeg_are_no_second_colour(folder):
    for name, dot in ("one", "#e01020"), ("two", "blue"):
        image = Image.new("RGB", (600, 600), "white")
        ImageDraw.Draw(image).text((30, 200), "Red", "#e01020", ImageFont.load_default(280))
        ImageDraw.Draw(image).circle((300, 180), 20, dot)
        image.save(folder / f"{name}.jpg", quality=80)
    _, faces, _ = checked(folder, "symbols: [one.jpg, two.jpg, a]\npictures: {tint: navy}")
    assert NAVY in solid_colours(faces["one"])
    assert faces["two"].art.ramp is None


def test_a_gradient_of_one_colour_stays_a_vector(folder):
    fade = '<linearGradient id="g"><stop/><stop offset="1" stop-color="#ddd"/></linearGradient>'
    (folder / "fade.svg").write_text(SVG.format(f'{fade}<circle cx="5" cy="5" r="4" fill="url(#g)"/>'))
    art = checked(folder, "symbols: [fade.svg, a, b]\npictures: {tint: navy}")[1]["fade"].art
    assert art.pdf
    assert b'stop-color="#000080"' in art.svg


def test_vectors_stay_vectors(folder):
    made = build(folder, f"order: 1\nsymbols: [{', '.join(ONE_COLOUR)}]\npictures: {{tint: navy}}")
    assert {type(symbol.faces[0].art) for symbol in made.deck.symbols} == {Drawing, Vector}
    assert not of_subtype(made.folder / "cards.pdf", "/Image")
    cards = sorted(made.folder.rglob("card-*.svg"))
    assert not any("image/png" in path.read_text("utf-8") for path in cards)
    for pixels in [*pdf_pixels(made.folder / "cards.pdf"), *(svg_pixels(path, 300) for path in cards)]:
        assert (np.abs(pixels - NAVY).max(-1) < 4).mean() > 0.05
        assert (pixels[..., 0] <= pixels[..., 2] + 8).mean() > 0.99


def test_a_list_is_dealt_and_a_picture_may_have_its_own(folder):
    pairs = "{faces: [plain.svg, masked.svg]}, {faces: [clear.png, styled.svg]}"
    text = f"symbols: [{pairs}, {{file: scan.jpg, color: lime}}]\n"
    _, faces, _ = checked(folder, text + "pictures: {tint: [navy, blue], overrides: {styled: {tint: none}}}")
    assert {name: solid_colours(face) - {(255, 255, 255)} for name, face in faces.items()} == {
        "plain": {NAVY},
        "masked": {(0, 0, 255)},
        "clear": {NAVY},
        "styled": {(255, 0, 0)},
        "scan": {(0, 255, 0)},
    }


def test_other_pictures_are_left_with_one_note_or_a_warning(folder):
    _, plain, _ = checked(folder, "symbols: [two.svg, photo.jpg, 🦊]")
    _, faces, heard = checked(folder, "symbols: [two.svg, photo.jpg, 🦊]\npictures: {tint: navy}")
    assert all(faces[name].art.key == face.art.key for name, face in plain.items())
    assert [told for told in heard if "tint" in told[1]] == [("note", "pictures-left-untinted")]
    for key in ("tint", "color"):
        assert ("warning", "cannot-tint") in checked(
            folder, f"symbols: [{{file: two.svg, {key}: navy}}, a, b]"
        )[2]


def test_a_colour_for_a_word_and_its_picture_is_the_words(folder):
    _, faces, heard = checked(folder, "symbols: [{faces: [two.svg, dot], color: navy}, a, b]")
    assert (faces["dot"].source.color, faces["two"].source.tint, heard) == ("#000080", None, [])


def test_white_parts_take_the_cards_colour_beside_a_pale_tint(folder):
    _, faces, _ = checked(
        folder, "symbols: [plain.svg, a, b]\npictures: {tint: white}\ncard: {background: navy}"
    )
    assert solid_colours(faces["plain"]) == {NAVY, (255, 255, 255)}


def test_the_preflight_sees_the_tint(folder):
    text = "symbols: [white.png, a, b]\npictures: {{tint: {}}}"
    assert ("warning", "picture-invisible") in checked(folder, text.format("none"))[2]
    assert checked(folder, text.format("navy"))[2] == []
    (folder / "twin.svg").write_text((folder / "plain.svg").read_text().replace("#c02020", "blue"))
    assert ("warning", "pictures-alike") in checked(
        folder, "symbols: [plain.svg, twin.svg, a]\npictures: {tint: navy}"
    )[2]


def test_inks_in_rgb_files_get_a_note(folder):
    text = "symbols: [a, b, c]\ncolors: {brand: 'cmyk(100, 75, 0, 0)'}\n"
    assert checked(folder, text)[2] == []
    assert checked(folder, text + "back: brand")[2] == [("note", "inks-approximated")]
