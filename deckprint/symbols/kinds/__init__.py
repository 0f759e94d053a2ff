"""The kinds of symbol: one class in one file each. To add one, subclass `Kind` and name it here."""

from deckprint.symbols.kinds.built_in import BuiltIn
from deckprint.symbols.kinds.drawn import Drawn
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.figure import Figure
from deckprint.symbols.kinds.formula import Formula
from deckprint.symbols.kinds.head import Head
from deckprint.symbols.kinds.kind import Kind
from deckprint.symbols.kinds.photo import Photo
from deckprint.symbols.kinds.pictogram import Pictogram
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.kinds.small_card import SmallCard
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.settings import Style

# The first that suits is taken, so a special case comes before the general one.
KINDS: tuple[type[Kind], ...] = (
    Head,
    Photo,
    Picture,
    Emoji,
    BuiltIn,
    Pictogram,
    Drawn,
    Formula,
    Word,
    Figure,
    SmallCard,
)


def kind_of(fields: Style) -> type[Kind]:
    """For a source's fields, as `Source.record` gives them."""
    return next(kind for kind in KINDS if kind.kind == fields["kind"] and kind.suits(fields))
