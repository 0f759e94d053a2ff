"""The site's files: the deck, and the designs and layouts for decks that players make on their own device.

Every address in them is relative, so that the site works from any folder of any host.
"""

import hashlib
import html
import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from deckprint.apps.assets import files_in, shared_files, sprite, sprite_box
from deckprint.apps.game.stock import filler_faces, stock
from deckprint.deck.reading import StoredDeck
from deckprint.deck.writing import deck_json, stored_level
from deckprint.drawing import curves
from deckprint.drawing.clipping import clipped
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.shapes import Box, Drawing, Page, Shape, Stamp, fitted
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image
from deckprint.drawing.writers.png import credit_chunk
from deckprint.drawing.writers.svg import path_data
from deckprint.messages.languages import ENGLISH, Language
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import CardStyle, Deck, Design, Face, Symbol
from deckprint.print.cards import edge_plates, front, pile_dots
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.system.cache import digest
from deckprint.system.folders import File
from deckprint.system.threads import in_parallel
from deckprint.system.units import MM_PER_INCH

MOST_SYMBOLS = 1200
_SPRITE_PIXELS = 400
_IMAGE = "art/card.svg"
_ICON_GROUND, _PAGE_GROUND = "#3547b8", "#f1ede5"

SITE_FOLDER = "web/"

SIZES = (192, 512)
_PAGE = Box(0, 0, 100, 100)
_SAFE = _PAGE.grown(-11)  # phones cut an icon to a shape of their own


def require_playable_size(design: Design) -> None:
    if max(design.symbol_count, len(design.cards)) > MOST_SYMBOLS:
        raise InputError("too-large-to-play", "output.formats", deck=design.parameters, most=MOST_SYMBOLS)


def site_files(
    deck: Deck, style: CardStyle, deck_json: bytes, language: Language, reporter: Reporter
) -> dict[str, bytes]:
    files = shared_files() | files_in(Path(__file__).parent / "static")
    fillers, own = filler_faces(language), (face for symbol in deck.symbols for face in symbol.faces)
    arts = {_address(face): face.art for face in (*fillers, *own)}
    if style.image:
        files[_IMAGE] = sprite(_image_on_card(deck, style), 2 * _SPRITE_PIXELS)
    files |= zip(arts, in_parallel(lambda art: sprite(art, _SPRITE_PIXELS), arts.values()), strict=True)
    files |= icon_files(
        Drawing.of([front(deck, deck.cards[0], style).within(deck.room.shape.path())]), _ICON_GROUND
    )
    files["deck.js"] = _script("deck", _playable(json.loads(deck_json), deck, style))
    files["stock.js"] = _script("stock", stock(list(map(_filler, fillers)), reporter))
    files["app.webmanifest"] = json.dumps(_manifest(deck.name), indent=1).encode()
    files["texts.js"] = _script(
        "texts", {"code": language.code, "texts": language.texts, "forms": language.plural_forms()}
    )
    # Any change to any file changes the worker, and that is what makes browsers fetch the new deck.
    worker = files.pop("worker.js")
    version = digest(worker, *files.values())
    files["index.html"] = _filled_in(
        files["index.html"],
        name=deck.name,
        language=language.code,
        noscript=language.say("This game needs JavaScript."),
        version=version,
    )
    hashes = {name: hashlib.sha256(content).hexdigest()[:16] for name, content in files.items()}
    header = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(hashes)};\n"
    # In braces, so that a worker that is cut short is a syntax error and never takes over.
    return files | {"worker.js": b"{" + header.encode() + worker + b"}\n"}


def _address(face: Face) -> str:
    return f"art/{face.art.key[:12]}.svg"


def _filler(face: Face) -> dict[str, object]:
    place = {"box": sprite_box(face.art), "anchor": face.anchor, "span": face.span}
    return {"name": face.source.name, "url": _address(face), **place, "round": False}


def _filled_in(page: bytes, **texts: str) -> bytes:
    filled = re.sub(r"\{\{(\w+)\}\}", lambda found: html.escape(texts[found[1]]), page.decode())
    return filled.encode(errors="replace")


