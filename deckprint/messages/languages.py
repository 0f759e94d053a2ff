"""What players read, in their language: naming a language, reading its catalogue, and filling in its texts."""

import gettext
import io
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from deckprint.messages.problems import BadValueError, InputError, nearest
from deckprint.system.files import read_text

LANGUAGE_NAMES = {
    "en": "English", "de": "German", "es": "Spanish", "fr": "French", "it": "Italian", "nl": "Dutch",
    "pl": "Polish", "pt": "Portuguese", "ar": "Arabic", "fa": "Persian", "id": "Indonesian", "ja": "Japanese",
    "ko": "Korean", "ru": "Russian", "tr": "Turkish", "zh": "Chinese",
}  # fmt: skip
_BY_NAME = {
    **{name.lower(): code for code, name in LANGUAGE_NAMES.items()},
    "deutsch": "de", "español": "es", "français": "fr", "italiano": "it", "nederlands": "nl", "polski": "pl",
    "português": "pt", "jp": "ja", "cn": "zh",
}  # fmt: skip
_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?")

TRANSLATIONS = Path(__file__).parent / "translations"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# Every language's plural rule repeats with the last two digits, from 100 on.
_COUNTS_WITH_OWN_FORM = 200


def parse_language(value: object) -> str:
    """A tag such as de, pt-BR or zh-Hant, from a tag or a language's name."""
    typed = str(value).strip().lower().replace("_", "-")
    if not (tag := _TAG.fullmatch(_BY_NAME.get(typed, typed))):
        raise BadValueError("not-a-language", value=value, nearest=nearest(typed[:40], _BY_NAME, 0.75))
    language, script, region = tag.groups("")
    return "-".join(filter(None, [language, script.title(), region.upper()]))


def base_language(tag: str) -> str:
    return tag.partition("-")[0]


def language_name(tag: str) -> str:
    return LANGUAGE_NAMES.get(base_language(tag), tag)


def translatable(text: str) -> str:
    """Marks a text for the template, where it is translated later."""
    return text


@dataclass(frozen=True)
class Language:
    code: str = "en"
    translations: gettext.NullTranslations = field(
        default_factory=gettext.NullTranslations, repr=False, compare=False
    )
    # For the game, by English text: the translation, or its plural forms.
    texts: dict[str, str | list[str]] = field(default_factory=dict, repr=False, compare=False)

    def say(self, text: str, /, **facts: object) -> str:
        return _filled(self.translations.gettext(text), facts)

    def count(self, singular: str, plural: str, count: int, /, **facts: object) -> str:
        shown = f"{count:,}" if self.code == "en" else count
        return _filled(self.translations.ngettext(singular, plural, count), {"count": shown, **facts})

    def name(self, kind: str, english: str) -> str:
        """Of a built-in picture, a figure or a colour."""
        return self.translations.pgettext(kind, english)

    def length(self, length: float) -> str:
        return f"{round(length, 2):g}\N{NO-BREAK SPACE}mm".replace(".", self.name("decimal mark", "."))

    def plural_forms(self) -> list[int]:
        """Which form each count takes. The game may not evaluate the catalogue's formula."""
        form = getattr(self.translations, "plural", lambda count: count != 1)
        return [int(form(count)) for count in range(_COUNTS_WITH_OWN_FORM)]


ENGLISH = Language()


def built_in_codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in TRANSLATIONS.glob("*.po"))]


def built_in_language(code: str) -> Language:
    return ENGLISH if code == ENGLISH.code else language_from(TRANSLATIONS / f"{code}.po")


def language_from(path: Path) -> Language:
    return _parsed(read_text(path), path.name)


@cache
def _parsed(text: str, name: str) -> Language:
    import polib  # English needs no catalogue

    try:
        # A text of one line would be taken for a path.
        catalogue = polib.pofile(f"{text}\n\n", encoding="utf-8")
        catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        translations = gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))
        Language(translations=translations).plural_forms()
    except (OSError, ValueError, IndexError, ArithmeticError, RecursionError) as error:
        raise InputError("catalogue-unreadable", "language", name=name, reason=str(error)) from None
    texts: dict[str, str | list[str]] = {}
    for entry in catalogue.translated_entries():
        forms = [form for _, form in sorted(entry.msgstr_plural.items())]
        known = _PLACEHOLDER.findall(f"{entry.msgid} {entry.msgid_plural}")
        for unknown in sorted(set(_PLACEHOLDER.findall(" ".join([entry.msgstr, *forms]))) - set(known)):
            raise InputError(
                "catalogue-placeholder", "language", name=name, text=entry.msgid, unknown=unknown
            )
        if not entry.msgctxt:
            texts[entry.msgid] = forms or entry.msgstr
    if not texts:
        raise InputError("catalogue-empty", "language", name=name)
    code = catalogue.metadata.get("Language") or Path(name).stem
    return Language(code.replace("_", "-"), translations, texts)


def _filled(text: str, facts: dict[str, object]) -> str:
    """Not `str.format`, which would let a catalogue reach into the facts."""
    return _PLACEHOLDER.sub(lambda found: str(facts.get(found[1], found[0])), text)
