"""A file's name is not a word."""

import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas

from deckprint.apps.studio.edits import typed_items
from deckprint.drawing.bitmaps import decode
from deckprint.messages.problems import InputError
from tests.support import tinted_pictures
from tests.symbols.helpers import listed, loaded, printed, values
from tests.symbols.lists.helpers import Listener, codes


def logo_pdf(name="logo.pdf", is_painted=False):
    """A red oval of 40 × 20 points on A4, and a blue second page."""
    canvas = Canvas(name)
    if is_painted:
        canvas.setFillColor("white")
        canvas.rect(0, 0, 600, 850, stroke=0, fill=1)
    canvas.setFillColor("red")
    canvas.ellipse(100, 700, 140, 720, stroke=0, fill=1)
    canvas.showPage()
    canvas.setFillColor("blue")
    canvas.rect(0, 0, 600, 850, fill=1)
    canvas.save()
    return Path(name)


@pytest.mark.parametrize("is_painted", [False, True])
def test_a_named_pdf_is_its_first_page_sharp_and_without_the_paper(is_painted):
    image = decode(logo_pdf(is_painted=is_painted).read_bytes(), 800).image
    assert image.width == 800 and 380 < image.height < 460
    faces = [symbol.faces[0] for symbol in loaded("symbols: [logo.pdf, a, b]")]
    (logo,) = (face for face in faces if face.source.kind == "picture")
    pixels = printed(logo)
    assert tuple(pixels[100, 100]) == (255, 0, 0)
    assert np.mean(pixels[..., 1] < 128) == pytest.approx(np.pi / 8, abs=0.03)


def test_a_pdf_in_a_folder_is_skipped_aloud():
    tinted_pictures("art", 2)
    logo_pdf("art/rules.pdf")
    heard = Listener()
    assert len(listed("symbols: art", heard)) == 2
    assert heard.noted["files-skipped"].facts["names"] == ["rules.pdf"]


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ("photos.zip", "archive-for-symbols"),
        ("zipped/", "archive-for-symbols"),
        ("words.odt", "unusable-file"),
        ("words.xyz", "unusable-file"),
        ("gone.pdf", "file-missing"),
        ("gone.xlsx", "file-missing"),
        ("cut.pdf", "picture-damaged"),
        ("trip/", "pictures-in-subfolders"),
        ("cloud/", "not-downloaded"),
        ("cloud/cat.jpg", "not-downloaded"),
        ("empty.jpg", "picture-file-empty"),
    ],
)
def test_refusals_give_the_right_advice(item, code):
    tinted_pictures("trip/monday", 1)
    tinted_pictures("cloud", 1)
    Path("zipped").mkdir()
    for name in (
        "photos.zip",
        "zipped/photos.zip",
        "words.odt",
        "words.xyz",
        "cloud/.cat.jpg.icloud",
        "cut.pdf",
    ):
        Path(name).write_text("%PDF-1.7" if name == "cut.pdf" else "x")
    Path("empty.jpg").touch()
    with pytest.raises(InputError) as raised:
        loaded(f"symbols: [{item}, a, b]")
    assert codes(raised) == [code]
    assert code == "picture-damaged" or "remove" not in str(raised.value)


def test_a_onedrive_placeholder_is_not_yet_downloaded(monkeypatch):
    (tinted_pictures("art", 1) / "cat.jpg").write_bytes(bytes(100))

    def on_windows(path, **options):
        status = os.stat(path, **options)  # noqa: PTH116 - it stands in for Path.stat
        return SimpleNamespace(st_mode=status.st_mode, st_size=status.st_size, st_file_attributes=0x400000)

    monkeypatch.setattr(Path, "stat", on_windows)
    with pytest.raises(InputError, match=r"cat\.jpg: not yet downloaded"):
        listed("symbols: art")


def test_a_folder_of_one_letter_but_not_a_word_like_one():
    tinted_pictures("a", 1)
    assert values(listed("symbols: [a/, w/, Node.js]")) == [["a/0.png"], ["w/"], ["Node.js"]]
    assert typed_items("a/, logo.pdf") == [{"text": "a/"}, {"text": "logo.pdf"}]


