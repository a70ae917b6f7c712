"""Lossy compression: the rate–distortion function, and the exact distortion of a block code."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reference_impl.measures.information import mutual_information
from reference_impl.measures.inputs import as_array, as_floats, as_numbers, as_pmf, as_real, require_weights
from reference_impl.measures.units import from_bits

Array = NDArray[np.float64]
MOST_ROUNDS, LARGEST_TABLE = 5_000, 2**24
ROUNDING = 1e-13  # allowed for in every gap


class RateDistortion(NamedTuple):
    """A test channel that meets the distortion, its information, and a proved bound on how far that is above R(d)."""

    value: float
    channel: Array
    gap: float


def rate_distortion(p: Any, loss: Any, d: float, *, tolerance: float = 1e-9, base: float = 2) -> RateDistortion:
    r"""$R(d) = \min I(X; Y)$ over the channels whose mean loss is at most $d$, by alternating minimisation.

    Args:
        p: The source pmf, as a vector.
        loss: A table of finite, non-negative losses, with a row for each source letter.
        d: The mean loss allowed.
        tolerance: The gap, in bits, at which to stop. Near a corner of the curve the search may end first,
            after 5,000 rounds; the gap returned is always a true bound.
        base: 2 for bits, `math.e` for nats.

    Examples:
        >>> round(rate_distortion([0.5, 0.5], [[0, 1], [1, 0]], 0.11).value, 4)
        0.5001
    """
    source, table = _source_and_loss(p, loss)
    excess = table - table.min(axis=1, keepdims=True)  # no channel can avoid the rest
    least = float(source @ table.min(axis=1))
    budget = as_real(d, "d") - least
    if not budget >= -ROUNDING * least:
        raise ValueError(f"d is {d}, but no channel has a mean loss below {least}")
    if budget >= (constant := source @ excess).min():
        return RateDistortion(0.0, np.tile(np.eye(table.shape[1])[constant.argmin()], (len(source), 1)), 0.0)
    budget, output = max(budget, 0.0), np.full(table.shape[1], 1 / table.shape[1])
    upper, lower, best, slope, boost, before = math.inf, 0.0, table, 1 / excess.max(), 1.0, math.inf
    for _ in range(MOST_ROUNDS):
        slope = _slope(source, excess, output, budget, slope) if budget else 0.0
        weights = np.exp2(-slope * excess) if budget else (excess == 0) * 1.0
        totals = weights @ output
        growth = (source / totals) @ weights
        objective = -slope * budget - source @ np.log2(totals)
        lower = max(lower, objective - math.log2(growth.max()))
        channel = _within_budget(source, excess, weights * output / totals[:, None], budget)
        if (information := mutual_information(source[:, None] * channel)) < upper:
            upper, best = information, channel
        if upper - lower <= tolerance:
            break
        boost, before = (min(1.5 * boost, 1e6) if objective < before else 1.0), objective
        step = boost * np.log(np.maximum(growth, 1e-300))  # longer steps while they help
        output = np.maximum(output * np.exp(np.maximum(step - step.max(), -3)), 1e-100)
        output /= output.sum()
    return RateDistortion(from_bits(upper, base), best, from_bits(max(upper - lower, 0) + ROUNDING, base))


def code_distortion(p: Any, loss: Any, codebook: Any) -> float:
    """The exact mean loss per letter when each block of independent draws is replaced by its best codeword.

    `codebook` has one word in each row, written as column numbers of `loss`. Every block is listed, so the
    number of blocks times the number of words may be at most 2²⁴.

    Examples:
        >>> code_distortion([0.5, 0.5], [[0, 1], [1, 0]], [[0, 0, 0], [1, 1, 1]])
        0.25
    """
    source, table = _source_and_loss(p, loss)
    words = as_array(codebook, "codebook")
    if (
        words.ndim != 2
        or not words.size
        or words.dtype.kind not in "iu"
        or not 0 <= words.min() <= words.max() < table.shape[1]
    ):
        raise ValueError(
            f"codebook must be a table of whole numbers from 0 to {table.shape[1] - 1}, a word in each row"
        )
    if len(source) ** words.shape[1] * len(words) > LARGEST_TABLE:
        raise ValueError(f"there are too many blocks and words to list: the limit on their product is {LARGEST_TABLE}")
    chances, losses = np.ones(1), np.zeros((1, len(words)))
    for letters in words.T:
        chances = np.outer(chances, source).ravel()
        losses = (losses[:, None] + table[:, letters]).reshape(-1, len(words))
    return float(chances @ losses.min(axis=1)) / words.shape[1]


def _source_and_loss(p: Any, loss: Any) -> tuple[Array, Array]:
    pmf, table = as_pmf(p), as_floats(as_numbers(loss, "loss"), "loss")
    require_weights(table, "loss")
    if pmf.labels is not None or table.ndim != 2 or len(table) != len(pmf.values) or not table.size:
        raise ValueError("give p as a plain vector, and loss as a table with one row for each of its letters")
    return pmf.values.astype(float) / float(pmf.total), table.astype(float)


def _slope(source: Array, excess: Array, output: Array, budget: float, guess: float) -> float:
    """The λ at which the channel q(y) 2^(−λ loss) spends the budget: Newton's method, kept inside a bracket."""
    low, high, slope = 0.0, math.inf, guess
    for _ in range(60):
        channel = np.exp2(-slope * excess) * output
        channel /= channel.sum(axis=1, keepdims=True)
        means = (channel * excess).sum(axis=1)
        over = source @ means - budget
        if abs(over) <= 1e-14 * budget or high < 1e-14 / excess.max():
            break
        low, high = (slope, high) if over > 0 else (low, slope)
        spread = math.log(2) * source @ (channel * (excess - means[:, None]) ** 2).sum(axis=1)
        newton = slope + over / max(spread, 1e-300)
        slope = newton if low < newton < min(high, 4 * slope) else 4 * slope if high == math.inf else (low + high) / 2
    return float(slope)


def _within_budget(source: Array, excess: Array, channel: Array, budget: float) -> Array:
    """The channel, mixed if need be with just enough of the one that always picks the least loss."""
    spent = source @ (channel * excess).sum(axis=1)
    share = budget / spent if spent > budget else 1.0
    return share * channel + (1 - share) * np.eye(excess.shape[1])[excess.argmin(axis=1)]
