"""Lists, counts, lengths and values as they stand in a sentence."""

import json
import re
from collections.abc import Iterable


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
