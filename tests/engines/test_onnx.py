"""Getting the models, from a server of the test's own, and doing without them."""

import hashlib
import os
import shutil
import ssl
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
import trustme

from deckprint.apps.commands.init import write_starter
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.config.loading import load_config
from deckprint.engines import onnx
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.photos import finder
from deckprint.system import published
from tests.drawing.writers.reading import share_unlike
from tests.support import build, pdf_pixels, run, tinted_pictures
from tests.symbols.helpers import photo
from tests.symbols.photos.helpers import faces_of, group_photo, opened, toy

SUBJECT = "symbols: [toy.jpg]\npictures: {background: subject}"


def served(model, address):
    return model._replace(url=f"{address}/{model.file}")


@pytest.fixture
def publisher(real, tmp_path, monkeypatch):
    """Set `fault` to spoil its answers; `asked` lists the requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            content = (real / self.path.lstrip("/")).read_bytes()
            self.send_response(server.fault if isinstance(server.fault, int) else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(
                {"cut": content[:1000], "wrong": content[::-1]}.get(
                    server.fault, b"" if server.fault else content
                )
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.fault, url = [], None, f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.delenv("DECKPRINT_MODELS")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(published, "download_folder", lambda: tmp_path / "models")
        monkeypatch.setattr(onnx, "PEOPLE_MODEL", served(onnx.PEOPLE_MODEL, url))
        monkeypatch.setitem(onnx.SUBJECT_MODELS, "u2netp", served(onnx.SUBJECT_MODELS["u2netp"], url))
        toy().save("toy.jpg", quality=92)
        yield server
        server.shutdown()


class Steps(Reporter):
    def __init__(self, stop_at=None):
        super().__init__()
        self.steps, self.stop_at = [], stop_at

    def progress(self, task, done, total):
        self.steps.append((task, done, total))
        if len(self.steps) == self.stop_at:
            raise KeyboardInterrupt


def test_the_tests_copies_have_the_checksums_that_users_get(real):
    for model in (onnx.PEOPLE_MODEL, onnx.SUBJECT_MODELS["u2netp"]):
        assert f"sha256:{hashlib.sha256((real / model.file).read_bytes()).hexdigest()}" == model.checksum


def test_models_are_downloaded_once_with_progress(publisher):
    reporter = Steps()
    assert faces_of(SUBJECT, reporter)[0].framing.mask == faces_of(SUBJECT)[0].framing.mask
    assert sorted(publisher.asked) == ["/face_detection_yunet_2023mar.onnx", "/u2netp.onnx"]
    steps = [step[1:] for step in reporter.steps if "u2netp" in step[0]]
    assert len(steps) > 20 and steps[0][0] == 0 and steps[-1] == (4574, 4574)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "broke off"),
        ("wrong", "wrong checksum"),
        (403, "web filter"),
        (404, "no longer has it"),
        (429, "too many requests"),
        (503, "has a fault"),
        ("offline", "no connection"),
    ],
)
def test_a_failed_download_names_its_cause_and_which_file_to_put_where(publisher, tmp_path, fault, cause):
    publisher.fault = fault
    if fault == "offline":
        publisher.shutdown()
        publisher.server_close()
    with pytest.raises(InputError) as refusal:
        faces_of(SUBJECT)
    assert f"/u2netp.onnx and put it in {tmp_path / 'models'}" in str(refusal.value)
    assert cause in str(refusal.value) and ("no connection" in str(refusal.value)) == (fault == "offline")
    assert list((tmp_path / "models").iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="the system's certificates are named as on Linux")
def test_a_certificate_counts_once_the_system_trusts_it(publisher, monkeypatch):
    school, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    school.issue_cert("127.0.0.1").configure_cert(context)
    publisher.socket = context.wrap_socket(publisher.socket, server_side=True)
    model = served(onnx.PEOPLE_MODEL, f"https://127.0.0.1:{publisher.server_port}")
    with pytest.raises(InputError, match="certificate is not one that this computer trusts"):
        published.fetched(model, Reporter())
    school.cert_pem.write_to_path("school.pem")
    monkeypatch.setenv("SSL_CERT_FILE", "school.pem")
    assert published.fetched(model, Reporter()).stat().st_size > 200_000


@pytest.mark.parametrize(
    ("module", "settings"), [("numba", "order: 1"), ("onnxruntime", SUBJECT.replace("jpg", "jpg, a, b"))]
)
def test_a_windows_without_the_cpp_runtime_is_told_where_to_get_it(real, tmp_path, module, settings):
    toy().save("toy.jpg", quality=92)
    Path("deck.yaml").write_text(settings)
    Path(f"{module}.py").write_text("raise ImportError('DLL load failed')")
    script = """
import ctypes, sys
def missing(name):
    raise FileNotFoundError(name)
