"""Whole jobs in the browser, and that nothing of the user's is lost on the way."""

import io
import re
import socket
import zipfile

import pytest
from playwright.sync_api import expect

from deckprint import check_deck
from deckprint.config.loading import load_config
from tests.apps.studio.pointing import DRAFT, SMALL, button, download, drag, expect_cards, give, open_group
from tests.browser import photo
from tests.support import run, write_config
from tests.symbols.photos.helpers import faces_of, group_photo, opened

HAND_WRITTEN = """\
# Our deck
name: Club
cards: 7  # of them all
symbols: [dog, cat, house, tree, car, moon, sun, pictures/]
text: {illustrate: only, language: en}
pictures:
  outline: gold  # like the badge
  crop: circle
card:
  size: 8cm
  border: 2mm navy
layout: {effort: draft, rotation: 90}
back: {color: teal, text: true}
print: {color: cmyk}
extras:
  - rules  # on a page
  # the box comes last
  - box
"""


def saved(page, tmp_path):
    expect(page.locator("#saved")).to_have_text("Saved")
    return (tmp_path / "deck.yaml").read_text("utf-8")


def with_photos(tmp_path, count):
    (tmp_path / "pictures").mkdir()
    for file in map(photo, range(count)):
        (tmp_path / "pictures" / file["name"]).write_bytes(file["buffer"])


def names_in(tmp_path):
    deck = check_deck(load_config(tmp_path / "deck.yaml")).deck
    return sorted(symbol.faces[0].source.value for symbol in deck.symbols)


TURN = """(control, value) => {
  const now = control.type === "checkbox" ? control.checked : control.value;
  const others = {
    checkbox: !now, color: "#123456", text: control.dataset.key === "card.size" ? "90mm" : "Other", number: "3",
    range: now === control.max ? control.min : control.max,
    "select-one": [...(control.options ?? [])].map(({ value }) => value).findLast((other) => other !== now),
  };
  control[control.type === "checkbox" ? "checked" : "value"] = value ?? others[control.type];
  control.dispatchEvent(new Event("change"));
  return now;
}"""


def test_any_control_that_is_turned_and_turned_back_leaves_the_config_as_it_was(studio, tmp_path):
    with_photos(tmp_path, 1)
    page = studio(HAND_WRITTEN)
    controls = page.locator(".control:not([hidden]) :is(input, select)")
    assert controls.count() > 35
    for control in controls.element_handles():
        with page.expect_response("**/api/settings"):
            was = control.evaluate(TURN, None)
        key = control.get_attribute("data-key")
        assert saved(page, tmp_path) != HAND_WRITTEN, key
        with page.expect_response("**/api/settings"):
            control.evaluate(TURN, was)
        assert saved(page, tmp_path) == HAND_WRITTEN, key


def test_a_control_restores_its_value_though_others_were_turned_meanwhile(studio, tmp_path):
    with_photos(tmp_path, 1)
    page = studio(HAND_WRITTEN)
    page.get_by_label("Outlines").uncheck()
    page.get_by_label("Card numbers").check()
    open_group(page, "Extras")
    page.get_by_label("Legend").check()
    open_group(page, "Cards")
    with page.expect_response("**/api/settings"):
        page.get_by_label("Outlines").check()
    more = HAND_WRITTEN.replace("navy\n", "navy\n  numbers: true\n") + "  - legend\n"
    assert saved(page, tmp_path) == more


def test_undo_goes_on_after_another_editor_has_changed_the_same_line(studio, tmp_path):
    page = studio(f"{SMALL}card: {{numbers: true}}\n")
    page.get_by_label("Airiness").fill("30")
    page.locator("aside").get_by_label("Shape").select_option("square")
    expect(page.locator("#yaml")).to_have_value(re.compile("square"))
    write_config(tmp_path, saved(page, tmp_path).replace("numbers: true", "size: 7cm"))
    expect(page.get_by_label("Card size")).to_have_value("70mm")
    for _ in range(2):
        button(page, "Undo").click()
    expect(page.locator("#yaml")).to_have_value(f"{SMALL}card: {{size: 7cm}}\n")


def test_a_refusal_of_the_yaml_says_why_in_every_view(studio):
    page = studio(SMALL + "card: {background: &sky ivory}\nback: {color: *sky}\n")
    page.get_by_label("Card colour").fill("#ffeecc")
    expect(page.locator("aside")).to_contain_text("shares its value with another setting")
    button(page, "YAML").click()
    page.locator("#yaml").fill("symbols: ../elsewhere/")
    button(page, "Cards").click()
    expect(page.locator("#problems")).to_contain_text("is outside the deck's folder")


