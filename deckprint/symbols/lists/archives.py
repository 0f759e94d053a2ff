"""Office files and Anki's packages, which are zip archives, read within limits."""

import io
import posixpath
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree

from deckprint.messages.problems import InputError

MOST_BYTES = 50_000_000  # of what is read from one, unpacked
MOST_NESTING = 60  # of XML. A table within a table takes three more
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError, LookupError, SyntaxError,
)  # fmt: skip


class Archive:
    def __init__(self, content: bytes, name: str) -> None:
        self.name, self._zip, self._room = name, zipfile.ZipFile(io.BytesIO(content)), MOST_BYTES
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def read(self, part: str) -> bytes:
        entry = self._parts[part.lower()]
        self._room -= entry.file_size  # zipfile gives no more than an entry declares
        if self._room < 0:
            raise self.too_large()
        return self._zip.read(entry)

    def too_large(self) -> InputError:
        return InputError("list-unpacks-too-large", name=self.name, megabytes=MOST_BYTES // 1_000_000)

    def elements(self, part: str) -> Iterator[ElementTree.Element]:
        """Each when it ends, with no namespace in its tag or its attributes."""
        depth = 0
        for event, element in ElementTree.iterparse(io.BytesIO(self.read(part)), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MOST_NESTING:
                raise InputError("list-nested-too-deep", name=self.name)
            if event == "end":
                element.tag = element.tag.rpartition("}")[2]
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
                yield element

    def tree(self, part: str | None) -> ElementTree.Element:
        """Empty if there is no such part."""
        root = ElementTree.Element("missing")
        for element in self.elements(part) if part and part in self else ():
            root = element
        return root

    def links(self, part: str) -> dict[str, str]:
        """The parts that it refers to, by their ids and by the last word of their types."""
        folder, name = posixpath.split(part)
        return {
            link.attrib[key].rpartition("/")[2]: posixpath.normpath(
                posixpath.join("/", folder, link.attrib["Target"])
            ).lstrip("/")
            for link in self.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
            for key in ("Id", "Type")
        }


@contextmanager
def refusing_damage(name: str, kind: str, *errors: type[Exception]) -> Iterator[None]:
    caught: tuple[type[Exception], ...] = (*_DAMAGE, *errors)
    try:
        yield
    except caught:
        raise InputError("list-file-damaged", name=name, kind=kind) from None
