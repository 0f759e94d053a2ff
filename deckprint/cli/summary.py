"""What a command made, in a few lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from deckprint.build import Build
from deckprint.outputs.shop_note import trim_size
from deckprint.wording.phrases import counted, listing


def deck_lines(build: Build) -> Iterator[str]:
    deck, config = build.deck, build.config
    yield f"{deck.name}: {deck.design.parameters}"
    yield f"{build.verification.summary}; every gap and margin holds."
    yield f"Cards: {trim_size(deck.room.shape)}"
    if build.settings.uses_paper:
        imposition = build.settings.printing.imposition
        sides = {None: "one-sided", "fold": "to be folded"}.get(
            imposition.duplex, f"two-sided, {imposition.duplex} flip"
        )
        sheets = counted(build.settings.sheet_count(len(deck.cards)), "sheet")
        yield f"Paper: {sheets} of {config.sheet.paper}, {len(imposition.slots)} to a sheet, {sides}; print at 100%"


def planned_lines(build: Build) -> Iterator[str]:
    config = build.config
    yield f"A build would write {listing([*config.output.formats, *config.extras, 'a preview'])} to {build.folder}."
    yield f"{counted(len(build.warnings), 'warning')}." if build.warnings else "No warnings."


def file_lines(folder: Path, files: Sequence[Path]) -> Iterator[str]:
    groups: dict[str, list[Path]] = {}
    for path in files:
        groups.setdefault(path.relative_to(folder).parts[0], []).append(path)
    yield f"Written to {folder}:"
    for name, paths in groups.items():
        size = sum(path.stat().st_size for path in paths)
        amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(1, round(size / 1e3))} kB"
        if paths == [folder / name]:
            yield f"  {name:<20}{amount:>9}"
        else:
            yield f"  {name + '/':<20}{amount:>9}  {counted(len(paths), 'file')}"
