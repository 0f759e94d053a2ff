"""A kind of symbol is one class in one file, and nothing else asks what kind a symbol is."""

import ast
from pathlib import Path

from deckprint.symbols.kinds import KINDS
from tests.support import ROOT

FOLDER = ROOT / "deckprint/symbols/kinds"


def asked_about(node):
    """The names and the texts that an `isinstance` or a comparison holds."""
    is_isinstance = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance"
    parts = ast.walk(node) if is_isinstance or isinstance(node, ast.Compare) else ()
    return {ast.unparse(part) for part in parts if isinstance(part, ast.Name | ast.Attribute)}


def test_each_file_holds_one_registered_kind():
    files = {path.stem for path in FOLDER.glob("*.py")} - {"__init__", "kind", "framer"}
    assert sorted(kind.__module__.rpartition(".")[2] for kind in KINDS) == sorted(files)


def test_nothing_else_asks_for_a_symbols_kind():
    classes = {kind.__name__ for kind in KINDS}
    asking = [
        f"{path.name}:{node.lineno}"
        for path in Path(ROOT / "deckprint").rglob("*.py")
        if path.parent != FOLDER
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if any(name in classes or name.endswith(("source.kind", "face.kind")) for name in asked_about(node))
    ]
    assert asking == []
