"""The page that measures a printer's drift between front and back."""

from pathlib import Path

from deckprint.config.model import Config
from deckprint.errors import InputError
from deckprint.outputs.destination import Destination, output_folder
from deckprint.outputs.folder import write_folder
from deckprint.outputs.print_settings import print_settings
from deckprint.reporting import Reporter
from deckprint.sheets.calibration import SMALLEST_SIDE, calibration_pages
from deckprint.stages.card_settings import card_settings
from deckprint.writers.images import Images
from deckprint.writers.pdf import pdf_bytes
from deckprint.writers.pdf_metadata import PdfOptions


def write_calibration(
    config: Config, output: Destination = None, reporter: Reporter | None = None
) -> list[Path]:
    """For the config's paper and flip, with the page lying as its sheets do."""
    duplex, offset = (config.back.duplex, config.back.offset) if config.back else ("long-edge", (0.0, 0.0))
    with config.origin.locating():
        if duplex == "fold":
            raise InputError("nothing-to-calibrate", "back.duplex")
        sheet = print_settings(config, card_settings(config)).imposition
        if min(sheet.width, sheet.height) < SMALLEST_SIDE:
            raise InputError("paper-too-small-to-calibrate", "sheet.paper")
    pages = calibration_pages(sheet.width, sheet.height, duplex, offset)
    pdf = pdf_bytes(pages, Images((), 0), PdfOptions("Lining up fronts and backs", duplex=duplex))
    folder = output_folder(config, output, "calibrate")
    return write_folder(folder, [("calibrate.pdf", pdf)], "calibrate", reporter or Reporter())
