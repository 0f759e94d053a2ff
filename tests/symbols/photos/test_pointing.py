"""The large model, passers-by, and heads that are replaced."""

import shutil

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter

from deckprint import Reporter, check_deck, load_config, lock_deck
from deckprint.engines import onnx, sam
from deckprint.print.printables import Printables
from deckprint.symbols.photos import prompting
from deckprint.symbols.photos.subjects import is_nondescript
from deckprint.system.file_kinds import LOCK_SUFFIX
from tests import fetch
from tests.support import build, write_config
from tests.symbols.photos.helpers import codes, faces_of, group_photo, in_place, opened, toy

CUP, SAUCER, TABLE = (0.45, 0.56), (0.72, 0.55), (0.93, 0.5)  # in coffee.png
QUICK = "\noutput: {formats: [svg]}"
GRID = np.mgrid[:256, :256] / 256


def kept(face, size, *places):
    cover = in_place(face, size)[1]
    return [bool(cover[int(y * size[1]), int(x * size[0])] > 0.5) for x, y in places]


def test_the_tests_get_the_model_from_where_users_do():
    assert onnx.SAM.url == fetch.SAM


def test_points_pick_add_and_take_away_and_a_closer_crop_stays_a_cut_out(real, monkeypatch):
    opened("coffee.png").save("coffee.png")
    looks = []
    monkeypatch.setattr(sam, "embed", lambda *given, embed=sam.embed: looks.append(1) or embed(*given))

    def result(keep, drop=(), more=""):
        points = f"keep: {[*map(list, keep)]}, drop: {[*map(list, drop)]}"
        (face,) = faces_of(f"symbols: [{{file: coffee.png, {points}{more}}}]")
        assert face.framing.mask and codes(face) == []
        return kept(face, (600, 400), CUP, SAUCER, TABLE)

    assert result([CUP]) == [True, False, False]
    assert result([CUP, SAUCER]) == [True, True, False]
    assert result([SAUCER], [CUP]) == [False, True, False]
    assert result([CUP], more=", zoom: 3, focus: [48%, 45%]") == [True, False, False]
    assert len(looks) <= 1


def disc(x, y, radius):
    return (40 * (radius - np.hypot(GRID[1] - x, GRID[0] - y))).astype(np.float32).clip(-8, 8)


def test_a_thing_that_a_bar_divides_stays_in_one_piece_and_a_far_speck_goes():
    halves = np.where(
        np.abs(GRID[1] - 0.5) < 0.012, -8, np.maximum(disc(0.5, 0.5, 0.3), disc(0.05, 0.05, 0.03))
    )
    answer = prompting.pointed(
        lambda *_: (np.array([halves] * 4, np.float32), np.ones(4)), [(0.4, 0.5)], [], None
    )
    assert [answer.holds(point) for point in ((0.4, 0.5), (0.5, 0.5), (0.6, 0.5), (0.05, 0.05))] == [
        True
    ] * 3 + [False]


def test_the_guess_takes_the_thing_and_not_the_ground_around_it():
    thing = disc(0.5, 0.55, 0.28)

    def segment(*_):
        return np.array([-thing, disc(0.5, 0.5, 0.07), thing, -thing]), np.array([0.99, 0.95, 0.85, 0.99])

    belief = np.full((300, 400), 0.3, np.float32)
    assert np.array_equal(prompting.guessed(segment, belief, []).mask, thing > 0)


@pytest.mark.parametrize(("radius", "is_taken"), [(0.1, False), (0.3, True)])
def test_only_a_large_thing_overrules_the_small_model(radius, is_taken):
    belief = np.zeros((300, 400), np.float32)
    belief[20:60, 20:70] = 0.7
    found = prompting.guessed(lambda *_: (np.array([disc(0.5, 0.5, radius)] * 4), np.ones(4)), belief, [])
    assert bool(found) == is_taken


def test_a_strip_and_a_small_even_patch_are_no_subjects():
    image = Image.new("RGB", (400, 300), "grey")
    image.paste(Image.linear_gradient("L").resize((200, 100)), (0, 0))
    boxes = [(0, 0, 200, 100), (0, 110, 400, 300), (250, 0, 350, 100), (0, 0, 10, 100)]
    assert [is_nondescript(shapely.box(*box), image) for box in boxes] == [False, False, True, True]


@pytest.fixture
def small_models(real, tmp_path, monkeypatch):
    shutil.copytree(real, tmp_path / "models", ignore=shutil.ignore_patterns("*.safetensors"))
    monkeypatch.setenv("DECKPRINT_MODELS", str(tmp_path / "models"))


