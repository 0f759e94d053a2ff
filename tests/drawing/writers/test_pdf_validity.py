"""Every kind of PDF against the version that it declares, and the profiles that PDF/X allows."""

import subprocess

import pytest

from deckprint.apps.commands.calibrate import write_calibration
from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.drawing.writers.conftest import PRINTINGS
from tests.drawing.writers.reading import MIXED, mixed_artwork
from tests.support import build, cmyk_profile, program, write_config


def faults(paths):
    command = [program("pdfcpu"), "validate", "-c", "disable", "--offline", "-m", "relaxed"]
    results = {path.name: subprocess.run([*command, path], capture_output=True, text=True) for path in paths}
    assert results
    return {name: result.stderr for name, result in results.items() if result.returncode}


@pytest.mark.parametrize("kind", PRINTINGS)
def test_pdfcpu_accepts_each_kind_of_printing(printed, kind):
    assert faults(printed(kind).folder.glob("*.pdf")) == {}


@pytest.mark.parametrize(
    "changes",
    [
        ["extras=legend,rules,title,box,label,proof", "rules.format=cards", "print.cut_contour=true"],
        ["print.flatten=true", "print.cutter=silhouette"],
        ["print.color=black"],
        ["print.standard=pdf/x-1a", "print.cut_contour=true", "extras=title,label", "print.profile={}"],
        ["print.shop=meinspiel", "print.cut_contour=true", "extras=title,label", "print.profile={}"],
    ],
    ids=["extras", "flattened", "black", "x-1a", "x-4"],
)
@pytest.mark.sampled(1)
def test_pdfcpu_accepts_extras_cut_lines_and_flattened_pages(tmp_path, changes):
    program("pdfcpu")
    changes = [one.format(cmyk_profile()) if "{}" in one else one for one in changes]
    made = build(mixed_artwork(tmp_path), MIXED, "print.dpi=72", "output.formats=pdf", *changes)
    assert faults([*made.folder.glob("*.pdf"), *write_calibration(made.config, tmp_path / "more")]) == {}


def test_pdfcpu_refuses_what_is_newer_than_the_declared_version(printed, tmp_path):
    older = tmp_path / "older.pdf"
    older.write_bytes((printed("rgb").folder / "back.pdf").read_bytes().replace(b"%PDF-1.7", b"%PDF-1.3", 1))
    assert "version" in faults([older])["older.pdf"]


@pytest.mark.parametrize(
    ("standard", "at", "header", "words"),
    [
        ("pdf/x-1a", 8, b"\x04", "version 4, and PDF/X-1a:2003 allows none after version 2.*pdf/x-4"),
        ("pdf/x-4", 8, b"\x04", None),
        ("pdf/x-4", 8, b"\x05", r"print\.profile: shop\.icc"),
        ("pdf/x-4", 12, b"scnr", "describes a scanner"),
        ("pdf/x-1a", 12, b"spac", "does not describe a press"),
        ("none", 12, b"spac", None),
    ],
)
def test_pdfx_takes_only_an_output_profile_of_a_version_that_it_knows(tmp_path, standard, at, header, words):
    profile = cmyk_profile().read_bytes()
    (tmp_path / "shop.icc").write_bytes(profile[:at] + header + profile[at + len(header) :])
    text = f"order: 1\nprint: {{color: cmyk, profile: shop.icc, standard: {standard}}}"
    config = load_config(write_config(tmp_path, text))
    if words:
        with pytest.raises(InputError, match=words):
            check_deck(config)
    else:
        assert check_deck(config).verification.ok
