"""box.pdf."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from deckprint.config.papers import paper_size
from deckprint.errors import problem
from deckprint.extras.tuck_box import TuckBox, box_page
from deckprint.graphics.drawing import Drawing
from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables
from deckprint.wording.phrases import counted


def prepare(brief: Brief) -> Output:
    own, design, shape = brief.config.box, brief.plan.designs[-1], brief.settings.card.shape
    box = TuckBox.around(shape, len(design.cards) + brief.extra_cards, own.thickness)
    paper = own.paper or brief.config.sheet.paper
    size = box.page_size(paper, paper_size(paper))
    blurb = f"{counted(len(design.cards), 'card')}. Can you find the {'matches' if design.matches > 1 else 'match'}?"
    if brief.settings.printing.is_for_a_shop:
        brief.reporter.warn_of(problem("box-is-for-home"))

    def files(printables: Printables) -> Iterator[File]:
        cards = [Drawing.of([side.within(shape.path())]) for side in islice(printables.fronts(), 2)]
        stationery = replace(printables.stationery, accent=own.color or printables.stationery.accent)
        yield printables.pdf("box", [box_page(box, size, cards, blurb, stationery)])

    return Output(files)
