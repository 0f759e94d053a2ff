"""The commented config that `deckprint init` writes."""

from enum import Enum, auto

from deckprint.config.schema import SCHEMA_FILE
from deckprint.wording.phrases import yaml_text

_TEMPLATE = """\
# yaml-language-server: $schema={schema}
# Build it with: deckprint build {file}
# Every key is optional. To use a line that starts with #, remove the #.

name: {name}   # printed on the backs and the box
symbols: {symbols}   # a folder, a .txt, .csv or .xlsx, or a list such as [cat.png, hello]
{size}   # default: the largest deck that the symbols allow
# cards: 30             # default: all of them
seed: 1                 # another number gives another deck
# language: fr          # of the rules and the box, and of any words
{choices}

card:
  shape: circle         # square, rectangle, hexagon, pentagon
  size: 85mm            # or 63x88mm for a rectangle
  background: white     # a name, or a code such as "#fff4d6"
  # border: 2mm navy
  # numbers: true       # tiny numbers, to tell which card is lost

layout:
  gap: 2mm
  fill: 1.0             # 0.6 is as airy as a bought deck
  rotation: 360         # 0 keeps the symbols upright

pictures:
  doubtful: crop        # a cut-out that looks wrong becomes a crop, with a warning
  {subjects}background: subject   # cuts the person, pet or thing out of each photo
  {heads}crop: head            # or just the head, like a sticker
  # outline: true         # a band around each picture

sheet:
  paper: A4             # Letter, A3 ...

# back: true            # for printing on both sides
# extras: [title, legend, rules, box, label]
"""
_FOR_PICTURES = """
# design: {left_over: [a.jpg, b.jpg]}   # which to leave out, if there are more than the deck needs
# design: {leftovers: decoys}           # or else show those too, each on one card"""
_FOR_A_LIST = """
# text: {illustrate: true}   # finds a picture for each word
# design: {faces: split}     # two piles: pictures and words, or one column and the next
# print: {color: black}      # for the photocopier
# sets: 6                    # copies for a class, each with its own mark"""


class PhotoStyle(Enum):
    WHOLE = auto()
    SUBJECTS = auto()
    HEADS = auto()
    GROUP = auto()


def starter_config(
    name: str,
    path: str | None,
    file: str,
    style: PhotoStyle = PhotoStyle.WHOLE,
    per_card: int | None = None,
    is_list: bool = False,
    columns: str | None = None,
) -> str:
    """`path` leads to the symbols; without one, the deck uses the built-in set."""
    symbols = yaml_text(path) if path else "{builtin: classic}"
    symbols = f"{{file: {symbols}, columns: {columns}}}" if columns else symbols
    return _TEMPLATE.format(
        choices=_FOR_A_LIST if is_list else _FOR_PICTURES,
        schema=SCHEMA_FILE,
        file=file,
        name=yaml_text(name),
        symbols=f"{{heads: {symbols}}}" if style is PhotoStyle.GROUP else symbols,
        size=f"symbols_per_card: {per_card}  " if per_card else "# symbols_per_card: 6",
        subjects="" if style is PhotoStyle.SUBJECTS else "# ",
        heads="" if style is PhotoStyle.HEADS else "# ",
    )
