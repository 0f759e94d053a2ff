"""The routes that add, change and remove symbols, and take files in and out."""

from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from flask import Flask, Response, request
from pydantic import BaseModel, Field, JsonValue

from deckprint.apps.studio import edits, transfers
from deckprint.apps.studio.config_file import ConfigFile
from deckprint.apps.studio.edits import (
    is_filler,
    items_in,
    typed_items,
    value_at,
    with_setting,
    with_symbols,
)
from deckprint.apps.studio.picker import search
from deckprint.apps.studio.scene import Json
from deckprint.apps.studio.transfers import add_beside, add_picture, require_picture
from deckprint.apps.studio.worker import Studio
from deckprint.build import make_design
from deckprint.drawing.fonts import find_font
from deckprint.drawing.writers.separation import Separation
from deckprint.messages.problems import DeckprintError, InputError
from deckprint.symbols.names.nouns import LETTERS, theme_name

Index = Annotated[int, Field(ge=0)]

_GROUPS, _MASKS, _OTHERS = "group-photos", "masks", "artwork"
_PICTURE_KEYS = ("back.image", "card.image.file", "title.picture")

_SIZING_KEYS = ("order", "cards", "symbols_per_card", "design")


class NewWords(BaseModel):
    typed: str


class ItemChange(BaseModel):
    """Renames or removes an item of `symbols`, as the page saw the list at `revision`."""

    index: Index
    revision: str
    value: JsonValue


class OldItem(BaseModel):
    index: Index
    value: JsonValue


class SeenItem(BaseModel):
    index: Index
    was: JsonValue


class RowChange(SeenItem):
    """New `cells`, or a new `name`; with neither, the item is removed."""

    cells: list[str] | None = None
    name: str | None = None


class Column(BaseModel):
    column: Index


class Filler(BaseModel):
    filler: str  # a theme, classic or shapes; empty for none


def add_items(studio: Studio, items: list[object]) -> Json:
    config_file = studio.config_file
    items = [
        {"text": item} if isinstance(item, str) and config_file.home.peek(item) else item for item in items
    ]
    with studio.changing() as answer:
        answer |= {
            "count": len(items),
            "items": items,
            "replaces_built_in": value_at(config_file.read(), "symbols") is None,
        }
        keep_themes_size(config_file, len(items))
        config_file.change(lambda text: edits.with_symbols(text, items))
    return answer


def add_symbol_routes(app: Flask, studio: Studio) -> None:
    config_file = studio.config_file

    @app.post("/api/words")
    def add_words() -> Json:
        return add_items(studio, typed_items(NewWords.model_validate(request.json).typed))

    @app.post("/api/item")
    def change_item() -> Json:
        change = ItemChange.model_validate(request.json)
        with config_file.lock:
            old = value_at(config_file.read(), "symbols", change.index)
            value = edits.changed_item(old, change.value)
            return studio.saved(
                lambda text: edits.with_item_changed(text, change.index, value), change.revision
            ) | {"old": old}

    @app.post("/api/restore")
    def restore_item() -> Json:
        old = OldItem.model_validate(request.json)
        return studio.saved(lambda text: edits.with_symbols(text, [old.value], old.index))

    @app.post("/api/row")
    def change_row() -> Json:
        change = RowChange.model_validate(request.json)
        with studio.changing() as answer:
            index = edits.place_of(config_file.read(), change.index, change.was)
            old = edits.items_in(config_file.read())[index]
            new = (
                edits.with_cells(old, change.cells)
                if change.cells is not None
                else edits.changed_item(old, change.name)
            )
            text = config_file.change(lambda text: edits.with_item_changed(text, index, new))
            before, after = edits.words_of(old), edits.words_of(new)
            if config_file.lock_file.exists() and before and after and before[0] != after[0]:
                text = config_file.change(lambda text: edits.with_replacement(text, before[0], after[0]))
            if before and not after:
                text = config_file.change(lambda text: edits.without_replacement(text, before[0]))
            answer["item"] = new and {"index": index, "was": edits.items_in(text)[index]}
        return answer

    @app.post("/api/column")
    def remove_column() -> Json:
        column = Column.model_validate(request.json).column

        def edit(text: str) -> str:
            for index, item in enumerate(edits.items_in(text)):
                cells = edits.words_of(item)
                if column < len(cells) > 1 and isinstance(item, dict) and len(item["faces"]) == len(cells):
                    text = edits.with_item_changed(
                        text, index, edits.with_cells(item, cells[:column] + cells[column + 1 :])
                    )
            return text

        return studio.saved(edit)

    @app.post("/api/filler")
    def change_filler() -> Json:
        name = Filler.model_validate(request.json).filler
        kind = "builtin" if name in ("classic", "shapes") else "theme"
        if name and kind == "theme":
            theme_name(name)
        return studio.saved(lambda text: edits.with_filler(text, {kind: name} if name else None))

    @app.get("/api/search")
    def search_pictures() -> Json:
        return {"pictures": search(request.args.get("for", "")[:80], request.args.get("language", "en"))}


