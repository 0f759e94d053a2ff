"""LaTeX as outlines, laid out by Typst. A formula reaches it as data, never as markup.

Digits, letters and common signs are the deck's own. Bars, and the signs that only a maths font has, are
thickened to match them.
"""

import json
import unicodedata
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache, reduce
from xml.etree import ElementTree

import shapely

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK
from deckprint.drawing.fonts import BUILT_IN, Font, fonts_for_scripts
from deckprint.drawing.formula_parts import Part, parsed
from deckprint.drawing.glyphs import outlines
from deckprint.drawing.lettering import EM, USUAL_FONT, before_last_resort, book_for
from deckprint.drawing.shapes import Curve, Drawing, Matrix, Segment, Shape
from deckprint.engines.typst import typeset
from deckprint.messages.problems import InputError

_BAR = 0.11 * EM  # about as thick as the built-in font's minus sign
_MATHS_FONT_BAR = 0.04 * EM
_CURVE_STEPS = 10
_TOLERANCE = 0.0005 * EM
_BUILT_IN_SIGNS = "¬°±·×÷−≈≠≤≥∞∅′″…‰€£¥¢§–—"
_SHAPES = "□△∠∡○◯"  # no operators, so Typst leaves them no room to thicken
_GREEK_FONT = "DejaVu Sans Mono"  # the one bold sans serif that comes with Typst
_TALL = ("frac", "dfrac", "tfrac", "binom", "matrix", "cases")
# The program's colours say how to treat the ink. Fine signs would clog if thickened in full.
_OWN, _PLAIN, _FINE, _ACCENT = "#000000", "#ff0000", "#0000ff", "#00ff00"
_GROWTH = {_PLAIN: (_BAR - _MATHS_FONT_BAR) / 2, _FINE: 0.017 * EM, _ACCENT: 0.03 * EM}
_ACCENT_LIFT = 0.05 * EM  # gives back the gap that thickening takes

_PROGRAM = """
#let job = json(bytes(sys.inputs.job))
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: 100pt)
#show math.equation: set text(font: "New Computer Modern Math", weight: 400, fill: rgb("#ff0000"))
#set math.mat(delim: none, row-gap: 0.3em, column-gap: 0.7em)

#let own(body) = text(font: job.fonts, weight: 800, fill: rgb("#000000"), body)
// A space of ours would replace Typst's own spacing around it, were it not kept inside a class.
#let padded(body, by) = math.class("normal", h(by) + body + h(by))
#let sign(letter) = math.upright([#symbol(letter)])
#let fraction(a, b) = padded(math.frac(padded(a, 0.07em), padded(b, 0.07em)), 0.05em)
#let made(part) = {
  let (kind, inner, letters) = part
  let parts = inner.map(made)
  let (a, b, c) = range(3).map(at => parts.at(at, default: none))
  if kind == "row" { parts.join() }
  else if kind == "own" { own(sign(letters)) }
  else if kind in ("normal", "binary", "opening", "closing") { math.class(kind, own(sign(letters))) }
  else if kind == "shape" { padded(sign(letters), 0.07em) }
  else if kind == "fine" { padded(text(fill: rgb("#0000ff"), sign(letters)), 0.02em) }
  else if kind == "sign" { sign(letters) }
  else if kind == "text" { own(letters) }
  else if kind in ("function", "limit") { math.op(own(letters), limits: kind == "limit") }
  else if kind == "space" { h(float(letters) * 1em) }
  else if kind == "frac" { fraction(a, b) }
  else if kind == "dfrac" { math.display(fraction(a, b)) }
  else if kind == "tfrac" { math.inline(fraction(a, b)) }
  else if kind == "binom" { padded(math.binom(padded(a, 0.08em), padded(b, 0.08em)), 0.04em) }
  else if kind == "root" { padded(math.root(b, padded(a, 0.07em)), 0.05em) }
  else if kind == "scripts" {
    // A bare letter would lend its font's measures, and only a maths font has them.
    let is-operator = inner.first().first() in ("sign", "function", "limit")
    math.attach(if is-operator { a } else { padded(a, 0.01em) }, b: b, t: c)
  }
  else if kind == "accent" {
    let base = text(fill: rgb("#ff0000"), padded(a, 0.01em))
    text(fill: rgb("#00ff00"), math.accent(base, letters, dotless: false))
  }
  else if kind == "overline" { math.overline(a) }
  else if kind == "underline" { math.underline(a) }
  else if kind == "boxed" { padded(box(stroke: rgb("#ff0000"), inset: 0.2em, math.equation(math.display(a))), 0.1em) }
  else if kind == "phantom" { hide(a) }
  else if kind == "fenced" { padded(math.lr([#a#padded(b, 0.08em)#c]), 0.04em) }
  else if kind in ("matrix", "cases") {
    let rows = inner.map(row => row.at(1).map(cell => [#made(cell)]))
    math.mat(align: if kind == "cases" { left } else { center }, ..rows)
  }
  else { panic(kind) }
}
#math.equation(block: true, made(job.formula))
"""


