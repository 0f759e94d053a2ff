import numpy as np
import pytest
import shapely
from PIL import Image

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.messages.problems import InputError
from tests.deck.locking import logo_project
from tests.support import pdf_pixels, svg_pixels

PINK = (255, 192, 203)
ART = {
    "ring": '<circle cx="50" cy="50" r="43" fill="none" stroke="pink" stroke-width="4"/>',
    "logo": '<circle cx="50" cy="50" r="50" fill="pink"/>',
    "both": '<circle cx="50" cy="50" r="44" fill="none" stroke="pink"/><path d="M30 45h40v10h-40z" fill="pink"/>',
    "pattern": '<path d="M0 0h100v100h-100z" fill="pink"/>',
}


def desk_with(folder, art, count=7, **image):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{ART[art]}</svg>'
    (folder / "front.svg").write_text(svg)
    return logo_project(
        folder, count, card={"image": {"file": "front.svg", **image} if image else "front.svg"}
    )


def is_pink(pixels):
    return np.abs(pixels - PINK).max(-1) < 3


def pink_points(page):
    """In millimetres from the middle, at 127 dpi."""
    return (np.argwhere(is_pink(page))[:, ::-1] + 0.5 - len(page) / 2) / 5


def test_a_pattern_covers_the_bleed_under_the_symbols_and_stays_inside_a_border(tmp_path):
    project = desk_with(tmp_path, "pattern")
    project.build("output.formats=pdf,svg,web")
    for page in pdf_pixels(project.out / "cards.pdf", 50):
        assert is_pink(page[1, 1]) and 0.4 < is_pink(page).mean() < 0.8
    assert (svg_pixels(project.out / "svg/card-001.svg", 85)[42, 1] == PINK).all()
    assert '"image":{"url":"art/card.svg"' in (project.out / "web/deck.js").read_text()
    assert (project.out / "web/art/card.svg").exists()
    project.build("card.border=4mm black")
    assert np.hypot(*pink_points(pdf_pixels(project.out / "cards.pdf", 127)[0]).T).max() == pytest.approx(
        38.5, abs=0.3
    )


@pytest.mark.parametrize(
    ("art", "image"),
    [("ring", {}), ("both", {}), ("logo", {"size": "14mm", "at": [0, "25mm"]}), ("logo", {"size": 4})],
)
@pytest.mark.sampled(2)
def test_symbols_keep_clear_of_it_and_still_fill_the_card(art, image, tmp_path):
    project = desk_with(tmp_path, art, 13, keep_clear=True, **image)
    project.config["layout"] = {}
    project.build()
    pages = [pink_points(page) for page in pdf_pixels(project.out / "cards.pdf", 127)]
    assert all(len(points) == len(pages[0]) > 200 for points in pages)
    if "at" in image:
        assert [*pages[0].mean(0), np.ptp(pages[0][:, 0])] == pytest.approx([0, 25, 14], abs=0.6)
    for card in range(1, 14):
        symbols = shapely.union_all(list(project.polygons(card)))
        assert symbols.distance(shapely.MultiPoint(pages[0])) > 2 and symbols.area > 1000


def test_a_reprint_has_it_and_notices_that_it_has_changed(tmp_path):
    project = desk_with(tmp_path, "ring", keep_clear=True)
    project.build()
    (tmp_path / "front.svg").rename(tmp_path / "art/renamed.svg")
    reprint_cards(project.out / "deck.json", range(1, 8), pictures=tmp_path)
    assert np.array_equal(
        *(pdf_pixels(project.out / name, 40) for name in ("cards.pdf", "reprint/cards.pdf"))
    )
    desk_with(tmp_path, "logo")
    (tmp_path / "art/renamed.svg").unlink()
    with pytest.raises(InputError, match="the picture on the fronts has changed"):
        reprint_cards(project.out / "deck.json", [1])


def test_a_logo_on_white_is_kept_clear_of_by_its_ink_alone(tmp_path):
    image = Image.new("RGB", (200, 200), "white")
    image.paste(PINK, (90, 90, 110, 110))
    image.save(tmp_path / "front.png")
    project = logo_project(tmp_path, 7, card={"image": {"file": "front.png", "keep_clear": True}})
    assert shapely.from_wkb(project.build().deck.room.keep_clear).area == pytest.approx(8.5**2, rel=0.25)


def test_a_lock_takes_a_new_image_unless_symbols_would_have_to_make_way(tmp_path):
    project = desk_with(tmp_path, "logo", size="40mm")
    project.lock()
    assert len(project.build("card.image.size=30mm").changed) == 7 and not project.moved()
    with pytest.raises(InputError, match="locked symbols lie on this picture"):
        project.build("card.image.keep_clear=true")


@pytest.mark.parametrize(
    ("art", "image", "message"),
    [
        ("pattern", {"keep_clear": True}, "no room for 3 symbols"),
        ("logo", {"at": [200, 0]}, "outside the card"),
    ],
)
def test_an_image_that_cannot_work_is_refused(art, image, message, tmp_path):
    with pytest.raises(InputError, match=f"card.image.*{message}"):
        desk_with(tmp_path, art, **image).build()


@pytest.mark.parametrize(("art", "image"), [("ring", {}), ("pattern", {}), ("ring", {"keep_clear": True})])
def test_in_black_it_prints_only_if_symbols_keep_clear_of_it(art, image, tmp_path):
    project = desk_with(tmp_path, art, **image)
    project.lock()
    project.build("print.color=black")
    pages = pdf_pixels(project.out / "cards.pdf", 127)
    reach = np.hypot(*(np.indices(pages[0].shape[:2]) / 5 - 45.5))
    always_black = np.max(pages, axis=(0, 3)) < 128
    assert (always_black[reach > 33].sum() > 500, "keep_clear" in project.said) == (bool(image), not image)
    reprint_cards(project.out / "deck.json", range(1, 8))
    assert np.array_equal(pages, pdf_pixels(project.out / "reprint/cards.pdf", 127))


@pytest.mark.parametrize("border", [[], ["card.border=1mm gold"]])
def test_the_marks_at_the_edge_have_plain_ground_around_them(border, tmp_path):
    project, marked = desk_with(tmp_path, "pattern"), ["sets=2", "card.numbers=true", "design.faces=split"]
    project.build(*marked, *border)
    page = pdf_pixels(project.out / "cards.pdf", 254)[6]
    reach = np.hypot(*(np.indices(page.shape[:2]) / 10 - 45.5))
    marks = (page.max(-1) < 150) & (reach > 39)
    beside = np.any([np.roll(marks, step, axis) for step in (-2, 2) for axis in (0, 1)], axis=0)
    assert marks.sum() > 2000 and is_pink(page).any() and not is_pink(page[beside]).any()
