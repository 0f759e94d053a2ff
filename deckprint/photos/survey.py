"""A quick look at some of a folder's pictures, to choose settings that suit them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from deckprint.artwork.decode import MOST_PICTURE_BYTES
from deckprint.errors import InputError
from deckprint.photos.finder import LOOK, Finder
from deckprint.photos.nature import is_photo, is_see_through
from deckprint.photos.people import foreground
from deckprint.photos.photo import Photo
from deckprint.support.files import read_bytes
from deckprint.support.parallel import in_parallel

_SAMPLE = 12
_PHOTOS, _PORTRAITS = 0.4, 0.8  # the share of the pictures from which the folder counts as such


def are_photos(paths: Sequence[Path]) -> bool:
    def test(photo: Photo) -> bool:
        image = photo.part(photo.box, LOOK)
        return is_photo(image) and not is_see_through(image)

    return _share(paths, test) >= _PHOTOS


def are_portraits(paths: Sequence[Path], finder: Finder) -> bool:
    return _share(paths, lambda photo: len(foreground(finder.people(photo))) == 1) >= _PORTRAITS


def _share(paths: Sequence[Path], test: Callable[[Photo], bool]) -> float:
    def passes(path: Path) -> bool:
        try:
            return test(Photo(read_bytes(path, MOST_PICTURE_BYTES)))
        except InputError:  # an SVG, or a damaged file, which the build will name
            return False

    sample = paths[:: max(1, len(paths) // _SAMPLE)]
    return sum(in_parallel(passes, sample)) / len(sample)
