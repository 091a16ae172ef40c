"""The teacher's key: every answer of every sheet, with its reason."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from explainer.classroom.copies import FullPuzzle, Sheet
from explainer.classroom.exhibits import OPEN_ENDED, Exhibit
from explainer.classroom.handout import STYLES
from explainer.classroom.material import Material, is_single
from explainer.model.message import Message
from explainer.render.board import board_figure
from explainer.render.document import Block, Document, Group, Heading, Line, Lines, Paragraph
from explainer.render.names import grid_in_words
from explainer.render.steps import actions, step_text, tell
from explainer.render.steps.telling import Scene
from explainer.wording import Language


def key_pages(
    words: Language,
    material: Material,
    sheets: Sequence[Sheet],
    title: str,
    notes: Sequence[Message],
) -> Document:
    title = words.say("classroom.key.title", title=title)
    marking = "open_ended" if material.technique in OPEN_ENDED else "listed"
    remarks = [Message(f"classroom.key.marking.{marking}"), *notes]
    body: list[Block] = [Heading(title), Paragraph(" ".join(map(words, remarks)), "small")]
    body += [_entry(words, material, sheet) for sheet in sheets]
    return Document(title, words.code, body, stylesheets=STYLES)


def _entry(words: Language, material: Material, sheet: Sheet) -> Group:
    answers = [_answers(words, each) for each in sheet.finds]
    if miss := sheet.near_miss:
        answers.append([words(miss.part("answer"))])
    figures: list[Block] = []
    if puzzle := sheet.puzzle:
        answers.append([_about_puzzle(words, material, puzzle)])
        alt = grid_in_words(words, puzzle.solution)
        figures.append(board_figure(puzzle.solution, puzzle.grid, alt, coordinates=False))
    lines = [
        Line("", text, words.say("classroom.key.or")) if index else Line(f"{number}.", text)
        for number, texts in enumerate(answers, 1)
        for index, text in enumerate(texts)
    ]
    heading = Heading(words.say("classroom.sheet.number", number=sheet.number), 2)
    style = f"answers size-{material.size}" if figures else "answers"
    return Group([*figures, heading, Lines(lines)], f"together {style}")


def _answers(words: Language, each: Exhibit) -> list[str]:
    scenes = [Scene(each.position, step) for step in each.steps]
    if is_single(each.steps[0].technique):
        return list(map(words, _singles(scenes)))
    return [step_text(words, scene) for scene in scenes]


def _singles(scenes: Sequence[Scene]) -> Iterator[Message]:
    """One answer a digit, however many houses it can be seen in."""
    by_placement: dict[int, list[Scene]] = defaultdict(list)
    for scene in scenes:
        assert scene.step.placement is not None
        by_placement[scene.step.placement].append(scene)
    for placement, (scene, *others) in by_placement.items():
        geometry = scene.geometry
        houses = [geometry.fact_house(other.step.basis[0]) for other in others]
        yield Message(
            "classroom.key.single_twice" if others else "classroom.key.single",
            cell=scene.cell(geometry.cell_of[placement]),
            digit=geometry.digit_of[placement],
            reason=tell(scene).brief,
            houses=scene.houses(houses),
        )


def _about_puzzle(words: Language, material: Material, puzzle: FullPuzzle) -> str:
    if is_single(material.technique):
        return words.say("classroom.key.solution")
    if material.technique in OPEN_ENDED:  # a third chain would double the key
        step = " ".join(map(words, actions(puzzle.needed)))
    else:
        step = step_text(words, puzzle.needed)
    return words.say("classroom.key.needed", step=step)
