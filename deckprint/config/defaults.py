"""Defaults that depend on other keys, and the mistakes that only show when keys are read together."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from deckprint.config.keys import paths_in
from deckprint.config.presets import CUTTERS, DESIGN_KINDS, EXTRAS, SHOPS, Cutter, Shop
from deckprint.config.root import Config
from deckprint.drawing.colours import BLACK, WHITE, name_key
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.inks import Ink, Plate
from deckprint.messages.problems import Problem, Problems, listing, problem, show_length, show_size

_USUAL_RECTANGLE = (63.0, 88.0)
_UNSPLIT_KINDS = ("triples", "colourings")
_OWN_KINDS = {key: name for name, kind in DESIGN_KINDS.items() for key in kind.own_keys}

_MOST_SPOTS = 28  # with the four process inks, all that one PDF colour space may have


def settled(config: Config) -> tuple[Config, list[Problem]]:
    """The config with every implied value filled in, and warnings about it."""
    shop, warnings = SHOPS.get(config.print.shop), list[Problem]()
    card, typed = config.card, set(config.model_fields_set)
    if "shape" not in card.model_fields_set:
        is_oblong = "size" in card.model_fields_set and card.size[0] != card.size[1]
        config = config.with_values(
            "card",
            shape="rectangle" if is_oblong else next(iter(shop.products)) if shop else "circle",
        )
    if shop:
        config = _for_shop(config, shop, warnings)
    elif cutter := CUTTERS.get(config.print.cutter):
        config = for_cutter(config, cutter, warnings)
    if config.card.shape == "rectangle" and "size" not in config.card.model_fields_set:
        config = config.with_values("card", size=_USUAL_RECTANGLE)
    if config.print.standard == "pdf/x-1a":
        config = config.with_values(
            "print",
            flatten=True,
            **({} if "color" in config.print.model_fields_set else {"color": "cmyk"}),
        )
    if config.print.color == "black":
        config = _in_black(config, warnings)
    if "kind" not in config.design.model_fields_set:
        kinds = [kind for key, kind in _OWN_KINDS.items() if getattr(config.design, key) is not None]
        config = config.with_values("design", kind=kinds[0]) if kinds else config
    return config, [*warnings, *_idle_keys(config, typed)]


def conflicts(config: Config) -> Iterator[Problem]:
    card, printing, shop = config.card, config.print, SHOPS.get(config.print.shop)
    if shop and card.shape not in shop.products and "size" not in card.model_fields_set:
        yield problem(
            "shop-lacks-shape", "card.shape", shape=card.shape, shop=shop.title, shapes=list(shop.products)
        )
    if card.shape != "rectangle" and card.size[0] != card.size[1]:
        yield problem("two-sizes-for-one", "card.size", shape=card.shape)
    if min(card.size) < 10:
        yield problem("card-too-small", "card.size", size=min(card.size))
    elif card.corner_radius > (most := CardShape.sized(card.shape, card.size).inradius):
        yield problem("corner-too-round", "card.corner_radius", most=int(most))
    for key, kind in _OWN_KINDS.items():
        if getattr(config.design, key) is not None and config.design.kind != kind:
            yield problem("key-of-another-kind", f"design.{key}", kind=kind)
    if {"punch", "outline"} <= set(config.sheet.marks):
        yield problem("punch-and-outline", "sheet.marks")
    if "punch" in config.sheet.marks and config.sheet.spacing < 2.5:
        yield problem("punch-needs-room", "sheet.spacing")
    yield from cutter_conflicts(config)
    if printing.deck_sizes and not (shop and shop.deck_sizes):
        shops = [name for name, row in SHOPS.items() if row.deck_sizes]
        yield problem("deck-sizes-need-shop", "print.deck_sizes", shops=shops)
    if printing.standard == "pdf/x-1a" and printing.color != "cmyk":
        yield problem("pdfx1a-needs-cmyk", "print.color")
    if not printing.profile and (printing.color == "cmyk" or printing.standard != "none"):
        yield problem(
            "profile-needed", "print.profile", shop=shop and shop.title, source=shop and shop.profile_source
        )
    if printing.ink_limit and printing.color != "cmyk" and not shop:
        yield problem("ink-limit-needs-cmyk", "print.ink_limit")
    if printing.color == "black" and config.design.kind == "colourings":
        yield problem("colourings-need-colour", "print.color")
    if config.design.faces == "split" and (config.design.kind in _UNSPLIT_KINDS or config.design.depth > 1):
        yield problem(
            "cannot-split", "design.faces", kind=None if config.design.depth > 1 else config.design.kind
        )
    if config.rules.text and config.rules.file:
        yield problem("rules-given-twice", "rules.file")


def missing_files(config: Config) -> list[Problem]:
    """Symbols and fonts are looked for when they are read, with more to say about them."""
    problems = Problems()
    for key, typed, mark in paths_in(config.model_dump(exclude={"symbols"})):
        if not mark.is_written and not mark.only_if:
            with problems.gather():
                config.locator.existing(typed, key)
    return problems


def _in_black(config: Config, warnings: list[Problem]) -> Config:
    """White grounds and black ink. Colours stay in the file, for the day that it is printed in colour."""
    card, back = config.card, config.back
    if card.background != WHITE:
        warnings.append(problem("ground-stays-white", "card.background"))
    if card.image and not card.image.keep_clear:  # its lines would run through the symbols' own
        warnings.append(problem("image-left-off", "card.image"))
        config = config.with_values("card", image=None)
    border = card.border and card.border.model_copy(update={"color": BLACK})
    config = config.with_values("card", background=WHITE, border=border)
    for wrapping in ("box", "label"):
        config = config.with_values(wrapping, color=None) if getattr(config, wrapping).color else config
    return config.with_values("back", color=WHITE, text_color=BLACK) if back else config


def _for_shop(config: Config, shop: Shop, warnings: list[Problem]) -> Config:
    """The user's own settings win, with a warning where they differ from the shop's."""
    product = shop.products.get(config.card.shape)
    if not product and "size" in config.card.model_fields_set:
        warnings.append(
            problem("shop-may-lack-shape", "card.shape", shape=config.card.shape, shop=shop.title)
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
                theirs, yours = _shown(key, value), _shown(key, getattr(section, key))
                warnings.append(
                    problem("shop-differs", f"{name}.{key}", shop=shop.title, theirs=theirs, yours=yours)
                )
    if shop.deck_sizes and not config.print.deck_sizes:
        config = config.with_values("print", deck_sizes=shop.deck_sizes)
    if (config.print.page_order != "separate" or shop.deck_sizes) and not config.back:
        warnings.append(problem("shop-expects-back", "print.shop", shop=shop.title))
    if config.card.border and 0 < config.card.border.width < shop.safe:
        warnings.append(problem("border-too-narrow", "card.border", drift=shop.safe))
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


def _idle_keys(config: Config, typed: set[str]) -> Iterator[Problem]:
    """`typed` are the sections that the user gave; settling adds others."""
    for extra in EXTRAS:
        if extra in typed and extra not in config.extras:
            yield problem("extra-not-chosen", extra, extra=extra)
    if config.print.profile and config.print.color != "cmyk" and config.print.standard == "none":
        yield problem("profile-unused", "print.profile")
    if config.text.pictures and not config.text.illustrate:
        yield problem("choices-unused", "text.pictures")
    if config.back and config.back.duplex == "fold" and any(config.back.offset):
        yield problem("offset-unused", "back.offset")
    is_sized = config.order or config.symbols_per_card or config.cards or config.design.kind != "plane"
    if config.design.filler and config.design.leftovers != "fill" and not is_sized:
        yield problem("filler-unused", "design.filler", leftovers=config.design.leftovers)
    if config.design.leftovers == "decoys" and (
        not DESIGN_KINDS[config.design.kind].takes_decoys or config.design.depth > 1
    ):
        yield problem("decoys-unused", "design.leftovers")


def for_cutter(config: Config, cutter: Cutter, warnings: list[Problem]) -> Config:
    """The user's own settings win. The cutter's own format is always written."""
    wanted: dict[str, object] = {"margin": cutter.margin}
    wanted |= {"marks": ("registration",)} if cutter.marks else {"orientation": "portrait"}
    given = config.sheet.model_fields_set
    formats = config.output.formats if "formats" in config.output.model_fields_set else cutter.formats
    if missing := [name for name in cutter.formats if name not in formats]:
        warnings.append(
            problem("cutter-lacks-format", "output.formats", cutter=cutter.title, formats=missing)
        )
    if config.sheet.margin < cutter.margin and "margin" in given:
        warnings.append(
            problem("cutter-corners-at-risk", "sheet.margin", cutter=cutter.title, margin=cutter.margin)
        )
    if not cutter.marks:
        warnings += [
            problem("not-on-cutters-sheets", key, cutter=cutter.title)
            for key in _keys_for_pdfs(config)
            if "pdf" not in formats
        ]
    config = config.with_values("sheet", **{key: value for key, value in wanted.items() if key not in given})
    return config.with_values("output", formats=tuple(dict.fromkeys([*formats, cutter.format])))


def cutter_conflicts(config: Config) -> Iterator[Problem]:
    cutter = CUTTERS.get(config.print.cutter)
    for name in config.output.formats:
        if name in CUTTERS and name != (cutter and cutter.format):
            yield problem("format-needs-cutter", "output.formats", name=name)
    if not cutter:
        return
    if config.print.shop != "none":
        yield problem("cutter-and-shop", "print.cutter")
        return
    sheet, title = config.sheet, cutter.title
    if cutter.marks and "registration" not in sheet.marks:
        yield problem("cutter-needs-marks", "sheet.marks", cutter=title)
    if not cutter.marks and "registration" in sheet.marks:
        yield problem("cutter-has-own-marks", "sheet.marks", cutter=title)
    if not cutter.marks and sheet.orientation == "landscape":
        yield problem("cutter-needs-portrait", "sheet.orientation", cutter=title)
    if cutter.papers and sheet.paper not in cutter.papers:
        yield problem(
            "cutter-lacks-paper", "sheet.paper", cutter=title, paper=sheet.paper, papers=cutter.papers
        )
    if not cutter.least_margin <= sheet.margin <= (cutter.most_margin or sheet.margin):
        yield problem(
            "cutter-margin", "sheet.margin", cutter=title, least=cutter.least_margin, most=cutter.most_margin
        )
    if sheet.spacing < cutter.least_spacing:
        yield problem("cutter-needs-spacing", "sheet.spacing", cutter=title, least=cutter.least_spacing)
    if config.back and config.back.duplex == "fold":
        yield problem("cutter-cannot-fold", "back.duplex", cutter=title)


def _keys_for_pdfs(config: Config) -> list[str]:
    """Those in use that a picture of bare cards cannot show."""
    sheet, printing = config.sheet, config.print
    in_use = {
        "sheet.marks": "marks" in sheet.model_fields_set and sheet.marks,
        "sheet.footer": "footer" in sheet.model_fields_set and sheet.footer,
        "back.offset": config.back and any(config.back.offset),
        "print.color": printing.color == "cmyk",
        "print.standard": printing.standard != "none",
        "print.cut_contour": printing.cut_contour,
    }
    return [key for key, value in in_use.items() if value]


def inks_used(config: Config) -> dict[Ink, str]:
    """Each with the first key that has it. One that is only named in `colors` is not used."""
    used: dict[Ink, str] = {}
    for section, value in config:
        for key, ink in _inks_in(value, section) if section != "colors" else ():
            used.setdefault(ink, key)
    return used


def ink_conflicts(config: Config) -> Iterator[Problem]:
    """A second spelling of a spot colour would be a second plate to pay for."""
    plates: dict[str, Plate] = {}
    for key, ink in _inks_in(config, ""):
        for spot in ink.spots:
            if (first := plates.setdefault(name_key(spot.name), spot)) != spot:
                yield problem("spot-given-twice", _naming_key(ink, config) or key, name=first.name)
                return
    if len({spot for ink in inks_used(config) for spot in ink.spots}) > _MOST_SPOTS:
        yield problem("too-many-spots", "colors", most=_MOST_SPOTS)


def ink_warnings(config: Config) -> Iterator[Problem]:
    limit = config.print.ink_limit
    if not limit or config.print.color != "cmyk":
        return
    for ink, key in inks_used(config).items():
        if (total := round(sum(ink.coverage.values()), 2)) > limit:
            yield problem("inks-over-limit", _naming_key(ink, config) or key, total=total, limit=limit)


def _naming_key(ink: Ink, config: Config) -> str | None:
    return next((f"colors.{name}" for name, color in config.colors.items() if color == ink), None)


def _inks_in(value: object, key: str) -> Iterator[tuple[str, Ink]]:
    if isinstance(value, Ink):
        yield key, value
    elif isinstance(value, BaseModel | dict | tuple):
        entries = enumerate(value) if isinstance(value, tuple) else dict(value).items()
        for name, entry in entries:
            if entry is not None:
                yield from _inks_in(entry, f"{key}.{name}".lstrip("."))
