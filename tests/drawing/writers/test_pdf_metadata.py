"""The rules of PDF/X, one at a time. docs/print-shop.md lists them."""

from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader

from tests.drawing.writers.reading import dictionaries, of_subtype, operations, structure
from tests.support import cmyk_profile


@pytest.fixture(params=["x-1a", "x-4", "x-4 rgb"])
def kind(request):
    return request.param


@pytest.fixture
def readers(printed, kind):
    return [PdfReader(path) for path in printed(kind).folder.glob("*.pdf")]


def xmp_fields(reader):
    metadata = reader.root_object["/Metadata"]
    assert "/Filter" not in metadata
    (description,) = ElementTree.fromstring(metadata.get_data()).findall(".//{*}Description")
    return {field.tag.partition("}")[2]: "".join(field.itertext()) for field in description}


def test_the_version_and_the_claim(readers, kind):
    header, claim = ("%PDF-1.4", "PDF/X-1a:2003") if kind == "x-1a" else ("%PDF-1.6", "PDF/X-4")
    for reader in readers:
        assert reader.pdf_header == header
        assert reader.metadata["/GTS_PDFXVersion"] == xmp_fields(reader)["GTS_PDFXVersion"] == claim
        assert "/GTS_PDFXConformance" not in reader.metadata


def test_viewer_preferences_are_no_newer_than_the_version(readers, kind):
    for reader in readers:
        preferences = reader.root_object.get("/ViewerPreferences")
        assert preferences == (None if kind == "x-1a" else {"/PrintScaling": "/None"})


def test_one_output_intent_embeds_the_profile(readers):
    for reader in readers:
        (intent,) = reader.root_object["/OutputIntents"]
        assert intent["/S"] == "/GTS_PDFX"
        assert intent["/OutputConditionIdentifier"] and intent["/Info"]
        assert intent["/DestOutputProfile"]["/N"] == 4
        assert intent["/DestOutputProfile"].get_data() == cmyk_profile().read_bytes()


def test_the_document_information_agrees_with_the_xmp(readers):
    for reader in readers:
        info, xmp = reader.metadata, xmp_fields(reader)
        assert (info.title, info.producer, info["/Trapped"]) == (
            xmp["title"],
            xmp["Producer"],
            f"/{xmp['Trapped']}",
        )
        assert info["/Trapped"] == "/False"
        for date, name in ((info.creation_date, "CreateDate"), (info.modification_date, "ModifyDate")):
            assert f"{date:%Y-%m-%dT%H:%M:%SZ}" == xmp[name]
        assert {"MetadataDate", "VersionID", "RenditionClass"} <= xmp.keys()


def test_each_file_has_an_identifier_of_its_own(readers):
    assert len({reader.trailer["/ID"][0].original_bytes for reader in readers}) == len(readers)
    assert len({xmp_fields(reader)["DocumentID"] for reader in readers}) == len(readers)


def test_every_page_has_its_boxes_nested(readers):
    for page in (page for reader in readers for page in reader.pages):
        media, bleed, trim = (np.array(page[name], float) for name in ("/MediaBox", "/BleedBox", "/TrimBox"))
        assert (np.diff([media, bleed, trim], axis=0) * [1, 1, -1, -1] >= 0).all()
        assert "/ArtBox" not in page


def test_nothing_forbidden_is_used(printed, kind):
    forbidden = {
        "/Encrypt",
        "/JavaScript",
        "/OpenAction",
        "/AA",
        "/Annots",
        "/AcroForm",
        "/TR",
        "/HTP",
        "/OPI",
        "/Ref",
    }
    for path in printed(kind).folder.glob("*.pdf"):
        assert not forbidden & {key for entry in dictionaries(path) for key in entry}
        assert "LZW" not in structure(path)


def test_x1a_has_no_transparency_and_is_flattened_at_print_resolution(printed):
    for path in printed("x-1a").folder.glob("*.pdf"):
        assert not {"/SMask", "/Group", "/ca", "/CA", "/BM"} & {
            key for entry in dictionaries(path) for key in entry
        }
    images = of_subtype(printed("x-1a").folder / "cards.pdf", "/Image")
    assert {(image["/Width"], image["/Height"]) for image in images} == {(round(66 / 25.4 * 150),) * 2}


@pytest.mark.parametrize(("kind", "space"), [("x-4", "/DeviceCMYK"), ("x-4 rgb", "/ICCBased")])
def test_x4_pages_name_their_blending_space(readers, kind, space):
    assert all(space in str(page["/Group"]["/CS"]) for reader in readers for page in reader.pages)


def test_x4_in_rgb_has_no_untagged_colour(printed):
    for path in printed("x-4 rgb").folder.glob("*.pdf"):
        assert not {name for _, name in operations(path)} & {"rg", "RG"}
        assert "/DeviceRGB" not in [
            entry.get(key) for entry in dictionaries(path) for key in ("/ColorSpace", "/CS")
        ]
