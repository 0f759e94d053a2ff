import pytest
import shapely

from deckprint.messages.problems import InputError
from deckprint.model import Design
from deckprint.print.extras.rules import built_in_rules, own_rules
from tests.print.measuring import inked, page_pixels, page_sizes, patches, within
from tests.support import build

RULES = "order: 2\nsymbols: {builtin: shapes}\nextras: [rules]\noutput: {formats: []}\n"


@pytest.mark.parametrize(
    ("rule", "idea"),
    [
        ({}, "exactly one symbol"),
        ({"matches": 2}, "exactly 2"),
        ({"group": 3}, "Any three"),
        ({"colourings": 4}, "colour"),
    ],
)
def test_there_are_five_games_that_suit_the_deck(rule, idea):
    first, *games = built_in_rules(Design("custom", (), **rule), False)
    assert idea in first.text
    assert len({game.heading for game in games}) == 5


def test_own_rules_are_split_at_headings_and_blank_lines():
    chapters = own_rules("Hello\n\n# One\n\n#1 *is* $5\nnext\n\nmore")
    assert chapters == [("", "Hello"), ("One", "#1 *is* $5\nnext"), ("", "more")]


@pytest.mark.parametrize("shape", ["circle", "square", "rectangle", "hexagon", "pentagon"])
@pytest.mark.sampled(2)
def test_rule_cards_keep_inside_the_margin(tmp_path, shape):
    settings = "rules.format=cards", f"card.shape={shape}", "sheet.marks=[]", "sheet.footer=false"
    made = build(tmp_path, RULES, *settings)
    pixels, plan = page_pixels(made.folder / "rules.pdf", scale=3), made.outputs.settings.printing.imposition
    rooms = [plan.polygon(slot, -2.5) for slot in plan.slots[:6]]
    assert within(pixels, shapely.box(0, 0, 300, 300) - shapely.union_all(rooms), 3).min() == 255
    assert all(inked(within(pixels, room, 3)).mean() > 0.04 for room in rooms)


def test_a_long_leaflet_runs_on_to_further_pages(tmp_path):
    (tmp_path / "rules.txt").write_text(
        "".join(f"# Game {n}\n{'Call the match. ' * 20}\n" for n in range(12))
    )
    path = build(tmp_path, RULES, "rules.file=rules.txt").folder / "rules.pdf"
    assert len(page_sizes(path)) == 2
    for number in (0, 1):
        ink = patches(inked(page_pixels(path, number, 3)), 3)
        assert shapely.covers(shapely.box(11.5, 11.5, 198.5, 285.5), ink).all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["rules.format=cards", "card.size=30"], "format: leaflet"),
        (["rules.text=' '"], "the rules are empty"),
    ],
)
def test_refusals(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        build(tmp_path, RULES, *settings)
