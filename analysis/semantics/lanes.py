"""Vector instructions that numba would not choose by itself.

They are written in LLVM's portable vector types, so they compile for any processor. Numba's cache
does not see edits to this file: delete `__pycache__` after one.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

LANES = 8

_Function = TypeVar("_Function", bound=Callable[..., Any])
_INT, _FLOAT = ir.IntType(64), ir.DoubleType()


def kernel(function: _Function) -> _Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(_Function, numba.jit(function, cache=True, nogil=True, error_model="numpy"))


def aligned_zeros(rows: int, columns: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros of 8 bytes that start on a cache line, where a vector load is twice as fast."""
    memory = np.zeros(rows * columns + LANES, dtype)
    first = -memory.ctypes.data % 64 // 8
    return memory[first : first + rows * columns].reshape(rows, columns)


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *arguments)` callable in kernels. Arrays arrive as pointers."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else context.cast(builder, value, kind, types.int64)
                for kind, value in zip(
                    signature.args[0], cgutils.unpack_tuple(builder, values[0]), strict=True
                )
            ]
            return emit(builder, *arguments)

        def typed(_: Any, *arguments: Any) -> Any:
            return result(types.StarArgTuple.from_types(arguments)), generate

        return cast(Callable[..., Any], intrinsic(typed))

    return define


def _vector_at(builder: Any, array: Any, offset: Any, element: Any, size: int = LANES) -> Any:
    return builder.bitcast(builder.gep(array, [offset]), ir.VectorType(element, size).as_pointer())


def _shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, order)


@_instruction(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.true_bit)


@_instruction(types.int64)
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_instruction(types.void)
def prefetch(builder: Any, array: Any, at: Any) -> None:
    """Start fetching `array[at]` into the cache. A place beyond the array does no harm."""
    place = builder.bitcast(builder.gep(array, [at]), cgutils.voidptr_t)
    to_write, keep, is_data = (cgutils.int32_t(value) for value in (1, 3, 1))
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(fetch, [place, to_write, keep, is_data])


@_instruction(types.int64)
def transpose(builder: Any, rows: Any, columns: Any) -> Any:
    """Write the transpose of a 64 x 64 bit matrix, and clear it. Gives the non-empty columns.

    Each of six stages swaps the off-diagonal blocks of one size (Hacker's Delight, 7-3).
    """
    source, target = (_vector_at(builder, array, _INT(0), _INT, 64) for array in (rows, columns))
    matrix = builder.load(source, align=8)
    kind = matrix.type
    for size in (32, 16, 8, 4, 2, 1):
        low = sum(1 << bit for bit in range(64) if not bit & size)
        is_lower = ir.Constant(ir.VectorType(ir.IntType(1), 64), [i // size % 2 for i in range(64)])
        other, shift = _shuffled(builder, matrix, [i ^ size for i in range(64)]), kind([size] * 64)
        moved = builder.select(is_lower, builder.lshr(other, shift), builder.shl(other, shift))
        taken = kind([low if i & size else ~low for i in range(64)])
        matrix = builder.xor(matrix, builder.and_(builder.xor(matrix, moved), taken))
    builder.store(matrix, target, align=8)
    builder.store(kind(None), source, align=8)
    return builder.bitcast(builder.icmp_unsigned("!=", matrix, kind(None)), _INT)


@_instruction(types.void)
def count_overlaps(
    builder: Any, table: Any, words: Any, masks: Any, start: Any, stop: Any, out: Any
) -> None:
    """out[i] = the sum over start <= e < stop of count_bits(table[words[e], i] & masks[e])."""
    kind = ir.VectorType(_INT, LANES)
    count = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(kind, [kind]), f"llvm.ctpop.v{LANES}i64"
    )
    total = cgutils.alloca_once_value(builder, kind(None))
    with cgutils.for_range(builder, stop, start) as loop:
        word = builder.zext(builder.load(builder.gep(words, [loop.index])), _INT)
        row = builder.load(
            _vector_at(builder, table, builder.mul(word, _INT(LANES)), _INT), align=8
        )
        mask = builder.load(builder.gep(masks, [loop.index]))
        spread = _shuffled(builder, builder.insert_element(kind(None), mask, _INT(0)), [0] * LANES)
        counts = builder.call(count, [builder.and_(row, spread)])
        builder.store(builder.add(builder.load(total), counts), total)
    builder.store(builder.load(total), _vector_at(builder, out, _INT(0), _INT), align=8)


@_instruction(types.void)
def add_at_bits(
    builder: Any, sums: Any, first: Any, step: Any, mask: Any, values: Any, at: Any
) -> None:
    """For each bit b of a non-zero mask, add 8 `values` to the 8 `sums` from first + b * step."""
    added = builder.load(_vector_at(builder, values, at, _FLOAT), align=8)
    left = cgutils.alloca_once_value(builder, mask)
    loop, end = builder.append_basic_block(), builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    bits = builder.load(left)
    offset = builder.mul(builder.cttz(bits, cgutils.true_bit), step)
    _add(builder, sums, builder.add(first, offset), added)
    bits = builder.and_(bits, builder.sub(bits, _INT(1)))
    builder.store(bits, left)
    builder.cbranch(builder.icmp_unsigned("!=", bits, _INT(0)), loop, end)
    builder.position_at_end(end)


@_instruction(types.void)
def move_lanes(
    builder: Any, sums: Any, at: Any, total: Any, total_at: Any, squares: Any, squares_at: Any
) -> None:
    """Add 8 `sums` to `total` and their squares to `squares`, and clear them. Offsets are flat."""
    place = _vector_at(builder, sums, at, _FLOAT)
    moved = builder.load(place, align=8)
    _add(builder, total, total_at, moved)
    _add(builder, squares, squares_at, builder.fmul(moved, moved))
    builder.store(moved.type(None), place, align=8)


def _add(builder: Any, array: Any, at: Any, added: Any) -> None:
    place = _vector_at(builder, array, at, _FLOAT)
    builder.store(builder.fadd(builder.load(place, align=8), added), place, align=8)
