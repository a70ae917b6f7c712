"""Plug-in estimates from sequences of discrete labels."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

import numpy as np

from reference_impl.measures.blocks import Array, sum_of
from reference_impl.measures.comparison import Comparison, kl_terms
from reference_impl.measures.inputs import as_array, is_labelled, require
from reference_impl.measures.units import LN2, from_bits

BLOCK = 1 << 15  # samples counted at a time
BYTE = 256  # values
MANY = 4 * BLOCK  # samples: enough to pay for a table of every two cells
LABEL_RULE = "samples must be discrete labels, such as integers or strings: bin measurements, and drop missing values"


def _is_label(value: Any) -> bool:
    """False for a measurement or a missing value, alone or inside a tuple."""
    if isinstance(value, tuple):
        return all(map(_is_label, value))
    if isinstance(value, float | np.floating):
        return value.is_integer()
    if isinstance(value, Decimal):
        return value.is_finite() and value == value.to_integral_value()
    same = value == value  # false, or not even a Boolean, for the markers of missing data
    return same is True or same is np.True_


def _as_samples(samples: Any, name: str) -> Array | list[Hashable]:
    """A vector or list of at least one sample. A list stays a list: an array would make 1 and "1" equal."""
    if isinstance(samples, Mapping | Set) or not isinstance(samples, Iterable):
        raise ValueError(f"{name} must be a sequence of labels, not {type(samples).__name__}")
    sequence = as_array(samples, name) if hasattr(samples, "__array__") else list(samples)
    if isinstance(sequence, np.ndarray) and sequence.ndim != 1:
        raise ValueError(f"{name} must be one sequence of labels, not an array of shape {sequence.shape}")
    if len(sequence) == 0:
        raise ValueError(f"{name} is empty; an estimate needs at least one sample")
    return sequence


def _tally(samples: Array | list[Hashable], name: str) -> Counter[Hashable]:
    """How often each label occurs, in order of first appearance."""
    if isinstance(samples, np.ndarray) and samples.dtype.kind in "mM":
        require(~np.isnat(samples), samples, name, LABEL_RULE)
    labels = samples.tolist() if isinstance(samples, np.ndarray) else samples
    try:
        counts = Counter(labels)
    except TypeError as error:
        raise ValueError(f"{name} must hold hashable labels, such as tuples and not lists: {error}") from None
    for label in counts:
        if not _is_label(label):
            position = next(i for i, sample in enumerate(labels) if sample is label)
            raise ValueError(f"{name}[{position}] is {label!r}; {LABEL_RULE}")
    return counts


def _numbered(samples: Array | list[Hashable], name: str) -> tuple[Array, int]:
    """The samples as integers from 0, and a bound on them that is about the sample's size at most."""
    if isinstance(samples, list) or samples.dtype.kind not in "biuf":
        number = {label: i for i, label in enumerate(_tally(samples, name))}
        labels = samples if isinstance(samples, list) else samples.tolist()
        return np.fromiter(map(number.__getitem__, labels), np.intp, len(labels)), len(number)
    if samples.dtype.kind == "f":
        require(np.isfinite(samples) & (samples == np.rint(samples)), samples, name, LABEL_RULE)
    elif 0 <= (highest := int(np.bitwise_or.reduce(samples))) <= len(samples):
        return samples, highest + 1  # one pass shows that none is negative, and bounds them all
    lowest, highest = int(samples.min()), int(samples.max())
    if highest - lowest <= len(samples) and max(-lowest, highest) < 2**63:
        return samples.astype(np.int64) - lowest, highest - lowest + 1
    distinct, numbered = np.unique(samples, return_inverse=True)
    return numbered, len(distinct)


def _cell_numbers(x: Array, y: Array, width: int, kind: type) -> Array:
    """x·width + y, in a `kind` of integer that holds it."""
    cells = np.multiply(x, width, dtype=kind, casting="unsafe")
    return np.add(cells, y, out=cells, dtype=kind, casting="unsafe")


def _cell_counts(x: Array, y: Array, width: int, size: int) -> Array:
    """How many samples fall in each of the `size` cells of the table."""
    if size <= BYTE and width < BYTE and len(x) >= MANY:
        return _cell_counts_in_twos(x, y, width, size)
    kind = np.int32 if x.itemsize <= 4 and size < 2**31 else np.int64
    counts = np.zeros(size, np.intp)
    for i in range(0, len(x), BLOCK):
        np.add.at(counts, _cell_numbers(x[i : i + BLOCK], y[i : i + BLOCK], width, kind), 1)
    return counts


