"""A spreadsheet's number as its format shows it. The codes are those of ECMA-376, part 1, section 18.8.31."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

_SHORT_DATE = "[short date]"  # the computer's own, which the file does not hold
_LONG_DATE = "[long date]"
BUILT_IN_FORMATS = {
    0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 14: _SHORT_DATE, 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: f"{_SHORT_DATE} h:mm", 37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss",
    47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}  # fmt: skip

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.I | re.DOTALL)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?[\d.]+)\]")
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.I)
_DIGITS = ("0", "#", "?")
_LONGEST_CODE = 255
_EXACT = Context(prec=700)  # enough for any float, with any number of places
# By the low byte of a locale's number, as in [$-407].
_LANGUAGES = {0x07: "de", 0x09: "en", 0x0A: "es", 0x0C: "fr", 0x10: "it", 0x13: "nl", 0x15: "pl", 0x16: "pt"}
_SPACE_AND_COMMA = "fr pl ru uk be bg cs sk hu fi sv no nb et lt lv"
_POINT_AND_COMMA = "de es it nl pt da el tr ro hr sl sr id vi ca"


class _Calendar(NamedTuple):
    short_date: str | None
    long_date: str | None
    months: str
    days: str


_CALENDARS = {
    "en": _Calendar(
        None,  # America and Britain differ
        None,
        "January February March April May June July August September October November December",
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    ),
    "de": _Calendar(
        "dd.mm.yyyy",
        "dddd, d. mmmm yyyy",
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    ),
    "es": _Calendar(
        "dd/mm/yyyy",
        'dddd, d "de" mmmm "de" yyyy',
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "lunes martes miércoles jueves viernes sábado domingo",
    ),
    "fr": _Calendar(
        "dd/mm/yyyy",
        "dddd d mmmm yyyy",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "lundi mardi mercredi jeudi vendredi samedi dimanche",
    ),
    "it": _Calendar(
        "dd/mm/yyyy",
        "dddd d mmmm yyyy",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "lunedì martedì mercoledì giovedì venerdì sabato domenica",
    ),
    "nl": _Calendar(
        "d-m-yyyy",
        "dddd d mmmm yyyy",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    ),
    "pl": _Calendar(
        "dd.mm.yyyy",
        None,  # its months change their endings
        "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień",
        "poniedziałek wtorek środa czwartek piątek sobota niedziela",
    ),
    "pt": _Calendar(
        "dd/mm/yyyy",
        'dddd, d "de" mmmm "de" yyyy',
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
    ),
}
_ENGLISH_DATES = {"en-us": ("m/d/yyyy", "dddd, mmmm d, yyyy"), "en-": ("dd/mm/yyyy", "d mmmm yyyy")}


class UnknownLookError(ValueError):
    """The file does not say how the cell looks."""


class LocalDateError(UnknownLookError):
    """It is a date in the style of whatever computer shows it."""


def shown(number: float, code: str | None, language: str = "en", from_1904: bool = False) -> str:
    """`language` is a tag. It stands in for the computer's settings, such as the decimal comma."""
    if code is None or len(code) > _LONGEST_CODE or not math.isfinite(number):
        raise UnknownLookError
    tokens, sign = _section(_TOKEN.findall(_with_local_dates(code, language.lower())), number)
    base = language.partition("-")[0].lower()
    if any(token[0].lower() in "ymdhs" or _ELAPSED.fullmatch(token) for token in tokens):
        locale = re.search(r"\[\$[^\]-]*-([0-9A-F]{3,8})\]", code, re.I)
        of_names = _LANGUAGES.get(int(locale[1], 16) & 0xFF, "") if locale else base
        try:
            return " ".join(_date(tokens, number, _CALENDARS.get(of_names), from_1904).split())
        except OverflowError:
            raise UnknownLookError from None
    marks = (
        ".," if base in _POINT_AND_COMMA.split() else "\xa0," if base in _SPACE_AND_COMMA.split() else ",."
    )
    text = re.sub(" +", " ", _number(tokens, Decimal(f"{abs(number):.15g}"), marks)).strip()
    return sign + text if re.search("[1-9]", text) else text


def _with_local_dates(code: str, language: str) -> str:
    code = _LONG_DATE if re.search(r"\[\$-(F800|x-sysdate)\]", code, re.I) else code
    dates = next((own for start, own in _ENGLISH_DATES.items() if language.startswith(start)), None)
    calendar = _CALENDARS.get(language.partition("-")[0])
    for mark, own in zip((_SHORT_DATE, _LONG_DATE), dates or calendar or (None, None), strict=False):
        if mark in code and not own:
            raise LocalDateError
        code = code.replace(mark, own or "")
    return code


def _section(tokens: list[str], number: float) -> tuple[list[str], str]:
    """A code has up to three for numbers: positive, negative and zero. Also gives the sign that is still to write."""
    sections: list[list[str]] = [[]]
    for token in tokens:
        sections.append([]) if token == ";" else sections[-1].append(token)
    sections = [own for own in sections[:3] if "@" not in own] or [["General"]]
    conditions = [next(filter(None, map(_CONDITION.fullmatch, own)), None) for own in sections]
    if any(conditions):
        for own, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS.get(condition[1], operator.eq)(number, float(condition[2])):
                return own, "-" * (number < 0 and "-" not in own)
        raise UnknownLookError
    at = 1 if number < 0 else 2 if number == 0 else 0
    return (sections[at], "") if at < len(sections) else (sections[0], "-" * (number < 0))


