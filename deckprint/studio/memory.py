"""The last preview's faces, which make a change of style instant."""

from dataclasses import dataclass, field

from deckprint.config.model import Config
from deckprint.errors import InputError
from deckprint.model import Face, Source
from deckprint.stages.reading import face_loader
from deckprint.support.watching import signature
from deckprint.symbols.loading import FaceLoader

Faces = dict[object, Face | InputError]


@dataclass
class _RememberingLoader(FaceLoader):
    recent: Faces = field(default_factory=dict)
    older: Faces = field(default_factory=dict)

    def face(self, source: Source) -> Face:
        files = source.value if source.kind == "picture" else source.font, source.mask
        paths = [path for file in files if file and (path := self.locator.peek(file))]
        self.locator.seen.update(paths)  # so that they are watched, though they may not be read
        key = source, self.pixels, self.finder, tuple(map(signature, paths))
        try:
            known = self.recent.get(key) or self.older.get(key) or super().face(source)
        except InputError as error:
            known = error
        self.recent[key] = known
        if isinstance(known, InputError):
            raise known
        return known


@dataclass
class Memory:
    _recent: Faces = field(default_factory=dict)
    _older: Faces = field(default_factory=dict)

    def loader(self, config: Config) -> FaceLoader:
        """Forgets whatever the last round did not use."""
        if self._recent:
            self._older, self._recent = self._recent, {}
        return _RememberingLoader(**vars(face_loader(config)), recent=self._recent, older=self._older)
