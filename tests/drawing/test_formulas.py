import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import shapely

from deckprint.drawing import curves
from deckprint.drawing.fonts import Font
from deckprint.drawing.formula_parts import formula_name
from deckprint.drawing.formulas import formula
from deckprint.drawing.latex import is_formula
from deckprint.drawing.lettering import EM, lettering
from deckprint.drawing.shapes import Box
from deckprint.messages.problems import InputError
from tests.support import ROOT


def blots(drawing):
    """The box of each separate piece of ink, from the top down."""
    rings = [shapely.Polygon(line).buffer(0) for line in curves.flattened(drawing.items[0].path)]
    boxes = (Box(*piece.bounds) for piece in shapely.get_parts(shapely.union_all(rings)))
    return sorted(boxes, key=lambda box: box.top)


def test_a_fraction_is_stacked_at_full_size_in_the_font_of_the_words():
    numerator, bar, denominator = blots(formula(r"\frac{2}{5}"))
    (word,) = blots(lettering("2"))
    assert numerator.bottom + 0.08 * EM < bar.top < bar.bottom < denominator.top - 0.08 * EM
    assert bar.left < numerator.left < numerator.right < bar.right
    assert (numerator.width, numerator.height) == pytest.approx((word.width, word.height), abs=0.1)
    assert bar.height == pytest.approx(blots(lettering("−"))[0].height, rel=0.2)


def test_a_root_covers_its_number_without_touching_it():
    root, number = blots(formula(r"\sqrt2"))
    assert root.left < number.left and root.right > number.right and root.top < number.top - 0.15 * EM


@pytest.mark.parametrize("latex", ["a^2", r"\sqrt{a^2}"])
def test_a_power_is_small_and_raised(latex):
    power, base = blots(formula(latex))[-2:]
    assert power.left > base.right and power.bottom < base.bottom - 0.25 * EM
    assert power.height < 0.8 * formula("2").box.height


@pytest.mark.parametrize("latex", [r"\overline{3}", r"\dot3", r"\vec v", r"\hat x"])
def test_a_mark_stands_clear_above(latex):
    mark, base = blots(formula(latex))
    assert mark.bottom < base.top and base.left < mark.centre[0] < base.right


def test_brackets_grow_around_a_fraction():
    assert blots(formula(r"(\frac12)"))[0].height > formula(r"\frac12").box.height


@pytest.mark.parametrize("latex", ["0,5", "0{,}5", "50%", r"50\%", "5 cm", r"5\text{ cm}"])
def test_numbers_are_as_wide_as_in_words(latex):
    word = blots(lettering(formula_name(latex)))
    ink = blots(formula(latex))
    assert len(ink) == len(word)
    widths = [Box.around(corner for box in boxes for corner in box.corners).width for boxes in (ink, word)]
    assert widths[0] == pytest.approx(widths[1], abs=0.04 * EM)


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        *[(wrapped, "x^2") for wrapped in ("$x^2$", "$$x^2$$", r"\(x^2\)", r" \[ x^2 \] ", "x²")],
        ("2×3÷π−½", r"2\times3\div\pi-\frac{1}{2}"),
        ("√25", r"\sqrt{25}"),
        ("eˣ", "e^x"),
        ("90°", r"90^\circ"),
        (r"\frac 1 2", r"\frac{1}{2}"),
        (r"0.\dot34", r"0.\dot{3}4"),
        (r"Half of $x^2$", r"\text{Half of }x^2"),
    ],
)
def test_spellings_of_one_formula_look_the_same(typed, latex):
    assert formula(typed).key == formula(latex).key


@pytest.mark.parametrize(
    "latex",
    [
        r"1\cdot2\pm3\le4\neq5\approx6",
        r"\sqrt[3]{8}+\dfrac12+\tfrac12",
        r"\sin\alpha+\log_2 8",
        r"\binom52\sum_{i=1}^n\int_0^1",
        r"|x|\in\mathbb{R}",
        r"\square+\boxed{1}",
        r"\begin{pmatrix}1&2\\3&4\end{pmatrix}",
    ],
)
def test_a_formula_is_filled_type(latex):
    (shape,) = formula(latex, "#123456").items
    assert (shape.fill, shape.stroke, shape.role) == ("#123456", None, "type") and shape.path


