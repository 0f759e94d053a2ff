"""Reading a page of plain fills and strokes, as Typst writes it, back into shapes."""

import math
import re
from dataclasses import dataclass, replace

from deckprint.graphics import curves
from deckprint.graphics.colors import BLACK, to_hex
from deckprint.graphics.drawing import Box, Curve, Group, Item, Matrix, Segment, Shape, bounds, curve_points


class _NotFlatError(Exception):
    pass


@dataclass(frozen=True)
class _State:
    matrix: Matrix
    style: Shape
    clips: tuple[Curve, ...] = ()


def flat_items(pdf: bytes, page_height: float, scale: float) -> list[Item] | None:
    """None if the page has gradients, transparency, images or anything else that a Shape cannot say."""
    stream = re.search(rb"stream\n(.*?)\nendstream", pdf, re.DOTALL)
    if not stream or re.search(rb"/(XObject|Pattern|Shading|ExtGState|Font) *<<\s*/", pdf):
        return None
    style = Shape((), BLACK, BLACK, width=1, join="miter", miter_limit=10)
    try:
        painted = _paint(
            stream[1].decode("latin-1"), _State(Matrix(scale, 0, 0, -scale, 0, page_height * scale), style)
        )
    except (_NotFlatError, ValueError, IndexError):
        return None
    return [_clipped(shape, clips) for shape, clips in painted]


def _paint(content: str, state: _State) -> list[tuple[Item, tuple[Curve, ...]]]:
    painted: list[tuple[Item, tuple[Curve, ...]]] = []
    saved: list[_State] = []
    path: list[Segment] = []
    for line in filter(str.strip, content.splitlines()):
        *operands, operator = line.replace("[", " ").replace("]", " ").split()
        if operator in ("cs", "CS"):
            continue
        numbers = tuple(map(float, operands))
        if operator in ("m", "l", "c", "h"):
            path.append(
                ("M" if operator == "m" else "L" if operator == "l" else "C" if numbers else "Z", numbers)
            )
        elif operator in ("f", "f*", "S", "B", "B*"):
            painted.append((_shape(tuple(path), operator, state), state.clips))
            path = []
        elif operator == "W":
            state = replace(state, clips=(*state.clips, curves.transformed(tuple(path), state.matrix)))
        elif operator == "n":
            path = []
        elif operator == "q":
            saved.append(state)
        elif operator == "Q":
            state = saved.pop()
        elif operator == "cm":
            state = replace(state, matrix=state.matrix.after(Matrix(*numbers)))
        else:
            state = replace(state, style=_restyled(state.style, operator, numbers))
    return painted


def _restyled(style: Shape, operator: str, numbers: tuple[float, ...]) -> Shape:
    match operator, numbers:
        case "scn" | "SCN", (_,) | (_, _, _):
            color = to_hex(255 * level for level in (numbers * 3)[:3])
            return replace(style, fill=color) if operator == "scn" else replace(style, stroke=color)
        case "w", (width,):
            return replace(style, width=width)
        case "M", (limit,):
            return replace(style, miter_limit=limit)
        case "J", (cap,):
            return replace(style, cap="round" if cap == 1 else "square" if cap else "butt")
        case "j", (join,):
            return replace(style, join="round" if join == 1 else "bevel" if join else "miter")
        case "d", (*dash, 0):
            return replace(style, dash=tuple(dash))
    raise _NotFlatError


def _shape(path: Curve, operator: str, state: _State) -> Item:
    style, matrix = state.style, state.matrix
    fill, stroke = style.fill if operator != "S" else None, style.stroke if operator[0] != "f" else None
    shape = replace(style, path=path, fill=fill, stroke=stroke, even_odd=operator.endswith("*"))
    stretch = math.hypot(matrix.c, matrix.d) / matrix.scale if matrix.scale else 0
    skew = matrix.a * matrix.c + matrix.b * matrix.d
    if stroke and (abs(stretch - 1) > 1e-3 or abs(skew) > 1e-3 * matrix.scale**2):
        return Group((shape,), matrix)  # the pen is distorted too
    dash = tuple(length * matrix.scale for length in shape.dash)
    return replace(shape, path=curves.transformed(path, matrix), width=shape.width * matrix.scale, dash=dash)


def _clipped(item: Item, clips: tuple[Curve, ...]) -> Item:
    ink = bounds([item])
    for clip in reversed(clips):
        box = Box.around(curve_points(clip))
        is_box = len(clip) <= 6 and set(curve_points(clip)) == set(box.corners)
        if not is_box or Box.around([*box.grown(0.01).corners, *ink.corners]) != box.grown(0.01):
            item = Group((item,), clip=clip)
    return item
