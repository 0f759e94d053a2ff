"""Prints how soon the studio shows a change, in Chromium: python -m tests.benchmarks.studio"""

import os
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from tests.apps.studio.pointing import LAPTOP, button
from tests.benchmarks.pictures import DOWNLOADED, write_pictures
from tests.browser import chromium, serving, watched_page

# From the event to the first frame after the element's content has changed.
WATCH = """([selector, event]) => { window.took = new Promise((resolve) => {
  const element = () => document.querySelector(selector), before = element().innerHTML;
  addEventListener(event, ({ timeStamp }) => {
    const look = () => (element() && element().innerHTML !== before
      ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look));
    look();
  }, { once: true, capture: true });
}) }"""
CLICKS = [(0.45, 0.56), (0.72, 0.55), (0.93, 0.5)]  # a cup, its saucer and the table


@contextmanager
def studio(browser, folder, text):
    (folder / "deck.yaml").write_text(text, "utf-8")
    with serving("studio", cwd=folder) as (address, _), watched_page(browser, viewport=LAPTOP) as page:
        page.goto(address)
        page.get_by_text("sheets of A4").wait_for()
        yield page


def timed(page, selector, event, act):
    page.locator("#busy").wait_for(state="hidden")
    page.wait_for_timeout(1000)
    page.evaluate(WATCH, [selector, event])
    act()
    return page.evaluate("took") / 1000


def restyles(page):
    colour = page.locator('input[type=color][data-key="card.background"]')
    change = "(input, value) => { input.value = value; input.dispatchEvent(new Event('change')) }"
    for run in range(9):
        yield timed(page, "#cards figure", "change", lambda run=run: colour.evaluate(change, f"#ffe{run}c0"))


def clicks(page):
    button(page, "Edit coffee").click()
    button(page, "Pick").click()
    page.get_by_text("Click what to keep").wait_for()
    canvas = page.locator(".photo canvas")
    box = canvas.bounding_box()
    for run in range(3):
        for x, y in CLICKS:
            position = {"x": (x + run / 100) * box["width"], "y": y * box["height"]}
            yield timed(page, "dialog .cutout", "pointerup", lambda at=position: canvas.click(position=at))
        for _ in CLICKS:
            timed(page, "dialog .cutout", "keydown", lambda: page.keyboard.press("Control+z"))


def row(name, seconds):
    print(f"| {name} | {statistics.median(seconds):.2f} s | {max(seconds):.2f} s |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        os.environ |= {"DECKPRINT_CACHE": str(folder / "cache"), "DECKPRINT_MODELS": str(DOWNLOADED)}
        write_pictures(folder / "pictures", 57)
        with studio(browser, folder, "symbols: pictures") as page:
            row("Another colour for 57 cards", list(restyles(page)))
        Image.open(DOWNLOADED / "coffee.png").resize((4200, 2800)).save(folder / "coffee.jpg", quality=92)
        with studio(browser, folder, "symbols: [coffee.jpg, pictures/00*]") as page:
            row("A click on a photo of 12 MP", list(clicks(page)))


if __name__ == "__main__":
    main()
