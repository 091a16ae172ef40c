"""The tabs for audits and magic squares."""

import io
from itertools import chain, islice

from explainer.errors import ExplainerError
from explainer.jobs.audit import AuditReport
from explainer.jobs.book import BookOptions, make_book
from explainer.jobs.magic import build_square, report_on_squares
from explainer.jobs.select import Criteria, Selection
from explainer.magic.model import MAX_ORDER
from explainer.magic.notation import read_rules
from explainer.magic.reading import read_text
from explainer.model.message import Message
from explainer.readers import read_bytes
from explainer.readers.faults import Item
from explainer.readers.items import keeping_faults
from explainer.readers.notices import collected_notices
from explainer.rendering.document import Document
from explainer.reports.booklet import document
from explainer.web.answers import Reply, answer, notes_text, pdf_reply
from explainer.web.choices import COLLECTION_ENDINGS, TRIMS
from explainer.web.limits import AUDITED_PUZZLES
from explainer.web.request import JobRequest

_CLEANED = Criteria(unique=True, sort="rating")


def _collection(request: JobRequest) -> tuple[list[Item], list[str], list[Message]]:
    """The puzzles of the uploaded files, the files' names, and what their readers had to say."""
    if not (uploads := request.uploads()):
        raise ExplainerError(Message("web.refusal.no_file"))
    files = (keeping_faults(read_bytes(data, name), name) for name, data in uploads)
    with collected_notices() as notices:
        items = list(islice(chain.from_iterable(files), AUDITED_PUZZLES + 1))
    if len(items) > AUDITED_PUZZLES:
        limit = request.words.number(AUDITED_PUZZLES)
        raise ExplainerError(Message("web.refusal.too_many_puzzles", limit=limit))
    return items, [name for name, _ in uploads], notices


def audit(request: JobRequest) -> Reply:
    words, (items, names, notices) = request.words, _collection(request)
    report = AuditReport(items, request.flag("minimal"), inputs=names)
    if request.text("format") != "csv":
        pages = report.document(words)
        return _shown_or_printed(request, pages, "audit", notes_text(words, notices))
    rows = io.BytesIO()
    report.write_rows(rows, words, "csv")
    notes = notes_text(words, [*notices, *report.remarks()])
    return Reply(rows.getvalue(), "text/csv", "audit.csv", notes)


def _cleaned(request: JobRequest, format: str) -> tuple[Selection, bytes, list[Message]]:
    """The notes count the faulty puzzles, but leave it to the audit to name them."""
    items, names, notices = _collection(request)
    selection = Selection(items, _CLEANED, format, merging=len(names) > 1)
    if not (files := selection.files()):
        raise ExplainerError(Message("publishing.note.nothing"))
    faults = set(map(id, selection.sieve.faults))
    return selection, files[""], [*notices, *(n for n in selection.notes() if id(n) not in faults)]


def select(request: JobRequest) -> Reply:
    format = request.choice("form", COLLECTION_ENDINGS)
    _, content, notes = _cleaned(request, format)
    name = f"collection.{COLLECTION_ENDINGS[format]}"
    return Reply(content, "application/octet-stream", name, notes_text(request.words, notes))


def book(request: JobRequest) -> Reply:
    words, trim = request.words, request.choice("trim", TRIMS)
    options = BookOptions(trim, large_print=request.flag("large"), title=request.text("title"))
    selection, _, notes = _cleaned(request, "json")
    made = make_book((each.puzzle for each in selection.entries), options, words)
    notes += [each for each in (*made.faults, *made.notes) if each not in notes]
    assert made.pdf  # the selection holds only puzzles that are fit to print
    return Reply(made.pdf, "application/pdf", "book.pdf", notes_text(words, notes))


def magic(request: JobRequest) -> Reply:
    words, action = request.words, request.choice("action", ("solve", "check", "build"))
    rules = read_rules(
        request.flag("normal"), request.optional_text("numbers"), request.optional_text("sum")
    )
    if action == "build":
        order = request.number("order", "web.magic.order", 1, MAX_ORDER)
        pages = build_square(order, rules, words)[0].document()
    else:
        pages = document(report_on_squares(action, read_text(request.text("square"), rules)), words)
    return _shown_or_printed(request, pages, "magic-square")


def _shown_or_printed(request: JobRequest, pages: Document, name: str, notes: str = "") -> Reply:
    if request.choice("format", ("page", "pdf")) == "pdf":
        return pdf_reply(pages, request.paper(), name)._replace(notes=notes)
    return answer(
        "done", f"{request.words.say('web.live.shown')} {notes}".strip(), list(pages.body)
    )
