import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.apps.commands.init import starter_config
from deckprint.config.keys import all_keys, schema_text
from deckprint.config.loading import load_config, parse_config
from deckprint.config.root import Config
from deckprint.messages.problems import InputError
from tests.support import write_config


def parsed(text, *overrides):
    return parse_config(text, Path("deck.yaml"), overrides)


def test_every_key_is_optional():
    config = parsed("# nothing yet\ncard:\nseed:")
    assert (config.name, config.seed, config.card.size, config.sheet.paper) == ("deck", 1, (85, 85), "A4")


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("card:\n  size: 8,5 cm", "card.size", (85, 85)),
        ("card: {shape: Circle}", "card.shape", "circle"),
        ("card: {size: 63x88mm}", "card.shape", "rectangle"),
        ("card: {shape: rectangle}", "card.size", (63, 88)),
        ("card:\n  background: #ff0000", "card.background", "#ff0000"),
        ("card:\n  border: 3mm #ff0000", "card.border.color", "#ff0000"),
        ("card: {border: navy 1 cm}", "card.border.width", 10),
        ("sheet: {paper: a4}", "sheet.paper", "A4"),
        ("sheet: {paper: US Letter}", "sheet.paper", "Letter"),
        ("sheet: {marks: none}", "sheet.marks", ()),
        ("back: {colour: Navy}", "back.color", "#000080"),
        ("back: no", "back", None),
        ("text:\n  color: red, rgb(0, 0, 255)", "text.color", ("#ff0000", "#0000ff")),
        ("text:\n  color:\n  - #f00\n  - #00f", "text.color", ("#ff0000", "#0000ff")),
        ("layout: {fill: 80%}", "layout.fill", 0.8),
        ("layout: {rotation: off}", "layout.rotation", 0),
        ("design: colorings", "design.kind", "colourings"),
        ("design: {copies: 3}", "design.kind", "subsets"),
        ("design: {difference_set: {0, 1, 3}}", "design.difference_set", (0, 1, 3)),
        ("design: {difference_set: 0 1 3}", "design.difference_set", (0, 1, 3)),
        ("name: 007", "name", "007"),
    ],
)
def test_values_as_people_type_them(text, key, value):
    found = parsed(text)
    for part in key.split("."):
        found = getattr(found, part)
    assert found == value


def test_all_mistakes_come_together_with_line_and_fix():
    text = (
        "card:\n  sise: 3\n  shape: cirle\nlayout:\n  fill: 80\n  fill: 90\ngap: 2\nback: {image: gone.png}"
    )
    with pytest.raises(InputError) as raised:
        parsed(text)
    for expected in [
        "deck.yaml:2: card.sise: unknown key `sise`; did you mean `size`?",
        "did you mean `circle`?",
        "deck.yaml:5: layout.fill: `90` is out of range; use 1 or less",
        "deck.yaml:6: layout.fill: this key is already set on line 5",
        "deck.yaml:7: gap: unknown key `gap`; did you mean `layout.gap`?",
        "deck.yaml:8: back.image: `gone.png` does not exist",
    ]:
        assert expected in str(raised.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("card: {size: 8.5}", "a bare number is in mm"),
        ("card: {shape: circle, size: 60x80}", "a circle has one size"),
        ("card: {size: 8,5 cm}", "quotes around a value with a comma"),
        ("card:\n  size:80mm", "a space after its colon"),
        ("card:\n  background: #ff000080", "see-through"),
        ("design: {kind: affine, copies: 3}", "this is for `kind: subsets`"),
        ("print: {color: cmyk}", "needs a colour profile"),
        ("symbols:\n - #1\n - b", "put it in quotes"),
        ("symbols: [{text: a, file: b}]", "exactly one of"),
        ("- a\n- b", "`key: value` lines"),
    ],
)
def test_mistakes_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parsed(text)


def test_set_overrides_the_file_and_keeps_a_shorthand():
    config = parsed("card: {size: 85, border: navy}", "card.size=7cm", "card.border.width=4", "extras=[box]")
    assert (config.card.size, config.extras) == ((70, 70), ("box",))
    assert (config.card.border.color, config.card.border.width) == ("#000080", 4)


def test_set_reaches_a_file_name_with_dots():
    assert parsed("", "pictures.overrides.my.cat.png.size=2").pictures.overrides["my.cat.png"].size == 2


@pytest.mark.parametrize(
    ("setting", "cause"), [("card.size=big", "--set: card.size"), ("seed", "needs a key")]
)
def test_a_bad_set_is_not_blamed_on_the_file(setting, cause):
    with pytest.raises(InputError, match=cause):
        parsed("card: {size: 85}", setting)


def test_paths_start_from_the_config(tmp_path):
    folder = tmp_path / "decks"
    folder.mkdir()
    (folder / "cards.txt").touch()
    config = load_config(write_config(folder, "design: {file: cards.txt}"))
    assert config.locator.existing(config.design.file) == folder / "cards.txt"


@pytest.mark.parametrize("path", ["gone.yaml", "."])
def test_without_a_config_init_is_offered(path):
    with pytest.raises(InputError, match="deckprint init"):
        load_config(path)


@pytest.mark.parametrize("name", ["Zoo", "true", "a: #b", "007", '"it\'s" 🐶', "back\\slash"])
def test_the_starter_keeps_any_name(name):
    config = parsed(starter_config(name, name, "deck.yaml"))
    assert config.name == config.symbols[0].file == name and not config.origin.warnings


def test_the_schema_describes_every_key():
    properties = json.loads(schema_text())["properties"]
    assert list(properties) == list(Config.model_fields)
    assert all(entry["description"] for entry in properties.values())


PIECES = [
    *"[]{},:#&*!|>'\"\\?-~ \n\t01a",
    ": ",
    "\n  ",
    "- ",
    "<<",
    "&a ",
    "*a",
    "true",
    "none",
    "1e999",
    "red",
    "9mm",
]
scraps = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@given(st.lists(st.tuples(st.sampled_from(list(all_keys())), scraps), max_size=3), st.booleans())
def test_any_text_is_a_config_or_is_refused_in_words(settings, in_file):
    nested = "\n".join(
        "\n".join(f"{'  ' * depth}{part}:" for depth, part in enumerate(key.split("."))) + f" {value}"
        for key, value in settings
    )
    try:
        config = parsed(nested) if in_file else parsed("", *map("=".join, settings))
    except InputError as error:
        assert error.problems and all(problem.message for problem in error.problems)
    else:
        assert min(config.card.size) >= 10
