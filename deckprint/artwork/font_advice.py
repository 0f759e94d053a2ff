"""Which free font to install for a character that no font here has."""

import unicodedata

_BY_SCRIPT = {
    **dict.fromkeys(("Bopomofo", "Han", "Hangul", "Hiragana", "Katakana"), "Noto Sans CJK"),
    **dict.fromkeys(("Cyrillic", "Greek", "Inherited", "Latin"), "Noto Sans"),
    "Braille": "Noto Sans Symbols 2",
    "Nko": "Noto Sans NKo",
    "Tibetan": "Noto Serif Tibetan",
}


def font_for(letter: str) -> str | None:
    """None for control, private and unassigned characters, which no usual font has."""
    # Its tables are slow to load, and only an error needs them.
    from fontTools.unicodedata import block, script, script_name

    name, category = script_name(script(letter)), unicodedata.category(letter)
    if name == "Unknown" or category == "Cc":
        return None
    if name != "Common":
        return _BY_SCRIPT.get(name, f"Noto Sans {name}")
    if unicodedata.east_asian_width(letter) in ("W", "F", "H"):
        return _BY_SCRIPT["Han"]
    if category == "Sm" or "Mathematical" in block(letter):
        return "Noto Sans Math"
    if "Musical" in block(letter):
        return "Noto Music"
    return "Noto Sans Symbols 2" if category == "So" else "Noto Sans"
