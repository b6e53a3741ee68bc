"""The compiled inner loop of the SQL reader: `(1,'a',NULL),(2,'b',3);` into column buffers."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

# What to do with a column. A NUMBER is kept as text, for Arrow to convert.
SKIP, INTEGER, NUMBER, TEXT = range(4)
# Why `parse_tuples` stopped.
END_OF_STATEMENT, END_OF_DATA, MALFORMED = range(3)

_QUOTE, _BACKSLASH, _OPEN, _CLOSE, _COMMA, _SEMICOLON, _SPACE, _MINUS, _ZERO = b"'\\(),; -0"
_NULL = tuple(b"NULL")
_BINARY = tuple(b"_binary ")  # MySQL puts this before binary strings; MariaDB does not
_UNESCAPED = np.frombuffer(bytes.maketrans(b"0bnrtZ", b"\0\b\n\r\t\x1a"), np.uint8)
_IN_NUMBER = np.isin(np.arange(256), list(b"0123456789+-.eE"))
_MOST_DIGITS = 18  # any more may overflow 64 bits

# Bytes to put after the data. They end every token, so the loops need no test for the end.
PADDING = b"''" + b"\xff" * len(_BINARY)

Bytes = NDArray[np.uint8]


@njit(inline="always")
def _at(data: Bytes, position: int) -> int:
    return data[np.uint64(position)]  # type: ignore[no-any-return]  # unsigned: no test for < 0


@njit(inline="always")
def _starts_with(data: Bytes, position: int, word: tuple[int, ...]) -> bool:
    matched = 0
    while matched < len(word) and _at(data, position + matched) == word[matched]:
        matched += 1
    return matched == len(word)


@njit(inline="always")
def _after_spaces(data: Bytes, position: int) -> int:
    while _at(data, position) <= _SPACE:
        position += 1
    return position


@njit(cache=True, nogil=True)
def parse_tuples(
    data: Bytes,
    start: int,
    row: int,
    kinds: Bytes,
    values: NDArray[np.int64],
    present: NDArray[np.bool_],
    text: Bytes,
) -> tuple[int, int, int]:
    """Parse whole tuples from `data[start:]`, which ends with `PADDING`, into the rows from `row`.

    `values[column, row + 1]` gets the integer, or the end of the cell in `text[column]`.
    Returns why it stopped, where the first tuple not taken starts, and the number of rows filled.
    """
    end = len(data) - len(PADDING)
    while True:
        at = _after_spaces(data, start)
        well_formed = _at(data, at) == _OPEN
        for column in range(len(kinds)):
            if not well_formed:
                break
            kind = kinds[column]
            value = values[column, row]
            present[column, row] = True
            at = _after_spaces(data, at + 1)
            if _starts_with(data, at, _BINARY):
                at += len(_BINARY)
            first = at

            if _at(data, at) == _QUOTE and at < end:
                well_formed = kind in (SKIP, TEXT)
                while True:
                    at += 1
                    byte = _at(data, at)
                    if byte == _QUOTE:
                        at += 1
                        if _at(data, at) != _QUOTE or at >= end:
                            break
                    elif byte == _BACKSLASH:
                        at += 1
                        byte = _UNESCAPED[_at(data, at)]
                    if kind == TEXT:
                        text[column, np.uint64(value)] = byte
                        value += 1
            elif _starts_with(data, at, _NULL):
                present[column, row] = False
                at += len(_NULL)
            elif kind == INTEGER:
                negative = _at(data, at) == _MINUS
                at = first = at + negative
                value = 0
                while _ZERO <= _at(data, at) <= _ZERO + 9:
                    value = value * 10 + _at(data, at) - _ZERO
                    at += 1
                value = -value if negative else value
                well_formed = 0 < at - first <= _MOST_DIGITS
            else:
                while _IN_NUMBER[_at(data, at)]:
                    if kind != SKIP:
                        text[column, np.uint64(value)] = _at(data, at)
                        value += 1
                    at += 1
                well_formed = at > first

            values[column, row + 1] = value
            well_formed &= _at(data, at) == (_COMMA if column + 1 < len(kinds) else _CLOSE)

        if well_formed:
            at = _after_spaces(data, at + 1)
        if not (well_formed and _at(data, at) in (_COMMA, _SEMICOLON)):
            cut_short = at + len(_BINARY) > end  # perhaps in the middle of a word
            return END_OF_DATA if cut_short else MALFORMED, start, row
        start, row = at + 1, row + 1
        if _at(data, at) == _SEMICOLON:
            return END_OF_STATEMENT, start, row
