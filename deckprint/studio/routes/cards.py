"""Changing the cards: moving a symbol, the lock, and replacing a symbol in its places."""

from typing import Annotated

from flask import Flask, request
from pydantic import BaseModel, Field

from deckprint.commands.lock import lock_as_it_is
from deckprint.errors import InputError
from deckprint.packing.moves import Move
from deckprint.studio.dragging import dragged
from deckprint.studio.edits import value_at, with_setting
from deckprint.studio.problems import problem_list
from deckprint.studio.routes import Desk
from deckprint.studio.scene import Json
from deckprint.studio.symbol_edits import CLASSIC, items_in, with_heir, with_item_changed, with_symbols
from deckprint.studio.uploads import add_beside, require_picture

_REPLACEMENTS = "replacements"


class Drag(BaseModel):
    """From where the symbol lies now."""

    card: Annotated[int, Field(ge=1)]
    symbol: Annotated[int, Field(ge=0)]
    by: tuple[Annotated[float, Field(ge=-5000, le=5000)], Annotated[float, Field(ge=-5000, le=5000)]] = (0, 0)
    turn: Annotated[float, Field(ge=-360, le=360)] = 0
    scale: Annotated[float, Field(ge=0.05, le=20)] = 1


class Locking(BaseModel):
    locked: bool


def add_to(app: Flask, desk: Desk) -> None:
    record = desk.record

    @app.post("/api/move")
    def move() -> Json:
        drag = Drag.model_validate(request.json)
        deck, config = desk.worker.settled()
        outcome = dragged(deck, config, drag.card, drag.symbol, Move(*drag.by, drag.turn, drag.scale))
        keys = ["layout", "moves", str(drag.card), outcome.name]
        answer = desk.saved(lambda text: with_setting(text, keys, outcome.setting))
        return answer | {"notes": problem_list(filter(None, [outcome.remark]))}

    @app.post("/api/lock")
    def lock() -> Json:
        with desk.changing() as answer:
            if Locking.model_validate(request.json).locked:
                lock_as_it_is(desk.record.config())
            else:
                record.lock_file.unlink(missing_ok=True)
            record.change(lambda text: with_setting(text, ["lock", "replace"], None))
        return answer

    @app.post("/api/replace")
    def replace_symbol() -> Json:
        """`old` is its name in the config. It is taken out by its `override`, or as the `item` at that index."""
        name, content, old = request.args.get("name", ""), request.get_data(), request.args.get("old", "")
        override, index = request.args.get("override"), request.args.get("item", type=int)
        require_picture(name, content)
        with desk.changing() as answer:
            if not record.lock_file.exists():
                lock_as_it_is(desk.record.config())
            path = add_beside(record, _REPLACEMENTS, name, content)
            if path in items_in(record.read()):
                raise InputError("upload-repeated", name=name)

            def edit(text: str) -> str:
                text = with_symbols(text, [CLASSIC]) if value_at(text, "symbols") is None else text
                if index is not None and 0 <= index < len(items_in(text)):
                    return with_heir(with_item_changed(text, index, path), old, path)
                text = (
                    with_setting(text, ["pictures", "overrides", override, "skip"], True)
                    if override
                    else text
                )
                return with_heir(with_symbols(text, [path]), old, path)

            record.change(edit)
        return answer
