"""One deck in every layout that `verify` reads."""

import json
from contextlib import suppress
from itertools import combinations, zip_longest
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from deckprint.apps.commands.verify import inspect_file
from deckprint.designs.block_designs import singer_set
from deckprint.designs.planes import projective_plane
from deckprint.messages.problems import InputError, VerificationError
from deckprint.symbols.lists.cards import CardReading
from tests.support import examples, run
from tests.symbols.helpers import planned
from tests.symbols.lists.helpers import Listener, workbook

PLANE = [[symbol + 1 for symbol in card] for card in projective_plane(3)]


def cyclic(order):
    """Its first symbols count up, as labels do."""
    size, numbers = order * order + order + 1, singer_set(order)
    return [[(number - numbers[0] + turn) % size + 1 for number in numbers] for turn in range(size)]


def text(rows, between=",", above=""):
    return above + "\n".join(between.join(map(str, row)) for row in rows)


def words(cards):
    return [
        [f"{['ant', 'bee', 'cat'][symbol % 3]}{'abcdefghijklm'[symbol // 3]}" for symbol in card]
        for card in cards
    ]


def symbols(cards):
    return range(1, max(map(max, cards)) + 1)


def grid(cards, mark=1, blank=0):
    return [[mark if symbol in card else blank for symbol in symbols(cards)] for card in cards]


def labelled(rows, label="{}", first=1):
    return [[label.format(number), *row] for number, row in enumerate(rows, first)]


def lettered(rows):
    return [[chr(65 + at) if at < 26 else f"A{chr(39 + at)}", *row] for at, row in enumerate(rows)]


def turned(rows):
    return list(zip_longest(*rows, fillvalue=""))


def places(cards):
    return range(1, max(map(len, cards)) + 1)


def pairs(cards):
    return [(number, symbol) for number, card in enumerate(cards) for symbol in card]


def with_totals(cards):
    rows = [[*row, sum(row)] for row in grid(cards)]
    return [["", *symbols(cards), "Total"], *labelled(rows, "Card {}"), ["Total", *map(sum, turned(rows))]]


LAYOUTS = {
    "json": json.dumps,
    "json matrix": lambda c: json.dumps(grid(c)),
    "numbers": lambda c: text(c, " "),
    "words": lambda c: text(words(c), "; "),
    "title": lambda c: text(c, " ", "My very small deck\n"),
    "title over words": lambda c: text(words(c), ",", "The deck of class 3\n\n"),
    "title and rule": lambda c: text(words(c), " ", f"{len(c)} different cards:\n------\n"),
    "count line": lambda c: text(c, " ", f"{len(c)} {len(c[-1])}\n"),
    "card labels": lambda c: text(labelled(c, "Card {}:"), " "),
    "python lists": lambda c: text(labelled([[card] for card in words(c)], "{} -"), " "),
    "sets": lambda c: "\n".join(str(set(card)) for card in c),
    "numbered words": lambda c: text(labelled(words(c))),
    "numbered numbers": lambda c: text(labelled(c), "\t"),
    "headed": lambda c: text([["Card", *(f"Symbol {n}" for n in places(c))], *labelled(c)]),
    "notes": lambda c: text([["Notes", *(f"Symbol {n}" for n in places(c))], *(["ok", *card] for card in c)]),
    "label column": lambda c: text([["Label", *places(c)], *lettered(c)]),
    "pandas": lambda c: text([["", *range(len(places(c)))], *labelled(c, first=0)]),
    "markdown": lambda c: text(
        [["", *row, ""] for row in [[f"Symbol {n}" for n in places(c)], ["---"] * len(places(c)), *words(c)]],
        "|",
    ),
    "columns": lambda c: text(turned(labelled(words(c), "Card {}"))),
    "pairs": lambda c: text(pairs(c), " "),
    "headed pairs": lambda c: text([("symbol", "card"), *(pair[::-1] for pair in pairs(words(c)))]),
    "matrix": lambda c: text(grid(c), " "),
    "packed matrix": lambda c: text(grid(c), "", "Incidence matrix\n"),
    "blank cells": lambda c: text(grid(c, blank="")),
    "blank cells and tabs": lambda c: text(grid(c, "x", ""), "\t"),
    "own mark": lambda c: text(grid(c, "🐾", "."), " "),
    "truths": lambda c: text(grid(c, "TRUE", "FALSE"), ";"),
    "numbered blank cells": lambda c: text(labelled(grid(c, blank=""))),
    "headed matrix": lambda c: text([["", *symbols(c)], *labelled(grid(c), "Card {}")], ",", "My deck\n"),
    "named symbols": lambda c: text([words([symbols(c)])[0], *grid(c, "X", "")]),
    "turned matrix": lambda c: text(turned([["", *symbols(c)], *labelled(grid(c, "✓", ""), "Card {}")])),
    "totals": lambda c: text(with_totals(c)),
}


