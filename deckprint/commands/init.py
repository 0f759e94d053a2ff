"""Starting a new deck."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from deckprint.config.schema import SCHEMA_FILE, SCHEMA_TITLE, schema_text
from deckprint.config.starter import PhotoStyle, starter_config
from deckprint.errors import InputError, problem
from deckprint.photos import models
from deckprint.photos.finder import Finder
from deckprint.photos.survey import are_photos, are_portraits
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import LIST_SUFFIXES, is_pdf, is_picture
from deckprint.support.files import Locator, relative_path
from deckprint.support.saving import save_new, save_over
from deckprint.symbols.folders import pictures_in, unusable
from deckprint.symbols.group_photos import count_heads
from deckprint.symbols.list_columns import as_setting, worth_printing
from deckprint.symbols.word_lists import ListReading, read_list

FEWEST_PICTURES = 3
_MOST_PLAYABLE = 132  # symbols; one more makes cards of 12
_USUAL_PER_CARD = 8

Consent = Callable[[Sequence[models.Model]], bool]  # whether these may be downloaded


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
    is_list, columns = False, None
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
            is_list, (count, columns) = True, _rows_and_columns(symbols, reporter)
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
        save_new(path, starter_config(name, typed, path.name, style, per_card, is_list, columns).encode())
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


def _rows_and_columns(path: Path, reporter: Reporter) -> tuple[int, str | None]:
    """How many rows print, and the `columns` to write if not all can.

    A list that cannot be read yet still gets its config, which is where `columns` and the like are written.
    """
    try:
        words = read_list(path, ListReading(), Reporter())
        worthy = worth_printing(words.rows, words.columns)
    except InputError as error:
        for cause in error.problems:
            reporter.warn_of(cause)
        return 0, None
    # A column of names is only recognised while no columns are chosen.
    chosen = () if worthy == words.columns or words.name_column else tuple(worthy)
    count = len(read_list(path, ListReading(columns=chosen), reporter).rows)
    if not chosen:
        return count, None
    columns = as_setting(chosen, words.heading)
    reporter.note_of(problem("starter-columns-chosen", name=path.name, columns=columns))
    return count, columns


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
    (count,) = count_heads([photo], Finder(), reporter)
    if count < FEWEST_PICTURES:
        raise InputError("too-few-heads-to-start", path=photo, count=count, needed=FEWEST_PICTURES)
    reporter.note_of(problem("heads-found", path=photo, count=count))


def _has_models(reporter: Reporter, consent: Consent) -> bool:
    models.require_runtime()
    missing = [model for model in Finder().needs() if not models.installed(model)]
    if missing and not consent(missing):
        return False
    Finder().fetch(reporter)
    return True
