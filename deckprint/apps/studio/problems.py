"""Problems in the words of the page, with buttons that change settings, call a route or show a control."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

from deckprint.apps.studio.edits import items_in, value_at
from deckprint.apps.studio.scene import Json
from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import (
    Catalogue,
    DeckprintError,
    InputError,
    Problem,
    problem,
    read_catalogue,
)

Keys = Sequence[str]
_BY_MODEL = {"background": "subject", "crop": "head"}
_UNLOCK: Json = {"label": "Unlock the deck", "route": "lock", "body": {"locked": False}}
_UNDO: Json = {"label": "Undo", "route": "undo", "body": {}}
_ANY_SIZE: dict[str, object] = {"order": None, "symbols_per_card": None, "cards": None}

_SETTINGS: dict[str, dict[str, dict[str, object]]] = {
    "symbols-left-out": {"Make room for all": _ANY_SIZE},
    "filler-unused": {"Use it": {"design.leftovers": None}, "Forget it": {"design.filler": None}},
    "colours-in-black": {"Print in colour": {"print.color": None}},
    "colourings-need-colour": {"Print in colour": {"print.color": None}},
    "more-cards-than-deck-has": {"Make all its cards": {"cards": None}},
    "nothing-to-split": {"Make one pile": {"design.faces": None}},
    "cannot-split": {"Make one pile": {"design.faces": None}},
    "choices-unused": {"Use them": {"text.illustrate": True}, "Forget them": {"text.pictures": None}},
    "profile-unused": {"Remove it": {"print.profile": None}},
    "shop-expects-back": {"Add a back": {"back.enabled": True}},
    "cutter-and-shop": {"Use the cutter": {"print.shop": None}, "Use the shop": {"print.cutter": None}},
    "cutter-cannot-fold": {"Print on both sides": {"back.duplex": None}},
    "cutter-lacks-paper": {"Use A4": {"sheet.paper": "A4"}, "Use Letter": {"sheet.paper": "Letter"}},
    "pdfx1a-needs-cmyk": {"Use the shop's colours": {"print.color": None}},
    "image-left-off": {
        "Keep clear of it": {"card.image.keep_clear": True},
        "Print in colour": {"print.color": None},
        "Remove it": {"card.image": None},
    },
    "ground-stays-white": {"Make the cards white": {"card.background": None}},
    "rules-overflow-cards": {"Print them on a page": {"rules.format": None}},
    "image-leaves-no-room": {"Let them lie on it": {"card.image.keep_clear": None}},
    "image-too-busy": {"Let them lie on it": {"card.image.keep_clear": None}},
    "lock-lies-on-image": {"Let them lie on it": {"card.image.keep_clear": None}},
    "no-lock-to-replace-in": {"Forget them": {"lock.replace": None}},
}
OUTDATED_MOVES = (
    "move-beyond-deck", "move-names-no-symbol", "move-blocked", "move-unclear", "move-below-min-size",
)  # fmt: skip
# The key that the problem names is removed.
_FORGOTTEN = ("override-unused", "choice-names-no-word", "lock-heir-unknown", "lock-symbol-unknown")
_WHOLE: dict[str, object] = {"background": "keep", "crop": "none"}
_OF_A_PICTURE: dict[tuple[str, ...], dict[str, dict[str, object]]] = {
    ("picture-faint", "picture-invisible", "rim-vanishes"): {"Add an outline": {"outline": True}},
    ("cutout-unsure", "cutout-a-strip", "cutout-scattered", "cutout-lacks-a-face", "cutout-lacks-a-part"): {
        "Cut it out anyway": {"doubtful": "cut"},
        "Keep it whole": _WHOLE,
    },
    ("cutout-still-faulty",): {"It is fine": {"doubtful": "cut"}},
    ("cutout-finds-nothing", "cutout-finds-everything"): {"Keep it whole": _WHOLE},
    ("ground-not-plain", "ground-like-subject"): {"Cut it out": {"background": "subject"}},
    ("no-face-for-head",): {"Make it a plain cut-out": {"crop": "none", "background": "subject"}},
}


@cache
def _page_wording() -> Catalogue:
    return read_catalogue(Path(__file__).with_name("page.toml"))


def page_message(found: Problem) -> str:
    # Beside a button, a guess at a spelling would only confuse.
    is_reworded = "cause" in _page_wording().get(found.code, {})
    return (replace(found, facts={**found.facts, "nearest": None}) if is_reworded else found).in_words(
        _page_wording()
    )


def for_the_page(notes: Iterable[Problem]) -> list[Problem]:
    """The other notes say what the page shows by itself."""
    return [note for note in notes if note.code in _page_wording()]


def once_each(problems: Sequence[Problem]) -> list[Problem]:
    """One new layout outdates many moves, and one lost connection keeps both models away."""
    moves = [found for found in problems if found.code in OUTDATED_MOVES]
    models = [found for found in problems if found.code == "model-unavailable"]
    if len(moves) < 2:
        return [found for found in problems if found not in models[1:]]
    keys = [found.key for found in moves]
    others = once_each([found for found in problems if found not in moves])
    return [*others, problem("moves-outdated", count=len(keys), keys=keys)]


def problem_list(problems: Iterable[Problem], text: str = "") -> list[Json]:
    """`text` is the config's, for the remedies."""
    return [
        {
            "code": found.code,
            "facts": _plain(found.facts),
            "message": page_message(found),
            "key": found.key,
            "line": found.line,
            "remedies": list(remedies(found, text)),
        }
        for found in problems
    ]


