import tracemalloc
from itertools import combinations

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from deckprint.config.presets import paper_size
from deckprint.drawing.geometry import CardShape
from deckprint.messages.problems import InputError
from deckprint.print.imposition import Paper, impose

ROUND = CardShape.sized("circle", (85, 85))
POKER = CardShape.sized("rectangle", (63, 88))
HEXAGON = CardShape.sized("hexagon", (76, 76))


def plan_for(shape, paper="A4", duplex=None, **settings):
    return impose(shape, Paper(paper, *paper_size(paper), **settings), 3, duplex)


def grid(xs, ys, angle=0):
    return [(x, y, angle) for y in ys for x in xs]


def staggered(odd_xs, even_xs, ys):
    return [(x, y, 0) for row, y in enumerate(ys) for x in (even_xs if row % 2 else odd_xs)]


# People cut sheets that they printed with an earlier release, so these figures must never change.
@pytest.mark.parametrize(
    ("shape", "paper", "settings", "size", "slots"),
    [
        (ROUND, "A4", {}, (210, 297), grid([61, 149], [60.5, 148.5, 236.5])),
        (ROUND, "Letter", {}, (215.9, 279.4), grid([63.95, 151.95], [51.7, 139.7, 227.7])),
        (ROUND, "A4", {"marks": ("registration",)}, (210, 297), grid([61, 149], [60.5, 148.5, 236.5])),
        (ROUND, "A4", {"duplex": "fold"}, (210, 297), grid([54.25], [60.5, 148.5, 236.5])),
        (POKER, "A4", {"spacing": 0}, (210, 297), grid([42, 105, 168], [60.5, 148.5, 236.5])),
        (
            POKER,
            "A4",
            {"orientation": "landscape"},
            (297, 210),
            grid([57.5, 148.5, 239.5], [39, 105, 171], 90),
        ),
        (
            ROUND,
            "A3",
            {},
            (297, 420),
            staggered([47.5, 148.5, 249.5], [98.0, 199.0], [65.86, 137.93, 210.0, 282.07, 354.14]),
        ),
        (
            HEXAGON,
            "A3",
            {},
            (297, 420),
            staggered(
                [48.88, 181.71],
                [115.29, 248.12],
                [59.62, 102.58, 145.55, 188.52, 231.48, 274.45, 317.42, 360.38],
            ),
        ),
    ],
)
def test_slots_never_move(shape, paper, settings, size, slots):
    plan = plan_for(shape, paper, **settings)
    assert (plan.width, plan.height) == pytest.approx(size)
    assert list(plan.slots) == [pytest.approx(slot, abs=0.006) for slot in slots]


@pytest.mark.parametrize(
    ("shape", "paper"), [(ROUND, "A3"), (ROUND, "SRA3"), (HEXAGON, "A3"), (HEXAGON, "SRA3")]
)
def test_staggering_pays_on_large_paper(shape, paper):
    assert len(plan_for(shape, paper).slots) > len(plan_for(shape, paper, stagger=False).slots)


def test_the_page_turns_when_more_fit_that_way():
    plan = plan_for(CardShape.sized("rectangle", (88, 63)))
    assert (plan.width, len(plan.slots), plan.slots[0].angle) == (297, 9, 0)


def test_a_card_larger_than_the_paper_names_the_ways_out():
    with pytest.raises(InputError, match=r"does not fit on A4.*card\.size.*sheet\.paper"):
        plan_for(CardShape.sized("circle", (201, 201)))


@settings(max_examples=20)
@given(
    name=st.sampled_from(["circle", "square", "rectangle", "hexagon", "pentagon"]),
    size=st.integers(55, 75),
    paper=st.sampled_from(["A4", "Letter", "A3"]),
    spacing=st.sampled_from([0, 1, 3, 8]),
    duplex=st.sampled_from([None, "long-edge", "fold"]),
    marks=st.sampled_from([(), ("registration",)]),
)
def test_cards_keep_their_spacing_and_the_margin(name, size, paper, spacing, duplex, marks):
    shape = CardShape.sized(name, (size, size + 20 * (name == "rectangle")))
    plan = plan_for(shape, paper, duplex, spacing=spacing, marks=marks)
    cards = [plan.polygon(slot, -0.01) for slot in plan.printed_slots]
    assert shapely.covers(shapely.box(5, 5, plan.width - 5, plan.height - 5), cards).all()
    assert not any(shapely.dwithin(*pair, spacing) for pair in combinations(cards, 2))


@pytest.mark.parametrize("duplex", [None, "fold"])
def test_huge_paper_is_arranged_without_listing_its_slots(duplex):
    tracemalloc.start()
    try:
        plan = plan_for(CardShape.sized("circle", (10, 10)), "5000x5000mm", duplex, marks=("registration",))
        block, peak = plan.block, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20_000_000
    assert block.width > 4900
    assert plan.grid.count == len(plan.slots) > 80_000
