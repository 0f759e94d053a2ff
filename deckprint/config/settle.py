"""Defaults that depend on other keys, and the mistakes that only show when keys are read together."""

from collections.abc import Iterator
from typing import Any

from deckprint.config.model import Config
from deckprint.config.shops import SHOPS, Shop
from deckprint.errors import InputError, Problem
from deckprint.graphics.geometry import CardShape
from deckprint.wording.phrases import listing, show_length, show_size

_USUAL_RECTANGLE = (63.0, 88.0)
_OWN_KINDS = {"modulus": "cyclic", "difference_set": "cyclic", "copies": "subsets", "file": "custom"}
_PROFILE_ADVICE = (
    "name the shop's .icc file in `print.profile`. Shops publish theirs on the page about preparing files{}; "
    "eci.org has the usual European ones, and color.org's registry the American ones"
)


def settled(config: Config) -> tuple[Config, list[Problem]]:
    """The config with every implied value filled in, and warnings about it."""
    shop, warnings = SHOPS.get(config.print.shop), list[Problem]()
    card = config.card
    if "shape" not in card.model_fields_set:
        is_oblong = "size" in card.model_fields_set and card.size[0] != card.size[1]
        config = config.with_values(
            "card",
            shape="rectangle" if is_oblong else next(iter(shop.products)) if shop else "circle",
        )
    if shop:
        config = _for_shop(config, shop, warnings)
    if config.card.shape == "rectangle" and "size" not in config.card.model_fields_set:
        config = config.with_values("card", size=_USUAL_RECTANGLE)
    if config.print.standard == "pdf/x-1a":
        config = config.with_values(
            "print",
            flatten=True,
            **({} if "color" in config.print.model_fields_set else {"color": "cmyk"}),
        )
    if "kind" not in config.design.model_fields_set:
        kinds = [kind for key, kind in _OWN_KINDS.items() if getattr(config.design, key) is not None]
        config = config.with_values("design", kind=kinds[0]) if kinds else config
    return config, [*warnings, *_idle_keys(config)]


def conflicts(config: Config) -> Iterator[Problem]:
    card, printing, shop = config.card, config.print, SHOPS.get(config.print.shop)
    if shop and card.shape not in shop.products and "size" not in card.model_fields_set:
        shapes = listing(shop.products, last="or")
        yield Problem(
            f"deckprint knows no {card.shape} card at {shop.title}; use {shapes}, or set `card.size`",
            "card.shape",
        )
    if card.shape != "rectangle" and card.size[0] != card.size[1]:
        yield Problem(f"a {card.shape} has one size; give one length, or use `shape: rectangle`", "card.size")
    if min(card.size) < 10:
        yield Problem(
            f"{show_length(min(card.size))} is too small; a bare number is in mm, so add cm or in, or use 10mm or more",
            "card.size",
        )
    elif card.corner_radius > (most := CardShape.sized(card.shape, card.size).inradius):
        yield Problem(
            f"this is more than the card has room for; use {show_length(int(most))} or less",
            "card.corner_radius",
        )
    for key, kind in _OWN_KINDS.items():
        if getattr(config.design, key) is not None and config.design.kind != kind:
            yield Problem(f"this is for `kind: {kind}`; use that kind, or remove the key", f"design.{key}")
    if {"punch", "outline"} <= set(config.sheet.marks):
        yield Problem(
            "punch keeps lines away from the card, and outline draws one at its edge; keep one", "sheet.marks"
        )
    if "punch" in config.sheet.marks and config.sheet.spacing < 2.5:
        yield Problem("the guides for a punch need room between the cards; use 3mm or more", "sheet.spacing")
    if printing.standard == "pdf/x-1a" and printing.color != "cmyk":
        yield Problem("PDF/X-1a allows no RGB; use `color: cmyk`, or `standard: pdf/x-4`", "print.color")
    if not printing.profile and (printing.color == "cmyk" or printing.standard != "none"):
        what = f"{shop.title} prints in CMYK, which" if shop and shop.profile_source else "CMYK or PDF/X"
        source = f" (see {shop.profile_source})" if shop and shop.profile_source else ""
        yield Problem(f"{what} needs a colour profile; {_PROFILE_ADVICE.format(source)}", "print.profile")
    if printing.ink_limit and printing.color != "cmyk" and not shop:
        yield Problem("an ink limit applies to CMYK only; add `color: cmyk`, or remove it", "print.ink_limit")
    if config.rules.text and config.rules.file:
        yield Problem("give the rules as `text` or as a `file`, not both", "rules.file")
    for key, typed in file_settings(config).items():
        try:
            config.locator.existing(typed, key)
        except InputError as error:
            yield from error.problems


