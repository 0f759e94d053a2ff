"""Finite fields. Plain arithmetic modulo q is one only when q is prime."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


def prime_power(number: int) -> tuple[int, int] | None:
    """The prime and the exponent, if the number is a power of a prime."""
    if number < 2:
        return None
    prime = next(factor for factor in range(2, number + 1) if number % factor == 0)
    exponent = 0
    while number % prime == 0:
        number, exponent = number // prime, exponent + 1
    return (prime, exponent) if number == 1 else None


@dataclass(frozen=True, eq=False)
class Field:
    """GF(q) on the numbers 0 to q - 1, as lookup tables."""

    add: Integers
    subtract: Integers
    multiply: Integers
    powers: Integers  # of a generator: every element but 0, once


@cache
def galois_field(size: int) -> Field:
    """An element is a polynomial over GF(p), whose coefficients are its digits in base p."""
    factors = prime_power(size)
    if factors is None:
        raise ValueError(f"no field has {size} elements")
    prime, degree = factors
    place_values = prime ** np.arange(degree)
    digits = np.arange(size)[:, None] // place_values % prime
    add = (digits[:, None] + digits) % prime @ place_values
    subtract = (digits[:, None] - digits) % prime @ place_values
    powers = np.array(_powers_of_a_generator(prime, degree)) @ place_values
    exponents = np.arange(size - 1)
    multiply = np.zeros((size, size), np.int64)
    multiply[np.ix_(powers, powers)] = powers[(exponents[:, None] + exponents) % (size - 1)]
    return Field(add, subtract, multiply, powers)


def _powers_of_a_generator(prime: int, degree: int) -> list[tuple[int, ...]]:
    """Try each rule for reducing x^degree, until the powers of x run through every element but 0."""
    one = (1,) + (0,) * (degree - 1)
    for rule in product(range(1, prime), *[range(prime)] * (degree - 1)):
        powers = [one]
        while True:
            *low, high = powers[-1]
            power = tuple((digit + high * term) % prime for digit, term in zip([0, *low], rule, strict=True))
            if power == one:
                break
            powers.append(power)
        if len(powers) == prime**degree - 1:
            return powers
    raise AssertionError("every finite field has a generator")
