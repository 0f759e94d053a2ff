from pathlib import Path

import pytest

from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from tests.support import tinted_pictures
from tests.symbols.helpers import listed, planned


def names(symbols):
    return [faces[0].name for faces in symbols]


def words(count):
    return f"symbols: [{', '.join(f'w{number}' for number in range(count))}]\n"


def test_a_folder_in_natural_order_without_its_litter():
    folder, reporter = tinted_pictures("art", 11), Reporter()
    (folder / "3.png").rename(folder / "3.JPG")
    (folder / "4.png").rename(folder / "4")
    for name in (".DS_Store", "._1.png", "Thumbs.db", "desktop.ini", "notes.doc"):
        (folder / name).write_text("x")
    assert names(listed("symbols: art", reporter)) == list(map(str, range(11)))
    assert reporter.notes == ["Skipped 1 item that deckprint cannot use as a picture: notes.doc."]


def test_a_list_mixes_every_kind():
    tinted_pictures("art", 1)
    text = "symbols: [art/0.png, 🐶, hello, {text: a.png}, {builtin: owl}, {faces: [art/0.png, chat]}, 3/4]"
    kinds = [" ".join(face.kind for face in faces) for faces in listed(text)]
    assert kinds == ["picture", "emoji", "text", "text", "builtin", "picture text", "text"]


def test_a_csv_finds_pictures_beside_it():
    (tinted_pictures("art", 1) / "list.csv").write_text("0.png,chat\n🐶,chien\n", "utf-8")
    assert [faces[0].value for faces in listed("symbols: art/list.csv")] == ["art/0.png", "🐶"]


def test_overrides_change_single_pictures():
    tinted_pictures("art", 3)
    overrides = "{0.png: {name: Gran, size: 2, crop: none}, 1: {skip: true}}"
    (first,), (last,) = listed(f"symbols: art\npictures: {{crop: circle, overrides: {overrides}}}")
    assert (first.name, first.size, first.crop, last.name, last.crop) == ("Gran", 2, "none", "2", "circle")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("symbols: arts", "did you mean `art`"),
        ("symbols: empty", "no pictures or words"),
        ("symbols: classic", "write {builtin: classic}"),
        ("symbols: cat, dog, fish", r"write \[cat, dog, fish\]"),
        ("symbols: [a, b, cat.png]", "`cat.png` does not exist"),
        ("symbols: [a, b, broken.png]", "broken.png: this is not a readable picture"),
        ("symbols: {builtin: clasic}", "did you mean `classic`"),
        ("symbols: art\npictures: {overrides: {00.png: {size: 2}}}", "did you mean `0.png`"),
        (words(13) + "order: 7", "you have 13.*need 57.*13 make `order: 3`"),
    ],
)
def test_refusals_offer_a_way_out(text, message):
    tinted_pictures("art", 3)
    Path("empty").mkdir()
    Path("broken.png").touch()
    with pytest.raises(InputError, match=message):
        planned(text)


def test_a_symbol_that_cannot_be_left_over_is_named():
    reporter = Reporter()
    planned(words(8) + "design: {left_over: [w1, w2]}", reporter)
    assert "needs “w1” all the same" in reporter.notes[0]
    with pytest.raises(InputError, match="write `left_over`"):
        planned(words(8) + "design: {leftovers: [w1]}")


def test_leftovers_as_decoys_are_on_one_card_each():
    plan = planned(words(40) + "design: {leftovers: decoys}")
    shown = [plan.sources[symbol][0].name for card in plan.designs[0].cards for symbol in card]
    assert [shown.count(f"w{number}") for number in range(40)] == [6] * 31 + [1] * 9


def test_a_partial_deck_asks_only_for_what_it_uses():
    assert len(planned(words(36) + "order: 7\ncards: 8").sources) == 36


def test_the_seed_casts_the_symbols():
    first, again, other = (names(planned(f"{words(13)}seed: {seed}").sources) for seed in (1, 1, 2))
    assert first == again != other and set(first) == set(other)


def test_a_custom_deck_gets_its_pictures_by_name():
    Path("cards.txt").write_text("whale owl\nowl bee\nbee whale")
    assert names(planned("design: {file: cards.txt}").sources) == ["whale", "owl", "bee"]


def test_shapes_fill_up_a_short_list():
    kinds = [faces[0].kind for faces in planned("order: 2\nsymbols: [a, b, {builtin: shapes}]").sources]
    assert sorted(kinds) == ["shape"] * 5 + ["text"] * 2


@pytest.mark.parametrize(
    ("setting", "faces"),
    [
        ("", ["w1", "1"]),
        (", columns: [1, 2]", ["1", "w1"]),
        (", columns: 3", ["1"]),
    ],
)
def test_a_column_that_counts_the_rows_is_left_out_and_pictures_are_found_in_a_folder(setting, faces):
    tinted_pictures("images", 4)
    Path("list.csv").write_text(
        "\n".join(["N°;Mot;Image", *(f"{n};w{n};{n}.png" for n in (1, 2, 3))]), "utf-8"
    )
    reporter = Reporter()
    symbols = listed(f"symbols: {{file: list.csv{setting}}}", reporter)
    assert [face.name for face in symbols[0]] == faces
    assert any("row numbers" in note for note in reporter.notes) == (not setting)
    assert symbols[0][-1].value == ("w1" if "[" in setting else "images/1.png")
