"""Takes screenshots: python -m benchmarks.picture_sets.screenshots FOLDER SEED

It needs Debian's chromium, xvfb, xdotool, imagemagick, sgt-puzzles, gnome-sudoku, ksudoku and
fltk1.3-games.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.picture_sets.games import game, write_truth
from benchmarks.picture_sets.themes import THEMES, page
from benchmarks.web import serving
from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle

Shots = Iterator[tuple[str, Puzzle]]


def in_browser(folder: Path, random: Random) -> Shots:
    with serving() as port, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in [*THEMES, "page"]:
            for number in range(6 if name == "page" else 4):
                puzzle = game(random, random.choice((9, 9, 9, 9, 6, 4)), number % 2 == 1)
                width, scale = random.choice(((390, 3), (360, 2), (412, 1), (640, 1)))
                viewport = {"width": width, "height": 850}
                if name == "page" and number < 3:
                    viewport, scale = {"width": 1280, "height": 900}, 1
                tab = browser.new_page(viewport=viewport, device_scale_factor=scale)
                if name == "page":
                    tab.goto(
                        f"http://127.0.0.1:{port}/#{_address(puzzle)}", wait_until="networkidle"
                    )
                else:
                    tab.set_content(page(puzzle, THEMES[name], random, width))
                file = f"{name}-{number}.{'jpg' if number == 2 else 'png'}"
                tab.screenshot(path=folder / file)
                tab.close()
                yield file, puzzle


def _address(puzzle: Puzzle) -> str:
    marks = "-".join(f"{cell}.{own}" for cell, own in enumerate(puzzle.marks, 1) if own)
    parts = {"givens": puzzle.givens, "entries": puzzle.entries}
    grids = [f"{key}={grid.replace(BLANK, '0')}" for key, grid in parts.items() if grid]
    return "&".join([*grids, *[f"marks={marks}"] * bool(marks), "v=1"])


def solo(puzzle: Puzzle, home: Path) -> list[str]:
    size, shape = puzzle.size, f"{puzzle.rules.box_height}x{puzzle.rules.box_width}"
    moves = [
        f"{kind}{cell % size},{cell // size},{digit}"
        for kind, cells in (("R", puzzle.entries), ("P", puzzle.marks))
        for cell, digits in enumerate(cells)
        for digit in digits.strip(BLANK)
    ]
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *(("VERSION", "1"), ("GAME", "Solo"), ("PARAMS", shape), ("CPARAMS", shape)),
        ("DESC", "_".join(puzzle.givens).replace(BLANK, "a")),
        *((name, str(len(moves) + 1)) for name in ("NSTATES", "STATEPOS")),
        *(("MOVE", move) for move in moves),
    ]
    (home / "game").write_text("".join(f"{k:8}:{len(v)}:{v}\n" for k, v in fields))
    return ["/usr/games/sgt-solo", str(home / "game")]


def gnome(puzzle: Puzzle, home: Path) -> list[str]:
    cells = [
        {
            "position": divmod(cell, 9),
            "value": int(digit.replace(BLANK, "0")),
            "fixed": puzzle.givens[cell] != BLANK,
            "earmarks": [int(mark) for mark in puzzle.marks[cell]] if puzzle.marks else [],
        }
        for cell, digit in enumerate(puzzle.filled)
    ]
    saved = home / ".local/share/gnome-sudoku/savefile"
    saved.parent.mkdir(parents=True)
    saved.write_text(
        json.dumps({"difficulty_category": "Easy", "time_elapsed": 9.5, "cells": cells})
    )
    return ["/usr/games/gnome-sudoku"]


def ksudoku(puzzle: Puzzle, home: Path) -> list[str]:
    letters = str.maketrans(".123456789", "_bcdefghij")
    givens, entries, solution = (
        "".join(grid[column::9] for column in range(9))  # It counts cells down the columns.
        for grid in (puzzle.givens, puzzle.entries, str(puzzle.claimed_solution))
    )
    moves = "".join(
        f'<simple-event index="{cell}" value="{digit}"/>'
        for cell, digit in enumerate(entries)
        if digit != BLANK
    )
    (home / "game.xml").write_text(
        '<!DOCTYPE ksudoku><ksudoku><game had-help="0" msecs-elapsed="900"><puzzle>'
        '<graph order="9" type="sudoku" specific-type="Plain"/>'
        f"<values>{givens.translate(letters)}</values>"
        f"<solution>{solution.translate(letters)}</solution>"
        f"</puzzle><history>{moves}</history></game></ksudoku>"
    )
    return ["/usr/games/ksudoku", "-qwindowgeometry", "900x700", str(home / "game.xml")]


def fltk(puzzle: Puzzle, home: Path) -> list[str]:
    lines = ["; FLTK preferences file format 1.0", "; vendor: fltk.org", "; application: sudoku"]
    lines.append("[.]")
    for cell, digit in enumerate(puzzle.filled.replace(BLANK, "0")):
        at = f"{cell // 9}.{cell % 9}"
        lines += [f"value{at}:{str(puzzle.claimed_solution)[cell]}", f"state{at}:{digit}"]
        lines.append(f"readonly{at}:{int(puzzle.givens[cell] != BLANK)}")
        marks = puzzle.marks[cell] if puzzle.marks else ""
        lines += [f"test{index}{at}:{mark}" for index, mark in enumerate(marks)]
    saved = home / ".fltk/fltk.org/sudoku.prefs"
    saved.parent.mkdir(parents=True)
    saved.write_text("\n".join(lines) + "\n")
    return ["/usr/games/flsudoku"]


def on_desktop(folder: Path, random: Random) -> Shots:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x850x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            for program in (solo, gnome, ksudoku, fltk):
                for number in range(4):
                    size = (9, 9, 6, 4)[number] if program is solo else 9
                    puzzle = game(random, size, number % 2 == 1)
                    file = f"{program.__name__}-{number}.png"
                    theme = "Adwaita:dark" if number > 1 else "Adwaita"
                    with tempfile.TemporaryDirectory() as home:
                        own = {"HOME": home, "DISPLAY": display, "GTK_THEME": theme}
                        pointer = [str(random.randint(200, 400)) for _ in "xy"]
                        _shoot(program(puzzle, Path(home)), own, folder / file, pointer)
                    yield file, puzzle
        finally:
            screen.terminate()


def _shoot(command: list[str], own: dict[str, str], path: Path, pointer: list[str]) -> None:
    quiet = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1", "GSK_RENDERER": "cairo"}
    environment = {"PATH": os.environ["PATH"], **quiet, **own}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as program:
        time.sleep(6)
        subprocess.run(
            ["xdotool", "mousemove", *pointer, "sleep", "1"], env=environment, check=True
        )
        subprocess.run(["import", "-window", "root", path], env=environment, check=True)
        program.kill()


def shrunk(folder: Path, shots: dict[str, Puzzle], copies: str, side: int) -> Shots:
    """Copies such as a chat program makes."""
    for file, puzzle in shots.items():
        image, name = Image.open(folder / file).convert("RGB"), f"{Path(file).stem}.jpg"
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        image.save(folder / copies / name, quality=75)
        yield name, puzzle


def main() -> None:
    folder, random = Path(sys.argv[1]), Random(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    shots = dict([*in_browser(folder, random), *on_desktop(folder, random)])
    write_truth(folder, shots)
    for copies, side in (("small", 480), ("tiny", 320)):
        (folder / copies).mkdir(exist_ok=True)
        write_truth(folder / copies, dict(shrunk(folder, shots, copies, side)))


if __name__ == "__main__":
    main()
