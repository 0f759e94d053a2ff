import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.designs.review import describe, format_cards, likely_slips
from deckprint.designs.verify import verify_design, with_rule
from deckprint.messages.problems import InputError
from deckprint.symbols.lists.cards import parse_cards
from tests.designs.helpers import design_of

CARDS = [["owl", "fox", "bee"], ["owl", "pig", "cat"], ["fox", "pig", "ant"], ["bee", "cat", "ant"]]


def typed(separator, line="{}"):
    return "\n".join(line.format(separator.join(card), number) for number, card in enumerate(CARDS, 1))


@pytest.mark.parametrize("style", ["json", "csv", "matrix"])
@pytest.mark.parametrize(
    "config",
    [
        "order: 1",
        "order: 4",
        "order: 1\ncards: 2",
        "symbols_per_card: 5\ndesign: {matches: 2}",
        "cards: 8\ndesign: triples",
    ],
)
def test_every_format_reads_back_with_its_rule(config, style):
    design = design_of(config)
    read = with_rule(parse_cards("\n".join(format_cards(design, style)), "f"), None)
    assert list(map(set, read.cards)) == list(map(set, design.cards))
    assert (read.matches, read.group) == (design.matches, design.group)


@pytest.mark.parametrize(
    "text",
    [
        typed("  "),
        typed(", ", "{},\n"),
        typed("\t"),
        typed(" ", "Card {1}: {0}"),
        typed(", ", "[{}],"),
        typed(" ", "Card {1} {0}"),
        typed('" ,"', '"{}"'),
        "# my deck\n" + typed(" ", "{1}. {0}"),
        "sep=;\nSymbol 1;Symbol 2;Symbol 3\n" + typed(";"),
        "My deck,,\n,,\n" + typed(","),
        f"```csv\n{typed(',')}\n```",
    ],
)
def test_cards_as_people_type_them(text):
    design = parse_cards(text, "f")
    assert [[design.names[symbol] for symbol in card] for card in design.cards] == CARDS


def test_a_card_that_matches_nothing_is_not_taken_for_a_heading():
    assert not verify_design(parse_cards("x y z\n" + typed(" "), "f")).ok


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds 0 cards"),
        ("[[1, 2], [3", "not valid JSON"),
        ("[[1, 2], [[3]]]", "whole numbers or names"),
        ("[[1], []]", "card 2 has no symbols"),
        ("110\n101\n01", "row 3 of the matrix has 2 entries"),
        pytest.param("[" * 100_000, "not valid JSON", id="nesting"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(text, "f")


@given(
    st.lists(st.sampled_from([*'012ab,; \t\n\n\n"[]#', "1. ", "[[", "]]", "s1"]), max_size=24).map("".join)
)
def test_any_text_is_described_or_refused_by_name(text):
    try:
        design = parse_cards(text, "deck.txt")
    except InputError as error:
        assert "deck.txt" in str(error)
    else:
        assert all(describe(verify_design(design)) + likely_slips(design))
