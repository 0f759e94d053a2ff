import json
import math
from functools import cache
from itertools import combinations

import numpy as np
import shapely
from PIL import Image, ImageDraw

from deckprint.apps.commands.lock import lock_deck
from deckprint.build import build_deck
from deckprint.config.loading import load_config
from deckprint.drawing.shapes import place
from deckprint.messages.reporting import Reporter
from tests.support import TINTS, write_config
from tests.symbols.helpers import encoded


def logo(path, tint, corners=4, aspect=1.0, spiky=False):
    """A polygon or a star in one of TINTS."""
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(_logo_png(tint, corners, aspect, spiky))


@cache
def _logo_png(tint, corners, aspect, spiky):
    image = Image.new("RGBA", (400, 400))
    count = corners * (1 + spiky)
    reaches = ((math.tau * at / count, 90 if spiky and at % 2 else 198) for at in range(count))
    points = [
        (200 + reach * math.sin(turn + 0.4), 200 + reach * math.cos(turn + 0.4)) for turn, reach in reaches
    ]
    ImageDraw.Draw(image).polygon(points, fill=TINTS[tint])
    return encoded(image.resize((600, round(600 / aspect)), Image.Resampling.NEAREST))


class Project:
    """A folder with a config, as its owner works on it. All that it knows comes from deck.json."""

    def __init__(self, folder, **config):
        self.folder, self.out = folder, folder / "out"
        self.config = {
            "layout": {"effort": "draft"},
            "output": {"formats": "pdf"},
            "print": {"dpi": 72},
        } | config
        self.said = ""

    def loaded(self, *overrides):
        return load_config(write_config(self.folder, json.dumps(self.config, ensure_ascii=False)), overrides)

    def lock(self, *overrides):
        self.build(*overrides)
        locked = lock_deck(self.loaded(*overrides))
        self.approved = self.placements()
        return locked

    def build(self, *overrides):
        reporter = Reporter()
        made = build_deck(self.loaded(*overrides), self.out, reporter)
        self.said = "\n".join(reporter.notes + reporter.warnings)
        return made

    def stored(self):
        return json.loads((self.out / "deck.json").read_text("utf-8"))

    def placements(self):
        """By card number and symbol."""
        cards = self.stored()["cards"]
        return {(card["number"], at["symbol"]): at for card in cards for at in card["placements"]}

    def moved(self):
        now = self.placements()
        assert now.keys() == self.approved.keys()
        return {key for key, at in now.items() if at != self.approved[key]}

    def shifted(self):
        """Those that have done more than shrink."""
        return {
            key
            for key, at in self.placements().items()
            if at | {"size": 0} != self.approved[key] | {"size": 0} or at["size"] > self.approved[key]["size"]
        }

    def number_of(self, name):
        return [symbol["name"] for symbol in self.stored()["symbols"]].index(name)

    def places_of(self, name):
        return {key for key in self.placements() if key[1] == self.number_of(name)}

    def polygons(self, card):
        stored = self.stored()
        for at in stored["cards"][card - 1]["placements"]:
            outline = stored["outlines"][stored["symbols"][at["symbol"]]["faces"][at["face"]]["outline"]]
            matrix = place(at["x"], at["y"], at["size"], at["angle"])
            yield shapely.Polygon([matrix.apply(*point) for point in outline["points"]])

    def require_gap_and_margin(self, gap=2, radius=39.5):
        for card in self.stored()["cards"]:
            polygons = list(self.polygons(card["number"]))
            assert min(one.distance(other) for one, other in combinations(polygons, 2)) >= gap - 1e-6
            assert np.hypot(*shapely.get_coordinates(polygons).T).max() <= radius + 1e-6


def logo_project(folder, count=13, **config):
    for number in range(count):
        logo(folder / f"art/logo{number}.png", number, 3 + number % 4, 1 + number % 3 / 3)
    return Project(folder, **{"symbols": "art", **config})
