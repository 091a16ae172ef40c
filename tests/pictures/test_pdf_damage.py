"""A damaged page is named, and an odd but sound one is not."""

import io
import zlib

import pypdf
import pytest
from PIL import Image
from pypdf.generic import DictionaryObject, IndirectObject, NameObject, NumberObject, StreamObject

from explainer.readers import read_bytes
from explainer.wording import language
from tests.pictures.test_pdfs import GIVENS, book, grid, read


def stream_of(data, **entries):
    stream = StreamObject()
    stream.set_data(data)
    stream.update({NameObject(f"/{key}"): value for key, value in entries.items()})
    return stream


def with_second_page(spoil):
    """A book of three pages, after `spoil` has changed the second."""
    pages = (grid(each) for each in GIVENS[:3])
    writer, stream = pypdf.PdfWriter(clone_from=io.BytesIO(book(*pages))), io.BytesIO()
    spoil(writer, writer.pages[1])
    writer.write(stream)
    return stream.getvalue()


def contents(change, **entries):
    def spoil(writer, page):
        stream = stream_of(change(page.get_contents().get_data()), **entries)
        page[NameObject("/Contents")] = writer._add_object(stream)

    return spoil


def font_program(writer, page):
    program = writer._add_object(stream_of(b"no font"))
    descriptor = DictionaryObject({NameObject("/FontFile2"): program})
    page["/Resources"]["/Font"]["/F"][NameObject("/FontDescriptor")] = descriptor


def garbled(writer, page):
    del page["/Contents"]
    page[NameObject("/Resources")] = NumberObject(1)


def picture(data, encoding):
    def spoil(writer, page):
        side, grey = NumberObject(40), NameObject("/DeviceGray")
        own = {"Width": side, "Height": side, "BitsPerComponent": NumberObject(8)}
        own |= {"Subtype": NameObject("/Image"), "ColorSpace": grey, "Filter": NameObject(encoding)}
        image = writer._add_object(stream_of(data, **own))
        page["/Resources"][NameObject("/XObject")] = DictionaryObject({NameObject("/I"): image})
        contents(lambda content: content + b" /I Do")(writer, page)

    return spoil


def lose(holder, key):
    def spoil(writer, page):
        holder(page)[key] = IndirectObject(999, 0, writer)

    return spoil


FLATE = {"Filter": NameObject("/FlateDecode")}
JPEG = io.BytesIO()
Image.effect_noise((40, 40), 60).save(JPEG, "JPEG")
DAMAGE = {
    "compressed and cut": contents(lambda data: zlib.compress(data)[:400], **FLATE),
    "wrong checksum": contents(lambda data: zlib.compress(data)[:-1] + b"?", **FLATE),
    "not compressed as it says": contents(lambda data: data, **FLATE),
    "noise": contents(lambda data: data[:900] + bytes(range(128, 200)) + data[900:]),
    "zeros": contents(lambda data: data[:900] + bytes(500) + data[1400:]),
    "cut in a number": contents(lambda data: data[: data.index(b" m ", 900) - 1]),
    "cut between operators": contents(lambda data: data[: data.index(b"ET") + 2]),
    "contents missing": lose(lambda page: page, NameObject("/Contents")),
    "font missing": lose(lambda page: page["/Resources"]["/Font"], NameObject("/F")),
    "page missing": lose(lambda page: page["/Parent"]["/Kids"], 1),
    "page garbled": garbled,
    "font program": font_program,
    "JPEG cut": picture(JPEG.getvalue()[:600], "/DCTDecode"),
    "too few pixels": picture(zlib.compress(bytes(40)), "/FlateDecode"),
}
HARMLESS = {
    "no checksum": contents(lambda data: zlib.compress(data)[:-4], **FLATE),
    "padding": contents(lambda data: data + bytes(9)),
    "free bytes": contents(lambda data: b"% \xff(\n/A <</B (a(\xfe)\\))>> BDC EMC " + data),
    "inline image": contents(lambda data: data + b"BI /W 5/H 1/BPC 8/CS/G ID \xffEI \xff EI"),
    "a last move of the origin": contents(lambda data: data + b" 1 0 0 1 5 5 cm"),
    "unused font missing": lose(lambda page: page["/Resources"]["/Font"], NameObject("/G")),
    "JPEG": picture(JPEG.getvalue(), "/DCTDecode"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_page_is_named_and_the_others_are_read(kind, capsys):
    first, *between, last = read_bytes(with_second_page(DAMAGE[kind]), "proof")
    assert [(e.givens, e.page) for e in (first, last)] == [(GIVENS[0], 1), (GIVENS[2], 3)]
    assert between[-1].page == 2
    assert language()(between[-1].message).startswith("proof: page 2: this page is damaged")
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("kind", HARMLESS)
def test_harmless_oddities_are_no_damage(kind):
    assert [each.givens for each in read_bytes(with_second_page(HARMLESS[kind]))] == GIVENS[:3]


def test_a_program_that_never_restores_its_state_damages_nothing():
    assert [each.givens for each in read(*("q " + grid(each) for each in GIVENS))] == GIVENS
