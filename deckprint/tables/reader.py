"""Opening a list, whether it is text or a spreadsheet."""

from pathlib import Path

from deckprint.errors import InputError, problem
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import SPREADSHEET_SUFFIXES
from deckprint.support.files import MOST_TEXT_BYTES, as_text, encoding_of, read_bytes
from deckprint.tables.table import Reading, Table
from deckprint.tables.workbooks import MOST_WORKBOOK_BYTES, read_workbook


def open_list(path: Path, reading: Reading, reporter: Reporter, most: int = MOST_TEXT_BYTES) -> Table | str:
    """A spreadsheet's table, or text that is still to be split."""
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        return read_workbook(read_bytes(path, MOST_WORKBOOK_BYTES), path.name, reading, reporter)
    if reading.sheet:
        raise InputError("text-has-no-sheets", name=path.name)
    content = read_bytes(path, most)
    text, doubtful = as_text(content, path.name, reading.encoding)
    if doubtful:
        reporter.warn_of(
            problem("list-not-unicode", name=path.name, word=doubtful, by_flags=reading.by_flags)
        )
    # A list that was saved again as Unicode outlives the `encoding` that it once needed.
    elif (
        reading.encoding and not reading.encoding.startswith("utf") and encoding_of(content).startswith("utf")
    ):
        reporter.warn_of(problem("encoding-outlived", name=path.name, encoding=reading.encoding))
    return text
