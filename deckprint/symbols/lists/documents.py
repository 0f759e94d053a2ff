"""The tables, lists and paragraphs of a Word or Markdown document."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from deckprint.messages.problems import InputError
from deckprint.symbols.lists.anki import without_markup
from deckprint.symbols.lists.archives import Archive, refusing_damage
from deckprint.symbols.lists.lines import LONGEST_LINE
from deckprint.symbols.lists.tables import Cue, Row

if TYPE_CHECKING:
    from markdown_it.token import Token

_MOST_NESTING = 30  # a list within a list takes two more
_OFF = ("0", "false")
# What was deleted, the readings above Japanese, and the second copy of a text box.
_UNSEEN_IN_WORD = ("del", "moveFrom", "rt", "Fallback", "pPr", "rPr")
_SPACES_IN_WORD = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n")


def word_rows(content: bytes, name: str) -> list[Row]:
    """They are numbered in order, since a document has no lines."""
    with refusing_damage(name, ".docx"):
        archive = Archive(content, name)
        part = archive.links("")["officeDocument"]
        styles = archive.tree(archive.links(part).get("styles"))
        cues = {style.get("styleId"): _style_cue(style) for style in styles.iter("style")}
        rows, is_after_gap, numbers = [], False, count(1)
        for cells, own in _word_blocks(archive.tree(part), cues):
            if any(cells):
                rows.append(Row(next(numbers), cells, own | Cue.GAP if is_after_gap else own))
            is_after_gap = not any(cells)
    return rows


def _style_cue(style: Element) -> Cue:
    """A style's name is English in the file, whatever the program shows."""
    name = "".join(one.get("val", "") for one in style.iterfind("name"))
    if re.fullmatch(r"heading \d|title|subtitle|caption|toc .*", name, re.IGNORECASE):
        return Cue.TITLE
    return Cue.NONE if style.find("pPr/numPr") is None else Cue.ITEM


def _word_blocks(parent: Element, styles: dict[str | None, Cue]) -> Iterator[tuple[list[str], Cue]]:
    for element in parent:
        if element.tag == "p":
            cues = next(
                (styles.get(one.get("val"), Cue.NONE) for one in element.iterfind("pPr/pStyle")), Cue.NONE
            )
            is_item = any(one.get("val") != "0" for one in element.iterfind("pPr/numPr/numId"))
            cues |= Cue.LINE | _word_weight(element) | (Cue.ITEM if is_item else Cue.NONE)
            yield from (([line.strip()], cues) for line in _word_text(element).split("\n"))
        elif element.tag == "tbl":
            yield from _word_table(element, styles)
        elif element.tag not in _UNSEEN_IN_WORD:
            yield from _word_blocks(element, styles)


def _word_table(table: Element, styles: dict[str | None, Cue]) -> Iterator[tuple[list[str], Cue]]:
    rows = [*table.iterfind("tr"), *table.iterfind("sdt/sdtContent/tr")]
    # Such a table only lays out the page.
    if len(rows) == 1 or table.find("tr/tc/tbl") is not None or len(table.findall("tblGrid/gridCol")) == 1:
        for cell in (cell for row in rows for cell in row.iterfind("tc")):
            yield from _word_blocks(cell, styles)
        return
    for at, row in enumerate(row for row in rows if row.find("trPr/del") is None):
        cues = _word_weight(row) | (Cue.NONE if at else Cue.TOP)
        cues |= Cue.NONE if row.find("trPr/tblHeader") is None else Cue.HEADING
        cells = [""] * _word_count(row, "trPr/gridBefore", 0)
        for cell in (
            one for child in row for one in (child, *child.iterfind("sdtContent/tc")) if one.tag == "tc"
        ):
            span = _word_count(cell, "tcPr/gridSpan", 1)
            cues |= Cue.MERGED if span > 1 else Cue.NONE
            cells += [" ".join(" ".join(map(_word_text, cell.iter("p"))).split()), *[""] * (span - 1)]
        yield cells, cues


def _word_count(element: Element, path: str, usual: int) -> int:
    return next((min(int(one.attrib["val"]), 63) for one in element.iterfind(path)), usual)