def _cell_counts_in_twos(x: Array, y: Array, width: int, size: int) -> Array:
    """Counting is the slow step, so where a cell's number fits in a byte, count two neighbours at a time."""
    even, twos = len(x) - len(x) % 2, np.zeros((size, BYTE), np.intp)
    for i in range(0, even, 2 * BLOCK):
        block = slice(i, min(i + 2 * BLOCK, even))
        np.add.at(twos.reshape(-1), _cell_numbers(x[block], y[block], width, np.uint8).view(np.uint16), 1)
    return twos.sum(axis=1) + twos.sum(axis=0)[:size] + _cell_counts(x[even:], y[even:], width, size)


def _pair_counts(x: Array, height: int, y: Array, width: int) -> tuple[Array | None, Array, Array, Array]:
    """The numbers of the pairs that are counted (None for all), their counts, and each label's count."""
    size = height * width
    if size > 4 * len(x) + BLOCK:  # a full table would dwarf the sample
        cells, counts = np.unique(_cell_numbers(x, y, width, np.int64), return_counts=True)
        first, second = (np.bincount(labels.astype(np.intp), counts) for labels in divmod(cells, width))
        return cells, counts, first.astype(np.int64), second.astype(np.int64)
    counts = _cell_counts(x, y, width, size)
    table = counts.reshape(height, width)
    return None, counts, table.sum(axis=1, dtype=np.int64), table.sum(axis=0, dtype=np.int64)


def _entropy_of_counts(counts: Array, n: int) -> Array:
    return math.log2(n) - sum_of(lambda c: (c, np.log2(c + (c == 0))), counts) / n


def _information_in_whole_numbers(pair: Array, first: Array, second: Array, n: int) -> Array:
    """The information in bits, with exact gaps, from the counts of each pair that occurs and its labels."""
    observed, expected = pair.astype(np.int64) * n, first * second
    nats = sum_of(lambda *block: kl_terms(Comparison(*block)), observed, expected, observed - expected, temporaries=8)
    absent = n * n - int(expected.sum())  # a pair that never occurs adds just its expected share
    return (nats + float(absent)) / float(n * n) / LN2


@np.errstate(all="ignore")
def mutual_information_from_samples(x: Any, y: Any, *, base: float = 2) -> float:
    r"""The plug-in estimate $I(\hat P_{XY})$: the mutual information of the observed frequencies.

    For $n$ independent samples of independent variables with $a$ and $b$ labels, it averages about
    $(a - 1)(b - 1)/2n$ nats rather than 0. No correction is applied.

    Args:
        x: A sequence of labels: integers, strings, tuples or anything hashable. Floats must be whole
            numbers, since measurements that never repeat would give $\log n$ whatever their relation.
        y: The labels paired with them, position by position.
        base: 2 for bits, `math.e` for nats.

    Examples:
        >>> mutual_information_from_samples("aabb", [0, 0, 1, 1])
        1.0
        >>> mutual_information_from_samples("aabb", [0, 1, 0, 1])
        0.0
    """
    if is_labelled(x) and is_labelled(y) and hasattr(x, "index") and not x.index.equals(getattr(y, "index", None)):
        raise ValueError("x and y have different indexes; align them, so that each pair is one observation")
    x, y = _as_samples(x, "x"), _as_samples(y, "y")
    if len(x) != len(y):
        raise ValueError(f"x has {len(x)} samples and y has {len(y)}; they must come in pairs")
    n, (x, height), (y, width) = len(x), _numbered(x, "x"), _numbered(y, "y")
    cells, counts, first, second = _pair_counts(x, height, y, width)
    bits = _entropy_of_counts(first, n) + _entropy_of_counts(second, n) - _entropy_of_counts(counts, n)
    if bits < math.log2(n + 1) / 40:  # the three entropies cancel too far
        occurring = np.flatnonzero(counts > 0)
        rows, columns = divmod(occurring if cells is None else cells, width)
        bits = _information_in_whole_numbers(
            counts[occurring], first.take(rows.astype(np.intp)), second.take(columns.astype(np.intp)), n
        )
    return from_bits(bits, base)


def empirical_pmf(samples: Any) -> dict[Hashable, float]:
    r"""The observed frequencies, $\hat P(x) = \#\{i : x_i = x\} / n$, in order of first appearance.

    Args:
        samples: A sequence of labels, as for `mutual_information_from_samples`.

    Examples:
        >>> empirical_pmf("abac")
        {'a': 0.5, 'b': 0.25, 'c': 0.25}
    """
    samples = _as_samples(samples, "samples")
    return {label: count / len(samples) for label, count in _tally(samples, "samples").items()}