@pytest.mark.parametrize(
    ("overrides", "kept"),
    [("", "IMG_1.JPG"), ("IMG_1.HEIC: {skip: true}", "IMG_1.JPG"), ("IMG_1.JPG: {skip: true}", "IMG_1.HEIC")],
)
def test_a_photo_in_two_formats_counts_once(overrides, kept):
    folder = tinted_pictures("art", 3)
    (folder / "1.png").write_bytes((folder / "0.png").read_bytes())
    for number, name in enumerate(["IMG_1.HEIC", "IMG_1.JPG", "IMG_2.HEIC"]):
        (folder / f"{number}.png").rename(folder / name)
    heard = Listener()
    symbols = listed(f"symbols: art\npictures: {{overrides: {{{overrides}}}}}", heard)
    assert values(symbols) == [[f"art/{kept}"], ["art/IMG_2.HEIC"]]
    assert ("photos-in-two-formats" in heard.noted) == (not overrides)


def with_pictures(text, setting=""):
    folder = tinted_pictures("art", 3)
    for number, name in enumerate(["cat", "dog", "owl"]):
        (folder / f"{number}.png").replace(folder / f"{name}.png")
    Path("list.csv").write_text(text)
    heard = Listener()
    return listed(f"symbols: {{file: list.csv, {setting}}}", heard), heard


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("picture,word\nCat,chat\ndog.png,chien\nowl,hibou", ""),
        ("art/cat,chat\nart/dog,chien\nart/owl,hibou", ""),
        ("cat,chat\ndog,chien\nowl,hibou", "picture_columns: 1"),
        ('#html:true\n<img src="cat.png">,chat\n<img src=dog.png>,chien\n<img src=owl.png />,hibou', ""),
    ],
)
def test_a_column_of_pictures_without_endings(text, setting):
    symbols, heard = with_pictures(text, setting)
    assert values(symbols) == [["art/cat.png", "chat"], ["art/dog.png", "chien"], ["art/owl.png", "hibou"]]
    assert not heard.warned


@pytest.mark.parametrize(
    ("setting", "warned"), [("", ["list-pictures-as-words"]), ("picture_columns: []", [])]
)
def test_words_that_pictures_are_called_stay_words_with_a_warning(setting, warned):
    symbols, heard = with_pictures("cat,chat\ndog,chien\nowl,hibou", setting)
    assert values(symbols)[0] == ["cat", "chat"] and list(heard.warned) == warned


def test_a_missing_picture_in_such_a_column_is_refused():
    with pytest.raises(InputError, match="no picture beside the list is called “fox”"):
        with_pictures("picture,word\ncat,chat\nfox,renard\nowl,hibou")


def test_empty_picture_cells_are_named_with_the_columns_to_write():
    _, heard = with_pictures("picture,word\ncat.png,chat\n,renard\n\nowl.png,hibou\n,loup")
    facts = heard.warned["list-cells-empty"].facts
    assert (facts["column"], facts["rows"], facts["columns"]) == (1, [3, 6], [2])


def test_one_word_in_hundreds_may_end_like_a_picture():
    symbols, heard = with_pictures("\n".join([*(f"w{number}" for number in range(200)), "ak.tif"]))
    assert symbols[-1][0].kind == "text" and list(heard.warned) == ["list-names-no-pictures"]


@pytest.mark.parametrize(
    ("heading", "setting", "names"),
    [
        ("file,name", "", ["Tom"]),
        ("picture,word", "name_column: 2", ["Tom"]),
        ("file,name", "columns: [1, 2]", ["cat", "Tom"]),
    ],
)
def test_a_table_names_pictures(heading, setting, names):
    symbols, _ = with_pictures(f"{heading}\ncat.png,Tom\ndog.png,Rex\nowl.png,Hoot", setting)
    assert [face.name for face in symbols[0]] == names and symbols[0][0].value == "art/cat.png"
