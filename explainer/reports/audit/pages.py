"""The audit as a document."""

from collections.abc import Iterable, Iterator, Sequence

from explainer.auditing.labels import Labels
from explainer.auditing.rows import AuditedItem
from explainer.auditing.summary import Summary, findings
from explainer.model.message import Message
from explainer.rating.difficulty import BANDS
from explainer.rendering.document import Block, Document, Figure, Group, Heading, Paragraph, Table
from explainer.rendering.names import band_name
from explainer.reports.audit.charts import shortened
from explainer.reports.audit.defects import defect_blocks, listing
from explainer.reports.audit.labels import label_blocks
from explainer.reports.audit.overview_charts import order_figure, spread_figure, techniques_figure
from explainer.reports.audit.phrases import (
    counted,
    puzzle_facts,
    share,
    source_name,
    span,
    technique_shares,
)
from explainer.reports.audit.single import single_blocks
from explainer.reports.audit.variants import variants_block
from explainer.wording import Language

_MOST_SOURCES = 4
_LONGEST_CELL = 24
_PLACE = ("index", "file", "sheet", "page", "line", "id")
_FIGURES = ("clues", "rating", "band", "effort", "hardest", "needs")
_COLUMNS = (*_PLACE, "label", "variant", *_FIGURES, "note")


def audit_document(
    rows: Iterable[AuditedItem],
    words: Language,
    title: str | None = None,
    labels: Labels | None = None,
) -> Document:
    """`labels` must be empty so far. It brings the rules that were stated."""
    summary = Summary(rows, labels or Labels())
    if summary.count == 1:
        title = title or words.say("audit.single.title")
        body = list(single_blocks(summary, words))
    else:
        title = title or words.say("audit.title")
        body = list(_collection_blocks(summary, words))
    return Document(title, words.code, [Heading(title), *body], stylesheets=["audit.css"])


def _collection_blocks(summary: Summary, words: Language) -> Iterator[Block]:
    yield Paragraph(_lead(summary, words), "lead")
    yield from defect_blocks(summary, words)
    if summary.spread.count:
        yield from _difficulty_blocks(summary, words)
    yield from _clue_blocks(summary, words)
    if summary.variants:
        yield variants_block(summary, words)
    if summary.rows:
        yield Heading(words.say("audit.list.all"), 2)
        yield _puzzle_table(summary.rows, summary, words)
    elif summary.hardest:
        table = _puzzle_table(summary.hardest, summary, words)
        note = Paragraph(words.say("audit.list.rest"), "small")
        yield Group([Heading(words.say("audit.list.hardest"), 2), table, note], "together")
    elif summary.variants:
        yield Paragraph(words.say("audit.list.rest"), "small")
    keys = ["audit.terms.rating", "audit.terms.effort"] if summary.spread.count else []
    keys += ["audit.terms.variant"] if summary.variants else []
    if keys:
        terms = [Paragraph(words.say(key), "small") for key in keys]
        terms.append(Paragraph(words.say("check.notation", cells=words.notation), "small"))
        yield Group([Heading(words.say("audit.terms.title"), 2), *terms], "together")


def _lead(summary: Summary, words: Language) -> str:
    names = [source_name(source, words) for source in summary.sources]
    if not names:
        return counted("audit.lead.typed", summary.count, words)
    files = counted("audit.lead.files", len(names), words) if names[_MOST_SOURCES:] else names
    return counted("audit.lead.named", summary.count, words, files=files)


def _difficulty_blocks(summary: Summary, words: Language) -> Iterator[Block]:
    def chart(figure: Figure, *notes: Block) -> Block:
        return Group([Heading(figure.alt, 2), *notes, figure], "together")

    def legend(key: str) -> Block:
        return Paragraph(words.say(key), "legend")

    counts = summary.spread.bands()
    bands = [share(band_name(band), counts[band], words) for band in BANDS if counts[band]]
    said = [words.say("audit.spread.bands", bands=bands)]
    if faulty := summary.count - summary.spread.count - summary.variant_count:
        said.append(counted("audit.spread.faulty", faulty, words))
    yield chart(spread_figure(summary, words), Paragraph(" ".join(said)))
    key = "audit.order.dots" if summary.rows else "audit.order.stretches"
    yield chart(order_figure(summary, words), legend(key))
    yield from label_blocks(summary, words)
    if summary.techniques:
        yield chart(techniques_figure(summary, words), legend("audit.techniques.key"))
    if summary.needs:
        needs = technique_shares(summary.needs, words)
        yield Paragraph(words.say("audit.techniques.needs", techniques=needs))


def _clue_blocks(summary: Summary, words: Language) -> Iterator[Block]:
    if summary.clues or summary.spares_sought:
        yield Heading(words.say("audit.clues.title"), 2)
    if summary.clues:
        clues = span(str(min(summary.clues)), str(max(summary.clues)), words)
        symmetries = [
            share(Message(f"audit.symmetry.{name}"), n, words)
            for name, n in summary.symmetries.most_common()
        ]
        key = "audit.clues.classic" if summary.variants else "audit.clues.summary"
        yield Paragraph(words.say(key, clues=clues, symmetries=symmetries))
    if summary.totals["spare"]:
        yield Paragraph(counted("audit.spare.some", summary.totals["spare"], words))
        yield from listing("spare", summary, words)
    elif summary.spares_sought:
        yield Paragraph(words.say("audit.spare.none"))


def _puzzle_table(rows: Sequence[AuditedItem], summary: Summary, words: Language) -> Table:
    with_file = len(summary.sources) > 1
    cells = [_cells(row, with_file, summary.labels, words) for row in rows]
    shown = [name for name in _COLUMNS if any(each.get(name) for each in cells)]
    head = [words.say(f"audit.column.{name}") for name in shown]
    return Table(head, [[each.get(name, "") for name in shown] for each in cells], "puzzles")


def _cells(row: AuditedItem, with_file: bool, labels: Labels, words: Language) -> dict[str, str]:
    item = row.item
    return {
        "index": str(row.number),
        "file": _tail(source_name(item.source, words)) if with_file and item.source else "",
        "line": str(item.line or "") if item.source and not item.page else "",
        "note": ", ".join(map(words, _notes(row, labels))),
        **puzzle_facts(row, words, _LONGEST_CELL),
    }


def _notes(row: AuditedItem, labels: Labels) -> Iterator[Message]:
    for kind in findings(row):
        if kind != "spare":
            yield Message(f"audit.note.{kind}", index=row.duplicate_of)
    if row.level and (misfit := labels.misfit(row.item.source, row.item.label, row.level)):
        label = shortened(misfit.nearer.name, _LONGEST_CELL) if misfit.nearer else None
        yield Message("audit.note.label", label=label or band_name(misfit.suggestion))


def _tail(path: str) -> str:
    """The end of a path tells files apart best."""
    return shortened(path[::-1], _LONGEST_CELL)[::-1]
