"""Formats that hold many puzzles in one file."""

import json
from collections.abc import Sequence
from xml.etree import ElementTree

from explainer.model.geometry import BLANK
from explainer.rendering.formats import SCHEMA, json_line
from explainer.rendering.plain import printable
from explainer.writers.entry import ExportedPuzzle
from explainer.writers.spreadsheet import csv_file, csv_line, xlsx_file

_MISREAD_STARTS = ("#", "//", "<", '"')
"""In a plain line these open a comment, XML or a quotation. Under a header they are safe."""


def write_text(entries: Sequence[ExportedPuzzle]) -> bytes:
    if any(each.rules for each in entries):  # only JSON has room for them on one line
        return b"".join(json_line({**_names(each), "rules": each.rules}) for each in entries)
    rows = [(each.puzzle.id, each.puzzle.givens, each.puzzle.label) for each in entries]
    if any(text and text.startswith(_MISREAD_STARTS) for row in rows for text in row):
        table = [("puzzle", "id", "label"), *((grid, id, label) for id, grid, label in rows)]
        return b"".join(csv_line(row, "\t") for row in table)
    return "".join("\t".join(map(printable, filter(None, row))) + "\n" for row in rows).encode()


def write_sdm(entries: Sequence[ExportedPuzzle]) -> bytes:
    return "".join(f"{_with_zeros(each)}\n" for each in entries).encode()


def write_json(entries: Sequence[ExportedPuzzle]) -> bytes:
    records = (
        {**_fields(each), "columns": dict(each.puzzle.columns), **each.more_fields}
        for each in entries
    )
    return b"".join(map(json_line, records))


def write_csv(entries: Sequence[ExportedPuzzle]) -> bytes:
    return csv_file(*_table(entries))


def write_xlsx(entries: Sequence[ExportedPuzzle]) -> bytes:
    return xlsx_file(*_table(entries))


def write_opensudoku(entries: Sequence[ExportedPuzzle]) -> bytes:
    root = ElementTree.Element("opensudoku")
    ElementTree.SubElement(root, "name").text = "Sudoku"
    if label := shared_label(entries):
        ElementTree.SubElement(root, "level").text = printable(label)
    for each in entries:
        ElementTree.SubElement(root, "game", data=_with_zeros(each))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def shared_label(entries: Sequence[ExportedPuzzle]) -> str | None:
    labels = {each.puzzle.label for each in entries}
    return labels.pop() if len(labels) == 1 else None


def _with_zeros(entry: ExportedPuzzle) -> str:
    return entry.puzzle.givens.replace(BLANK, "0")


def _names(entry: ExportedPuzzle) -> dict[str, object]:
    return {"id": entry.puzzle.id, "label": entry.puzzle.label, "puzzle": entry.puzzle.givens}


def _fields(entry: ExportedPuzzle) -> dict[str, object]:
    return {**_names(entry), "solution": entry.solution, **entry.measures}


def _table(entries: Sequence[ExportedPuzzle]) -> tuple[list[str], list[list[object]]]:
    """The column `schema` tells a reader that the measures are ours, and not labels."""
    with_rules = any(each.rules for each in entries)
    own = ["schema", *_fields(entries[0]), *["rules"] * with_rules]
    reserved = {*own, "verdict"}  # that name marks an audit's table
    others = list(dict.fromkeys(name for each in entries for name, _ in each.puzzle.columns))
    head = own + [f"columns.{name}" if name.lower() in reserved else name for name in others]
    return head, [
        [
            SCHEMA,
            *_fields(each).values(),
            *[json.dumps(each.rules or {})] * with_rules,
            *map(dict(each.puzzle.columns).get, others),
        ]
        for each in entries
    ]
