import gc
import signal
import sys
from types import SimpleNamespace

import pytest

from deckprint.apps.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command in this process, which spares each test the imports."""
    handler, thresholds = signal.getsignal(signal.SIGTERM), gc.get_threshold()

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["deckprint", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=end.value.code, out=out, err=err)

    yield call
    signal.signal(signal.SIGTERM, handler)
    gc.set_threshold(*thresholds)
    gc.unfreeze()
