import pytest

from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from tests.support import tinted_pictures, write_config
from tests.symbols.helpers import planned

ANIMALS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"]
FANO = [(0, 1, 2), (0, 3, 4), (0, 5, 6), (1, 3, 5), (1, 4, 6), (2, 3, 6), (2, 4, 5)]


def dealt(folder, names, symbols, more="", reporter=None):
    write_config(folder, "\n".join(" ".join(names[at] for at in card) for card in FANO), "cards.txt")
    plan = planned(f"symbols: {symbols}\ndesign: {{file: cards.txt, {more}}}", reporter)
    return [{plan.sources[symbol][0].name for symbol in card} for card in plan.designs[0].cards]


def as_typed(cards, names):
    typed = [{names[at] for at in card} for card in FANO]
    return sorted(sorted(card & set(names)) for card in cards) == sorted(map(sorted, typed))


@pytest.mark.parametrize("more", ["", "leftovers: decoys"])
@pytest.mark.parametrize("end", ["", "{builtin: shapes}"])
def test_named_cards_come_out_as_typed(tmp_path, more, end):
    cards = dealt(tmp_path, ANIMALS, f"[owl, pig, {', '.join(reversed(ANIMALS))}, {end}]", more)
    assert as_typed(cards, ANIMALS)
    assert sum(len(card & {"owl", "pig"}) for card in cards) == (2 if more and not end else 0)


@pytest.mark.parametrize("spelling", ["{}.png", "{}.PNG"])
def test_a_picture_may_be_named_by_its_file(tmp_path, spelling):
    tinted_pictures(tmp_path / "own", 7)
    cards = dealt(tmp_path, [spelling.format(number) for number in range(7)], "own")
    assert as_typed(cards, list("0123456"))


def test_a_misspelt_name_is_refused_with_the_likely_one(tmp_path):
    with pytest.raises(InputError, match=r"name `foxx`.*did you mean `fox`"):
        dealt(tmp_path, [name.replace("fox", "foxx") for name in ANIMALS], ANIMALS)


@pytest.mark.parametrize(("names", "warnings"), [("abcdefg", 0), (["cat", *"bcdefg"], 1)])
def test_placeholders_are_dealt_at_random_and_a_partial_match_is_pointed_out(tmp_path, names, warnings):
    reporter = Reporter()
    assert set().union(*dealt(tmp_path, names, ANIMALS, reporter=reporter)) == set(ANIMALS)
    assert len(reporter.warnings) == warnings
