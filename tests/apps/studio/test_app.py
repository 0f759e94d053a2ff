import io
import re
import zipfile

import pytest

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.apps.studio.visitor import HOME
from tests.browser import photo
from tests.support import tinted_pictures


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid:8000"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "null"},
        {"X-Deckprint-Token": ""},
        {"X-Deckprint-Token": "guéss"},
    ],
)
def test_strangers_change_nothing(visit, headers):
    visitor, change = visit(), {"keys": ["seed"], "value": 2}
    assert visitor.send("settings", json={"changes": [change]}, headers=headers).status_code == 403
    assert "seed" not in visitor.text()
    assert visitor.send("settings", json={"changes": [change]}, headers={"Origin": HOME}).status_code == 200
    assert "seed: 2" in visitor.text()


def test_a_foreign_host_never_sees_the_token(visit):
    visitor = visit()
    assert visitor.token not in visitor.client.get("/", base_url="http://other.invalid:8000").text
    assert visitor.token != visit().token


@pytest.mark.parametrize(
    "name", ["../../evil.jpg", "..\\..\\evil.jpg", "/evil.jpg", ".evil.jpg", "e\0vil", "", "é" * 400]
)
def test_uploads_land_in_the_decks_folder(visit, tmp_path, name):
    visitor = visit()
    saved = visitor.upload(name, photo(1)["buffer"]).json["name"]
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {
        visitor.config,
        tmp_path / "deck/pictures" / saved,
    }
    assert len(visitor.settled()["tiles"]) == 1


def test_uploads_never_replace_a_file(visit, tmp_path):
    visitor = visit()
    names = [visitor.upload("cat.jpg", photo(number)["buffer"]).json["name"] for number in (1, 2)]
    assert names == ["cat.jpg", "cat-2.jpg"]
    assert (tmp_path / "deck/pictures/cat.jpg").read_bytes() == photo(1)["buffer"]
    assert "already, as cat.jpg" in visitor.upload("copy.jpg", photo(1)["buffer"]).text


def test_oversized_and_bad_uploads_leave_nothing(visit, tmp_path):
    visitor = visit()
    assert "not a picture" in visitor.upload("page.png", b"<html></html>").text
    visitor.app.config["MAX_CONTENT_LENGTH"] = 1000
    assert visitor.upload("big.jpg", photo(1)["buffer"]).status_code == 413
    assert not (tmp_path / "deck/pictures").exists()


@pytest.mark.parametrize(
    "text",
    [
        "symbols: ../private",
        "symbols: {private}",
        "symbols: [a, b, ../private/0.png]",
        "symbols: [{faces: [a, {picture: ..\\private\\0.png}]}]",
        "symbols: link",
        "back: {image: ../private/0.png}",
        "back: ../private/0.png",
        "design: {file: ../private/0.png}",
        "rules: {file: ../private/0.png}",
        "text: {font: ../private/a.ttf}",
        "print: {profile: ../private/0.png}",
        "output: {folder: ../private}",
    ],
)
def test_a_path_typed_in_the_page_cannot_leave_the_folder(visit, tmp_path, text):
    visitor, private = visit(), tinted_pictures(tmp_path / "private", 3)
    (tmp_path / "deck/link").symlink_to(private)
    before = visitor.text()
    response = visitor.type(text.replace("{private}", str(private)))
    assert "outside the deck's folder" in response.json["problems"][0]["message"]
    assert visitor.text() == before


def test_a_list_or_a_link_cannot_leave_the_folder_either(visit, tmp_path):
    visitor, private = visit(), tinted_pictures(tmp_path / "private", 3)
    (tmp_path / "deck/list.txt").write_text("../private/0.png\na\nb\n")
    visitor.type("symbols: list.txt")
    assert "outside the deck's folder" in visitor.settled()["problems"][0]["message"]
    (tinted_pictures(tmp_path / "deck/own", 2) / "linked.png").symlink_to(private / "2.png")
    visitor.type("symbols: own")
    state = visitor.settled()
    assert "outside the deck's folder" in state["problems"][0]["message"]
    assert not any(tile["faces"] for tile in state["tiles"] if tile["name"] == "linked")


