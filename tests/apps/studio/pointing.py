"""What a user does in the studio's page."""

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 390, "height": 844}
DRAFT = "layout: {effort: draft}\n"
SMALL = f"# My deck\norder: 2  # seven cards\n{DRAFT}"


def button(page, name, exact=True):
    return page.get_by_role("button", name=name, exact=exact)


def open_group(page, title):
    page.locator("summary", has=page.get_by_text(title, exact=True)).click()


def give(page, name, files):
    with page.expect_file_chooser() as chooser:
        button(page, name, exact=False).click()
    chooser.value.set_files(files)


def download(page, name):
    with page.expect_download() as started:
        button(page, name, exact=False).click()
    return started.value


def expect_cards(page, count):
    expect(page.locator("#summary")).to_contain_text(f"{count} cards,")
    expect(page.locator("#cards figure:not(.stale)")).to_have_count(count)
    expect(page.locator("#busy")).to_be_hidden()


def drag(page, element, start, end):
    """Both points are shares of the element's box."""
    box = element.bounding_box()
    first, last = ((box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end))
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last, steps=5)
    page.mouse.up()
