"""The routes that take a list's words into the config, and let a person change what was taken."""

import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask, request
from pydantic import BaseModel, JsonValue

from deckprint.apps.studio import edits
from deckprint.apps.studio.preview import PageReporter
from deckprint.apps.studio.problems import for_the_page, problem_list
from deckprint.apps.studio.scene import Json
from deckprint.apps.studio.symbol_routes import SeenItem, add_items
from deckprint.apps.studio.worker import Studio
from deckprint.messages.problems import DeckprintError, InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.tables import Row
from deckprint.symbols.lists.words import (
    COLUMN_REASONS,
    Earlier,
    ListReading,
    Taken,
    WordList,
    account,
    read_list,
    without_repeats,
)
from deckprint.symbols.settings import symbol_settings
from deckprint.system.file_kinds import LIST_SUFFIXES, NAMED_PICTURE


class Choice(BaseModel):
    """The items that a list gave, and the rows that are to take their place."""

    old: list[JsonValue]
    rows: list[list[str]]


def add_list_routes(app: Flask, studio: Studio) -> None:
    config_file = studio.config_file

    def words_of_item(seen: SeenItem) -> WordList:
        index, config = edits.place_of(config_file.read(), seen.index, seen.was), config_file.config()
        entry = symbol_settings(config).entry((config.symbols or ())[index], "symbols")
        words = read_list(config.locator.existing(entry.value), entry.reading, PageReporter())
        if any(NAMED_PICTURE.search(cell) for row in words.rows for cell in words.faces(row).values()):
            raise InputError("list-names-its-pictures", name=words.name)
        return without_repeats(words, {}, PageReporter())

    def replaced(old: list[JsonValue], words: WordList) -> Json:
        with studio.changing() as answer:
            new = _items(words)
            config_file.change(lambda text: edits.with_items_replaced(text, old, new))
        return answer | {"count": len(new)}

    @app.post("/api/list")
    def add_list() -> Json:
        reporter, text, reading = PageReporter(), config_file.read(), ListReading()
        with suppress(DeckprintError):  # the preview reports it
            reading = ListReading(languages=config_file.config().stated_languages)
        words = _uploaded(request.args.get("name", ""), request.get_data(), reading, reporter)
        words = without_repeats(words, _taken(text, []), reporter)
        items = _items(words)
        answer = add_items(studio, items)
        notes = _notes(reporter)
        return answer | {"notes": notes, "review": _review(words, answer["items"])}

    @app.post("/api/review")
    def review_list() -> Json:
        seen = SeenItem.model_validate(request.json)
        return _review(words_of_item(seen), [seen.was])

    @app.post("/api/inline")
    def copy_list_in() -> Json:
        seen = SeenItem.model_validate(request.json)
        return replaced([seen.was], words_of_item(seen))

    @app.post("/api/choice")
    def choose_rows() -> Json:
        choice, reporter = Choice.model_validate(request.json), PageReporter()
        rows = [Row(number, cells) for number, cells in enumerate(choice.rows, 1) if any(cells)]
        columns = list(range(1, 1 + max(map(len, choice.rows), default=0)))
        words = WordList("The list", Row(0, []), rows, columns, None, None, None)
        words = without_repeats(words, _taken(config_file.read(), choice.old), reporter)
        return replaced(choice.old, words) | {"notes": _notes(reporter)}


def _uploaded(name: str, content: bytes, reading: ListReading, reporter: Reporter) -> WordList:
    """Read as a build would read it."""
    suffix = Path(name).suffix.lower()
    if suffix not in LIST_SUFFIXES:
        raise InputError("upload-not-a-list")
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / ((re.sub(r"[^\w -]", "", Path(name).stem)[:40] or "list") + suffix)
        path.write_bytes(content)
        return read_list(path, reading, reporter)


def _notes(reporter: PageReporter) -> object:
    return problem_list([*reporter.found, *for_the_page(reporter.noted)])


def _taken(text: str, going: list[JsonValue]) -> Taken:
    """The words that are in the deck already."""
    rows = (edits.words_of(item) for item in edits.items_in(text) if item not in going)
    return {word: Earlier(None, 0, frozenset(row)) for row in rows for word in row}


def _items(words: WordList) -> list[object]:
    if not words.rows:
        raise InputError("list-adds-nothing")
    return edits.few([edits.row_item(list(words.faces(row).values())) for row in words.rows])


def _review(words: WordList, items: object) -> Json:
    rows = list(account(words))[: 2 * edits.MOST_ROWS]
    width = max(len(row.cells) for row, _ in rows)
    filled = [at for at in range(1, width + 1) if any(row.cell(at) for row, _ in rows)]
    reasons = {at: COLUMN_REASONS[reason] for at, reason in words.unprinted.items()}
    return {
        "name": words.name,
        "items": items,
        "columns": [
            {
                "title": words.title(at),
                "isTaken": at in words.columns,
                "why": reasons.get(at),
            }
            for at in filled
        ],
        "rows": [
            {"number": row.number, "cells": list(map(row.cell, filled)), "why": why} for row, why in rows
        ],
    }
