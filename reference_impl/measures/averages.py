"""Averages under a pmf, and the elementary inequalities about them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from reference_impl.measures.blocks import Array
from reference_impl.measures.inputs import (
    as_floats,
    as_labelled,
    as_numbers,
    as_pmf,
    as_real,
    labelled_like,
    require,
    require_weights,
)
from reference_impl.measures.units import checked_base, from_bits, from_nats
from reference_impl.measures.weights import softmax


def _law(p: Any, values: Any, name: str = "p") -> tuple[Array, Array]:
    """The masses and one finite value for each letter, matched by label if both have labels."""
    pmf = as_pmf(p, name)
    array, labels = as_labelled(values, "values")
    if array.shape != pmf.values.shape:
        raise ValueError(f"{name} has {len(pmf.values)} letters, but values has shape {array.shape}")
    v = np.asarray(as_floats(array, "values"), float)
    require(np.isfinite(v), v, "values", "a value must be finite", labels)
    if labels is not None and pmf.labels is not None:
        if set(labels) != set(pmf.labels):
            raise ValueError(f"{name} and values have different labels")
        by_label = dict(zip(labels, v, strict=True))
        v = np.array([by_label[label] for label in pmf.labels])
    return pmf.values / pmf.total, v


def _law_on_support(p: Any, values: Any) -> tuple[Array, Array]:
    masses, v = _law(p, values)
    return masses[masses > 0], v[masses > 0]


def _positive(number: Any, name: str) -> float:
    if not 0 < as_real(number, name) < math.inf:
        raise ValueError(f"{name} must be positive and finite, not {number}")
    return float(number)


def expectation(p: Any, values: Any) -> float:
    r"""The mean, $\sum_x P(x) v(x)$.

    Args:
        p: A pmf.
        values: A finite number for each letter.

    Examples:
        >>> expectation([0.5, 0.25, 0.25], [1, 2, 4])
        2.0
    """
    masses, v = _law_on_support(p, values)
    return float(np.clip(masses @ v, v.min(), v.max()))  # rounding must not leave the range of the values


def jensen_gap(f: Callable[[float], float], p: Any, values: Any) -> float:
    r"""The mean of $f$ less $f$ of the mean, $\sum_x P(x) f(v(x)) - f(m)$: never negative if $f$ is convex.

    Args:
        f: A function of one number. It is not called at letters of mass 0.
        p: A pmf.
        values: A finite number for each letter.

    Examples:
        >>> jensen_gap(abs, [0.5, 0.5], [-1, 3])
        1.0
    """
    masses, v = _law_on_support(p, values)
    at_mean = f(expectation(masses, v))
    return expectation(masses, [f(value) - at_mean for value in v.tolist()])


def markov_bound(p: Any, values: Any, threshold: float) -> float:
    r"""Markov's bound on the chance that a non-negative value is at least $a$: $E[Z]/a$. It may exceed 1.

    Examples:
        >>> markov_bound([0.75, 0.25], [0, 8], 4)
        0.5
    """
    masses, z = _law(p, values)
    require((z >= 0) | (masses == 0), z, "values", "Markov's inequality needs values that are at least 0")
    return expectation(masses, z) / _positive(threshold, "threshold")


def chebyshev_bound(p: Any, values: Any, tolerance: float, *, samples: int = 1) -> float:
    r"""Chebyshev's bound $V/(n \epsilon^2)$ on the chance that an average is off by $\epsilon$ or more.

    Args:
        p: The pmf of each draw.
        values: A finite number for each letter. Their variance under `p` is $V$.
        tolerance: The distance $\epsilon$.
        samples: The number $n$ of pairwise independent draws that are averaged.

    Returns:
        The bound, which may exceed 1.

    Examples:
        >>> chebyshev_bound([0.5, 0.5], [0, 1], 0.25, samples=100)
        0.04
    """
    if _positive(samples, "samples") % 1:
        raise ValueError(f"samples must be a whole number, not {samples}")
    masses, z = _law_on_support(p, values)
    deviations = (z - expectation(masses, z)) / _positive(tolerance, "tolerance")
    return float(masses @ deviations**2 / samples)


def union_bound(p: Any, events: Any) -> float:
    r"""The bound $\sum_i P(A_i)$ on the chance that at least one event happens. It may exceed 1.

    Args:
        p: A pmf.
        events: A row for each event, which is 1 or true at the letters where it happens and 0 elsewhere.

    Examples:
        >>> union_bound([0.25] * 4, [[1, 1, 0, 0], [0, 1, 1, 0]])
        1.0
    """
    rows = as_numbers(events, "events")
    if rows.ndim != 2:
        raise ValueError(f"events needs one row for each event, but has shape {rows.shape}")
    require((rows == 0) | (rows == 1), rows, "events", "an entry must be 0 or 1")
    return expectation(p, rows.sum(axis=0))


def log_sum(a: Any, b: Any, *, base: float = 2) -> float:
    r"""The sum $\sum_x a(x) \log \frac{a(x)}{b(x)}$, for non-negative weights with any totals.

    A term with $a(x) = 0$ is 0, and one with $a(x) > 0 = b(x)$ is `inf`.

    Examples:
        >>> log_sum([2, 1], [1, 4]), log_sum([3], [6])
        (0.0, -3.0)
    """
    a, b = (np.asarray(as_floats(as_numbers(w, name), name), float) for w, name in ((a, "a"), (b, "b")))
    if a.shape != b.shape:
        raise ValueError(f"a has shape {a.shape}, but b has shape {b.shape}")
    require_weights(a, "a")
    require_weights(b, "b")
    a, b = a[a > 0], b[a > 0]
    return from_bits(a @ (np.log2(a) - np.log2(b)) if b.all() else math.inf, base)


def _tilted_logits(q: Any, values: Any, base: float) -> Array:
    masses, f = _law(q, values, "q")
    with np.errstate(divide="ignore"):
        return np.log(masses) + f * math.log(checked_base(base))


def exponential_tilt(q: Any, values: Any, *, base: float = 2) -> Any:
    r"""The pmf in proportion to $Q(x) 2^{f(x)}$, or the same with another `base` for 2.

    Examples:
        >>> exponential_tilt([0.5, 0.5], [2, 0]).round(6)
        array([0.8, 0.2])
    """
    return labelled_like(q, softmax(_tilted_logits(q, values, base)))


def donsker_varadhan_bound(p: Any, q: Any, values: Any, *, base: float = 2) -> float:
    r"""The lower bound $E_P f - \log E_Q 2^f$ on $D(P \Vert Q)$.

    Args:
        p: The true pmf.
        q: The reference pmf.
        values: The finite score $f(x)$ of each letter, in the unit that `base` sets. If `p` and `q` are
            labelled, label the scores too.
        base: 2 for bits, `math.e` for nats.

    Examples:
        >>> round(donsker_varadhan_bound([0.8, 0.2], [0.5, 0.5], [2, 0]), 6)
        0.278072
    """
    orders = {as_pmf(p).labels, as_pmf(q, "q").labels} - {None}
    if len(orders) > 1 and as_labelled(values, "values")[1] is None:
        raise ValueError("p and q list their labels differently, so values needs labels too")
    log_mean = from_nats(np.logaddexp.reduce(_tilted_logits(q, values, base)), base)
    return expectation(p, values) - log_mean
