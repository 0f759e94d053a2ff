"""Adding, changing and removing words and other items of `symbols`."""

from typing import Annotated

from flask import Flask, request
from pydantic import BaseModel, Field, JsonValue

from deckprint.stages.listing import entry_of
from deckprint.studio import symbol_edits as edits
from deckprint.studio.edits import value_at
from deckprint.studio.listener import Listener
from deckprint.studio.picker import search
from deckprint.studio.problems import for_the_page, problem_list
from deckprint.studio.routes import Desk
from deckprint.studio.scene import Json
from deckprint.studio.sizing import keep_themes_size
from deckprint.studio.typed import listed_items, row_items, typed_items
from deckprint.studio.yaml_edit import with_value
from deckprint.symbols.word_lists import read_list
from deckprint.vocabulary.themes import theme

Index = Annotated[int, Field(ge=0)]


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


def add_to(app: Flask, desk: Desk) -> None:
    record = desk.record

    def added(items: list[object]) -> Json:
        items = [
            {"text": item} if isinstance(item, str) and record.home.peek(item) else item for item in items
        ]
        with desk.changing() as answer:
            answer |= {"count": len(items), "replaces_built_in": value_at(record.read(), "symbols") is None}
            keep_themes_size(record, len(items))
            record.change(lambda text: edits.with_symbols(text, items))
        return answer

    @app.post("/api/words")
    def add_words() -> Json:
        return added(typed_items(NewWords.model_validate(request.json).typed))

    @app.post("/api/list")
    def add_list() -> Json:
        listener, header = Listener(), {"yes": True, "no": False}.get(request.args.get("header", ""))
        items = listed_items(request.args.get("name", ""), request.get_data(), header, listener)
        return added(items) | {"notes": problem_list([*listener.found, *for_the_page(listener.noted)])}

    @app.post("/api/item")
    def change_item() -> Json:
        change = ItemChange.model_validate(request.json)
        with record.lock:
            old = value_at(record.read(), "symbols", change.index)
            value = edits.changed_item(old, change.value)
            return desk.saved(
                lambda text: edits.with_item_changed(text, change.index, value), change.revision
            ) | {"old": old}

    @app.post("/api/restore")
    def restore_item() -> Json:
        old = OldItem.model_validate(request.json)
        return desk.saved(lambda text: edits.with_symbols(text, [old.value], old.index))

    @app.post("/api/row")
    def change_row() -> Json:
        change = RowChange.model_validate(request.json)
        with desk.changing() as answer:
            index = edits.place_of(record.read(), change.index, change.was)
            old = edits.items_in(record.read())[index]
            new = (
                edits.with_cells(old, change.cells)
                if change.cells is not None
                else edits.changed_item(old, change.name)
            )
            text = record.change(lambda text: edits.with_item_changed(text, index, new))
            before, after = edits.words_of(old), edits.words_of(new)
            if record.lock_file.exists() and before and after and before[0] != after[0]:
                text = record.change(lambda text: edits.with_heir(text, before[0], after[0]))
            if before and not after:
                text = record.change(lambda text: edits.without_heir(text, before[0]))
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

        return desk.saved(edit)

    @app.post("/api/inline")
    def copy_list_in() -> Json:
        seen = SeenItem.model_validate(request.json)
        with desk.changing() as answer:
            index, config = edits.place_of(record.read(), seen.index, seen.was), record.config()
            entry = entry_of((config.symbols or ())[index], "symbols", config)
            words = read_list(config.locator.existing(entry.value), entry.reading, Listener())
            items = row_items(words)
            record.change(
                lambda text: with_value(edits.with_symbols(text, items, index + 1), ["symbols", index], None)
            )
        return answer

    @app.post("/api/filler")
    def change_filler() -> Json:
        name = Filler.model_validate(request.json).filler
        kind = "builtin" if name in ("classic", "shapes") else "theme"
        if name and kind == "theme":
            theme(name)
        return desk.saved(lambda text: edits.with_filler(text, {kind: name} if name else None))

    @app.get("/api/search")
    def search_pictures() -> Json:
        return {"pictures": search(request.args.get("for", "")[:80], request.args.get("language", "en"))}
