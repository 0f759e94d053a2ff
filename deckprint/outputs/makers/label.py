"""label.pdf."""

from collections.abc import Iterator
from dataclasses import replace

from deckprint.config.papers import paper_size
from deckprint.errors import problem
from deckprint.extras.tin import Tin
from deckprint.extras.tin_labels import TinLabels
from deckprint.graphics.inventory import credits_in
from deckprint.outputs.covers import cover_content, require_legible, review_picture
from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables


def prepare(brief: Brief) -> Output:
    own, stationery = brief.config.label, brief.settings.stationery
    if own.paper:
        width, height = sorted(paper_size(own.paper))
        stationery = replace(stationery, width=width, height=height)
    stationery = replace(stationery, accent=own.color or stationery.accent)
    content = cover_content(own, "label", brief)
    labels = TinLabels.laid_out(_tin(brief), content, stationery, own.paper or brief.config.sheet.paper)
    require_legible(labels.smallest_type, "label")
    review_picture(content, labels.lid, "label", brief)

    def files(printables: Printables) -> Iterator[File]:
        yield printables.pdf("label", labels.pages(printables.emblems, printables.credits))

    return Output(files, credits=credits_in(labels.lid.items))


def _tin(brief: Brief) -> Tin:
    own = brief.config.label
    thickness = own.thickness or brief.config.box.thickness
    least = Tin.tightest(brief.settings.card.shape, brief.cards_to_hold, thickness)
    usual = least.with_play()
    tin = Tin(own.diameter or usual.diameter, own.height or usual.height)
    if tin.diameter < least.diameter:
        brief.reporter.warn_of(
            problem("tin-too-narrow", "label.diameter", diameter=tin.diameter, least=least.diameter)
        )
    if tin.height < least.height:
        brief.reporter.warn_of(
            problem(
                "tin-too-low",
                "label.height",
                height=tin.height,
                least=least.height,
                cards=brief.cards_to_hold,
            )
        )
    return tin
