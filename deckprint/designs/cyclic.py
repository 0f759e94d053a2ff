"""Decks made by turning one card around a circle of symbols."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations, product

from deckprint.designs.fields import galois_field
from deckprint.errors import InputError
from deckprint.model import Cards
from deckprint.wording.phrases import counted, listing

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
        raise InputError(f"{listing(repeated)} occurs twice modulo {modulus}; list each number once", _KEY)
    size = len(residues)
    if not 2 <= size < modulus:
        raise InputError("give at least two numbers, and fewer than `modulus`, such as [0, 1, 3] for 7", _KEY)
    matches, rest = divmod(size * (size - 1), modulus - 1)
    if rest:
        raise InputError(
            f"{size} numbers have {size * (size - 1)} differences, which cannot cover 1 to {modulus - 1} "
            f"evenly; for one match, {size} numbers need `modulus: {size * (size - 1) + 1}`",
            _KEY,
        )
    differences = Counter((first - second) % modulus for first, second in permutations(residues, 2))
    if scarce := [step for step in range(1, modulus) if differences[step] < matches]:
        common, count = differences.most_common(1)[0]
        raise InputError(
            f"this is no difference set modulo {modulus}: each difference must occur "
            f"{counted(matches, 'time')}, but {common} occurs {count} times and {scarce[0]} occurs "
            f"{counted(differences[scarce[0]], 'time')}; check the numbers, or give `order` instead",
            _KEY,
        )
    return matches
