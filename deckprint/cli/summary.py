"""What a command made, in a few lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from deckprint.build import Build
from deckprint.extras.order_sheet import trim_size
from deckprint.wording.phrases import counted, listing


def deck_lines(build: Build) -> Iterator[str]:
    deck, config = build.deck, build.press.config
    yield f"{deck.name}: {deck.design.parameters}"
    yield f"{build.verification.summary}; every gap and margin holds."
    yield f"Cards: {trim_size(deck.room.shape)}"
    if {"pdf", "svg"} & set(config.output.formats):
        plan = build.press.imposition
        sides = {None: "one-sided", "fold": "to be folded"}.get(plan.duplex, f"two-sided, {plan.duplex} flip")
        sheets = counted(plan.sheet_count(len(deck.cards)), "sheet")
        yield f"Paper: {sheets} of {config.sheet.paper}, {len(plan.slots)} to a sheet, {sides}; print at 100%"


def planned_lines(build: Build) -> Iterator[str]:
    config = build.press.config
    yield f"A build would write {listing([*config.output.formats, *config.extras, 'a preview'])} to {build.folder}."
    yield f"{counted(len(build.warnings), 'warning')}." if build.warnings else "No warnings."


def file_lines(folder: Path, files: Sequence[Path]) -> Iterator[str]:
    groups: dict[str, list[Path]] = {}
    for path in files:
        parts = path.relative_to(folder).parts
        groups.setdefault(parts[0] + "/" * (len(parts) > 1), []).append(path)
    yield f"Written to {folder}:"
    for name, paths in groups.items():
        size = sum(path.stat().st_size for path in paths)
        amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(1, round(size / 1e3))} kB"
        yield f"  {name:<20}{amount:>9}" + (f"  {counted(len(paths), 'file')}" if name.endswith("/") else "")
