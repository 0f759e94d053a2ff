import pytest

from tests.support import run


def test_a_full_disk_leaves_no_file_behind(tmp_path):
    resource = pytest.importorskip("resource")
    done = run("init", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert done.returncode == 2 and "cannot write deck.yaml" in done.stderr
    assert list(tmp_path.iterdir()) == []
    assert run("init").returncode == 0
