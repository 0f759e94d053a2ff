"""A list's rows as symbols, and its cells as their faces."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from deckprint.artwork.emoji import emoji_file
from deckprint.artwork.formula_commands import is_formula
from deckprint.errors import Problems, concerning
from deckprint.model import Source, Sources
from deckprint.reporting import Reporter
from deckprint.support.files import Locator
from deckprint.symbols.entries import Entry, Style
from deckprint.symbols.list_pictures import ListPictures
from deckprint.symbols.list_review import ListRow
from deckprint.symbols.word_lists import read_list
from deckprint.vocabulary.names import is_code

Expand = Callable[[Entry, Locator], Iterator[Sources]]
_MOST_FAULTY_ROWS = 100  # more would only take time to find


class RowFaces(tuple[Source, ...]):
    """A symbol's faces, which know the row of a list that they come from."""

    row: ListRow


def list_symbols(
    path: Path, entry: Entry, locator: Locator, reporter: Reporter, expand: Expand
) -> Iterator[Sources]:
    """Pictures in a list are looked for beside it."""
    beside = replace(locator, base=path.parent, in_list=True)
    words = read_list(path, entry.reading, reporter)
    pictures = ListPictures(words, beside, reporter)
    problems = Problems()
    for row in words.rows:
        name = row.cell(words.name_column) if words.name_column else None
        style = {**entry.style, "name": name} if name else entry.style
        with problems.gather(), concerning(subject=path.name):
            by_column = {
                column: source
                for column, cell in words.faces(row).items()
                for sources in expand(_cell(cell, pictures.path(cell, column), style, entry), beside)
                for source in sources
            }
            faces = RowFaces(by_column.values())
            faces.row = ListRow(
                path.name,
                entry.key,
                row.number,
                tuple(by_column),
                tuple(row.cells),
                words.key_column,
                words.heading,
            )
            yield faces
        if len(problems) > _MOST_FAULTY_ROWS:
            break
    problems.raise_any()


def _cell(cell: str, picture: str | None, style: Style, listed: Entry) -> Entry:
    if picture:
        return Entry("path", picture, style)
    if not listed.reading.as_typed and is_formula(cell):
        return Entry("math", cell, style)
    is_emoji = emoji_file(cell) or (is_code(cell) and not listed.reading.as_typed)
    return Entry("guess" if is_emoji else "text", cell, style)
