"""Which of the user's symbols plays which number of the design, and in what colours."""

from collections.abc import Sequence
from dataclasses import replace

from deckprint.graphics.colors import TEXT_COLORS, readable_on
from deckprint.model import Design, Source
from deckprint.support.chance import shuffled
from deckprint.symbols.colourings import colouring_name
from deckprint.symbols.lister import Sources
from deckprint.symbols.words import reads_otherwise_turned


def cast(design: Design, supply: Sequence[Sources], seed: int) -> list[Sources]:
    """One for each symbol of the design. The first of the supply are used, and the next become decoys."""
    by_name = {faces[0].name: faces for faces in supply}
    if design.names and not design.decoys and all(name in by_name for name in design.names):
        return [by_name[name] for name in design.names]
    matching = design.picture_count - design.decoys
    chosen = [*shuffled(supply[:matching], seed, "symbols"), *supply[matching : design.picture_count]]
    if design.colourings == 1:
        return chosen
    return [
        tuple(replace(face, colouring=at, name=f"{colouring_name(at)} {face.name}") for face in faces)
        for faces in chosen
        for at in range(design.colourings)
    ][: design.symbol_count]


def dress_words(
    supply: Sequence[Sources], colors: Sequence[str], ground: str, underline: bool | None
) -> list[Sources]:
    """Give words a colour and an underline. Faces of one symbol differ in colour, lest it betray the match."""
    palette = list(colors) or [readable_on(color, ground, 3.5) for color in TEXT_COLORS]
    words = {face.value for faces in supply for face in faces if face.kind == "text"}

    def dressed(source: Source, number: int, face: int) -> Source:
        if source.kind != "text":
            return source
        step = 1 + number // len(palette) % max(1, (len(palette) - 1) // 2)
        marked = reads_otherwise_turned(source.value, words) if underline is None else underline
        return replace(
            source,
            color=source.color or palette[(number + face * step) % len(palette)],
            underline=marked if source.underline is None else source.underline,
        )

    return [
        tuple(dressed(face, number, at) for at, face in enumerate(faces))
        for number, faces in enumerate(supply)
    ]
