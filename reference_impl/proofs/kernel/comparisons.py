"""What a set of comparisons says of the sign of a polynomial."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from reference_impl.proofs.kernel import functions, rows, signs
from reference_impl.proofs.kernel.logic import has_signs, literal
from reference_impl.proofs.kernel.ring import (
    INDICATORS,
    ONE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    base,
    cleared,
    factor,
    is_nonneg,
    monomial_signs,
    multiplied,
    number,
    power,
    product,
    total,
)
from reference_impl.proofs.kernel.signs import ANY, NEG, NIL, NONNEG, POS, Rational


class Arithmetic:
    """Comparisons known to hold. Each monomial is an unknown of linear arithmetic."""

    def __init__(self) -> None:
        self.literals: dict[Atom, None] = {}
        self.rows = rows.Rows()
        self.signs: dict[Atom, int] = {}
        self.read: set[object] = set()  # the terms, atoms and claims that have been looked up
        self.news: set[object] = set()  # those that would now be found otherwise

    def record(self, comparison: Atom) -> None:
        self.literals[comparison] = None
        self.news.update(self.rows.add(comparison))

    def forget(self, comparison: Atom) -> None:
        del self.literals[comparison]
        self.rows.remove(comparison)

    def sign_of(self, a: Atom) -> int:
        return self.signs.get(a, a.signs)

    def sign(self, poly: Poly, effort: int = 0, ask: int = ANY) -> int:
        """The signs that the polynomial can have. Only those in `ask` need be ruled out; effort allows products."""
        self.read.update(poly.atoms)
        found = poly.signs & poly.signs_given(self.signs)
        if not found & ask or (ask == ANY and found in (NEG, NIL, POS)):
            return found
        if found & NIL and literal("!=", poly) in self.literals:
            found &= ~NIL
        found = self._by_rows(poly, found, ask, self.rows)
        if not effort or not found & ask or (ask == ANY and found in (NEG, NIL, POS)):
            return found
        c, factors = self.factored(poly)
        if len(factors) > 1 or (factors and (factors[0][1] != 1 or base(factors[0][0]) * c != poly)):
            each = {
                a: self.sign_of(a) & self.sign(base(a), effort - 1 if len(factors) == 1 else effort) for a, _ in factors
            }
            found &= monomial_signs(factors, each.__getitem__, signs.of(c))
        products = self.rows.copy()
        monomials: dict[Monomial, object] = {}
        target = poly
        for _ in range(effort):
            if found & ask:
                claims = [claim for claim in self.multiples(target, effort - 1) if claim.kind in signs.ALLOWED]
                for claim in claims:
                    products.add(claim)
                    monomials |= claim.args[0].terms if claim.kind != "!=" else {}
                found = self._by_rows(poly, found, ask, products) if claims else found
                target = Poly({m: 1 for m in list(monomials)[:25] if m not in poly.terms})
        return found

    def factored(self, poly: Poly) -> tuple[Rational, Monomial]:
        """The polynomial as a product, over a common denominator of what is known not to be 0."""
        if len(poly.terms) <= 1:
            return factor(poly)
        denominators, numerator = cleared(poly, tuple(a for a in poly.atoms if not self.sign_of(a) & NIL))
        c, factors = factor(numerator)
        return c, denominators + factors

    def multiples(self, target: Poly, effort: int, about: frozenset[Atom] | None = None) -> Iterator[Atom]:
        """Known comparisons times the weights that make them meet the target's monomials."""
        atoms = {a for a in target.atoms if not a.numeric}
        for comparison in self.literals:
            poly = comparison.args[0]
            if comparison.kind == "!=" or atoms.isdisjoint(poly.atoms) or (about and about.isdisjoint(poly.free)):
                continue
            if len(poly.terms) == 1 and not about:
                continue  # the signs of its factors say as much
            for weight in _weights(target, poly) if about else (w for w in _weights(target, poly) if w != ONE):
                if comparison.kind == "=":
                    yield literal("=", self.reduced(weight * poly))
                elif (sign := self.sign(weight, effort)) != ANY:
                    slack = POS if comparison.kind == ">" else NONNEG
                    yield has_signs(self.reduced(weight * poly), signs.times(sign, slack))
        for monomial in target.terms if not about else ():  # 0.69 x ≤ x ln 2 ≤ 0.70 x, when x ≥ 0
            numeric = tuple(each for each in monomial if each[0].numeric)
            rest = product(tuple(each for each in monomial if each not in numeric))
            for bound in rows.bounds(numeric) if numeric and rest != ONE else ():
                yield has_signs(bound.args[0] * rest, signs.times(NONNEG, rest.signs_given(self.signs)))

    def _by_rows(self, poly: Poly, found: int, ask: int, known: rows.Rows) -> int:
        view = self.signs.get, self.read, known is not self.rows
        for side in (POS, NEG):
            if found & ask & side:
                if not known.impossible(has_signs(poly, side), *view):
                    continue
                found &= ~side
            if found & ask & NIL and known.impossible(has_signs(poly, side | NIL), *view):
                found &= ~(side | NIL)
        return found

    def simplified(self, a: Atom, exponent: Rational) -> Poly | None:
        """A simpler form of one factor, if what is known gives it one."""
        sign = self.sign_of(a)
        if sign == NIL or (not sign & NIL and (exponent == 0 or a.kind in INDICATORS)):
            return ZERO if sign == NIL else ONE
        if a.kind == "abs" and exponent >= 1 and (inner := self.sign(a.args[0])) in (POS, NONNEG, NEG, signs.NONPOS):
            return a.args[0] * (1 if inner & POS else -1) * (product(((a, exponent - 1),)) if exponent > 1 else ONE)
        if a.kind == "factorial" and (shifted := self._unshifted(a.args[0])) is not None:
            return power(shifted, exponent)
        if a.kind == "floor" and self.is_whole(a.args[0]):
            return power(a.args[0], exponent)
        return None

    def _unshifted(self, poly: Poly) -> Poly | None:
        """(n + k)! in terms of n!, for a small integer k, if n and n + k are natural numbers."""
        k = int(poly.terms.get((), 0))
        n = poly - k
        if not (0 < abs(k) <= 4 and self.is_whole(n) and is_nonneg(self.sign(n + min(k, 0), 0, NEG))):
            return None
        between = multiplied(n + min(k, 0) + j for j in range(1, abs(k) + 1))
        return functions.factorial(n) * power(between, 1 if k > 0 else -1)

    def reduced(self, poly: Poly) -> Poly:
        """The polynomial with each factor simplified, though not inside."""
        changes = {each: new for m in poly.terms for each in m if (new := self.simplified(*each)) is not None}
        if not changes:
            return poly
        return total(multiplied(changes.get(each) or product((each,)) for each in m) * c for m, c in poly.terms.items())

    def is_whole(self, poly: Poly) -> bool:
        if poly.whole or literal("=", poly - functions.floor(poly)) in self.literals:
            return True
        floors = [
            a.args[0] for a in self.signs if a.kind == "floor" and literal("=", a.args[0] - a.poly) in self.literals
        ]
        rests = [poly, *(poly - known * k for known in floors for k in (1, -1))]
        return any(all(self._is_whole_term(*term) for term in rest.terms.items()) for rest in rests)

    def _is_whole_term(self, monomial: Monomial, c: Rational) -> bool:
        """A product of integers to powers that are natural numbers."""
        exponents: dict[Poly, Poly] = {}
        for a, e in monomial:
            below, above = base(a), number(e)
            if a.kind == "exp":
                logs = [b for b, k in next(iter(a.args[0].terms)) if b.kind == "ln" and k == 1]
                if len(logs) != 1 or self.sign(logs[0].args[0]) != POS:
                    return False
                below, above = logs[0].args[0], _quotient(a.args[0], ((logs[0], 1),)) * e
            if e:
                exponents[below] = exponents.get(below, ZERO) + above
        for below in exponents:
            for change, part in ((1, "numerator"), (-1, "denominator")) if below.value else ():
                while getattr(c, part) % below.value == 0:
                    c, exponents[below] = c / Fraction(below.value or 1) ** change, exponents[below] + change
        return c.denominator == 1 and all(
            below.whole and above.whole and is_nonneg(self.sign(above, 0, NEG)) for below, above in exponents.items()
        )


def _quotient(target: Poly, divisor: Monomial) -> Poly:
    """The terms of the target that the monomial divides, divided by it. Numbers such as ln 2 always divide."""
    terms = []
    for monomial, c in target.terms.items():
        exponents = dict(monomial)
        has_power = any(a.kind == "exp" for a in exponents)
        if all(
            a.numeric or (a.kind == "exp" and has_power) or exponents.get(a, 0) * e >= e * e > 0 or (a, e) in monomial
            for a, e in divisor
        ):
            for a, e in divisor:
                exponents[a] = exponents.get(a, 0) - e
            terms.append(product(tuple((a, e) for a, e in exponents.items() if e or a not in dict(divisor))) * c)
    return total(terms)


@cache
def _weights(target: Poly, poly: Poly) -> list[Poly]:
    weights: dict[Poly, None] = {}
    for divisor in poly.terms:
        if not all(a.numeric for a, _ in divisor):
            quotient = _quotient(target, divisor)
            weights |= dict.fromkeys(
                [Poly({m: 1}) for m in quotient.terms] + [quotient] * (1 < len(quotient.terms) < 9)
            )
    return list(weights)