def problems_of(error: DeckprintError) -> tuple[Problem, ...]:
    return error.problems if isinstance(error, InputError) else (problem("deck-faulty", faults=str(error)),)


def _plain(fact: object) -> object:
    if isinstance(fact, Mapping):
        return {str(name): _plain(value) for name, value in fact.items()}
    if type(fact) in (list, tuple):
        return [_plain(item) for item in cast(Iterable[object], fact)]
    is_finite = not isinstance(fact, float) or math.isfinite(fact)
    return fact if isinstance(fact, int | float | None) and is_finite else str(fact)


def remedies(found: Problem, text: str) -> Iterator[Json]:
    """`text` is the config's."""
    code, facts = found.code, found.facts
    for label, changes in _SETTINGS.get(code, {}).items():
        yield setting(label, changes)
    if code in _FORGOTTEN:
        yield {"label": "Forget it", "changes": [_removal(found.key)]}
    if code in (*OUTDATED_MOVES, "moves-outdated"):
        yield from (_without_moves(cast(Keys, facts.get("keys", [found.key]))), _UNDO)
    match code:
        case "photos-uncut":
            them = "it" if facts["count"] == 1 else "them"
            yield setting(f"Cut {them} out", {"pictures.background": "subject"})
            yield setting(f"Keep {them} whole", {"pictures.background": "keep"})
        case "faces-beyond-two-piles" if value_at(text, "text", "illustrate"):
            yield setting("Print those instead of pictures", {"text.illustrate": None})
        case "model-unavailable":
            yield {"label": "Try again", "route": "retry", "body": {}}
            yield from _without_models(text)
        case "large-model-offered":
            yield {"label": f"Download {facts['megabytes']:g} MB", "route": "large-model", "body": {}}
        case "bystanders":
            names = cast(Keys, facts["names"])
            for label, skip in ("Put them in", False), ("Leave them out", True):
                yield {
                    "label": label,
                    "changes": [
                        {"keys": ["pictures", "overrides", name, "skip"], "value": skip} for name in names
                    ],
                }
        case "nothing-to-split" if facts["may_illustrate"]:
            yield setting("Find pictures for the words", {"text.illustrate": True})
        case "shop-lacks-shape":
            for shape in cast(Keys, facts["shapes"]):
                yield setting(f"Make it a {shape}", {"card.shape": shape})
        case "pictograms-missing":
            yield {"label": "Try again", "route": "retry", "body": {}}
        case "no-model-runtime":
            yield from _without_models(text)
        case "too-few-symbols":
            yield setting("Fill it up", {"design.filler": "auto"})
            if facts.get("smaller"):
                yield setting("Make a smaller deck", _ANY_SIZE)
        case "file-missing" | "no-heads":
            yield from _without_file(found, text)
        case "words-language-guessed":
            yield setting(f"Yes, {facts['language']}", {"text.language": facts["tag"]})
        case "words-not-recognised" | "han-forms-unknown":
            yield {"label": "Choose the language", "show": "text.language"}
        case "profile-needed":
            yield {"label": "Add the profile", "file": "print.profile"}
        case "back-cuts-a-logo":
            yield setting("Show it whole", {"back.zoom": facts["zoom"], "back.text_position": "bottom"})
            yield setting("Keep it so", {"back.zoom": 1})
        case "back-logo-too-large":
            words = {"back.text_position": "bottom"} if facts["has_words"] else {}
            yield setting("Show it whole", {"back.zoom": facts["zoom"], **words})
        case "image-leaves-no-room":
            yield {"label": "Change its size", "show": "card.image.size"}
        case "not-on-cutters-sheets" | "offset-unused":
            yield setting("Remove the setting", {found.key: None})
        case "lock-damaged":
            yield _UNLOCK
        case "shop-differs":
            yield setting("Use theirs", {found.key: None})
        case "deck-size-not-on-offer" if facts["fewer"]:
            yield setting(f"Make {facts['fewer']} cards", {"cards": facts["fewer"]})
        case "extra-not-chosen":
            yield setting("Forget its settings", {found.key: None})
        case "box-too-large" | "tin-too-large":
            key = "box.paper" if code == "box-too-large" else "label.paper"
            yield setting(f"Print it on {facts['roomy']}", {key: facts["roomy"]})
        case "lock-has-less-margin" if facts["margin"] is not None:
            yield setting("Narrow the margin to fit", {"card.margin": facts["margin"]})
        case "lock-swap-unclear":
            swap = {"keys": ["lock", "replace", facts["old"]], "value": facts["new"]}
            yield {"label": f"Put {facts['new']} for {facts['old']}", "changes": [swap]}
    if "lock" in facts or code in ("lock-swap-unclear", "lock-heir-unknown"):
        yield from (_UNDO, _UNLOCK)


