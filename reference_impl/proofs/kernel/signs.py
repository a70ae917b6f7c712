"""Sets of possible signs, as bit masks, and their arithmetic."""

from __future__ import annotations

from fractions import Fraction
from functools import cache

Rational = int | Fraction

NEG, NIL, POS = 1, 2, 4
ANY, NONNEG, NONPOS, NONZERO = NEG | NIL | POS, NIL | POS, NEG | NIL, NEG | POS
ALLOWED = {"=": NIL, "!=": NONZERO, ">=": NONNEG, ">": POS}  # by `polynomial relation 0`


def of(value: Rational) -> int:
    return POS if value > 0 else NEG if value < 0 else NIL


@cache
def flip(a: int) -> int:
    return (a & NIL) | (POS if a & NEG else 0) | (NEG if a & POS else 0)


@cache
def times(a: int, b: int) -> int:
    return (b if a & POS else 0) | (flip(b) if a & NEG else 0) | (NIL if a & NIL and b else 0)


@cache
def plus(a: int, b: int) -> int:
    if (a & POS and b & NEG) or (a & NEG and b & POS):
        return ANY
    return ((a | b) & NONZERO) | (a & b & NIL) if a and b else 0


def power(a: int, exponent: Rational) -> int:
    """Every power of 0 is 0 here, and only what cannot be negative has a fractional power."""
    return a if exponent.denominator == 1 and exponent.numerator & 1 else (a & NIL) | (POS if a & NONZERO else 0)
