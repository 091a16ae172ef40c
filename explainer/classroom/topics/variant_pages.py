"""The page on a variant's technique that has no lesson."""

from itertools import chain, islice
from random import Random

from explainer.classroom.pages import STYLES
from explainer.classroom.positions.exhibits import Exhibit
from explainer.errors import ExplainerError
from explainer.generating.variants import applies, sizes_for, variant_puzzles
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.rules import VARIANTS
from explainer.rendering.document import Block, Document, Group, Heading, Paragraph, Prose
from explainer.rendering.mark_key import mark_key
from explainer.rendering.names import rules_in_words, technique_name
from explainer.rendering.panels import fitted, step_panel
from explainer.rendering.steps import tell
from explainer.solving.choosing import length
from explainer.solving.following import moves
from explainer.solving.ladder import TECHNIQUES, ladder_up_to
from explainer.wording import Language

_PUZZLES = 40


def variants_of(technique: str) -> list[str]:
    return [kind for kind in VARIANTS if applies(technique, [kind])]


def variant_example(technique: str, size: int) -> Exhibit:
    """Always the same: where a puzzle needs it, or failing that, where it does anything."""
    kinds = variants_of(technique)
    kind, random = "diagonal" if "diagonal" in kinds else kinds[0], Random(technique)
    if size in sizes_for([kind]):
        needing = islice(variant_puzzles([kind], size, random, technique), 1)
        for puzzle in chain(needing, islice(variant_puzzles([kind], size, random), _PUZZLES)):
            ladder = ladder_up_to(technique, puzzle.rules)
            found = [
                (taken.technique != technique, Exhibit(puzzle.givens, position, (step,)))
                for position, taken in moves(
                    Position.from_grid(puzzle.geometry, puzzle.givens), ladder
                )
                for step in TECHNIQUES[technique].find(position)
            ]
            if found:
                return min(found, key=lambda each: (each[0], length(each[1].steps[0])))[1].checked()
    name = technique_name(technique)
    raise ExplainerError(Message("classroom.error.no_position", technique=name, size=size))


def variant_page(words: Language, example: Exhibit, title: str) -> Document:
    scene, rules = example.scene, example.position.geometry.rules
    when, *mistakes = map(Prose, words.sections(scene.step.technique))
    panel = step_panel(words, scene, example.givens, words.say("classroom.example.question"))
    reading = [words.notation, Message("variants.reading.sees")]
    reading += [Message(f"variants.reading.{kind}") for kind in rules.kinds]
    key: list[Block] = [
        Heading(words.say("classroom.example.reading"), 2),
        Paragraph(words.paragraph(reading)),
        mark_key(words, scene.geometry, [tell(scene).marks]),
        Paragraph(words.say("walkthrough.key.text_marks"), "text-only"),
    ]
    body: list[Block] = [
        Heading(title),
        Paragraph(words.idea(scene.step.technique), "lead"),
        when,
        Paragraph(words.paragraph([Message("classroom.example.rules"), *rules_in_words(rules)])),
        fitted(panel),
        *mistakes,
        Group(key, "together reading"),
    ]
    return Document(title, words.code, [Group(body, "handout")], stylesheets=STYLES)
