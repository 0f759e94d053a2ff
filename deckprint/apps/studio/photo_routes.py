"""The routes behind the photo's editor: the photo itself, and the model that answers a click on it."""

import io

from flask import Flask, Response, request

from deckprint.apps.studio.scene import Json
from deckprint.apps.studio.transfers import PageProgress
from deckprint.apps.studio.worker import Studio
from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES, decode
from deckprint.engines.onnx import SAM, require_runtime
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.photos.original import shared_original
from deckprint.system.files import read_bytes
from deckprint.system.published import fetched

_PHOTO_PIXELS = 2000


def add_photo_routes(app: Flask, studio: Studio) -> None:
    config_file = studio.config_file

    def content() -> bytes:
        path = config_file.locator(config_file.read()).existing(request.args.get("value", ""))
        return read_bytes(path, MOST_PICTURE_BYTES)

    @app.get("/api/photo")
    def photo() -> Response:
        """Upright, and in a format that any browser shows."""
        image, stream = decode(content(), _PHOTO_PIXELS).image, io.BytesIO()
        kind = "png" if image.mode == "RGBA" else "jpeg"
        image.save(stream, kind, quality=88, compress_level=1)
        return Response(stream.getvalue(), mimetype=f"image/{kind}")

    @app.post("/api/first-look")
    def first_look() -> Json:
        """The slow part of a click, done while the user is still deciding where."""
        require_runtime()
        finder = Finder()
        if finder.can_point:
            original = shared_original(content())
            finder.segmenter(original, original.box)([(0.5, 0.5)], [1], None)  # which opens the decoder too
        return {"isReady": finder.can_point, "megabytes": SAM.megabytes}

    @app.post("/api/large-model")
    def download_large_model() -> Json:
        require_runtime()
        with PageProgress(studio.page_state, "fetching") as progress:
            fetched(SAM, progress)
        return studio.worker.refresh()
