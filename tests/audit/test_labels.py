from random import Random
from unittest.mock import ANY

import pytest

from explainer.auditing.labels import MOST_LABELS, Labels
from explainer.auditing.spread import Hardness
from explainer.reports.audit.label_notes import label_faults


def tallied(entries):
    labels = Labels()
    for source, label, rating, effort in entries:
        labels.add(source, label, Hardness.of(rating, effort, 0))
    return labels


def strays(*entries):
    """Entries are (source, label, rating, effort). Gives (label, rating, effort, suggestion)."""
    labels = tallied(entries)
    return [
        (label, rating, effort, misfit.suggestion)
        for source, label, rating, effort in entries
        if (misfit := labels.misfit(source, label, Hardness.of(rating, effort, 0)))
    ]


def group(label, ratings, effort, count=20, source="a"):
    return [
        (source, label, ratings[i % len(ratings)], effort * (0.8 + 0.4 * i / count))
        for i in range(count)
    ]


EASY, HARD = group("Easy", [1.2, 1.5], 1), group("Hard", [2.6, 3.0, 3.4, 4.2], 4)


def test_a_consistent_book_has_no_stray():
    assert strays(*EASY, *HARD) == []


def test_strays_are_found_both_ways_whatever_the_case_of_the_label():
    found = strays(*EASY, *HARD, ("a", " EASY", 4.2, 4), ("a", "hard", 1.2, 1))
    assert found == [(" EASY", 4.2, 4, "Hard"), ("hard", 1.2, 1, "Easy")]


def test_the_nearest_label_is_named():
    book = [*EASY, *HARD, *group("Evil", [6.6, 7.2], 20), ("a", "Easy", 7.0, 19)]
    assert strays(*book, ("a", "Easy", None, 90)) == [
        ("Easy", 7.0, 19, "Evil"),
        ("Easy", None, 90, "Evil"),
    ]


def test_several_strays_do_not_hide_each_other():
    assert len(strays(*EASY, *HARD, *[("a", "Easy", 3.4, 4)] * 5)) == 5


def test_a_small_book_is_checked_too():
    book = [*group("Easy", [1.2], 1, 3), *group("Hard", [4.2], 4, 4), ("a", "Easy", 4.2, 4)]
    assert strays(*book) == [("Easy", 4.2, 4, "Hard")]


def test_a_book_graded_by_time_alone():
    book = [*group("1", [1.2, 1.5], 1), *group("2", [1.2, 1.5], 3), ("a", "1", 1.2, 3.1)]
    assert strays(*book) == [("1", 1.2, 3.1, "2")]


def test_one_measure_can_clear_a_puzzle():
    small = [*group("Easy", [1.2], 1, 3), *group("Hard", [3.0], 4, 3)]  # too small for a limit
    assert strays(*small, ("a", "Easy", 1.2, 4), ("a", "Hard", 1.2, 4)) == []


def test_a_measure_that_parts_the_labels_poorly_clears_nothing():
    slow = group("Hard", [2.6, 3.0], 1.3)
    assert strays(*EASY, *slow, ("a", "Easy", 3.0, 1)) == [("Easy", 3.0, 1, "Hard")]


def test_each_file_keeps_its_own_scale():
    tougher = [*group("Easy", [3.0, 3.4], 4, 5, "b"), *group("Hard", [7.0], 20, 5, "b")]
    assert strays(*EASY, *HARD, *tougher) == []


def test_files_with_one_label_each_are_compared_together():
    book = [*EASY, *group("Hard", [3.0, 3.4], 4, source="b"), ("b", "Hard", 1.2, 1)]
    assert strays(*book) == [("Hard", 1.2, 1, "Easy")]


def test_labels_that_overlap_raise_few_alarms():
    random = Random(0)
    book = [
        ("a", label, random.choice([1.2, 1.5, 2.0, 2.3]), random.lognormvariate(centre, 0.3))
        for label, centre in (("Easy", 0), ("Medium", 0.3), ("Hard", 0.6))
        for _ in range(300)
    ]
    assert len(strays(*book)) < 0.02 * len(book)


def test_remarks_are_not_grades_and_do_not_pile_up():
    labels = tallied(("a", f"remark {number}", 1.2, 1) for number in range(3 * MOST_LABELS))
    [scale] = labels.scales
    assert (scale.groups, len(scale.rare), labels.past_most) == ([], MOST_LABELS, 2 * MOST_LABELS)


def by_effort(count, swapped, noise=0.0):
    """Half are Easy and half Hard, by effort as a noisy judge sees it."""
    random = Random(count)
    efforts = [round(random.lognormvariate(0, 0.4), 2) for _ in range(count)]
    efforts.sort(key=lambda effort: effort * random.lognormvariate(0, noise))
    wrong = {
        start + place
        for start in (0, count // 2)
        for place in random.sample(range(count // 2), swapped)
    }
    return [
        ("a", "Easy" if (place < count // 2) != (place in wrong) else "Hard", 1.2, effort)
        for place, effort in enumerate(efforts)
    ]


@pytest.mark.parametrize("swapped", [4, 20, 60, 140, 200])
def test_a_sharp_line_shows_through_any_number_of_swaps(swapped):
    assert abs(len(strays(*by_effort(400, swapped))) - 2 * swapped) <= 4


def test_labels_that_shade_into_each_other_get_no_line():
    book = by_effort(400, 0, noise=0.2)
    assert [each.ceiling for each in tallied(book).scales[0].groups] == [None, None]
    assert len(strays(*book)) < 0.03 * len(book)


@pytest.mark.parametrize("swapped", range(80, 130, 10))
def test_where_swaps_hide_the_line_the_labels_themselves_are_a_fault(swapped):
    [fault] = label_faults(tallied(by_effort(400, swapped)))
    assert fault.key in ("audit.doubt.mixed", "audit.doubt.reversed")


def test_a_line_is_found_in_more_puzzles_than_are_kept():
    assert 400 <= len(strays(*by_effort(6000, 200))) < 430


def test_a_misspelt_label_does_not_hide_the_line_beside_it():
    book = [*by_effort(400, 20), *group("Eazy", [1.2], 0.95, 5)]
    assert len([each for each in strays(*book) if each[0] != "Eazy"]) >= 38


@pytest.mark.parametrize("label", ["Easy", "Level 1"])
@pytest.mark.parametrize("count", [1, 50])
def test_the_only_label_has_strays_too(label, count):
    book = [*group(label, [1.2, 1.2, 1.5, 2.0, 2.3], 1, 199), *[("a", label, 7.2, 20)] * count]
    assert strays(*book) == [(label, 7.2, 20, "diabolical")] * count


def test_easy_is_never_diabolical_however_gradual_the_way_there():
    ratings = [1.2] * 9 + [2.0, 2.6, 3.4, 4.2, 4.6, 5.2]
    assert strays(*group("Easy", ratings, 1, 15)) == [("Easy", 5.2, ANY, "diabolical")]
    assert strays(*group("Level 1", ratings, 1, 15)) == []


def test_the_hardest_label_has_no_upper_end():
    assert strays(*EASY, *group("Hard", [2.0, 2.0, 2.3, 7.2], 4)) == []
