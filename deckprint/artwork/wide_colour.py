"""The colours of a HEIC or AVIF photo that names them by the numbers of ITU-T H.273, and carries no profile."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Light = NDArray[np.float64]

_WHITE_POINT = 0.3127, 0.3290
_SRGB = (0.64, 0.33), (0.30, 0.60), (0.15, 0.06)
_PRIMARIES = {
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
}
_PQ, _HLG = 16, 18
_PAPER_NITS = 203  # the white of a sheet of paper in HDR, by BT.2408
_KNEE = 0.8  # of that white; brighter light is pressed into the rest
_STEPS = 4096


def in_srgb(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    if primaries not in _PRIMARIES and transfer not in (_PQ, _HLG):
        return image
    to_srgb = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(_PRIMARIES.get(primaries, _SRGB)))
    light = _light(np.arange(256) / 255, transfer).astype(np.float32)[np.asarray(image)] @ to_srgb.T.astype(
        np.float32
    )
    if transfer in (_PQ, _HLG):
        peak = np.maximum(light.max(2, keepdims=True), _KNEE)
        light *= (_KNEE + (1 - _KNEE) * np.tanh((peak - _KNEE) / (1 - _KNEE))) / peak
    levels = np.rint(255 * srgb_levels(np.linspace(0, 1, _STEPS + 1))).astype(np.uint8)
    return Image.fromarray(levels[np.rint(light.clip(0, 1) * _STEPS).astype(np.uint16)])


def srgb_levels(light: Light) -> Light:
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def _light(level: Light, transfer: int) -> Light:
    """With 1 for the white of paper."""
    if transfer == _PQ:
        power = level ** (32 / 2523)
        ratio = np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)
        return np.asarray(ratio ** (8192 / 1305) * 10_000 / _PAPER_NITS)
    if transfer == _HLG:  # on a display of 1,000 nits
        scene = np.where(
            level <= 0.5, level**2 / 3, (np.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12
        )
        return np.asarray(scene**1.2 * 1000 / _PAPER_NITS)
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> Light:
    *colours, white = (np.array([x, y, 1 - x - y]) / y for x, y in (*primaries, _WHITE_POINT))
    matrix = np.column_stack(colours)
    return np.asarray(matrix * np.linalg.solve(matrix, white))
