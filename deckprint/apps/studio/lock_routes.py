"""The routes that lock the deck, put a new picture in a symbol's places, and put the old one back."""

from pathlib import PurePosixPath

from flask import Flask, request
from pydantic import BaseModel

from deckprint.apps.commands.lock import lock_as_it_is
from deckprint.apps.studio import edits
from deckprint.apps.studio.edits import items_in, value_at, with_setting
from deckprint.apps.studio.scene import Json
from deckprint.apps.studio.symbol_routes import keep_themes_size
from deckprint.apps.studio.transfers import add_beside, require_picture, safe_name
from deckprint.apps.studio.worker import Studio
from deckprint.messages.problems import InputError
from deckprint.model import Source
from deckprint.system.cache import digest

_REPLACEMENTS = "replacements"  # with a folder for each picture that was replaced


class Locking(BaseModel):
    locked: bool


class TakenOut(BaseModel):
    name: str  # under `pictures.overrides`


def add_lock_routes(app: Flask, studio: Studio) -> None:
    config_file = studio.config_file

    @app.post("/api/lock")
    def lock() -> Json:
        with studio.changing() as answer:
            if Locking.model_validate(request.json).locked:
                lock_as_it_is(config_file.config())
            else:
                config_file.lock_file.unlink(missing_ok=True)
            config_file.change(lambda text: with_setting(text, ["lock", "replace"], None))
        return answer

    @app.post("/api/replace")
    def replace_symbol() -> Json:
        """`old` is its name in the config, `override` its key among the overrides, and `item` where it is listed."""
        name, content, old = request.args.get("name", ""), request.get_data(), request.args.get("old", "")
        override, index = request.args.get("override"), request.args.get("item", type=int)
        require_picture(name, content)
        deck, config = studio.worker.settled()
        faces = [face for symbol in deck.levels[0].symbols for face in symbol.faces]
        if twin := next(
            (one for one in faces if one.content_hash == digest(content) and not one.source.part), None
        ):
            raise InputError("upload-repeated", name=twin.source.label)
        if not (gone := next((face.source for face in faces if face.source.typed_name == old), None)):
            raise InputError("item-gone")
        taken = {*config.pictures.overrides, *(alias for face in faces for alias in face.source.aliases)}
        is_whole_item = request.args.get("whole") == "true" or old.startswith(f"{_REPLACEMENTS}/")
        with studio.changing() as answer:
            if not config_file.lock_file.exists():
                keep_themes_size(config_file, 1)
                lock_as_it_is(config_file.config())
            folder = (
                str(PurePosixPath(old).parent)
                if old.startswith(f"{_REPLACEMENTS}/")
                else _folder_for(override or old)
            )
            path = add_beside(config_file, folder, _unmistakable(safe_name(name), taken), content)
            item = _item_for(path, PurePosixPath(safe_name(name)).stem, gone)

            def edit(text: str) -> str:
                text = (
                    edits.with_symbols(text, [edits.CLASSIC]) if value_at(text, "symbols") is None else text
                )
                if is_whole_item and index is not None and 0 <= index < len(items_in(text)):
                    text = edits.with_item_changed(text, index, item)
                else:
                    # Before the item that the old one came from, it stays in a deck that has no room for all.
                    text = edits.with_symbols(_without(text, old, override), [item], index)
                return edits.with_replacement(text, old, path)

            config_file.change(edit)
        return answer

    @app.post("/api/put-back")
    def put_back() -> Json:
        name = TakenOut.model_validate(request.json).name

        def edit(text: str) -> str:
            for index, item in reversed(list(enumerate(items_in(text)))):
                path = item.get("file") if isinstance(item, dict) else item
                if isinstance(path, str) and path.startswith(f"{_folder_for(name)}/"):
                    text = edits.without_replacement(edits.with_item_changed(text, index, None), path)
            return with_setting(text, ["pictures", "overrides", name, "skip"], None)

        return studio.saved(edit)


def _folder_for(name: str) -> str:
    return f"{_REPLACEMENTS}/{safe_name(name.replace('/', ' '))}"


def _unmistakable(name: str, taken: set[str]) -> str:
    """An override names every file that is called so, in any folder."""
    path = PurePosixPath(name)
    while {path.name, path.stem} & taken:
        path = path.with_stem(f"{path.stem} (new)")
    return path.name


def _item_for(path: str, name: str, gone: Source) -> object:
    own = {"name": name} if PurePosixPath(path).stem != name else {}
    own |= {"crop": "head"} if gone.record().get("crop") == "head" else {}
    return {"file": path, **own} if own else path


def _without(text: str, old: str, override: str | None) -> str:
    if override:
        return with_setting(text, ["pictures", "overrides", override, "skip"], True)
    names = value_at(text, "design", "left_over") or []
    return with_setting(
        text, ["design", "left_over"], [*(names if isinstance(names, list) else [names]), old]
    )
