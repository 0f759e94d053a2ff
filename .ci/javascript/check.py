"""Lints, type-checks and checks the format of every JavaScript file that exempt.txt does not list.

With --format, it formats the files before it checks them.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TOOLS = HERE / "node_modules/.bin"
SHARED_STATIC = "deckprint/apps/static"  # served beside each page's own files


def sources_in(root: Path) -> list[str]:
    """Tracked or not, unless git ignores them."""
    patterns = ["*.js", "*.mjs", "*.cjs", "*.d.ts"]
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *patterns]
    listed = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return sorted(name for name in listed.split("\0") if (root / name).is_file())


def exempt_files() -> set[str]:
    return {
        line for line in (HERE / "exempt.txt").read_text("utf-8").splitlines() if not line.startswith("#")
    }


def complaints(root: Path, exempt: Collection[str], reformat: bool = False) -> dict[str, str]:
    """What each tool that fails has to say."""
    sources = sources_in(root)
    declarations = [name for name in sources if name.endswith(".d.ts")]
    checked = [name for name in sources if name not in exempt and name not in declarations]
    if not checked:
        return {}
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        _copy_sources(root, copy, sources, exempt)
        shutil.copy(HERE / "biome.json", copy)
        if reformat:
            _run(copy, "biome", "format", "--write", *checked)
            for name in checked:
                shutil.copyfile(copy / name, root / name)
        workers = [name for name in checked if Path(name).stem.endswith("worker")]
        pages = [name for name in checked if name not in workers]
        found = {
            "lint": _run(copy, "biome", "lint", "--error-on-warnings", *checked),
            "format": _run(copy, "biome", "format", *checked),
            "types": _type_errors(copy, pages, declarations, "dom")
            + "".join(_type_errors(copy, [worker], declarations, "webworker") for worker in workers),
        }
    return {check: output for check, output in found.items() if output}


def _copy_sources(root: Path, copy: Path, sources: list[str], exempt: Collection[str]) -> None:
    """tsc checks whatever a file imports, and only a comment in that file stops it."""
    for name in sources:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        heading = b"// @ts-nocheck\n" if name in exempt else b""
        (copy / name).write_bytes(heading + (root / name).read_bytes())


def _type_errors(copy: Path, scripts: list[str], declarations: list[str], library: str) -> str:
    if not scripts:
        return ""
    folders = {str(Path(name).parent) for name in scripts}
    errors = ""
    # Each folder is a page of its own, with its own globals.
    for folder in sorted(folders):
        project = {
            "extends": str(HERE / "tsconfig.json"),
            "compilerOptions": {"lib": ["es2023", library], "rootDirs": [folder, SHARED_STATIC]},
            "files": [name for name in scripts if str(Path(name).parent) in (folder, SHARED_STATIC)]
            + declarations,
        }
        (copy / "tsconfig.json").write_text(json.dumps(project), "utf-8")
        errors += _run(copy, "tsc")
    return errors


def _run(folder: Path, tool: str, *arguments: str) -> str:
    """The tool's output if it fails, or else nothing."""
    done = subprocess.run([TOOLS / tool, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    return (
        f"{done.stdout}{done.stderr}{tool} ended with status {done.returncode}\n" if done.returncode else ""
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true")
    failures = complaints(ROOT, exempt_files(), parser.parse_args().format)
    sys.exit("\n".join(failures.values()) or None)
