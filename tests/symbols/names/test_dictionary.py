import re
from collections import Counter

import pytest

from deckprint.drawing.emoji import emoji_file
from deckprint.symbols.kinds.built_in import built_in_files
from deckprint.symbols.names.dictionary import (
    Key,
    dictionary,
    in_context,
    key_columns,
    known_languages,
    meaning_of,
)
from deckprint.symbols.names.nouns import MARKS, bare, named_languages, nouns, own_names, table_languages
from deckprint.symbols.names.spelling import folded

SURE = {
    "en": {"cheese": "🧀", "the Moon": "🌙", "trousers": "👖", "hands": "✋", "glasses": "👓", "mice": "🐁",
           "strawberries": "🍓", "a box": "📦", "fish (noun)": "🐟", "ice-cream": "🍦", "plane / aeroplane": "✈️",
           "to fish": "fish_,_to", "Jersey": "jumper"},
    "de": {"der Käse": "🧀", "DIE HUNDE": "🐕", "der Hund, -e": "🐕", "Hund (der)": "🐕", "Hund, der": "🐕",
           "der Apfel, ¨-": "🍎", "Fische": "🐟", "Loewe": "🦁", "FUSS": "🦶"},
    "es": {"la mano": "✋", "el pan": "🍞", "los leones": "🦁", "lápices": "✏️", "el raton": "🐁"},
    "fr": {"la main": "✋", "l’arbre": "🌳", "du fromage": "🧀", "chevaux": "🐎", "oeuf": "🥚", "le lion (m)": "🦁",
           "pommes de terre": "🥔"},
    "it": {"l'albero": "🌳", "i cani": "🐕", "gli occhiali": "👓"},
    "nl": {"de kaas": "🧀", "het oor (n)": "👂", "auto's": "🚗"},
    "pl": {"ser": "🧀", "Psy": "🐕", "księżyc": "🌙"},
    "pt": {"o queijo": "🧀", "os leões": "🦁", "uma mão": "✋"},
    "ru": {"Собака": "🐕"},
    "tr": {"köpekler": "🐕"},
    "ar": {"الكلب": "🐕"},
    "zh": {"狗": "🐕"},
}  # fmt: skip
NEVER = {
    "en": ["letter (alphabet)", "Guernsey", "Leo", "news", "hiss", "back", "new"],
    "de": ["Reise", "Schloss", "Bar"],
    "es": ["aries", "vela"],
    "fr": ["de", "the", "avocat"],
    "pl": ["los", "zamek"],
}


@pytest.mark.parametrize("language", SURE)
def test_articles_case_and_plurals_do_not_matter(language):
    found = {word: dictionary(language).look_up(word).sure for word in SURE[language]}
    assert found == {word: bare(picture) for word, picture in SURE[language].items()}


@pytest.mark.parametrize("language", NEVER)
def test_a_word_that_may_mean_something_else_gets_no_picture(language):
    assert [word for word in NEVER[language] if dictionary(language).look_up(word).sure] == []


@pytest.mark.parametrize("language", named_languages())
def test_the_emojis_own_names_are_known_in_every_language(language):
    animals = [bare(sign) for sign in "🦒🐘🦓🐧🦉🐌🦘"]
    assert [dictionary(language).look_up(own_names(language)[sign]).sure for sign in animals] == animals


def test_every_row_has_artwork_and_a_word_in_each_language():
    assert table_languages() == ["en", "de", "es", "fr", "it", "nl", "pl", "pt"]
    assert [noun.emoji for noun in nouns().values() if noun.emoji and not emoji_file(noun.emoji)] == []
    words = [word for noun in nouns().values() for own in noun.words.values() for word in own]
    assert [word for word in words if not re.fullmatch(r"[?~]?[^\s?~](.*\S)?", word)] == []
    assert sorted(noun.builtin for noun in nouns().values() if noun.builtin) == sorted(built_in_files())


