"""The terms that a search may put into a "for all". Each must be a real number, which not every polynomial is.

An integral that stands under an "if" may diverge, and is then greater than every number (see `integrals`). The mass of
one outcome of a process is less than every positive number (see `outcomes`), so no real value of a function is tried.
A search attends only to parts of its claims: to notice any other name would assume that its range has a member.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from reference_impl.proofs.kernel import binders
from reference_impl.proofs.kernel.functions import holds_integral
from reference_impl.proofs.kernel.outcomes import has_bare_mass
from reference_impl.proofs.kernel.ring import SEALED, Atom, Poly
from reference_impl.proofs.kernel.signs import ALLOWED
from reference_impl.proofs.kernel.sorts import INTEGERS, REALS, sort_of


def _is_offered_anyway(a: Atom | None) -> bool:
    return a is not None and (
        a.kind in ("var", "witness") or (a.kind == "app" and sort_of(a.tag.domain).kind == "sort")
    )


@cache
def terms_in(poly: Poly) -> list[tuple[Atom, Poly]]:
    """The terms in a polynomial that are to be put into a "for all", each with its domain."""
    found = []
    for a in sorted(poly.parts, key=lambda part: (part.height, len(part.parts), part.key)):
        if a.kind in ("var", "app", "witness") and a.free <= poly.free:
            if sort_of(a.tag.domain).name:
                found.append((sort_of(a.tag.domain), a.poly))
            elif a.kind != "app":
                found += [(REALS, a.poly), *([(INTEGERS, a.poly)] if a.whole else [])]
        if a.kind == "floor" and a.free <= poly.free:
            found += [(INTEGERS, a.poly), (INTEGERS, -a.poly)]
        if a.kind == "app" and a.tag.source != "words":
            numbers = [
                arg
                for arg in a.args
                if isinstance(arg, Poly) and arg.free <= poly.free and not _is_offered_anyway(arg.single)
            ]
            found += [(INTEGERS if arg.whole else REALS, arg) for arg in numbers]
    return [(domain, term) for domain, term in found if not holds_integral(term) and not has_bare_mass(term)]


@cache
def surface(item: Atom) -> tuple[Atom, ...]:
    """The atoms in a claim or an atom that are outside every binder, and the quantified claims in it."""
    inner = [] if item.bound or item.kind in ("witness", *SEALED) else item.args
    parts = [a for arg in inner for a in (arg.atoms if isinstance(arg, Poly) else [arg])]
    return tuple(dict.fromkeys(each for a in parts if not a.numeric for each in (a, *surface(a))))


@cache
def comparisons(claim: Atom) -> tuple[Atom, ...]:
    if claim.kind in ALLOWED:
        return (claim,)
    return () if claim.bound else tuple(each for part in claim.args for each in comparisons(part))


def is_diagonal(binder: Atom, terms: Sequence[Poly]) -> bool:
    """Whether values for its variables repeat a point of a continuum: "almost all" says nothing of that."""
    points = [term.single for v, term in zip(binder.args, terms, strict=False) if v.tag.domain.kind == "continuum"]
    return len(set(points)) < len(points) or any(_speaks_of(binder, point, binder.free) for point in points)


def _speaks_of(item: Atom | Poly, point: Atom | None, free: frozenset[Atom]) -> bool:
    """A later point that was found from this one does not count: the pair still has positive measure."""
    if item is point or point not in item.parts:
        return item is point
    if isinstance(item, Poly):
        return any(_speaks_of(a, point, free) for a in item.atoms)
    is_point = item.kind == "witness" and item.tag.domain.kind == "continuum" and item.free <= free
    return not is_point and any(_speaks_of(arg, point, free) for arg in item.args)


@cache
def has_exists(item: Poly | Atom) -> bool:
    if isinstance(item, Poly):
        return any(map(has_exists, item.atoms))
    return item.kind == "exists" or any(map(has_exists, item.args))


@cache
def term_at(a: Atom, choice: tuple[Poly, ...]) -> tuple[Poly, Poly]:
    """One term of a sum, and the part of it that is worth attention."""
    term = binders.at(a, *choice)
    return term, Poly({m: 1 for m in term.terms if not any(binders.compares_letters(b) for b, _ in m)})