@lru_cache(maxsize=2048)
def formula(latex: str, color: str = BLACK, font: Font = USUAL_FONT) -> Drawing:
    """The box is that of the ink."""
    return Drawing.of([Shape(_outline(latex, font), color, role="type")])


@lru_cache(maxsize=2048)
def _outline(latex: str, font: Font) -> Curve:
    page = _page(parsed(latex), font)
    if page.find(".//{*}image") is not None:
        raise InputError("font-in-colour", text=latex)
    own = [segment for path, _ in outlines(_only(page, _OWN)) for segment in path]
    thick = shapely.union_all(
        [_thickened(path, fill, ink) for ink in _GROWTH for path, fill in outlines(_only(page, ink))]
    )
    if not own and thick.is_empty:
        raise InputError("formula-empty")
    return (*own, *_edges(thick))


def _page(tree: Part, font: Font) -> ElementTree.Element:
    letters = "".join(part.text for part in tree.walk() if part.kind != "accent")
    fallbacks = fonts_for_scripts("".join(part.text for part in tree.walk() if part.kind == "text"))
    book = book_for(letters, replace(font, system=True) if fallbacks else font)
    job = {
        "formula": _styled(tree),
        "fonts": [font.family, BUILT_IN, *fallbacks, _GREEK_FONT, *before_last_resort(letters, font)],
    }
    return ElementTree.fromstring(typeset(_PROGRAM, {"job": json.dumps(job)}, book, "svg"))


def _styled(part: Part) -> Part:
    """Says which signs are the deck's own. Its brackets cannot stretch."""
    if part.kind == "sign":
        return part._replace(kind=_kind_of_sign(part.text))
    if part.kind != "fenced":
        return part._replace(parts=tuple(map(_styled, part.parts)))
    left, body, right = part.parts
    if any(inner.kind in _TALL for inner in body.walk()):
        return Part("fenced", (left, _styled(body), right))
    return Part("row", (_styled_fence(left, "opening"), _styled(body), _styled_fence(right, "closing")))


def _styled_fence(fence: Part, side: str) -> Part:
    return fence._replace(kind=side) if fence.text and fence.text.isascii() else fence


def _kind_of_sign(sign: str) -> str:
    if sign in ",|/%!":  # these get only the space that was typed
        return "normal"
    if sign == "·":
        return "binary"
    if "DOUBLE-STRUCK" in unicodedata.name(sign, ""):
        return "fine"
    if sign in _SHAPES:
        return "shape"
    return "own" if sign.isascii() or sign.isalnum() or sign in _BUILT_IN_SIGNS else "sign"


def _only(page: ElementTree.Element, ink: str) -> ElementTree.Element:
    """`outlines` does not tell a glyph's colour, so the page is read once for each."""
    page = deepcopy(page)
    for parent in list(page.iter()):
        if not parent.tag.endswith("symbol"):
            parent[:] = [
                child
                for child in parent
                if not child.tag.endswith(("use", "path")) or ink in (child.get("fill"), child.get("stroke"))
            ]
    return page


def _thickened(path: Curve, fill: str, ink: str) -> shapely.Geometry:
    if ink == _ACCENT:
        path = curves.transformed(path, Matrix(f=-_ACCENT_LIFT))
    lines = [line for line in curves.flattened(path, _CURVE_STEPS) if len(line) > 1]
    if fill == "none":
        return shapely.MultiLineString(lines).buffer(_BAR / 2)
    rings = (shapely.make_valid(shapely.Polygon(line)) for line in lines if len(line) > 3)
    return reduce(shapely.symmetric_difference, rings, shapely.Polygon()).buffer(_GROWTH[ink])


def _edges(ink: shapely.Geometry) -> list[Segment]:
    """Wound as TrueType winds them, so that ink which touches a letter does not cancel it."""
    polygons = shapely.get_parts(shapely.orient_polygons(ink.simplify(_TOLERANCE)))
    return [segment for ring in shapely.get_rings(polygons) for segment in curves.polygon(ring.coords[:-1])]
