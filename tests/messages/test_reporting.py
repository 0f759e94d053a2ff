import pytest
from PIL import Image

from deckprint.build import build_deck, check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError, problem, usual_catalogue
from deckprint.messages.reporting import ONLY_LOOKS_WORSE, SPOILS_THE_GAME, Reporter, worst_first
from tests.support import write_config
from tests.symbols.helpers import photo


class Texts(Reporter):
    def __init__(self):
        super().__init__()
        self.shown = []

    def warn(self, message):
        self.shown.append(message)


def config_with_faults(tmp_path, more=""):
    for seed, width in enumerate([60, 30, 45]):
        photo(seed, (width, width)).save(tmp_path / f"{width}.png")
    Image.new("RGB", (60, 60), "#f4f4f4").save(tmp_path / "pale.png")
    symbols = "symbols: [60.png, 30.png, 45.png, pale.png, Cat, cat, dog]"
    text = f"{symbols}\nbox: {{text: Hi}}\noutput: {{formats: []}}\nlayout: {{effort: draft{more}}}"
    return load_config(write_config(tmp_path, text))


@pytest.mark.parametrize("command", [check_deck, build_deck])
def test_one_warning_for_each_kind_and_the_worst_first(tmp_path, command):
    reporter = Texts()
    made = command(config_with_faults(tmp_path), tmp_path / "out", reporter)
    alike, faint, setting, blurred = reporter.shown
    assert "almost the same" in alike and "contrast" in faint and "box" in setting
    assert blurred.startswith("30.png: only") and "45.png" in blurred and "60.png" in blurred
    assert list(made.warnings) == reporter.shown


@pytest.mark.parametrize("command", [check_deck, build_deck])
def test_warnings_survive_an_error(tmp_path, command):
    reporter = Texts()
    with pytest.raises(InputError):
        command(config_with_faults(tmp_path, ", min_size: 70"), tmp_path / "out", reporter)
    assert len(reporter.shown) == 3


def test_thousands_of_cases_make_a_short_warning():
    cases = [problem("symbols-tiny", length=3 - at / 2000).about(f"{at}.png") for at in range(5000)]
    cases += [problem("pictures-alike").about(f"{at}a.png", f"{at}b.png") for at in range(2000)]
    cases += [problem("word-faint").about(f"{at} {'long ' * 39}") for at in range(2000)]
    alike, tiny, faint = map(str, worst_first(cases))
    assert tiny.startswith("4999.png: as little as 0.5 mm") and "Likewise: 4998.png, 4997.png" in tiny
    assert "Likewise: 1a.png and 1b.png; 2a.png and 2b.png;" in alike and alike.endswith("1,969 more.")
    assert max(map(len, (alike, tiny, faint))) < 1800


def test_warnings_without_symbols_keep_their_own_words():
    (kept,) = worst_first(problem("changed-file-kept", name=name, kept=f"{name}-yours") for name in "ab")
    assert "a-yours" in str(kept) and "b-yours" in str(kept)


def test_every_ranked_kind_exists():
    assert {*SPOILS_THE_GAME, *ONLY_LOOKS_WORSE} <= set(usual_catalogue())
