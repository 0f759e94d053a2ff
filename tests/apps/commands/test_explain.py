from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import pytest

from deckprint.apps.commands.explain import explain_deck
from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from tests.drawing.writers.reading import share_unlike
from tests.print.measuring import drawing_pixels, inked, page_pixels, page_sizes
from tests.support import write_config

PLANE = ["grid", "families", "latin-squares", "difference-set", "matrix"]


def explained(tmp_path, text, reporter=None):
    config = load_config(
        write_config(tmp_path, f"symbols: {{builtin: shapes}}\nlayout: {{effort: draft}}\n{text}")
    )
    return config, {path.stem: path for path in explain_deck(config, tmp_path / "out", reporter)}


def cards_of(config):
    deck = check_deck(config).deck
    return [
        frozenset(deck.symbols[placement.symbol].name for placement in card.placements) for card in deck.cards
    ]


def stamps(svg):
    """The name and the place of each symbol, in the order of drawing."""
    uses = ElementTree.parse(svg).findall("{*}use[{*}title]")
    return [
        (use.findtext("{*}title"), *map(float, use.get("transform")[:-1].split(",")[-2:])) for use in uses
    ]


def hands(svg, size):
    names = [name for name, _, _ in stamps(svg)]
    return [tuple(names[at : at + size]) for at in range(0, len(names), size)]


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("order: 2\nsheet: {paper: A5}", ["fano", *PLANE]),
        ("order: 4\ncards: 19\nsheet: {paper: Letter}", PLANE),
        ("order: 3\ndesign: affine", ["grid", "families", "latin-squares", "matrix"]),
        ("design: {modulus: 11, difference_set: [1, 3, 4, 5, 9]}", ["difference-set", "matrix"]),
        ("cards: 8\ndesign: triples", ["matrix"]),
        ("order: 1", ["matrix"]),
    ],
)
def test_each_kind_gets_its_diagrams_within_the_margins_in_both_formats(tmp_path, text, pages):
    reporter = Reporter()
    _, files = explained(tmp_path, text, reporter)
    assert list(files) == ["explain", *pages]
    assert len(page_sizes(files["explain"])) == len(pages)
    assert any("Only the matrix" in note for note in reporter.notes) == (pages == ["matrix"])
    for number, name in enumerate(pages):
        pixels = page_pixels(files["explain"], number, 2)
        assert inked(pixels)[16:-16, 16:-16].sum() == pytest.approx(inked(pixels).sum())
        assert share_unlike(pixels, drawing_pixels(files[name].read_text("utf-8"), 2), tolerance=80) < 0.01


@pytest.mark.parametrize(
    ("text", "order"),
    [("order: 2", 2), ("order: 4", 4), ("design: {modulus: 13, difference_set: [0, 1, 5, 11]}", 3)],
)
def test_the_diagrams_show_the_decks_own_cards(tmp_path, text, order):
    config, files = explained(tmp_path, text)
    cards = set(cards_of(config))
    assert set(map(frozenset, hands(files["grid"], order + 1))) == cards
    on_circle = [name for name, _, _ in stamps(files["difference-set"])]
    red, dial = on_circle[: order + 1], on_circle[2 * order + 2 :]
    turned = {
        frozenset(dial[(dial.index(name) + turn) % len(dial)] for name in red) for turn in range(len(dial))
    }
    assert turned == cards


@pytest.mark.parametrize("order", [3, 4])
def test_the_squares_are_latin_and_orthogonal(tmp_path, order):
    squares = hands(explained(tmp_path, f"order: {order}")[1]["latin-squares"], order**2)[: order - 1]
    for square in squares:
        lines = [square[at::order] for at in range(order)] + [
            square[at * order :][:order] for at in range(order)
        ]
        assert all(Counter(line) == Counter(set(square)) for line in lines)
    assert all(len(set(zip(*pair, strict=True))) == order**2 for pair in combinations(squares, 2))


def test_a_deck_too_large_to_draw_is_answered_with_one_that_is_not(tmp_path):
    with pytest.raises(InputError, match=r"too many to draw.*order=7"):
        explained(tmp_path, "order: 16")
