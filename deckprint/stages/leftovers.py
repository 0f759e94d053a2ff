"""Telling which symbols a deck leaves over or gains from a theme, and how to choose."""

from deckprint.config.model import Config
from deckprint.designs.choose import next_larger
from deckprint.designs.kinds import KINDS
from deckprint.errors import problem
from deckprint.model import Design
from deckprint.reporting import Reporter
from deckprint.stages.designing import request_for
from deckprint.stages.naming import named
from deckprint.stages.supply import Supply
from deckprint.wording.phrases import yaml_text


def note_leftovers(
    config: Config, supply: Supply, design: Design, used: list[int], reporter: Reporter
) -> None:
    own = supply.own
    if own and supply.fillers:
        added = [supply.listed[at][0].name for at in used if len(own) <= at < len(supply.listed)]
        reporter.note_of(problem("theme-fills-up", count=len(added), names=added, cards=len(design.cards)))
    if supply.count is None or config.symbols is None or any(item.builtin for item in config.symbols):
        return
    left = [source.label for source in supply.spare(used)]
    chosen = {at for name in config.design.left_over for at in named(name, dict(enumerate(own)))}
    if needed := [own[at][0].label for at in used if at in chosen]:
        reporter.note_of(problem("left-over-still-used", "design.left_over", names=needed, count=len(left)))
    if not left:
        return
    is_fixed = config.order or config.symbols_per_card or config.cards
    larger = None if is_fixed else next_larger(request_for(config), supply.count)
    reporter.note_of(
        problem(
            "symbols-left-over",
            count=len(left),
            names=left,
            lacking=larger and larger.pictures - supply.count,
            cards=larger and larger.cards,
            takes_decoys=KINDS[config.design.kind].takes_decoys and config.design.depth == 1,
        )
    )
    if not (config.design.left_over or design.names):
        first = own[used[0]][0]
        name = first.head_name or first.label if first.kind == "picture" else first.value
        are_files = first.kind == "picture" and used[0] not in supply.rows
        reporter.note_of(
            problem("left-over-by-order", count=len(left), example=yaml_text(name), are_files=are_files)
        )