def _literal(token: str) -> str:
    if token[0] == "[" and len(token) > 1:  # a currency, or else a colour or a condition
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _number(tokens: list[str], value: Decimal, marks: str) -> str:
    """`marks` are those between thousands and before the decimals."""
    value *= 100 ** tokens.count("%")
    lower = [token.lower() for token in tokens]
    if "general" in lower:
        plain = format(Context(prec=max(10, value.adjusted() + 1)).normalize(value), "f").replace(
            ".", marks[1]
        )
        return "".join(plain if token.lower() == "general" else _literal(token) for token in tokens)
    if fraction := re.search(r"([0#?]+ )?[0#?]+ ?/ ?([0#?]+|[1-9]\d*)", "".join(map(_outline, tokens))):
        before, after = (
            map(_literal, part) for part in (tokens[: fraction.start()], tokens[fraction.end() :])
        )
        return "".join([*before, _fraction(Fraction(value), bool(fraction[1]), fraction[2]), *after])
    if (at := next((at for at, token in enumerate(lower) if token in ("e+", "e-")), None)) is not None:
        step = max(1, sum(token in _DIGITS for token in tokens[: lower.index(".") if "." in lower else at]))
        power = value.adjusted() // step * step if value else 0
        sign = "-" if power < 0 else tokens[at][1].strip("-")
        return f"{_number(tokens[:at], value.scaleb(-power), marks)}E{sign}{_whole(tokens[at + 1 :], str(abs(power)))}"
    return _decimal(tokens, value, marks)


def _outline(token: str) -> str:
    return token if len(token) == 1 else " " if _literal(token) == " " else "x"


def _fraction(value: Fraction, is_mixed: bool, below: str) -> str:
    is_fixed = below[0] not in _DIGITS
    parts = int(below) if is_fixed else value.limit_denominator(10 ** len(below) - 1).denominator
    count = math.floor(value * parts + Fraction(1, 2))
    whole, rest = divmod(count, parts) if is_mixed else (0, count)
    return str(whole) if is_mixed and not rest else f"{whole or ''} {rest}/{parts}"


def _decimal(tokens: list[str], value: Decimal, marks: str) -> str:
    outline = "".join(map(_outline, tokens))
    if thousands := re.search(r"[0#?](,+)(?![0#?,])", outline):
        value = value.scaleb(-3 * len(thousands[1]))
    has_digits = any(token in _DIGITS for token in tokens)
    tokens = [token for token in tokens if token != "," or not has_digits]
    point = tokens.index(".") if "." in tokens and has_digits else len(tokens)
    places = [token for token in tokens[point:] if token in _DIGITS]
    rounded = value.quantize(Decimal(1).scaleb(-len(places)), ROUND_HALF_UP, _EXACT)
    whole, _, decimals = format(rounded, "f").partition(".")
    digits = iter(decimals.rstrip("0").ljust(places.count("0"), "0"))
    after = "".join(
        next(digits, "") if token in _DIGITS else _literal(token) for token in tokens[point + 1 :]
    )
    text = _whole(tokens[:point], whole.lstrip("0") if has_digits else "")
    if re.search(r"[0#?],[0#?]", outline):
        text = re.sub(r"\d(?=(\d{3})+(?!\d))", lambda digit: digit[0] + marks[0], text)
    return text + marks[1] * (point < len(tokens)) + after


def _whole(tokens: list[str], digits: str) -> str:
    """The places are filled from the right, and the first takes all that is left."""
    first, text = next((at for at, token in enumerate(tokens) if token in _DIGITS), None), ""
    for at, token in reversed(list(enumerate(tokens))):
        if token in _DIGITS:
            digits, own = ("", digits) if at == first else (digits[:-1], digits[-1:])
            text = (own or "0" * (token == "0")) + text
        else:
            text = _literal(token) + text
    return text + digits


def _date(tokens: list[str], serial: float, calendar: _Calendar | None, from_1904: bool) -> str:
    lower = [token.lower() for token in tokens]
    places = lower.count("0")
    seconds, part = divmod(round(serial * 86_400 * 10**places), 10**places)
    # Spreadsheets count a 29 February 1900, which never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (serial < 60))
    elapsed = [token for token in lower if _ELAPSED.fullmatch(token)]
    if serial < 0:
        raise UnknownLookError
    moment = start + timedelta(seconds=seconds % 86_400 if elapsed else seconds)
    units = [
        (at, token.lstrip("[")[0])
        for at, token in enumerate(lower)
        if token[0] in "ymdhs" or token in elapsed
    ]
    neighbours = zip([(0, ""), *units], units, [*units[1:], (0, "")], strict=False)
    minutes = {at for (_, before), (at, _), (_, after) in neighbours if before == "h" or after == "s"}
    hour = (moment.hour - 1) % 12 + 1 if {"am/pm", "a/p"} & {*lower} else moment.hour
    decimals = iter(f"{part:0{places}}")

    def written(at: int, token: str) -> str:
        if token in elapsed:
            return f"{seconds // {'h': 3600, 'm': 60, 's': 1}[token[1]]:0{len(token) - 2}}"
        if token in ("am/pm", "a/p"):
            return tokens[at].split("/")[moment.hour >= 12]
        if token[0] == "y":
            return str(moment.year)[0 if len(token) > 2 else -2 :]
        if token[0] in "md" and len(token) > 2:
            if not calendar:
                raise UnknownLookError
            is_month = token[0] == "m"
            name = (
                calendar.months.split()[moment.month - 1]
                if is_month
                else calendar.days.split()[moment.weekday()]
            )
            return name[: {3: 3, 5: 1}.get(len(token))]
        amounts = {
            "m": moment.minute if at in minutes else moment.month,
            "d": moment.day,
            "h": hour,
            "s": moment.second,
        }
        if token[0] in amounts:
            return f"{amounts[token[0]]:0{min(2, len(token))}}"
        return next(decimals) if token == "0" else _literal(tokens[at])

    return "".join(written(at, token) for at, token in enumerate(lower))
