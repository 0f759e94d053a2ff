"""Whatever the page changes can be undone, and costs nothing else in the config."""

import random

import pytest
from PIL import Image, ImageCms, ImageOps

from deckprint.apps.studio.config_file import revision_of
from deckprint.apps.studio.edits import items_in, with_setting
from deckprint.apps.studio.picker import search
from deckprint.apps.studio.preview import PageReporter
from deckprint.apps.studio.problems import problem_list
from deckprint.build import Pipeline, check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from deckprint.system import published
from tests.apps.studio.pointing import DRAFT
from tests.browser import photo, static_host

HANDWRITTEN = """\
# For Granny's birthday
name:   'Granny'   # keep the quotes
symbols:
  # the pets
  - dog   # Rex
  - cat
  - {text: "007"}
  - {faces: [sun, Sonne]}

  - moon
  - tree
  - house
card: {size: 80mm, border: {color: gold, width: 3mm}}
back:
    color: navy
    offset: [1.5mm, -0.5mm]  # our printer
layout: {effort: draft}
"""
SETTINGS = {
    "card.shape": ["rectangle", "circle", "hexagon"],
    "card.size": ["70mm", None],
    "card.border.enabled": [True, False],
    "back.enabled": [True, False],
    "back.color": ["#112233"],
    "extras": [["rules"], []],
    "sets": [2, None],
    "seed": [2, 3],
    "text.illustrate": [True, None],
    "print.color": ["black", None],
}


def change(visitor, key, value):
    answer = visitor.send("settings", json={"changes": [{"keys": key.split("."), "value": value}]})
    assert answer.status_code == 200, answer.json


def change_row(visitor, index, was=None, **new):
    return visitor.send("row", json={"index": index, "was": was or items_in(visitor.text())[index], **new})


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def random_change(visitor, chance, number):
    key, row = chance.choice(list(SETTINGS)), chance.randrange(len(items_in(visitor.text())))
    picture = {"query_string": {"name": f"{number % 3}.jpg"}, "data": photo(number, (90, 60))["buffer"]}
    chance.choice(
        [
            *[lambda: change(visitor, key, chance.choice(SETTINGS[key]))] * 4,
            lambda: visitor.send("words", json={"typed": f"w{number}, x{number}"}),
            lambda: visitor.send(
                "list", query_string={"name": "a.csv"}, data=f"a{number},b\nc{number},d{number}"
            ),
            lambda: change_row(visitor, row),
            lambda: change_row(visitor, row, name=f"new {number}"),
            lambda: visitor.send("pictures", **picture),
            lambda: visitor.send("file?keys=back&keys=image&name=back.jpg", data=picture["data"]),
            lambda: visitor.send("filler", json={"filler": chance.choice(["animals", "shapes", ""])}),
            lambda: visitor.send("lock", json={"locked": chance.random() < 0.3}),
            lambda: visitor.type(f"{visitor.text()}# note {number}\n"),
            lambda: visitor.send("undo"),
        ]
    )()


@pytest.mark.parametrize(
    ("seed", "start", "line_end"), [(1, b"", "\n"), (2, b"\xef\xbb\xbf", "\r\n"), (3, b"", "\n")]
)
@pytest.mark.sampled(1)
def test_random_changes_are_undone_and_redone_to_the_byte(visit, seed, start, line_end):
    visitor, chance = visit(HANDWRITTEN), random.Random(seed)
    visitor.app.extensions["worker"].stop()  # no preview is needed
    visitor.config.write_bytes(start + HANDWRITTEN.replace("\n", line_end).encode())
    folder = visitor.config.parent
    before = files_in(folder)
    for number in range(40):
        random_change(visitor, chance, number)
    change(visitor, "name", "The last change")
    after = files_in(folder)
    assert len(after) > len(before)
    for way, expected in (("undo", before), ("redo", after)):
        assert {visitor.send(way).status_code for _ in range(41)} == {200}
        assert files_in(folder) == expected


