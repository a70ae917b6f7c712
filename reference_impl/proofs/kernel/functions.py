"""Logarithms, powers, roots, rounding and indicators, in normal form. Here ln a is ln |a|, and ln 0 is 0."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache

from reference_impl.proofs.kernel.constants import enclosure
from reference_impl.proofs.kernel.ring import (
    INDICATORS,
    LARGEST_POWER,
    ONE,
    ZERO,
    Atom,
    Poly,
    atom,
    base,
    by_cases,
    factor,
    is_nonneg,
    multiplied,
    number,
    power,
    primitive,
    product,
    total,
)
from reference_impl.proofs.kernel.signs import ANY, NEG, NIL, NONNEG, POS, Rational


def _primes(value: Rational) -> list[tuple[Poly, int]]:
    """The factors of |value|. One too large to split is kept whole, which loses no truth."""
    sides = ((abs(value.numerator), 1), (value.denominator, -1))
    return [(number(int(prime)), side * int(count)) for n, side in sides for prime, count in _factors(n).items()]


def _factors(n: int) -> dict[int, int]:
    if n < 4 or n >= 10**60:
        return {n: 1} if n > 1 else {}
    import sympy  # slow to load, and most proofs take the logarithm of no number but 2

    return sympy.factorint(n, limit=10**4)


@cache
def ln(poly: Poly) -> Poly:
    if (split := by_cases(ln, poly)) is not None:
        return split
    c, factors = factor(poly)
    if not c:
        return ZERO
    terms = [atom("ln", prime, sign=POS).poly * count for prime, count in _primes(c)]
    for a, exponent in factors:
        if a.kind == "exp":
            terms.append(a.args[0] * exponent)
        elif a.kind == "abs":
            terms.append(ln(a.args[0]) * exponent)
        elif a.kind not in INDICATORS:
            terms.append(atom("ln", base(a)).poly * exponent)
    return total(terms) * power(poly, 0)


@cache
def exp(poly: Poly) -> Poly:
    if (split := by_cases(exp, poly)) is not None:
        return split
    factors = []
    for monomial, c in poly.terms.items():
        part = Poly({monomial: 1})
        if part.single and part.single.kind == "ln":
            inner = part.single.args[0]
            factors.append(abs_power(inner, c) + ONE - power(inner, 0))
        else:
            factors.append(product(((atom("exp", part, sign=POS), c),)))
    return multiplied(factors)


@cache
def abs_power(poly: Poly, exponent: Rational) -> Poly:
    """|poly| to a rational power."""
    if (split := by_cases(lambda case: abs_power(case, exponent), poly)) is not None:
        return split
    c, factors = factor(poly)
    if not c:
        return ZERO
    powers = [(atom("abs", prime, sign=POS), count * exponent) for prime, count in _primes(c)]
    for a, e in factors:
        if a.kind not in ("exp", "abs", *INDICATORS):
            a = atom("abs", base(a), sign=(a.signs & NIL) | POS)
        powers.append((a, e * exponent))
    return product(tuple(powers))


LN2 = ln(number(2))


@cache
def integrals_in(item: Poly | Atom) -> tuple[Atom, ...]:
    """A witness lies in its domain whatever its claim speaks of, so it is not entered."""
    parts = item.atoms if isinstance(item, Poly) else () if item.kind == "witness" else item.args
    found = tuple(dict.fromkeys(a for part in parts for a in integrals_in(part)))
    if isinstance(item, Atom) and item.kind == "sum":
        return (*found, item) if any(v.tag.domain.kind == "continuum" for v in item.args[: item.bound]) else found
    return found


def holds_integral(item: Poly | Atom) -> bool:
    """If so it may exceed every number (see `integrals`)."""
    return bool(integrals_in(item))


def floor(poly: Poly) -> Poly:
    """Always an integer: of an integral that diverges it is an arbitrary one, and so has no sign."""
    bounds = enclosure(poly) if poly.numeric and poly.atoms else None
    if bounds and math.floor(bounds[0]) == math.floor(bounds[1]):
        return number(math.floor(bounds[0]))
    whole = Poly({m: c for m, c in poly.terms.items() if Poly({m: c}).whole}) if poly.value is None else ZERO
    whole = whole - whole.terms.get((), 0) + math.floor(poly.terms.get((), 0))
    rest = poly - whole
    if rest.value is not None:
        return whole
    sign = NONNEG if is_nonneg(rest.signs) and not holds_integral(rest) else ANY
    return whole + atom("floor", rest, sign=sign, whole=True).poly


def finite_ends(low: Poly, high: Poly) -> tuple[Poly, Poly]:
    """Ends with the same integers between them, which are finitely many even if an integral diverges."""
    return -floor(-low) if holds_integral(low) else low, floor(high) if holds_integral(high) else high


def factorial(poly: Poly) -> Poly:
    """n! for a natural n, and 1 elsewhere."""
    if poly.value is not None and poly.whole and 0 <= poly.value <= LARGEST_POWER:
        return number(math.factorial(int(poly.value)))
    return atom("factorial", poly, sign=POS, whole=True).poly


def sealed(kind: str, poly: Poly, sign: int = ANY) -> Poly:
    """The same value as one atom, which is never opened. The kind is "sealed", or "passes" if it is 0 or 1."""
    if poly.value is not None:
        return poly
    return indicator(kind, poly) if kind == "passes" else atom(kind, poly, sign=sign & poly.signs).poly


def indicator(kind: str, *args: Poly | Atom) -> Poly:
    return atom(kind, *args, sign=NONNEG, whole=True).poly


def is_letter(a: Atom) -> bool:
    return a.kind in ("var", "app", "witness") and a.tag.domain.kind == "alphabet"


def delta(poly: Poly) -> Poly:
    """1 if the polynomial is 0, else 0."""
    discrete = any(is_letter(a) or a.whole for a in poly.atoms if a.kind not in INDICATORS)
    if poly.signs in (NEG, NIL, POS) or (not discrete and (len(poly.terms) == 1 or poly.signs != ANY)):
        return ONE - power(poly, 0)
    return indicator("delta", primitive(poly)[1])


def pos(poly: Poly) -> Poly:
    """1 if the polynomial is positive, else 0."""
    if not poly.signs & POS:
        return ZERO
    if is_nonneg(poly.signs):
        return ONE - delta(poly)
    return indicator("pos", poly * (1 / abs(Fraction(primitive(poly)[0]))))


def within(value: Poly, low: Poly, high: Poly) -> Poly:
    """1 if low ≤ value ≤ high, else 0. A sum over integers keeps such a factor, which makes it finite."""
    shift = math.floor(value.terms.get((), 0)) if value.atoms else 0  # the value must stay an integer
    value, (low, high) = value - shift, finite_ends(low - shift, high - shift)
    below, above = (value - low).value, (high - value).value
    if below is not None and above is not None:
        return ONE if below >= 0 and above >= 0 else ZERO
    return indicator("within", value, low, high)