def test_offline_the_small_models_result_stands_with_a_warning_and_a_lock_keeps_it(
    real, small_models, tmp_path, monkeypatch
):
    opened("coins.png").crop((240, 150, 384, 230)).resize((576, 320)).save("coins.jpg", quality=95)
    text = "symbols: [coins.jpg, b, c]\npictures: {background: subject}\noutput: {formats: [svg]}"

    def coins():
        return next(
            one for one in check_deck(load_config("deck.yaml")).deck.symbols if one.name == "coins"
        ).faces[0]

    made = build(tmp_path, text)
    assert any("only the small model has looked at 1 photo" in warning for warning in made.warnings)
    lock_deck(load_config("deck.yaml"))
    monkeypatch.setenv("DECKPRINT_MODELS", str(real))
    assert not coins().framing.mask
    (tmp_path / f"deck{LOCK_SUFFIX}").unlink()
    assert coins().framing.mask and codes(coins()) == []


def test_a_stroke_that_mends_nothing_keeps_the_warning(small_models):
    photo = opened("coins.png")
    photo.save("coins.png")
    ImageDraw.Draw(photo).circle((5, 5), 4, "red")
    photo.save("mask.png")
    (face,) = faces_of("symbols: [{file: coins.png, background: subject, mask: mask.png}]")
    assert face.framing.mask and codes(face) == ["cutout-still-faulty"]


@pytest.fixture
def party(real):
    """Three sharp faces, a blurred one and a small one."""
    photo = group_photo((1700, 400), [(170 + 330 * at, 200) for at in range(4)], 300)
    photo.paste(photo.crop((1000, 0, 1330, 400)).filter(ImageFilter.GaussianBlur(5)), (1000, 0))
    photo.paste(group_photo((110, 110), [(55, 55)], 110), (1450, 140))
    photo.save("party.jpg", quality=92)


def test_passers_by_are_left_out_by_name_unless_they_are_wanted(party):
    def names(more, item=""):
        reporter = Reporter()
        faces = faces_of(f"symbols: {{heads: party.jpg{item}}}\n{more}", reporter)
        return [face.source.name for face in faces], "".join(reporter.warnings)

    found, warning = names("")
    assert found == ["party-1", "party-2", "party-3"] and "party-4 and party-5" in warning
    assert names("pictures: {overrides: {party-5: {skip: false}, party-4: {skip: true}}}") == (
        [*found, "party-5"],
        "",
    )
    assert names("", ", names: [A, B, C]")[0] == [*"ABC"]
    assert names("", ", names: [A, B, C, D, E]") == ([*"ABCDE"], "")


def test_a_locked_passer_by_stays_and_a_new_photo_for_a_head_is_a_head(party, tmp_path):
    build(
        tmp_path,
        "symbols: [{heads: party.jpg}]\npictures: {overrides: {party-5: {skip: false}}}" + QUICK,
    )
    lock_deck(load_config("deck.yaml"))
    opened("grace_hopper.jpg").save("new.jpg")
    for _ in range(2):  # before it is approved, and after
        made = build(
            tmp_path,
            "symbols: [{heads: party.jpg}, new.jpg]\npictures: {overrides: {party-2: {skip: true}}}" + QUICK,
        )
        faces = {one.name: one.faces[0] for one in made.deck.symbols if not one.is_filler}
        assert set(faces) == {"party-1", "party-3", "party-5", "new"}
        assert faces["new"].framing.mask and faces["new"].source.outline == faces["party-1"].source.outline
        lock_deck(load_config("deck.yaml"))


def test_a_head_and_a_photo_of_one_name_have_their_own_settings_and_a_warning(party, tmp_path):
    toy().save("party-2.jpg")
    text = "symbols: [party-2.jpg, {heads: party.jpg}]\npictures: {overrides: {party-2: {size: 2}, "
    text += "party-2.jpg: {zoom: 2}}}"
    made = check_deck(load_config(write_config(tmp_path, text), ["layout.effort=draft"]))
    sources = [one.faces[0].source for one in made.deck.symbols if one.name == "party-2"]
    assert {(one.value, one.size, one.zoom) for one in sources} == {
        ("party.jpg", 2, 1),
        ("party-2.jpg", 1, 2),
    }
    assert any("are all called “party-2”" in warning for warning in made.warnings)


def test_a_cover_shows_sharp_whole_cut_outs_first(real, tmp_path):
    toy().save("sharp.jpg", quality=95)
    toy((60, 60, 160)).filter(ImageFilter.GaussianBlur(5)).transpose(Image.Transpose.ROTATE_90).save(
        "blurred.jpg"
    )
    opened("rocket.jpg").save("whole.jpg")
    text = "symbols: [{file: whole.jpg, background: keep, crop: circle, focus: auto}, blurred.jpg, sharp.jpg]"
    text += "\npictures: {background: subject}"
    made = check_deck(load_config(write_config(tmp_path, text), ["layout.effort=draft"]))
    emblems = Printables(made.deck, made.outputs.settings, Reporter()).emblems
    assert [face.source.name for face in emblems[:3]] == ["sharp", "blurred", "whole"]