def add_file_routes(app: Flask, studio: Studio) -> None:
    config_file = studio.config_file

    def upload() -> tuple[str, bytes]:
        return request.args.get("name", ""), request.get_data()

    @app.post("/api/pictures")
    def add_a_picture() -> Json:
        with studio.changing() as answer:
            answer["replaces_built_in"] = value_at(config_file.read(), "symbols") is None
            keep_themes_size(config_file, 1)
            saved = add_picture(config_file, *upload())
        return answer | {"name": saved.name}

    @app.post("/api/group")
    def add_group_photo() -> Json:
        """A new one, or with `value`, one that is among the symbols."""
        with studio.changing() as answer:
            if not (path := request.args.get("value")):
                require_picture(*upload())
                path = add_beside(config_file, _GROUPS, *upload())
            if {"heads": path} in items_in(config_file.read()):
                raise InputError("upload-repeated", name=PurePosixPath(path).name)
            answer["replaces_built_in"] = value_at(config_file.read(), "symbols") is None
            keep_themes_size(config_file, 1)
            config_file.change(lambda text: with_symbols(text, [{"heads": path}]))
        return answer

    @app.post("/api/file")
    def add_a_file() -> Json:
        """For a setting, a word's picture or a mask. `keys` say which; without any, it is only saved."""
        keys = request.args.getlist("keys")
        key, is_mask = ".".join(keys), keys[:2] + keys[3:] == ["pictures", "overrides", "mask"]
        is_picture = (
            is_mask
            or not keys
            or key in _PICTURE_KEYS
            or (len(keys) == 3 and keys[:2] == ["text", "pictures"])
        )
        if not is_picture and key not in ("print.profile", "text.font"):
            raise InputError("no-such-setting")
        with studio.changing() as answer:
            if is_picture:
                require_picture(*upload())
            path = add_beside(config_file, _MASKS if is_mask else _OTHERS, *upload())
            if key == "print.profile":
                Separation(config_file.home.existing(path), None)
            if key == "text.font":
                find_font(path, config_file.home)
            if keys:
                config_file.change(lambda text: with_setting(text, keys, path))
        return answer | {"path": path}

    @app.post(f"/api/download/<any({', '.join(transfers.KINDS)}):kind>")
    def download(kind: str) -> Response:
        name, content = transfers.download(config_file, kind, studio.page_state)
        return Response(content, mimetype="application/octet-stream", headers={"X-File-Name": quote(name)})


def keep_themes_size(config_file: ConfigFile, joining: int) -> None:
    """Otherwise one word would make it the smallest deck that holds one word."""
    text = config_file.read()
    items = items_in(text)
    if not items or not all(map(is_filler, items)) or any(value_at(text, key) for key in _SIZING_KEYS):
        return
    if {"theme": LETTERS} in items:  # it is whole whatever joins it
        return
    with suppress(DeckprintError):  # the preview reports it
        design = make_design(config_file.config())
        if joining < len(design.cards):
            config_file.change(lambda text: with_setting(text, ["order"], design.symbols_per_card - 1))
