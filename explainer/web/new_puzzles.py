"""The dialog "New puzzle"."""

from explainer.jobs.generate import GenerateOptions, Generation
from explainer.web.answers import Reply, answer
from explainer.web.boards import board_record
from explainer.web.choices import CLASSIC_KIND, new_puzzles
from explainer.web.request import JobRequest


def generate(request: JobRequest) -> Reply:
    kind = request.choice("kind", new_puzzles())
    size = request.size(sorted(new_puzzles()[kind], reverse=True))
    band = request.choice("level", new_puzzles()[kind][size])
    variant = [] if kind == CLASSIC_KIND else [kind]
    generation = Generation(GenerateOptions(band=band, size=size, variant=variant))
    found = list(generation)
    generation.check_complete()
    board = board_record(found[0].puzzle)
    return answer("ready", request.words.say("web.answer.new"), board=board)