def test_enter_keeps_to_its_column_and_another_word_loses_the_old_picture(studio, tmp_path):
    page = studio(
        f"symbols: [Hund, Katze, Maus]\ntext: {{illustrate: true, language: de, "
        f"pictures: {{Hund: 🐩, Maus: 🐭}}}}\n{DRAFT}"
    )
    button(page, "Words").click()
    page.get_by_label("Row 1, column 2").click()
    page.keyboard.type("dog\ncat\nmouse\n")
    expect(page.locator("#yaml")).to_have_value(re.compile(r"\[Maus, mouse\]"))
    for row, word in (1, "der Hund"), (3, "Kuh"):
        expect(page.locator("#busy")).to_be_hidden()
        page.get_by_label(f"Row {row}, column 1").fill(word)
        page.keyboard.press("Enter")
        expect(page.locator("#table").get_by_label(f"Take out {word}")).to_be_visible()
    config = load_config(tmp_path / "deck.yaml")
    assert config.text.pictures == {"der Hund": "🐩"} and config.symbols[1].faces[0].guess == "Katze"


@pytest.mark.parametrize("then", ["Unlock deck", "Approve", None])
def test_a_replacement_of_the_same_name_stays_until_the_old_one_is_put_back(studio, tmp_path, then):
    with_photos(tmp_path, 9)
    page = studio(f"symbols: pictures\n{SMALL}")
    expect_cards(page, 7)
    before, new = names_in(tmp_path), "replacements/photo 1.jpg/photo 1 (new).jpg"
    button(page, "Edit photo 1").click()
    give(page, "Replace…", photo(2) | {"name": "copy.jpg"})
    expect(page.locator("#toast")).to_contain_text("photo 2.jpg")
    button(page, "Edit photo 1").click()
    give(page, "Replace…", photo(20) | {"name": "photo 1.jpg"})
    expect(button(page, "Download 3 changed cards")).to_be_enabled()
    if then:
        button(page, then).click()
        expect(button(page, "Approve")).to_be_hidden()
    assert names_in(tmp_path) == [*(name for name in before if "photo 1" not in name), new]
    button(page, "Put back photo 1.jpg").click()
    expect(page.locator("#taken-out")).to_be_empty()
    expect(page.locator("#shelf :focus")).to_be_visible()
    assert then == "Approve" or "lock" not in saved(page, tmp_path)
    assert names_in(tmp_path) == before


def test_the_main_button_gives_the_files_for_where_it_is_printed(studio, tmp_path):
    page = studio(f"{SMALL}back: true\nextras: [title, rules]\nsets: 2\n")
    expect_cards(page, 7)
    steps, where = page.locator("#next"), page.get_by_label("Print it")
    where.select_option("copier")
    assert download(page, "Download PDF").suggested_filename.endswith("-sheets.pdf")
    expect(steps).to_contain_text("at 100%")
    expect(steps).to_contain_text("all 2 sets")
    expect(steps).to_contain_text("also has rules.pdf")
    where.select_option("shop gamecrafter")
    expect(steps).to_be_hidden()
    files = zipfile.ZipFile(download(page, "Download shop files").path())
    expect(steps).to_contain_text("Order 16 cards")
    expect(page.locator("#summary")).not_to_contain_text("sheets")
    expect(steps).to_contain_text("the 16 pictures in the folder png as the fronts, and png/back.png")
    named = re.findall(r"[\w/-]+\.(?:png|pdf)", files.read("order.txt").decode())
    assert "png/set-B-title.png" in named and set(named) <= set(files.namelist())
    assert load_config(tmp_path / "deck.yaml").print.color == "rgb"
    where.select_option("cutter silhouette")
    assert "silhouette/cut.dxf" in zipfile.ZipFile(download(page, "Download cutter files").path()).namelist()
    expect(steps).to_contain_text("Open cut.dxf")


def test_a_dropped_folder_is_added(studio, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    with_photos(tmp_path / "elsewhere", 3)
    page = studio(DRAFT)
    session = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(tmp_path / "elsewhere")], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": dragged})
    expect(page.locator("#meter")).to_contain_text("3 pictures")


HIDDEN_OR_COVERED = """() => [...document.querySelectorAll("header button, .toolbar button")].filter((one) => {
  one.scrollIntoView({ block: "center" });
  const { x, y, width, height, right } = one.getBoundingClientRect();
  return width && (right > innerWidth || document.elementFromPoint(x + width - 6, y + height / 2) !== one);
}).map((one) => one.textContent)"""