ctypes.WinDLL, sys.argv = missing, ["deckprint", "build", "deck.yaml"]
from deckprint.apps.cli import main
main()
"""
    environment = os.environ | {"DECKPRINT_CACHE": str(tmp_path / "empty")}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert done.returncode == 2 and "vc_redist.x64.exe" in done.stderr and "msvcp140_1.dll" in done.stderr
    assert "Traceback" not in done.stderr and "model" not in done.stderr


def test_an_interrupted_download_leaves_no_part_and_says_where_the_file_goes(publisher, tmp_path):
    reporter = Steps(stop_at=30)
    with pytest.raises(KeyboardInterrupt):
        faces_of(SUBJECT, reporter)
    assert [path.name for path in (tmp_path / "models").iterdir()] == [onnx.PEOPLE_MODEL.file]
    assert str(tmp_path / "models") in reporter.warnings[-1]


def test_a_model_of_ones_own_is_used_and_a_wrong_one_is_refused(real):
    toy().save("toy.jpg", quality=92)
    shutil.copy(real / "u2netp.onnx", "own.onnx")
    assert faces_of(SUBJECT[:-1] + ", model: own.onnx}")[0].framing.mask
    for content, code in (
        (b"junk", "model-unloadable"),
        ((real / onnx.PEOPLE_MODEL.file).read_bytes(), "model-unusable"),
    ):
        Path("own.onnx").write_bytes(content)
        with pytest.raises(InputError) as refusal:
            faces_of(SUBJECT[:-1] + ", model: own.onnx}")
        assert [problem.code for problem in refusal.value.problems] == [code]


def test_without_onnxruntime_the_message_says_why(monkeypatch):
    monkeypatch.setattr(onnx, "can_run", lambda: False)
    toy().save("toy.jpg")
    with pytest.raises(InputError, match=r"needs onnxruntime.*no build for some computers"):
        faces_of(SUBJECT)


def test_a_restyle_and_a_reprint_load_no_model(real, tmp_path, monkeypatch):
    opened("astronaut.png").save("her.jpg")
    opened("chelsea.png").save("cat.jpg")
    toy().save("toy.jpg", quality=92)
    text = """
    symbols: [{file: her.jpg, crop: head}, toy.jpg, {file: cat.jpg, background: keep, crop: circle}]
    pictures: {background: subject, focus: auto}
    back: {image: her.jpg, text: Hello}
    output: {formats: [pdf]}
    """
    build(tmp_path, text)
    monkeypatch.delattr(onnx.Network, "run")
    folder = build(tmp_path, text, "card.size=120mm", "pictures.outline=gold", "card.background=navy").folder
    monkeypatch.delenv("DECKPRINT_MODELS")
    monkeypatch.delattr(finder, "fetched")
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path / "another computer"))
    alone = shutil.copy(folder / "deck.json", tmp_path)
    reprint_cards(alone, [1, 2, 3], pictures=tmp_path)
    for name in ("cards.pdf", "back.pdf"):
        pairs = zip(pdf_pixels(folder / name, 60), pdf_pixels(tmp_path / "reprint" / name, 60), strict=True)
        assert [share_unlike(was, now, 1, 2) for was, now in pairs] == [0] * (3 if name == "cards.pdf" else 1)


def test_onnxruntime_is_told_not_to_report_home_before_it_loads(real):
    script = f"""
import os, sys
from pathlib import Path
from deckprint.engines.onnx import Network
def watch(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"])
sys.addaudithook(watch)
Network(Path({str(real / onnx.PEOPLE_MODEL.file)!r})).side(0)
"""
    clean = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert (
        subprocess.run([sys.executable, "-c", script], env=clean, capture_output=True, text=True).stdout
        == "1\n"
    )


@pytest.fixture
def photos(tmp_path):
    (tmp_path / "photos").mkdir()
    for number in range(3):
        photo(number, (900, 600)).save(f"photos/{number}.jpg")
    return Path("photos")


@pytest.mark.parametrize(
    ("agrees", "fault", "background"), [(True, None, "subject"), (False, None, "auto"), (True, "cut", "auto")]
)
def test_init_asks_first_and_always_writes_a_config_that_builds(publisher, photos, agrees, fault, background):
    publisher.fault, asked = fault, []
    write_starter(Path("deck.yaml"), photos, Reporter(), lambda missing: asked.append(len(missing)) or agrees)
    assert asked == [2] and bool(publisher.asked) == agrees
    assert load_config("deck.yaml").pictures.background == background


def test_init_without_a_terminal_downloads_nothing(photos):
    done = run("init", photos, stdin=subprocess.DEVNULL)
    assert done.returncode == 0 and "background: subject" in done.stderr
    assert run("check", "deck.yaml", "--set", "layout.effort=draft").returncode == 0


def test_init_asks_on_a_terminal(real, photos, monkeypatch):
    monkeypatch.delenv("DECKPRINT_MODELS")
    ours, theirs = pytest.importorskip("pty").openpty()
    os.write(ours, b"n\n")
    assert "Download 4.8 MB" in run("init", photos, stdin=theirs).stderr
    assert load_config("deck.yaml").pictures.background == "auto"


def test_init_tells_portraits_group_photos_and_clip_art_apart(real, tmp_path):
    (tmp_path / "portraits").mkdir()
    for number, name in enumerate(["astronaut.png", "grace_hopper.jpg", "astronaut.png"]):
        opened(name).save(f"portraits/{number}.jpg")
    group_photo((840, 620), [(620, 150), (200, 170), (420, 450)], 240).save("class.jpg")
    tinted_pictures(tmp_path / "art", 3)
    for name in ("portraits", "class.jpg", "art"):
        write_starter(Path(f"{name}.yaml"), Path(name), Reporter())
    assert load_config("portraits.yaml").pictures.crop == "head"
    assert load_config("class.jpg.yaml").symbols[0].heads == "class.jpg"
    assert load_config("art.yaml").pictures.background == "auto"
