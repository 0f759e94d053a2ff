"""What the makers of the title card, the labels and the box share: a section's words and picture."""

from deckprint.artwork.captions import printable
from deckprint.artwork.lettering import lettering
from deckprint.config.extra_sections import CoverSection
from deckprint.errors import InputError, Problems, concerning, problem
from deckprint.extras.cover import Cover, CoverContent
from deckprint.extras.rules import SMALLEST_TYPE
from deckprint.outputs.makers import Brief
from deckprint.stages.reading import read_picture
from deckprint.symbols.preflight import size_findings
from deckprint.wording.phrases import yaml_text


def cover_content(section: CoverSection, key: str, brief: Brief) -> CoverContent:
    """The user's own text is refused if no font has it; the deck's name makes do with question marks."""
    font, problems, picture = brief.settings.stationery.font, Problems(), None
    text = section.text or printable(brief.config.name.strip(), font)
    heading, _, dedication = "\n".join(" ".join(line.split()) for line in text.splitlines()).partition("\n")
    with problems.gather(), concerning(f"{key}.text"):
        lettering(f"{heading}\n{dedication}", font=font)
    if section.picture:
        with problems.gather():
            picture = read_picture(section.picture, f"{key}.picture", brief.config, brief.reporter)
    elif (titles := brief.config.title.picture) and "title" in brief.config.extras:
        typed = titles.guess or titles.file or titles.picture
        brief.reporter.note_of(
            problem("title-picture-not-shared", extra=key, picture=yaml_text(typed) if typed else "…")
        )
    problems.raise_any()
    return CoverContent(heading, dedication.strip(), picture, font)


def require_legible(type_size: float, key: str) -> None:
    if type_size < SMALLEST_TYPE:
        raise InputError("cover-text-too-long", f"{key}.text")


def review_picture(content: CoverContent, cover: Cover, key: str, brief: Brief) -> None:
    if content.picture:
        size = cover.showpiece.scale
        for finding in size_findings({content.picture: (size, size)}):
            brief.reporter.warn_of(finding.under(f"{key}.picture"))
