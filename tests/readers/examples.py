"""The puzzles that the readers' tests share, and what reading a file of them gives."""

from explainer.errors import ExplainerError, Unreadable
from explainer.readers import read_bytes, read_text
from explainer.wording import language
from tests.readers.writers import numbers

A = "5.8...2....6.9..3..2.....69.....57....59.8.........18..1.83...2....21378.....6.1."
B = "..826.7...2.4.9....95......57..4.6.....8......46.....1....154........5..2.7....8."
SOLVED_A = "598367241146592837723184569281645793375918426964273185417839652659421378832756914"
SOLVED_B = "418263759723459816695187324572941638931876245846532971389715462164328597257694183"
FOUR = "1.....2..3.....4"
SIX = "1..4...5...32..5...6...23..6...4...5"
ZEROS_A, ZEROS_B = A.replace(".", "0"), B.replace(".", "0")
NO_TOP = "." * 9 + A[9:]
LATE = "." * 9 + SOLVED_A[9:]
NO_END = A[:72] + "." * 9
LOST_ROW = SOLVED_A[:9] + SOLVED_A[18:] + "." * 9
HOLLOW = A[:27] + "." * 9 + A[36:]
TYPO = NO_TOP[:9] + "9" + NO_TOP[10:]
COUNTED = (SOLVED_A[:9] + A[9:]).translate(str.maketrans(SOLVED_A[:9], "123456789"))
COUNTING = "123456789" + "." * 63 + ".1.....9."
LARGE = [["."] * n + ["A", "1", "G"] + ["."] * (13 - n) for n in [*range(14), 0, 1]]
LARGE_CSV = "\n".join(map(",".join, LARGE)).replace("A", "10").replace("G", "16")


def read(content):
    return list(read_bytes(content) if isinstance(content, bytes) else read_text(content))


def results(content):
    try:
        found = read(content)
    except ExplainerError as error:
        return [str(error)]
    return [language()(i.message) if isinstance(i, Unreadable) else i.givens for i in found]


def assert_matches(content, expected):
    """A grid must be equal; a message must hold the expected words."""
    found = results(content)
    assert len(found) == len(expected), found
    for result, wanted in zip(found, expected, strict=True):
        assert result == wanted or (" " in result and wanted in result)


def block(grid, left=0):
    return [[None] * left + row for row in numbers(grid, None)]
