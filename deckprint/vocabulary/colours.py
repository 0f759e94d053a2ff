"""Telling the words for colours. It errs towards yes, since black ink is never wrong."""

import re
from functools import cache

from deckprint.vocabulary.spelling import folded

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


def names_a_colour(text: str) -> bool:
    """Also within a phrase, such as "a red car"."""
    return bool(_pattern().search(folded(text)))


@cache
def _pattern() -> re.Pattern[str]:
    words = "|".join(f"(?:{'|'.join(stems.split())})(?:{endings})?" for stems, endings in _WORDS.values())
    return re.compile(rf"\b(?:{_SHADES})?(?:{words})\b|{_HAN}")