def picture_remedies(found: Problem, override: str) -> Iterator[Json]:
    own = next((ways for codes, ways in _OF_A_PICTURE.items() if found.code in codes), {})
    for label, changes in own.items():
        yield setting(label, changes, ["pictures", "overrides", override])


def setting(label: str, changes: dict[str, object], within: Keys = ()) -> Json:
    return {
        "label": label,
        "changes": [{"keys": [*within, *key.split(".")], "value": value} for key, value in changes.items()],
    }


def _removal(key: str) -> Json:
    # Past these parts, a key is a name of the user's, which may hold dots.
    return {"keys": key.split(".", 2), "value": None}


def _without_moves(keys: Keys) -> Json:
    """A card's moves make room for each other, so with some of them gone, the rest may be blocked in turn."""
    cards = list(dict.fromkeys(key.split(".")[2] for key in keys))
    where = f"card {cards[0]}" if len(cards) == 1 else f"{len(cards)} cards"
    changes: dict[str, object] = {f"layout.moves.{card}": None for card in cards}
    return setting(f"Forget the moves on {where}", changes) | {"freesDownload": True}


def _without_models(text: str) -> Iterator[Json]:
    """All photos may ask for a model, or single ones, or a group photo."""
    overrides = value_at(text, "pictures", "overrides")
    looks: dict[Keys, object] = {("pictures",): value_at(text, "pictures")}
    looks |= {
        ("pictures", "overrides", name): look
        for name, look in (overrides.items() if isinstance(overrides, dict) else ())
    }
    changes = [
        {"keys": [*keys, key], "value": None}
        for keys, look in looks.items()
        if isinstance(look, dict) and any(look.get(key) == value for key, value in _BY_MODEL.items())
        for key in _BY_MODEL
    ]
    groups = [
        (at, item) for at, item in enumerate(items_in(text)) if isinstance(item, dict) and "heads" in item
    ]
    if changes:
        yield {"label": "Use whole photos", "changes": changes}
    elif groups:
        index, item = groups[-1]
        yield {"label": "Do without the faces", "route": "row", "body": {"index": index, "was": item}}


def _without_file(found: Problem, text: str) -> Iterator[Json]:
    if found.key and not found.key.startswith("symbols"):
        keys = found.key.removesuffix(".file").split(".", 2)
        keys = [*keys[:2], *keys[2].rsplit(".", 1)] if found.key.endswith(".mask") else keys
        yield {"label": "Do without it", "changes": [{"keys": keys, "value": None}]}
        return
    lines, items = read_yaml(text, "").lines, items_in(text)
    typed = str(found.facts["typed"] if "typed" in found.facts else found.subjects[0])
    for index, item in enumerate(items):
        if typed.rstrip("/") in str(item) and lines.get(f"symbols.{index}", found.line) == found.line:
            yield {"label": "Do without it", "route": "row", "body": {"index": index, "was": item}}
            return
