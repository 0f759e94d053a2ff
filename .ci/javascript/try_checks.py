"""Shows that each JavaScript check refuses a bad file, and that all of them accept good ones."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from check import HERE, SHARED_STATIC, complaints

EXEMPT = {
    "page/old.js": "export function old(x){debugger;return x}",
    f"{SHARED_STATIC}/shared.js": "export function shared(x){debugger;return x}",
}
GOOD = {
    "page/module.js": """import { old } from "./old.js";
import { shared } from "./shared.js";

document.title = old(shared("cards"));
""",
    "page/classic.js": '"use strict";\ndeckprint.title = () => document.title;\n',
    "page/sum-worker.js": 'importScripts("sums.js");\n',
}
BAD = [
    ("lint", "debugger;\n"),
    ("format", "document.title   =   'cards'\n"),
    ("types", "document.title = 57;\n"),
    ("types", "export const twice = (untyped) => 2 * untyped;\n"),
]


def complaints_about(files: dict[str, str]) -> dict[str, str]:
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        shutil.copy(HERE / "globals.d.ts", root)
        for name, text in (EXEMPT | files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, "utf-8")
        return complaints(root, EXEMPT)


found = complaints_about(GOOD)
assert not found, found
for check, text in BAD:
    found = complaints_about(GOOD | {"page/bad.js": text})
    assert list(found) == [check] and "bad.js" in found[check], (text, found)
print("each JavaScript check refuses its bad file")
