"""Makes interest vectors, by a breadth-first search for 64 users at once.

During the search a node has a word with a bit for each user. The result is turned round: a user's
nodes at one level are entries (word, mask), where bit b of the mask stands for node 64 * word + b.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from twixonomy.analysis.semantics.lanes import count_bits, kernel, lowest_bit, transpose
from twixonomy.analysis.semantics.profiles import Profiles
from twixonomy.analysis.semantics.ragged import Integers, Ragged

Bits = NDArray[np.int64]
Unsigned = NDArray[np.uint32]  # as indexes they spare numba its test for negative ones

_ARRIVED, _DONE = np.arange(2)  # as plain ints, each would compile its own copy of a kernel


class Vectors(NamedTuple):
    spans: NDArray[np.int64]  # [user, level] -> first entry, end of entries, number of nodes
    words: Unsigned
    masks: Bits

    @property
    def counts(self) -> NDArray[np.int64]:
        """The number of nodes of each user at each level."""
        return self.spans[:, :, 2]

    def nodes(self, levels: slice = slice(None)) -> Ragged:
        """Each user's nodes at these levels."""
        spans = np.ascontiguousarray(self.spans[:, levels])
        lengths = spans[:, :, 2].sum(axis=1)
        nodes = np.empty(lengths.sum(), np.int32)
        _list_nodes(spans.reshape(-1, 3), self.words, self.masks, nodes)
        return Ragged.of_lengths(lengths, nodes)


class Walker:
    """One thread's working memory. Each call of `vectors` overwrites the last one's result."""

    def __init__(self, profiles: Profiles, max_level: int) -> None:
        self.level_count = max_level + 1
        self.word_count = words = len(profiles.parents.starts) // 64 + 1
        self._parents = profiles.parents.starts, profiles.parents.items.view(np.uint32)
        self._fixed = np.zeros((0, words), np.int64)
        if profiles.fixed_levels is not None:
            padded = np.resize(profiles.fixed_levels, 64 * words)
            at_level = padded == np.arange(self.level_count)[:, None]
            self._fixed = np.packbits(at_level, axis=1, bitorder="little").view(np.int64)
        self._search = (
            np.zeros((64 * words, 2), np.int64),
            *np.zeros((2, words), np.int64),
            np.empty(64 * words + 1, np.uint32),
            np.empty(64 * words + 1, np.int64),
        )
        self._staging = np.empty((64, words | 1, 2), np.int64), *np.zeros((3, 64), np.int64)
        self._entries: tuple[NDArray[Any], NDArray[Any]]
        self._entries = np.empty(0, np.uint32), np.empty(0, np.int64)

    def vectors(self, pages: Ragged, users: Integers) -> Vectors:
        """The vectors of these rows of `pages`."""
        return self._run(pages, users, (0, np.zeros(0, np.int64)))

    def count(self, pages: Ragged, users: Integers, first_level: int, totals: Bits) -> None:
        """Add to each node's total the users who have it at `first_level` or higher."""
        self._run(pages, users, (first_level, totals))

    def _run(self, pages: Ragged, users: Integers, tally: tuple[int, Bits]) -> Vectors:
        spans = np.zeros((len(users), self.level_count, 3), np.int64)
        lists = pages.starts, pages.items.view(np.uint32), users.astype(np.uint32)
        room = 64 * self.word_count * self.level_count  # the most that 64 users can need
        memory = self._parents, self._fixed, self._search, self._staging
        done = used = 0
        while done < len(users):
            if len(self._entries[0]) < used + room:
                words, masks = (np.empty(2 * (used + room), old.dtype) for old in self._entries)
                words[:used], masks[:used] = (old[:used] for old in self._entries)
                self._entries = words, masks
            done, used = _walk(lists, memory, (spans, *self._entries), tally, done, used, room)
        return Vectors(spans, *self._entries)


