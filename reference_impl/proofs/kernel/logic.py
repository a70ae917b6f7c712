"""Propositions in negation normal form: comparisons of a polynomial with 0, `and`, `or`, `all` and `exists`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from reference_impl.proofs.kernel import functions, signs
from reference_impl.proofs.kernel.ring import ONE, Atom, Poly, atom, multiplied, primitive
from reference_impl.proofs.kernel.signs import ALLOWED, ANY

TRUE, FALSE = atom("and"), atom("or")
DUAL = {
    "and": "or",
    "or": "and",
    "all": "exists",
    "exists": "all",
    "=": "!=",
    "!=": "=",
    ">=": ">",
    ">": ">=",
}


@cache
def literal(relation: str, poly: Poly) -> Atom:
    """poly `relation` 0."""
    if not poly.signs & ~ALLOWED[relation]:
        return TRUE
    if not poly.signs & ALLOWED[relation]:
        return FALSE
    size, scaled = primitive(poly)
    return atom(relation, -scaled if size < 0 and relation in (">=", ">") else scaled)


@cache
def has_signs(poly: Poly, allowed: int) -> Atom:
    """The polynomial's sign is one of those allowed."""
    for relation, mask in ALLOWED.items():
        if allowed in (mask, signs.flip(mask)):
            return literal(relation, poly if allowed == mask else -poly)
    return TRUE if allowed == ANY else FALSE


def joined(kind: str, parts: Iterable[Atom]) -> Atom:
    flat = tuple(dict.fromkeys(each for part in parts for each in (part.args if part.kind == kind else (part,))))
    settled = atom(DUAL[kind])
    return settled if settled in flat else flat[0] if len(flat) == 1 else atom(kind, *flat)


def both(*parts: Atom) -> Atom:
    return joined("and", parts)


def either(*parts: Atom) -> Atom:
    return joined("or", parts)


@cache
def negation(claim: Atom) -> Atom:
    dual = DUAL[claim.kind]
    if claim.kind in ALLOWED:
        return literal(dual, -claim.args[0])
    if claim.bound:
        return atom(dual, claim.args[0], negation(claim.args[1]), name=claim.name, bound=1)
    return joined(dual, map(negation, claim.args))


def implication(condition: Atom, claim: Atom) -> Atom:
    return either(negation(condition), claim)


def truth(claim: Atom) -> Poly:
    """1 if the claim holds, else 0."""
    if claim.kind in ("!=", ">=", "or"):
        return ONE - truth(negation(claim))
    if claim.kind == "and":
        return multiplied(map(truth, claim.args))
    if claim.bound:
        return functions.indicator("holds", claim) if claim.kind == "all" else ONE - truth(negation(claim))
    return functions.delta(claim.args[0]) if claim.kind == "=" else functions.pos(claim.args[0])


def condition(indicator: Atom) -> Atom:
    """The claim that an indicator atom indicates."""
    if indicator.kind == "within":
        value, low, high = indicator.args
        return both(literal(">=", value - low), literal(">=", high - value))
    if indicator.kind == "holds":
        return indicator.args[0]
    if indicator.kind == "passes":
        return literal(">", indicator.poly)
    return literal("=" if indicator.kind == "delta" else ">", indicator.args[0])
