"""Somebody who plays the game in any browser, knowing the deck from its data alone."""

import json

import shapely

from deckprint.drawing.shapes import place
from deckprint.messages.languages import ENGLISH

PHONE = (390, 844)
WAITS = ("beat", "reward", "reading", "settle", "late", "doubleTap", "wait", "result")
# From the card's box on the screen and the turn of its side, so not as the game finds out where it lies.
_CARDS = """() => [...document.querySelectorAll(".table .card")].map((card) => ({
  number: Number(card.dataset.card),
  owner: card.closest(".side")?.classList[1] ?? (card.closest(".middle") ? "middle" : "own"),
  box: card.closest(".place").getBoundingClientRect().toJSON(),
  isTurned: getComputedStyle(card.closest(".side") ?? card).rotate === "180deg",
}))"""


def hurry(tab):
    """Takes the game's waits away."""
    tab.evaluate("(waits) => { for (const wait of waits) deckprint.pace[wait] = 0 }", list(WAITS))


def text(tab, selector):
    return tab.evaluate("(selector) => document.querySelector(selector)?.textContent", selector)


def how_many(tab, selector):
    return tab.evaluate("(selector) => document.querySelectorAll(selector).length", selector)


def until_count(tab, selector, count):
    tab.until(
        "([selector, count]) => document.querySelectorAll(selector).length === count", [selector, count]
    )


def visit(tab, folder):
    """Opens a build's game from disk."""
    tab.goto((folder / "web/index.html").as_uri())


PHOTOS = ".photos li:not(.gap) img"


def start_making(tab, photos):
    """From the first screen."""
    tab.press("Make your own")
    tab.until_text("#needed", "0 of")
    add(tab, photos)
    until_count(tab, PHOTOS, len(photos))


def add(tab, photos):
    tab.upload("input[type=file]", photos)


def names(tab):
    """Of the photos, in their places."""
    return tab.evaluate("(at) => [...document.querySelectorAll(at)].map(({alt}) => alt)", PHOTOS)


class Player:
    def __init__(self, tab, deck, say=ENGLISH.say):
        """`deck` is a build's folder, or what its deck.json holds."""
        self.tab, self.say = tab, say
        self.deck = deck if isinstance(deck, dict) else json.loads((deck / "deck.json").read_text("utf-8"))
        self.cards = {card["number"]: card["placements"] for card in self.deck["cards"]}

    def start(self, mode):
        self.tab.press(self.say(mode))
        self.until("open")

    def until(self, state):
        until_count(self.tab, f".table[data-state={state}]", 1)

    def table(self, owner):
        """That owner's card, and those in the middle."""
        cards = self.tab.evaluate(_CARDS)
        return [card for wanted in (owner, "middle") for card in cards if card["owner"] == wanted]

    def spots(self, owner="own"):
        """Where the matches are on the owner's card, and where its other symbols are."""
        own, *middle = self.table(owner)
        symbols = [{one["symbol"] for one in self.cards[card["number"]]} for card in (own, *middle)]
        shared = set.intersection(*symbols)
        return [[self._spot(own, one) for one in sorted(some)] for some in (shared, symbols[0] - shared)]

    def _spot(self, card, symbol):
        placement = next(own for own in self.cards[card["number"]] if own["symbol"] == symbol)
        outline = self.deck["outlines"][self.deck["symbols"][symbol]["faces"][placement["face"]]["outline"]]
        inside = shapely.Polygon(
            outline if isinstance(outline, list) else outline["points"]
        ).point_on_surface()
        x, y = place(*(placement[key] for key in ("x", "y", "size", "angle"))).apply(inside.x, inside.y)
        box, room = card["box"], self.deck["room"]
        scale = min(box["width"] / room["width"], box["height"] / room["height"])
        scale *= -1 if card["isTurned"] else 1
        return box["x"] + box["width"] / 2 + scale * x, box["y"] + box["height"] / 2 + scale * y

    def miss(self, owner="own"):
        self.tab.tap(*self.spots(owner)[1][0])

    def find(self, owner="own"):
        """Taps every match, and does not wait for new cards."""
        for spot in self.spots(owner)[0]:
            self.tab.tap(*spot)

    def play(self, rounds=1, owner="own"):
        for _ in range(rounds):
            self.until("open")
            before = self.table(owner)[0]["number"]
            self.find(owner)
            until_count(
                self.tab, f'.table:not([data-state=over]) :is(.dealt, .side) [data-card="{before}"]', 0
            )
