"""What a config asks of a design."""

from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from deckprint.config.presets import DESIGN_KINDS
from deckprint.config.root import Config
from deckprint.model import Design


@dataclass(frozen=True)
class DesignSettings:
    kind: str = "plane"
    order: int | None = None
    symbols_per_card: int | None = None
    cards: int | None = None
    matches: int | None = None
    copies: int | None = None
    modulus: int | None = None
    difference_set: tuple[int, ...] | None = None
    file: str = ""  # the name of the user's own list of cards
    listed: Design | None = field(default=None, repr=False)  # and its cards
    seed: int = 1
    depth: int = 1
    leftovers: str = "fill"
    has_filler: bool = False  # the config names one, so a size that it names may be filled up too
    is_split: bool = False

    @property
    def is_sized(self) -> bool:
        """By its keys, whatever the number of symbols."""
        sized_by_cards = self.cards and DESIGN_KINDS[self.kind].sized_by_cards
        keys = self.order, self.symbols_per_card, self.modulus, self.difference_set, self.file
        return bool(sized_by_cards or any(keys))

    @property
    def names_a_size(self) -> bool:
        return self.is_sized or bool(self.cards)

    @property
    def fills(self) -> bool:
        return self.leftovers == "fill"

    @property
    def wants_decoys(self) -> bool:
        return self.leftovers == "decoys"

    @property
    def takes_decoys(self) -> bool:
        return DESIGN_KINDS[self.kind].takes_decoys and self.depth == 1


def design_settings(config: Config, listed: Design | None) -> DesignSettings:
    design = config.design
    return DesignSettings(
        kind=design.kind,
        order=config.order,
        symbols_per_card=config.symbols_per_card,
        cards=config.cards,
        matches=design.matches,
        copies=design.copies,
        modulus=design.modulus,
        difference_set=design.difference_set,
        file=PureWindowsPath(design.file or "").name,  # which knows both slashes
        listed=listed,
        seed=config.seed,
        depth=design.depth,
        leftovers=design.leftovers,
        has_filler=design.filler is not None,
        is_split=design.faces == "split",
    )
