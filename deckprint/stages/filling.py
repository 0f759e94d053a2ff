"""The symbols of themes, which come after the user's own."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from deckprint.config.model import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.errors import Problems, concerning
from deckprint.languages.codes import base_language
from deckprint.model import Sources
from deckprint.stages.languages import players_language
from deckprint.stages.listing import style_of
from deckprint.symbols.illustrating import pictures_among
from deckprint.symbols.lister import Lister
from deckprint.vocabulary.dictionary import Meaning, dictionary
from deckprint.vocabulary.names import plain_name
from deckprint.vocabulary.spelling import folded
from deckprint.vocabulary.table import bare
from deckprint.vocabulary.themes import theme


def theme_symbols(
    items: Mapping[str, SymbolItem],
    own: Sequence[Sources],
    meanings: Mapping[int, Meaning],
    config: Config,
    lister: Lister,
) -> list[Sources]:
    """Several themes take turns. Whatever the user's own symbols show or name is left out."""
    problems, lists = Problems(), []
    for key, item in items.items():
        with problems.gather(), concerning(key):
            lists.append([(sign, style_of(item, config)) for sign in theme(item.theme or "")])
    problems.raise_any()
    faces = list(chain.from_iterable(own))
    # Beside a photo called dog.jpg, 🐕 would be a second dog.
    named = [
        dictionary(lister.language).look_up(face.name) for face in faces if face.kind in ("text", "picture")
    ]
    taken = pictures_among(faces) | {
        sign for meaning in (*meanings.values(), *named) for sign in meaning.pictures
    }
    words = {folded(face.name) for face in faces}
    has_words = config.text.illustrate is True or config.design.faces == "split"
    language = lister.language if has_words else base_language(players_language(config).code)
    symbols: list[Sources] = []
    for sign, style in filter(None, chain.from_iterable(zip_longest(*lists))):
        name = plain_name(sign, language)
        if bare(sign) not in taken and folded(name) not in words:
            taken.add(bare(sign))
            words.add(folded(name))
            picture = lister.styler.offered(sign, {**style, "name": name})
            symbols.append((picture, lister.styler.word(name, style)) if has_words else (picture,))
    return symbols
