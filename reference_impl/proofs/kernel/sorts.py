"""What variables run over, how new ones are made, and which values may be put for them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from reference_impl.proofs.kernel import functions
from reference_impl.proofs.kernel.ring import INDICATORS, ZERO, Atom, Monomial, Poly, atom, by_cases
from reference_impl.proofs.kernel.signs import ANY, NIL, NONNEG, POS

REALS, INTEGERS = atom("real"), atom("integer", whole=True)
LINE = atom("continuum", name="ℝ")
# What a series runs over. It is summed as a continuum is, though each of its points has weight.
SERIES = {
    kind: atom("continuum", name=kind, sign=sign, whole=True) for kind, sign in (("natural", NONNEG), ("counting", POS))
}
SIGNS = {"nonneg": NONNEG, "natural": NONNEG, "positive": POS, "counting": POS}
COMPOUND = frozenset({"blocks", "strings", "maps"})  # of (a length, a domain), (a domain) and (two domains)


class Declared(NamedTuple):
    """What is known of a variable or function; a domain's `signs` and `whole` are those of its members."""

    domain: Atom
    summed: tuple[Atom, ...] = ()  # a pmf totals 1 over its first arguments, which run over these domains
    source: Any = None  # tells apart two declarations of one name


def domain(kind: str, *parts: Any) -> Atom:
    sign = SIGNS.get(kind, ANY)
    parts = functions.finite_ends(*parts) if kind == "range" else parts
    if kind == "range" and parts[0].signs in (NIL, NONNEG, POS):
        sign = POS if parts[0].signs == POS else NONNEG
    return atom(kind, *parts, sign=sign, whole=kind in ("range", "integer", "natural", "counting"))


@cache
def sort_of(domain: Atom) -> Atom:
    """What a variable that runs over the domain is bound over. It is never empty, and depends on no number."""
    if domain.kind not in COMPOUND:
        return domain if domain.name else INTEGERS if domain.whole else REALS
    inner = tuple(map(sort_of, domain.args if domain.kind == "maps" else domain.args[-1:]))
    return atom("sort", name=f"({','.join(each.name or each.kind for each in inner)})", tag=inner)


def with_sign(numbers: Atom) -> Atom:
    """All the integers, or all the reals, that have the sign of a domain's members."""
    kinds = (kind for kind, sign in SIGNS.items() if sign == numbers.signs and domain(kind).whole == numbers.whole)
    return next(map(domain, kinds), sort_of(numbers))


def is_point(a: Atom) -> bool:
    return a.kind in ("var", "witness") and a.tag.domain.kind == "continuum"


def named_points(item: Poly | Atom) -> list[Atom]:
    """The points that name what some claim says exists. Two of them count as distinct if their claims differ."""
    return [a for a in item.parts if a.kind == "witness" and is_point(a)]


def inner_points(points: Sequence[Atom], monomial: Monomial) -> list[Atom]:
    """The points of those factors that are integrals, and that would join an integral over these points."""
    inner = (a for a, e in monomial if a.kind == "sum" and e > 0 and not a.free.isdisjoint(points))
    return [v for a in inner for v in points_of(a)]


def points_of(summation: Atom) -> list[Atom]:
    return list(filter(is_point, summation.args[:-1]))


def are_multiple_series(points: Sequence[Atom]) -> bool:
    return len(points) > 1 and any(v.whole for v in points)


def keeps_sign(variables: Sequence[Atom], body: Poly) -> bool:
    """Whether a sum has the sign of its terms. An integral need not, if they may exceed every number."""
    factors = (a for monomial in body.terms for a, e in monomial if e and a.kind not in INDICATORS)
    return not any(map(is_point, variables)) or not any(map(functions.holds_integral, factors))


def needs_confining(v: Atom) -> bool:
    """Whether a sum over the variable is finite only by a factor in its body."""
    return v.tag.domain is INTEGERS or v.tag.domain.kind == "sort"


@cache
def variable(name: str, domain: Atom, source: Any = None) -> Atom:
    return atom("var", name=name, tag=Declared(domain, (), source), sign=domain.signs, whole=domain.whole)


def applied(kind: str, name: str, declared: Declared, *args: Poly | Atom) -> Poly:
    return atom(kind, *args, name=name, tag=declared, sign=declared.domain.signs, whole=declared.domain.whole).poly


def fresh(domains: Iterable[Atom], avoid: frozenset[Atom], stem: str = "'") -> tuple[Atom, ...]:
    return _fresh(tuple(domains), avoid, stem)


@cache
def _fresh(domains: tuple[Atom, ...], avoid: frozenset[Atom], stem: str) -> tuple[Atom, ...]:
    chosen: list[Atom] = []
    for domain in domains:
        candidates = (variable(f"{stem}{domain.name}{k}", domain) for k in count())
        chosen.append(next(v for v in candidates if v not in avoid and v not in chosen))
    return tuple(chosen)


def standard_points(points: Sequence[Atom]) -> tuple[Atom, ...]:
    return fresh((v.tag.domain for v in points), frozenset(), "∫")


def lies_in(value: Poly, domain: Atom) -> bool:
    """Whether the form of a value shows it to be in a domain that variables are bound over."""
    if domain in (REALS, INTEGERS):
        return domain is REALS or value.whole
    if domain in SERIES.values():
        return value.whole and not value.signs & ~domain.signs
    single = value.single
    # Only a name is a point of a continuum: an entry of a block could be another point in disguise.
    kinds = ("var", "witness") if domain.kind == "continuum" else ("var", "app", "witness")
    return single is not None and single.kind in kinds and sort_of(single.tag.domain) is domain


@cache
def outside(value: Poly, sort: Atom) -> Poly:
    """0 just when the value lies in an alphabet or another named sort."""
    if lies_in(value, sort):
        return ZERO
    split = by_cases(lambda case: outside(case, sort), value)
    return atom("outside", value, sort).poly if split is None else split
