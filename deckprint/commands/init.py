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
from deckprint.support.file_kinds import LIST_SUFFIXES, is_picture
from deckprint.support.files import Locator, relative_path
from deckprint.symbols.folders import pictures_in
from deckprint.symbols.group_photos import count_heads

FEWEST_PICTURES = 3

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
    name, typed, style = "My deck", None, PhotoStyle.WHOLE
    if symbols:
        symbols = Locator(Path()).existing(str(symbols))
        name, typed = symbols.resolve().stem or name, relative_path(symbols.resolve(), path.parent)
        if symbols.is_dir():
            style = _style_for_folder(symbols, reporter, consent, cut_out)
        elif is_picture(symbols) and cut_out:
            _require_group(symbols, reporter, consent)
            style = PhotoStyle.GROUP
        elif symbols.suffix.lower() not in LIST_SUFFIXES:
            raise InputError("single-file-to-start", path=symbols)
    try:
        with path.open("x", encoding="utf-8") as stream:
            stream.write(starter_config(name, typed, path.name, style))
        schema = path.with_name(SCHEMA_FILE)
        if not schema.exists() or f'"title": "{SCHEMA_TITLE}"' in schema.read_text("utf-8", "replace"):
            schema.write_text(schema_text(), "utf-8")
    except FileExistsError:
        raise InputError("config-exists", path=path) from None
    except OSError as error:
        raise InputError("config-unwritable", path=path, reason=error.strerror) from None


def _style_for_folder(folder: Path, reporter: Reporter, consent: Consent, cut_out: bool) -> PhotoStyle:
    pictures = pictures_in(folder, reporter)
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
