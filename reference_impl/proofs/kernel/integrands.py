"""The normal form of an integrand, and those of its terms that are multiple integrals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from reference_impl.proofs.kernel import binders, integrals, sorts
from reference_impl.proofs.kernel.definedness import convergence
from reference_impl.proofs.kernel.functions import integrals_in
from reference_impl.proofs.kernel.indexing import Values
from reference_impl.proofs.kernel.lowering import OPAQUE, Lowering
from reference_impl.proofs.kernel.ring import (
    CONFINING,
    ZERO,
    Atom,
    Monomial,
    Poly,
    factor,
    product,
)
from reference_impl.proofs.kernel.sorts import is_point, standard_points
from reference_impl.proofs.tree import Node, node

Points = tuple[Atom, ...]
Row = dict[Monomial, Poly]  # an integrand: its functions of the points, each with a coefficient that is free of them


@lru_cache(maxsize=4096)
def integrand(integral: Node, known: Values, lower: Lowering = OPAQUE) -> tuple[Points, Poly]:
    """With a point even if a range is empty."""
    points, body = lower.integrand(integral, known)
    return points or sorts.fresh([sorts.LINE], frozenset(), "∫"), body


def growing(variables: Points, body: Poly, points: Sequence[Atom]) -> list[Atom]:
    """The indices whose ranges depend on a point. They must stay summed, as they take infinitely many values in all."""
    return [v for v in variables if any(v in binders.unconfined(variables, m, points) for m in body.terms)]


def opened_term(points: Points, monomial: Monomial, taken: frozenset[Atom]) -> tuple[Points, Poly] | None:
    """The term of a sum that is a factor of the monomial, with the other factors; an integral adds its points."""
    for a, exponent in monomial:
        if a.kind == "sum" and exponent >= 1 and not a.free.isdisjoint(points):
            variables, (body,) = binders.opened(a, taken.union(product(monomial).free, points))
            rest = tuple((b, e - (b is a)) for b, e in monomial if b is not a or e > 1)
            more = (*points, *filter(is_point, variables))
            if len(kept := growing(variables, body, more)) < len(variables):
                term = product(rest) * binders.summed(kept, body)
                return standard_points(more), binders.renamed(term, more, standard_points(more))
    return None


def held_integrals(points: Sequence[Atom], body: Poly, taken: frozenset[Atom]) -> Iterator[tuple[Points, Poly]]:
    """The variables and term of each integral in an integrand, but for those that join it in a multiple integral."""
    factors = (each for monomial in body.terms for each in monomial)
    parts = (part for a, e in factors for part in (a.args if sorts.inner_points(points, ((a, e),)) else [a]))
    for a in dict.fromkeys(a for part in parts for a in integrals_in(part)):
        variables, (term,) = binders.opened(a, taken)
        yield variables, term


def multiple_terms(points: Points, body: Poly, taken: frozenset[Atom]) -> Iterator[tuple[Points, Poly]]:
    """The terms that the normal form treats as multiple integrals. Of their coefficients only the ranges are kept."""
    terms = (m for m in body.terms if binders.split_by(m, points)[0] in row_of(points, body))
    kept = (tuple((a, e) for a, e in m if a.kind in CONFINING or not a.free.isdisjoint(points)) for m in terms)
    for monomial in dict.fromkeys(kept):
        if opened := opened_term(points, monomial, taken):
            yield from multiple_terms(*opened, taken)
        elif len(points) > 1:
            yield points, product(monomial)


def assumptions(tree: Node, concrete: bool) -> list[Node]:
    """What a statement assumes of its integrals; without `concrete`, only of those that hold unknown functions."""
    return [each for demand in convergence(tree, concrete) for each in _as_written(demand)]


@lru_cache(maxsize=4096)
def _as_written(demand: Node) -> list[Node]:
    """Of a multiple integral, only that those terms converge which are both written and in the normal form.

    The normal form may have others: 1 is a term of [a ≥ b], which is 1 − [a < b]. Unlike a demand on that form, these
    claims say the same at any values.
    """
    if demand.op in ("all", "implies"):
        return [node(demand.op, demand.args[0], each, name=demand.name) for each in _as_written(demand.args[1])]
    if demand.name != integrals.TERMWISE:
        return [demand]
    written = list(dict.fromkeys(integrals.written_terms(demand.args[0])))
    whole, *parts = ({*multiple_terms(*integrand(each, ()), frozenset())} for each in (demand.args[0], *written))
    return [integrals.as_one(term) for term, own in zip(written, parts, strict=True) if own and own <= whole]


@lru_cache(maxsize=4096)
def row_of(points: Points, body: Poly) -> Row:
    row: Row = {}
    for monomial, c in body.terms.items():
        inside, outside = binders.split_by(monomial, points)
        row[inside] = row.get(inside, ZERO) + product(outside) * c
    return {inside: c for inside, c in row.items() if factor(c)[0]}
