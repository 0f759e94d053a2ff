"""A file's name as a caption, without what cameras and file managers put in it."""

import re
from collections.abc import Sequence

from deckprint.artwork.emoji import emoji_file
from deckprint.extras.made_up_names import CAMERAS, is_made_up

_CAMERAS_PART = re.compile(rf"^_?(?:{CAMERAS})[-_ ]?e?\d{{3}}[-_\d]*[-_ ]+", re.IGNORECASE)
_COPY = "copy|kopie|copie|copia|cópia|kopia"
_APPENDED = re.compile(
    rf"(?: ?\(\d{{1,2}}\)| - (?:{_COPY})|(?<=\w) (?:{_COPY}) \d|-removebg-preview|-edited|\.(?:jpe?g|png|heic))+$",
    re.IGNORECASE,
)
_CODE_POINTS = re.compile(
    r"(?:emoji_u|u\+?)?((?:1f[\da-f]{3}|[23][\da-f]{3})(?:[-_][\da-f]{4,5})*)", re.IGNORECASE
)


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
