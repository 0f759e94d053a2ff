"""Builds the app for this kind of computer, into dist: python tools/app/build.py"""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK, DIST = ROOT / "build/app", ROOT / "dist"
PYTHON = WORK / ("venv/Scripts/python.exe" if sys.platform == "win32" else "venv/bin/python")
ICON = WORK / "icon.png"
DRAW_ICON = """
import sys, resvg_py
open(sys.argv[2], "wb").write(bytes(resvg_py.svg_to_bytes(svg_path=sys.argv[1], width=512, height=512)))
"""
# Between them, these decks need every kernel of the packer.
WARM_UPS = ("order: 2", "order: 2\ncard: {image: {file: icon.png, size: 12mm, keep_clear: true}}")


def run(*command: object, **environment: str) -> str:
    words = list(map(str, command))
    return subprocess.check_output(words, cwd=WORK, env=os.environ | environment, text=True).strip()


def frozen() -> Path:
    """From an environment of its own, so that nothing else that is installed gets in."""
    venv.create(WORK / "venv", with_pip=True)
    run(PYTHON, "-m", "pip", "install", "-q", "--only-binary", ":all:", f"{ROOT}[app]")
    run(PYTHON, "-c", DRAW_ICON, ROOT / "deckprint/apps/studio/static/logo.svg", ICON)
    options = "--noconfirm", "--log-level", "WARN", "--workpath", "work", "--distpath", "frozen"
    run(PYTHON, "-m", "PyInstaller", *options, HERE / "deckprint.spec", DECKPRINT_ICON=str(ICON))
    return WORK / ("frozen/deckprint.app" if sys.platform == "darwin" else "frozen/deckprint")


def compile_packer(command: Path) -> None:
    for text in WARM_UPS:
        (WORK / "deck.yaml").write_text(text, "utf-8")
        run(command, "check", "deck.yaml", DECKPRINT_CACHE=str(WORK / "cache"))


def strip_symbols(folder: Path) -> None:
    """Only of these, which hold the most. `strip` would break the libraries that wheels have patched."""
    for pattern in ("libpython*.so*", "libllvmlite.so", "_typst*.so"):
        for library in folder.rglob(pattern):
            run("strip", library)


def for_linux(folder: Path, name: str) -> Path:
    for file in (HERE / "install.sh", HERE / "uninstall.sh", ICON):
        shutil.copy(file, folder)
    with tarfile.open(package := DIST / f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(folder, "deckprint")
    return package


def for_macos(bundle: Path, name: str) -> Path:
    run("codesign", "--force", "--deep", "--sign", "-", bundle)  # the compiled code came after the signature
    package = DIST / f"{name}.dmg"
    run("hdiutil", "create", "-ov", "-volname", "deckprint", "-srcfolder", bundle, package)
    return package


def for_windows(folder: Path, name: str) -> Path:
    package = DIST / f"{name}.exe"
    run("makensis", "-V2", f"-DFOLDER={folder}", f"-DPACKAGE={package}", HERE / "installer.nsi")
    return package


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    folder = frozen()
    command = folder / ("Contents/MacOS/deckprint" if sys.platform == "darwin" else "deckprint")
    if sys.platform == "linux":
        strip_symbols(folder)
    compile_packer(command)
    system, wrap = {
        "linux": ("linux", for_linux),
        "darwin": ("macos", for_macos),
        "win32": ("windows", for_windows),
    }[sys.platform]
    version = run(command, "--version").split()[-1]
    print(wrap(folder, f"deckprint-{version}-{system}-{platform.machine().lower()}"))


if __name__ == "__main__":
    main()
