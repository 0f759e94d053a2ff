"""A file's name as a caption, without what cameras, apps and file managers put in it."""

import re
from collections.abc import Sequence

from deckprint.drawing.emoji import emoji_file

CAMERAS = "img|imgp|imag|mvimg|cimg|dsc[nf]?|dcim|dcp|mg|pxl|pano|vid|pict|hpim|gopr|dji|mmexport|fb.img"
# These are also words and names, so they count only before a long number.
_APPS = "p[a-c]?|sam(?=_)|wp|win|signal|snapchat|received|inshot|resized|kakaotalk|line|viber.image|burst"
_PLAIN = "image|images|photo|picture|pic|foto|bild|imagen|immagine|scan|scanned.(?:image|document)|download"
_ANNOUNCED = (
    "screen.?shot|screen.?capture|bildschirmfoto|capture.d.[ée]cran|captura.de.(?:pantalla|tela)|schermata|"
    "schermafbeelding|zrzut.ekranu|whatsapp.\\w+?|photo.on|pasted.image|camscanner|adobe.scan|chatgpt.image|"
    "pexels|istockphoto|shutterstock"
)
_GAP = r"[\W_]"
# What editors, cameras and file managers append.
_TAGS = (
    "wa|hdr|mp|raw|portrait|night|pano|burst|cover|original|edit(?:ed)?|effects|cropped|resized|scaled|copy|"
    "kopie|copie|copia|removebg|preview|ios|pro|at|[ap]m|jpe?g|png|heic|[a-z](?![a-z])"
)
_TAIL = rf"(?:{_GAP}|\d|{_TAGS})*+"
_MADE_UP = re.compile(
    "|".join(
        [
            rf"_?(?:{CAMERAS}){_GAP}?e?\d{_TAIL}",
            rf"(?:{_APPS}){_GAP}?\d(?:[-_]?\d){{5}}{_TAIL}",
            rf"sam_\d{{4}}{_TAIL}",
            rf"(?:{_PLAIN}){_GAP}*\d{_TAIL}",
            rf"(?:{_ANNOUNCED})(?:{_GAP}.*)?\d.*",
            rf"(?:untitled|unnamed|screenshot|fullsizerender){_TAIL}",
            rf"(?:\d(?:[-_. ]?\d){{6}}|0\d{{3}}){_TAIL}",  # dates and serial numbers
            r".*[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}.*",  # UUIDs
            rf"(?=[a-f]*\d)[\da-f]{{12,}}+{_TAIL}",  # hashes
            r"(?=(?:[a-z]*+\d++){4})[a-z\d]{15,}",  # other random letters and digits
        ]
    ),
    re.IGNORECASE,
)

_CAMERAS_PART = re.compile(rf"^_?(?:{CAMERAS})[-_ ]?e?\d{{3}}[-_\d]*[-_ ]+", re.IGNORECASE)
_COPY = "copy|kopie|copie|copia|cópia|kopia"
_APPENDED = re.compile(
    rf"(?: ?\(\d{{1,2}}\)| - (?:{_COPY})|(?<=\w) (?:{_COPY}) \d|-removebg-preview|-edited|\.(?:jpe?g|png|heic))+$",
    re.IGNORECASE,
)
_CODE_POINTS = re.compile(
    r"(?:emoji_u|u\+?)?((?:1f[\da-f]{3}|[23][\da-f]{3})(?:[-_][\da-f]{4,5})*)", re.IGNORECASE
)


def is_made_up(stem: str) -> bool:
    return bool(_MADE_UP.fullmatch(stem))


def file_caption(stem: str) -> str:
    """Empty if no person chose any of it. Hyphens stay, as Jean-Pierre needs his."""
    if is_made_up(stem):
        return ""
    chosen = _APPENDED.sub("", _CAMERAS_PART.sub("", stem))
    return " ".join(chosen.replace("_", " ").split()) or stem


def emoji_by_file(stems: Sequence[str]) -> dict[str, str]:
    """Sets of emoji name their files by number, as in 1f344.svg. Among other names, 2600 may be meant."""
    found = {stem: sign for stem in stems if emoji_file(sign := _spelled_by(stem))}
    return found if 2 * len(found) > len(stems) else {}


def _spelled_by(stem: str) -> str:
    codes = _CODE_POINTS.fullmatch(stem)
    return "".join(chr(int(code, 16)) for code in re.split("[-_]", codes[1])) if codes else ""
