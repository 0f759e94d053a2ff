"""The list of the files that deckprint wrote. Nothing else entitles it to replace or delete one."""

import hashlib
import json
import os
from pathlib import Path

MANIFEST = ".deckprint-files.json"

Hashes = dict[str, str]  # by path within the folder
Manifest = dict[str, Hashes]  # by command


def incoming(command: str) -> str:
    """The key under which a command's new files are listed while they replace its old ones."""
    return f"{command} (incoming)"


def settled(manifest: Manifest, command: str, hashes: Hashes) -> Manifest:
    return {key: files for key, files in manifest.items() if key != incoming(command)} | {command: hashes}


def read_manifest(folder: Path) -> Manifest:
    """A damaged manifest vouches for nothing, and none can vouch for a file outside the folder."""
    root = Path(os.path.realpath(folder))

    def is_inside(name: str) -> bool:
        return Path(os.path.realpath(root / name)).is_relative_to(root)

    try:
        lists = json.loads((root / MANIFEST).read_bytes()) if (root / MANIFEST).is_file() else {}
        return {
            command: {
                name: value for name, value in files.items() if is_inside(name) and isinstance(value, str)
            }
            for command, files in lists.items()
        }
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}


def manifest_bytes(manifest: Manifest) -> bytes:
    return json.dumps(manifest, indent=1).encode()


def hash_of(path: Path) -> str | None:
    """None for anything but a plain file: deckprint writes no links."""
    if os.path.islink(path) or not os.path.isfile(path):  # noqa: PTH113, PTH114 - Path raises on an overlong name
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
