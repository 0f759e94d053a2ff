import json
import re
import runpy

import polib
import pytest

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.config.loading import load_config
from deckprint.drawing import lettering
from deckprint.messages.languages import TRANSLATIONS, built_in_codes, built_in_language
from deckprint.messages.problems import InputError
from tests.support import ROOT, build, pdf_pixels, write_config

TEMPLATE = polib.pofile(TRANSLATIONS / "template.pot")
EVERYTHING = "order: 2\nextras: [rules, legend, box, label]\noutput: {formats: [pdf, web]}\n"


def test_the_template_has_every_text_of_the_source():
    made = runpy.run_path(str(ROOT / "docs/generate.py"))["translation_template"]()
    assert (TRANSLATIONS / "template.pot").read_text("utf-8") == made, "run python docs/generate.py"


@pytest.mark.parametrize("code", built_in_codes()[1:])
def test_a_catalogue_translates_it_all_and_says_who_wrote_it(code):
    catalogue = polib.pofile(TRANSLATIONS / f"{code}.po")
    entries = {(entry.msgctxt, entry.msgid): entry for entry in catalogue.translated_entries()}
    assert set(entries) == {(entry.msgctxt, entry.msgid) for entry in TEMPLATE}
    assert "Model-written" in catalogue.header
    for entry in entries.values():
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert set(re.findall(r"{\w+}", forms[-1])) == set(
            re.findall(r"{\w+}", entry.msgid_plural or entry.msgid)
        )
        assert not entry.msgid_plural or len(forms) == max(built_in_language(code).plural_forms()) + 1


def test_polish_has_its_three_plurals():
    count = built_in_language("pl").count
    assert [count("{count} card", "{count} cards", n) for n in (1, 22, 13)] == [
        "1 karta",
        "22 karty",
        "13 kart",
    ]


def test_no_english_is_left_on_what_players_see(tmp_path, monkeypatch):
    texts, real = set(), lettering.lettering
    monkeypatch.setattr(
        lettering, "lettering", lambda text, *rest, **named: texts.add(text) or real(text, *rest, **named)
    )
    made = build(tmp_path, f"{EVERYTHING}language: Deutsch\nname: Mein Spiel")
    printed = " ".join(texts)
    assert {"So wird gespielt", "Die 7 Symbole", "Blatt", "Fledermaus"} <= texts
    assert not re.search(r"\b(the|cards?|Sheet|glue|at|symbols?|match|bat|Print)\b", printed)
    assert "Fledermaus" in (made.folder / "web/deck.js").read_text()
    assert '<html lang="de">' in (made.folder / "web/index.html").read_text("utf-8")


def test_shapes_and_colourings_are_named_in_the_language(tmp_path):
    shapes = build(tmp_path, "order: 2\nlanguage: de\nsymbols: {builtin: shapes}\nextras: [legend]")
    assert "Kreis (rot)" in [symbol.name for symbol in shapes.deck.symbols]
    coloured = build(tmp_path, "cards: 3\nlanguage: de\ndesign: colourings\nextras: [legend]")
    assert "Flugzeug (rot)" in [symbol.name for symbol in coloured.deck.symbols]


def own_catalogue(folder, **translations):
    catalogue = polib.pofile(TRANSLATIONS / "template.pot")
    catalogue.metadata["Language"] = "sv"
    for entry in catalogue:
        entry.msgstr = "" if entry.msgid_plural else translations.get(entry.msgid, "")
    catalogue.save(folder / "svenska.po")


def test_a_new_language_is_one_file_and_a_reprint_keeps_it(tmp_path):
    own_catalogue(tmp_path, **{"Sheet {number} of {total}": "Ark {number} av {total}", "bat": "fladdermus"})
    english = pdf_pixels(build(tmp_path, "order: 2").folder / "sheets.pdf")[0]
    made = build(tmp_path, "order: 2\nlanguage: svenska.po")
    assert {"fladdermus", "bee"} <= {symbol.name for symbol in made.deck.symbols}
    assert json.loads((made.folder / "deck.json").read_text("utf-8"))["settings"]["language"] == "svenska.po"
    reprint_cards(made.folder / "deck.json", range(1, 8))
    first, again = (pdf_pixels(made.folder / name)[0] for name in ("sheets.pdf", "reprint/sheets.pdf"))
    assert (first == again).all() and (first != english).any()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("not a catalogue", "cannot be read as a catalogue"),
        ("", "no translation in it"),
        ('msgid "glue"\nmsgstr "{lim}"\n', "which the English lacks"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);\\n"\n', "cannot be read"),
    ],
)
def test_a_faulty_catalogue_is_refused(content, message, tmp_path):
    (tmp_path / "sv.po").write_text(content)
    with pytest.raises(InputError, match=f"deck.yaml:2: language: .*{message}"):
        build(tmp_path, "order: 2\nlanguage: sv.po")


def test_a_language_without_a_catalogue_names_the_ways_out(tmp_path):
    assert load_config(write_config(tmp_path, "language: pt_br")).language == "pt-BR"
    with pytest.raises(InputError, match=r"no translation into Japanese.*`text: \{language: ja\}`"):
        load_config(write_config(tmp_path, "language: ja"))
