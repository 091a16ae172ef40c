"""What to fix: the opening of the report."""

from collections.abc import Iterator, Sequence

from explainer.auditing.measuring import Measure
from explainer.auditing.rows import AuditedItem
from explainer.auditing.summary import Summary
from explainer.errors import Unreadable
from explainer.model.geometry import Cell, Geometry
from explainer.model.puzzle import Puzzle
from explainer.rendering.document import Block, Heading, Line, Lines, Paragraph
from explainer.rendering.names import cell_names
from explainer.reports.audit.label_notes import label_faults, label_gaps
from explainer.reports.audit.misfits import misfit_reason
from explainer.reports.audit.phrases import counted, reference
from explainer.reports.verdict_words import disagreement_sentences, in_brief
from explainer.solving.diagnosis import Diagnosis
from explainer.wording import Language

_HEADINGS = {
    "unreadable": "audit.fix.unreadable",
    "conflict": "audit.fix.conflict",
    "unsolvable": "audit.fix.unsolvable",
    "multiple": "audit.fix.multiple",
    "undecided": "audit.fix.undecided",
    "doubtful": "audit.fix.doubtful",
    "solution": "audit.fix.solution",
    "duplicate": "audit.fix.duplicate",
    "label": "audit.fix.label",
}
"""The gravest first."""
_MOST_CELLS = 6


def defect_blocks(summary: Summary, words: Language) -> Iterator[Block]:
    yield Heading(words.say("audit.fix.title"), 2)
    headings = {
        kind: counted(key, summary.totals[kind], words)
        for kind, key in _HEADINGS.items()
        if summary.totals[kind]
    }
    faults = label_faults(summary.labels)
    yield Paragraph(_verdict(summary, bool(faults), words), "action")
    yield from (Paragraph(words(fault), "warning") for fault in faults)
    if summary.spread.count:
        gaps = label_gaps(summary.labels, list(summary.columns), words, bool(summary.variants))
        yield from map(Paragraph, gaps)
    if summary.variants:
        yield Paragraph(counted("audit.variants.unrated", summary.variant_count, words))
    if summary.to_fix > 15 and len(headings) > 1:  # too many to take in at a glance
        yield Lines(
            [Line("•", "", text, f"fix-{kind}") for kind, text in headings.items()], "entries"
        )
    for kind, text in headings.items():
        yield Heading(text, 3, f"fix-{kind}", "defect")
        yield from listing(kind, summary, words)


def _verdict(summary: Summary, has_label_faults: bool, words: Language) -> str:
    if summary.to_fix:
        said = [counted("audit.fix.total", summary.to_fix, words)]
        if sum(summary.totals[kind] for kind in _HEADINGS) > summary.to_fix:
            said.append(words.say("audit.fix.counted_twice"))
        return " ".join(said)
    return words.say("audit.fix.only_labels" if has_label_faults else "audit.fix.nothing")


def listing(kind: str, summary: Summary, words: Language) -> Iterator[Block]:
    if kind == "label":
        entries = [(flagged.row, misfit_reason(flagged, words)) for flagged in summary.mislabelled]
    else:
        entries = [(row, _reason(kind, row, summary, words)) for row in summary.examples[kind]]
    with_file = len(summary.sources) > 1
    yield Lines(
        [Line("•", text, reference(row, with_file, words)) for row, text in entries], "entries"
    )
    if more := summary.totals[kind] - len(entries):
        key = "audit.fix.more_labels" if kind == "label" else "audit.fix.more"
        yield Paragraph(counted(key, more, words), "small")


def _reason(kind: str, row: AuditedItem, summary: Summary, words: Language) -> str:
    item, found = row.item, row.measure
    if not isinstance(item, Puzzle):
        return words.say("audit.fix.cause", cause=_cause(item))
    assert found
    if kind == "duplicate":
        original = summary.originals[row.duplicate_of or 0]
        exact = isinstance(original.item, Puzzle) and _printed(original.item) == _printed(item)
        name = reference(original, len(summary.sources) > 1, words)
        return words.say("audit.copy.exact" if exact else "audit.copy.disguised", original=name)
    if kind == "doubtful":
        return doubt_text(item, words)
    if kind == "solution":
        return solution_fault(item, found, words)
    if kind == "spare":
        return spare_text(item.geometry, found.spare_clues or (), words)
    assert found.diagnosis
    return words.paragraph(in_brief(found.diagnosis))


def _printed(puzzle: Puzzle) -> object:
    return puzzle.givens, puzzle.rules.with_cages(sorted(puzzle.rules.cages))


def _cause(item: Unreadable) -> object:
    """Without the place, which the entry has already."""
    return item.message.fields.get("cause", item.message)


def doubt_text(puzzle: Puzzle, words: Language) -> str:
    names = [name for name in puzzle.geometry.cell_names if name in puzzle.doubtful]
    return words.say("audit.fix.confirm", cells=names)


def spare_text(geometry: Geometry, cells: Sequence[Cell], words: Language) -> str:
    key = "audit.spare.cells" if cells else "audit.spare.minimal"
    return words.say(key, count=len(cells), cells=cell_names(geometry, cells))


def solution_fault(puzzle: Puzzle, found: Measure, words: Language) -> str:
    """What is wrong with the solution in the file."""
    claimed = puzzle.claimed_solution or ""
    if len(claimed) != len(puzzle.givens):
        return words.say("audit.solution.length", found=len(claimed), expected=len(puzzle.givens))
    diagnosis = Diagnosis(puzzle.geometry, puzzle.givens, claimed=claimed)
    if diagnosis.intended:  # it keeps the rules, so the clues are the likelier fault
        return words.paragraph(disagreement_sentences(diagnosis))
    if found.verdict != "unique":
        return words.say("audit.solution.unfit")
    solution = found.solutions[0]
    wrong = [cell for cell, digit in enumerate(solution) if claimed[cell] != digit]
    if len(wrong) > _MOST_CELLS:
        return words.say("audit.solution.other", wrong=len(wrong), solution=solution)
    cells, digits = cell_names(puzzle.geometry, wrong), [solution[cell] for cell in wrong]
    return words.say("audit.solution.cells", count=len(wrong), cells=cells, digits=digits)
