"""Users' text stays text in every format, and nothing is fetched."""

import io
from html.parser import HTMLParser

import markdown
import pytest
from pypdf import PdfReader

from explainer.rendering.document import Document, Heading, Line, Lines, Paragraph, Table
from explainer.rendering.formats import render_document
from explainer.rendering.pdf import font_fetcher, load_weasyprint

TITLES = [
    '<img src="x.png"><script>alert(1)</script>',
    "![x](y.png) [a](b) *bold* `code` _x_ # | \\",
    '"; } body { display: none } </style></title> {{ 7*7 }} {title} &amp;',
    "Урок № 3",
]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data.strip())


def rendered(text, format):
    body = [Heading(text), Paragraph(text), Lines([Line("•", text)]), Table([text], [[text]])]
    return render_document(Document(text, "en", body), format)


def as_page(text, format):
    source = rendered(text, format).decode()
    return Page(markdown.markdown(source, extensions=["tables"]) if format == "md" else source)


@pytest.mark.parametrize("format", ["html", "md"])
@pytest.mark.parametrize("title", TITLES)
def test_markup_in_a_title_stays_text(title, format):
    page = as_page(title, format)
    assert page.tags == as_page("plain", format).tags
    assert page.texts.count(title) >= 5


@pytest.mark.parametrize("title", TITLES)
def test_markup_in_a_title_stays_text_in_a_pdf(title):
    reader = PdfReader(io.BytesIO(rendered(title, "pdf")))
    assert reader.metadata.title == reader.outline[0].title == title
    assert "".join(reader.pages[0].extract_text().split()).count("".join(title.split())) == 6


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_control_characters_and_stray_bytes_do_not_get_through(format):
    assert "a\ufffd[2J b\ufffd" in rendered("a\x1b[2J\nb\udcff", format).decode().replace("\\", "")


def test_the_pdf_fetcher_serves_only_the_typeface(tmp_path):
    load_weasyprint()
    private = tmp_path / "private.txt"
    private.write_text("private")
    assert font_fetcher().fetch("font:bold").read(4) == b"\0\1\0\0"
    with pytest.raises(ValueError, match="fetches nothing"):
        font_fetcher().fetch(private.as_uri())
