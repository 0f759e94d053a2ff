"""Affine planes: what is left of a projective plane without one symbol and the cards that show it."""

from deckprint.designs import planes
from deckprint.designs.partial import choose_cards, large_arcs
from deckprint.model import Cards


def affine_plane(order: int) -> Cards:
    return planes.projective_plane(order)[: order * order]


def affine_part(grid: Cards, count: int) -> Cards:
    """Well-spread cards of an affine plane, with the projective plane's numbers for their symbols."""
    order = len(grid[0]) - 1
    plane = planes.projective_plane(order)
    arcs = list(large_arcs(plane, planes.conic(order)))
    # Any symbol that the chosen cards lack can serve as the line at infinity, which widens the choice.
    chosen = choose_cards(plane, count, arcs)
    if len(set().union(*chosen)) < planes.plane_size(order):
        return chosen
    return choose_cards(grid, count, [[card for card in arc if card < len(grid)] for arc in arcs])
