"""Verifying a deck from a file of any origin."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from deckprint.deck.reading import MOST_DECK_BYTES, parse_deck
from deckprint.designs.review import completed, describe, dominance_warning, likely_slips
from deckprint.designs.verify import MOST_NAMED, verify_design, with_rule
from deckprint.messages.problems import Problem, counted
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.cards import CardReading, parse_cards
from deckprint.symbols.lists.files import open_list
from deckprint.system.folders import recover
from deckprint.system.threads import in_parallel


@dataclass(frozen=True)
class Inspection:
    ok: bool
    lines: list[str]
    warning: Problem | None


def inspect_file(
    path: Path,
    matches: int | None = None,
    complete: bool = False,
    reporter: Reporter | None = None,
    reading: CardReading | None = None,
) -> Inspection:
    """The reporter is told how the file was read."""
    reporter, reading = reporter or Reporter(), replace(reading or CardReading(), by_flags=True)
    recover(path.parent, reporter)
    source = open_list(path, reading, reporter, MOST_DECK_BYTES)
    # A card may be written as a set, such as {1, 2, 4}.
    levels = (
        parse_deck(source, path).levels
        if isinstance(source, str) and re.match(r"\s*\{(?! *\w)", source)
        else []
    )
    design = (
        levels[0].design if levels else with_rule(parse_cards(source, path.name, reading, reporter), matches)
    )
    verification = verify_design(replace(design, matches=matches or design.matches))
    lines = [*describe(verification), verification.summary, *verification.faults]
    if not verification.is_sound:
        lines += [f"Likely slip: {slip}" for slip in likely_slips(verification.design)]
    faults = [
        fault for level in levels for found in in_parallel(level.faults, level.cards) for fault in found
    ]
    faults += [f"inner deck: {fault}" for level in levels[1:] for fault in verify_design(level.design).faults]
    if levels:
        outcome = counted(len(faults), "fault") if faults else "every gap and margin holds"
        lines += [
            f"Geometry of {counted(len(design.cards), 'card')} checked: {outcome}",
            *faults[:MOST_NAMED],
        ]
    if complete and verification.is_sound:
        whole = completed(design)
        missing = whole.cards[len(design.cards) :]
        lines.append(f"{counted(len(missing), 'card')} missing:" if missing else "The deck is complete.")
        separator = ", " if any(" " in name for name in whole.names) else " "
        lines += (separator.join(map(whole.symbol_name, card)) for card in missing)
    return Inspection(verification.is_sound and not faults, lines, dominance_warning(design))
