"""Time for new puzzles, lesson packs, a quiz and whole terms: python -m benchmarks.classroom

Each figure is the CPU time of the whole command, start-up included. It needs no data, and accepts
a data folder only so that all benchmarks can be run alike. qqwing is measured if it is installed.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
from statistics import median

from benchmarks.measuring import classic
from explainer.model.fingerprint import fingerprint
from explainer.solving.counting import count_solutions
from explainer.solving.following import needs

SEEDS = range(1, 6)
AGES = (8, 14)
PROGRAM = [sys.executable, "-m", "explainer"]
OTHER_LESSONS = ["rules --size 4", "hidden-single --size 4", "x-wing", "jellyfish", "forcing-chain"]
OTHER_LESSONS += ["cage-combinations --size 4", "rule-of-45 --size 6", "innies-outies"]


def timed(command: list[str]) -> tuple[float, str]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return used() - start, output


def needing_hidden_pair(grids: list[str]) -> int:
    """How many, not counting disguises of one another."""
    unique = (grid for grid in grids if count_solutions(*classic(grid)).verdict == "unique")
    return len(
        {fingerprint(*classic(grid)) for grid in unique if needs(*classic(grid), "hidden-pair")}
    )


def report(name: str, seconds: list[float], target: int) -> None:
    verdict = "met" if max(seconds) <= target else "MISSED"
    spread = f"median {median(seconds):.1f} s, worst {max(seconds):.1f} s of {len(seconds)} seeds"
    print(f"{name}: {spread}; target {target} s {verdict}", flush=True)


def main() -> None:
    command = [*PROGRAM, "generate", "--technique", "hidden-pair", "--count", "10", "--seed"]
    runs = [timed([*command, str(seed)]) for seed in SEEDS]
    report("ten hidden-pair puzzles", [seconds for seconds, _ in runs], 10)
    print("  distinct and verified:", [needing_hidden_pair(out.split()) for _, out in runs])
    if shutil.which("qqwing"):
        peer = ["qqwing", "--generate", "50", "--difficulty", "intermediate", "--one-line"]
        seconds, output = timed(peer)
        found = needing_hidden_pair(output.split())
        print(f"  qqwing, 50 intermediate puzzles: {seconds:.1f} s, {found} need a hidden pair")
    with tempfile.TemporaryDirectory() as folder:
        for lesson, seeds in [("hidden-pair", SEEDS), *((each, [1]) for each in OTHER_LESSONS)]:
            command = [*PROGRAM, "lesson", *lesson.split(), "--pupils", "28", "-o", folder]
            seconds = [timed([*command, "--seed", str(seed)])[0] for seed in seeds]
            report(f"pack for 28, {lesson}", seconds, 20)
        common = ["--pupils", "28", "--seed", "1", "-o", folder]
        report("quiz for 28, basic", [timed([*PROGRAM, "quiz", *common])[0]], 20)
        for age in AGES:
            command = [*PROGRAM, "course", "--weeks", "10", "--age", str(age), *common]
            report(f"ten weeks for 28, age {age}", [timed(command)[0]], 90)


if __name__ == "__main__":
    main()
