import json

import pytest

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.deck.reading import parse_deck
from deckprint.messages.problems import InputError
from tests.support import ROOT, build

FIXTURE = ROOT / "tests/fixtures/format-1/deck.json"


def test_what_is_written_is_read_back(tmp_path):
    made = build(tmp_path, "symbols: [é, '3 × 4', 🐶]\ndesign: {depth: 2}\noutput: {formats: []}")
    path = made.folder / "deck.json"
    stored = parse_deck(path.read_text("utf-8"), path)
    assert [(level.cards, level.room) for level in stored.levels] == [
        (d.cards, d.room) for d in made.deck.levels
    ]
    assert sorted(stored.levels[1].design.names) == ["3 × 4", "é", "🐶"]
    assert not [fault for level in stored.levels for card in level.cards for fault in level.faults(card)]


def test_every_field_is_kept_and_documented(tmp_path):
    def fields(path):
        record = json.loads(path.read_text("utf-8"))
        symbol, card = record["symbols"][0], record["cards"][0]
        parts = (
            record,
            record["design"],
            record["room"],
            symbol,
            symbol["faces"][0],
            record["outlines"][0],
            card,
        )
        return [set(part) for part in (*parts, card["placements"][0])]

    now, page = (
        fields(build(tmp_path, "order: 1").folder / "deck.json"),
        (ROOT / "docs/deck-json.md").read_text("utf-8"),
    )
    assert all(old <= new for old, new in zip(fields(FIXTURE), now, strict=True))
    assert [name for names in now for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:900], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "upgrade deckprint"),
        (lambda text: text.replace('"outlines"', '"other"'), "lacks 'outlines'"),
        (lambda text: text.replace('{"symbol":0,', '{"symbol":70,'), "damaged"),
        (lambda text: text.replace('{"symbol":0,', '{"symbol":1e999,'), "damaged"),
        (lambda text: text.replace('"x":', '"x":NaN,"was":'), r"cards\[0\]\.placements\[0\]\.x.*finite"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage, message):
    (tmp_path / "deck.json").write_text(damage(FIXTURE.read_text("utf-8")), "utf-8")
    with pytest.raises(InputError, match=message):
        reprint_cards(tmp_path / "deck.json", [1])
