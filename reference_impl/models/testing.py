"""Rare events and tests between two pmfs on blocks of draws, summed over every type and never simulated."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from reference_impl.measures.inputs import as_pair, as_pmf, as_real, labelled_like
from reference_impl.measures.units import from_bits
from reference_impl.models.typicality import TypeClass, type_classes


class Errors(NamedTuple):
    """The chance that a test rejects `p` when `p` is true, and that it accepts `p` when `q` is true."""

    alpha: float
    beta: float


def sanov_probability(q: Any, n: int, event: Callable[[Any], bool]) -> float:
    """The probability that the type of `n` draws from `q` satisfies `event`.

    `event` is given each type as an array of frequencies, labelled if `q` is. The limits on `n` are those of
    `type_classes`. A probability below the range of floats gives 0; `sanov_exponent` still measures it.

    Examples:
        >>> round(sanov_probability([0.5, 0.5], 4, lambda t: t[1] >= 0.75), 12)
        0.3125
    """
    return 2.0 ** -(sanov_exponent(q, n, event) * int(n))


def sanov_exponent(q: Any, n: int, event: Callable[[Any], bool], *, base: float = 2) -> float:
    r"""$-\frac1n \log$ of `sanov_probability`, without underflow.

    Examples:
        >>> sanov_exponent([0.5, 0.5], 4, lambda t: t[1] == 1)
        1.0
    """
    as_pmf(q, "q")  # so that a refusal names q
    inside = (each for each in type_classes(q, n) if event(labelled_like(q, np.divide(each.counts, n))))
    return float(from_bits(_surprisal_of_union(map(_log_mass, inside)) / n, base))


def likelihood_ratio_errors(p: Any, q: Any, threshold: float, n: int = 1) -> Errors:
    r"""The errors of the test that accepts `p` when a block $s$ of `n` draws has $P(s) > \tau \, Q(s)$.

    A block whose ratio is within rounding of the threshold $\tau$ may fall on either side.

    Examples:
        >>> likelihood_ratio_errors([0.5, 0.5], [0.75, 0.25], threshold=1)
        Errors(alpha=0.5, beta=0.25)
    """
    if not 0 < as_real(threshold, "threshold") < math.inf:
        raise ValueError(f"threshold must be positive and finite, not {threshold}")
    classes, cut = _by_likelihood_ratio(p, q, n), math.log2(threshold)
    alpha = math.fsum(under_p.mass for ratio, under_p, _ in classes if ratio <= cut)
    beta = math.fsum(under_q.mass for ratio, _, under_q in classes if ratio > cut)
    return Errors(min(alpha, 1.0), min(beta, 1.0))


def neyman_pearson_error(p: Any, q: Any, alpha: float, n: int = 1) -> float:
    """The least error under `q` of a test on `n` draws whose error under `p` is at most `alpha`.

    The test may toss a coin. The limits on `n` are those of `type_classes`.

    Examples:
        >>> round(neyman_pearson_error([0.5, 0.5], [0.75, 0.25], alpha=0.25), 12)
        0.625
    """
    return 2.0 ** -(stein_exponent(p, q, alpha, n) * int(n))


def stein_exponent(p: Any, q: Any, alpha: float, n: int, *, base: float = 2) -> float:
    r"""$-\frac1n \log$ of `neyman_pearson_error`, without underflow.

    Examples:
        >>> stein_exponent([1, 0], [0.5, 0.5], alpha=0, n=10)
        1.0
    """
    allowance = as_real(alpha, "alpha")
    if not 0 <= allowance <= 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {alpha}")
    accepted = []
    # Spend the allowance on rejecting the blocks that speak least for p.
    for _, under_p, under_q in _by_likelihood_ratio(p, q, n):
        if alpha == 1 or (allowance > 0 and under_p.mass <= allowance):
            allowance -= under_p.mass
        else:
            share = 1 - allowance / under_p.mass if allowance > 0 else 1
            accepted.append(_log_mass(under_q) + math.log2(share))
            allowance = 0
    return float(from_bits(_surprisal_of_union(accepted) / n, base))


def _by_likelihood_ratio(p: Any, q: Any, n: int) -> list[tuple[float, TypeClass, TypeClass]]:
    """Each class that `p` can draw: its log-likelihood ratio, and the class under both pmfs. Least first."""
    first, second = as_pair(p, q)
    classes = zip(
        *(type_classes(pmf.values.astype(float) / pmf.total[..., None], n) for pmf in (first, second)), strict=True
    )
    return sorted((b.bits - a.bits, a, b) for a, b in classes if a.bits < math.inf)


def _log_mass(each: TypeClass) -> float:
    return math.log2(each.size) - each.bits


def _surprisal_of_union(log_masses: Iterable[float]) -> float:
    return max(0.0, -float(np.logaddexp2.reduce([-math.inf, *log_masses])))
