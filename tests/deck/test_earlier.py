"""No deck that may have been printed is lost, and its cards come back as they were."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from deckprint.apps.commands.lock import lock_deck
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import build_deck, check_deck
from deckprint.config.loading import load_config
from deckprint.drawing.lettering import caption
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from tests.deck.locking import logo, logo_project
from tests.drawing.writers.reading import mixed_artwork, share_unlike
from tests.print.measuring import page_pixels
from tests.support import ROOT, build, pdf_pixels, run, tinted_pictures, write_config

RELEASED = ROOT / "tests/fixtures/release-0.2"
LINKING = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="{}" width="9" height="9"/></svg>'
)


def pages(path):
    return np.hstack(pdf_pixels(path, 40))


def test_a_rebuild_keeps_the_old_record_whose_cards_come_back_by_their_fingerprint(tmp_path):
    project = logo_project(tmp_path, 7, back=True)
    first = project.build()
    record, printed = (project.out / "deck.json").read_bytes(), pages(project.out / "cards.pdf")
    reprint_cards(project.out / "deck.json", [1])
    assert project.build("sheet.paper=Letter").fingerprint == first.fingerprint
    assert not (project.out / "earlier").exists() and (project.out / "reprint").exists()

    (tmp_path / "art/logo0.png").rename(tmp_path / "art/zebra.png")
    assert project.build("sheet.paper=A4").fingerprint != first.fingerprint
    kept = project.out / "earlier" / first.fingerprint
    assert str(kept / "deck.json") in project.said and not (project.out / "reprint").exists()
    assert (kept / "deck.json").read_bytes() == record.replace(b'"A4"', b'"Letter"')

    project.build("seed=2")
    assert run("reprint", first.fingerprint.lower(), "--cards", "1-7").returncode == 0
    assert np.array_equal(pages(kept / "reprint/cards.pdf"), printed)
    assert len(list(project.out.glob("earlier/*/deck.json"))) == 2


def test_the_sheets_show_the_fingerprint_and_so_do_reprinted_ones(tmp_path):
    made = build(tmp_path, "order: 2")
    reprint_cards(made.folder, [3])
    for path in (made.folder / "sheets.pdf", made.folder / "reprint/sheets.pdf"):
        assert PdfReader(path).metadata["/Keywords"] == made.fingerprint
    lettering = caption(made.fingerprint, 0, 0, 1, "#666666").art
    assert f"art-{lettering.key[:12]}" in (made.folder / "svg/sheet-01.svg").read_text("utf-8")


def test_the_users_own_files_stay_in_a_stale_reprint(tmp_path):
    made = build(tmp_path, "order: 1")
    reprint_cards(made.folder, [1])
    (made.folder / "reprint/mine.txt").write_text("mine")
    build(tmp_path, "order: 1\nseed: 2")
    assert [path.name for path in (made.folder / "reprint").rglob("*")] == ["mine.txt"]


def test_another_folders_config_takes_no_deck_away_and_is_not_the_one_locked(tmp_path):
    configs = [
        write_config(tinted_pictures(name, 3), f"order: 1\nseed: {len(name)}").resolve()
        for name in ("a", "bb")
    ]
    first, second = (build_deck(load_config(path)) for path in configs)
    assert (
        first.folder == second.folder
        and (first.folder / "earlier" / first.fingerprint / "deck.json").exists()
    )
    assert lock_deck(load_config(configs[0])).fingerprint == first.fingerprint
    assert check_deck(load_config(configs[0])).deck.cards == first.deck.cards


def test_lock_takes_the_last_build_or_any_kept_one_whatever_the_config_says_now(tmp_path):
    project = logo_project(tmp_path, 7)
    first = project.build()
    logo(tmp_path / "art/a-newcomer.png", 9)
    assert lock_deck(project.loaded()).fingerprint == first.fingerprint
    assert (
        project.build().deck.cards == first.deck.cards
        and "a-newcomer.png: the locked deck has no place" in project.said
    )
    (tmp_path / "deck.lock.json").unlink()
    assert project.build().fingerprint != first.fingerprint
    assert first.fingerprint in run("lock", "deck.yaml", "--deck", first.fingerprint).stdout
    assert project.build().fingerprint == first.fingerprint
    with pytest.raises(InputError, match="no deck here has the fingerprint 0000-0000"):
        lock_deck(project.loaded(), deck="0000-0000")


def test_a_lock_before_any_build_says_so_and_is_what_a_build_then_makes(tmp_path):
    project, reporter = logo_project(tmp_path, 7), Reporter()
    locked = lock_deck(project.loaded(), reporter)
    assert "No deck has been built" in reporter.notes[0] and project.build().fingerprint == locked.fingerprint


@pytest.mark.parametrize("gone", [0, 3, -1])
def test_a_lock_with_a_card_deleted_is_refused(tmp_path, gone):
    project = logo_project(tmp_path, 7)
    path = project.lock().path
    lock = json.loads(path.read_bytes())
    number = lock["deck"]["cards"].pop(gone)["number"]
    path.write_text(json.dumps(lock))
    with pytest.raises(InputError, match=f"deck.lock.json is damaged.*lacks card {number}"):
        project.build()
    (project.out / "deck.json").write_text(json.dumps(lock["deck"]))
    with pytest.raises(InputError, match=f"deck.json is damaged.*lacks card {number}"):
        lock_deck(project.loaded())


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="elsewhere, the next lock clears it away")
def test_a_killed_lock_leaves_no_file_behind(tmp_path):
    project = logo_project(tmp_path, 7)

    def killed_in(call):
        script = f"import os, deckprint as d; os.{call} = lambda *_: os.kill(os.getpid(), 9)\n"
        script += "d.lock_deck(d.load_config('deck.yaml'))"
        assert subprocess.run([sys.executable, "-c", script]).returncode == -9

    project.build()
    before = set(tmp_path.iterdir())
    killed_in("fsync")
    assert set(tmp_path.iterdir()) == before
    lock_deck(project.loaded())
    killed_in("replace")
    assert lock_deck(project.loaded()).changed == ()
    assert set(tmp_path.iterdir()) == {*before, tmp_path / "deck.lock.json"}


@pytest.mark.parametrize("old", ["photo.jpg", "flat.svg", "gradient.svg", "0.png", "🐶", "word"])
@pytest.mark.sampled(1)
def test_a_locked_back_stays_when_a_symbol_is_replaced_for_good(tmp_path, old):
    mixed_artwork(tmp_path)
    (tmp_path / "pictures/0.png").rename("0.png")
    text = "symbols: [photo.jpg, flat.svg, gradient.svg, 0.png, 🐶, word, {builtin: fox}]\nback: true\nprint: {dpi: 72}"
    first = build(tmp_path, text)
    back = pages(first.folder / "back.pdf")
    lock_deck(load_config("deck.yaml"))
    Path(old).unlink(missing_ok=True)
    for changed in (3, 0):
        made = build(tmp_path, text.replace(old, "pictures/1.png"))
        assert len(made.changed) == changed and not any("back" in warning for warning in made.warnings)
        assert np.array_equal(pages(made.folder / "back.pdf"), back)
        lock_deck(load_config("deck.yaml"))
    reprint_cards(made.folder, [1])
    assert np.array_equal(pages(made.folder / "reprint/back.pdf"), back)
    (tmp_path / "deck.lock.json").unlink()
    assert not np.array_equal(
        pages(build(tmp_path, text.replace(old, "pictures/1.png")).folder / "back.pdf"), back
    )


@pytest.mark.parametrize(
    "setting", ["symbols: [art.svg, a, b]", "order: 1\nback: art.svg", "order: 1\ncard: {image: art.svg}"]
)
@pytest.mark.sampled(1)
def test_a_picture_that_an_svg_links_to_counts_as_part_of_it(tmp_path, setting):
    Path("art.svg").write_text(LINKING.format("inset.png"))
    Image.new("RGB", (9, 9), "red").save("inset.png")
    first = build(tmp_path, setting)
    lock_deck(load_config("deck.yaml"))
    Image.new("RGB", (9, 9), "blue").save("inset.png")
    with pytest.raises(InputError, match="has changed since the deck was built"):
        reprint_cards(first.folder, [1, 2, 3])
    second = build(tmp_path, setting)
    assert second.fingerprint != first.fingerprint
    assert second.changed or "the back differs" in second.warnings[0]


def test_the_fingerprint_covers_a_masks_inside_and_what_shapes_the_back(tmp_path):
    mixed_artwork(tmp_path)
    text = "symbols: [{file: photo.jpg, mask: mask.png}, a, b]\nback: {image: photo.jpg, text: Hi}"
    mask = Image.new("L", (500, 400))
    mask.paste(255, (50, 50, 450, 350))
    mask.save("mask.png")

    def code(*changes):
        return check_deck(load_config(write_config(tmp_path, text), changes)).fingerprint

    codes = [code(), code("card.bleed=5mm")]
    mask.paste(128, (200, 150, 300, 250))
    mask.save("mask.png")
    codes += [
        code(),
        code("symbols=[🐶, 🐱, 🐭]"),
        code("symbols=[🐶, 🐱, 🐭]", "text.font=DejaVu Sans Mono"),
    ]
    assert len(set(codes)) == 5


def test_a_reprint_says_so_when_it_takes_an_original_for_a_changed_picture(tmp_path):
    project, reporter = logo_project(tmp_path, 7), Reporter()
    project.build()
    shutil.copy(tmp_path / "art/logo2.png", tmp_path / "backup.png")
    logo(tmp_path / "art/logo2.png", 20)
    reprint_cards(project.out, range(1, 8), reporter=reporter)
    assert "logo2.png has changed" in reporter.notes[0]
    assert np.array_equal(*(pages(project.out / name) for name in ("cards.pdf", "reprint/cards.pdf")))


def unlike_the_release(folder, shown=range(8)):
    now = [page_pixels(folder / "cards.pdf", at, 3) for at in range(7)] + [
        page_pixels(folder / "back.pdf", 0, 3)
    ]
    with Image.open(RELEASED / "expected.webp") as image:
        then = np.hsplit(np.asarray(image.convert("RGB"), np.int16), 8)
    return max(share_unlike(now[at], then[at], 3, 64) for at in shown)


@pytest.fixture
def saved(tmp_path):
    """A deck and its lock as release 0.2 wrote them. Never write them again."""
    return shutil.copytree(RELEASED, tmp_path / "saved") / "deck"


def test_the_second_releases_deck_and_lock_print_as_they_did(saved):
    reprint_cards(saved / "output/deck/deck.json", range(1, 8), "again")
    made = build_deck(load_config(saved / "deck.yaml"), "out")
    assert made.changed == () and not any("lock" in warning or "back" in warning for warning in made.warnings)
    assert max(unlike_the_release(Path("again")), unlike_the_release(made.folder)) < 0.0005


def test_its_deck_is_kept_under_the_fingerprint_that_its_proof_showed_and_can_be_locked(saved, monkeypatch):
    monkeypatch.chdir(saved)
    (saved / "deck.lock.json").unlink()
    build_deck(load_config("deck.yaml"))
    assert (saved / "output/deck/earlier/7934-7436/deck.json").exists()
    lock = lock_deck(load_config("deck.yaml"), deck="7934-7436").path.read_text("utf-8")
    assert not any(name in lock for name in ("skipped", "spare.jpg", "album"))
    made = build_deck(load_config("deck.yaml"))
    assert made.changed == () and unlike_the_release(made.folder) < 0.0005


def test_its_lock_keeps_its_back_too(saved):
    (saved / "japan.png").rename(saved / "retired.png")
    logo(saved / "japan.png", 5)
    made = build_deck(load_config(saved / "deck.yaml"), "out")
    assert made.changed and unlike_the_release(made.folder, [7]) < 0.0005
    (saved / "retired.png").unlink()
    assert "its pattern now shows japan.png" in " ".join(
        check_deck(load_config(saved / "deck.yaml")).warnings
    )
