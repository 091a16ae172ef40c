"""explainer techniques"""

import argparse

from explainer.classroom.handout import ladder_page, lesson_title, set_of, technique_page
from explainer.classroom.material import for_page
from explainer.cli.options import add_output_options, add_size
from explainer.cli.output import Output
from explainer.rendering.steps import step_record
from explainer.solving.ladder import RANK, SETS, technique_named
from explainer.wording import Language, language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a technique, or a set to list")
    add_size(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    words, output = language(arguments.lang), Output.from_arguments(arguments)
    asked = "all" if arguments.name is None else arguments.name
    if ladder := SETS.get(asked.lower()):
        names = [technique.name for technique in ladder]
        if output.format == "json":
            output.write_records(_record(words, name) for name in names)
        else:
            title = arguments.title or words.say("classroom.ladder.title")
            output.write_document(ladder_page(words, names, title))
        return 0
    name = technique_named(asked).name
    material = for_page(name, arguments.size)
    if output.format == "json":
        example = material.example
        shown = {"puzzle": example.givens, "steps": [step_record(words, example.scene)]}
        output.write_records([{**_record(words, name), "lesson": words.lesson(name), **shown}])
    else:
        title = arguments.title or lesson_title(words, name)
        output.write_document(technique_page(words, material, title))
    return 0


def _record(words: Language, name: str) -> dict[str, object]:
    return {
        "technique": name,
        "rank": RANK[name] + 1,
        "set": set_of(name),
        "title": lesson_title(words, name),
        "summary": words.say(f"classroom.summary.{name}"),
    }