@pytest.mark.parametrize(
    ("key", "there", "back"),
    [("card.shape", "rectangle", None), ("back.enabled", False, True), ("card.border.enabled", False, True)],
)
def test_switching_there_and_back_loses_no_value(visit, key, there, back):
    visitor = visit(HANDWRITTEN)

    def look():
        config = load_config(visitor.config)
        return config.card, config.back

    before = look()
    change(visitor, key, there)
    assert look() != before
    change(visitor, key, back)
    assert look() == before and "# our printer" in visitor.text()


@pytest.mark.parametrize(
    "symbols", ["builtin:classic", "[a, b, {builtin: shapes}]", "\n  # pets\n  - a  # Rex\n  - b"]
)
def test_a_word_joins_any_symbols_and_keeps_their_comments(visit, symbols):
    visitor = visit(f"symbols: {symbols}\n{DRAFT}")
    visitor.send("words", json={"typed": "zebra"})
    state = visitor.settled()
    assert state["problems"] == [] and "zebra" in [tile["name"] for tile in state["tiles"]]
    assert visitor.text().count("#") == symbols.count("#")


def test_settings_of_a_picture_that_is_gone_block_nothing(visit):
    visitor = visit(DRAFT)
    change(visitor, "pictures.overrides.fox.name", "Reynard")
    for number in range(4):
        visitor.upload(f"{number}.jpg", photo(number)["buffer"])
    visitor.send(
        "settings",
        json={"changes": [{"keys": ["pictures", "overrides", "3.jpg", "crop"], "value": "circle"}]},
    )
    (visitor.config.parent / "pictures/3.jpg").unlink()
    assert visitor.settled()["problems"] == []
    check_deck(load_config(visitor.config))


def test_the_second_of_two_equal_words_is_the_one_taken_out(visit):
    visitor = visit("symbols: [a, b, a, c]\n")
    change_row(visitor, 2)
    assert items_in(visitor.text()) == ["a", "b", "c"]
    seen = change_row(visitor, 1, name="bee").json["item"]
    assert change_row(visitor, **seen).status_code == 200 and items_in(visitor.text()) == ["a", "c"]


def test_an_outside_edit_is_merged_and_outlives_an_undo(visit):
    visitor = visit(HANDWRITTEN)
    visitor.settled()
    theirs, mine = (HANDWRITTEN.replace(*edit) for edit in [("- moon", "- star"), ("- tree", "- bush")])
    visitor.config.write_text(theirs)
    assert visitor.send("text", json={"text": mine, "revision": revision_of(HANDWRITTEN)}).status_code == 200
    assert visitor.text() == theirs.replace("- tree", "- bush")
    visitor.config.write_text(visitor.text() + "seed: 4\n")
    visitor.send("undo")
    assert visitor.text() == theirs + "seed: 4\n"


def test_a_drag_stops_at_the_gap_and_a_build_repeats_it(visit):
    visitor = visit("order: 2\nlayout: {effort: draft, fill: 0.4}\n")
    symbol, (x, y, *_) = next(iter(visitor.settled()["cards"]["poses"][0].items()))
    answer = visitor.send("move", json={"card": 1, "symbol": int(symbol), "by": [3 * x, 3 * y]}).json
    state = visitor.settled()
    new_x, new_y, *_ = state["cards"]["poses"][0][symbol]
    assert state["problems"] == [] and "margin" in answer["notes"][0]["message"]
    assert x * x + y * y < new_x * new_x + new_y * new_y < 42.5**2
    assert visitor.send("download/sheets").data.startswith(b"%PDF")


def test_a_shop_asks_for_its_profile_and_refuses_another_kind_of_file(visit):
    visitor = visit(f"order: 7\nback: true\nprint: {{shop: meinspiel}}\n{DRAFT}")
    needed = next(one for one in visitor.settled()["problems"] if one["code"] == "profile-needed")
    assert needed["remedies"] == [{"label": "Add the profile", "file": "print.profile"}]
    before = files_in(visitor.config.parent)
    for_screens = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert visitor.send("file?keys=print&keys=profile&name=p.icc", data=for_screens).status_code == 400
    assert files_in(visitor.config.parent) == before


