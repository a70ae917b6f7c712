"""Showing that an integral or a series converges absolutely.

It does if its integrand is a density, is elementary, lies between two that converge, or is a linear combination of
such functions and of those known to converge, each perhaps cut down by indicators. Tonelli's theorem reduces a
multiple integral to single ones.

A coefficient may hold an integral that diverges. So what a survey says counts only of a function whose values are real.
An end, a rate or the value of an index may not: [0 < x < ∫ 1] is real, and does not converge.

A mean is opened as a finite sum is, though a process has infinitely many outcomes. Of a term at one outcome, a survey
shows or is told that the mean of its absolute value converges. Each rule keeps that true, since a coefficient depends
on finitely many random variables, and no value that is said to exist at an outcome is ever put into a term.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations, islice, permutations
from itertools import product as all_choices

from reference_impl.proofs import continua
from reference_impl.proofs.kernel import binders, domains, elementary, integrals, logic, replacing, sorts
from reference_impl.proofs.kernel.definedness import Place, conditions, convergence
from reference_impl.proofs.kernel.definitions import can_be_infinite
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.functions import holds_integral
from reference_impl.proofs.kernel.indexing import Values
from reference_impl.proofs.kernel.integrals import CONVERGES, OR_SIGNED, TERMWISE
from reference_impl.proofs.kernel.integrands import (
    Points,
    Row,
    growing,
    held_integrals,
    integrand,
    multiple_terms,
    opened_term,
    row_of,
)
from reference_impl.proofs.kernel.lowering import OPAQUE, Lowering
from reference_impl.proofs.kernel.ring import (
    CONFINING,
    INDICATORS,
    ONE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    factor,
    monomial_signs,
    product,
    total,
)
from reference_impl.proofs.kernel.signs import ANY, NIL, NONZERO
from reference_impl.proofs.kernel.sorts import is_point, standard_points
from reference_impl.proofs.kernel.tidying import tidy
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import COMPARISONS, Node, apply, entered, meaning, names_in, node, num

MOST_INSTANCES = 64


def is_shown(
    claim: Node, known: Sequence[Node], cited: Sequence[Node], facts: Facts, holds: Callable[[Node], bool]
) -> bool:
    """Whether one of the demands of `integrals` is met. The `cited` claims may bound the integrand."""
    integral, taken = claim.args[0], names_in(claim, *known, *cited)
    indices, (guard, body) = entered(integral, taken)  # a bound may speak of a fixed number with an index's name
    bind = node("bind", *indices)

    def everywhere(relation: str, bound: Node) -> bool:
        return holds(node("all", bind, node("implies", guard, node(relation, body, bound))))

    def is_finite(side: Node) -> bool:
        """An integral that is a whole side may be +∞, and a survey would take its constant factor for a number."""
        return not continua.is_integral(side) or survey.has(meaning(side))

    survey = Survey([*known, *cited], facts, taken)
    if claim.name == TERMWISE:
        return survey.has_terms(integral, holds)
    if survey.has(integral) or (claim.name == OR_SIGNED and everywhere("ge", num(0))):
        return True
    sides = (side for fact in cited for side in _sides(fact, bind))
    bounds = [side for side in sides if survey.has(node("sum", bind, guard, side)) and is_finite(side)]
    bounds = [*bounds, *(node("neg", bound) for bound in bounds), num(0)] if bounds else []
    return all(any(everywhere(relation, bound) for bound in bounds) for relation in ("le", "ge"))


@lru_cache(maxsize=256)
def has_term(known: tuple[Node, ...], taken: frozenset[str], facts: Facts, variables: Points, term: Poly) -> bool:
    """A search asks this again for each lemma about the same sum."""
    return Survey(known, facts, taken, rewrites=True).has_term(variables, term)


def values(claims: Sequence[Node], lower: Lowering, facts: Facts) -> Iterator[Atom]:
    """What each elementary integral in the claims comes to. In a multiple one, `lower` would open no measure."""
    for claim in claims:
        for found in continua.within(claim):
            if found.free <= claim.free and not continua.is_multiple(found) and continua.is_concrete(found, claim):
                (x,), body = integrand(integrals.as_sum(found), (), lower)
                if any(x in a.free and holds_integral(a) for a in body.atoms):
                    continue  # an end or a rate that diverges is no number
                if (value := elementary.value(x, tidy(body, facts), facts)) is not None:
                    yield logic.literal("=", lower(integrals.as_sum(found)) - value)


def _sides(fact: Node, bind: Node) -> Iterator[Node]:
    """The sides of the comparisons that a fact makes at every point."""
    fact = meaning(fact)
    if fact.op == "and":
        yield from (side for part in fact.args for side in _sides(part, bind))
    elif fact.op == "all" and [v.args for v in fact.args[0].args] == [v.args for v in bind.args]:
        body = meaning(apply(node("fun", *fact.args), *bind.args))
        parts = [part for part in map(meaning, body.args if body.op == "and" else [body]) if part.op in COMPARISONS]
        yield from (side for part in parts for side in part.args if not can_be_infinite(side))


@lru_cache(maxsize=4096)
def _sources(claim: Node, taken: frozenset[str], place: Place) -> list[tuple[Node, Place]]:
    """The demands that a true claim shows to be met, and where."""
    claim = meaning(claim)
    op, args = claim.op, claim.args
    if not continua.within(claim):
        return []
    if op == "all":
        indices, (body,) = entered(claim, taken | names_in(*place.indices))
        return _sources(body, taken, Place((*place.indices, *indices), place.conditions))
    if op == "implies":
        return _sources(args[1], taken, place.given(args[0]))
    if op == "valued" and claim.name:
        return [(claim, place)] * (claim.name != OR_SIGNED)
    if op in ("and", "valued"):
        return [
            found for part in (args if op == "and" else conditions(args[0])) for found in _sources(part, taken, place)
        ]
    if op not in COMPARISONS or op == "ne" or any(map(can_be_infinite, args)):
        return []
    # An integral that need not have converged is not negative, so it converges if it is no more than a number.
    pairs = [args] * (op in ("eq", "le", "lt")) + [args[::-1]] * (op in ("eq", "ge", "gt"))
    return [
        (integrals.converges(small), place.given(*[integrals.converges(large)] if continua.is_integral(large) else []))
        for small, large in pairs
        if continua.is_integral(small)
    ]


@lru_cache(maxsize=4096)
def _rewritten(integral: Node, equations: tuple[Node, ...]) -> list[Node]:
    groups = [equations, *([each] for each in equations)]
    found = (each for group in groups for each in replacing.restatements(integral, group))
    found = (each for each in found if not continua.holds_multiple_series(each))
    return list(dict.fromkeys([integral, *(e for e in found if e.op == "sum" and e.args[0] == integral.args[0])]))


class Survey:
    """What is known to converge, for one question."""

    def __init__(self, claims: Sequence[Node], facts: Facts, taken: frozenset[str], rewrites: bool = False) -> None:
        self.facts = facts.assume(forget_aims=True)
        self.outer = self.facts.variables  # so that a term's indices and a known term's get the same names
        self.equations = tuple(claim for claim in dict.fromkeys(claims) if _is_pointwise(claim))
        self.sources = list(dict.fromkeys(found for claim in claims for found in _sources(claim, taken, Place())))
        self.claims = {part for claim in claims for part in _conjuncts(claim)}
        self.asked: dict[tuple[Points, Poly], bool] = {}
        self.rewrites = rewrites  # whether to rewrite and tidy what is known, which is slow and seldom needed

    def has(self, integral: Node) -> bool:
        """Integrands that are equal almost everywhere converge together."""
        if self.converges(*integrand(integrals.absolute(integral), ())):
            return True
        self.rewrites, self.asked = True, {}
        return any(self.converges(*integrand(integrals.absolute(each), ())) for each in self._variants(integral))

    def has_terms(self, integral: Node, holds: Callable[[Node], bool]) -> bool:
        """By Tonelli's theorem, one term of one sign converges as a multiple integral if it does as a repeated one."""
        points, body = integrand(integral, ())
        terms, weights = list(multiple_terms(points, body, self.outer)), row_of(points, body).values()
        if all(self._in_range(*term) for term in terms):
            return True
        if len(terms) == 1 == len(weights):
            ((own, term),), (weight,) = terms, weights
            is_whole = term.free <= body.free.union(own) and self.facts.entails(logic.literal("!=", weight))
            if is_whole and all(map(self._has_one_sign, term.terms)):
                _, *inner = convergence(integral, only=CONVERGES)
                return self.has(integral) and all(map(holds, inner))
        self.rewrites, self.asked = True, {}
        return all(self._in_range(*term) for term in terms)

    def has_term(self, variables: Points, term: Poly) -> bool:
        """Whether a term converges as one integral, over those of the variables that are points."""
        points = list(filter(is_point, variables))
        standard = standard_points(points)
        term = binders.renamed(binders.summed(growing(variables, term, points), term), points, standard)
        terms = list(multiple_terms(standard, term, self.facts.variables)) or [(standard, term)]
        return all(self._in_range(*each) for each in terms)

    def _variants(self, integral: Node) -> list[Node]:
        return _rewritten(integral, self.equations) if self.rewrites else [integral]

    def converges(self, points: Points, body: Poly) -> bool:
        if (points, body) not in self.asked:
            WORK.spend(20)
            self.asked[points, body] = False  # so that nothing rests on itself
            self.asked[points, body] = self._converges(points, body)
        return self.asked[points, body]

    def _converges(self, points: Points, body: Poly) -> bool:
        row = self._unsettled(points, body)
        if not row or self._is_spanned(points, body):
            return True
        if (tidier := tidy(body, self.facts)) != body and self.converges(points, tidier):
            return True
        loose = sorted((a for a in body.free.difference(points) if is_point(a)), key=lambda a: a.key)
        if loose and not sorts.are_multiple_series([*points, *loose]) and self._has(*points, *loose, body=body):
            return True  # at almost all of those other points
        tests = [each for each in next(iter(row)) if _is_test(*each) and all(each in m for m in row)]
        for dropped in (chosen for k in (1, 2, 3) for chosen in combinations(tests, k)):
            larger = total(product(tuple(each for each in m if each not in dropped)) * c for m, c in row.items())
            if self.converges(points, larger):
                return True
        if len(row) > 1 or product(monomial := next(iter(row))) != body:
            return all(self.converges(points, product(monomial)) for monomial in row)
        if (opened := opened_term(points, monomial, self.facts.variables)) and self._in_range(*opened):
            return True
        return len(points) > 1 and any(self._by_tonelli(points, v, monomial) for v in points)

    def _in_range(self, points: Points, term: Poly) -> bool:
        """A term of a finite sum matters only where its indices lie in their ranges."""
        ranges = [a for a in term.atoms if a.kind in CONFINING and a.free.isdisjoint(points)]
        if not ranges or len(term.terms) > 1:
            return self.converges(points, term)
        inner = copy(self)
        inner.facts, inner.asked = self.facts.assume(*map(domains.condition, ranges)), {}
        return inner.converges(points, term)

    def _by_tonelli(self, points: Points, v: Atom, monomial: Monomial) -> bool:
        inside, outside = binders.split_by(monomial, [v])
        others = [each for each in points if each is not v]
        if product(inside).free.isdisjoint(others):
            parts = [([v], product(inside)), (others, product(outside))]
        elif self._has_one_sign(inside):  # the inner integral must be a number too, at almost all of the other points
            fixed = sorts.fresh((each.tag.domain for each in others), self.facts.variables | product(monomial).free)
            inner = binders.renamed(product(inside), others, fixed)
            parts = [(others, binders.summed([v], product(inside)) * product(outside)), ([v], inner)]
        else:
            return False
        return all(self._has(*own, body=body) for own, body in parts)

    def _has(self, *points: Atom, body: Poly) -> bool:
        return self.converges(standard_points(points), binders.renamed(body, points, standard_points(points)))

    def _is_real(self, points: Points, body: Poly) -> bool:
        """Whether the integrals that it holds converge, at almost all of the points."""
        if not holds_integral(body):
            return True
        fixed = sorts.fresh((v.tag.domain for v in points), self.facts.variables | body.free)
        held = held_integrals(fixed, binders.renamed(body, points, fixed), self.facts.variables)
        return all(self.has_term(*each) for each in held)

    def _has_one_sign(self, monomial: Monomial) -> bool:
        return monomial_signs(monomial, self.facts.sign_of) not in (ANY, NONZERO)

    def _unsettled(self, points: Points, body: Poly) -> Row:
        """Without the terms that have one sign and sum to a number, as a density does."""

        def is_mass(monomial: Monomial) -> bool:
            if not self._has_one_sign(monomial):
                return False
            factors = (each for term in binders.summed(points, product(monomial)).terms for each in term)
            is_left = any(a.kind == "sum" and e and any(map(is_point, a.args[: a.bound])) for a, e in factors)
            return not is_left and self._is_real(points, product(monomial))  # or ∞/∞ could have cancelled

        return {monomial: c for monomial, c in row_of(points, body).items() if not is_mass(monomial)}

    def _is_spanned(self, points: Points, body: Poly) -> bool:
        """Gaussian elimination, with only pivots that are known not to be 0."""

        def is_elementary(row: Row) -> bool:
            rest = total(product(monomial) * c for monomial, c in row.items())
            if not row or len(points) > 1 or elementary.value(points[0], rest, self.facts) is None:
                return not row
            return all(self._is_real(points, product(monomial)) for monomial in row)  # its ends and rates

        goal, basis = self._unsettled(points, body), list[tuple[Monomial, Row]]()
        if is_elementary(goal):
            return True
        for known in self._known(points, body):
            row = self._unsettled(points, known)
            for pivot, earlier in basis:
                row = _eliminated(row, pivot, earlier)
            pivots = [m for m, c in row.items() if not c.signs_given(self.facts.signs) & NIL]
            if pivots := pivots or [m for m, c in row.items() if self.facts.entails(logic.literal("!=", c))]:
                basis.append((min(pivots, key=lambda m: len(row[m].terms)), row))
                if not (goal := _eliminated(goal, *basis[-1])):
                    return True
        return is_elementary(goal)

    def _known(self, points: Points, goal: Poly) -> Iterator[Poly]:
        """Functions of the points that converge, at values of their indices that the goal suggests."""
        terms = _terms(goal, points, self.facts)
        for demand, place in self.sources:
            if any(index.op != "var" for index in place.indices):
                continue
            variables, _, inner = _at_any(place.indices)
            unmet = [part for each in place.conditions for part in _conjuncts(each) if part not in self.claims]
            needs = [each for each in unmet if each.op == "valued" and each.name == CONVERGES]
            inside = [node("in", index, index.args[0]) for index in place.indices if index.op == "var"]
            condition = logic.both(*(OPAQUE(c, inner) for c in (*inside, *unmet) if c not in needs))
            if demand.name == TERMWISE:
                # It was shown with the indices free, where their signs can cancel terms, as in (|t| − t) f(x, y).
                bound = {OPAQUE(index).single: value for index, value in inner}
                shown = multiple_terms(*integrand(demand.args[0], ()), self.outer)
                bodies = [(own, binders.substitute(term, bound)) for own, term in shown]
            else:
                variants = self._variants(demand.args[0])
                bodies = [
                    integrand(each, inner) for each in dict.fromkeys([*variants, *map(integrals.absolute, variants)])
                ]
            fitting = [
                binders.renamed(body, own, order)
                for own, body in bodies
                for order in permutations(points)
                if [v.tag.domain for v in own] == [v.tag.domain for v in order]
            ]
            taken = frozenset().union(condition.free, *(body.free for body in fitting))
            wanted = [integrand(need.args[0], inner) for need in needs]
            taken = taken.union(*(body.free for _, body in wanted))
            used = tuple(v for v in variables if v in taken)  # no sort is empty
            marks = [a for body in fitting for a in body.atoms if a.free & {*used} and a.free & {*points}]
            for values in _instances(used, terms, taken) if fitting else ():
                found = (b for a in marks for b in binders.substitute(a.poly, values).atoms if b.free & {*points})
                if not goal.parts.issuperset(found):  # an instance about other functions will not help
                    continue
                if not all(self._is_real(points, value) for value in values.values()):
                    continue
                if self.facts.entails(binders.substitute(condition, values)) and all(
                    self.converges(own, binders.substitute(body, values)) for own, body in wanted
                ):
                    for body in (binders.substitute(each, values) for each in fitting):
                        yield from (body, tidy(body, self.facts)) if self.rewrites else (body,)


