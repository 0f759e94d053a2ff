import numpy as np
import pytest

from deckprint.designs.block_designs import singer_set, turned
from deckprint.designs.fields import galois_field
from deckprint.designs.planes import ORDERS, is_ruled_out, projective_plane, symbol_mapping


@pytest.mark.parametrize("size", [2, 3, 4, 8, 9, 25, 27, 32, 49, 101, 128])
def test_field_axioms(size):
    field, elements = galois_field(size), np.arange(size)
    a, b, c = np.ix_(elements, elements, elements)
    add, multiply = field.add, field.multiply
    assert (multiply[a, add[b, c]] == add[multiply[a, b], multiply[a, c]]).all()
    assert (multiply[a, multiply[b, c]] == multiply[multiply[a, b], c]).all()
    assert (field.subtract[add[a, b], b] == a).all()
    assert (np.sort(multiply[1:], axis=1) == elements).all()


def test_which_orders_exist():
    assert [order for order in range(1, 35) if is_ruled_out(order)] == [6, 10, 14, 21, 22, 30, 33]
    assert not any(map(is_ruled_out, ORDERS))


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_the_cyclic_deck_is_the_same_plane(order):
    plane = projective_plane(order)
    cyclic = turned(singer_set(order), len(plane))
    mapping = symbol_mapping(plane, cyclic)
    assert {frozenset(map(mapping.get, card)) for card in plane} == set(map(frozenset, cyclic))