@pytest.mark.parametrize(
    ("path", "method"),
    [
        ("photo?value=../secret.jpg", "GET"),
        ("group?value=../secret.jpg", "POST"),
        ("file?keys=output&keys=folder&name=a.jpg", "POST"),
    ],
)
def test_no_route_reaches_outside_the_folder(visit, tmp_path, path, method):
    visitor = visit()
    (tmp_path / "secret.jpg").write_bytes(photo(1)["buffer"])
    before = files_in(tmp_path)
    assert visitor.send(path, method).status_code == 400 and files_in(tmp_path) == before


@pytest.mark.parametrize("route", ["group?", "file?keys=back&keys=image&"])
def test_a_files_name_cannot_choose_its_folder(visit, tmp_path, route):
    assert visit().send(f"{route}name=../../up.jpg", data=photo(1)["buffer"]).status_code == 200
    assert [path.parent.parent.name for path in tmp_path.rglob("up.jpg")] == ["deck"]


def test_the_user_chooses_what_is_left_over(visit):
    visitor = visit(f"symbols: [a, b, c, d, e, f, g, h]\norder: 2\n{DRAFT}")
    assert visitor.settled()["meter"]["spare"] == ["h"]
    change(visitor, "design.left_over", ["b"])
    assert [tile["name"] for tile in visitor.settled()["tiles"] if tile["spare"]] == ["b"]
    change_row(visitor, 1, name="bee")
    assert [tile["name"] for tile in visitor.settled()["tiles"] if tile["spare"]] == ["bee"]


def use_remedy(visitor, label):
    (found,) = visitor.settled()["problems"]
    remedy = next(one for one in found["remedies"] if one["label"] == label)
    answer = visitor.send(remedy.get("route", "settings"), json=remedy.get("body", remedy))
    assert answer.status_code == 200, answer.json


def test_outdated_moves_are_one_message_with_one_button(visit):
    moves = "{1: {gone.png: {turn: 5}}, 9: {lost: {turn: 5}}, 40: {fox: {turn: 5}}}"
    visitor = visit(f"order: 3\nlayout: {{effort: draft, moves: {moves}}}\n")
    (refused,) = visitor.send("download/sheets").json["problems"]
    assert [one["label"] for one in refused["remedies"]] == ["Forget the moves on 3 cards", "Undo"]
    use_remedy(visitor, "Forget the moves on 3 cards")
    assert visitor.settled()["problems"] == []


def test_one_press_also_forgets_the_moves_that_an_outdated_one_hides(visit):
    visitor = visit(f"symbols: [a, b, c]\n{DRAFT}")
    state = visitor.settled()
    name = state["tiles"][state["cards"]["places"][int(next(iter(state["cards"]["poses"][0])))]]["name"]
    change(visitor, "layout.moves.1", {"gone": {"turn": 5}, name: {"by": [200, 0]}})
    use_remedy(visitor, "Forget the moves on card 1")
    assert visitor.settled()["problems"] == []


def said_of(visitor):
    """What the page says before any card is packed, which is quicker than a preview."""
    listener = PageReporter()
    try:
        found = Pipeline(load_config(visitor.config), visitor.config.parent / "out", listener).early_warnings
    except InputError as error:
        found = error.problems
    return problem_list([*found, *listener.found], visitor.text())


