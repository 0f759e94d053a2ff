"""The studio's server: who may use it, the page's files, and its state."""

import secrets
from pathlib import Path

from flask import Flask, Response, abort, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from deckprint.apps.assets import files_in, shared_files
from deckprint.apps.server import file_response, local_app
from deckprint.apps.studio.config_file import ConfigFile
from deckprint.apps.studio.deck_routes import add_card_routes, add_setting_routes
from deckprint.apps.studio.list_routes import add_list_routes
from deckprint.apps.studio.lock_routes import add_lock_routes
from deckprint.apps.studio.merging import ConflictError
from deckprint.apps.studio.photo_routes import add_photo_routes
from deckprint.apps.studio.picker import picture_svg, theme_list
from deckprint.apps.studio.preview import PageState
from deckprint.apps.studio.problems import once_each, problem_list, problems_of
from deckprint.apps.studio.scene import Json
from deckprint.apps.studio.symbol_routes import add_file_routes, add_symbol_routes
from deckprint.apps.studio.transfers import MOST_UPLOAD_BYTES
from deckprint.apps.studio.worker import Studio, Worker
from deckprint.config.presets import CUTTERS, SHOPS
from deckprint.messages.languages import LANGUAGE_NAMES, built_in_codes
from deckprint.messages.problems import DeckprintError, problem

_PATIENCE = 20.0  # seconds that a request for news waits for any
_ART_HEADERS = {
    "Cache-Control": "private, max-age=86400",
    "Content-Security-Policy": "sandbox; default-src data:",
}


def page_app(index: str) -> Flask:
    """It serves the studio's files, and takes changes only from a page that it has served."""
    app, token = local_app(), secrets.token_urlsafe(24)
    page = shared_files() | files_in(Path(__file__).parent / "static")
    page[index] = page[index].replace(b"{{token}}", token.encode())
    app.add_url_rule("/", "index", lambda: file_response(page, index))
    app.add_url_rule("/<name>", "file", lambda name: file_response(page, name))
    for kind in (DeckprintError, ValidationError, HTTPException):
        app.register_error_handler(kind, _refusal)

    @app.before_request
    def require_token() -> tuple[Json, int] | None:
        given = request.headers.get("X-Deckprint-Token", "").encode()
        if request.path.startswith("/api/") and not secrets.compare_digest(given, token.encode()):
            return {"problems": problem_list([problem("page-outdated")])}, 403
        return None

    return app


def studio_app(config: Path, has_home: bool = False) -> Flask:
    app, config_file, page_state = page_app("index.html"), ConfigFile(config), PageState()
    worker = app.extensions["worker"] = Worker(config_file, page_state)
    page_state.post(
        shops=[[name, shop.title] for name, shop in SHOPS.items()],
        cutters=[[name, cutter.title] for name, cutter in CUTTERS.items()],
        languages=[[code, name, code in built_in_codes()] for code, name in LANGUAGE_NAMES.items()],
        themes=theme_list(),
        hasHome=has_home,
    )
    app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_BYTES
    app.before_request(worker.start)  # not before, or a port that is taken would end the process beneath it

    @app.get("/art/<key>.svg")
    def art(key: str) -> Response:
        return Response(
            worker.previewer.sprites.svg(key) or abort(404), mimetype="image/svg+xml", headers=_ART_HEADERS
        )

    @app.get("/picture/<path:value>.svg")
    def picture(value: str) -> Response:
        content = picture_svg(value) or abort(404)
        return Response(content, mimetype="image/svg+xml", headers=_ART_HEADERS)

    @app.get("/api/state")
    def state() -> Json:
        return page_state.since(request.args.get("since", 0, int), _PATIENCE)

    studio = Studio(config_file, page_state, worker)
    for add_routes in (
        add_setting_routes,
        add_card_routes,
        add_lock_routes,
        add_photo_routes,
        add_symbol_routes,
        add_list_routes,
        add_file_routes,
    ):
        add_routes(app, studio)
    return app


def _refusal(error: Exception) -> tuple[Json, int]:
    if isinstance(error, ConflictError):
        clashes = [clash._asdict() for clash in error.clashes]
        return {"problems": problem_list([problem("edited-elsewhere")]), "clashes": clashes}, 409
    if isinstance(error, DeckprintError):
        status, problems = 400, once_each(problems_of(error))
    elif isinstance(error, RequestEntityTooLarge):
        status, problems = 413, [problem("upload-too-large", megabytes=MOST_UPLOAD_BYTES // 1_000_000)]
    elif isinstance(error, HTTPException):
        status, problems = error.code or 500, [problem("bad-request", reason=error.description or error.name)]
    else:
        status, problems = 400, [problem("bad-request", reason=str(error))]
    return {"problems": problem_list(problems)}, status