def inspected(content, reporter=None, **reading):
    Path("deck.csv").write_text(content, "utf-8")
    return inspect_file(Path("deck.csv"), reporter=reporter, reading=CardReading(**reading))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sound_deck_is_read_whole(layout):
    for cards in (PLANE, cyclic(2), cyclic(3), cyclic(5)):
        inspection = inspected(LAYOUTS[layout](cards))
        assert inspection.ok
        assert (
            inspection.lines[0] == f"{len(cards)} cards, {len(cards[0])} symbols a card, {len(cards)} symbols"
        )


@st.composite
def broken_decks(draw):
    whole = draw(st.sampled_from([PLANE, cyclic(2), cyclic(3), cyclic(4)]))
    cards = [list(card) for card in whole[: draw(st.sampled_from([len(whole), len(whole) - 2, 5]))]]
    for _ in range(draw(st.integers(1, 2))):
        # Guesses are made at the edges, so slips there matter most.
        card = cards[draw(st.sampled_from([0, 0, 0, 1, 3, -1]))]
        place, other = draw(st.sampled_from([0, 1, -1])) % len(card), draw(st.integers(1, len(whole) + 1))
        slip = draw(st.sampled_from(["copy", "change", "lose", "add"]))
        if slip == "copy":
            card[:] = draw(st.sampled_from(cards))
        elif slip == "lose":
            del card[place]
        elif other not in card:
            card[place : place + (slip == "change")] = [other]
    shared = {len(set(one) & set(other)) for one, other in combinations(cards, 2)}
    assume(len(shared) > 1)
    return cards


@settings(max_examples=examples(60))
@given(broken_decks())
def test_a_broken_deck_is_never_called_sound(cards):
    for name, layout in LAYOUTS.items():
        try:
            assert not inspected(layout(cards)).ok, name
        except InputError as error:
            assert "deck.csv" in str(error)


@pytest.mark.parametrize(
    "content",
    [
        text(PLANE[1:], " ", "1 2 4,10\n"),
        text(PLANE[1:], " ", "1,2,4,10\n"),
        text(PLANE[1:], " ", "1 2 4x\n"),
        text(words(PLANE[1:]), ",", text(words(PLANE[:1]), " ").upper() + "\n"),
        text([*grid(PLANE[:1], "v", ""), *grid(PLANE[1:], "x", "")]),
        text(grid(PLANE[1:]), ",", text(grid(PLANE[:1]), ";") + "\n"),
        text(grid(PLANE[1:]), "", text(grid(PLANE[:1], blank="O"), "") + "\n"),
    ],
)
def test_a_mistyped_first_card_is_not_skipped_as_a_title(content):
    with suppress(InputError):
        assert not inspected(content).ok


@pytest.mark.parametrize("content", ["a b c\nc b a", "1,1,,1\n1,1,,1\n1,1,,1", "a\na"])
def test_identical_cards_are_never_sound_although_they_match_alike(content):
    inspection = inspected(content)
    assert not inspection.ok and "cards 1 and 2 are identical" in inspection.lines
    with pytest.raises(VerificationError, match="identical"):
        planned("design: {file: deck.csv}")


@pytest.mark.parametrize(
    ("layout", "code", "overruling"),
    [
        ("count line", "card-list-lines-skipped", {"header": False}),
        ("numbered numbers", "card-list-labels", {"labels": False}),
        ("pairs", "card-list-read-as", {"form": "rows"}),
    ],
)
def test_each_guess_is_said_and_can_be_overruled(layout, code, overruling):
    heard, content = Listener(), LAYOUTS[layout](PLANE)
    assert inspected(content, heard).ok and next(iter(overruling)) in heard.noted[code].message
    assert not inspected(content, **overruling).ok


@pytest.mark.parametrize(
    ("rows", "reading"),
    [
        ([list("wxyz"), *words(PLANE)], {"header": True}),
        (turned(PLANE), {"form": "columns"}),
        ([[20 - at, *card] for at, card in enumerate(PLANE)], {"labels": True}),
    ],
)
def test_what_cannot_be_guessed_can_be_said(rows, reading):
    assert not inspected(text(rows)).ok
    assert inspected(text(rows), **reading).ok


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*grid(PLANE)[:-1], [*grid(PLANE)[-1][:-1], "l"]], "row 13 of the matrix holds “l”"),
        (labelled([[""] * 13, *grid(PLANE, blank="")], "Card {}"), "card 1 has no symbols"),
        ([range(3000), range(1, 3001)], "over the limit of 1,000"),
    ],
)
def test_refusals(rows, cause):
    with pytest.raises(InputError, match=cause):
        inspected(text(rows))


def test_two_spellings_of_a_symbol_are_warned_of():
    heard = Listener()
    inspected("owl fox Ant\nfox bee ant\nbee owl", heard)
    assert heard.warned["card-list-names-alike"].facts["names"] == ["Ant", "ant"]


def test_the_command_reads_a_sheet_and_says_how():
    workbook("deck.xlsx", Broken=grid([PLANE[0], *PLANE], blank=None), Sound=[[], *labelled(grid(PLANE))])
    broken, sound = run("verify", "deck.xlsx"), run("verify", "deck.xlsx", "--sheet", "Sound", "--labels")
    assert (broken.returncode, sound.returncode) == (1, 0)
    assert '--sheet "Sound"' in broken.stderr and "as a matrix" in sound.stderr