def _word_text(element: Element) -> str:
    if element.tag in _UNSEEN_IN_WORD or _is_on(element, "vanish") or _is_on(element, "strike"):
        return ""
    if element.tag == "t":
        return element.text or ""
    return _SPACES_IN_WORD.get(element.tag) or "".join(map(_word_text, element)) + "\n" * (
        element.tag == "txbxContent"
    )


def _is_on(run: Element, feature: str) -> bool:
    return any(one.get("val") not in _OFF for one in run.iterfind(f"rPr/{feature}"))


def _word_weight(element: Element) -> Cue:
    runs = [run for run in element.iter("r") if _word_text(run).strip()]
    return Cue.BOLD if all(_is_on(run, "b") or _is_on(run, "u") for run in runs) else Cue.NONE


def markdown_rows(text: str, name: str) -> list[Row]:
    from markdown_it import MarkdownIt  # most decks have no list

    if long := next((at for at, line in enumerate(text.split("\n"), 1) if len(line) > LONGEST_LINE), None):
        raise InputError("list-line-too-long", name=name, row=long, most=LONGEST_LINE)
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    tokens = (
        MarkdownIt("commonmark", {"maxNesting": 2 * _MOST_NESTING})
        .enable(["table", "strikethrough"])
        .parse(text)
    )
    if any(token.level > _MOST_NESTING for token in tokens):
        raise InputError("list-nested-too-deep", name=name)
    lines, rows, within = text.split("\n"), list[Row](), list[str]()
    for token in tokens:
        within[len(within) + min(token.nesting, 0) :] = [token.tag] * (token.nesting > 0)
        number = token.map[0] + 1 if token.map else 0
        if token.type == "tr_open":
            rows.append(
                Row(number, [], Cue.BOLD | (Cue.TOP | Cue.HEADING if "thead" in within else Cue.NONE))
            )
        elif token.type == "inline" and "tr" in within:
            cell, cues = _inline(token.children or ())
            rows[-1].cells.append(" ".join(cell.split()))
            rows[-1] = (
                rows[-1]._replace(cues=rows[-1].cues & ~Cue.BOLD)
                if cell and Cue.BOLD not in cues
                else rows[-1]
            )
        elif token.type in ("inline", "fence", "code_block", "html_block"):
            words, cues = _inline(token.children) if token.children else (token.content, Cue.NONE)
            cues |= Cue.LINE | (Cue.ITEM if "li" in within else Cue.NONE)
            cues |= Cue.TITLE if within and re.fullmatch(r"h\d", within[-1]) else Cue.NONE
            for at, line in enumerate(words.split("\n"), number + (token.type == "fence")):
                line = without_markup(line, True) if token.type == "html_block" else line
                gap = Cue.NONE if 1 < at <= len(lines) and lines[at - 2].strip() else Cue.GAP
                rows.append(
                    Row(at, [re.sub(r"^\[[ xX]\] ", "", line).strip()], cues | gap, within.count("li"))
                )
    return [row for row in rows if row.filled]


def _inline(tokens: Sequence["Token"]) -> tuple[str, Cue]:
    """The text that shows, or a lone picture's file."""
    text, within, is_bold, is_contents = "", list[str](), True, False
    for token in tokens:
        tag = re.match(r"<(/?)(\w+)", token.content) if token.type == "html_inline" else None
        nesting = (-1 if tag[1] else 1) if tag and tag[2] in ("rt", "rp") else token.nesting
        within[len(within) + min(nesting, 0) :] = ["s" if tag else token.tag] * (nesting > 0)
        is_contents = is_contents or str(token.attrs.get("href", "")).startswith("#")
        if token.type in ("text", "code_inline") and "s" not in within:
            text += token.content
            is_bold = is_bold and ("strong" in within or not token.content.strip(" :"))
        elif token.type.endswith("break") or (tag and tag[2] == "br"):
            text += " " if tag else "\n"
    pictures = [
        str(token.attrs["src"])
        for token in tokens
        if token.type == "image" and "//" not in str(token.attrs["src"])
    ]
    cues = (Cue.BOLD if is_bold and text else Cue.NONE) | (Cue.TITLE if is_contents else Cue.NONE)
    return text if text.strip() or not pictures else pictures[0].replace("%20", " "), cues
