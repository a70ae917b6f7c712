"""Simplifying with what is known: settling indicators, denominators and ranges, however deep they lie."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any

from reference_impl.proofs.kernel import binders, domains, functions, logic, sorts
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.logic import literal
from reference_impl.proofs.kernel.ring import (
    CONFINING,
    INDICATORS,
    ONE,
    SEALED,
    ZERO,
    Atom,
    Monomial,
    Poly,
    atom,
    base,
    cleared,
    each_term,
    is_nonneg,
    multiplied,
    power,
    product,
    total,
)
from reference_impl.proofs.kernel.signs import ALLOWED, NEG, NIL, Rational

BRACKETS = ("ln", "group", "abs")


@lru_cache(maxsize=2_000)
def tidy(item: Any, facts: Facts) -> Any:
    """A polynomial with the same value, or a claim with the same truth, wherever the facts hold."""
    for _ in range(4):
        if not is_loose(item) or (tidier := _tidy(item, facts.small, ())) == item:
            break
        item = tidier
    return item


@cache
def is_loose(item: Poly | Atom) -> bool:
    """Whether there is anything in it that facts could settle."""
    if isinstance(item, Poly):
        return any(_is_test(a, e) or is_loose(a) for monomial in item.terms for a, e in monomial)
    if item.kind in ("all", "exists", "witness"):
        return item.name == "infinite"
    if item.kind in SEALED or (item.kind, item.name) == ("app", "sup"):
        return False
    if item.kind == "app" and item.tag.source == "words" and any(map(sorts.is_point, item.parts)):
        return False  # integrands that are equal almost everywhere need not both converge term by term
    if domains.reduction(item) or (item.kind == "factorial" and () in item.args[0].terms):
        return True
    if item.kind in BRACKETS and any(e < 0 for monomial in item.args[0].terms for _, e in monomial):
        return True
    inner = item.args[1:] if item.kind in ("H", "I", "markov") else item.args
    return (item.kind in ("abs", "floor", "run") and not item.numeric) or any(map(is_loose, inner))


@cache
def _is_test(a: Atom, exponent: Rational) -> bool:
    if a.kind == "among" and (v := a.args[0].single) and v.kind == "var" and v.name[0] in "#'":
        return False  # it confines a sum's own index
    return exponent == 0 or (a.kind in INDICATORS and a.kind != "passes" and not binders.compares_letters(a))


def _tidy(item: Any, facts: Facts, summed: tuple[Atom, ...]) -> Any:
    if not is_loose(item):
        return item
    if isinstance(item, Poly):
        return _cancelled(each_term(item, lambda monomial: _tidy_term(monomial, facts, summed)))
    if item.kind in ("all", "exists"):
        return logic.TRUE if facts.entails(item) else logic.FALSE if facts.entails(logic.negation(item)) else item
    if not item.bound:
        return binders.rebuilt(item, (), [_tidy(arg, facts, ()) for arg in item.args])
    if item.kind == "fun" and _follows_a_point(item):
        return item
    variables, written = binders.opened(item, facts.variables)
    bodies = [_tidy(body, facts, variables if item.kind == "sum" else ()) for body in written]
    if item.kind == "sum":
        if _has_new_terms(list(filter(sorts.is_point, variables)), written[0], bodies[0]):
            return item.poly
        return total(_counted(variables, monomial, facts) * c for monomial, c in bodies[0].terms.items())
    return binders.rebuilt(
        item, variables, _merged_runs(bodies, variables[0], facts) if item.kind == "list" else bodies
    )


def _has_new_terms(points: list[Atom], old: Poly, new: Poly) -> bool:
    """Whether tidying an integrand has made a multiple integral, or split one. The new terms may not converge."""

    def shapes(body: Poly) -> set[Monomial]:
        inside = (binders.split_by(monomial, points)[0] for monomial in body.terms)
        return {tuple((a, e) for a, e in factors if e and a.kind not in INDICATORS) for factors in inside}

    is_split = len(points) > 1 and len(new.terms) > 1 and shapes(new) != shapes(old)
    return is_split or any(sorts.inner_points(points, monomial) for monomial in new.terms)


def _follows_a_point(function: Atom) -> bool:
    """Whether its argument may be a real number, chosen after a point; "almost all" says nothing of such a pair."""
    over = [v.tag.domain for v in function.args[: function.bound]]
    is_real = any(sort is not sorts.INTEGERS and sort.kind not in ("alphabet", "continuum") for sort in over)
    return is_real and any(sorts.is_point(a) and a.free <= function.free for a in function.parts)


def _tidy_term(monomial: Monomial, facts: Facts, summed: tuple[Atom, ...]) -> Poly:
    """A factor matters only where the others are not 0, so each may be simplified on that assumption."""
    tests = [each for each in monomial if _is_test(*each)]
    loose = [each for each in monomial if each not in tests and is_loose(each[0])]
    if not tests and not loose:
        return product(monomial)
    solid = [each for each in monomial if each not in tests and each not in loose]
    given = [literal("!=", base(a)) for a, _ in solid if a.kind != "ln" and a.signs & NIL]
    facts = facts.assume(*given, notice=[product((each,)) for each in tests + loose], forget_aims=True)
    for test in list(tests):
        others = [each for each in tests if each != test]
        if test[0].kind in CONFINING and not binders.is_confined(summed, product((*solid, *others))):
            needed = True  # it is what makes the sum finite
        else:
            needed = False
        value = facts.simplified(*test)
        if value is None and others and not needed:
            value = _under(facts, others).simplified(*test)
        if facts.absurd or value == ZERO:
            return ZERO
        if value == ONE and not needed:
            tests = others
    inside = _under(facts, tests) if loose else facts
    if inside.absurd:
        return ZERO
    tidied = [_tidy_factor(*each, inside) for each in loose] + [_tidy_factor(*each, facts) for each in tests]
    return multiplied([product(tuple(solid)), *tidied])


def _under(facts: Facts, tests: list[tuple[Atom, Rational]]) -> Facts:
    return facts.assume(*(literal("!=", base(a)) for a, _ in tests)) if tests else facts


def _tidy_factor(a: Atom, exponent: Rational, facts: Facts) -> Poly:
    if a.kind not in CONFINING and (value := facts.simplified(a, exponent)) is not None:
        return value
    if a.kind not in BRACKETS:
        return (
            binders.raised(a, exponent, lambda item: _tidy(item, facts, ()))
            if is_loose(a)
            else product(((a, exponent),))
        )
    inner = _tidy(a.args[0], facts, ())
    denominators, numerator = cleared(inner, tuple(b for b in inner.atoms if not facts.sign_of(b) & NIL))
    scale = multiplied(product((each,)) for each in denominators)
    if a.kind == "ln":
        return power(functions.ln(numerator) + functions.ln(scale) * power(numerator, 0), exponent)
    raise_to = functions.abs_power if a.kind == "abs" else power
    return raise_to(numerator, exponent) * raise_to(scale, exponent)


@cache
def _cancelled(poly: Poly) -> Poly:
    """Collect the terms over each bracketed denominator, in case their sum cancels it."""
    numerators: dict[Monomial, dict[Monomial, Rational]] = {}
    for monomial, c in poly.terms.items():
        below = tuple(each for each in monomial if each[0].kind == "group" and each[1])
        numerators.setdefault(below, {})[tuple(each for each in monomial if each not in below)] = c
    return total(Poly(terms) * product(below) for below, terms in numerators.items())


def _counted(variables: tuple[Atom, ...], monomial: Monomial, facts: Facts) -> Poly:
    """The sum of a term; an index that occurs only in its range just counts that range."""
    for v in (v for v in variables if v.tag.domain is sorts.INTEGERS):
        inside = [a for a, _ in monomial if v in a.free]
        if (narrower := _narrowed(v, monomial, facts)) is not None:
            return total(_counted(variables, m, facts) * c for m, c in narrower.terms.items())
        if len(inside) == 1 and inside[0].kind == "within" and inside[0].args[0] == v.poly:
            _, low, high = inside[0].args
            rest = tuple(each for each in monomial if each[0] is not inside[0])
            local = facts.assume(*(literal("!=", base(a)) for a, _ in rest), notice=[low, high], forget_aims=True)
            has_whole_ends = v not in low.free | high.free and local.is_whole(low) and local.is_whole(high)
            if has_whole_ends and local.entails(literal(">=", high + 1 - low)):
                return binders.resummed([u for u in variables if u is not v], product(rest) * (high + 1 - low))
    return binders.resummed(variables, product(monomial))


def _narrowed(v: Atom, monomial: Monomial, facts: Facts) -> Poly | None:
    """Where a term has v in a range and also v > k, or v < k, and k cuts the range, the shorter range."""
    spans = [a for a, _ in monomial if a.kind == "within" and a.args[0] == v.poly]
    for span, test in ((span, a) for span in spans for a, _ in monomial if a.kind == "pos" and a.args[0].whole):
        (_, low, high), side = span.args, test.args[0].terms.get(((v, 1),))
        end = v.poly + (ONE - test.args[0]) * (side or 0)  # the last v that passes the test
        if side in (1, -1) and end.free <= facts.variables | low.free | high.free and v not in end.free:
            rest = tuple(each for each in monomial if each[0] not in (span, test))
            local = facts.assume(*(literal("!=", base(a)) for a, _ in rest), notice=[end], forget_aims=True)
            if local.entails(literal(">=", end - low if side == 1 else high - end)):
                return product(rest) * functions.within(v.poly, *((end, high) if side == 1 else (low, end)))
    return None


def _merged_runs(items: list[Any], outcome: Atom, facts: Facts) -> list[Any]:
    """Join runs of variables with their neighbours: X[1..n] and X[n+1] make X[1..n+1]."""

    def ordered(small: Poly, large: Poly) -> bool:
        return is_nonneg(facts.assume(notice=[large - small]).sign(large - small, 0, NEG))

    for run in [item for item in items if isinstance(item, Atom)]:
        low, high, member = run.args
        rest = [item for item in items if item is not run]
        if ordered(high + 1, low):
            return _merged_runs(rest, outcome, facts)
        for other in rest:
            spans = [other.args[:2]] if isinstance(other, Atom) and other.args[2] is member else []
            if isinstance(other, Poly):
                arguments = (arg for a in other.atoms if a.kind == "app" for arg in a.args if isinstance(arg, Poly))
                points = [high + 1, low - 1, *(arg for arg in arguments if arg.whole)]
                spans = [(k, k) for k in points if outcome not in k.free and binders.at(member, k) == other]
            for start, end in spans:
                if all(b.whole for b in (low, high, start, end)) and ordered(start, high + 1) and ordered(low, end + 1):
                    first = low if ordered(low, start) else start if ordered(start, low) else None
                    last = high if ordered(end, high) else end if ordered(high, end) else None
                    if first is not None and last is not None:
                        return _merged_runs(
                            [*(each for each in rest if each is not other), atom("run", first, last, member)],
                            outcome,
                            facts,
                        )
    return items


def tidied(facts: Facts, done: Collection[Atom] = ()) -> Facts:
    """The facts, together with their tidied forms. Of those that are `done`, only the aims are looked at again."""
    for _ in range(3):
        if facts.absurd:
            break
        claims = [
            claim for claim in (*facts.literals, *facts.clauses) if claim.kind in (*ALLOWED, "or") and is_loose(claim)
        ]
        claims, done = [claim for claim in claims if claim not in done or facts.known[claim].aim], facts.known
        calm = facts.assume(forget_aims=True)
        pairs = [(tidy(claim, calm), facts.known[claim].aim) for claim in claims if facts.known[claim].depth <= 1]
        new = [
            (claim, aim)
            for claim, aim in pairs
            if claim is not logic.TRUE and (claim not in facts.known or (aim and not facts.known[claim].aim))
        ]
        if not new:
            break
        facts = facts.assume(*(claim for claim, aim in new if not aim), aims=[claim for claim, aim in new if aim])
    return facts
