"""The second library of pictures, played by drawings of the test's own."""

import hashlib
import io
import json
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from pypdf import PdfReader

from deckprint import InputError, Reporter, check_deck, load_config
from deckprint.apps.studio.picker import picture_svg, search
from deckprint.symbols.names import mulberry
from deckprint.symbols.names.dictionary import dictionary
from deckprint.symbols.names.nouns import nouns, ready_decks, table_languages
from deckprint.system import published
from tests.deck.locking import Project
from tests.support import TINTS, build, run, write_config

HOUSE = ["wardrobe", "table", "fridge", "bed", "door", "window", "curtains"]


def archive(folder="mulberry-symbols-abc/EN"):
    """A polygon for each name that the table has, and for two that are rated adult."""
    names = [noun.pictogram for noun in nouns().values() if noun.pictogram] + [
        "penis",
        "rude",
        "zip_line",
        "under_1",
    ]
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as made:
        for at, name in enumerate(dict.fromkeys(names)):
            fill, points = (
                "#{:02x}{:02x}{:02x}".format(*TINTS[at % len(TINTS)]),
                f"0,0 {60 + at % 37},{at % 23} 90,99 {at % 41},70",
            )
            made.writestr(
                f"{folder}/{name}.svg",
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
                f'<polygon points="{points}" fill="{fill}"/></svg>',
            )
        made.writestr("symbol-info.csv", "rated,symbol-en\n1,rude\n0,wardrobe\n")
    return stream.getvalue()


@pytest.fixture(autouse=True)
def no_earlier_failure():
    mulberry.forget_failures()


