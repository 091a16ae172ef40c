"""A diagnosis in sentences."""

from collections.abc import Iterable, Sequence

from explainer.model.clashes import Clash
from explainer.model.geometry import BLANK, Candidate, Geometry, Grid
from explainer.model.message import Message
from explainer.rendering.names import cell_and_digit, cell_names, house_name, house_names
from explainer.solving.ambiguity import MOST_SOLUTIONS_COUNTED, Ambiguity
from explainer.solving.diagnosis import Diagnosis
from explainer.solving.edits import differing_cells
from explainer.solving.repairs import Repair

_MOST_IN_BRIEF = 3
_MOST_OTHERS = 5


def in_brief(diagnosis: Diagnosis) -> list[Message]:
    """The sentences of one line, to be joined with spaces."""
    disagreements = disagreement_sentences(diagnosis)
    sentences = [
        *_verdict_in_brief(diagnosis),
        *unique_as_variant(diagnosis),
        *disagreements[:_MOST_IN_BRIEF],
    ]
    if more := len(disagreements[_MOST_IN_BRIEF:]):
        sentences.append(Message("check.brief.more_disagree", count=more))
    if diagnosis.repairs:
        sentences += _repairs_in_brief(diagnosis)
    elif not diagnosis.solutions and diagnosis.is_searched:
        sentences.append(Message("check.brief.no_repair"))
    if diagnosis.ambiguity and diagnosis.ambiguity.clues:
        sentences += _clues_in_brief(diagnosis, diagnosis.ambiguity.clues)
    return sentences


def unique_as_variant(diagnosis: Diagnosis) -> list[Message]:
    return [Message(f"check.several.as_{kind}") for kind in diagnosis.unique_as]


def _verdict_in_brief(diagnosis: Diagnosis) -> list[Message]:
    if diagnosis.ambiguity:
        return [solution_count(diagnosis.ambiguity)]
    clashes = diagnosis.clashes
    sentences = [clash_sentence(diagnosis.geometry, clash) for clash in clashes[:_MOST_IN_BRIEF]]
    if more := len(clashes[_MOST_IN_BRIEF:]):
        sentences.append(Message("check.brief.more_clashes", count=more))
    return sentences or [Message(f"check.brief.{diagnosis.verdict}")]


def _repairs_in_brief(diagnosis: Diagnosis) -> list[Message]:
    geometry, best = diagnosis.geometry, diagnosis.repairs[0]
    key = "check.brief.repair" if best.unique else "check.brief.loose_repair"
    sentences = [Message(key, repair=repair_advice(geometry, diagnosis.givens, best))]
    others = [cell for cell in diagnosis.suspects if cell not in best.cells]
    if diagnosis.intended and best.slip == "missing-clue":  # any of them gives that solution
        return sentences
    if len(others) > _MOST_OTHERS:
        cells = cell_names(geometry, others[:_MOST_OTHERS])
        sentences.append(Message("check.brief.many_others", count=len(others), cells=cells))
    elif others:
        cells = cell_names(geometry, others)
        sentences.append(Message("check.brief.others", count=len(others), cells=cells))
    if diagnosis.ambiguity and not diagnosis.intended:
        sentences.append(Message("check.brief.compare"))
    return sentences


def _clues_in_brief(diagnosis: Diagnosis, clues: Sequence[Candidate]) -> list[Message]:
    if diagnosis.intended and diagnosis.repairs:  # the repair is such a clue already
        return []
    if len(clues) > _MOST_IN_BRIEF:
        return [Message("check.brief.many_clues", count=len(clues))]
    key = "check.brief.clues_for_yours" if diagnosis.intended else "check.brief.clues"
    return [Message(key, clues=digits_at(diagnosis.geometry, clues))]


def disagreement_sentences(diagnosis: Diagnosis) -> list[Message]:
    """One for each clue that the solution in the file does not keep."""
    return [
        Message(
            "check.claimed.disagrees",
            cell=diagnosis.geometry.cell_names[cell],
            given=diagnosis.givens[cell],
            digit=diagnosis.claimed[cell],
        )
        for cell in diagnosis.disagreeing
    ]


def digits_at(geometry: Geometry, candidates: Iterable[Candidate]) -> list[Message]:
    """Items such as "5 in r3c4"."""
    return [Message("check.digit_at", **cell_and_digit(geometry, each)) for each in candidates]


def clash_sentence(geometry: Geometry, clash: Clash) -> Message:
    return Message(
        "check.clash.twice" if len(clash.cells) == 2 else "check.clash.more",
        digit=clash.digit,
        count=len(clash.cells),
        cells=cell_names(geometry, clash.cells),
        houses=house_names(geometry, clash.houses),
    )


def solution_count(ambiguity: Ambiguity) -> Message:
    if ambiguity.total is None:
        return Message("check.several.countless", count=MOST_SOLUTIONS_COUNTED)
    return Message("check.several.counted", count=ambiguity.total)


def repair_advice(geometry: Geometry, givens: Grid, repair: Repair) -> Message:
    """What to change, as a sentence without its capital and full stop."""
    cells = cell_names(geometry, repair.cells)
    old = [givens[cell] for cell in repair.cells]
    new = [repair.grid[cell] for cell in repair.cells]
    match repair.slip:
        case "wrong-digit":
            return Message("check.advice.change", cell=cells[0], old=old[0], new=new[0])
        case "moved-digit":
            (target,) = set(differing_cells(givens, repair.grid)) - set(repair.cells)
            name = geometry.cell_names[target]
            return Message("check.advice.move", cell=cells[0], digit=old[0], target=name)
        case "extra-clue":
            return Message("check.advice.remove", cell=cells[0], digit=old[0])
        case "missing-clue":
            return Message("check.advice.add", cell=cells[0], digit=new[0])
        case "several-clues":
            return Message("check.advice.follow_solution", cells=cells)
        case "swapped-lines":
            first, second = (house_name(geometry, line) for line in repair.lines)
            return Message("check.advice.swap_lines", first=first, second=second)
    if repair.slip == "swapped-digits":
        key = "check.advice.swap_digits"
    else:
        key = "check.advice.remove_two" if BLANK in new else "check.advice.change_two"
    fields = {"first": cells[0], "second": cells[1], "old_first": old[0], "old_second": old[1]}
    return Message(key, new_first=new[0], new_second=new[1], **fields)
