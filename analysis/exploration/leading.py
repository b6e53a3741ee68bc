"""The first pick of `Ranker` for every user of a population, compiled."""

import numba
import numpy as np

from twixonomy.analysis.exploration.ranking import Ranker
from twixonomy.analysis.exploration.spreading import surprise
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.analysis.workers import run_tasks

_USERS_PER_TASK = 4096
_surprise = numba.njit()(surprise)


def leading(ranker: Ranker, pages: Ragged) -> Integers:
    """The best category for each row of pages, or -1."""
    firsts = range(0, len(pages.starts), _USERS_PER_TASK)
    tasks = [pages._replace(starts=pages.starts[i : i + _USERS_PER_TASK + 1]) for i in firsts]
    return np.concatenate(list(run_tasks(_task, ranker, tasks)))


def _task(ranker: Ranker, pages: Ragged) -> Integers:
    step, height = ranker.ladder
    graph = (step.indptr, step.indices, step.data, height)
    best: Integers = _leading(*pages, *graph, ranker.baseline, ranker.is_named, ranker.alphabetical)
    return best


@numba.njit(cache=True, nogil=True)
def _leading(starts, pages, rows, parents, parts, height, baseline, is_named, alphabetical):  # type: ignore[no-untyped-def]
    best = np.full(len(starts) - 1, -1)
    sums, weights = np.zeros((len(baseline), 2)), np.empty(len(baseline))
    seen, arriving = sums[:, 0], sums[:, 1]  # side by side, since memory is the limit
    reached, front, higher = np.empty((3, len(baseline)), np.int32)
    for user in range(len(best)):
        follows = width = starts[user + 1] - starts[user]
        front[:width], weights[:width] = pages[starts[user] : starts[user + 1]], 1.0
        count = 0
        for _ in range(height):
            found = 0
            for place in range(width):
                for edge in range(rows[front[place]], rows[front[place] + 1]):
                    if arriving[parents[edge]] == 0:
                        higher[found] = parents[edge]
                        found += 1
                    arriving[parents[edge]] += weights[place] * parts[edge]
            front, higher, width = higher, front, found
            for place in range(width):
                node = front[place]
                if seen[node] == 0:
                    reached[count] = node
                    count += 1
                seen[node] += arriving[node]
                weights[place], arriving[node] = arriving[node], 0.0
        highest = np.float32(0)
        for node in reached[:count]:
            weight, seen[node] = seen[node], 0.0
            if weight <= 0.5 and highest > 1e-6:  # most nodes: too light to stand out
                continue
            score = np.float32(_surprise(weight, follows * baseline[node], 1.0))
            is_first = score == highest and alphabetical[node] < alphabetical[best[user]]
            if (score > highest or is_first) and is_named[node]:
                highest, best[user] = score, node
    return best
