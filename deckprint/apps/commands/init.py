"""`deckprint init`: the commented config that starts a new deck."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from deckprint.config.keys import SCHEMA_FILE, SCHEMA_TITLE, schema_text
from deckprint.engines import onnx
from deckprint.messages.problems import InputError, problem, yaml_text
from deckprint.messages.reporting import Reporter
from deckprint.symbols.folders import pictures_in, unusable
from deckprint.symbols.kinds.head import groups_in
from deckprint.symbols.lists.words import ListReading, read_list, without_repeats
from deckprint.symbols.photos.finder import Finder, are_photos, are_portraits
from deckprint.system.file_kinds import LIST_SUFFIXES, is_pdf, is_picture
from deckprint.system.files import Locator, relative_path
from deckprint.system.published import Published, installed
from deckprint.system.saving import save_new, save_over

_TEMPLATE = """\
# yaml-language-server: $schema={schema}
# Build it with: deckprint build {file}
# Every key is optional. To use a line that starts with #, remove the #.

name: {name}   # printed on the backs and the box
symbols: {symbols}   # a folder, a .txt, .docx or .xlsx, or a list such as [cat.png, hello]
{size}   # default: the deck that holds all the symbols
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
# design: {filler: {theme: animals}}   # for the deck's spare places; by default, chosen to suit"""
_FOR_A_LIST = """
# text: {illustrate: true}   # finds a picture for each word
# design: {faces: split}     # two piles: pictures and words, or one column and the next
# print: {color: black}      # for the photocopier
# sets: 6                    # copies for a class, each with its own mark"""

FEWEST_PICTURES = 3
_MOST_PLAYABLE = 133  # symbols; one more makes cards of 14
_USUAL_PER_CARD = 8

Consent = Callable[[Sequence[Published]], bool]  # whether these may be downloaded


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
) -> str:
    """`path` leads to the symbols; without one, the deck uses the built-in set."""
    symbols = yaml_text(path) if path else "{builtin: classic}"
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


def write_starter(
    path: Path,
    symbols: Path | None,
    reporter: Reporter,
    consent: Consent = lambda _: False,
    cut_out: bool = True,
) -> None:
    """A config for a folder of pictures, a group photo or a list of words, and the schema that it points editors to."""
    if path.exists():
        raise InputError("config-exists", path=path)
    name, typed, style, count = "My deck", None, PhotoStyle.WHOLE, 0
    is_list = False
    if symbols:
        symbols = Locator(Path()).existing(str(symbols))
        name, typed = symbols.resolve().stem or name, relative_path(symbols.resolve(), path.parent)
        if symbols.is_dir():
            pictures = pictures_in(symbols, reporter)
            style, count = _style_for_folder(symbols, pictures, reporter, consent, cut_out), len(pictures)
        elif is_picture(symbols) and cut_out:
            _require_group(symbols, reporter, consent)
            style = PhotoStyle.GROUP
        elif symbols.suffix.lower() in LIST_SUFFIXES:
            is_list, count = True, _row_count(symbols, reporter)
        elif is_picture(symbols) or is_pdf(symbols):
            raise InputError("single-file-to-start", path=symbols)
        else:
            raise InputError([unusable(symbols)])
    per_card = _USUAL_PER_CARD if count > _MOST_PLAYABLE else None
    if per_card:
        reporter.note_of(problem("starter-size-chosen", count=count, per_card=per_card))
    try:
        # The schema comes first, so that a full disk leaves no config that a second try would refuse to replace.
        _write_schema(path.with_name(SCHEMA_FILE))
        save_new(path, starter_config(name, typed, path.name, style, per_card, is_list).encode())
    except FileExistsError:
        raise InputError("config-exists", path=path) from None
    except OSError as error:
        raise InputError("config-unwritable", path=path, reason=error.strerror) from None


def _write_schema(path: Path) -> None:
    """Over an earlier release's, but never over another file."""
    if not path.exists() or f'"title": "{SCHEMA_TITLE}"' in path.read_text("utf-8", "replace"):
        if path.is_symlink():
            path.unlink()
        save_over(path, schema_text().encode())


def _row_count(path: Path, reporter: Reporter) -> int:
    """A list that cannot be read yet still gets its config, which is where `encoding` and the like are written."""
    try:
        return len(without_repeats(read_list(path, ListReading(), reporter), {}, reporter).rows)
    except InputError as error:
        for cause in error.problems:
            reporter.warn_of(cause)
        return 0


def _style_for_folder(
    folder: Path, pictures: list[Path], reporter: Reporter, consent: Consent, cut_out: bool
) -> PhotoStyle:
    if len(pictures) < FEWEST_PICTURES:
        raise InputError(
            "too-few-pictures-to-start", folder=folder, count=len(pictures), needed=FEWEST_PICTURES
        )
    if not cut_out or not are_photos(pictures):
        return PhotoStyle.WHOLE
    try:
        if _has_models(reporter, consent):
            style = PhotoStyle.HEADS if are_portraits(pictures, Finder()) else PhotoStyle.SUBJECTS
            reporter.note_of(problem("photos-will-be-cut-out", heads=style is PhotoStyle.HEADS))
            return style
    except InputError as error:
        for cause in error.problems:
            reporter.warn_of(replace(cause, key=""))
    reporter.note_of(problem("photos-stay-whole"))
    return PhotoStyle.WHOLE


def _require_group(photo: Path, reporter: Reporter, consent: Consent) -> None:
    if not _has_models(reporter, consent):
        raise InputError("group-photo-needs-models", path=photo)
    count = sum(groups_in([photo], Finder(), reporter)[0])
    if count < FEWEST_PICTURES:
        raise InputError("too-few-heads-to-start", path=photo, count=count, needed=FEWEST_PICTURES)
    reporter.note_of(problem("heads-found", path=photo, count=count))


def _has_models(reporter: Reporter, consent: Consent) -> bool:
    onnx.require_runtime()
    missing = [model for model in Finder().needs() if not installed(model)]
    if missing and not consent(missing):
        return False
    Finder().fetch(reporter)
    return True
