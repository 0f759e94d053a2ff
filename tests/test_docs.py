import json
import re
import runpy

import jsonschema
import pytest
import yaml

from deckprint.apps.cli import app
from deckprint.apps.commands.init import starter_config
from deckprint.build import build_deck
from deckprint.config.keys import all_keys, schema_text
from deckprint.config.loading import load_config
from tests.support import ROOT, pdf_pixels, tinted_pictures, write_config

CONFIGS = sorted((ROOT / "configs").glob("*.yaml"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.stem)
@pytest.mark.sampled(1)
def test_every_example_builds_without_a_warning_and_is_in_the_gallery(path, tmp_path):
    few = ["cards=4"] if path.stem == "myriad" else []
    build = build_deck(load_config(path, ["layout.effort=draft", *few]), tmp_path)
    assert build.verification.ok
    assert build.warnings == ()
    if tmp_path / "cards.pdf" in build.files:
        assert [page.std() > 10 for page in pdf_pixels(tmp_path / "cards.pdf", 15)] == [True] * len(
            build.deck.cards
        ) * build.config.sets
    assert f"(gallery/{path.stem}.webp)" in (ROOT / "docs/gallery.md").read_text("utf-8")


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.stem)
def test_no_example_is_told_that_a_setting_does_nothing_in_colour_or_in_black(path):
    for black in ([], ["print.color=black"]) if path.stem not in ("colourings", "shop") else ([],):
        assert "extra-not-chosen" not in [one.code for one in load_config(path, black).origin.warnings]


def test_the_reference_holds_exactly_the_schemas_keys():
    tables = runpy.run_path(str(ROOT / "docs/generate.py"))["reference_tables"]()
    assert (ROOT / "docs/config.md").read_text("utf-8").endswith(tables), "run python docs/generate.py"
    assert set(re.findall(r"(?m)^\| `(\w+)`", tables)) == {key.rpartition(".")[2] for key in all_keys()}


def test_the_schema_accepts_the_examples_and_refuses_a_slip():
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))
    for text in [
        starter_config("Deck", "photos", "deck.yaml"),
        *(path.read_text("utf-8") for path in CONFIGS),
    ]:
        validator.validate(yaml.safe_load(text))
    assert not validator.is_valid({"card": {"sise": "85mm"}})
    assert not validator.is_valid({"card": {"shape": "oval"}})


def test_the_readmes_config_builds(tmp_path, real):
    tinted_pictures(tmp_path / "photos", 7)
    build = build_deck(load_config(write_config(tmp_path, blocks("README.md", "yaml")[0])))
    assert len(pdf_pixels(build.folder / "sheets.pdf", 10)) == 4


def test_the_api_examples_run():
    names = {}
    exec("\n".join(blocks("docs/api.md", "python")), names)
    assert len(pdf_pixels("cards/reprint/cards.pdf", 10)) == 2


def test_the_readme_lists_every_command():
    listed = re.findall(r"(?m)^\| `deckprint (\w+)", (ROOT / "README.md").read_text("utf-8"))
    assert sorted(listed) == sorted(command.callback.__name__ for command in app.registered_commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in (ROOT / "README.md").read_text("utf-8")
