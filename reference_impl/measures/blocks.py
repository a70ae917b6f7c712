"""Sums over long alphabets and large batches, taken in pieces that fit the processor's cache."""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Terms = Array | tuple[Array, Array]  # the terms of a sum, or two factors of each

BLOCK = 1 << 17  # entries: few enough to stay in the cache, and enough to dwarf the cost of a call
SHORT = 32  # so few terms lose nothing by being added from left to right

# BLAS shares a dot product among 16 or more running sums, which keeps each one short. A browser has no BLAS.
PIECE = SHORT if sys.platform == "emscripten" else 16 * SHORT
CACHE_LINE = 64  # bytes

np.empty(4 * BLOCK)  # having freed this much once, glibc keeps the blocks' memory for reuse


def aligned(size: int, kind: type = np.float64) -> Array:
    """An empty vector that starts a cache line, so that no vector instruction straddles two."""
    spare: Array = np.empty(size + CACHE_LINE, kind)
    return spare[-spare.ctypes.data % CACHE_LINE // spare.itemsize :][:size]


ONES = {np.dtype(kind): np.positive(1, out=aligned(PIECE, kind)) for kind in (np.float32, np.float64)}


def _in_pieces(array: Array) -> tuple[Array, Array]:
    """The last axis cut into whole pieces, and what is left over."""
    whole = array.shape[-1] - array.shape[-1] % PIECE
    return array[..., :whole].reshape(*array.shape[:-1], -1, PIECE), array[..., whole:]


def total(terms: Array, axis: int = -1) -> Array:
    """Sum along one axis, with an error that does not grow with its length."""
    if terms.ndim == 1 and len(terms) < 16 * PIECE:
        return np.add.reduce(terms)
    terms = np.ascontiguousarray(terms if axis == -1 else np.moveaxis(terms, axis, -1))
    ones = ONES.get(terms.dtype)
    if ones is not None and terms.shape[-1] <= SHORT:
        return terms @ ones[: terms.shape[-1]]
    if ones is not None and terms.shape[-1] == PIECE:
        return np.vecdot(terms, ones)
    if ones is None or terms.shape[-1] < 16 * PIECE:
        return np.add.reduce(terms, axis=-1)  # pairwise, since the axis is contiguous
    pieces, rest = _in_pieces(terms)
    return np.add.reduce(np.vecdot(pieces, ones), axis=-1) + np.add.reduce(rest, axis=-1)


def dot(x: Array, y: Array) -> Array:
    """The `total` of x·y, without forming the products where that is quicker."""
    if x.shape[-1] <= SHORT and x.ndim > 1:
        return total(x * y)
    if x.shape[-1] <= PIECE:
        return np.vecdot(x, y)
    (x_pieces, x_rest), (y_pieces, y_rest) = _in_pieces(x), _in_pieces(y)
    return np.add.reduce(np.vecdot(x_pieces, y_pieces), axis=-1) + np.vecdot(x_rest, y_rest)


def column(per_row: Array) -> Array:
    """One value a row, shaped to combine with each entry of its row."""
    return per_row[..., None] if per_row.ndim else per_row


def _added(terms: Terms) -> Array:
    return dot(*terms) if isinstance(terms, tuple) else total(terms)


def blocks_of(array: Array, size: int) -> Iterator[Array]:
    """The array in float64 matrices of at most twice `size` entries.

    The rows of each are whole members of the batch, or consecutive pieces of one long member.
    """
    letters = array.shape[-1]
    parts = [table := array.reshape(-1, letters)]
    if letters > max(2 * size, PIECE):
        parts = [part for pieces, rest in map(_in_pieces, table) for part in (pieces, rest[None]) if part.size]
    blocks = []
    for part in parts:
        height = max(1, size // part.shape[1])
        blocks += [part[top : top + height] for top in range(0, len(part), height)]
    return map(np.ascontiguousarray, blocks, repeat(float))


def gathered(row_sums: Sequence[Array], batch: tuple[int, ...]) -> Array:
    """The sum for each member of a batch, from the sums of the rows of all its blocks."""
    sums = np.concatenate(row_sums).reshape(*batch, -1)
    return total(sums) if sums.shape[-1] > 1 else sums[..., 0][()]


def sum_of(term: Callable[..., Terms], *arrays: Array, per_row: tuple[Array, ...] = (), temporaries: int = 1) -> Array:
    """Sum `term(*arrays, *per_row)` over the last axis, in float64, a block at a time.

    The more `temporaries` the term holds at once, the smaller the blocks.
    """
    if arrays[0].size <= BLOCK:
        whole = [np.ascontiguousarray(a, float) for a in arrays]
        return _added(term(*whole, *(per_row if arrays[0].ndim == 1 else map(column, per_row))))
    constants, row_sums, done = [np.reshape(c, (-1, 1)) for c in per_row], [], 0
    letters = arrays[0].shape[-1]
    for blocks in zip(*[blocks_of(a, BLOCK // temporaries) for a in arrays], strict=True):
        first, done = done // letters, done + blocks[0].size
        members = slice(first, -(-done // letters))
        row_sums.append(_added(term(*blocks, *[c[members] for c in constants])))
    return gathered(row_sums, arrays[0].shape[:-1])
