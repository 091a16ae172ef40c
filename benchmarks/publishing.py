"""Time for new puzzles and for books: python -m benchmarks.publishing DATA_FOLDER

Each figure is the CPU time of the whole command, with its start-up, on one core.
With --every-technique, it asks instead for fifty puzzles of each technique, which takes long.
With --variants, it asks for five 9×9 puzzles of each variant.
"""

import argparse
import json
import os
import re
import statistics
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pypdfium2

import explainer
from benchmarks.measuring import classic, grids, report, run
from explainer.model.rules import VARIANTS
from explainer.solving.following import needs
from explainer.solving.ladder import RANK

SEEDS = range(1, 6)


def newspaper_easy() -> None:
    flags = ("--clues", 38, "--effort", "0.55..0.65", "--count", 10)
    runs = [run("generate", *flags, "--seed", seed) for seed in SEEDS]
    rows = explainer.audit("".join(each.out for each in runs))
    right = sum(r.clues == 38 and 0.55 <= r.effort <= 0.65 and not r.duplicate_of for r in rows)
    worst = max(each.seconds for each in runs)
    report("ten newspaper easies, worst of 5 seeds", worst, 3, f"{right} of 50 distinct and right")


def with_technique(name: str, count: int, seeds: range) -> None:
    flags = ("--technique", name, "--count", count, "--format", "json")
    runs = [run("generate", *flags, "--seed", seed) for seed in seeds]
    records = [json.loads(line) for each in runs for line in each.out.splitlines()]
    right = (each["puzzle"] for each in records if needs(*classic(each["puzzle"]), name))
    print(
        f"{name}: {len(set(map(explainer.fingerprint, right)))} of {count * len(seeds)} distinct",
        f"and right, {dict(Counter(each['origin'] for each in records))},",
        f"worst {max(each.seconds for each in runs):.1f} s, exit {max(r.code for r in runs)}",
        flush=True,
    )


def variants(kinds: str, *flags: str) -> None:
    runs = [run("generate", "--variant", kinds, *flags, "--count", 5, "--seed", s) for s in SEEDS]
    rows = list(explainer.audit("".join(each.out for each in runs).encode()))
    right = sum(r.verdict == "unique" and r.hardest != "guess" and not r.duplicate_of for r in rows)
    alone = sum(len(cage["cells"]) == 1 for row in rows for cage in row.rules["cages"])
    print(
        f"{kinds} {' '.join(flags)}: {right} of {5 * len(SEEDS)} distinct and right,",
        f"{alone} cages of one cell, worst {max(each.seconds for each in runs):.1f} s",
        flush=True,
    )


def book(name: str, puzzles: list[str], *flags: str, at_most: float | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "puzzles.txt"), Path(folder, "book.pdf")
        source.write_text("\n".join(puzzles))
        _, code, seconds, megabytes, _ = run("book", source, "-o", target, *flags)
        pdf = pypdfium2.PdfDocument(target.read_bytes())
    text = " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pdf)
    hints = Counter(re.findall(r"Hint on page (\d+)", text))
    detail = (
        f"exit {code}, {megabytes:.0f} MB, {len(pdf)} pages, "
        f"{hints.total()} hints at {statistics.median(hints.values()):.0f} a page"
    )
    if at_most:
        report(name, seconds, at_most, detail)
    else:
        print(f"{name}: {seconds:.3g} {detail}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every-technique", action="store_true")
    parser.add_argument("--variants", action="store_true")
    arguments = parser.parse_args()
    if arguments.variants:
        for kind in VARIANTS:
            variants(kind)
            variants(kind, "--band", "hard")
        return
    if arguments.every_technique:
        for name in RANK:
            with_technique(name, 50, SEEDS[:1])
        return
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # no worker's time goes uncounted
    newspaper_easy()
    with_technique("swordfish", 6, SEEDS)
    easy, hard = (grids(arguments.data / name) for name in ("easy300.txt", "hard100.txt"))
    mixed = easy[-90:] + hard[-30:]
    book("book of 120", mixed, at_most=20)
    book("book of 120, large print", mixed, "--large-print", at_most=20)
    rated = Random(1).sample(grids(arguments.data / "rated.tsv"), 1000)
    book("book of 1,000", rated)


if __name__ == "__main__":
    main()