@lru_cache(maxsize=4096)
def _at_any(indices: tuple[Node, ...]) -> tuple[Points, Poly, Values]:
    (way,) = OPAQUE.choices(indices, (), write_out=False)
    return way


def _terms(goal: Poly, points: Points, facts: Facts) -> list[Poly]:
    parts = sorted(goal.parts, key=lambda a: a.key)
    terms = [arg for a in parts if a.kind == "app" for arg in a.args if isinstance(arg, Poly)]
    terms += [a.poly for a in (*parts, *sorted(facts.variables, key=lambda a: a.key)) if a.kind == "var"]
    known = (goal.free | facts.variables).difference(points)
    return [term for term in dict.fromkeys([*terms, ONE]) if term.free <= known]


def _instances(variables: Points, terms: list[Poly], taken: frozenset[Atom]) -> Iterator[dict[Atom, Poly]]:
    """A point takes only another point, which is new to the claim; and no number depends on a point."""
    pools = [
        [
            term
            for term in terms
            if sorts.lies_in(term, v.tag.domain)
            and (term.single not in taken if is_point(v) else not any(map(is_point, term.parts)))
        ]
        for v in variables
    ]
    for choice in islice(all_choices(*pools), MOST_INSTANCES):
        chosen = [term for v, term in zip(variables, choice, strict=True) if is_point(v)]
        if len(set(chosen)) == len(chosen):
            yield dict(zip(variables, choice, strict=True))


def _eliminated(row: Row, pivot: Monomial, other: Row) -> Row:
    if pivot not in row:
        return row
    mixed = {m: row.get(m, ZERO) * other[pivot] - other.get(m, ZERO) * row[pivot] for m in {**row, **other}}
    return {m: c for m, c in mixed.items() if m != pivot and factor(c)[0]}


def _conjuncts(claim: Node) -> list[Node]:
    claim = meaning(claim)
    return [part for arg in claim.args for part in _conjuncts(arg)] if claim.op == "and" else [claim]


def _is_test(a: Atom, exponent: object) -> bool:
    return exponent == 0 or a.kind in INDICATORS


def _is_pointwise(claim: Node) -> bool:
    claim = meaning(claim)
    return claim.op == "all" and bool(continua.points(node("sum", claim.args[0])))
