"""What is true of an atom by its nature."""

from __future__ import annotations

from functools import cache
from itertools import islice
from itertools import product as all_choices

from reference_impl.proofs.kernel import binders, domains, logic, sorts
from reference_impl.proofs.kernel.domains import member, written_out
from reference_impl.proofs.kernel.functions import floor, holds_integral, is_letter
from reference_impl.proofs.kernel.logic import literal
from reference_impl.proofs.kernel.ring import (
    CONFINING,
    INDICATORS,
    ONE,
    Atom,
    Poly,
    is_nonneg,
    product,
    total,
)
from reference_impl.proofs.kernel.signs import POS


@cache
def axioms(a: Atom, rounding: bool) -> list[Atom]:
    """What is true of an atom by its nature, beyond its sign."""
    claims = []
    if a.kind in ("var", "app", "witness"):
        domain = a.tag.domain
        claims += domains.of_table(a)
        if domain.kind in ("range", "set", *sorts.COMPOUND):
            claims += [member(a.poly, domain)]
        if a.tag.summed and all(d.kind != "continuum" for d in a.tag.summed):
            inside = logic.both(*(member(value, d) for value, d in zip(a.args, a.tag.summed, strict=False)))
            claims.append(logic.implication(inside, literal(">=", ONE - a.poly)))
            claims += _written_out_total(a)
    elif a.kind == "abs":
        claims += [literal(">=", product(((a, 1),)) + a.args[0] * side) for side in (1, -1)]
    elif a.kind == "floor" and rounding and not holds_integral(a):
        claims += of_floor(a.args[0])
    elif a.kind == "sum":
        variables, (body,) = binders.opened(a)
        for monomial, c in body.terms.items() if len(body.terms) == 1 else ():
            kept = (
                product(tuple((b, e) for b, e in monomial if e and (b.kind in CONFINING or b.kind not in INDICATORS)))
                * c
            )
            if (
                kept != body
                and is_nonneg(kept.signs)
                and sorts.keeps_sign(variables, kept)
                and all(v.tag.domain.kind != "continuum" or v in kept.free for v in variables)
            ):
                claims.append(literal(">=", binders.resummed(variables, kept) - a.poly))  # more terms, a larger sum
    if a.whole and a.signs == POS:
        claims.append(literal(">=", a.poly - 1))
    return claims


def of_floor(value: Poly) -> list[Atom]:
    """True of a real number, and so not of an integral that diverges."""
    return [literal(">=", value - floor(value)), literal(">", floor(value) + 1 - value)]


def _written_out_total(mass: Atom) -> list[Atom]:
    """A pmf on a short list of numbers totals 1; sums over such a list are written out, so `summed` never sees them."""
    lists = [written_out(domain) or [] for domain in mass.tag.summed]
    if not all(lists):
        return []
    rest = mass.args[len(lists) :]
    terms = [sorts.applied("app", mass.name, mass.tag, *choice, *rest) for choice in islice(all_choices(*lists), 200)]
    return [literal("=", total(terms) - 1)] if len(terms) < 200 else []


@cache
def is_part_of(a: Atom, b: Atom) -> bool:
    """Whether one sum is over some of the terms of another, and those are not negative."""
    ours, theirs = (set(next(iter(each.args[-1].terms))) for each in (a, b))
    only_tests = all(exponent == 0 or part.kind in INDICATORS for part, exponent in ours - theirs)
    return a.args[:-1] == b.args[:-1] and theirs < ours and only_tests and is_nonneg(b.signs)


@cache
def support(a: Atom) -> list[Atom]:
    """Where to look for a positive term: something has positive mass, and an alphabet has a letter."""
    variables, (body,) = binders.opened(a)
    if any(b.kind == "delta" for b in body.atoms) or not body.terms:
        return []
    ranges = product(tuple((b, 1) for b in body.atoms if b.kind in CONFINING))
    masses = [b.poly * ranges for b in body.atoms if b.kind in ("app", "sum")]
    found = [m for m in masses if binders.is_confined(variables, m) and binders.summed(variables, m) == ONE]
    letters = [binders.bind("exists", [v], logic.TRUE, name="aside") for v in variables if v.tag.domain.name]
    claims = [binders.quantified("exists", variables, literal(">", m), "aside") for m in found]
    return [claim for claim in claims if claim.bound] or letters


@cache
def examples(universal: Atom) -> list[Atom]:
    """Letters to try when the goal is that one exists: one of positive mass, or the value of a function, or any."""
    domain = universal.args[0].tag.domain
    if not domain.name:
        return []
    claims, letter = [], sorts.fresh([domain], universal.free)[0]
    for a in sorted((part for part in universal.parts if part.kind == "app"), key=lambda part: part.key):
        if domain in a.tag.summed and all(arg.free <= universal.free for arg in a.args[len(a.tag.summed) :]):
            claims += some_mass(a)
        elif (
            a.tag.domain is domain
            and [type(arg) for arg in a.args] == [Poly]
            and (inner := a.args[0].single)
            and is_letter(inner)
        ):
            (source,) = sorts.fresh([inner.tag.domain], universal.free | {letter})
            value = sorts.applied("app", a.name, a.tag, source.poly)
            claims.append(binders.quantified("exists", [source, letter], literal("=", letter.poly - value)))
    return [claim for claim in claims if claim.bound] or [binders.bind("exists", [letter], logic.TRUE)]


def some_mass(a: Atom) -> list[Atom]:
    """If the atom is a value of a pmf on alphabets, the claim that the pmf is positive somewhere."""
    if a.kind != "app" or not a.tag.summed or not all(domain.name for domain in a.tag.summed):
        return []
    rest = a.args[len(a.tag.summed) :]
    own = sorts.fresh(a.tag.summed, frozenset().union(*(arg.free for arg in rest)))
    mass = sorts.applied("app", a.name, a.tag, *(v.poly for v in own), *rest)
    return [binders.quantified("exists", own, literal(">", mass))]
