"""Reading the words of a list: "der Hund, -e" and "l'arbre (m)" without their grammar, and the words for colours."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_ARTICLES = {
    "en": "the a an some",
    "de": "der die das den dem des ein eine einen",
    "es": "el la los las un una unos unas",
    "fr": "le la les un une des du de_la de_l' l'",
    "it": "il lo la i gli le un uno una l' un' dei degli delle",
    "nl": "de het een 't",
    "pt": "o a os as um uma uns umas",
}
# A plural's ending, and its singular's. In other languages the rules would make too many wrong words.
_PLURALS = {
    "en": (("(?<![su])s", ""), ("(?<=[sxzho])es", ""), ("ies", "y")),
    "es": (("s", ""), ("(?<=[lrndjyí])es", ""), ("ones", "ón"), ("ces", "z")),
    "fr": (("s", ""), ("(?<=u)x", "")),
    "pt": (("s", ""), ("(?<=[rzs])es", ""), ("ões", "ão"), ("ns", "m")),
    "pl": (("ę", "a"),),  # as the object of a sentence
    "nl": (("'s", ""), ("(?<=je)s", "")),
    "tr": (("l[ae]r", ""),),
    "id": ((r"^(\w+) \1", r"\1"),),
    "fa": ((" ?ها", ""),),
}
_BEFORE_A_VERB = {
    "en": "to i",
    "de": "ich",
    "es": "yo",
    "fr": "je j'",
    "it": "io",
    "nl": "ik",
    "pl": "ja",
    "pt": "eu",
}
_POSSESSIVES = {
    "en": "my your his her one's oneself yourself", "de": "mein meine meinen seine deine", "es": "mi mis su sus",
    "fr": "mon ma mes son sa ses", "it": "mio mia miei", "nl": "mijn je zijn", "pt": "meu minha meus",
}  # fmt: skip
# What may stand before a word without changing its picture, by the topics for which that holds. None is for any noun.
_LEAD_INS: dict[tuple[str, ...] | None, dict[str, str]] = {
    None: {
        "en": "my|your|his|her|our|their|this|that|these|those", "de": "(mein|dein|sein|unser)(e[nmr]?)?|diese[rsnm]?",
        "es": "[mts]us?|mis?|nuestr[oa]s?|est[ea]|est[oa]s|es[ea]|es[oa]s",
        "fr": "[mts](on|a|es)|[nv]otre|[nv]os|leurs?|ce|cet|cette|ces",
        "it": "(mi|tu|su)[oae]|miei|[ts]uoi|nostr[oaie]|quest[oaie]", "nl": "mijn|jouw|onze|ons|deze|dit",
        "pl": "(m|tw)(ój|oja|oje)|nasz[ae]?", "pt": "[mts]eus?|minhas?|[ts]uas?|noss[oa]s?|es[ts][ea]s?",
    },
    ("vehicles",): {
        "en": "((to )?go )?by", "de": "mit de[mr]", "es": "((ir|voy) )?en", "fr": "((aller|je vais) )?(en|à)",
        "it": "((andare|vado) )?in", "nl": "met (de|het)", "pt": "((ir|vou) )?de",
    },
    ("people", "descriptions"): {
        "en": "(i am|i'm|s?he is|s?he's)( an?)?", "de": "ich bin|(er|sie) ist", "es": "soy|estoy|estar",
        "fr": "je suis|(il|elle) est", "it": "sono", "nl": "ik ben", "pl": "jestem", "pt": "(eu )?(sou|estou)",
    },
}  # fmt: skip
# Remarks that only say what kind of thing is meant.
_KINDS = {
    "animals": "animal insect bird pet tier insekt vogel insecto ave insecte oiseau animale insetto dier zwierzę owad",
    "food": "food fruit vegetable drink meat essen obst frucht gemüse comida fruta verdura légume frutta cibo owoc",
    "colours": "colour color farbe couleur colore kleur kolor cor",
    "body": "body anatomy körper körperteil cuerpo corps corpo lichaam ciało",
    "clothes": "clothes clothing kleidung ropa vêtement vêtements kleding ubranie roupa",
    "weather": "weather season wetter jahreszeit météo saison",
    "school": "school subject schule fach schulfach asignatura matière materia vak przedmiot",
    "sport": "sport sports deporte desporto esporte",
    "music": "instrument music musik instrumento strumento",
    "home": "furniture möbel mueble meuble",
}

_INFINITIVES = {
    "de": "(en|ern|eln)", "es": "[aei]r(se)?", "fr": "(er|ir|re)", "it": "[aei]r(e|si)", "nl": "en", "pl": "ć",
    "pt": "[aei]r",
}  # fmt: skip
_GENDER = (
    r"[mfncw]|n ?[mf]|[mf] ?(pl|/[mf])|masc|fem|neut|(nur |only )?(pl|plural|sg|sing)|pl\. .*|"
    r"noun|(fe)?male|uk|us"
)
_ENDING = r"""[-–¨"=]+ ?[äöü]?,? ?-?(e|en|er|n|nen|s|se|es|x|a|as|in)?"""
_NOT_A_NOUN = re.compile(r"to .*|.*\((v|vb|verb|adj|adjective|adv)\.?\).*")
_BRACKETS = re.compile(r"[(\[]([^)\]]*)[)\]]")
_ALIKE = str.maketrans(
    {"’": "'", "`": "'", "´": "'", "ё": "е", "œ": "oe", "_": " ", "\u200c": " ", "\u0307": None}
)
_ARABIC_VOWELS = re.compile("[\u064b-\u0652]")

# Stems, each of which may take one of its language's endings.
_WORDS = {
    "en": ("red blue green yellow orange purple violet pink brown black white grey gray turquoise beige gold silver"
           " lilac lime navy indigo cyan magenta teal maroon crimson scarlet", "s|en|ish"),
    "de": ("rot blau grün gruen gelb orange lila violett rosa pink braun schwarz weiss grau türkis beige gold golden"
           " silber silbern purpur", "e|er|es|en|em|farben"),
    "es": ("roj azul verde amarill naranja anaranjad morad púrpura violeta lila rosa rosad marrón marron café castañ"
           " negr blanc gris turquesa celeste dorad platead beis", "[oa]s?|e?s"),
    "fr": ("rouge bleu vert jaune orange violet violett mauve rose marron brun noir blanc blanch gris turquoise"
           " doré argenté pourpre", "e?s?"),
    "it": ("ross blu azzurr verd giall arancion arancio viola rosa marron ner bianc bianch grigi turches celest dorat"
           " argento oro", "[oaie]"),
    "nl": ("rood rod blauw groen geel gel oranje paars roze bruin zwart wit witt grijs grijz turkoois goud gouden"
           " zilver zilveren", "e"),
    "pl": ("czerwon niebiesk błękitn granatow zielon żółt pomarańczow fioletow różow brązow czarn biał szar turkusow"
           " beżow złot srebrn", "[yaei]|ie|ego|ej|ym|ą"),
    "pt": ("vermelh encarnad azul azuis verde amarel laranja rox lilás rosa castanh marrom pret branc cinza cinzent"
           " turquesa bege dourad pratead", "[oa]s?|s"),
    "ru": ("красн син голуб зелен желт оранжев фиолетов розов коричнев черн бел сер бирюзов золот",
           "ый|ий|ой|ая|яя|ое|ее|ые|ие"),
    "tr": ("kırmızı mavi yeşil sarı turuncu mor pembe kahverengi siyah beyaz gri lacivert", ""),
    "id": ("merah biru hijau kuning jingga oranye ungu cokelat coklat hitam putih abu", ""),
    "ar": ("أحمر حمراء أزرق زرقاء أخضر خضراء أصفر صفراء برتقالي بنفسجي وردي بني أسود سوداء أبيض بيضاء رمادي", "ة"),
    "fa": ("قرمز سرخ آبی سبز زرد نارنجی بنفش صورتی قهوه سیاه مشکی سفید خاکستری", ""),
    "ko": ("빨강 빨간 파랑 파란 초록 녹색 노랑 노란 주황 보라 분홍 갈색 검정 검은 하양 하얀 흰색 회색", "색"),
    "ja": ("あか あお みどり きいろ むらさき ちゃいろ くろ しろ はいいろ オレンジ ピンク グレー", "い|いろ|色"),
}  # fmt: skip
_SHADES = "hell|dunkel|licht|donker|jasno|ciemno|light|dark|ال"
_HAN = "[红紅赤蓝藍青绿綠緑黄黃橙紫粉棕褐黑黒白灰]|色"


class Headwords(NamedTuple):
    words: list[str]  # more than one for "sofa / couch"
    remarks: list[str]  # in brackets, other than grammar; they may mean another sense
    is_noun: bool | None  # None where the entry does not say


_INVISIBLE = str.maketrans("", "", "\xad\u200b\u2060\ufe0f\ufeff")


def as_seen(text: str) -> str:
    """Two texts that are equal like this print alike."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def folded(text: str) -> str:
    """Without what does not make it another word."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_ALIKE)
    return " ".join(_ARABIC_VOWELS.sub("", re.sub(r"(?<=\w)-(?=\w)", " ", text)).split())


def unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def headwords(entry: str, language: str) -> Headwords:
    text, grammar = folded(entry), _grammar(language)
    if _NOT_A_NOUN.fullmatch(text):
        return Headwords([], [], False)
    notes = [note.strip() for note in _BRACKETS.findall(text)]
    first, *others = (part.strip(" .!?¡¿*:") for part in re.split(r"[,;/|]", _BRACKETS.sub(" ", text)))
    parts = [first, *(part for part in others if not grammar.fullmatch(part))]
    words = [
        without_article(part, language)
        for part in parts
        if part and not (others and part in _articles(language))
    ]
    remarks = [note for note in notes if not all(grammar.fullmatch(part.strip()) for part in note.split(","))]
    is_marked = words != [first, *others] or len(remarks) < len(notes)
    return Headwords(
        words, remarks, True if is_marked or (language == "de" and entry[:1].isupper()) else None
    )


def without_remarks(entry: str) -> str:
    return " ".join(_BRACKETS.sub(" ", entry).split())


def without_lead_ins(word: str, language: str) -> Iterator[tuple[str, tuple[str, ...] | None]]:
    """ "my bed" as "bed" and "by bus" as "bus", each with the topics that it must then be of."""
    for topics, patterns in _LEAD_INS.items():
        if language in patterns and (found := re.match(f"(?:{patterns[language]}) ", word)):
            yield word[found.end() :], topics


def topic_named(remark: str) -> str | None:
    return next((topic for topic, words in _KINDS.items() if remark in words.split()), None)


def has_article(entry: str, language: str) -> bool:
    return without_article(text := folded(entry), language) != text


def bare_verb(text: str, language: str) -> str:
    """ "I brush my teeth" as "brush teeth". Reflexive words stay, since they change what a verb means."""
    text = re.sub(r"(?<=\b\w')", " ", re.sub(r"^(.*) \((se|s'|sich|zich)\)$", r"\2 \1", folded(text)))
    first, *others = re.sub(r"[().!]", "", text).split() or [""]
    small = {*_articles(language), *_POSSESSIVES.get(language, "").split()}
    words = [first] * (not others or first not in _BEFORE_A_VERB.get(language, "").split()) + others
    return " ".join(word for word in words if word not in small).replace("s' ", "se ").replace("m' ", "me ")


def verb_forms(entry: str, language: str) -> Iterator[str]:
    """What the first of its verbs may be listed as."""
    first = re.split(r"[,;/|]", re.sub(r"[(\[](?!(?:se|s'|sich|zich|się)\))[^)\]]*[)\]]", " ", entry))[0]
    yield bare_verb(re.split(r"[,;/|]", entry)[0], language)  # "se brosser (les dents)"
    yield (verb := bare_verb(first, language))
    if language == "en":
        yield from (re.sub(r"^(\w{2,})ing\b", rf"\1{ending}", verb) for ending in ("", "e"))
        yield re.sub(r"^(\w+(\w))\2ing\b", r"\1", verb)


def looks_like_a_verb(word: str, language: str) -> bool:
    return language in _INFINITIVES and bool(re.search(f"{_INFINITIVES[language]}$", word))


def singulars(word: str, language: str) -> Iterator[str]:
    """What it would be, if it is a regular plural."""
    for plural, singular in _PLURALS.get(language, ()):
        # English puts the ending last; the others put it on the first word, or on each.
        for pattern, count in ((f"{plural}$", 1), (rf"{plural}(?= )", 1), (rf"{plural}\b", 0)):
            if (found := re.sub(pattern, singular, word, count=count)) != word and len(found) > 2:
                yield found
    if language == "ar" and word.startswith("ال"):
        yield word.removeprefix("ال")


def _articles(language: str) -> list[str]:
    return [article.replace("_", " ") for article in _ARTICLES.get(language, "").split()]


def without_article(word: str, language: str) -> str:
    for article in sorted(_articles(language), key=len, reverse=True):
        if word.startswith(article if article.endswith("'") else f"{article} "):
            return word.removeprefix(article).strip()
    return word


@cache
def _grammar(language: str) -> re.Pattern[str]:
    """A gender, an article, or a plural's ending."""
    return re.compile(rf"({'|'.join([_GENDER, _ENDING, 'e?s|e?n', *_articles(language)])})?\.?")


def names_a_colour(text: str) -> bool:
    """Also within a phrase, such as "a red car"."""
    return bool(_pattern().search(folded(text)))


@cache
def _pattern() -> re.Pattern[str]:
    words = "|".join(f"(?:{'|'.join(stems.split())})(?:{endings})?" for stems, endings in _WORDS.values())
    return re.compile(rf"\b(?:{_SHADES})?(?:{words})\b|{_HAN}")
