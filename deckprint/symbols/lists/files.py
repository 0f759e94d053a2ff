"""Opening a list, whatever its format."""

import re
from collections.abc import Sequence
from pathlib import Path

from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.tables import Reading, Table
from deckprint.system.file_kinds import SPREADSHEET_SUFFIXES
from deckprint.system.files import MOST_TEXT_BYTES, WESTERN, as_text, encoding_of, read_bytes

MOST_FILE_BYTES = 100_000_000  # with its pictures and sounds
_MOST_XLS_BYTES = 50_000_000
_MOST_MARKDOWN_BYTES = 1_000_000
# On a short list, chardet would as soon read "cafÈ" as "café".
_MISSPELLED = re.compile("[a-z][À-ÖØ-ÞŠŽŸ]|\ufffd")
_WESTERN_ALPHABETS = (
    "äöüßé",
    "àâçéèêëîïôùûüœ",
    "áéíóúñü",
    "àèéìòù",
    "áéíóúëïö",
    "àáâãçéêíóôõú",
    "åäöé",
    "æøåé",
)
_PLAIN = re.compile(
    r"[\0-\x7f’‘“”„…«»€£°×÷½¼¾•´\xa0]|(?<!\w)[–—]|[–—](?![^\W\d])|¿(?=.{0,99}\?)|¡(?=.{0,99}!)"
)
_CROWDED = re.compile(r"[À-ÿ]{3}")
# What Excel writes, on Windows and on a Mac, where these languages are spoken.
_OLD_ENCODINGS = {
    "en de fr es it nl pt ca gl eu da sv no nb nn fi is ga id sw af": ("cp1252", "mac-roman"),
    "pl cs sk hu sl hr bs ro": ("cp1250", "mac-latin2"),
    "ru uk be bg mk sr": ("cp1251", "mac-cyrillic"),
    "el": ("cp1253",), "tr": ("cp1254",), "he": ("cp1255",), "ar fa": ("cp1256",), "et lt lv": ("cp1257",),
    "th": ("cp874",), "ja": ("cp932",), "ko": ("cp949",), "zh": ("gb18030", "big5hkscs"),
}  # fmt: skip


def open_list(path: Path, reading: Reading, reporter: Reporter, most: int = MOST_TEXT_BYTES) -> Table | str:
    """A table, or plain text that is still to be split. A format's reader is loaded only when it is needed."""
    name, suffix = path.name, path.suffix.lower()
    if suffix in SPREADSHEET_SUFFIXES:
        from deckprint.symbols.lists.spreadsheets import read_workbook

        content = read_bytes(path, _MOST_XLS_BYTES if suffix == ".xls" else MOST_FILE_BYTES)
        return read_workbook(content, name, reading, reporter)
    if reading.sheet:
        raise InputError("text-has-no-sheets", name=name)
    if suffix == ".apkg":
        from deckprint.symbols.lists.anki_packages import package_rows

        return Table(package_rows(read_bytes(path, MOST_FILE_BYTES), name))
    if suffix == ".docx":
        from deckprint.symbols.lists.documents import word_rows

        return Table(word_rows(read_bytes(path, MOST_FILE_BYTES), name))
    if suffix == ".md":
        from deckprint.symbols.lists.documents import markdown_rows

        return Table(
            markdown_rows(_text(read_bytes(path, _MOST_MARKDOWN_BYTES), name, reading, reporter), name)
        )
    return _text(read_bytes(path, most), name, reading, reporter)


def _text(content: bytes, name: str, reading: Reading, reporter: Reporter) -> str:
    allowed = _old_encodings(content, reading.languages)
    text, guessed_word = as_text(content, name, reading.encoding, allowed or WESTERN)
    if guessed_word and (not allowed or "\ufffd" in text):
        row = text[: text.index(guessed_word)].count("\n") + 1
        raise InputError("list-not-unicode", name=name, row=row, word=guessed_word, by_flags=reading.by_flags)
    if guessed_word:
        reporter.note_of(problem("list-in-old-encoding", name=name, word=guessed_word))
    # A list that was saved again as Unicode outlives the `encoding` that it once needed.
    elif (
        reading.encoding and not reading.encoding.startswith("utf") and encoding_of(content).startswith("utf")
    ):
        reporter.warn_of(problem("encoding-outlived", name=name, encoding=reading.encoding))
    return text


def _old_encodings(content: bytes, languages: Sequence[str]) -> list[str]:
    """Those that the deck's languages allow. English says nothing of accents, so they must all be one language's."""
    bases = {tag.partition("-")[0].lower() for tag in languages} - {"en"}
    groups = (some for group, some in _OLD_ENCODINGS.items() if (bases or {"en"}) & set(group.split()))
    texts = {one: content.decode(one, "replace") for some in groups for one in some}
    spelled = [one for one, text in texts.items() if not _MISSPELLED.search(text)]
    if bases:
        return spelled or list(texts)
    accents = {
        one: set(_PLAIN.sub("", texts[one]).lower()) for one in spelled if not _CROWDED.search(texts[one])
    }
    return [
        one for one, own in accents.items() if any(own <= set(alphabet) for alphabet in _WESTERN_ALPHABETS)
    ]
