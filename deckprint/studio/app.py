"""The studio's routes."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from flask import Flask, Response, abort, request
from pydantic import BaseModel, Field, JsonValue, ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.serving import BaseWSGIServer

from deckprint.config.keys import all_keys
from deckprint.config.shops import SHOPS
from deckprint.errors import DeckprintError, InputError, problem
from deckprint.studio import downloads, edits
from deckprint.studio.board import Board
from deckprint.studio.problems import problem_list, problems_of
from deckprint.studio.record import ConflictError, Record, revision_of
from deckprint.studio.scene import Json
from deckprint.studio.uploads import MOST_UPLOAD_BYTES, add_picture
from deckprint.studio.worker import Worker
from deckprint.studio.yaml_edit import with_value
from deckprint.web.assets import files_in, shared_files
from deckprint.web.server import file_response, listen, local_app

_PATIENCE = 20.0  # seconds that a request for news waits for any
Index = Annotated[int, Field(ge=0)]


class NewText(BaseModel):
    text: str
    revision: str


class Setting(BaseModel):
    keys: Annotated[list[str], Field(min_length=1, max_length=4)]
    value: JsonValue


class NewWords(BaseModel):
    typed: str


class ItemChange(BaseModel):
    """Replaces or removes an item of `symbols`, as the page saw the list at `revision`."""

    index: Index
    revision: str
    value: JsonValue


class OldItem(BaseModel):
    index: Index
    value: JsonValue


def studio_server(config: Path, port: int | None) -> BaseWSGIServer:
    return listen(studio_app(config), port)


def studio_app(config: Path) -> Flask:
    app, record, board, token = local_app(), Record(config), Board(), secrets.token_urlsafe(24)
    worker = app.extensions["worker"] = Worker(record, board)
    board.post(shops=[[name, shop.title] for name, shop in SHOPS.items()])
    app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_BYTES
    files = shared_files() | files_in(Path(__file__).parent / "static")
    files["index.html"] = files["index.html"].replace(b"{{token}}", token.encode())
    app.add_url_rule("/", "index", lambda: file_response(files, "index.html"))
    app.add_url_rule("/<name>", "file", lambda name: file_response(files, name))
    app.register_error_handler(DeckprintError, _refusal)
    app.register_error_handler(ValidationError, _refusal)
    app.register_error_handler(HTTPException, _refusal)

    @app.before_request
    def require_token() -> tuple[Json, int] | None:
        given = request.headers.get("X-Deckprint-Token", "").encode()
        if request.path.startswith("/api/") and not secrets.compare_digest(given, token.encode()):
            return {"problems": problem_list([problem("page-outdated")])}, 403
        return None

    @app.get("/art/<key>.svg")
    def art(key: str) -> Response:
        headers = {
            "Cache-Control": "private, max-age=86400",
            "Content-Security-Policy": "sandbox; default-src data:",
        }
        return Response(
            worker.previewer.sprites.svg(key) or abort(404), mimetype="image/svg+xml", headers=headers
        )

    @app.get("/api/state")
    def state() -> Json:
        return board.since(request.args.get("since", 0, int), _PATIENCE)

    @app.post("/api/pictures")
    def upload() -> Json:
        name = add_picture(record, request.args.get("name", ""), request.get_data())
        worker.refresh()
        return {"name": name}

    @app.post(f"/api/download/<any({', '.join(downloads.KINDS)}):kind>")
    def download(kind: str) -> Response:
        name, content = downloads.download(record, kind, board)
        return Response(content, mimetype="application/octet-stream", headers={"X-File-Name": quote(name)})

    _add_edit_routes(app, record, worker)
    return app


def _add_edit_routes(app: Flask, record: Record, worker: Worker) -> None:
    def saved(edit: Callable[[str], str], revision: str | None = None) -> Json:
        try:
            text = record.change(edit, revision)
        finally:
            worker.refresh()
        return {"text": text, "revision": revision_of(text)}

    @app.post("/api/text")
    def replace_text() -> Json:
        new = NewText.model_validate(request.json)
        return saved(lambda _: new.text, new.revision)

    @app.post("/api/setting")
    def change_setting() -> Json:
        setting = Setting.model_validate(request.json)
        if setting.keys[0] not in all_keys():
            raise InputError("no-such-setting")
        return saved(lambda text: edits.with_setting(text, setting.keys, setting.value))

    @app.post("/api/words")
    def add_words() -> Json:
        items = edits.typed_items(NewWords.model_validate(request.json).typed)
        return saved(lambda text: edits.with_symbols(text, items))

    @app.post("/api/item")
    def change_item() -> Json:
        change = ItemChange.model_validate(request.json)
        with record.lock:
            old = edits.value_at(record.read(), "symbols", change.index)
            value = edits.changed_item(old, change.value)
            return saved(lambda text: with_value(text, ["symbols", change.index], value), change.revision) | {
                "old": old
            }

    @app.post("/api/restore")
    def restore_item() -> Json:
        old = OldItem.model_validate(request.json)
        return saved(lambda text: edits.with_symbols(text, [old.value], old.index))


def _refusal(error: Exception) -> tuple[Json, int]:
    if isinstance(error, ConflictError):
        status, problems = 409, [problem("edited-elsewhere")]
    elif isinstance(error, DeckprintError):
        status, problems = 400, list(problems_of(error))
    elif isinstance(error, RequestEntityTooLarge):
        status, problems = 413, [problem("upload-too-large", megabytes=MOST_UPLOAD_BYTES // 1_000_000)]
    elif isinstance(error, HTTPException):
        status, problems = error.code or 500, [problem("bad-request", reason=error.description or error.name)]
    else:
        status, problems = 400, [problem("bad-request", reason=str(error))]
    return {"problems": problem_list(problems)}, status
