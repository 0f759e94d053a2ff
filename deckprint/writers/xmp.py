"""XMP packets, which say in XML what a PDF's information dictionary says."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, ProcessingInstruction, SubElement, tostring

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
