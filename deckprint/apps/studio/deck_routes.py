"""The routes that change the config's text and settings, and move a symbol."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from flask import Flask, request
from pydantic import BaseModel, Field, JsonValue

from deckprint.apps.studio.config_file import revision_of
from deckprint.apps.studio.edits import (
    with_setting,
)
from deckprint.apps.studio.merging import Side, Turns
from deckprint.apps.studio.problems import problem_list
from deckprint.apps.studio.scene import Json
from deckprint.apps.studio.worker import Studio
from deckprint.config.keys import all_keys
from deckprint.config.loading import examined
from deckprint.config.root import Config
from deckprint.deck.moves import sources_on, wishes_on
from deckprint.drawing.geometry import within_half_turn
from deckprint.layout.moves import Move, Mover, Wish
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.model import Deck
from deckprint.symbols.casting import named
from deckprint.symbols.names.mulberry import forget_failures

_ROUNDING = 0.005  # mm; a build makes the whole move at once, and so rounds it otherwise
_LEAST_KEPT = 0.55  # of its size; a symbol that would have to shrink more stops short instead
_SCALES = 0.1, 10.0


class NewText(BaseModel):
    text: str
    revision: str  # of the text that it was made from
    prefer: Side | None = None


class Setting(BaseModel):
    keys: Annotated[list[str], Field(min_length=1, max_length=5)]
    value: JsonValue


class Turn(BaseModel):
    control: str
    shown: JsonValue
    chosen: JsonValue


class Settings(BaseModel):
    turn: Turn | None = None
    changes: Annotated[list[Setting], Field(max_length=2000)]
    checked: bool = False  # refuse a value that cannot be read, rather than save it


def add_setting_routes(app: Flask, studio: Studio) -> None:
    turns = Turns()

    @app.post("/api/text")
    def replace_text() -> Json:
        new = NewText.model_validate(request.json)
        with studio.changing() as answer:
            studio.config_file.merge(new.text, new.revision, new.prefer)
        return answer | {"sent": revision_of(new.text)}

    @app.post("/api/settings")
    def change_settings() -> Json:
        settings = Settings.model_validate(request.json)
        if not {change.keys[0] for change in settings.changes} <= set(all_keys()):
            raise InputError("no-such-setting")

        def edit(text: str) -> str:
            for change in settings.changes:
                text = with_setting(text, change.keys, change.value)
            if settings.checked:
                keys = {".".join(change.keys) for change in settings.changes}
                _, problems = examined(text, studio.config_file.path, locator=studio.config_file.home)
                if own := [found for found in problems if found.key in keys]:
                    raise InputError(own)
            return text

        if turn := settings.turn:
            return studio.saved(lambda text: turns.turned(turn.control, turn.shown, turn.chosen, text, edit))
        return studio.saved(edit)

    @app.post("/api/retry")
    def retry() -> Json:
        forget_failures()
        return studio.worker.refresh()

    @app.post("/api/<any(undo, redo):way>")
    def travel(way: str) -> Json:
        with studio.config_file.lock:
            (studio.config_file.undo if way == "undo" else studio.config_file.redo)()
            return studio.worker.refresh()


class Drag(BaseModel):
    """From where the symbol lies now."""

    card: Annotated[int, Field(ge=1)]
    symbol: Annotated[int, Field(ge=0)]
    by: tuple[Annotated[float, Field(ge=-5000, le=5000)], Annotated[float, Field(ge=-5000, le=5000)]] = (0, 0)
    turn: Annotated[float, Field(ge=-360, le=360)] = 0
    scale: Annotated[float, Field(ge=0.05, le=20)] = 1


def add_card_routes(app: Flask, studio: Studio) -> None:
    @app.post("/api/move")
    def move() -> Json:
        drag = Drag.model_validate(request.json)
        deck, config = studio.worker.settled()
        outcome = dragged(deck, config, drag.card, drag.symbol, Move(*drag.by, drag.turn, drag.scale))
        keys = ["layout", "moves", str(drag.card), outcome.name]
        answer = studio.saved(lambda text: with_setting(text, keys, outcome.setting))
        return answer | {"notes": problem_list(filter(None, [outcome.remark]))}


class Outcome(NamedTuple):
    name: str
    setting: dict[str, object] | None
    remark: Problem | None


def dragged(deck: Deck, config: Config, number: int, symbol: int, drag: Move) -> Outcome:
    if number > len(deck.cards) or symbol not in deck.design.cards[number - 1]:
        raise InputError("item-gone")
    card = deck.cards[number - 1]
    shown = sources_on(card, deck)
    known = {name: move for name, move in config.layout.moves.get(number, {}).items() if named(name, shown)}
    earlier = wishes_on(number, known, shown).get(symbol)
    done = earlier.move if earlier else Move()
    name = earlier.key.split(".", 3)[3] if earlier else shown[symbol][0].typed_name
    turn = within_half_turn(done.turn + drag.turn)
    scale = min(max(done.scale * drag.scale, _SCALES[0]), _SCALES[1])
    move = Move(done.right + drag.right, done.down + drag.down, turn, scale).part_way(done, 1)
    room = replace(deck.room, gap=deck.room.gap + _ROUNDING, inset=deck.room.inset + _ROUNDING)
    mover, remark = Mover(card, {symbol: Wish("", move, done)}, deck.symbols, room), None
    if move != done and (obstacles := mover.in_the_way(symbol, move)):
        furthest, smaller = mover.ways(symbol)
        if smaller and smaller.scale >= _LEAST_KEPT * done.scale:
            move, remark = smaller, problem("drag-shrunk", obstacles=obstacles)
        else:
            move, remark = (
                furthest or done,
                problem("drag-stopped", obstacles=obstacles, moved=bool(furthest)),
            )
    parts = {"by": [move.right, move.down], "turn": move.turn, "scale": move.scale}
    setting = {key: part for key, part in parts.items() if part not in ([0, 0], int(key == "scale"))}
    return Outcome(name, setting or None, remark)
