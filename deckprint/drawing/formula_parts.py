"""A formula as a tree of a few kinds of part, parsed by latex2mathml, and as one line of plain text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from deckprint.drawing.latex import (
    ACCENTS,
    ALPHABETS,
    FRACTIONS,
    FUNCTIONS,
    FUNCTIONS_WITH_LIMITS,
    LAYOUTS,
    LOWERED,
    MATRIX_FENCES,
    MOST_LEVELS,
    OPERATOR,
    RAISED,
    SPACES,
    TEXT,
    signs,
    tidied,
)
from deckprint.messages.problems import InputError

if TYPE_CHECKING:
    from latex2mathml.walker import Node

_MOST_PARTS_DEEP = 2 * MOST_LEVELS + 2  # a level is a part and the row inside it
_FENCES = "()[]{}|‖⟨⟩⌊⌋⌈⌉"
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}
_PRIMES = "′″‴⁗"
_AS_PRINTED = {"-": "−", "*": "∗", "⋅": "·"}
_NO_ARGUMENT = ("}", "&", r"\\", r"\right", r"\end")

_ROOTS = {"2": "√", "3": "∛", "4": "∜"}
_ONE_TERM = re.compile(r"√?(\d+([.,]\d+)?|\D)[⁰¹²³⁴-⁹ⁿ₀-₉!]*|\([^()]*\)|[^\W\d]{3,}")


class Part(NamedTuple):
    kind: str
    parts: tuple[Part, ...] = ()
    text: str = ""

    def walk(self) -> Iterator[Part]:
        yield self
        for part in self.parts:
            yield from part.walk()


NOTHING = Part("row")


def parsed(latex: str) -> Part:
    from latex2mathml import exceptions, walker  # slow to import, and most decks have no formula

    source = tidied(latex)
    try:
        tree = _row(walker.walk(source)) if source.strip() else NOTHING
    except exceptions.ExtraLeftOrMissingRightError:
        pair = [r"\left", r"\right"]
        found, lacking = pair if source.count(r"\left ") > source.count(r"\right ") else pair[::-1]
        raise InputError("formula-unpaired", found=found, lacking=lacking) from None
    except exceptions.MissingEndError:
        raise InputError("formula-unpaired", found=r"\begin", lacking=r"\end") from None
    except (exceptions.DoubleSubscriptsError, exceptions.DoubleSuperscriptsError):
        raise InputError("formula-double-script") from None
    except RecursionError:
        raise InputError("formula-too-deep", most=MOST_LEVELS) from None
    except exceptions.InvalidAlignmentError:
        raise InputError("formula-misplaced", found="[") from None
    except (
        exceptions.MissingSuperScriptOrSubscriptError,
        exceptions.NoAvailableTokensError,
        IndexError,
        StopIteration,
    ):  # it ran out of tokens
        raise _lacks_argument(_last_command(source)) from None
    if _is_deeper(tree, _MOST_PARTS_DEEP):
        raise InputError("formula-too-deep", most=MOST_LEVELS)
    if not any(part.text.strip() for part in tree.walk() if part.kind != "space"):
        raise InputError("formula-empty")
    return tree


def _is_deeper(part: Part, most: int) -> bool:
    return most == 0 or any(_is_deeper(inner, most - 1) for inner in part.parts)


def _last_command(source: str) -> str:
    tokens = source.split()
    return next((token for token in reversed(tokens) if token[0] in "\\^_"), tokens[-1])


def _lacks_argument(command: str) -> InputError:
    if command in (r"\left", r"\right"):
        return InputError("formula-needs-bracket", command=command)
    if command.startswith(r"\begin"):
        return InputError("formula-unpaired", found=r"\begin", lacking=r"\end")
    _, count = LAYOUTS.get(command, ("", 1))
    example = f"x{command}{{2}}" if command in "^_" else command + ("{1}{2}" if count == 2 else "{x}")
    return InputError("formula-lacks-argument", command=command, example=example)


def _row(nodes: Sequence[Node]) -> Part:
    return _together(_paired([_part(node) for node in nodes]))


def _together(parts: Sequence[Part]) -> Part:
    return parts[0] if len(parts) == 1 else Part("row", tuple(parts))


def _paired(parts: Sequence[Part]) -> list[Part]:
    r"""Brackets fit what they hold, even without \left and \right."""
    row: list[Part] = []
    opened: list[int] = []
    for part in parts:
        base, *scripts = part.parts if part.kind == "scripts" else (part,)
        if opened and base == Part("sign", text=_CLOSING[row[opened[-1]].text]):
            start = opened.pop()
            fenced = _fenced(row[start].text, _together(row[start + 1 :]), base.text)
            row[start:] = [Part("scripts", (fenced, *scripts)) if scripts else fenced]
            continue
        if part.kind == "sign" and part.text in _CLOSING:
            opened.append(len(row))
        row.append(part)
    return row


def _part(node: Node) -> Part:
    token, children = node.token, node.children or ()
    if token in ("{}", ""):
        return _row(children)
    if token in ("^", "_", "_^"):
        return _scripts(node)
    if token == r"\root":
        return Part("root", _arguments(r"\sqrt", children, 2))
    if token in LAYOUTS:
        kind, count = LAYOUTS[token]
        return Part(kind, _arguments(token, children, count))
    if token in ACCENTS:
        return Part("accent", _arguments(token, children, 1), ACCENTS[token])
    if token in ALPHABETS:
        return _in_alphabet(token, _arguments(token, children, 1)[0])
    if token == r"\left":
        return _fenced(_fence(node), _row(children[:-1]), _fence(children[-1]))
    if token[1:] in MATRIX_FENCES:
        return _matrix(node)
    return _leaf(node)


def _leaf(node: Node) -> Part:
    token = node.token
    if token in (TEXT, OPERATOR):
        return Part("text" if token == TEXT else "function", text=bytes.fromhex(node.text or "").decode())
    if token in FUNCTIONS:
        return Part("limit" if token in FUNCTIONS_WITH_LIMITS else "function", text=token[1:])
    if token in SPACES:
        return Part("space", text=str(SPACES[token]))
    if token.startswith(r"\end"):
        raise InputError("formula-unpaired", found=r"\end", lacking=r"\begin")
    sign = signs().get(token, token)
    if token in _NO_ARGUMENT or not (len(sign) == 1 or sign.isdecimal()):
        raise InputError("formula-misplaced", found="'" if token == "multiprimes" else token)
    if unicodedata.name(sign[0], "").startswith("MATHEMATICAL ITALIC"):  # how the parser lists Greek
        sign = unicodedata.normalize("NFKC", sign)
    return Part("sign" if len(sign) == 1 else "text", text=_AS_PRINTED.get(sign, sign))


def _arguments(command: str, nodes: Sequence[Node], count: int) -> tuple[Part, ...]:
    if len(nodes) != count or any(_is_closing(node) for node in nodes):
        raise _lacks_argument(command)
    parts = tuple(_part(node) for node in nodes)
    if NOTHING in parts:
        raise _lacks_argument(command)
    return parts


def _is_closing(node: Node) -> bool:
    return node.token.partition("{")[0] in _NO_ARGUMENT


def _scripts(node: Node) -> Part:
    first, *others = node.children or ()
    if first.token in ("^", "_", "_^"):
        raise InputError("formula-double-script")
    base = _part(first)
    scripts = dict(zip(node.token, _arguments(node.token[-1], others, len(node.token)), strict=True))
    below, above = scripts.get("_", NOTHING), scripts.get("^", NOTHING)
    if above.kind == "sign" and above.text in f"∘°{_PRIMES}":  # the font has these raised already
        mark = Part("sign", text=above.text.replace("∘", "°"))
        return Part("row", (base if below == NOTHING else Part("scripts", (base, below, NOTHING)), mark))
    return Part("scripts", (base, below, above))


def _in_alphabet(command: str, part: Part) -> Part:
    if part.kind != "sign":
        return part._replace(parts=tuple(_in_alphabet(command, inner) for inner in part.parts))
    return part._replace(text=signs().get(f"{command}{{{part.text}}}", part.text))


def _fence(node: Node) -> str:
    typed = node.delimiter or ""
    fence = {".": "", "<": "⟨", ">": "⟩"}.get(typed, signs().get(typed, typed))
    if fence not in _FENCES or typed in "{}":
        raise InputError("formula-needs-bracket", command=node.token)
    return fence


def _fenced(opening: str, body: Part, closing: str) -> Part:
    left, right = (Part("sign", text=fence) if fence else NOTHING for fence in (opening, closing))
    return Part("fenced", (left, body, right))


def _matrix(node: Node) -> Part:
    if node.alignment:  # the parser takes a first cell such as {c} for one
        raise InputError("formula-misplaced", found=f"{{{node.alignment}}}")
    rows: list[list[list[Node]]] = [[[]]]
    for child in node.children or ():
        if child.token == r"\\":
            rows.append([[]])
        elif child.token == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(child)
    lines = (Part("row", tuple(_row(cell) for cell in row)) for row in rows if any(row))
    opening, closing = MATRIX_FENCES[node.token[1:]]
    return _fenced(opening, Part("cases" if node.token == r"\cases" else "matrix", tuple(lines)), closing)


def formula_name(latex: str) -> str:
    """One with a mistake is named as it was typed."""
    try:
        name = _name(parsed(latex))
    except InputError:
        name = "".join(letter if letter.isprintable() else " " for letter in latex)
    return " ".join(name.split())


def _name(part: Part) -> str:
    names = [_name(inner) for inner in part.parts]
    match part.kind:
        case "frac" | "dfrac" | "tfrac":
            sign = "−" if names[0].startswith("−") and _ONE_TERM.fullmatch(names[0][1:]) else ""
            return f"{sign}{_grouped(names[0].removeprefix(sign))}/{_grouped(names[1])}"
        case "binom":
            return f"C({names[0]}, {names[1]})"
        case "root":
            index = names[1] if names[1:] else "2"
            return (_ROOTS.get(index) or f"{_script(index, '', RAISED)}√") + _grouped(names[0])
        case "scripts":
            base = f"({names[0]})" if _is_fraction(part.parts[0]) else names[0]
            return base + _script(names[1], "_", LOWERED) + _script(names[2], "^", RAISED)
        case "overline" | "underline" | "accent":
            mark = part.text or {"overline": "\u0305", "underline": "\u0332"}[part.kind]
            return unicodedata.normalize("NFC", "".join(letter + mark for letter in names[0]))
        case "matrix" | "cases":
            return "; ".join(", ".join(map(_name, row.parts)) for row in part.parts)
        case "boxed":
            return f"[{names[0]}]"
        case "space" | "phantom":
            return "" if part.text.startswith("-") else " "
        case _:
            return part.text + _joined(part.parts, names)


def _joined(parts: Sequence[Part], names: Sequence[str]) -> str:
    """With the spaces that keep 1 1/2 from reading as 11/2."""
    line = ""
    for (before, part), name in zip(pairwise([NOTHING, *parts]), names, strict=True):
        is_apart = any(_is_fraction(one) or _is_operator(one) for one in (before, part))
        follows_a_term = line[-1:].isalnum() or line.endswith(")")
        starts_a_term = name[:1].isalnum() or name.startswith("√") or _is_fraction(part)
        line += f" {name}" if is_apart and follows_a_term and starts_a_term else name
    return line


def _is_fraction(part: Part) -> bool:
    return part.kind in FRACTIONS.values()


def _is_operator(part: Part) -> bool:
    base = part.parts[0] if part.kind == "scripts" else part
    return base.kind in ("function", "limit") or base.text in ("∑", "∏", "∫")


def _grouped(name: str) -> str:
    return name if _ONE_TERM.fullmatch(name) else f"({name})"


def _script(name: str, sign: str, letters: dict[str, str]) -> str:
    if all(letter in letters for letter in name):
        return "".join(letters[letter] for letter in name)
    return sign + _grouped(name)
