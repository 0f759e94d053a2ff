"""What only a process of its own can show: signals, terminals, limits and watching."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from PIL import Image

from tests.support import build, run, tinted_pictures, write_config

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")
SMALL = "symbols: pictures\nlayout: {effort: draft}\noutput: {formats: [pdf]}\n"


@contextmanager
def started(*arguments, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "deckprint", *map(str, arguments)]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=stderr, text=True, env=environment
    ) as process:
        watchdog = threading.Timer(240, process.kill)  # so that a hang fails
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(autouse=True)
def pictures(tmp_path):
    return tinted_pictures(tmp_path / "pictures", 3)


def test_watch_follows_every_kind_of_save_and_survives_mistakes(tmp_path, pictures):
    config = write_config(tmp_path, SMALL)

    def said():
        lines = []
        while not lines or "Watching" not in lines[-1]:
            lines.append(process.stderr.readline())
            assert lines[-1], lines
        return "".join(lines)

    def deck():
        return json.loads((tmp_path / "out/deck.json").read_text("utf-8"))

    with started("build", config, "--watch", "-o", "out") as process:
        said()
        write_config(tmp_path, f"{SMALL}name: Renamed", "swap").replace(config)
        assert "error" not in said()
        assert deck()["name"] == "Renamed"

        write_config(tmp_path, "card: {sise: [")
        assert "error" in said()
        assert deck()["name"] == "Renamed"

        write_config(tmp_path, f"{SMALL}name: Mended")
        said()
        before = deck()
        assert before["name"] == "Mended"

        Image.new("RGB", (300, 200), "gold").save(tmp_path / "1.png")
        (tmp_path / "1.png").replace(pictures / "1.png")
        said()
        assert len({s["hash"] for s in deck()["symbols"]} - {s["hash"] for s in before["symbols"]}) == 1

        process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.stderr.read()


def test_a_terminal_shows_progress_and_a_stopped_build_loses_nothing(tmp_path):
    import pty

    before = contents(build(tmp_path, SMALL).folder)
    reader, terminal = pty.openpty()
    slow = "--set", "output.formats=[pdf, png]", "--set", "print.dpi=900"
    with started("build", tmp_path / "deck.yaml", "-o", "out", *slow, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"Writing PNG" not in shown:
            shown += os.read(reader, 4096)
        process.send_signal(signal.SIGTERM)
        with suppress(OSError):
            while more := os.read(reader, 4096):
                shown += more
        assert process.wait() == 130
    os.close(reader)
    assert b"Traceback" not in shown
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l")  # the cursor is shown again
    assert contents(tmp_path / "out") == before


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    before = contents(build(tmp_path, SMALL).folder)
    done = run("build", tmp_path / "deck.yaml", "-o", "out", "--set", "name=Other", preexec_fn=little_room)
    assert done.returncode == 2
    assert "the disk is full" in done.stderr
    assert contents(tmp_path / "out") == before


def test_an_ascii_system_takes_any_word(tmp_path):
    config = write_config(tmp_path, "name: Zoë\nsymbols: [🐙, é, ß]\nlayout: {effort: draft}")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("build", config, env=ascii_only)
    assert result.returncode == 0, result.stderr
    assert "3 cards" in result.stdout


@pytest.mark.parametrize(
    ("inherited", "status"), [("SIG_DFL", 130), ("SIG_IGN", 0)], ids=["terminal", "nohup"]
)
def test_a_hangup_clears_up_unless_it_is_ignored(tmp_path, inherited, status):
    script = f"""
import os, signal, sys
signal.signal(signal.SIGHUP, signal.{inherited})
def hang_up(event, details):
    if event == "os.rename" and str(details[1]).endswith("calibrate.pdf") or event == "shutil.rmtree":
        os.kill(os.getpid(), signal.SIGHUP)
sys.addaudithook(hang_up)
from deckprint.apps.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "calibrate", "-o", "out"], capture_output=True)
    assert done.returncode == status
    assert (tmp_path / "out").exists() == (status == 0)
