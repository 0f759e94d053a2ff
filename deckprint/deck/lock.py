"""A config's lock, and the changes that it cannot hold. Each is refused with the way out."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import shapely

from deckprint.config.presets import SHOPS
from deckprint.deck.fields import StoredFace, left_over_mark, shareable_settings
from deckprint.deck.fingerprint import chosen
from deckprint.deck.reading import MOST_DECK_BYTES, StoredDeck, StoredLevel, parse_lock, require_rule
from deckprint.deck.settings import DeckSettings
from deckprint.designs.choosing import choose_designs
from deckprint.designs.settings import DesignSettings
from deckprint.drawing.geometry import Room, placed
from deckprint.layout.lattice import rounded_down
from deckprint.layout.settings import CardSettings
from deckprint.messages.problems import InputError, Problem, Problems, problem, show_size
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Source
from deckprint.system.files import read_text

_DESIGN_KEYS = ("order", "symbols_per_card", "cards", "design")
_LAYOUT_KEYS = ("seed", "layout.style", "layout.size_ratio", "layout.rotation", "layout.fill")
_SAME_LENGTH = 0.005


@dataclass(frozen=True)
class Lock:
    name: str  # of its file
    deck: StoredDeck

    def left_over(self, source: Source) -> bool:
        return left_over_mark(*source.identity) in self.deck.left_over

    @property
    def levels(self) -> list[StoredLevel]:
        """The innermost first, as a plan has them."""
        return self.deck.levels[::-1]

    @property
    def designs(self) -> tuple[Design, ...]:
        return tuple(level.design for level in self.levels)

    @property
    def fillers(self) -> list[int]:
        """Their numbers among the pictures."""
        return [at for at, faces in enumerate(self.pictures) if any(face.source.filler for face in faces)]

    def as_chosen(self, design: DesignSettings) -> DesignSettings:
        """Offering the decks between the planes only if this is one."""
        leftovers = "skip" if self.designs[0].kind == design.kind else "fill"
        return design if design.wants_decoys else replace(design, leftovers=leftovers)

    @property
    def pictures(self) -> list[list[StoredFace]]:
        """The faces of each symbol, in its first colouring."""
        return self.levels[0].symbols[:: self.designs[0].colourings]


def read_lock(settings: DeckSettings) -> Lock | None:
    path = settings.lock_file
    if not path:
        return None
    settings.locator.seen.add(path)  # so that it is watched
    if not os.path.lexists(path):
        return None
    lock = Lock(path.name, parse_lock(read_text(path, MOST_DECK_BYTES), path))
    require_rule(lock.deck)
    return lock


def require_same_design(lock: Lock, settings: DeckSettings) -> None:
    Problems(_differences(lock, settings)).raise_any()


def _differences(lock: Lock, settings: DeckSettings) -> Iterator[Problem]:
    now, then = settings.stored, lock.deck.settings

    for key in _LAYOUT_KEYS:
        if chosen(now, *key.split(".")) != (locked := chosen(then, *key.split("."))):
            yield problem("lock-has-other-layout", key, lock=lock.name, locked=locked)
    shape, locked_shape = settings.shape, lock.levels[-1].room.shape
    sides = np.subtract((shape.width, shape.height), (locked_shape.width, locked_shape.height))
    if shape.name != locked_shape.name or np.abs(sides).max() > _SAME_LENGTH:
        key = "card.size" if shape.name == locked_shape.name else "card.shape"
        size = show_size(locked_shape.width, locked_shape.height)
        shop, locked_shop = settings.shop_behind(key), chosen(then, "print", "shop")
        if shop and locked_shop != settings.shop:
            yield problem(
                "lock-has-not-the-shops-card",
                "print.shop",
                lock=lock.name,
                shop=shop,
                their_shape=shape.name,
                their_size=show_size(shape.width, shape.height),
                shape=locked_shape.name,
                size=size,
            )
        else:
            former = SHOPS.get(str(locked_shop)) if locked_shop != settings.shop else None
            yield problem(
                "lock-has-other-card",
                key,
                lock=lock.name,
                shape=locked_shape.name,
                size=size,
                shop=former and former.title,
            )
    now, then = (shareable_settings(stored, ()) for stored in (now, then))
    for stored in (one for one in (now, then) if one["design"].get("leftovers") == "skip"):
        del stored["design"]["leftovers"]  # it only chooses the size, which the lock now does
    changed = (key for key in _DESIGN_KEYS if chosen(now, key) != chosen(then, key))
    cause = next(changed, "design.file" if settings.design.file else None)
    if cause and not _asks_for(lock.designs, lock.as_chosen(settings.design)):
        yield problem("lock-has-other-design", cause, lock=lock.name, deck=lock.designs[-1].parameters)
    elif missing := _missing_cards(lock, settings):
        yield problem("lock-damaged", name=lock.name, damage=problem("stored-cards-missing", cards=missing))


def _missing_cards(lock: Lock, settings: DeckSettings) -> list[int]:
    """The other cards would still match, so no check of the rule notices."""
    numbers = {card.number for card in lock.levels[-1].cards}
    count = max(numbers)
    with suppress(InputError):
        whole = choose_designs(lock.as_chosen(settings.design), lock.designs[0].picture_count, Reporter())
        count = max(count, len(whole[-1].cards))
    return sorted(set(range(1, count + 1)) - numbers)


def _asks_for(locked: tuple[Design, ...], settings: DesignSettings) -> bool:
    """Perhaps in other words, such as `order: 5` for a deck that had 31 pictures."""
    try:
        designs = choose_designs(settings, locked[0].picture_count, Reporter())
    except InputError as error:
        if error.problems[0].code == "too-few-symbols":
            return False
        raise

    def essence(design: Design) -> object:
        return replace(design, cards=tuple(sorted(tuple(sorted(card)) for card in design.cards)), names=())

    return list(map(essence, designs)) == list(map(essence, locked))


def require_room_kept(
    lock: Lock, level: StoredLevel, room: Room, card: CardSettings, shop: str | None
) -> None:
    """The symbols must keep the new gap and margin where they are. `shop` has set the margin."""
    if room == level.room or not any(level._replace(room=room).faults(one) for one in level.cards):
        return
    outlines = [
        placed(
            [level.outlines[level.symbols[at.symbol][at.face].outline] for at in one.placements], one.poses
        )
        for one in level.cards
    ]
    edge = room.shape.polygon()
    inset = min(float(shapely.distance(edge.exterior, own).min()) for own in outlines)
    gap = min(
        float(shapely.distance(own[:, None], own)[np.triu_indices(len(own), 1)].min()) for own in outlines
    )
    if gap < room.gap:
        raise InputError("lock-has-less-gap", "layout.gap", lock=lock.name, gap=level.room.gap)
    if any(level._replace(room=replace(room, keep_clear=b"")).faults(one) for one in level.cards):
        # What was asked for then is a rounder figure than what is measured.
        inset = level.room.inset if level.room.shape == room.shape else rounded_down(inset)
        margin = inset - card.style.border_width
        raise InputError(
            "lock-has-less-margin",
            "card.border" if card.style.border and card.margin <= inset else "card.margin",
            lock=lock.name,
            inset=inset,
            needed=room.inset,
            shop=shop,
            margin=margin if margin >= 0 and room.inset == card.margin + card.style.border_width else None,
        )
    raise InputError("lock-lies-on-image", "card.image.keep_clear", lock=lock.name)
