"""Decks made by turning one card around a circle of symbols."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations, product

from deckprint.designs.fields import galois_field
from deckprint.errors import InputError
from deckprint.model import Cards

_KEY = "design.difference_set"


def turned(difference_set: Sequence[int], modulus: int) -> Cards:
    numbers = list(range(modulus))
    return tuple(tuple(numbers[(start + turn) % modulus] for start in difference_set) for turn in numbers)


def singer_set(order: int, dimension: int = 2) -> list[int]:
    """A hyperplane of PG(dimension, order), with the points numbered along a Singer cycle.

    These are the zeros of a linear recurrence whose state passes through every point of the space.
    """
    if order == 1:
        return [0, 1]
    field = galois_field(order)
    add, multiply = field.add.tolist(), field.multiply.tolist()
    points = (order ** (dimension + 1) - 1) // (order - 1)
    for backwards in product(*[range(order)] * dimension, range(1, order)):
        terms = [0] * dimension + [1]
        while len(terms) == dimension + 1 or any(terms[-dimension - 1 : -1]):
            total = 0
            for weight, term in zip(backwards, reversed(terms), strict=False):
                total = add[total][multiply[weight][term]]
            terms.append(total)
        if len(terms) == points + dimension + 1:
            return [place for place in range(points) if terms[place] == 0]
    raise AssertionError("every projective space has a Singer cycle")


def matches_of(difference_set: Sequence[int], modulus: int) -> int:
    """How many symbols two turns of the set share. Refuses a set for which that varies."""
    residues = Counter(number % modulus for number in difference_set)
    if repeated := [residue for residue, count in residues.items() if count > 1]:
        raise InputError("difference-set-repeats", _KEY, repeated=repeated, modulus=modulus)
    size = len(residues)
    if not 2 <= size < modulus:
        raise InputError("difference-set-size", _KEY)
    pairs = size * (size - 1)
    matches, rest = divmod(pairs, modulus - 1)
    if rest:
        raise InputError(
            "difference-set-misfits-modulus",
            _KEY,
            size=size,
            differences=pairs,
            largest=modulus - 1,
            fitting_modulus=pairs + 1,
        )
    differences = Counter((first - second) % modulus for first, second in permutations(residues, 2))
    if scarce := [step for step in range(1, modulus) if differences[step] < matches]:
        common, count = differences.most_common(1)[0]
        raise InputError(
            "not-a-difference-set",
            _KEY,
            modulus=modulus,
            matches=matches,
            common=common,
            common_count=count,
            scarce=scarce[0],
            scarce_count=differences[scarce[0]],
        )
    return matches
