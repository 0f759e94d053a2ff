"""The words for each kind of problem: a `cause` and a `remedy`, with {facts} to fill in.

Either may be a list, of which the first is used whose facts are all there (not None, False or empty), or
else the last. A fact called `nearest` turns any remedy into "did you mean …?". Beside Python's formats:

    {cards:#card}    1 card, 57 cards
    {gap:mm}         a length, or a width and a height
    {names:and}      a list; also `or`, and `and 30` for at most 30 items
    {keys!c:or}      each item in backticks
    {folded:if}      nothing; it only makes the text depend on the fact
"""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sized
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

Text = str | list[str]
Catalogue = Mapping[str, Mapping[str, Text]]  # by code


class _Formatter(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion == "c":
            return [f"`{item}`" for item in value]
        return super().convert_field(value, conversion)

    def format_field(self, value: Any, format_spec: str) -> Any:
        style, _, most = format_spec.partition(" ")
        if style in ("and", "or"):
            return listing(value, int(most or 12), style)
        if style == "mm":
            return show_size(*value) if isinstance(value, tuple) else show_length(value)
        if style.startswith("#"):
            return counted(value, format_spec[1:])
        return "" if style == "if" else super().format_field(value, format_spec)


def read_catalogue(path: Path) -> Catalogue:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def usual_catalogue() -> Catalogue:
    """It speaks of keys and flags."""
    paths = sorted(Path(__file__).parents[1].rglob("problems.toml"))
    return {code: entry for path in paths for code, entry in read_catalogue(path).items()}


def cause_and_remedy(code: str, facts: Mapping[str, object], own: Catalogue | None = None) -> tuple[str, str]:
    """The cause and the remedy, from `own` where it has them. A text that is no code is its own cause."""
    entry = {**usual_catalogue().get(code, {}), **(own or {}).get(code, {})}
    if not entry:
        return code, ""
    remedy = "did you mean `{nearest}`?" if facts.get("nearest") else entry.get("remedy", "")
    return _filled(entry["cause"], facts), _filled(remedy, facts)


def facts_in(template: str) -> set[str]:
    fields = (field for _, field, _, _ in Formatter().parse(template) if field)
    return {field.partition(".")[0].partition("[")[0] for field in fields}


def _filled(text: Text, facts: Mapping[str, object]) -> str:
    *choices, last = [text] if isinstance(text, str) else text
    usable = (choice for choice in choices if all(_is_there(facts.get(name)) for name in facts_in(choice)))
    return _Formatter().vformat(next(usable, last), (), facts)


def _is_there(fact: object) -> bool:
    return len(fact) > 0 if isinstance(fact, Sized) else fact is not None and fact is not False


def listing(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """Join items as in a sentence, cutting a long list short."""
    words = [str(item) for item in items]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_length(length: float) -> str:
    return f"{round(length, 2):g}mm"


def show_size(width: float, height: float) -> str:
    return f"{round(width, 2):g} × {round(height, 2):g} mm"


def yaml_text(text: str) -> str:
    """As a config needs it: in quotes, unless it is plain."""
    is_plain = re.fullmatch(r"[^\W\d][\w./-]*( [\w./-]+)*", text) and text not in ("null", "true", "false")
    return text if is_plain else json.dumps(text, ensure_ascii=False)
