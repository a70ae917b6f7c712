"""The arithmetic coder itself: narrow an interval to each symbol's cell, in 63-bit integers.

The interval is `[low, low + width)`. Whenever its width falls below `NARROW`, the leading 16-bit digit of
`low` is settled but for a carry, and leaves; the interval is then magnified by 2**16.

Each narrowing must wait for the one before. So where no letter is rare, two symbols share a narrowing: the
second's cell is placed within the first's, which waits for nothing.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reference_impl.coding.frames import MISMATCH, DecodeError
from reference_impl.compiled import NON_NEGATIVE, Buffer, compiled, loop_helper

WHOLE = 1 << 62
NARROW = 1 << 46
HALF_WORD = (1 << 31) - 1
LEAST_CELL_TO_PAIR = 1_300_000  # a pair keeps 786 units, so rounding wastes under 0.01% of its cost
MOST_DIGITS_PER_SYMBOL = 3
DIGITS_IN_VIEW = 4
MOST_GUESS_BITS = 17  # a larger table leaves the cache


@dataclass(frozen=True)
class Partition:
    """The unit interval cut in proportion to a pmf: letter x has the cell from `cuts[x]` to `cuts[x + 1]`.

    The cuts count units of 2**-62 if `fine`, and otherwise of 2**-31, which is quicker. If `paired`, the
    symbols are taken two at a time.
    """

    cuts: NDArray[np.int64]
    fine: bool
    paired: bool

    @classmethod
    def of(cls, p: NDArray[np.float64]) -> "Partition":
        """Cut by p, giving each letter of positive probability a cell that no rounding can close."""
        cuts = np.zeros(len(p) + 1, dtype=np.int64)
        cells = cuts[1:]
        # Summed as integers, because the order of a floating-point sum differs between machines.
        total = (int(np.multiply(p, 2.0**61, out=cells, casting="unsafe").sum()) + len(p)) / 2**61
        # Coarse cuts must waste under 0.01% of the cheapest symbol's cost.
        fine = 2.0**-15 + len(p) * 2.0**-31 > _nats_at_least(float(p.max()) / total) / 10_000
        whole, least = (WHOLE, 1 << 17) if fine else (1 << 31, 1)
        stretch = (whole - least * len(p)) / total * (1 - 2.0**-50)
        np.multiply(p, stretch, out=cells, casting="unsafe")
        rarest = float(p.min())
        cells += least if rarest else (p > 0) * np.int64(least)
        paired = not fine and rarest * stretch >= LEAST_CELL_TO_PAIR
        np.cumsum(cells, out=cells)
        return cls(cuts, fine, paired)

    def guesses(self, bits: int) -> NDArray[np.uint32]:
        """The letter at the left end of each of 2**bits equal parts of the interval."""
        shift = (62 if self.fine else 31) - bits
        first_part = (self.cuts + ((1 << shift) - 1)) >> shift
        first_part[-1] = 1 << bits
        return np.repeat(np.arange(len(self.cuts) - 1, dtype=np.uint32), np.diff(first_part).astype(np.intp))


def _nats_at_least(probability: float) -> float:
    """A little less than ln(1/probability), without the logarithm, whose last bit differs between machines."""
    fraction, exponent = math.frexp(probability)
    return (1 - fraction) - 0.69 * exponent


@loop_helper
def _scale(width: int, cut: int) -> int:
    """width * cut / 2**62, too low by less than 2, without overflow."""
    high, low = width >> 31, width & HALF_WORD
    return high * (cut >> 31) + ((high * (cut & HALF_WORD) + low * (cut >> 31)) >> 31)


@loop_helper
def _cell(width: int, start: int, end: int, fine: bool) -> tuple[int, int]:
    """The offset and the width of a letter's cell within an interval of this width."""
    if fine:
        return _scale(width, start), _scale(width, end) - _scale(width, start)
    return (width >> 31) * start, (width >> 31) * (end - start)


