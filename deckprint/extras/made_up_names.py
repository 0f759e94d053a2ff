"""Telling a file name that a device or an app made up from one that a person chose."""

import re

CAMERAS = "img|imgp|imag|mvimg|cimg|dsc[nf]?|dcim|dcp|mg|pxl|pano|vid|pict|hpim|gopr|dji|mmexport|fb.img"
# These are also words and names, so they count only before a long number.
_APPS = "p[a-c]?|sam(?=_)|wp|win|signal|snapchat|received|inshot|resized|kakaotalk|line|viber.image|burst"
_PLAIN = "image|images|photo|picture|pic|foto|bild|imagen|immagine|scan|scanned.(?:image|document)|download"
_ANNOUNCED = (
    "screen.?shot|screen.?capture|bildschirmfoto|capture.d.[ée]cran|captura.de.(?:pantalla|tela)|schermata|"
    "schermafbeelding|zrzut.ekranu|whatsapp.\\w+?|photo.on|pasted.image|camscanner|adobe.scan|chatgpt.image|"
    "pexels|istockphoto|shutterstock"
)
_GAP = r"[\W_]"
# What editors, cameras and file managers append.
_TAGS = (
    "wa|hdr|mp|raw|portrait|night|pano|burst|cover|original|edit(?:ed)?|effects|cropped|resized|scaled|copy|"
    "kopie|copie|copia|removebg|preview|ios|pro|at|[ap]m|jpe?g|png|heic|[a-z](?![a-z])"
)
_TAIL = rf"(?:{_GAP}|\d|{_TAGS})*+"
_MADE_UP = re.compile(
    "|".join(
        [
            rf"_?(?:{CAMERAS}){_GAP}?e?\d{_TAIL}",
            rf"(?:{_APPS}){_GAP}?\d(?:[-_]?\d){{5}}{_TAIL}",
            rf"sam_\d{{4}}{_TAIL}",
            rf"(?:{_PLAIN}){_GAP}*\d{_TAIL}",
            rf"(?:{_ANNOUNCED})(?:{_GAP}.*)?\d.*",
            rf"(?:untitled|unnamed|screenshot|fullsizerender){_TAIL}",
            rf"(?:\d(?:[-_. ]?\d){{6}}|0\d{{3}}){_TAIL}",  # dates and serial numbers
            r".*[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}.*",  # UUIDs
            rf"(?=[a-f]*\d)[\da-f]{{12,}}+{_TAIL}",  # hashes
            r"(?=(?:[a-z]*+\d++){4})[a-z\d]{15,}",  # other random letters and digits
        ]
    ),
    re.IGNORECASE,
)


def is_made_up(stem: str) -> bool:
    return bool(_MADE_UP.fullmatch(stem))
