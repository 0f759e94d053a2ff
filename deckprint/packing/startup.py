"""Loading the compiled kernels, which takes long enough to be put off until a card needs packing."""

from collections.abc import Iterable, Sequence

from numba.core import event

from deckprint.errors import problem
from deckprint.graphics.geometry import Outline, Room
from deckprint.packing.compiling import drop_compiled_code
from deckprint.packing.options import Options, Piece
from deckprint.packing.packer import Packer
from deckprint.reporting import Reporter
from deckprint.support.frames import call_with_room


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, reporter: Reporter) -> None:
        self.reporter: Reporter | None = reporter

    def on_start(self, _: object) -> None:
        if self.reporter:
            self.reporter.note_of(problem("compiling-the-packer"))
        self.reporter = None

    def on_end(self, _: object) -> None:
        pass


def ready_packer(
    outlines: Iterable[Outline],
    room: Room,
    options: Options,
    sample: Sequence[Piece],
    per_card: int,
    reporter: Reporter,
) -> Packer:
    """A packer whose kernels have all run once, on the `sample` card."""
    with event.install_listener("numba:compile", _Announcer(reporter)):
        try:
            call_with_room(lambda: _try_out(room, sample))
        except Exception:  # a damaged or full cache can raise anything; any other fault recurs below
            drop_compiled_code()
            _try_out(room, sample)
    return Packer(outlines, room, options, per_card)


def _try_out(room: Room, sample: Sequence[Piece]) -> None:
    pair = [sample[0], sample[-1]]
    Packer((piece.outline for piece in pair), room, Options(effort="draft"), len(pair)).pack(pair, 0)
