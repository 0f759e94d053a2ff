"""Serving a page to this computer alone."""

import logging
import socket
import webbrowser
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from threading import Thread

from flask import Flask, Response, abort, request
from werkzeug.serving import BaseWSGIServer, make_server

from deckprint.messages.problems import InputError

HOST = "127.0.0.1"
# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def local_app() -> Flask:
    """An app that answers only to its own address, so that no web site can reach it through a browser."""
    app = Flask(__name__, static_folder=None)

    @app.before_request
    def refuse_strangers() -> None:
        port = request.environ["SERVER_PORT"]
        hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"http://{host}"):
            abort(403, "deckprint answers only at the address that it printed.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app


def file_response(files: Mapping[str, bytes], name: str) -> Response:
    if name not in files:
        abort(404)
    return Response(files[name], mimetype=_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"))


def listen(app: Flask, port: int | None, usual_port: int = 0) -> BaseWSGIServer:
    """On `port`; without one, on the usual port if it is free, and otherwise on any."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    for candidate in (usual_port, 0) if port is None else (port,):
        try:
            with socket.create_server((HOST, candidate)) as listener:
                return make_server(HOST, candidate, app, threaded=True, fd=listener.fileno())
        except OSError as error:
            cause = error.strerror
    raise InputError("port-unavailable", port=port, reason=cause)


def address_of(server: BaseWSGIServer) -> str:
    return f"http://{HOST}:{server.socket.getsockname()[1]}/"


def serve(server: BaseWSGIServer, announce: Callable[[str], None], open_browser: bool) -> None:
    """Until Ctrl+C."""
    announce(address_of(server))
    if open_browser:
        Thread(target=webbrowser.open, args=(address_of(server),), daemon=True).start()
    server.serve_forever()
