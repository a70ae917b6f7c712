"""The tree's arithmetic on arrays, in floating point to search and in high precision to confirm.

NaN stands for "no value". A difference that is lost in rounding is taken to be exactly 0, so ties stay ties.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import numpy as np

Array = np.ndarray
DIGITS = 200
EVERYWHERE = np.ones(1, bool)

# Once it has freed a block so large, glibc keeps twice as much for reuse. Otherwise arrays are paged in afresh.
np.empty(30 << 20, np.uint8)


class Unknown(Exception):
    """A value that the sampler cannot work out; the message says why."""


class TooLarge(Unknown):
    """A value that might be worked out on smaller inputs."""


def remainder(integers: Array, divisor: int) -> Array:
    """NumPy divides by one number several times faster than it works out `%`."""
    return integers - integers // divisor * divisor


@lru_cache(maxsize=4096)
def _nearest_float(top: int, bottom: int) -> float:
    if top and not Fraction(1, 10**300) < abs(Fraction(top, bottom)) < 10**300:
        raise Unknown("a number is too large or too small")
    return top / bottom


class Floats:
    tolerance: Any = 1e-10
    most_cells = 1_500_000  # in one array
    precise = False

    def __init__(self) -> None:
        self.work = 0  # cells worked out so far
        self.zero, self.one, self.two, self.nan, self.inf = (
            self.real(np.array([value])) for value in (0, 1, 2, math.nan, math.inf)
        )

    def real(self, values: Array) -> Array:
        return values.astype(float, copy=False)

    def number(self, value: Fraction) -> Array:
        return np.array([_nearest_float(value.numerator, value.denominator)])

    def constant(self, name: str) -> Array:
        if name not in ("e", "pi", "inf"):
            raise Unknown(f"the constant {name} has no numerical value here")
        return np.array([getattr(math, name)])

    def lost(self, value: Array, scale: Array) -> Array:
        """Where `value` is no more than the rounding error of numbers as large as `scale`, of either sign."""
        ratio = value / scale
        return np.abs(ratio, out=ratio) < self.tolerance

    def same(self, a: Array, b: Array) -> Array:
        return self.lost(a - b, a) | (a == b)

    def add(self, a: Array, b: Array) -> Array:
        return self._cleaned(a + b, a)

    def sub(self, a: Array, b: Array) -> Array:
        return self._cleaned(a - b, a)

    def total(self, terms: Array, axes: int | tuple[int, ...]) -> Array:
        total = terms.sum(axes)
        return self._cleaned(total, abs(terms).sum(axes)) if np.count_nonzero(terms < 0) else total

    def _cleaned(self, total: Array, scale: Array) -> Array:
        np.copyto(total, self.zero, where=self.lost(total, scale))
        return total

    def mul(self, a: Array, b: Array) -> Array:
        product = a * b
        valueless = product != product
        if np.count_nonzero(valueless):
            product = np.where(valueless & ((a == 0) | ((b == 0) & (a == a))), self.zero, product)
        return self.noted(product)

    def div(self, a: Array, b: Array) -> Array:
        return self.noted(a / np.where(b == 0, self.nan, b))

    def pow(self, a: Array, b: Array) -> Array:
        valueless = (a != a) | (b != b) | ((a == 0) & (b < 0))
        if np.count_nonzero(a < 0):
            b = self.snapped(b)
            valueless = valueless | ((a < 0) & ((self._floor(b) != b) | (abs(b) == self.inf)))
        power = self._pow(np.where(valueless, self.one, a), np.where(valueless, self.one, b))
        overflowed = (abs(power) == self.inf) & (abs(a) != self.inf) & (abs(b) != self.inf)
        return self.noted(np.where(valueless | overflowed, self.nan, power))

    def neg(self, a: Array) -> Array:
        return -a

    def abs(self, a: Array) -> Array:
        return abs(a)

    def ln(self, a: Array) -> Array:
        return self._ln(np.where(self.same(a, self.one), self.one, np.where(a > 0, a, self.nan)))

    def log(self, a: Array) -> Array:
        return self.ln(a) / self._ln(self.two)

    def exp(self, a: Array) -> Array:
        return self.pow(self.constant("e"), a)

    def sqrt(self, a: Array) -> Array:
        return self.pow(a, self.one / self.two)

    def floor(self, a: Array) -> Array:
        return self._floor(self.snapped(a))

    def ceil(self, a: Array) -> Array:
        return -self.floor(-a)

    def factorial(self, a: Array) -> Array:
        whole, valid = self.whole(a)
        valid = valid & (whole >= 0)
        if (valid & (whole > 170)).any():
            raise TooLarge("a factorial is too large")
        products = np.cumprod(self.real(np.maximum(np.arange(1 + whole.max(initial=0, where=valid)), 1)))
        return self.noted(np.where(valid, products[np.where(valid, whole, 0)], self.nan))

    def snapped(self, a: Array) -> Array:
        """`a`, with what is an integer but for rounding made exactly that integer."""
        nearest = self._floor(a + self.one / self.two)
        return np.where(self.same(a, nearest), nearest, a)

    def whole(self, a: Array) -> tuple[Array, Array]:
        """`a` as machine integers, and where it is an integer."""
        if a.dtype.kind == "i":
            return a, EVERYWHERE
        if not self.precise and ((nearest := np.rint(a)) == a).all() and abs(nearest).max() <= 10**9:
            return nearest.astype(np.int64), EVERYWHERE
        a = self.snapped(a)
        valid = (self._floor(a) == a) & (abs(a) != self.inf)
        if (valid & (abs(a) > 10**9)).any():
            raise TooLarge("an integer is too large")
        return np.where(valid, a, self.zero).astype(float).astype(np.int64), valid

    def noted(self, a: Array) -> Array:
        return a

    def rounded(self, value: Any) -> str:
        """The digits of a number that rounding has not touched."""
        return f"{value:.11e}"

    @contextmanager
    def converging(self) -> Iterator[None]:
        """For an iteration, whose small numbers are its errors and say nothing about the input."""
        yield

    def _floor(self, a: Array) -> Array:
        return np.floor(a)

    def _ln(self, a: Array) -> Array:
        return np.log(a)

    def _pow(self, a: Array, b: Array) -> Array:
        return np.power(a, b)


@cache
def _context() -> Any:
    import mpmath

    context = mpmath.MPContext()
    context.dps = DIGITS
    return context


def _each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.frompyfunc(function, len(arrays), 1)(*arrays)


class Precise(Floats):
    """Inputs are simple fractions, so numbers of ordinary size that agree to 170 digits are equal.

    A difference that cancels more than 45 digits without being a tie is `Unknown`, since dividing by it could
    magnify rounding into a false answer. So is any tie once a number of extreme size has been seen, since
    that number might be what parts the two sides.
    """

    most_cells = 60_000
    precise = True

    def __init__(self) -> None:
        self.mp = _context()
        self.tolerance, self.clear, self.least, self.greatest = (
            self.mp.mpf(10) ** power for power in (-170, -45, -50, 50)
        )
        self.extreme, self.judging = False, True
        super().__init__()

    def real(self, values: Array) -> Array:
        return values if values.dtype == object else _each(self.mp.mpf, values)

    def number(self, value: Fraction) -> Array:
        self.extreme |= max(abs(value.numerator), value.denominator) > 10**50
        return np.array([self.mp.mpf(value.numerator) / value.denominator], object)

    def constant(self, name: str) -> Array:
        super().constant(name)
        return np.array([+getattr(self.mp, name)], object)

    def lost(self, value: Array, scale: Array) -> Array:
        scale = abs(scale)
        lost = abs(value) < scale * self.tolerance
        unclear = (self.extreme and lost.any()) or (~lost & (abs(value) < scale * self.clear)).any()
        if unclear and self.judging:
            raise Unknown(f"two numbers are too close to tell apart in {DIGITS} digits")
        return lost

    @contextmanager
    def converging(self) -> Iterator[None]:
        before = self.tolerance, self.extreme
        self.tolerance, self.judging = self.tolerance / 10**20, False
        try:
            yield
        finally:
            (self.tolerance, self.extreme), self.judging = before, True

    def noted(self, a: Array) -> Array:
        size = abs(a)
        if not self.extreme and (((size < self.least) & (a != 0)) | (size > self.greatest)).any():
            self.extreme = bool((((size < self.least) | (size > self.greatest)) & (a != 0) & (size != self.inf)).any())
        return a

    def rounded(self, value: Any) -> str:
        return str(self.mp.nstr(value, DIGITS - 40))

    def _floor(self, a: Array) -> Array:
        return _each(lambda value: self.mp.floor(value) if self.mp.isfinite(value) else value, a)

    def _ln(self, a: Array) -> Array:
        return _each(self.mp.ln, a)

    def _pow(self, a: Array, b: Array) -> Array:
        return _each(self._power, a, b)

    def _power(self, base: Any, exponent: Any) -> Any:
        if base == 0 or not (self.mp.isfinite(base) and self.mp.isfinite(exponent)):
            return self.mp.mpf(float(base) ** float(exponent))
        if abs(exponent) * (1 + abs(self.mp.mag(base))) > 10**6:
            raise TooLarge("a power is too large")
        return base**exponent