@pytest.mark.parametrize(
    ("settings", "code", "label"),
    [
        ("print: {cutter: cricut}\nback: {duplex: fold}", "cutter-cannot-fold", "Print on both sides"),
        ("print: {cutter: cricut}\nsheet: {paper: SRA3}", "cutter-lacks-paper", "Use A4"),
        ("print: {cutter: cricut}\nback: {offset: [1, 0]}", "not-on-cutters-sheets", "Remove the setting"),
        ("print: {color: black, shop: drivethrucards}", "pdfx1a-needs-cmyk", "Use the shop's colours"),
        ("print: {color: black}\ncard: {image: logo.png}", "image-left-off", "Keep clear of it"),
        ("print: {color: black}\ncard: {image: logo.png}", "image-left-off", "Remove it"),
        ("extras: [box]\ncard: {size: 150mm}", "box-too-large", "Print it on A3"),
        ("back: {image: logo.png}", "back-cuts-a-logo", "Show it whole"),
        ("card: {shape: circle, size: 60x80}", "two-sizes-for-one", None),
        ("back: {text: \U00013000}", "font-lacks-character", None),
        ("sets: 500", "out-of-range", None),
    ],
)
def test_what_the_controls_can_cause_names_no_key_and_its_button_mends_it(visit, settings, code, label):
    visitor = visit("")
    visitor.app.extensions["worker"].stop()  # no preview is needed
    ImageOps.expand(Image.new("RGBA", (80, 20), "navy"), 5).save(visitor.config.parent / "logo.png")
    visitor.config.write_text(f"symbols: [a, b, c]\n{settings}\n", "utf-8")
    found = next(one for one in said_of(visitor) if one["code"] == code)
    assert "`" not in found["message"]
    if label:
        visitor.send("settings", json=next(one for one in found["remedies"] if one["label"] == label))
        assert code not in [one["code"] for one in said_of(visitor)]


def test_a_logos_zoom_does_not_shrink_the_photo_that_follows_it():
    text = "back: {image: logo.png, zoom: 0.3}\n"
    assert with_setting(text, ["back", "image"], "logo.png") == text
    assert with_setting(text, ["back", "image"], "us.jpg") == "back: {image: us.jpg}\n"


@pytest.mark.parametrize(
    ("typed", "language", "offered", "not_offered"),
    [
        ("table", "en", "🏓", "🥕"),
        ("ice", "en", "🍦", "🏢"),
        ("ball", "en", "🏀", "🥕"),
        ("Hund", "de", "🦮", "🥕"),
        ("table", "de", "🏓", "🥕"),
        ("eau", "fr", "🚰", "🐦"),
        ("車", "ja", "🚲", "🥕"),
    ],
)
def test_the_picker_finds_the_starts_of_words_and_the_ends_of_compounds(
    typed, language, offered, not_offered
):
    found = {one["value"] for one in search(typed, language)}
    assert offered in found and not_offered not in found


@pytest.mark.parametrize(
    ("asking", "label"),
    [
        ("]\npictures: {background: subject}", "Use whole photos"),
        ("]\npictures: {overrides: {1.jpg: {crop: head}}}", "Use whole photos"),
        (", {heads: 1.jpg}]", "Do without the faces"),
    ],
)
def test_a_model_that_cannot_be_had_is_said_once_and_done_without(
    visit, tmp_path, monkeypatch, asking, label
):
    pytest.importorskip("onnxruntime")
    (tmp_path / "deck").mkdir()
    (tmp_path / "deck/1.jpg").write_bytes(photo(1)["buffer"])
    monkeypatch.setenv("DECKPRINT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(published, "download_folder", lambda: tmp_path / "models")
    with static_host(tmp_path) as address:
        monkeypatch.setattr(published.Published, "url", f"{address}missing")
        visitor = visit(f"{DRAFT}symbols: [a, b, 1.jpg{asking}\n")
        use_remedy(visitor, "Try again")
        use_remedy(visitor, label)
        assert visitor.settled()["problems"] == []


def test_a_locked_word_that_is_renamed_and_taken_out_leaves_its_places_to_the_next(visit):
    visitor = visit(f"symbols: [a, b, c]\n{DRAFT}")
    visitor.send("lock", json={"locked": True})
    change_row(visitor, 1, name="bee")
    change_row(visitor, 1)
    state = visitor.settled()
    assert [one["code"] for one in state["problems"]] == ["lock-lacks-symbols"]
    assert state["meter"]["text"] == "Locked"
    visitor.send("words", json={"typed": "d"})
    assert visitor.settled()["problems"] == []


def test_a_themes_deck_keeps_its_size_when_a_word_joins_it(visit):
    visitor = visit()
    visitor.app.extensions["worker"].stop()  # no preview is needed
    visitor.config.write_text("symbols: [{theme: animals}]\n")
    visitor.send("words", json={"typed": "Granny"})
    assert load_config(visitor.config).order == 7