@loop_helper
def _within(start: int, end: int, inner_start: int, inner_end: int) -> tuple[int, int]:
    """The cuts of a pair: the second letter's coarse cell, shrunk into the first's."""
    length = end - start
    start += length * inner_start >> 31
    return start, start + (length * (inner_end - inner_start) >> 31)


@loop_helper
def _magnify(digits: Buffer, low: int, width: int, size: int) -> tuple[int, int, int]:
    """Move digits out of `low` until the interval is no longer narrow. An empty one stays empty."""
    while width < NARROW >> 16 and width:
        digits[size & NON_NEGATIVE] = low >> 46
        low, width, size = (low & (NARROW - 1)) << 16, width << 16, size + 1
    # The same step again, in a form that compiles without a branch for the processor to mispredict.
    digits[size & NON_NEGATIVE] = low >> 46
    leaves = width < NARROW
    low = (low & (NARROW - 1)) << 16 if leaves else low
    width = width << 16 if leaves else width
    return low, width, size + leaves


@compiled
def _narrow(
    symbols: Buffer, starts: Buffer, ends: Buffer, fine: bool, digits: Buffer, low: int, width: int, size: int
) -> tuple[int, int, int]:
    for i in range(len(symbols)):
        offset, width = _cell(width, starts[symbols[i]], ends[symbols[i]], fine)
        low, width, size = _magnify(digits, low + offset, width, size)
    return low, width, size


