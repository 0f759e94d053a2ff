import os
import shutil
import subprocess
import sys

from tests.layout.outlines import packed, room_for
from tests.support import ROOT, build, run, write_config


def test_a_read_only_install_compiles_says_so_and_packs_alike(tmp_path):
    # Permissions do not stop root, but a file where a folder should be stops everyone.
    install = tmp_path / "install"
    shutil.copytree(ROOT / "deckprint", install / "deckprint", ignore=shutil.ignore_patterns("__pycache__"))
    (blocked := install / "deckprint/layout/__pycache__").touch()
    homes = dict.fromkeys(["XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "DECKPRINT_CACHE"], str(blocked / "home"))
    text = "order: 2\nsymbols: {builtin: shapes}\nlayout: {effort: draft}\noutput: {formats: [pdf]}"
    done = run(
        "build", write_config(tmp_path, text), "-o", tmp_path / "cold", cwd=install, env=os.environ | homes
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Compiling the packer") == 1
    assert (tmp_path / "cold/cards.pdf").read_bytes() == (
        build(tmp_path, text).folder / "cards.pdf"
    ).read_bytes()


def test_compiled_kernels_are_not_compiled_again(tmp_path):
    program = (
        "from numba.core.event import RecordingListener, register;"
        "register('numba:compile', heard := RecordingListener());"
        "from tests.layout.outlines import packed, room_for;"
        "print(packed(['disc', 'hook'], room_for()), bool(heard.buffer))"
    )
    environment = os.environ | {"DECKPRINT_CACHE": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment, text=True)
    assert said.strip() == f"{packed(['disc', 'hook'], room_for())} False"