def test_at_any_width_every_button_can_be_reached_and_names_are_whole(studio, tmp_path):
    page = studio(f"symbols: [Great-grandmother Ann, b, c, d, e, f, g]\n{DRAFT}")
    expect_cards(page, 7)
    button(page, "Edit b").click()
    give(page, "Replace…", photo(1))
    expect(button(page, "Approve")).to_be_visible()
    for width in 1200, 900, 600, 340:
        page.set_viewport_size({"width": width, "height": 700})
        for view in "Words", "Cards":
            button(page, view).click()
            assert page.evaluate(HIDDEN_OR_COVERED) == [], width
            overflow = "[document.body, stage, shelf].map((one) => one.scrollWidth - one.clientWidth)"
            assert page.evaluate(overflow) == [0, 0, 0], (width, view)
        name = page.locator("#tiles .name", has_text="Great")
        assert name.evaluate(
            "one => one.scrollHeight <= one.clientHeight + 1 && one.scrollWidth <= one.clientWidth"
        )


def test_a_crop_takes_any_proportions(studio, tmp_path):
    with_photos(tmp_path, 1)
    page = studio(f"symbols: [pictures/, b, c]\n{DRAFT}")
    button(page, "Edit photo 0").click()
    with page.expect_response("**/api/settings"):
        drag(page, page.locator(".photo canvas"), (0.2, 0.1), (0.45, 0.9))
    config = load_config(tmp_path / "deck.yaml")
    assert config.pictures.overrides["photo 0.jpg"].zoom == pytest.approx((4, 1.25), rel=0.03)
    box = check_deck(config).deck.symbols[0].faces[0].art.box
    whole = page.locator(".photo canvas").bounding_box()
    assert box.width / box.height == pytest.approx(whole["width"] / whole["height"] * 1.25 / 4, rel=0.05)


def test_clicks_pick_a_thing_as_the_command_does_and_can_be_undone(real, studio, tmp_path):
    opened("coffee.png").save("coffee.jpg", quality=92)
    page = studio(f"symbols: [coffee.jpg, b, c]\n{DRAFT}")
    button(page, "Edit coffee").click()
    button(page, "Pick").click()
    expect(page.locator(".hint:visible")).to_contain_text("Click what to keep")
    canvas, symbol = page.locator(".photo canvas"), page.locator("dialog .cutout")

    def after(act):
        before = symbol.inner_html()
        act()
        page.wait_for_function(
            "([one, html]) => one.innerHTML !== html", arg=[symbol.element_handle(), before]
        )
        return faces_of((tmp_path / "deck.yaml").read_text())[0].framing.window

    def click(x, y, **options):
        box = canvas.bounding_box()
        return after(
            lambda: canvas.click(position={"x": x * box["width"], "y": y * box["height"]}, **options)
        )

    cup = click(0.45, 0.56)
    with_saucer = click(0.72, 0.55)
    assert cup.right < 0.72 < with_saucer.right
    assert after(lambda: page.keyboard.press("Control+z")) == cup
    assert load_config(tmp_path / "deck.yaml").pictures.overrides["coffee.jpg"].keep == ((0.45, 0.56),)


def test_the_large_model_is_downloaded_only_when_asked_for(real, studio, tmp_path, monkeypatch):
    (tmp_path / "models").mkdir()
    for model in real.glob("*.onnx"):
        (tmp_path / "models" / model.name).write_bytes(model.read_bytes())
    monkeypatch.setenv("DECKPRINT_MODELS", str(tmp_path / "models"))
    opened("chelsea.png").save("cat.jpg")
    page = studio(f"symbols: [cat.jpg, b, c]\npictures: {{background: subject}}\n{DRAFT}")
    expect(page.locator("#problems")).to_contain_text("would cut 1 photo out better")
    download(page, "Download PDF")
    expect(page.locator("body")).not_to_contain_text("could not be downloaded")
    button(page, "Download 156 MB").click()
    expect(page.locator("#toast")).to_contain_text("could not be downloaded")


def test_a_replaced_head_is_a_head(real, studio, tmp_path):
    group_photo((1000, 400), [(170, 200), (500, 200), (830, 200)], 300).save("party.jpg", quality=90)
    opened("grace_hopper.jpg").save(stream := io.BytesIO(), "JPEG")
    page = studio(f"symbols: [{{heads: party.jpg}}]\n{DRAFT}")
    expect_cards(page, 3)
    button(page, "Edit party-2").click()
    give(page, "Replace…", {"name": "party-2.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()})
    button(page, "Unlock deck").click()
    expect(button(page, "Lock deck")).to_be_visible()
    faces = faces_of((tmp_path / "deck.yaml").read_text())
    assert [(face.source.name, bool(face.framing.mask)) for face in faces] == [
        (f"party-{at}", True) for at in (2, 1, 3)
    ]


def test_a_busy_port_is_one_plain_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("studio", "deck.yaml", "--no-browser", "--port", str(taken.getsockname()[1]), cwd=tmp_path)
    assert done.returncode == 2 and "port" in done.stderr and "FATAL" not in done.stderr
