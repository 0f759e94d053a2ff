"""Asking the models where the people and the subject of a photo are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES, is_photo, is_see_through
from deckprint.drawing.shapes import Box, Point
from deckprint.engines import onnx, sam
from deckprint.engines.onnx import Network, Tensor
from deckprint.messages.problems import InputError, Problems
from deckprint.messages.reporting import Reporter
from deckprint.symbols.photos.crops import extent, interest
from deckprint.symbols.photos.original import Original
from deckprint.symbols.photos.people import Person, find_people, foreground
from deckprint.symbols.photos.prompting import Segment
from deckprint.system import cache
from deckprint.system.files import read_bytes, signature
from deckprint.system.published import Published, fetched, installed
from deckprint.system.threads import in_parallel

LOOK = 480  # the longer side of the picture in which shapes are found

_USUAL_SIDE = 320
_MEAN, _DEVIATION = np.array([0.485, 0.456, 0.406], np.float32), np.array([0.229, 0.224, 0.225], np.float32)

_SAMPLE = 12
_PHOTOS, _PORTRAITS = 0.4, 0.8  # the share of the pictures from which the folder counts as such


@dataclass(frozen=True)
class Finder:
    model: str | Path = onnx.USUAL_MODEL  # a name of SUBJECT_MODELS, or the user's own file

    def fetch(self, reporter: Reporter, subjects: bool = True) -> None:
        """Call this before the work is shared among threads, so that a download shows and can be interrupted."""
        onnx.require_runtime()
        problems = Problems()
        for model in self.needs(subjects):
            with problems.gather():
                fetched(model, reporter)
        problems.raise_any()

    def needs(self, subjects: bool = True) -> list[Published]:
        is_published = subjects and isinstance(self.model, str)
        return [onnx.PEOPLE_MODEL, *([onnx.SUBJECT_MODELS[str(self.model)]] if is_published else [])]

    @property
    def knows_people(self) -> bool:
        """Without a download."""
        return bool(installed(onnx.PEOPLE_MODEL)) and onnx.can_run()

    @property
    def can_point(self) -> bool:
        """Whether the large model is on this computer."""
        return bool(installed(onnx.SAM))

    def segmenter(self, photo: Original, window: Box, is_for_clicks: bool = False) -> Segment:
        """The first look at a photo takes seconds, and each answer after it a moment."""
        weights = installed(onnx.SAM)
        assert weights, "`can_point` comes first"
        key = cache.digest("embedding", photo.key, window, signature(weights))
        embedding = cache.remember(key, lambda: sam.embed(weights, photo.view(window, 1024)))
        if not is_for_clicks:
            return partial(sam.segment, weights, embedding)
        # Each click asks about all the earlier ones again.
        return lambda points, labels, previous: cache.remember(
            cache.digest("click", key, points, labels, b"" if previous is None else previous.tobytes()),
            lambda: sam.segment(weights, embedding, points, labels, previous),
        )

    @property
    def key(self) -> object:
        """Changes when a model does."""
        return [path and signature(path) for path in (installed(onnx.PEOPLE_MODEL), self._subject_file)]

    def people(self, photo: Original, thorough: bool = False) -> list[Person]:
        path = installed(onnx.PEOPLE_MODEL)
        assert path, "`fetch` comes first"
        key = cache.digest("people", photo.key, signature(path), thorough)
        return cache.remember(key, lambda: find_people(photo, Network(path), thorough))

    def anyone(self, photo: Original) -> list[Person]:
        """Looks for small faces only if there are no large ones."""
        return self.people(photo) or self.people(photo, thorough=True)

    def subject_centre(self, photo: Original) -> Point:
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
        return self.model if isinstance(self.model, Path) else installed(onnx.SUBJECT_MODELS[self.model])


def unload_models() -> None:
    onnx.unload_networks()
    sam.unload()


def saliency(image: Image.Image, network: Network) -> Tensor:
    """For each pixel, how surely it belongs to the subject, from 0 to 1."""
    side = network.side(_USUAL_SIDE)
    pixels = np.asarray(image.resize((side, side), Image.Resampling.LANCZOS), np.float32)
    (output,) = network.run((pixels / max(1.0, pixels.max()) - _MEAN) / _DEVIATION)
    if output.shape != (1, 1, side, side):
        raise network.unusable()
    belief = Image.fromarray(np.nan_to_num(output[0, 0]).clip(0, 1).astype(np.float32))
    return np.asarray(belief.resize(image.size, Image.Resampling.BILINEAR))


def are_photos(paths: Sequence[Path]) -> bool:
    def test(photo: Original) -> bool:
        image = photo.part(photo.box, LOOK)
        return is_photo(image) and not is_see_through(image)

    return _share(paths, test) >= _PHOTOS


def are_portraits(paths: Sequence[Path], finder: Finder) -> bool:
    return _share(paths, lambda photo: len(foreground(finder.people(photo))) == 1) >= _PORTRAITS


def _share(paths: Sequence[Path], test: Callable[[Original], bool]) -> float:
    def passes(path: Path) -> bool:
        try:
            return test(Original(read_bytes(path, MOST_PICTURE_BYTES)))
        except InputError:  # an SVG, or a damaged file, which the build will name
            return False

    sample = paths[:: max(1, len(paths) // _SAMPLE)]
    return sum(in_parallel(passes, sample)) / len(sample)