@pytest.fixture
def at_hand(tmp_path, monkeypatch):
    """As a release packs it."""
    (tmp_path / "models").mkdir()
    (tmp_path / "models/mulberry-symbols.zip").write_bytes(archive("EN-symbols"))
    monkeypatch.setenv("DECKPRINT_MODELS", str(tmp_path / "models"))


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            self.send_response(200)
            self.end_headers()
            self.wfile.write(server.content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.content = 0, archive()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        checksum = (
            f"sha256:{hashlib.sha256(mulberry.MULBERRY.summed(archive('packed-otherwise/EN'))).hexdigest()}"
        )
        served = mulberry.MULBERRY._replace(
            url=f"http://127.0.0.1:{server.server_port}/a.zip", checksum=checksum
        )
        monkeypatch.setattr(mulberry, "MULBERRY", served)
        monkeypatch.setattr(published, "download_folder", lambda: tmp_path / "downloads")
        yield server
        server.shutdown()


def pictures(folder, words, **text):
    """Each word's picture, and what was said."""
    config = {"symbols": words, "text": {"illustrate": True, **text}, "layout": {"effort": "draft"}}
    reporter = Reporter()
    deck = check_deck(
        load_config(write_config(folder, json.dumps(config, ensure_ascii=False))), reporter=reporter
    ).deck
    return {one.name: one.faces[-1].source.choice for one in deck.symbols if not one.is_filler}, reporter


def test_the_library_is_downloaded_once_and_only_when_a_word_needs_it(publisher, tmp_path):
    assert pictures(tmp_path, ["dog", "cat", "bed"])[0]["bed"] == "🛏️" and not publisher.asked
    for _ in range(2):
        found, _ = pictures(tmp_path, HOUSE)
        assert all(choice.startswith("pictogram:") for choice in found.values()), found
    assert publisher.asked == 1


@pytest.mark.parametrize(
    "content", [b"<html>", archive().replace(b"90,99", b"90,98")], ids=["page", "changed"]
)
def test_without_it_the_others_are_used_and_a_warning_names_the_words(publisher, tmp_path, content):
    publisher.content = content
    found, reporter = pictures(tmp_path, HOUSE)
    assert (found["bed"], found["wardrobe"], publisher.asked) == ("🛏️", None, 1)
    (warning,) = reporter.warnings
    assert "“wardrobe”" in warning and "“bed”" not in warning and "Mulberry" in warning
    assert not list((tmp_path / "downloads").iterdir())


@pytest.mark.parametrize(
    ("language", "entries", "english"),
    [
        ("de", ["der Kleiderschrank", "die Kleiderschränke"], "wardrobe"),
        ("es", ["el armario", "los armarios"], "wardrobe"),
        ("en", ["to get dressed", "I get dressed", "getting dressed"], "get dressed"),
        ("fr", ["s'habiller", "habiller (s')", "je m’habille"], "get dressed"),
        ("de", ["sich anziehen", "anziehen (sich)"], "get dressed"),
        ("it", ["vestirsi"], "get dressed"),
        ("nl", ["zich aankleden"], "get dressed"),
        ("pl", ["ubierać się"], "get dressed"),
        ("pt", ["vestir-se"], "get dressed"),
        ("fr", ["se brosser les dents"], "to brush my teeth"),
        ("es", ["debajo de"], "under"),
        ("de", ["kochen"], "to cook"),
    ],
)
def test_words_are_found_as_textbooks_write_them(language, entries, english):
    wanted = dictionary("en").look_up(english).rows[-1]
    assert [dictionary(language).look_up(entry).rows[-1:] for entry in entries] == [(wanted,)] * len(entries)


@pytest.mark.parametrize(
    ("language", "noun", "verb"), [("en", "a cook", "to cook"), ("de", "das Essen", "essen")]
)
def test_a_noun_does_not_get_its_verbs_picture(language, noun, verb):
    (meant,) = dictionary(language).look_up(verb).rows
    assert nouns()[meant].topic == "verbs" and meant not in dictionary(language).look_up(noun).pictures


def test_no_two_words_get_pictures_that_look_alike(at_hand, tmp_path):
    rows = {noun.pictogram: noun for noun in nouns().values()}
    group = next(
        one
        for one in mulberry.look_alike_groups()
        if all(name in rows and not rows[name].emoji for name in one)
    )
    words = [rows[name].name("en") for name in sorted(group)]
    found, _ = pictures(tmp_path, list(dict.fromkeys([*HOUSE, *words])))
    assert len({f"pictogram:{name}" for name in group} & set(found.values())) == 1


def test_the_credit_and_its_terms_reach_the_pdf_and_the_game(at_hand, tmp_path):
    folder = build(
        tmp_path,
        "symbols: [{pictogram: wardrobe}, {pictogram: get dressed}, a]\noutput: {formats: [pdf, web]}",
    ).folder
    in_pdf = " ".join(map(str, PdfReader(folder / "sheets.pdf").metadata.values()))
    for text in in_pdf, (folder / "web/deck.js").read_text(), (folder / "credits.txt").read_text("utf-8"):
        assert "Steve Lee" in text and "CC BY-SA 4.0" in text and "Share alike" in text
    sources = [
        one["faces"][0]["source"] for one in json.loads((folder / "deck.json").read_text("utf-8"))["symbols"]
    ]
    assert ("pictogram", "get_dressed_,_to") in [(one["kind"], one["value"]) for one in sources]
    assert run("reprint", folder / "deck.json", "--cards", "1-3").returncode == 0


@pytest.mark.parametrize("name", ["penis", "rude"])
def test_adult_drawings_are_never_offered(at_hand, tmp_path, name):
    assert search(name, "en") == [] and picture_svg(f"pictogram:{name}") is None
    with pytest.raises(InputError, match="have none called"):
        build(tmp_path, f"symbols: [{{pictogram: {name}}}, a, b]")


def test_the_search_covers_every_library_in_the_words_language(at_hand, tmp_path):
    def found(typed, language):
        return [one["value"] for one in search(typed, language)]

    assert {"🛏️", f"pictogram:{nouns()['🛏'].pictogram}", "bedroom"} <= set(
        found("lit", "fr") + found("chambre", "fr")
    )
    assert found("unter", "de")[0] == "draw:position under" and "draw:clock 3:30" in found("3:30", "de")
    assert "pictogram:zip_line" in found("zip", "en")
    for choice in "pictogram:zip_line", "draw:clock 3:30", "bedroom":
        assert b"<svg" in picture_svg(choice)
        assert pictures(tmp_path, ["a", "b", "c"], pictures={"a": choice})[0]["a"] == choice


def test_a_locked_deck_keeps_its_pictures_when_the_library_arrives(tmp_path, request):
    project = Project(tmp_path, symbols=HOUSE, text={"illustrate": True})
    project.lock()
    request.getfixturevalue("at_hand")
    assert project.build().changed == ()


@pytest.mark.parametrize("name", ready_decks())
def test_each_ready_deck_has_a_picture_and_its_own_word_in_every_language(at_hand, tmp_path, name):
    signs = ready_decks()[name]
    assert all(
        len({nouns()[sign].name(code).casefold() for sign in signs}) == len(signs)
        for code in table_languages()
    )
    made = build(tmp_path, f"symbols: {{theme: {name}}}\nlanguage: pl\noutput: {{formats: pdf}}")
    assert len(made.deck.cards) == len(signs)
    assert {tuple(face.source.word for face in one.faces) for one in made.deck.symbols} == {
        (nouns()[sign].name("pl"), None) for sign in signs
    }


@pytest.mark.parametrize(("language", "letters"), [("en", 26), ("it", 21), ("es", 27), ("pl", 32)])
def test_the_letters_are_the_whole_alphabet(tmp_path, language, letters):
    made = build(tmp_path, f"symbols: {{theme: letters}}\nlanguage: {language}\noutput: {{formats: pdf}}")
    pairs = [[face.source.value for face in one.faces] for one in made.deck.symbols if not one.is_filler]
    assert len(pairs) == letters and all(capital.lower() == small != capital for capital, small in pairs)
    assert not made.warnings
