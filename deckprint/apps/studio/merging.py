"""Merging one's own edit with another editor's."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import DeckprintError, InputError

Side = Literal["mine", "theirs"]


class Clash(NamedTuple):
    mine: str
    theirs: str


class ConflictError(DeckprintError):
    """The file is no longer what the page last saw, and the two changes do not go together."""

    def __init__(self, clashes: Sequence[Clash] = ()) -> None:
        self.clashes = clashes


def merged(base: str, mine: str, theirs: str, prefer: Side | None = None) -> str:
    """Where they clash, the side that is not preferred stays as a comment."""
    if theirs in (base, mine):
        return mine
    parts = list(_parts(base, mine, theirs, join_additions=True))
    if not _reads_well(
        "".join(part if isinstance(part, str) else part.mine for part in parts)
    ) and _reads_well(mine):
        # Both may have added the same key, with two values.
        parts = list(_parts(base, mine, theirs, join_additions=False))
    clashes = [part for part in parts if isinstance(part, Clash)]
    if clashes and not prefer:
        raise ConflictError(clashes)
    return "".join(part if isinstance(part, str) else _settled(part, prefer) for part in parts)


def _parts(base: str, mine: str, theirs: str, join_additions: bool) -> Iterator[str | Clash]:
    for old, own, other in _stretches(*map(_lines, (base, mine, theirs))):
        if own == old or other in (old, own):
            yield "".join(other if own == old else own)
        elif not old and join_additions:
            yield "".join([*other, *own])
        elif len(old) == len(own) == len(other):
            # Edits of neighbouring lines are no conflict.
            for was, one, two in zip(old, own, other, strict=True):
                yield two if one == was else one if two in (was, one) else Clash(one, two)
        elif join_additions and old in (own[: len(old)], other[: len(old)]):
            # One has added lines right below those that the other has changed.
            changed, longer = (other, own) if own[: len(old)] == old else (own, other)
            yield "".join([*changed, *longer[len(old) :]])
        else:
            yield Clash("".join(own), "".join(other))


def _stretches(base: list[str], mine: list[str], theirs: list[str]) -> Iterator[tuple[list[str], ...]]:
    """The three texts side by side, cut at each line that both have kept."""
    in_mine, in_theirs = _kept_lines(base, mine), _kept_lines(base, theirs)
    texts, starts = (base, mine, theirs), [0, 0, 0]
    for line in sorted(in_mine.keys() & in_theirs.keys()):
        ends = line, in_mine[line], in_theirs[line]
        yield tuple(text[start:end] for text, start, end in zip(texts, starts, ends, strict=True))
        yield ([base[line]],) * 3
        starts = [end + 1 for end in ends]
    yield tuple(text[start:] for text, start in zip(texts, starts, strict=True))


def _kept_lines(base: list[str], edited: list[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, base, edited, autojunk=False).get_matching_blocks()
    return {old + step: new + step for old, new, length in blocks for step in range(length)}


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")] if text else []


def _reads_well(text: str) -> bool:
    try:
        return not read_yaml(text, "").problems
    except InputError:
        return False


def _settled(clash: Clash, prefer: Side | None) -> str:
    kept, other = clash if prefer == "mine" else clash[::-1]
    return kept + "".join(f"# {line}" for line in _lines(other))