def test_the_deck_s_font_is_used():
    font = Font("Libertinus Serif")
    assert blots(formula("2", font=font))[0].width == pytest.approx(blots(lettering("2", font=font))[0].width)


def test_text_is_never_markup():
    text = '#panic("x") *a* <b> &#x41;'
    assert len(blots(formula(rf"\text{{{text}}}"))) == len(blots(lettering(text)))


def test_threads_draw_the_same():
    spellings = [r"\sqrt{\frac17}" + " " * spaces for spaces in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert len({drawing.key for drawing in pool.map(formula, spellings)}) == 1


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\frak{1}{2}", r"did you mean `\frac`"),
        (r"3\tims4", r"did you mean `\times`"),
        (r"\frac{1}{2", "`{` without its `}`"),
        ("1}{", "`}` without its `{`"),
        (r"\left(1", r"`\left` without its `\right`"),
        (r"\begin{pmatrix}1", r"`\begin` without its `\end`"),
        (r"\left x\right)", "not followed by a bracket"),
        *[(latex, r"missing after `\frac`") for latex in (r"\frac{1}", r"{\frac1}2", r"\frac{}{2}")],
        ("x^", "missing after `^`"),
        (r"\sqrt", r"missing after `\sqrt`"),
        ("2^10", "write `^{10}`"),
        ("10^-3", "write `^{-3}`"),
        ("x^2^3", "two powers"),
        ("1&2", "`&` cannot stand"),
        (r"$\frac12", "without a partner"),
        (r"\text{\sqrt2}", "among the words"),
        (r"\text a", "pair of braces"),
        (r"\begin{tabular}1\end{tabular}", "`pmatrix`"),
        *[(latex, "empty") for latex in ("", "$ $", "{}", r"\,", r"\phantom1")],
        *[(latex, "single quotes") for latex in ("\frac12", "3\times4", "\beta", "1\neq2", "\alpha", "\1")],
        *[
            (rf"\{name}{{a}}", "reads or defines")
            for name in ("input", "include", "href", "def", "newcommand")
        ],
        ("2+🍎", "emoji"),
        ("1" * 301, "300 characters"),
        *[(latex, "levels deep") for latex in ("{" * 99 + "}" * 99, "√" * 299 + "2", "(" * 99 + ")" * 99)],
        ("1+\U0010fffd", "no font here"),
    ],
)
def test_a_mistake_is_named(latex, words):
    with pytest.raises(InputError) as caught:
        formula(latex)
    assert words in str(caught.value)
    assert isinstance(formula_name(latex), str)


@pytest.mark.parametrize(
    "cell",
    [
        r"\frac{1}{2}",
        r"\sqrt2",
        r"3 \times 4",
        r"2\pi",
        r"\(x\)",
        r"\[x\]",
        "$x^2$",
        r"\frak{1}{2}",
        r"$\tims$",
    ],
)
def test_latex_is_a_formula(cell):
    assert is_formula(cell)


@pytest.mark.parametrize(
    "cell",
    [
        *("", "$5", "$5 and $6", "5$", "$x$", "US$ 3 - US$ 4", "^_^", "x^2", r"¯\_(ツ)_/¯"),
        *(r"a\b", r"C:\temp\new", r"C:\pi", r"pics\times.png", r"and\or", r"from\to"),
    ],
)
def test_plain_text_is_no_formula(cell):
    assert not is_formula(cell)


def test_telling_plain_text_imports_nothing_heavy():
    program = (
        "import sys; from deckprint.drawing.latex import is_formula; is_formula('$5');"
        "assert not {'latex2mathml', 'typst', 'shapely'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("latex", "name"),
    [
        (r"\frac{2}{5}", "2/5"),
        (r"\sqrt{x+1}", "√(x+1)"),
        ("x^2", "x²"),
        (r"1\frac{1}{2}", "1 1/2"),
        ("1 1/2", "1 1/2"),
        (r"\frac{x+1}{2a}", "(x+1)/(2a)"),
        (r"\log_2 8", "log₂ 8"),
        ("2^{a+b}", "2^(a+b)"),
        (r"\sqrt[3]{8}", "∛8"),
        (r"\frak{1}", r"\frak{1}"),
    ],
)
def test_a_name_is_plain_text(latex, name):
    assert formula_name(latex) == name
