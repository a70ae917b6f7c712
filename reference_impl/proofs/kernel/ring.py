"""Polynomials over atoms: the kernel's normal form.

Every operation is an identity for all real values, because here 1/0 is 0. So a · a⁻¹ is not 1 but a⁰, which is kept
and means "1 if a ≠ 0, else 0". Whether an author's formula divides by zero is a separate question, for `definedness`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, reduce
from math import gcd, lcm
from typing import Any
from zlib import crc32

from reference_impl.proofs.kernel import signs
from reference_impl.proofs.kernel.constants import enclosure
from reference_impl.proofs.kernel.signs import ANY, NEG, NIL, NONNEG, POS, Rational
from reference_impl.proofs.kernel.work import WORK, TooLarge

CONFINING = frozenset({"within", "among"})  # 1 if the first argument lies in a finite set that the others give
INDICATORS = frozenset({"delta", "pos", "holds", "passes", *CONFINING})  # atoms that are 0 or 1
SEALED = frozenset({"sealed", "passes"})
NUMERIC = frozenset({"ln", "exp", "abs", "group", "pi"})  # atoms that are numbers when their arguments are
LARGEST_POWER, LARGEST_PRODUCT = 2000, 20_000


class Atom:
    """An indivisible factor, or a proposition. Its first `bound` arguments are variables that it binds."""

    __slots__ = ("__dict__", "args", "bound", "free", "kind", "name", "numeric", "signs", "tag", "whole")

    def __init__(self, kind: str, args: tuple[Any, ...], name: str, tag: Any, bound: int, sign: int, whole: bool):
        self.kind, self.args, self.name, self.tag, self.bound = kind, args, name, tag, bound
        self.signs, self.whole = sign, whole  # what is known of it whatever its arguments' values
        free = frozenset([self]) if kind == "var" else _union(*[arg.free for arg in args])
        self.free: frozenset[Atom] = free.difference(args[:bound]) if bound else free
        self.numeric: bool = kind in NUMERIC and all(arg.numeric for arg in args)

    @cached_property
    def key(self) -> int:
        """A reproducible order."""
        return crc32(repr((self.kind, self.name, [arg.key for arg in self.args])).encode())

    @cached_property
    def parts(self) -> frozenset[Atom]:
        return frozenset([self]).union(*[arg.parts for arg in self.args])

    @cached_property
    def height(self) -> int:
        return max([arg.height for arg in self.args], default=0) + bool(self.bound)

    @cached_property
    def poly(self) -> Poly:
        return Poly({((self, 1),): 1})

    def __repr__(self) -> str:
        return (self.name or self.kind) + (f"({', '.join(map(repr, self.args))})" if self.args else "")


@cache
def _union(*sets: frozenset[Atom]) -> frozenset[Atom]:
    """Many atoms have the same variables, and share one set of them."""
    return frozenset().union(*sets)


@cache
def _intern(*fields: Any) -> Atom:
    return Atom(*fields)


def atom(
    kind: str,
    *args: Any,
    name: str = "",
    tag: Any = None,
    bound: int = 0,
    sign: int = ANY,
    whole: bool = False,
) -> Atom:
    """The one atom with these fields, so that equal atoms are identical."""
    return _intern(kind, args, name, tag, bound, sign, whole)


Monomial = tuple[tuple[Atom, Rational], ...]


_POLYS: dict[object, Poly] = {}


class Poly:
    """Equal polynomials are one object, with its terms in one order."""

    __slots__ = ("__dict__", "atoms", "free", "terms", "value")

    terms: dict[Monomial, Rational]
    value: Rational | None  # the polynomial as a rational number, if it is one
    atoms: tuple[Atom, ...]
    free: frozenset[Atom]

    def __new__(cls, terms: Mapping[Monomial, Rational]) -> Poly:
        items = frozenset(terms.items()) if len(terms) > 1 else tuple(terms.items())
        if (poly := _POLYS.get(items)) is None:
            poly = _POLYS[items] = super().__new__(cls)
            poly.terms = {m: _plain(terms[m]) for m in (sorted(terms, key=order) if len(terms) > 1 else terms)}
            poly.value = None if len(terms) > 1 else poly.terms.get(()) if terms else 0
            poly.atoms = tuple({a: None for monomial in poly.terms for a, _ in monomial})
            poly.free = _union(*[a.free for a in poly.atoms])
        return poly

    def __add__(self, other: Poly | Rational) -> Poly:
        return combination([(self, 1), (other, 1) if isinstance(other, Poly) else (ONE, other)])

    def __sub__(self, other: Poly | Rational) -> Poly:
        return combination([(self, 1), (other, -1) if isinstance(other, Poly) else (ONE, -other)])

    def __neg__(self) -> Poly:
        return self._negative

    def __mul__(self, other: Poly | Rational) -> Poly:
        if isinstance(other, Poly):
            return _multiply(self, other)
        if other == 1:
            return self
        return Poly({monomial: c * other for monomial, c in self.terms.items()} if other else {})

    def __repr__(self) -> str:
        shown = [f"{c}" + "".join(f" {a}" + (f"^{e}" if e != 1 else "") for a, e in m) for m, c in self.terms.items()]
        return " + ".join(shown) or "0"

    @cached_property
    def _negative(self) -> Poly:
        return self * -1

    @cached_property
    def key(self) -> int:
        return crc32(repr([(order(m), str(c)) for m, c in self.terms.items()]).encode())

    @cached_property
    def parts(self) -> frozenset[Atom]:
        return frozenset().union(*(a.parts for a in self.atoms))

    @cached_property
    def height(self) -> int:
        return max((a.height for a in self.atoms), default=0)

    @property
    def numeric(self) -> bool:
        return all(a.numeric for a in self.atoms)

    @cached_property
    def single(self) -> Atom | None:
        return self.atoms[0] if len(self.atoms) == 1 and self == self.atoms[0].poly else None

    @cached_property
    def whole(self) -> bool:
        return all(
            c.denominator == 1 and all(e == 0 or (a.whole and e > 0) for a, e in m) for m, c in self.terms.items()
        )

    @cached_property
    def signs(self) -> int:
        evident = self.signs_given({})
        if evident == ANY and self.numeric and (bounds := enclosure(self)):
            return POS if bounds[0] > 0 else NEG if bounds[1] < 0 else ANY
        return evident

    def signs_given(self, narrowed: Mapping[Atom, int]) -> int:
        """An atom that is not among those `narrowed` has its own signs."""
        return _signs_given(self, *map(narrowed.get, self.atoms))


@cache
def _signs_given(poly: Poly, *narrowed: int | None) -> int:
    found, sign = NIL, {a: a.signs if s is None else s for a, s in zip(poly.atoms, narrowed, strict=True)}
    for monomial, c in poly.terms.items():
        found = signs.plus(found, monomial_signs(monomial, sign.__getitem__, signs.of(c)))
    return found


def monomial_signs(monomial: Iterable[tuple[Atom, Rational]], sign: Callable[[Atom], int], start: int = POS) -> int:
    for a, exponent in monomial:
        start = signs.times(start, sign(a) if exponent == 1 else signs.power(sign(a), exponent))
    return start


def order(monomial: Monomial) -> list[tuple[int, float]]:
    return [(a.key, float(e)) for a, e in monomial]


def _plain(value: Rational) -> Rational:
    return value.numerator if value.denominator == 1 else value


def number(value: Rational) -> Poly:
    return Poly({(): value} if value else {})


ZERO, ONE = number(0), number(1)


def total(polys: Iterable[Poly]) -> Poly:
    return combination([(poly, 1) for poly in polys])


def combination(weighted: Sequence[tuple[Poly, Rational]]) -> Poly:
    if len(weighted) == 1:
        return weighted[0][0] * weighted[0][1]
    terms: dict[Monomial, Rational] = {}
    for poly, weight in weighted:
        for monomial, c in poly.terms.items():
            terms[monomial] = terms.get(monomial, 0) + c * weight
    return Poly({monomial: c for monomial, c in terms.items() if c})


def each_term(poly: Poly, change: Callable[[Monomial], Poly]) -> Poly:
    """The polynomial with another in the place of each monomial."""
    return combination([(change(monomial), c) for monomial, c in poly.terms.items()])


def multiplied(polys: Iterable[Poly]) -> Poly:
    return reduce(_multiply, polys, ONE)


def base(a: Atom) -> Poly:
    """What an atom is a power of: a `group` stands for a polynomial in brackets."""
    return a.args[0] if a.kind == "group" else a.poly


@cache
def product(factors: Monomial) -> Poly:
    """The normal form of a product of powers of atoms."""
    exponents: dict[Atom, Rational] = {}
    for a, exponent in factors:
        exponents[a] = _plain(exponents.get(a, 0) + exponent)
    logs = [a.args[0] for a in exponents if a.kind == "ln"]  # ln 0 is 0 too, so it says as much as a⁰
    kept: list[tuple[Atom, Rational]] = []
    rest: list[Poly] = []
    for a, exponent in exponents.items():
        if a.kind in INDICATORS:
            kept.append((a, 1))
        elif a.kind == "group" and exponent > 0:
            rest.append(power(a.args[0], exponent))
        elif a.kind == "abs":
            period = 2 if a.args[0].signs & NEG else 1  # |f|² is f², and |f| is f if f ≥ 0
            whole, fraction = divmod(exponent, period)
            rest += [power(a.args[0], whole * period)] if whole or not fraction else []
            kept += [(a, _plain(fraction))] if fraction else []
        elif exponent or (a.signs & NIL and base(a) not in logs):
            kept.append((a, exponent))
    return multiplied([Poly({tuple(sorted(kept, key=lambda factor: factor[0].key)): 1}), *rest])


def _multiply(left: Poly, right: Poly) -> Poly:
    if left is ONE:
        return right
    if left.value is not None or right.value is not None:
        return right * left.value if left.value is not None else left * (right.value or 0)
    if len(left.terms) * len(right.terms) > LARGEST_PRODUCT:
        raise TooLarge
    WORK.spend(len(left.terms) * len(right.terms) // 8)
    return _expanded(left, right)


@cache
def _expanded(left: Poly, right: Poly) -> Poly:
    for a, b in ((left, right), (right, left)):
        groups = [part for part in b.atoms if part.kind == "group"]
        if groups and len(a.terms) > 1 and any(part in groups for part, _ in factor(a)[1]):
            c, factors = factor(a)  # so that (p + q) meets 1/(p + q) before it is multiplied out
            return total(product(factors + m) * (c * d) for m, d in b.terms.items())
    return combination([(product(m + n), c * d) for m, c in left.terms.items() for n, d in right.terms.items()])


@cache
def power(poly: Poly, exponent: Rational) -> Poly:
    """An integer power; the power 0 is the indicator of being non-zero."""
    if not -LARGEST_POWER <= exponent <= LARGEST_POWER:
        raise TooLarge
    if exponent == 1 or not poly.terms:
        return poly
    if exponent > 0 and len(poly.terms) > 1:
        return multiplied([poly] * int(exponent))
    if len(poly.terms) > 1 and (split := by_cases(lambda case: power(case, exponent), poly)) is not None:
        return split
    c, factors = factor(poly)
    if not c:
        return ZERO
    if max(abs(c.numerator), c.denominator).bit_length() * abs(int(exponent)) > 100 * LARGEST_POWER:
        raise TooLarge
    return product(tuple((a, e * exponent) for a, e in factors)) * Fraction(c) ** int(exponent)


def by_cases(function: Callable[[Poly], Poly], poly: Poly) -> Poly | None:
    """f(…t…) = t·f(…1…) + (1 − t)·f(…0…), if the polynomial has an indicator t, and not too many."""
    tests = [a for a in poly.atoms if a.kind in INDICATORS]
    if not 0 < len(tests) <= 4:
        return None
    test = min(tests, key=lambda a: a.key)
    if_so = total(Poly({tuple(each for each in m if each[0] is not test): c}) for m, c in poly.terms.items())
    if_not = Poly({m: c for m, c in poly.terms.items() if (test, 1) not in m})
    return test.poly * function(if_so) + (ONE - test.poly) * function(if_not)


@cache
def primitive(poly: Poly) -> tuple[Rational, Poly]:
    """A rational number times a polynomial with coprime integer coefficients, the leading one positive."""
    coefficients = poly.terms.values()
    top, bottom = gcd(*[c.numerator for c in coefficients]), lcm(*[c.denominator for c in coefficients])
    top *= 1 if next(reversed(coefficients)) > 0 else -1
    if bottom == 1 and top in (1, -1):
        return top, poly if top == 1 else -poly
    scaled = {monomial: c.numerator // top * (bottom // c.denominator) for monomial, c in poly.terms.items()}
    return _plain(Fraction(top, bottom)), Poly(scaled)


@cache
def cleared(poly: Poly, nonzero: tuple[Atom, ...]) -> tuple[Monomial, Poly]:
    """Denominators and a numerator whose product is the polynomial, provided that the `nonzero` atoms are."""
    lowest = {a: min(dict(m).get(a, 0) for m in poly.terms) for a in nonzero if a.kind not in INDICATORS}
    lowest = {a: e for a, e in lowest.items() if e < 0 or a.kind == "exp" or not e}

    def lifted(monomial: Monomial) -> Poly:
        exponents = {a: -e for a, e in lowest.items()}
        for a, e in monomial:
            exponents[a] = exponents.get(a, 0) + e
        return product(tuple((a, e) for a, e in exponents.items() if e or a not in lowest))

    return tuple((a, e) for a, e in lowest.items() if e), each_term(poly, lifted)


@cache
def factor(poly: Poly) -> tuple[Rational, Monomial]:
    """A number and powers of atoms whose product is the polynomial; an irreducible sum becomes a `group`.

    The number is 0 if the terms cancel over a common denominator.
    """
    if len(poly.terms) <= 1:
        return next(((c, monomial) for monomial, c in poly.terms.items()), (0, ()))
    denominators, numerator = cleared(poly, tuple(a for a in poly.atoms if not a.signs & NIL))
    if numerator != poly:
        c, factors = factor(numerator)
        return c, denominators + factors
    c = 1
    found: list[tuple[Atom, Rational]] = []
    for part, multiplicity in _irreducibles(poly):
        size, part = primitive(part)
        c *= size**multiplicity
        grouped = atom("group", part, sign=part.signs) if len(part.terms) > 1 else None
        found += [(grouped, multiplicity)] if grouped else [(a, e * multiplicity) for a, e in next(iter(part.terms))]
    return c, tuple(found)


def _irreducibles(poly: Poly) -> list[tuple[Poly, int]]:
    """SymPy factors the polynomial, with each power that is not a positive integer as a variable of its own."""
    rows = [dict(((a, 1), e) if e >= 1 and e % 1 == 0 else ((a, e), 1) for a, e in m) for m in poly.terms]
    variables = sorted({v for row in rows for v in row}, key=lambda v: (v[0].key, v[1]))
    columns = [[int(row.get(v, 0)) for row in rows] for v in variables]
    shared = tuple((a, e * min(column)) for (a, e), column in zip(variables, columns, strict=True) if min(column))
    if shared:
        left = [
            tuple((a, e * (c[k] - min(c))) for (a, e), c in zip(variables, columns, strict=True) if c[k] > min(c))
            for k in range(len(rows))
        ]
        rest = total(product(monomial) * c for monomial, c in zip(left, poly.terms.values(), strict=True))
        return [(Poly({shared: 1}), 1), *(_irreducibles(rest) if len(rest.terms) > 1 else [(rest, 1)])]
    too_large = len(rows) > 40 or len(variables) > 8 or max(map(sum, zip(*columns, strict=True))) > 8
    if too_large or any(sum(column) == 1 for column in columns):  # a variable in one term only: irreducible
        return [(poly, 1)]
    WORK.spend(20 * len(rows) * len(variables))
    import sympy  # slow to load, and most proofs never get here

    ring = sympy.ring([f"v{k}" for k in range(len(variables))], sympy.QQ)[0]
    coefficients = (sympy.QQ(c.numerator, c.denominator) for c in poly.terms.values())
    content, found = ring.from_dict(dict(zip(zip(*columns, strict=True), coefficients, strict=True))).factor_list()

    def back(element: Any) -> Poly:
        return total(
            product(tuple((a, e * k) for (a, e), k in zip(variables, degrees, strict=True) if k))
            * Fraction(int(c.numerator), int(c.denominator))
            for degrees, c in element.terms()
        )

    parts = [(back(element), multiplicity) for element, multiplicity in [(ring(content), 1), *found]]
    return parts if all(part.terms for part, _ in parts) else [(poly, 1)]


def is_nonneg(sign: int) -> bool:
    return not sign & ~NONNEG
