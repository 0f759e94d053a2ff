"""Bringing two changes of a config's text together, and taking back a change that others have followed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import reduce
from typing import Any, Literal, NamedTuple

from deckprint.apps.studio.yaml_edit import with_value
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


def taken_back(before: str, after: str, now: str) -> str:
    """Without the change from `before` to `after`. A value that has been changed again since stays."""
    with suppress(ConflictError):
        if _reads_well(text := merged(after, before, now)) or not _reads_well(now):
            return text
    if not all(map(_reads_well, (before, after, now))):
        return now
    old, changed, present = (read_yaml(text, "").value for text in (before, after, now))
    for keys, value in _restored(old, changed, present):
        with suppress(InputError):  # it has been rewritten in a way that no control can change
            now = with_value(now, keys, value)
    return now


def _restored(
    before: Any, after: Any, now: Any, keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    if before == after:
        return
    if isinstance(now, dict) and all(isinstance(side or {}, dict) for side in (before, after)):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from _restored(before.get(key), after.get(key), now.get(key), (*keys, key))
    elif keys and now == after:
        yield keys, before


class _Turn(NamedTuple):
    shown: object  # by the control, before it
    before: str
    after: str


class Turns:
    """What each control has done, so that turning it back restores whatever it has overwritten."""

    def __init__(self) -> None:
        self._turns: dict[str, tuple[list[_Turn], object]] = {}

    def turned(
        self, control: str, shown: object, chosen: object, text: str, edit: Callable[[str], str]
    ) -> str:
        turns, left_at = self._turns.get(control, ([], None))
        turns = turns if left_at == shown else []  # or something else has changed its setting
        back = next((at for at, turn in enumerate(turns) if turn.shown == chosen), None)
        if back is None:
            new = edit(text)
            turns = turns if shown == chosen else [*turns, _Turn(shown, text, new)]
        else:
            new = reduce(
                lambda now, turn: taken_back(turn.before, turn.after, now), reversed(turns[back:]), text
            )
            new, turns = edit(text) if new == text else new, turns[:back]
        self._turns[control] = turns, chosen
        return new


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
