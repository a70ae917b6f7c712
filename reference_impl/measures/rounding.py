"""The care about rounding that the measures share: each helper removes one source of cancellation."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from reference_impl.measures.blocks import Array, column, sum_of, total
from reference_impl.measures.inputs import Pmf, as_fraction
from reference_impl.measures.units import LN2

TINY = float(np.finfo(float).tiny)

# A formula evaluated as written is off by about 1e-15 bits, which is within the bound from here up.
SMALL = 0.0625
SMALLER = 0.0005  # the same for a formula whose error shrinks with the square root of its value
SMALLEST = 1e-14  # below this, a formula as written does not even tell the size of its value
DOMINANT = 0.75


def redone(bits: Array, chosen: Array, method: Callable[..., Array], *pmfs: Pmf) -> Array:
    """`bits`, with the chosen members of the batch worked out again by `method(*pmfs)`."""
    if bits.ndim == 0:
        return method(*pmfs) if chosen else bits
    if chosen.any():
        bits[chosen] = method(*[p.rows(chosen) for p in pmfs]).reshape(-1)
    return bits


def doubtful(bits: Array) -> Array:
    """Which values of a formula as written are too small to trust, or not finite."""
    return (bits < SMALL) | (bits == math.inf) | (bits != bits)


def refined(bits: Array, careful: Callable[..., Array], *pmfs: Pmf) -> Array:
    """`bits`, with each doubtful value worked out again by `careful(*pmfs)`."""
    return redone(bits, doubtful(bits), careful, *pmfs)


def x_log_y(x: Array, y: Array, zeros: bool = True, out: Array | None = None) -> tuple[Array, Array]:
    """The two factors of x·log₂(y). If x has `zeros`, y may be 0 or 0/0 there, and those terms are 0."""
    if zeros:
        y = out = np.fmax(y, TINY, out=out)
    return x, np.log2(y, out=out)


def x_log_x(x: Array, zeros: bool = True, out: Array | None = None) -> tuple[Array, Array]:
    """The two factors of x·log₂(x)."""
    return x_log_y(x, x, zeros, out)


def x_log_ratio(x: Array, y: Array, zeros: bool = True, out: Array | None = None) -> tuple[Array, Array]:
    """The two factors of x·log₂(x/y), in the memory of one array."""
    ratio = np.divide(x, np.abs(y, out=out) if zeros else y, out=out)  # x/−0.0 would be −∞
    return x_log_y(x, ratio, zeros, ratio)


def weighted(weights: Array, values: Array) -> Array:
    """weights·values, where a weight of 0 gives 0 even against an infinite or undefined value."""
    return np.where(weights > 0, weights * values, 0.0)


def exact_log2(ratio: Fraction) -> float:
    """log₂ of a fraction, however near it is to 0, 1 or infinity."""
    ratio = as_fraction(ratio)
    if ratio == 0:
        return -math.inf
    if 0.5 < ratio < 2:
        return math.log1p(ratio - 1) / LN2
    shift = ratio.numerator.bit_length() - ratio.denominator.bit_length()
    return math.log2(ratio / Fraction(2) ** shift) + shift


exact_log2s = np.vectorize(exact_log2, otypes=[float])


def _rest(p: Pmf) -> Array:
    """The sum of all the entries but a dominant one."""
    return sum_of(lambda p: p * (p <= DOMINANT), p.values)


def _log2_share(p: Array, p_total: Array, rest: Array) -> Array:
    """log₂(p/Σp). Rounding hides how far a dominant entry is from the total; the rest still know."""
    return np.where(p > DOMINANT, np.log1p(-rest / p_total) / LN2, np.log2(p) - np.log2(p_total))


def log2_probabilities(p: Pmf) -> Array:
    """log₂(p/Σp), right even when p is nearly certain."""
    if p.exact is not None:
        return exact_log2s(p.fractions())
    return _log2_share(np.asarray(p.values, float), column(p.total), column(_rest(p)))


def mean_surprisal(p: Pmf, q: Pmf) -> Array:
    """The mean under p/Σp of −log₂(q/Σq), right even when q is nearly certain."""
    if p.exact is not None or q.exact is not None:
        logs = log2_probabilities(q)
        terms = np.where((p.fractions() > 0) & (logs == -math.inf), logs, weighted(p.values, logs))
        return -total(terms) / p.total

    def terms_of(p: Array, q: Array, q_total: Array, rest: Array) -> Array:
        return weighted(p, _log2_share(q, q_total, rest))

    return -sum_of(terms_of, p.values, q.values, per_row=(q.total, _rest(q)), temporaries=4) / p.total


def _halves(x: Array) -> tuple[Array, Array]:
    """Two floats of 26 bits that add up to x, so that products of halves are exact (Veltkamp)."""
    spread = x * (2.0**27 + 1)
    high = spread - (spread - x)
    return high, x - high


def _exact_product(a: Array, b: Array) -> tuple[Array, Array]:
    """a·b as its rounded value and the error of that rounding (Dekker)."""
    (a1, a2), (b1, b2), product = _halves(a), _halves(b), a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def determinant(a: Array, b: Array, c: Array, d: Array) -> Array:
    """a·d − b·c to the last digit or two, however nearly the products cancel."""
    (ad, ad_error), (bc, bc_error) = _exact_product(a, d), _exact_product(b, c)
    return ((ad - bc) + ad_error) - bc_error


def near_one(values: Array, size: Array) -> Array:
    """`values` times the power of two that brings `size` into [½, 1): a change of scale that is exact."""
    return np.ldexp(values, -np.frexp(size)[1])


def shares(weights: Array) -> Pmf:
    """Each row of non-negative weights as a pmf; a row of zeros becomes certain of its first outcome."""
    mass = column(total(weights))
    values = np.where(mass > 0, weights / mass, np.arange(weights.shape[-1]) == 0)
    return Pmf(values, total(values))
