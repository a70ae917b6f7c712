"""The terms that a search may put into a "for all". Each must be a real number, which not every polynomial is.

An integral that stands under an "if" may diverge, and is then greater than every number (see `integrals`). The mass of
one outcome of a process is less than every positive number (see `outcomes`), so no real value of a function is tried.
A search attends only to parts of its claims: to notice any other name would assume that its range has a member.
"""

from __future__ import annotations

from functools import cache

from reference_impl.proofs.kernel.binders import INTEGERS, REALS, sort_of
from reference_impl.proofs.kernel.functions import holds_integral
from reference_impl.proofs.kernel.outcomes import has_bare_mass
from reference_impl.proofs.kernel.ring import SEALED, Atom, Poly
from reference_impl.proofs.kernel.signs import ALLOWED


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
