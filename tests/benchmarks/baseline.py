"""The yardstick: the least that a script can do to put 57 cards of 8 PNGs in a PDF.

python baseline.py PICTURES OUT.pdf
"""

import cmath
import sys
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen import canvas

PAGE, SYMBOL, RING = 240, 45, 80  # points


def main(folder, target):
    rl_config.useA85 = 0
    images = [ImageReader(str(file)) for file in sorted(Path(folder).glob("*.png"))][:57]
    pdf = canvas.Canvas(target, (PAGE, PAGE))
    for first in range(57):
        for step in range(8):
            corner = cmath.rect(RING, step * cmath.tau / 8) + (PAGE - SYMBOL) / 2 * (1 + 1j)
            pdf.drawImage(images[(first + 7 * step) % 57], corner.real, corner.imag, SYMBOL, SYMBOL, "auto")
        pdf.showPage()
    pdf.save()


if __name__ == "__main__":
    main(*sys.argv[1:])
