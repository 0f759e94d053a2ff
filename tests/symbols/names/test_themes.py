import json

import pytest

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.names.nouns import bare, nouns, plain_name, ready_decks, table_languages, themes
from tests.support import run, tinted_pictures, write_config


def checked(folder, config):
    reporter = Reporter()
    path = write_config(folder, json.dumps(config, ensure_ascii=False))
    return check_deck(load_config(path, ["layout.effort=draft"]), reporter=reporter), "\n".join(
        reporter.notes
    )


def values(build):
    return {symbol.faces[0].source.value for symbol in build.deck.symbols}


@pytest.mark.parametrize("name", [name for name in themes() if name not in ready_decks()])
@pytest.mark.sampled(2)
def test_a_theme_has_plain_names_that_differ_and_pictures_that_pass_the_preflight(name, tmp_path):
    signs = themes()[name]
    assert len(signs) >= 31 and set(map(bare, signs)) <= set(nouns())
    for language in table_languages():
        assert len({plain_name(sign, language).casefold() for sign in signs}) == len(signs), language
    build, _ = checked(tmp_path, {"symbols": {"theme": name}, "design": {"leftovers": "decoys"}})
    assert values(build) == set(signs) and build.warnings == ()


def test_the_command_lists_them_with_their_sizes():
    listed = {line.split()[0]: line.split()[1] for line in run("themes").stdout.splitlines()[:-1]}
    sizes = {name: str(len(signs)) for name, signs in (themes() | ready_decks()).items()}
    assert listed == sizes | {"letters": "26"}


def test_names_are_plain_and_in_the_players_language(tmp_path):
    for language, snowman in (("en", "snowman"), ("de", "Schneemann"), ("pl", "bałwan")):
        build, notes = checked(tmp_path, {"symbols": "theme: Christmas", "language": language})
        assert snowman in [symbol.name for symbol in build.deck.symbols] and notes == ""


def test_a_theme_fills_the_deck_up(tmp_path):
    tinted_pictures(tmp_path / "own", 9)
    for symbols in (["own/", {"theme": "food"}], [{"theme": "food"}, "own/"]):
        build, _ = checked(tmp_path, {"symbols": symbols})
        assert values(build) == {*(f"own/{at}.png" for at in range(9)), *themes()["food"][:4]}
        assert build.choice.message.startswith("9 pictures and 4 fillers make 13 cards of 4.")
    assert len(checked(tmp_path, {"symbols": symbols, "symbols_per_card": 5})[0].deck.cards) == 21
    assert len(checked(tmp_path, {"symbols": symbols, "cards": 20})[0].deck.cards) == 20


def test_a_theme_adds_nothing_that_the_deck_already_shows_or_names(tmp_path):
    first, second, third, *others = themes()["animals"]
    (tinted_pictures(tmp_path, 1) / "0.png").rename(tmp_path / f"{plain_name(third, 'en')}.png")
    own = [first, plain_name(second, "en"), f"{plain_name(third, 'en')}.png"]
    build, _ = checked(tmp_path, {"symbols": [*own, {"theme": "animals"}]})
    assert values(build) == {*own, *others[:4]}


def test_several_themes_take_turns(tmp_path):
    build, _ = checked(tmp_path, {"symbols": [{"theme": "food"}, {"theme": "vehicle"}], "order": 2})
    assert values(build) == {*themes()["food"][:4], *themes()["vehicles"][:3]}


def test_a_split_theme_is_pictures_and_their_names(tmp_path):
    config = {
        "symbols": {"theme": "food"},
        "order": 2,
        "design": {"faces": "split"},
        "text": {"language": "fr"},
    }
    pairs = {
        tuple(face.source.value for face in one.faces) for one in checked(tmp_path, config)[0].deck.symbols
    }
    assert pairs == {(sign, plain_name(sign, "fr")) for sign in themes()["food"][:7]}


def test_an_unknown_theme_is_named(tmp_path):
    with pytest.raises(InputError, match=r"deck.yaml:1: symbols: there is no theme `haloween`.*`halloween`"):
        checked(tmp_path, {"symbols": {"theme": "haloween"}})
