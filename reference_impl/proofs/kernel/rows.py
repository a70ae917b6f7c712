"""Comparisons as rows of linear arithmetic, whose unknowns are monomials; and which rows bear on a claim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter

from reference_impl.proofs.kernel import linear, signs
from reference_impl.proofs.kernel.constants import enclosure
from reference_impl.proofs.kernel.linear import Row
from reference_impl.proofs.kernel.ring import INDICATORS, ONE, WORK, Atom, Monomial, Poly, atom, monomial_signs
from reference_impl.proofs.kernel.signs import NEG, NIL, NONNEG, POS

Index = dict[int, tuple[Atom, ...]]  # the comparisons in which each unknown occurs

_monomials: list[Monomial] = [()]  # by the number of their unknown
_factors: list[tuple[Atom, ...]] = [()]


@cache
def unknown(monomial: Monomial) -> int:
    if not monomial:
        return linear.UNIT
    _monomials.append(monomial)
    _factors.append(tuple(a for a, _ in monomial))
    return len(_monomials) - 1


@cache
def row(comparison: Atom) -> Row:
    """Its coefficients are integers, since `literal` scales them."""
    return Row({unknown(monomial): int(c) for monomial, c in comparison.args[0].terms.items()}, comparison.kind)


def file(comparison: Atom, index: Index) -> None:
    for key in row(comparison).terms if comparison.kind != "!=" else ():
        index[key] = (*index.get(key, ()), comparison)


def unfile(comparison: Atom, index: Index) -> None:
    for key in row(comparison).terms if comparison.kind != "!=" else ():
        index[key] = tuple(other for other in index[key] if other is not comparison)


def impossible(claim: Atom, index: Index, extra: Index, sign_of: Callable[[Atom], int | None]) -> bool:
    """Whether an inequality contradicts the comparisons that can cancel its terms, theirs, and so on."""
    chosen, wanted = {claim}, list(row(claim).sides)
    seen, own = set(wanted), len(wanted)
    for place, side in enumerate(wanted):
        key = abs(side)
        rows, more = _cancelling(side, index.get(key), extra.get(key), *map(sign_of, _factors[key]))
        if not rows and place < own:
            WORK.spend()
            return False
        chosen |= rows
        if more := more - seen:
            seen |= more
            wanted += more
    WORK.spend(1 + (len(wanted) + len(chosen)) // 16)
    while idle := _idle(chosen):
        if claim in idle and not extra:  # the extra rows are new, and may be at odds with the others anyway
            return False
        chosen.difference_update(idle)
    return _contradictory(frozenset(chosen))


@lru_cache(maxsize=200_000)
def _cancelling(
    side: int, known: tuple[Atom, ...] | None, extra: tuple[Atom, ...] | None, *narrowed: int | None
) -> tuple[frozenset[Atom], frozenset[int]]:
    """The rows that can cancel a term, and the terms that they bring in. `narrowed` are its factors' signs."""
    key = abs(side)
    sign = dict(zip(_factors[key], narrowed, strict=True))
    evident = _evident(_monomials[key], monomial_signs(_monomials[key], lambda a: sign[a] or a.signs))
    rows = [each for each in (*(known or ()), *(extra or ()), *evident) if each.kind == "=" or side in _wants(each)]
    more = frozenset().union(*(_wants(each) if side not in _wants(each) else row(each).sides for each in rows))
    return frozenset(rows), more - {-side}


@cache
def _wants(comparison: Atom) -> frozenset[int]:
    """The terms that would cancel its own."""
    return frozenset(-side for side in row(comparison).sides)


@cache
def _offers(comparison: Atom) -> frozenset[int]:
    return frozenset(row(comparison).sides).union(_wants(comparison) if comparison.kind == "=" else ())


def _idle(rows: set[Atom]) -> list[Atom]:
    """Those with a term that no other row can cancel."""
    offered = set().union(*map(_offers, rows))
    idle = [each for each in rows if not _wants(each) <= offered]
    if idle or not (equations := [each for each in rows if each.kind == "="]):
        return idle
    counts = Counter(chain.from_iterable(row(each).terms for each in rows))
    return [each for each in equations if any(counts[abs(side)] == 1 for side in row(each).sides)]


@lru_cache(maxsize=50_000)
def _contradictory(comparisons: Iterable[Atom]) -> bool:
    return linear.contradictory(map(row, sorted(comparisons, key=attrgetter("key"))))


@cache
def _evident(monomial: Monomial, sign: int) -> tuple[Atom, ...]:
    """The rows that a monomial brings with it. They are made directly, since `literal` would just call them true."""
    poly = Poly({monomial: 1})
    relation = {NIL: "=", POS: ">", NEG: ">", NONNEG: ">=", signs.NONPOS: ">="}.get(sign)
    rows = [atom(relation, -poly if sign & NEG else poly)] if relation else []
    if all(e == 0 or a.kind in INDICATORS for a, e in monomial):
        rows.append(atom(">=", ONE - poly))
    return (*rows, *bounds(monomial))


def bounds(monomial: Monomial) -> list[Atom]:
    poly = Poly({monomial: 1})
    limits = enclosure(poly) if poly.numeric else None
    if limits is None:
        return []
    return [
        atom(">=", (poly - limit) * (side * limit.denominator)) for side, limit in zip((1, -1), limits, strict=True)
    ]
