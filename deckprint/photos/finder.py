"""The models, as a deck's config chooses them."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from deckprint.errors import Problems
from deckprint.graphics.drawing import Point
from deckprint.photos import models
from deckprint.photos.crops import extent, interest
from deckprint.photos.inference import Network, Tensor
from deckprint.photos.people import Person, find_people
from deckprint.photos.photo import Photo
from deckprint.photos.saliency import saliency
from deckprint.reporting import Reporter
from deckprint.support import cache
from deckprint.support.watching import signature

LOOK = 480  # the longer side of the picture in which shapes are found


@dataclass(frozen=True)
class Finder:
    model: str | Path = models.USUAL_MODEL  # a name of SUBJECT_MODELS, or the user's own file

    def fetch(self, reporter: Reporter, subjects: bool = True) -> None:
        """Call this before the work is shared among threads, so that a download shows and can be interrupted."""
        models.require_runtime()
        problems = Problems()
        for model in self.needs(subjects):
            with problems.gather():
                models.fetched(model, reporter)
        problems.raise_any()

    def needs(self, subjects: bool = True) -> list[models.Model]:
        is_published = subjects and isinstance(self.model, str)
        return [models.PEOPLE_MODEL, *([models.SUBJECT_MODELS[str(self.model)]] if is_published else [])]

    @property
    def knows_people(self) -> bool:
        """Without a download."""
        return bool(models.installed(models.PEOPLE_MODEL)) and models.can_run()

    @property
    def key(self) -> object:
        """Changes when a model does."""
        return [
            path and signature(path) for path in (models.installed(models.PEOPLE_MODEL), self._subject_file)
        ]

    def people(self, photo: Photo, thorough: bool = False) -> list[Person]:
        path = models.installed(models.PEOPLE_MODEL)
        assert path, "`fetch` comes first"
        key = cache.digest("people", photo.key, signature(path), thorough)
        return cache.remember(key, lambda: find_people(photo, Network(path), thorough))

    def anyone(self, photo: Photo) -> list[Person]:
        """Looks for small faces only if there are no large ones."""
        return self.people(photo) or self.people(photo, thorough=True)

    def subject_centre(self, photo: Photo) -> Point:
        """In shares of the photo."""

        def centre() -> Point:
            points = interest(self.belief(photo.view(photo.box, LOOK)), photo.box)
            x, y = photo.box.centre if points is None else extent(points).centre
            return round(x / photo.box.width, 3), round(y / photo.box.height, 3)

        return cache.remember(cache.digest("centre", photo.key, self.key), centre)

    def belief(self, image: Image.Image) -> Tensor:
        path = self._subject_file
        assert path, "`fetch` comes first"
        return saliency(image, Network(path))

    @property
    def _subject_file(self) -> Path | None:
        return (
            self.model
            if isinstance(self.model, Path)
            else models.installed(models.SUBJECT_MODELS[self.model])
        )
