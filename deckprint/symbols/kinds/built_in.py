"""Where the built-in pictures are."""

from pathlib import Path


def classic_files() -> dict[str, Path]:
    in_wheel = Path(__file__).parent / "classic"
    folder = in_wheel if in_wheel.is_dir() else Path(__file__).parents[3] / "symbols" / "classic"
    return {path.stem: path for path in sorted(folder.glob("*.svg"))}