def file_settings(config: Config) -> dict[str, str]:
    """The keys that name one file each."""
    paths = {
        "design.file": config.design.file,
        "back.image": config.back and config.back.image,
        "print.profile": config.print.profile,
        "rules.file": config.rules.file,
    }
    return {key: typed for key, typed in paths.items() if typed}


def _for_shop(config: Config, shop: Shop, warnings: list[Problem]) -> Config:
    """The user's own settings win, with a warning where they differ from the shop's."""
    product = shop.products.get(config.card.shape)
    if not product and "size" in config.card.model_fields_set:
        warnings.append(
            Problem(
                f"deckprint knows no {config.card.shape} card at {shop.title}; ask them first", "card.shape"
            )
        )
    wanted: dict[str, dict[str, Any]] = {
        "card": {"bleed": shop.bleed, "margin": shop.safe, **({"size": product.size} if product else {})},
        "print": {"dpi": 300, **shop.print_settings},
        "output": {"formats": shop.formats},
    }
    for name, values in wanted.items():
        section = getattr(config, name)
        for key, value in values.items():
            if key not in section.model_fields_set:
                config = config.with_values(name, **{key: value})
            elif not _satisfies(key, getattr(section, key), value):
                message = (
                    f"{shop.title} asks for {_shown(key, value)}, not {_shown(key, getattr(section, key))}, and may "
                    "refuse the files; yours is used, so remove this key to get theirs"
                )
                warnings.append(Problem(message, f"{name}.{key}"))
    if config.print.page_order != "separate" and not config.back:
        warnings.append(
            Problem(f"{shop.title} expects a back with every front; add `back: true`", "print.shop")
        )
    if config.card.border and config.card.border.width < shop.safe:
        message = (
            f"the cut may drift by {show_length(shop.safe)}, so a narrower border will look uneven; widen it"
        )
        warnings += [Problem(message, "card.border")] if config.card.border.width else []
    return config


def _satisfies(key: str, own: Any, wanted: Any) -> bool:
    if key == "size":
        return all(abs(mine - theirs) < 0.02 for mine, theirs in zip(own, wanted, strict=True))
    if key == "formats":
        return set(own) >= set(wanted)
    if key in ("margin", "bleed"):
        return bool(-0.01 < own - wanted < (0.01 if key == "bleed" else 1e9))
    return bool(own <= wanted if key == "ink_limit" else own == wanted)


def _shown(key: str, value: Any) -> str:
    if key in ("size", "margin", "bleed"):
        return show_size(*value) if key == "size" else show_length(value)
    return listing(value) if key == "formats" else f"{value:g}" if key == "ink_limit" else str(value).lower()


def _idle_keys(config: Config) -> Iterator[Problem]:
    for extra in ("rules", "box"):
        if extra in config.model_fields_set and extra not in config.extras:
            yield Problem(f"these settings do nothing until you add `extras: [{extra}]`", extra)
    if config.print.profile and config.print.color == "rgb" and config.print.standard == "none":
        yield Problem("the profile is not used until you add `color: cmyk`", "print.profile")
    if config.back and config.back.duplex == "fold" and any(config.back.offset):
        yield Problem("folded cards have no back page to move, so this is not used", "back.offset")
    if config.design.leftovers == "decoys" and (
        config.design.kind == "colourings" or config.design.depth > 1
    ):
        yield Problem("this kind of deck takes no decoys, so left-over pictures stay out", "design.leftovers")
