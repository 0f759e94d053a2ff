from pathlib import Path

import pytest

from deckprint.config.loading import parse_config
from deckprint.messages.problems import InputError


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("bleed: 3mm", "did you mean `card.bleed`?"),
        ("card: {diameter: 80mm}", "did you mean `size`?"),
        ("card: {border: 2mm teel}", "did you mean `teal`?"),
        ("design.leftovers: decoys", "write `design:` with `leftovers:` indented below it"),
        ("theme: animals", "write `symbols: {theme: animals}`"),
        ("symbols: {theme: [food, animals]}", "`symbols: [{theme: food}, {theme: animals}]`"),
        ("layout: {reshuffle: 5}", "`reshuffle: {5: 1}`"),
        ("layout: {reshuffle: [5, 6]}", "`reshuffle: {5: 1, 6: 1}`"),
        ("lock: {replace: [a, b]}", "`{old.png: new.png}`"),
        ("copies: 500", "tell the shop or the printer how many"),
        ("card: {background: 'cmyk(0,10,30)'}", "not four percentages"),
        ("sheet: {marks: [guillotine]}", "sheet.marks: `guillotine`"),
    ],
)
def test_a_slip_gets_the_likely_fix(text, hint):
    with pytest.raises(InputError) as refusal:
        parse_config(text, Path("deck.yaml"))
    assert hint in str(refusal.value)


@pytest.mark.parametrize(("text", "idle"), [("", []), ("box: {color: red}", ["box"])])
def test_only_the_users_own_settings_are_called_idle_in_black(text, idle):
    config = parse_config(f"print: {{color: black}}\n{text}", Path("deck.yaml"))
    assert [warning.key for warning in config.origin.warnings] == idle
