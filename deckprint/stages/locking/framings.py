"""A locked photo keeps its cut-out, whatever a later model or release would make of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from deckprint.model import Face, Framing, Source, Sources
from deckprint.reporting import Reporter
from deckprint.stages.locking.lock import Lock
from deckprint.stages.locking.recognising import file_hash
from deckprint.stages.locking.succession import counterparts
from deckprint.symbols.loading import FaceLoader, framing_key, uncoloured

_FRAMING_FIELDS = ("background", "crop", "focus", "zoom", "head", "doubtful")


@dataclass
class _KeepingLoader(FaceLoader):
    usual: FaceLoader | None = None
    kept: Mapping[Source, Framing | None] = field(default_factory=dict)

    def prepare(self, sources: Iterable[Source], reporter: Reporter) -> None:
        super().prepare((source for source in sources if source not in self.kept), reporter)

    def face(self, source: Source) -> Face:
        if source in self.kept or not self.usual:
            return FaceLoader(
                self.locator, self.pixels, self.finder, {framing_key(source): self.kept[source]}
            ).face(source)
        return self.usual.face(source)


def keeping_framings(loader: FaceLoader, sources: Sequence[Sources], lock: Lock) -> FaceLoader:
    """A mask's file may have been painted on since, so a photo with one is framed again."""
    kept = {}
    for faces, stored in zip(sources, lock.levels[0].symbols, strict=True):
        for old, at in zip(stored, counterparts(faces, stored), strict=True):
            if at is None or faces[at].kind != "picture" or faces[at].mask or old.source.mask:
                continue
            is_framed_alike = all(
                getattr(faces[at], name) == getattr(old.source, name) for name in _FRAMING_FIELDS
            )
            if is_framed_alike and file_hash(faces[at], loader.locator) == old.hash:
                kept[uncoloured(faces[at])] = old.framing
    return _KeepingLoader(loader.locator, loader.pixels, loader.finder, usual=loader, kept=kept)
