"""The home screen's server. Each deck that is opened from it gets a studio at an address below it."""

import secrets
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock, Thread
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, abort, redirect, request
from pydantic import BaseModel
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import BaseWSGIServer
from werkzeug.wrappers import Response as AnyResponse

from deckprint.apps.server import listen
from deckprint.apps.studio import decks
from deckprint.apps.studio.app import page_app, studio_app
from deckprint.apps.studio.scene import Json
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest

_CLOSED_AFTER = 180.0  # seconds; an open page asks at least once a minute, even from a tab in the background


class Chosen(BaseModel):
    path: Path


class Home:
    def __init__(self, started_in: Path | None = None) -> None:
        """`started_in` is offered as a place for a deck."""
        self.app, self.started_in = page_app("home.html"), started_in
        self.quit: Callable[[], object] = tuple
        self.visits = 0
        self._secret, self._lock = secrets.token_hex(), Lock()
        self._configs: dict[str, Path] = {}  # by key
        self._studios: dict[str, tuple[Flask, float]] = {}  # likewise, with the time of their last use
        self._home = self.app.wsgi_app
        self.app.wsgi_app = self._dispatch  # type: ignore[method-assign]
        self._add_routes()

    def server(self, port: int | None) -> BaseWSGIServer:
        server = listen(self.app, port)
        self.quit = server.shutdown
        return server

    def close_studios(self, unused_for: float = 0) -> None:
        """Each keeps its pictures in memory, and watches its files."""
        with self._lock:
            idle = [key for key, (_, used) in self._studios.items() if time.monotonic() - used >= unused_for]
            closed = [self._studios.pop(key)[0] for key in idle]
        for studio in closed:
            studio.extensions["worker"].stop()

    def _key(self, config: Path) -> str:
        self._configs[key := digest(self._secret, config)] = config
        return key

    def _dispatch(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self.visits += 1
        _, first, key, *_ = f"{environ.get('PATH_INFO', '')}//".split("/")
        if first != "deck" or key not in self._configs or not self._configs[key].parent.is_dir():
            return self._home(environ, start_response)
        with self._lock:
            studio = (
                self._studios[key][0]
                if key in self._studios
                else studio_app(self._configs[key], has_home=True)
            )
            self._studios[key] = studio, time.monotonic()
        return DispatcherMiddleware(self._home, {f"/deck/{key}": studio})(environ, start_response)

    def _opened(self, config: Path) -> Json:
        self.close_studios(_CLOSED_AFTER)
        decks.remember(config)
        return {"address": f"deck/{self._key(config)}/", "folder": str(config.parent)}

    def _add_routes(self) -> None:
        app = self.app

        @app.get("/api/decks")
        def all_decks() -> Json:
            found = [
                {
                    "name": decks.name_of(config),
                    "path": str(config),
                    "cover": f"cover/{self._key(config)}.png",
                }
                for config in decks.all_decks()
            ]
            return {
                "decks": found,
                "folder": str(decks.decks_folder()),
                "here": self.started_in and str(self.started_in),
            }

        @app.get("/cover/<key>.png")
        def cover(key: str) -> AnyResponse:
            picture = decks.cover(self._configs.get(key) or abort(404))
            return Response(picture, mimetype="image/png") if picture else redirect("../logo.svg")

        @app.get("/deck/<key>/")
        def of_an_earlier_start(key: str) -> AnyResponse:
            return redirect("/")

        @app.get("/api/folder")
        def folder() -> Json:
            usual = next(filter(Path.is_dir, (decks.decks_folder().parent, Path.home())))
            return decks.listing(Path(request.args.get("path") or usual))

        @app.post("/api/new")
        def new_deck() -> Json:
            return self._opened(decks.new_deck())

        @app.post("/api/open")
        def open_deck() -> Json:
            path = Chosen.model_validate(request.json).path.absolute()
            if not path.is_dir() and not (path.is_file() and path.suffix.lower() in decks.SUFFIXES):
                raise InputError("not-a-place-for-a-config", path=path)
            return self._opened(path / decks.CONFIG if path.is_dir() else path)

        @app.post("/api/quit")
        def quit_studio() -> Response:
            response = Response("{}", mimetype="application/json")
            response.call_on_close(Thread(target=self.quit, daemon=True).start)
            return response
