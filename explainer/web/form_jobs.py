"""The other tabs: lesson packs, audits and magic squares."""

from collections.abc import Iterator, Sequence
from itertools import islice

from explainer.audit.inputs import with_a_puzzle
from explainer.audit.report import audit_document
from explainer.audit.row_formats import ROW_FORMATS
from explainer.audit.rows import Item, record
from explainer.audit.runner import Audit
from explainer.errors import ExplainerError, Unreadable
from explainer.magic import constructions, reading, solver
from explainer.magic.build_report import build_document
from explainer.magic.check_report import check_document
from explainer.magic.model import MAX_ORDER, Square
from explainer.magic.notation import read_rules
from explainer.magic.solve_report import solve_document
from explainer.model.message import Message
from explainer.readers import read_bytes
from explainer.rendering.document import Document
from explainer.web.answers import Reply, answer, pdf_reply
from explainer.web.limits import AUDITED_PUZZLES
from explainer.web.order import Order, Upload


def audit(order: Order) -> Reply:
    words, uploads, minimal = order.words, order.uploads(), order.flag("minimal")
    if not uploads:
        raise ExplainerError(Message("web.refusal.no_file"))
    items = list(islice(_read_all(uploads), AUDITED_PUZZLES + 1))
    if len(items) > AUDITED_PUZZLES:
        limit = words.number(AUDITED_PUZZLES)
        raise ExplainerError(Message("web.refusal.too_many_puzzles", limit=limit))
    if order.text("format") != "csv":
        return _shown_or_printed(order, audit_document(items, words.code, None, minimal), "audit")
    csv, rows = ROW_FORMATS["csv"], Audit(minimal=minimal).rows(with_a_puzzle(items))
    lines = b"".join(csv.write(record(row, words)) for row in rows)
    return Reply(csv.header + lines, "text/csv", "audit.csv")


def _read_all(uploads: Sequence[Upload]) -> Iterator[Item]:
    """As in the command, a file that cannot be read is a row like any other fault."""
    for name, data in uploads:
        try:
            yield from read_bytes(data, name)
        except ExplainerError as error:
            yield Unreadable(error.message, name)


def magic(order: Order) -> Reply:
    words, action = order.words, order.choice("action", ("solve", "check", "build"))
    rules = read_rules(
        order.flag("normal"), order.optional_text("numbers"), order.optional_text("sum")
    )
    if action == "build":
        side = order.number("order", "web.magic.order", 1, MAX_ORDER)
        pages = build_document(constructions.build(side, rules), words)
    else:
        squares = reading.read_text(order.text("square"), rules)
        results = [solver.solve(each) if isinstance(each, Square) else each for each in squares]
        pages = (solve_document if action == "solve" else check_document)(results, words)
    return _shown_or_printed(order, pages, "magic-square")


def _shown_or_printed(order: Order, pages: Document, name: str) -> Reply:
    if order.choice("format", ("page", "pdf")) == "pdf":
        return pdf_reply(pages, order.paper(), name)
    return answer("done", order.words.say("web.live.shown"), pages.body)