def _playable(record: dict[str, Any], deck: Deck, style: CardStyle) -> dict[str, object]:
    """deck.json with the artwork's addresses added, and without the settings and the paths of the sources."""
    symbols = [
        {
            "name": stored["name"],
            **_word(symbol),
            "faces": [
                {
                    "name": own["source"]["name"],
                    "url": _address(face),
                    "box": sprite_box(face.art),
                    **{key: own[key] for key in ("anchor", "span", "outline")},
                }
                for own, face in zip(stored["faces"], symbol.faces, strict=True)
            ],
        }
        for stored, symbol in zip(record["symbols"], deck.symbols, strict=True)
    ]
    shape = deck.room.shape
    ground = [{"d": path_data(shape.path()), "fill": style.edge_color}]
    ground += (
        [{"d": path_data(shape.path(-style.border_width)), "fill": style.background}] if style.border else []
    )
    outlines = [[[round(x, 3), round(y, 3)] for x, y in outline["points"]] for outline in record["outlines"]]
    kept = {key: record[key] for key in ("name", "credits", "design", "room", "cards")}
    # Best times are stored under the identity, so an unsplit deck's must never change.
    split = [deck.design.first_pile] if deck.design.first_pile else []
    identity = digest(deck.design.cards, [symbol.name for symbol in deck.symbols], *split)
    return kept | {
        "image": style.image and {"url": _IMAGE, "box": sprite_box(_image_on_card(deck, style))},
        "dots": _dots(shape, style) if deck.design.first_pile else None,
        "id": identity,
        "depth": len(deck.levels),
        "ground": ground,
        "symbols": symbols,
        "outlines": outlines,
    }


def _dots(shape: CardShape, style: CardStyle) -> list[dict[str, object]]:
    """The second pile's dots, on the plates that they have in print."""
    stamps = (plate for plate in edge_plates(1, True, shape, style) if isinstance(plate, Stamp))
    plates = (item for stamp in stamps if isinstance(stamp.art, Drawing) for item in stamp.art.items)
    layers = (*plates, pile_dots(shape, style))
    return [{"d": path_data(one.path), "fill": one.fill} for one in layers if isinstance(one, Shape)]


def _word(symbol: Symbol) -> dict[str, object]:
    """What the game may speak. Only the first word, since a list's later columns may be translations."""
    word = next((face.source for face in symbol.faces if face.source.word), None)
    return {"word": {"text": word.value, "language": word.language or ENGLISH.code}} if word else {}


def _image_on_card(deck: Deck, style: CardStyle) -> Drawing:
    return Drawing.of(
        [clipped(tuple(filter(None, [style.image])), deck.room.shape.path(-style.border_width))]
    )


def _script(name: str, data: object) -> bytes:
    """A script, because a page that is opened from disk may not fetch JSON."""
    return f"deckprint.{name} = {json.dumps(data, separators=(',', ':'))};\n".encode()


def _manifest(name: str) -> dict[str, object]:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in SIZES
        for purpose in ("any", "maskable")
    ]
    colors = {"background_color": _PAGE_GROUND, "theme_color": _PAGE_GROUND}
    return {"name": name, "start_url": "./", "scope": "./", "display": "standalone", "icons": icons, **colors}


def prepare_web(job: Job) -> Output:
    require_playable_size(job.design)

    def files(printables: Printables) -> Iterator[File]:
        deck = replace(printables.deck, name=printables.stationery.title)
        levels = list(map(stored_level, deck.levels))
        record = deck_json(
            StoredDeck({}, Path(), [], None, levels, name=deck.name, credits=printables.credits),
            None,
        )
        site = site_files(
            deck,
            job.settings.card.style,
            record,
            job.settings.stationery.language,
            printables.reporter,
        )
        return ((SITE_FOLDER + name, content) for name, content in site.items())

    return Output(files)


def icon_files(card: Drawing, ground: str) -> dict[str, bytes]:
    page = Page(100, 100, (Shape(curves.rectangle(_PAGE.grown(1)), ground), fitted(card, _SAFE)))
    largest = page_image(page, Images(page.items, SIZES[-1] / 100 * MM_PER_INCH), (SIZES[-1], SIZES[-1]))
    files = {}
    for size in SIZES:
        stream = io.BytesIO()
        largest.resize((size, size), Image.Resampling.LANCZOS).quantize(256).save(
            stream, "PNG", pnginfo=credit_chunk(page)
        )
        files[f"icon-{size}.png"] = stream.getvalue()
    return files