@compiled
def _narrow_pairs(
    symbols: Buffer, starts: Buffer, ends: Buffer, digits: Buffer, low: int, width: int, size: int
) -> tuple[int, int, int]:
    """A loop of its own, because a test for pairs inside `_narrow` slows both cases."""
    for i in range(len(symbols) // 2):
        x, y = symbols[2 * i], symbols[2 * i + 1]
        start, end = _within(starts[x], ends[x], starts[y], ends[y])
        offset, width = _cell(width, start, end, False)
        low, width, size = _magnify(digits, low + offset, width, size)
    return low, width, size


@compiled
def _carry(digits: Buffer, settled: Buffer) -> None:
    """Settle the digits from the last to the first, two to a 32-bit word."""
    carry = 0
    for i in range(len(settled) - 1, -1, -1):
        carry += (digits[2 * i & NON_NEGATIVE] << 16) + digits[2 * i + 1 & NON_NEGATIVE]
        settled[i & NON_NEGATIVE] = carry & 0xFFFFFFFF
        carry >>= 32


@loop_helper
def _search(cuts: Buffer, fine: bool, guesses: Buffer, bits: int, width: int, point: int) -> int:
    """The last letter whose cell starts at or before the point: guess, gallop up from there, then bisect."""
    letter = guesses[(point & NON_NEGATIVE) // (((width & NON_NEGATIVE) >> (bits & 31)) + 1)] & HALF_WORD
    if point < _cell(width, cuts[letter + 1], 0, fine)[0]:
        return letter
    stride, growing = 1, True
    while stride:
        ahead = letter + stride
        if ahead < len(cuts) - 1 and _cell(width, cuts[ahead], 0, fine)[0] <= point:
            letter = ahead
        else:
            growing = False
        stride = stride * 2 if growing else stride // 2
    return letter & HALF_WORD


@compiled
def _follow(
    symbols: Buffer,
    cuts: Buffer,
    fine: bool,
    paired: bool,
    guesses: Buffer,
    bits: int,
    digits: Buffer,
    point: int,
    width: int,
    used: int,
) -> tuple[int, int, int]:
    """Retrace the narrowing, where `point` is the code's distance above `low`. A width of 0 reports failure."""
    i = 0
    while i < len(symbols):
        if used + MOST_DIGITS_PER_SYMBOL > len(digits):
            return point, 0, used
        letter = _search(cuts, fine, guesses, bits, width, point)
        symbols[i & NON_NEGATIVE] = letter
        start, end = cuts[letter], cuts[letter + 1]
        i += 1
        if paired and i < len(symbols):
            # Undo `_within`: magnify the first cell by 2**31, and look up the top of the point's unit there.
            units = min((point & NON_NEGATIVE) // ((width & NON_NEGATIVE) >> 31) + 1, end) - start
            letter = _search(cuts, False, guesses, bits, (end - start) << 31, (units << 31) - 1)
            symbols[i & NON_NEGATIVE] = letter
            start, end = _within(start, end, cuts[letter], cuts[letter + 1])
            i += 1
        offset, inner = _cell(width, start, end, fine)
        if point >= offset + inner:
            return point, 0, used
        point, width = point - offset, inner
        while width < NARROW >> 16:
            point, width, used = point << 16 | digits[used], width << 16, used + 1
        enters = width < NARROW
        digit = digits[used & NON_NEGATIVE] & 0xFFFF
        point = point << 16 | digit if enters else point
        width = width << 16 if enters else width
        used += enters
    return point, width, used


class Encoder:
    """Turns at most `count` symbols into the digits of a point inside their interval."""

    def __init__(self, count: int) -> None:
        self.digits = np.empty(MOST_DIGITS_PER_SYMBOL * count + 2, dtype=np.uint32)
        self.low, self.width, self.size = 0, WHOLE, 0

    def write(self, symbols: NDArray[np.unsignedinteger], partition: Partition) -> bool:
        """Narrow the interval to these letters of the partition. False if one has no cell."""
        starts, ends = partition.cuts[:-1], partition.cuts[1:]
        state = self.low, self.width, self.size
        if partition.paired and (in_pairs := len(symbols) // 2 * 2):
            state, symbols = _narrow_pairs(symbols, starts, ends, self.digits, *state), symbols[in_pairs:]
        self.low, self.width, self.size = _narrow(symbols, starts, ends, partition.fine, self.digits, *state)
        return self.width > 0

    def finish(self) -> memoryview:
        """The interval is at least `NARROW` wide, so one more digit, rounded up, names a point inside it."""
        self.digits[self.size : self.size + 2] = -(-self.low // NARROW), 0
        settled = np.empty(self.size // 2 + 1, dtype=np.uint32)
        _carry(self.digits[: self.size + 2], settled)
        return settled.astype(">u4").view(np.uint8)[: 2 * (self.size + 1)].data


class Decoder:
    """Recovers the symbols from an `Encoder`'s bytes, given the same partitions in the same order."""

    def __init__(self, payload: bytes | memoryview) -> None:
        self.size = len(payload) // 2
        if len(payload) % 2 or not self.size:
            raise DecodeError("the data is damaged: an arithmetic code is a whole number of 16-bit digits")
        # The decoder has 62 bits in view. Shifted by two places, those are the first four digits.
        digits = np.zeros(self.size + DIGITS_IN_VIEW + MOST_DIGITS_PER_SYMBOL, dtype=np.uint16)
        digits[1 : self.size + 1] = np.frombuffer(payload, dtype=">u2")
        self.digits = digits[:-1] << 14 | digits[1:] >> 2
        self.point = int.from_bytes(self.digits[:DIGITS_IN_VIEW].astype(">u2").tobytes(), "big")
        self.width, self.used = WHOLE, DIGITS_IN_VIEW

    def read(self, count: int, partition: Partition) -> NDArray[np.int64]:
        """The next `count` letters."""
        # A table of guesses should be larger than the alphabet, and smaller than the message it serves.
        bits = min(max(13, len(partition.cuts).bit_length() + 1), (count // 2).bit_length(), MOST_GUESS_BITS)
        guesses = partition.guesses(bits) if bits else np.zeros(1, dtype=np.uint32)
        symbols = np.empty(count, dtype=np.int64)
        self.point, self.width, self.used = _follow(
            symbols,
            partition.cuts,
            partition.fine,
            partition.paired,
            guesses,
            bits,
            self.digits,
            self.point,
            self.width,
            self.used,
        )
        if self.width == 0:
            raise DecodeError(MISMATCH)
        return symbols

    def finish(self) -> None:
        """Insist that the bytes are just those that the encoder writes for the symbols read."""
        if self.used != self.size + DIGITS_IN_VIEW - 1 or self.point >= NARROW:
            raise DecodeError(MISMATCH)
