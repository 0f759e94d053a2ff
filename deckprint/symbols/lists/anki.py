"""Anki's exports as text, and the markup in the fields of flashcards."""

import html
import re
from dataclasses import dataclass

from deckprint.config.values import NAMED_DELIMITERS

_DIRECTIVES = re.compile(
    r"\s*(?:#(?:separator|html|tags|columns|notetype|deck|if matches|[\w ]+ column):.*\n+)+", re.IGNORECASE
)
_HOUSEKEEPING = ("guid", "notetype", "deck", "tags")
_SOUND = re.compile(r"\[sound:[^\]]*\]|\[anki:play:[^\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")
IMAGE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]+)"|'([^']+)'|([^\s>]+))[^<>]*>""", re.IGNORECASE)
_UNSEEN = re.compile(r"<(style|script|rt|rp)\b.*?</\1>|<!--.*?-->", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][a-z0-9]*(\s+[\w-]+=[^<>]*)?\s*/?>", re.IGNORECASE)
# A lone "<b>" or "&amp;" may be a symbol in a lesson on HTML; these are not.
_BOLD = re.compile(r"(?<!\w)\*\*(\w[^*]*)\*\*(?!\w)")  # Markdown's, in a list from a chat or a web page
_SURE_MARKUP = re.compile(
    rf"{_BOLD.pattern}|[^<>]</[a-z]+>|\S<br ?/?>|\S&nbsp;|&nbsp;\S|<img [^<>]*src=|{_SOUND.pattern}"
)
# A reading follows its characters, and a space before them marks where they begin.
_FURIGANA = re.compile(
    r" ?([\u3005-\u30ff\u3400-\u9fff０-９0-9]*[\u3005\u3400-\u9fff０-９0-9])\[[\u3041-\u30ff]+\]"
)


@dataclass(frozen=True)
class Export:
    text: str  # with empty lines in place of the directives
    delimiter: str | None
    is_html: bool | None
    housekeeping: frozenset[int]  # columns, counted from 1
    titles: str  # of the columns, with the delimiter between them


def anki_export(text: str) -> Export | None:
    if not (head := _DIRECTIVES.match(text)):
        return None
    said = {key.lower(): value for key, value in re.findall(r"(?m)^#([\w ]+):(.*)", head[0])}
    separator = said.get("separator", "")
    # A spreadsheet pads these lines with separators when it saves the file again.
    words = {key: value.strip(",;\t ").lower() for key, value in said.items()}
    columns = (words.get(f"{kind} column", "") for kind in _HOUSEKEEPING)
    return Export(
        "\n" * head[0].count("\n") + text[head.end() :],
        NAMED_DELIMITERS.get(words.get("separator", ""), separator[:1] or None),
        {"true": True, "false": False}.get(words.get("html", "")),
        frozenset(int(column) for column in columns if re.fullmatch(r"[0-9]{1,4}", column)),
        said.get("columns", ""),
    )


def has_markup(cell: str) -> bool:
    return bool(_SURE_MARKUP.search(cell) or _FURIGANA.search(cell))


def without_markup(cell: str, is_html: bool) -> str:
    """The words that Anki would show; for a field with only a picture, its file's name."""
    cell = _FURIGANA.sub(r"\1", _CLOZE.sub(r"\1", _SOUND.sub("", cell)))
    if not is_html:
        return cell.strip()
    cell = _BOLD.sub(r"\1", cell)
    words = html.unescape(_TAG.sub("", _BREAK.sub(" ", _UNSEEN.sub("", cell)))).split()
    image = IMAGE.search(cell)
    return html.unescape("".join(image.groups(""))) if image and not words else " ".join(words)
