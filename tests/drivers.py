"""Chromium, Firefox and WebKit behind one small interface.

    with opened("webkit", (390, 844)) as tab:
        tab.goto(address)
        tab.press("Tower")
        tab.screenshot("tower.png")

Playwright drives only its own builds of Firefox and WebKit, so Selenium drives the system's.
"""

import base64
import os
import shutil
import subprocess
import time
import warnings
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser import PATIENCE, watched_page
from tests.support import program, require

ENGINES = ("chromium", "firefox", "webkit")
_BUTTON = """(label) => {
  const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button:enabled")];
  const button = buttons.find((one) => (one.getAttribute("aria-label") ?? one.innerText).includes(label));
  button?.scrollIntoView({block: "center"});
  const box = button?.getBoundingClientRect();
  const spot = box && [box.x + box.width / 2, box.y + box.height / 2];
  return spot && button.contains(document.elementFromPoint(...spot)) && spot;
}"""


class Tab:
    """What is alike in every browser. A script is the source of a function of one argument."""

    def until(self, script, argument=None):
        """Waits for the script to return something true."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := self.evaluate(script, argument)):
            assert time.monotonic() < deadline, f"never true of {argument!r}: {script}"
            time.sleep(0.03)
        return found

    def until_text(self, selector, text):
        self.until("([at, text]) => document.querySelector(at)?.textContent.includes(text)", [selector, text])

    def reach(self, label):
        """Where the first button with this text is, once a finger can reach it."""
        return self.until(_BUTTON, label)

    def press(self, label):
        self.tap(*self.reach(label))


class PlaywrightTab(Tab):
    def __init__(self, page):
        self.page, self.goto, self.evaluate, self.back = page, page.goto, page.evaluate, page.go_back
        self.tap = page.touchscreen.tap

    def until(self, script, argument=None):
        """Playwright's own waiting would stand still with a page's clock."""
        while True:
            try:
                return super().until(script, argument)
            except PlaywrightError as error:
                if "context was destroyed" not in error.message:  # by a reload
                    raise

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def upload(self, selector, paths):
        self.page.locator(selector).first.set_input_files(paths)

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def print(self, path):
        self.page.pdf(path=path, format="A4")


class SeleniumTab(Tab):
    def __init__(self, driver):
        self.driver, self.goto, self.back = driver, driver.get, driver.back

    def evaluate(self, script, argument=None):
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def tap(self, x, y):
        """With the mouse, since WebKit's driver has no finger on a desktop. Both make pointer events."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
        actions.perform()

    def resize(self, width, height):
        """Of the page, as far as the browser's window can shrink."""
        bars = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + bars[0], height + bars[1])

    def upload(self, selector, paths):
        self.driver.find_element("css selector", selector).send_keys("\n".join(map(str, paths)))

    def screenshot(self, path):
        Path(path).write_bytes(self.driver.get_screenshot_as_png())

    def print(self, path):
        """Not in WebKit."""
        Path(path).write_bytes(base64.b64decode(self.driver.print_page()))


@contextmanager
def opened(engine, size, chromium=None):
    """A tab in a fresh profile. For Chromium, pass the browser that `tests.browser.chromium` launched."""
    if engine == "chromium":
        with watched_page(chromium, has_touch=True) as page:
            tab = PlaywrightTab(page)
            tab.resize(*size)
            yield tab
    else:
        with {"firefox": _firefox, "webkit": _webkit}[engine]() as driver:
            tab = SeleniumTab(driver)
            tab.resize(*size)
            yield tab


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def _webkit():
    driver_path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    with _display() as display:
        service = webdriver.WebKitGTKService(driver_path, env=os.environ | {"DISPLAY": display})
        # Selenium warns of the way in which it calls itself.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            driver = webdriver.WebKitGTK(options, service)
        with driver:
            yield driver


@contextmanager
def _display():
    """WebKit has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1400x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
