"""A title card: after the last card on the sheets, and alone in title.pdf."""

from collections.abc import Iterator, Sequence

from deckprint.drawing.shapes import credits_in
from deckprint.messages.problems import InputError
from deckprint.model import Face
from deckprint.print.cards import Side, blank_side, set_name
from deckprint.print.extras.cover import cover_content, framed_cover, require_legible, review_picture
from deckprint.print.extras.ornaments import Colors
from deckprint.print.outputs import Job, Output, extra_cards_pdf, require_printable
from deckprint.print.printables import Printables
from deckprint.system.folders import File

_LEAST_ROOM = 15.0


def prepare_title(job: Job) -> Output:
    card, stationery = job.settings.card, job.settings.stationery
    content = cover_content(job.settings.title, "title", job)
    colors = Colors.of_a_card(stationery.accent, stationery.card_color)
    if (across := 2 * (card.shape.inradius - card.room.inset)) < _LEAST_ROOM:
        raise InputError("title-lacks-room", "extras", across=max(0.0, across))
    cover = framed_cover(content, card.shape, card.room.inset, colors)
    require_legible(cover.smallest_type, "title")
    review_picture(content, cover, "title", job)
    require_printable(job.settings.printing)

    def side(symbols: Sequence[Face]) -> Side:
        return blank_side("Title", card.shape, card.style, cover.painted(symbols))

    sets = [set_name(number) for number in job.settings.sets] if card.style.sets > 1 else []
    pngs = (
        " to ".join(dict.fromkeys(f"png/set-{name}-title.png" for name in sets[:1] + sets[-1:]))
        or "png/title.png"
    )
    where = f"title.pdf and {pngs}" if "png" in job.settings.formats else "title.pdf"
    where = "the PDF of the cards, after them" if job.settings.printing.deck_sizes else where
    return Output(
        _files,
        cards=1,
        credits=credits_in(cover.items),
        shop_facts={"Title card": f"1 more in each deck, in {where}"},
        sheet_card=side,
    )


def _files(printables: Printables) -> Iterator[File]:
    yield extra_cards_pdf(
        "title", list(printables.in_sets(lambda: [printables.joining["title"]])), printables
    )