@kernel
def _walk(
    lists: Any, memory: Any, out: Any, tally: Any, done: int, used: int, room: int
) -> tuple[int, int]:
    """Search from block after block of users, while the output has room."""
    (parents, fixed, search, staging), (first_counted, totals) = memory, tally
    starts, pages, users = lists
    _, touched, reached, nodes, masks = search
    spans = out[0]
    while done < len(users) and used + room <= len(out[1]):
        size = min(64, len(users) - done)
        for user in range(size):
            nodes[user], masks[user] = users[done + user], 1 << user
        _spread(starts, pages, search, size)
        if len(fixed):  # find all ancestors first, then deal them out by their own levels
            count = size
            while count:
                count = _gather(search)
                _spread(parents[0], parents[1], search, count)
            _clear(search, _DONE)
        for level in range(spans.shape[1]):
            if len(fixed):
                for word in range(len(touched)):
                    touched[word] = reached[word] & fixed[level, word]
            count = _gather(search)
            if not len(totals):
                used = _record(nodes, masks, count, staging, out, done, size, level, used)
            elif level >= first_counted:
                for i in range(count):
                    totals[nodes[i]] += count_bits(masks[i])
            if level + 1 < spans.shape[1] and not len(fixed):
                _spread(parents[0], parents[1], search, count)
        _clear(search, _ARRIVED)
        done += size
    return done, used


@kernel
def _spread(starts: Bits, targets: Unsigned, search: Any, count: int) -> None:
    """Pass the users at each node of the frontier on to the nodes in its row."""
    state, touched, _, nodes, masks = search
    for i in range(count):
        users = masks[i]
        for edge in range(starts[nodes[i]], starts[nodes[i] + 1]):
            target = targets[np.uint64(edge)]
            state[target, _ARRIVED] |= users
            touched[np.uint32(target >> 6)] |= 1 << (target & 63)


@kernel
def _gather(search: Any) -> int:
    """Make the next frontier, in order: the touched nodes that some user is new to."""
    state, touched, reached, nodes, masks = search
    count = 0
    for word in range(len(touched)):
        bits = touched[word]
        if bits:
            reached[word] |= bits
            touched[word] = 0
            while bits:
                node = np.uint32(64 * word + lowest_bit(bits))
                bits &= bits - 1
                users = state[node, _ARRIVED] & ~state[node, _DONE]
                state[node, _DONE] |= users
                nodes[count], masks[count] = node, users
                count += users != 0
    return count


@kernel
def _clear(search: Any, first_column: np.signedinteger[Any]) -> None:
    state, _, reached, _, _ = search
    for word in range(len(reached)):
        bits = reached[word]
        while bits:
            node = np.uint32(64 * word + lowest_bit(bits))
            bits &= bits - 1
            state[node, first_column] = state[node, _DONE] = 0
        if first_column == _ARRIVED:
            reached[word] = 0


@kernel
def _record(
    nodes: Unsigned,
    masks: Bits,
    count: int,
    staging: Any,
    out: Any,
    first: int,
    size: int,
    level: int,
    used: int,
) -> int:
    """Append the frontier to the output, as each user's entries for this level."""
    staged, lengths, by_node, by_user = staging
    spans, out_words, out_masks = out
    i = 0
    while i < count:
        word = nodes[i] >> 6
        while i < count and nodes[i] >> 6 == word:
            by_node[nodes[i] & 63] = masks[i]
            i += 1
        present = transpose(by_node, by_user)
        while present:
            user = lowest_bit(present)
            present &= present - 1
            place = np.uint64(lengths[user])
            staged[user, place, 0], staged[user, place, 1] = word, by_user[user]
            lengths[user] += 1
    for user in range(size):
        total, span = 0, spans[first + user, level]
        for entry in range(lengths[user]):
            place = np.uint64(used + entry)
            out_words[place], out_masks[place] = staged[user, entry, 0], staged[user, entry, 1]
            total += count_bits(staged[user, entry, 1])
        span[0], span[1], span[2] = used, used + lengths[user], total
        used += lengths[user]
        lengths[user] = 0
    return used


@kernel
def _list_nodes(spans: Bits, words: Unsigned, masks: Bits, nodes: NDArray[np.int32]) -> None:
    count = 0
    for span in range(len(spans)):
        for entry in range(spans[span, 0], spans[span, 1]):
            bits = masks[entry]
            while bits:
                nodes[count] = 64 * words[entry] + lowest_bit(bits)
                bits &= bits - 1
                count += 1
