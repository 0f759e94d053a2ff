"""The studio's routes, called as the page calls them."""

import re
import time

from deckprint.apps.studio.app import studio_app
from deckprint.apps.studio.config_file import revision_of

HOME = "http://127.0.0.1:8000"


class Visitor:
    def __init__(self, config):
        self.config, self.app = config, studio_app(config)
        self.client = self.app.test_client()
        self.token = re.search(r'name="token" content="(.+?)"', self.client.get("/", base_url=HOME).text)[1]

    def send(self, path, method="POST", headers=None, **options):
        headers = {"X-Deckprint-Token": self.token} | (headers or {})
        return self.client.open(f"/api/{path}", base_url=HOME, method=method, headers=headers, **options)

    def text(self):
        return self.config.read_text() if self.config.exists() else ""

    def type(self, text):
        return self.send("text", json={"text": text, "revision": revision_of(self.text())})

    def upload(self, name, content):
        return self.send("pictures", query_string={"name": name}, data=content)

    def settled(self):
        state, version, deadline = {}, 0, time.monotonic() + 120
        while state.get("previewed") != revision_of(self.text()) or state["busy"]:
            news = self.send(f"state?since={version}", "GET").json
            assert time.monotonic() < deadline, "the preview never finished"
            state, version = state | news["changes"], news["version"]
        return state
