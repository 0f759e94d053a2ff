"""What a PDF says about itself: title, viewer preferences, output intent and PDF/X identification."""

import re
import uuid
from dataclasses import dataclass
from typing import Literal
from xml.sax.saxutils import escape

from deckprint.version import __version__
from deckprint.writers.inks import Separation
from deckprint.writers.pdf_objects import Document, text_string

Standard = Literal["pdf/x-1a", "pdf/x-4"]

# PDF/X demands dates, and the same inputs must give the same bytes.
_PDF_DATE, _XMP_DATE = "(D:20000101000000Z)", "2000-01-01T00:00:00Z"
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}
_IDENTITY = {
    "pdf/x-1a": {"GTS_PDFXVersion": "PDF/X-1:2001", "GTS_PDFXConformance": "PDF/X-1a:2001"},
    "pdf/x-4": {"GTS_PDFXVersion": "PDF/X-4"},
}
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfx="http://ns.adobe.com/pdfx/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
{}
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"""


@dataclass(frozen=True)
class PdfOptions:
    title: str = ""
    credits: str = ""
    duplex: str | None = None
    intent: Separation | None = None  # the colour profile that the file is meant for
    cmyk: bool = False
    standard: Standard | None = None
    flatten: bool = False
    tagged: bool = True

    @property
    def version(self) -> tuple[int, int]:
        return {"pdf/x-1a": (1, 3), "pdf/x-4": (1, 6)}.get(self.standard or "", (1, 7))


def xml_safe(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def finished(document: Document, options: PdfOptions) -> bytes:
    producer = f"deckprint {__version__}"
    info = {
        "Title": text_string(options.title),
        "Producer": text_string(producer),
        "Creator": text_string(producer),
    }
    info |= {"Subject": text_string(options.credits)} if options.credits else {}
    duplex = _DUPLEX.get(options.duplex or "", "Simplex")
    catalog = {"ViewerPreferences": f"<</PrintScaling /None /Duplex /{duplex} /PickTrayByPDFSize true>>"}
    if options.intent:
        profile, name = document.stream(options.intent.profile, N="4"), text_string(options.intent.name)
        catalog["OutputIntents"] = (
            "[<</Type /OutputIntent /S /GTS_PDFX /OutputConditionIdentifier (Custom) "
            f"/OutputCondition {name} /Info {name} /DestOutputProfile {profile}>>]"
        )
    if options.standard:
        info |= {"CreationDate": _PDF_DATE, "ModDate": _PDF_DATE, "Trapped": "/False"}
        info |= {key: text_string(value) for key, value in _IDENTITY[options.standard].items()}
        xmp = _xmp(options, options.standard, producer, document.fingerprint)
        catalog["Metadata"] = document.stream(xmp, Type="/Metadata", Subtype="/XML", Filter="")
    return document.finish(catalog, info)


def _xmp(options: PdfOptions, standard: Standard, producer: str, fingerprint: str) -> bytes:
    def alternatives(text: str) -> str:
        return f'<rdf:Alt><rdf:li xml:lang="x-default">{escape(xml_safe(text))}</rdf:li></rdf:Alt>'

    identifier = f"uuid:{uuid.UUID(fingerprint[:32])}"
    fields = {
        "dc:format": "application/pdf",
        "dc:title": alternatives(options.title),
        **({"dc:description": alternatives(options.credits)} if options.credits else {}),
        **dict.fromkeys(["xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate"], _XMP_DATE),
        **dict.fromkeys(["xmp:CreatorTool", "pdf:Producer"], producer),
        **dict.fromkeys(["xmpMM:DocumentID", "xmpMM:InstanceID"], identifier),
        "xmpMM:VersionID": "1",
        "xmpMM:RenditionClass": "default",
        "pdf:Trapped": "False",
        **{
            f"{'pdfxid' if standard == 'pdf/x-4' else 'pdfx'}:{key}": value
            for key, value in _IDENTITY[standard].items()
        },
    }
    return _XMP.format("\n".join(f"<{name}>{value}</{name}>" for name, value in fields.items())).encode()
