import subprocess
import sys
from pathlib import Path

import pytest

from deckprint.apps.studio.config_file import ConfigFile
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from deckprint.system.files import read_text
from tests.symbols.helpers import listed, planned, values
from tests.symbols.lists.helpers import Listener, codes

WORDS = {
    "cp1250": ["żaba", "łódź", "słoń"],
    "cp1251": ["кот", "дом", "лес"],
    "cp1252": ["niño", "3×4", "œuf"],
    "cp932": ["ねこ", "いぬ", "そら"],
    "gbk": ["猫", "狗", "牛"],
}


def saved(words, encoding):
    Path("words.csv").write_bytes("\r\n".join(words).encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "language"), [("cp1250", "pl"), ("cp1251", "ru"), ("cp932", "ja"), ("gbk", "zh")]
)
def test_an_old_encoding_is_refused_until_the_language_or_its_name_settles_it(encoding, language):
    saved(WORDS[encoding], encoding)
    for text in ("symbols: words.csv", "symbols: words.csv\nlanguage: en"):
        with pytest.raises(InputError, match=r"words.csv:1: .*`encoding`"):
            listed(text)
    for text in (f"{{file: words.csv, encoding: {encoding}}}", f"words.csv\ntext: {{language: {language}}}"):
        heard = Listener()
        assert values(listed(f"symbols: {text}", heard)) == [[word] for word in WORDS[encoding]]
        assert not heard.warned


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize(
    ("language", "text"),
    [("fr", "café chat chien"), ("fr", "été œuf forêt"), ("de", "Bär Tür Straße"), ("es", "niño árbol gato")],
)
@pytest.mark.parametrize("is_stated", [True, False])
def test_western_lists_from_windows_and_from_a_mac(encoding, language, text, is_stated):
    saved(text.split(), encoding)
    symbols = listed("symbols: words.csv" + f"\nlanguage: {language}" * is_stated)
    assert values(symbols) == [[word] for word in text.split()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("words", WORDS.values())
def test_unicode_needs_no_word(words, encoding):
    saved(words, encoding)
    heard = Listener()
    assert values(listed("symbols: words.csv", heard)) == [[word] for word in words] and not heard.warned


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("first", ["BMW", "OTTO", "MZ", "ID3"])
def test_a_first_word_is_not_taken_for_the_mark_of_a_binary_file(first, encoding):
    saved([first, "Citroën\x1a"], encoding)
    assert read_text(Path("words.csv")) == f"{first}\nCitroën"


def test_an_encoding_that_the_file_no_longer_has_is_warned_of():
    saved(WORDS["cp1251"], "utf-8")
    heard = Listener()
    listed("symbols: {file: words.csv, encoding: windows-1251}", heard)
    assert list(heard.warned) == ["encoding-outlived"]


@pytest.mark.parametrize(
    ("encoding", "code"),
    [("utf-8", "not-in-encoding"), ("polish", "unknown-encoding"), ("hex", "unknown-encoding")],
)
def test_a_wrong_encoding_is_refused(encoding, code):
    saved(WORDS["cp1250"], "cp1250")
    with pytest.raises(InputError) as raised:
        listed(f"symbols: {{file: words.csv, encoding: {encoding}}}")
    assert codes(raised) == [code]


def test_a_custom_design_has_an_encoding():
    saved(["кот дом", "дом лес", "лес кот"], "cp1251")
    assert planned("design: {file: words.csv, encoding: cp1251}").designs[0].names == ("кот", "дом", "лес")


def test_a_legacy_config_is_warned_of_and_never_saved_over():
    path, content = Path("deck.yaml"), "name: Животные\n".encode("cp1251")
    path.write_bytes(content)
    assert [warning.code for warning in load_config(path).origin.warnings] == ["config-not-unicode"]
    with pytest.raises(InputError) as raised:
        ConfigFile(path).change(lambda text: f"{text}seed: 2\n")
    assert codes(raised) == ["config-not-unicode"] and path.read_bytes() == content


def test_a_deck_without_a_spreadsheet_does_not_load_its_library():
    Path("deck.yaml").write_text("order: 2")
    script = (
        "import sys, deckprint;"
        "deckprint.make_design(deckprint.load_config('deck.yaml'));"
        "print({'xlrd', 'markdown_it', 'deckprint.symbols.lists.spreadsheets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
