"""A thin layer over reportlab's document objects.

Its canvas is not used: forms made there lose their colour spaces, and every page names an unembedded font.
"""

from reportlab.pdfbase import pdfdoc
from zlib_ng import zlib_ng


def number(value: float, digits: int = 3) -> str:
    text = f"{value:.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text in ("-0", "") else text


def text_string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


class Document:
    """Values are PDF syntax as text; methods that add an object return its reference, such as "12 0 R"."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._streams: dict[tuple[bytes, str], str] = {}
        self._tree = pdfdoc.PDFDictionary({"Type": "/Pages"})
        self._tree_reference = self._add(self._tree)
        self._pages: list[str] = []

    def dictionary(self, **entries: str) -> str:
        return self._add(pdfdoc.PDFDictionary(entries))

    def stream(self, content: bytes, **entries: str) -> str:
        """Deflated here, unless it names its own Filter. Equal streams are stored once."""
        if "Filter" not in entries:
            content, entries["Filter"] = zlib_ng.compress(content), "/FlateDecode"
        key = content, repr(entries)
        if key not in self._streams:
            self._document.updateSignature(f"{zlib_ng.crc32(content)} {entries}")
            given = {name: value for name, value in entries.items() if value}
            self._streams[key] = self._add(pdfdoc.PDFStream(pdfdoc.PDFDictionary(given), content))
        return self._streams[key]

    def add_page(self, **entries: str) -> None:
        self._pages.append(self.dictionary(Type="/Page", Parent=self._tree_reference, **entries))

    @property
    def fingerprint(self) -> str:
        return str(self._document.signature.hexdigest())

    def finish(self, catalog: dict[str, str], info: dict[str, str]) -> bytes:
        self._tree.dict.update(Kids=f"[{' '.join(self._pages)}]", Count=str(len(self._pages)))
        self._document.Catalog = pdfdoc.PDFDictionary(
            {"Type": "/Catalog", "Pages": self._tree_reference, **catalog}
        )
        self._document.info = pdfdoc.PDFDictionary(info)
        return bytes(self._document.format())

    def _add(self, value: object) -> str:
        return str(self._document.Reference(value).format(self._document).decode())
