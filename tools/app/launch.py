"""The packaged program: the app when it is started by its icon, and the command when it is given arguments."""

import os
import sys
from pathlib import Path
from typing import Any, Self

COMPILED = Path(__file__).parent / "compiled"


class ShippedCode:
    """Tells numba to keep the packer's machine code in the package, wherever that is moved."""

    def __init__(self, line: int) -> None:
        self._line = line

    @classmethod
    def from_function(cls, function: Any, _: str) -> Self:
        return cls(function.__code__.co_firstlineno)

    def ensure_cache_path(self) -> None:
        COMPILED.mkdir(exist_ok=True)

    def get_cache_path(self) -> str:
        return str(COMPILED)

    def get_source_stamp(self) -> int:
        return 0  # the code and its source are only ever replaced together

    def get_disambiguator(self) -> str:
        return str(self._line)


os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "__main__.ShippedCode"
os.environ["NUMBA_CPU_NAME"] = "generic"  # so that it runs on any processor
if "LD_LIBRARY_PATH" in os.environ and sys.platform == "linux":
    # The package has found its libraries by now, and the browser must find its own.
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # the studio outlives the process that starts it

if Path(sys.executable).stem == "deckprint":
    from deckprint.apps.cli import main
else:
    from deckprint.apps.desktop import main
main()
