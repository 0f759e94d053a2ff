"""What a PDF says about itself: title, viewer preferences, output intent and PDF/X identification."""

import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, ProcessingInstruction, SubElement, tostring

from deckprint.drawing.writers.pdf_objects import TRUE, Document, PdfValue, array, dictionary, name, string
from deckprint.drawing.writers.separation import Separation
from deckprint.messages.problems import InputError
from deckprint.system.version import __version__

Standard = Literal["pdf/x-1a", "pdf/x-4"]

_PRODUCER = f"deckprint {__version__}"
# PDF/X demands dates, and the same inputs must give the same bytes.
_PDF_DATE, _XMP_DATE = "D:20000101000000Z", "2000-01-01T00:00:00Z"
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}
_USUAL_VERSION = 1, 7

_MAJOR_VERSION, _CLASS = 8, slice(12, 16)  # places in an ICC profile's header
_PRINTER = b"prtr"
_DEVICES = {b"scnr": "a scanner or camera", b"mntr": "a screen"}

# Declared as attributes, since ElementTree's own table of prefixes belongs to the whole process.
_NAMESPACES = {
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
    "xmlns:xmp": "http://ns.adobe.com/xap/1.0/",
    "xmlns:xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "xmlns:pdf": "http://ns.adobe.com/pdf/1.3/",
    "xmlns:pdfx": "http://ns.adobe.com/pdfx/1.3/",
    "xmlns:pdfxid": "http://www.npes.org/pdfx/ns/id/",
}
_BY_LANGUAGE = ("dc:title", "dc:description")


class StandardRules(NamedTuple):
    claim: str
    version: tuple[int, int]  # of PDF
    newest_profile: int  # the major ICC version that this version of PDF knows


STANDARDS: dict[Standard, StandardRules] = {
    "pdf/x-1a": StandardRules("PDF/X-1a:2003", (1, 4), 2),
    "pdf/x-4": StandardRules("PDF/X-4", (1, 6), 4),
}


@dataclass(frozen=True)
class PdfOptions:
    title: str = ""
    credits: str = ""
    keywords: str = ""
    duplex: str | None = None
    intent: Separation | None = None  # the colour profile that the file is meant for
    cmyk: bool = False
    standard: Standard | None = None
    flatten: bool = False
    tagged: bool = True

    @property
    def version(self) -> tuple[int, int]:
        return STANDARDS[self.standard].version if self.standard else _USUAL_VERSION


def finished(document: Document, options: PdfOptions) -> bytes:
    info = {"Title": string(options.title), "Producer": string(_PRODUCER), "Creator": string(_PRODUCER)}
    if options.credits:
        info["Subject"] = string(options.credits)
    if options.keywords:
        info["Keywords"] = string(options.keywords)
    preferences = _viewer_preferences(options)
    catalog = {"ViewerPreferences": dictionary(**preferences)} if preferences else {}
    if options.intent:
        catalog["OutputIntents"] = array([_output_intent(document, options.intent)])
    if options.standard:
        info |= {"CreationDate": string(_PDF_DATE), "ModDate": string(_PDF_DATE), "Trapped": name("False")}
        info["GTS_PDFXVersion"] = string(STANDARDS[options.standard].claim)
        packet = xmp_packet(_xmp_fields(options, options.standard, document.fingerprint))
        catalog["Metadata"] = document.add_raw_stream(packet, Type=name("Metadata"), Subtype=name("XML"))
    return document.finish(catalog, info)


def _viewer_preferences(options: PdfOptions) -> dict[str, PdfValue]:
    """Only those that the file's version of PDF has."""
    preferences = {"PrintScaling": name("None")} if options.version >= (1, 6) else {}
    if options.version >= (1, 7):
        duplex = name(_DUPLEX.get(options.duplex or "", "Simplex"))
        preferences |= {"Duplex": duplex, "PickTrayByPDFSize": TRUE}
    return preferences


def _output_intent(document: Document, intent: Separation) -> PdfValue:
    return dictionary(
        Type=name("OutputIntent"),
        S=name("GTS_PDFX"),
        OutputConditionIdentifier=string("Custom"),
        OutputCondition=string(intent.name),
        Info=string(intent.name),
        DestOutputProfile=document.add_stream(intent.profile, N=4),
    )


def _xmp_fields(options: PdfOptions, standard: Standard, fingerprint: str) -> dict[str, str]:
    identifier = f"uuid:{uuid.UUID(fingerprint[:32])}"
    prefix = "pdfxid" if standard == "pdf/x-4" else "pdfx"
    return {
        "dc:format": "application/pdf",
        "dc:title": options.title,
        **({"dc:description": options.credits} if options.credits else {}),
        **dict.fromkeys(["xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate"], _XMP_DATE),
        **dict.fromkeys(["xmp:CreatorTool", "pdf:Producer"], _PRODUCER),
        **dict.fromkeys(["xmpMM:DocumentID", "xmpMM:InstanceID"], identifier),
        "xmpMM:VersionID": "1",
        "xmpMM:RenditionClass": "default",
        **({"pdf:Keywords": options.keywords} if options.keywords else {}),
        "pdf:Trapped": "False",
        f"{prefix}:GTS_PDFXVersion": STANDARDS[standard].claim,
    }


def require_output_intent(profile: bytes, file_name: str, standard: Standard) -> None:
    rules = STANDARDS[standard]
    if profile[_CLASS] != _PRINTER:
        device = _DEVICES.get(profile[_CLASS])
        raise InputError("profile-not-for-a-press", "print.profile", name=file_name, device=device)
    if (version := profile[_MAJOR_VERSION]) > rules.newest_profile:
        others = [name for name, other in STANDARDS.items() if version <= other.newest_profile]
        raise InputError(
            "profile-too-new",
            "print.profile",
            name=file_name,
            version=version,
            standard=rules.claim,
            most=rules.newest_profile,
            others=others,
        )


def xml_safe(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def xmp_packet(fields: Mapping[str, str]) -> bytes:
    root = Element("x:xmpmeta", {"xmlns:x": "adobe:ns:meta/"})
    rdf = SubElement(root, "rdf:RDF", {"xmlns:rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#"})
    description = SubElement(rdf, "rdf:Description", {"rdf:about": "", **_NAMESPACES})
    for tag, text in fields.items():
        field = SubElement(description, tag)
        if tag in _BY_LANGUAGE:
            field = SubElement(SubElement(field, "rdf:Alt"), "rdf:li", {"xml:lang": "x-default"})
        field.text = xml_safe(text)
    begin = ProcessingInstruction("xpacket", 'begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"')
    end = ProcessingInstruction("xpacket", 'end="w"')
    return "\n".join(tostring(part, "unicode") for part in (begin, root, end)).encode()
