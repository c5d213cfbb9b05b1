"""Sorting millions of people by score, in little more memory than the result takes.

Numbers sort several times quicker than rows, so each person becomes one integer: the 63 bits of the key's
size, then a bit for the diagnosis. The key's sign shows in which end of the array the person is put.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Mask = NDArray[np.bool_]
_People = NDArray[np.uint64]

# Small enough for the processor's cache, so that millions of values need no large temporary arrays.
STRETCH = 1 << 16
_EVERY_BIT = ~np.uint64(0)


def sort_keys(scores: Scores, higher_is_positive: bool, out: Scores | None = None) -> Scores:
    """Numbers that sort the most suspicious first, with no -0. Applied twice, it gives the scores back."""
    return (np.subtract if higher_is_positive else np.add)(0.0, scores, out=out)


def running_counts(
    scores: Scores, present: Mask, higher_is_positive: bool
) -> tuple[Scores, NDArray[np.int32], NDArray[np.int32]]:
    """Each distinct score but NaN, most suspicious first, with the cases and the non-cases up to it."""
    people = np.empty(len(scores), np.uint64)
    values = people.view(np.float64)  # they take the place of the people already counted
    tp, fp = counts = np.empty((2, len(scores)), np.int32)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(counts.fill, 0)  # the system is slow to hand over new memory, so that starts now
        sides = _pack(scores, present, higher_is_positive, people)
    distinct = cases = everyone = 0
    for keys, is_case, ends in _in_order(*sides):
        found = slice(distinct, distinct + len(ends))
        running = is_case.cumsum()
        tp[found] = running.take(ends) + cases
        fp[found] = ends + (everyone + 1) - tp[found]
        sort_keys(keys.take(ends), higher_is_positive, out=values[found])
        distinct, cases, everyone = found.stop, cases + running[-1], everyone + len(running)
    if 2 * distinct < len(scores):  # a few ratings should not hold on to every row's room
        return values[:distinct].copy(), tp[:distinct].copy(), fp[:distinct].copy()
    return values[:distinct], tp[:distinct], fp[:distinct]


def _pack(scores: Scores, present: Mask, higher_is_positive: bool, room: _People) -> tuple[_People, _People]:
    """Those with a negative key, its bits inverted so that the largest sorts first, and the others."""
    front, back = 0, len(room)
    for start in range(0, len(scores), STRETCH):
        keys = sort_keys(scores[start : start + STRETCH], higher_is_positive)
        people = keys.view(np.uint64) << 1 | present[start : start + STRETCH]
        negative, others = people.compress(keys < 0), people.compress(keys >= 0)
        room[front : front + len(negative)] = negative ^ (_EVERY_BIT << 1)
        room[back - len(others) : back] = others
        front, back = front + len(negative), back - len(others)
    return room[:front], room[back:]


def _in_order(
    negative: _People, others: _People
) -> Iterator[tuple[Scores, NDArray[np.int64], NDArray[np.intp]]]:
    """For a stretch of people: their keys, 1 for each case, and where each run of equal keys ends."""
    for people, inverted in ((negative, _EVERY_BIT), (others, np.uint64(0))):
        people.sort()
        for start in range(0, len(people), STRETCH):
            is_case = people[start : start + STRETCH] & 1
            keys = (people[start : start + STRETCH + 1] >> 1) ^ inverted  # one more, as a run may go on
            last = np.ones(len(is_case), np.bool_)
            np.not_equal(keys[:-1], keys[1:], out=last[: len(keys) - 1])
            yield keys.view(np.float64), is_case.view(np.int64), np.flatnonzero(last)
