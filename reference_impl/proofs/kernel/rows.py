"""Comparisons as rows of linear arithmetic, whose unknowns are monomials; and which rows bear on a claim."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

from reference_impl.proofs.kernel import linear, signs
from reference_impl.proofs.kernel.constants import enclosure
from reference_impl.proofs.kernel.linear import Row
from reference_impl.proofs.kernel.logic import FALSE
from reference_impl.proofs.kernel.ring import INDICATORS, ONE, Atom, Monomial, Poly, atom, monomial_signs
from reference_impl.proofs.kernel.signs import NEG, NIL, NONNEG, POS
from reference_impl.proofs.kernel.work import WORK

Index = dict[int, tuple[Atom, ...]]  # the comparisons that can cancel each term: an unknown, with a sign

_monomials: list[Monomial] = [()]  # by the number of their unknown
_factors: list[tuple[Atom, ...]] = [()]
_sides_with: defaultdict[Atom, set[int]] = defaultdict(set)
_NONE: frozenset[Any] = frozenset()


@cache
def unknown(monomial: Monomial) -> int:
    if not monomial:
        return linear.UNIT
    _monomials.append(monomial)
    _factors.append(tuple(a for a, _ in monomial))
    key = len(_monomials) - 1
    for a, _ in monomial:
        _sides_with[a] |= {key, -key}
    return key


@cache
def row(comparison: Atom) -> Row:
    """Its coefficients are integers, since `literal` scales them."""
    return Row({unknown(monomial): int(c) for monomial, c in comparison.args[0].terms.items()}, comparison.kind)


class Rows:
    """Comparisons, filed by the terms that they can cancel."""

    def __init__(self) -> None:
        self.index: Index = {}
        self.rows: dict[int, frozenset[Atom]] = {}  # for each term that has been asked about, what can cancel it
        self.more: dict[int, frozenset[int]] = {}  # and the terms that this brings in

    def copy(self) -> Rows:
        other = Rows()
        other.index, other.rows, other.more = dict(self.index), dict(self.rows), dict(self.more)
        return other

    def add(self, comparison: Atom) -> Collection[int]:
        """Returns the terms for which the answer is now another."""
        for side in _cancels(comparison):
            self.index[side] = (*self.index.get(side, ()), comparison)
        return self._renew(_cancels(comparison))

    def remove(self, comparison: Atom) -> None:
        for side in self._renew(_cancels(comparison)):
            self.index[side] = tuple(other for other in self.index[side] if other is not comparison)

    def narrow(self, a: Atom) -> Collection[int]:
        """Take note that more is known of an atom's sign."""
        return self._renew(self.rows.keys() & _sides_with[a])

    def _renew(self, sides: Collection[int]) -> Collection[int]:
        for side in self.rows.keys() & sides:
            del self.rows[side], self.more[side]
        return sides

    def impossible(self, claim: Atom, sign_of: Callable[[Atom], int | None], read: set[object], is_new: bool) -> bool:
        """Whether an inequality contradicts the comparisons that can cancel its terms, theirs, and so on.

        `read` gains those terms. With `is_new`, the comparisons may be at odds with each other anyway.
        """
        if not claim.args:
            return claim is FALSE
        seen: set[int] = set()
        wanted = _offers(claim)
        while wanted:
            for side in wanted.difference(self.rows):
                narrowed = map(sign_of, _factors[abs(side)])
                self.rows[side], self.more[side] = _cancelling(side, self.index.get(side, ()), *narrowed)
            if not seen and not all(map(self.rows.__getitem__, wanted)):
                read |= wanted
                WORK.spend()
                return False
            seen |= wanted
            wanted = _NONE.union(*map(self.more.__getitem__, wanted)) - seen
        read |= seen
        chosen = _NONE.union((claim,), *map(self.rows.__getitem__, seen))
        WORK.spend(1 + (len(seen) + len(chosen)) // 16)
        return _refuted(None if is_new else claim, chosen)


@lru_cache(maxsize=100_000)
def _refuted(needed: Atom | None, rows: frozenset[Atom]) -> bool:
    while idle := _idle(rows):
        if needed in idle:
            return False
        rows = rows.difference(idle)
    return _contradictory(rows)


@lru_cache(maxsize=200_000)
def _cancelling(side: int, known: tuple[Atom, ...], *narrowed: int | None) -> tuple[frozenset[Atom], frozenset[int]]:
    """The rows that can cancel a term, and the terms that they bring in. `narrowed` are its factors' signs."""
    key = abs(side)
    sign = dict(zip(_factors[key], narrowed, strict=True))
    evident = _evident(_monomials[key], monomial_signs(_monomials[key], lambda a: sign[a] or a.signs))
    rows = [*known, *(each for each in evident if side in _cancels(each))]
    more = frozenset().union(*(_wants(each) if side not in _wants(each) else row(each).sides for each in rows))
    return frozenset(rows), more - {-side}


@cache
def _wants(comparison: Atom) -> frozenset[int]:
    """The terms that would cancel its own."""
    return frozenset(-side for side in row(comparison).sides)


@cache
def _offers(comparison: Atom) -> frozenset[int]:
    return frozenset(row(comparison).sides).union(_wants(comparison) if comparison.kind == "=" else ())


@cache
def _cancels(comparison: Atom) -> frozenset[int]:
    return _NONE if comparison.kind == "!=" else (_offers if comparison.kind == "=" else _wants)(comparison)


def _idle(rows: frozenset[Atom]) -> list[Atom]:
    """Those with a term that no other row can cancel."""
    offered = set().union(*map(_offers, rows))
    idle = [each for each in rows if not _wants(each) <= offered]
    if idle or not (equations := [each for each in rows if each.kind == "="]):
        return idle
    counts = Counter(chain.from_iterable(map(attrgetter("terms"), map(row, rows))))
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
