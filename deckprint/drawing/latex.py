"""The LaTeX that a formula may use, and tidying what a teacher typed. The parser itself passes over most mistakes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from deckprint.messages.problems import InputError, nearest

FRACTIONS = {r"\frac": "frac", r"\dfrac": "dfrac", r"\cfrac": "dfrac", r"\tfrac": "tfrac"}
# The kind of part that each command makes, and how many arguments it takes.
LAYOUTS = {
    **{command: (kind, 2) for command, kind in FRACTIONS.items()},
    **dict.fromkeys((r"\binom", r"\dbinom"), ("binom", 2)),
    r"\sqrt": ("root", 1),
    **dict.fromkeys((r"\overline", r"\bar"), ("overline", 1)),
    r"\underline": ("underline", 1),
    r"\boxed": ("boxed", 1),
    r"\phantom": ("phantom", 1),
    # Every letter is bold and upright already.
    **dict.fromkeys((r"\mathrm", r"\mathbf", r"\mathsf", r"\boldsymbol"), ("row", 1)),
}
ACCENTS = {
    r"\dot": "\u0307",
    r"\ddot": "\u0308",
    **dict.fromkeys((r"\hat", r"\widehat"), "\u0302"),
    **dict.fromkeys((r"\tilde", r"\widetilde"), "\u0303"),
    **dict.fromkeys((r"\vec", r"\overrightarrow"), "\u20d7"),
    r"\overleftrightarrow": "\u20e1",
}
ALPHABETS = (r"\mathbb", r"\mathcal")
TEXTS = (r"\text", r"\textrm", r"\textbf", r"\textsf", r"\mbox", r"\operatorname")
FUNCTIONS_WITH_LIMITS = (r"\lim", r"\max", r"\min", r"\sup", r"\inf")
FUNCTIONS = (
    *FUNCTIONS_WITH_LIMITS,
    *(r"\sin", r"\cos", r"\tan", r"\cot", r"\sec", r"\csc", r"\cosec", r"\tg", r"\ctg"),
    *(r"\arcsin", r"\arccos", r"\arctan", r"\sinh", r"\cosh", r"\tanh"),
    *(r"\log", r"\ln", r"\lg", r"\exp", r"\det", r"\gcd", r"\deg", r"\dim", r"\arg", r"\mod"),
)
SPACES = {r"\!": -0.17, r"\,": 0.17, r"\:": 0.22, r"\;": 0.28, "\\ ": 0.28, r"\quad": 1.0, r"\qquad": 2.0}
MATRIX_FENCES = {
    "matrix": ("", ""),
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "vmatrix": ("|", "|"),
    "cases": ("{", ""),
}
# Display style, limits and spacing are chosen for the whole deck, so these ask for nothing more.
NEEDLESS = (r"\displaystyle", r"\limits")
REFUSED = (
    *(r"\input", r"\include", r"\includegraphics", r"\usepackage", r"\href", r"\url", r"\read", r"\write"),
    *(r"\openin", r"\openout", r"\immediate", r"\directlua", r"\catcode", r"\csname", r"\let"),
    *(r"\def", r"\edef", r"\gdef", r"\xdef", r"\newcommand", r"\renewcommand", r"\providecommand"),
    *(r"\newenvironment", r"\DeclareMathOperator"),
)
STRUCTURE = (*LAYOUTS, *ACCENTS, *ALPHABETS, *TEXTS, *FUNCTIONS, *SPACES, *NEEDLESS)
PAIRS = (r"\left", r"\right", r"\begin", r"\end")
_OWN_SIGNS = {
    **{f"\\{sign}": sign for sign in "%$#&_{}"},
    **{r"\|": "‖", r"\square": "□", r"\Box": "□", r"\triangle": "△", r"\euro": "€", r"\permil": "‰"},
    **{r"\iff": "⇔", r"\implies": "⇒", r"\colon": ":", r"\varnothing": "∅"},
}

_WRAPPED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|(\$\$?)((?:\\.|[^$\\])*)\3", re.DOTALL)
_PATH = re.compile(r"[A-Za-z]:\\.*\\.*|[A-Z]:\\.*|(\\|\.\.?)\\.*|.*\.[A-Za-z]{3,4}")
_ALTERNATIVES = re.compile(r"[^\W\d]{2,}(\\[^\W\d]+)+")  # such as from\to

MOST_CHARACTERS = 300
MOST_LEVELS = 10

# The parser keeps the argument of these two whole.
TEXT, OPERATOR = r"\text", r"\textup"
RAISED = dict(zip("0123456789+−=()nix", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱˣ", strict=True))
LOWERED = dict(zip("0123456789+−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙ", strict=True))

_OPERATOR_NAME = r"\operatorname"
_SURE_SLIP = 0.7  # how like a known command an unknown one must be to suggest it
_YAML_ESCAPES = dict(zip("\0\a\b\t\n\v\f\r\x1b\x85\u2028\u2029", "0abtnvfreNLP", strict=True))
_EMOJI = re.compile("[\U0001f000-\U0001faff]|.\ufe0f")
_LITERALS = {"%": r"\%", "#": r"\#", "$": r"\$", "~": "\\ ", "’": "'"}
# As in Markdown, the dollars of prices do not pair up.
_MATHS_AMONG_WORDS = re.compile(r"(?<!\\)\$([^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)|\\\((.+?)\\\)")
# LaTeX would take one character alone, and print another number than was meant.
_UNBRACED = re.compile(r"(\^|\\sqrt) ?(\d\d+|[-−](?:\d+|[a-z]))")
_COMMAND = r"\\(?:[A-Za-z]+|.|$)"
_TEXT_COMMAND = "|".join(map(re.escape, TEXTS))
_TOKEN = re.compile(
    rf"""(?P<text_command>{_TEXT_COMMAND})\ ?\{{(?P<text>(?:\\.|[^{{}}\\])*)\}}
    | \\(?:begin|end)\ ?\{{(?P<environment>[^{{}}]*)\}}
    | (?P<raised>[{"".join(RAISED.values())}]+)
    | (?P<lowered>[{"".join(LOWERED.values())}]+)
    | √\ ?(?:\((?P<bracketed>[^(){{}}]+)\)|(?P<number>\d+(?:[.,]\d+)?))
    | \\[cdt]?frac\ ?\d\ (?=\d)
    | {_COMMAND} | [^\W\d_²³¹¼-¾⁰-₟⅐-⅟ˣ]+ | .""",
    re.VERBOSE,
)


def is_formula(cell: str) -> bool:
    """Whether a cell is unmistakably LaTeX, even if it has a mistake. Prices and paths are not."""
    cell = cell.strip()
    if (inside := unwrapped(cell)) != cell:
        return cell.startswith("\\") or any(sign in inside for sign in "^_\\")
    if "\\" not in cell or _PATH.fullmatch(cell) or _ALTERNATIVES.fullmatch(cell):
        return False
    return any(brace or is_known(command) for command, brace in re.findall(r"(\\[A-Za-z]+)(\{?)", cell))


def unwrapped(latex: str) -> str:
    """Without the dollars or brackets that mark it as maths."""
    match = _WRAPPED.fullmatch(latex)
    return latex if match is None else match[1] or match[2] or match[4] or ""


def is_known(command: str) -> bool:
    return command in STRUCTURE or command in PAIRS or command in signs()


@cache
def signs() -> dict[str, str]:
    """The character that each command without arguments stands for."""
    from latex2mathml import commands, symbols_parser  # slow to import, and most decks have no formula

    take_arguments = {*commands.COMMANDS_WITH_ONE_PARAMETER, *commands.CONVERSION_MAP, commands.NOT}
    listed = {name: chr(int(code, 16)) for name, code in symbols_parser.SYMBOLS.items()}
    return {
        name: sign
        for name, sign in (listed | _OWN_SIGNS).items()
        if name.startswith("\\") and name not in take_arguments and not unicodedata.combining(sign)
    }


def tidied(latex: str) -> str:
    """Only known commands, with a space after every token. Text is in hexadecimal, to pass untouched."""
    if len(latex) > MOST_CHARACTERS:
        raise InputError("formula-too-long", most=MOST_CHARACTERS)
    _refuse_control_characters(latex)
    if emoji := _EMOJI.search(latex):
        raise InputError("formula-emoji", emoji=emoji[0])
    latex = unwrapped(" ".join(unicodedata.normalize("NFC", latex).split())).strip()
    _check_braces(latex)
    if _MATHS_AMONG_WORDS.search(re.sub(rf"(?:{_TEXT_COMMAND}) ?\{{[^}}]*\}}", "", latex)):
        return " ".join(_among_words(latex))
    return _maths(latex)


def _refuse_control_characters(latex: str) -> None:
    for match in re.finditer(r"([\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff])([A-Za-z]*)", latex):
        control, letters = match.groups()
        command = f"\\{_YAML_ESCAPES.get(control, '')}{letters}"
        if control in _YAML_ESCAPES and (is_known(command) or control not in "\t\n\r"):
            raise InputError("formula-in-double-quotes", command=command)
        if control not in "\t\n\r":
            raise InputError("formula-control-character", code_point=ord(control))


def _check_braces(latex: str) -> None:
    steps = ({"{": 1, "}": -1}.get(token, 0) for token in re.findall(r"\\.|[{}]", latex))
    levels = list(accumulate(steps, initial=0))
    if min(levels) < 0:
        raise InputError("formula-unpaired", found="}", lacking="{")
    if levels[-1]:
        raise InputError("formula-unpaired", found="{", lacking="}")
    if max(levels) > MOST_LEVELS:
        raise InputError("formula-too-deep", most=MOST_LEVELS)


def _among_words(latex: str) -> Iterator[str]:
    for at, piece in enumerate(_MATHS_AMONG_WORDS.split(latex)):
        if piece:
            _check_braces(piece)
            yield f"{{{_maths(piece)}}}" if at % 3 else _text(r"\text", piece)


def _maths(latex: str) -> str:
    if slip := _UNBRACED.search(latex):
        raise InputError("formula-needs-braces", found=slip[0], braced=f"{slip[1]}{{{slip[2]}}}")
    return " ".join(_spaced(list(_TOKEN.finditer(latex))))


def _spaced(tokens: list[re.Match[str]]) -> Iterator[str]:
    """LaTeX ignores spaces, but `1 1/2` must not become 11/2, nor `5 cm` 5cm."""
    for at, token in enumerate(tokens):
        if token[0] != " ":
            yield _translated(token)
        elif 0 < at < len(tokens) - 1 and _need_a_space(tokens[at - 1][0], tokens[at + 1][0]):
            yield r"\;"


def _need_a_space(before: str, after: str) -> bool:
    if before.isalpha() and len(before) > 1:
        return after.isalnum() or after in LAYOUTS
    if after.isalpha() and len(after) > 1 and (before.isalnum() or before in "})%"):
        return True
    return before == "," or (before.isdecimal() and after.isdecimal())


def _translated(match: re.Match[str]) -> str:
    token = match[0]
    if match["text_command"]:
        return _text(match["text_command"], match["text"])
    if (environment := match["environment"]) is not None:
        if environment not in MATRIX_FENCES:
            raise InputError("formula-unknown-matrix", name=environment, known=list(MATRIX_FENCES))
        return token.replace(" ", "")
    if match["raised"] or match["lowered"]:
        return f"{'^' if match['raised'] else '_'} {{ {' '.join(unicodedata.normalize('NFKC', token))} }}"
    if radicand := match["bracketed"] or match["number"]:
        return rf"\sqrt {{ {_maths(radicand)} }}"
    if token.startswith("\\"):
        return token if token[-2:-1].isdecimal() else _command(token)
    if unicodedata.decomposition(token[0]).startswith("<fraction>"):
        numerator, denominator = unicodedata.normalize("NFKC", token).split("⁄")
        return rf"{{ \frac {{ {numerator} }} {{ {denominator} }} }}"
    if token == "$" and not re.search(r"\$ ?\d", match.string[match.start() : match.end() + 2]):
        raise InputError("formula-stray-dollar")
    return r"\sqrt" if token == "√" else _LITERALS.get(token) or " ".join(token)


def _command(command: str) -> str:
    if command in REFUSED:
        raise InputError("formula-command-refused", command=command)
    if command in (*TEXTS, r"\begin", r"\end"):
        raise InputError("formula-needs-plain-braces", command=command)
    if command in (r"\(", r"\[", r"\)", r"\]"):
        raise InputError(
            "formula-unpaired", found=command, lacking=command.translate(str.maketrans("([)]", ")](["))
        )
    if command != r"\\" and not is_known(command):
        raise InputError("formula-unknown-command", command=command, nearest=_nearest_command(command))
    return "" if command in NEEDLESS else command


def _nearest_command(command: str) -> str | None:
    """Among thousands of rare signs, the first letter is the best hint."""
    known = (*STRUCTURE, *PAIRS, *signs())
    alike = (name for name in known if name[:2].lower() == command[:2].lower())
    return nearest(command, alike, _SURE_SLIP) or nearest(command, known, _SURE_SLIP)


def _text(command: str, text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[0] in SPACES or match[0] == "~":
            return " "
        if match[0] not in signs():
            raise InputError(
                "formula-maths-in-text", found=_command(match[0]) if match[0][0] == "\\" else "$"
            )
        return signs()[match[0]]

    plain = re.sub(rf"{_COMMAND}|~|{_MATHS_AMONG_WORDS.pattern}", character, text)
    return f"{OPERATOR if command == _OPERATOR_NAME else TEXT}{{{plain.encode().hex()}}}"
