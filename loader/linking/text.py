"""Text operations on whole Arrow columns."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from twixonomy.loader.linking import vocabulary

Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]

# Letters that decomposition leaves whole, and signs that stand for letters.
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "$": "s", "&": " and "}
_MULTIPLIERS = np.random.default_rng(0).integers(0, 2**64, 256, dtype=np.uint64)


def replace(text: pa.Array, pattern: str, replacement: str = "") -> pa.Array:
    return pc.replace_substring_regex(text, pattern, replacement)


def matches(text: pa.Array, pattern: str) -> Flags:
    return numbers(pc.match_substring_regex(text, pattern))


def captured(text: pa.Array, pattern: str) -> pa.Array:
    """What the pattern's one group finds in each text, or "".

    >>> captured(pa.array(["1815 births", "Poets"]), r"(\\d+) births").to_pylist()
    ['1815', '']
    """
    is_found = pc.match_substring_regex(text, pattern)  # far faster than finding the group
    groups = replace(text.filter(is_found), rf"(?s)^.*?(?:{pattern}).*", r"\1")
    return pc.replace_with_mask(pa.repeat("", len(text)), is_found, groups)


def numbers(column: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    return np.asarray(column)


def joined(*columns: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*columns, " ")


def plain(text: pa.Array) -> pa.Array:
    """Lower-case words with single spaces, and no accents, punctuation or emoji. CamelCase splits.

    >>> plain(pa.array(["✨ Beyoncé & O'Neal ™"])).to_pylist()
    ['beyonce and oneal']
    """
    is_ornate = pc.invert(pc.match_substring_regex(text, "^([A-Za-z][a-z]+( [A-Za-z][a-z]+)*)?$"))
    return pc.replace_with_mask(pc.ascii_lower(text), is_ornate, _plain(text.filter(is_ornate)))


def _plain(text: pa.Array) -> pa.Array:
    text = replace(replace(text, r"[™®©℠'’´`]"), r"([a-z]{2})([A-Z])", r"\1 \2")
    text = pc.utf8_lower(pc.utf8_normalize(text, "NFKD"))
    for letter, spelling in _LETTERS.items():
        text = pc.replace_substring(text, letter, spelling)
    text = replace(replace(text, r"\pM+"), r"[^\pL\pN]{2,}|[^\pL\pN ]", " ")
    return pc.utf8_trim(replace(text, r"\bu s\b", "us"), " ")


def squashed(text: pa.Array) -> pa.Array:
    return pc.replace_substring(text, " ", "")


def first_word(text: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(text, " ", max_splits=1), 0)


def last_word(text: pa.Array) -> pa.Array:
    parts = pc.split_pattern(text, " ", max_splits=1, reverse=True)
    return parts.values.take(numbers(parts.offsets)[1:] - 1)


def contains(text: pa.Array, parts: pa.Array) -> Flags:
    """Row by row, whether `text` holds that row's part."""
    haystacks, needles = (
        numbers(column).astype(np.dtypes.StringDType()) for column in (text, parts)
    )
    return np.strings.find(haystacks, needles) >= 0


def hashed(text: pa.Array) -> Hashes:
    """A 64-bit multilinear hash of each string; 0 for an empty one."""
    _, offset_bytes, content = text.buffers()
    offsets = np.frombuffer(offset_bytes, np.int32, len(text) + 1, 4 * text.offset)
    data = np.frombuffer(content or b"", np.uint8)[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    places = np.arange(len(data), dtype=np.int32) - np.repeat(offsets[:-1], np.diff(offsets))
    sums = np.zeros(len(data) + 1, np.uint64)
    np.cumsum(_MULTIPLIERS[places.astype(np.uint8)] * data, out=sums[1:])
    return numbers(np.diff(sums[offsets]))


def spans(starts: Integers, lengths: Integers) -> Integers:
    """The ranges `start, ..., start + length - 1`, end to end."""
    shifts: Integers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


class Words(NamedTuple):
    """The words of a column of plain text, each with its row."""

    words: pa.Array
    rows: Integers
    size: int

    @classmethod
    def of(cls, text: pa.Array) -> "Words":
        lists = pc.split_pattern(text, " ")
        return cls(lists.flatten(), numbers(pc.list_parent_indices(lists)), len(text))

    def where(self, keep: Flags) -> "Words":
        return Words(self.words.filter(keep), self.rows[keep], self.size)

    def lists(self, values: pa.Array | Hashes) -> pa.Array:
        """A value for each word, as a list for each row."""
        offsets = np.searchsorted(self.rows, np.arange(self.size + 1))
        return pa.LargeListArray.from_arrays(offsets, values)

    def among(self, others: "Words") -> Flags:
        """Whether each word is also in the same row of `others`."""
        return is_among(hashed(self.words), self.rows, hashed(others.words), others.rows)

    def meanings(self) -> NDArray[np.void]:
        """Each word's entry in the vocabulary. That of a two-word term replaces both words'."""
        unknown = len(vocabulary.TERMS)
        entries, pairs = (
            numbers(pc.index_in(terms, vocabulary.TERMS).fill_null(unknown)).copy()
            for terms in (self.words, joined(self.words[:-1], self.words[1:]))
        )
        starts = np.flatnonzero((pairs != unknown) & (self.rows[:-1] == self.rows[1:]))
        entries[starts] = unknown
        entries[starts + 1] = pairs[starts]
        return numbers(vocabulary.MEANINGS[entries])

    def union(self, bits: Integers | Flags) -> Integers:
        """For each row, the bits of any of its words."""
        found = np.zeros(self.size, np.int64)
        np.bitwise_or.at(found, self.rows[bits != 0], bits[bits != 0])
        return found

    def telling(self) -> "Words":
        """The words that are not common ones, without a final s."""
        common = numbers(pc.is_in(self.words, vocabulary.COMMON_WORDS))
        kept = self.where(~common & (numbers(pc.binary_length(self.words)) > 2))
        return kept._replace(words=pc.utf8_rtrim(kept.words, "s"))


def is_among(words: Hashes, rows: Integers, others: Hashes, other_rows: Integers) -> Flags:
    """Whether each hashed word is among the `others` of the same row."""
    wanted = pa.array(others + other_rows.astype(np.uint64))
    return numbers(pc.is_in(pa.array(words + rows.astype(np.uint64)), wanted))
