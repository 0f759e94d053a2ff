"""A thin layer over reportlab's document objects.

Its canvas is not used: forms made there lose their colour spaces, and every page names an unembedded font.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import filterfalse
from typing import Any

from reportlab.pdfbase import pdfdoc
from zlib_ng import zlib_ng

PdfValue = Any  # a number, or one of reportlab's objects, which have no types

TRUE: PdfValue = pdfdoc.PDFtrue


@cache  # reportlab checks every letter
def name(word: str) -> PdfValue:
    return pdfdoc.PDFName(word)


def string(text: str) -> PdfValue:
    without_surrogates = text.encode("utf-8", "replace").decode()
    return pdfdoc.PDFString(without_surrogates, enc="auto" if text.isascii() else "utf_16_be")


def array(values: Iterable[PdfValue]) -> PdfValue:
    return pdfdoc.PDFArrayCompact(values)


def dictionary(**entries: PdfValue) -> PdfValue:
    """Entries that are None are left out."""
    made = pdfdoc.PDFDictionary({key: value for key, value in entries.items() if value is not None})
    made.multiline = False
    return made


class Document:
    """The methods that add an object return a reference to it."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._streams: dict[tuple[bytes, bytes], PdfValue] = {}
        self._resources: dict[str, bytes] = {}
        self._tree = dictionary(Type=name("Pages"))
        self._tree_reference = self.add(self._tree)
        self._pages: list[PdfValue] = []

    def add(self, value: PdfValue) -> PdfValue:
        return self._document.Reference(value)

    def add_stream(self, content: bytes, **entries: PdfValue) -> PdfValue:
        return self.add_raw_stream(zlib_ng.compress(content), Filter=name("FlateDecode"), **entries)

    def add_raw_stream(self, content: bytes, **entries: PdfValue) -> PdfValue:
        """The content as it is. Equal streams are stored once."""
        spelled = {key: self._spelled(value) for key, value in entries.items() if value is not None}
        head = dictionary(**spelled)
        key = content, b" ".join(b"%b %b" % (key.encode(), value) for key, value in spelled.items())
        if key not in self._streams:
            self._document.updateSignature(zlib_ng.crc32(content).to_bytes(4) + key[1])
            self._streams[key] = self.add(pdfdoc.PDFStream(head, content))
        return self._streams[key]

    def resources(self, kinds: Mapping[str, Mapping[str, PdfValue]]) -> PdfValue:
        """A label names the same value throughout, so reportlab need spell each of a deck's millions only once."""
        for named in kinds.values():
            for label in filterfalse(self._resources.__contains__, named):
                self._resources[label] = self._spelled(name(label)) + b" " + self._spelled(named[label])
        entries = {kind: b"\n".join(map(self._resources.__getitem__, named)) for kind, named in kinds.items()}
        return dictionary(**{kind: b"<<%b>>" % lines for kind, lines in entries.items()})

    def _spelled(self, value: PdfValue) -> bytes:
        return bytes(pdfdoc.format(value, self._document))

    def add_page(self, **entries: PdfValue) -> None:
        self._pages.append(self.add(dictionary(Type=name("Page"), Parent=self._tree_reference, **entries)))

    @property
    def fingerprint(self) -> str:
        return str(self._document.signature.hexdigest())

    def finish(self, catalog: dict[str, PdfValue], info: dict[str, PdfValue]) -> bytes:
        self._tree["Kids"], self._tree["Count"] = array(self._pages), len(self._pages)
        self._document.Catalog = dictionary(Type=name("Catalog"), Pages=self._tree_reference, **catalog)
        self._document.info = dictionary(**info)
        return bytes(self._document.format())
