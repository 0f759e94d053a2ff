"""Files on their way in and out."""

import io
from pathlib import PurePosixPath
from urllib.parse import quote

from flask import Flask, Response, request

from deckprint.artwork.decode import MOST_PICTURE_BYTES, decode
from deckprint.artwork.fonts import find_font
from deckprint.errors import InputError
from deckprint.studio import downloads
from deckprint.studio.edits import value_at, with_setting
from deckprint.studio.routes import Desk
from deckprint.studio.scene import Json
from deckprint.studio.sizing import keep_themes_size
from deckprint.studio.symbol_edits import items_in, with_symbols
from deckprint.studio.uploads import add_beside, add_picture, require_picture
from deckprint.support.files import read_bytes
from deckprint.writers.inks import Separation

_GROUPS, _MASKS, _OTHERS = "group-photos", "masks", "artwork"
_PHOTO_PIXELS = 2000
_PICTURE_KEYS = ("back.image", "card.image.file", "title.picture")


def add_to(app: Flask, desk: Desk) -> None:
    record = desk.record

    def upload() -> tuple[str, bytes]:
        return request.args.get("name", ""), request.get_data()

    @app.post("/api/pictures")
    def add_a_picture() -> Json:
        with desk.changing() as answer:
            answer["replaces_built_in"] = value_at(record.read(), "symbols") is None
            keep_themes_size(record, 1)
            saved = add_picture(record, *upload())
        return answer | {"name": saved.name}

    @app.post("/api/group")
    def add_group_photo() -> Json:
        """A new one, or with `value`, one that is among the symbols."""
        with desk.changing() as answer:
            if not (path := request.args.get("value")):
                require_picture(*upload())
                path = add_beside(record, _GROUPS, *upload())
            if {"heads": path} in items_in(record.read()):
                raise InputError("upload-repeated", name=PurePosixPath(path).name)
            answer["replaces_built_in"] = value_at(record.read(), "symbols") is None
            keep_themes_size(record, 1)
            record.change(lambda text: with_symbols(text, [{"heads": path}]))
        return answer

    @app.post("/api/file")
    def add_a_file() -> Json:
        """For a setting, a word's picture or a mask. `keys` say which."""
        keys = request.args.getlist("keys")
        key, is_mask = ".".join(keys), keys[:2] + keys[3:] == ["pictures", "overrides", "mask"]
        is_picture = is_mask or key in _PICTURE_KEYS or (len(keys) == 3 and keys[:2] == ["text", "pictures"])
        if not is_picture and key not in ("print.profile", "text.font"):
            raise InputError("no-such-setting")
        with desk.changing() as answer:
            if is_picture:
                require_picture(*upload())
            path = add_beside(record, _MASKS if is_mask else _OTHERS, *upload())
            if key == "print.profile":
                Separation(record.home.existing(path), None)
            if key == "text.font":
                find_font(path, record.home)
            record.change(lambda text: with_setting(text, keys, path))
        return answer

    @app.get("/api/photo")
    def photo() -> Response:
        """Upright, and in a format that any browser shows."""
        path = record.locator(record.read()).existing(request.args.get("value", ""))
        image, stream = decode(read_bytes(path, MOST_PICTURE_BYTES), _PHOTO_PIXELS).image, io.BytesIO()
        kind = "png" if image.mode == "RGBA" else "jpeg"
        image.save(stream, kind, quality=88, compress_level=1)
        return Response(stream.getvalue(), mimetype=f"image/{kind}")

    @app.post(f"/api/download/<any({', '.join(downloads.KINDS)}):kind>")
    def download(kind: str) -> Response:
        name, content = downloads.download(record, kind, desk.board)
        return Response(content, mimetype="application/octet-stream", headers={"X-File-Name": quote(name)})
