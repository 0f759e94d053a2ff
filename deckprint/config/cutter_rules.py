"""What `print.cutter` implies for the other keys, and what it rules out."""

from collections.abc import Iterator

from deckprint.config.cutters import CUTTERS, Cutter
from deckprint.config.model import Config
from deckprint.errors import Problem, problem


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
