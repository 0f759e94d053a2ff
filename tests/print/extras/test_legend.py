from itertools import combinations, pairwise

import pytest
import shapely

from deckprint.print.extras.legend import legend_caption
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.head import Head
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.names.file_names import emoji_by_file, is_made_up
from tests.print.measuring import page_pixels, page_sizes, patches, tinted, within
from tests.support import TINTS, build, tinted_pictures


def test_every_symbol_is_shown_once_in_order_above_its_name(tmp_path):
    tinted_pictures(tmp_path / "pictures", 13)
    made = build(
        tmp_path, "symbols: pictures\nextras: [legend]\nback: {color: orange}\noutput: {formats: []}"
    )
    pixels = page_pixels(made.folder / "legend.pdf", scale=4)
    found = [patches(tinted(pixels, tint), 4, least_area=50) for tint in TINTS[:13]]
    assert [len(own) for own in found] == [1] * 13
    symbols = [own[0] for own in found]
    assert not any(shapely.dwithin(*pair, 2) for pair in combinations(symbols, 2))
    for one, following in pairwise(symbols):
        assert following.bounds[0] > one.bounds[2] or following.bounds[1] > one.bounds[3]
    for symbol in symbols:
        x, y = symbol.envelope.centroid.coords[0]
        assert tinted(within(pixels, shapely.box(x - 5, y + 14, x + 5, y + 22), 4), (0, 0, 0), 40).any()
    assert tinted(pixels[4 * 14, 4 * 100], (255, 165, 0))  # the heading has the back's colour


@pytest.mark.parametrize(("order", "pages"), [(2, 1), (3, 2)])
def test_symbols_that_would_be_too_small_take_more_pages(tmp_path, order, pages):
    text = f"order: {order}\nsymbols: {{builtin: shapes}}\nextras: [legend]\noutput: {{formats: []}}"
    assert page_sizes(build(tmp_path, text, "sheet.paper=A6").folder / "legend.pdf") == [(105, 148)] * pages


@pytest.mark.parametrize(
    "stem",
    [
        *(
            "IMG_2041",
            "img_2041 (1)",
            "IMG_E2041",
            "IMG_2041-edited",
            "IMG_2041 copy 2",
            "_MG_0042",
            "DSC_0042",
        ),
        *("DSCN0042", "P1010001", "PA120034", "SAM_0123", "GOPR0012", "DJI_0001", "MVIMG_20240101_123456"),
        *(
            "PXL_20240101_123456789",
            "PXL_20240101_123456789.PORTRAIT",
            "IMG-20240101-WA0003",
            "FB_IMG_1704112496",
        ),
        *("WhatsApp Image 2024-01-01 at 12.34.56 (2)", "WhatsApp Bild 2024-01-01 um 12.34.56_0a1b2c3d"),
        *(
            "Screenshot 2024-01-01 at 1.02.03 PM",
            "Screenshot_20240101-123456_Chrome",
            "Screen Shot 2020-01-01",
        ),
        *("Bildschirmfoto 2024-01-01 um 12.34.56", "photo_2024-01-01_12-34-56", "signal-2024-01-01-123456"),
        *("Scan0001", "Scan 12", "image (3)", "Untitled", "20240101_123456", "2024-01-01 12.34.56", "0042"),
        *("1000012345", "123456789_1234567890_123456789_n", "3F2504E0-4F89-11D3-9A0C-0305E82C3301"),
        *("d41d8cd98f00b204e9800998ecf8427e", "x7Kq2mP9zR4tW8vB"),
    ],
)
def test_devices_make_names_up(stem):
    assert is_made_up(stem)


@pytest.mark.parametrize(
    "stem",
    [
        *(
            "R2D2",
            "C-3PO",
            "Route 66",
            "7",
            "007",
            "100",
            "1984",
            "Apollo 11",
            "Sam 2024",
            "Sam",
            "P51",
            "Line 4",
        ),
        *(
            "photo",
            "picnic",
            "Picasso 2",
            "panorama",
            "decade",
            "facade",
            "Christmas 2024",
            "class-3",
            "signal",
        ),
        *("IMG_2041 Grandma", "Grandma 2024-01-01", "Boeing747", "1+1", "Übermaß", "猫"),
    ],
)
def test_people_choose_names(stem):
    assert not is_made_up(stem)


def photo(stem, name=None, **style):
    return (Head if "head" in style else Picture)(f"photos/{stem}.jpg", name or stem, **style)


def head(stem, name):
    return photo(stem, name, head=int(name.rpartition("-")[2]) if "-" in name else 3)


@pytest.mark.parametrize(
    ("faces", "caption"),
    [
        ([photo("IMG_2041")], ""),
        ([photo("IMG_2041", "Grandma")], "Grandma"),
        ([photo("IMG_2041", "red IMG_2041", colouring=0)], "red"),
        ([photo("anna_und_paul")], "anna und paul"),
        ([photo("IMG_2070_resto")], "resto"),
        ([photo("Jean-Pierre - Copie (2)")], "Jean-Pierre"),
        ([photo("Venise (2022)")], "Venise (2022)"),
        ([photo("IMG_2041", "snake_case (1)")], "snake_case (1)"),
        ([photo("ice_cream", "red ice_cream", colouring=0)], "red ice cream"),
        ([photo("ice_cream"), Word("ice cream", "ice cream")], ""),
        ([head("class", "class-3")], ""),
        ([head("class", "Grandma")], "Grandma"),
        ([Word("cat", "cat")], ""),
        ([Word("chat", "cat")], "cat"),
        ([photo("cat"), Word("Cat", "Cat")], ""),
        ([photo("cat"), Word("chat", "chat")], "cat"),
        ([Emoji("🚀", "🚀")], "rocket"),
    ],
)
def test_a_caption_says_something_new(faces, caption):
    assert legend_caption(faces, ()) == caption


@pytest.mark.parametrize(("overrides", "has_caption"), [("{}", False), ("{IMG_0: {name: IMG_0}}", True)])
def test_a_cameras_name_is_printed_only_if_the_user_gave_it(tmp_path, overrides, has_caption):
    for path in list(tinted_pictures(tmp_path / "art", 3).iterdir()):
        path.rename(path.with_stem(f"IMG_{path.stem}"))
    text = f"symbols: art\nextras: [legend]\npictures: {{overrides: {overrides}}}\noutput: {{formats: []}}"
    pixels = page_pixels(build(tmp_path, text).folder / "legend.pdf")
    assert tinted(pixels, (0, 0, 0), 30).any() == has_caption


def test_files_are_taken_for_emoji_only_among_their_like():
    assert emoji_by_file(["1f344", "emoji_u2600", "logo"]) == {"1f344": "🍄", "emoji_u2600": "☀"}
    assert not emoji_by_file(["2600", "2601", "2000", "1000"])