@pytest.mark.parametrize("language", table_languages())
def test_no_word_is_sure_of_two_pictures(language):
    """But for an emoji that stands in where another library has the very thing."""
    sure = Counter(
        (word, bool(noun.emoji))
        for noun in nouns().values()
        for word in {folded(word) for word in noun.words[language] if word[0] not in MARKS}
    )
    assert [word for word, count in sure.items() if count > 1] == []


@pytest.mark.parametrize(
    ("row", "picture"),
    [
        (("das Schloss", "castle"), "🏰"),
        (("das Schloss", "padlock"), "🔒"),
        (("der Köter", "dog"), "🐕"),
        (("der Hund", ""), "🐕"),
        (("buchen", "book"), None),
        (("angeln", "to fish"), "fish_,_to"),
        (("die Erde", "dirt"), None),
        (("der Hund", "cat"), None),
    ],
)
def test_a_translation_settles_a_word_or_casts_doubt_on_it(row, picture):
    assert meaning_of(row, [Key(0, "de"), Key(1, "en")]).sure == picture


def test_a_column_in_an_unknown_language_lends_no_false_friends():
    welsh = "pen ci cath haul lleuad pysgodyn llaw afal bara caws drws llyfr car coeden"
    english = "head dog cat sun moon fish hand apple bread cheese door book car tree"
    welsh, english = welsh.split(), english.split()
    assert key_columns([welsh, english], "en", False) == [Key(1, "en")]
    assert key_columns([welsh, english], "cy", True) == [Key(1, "en")]
    assert "cy" not in known_languages()


def test_a_list_in_another_language_than_was_said_is_read_in_its_own():
    assert key_columns([["Hut", "Boot", "Hose", "Gift", "Katze", "Hund", "Mond"]], "en", False) == [
        Key(0, "de")
    ]


@pytest.mark.parametrize(
    ("language", "words", "picture"),
    [
        ("fr", "rouge bleu orange vert jaune", "🟧"),
        ("fr", "pomme poire orange banane cerise", "🍊"),
        ("fr", "pomme poire avocat banane cerise", "🥑"),
        ("fr", "médecin pompier avocat policier boulanger", None),
        ("es", "vaca cerdo pollo oveja caballo", "🐔"),
        ("es", "pan queso pollo arroz huevo", "🍗"),
        ("en", "bread cheese pepper rice egg", None),
        ("en", "dog apple crane car hat", None),
        ("en", "dog apple bat car hat", None),
        ("en", "dog owl bat fox cat", "🦇"),
        ("de", "Hund Apfel Flügel Auto Hose", None),
        ("de", "Hund Apfel Schloss Auto Hose", None),
    ],
)
def test_the_neighbours_settle_a_word_with_two_senses(language, words, picture):
    meanings = in_context([meaning_of([word], [Key(0, language)]) for word in words.split()])
    assert meanings[2].sure == picture


@pytest.mark.parametrize(
    ("language", "entry", "word"),
    [
        ("es", "mi dormitorio", "dormitorio"),
        ("it", "il mio cane", "cane"),
        ("de", "meine Katze", "Katze"),
        ("fr", "en voiture", "voiture"),
        ("es", "estoy cansada", "cansada"),
        ("en", "fly (insect)", "housefly"),
        ("en", "orange (fruit)", "oranges"),
        ("es", "el tiempo (clima)", "sol y nubes"),
    ],
)
def test_small_words_and_remarks_that_only_classify_keep_the_picture(language, entry, word):
    assert dictionary(language).look_up(entry).sure == dictionary(language).look_up(word).sure is not None


@pytest.mark.parametrize("entry", ["by heart", "mouse (furniture)", "I am a fish"])
def test_they_do_not_where_they_make_another_sense(entry):
    assert dictionary("en").look_up(entry).sure is None


def test_two_words_agree_on_their_closer_picture_but_not_on_a_false_friend():
    assert meaning_of(["der Kuchen", "el pastel"], [Key(0, "de"), Key(1, "es")]).sure == "cake"
    assert meaning_of(["presente", "present"], [Key(0, "es"), Key(1, "en")]).sure is None
