"""Truths to add to the facts when they do not contradict each other as they stand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from itertools import combinations

from reference_impl.proofs.hints.views import Part, View
from reference_impl.proofs.kernel import binders, functions, logic, outcomes, signs, sorts
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.functions import holds_integral
from reference_impl.proofs.kernel.integrands import held_integrals
from reference_impl.proofs.kernel.logic import both, either, has_signs, literal
from reference_impl.proofs.kernel.ring import (
    INDICATORS,
    ONE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    base,
    is_nonneg,
    multiplied,
    power,
    primitive,
    product,
)
from reference_impl.proofs.kernel.signs import ALLOWED, ANY, NEG, NIL, NONNEG, NONZERO, POS
from reference_impl.proofs.kernel.tidying import tidied, tidy
from reference_impl.proofs.tree import Node

Prover = Callable[[Facts, Atom], bool]
Convergence = Callable[[Facts, tuple[Atom, ...], Poly], bool]


def is_admissible(view: View, facts: Facts) -> bool:
    """Whether the lemmas below hold of a view. To name a new member of a range would assume that it has one."""
    summed = {v for part in view.parts for v in part.variables}
    new = {v for part in view.parts for v in part.body.free} - facts.variables
    return (
        view.wanted != NONZERO
        and all(v.tag.domain.name or v.tag.domain is sorts.INTEGERS for v in summed)
        and all(not v.tag.domain.args for v in new)
        and not any(binders.is_multiple_series(part.variables, m) for part in view.parts for m in part.body.terms)
    )


def functions_in(item: Poly | Atom) -> set[Node]:
    return {a.tag.source for a in item.parts if a.kind == "app" and isinstance(a.tag.source, Node)}


def names_only(view: View, known: Set[Node]) -> bool:
    """To name any other function would assume that there is one."""
    return all(functions_in(part.body) <= known for part in view.parts)


def at_any_point(part: Part, facts: Facts) -> tuple[tuple[Atom, ...], Poly, Poly, Facts]:
    """New variables, the body at them, the indicator of its common factors, and the facts where that is 1."""
    variables = sorts.fresh((v.tag.domain for v in part.variables), facts.variables | part.body.free, "@")
    body = binders.renamed(part.body, part.variables, variables)
    shared = [a for a in body.atoms if a.kind != "ln" and all(a in dict(monomial) for monomial in body.terms)]
    common = [a for a in shared if is_nonneg(a.signs) or all(dict(monomial)[a] <= 0 for monomial in body.terms)]
    guards = [literal("!=", base(a)) for a in common]
    inside = facts.assume(*guards, notice=[body, *(v.poly for v in variables)], forget_aims=True)
    return variables, body, product(tuple((a, 0) for a in common)), tidied(inside, facts.known)


def _may_be_summed(variables: tuple[Atom, ...], body: Poly, facts: Facts, converges: Convergence) -> bool:
    """A multiple integral must converge. To have been written is not enough, for it may stand under an "if"."""
    if any(binders.is_multiple_series(variables, m) for m in body.terms):
        return False
    if any(binders.reorders(variables, m) for m in body.terms if not binders.is_multiple(variables, m)):
        return False  # a finite sum of multiple integrals, of which `converges` says nothing
    multiple = (product(m) for m in body.terms if binders.is_multiple(variables, m))
    return outcomes.is_simple(variables, body) and all(converges(facts, variables, term) for term in multiple)


def _is_real(variables: tuple[Atom, ...], body: Poly, inside: Facts, converges: Convergence) -> bool:
    """Whether the integrals in an integrand converge, so that its sign counts (see `integrals`)."""
    points = list(filter(sorts.is_point, variables))
    return not points or all(converges(inside, *each) for each in held_integrals(points, body, inside.variables))


def summed_facts(part: Part, facts: Facts, converges: Convergence) -> Iterator[Atom]:
    """What holds at every point still holds once it is weighted and summed."""
    variables, body, guard, inside = at_any_point(part, facts)
    target = tidy(body, inside)

    def is_wanted(monomial: Monomial) -> bool:
        return monomial in body.terms or monomial in target.terms or _is_in_view(variables, monomial, facts)

    def may_be_summed(term: Poly, is_zero: bool) -> bool:
        is_allowed = _may_be_summed(variables, term, facts, converges)
        return is_allowed and (is_zero or _is_real(variables, term, inside, converges))

    if (sign := inside.sign(target, 2) | NIL) != ANY and may_be_summed(body, sign == NIL):
        yield has_signs(binders.summed(variables, body), sign)
    for claim in inside.multiples(target, 1, frozenset(variables)) if variables else ():
        if (
            claim.kind in ("=", ">=", ">")
            and binders.is_confined(variables, term := claim.args[0] * guard)
            and all(point.free.isdisjoint(variables) for point in sorts.named_points(term))
            and all(is_wanted(monomial) for monomial in term.terms if binders.is_multiple(variables, monomial))
            and may_be_summed(term, claim.kind == "=")
        ):
            yield literal("=" if claim.kind == "=" else ">=", binders.summed(variables, term))


def _is_in_view(variables: tuple[Atom, ...], monomial: Monomial, facts: Facts) -> bool:
    """Whether the step speaks of the integral of this term."""
    if binders.is_multiple_series(variables, monomial):
        return False
    return any(a.kind == "sum" and facts.depths.get(a) == 0 for a in binders.summed(variables, product(monomial)).atoms)


def pointwise(part: Part, wanted: int, facts: Facts, proves: Prover, converges: Convergence) -> Iterator[Atom]:
    """A sum has the sign that all its terms have."""
    variables, body, guard, inside = at_any_point(part, facts)

    def each_has(sign: int) -> bool:
        if not (proves(inside, has_signs(body, sign)) and _may_be_summed(variables, body, facts, converges)):
            return False
        return sign == NIL or _is_real(variables, body, inside, converges)

    if not wanted & NIL and each_has(wanted):  # strictly, if there is a term at all
        some = literal(">", binders.summed(variables, guard * _masses(body)))
        yield logic.implication(some, has_signs(binders.summed(variables, body), wanted))
    if each_has(wanted | NIL):
        yield has_signs(binders.summed(variables, body), wanted | NIL)


def _masses(body: Poly) -> Poly:
    common = [a for a in body.atoms if all(dict(monomial).get(a) == 1 for monomial in body.terms)]
    return multiplied(a.poly for a in common if is_nonneg(a.signs) and (a.kind == "sum" or not holds_integral(a)))


def termwise(part: Part, facts: Facts, proves: Prover, converges: Convergence) -> Iterator[Atom]:
    """A sum of non-negative terms is at least each term; an integral is positive if its integrand is anywhere."""
    variables, body, _, inside = at_any_point(part, facts)
    for term in (body, -body) if not inside.sign(body) & NEG or inside.sign(body) & POS else (-body,):
        if (
            proves(inside, literal(">=", term))
            and _may_be_summed(variables, term, facts, converges)
            and _is_real(variables, term, inside, converges)
        ):
            whole = binders.summed(variables, term)
            is_integral = any(sorts.is_point(v) and not v.whole for v in variables)
            bound = either(literal("=", term), literal(">", whole)) if is_integral else literal(">=", whole - term)
            yield literal(">=", whole)
            claim = both(literal(">=", term), bound)
            for v in reversed(variables):
                if sorts.is_point(v) and v.whole:  # a series has a term for each integer of that sign
                    (k,) = sorts.fresh([sorts.INTEGERS], claim.free)
                    claim, v = logic.implication(has_signs(k.poly, v.signs), binders.renamed(claim, [v], [k])), k
                claim = binders.quantified("all", [v], claim)
            yield claim
            return


def ends_of_ranges(facts: Facts) -> Iterator[Atom]:
    """A sum over a range is its first or its last term, plus the sum of the others; and its index may be shifted."""
    inside = {a for aim in facts.aims for a in aim.parts if a.kind == "sum" and a.free <= aim.free}
    for a in sorted(inside, key=lambda each: each.key):
        variables, (body,) = binders.opened(a)
        arguments = [
            arg
            for b in sorted(body.parts, key=lambda each: each.key)
            if b.kind in ("app", "ln", "group", "factorial")
            for arg in b.args
            if isinstance(arg, Poly)
        ]
        for v in (v for v in variables if v.tag.domain is sorts.INTEGERS):
            shifts = [k for arg in arguments if (k := (arg - v.poly).value) is not None and k % 1 == 0]
            body = binders.substitute(body, {v: v.poly - max(shifts, default=0)})
        for span in (b for b in body.atoms if b.kind == "within" and b.args[0].single in variables):
            index, low, high = span.args
            if sum(map(sorts.is_point, variables)) > 1 and not (low.free | high.free).isdisjoint(variables):
                continue  # a multiple integral may converge only with the whole of a range that moves
            for end, rest in ((high, (low, high - 1)), (low, (low + 1, high))):
                if facts.is_whole(low) and facts.is_whole(high) and index.single not in span.args[1].free | high.free:
                    split = functions.within(index, *rest) + functions.delta(index - end) * span.poly
                    yield literal("=", a.poly - binders.resummed(variables, binders.substitute(body, {span: split})))


def monotone(facts: Facts) -> Iterator[Atom]:
    """Positive numbers compare as their logarithms do, and non-negative numbers as their squares do."""
    claims = [claim for claim in facts.literals if facts.known[claim].aim or facts.known[claim].depth <= 1]
    pairs = dict.fromkeys(pair for claim in claims for pair in _pairs(claim.args[0], facts))
    powers = dict.fromkeys(_power_part(m) for claim in facts.aims for m in claim.args[0].terms)
    logs = dict.fromkeys(_size(a, facts) for claim in facts.aims for a in claim.args[0].atoms if a.kind == "ln")
    pairs |= dict.fromkeys([*combinations(list({**powers, ONE: None})[-7:], 2), *combinations(list(logs)[:5], 2)])
    facts = facts.assume(notice=[side for pair in pairs for side in pair])
    for a, b in pairs:
        sides = facts.sign(a, 1), facts.sign(b, 1)
        images = [functions.ln(a) - functions.ln(b)] if sides == (POS, POS) else []
        if all(map(is_nonneg, sides)) and any(part.kind == "abs" for part in (*a.atoms, *b.atoms)):
            images.append(a * a - b * b)
        for image in images if a != b else ():
            for allowed in (NONNEG, signs.NONPOS):
                yield either(
                    *(both(has_signs(a - b, s), has_signs(tidy(image, facts), s)) for s in (allowed, ANY & ~allowed))
                )


def _power_part(monomial: Monomial) -> Poly:
    return product(tuple((a, e) for a, e in monomial if a.kind in ("exp", "abs") and not a.numeric))


def _size(log: Atom, facts: Facts) -> Poly:
    return log.args[0] * (1 if facts.sign(log.args[0]) & POS else -1)


def _pairs(poly: Poly, facts: Facts) -> Iterator[tuple[Poly, Poly]]:
    """Two sides worth comparing: those of the polynomial, and those of the logarithms that share a coefficient."""
    if 1 < len(poly.terms) <= 6 and not any(a.kind == "ln" and not a.numeric for a in poly.atoms):
        yield tuple(Poly({m: c * side for m, c in poly.terms.items() if c * side > 0}) for side in (1, -1))  # type: ignore[misc]
    for unit in (ONE, functions.LN2):
        shared: dict[Monomial, Poly] = {}
        for monomial, c in (poly * unit).terms.items():
            for a in [a for a, e in monomial if a.kind == "ln" and e == 1 and facts.sign(a.args[0]) in (POS, NEG)]:
                weight = tuple(each for each in monomial if each[0] is not a)
                shared[weight] = shared.get(weight, ZERO) + a.poly * c
        for logs in shared.values():
            terms = primitive(logs)[1].terms if any(not a.numeric for a in logs.atoms) else {}
            if terms and all(-4 <= c <= 4 for c in terms.values()):
                above, below = (
                    multiplied(power(_size(m[0][0], facts), c * s) for m, c in terms.items() if c * s > 0)
                    for s in (1, -1)
                )
                yield above, below
    if any(a.kind == "ln" and not a.numeric for a in poly.atoms) and any(
        a.kind == "exp" for c in facts.literals for a in c.args[0].atoms
    ):
        for unit in (ONE, functions.LN2) if len(poly.terms) <= 4 else ():
            yield tidy(functions.exp(poly * unit), facts), ONE


def congruent(facts: Facts) -> Iterator[Atom]:
    """A function has equal values at equal arguments."""
    alike: dict[object, list[Atom]] = {}
    for a in facts.depths:
        if a.kind == "app" and all(isinstance(arg, Poly) for arg in a.args):
            alike.setdefault((a.name, a.tag, len(a.args)), []).append(a)
    equated = {a for claim in facts.literals if claim.kind == "=" for a in claim.args[0].atoms}
    for a, b in (pair for group in alike.values() for pair in combinations(group[:12], 2)):
        gaps = [ours - theirs for ours, theirs in zip(a.args, b.args, strict=True) if ours != theirs]
        if all(gap.atoms and equated.issuperset(gap.atoms) and facts.sign(gap) == NIL for gap in gaps):
            yield literal("=", a.poly - b.poly)


def rewritten(facts: Facts) -> Facts:
    """Solve each equation for an atom that linear arithmetic cannot reach, and put the solution in everywhere."""
    claims = {claim: facts.known[claim].aim for claim in (*facts.literals, *facts.clauses)}
    pending = [claim for claim in facts.literals if claim.kind == "=" and facts.known[claim].depth <= 2]
    points = (point for claim in claims for point in sorts.named_points(claim))
    kept = frozenset().union(*(point.args[0].parts for point in points))  # a named point is never rewritten
    while pending:
        equation = pending.pop(0)
        solutions = (
            [each for each in _solutions(equation, facts) if each[0] not in kept] if equation.kind == "=" else []
        )
        ranked = [
            (
                max(
                    (_burial(a, claim) * (1 + 2 * aim) for claim, aim in claims.items() if claim is not equation),
                    default=0,
                ),
                a,
                value,
            )
            for a, value in solutions
        ]
        depth, a, value = max(ranked, key=lambda each: (each[0], -len(each[2].parts)), default=(0, equation, ZERO))
        if depth:
            changed = {has_signs(value, facts.sign_of(a)): False}
            for claim, aim in claims.items():
                new = binders.substitute(claim, {a: value})
                changed[new] = aim or changed.get(new, False)
            claims, pending = changed, [binders.substitute(each, {a: value}) for each in pending]
    new = {claim: aim for claim, aim in claims.items() if claim not in facts.known}
    return (
        facts.assume(*(c for c, aim in new.items() if not aim), aims=[c for c, aim in new.items() if aim])
        if new
        else facts
    )


def _solutions(equation: Atom, facts: Facts) -> Iterator[tuple[Atom, Poly]]:
    poly = equation.args[0]
    for monomial, c in poly.terms.items():
        rest = Poly({m: d for m, d in poly.terms.items() if m != monomial})
        for a, exponent in monomial:
            weight = product(tuple(each for each in monomial if each[0] is not a)) * c
            solvable = exponent == 1 and not a.numeric and a.kind not in (*INDICATORS, "exp", "abs")
            if solvable and a not in rest.parts | weight.parts and not weight.signs_given(facts.signs) & NIL:
                yield a, -rest * power(weight, -1)


def _burial(a: Atom, claim: Atom) -> int:
    """2 if the atom is inside another in the claim, 1 if it is a factor of a product, else 0."""
    if a not in claim.parts or claim.kind not in ALLOWED:
        return max((_burial(a, part) for part in claim.args if not claim.bound), default=0) if a in claim.parts else 0
    poly = claim.args[0]
    if any(b is not a and a in b.parts for b in poly.atoms):
        return 2
    return any(
        a in dict(monomial) and [each for each in monomial if not each[0].numeric] != [(a, 1)]
        for monomial in poly.terms
    )