def test_a_folder_that_the_user_named_is_read_but_not_written(visit, tmp_path):
    theirs = tinted_pictures(tmp_path / "theirs", 7)
    visitor = visit("symbols: ../theirs\nlayout: {effort: draft}\n")
    visitor.upload("new.jpg", photo(1)["buffer"])
    assert visitor.settled()["meter"]["text"] == "8 pictures and 5 fillers: a deck of 13 cards"
    assert len(list(theirs.iterdir())) == 7


def test_an_svg_brings_no_script(visit):
    visitor = visit()
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="alert(1)">
      <script>alert(1)</script><circle cx="4" cy="4" r="4" opacity=".8"/></svg>"""
    visitor.upload("a.svg", svg.encode())
    sprite = visitor.client.get("/" + visitor.settled()["tiles"][0]["faces"][0]["url"], base_url=HOME)
    assert "<circle" in sprite.text
    assert "alert" not in sprite.text
    assert "sandbox" in sprite.headers["Content-Security-Policy"]


def test_a_damaged_picture_in_the_folder_fails_alone(visit, tmp_path):
    damaged = tinted_pictures(tmp_path / "deck/own", 4) / "1.png"
    damaged.write_bytes(damaged.read_bytes()[:120])
    visitor = visit("symbols: own\n")
    assert [bool(tile["error"]) for tile in visitor.settled()["tiles"]] == [False, True, False, False]
    visitor.send(
        "settings", json={"changes": [{"keys": ["pictures", "overrides", "1.png", "skip"], "value": True}]}
    )
    assert visitor.settled()["problems"] == []


def test_saving_keeps_windows_line_ends(visit):
    visitor = visit()
    visitor.config.write_bytes(b"order: 2\r\n")
    visitor.send("settings", json={"changes": [{"keys": ["seed"], "value": 3}]})
    assert visitor.config.read_bytes() == b"order: 2\r\nseed: 3\r\n"


def test_the_shops_download_holds_what_the_shop_asks_for(visit):
    visitor = visit("order: 1\nback: navy\nprint: {shop: gamecrafter}\n")
    names = zipfile.ZipFile(io.BytesIO(visitor.send("download/shop").data)).namelist()
    assert sorted(names) == [
        "order.txt",
        "png/back.png",
        *(f"png/card-00{number}.png" for number in (1, 2, 3)),
    ]


def test_problems_reach_the_page_as_data_and_speak_of_its_controls(visit):
    (short,) = visit("order: 2\nsymbols: [a, b, c]").settled()["problems"]
    assert (short["code"], short["facts"]["lacking"]) == ("too-few-symbols", 4)
    (twins,) = visit("symbols: [a, a, c]").settled()["problems"]
    assert twins["code"] == "twins" and "take it out" in twins["message"]


@pytest.mark.parametrize(
    "text",
    [
        "order: 1\nextras: [rules]\nrules: {text: ' '}",
        "order: 37\nsymbols: {builtin: shapes}\noutput: {formats: web}",
    ],
)
def test_the_preview_refuses_what_a_build_refuses(visit, text):
    visitor = visit(text)
    with pytest.raises(InputError) as refusal:
        check_deck(load_config(visitor.config))
    assert [one["code"] for one in visitor.settled()["problems"]] == [
        one.code for one in refusal.value.problems
    ]


def test_each_tile_has_its_own_figure_from_a_shared_warning(visit, tmp_path):
    folder = tinted_pictures(tmp_path / "deck/small", 2, size=40)
    tinted_pictures(tmp_path / "deck/larger", 3, size=90).joinpath("2.png").rename(folder / "2.png")
    state = visit("symbols: small\nlayout: {effort: draft}\n").settled()
    dpi = {tile["name"]: int(re.search(r"only (\d+) dpi", *tile["warnings"])[1]) for tile in state["tiles"]}
    assert dpi["0"] < dpi["2"] and state["warnings"] == []
