"""`deckprint build` and its like: what they made in a few lines, and building again at every save."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from deckprint.apps.commands.lock import Locked
from deckprint.apps.terminal import show_error, tell
from deckprint.build import Build
from deckprint.config.loading import read_config
from deckprint.config.root import Config
from deckprint.designs.kinds import options_for
from deckprint.designs.settings import DesignSettings
from deckprint.layout.dealing import crossing_matches
from deckprint.messages.problems import DeckprintError, counted, listing
from deckprint.model import Deck
from deckprint.print.cards import set_name
from deckprint.print.shops import trim_size
from deckprint.symbols.lists.words import COLUMN_REASONS, account
from deckprint.symbols.names.nouns import LETTERS, alphabet, plain_name, ready_decks, themes
from deckprint.system.files import Locator, Watch

_EXAMPLES = 4
_MOST_ROWS = 200


def deck_lines(build: Build) -> Iterator[str]:
    deck, config = build.deck, build.config
    yield f"{deck.name}: {deck.design.parameters}"
    if build.choice:
        yield build.choice.message
    if fillers := [
        symbol.name for symbol in deck.levels[-1].symbols[:: deck.design.colourings] if symbol.is_filler
    ]:
        yield f"Fillers: {listing(sorted(fillers), 20)}"
    yield f"{build.verification.summary}; every gap and margin holds."
    yield from _face_lines(deck)
    if build.changed is not None:
        yield _lock_line(build)
    if config.sets > 1:
        yield f"Sets: {config.sets}, marked A to {set_name(config.sets - 1)} at the top of each card"
    yield f"Fingerprint: {build.fingerprint}"
    yield f"Cards: {trim_size(deck.room.shape)}"
    if build.outputs.settings.uses_paper:
        imposition = build.outputs.settings.printing.imposition
        sides = {None: "one-sided", "fold": "to be folded"}.get(
            imposition.duplex, f"two-sided, {imposition.duplex} flip"
        )
        sheets = counted(build.outputs.settings.sheet_count(len(deck.cards)), "sheet")
        yield f"Paper: {sheets} of {config.sheet.paper}, {len(imposition.slots)} to a sheet, {sides}; print at 100%"
    yield from build.outputs.summary


def _lock_line(build: Build) -> str:
    if not build.changed:
        return "Locked: no card differs from the lock."
    cards = "all" if len(build.changed) == len(build.deck.cards) else listing(build.changed, 60)
    where = " They are in changed.pdf;" if build.files else ""
    return (
        f"Locked: {len(build.changed):,} of {len(build.deck.cards):,} cards differ from the lock ({cards})."
        f"{where} `deckprint lock` approves them."
    )


def _face_lines(deck: Deck) -> Iterator[str]:
    if all(len(symbol.faces) == 1 for symbol in deck.symbols):
        return
    crossing, total = crossing_matches(deck.cards, deck.design.first_pile)
    # Rounded down, so that 100% means all.
    share = f"{100 * crossing // max(total, 1)}% of the matches"
    if first := deck.design.first_pile:
        piles = f"{counted(first, 'plain card')} and {len(deck.cards) - first:,} with a dotted edge"
        yield f"Piles: {piles}; {share} between them join two different faces."
    else:
        advice = "; `design: {faces: split}` makes all do so" if deck.design.group == 2 else ""
        yield f"Faces: {share} join two different faces{advice}."


def locked_lines(locked: Locked) -> Iterator[str]:
    yield f"Locked {locked.design.parameters} in {locked.path}, with the fingerprint {locked.fingerprint}."
    if changed := locked.changed:
        yield f"That approves the changes to {counted(len(changed), 'card')}: {listing(changed, 60)}."
    yield "Keep that file with the config. Delete it to unlock the deck."


def list_lines(build: Build) -> Iterator[str]:
    """What was taken from each list, and what was left out."""
    for words in build.lists:
        yield f"{words.name}: {counted(len(words.rows), 'row')} taken"
        for column, reason in sorted(words.unprinted.items()):
            yield f"  column {words.title(column)} is left out: {COLUMN_REASONS[reason]}"
        rows = list(account(words))
        for row, why in rows[:_MOST_ROWS]:
            taken = " | ".join(words.faces(row).values())
            yield f"{row.number or '':>6}  {f'left out, {why}: {row.quoted()}' if why else taken}"
        if len(rows) > _MOST_ROWS:
            yield f"  and {counted(len(rows) - _MOST_ROWS, 'more row')}"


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


def watch(path: Path, overrides: Iterable[str], build: Callable[[Config], None]) -> None:
    """Ends on Ctrl+C."""
    locator = Locator(path.parent, seen={path})
    while True:
        files = Watch(locator.seen)
        try:
            build(read_config(path, overrides, locator))
        except DeckprintError as error:
            show_error(error)
        tell("note", "Watching for changes; press Ctrl+C to stop.")
        files.wait(locator.seen)


def theme_lines() -> Iterator[str]:
    decks, letters = options_for(DesignSettings()), alphabet("en")
    yield f"{LETTERS:<11}{len(letters):>3} capitals with their small letters, in the deck's language"
    for name, symbols in ({**ready_decks(), **themes()} | ready_decks()).items():
        cards = max(deck.cards for deck in decks if deck.pictures <= len(symbols))
        examples = ", ".join(plain_name(sign, "en") for sign in symbols[:_EXAMPLES])
        with_words = " with words" if name in ready_decks() else ""
        yield f"{name:<11}{len(symbols):>3} symbols{with_words}, for {cards} cards: {examples} ..."
    yield "Use one with `symbols: {theme: NAME}`, or list it after your own symbols to fill the deck up."
