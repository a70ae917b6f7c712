"""Deriving a claim: deny it, then add lemmas and split into cases until every case is absurd."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from reference_impl.proofs.hints import views
from reference_impl.proofs.hints.views import View
from reference_impl.proofs.kernel import domains, lemmas, logic
from reference_impl.proofs.kernel.axioms import some_mass
from reference_impl.proofs.kernel.facts import STRICT, Facts
from reference_impl.proofs.kernel.logic import literal, negation
from reference_impl.proofs.kernel.ring import INDICATORS, Atom, base
from reference_impl.proofs.kernel.signs import ANY, NEG, NIL, NONPOS, POS
from reference_impl.proofs.kernel.terms import surface
from reference_impl.proofs.kernel.tidying import tidied, tidy
from reference_impl.proofs.kernel.work import WORK

MOST_SPLITS = 8
REFUTING = {">": NONPOS, ">=": NEG, "!=": NIL, "=": ANY}  # the sign that would contradict each kind of aim


@dataclass
class Search:
    rules: frozenset[str] = frozenset()  # those of the step's rules that bring lemmas of their own
    views: Iterable[View] = ()
    sums: int = 2  # how many sums deep to argue term by term; −1 for logic and linear arithmetic alone
    cases_first: bool = False  # whether to settle the indicators in an aim without sums before adding lemmas
    until: float = inf  # the reading of `WORK` at which to give up
    converges: lemmas.Convergence = lambda facts, variables, term: False  # as one multiple integral

    def proves(self, facts: Facts, claim: Atom) -> bool:
        if self.sums >= 0 and any(a.kind == "abs" and not a.numeric for a in surface(claim)):
            by_cases_alone = replace(self, sums=-1, until=min(self.until, WORK.spent + 15_000))
            if by_cases_alone.proves(facts, claim):
                return True
        return claim is logic.TRUE or self._refutes(facts.assume(aims=[negation(claim)], forget_aims=True), MOST_SPLITS)

    def _refutes(self, facts: Facts, splits: int) -> bool:
        WORK.spend(20)
        if facts.absurd or WORK.spent > self.until:
            return facts.absurd
        if facts.is_absurd(0) or (facts := tidied(facts, facts.known)).is_absurd(0):
            return True
        if (facts := tidied(facts)).is_absurd(0 if self.sums < 0 else 1):
            return True
        denials = [clause for clause in facts.clauses if facts.known[clause].aim and not facts.known[clause].depth]
        if not ((denials or (self.cases_first and _has_open_test(facts))) and splits):
            for richer in self._enriched(facts):
                if (facts := richer).is_absurd(0 if self.sums < 0 else 1):
                    return True
                if WORK.spent > self.until:
                    return False
            if self.sums >= 0 and facts.is_absurd(2):
                return True
        choices, aim = (denials[0].args, True) if denials else _next_split(facts)
        if not splits or not choices:
            return False
        for place, choice in enumerate(choices):
            earlier = [negation(each) for each in choices[:place] if each.kind not in ("and", "or")]
            case = facts.assume(*earlier, aims=[choice]) if aim else facts.assume(*earlier, choice)
            if not self._refutes(case, splits - 1):
                return False
        return True

    def _enriched(self, facts: Facts) -> Iterator[Facts]:
        """The facts with more and more lemmas, the cheapest first."""
        for _ in range(3):
            if not (equal := [claim for claim in lemmas.congruent(facts) if claim not in facts.known]):
                break
            yield (facts := facts.assume(*equal))
        if self.sums >= 0:
            if sum(len(aim.args[0].terms) for aim in facts.aims) <= 12 and facts.is_absurd(2):
                yield facts.assume(logic.FALSE)
            targets = dict.fromkeys(tidy(aim, facts.assume(forget_aims=True)) for aim in facts.aims)
            opened = ((t, views.opened(t.args[0], REFUTING[t.kind])) for t in targets if t.kind in REFUTING)
            seen = [*self.views, *(view for t, view in opened if lemmas.names_only(view, lemmas.functions_in(t)))]
            seen = [view for view in seen if lemmas.is_admissible(view, facts)]
            bare = facts  # lemmas about whole sums would only clutter an argument about one term
            sources = (self._termwise, self._at_a_glance, self._summed, self._monotone, self._pointwise)
            for source in (*sources, self._ranges, self._summed_in_givens, self._supports):
                is_local = source not in (self._monotone, self._ranges)
                for claims in source(bare if is_local else facts, seen):
                    if new := [claim for claim in claims if claim is not logic.TRUE and claim not in facts.known]:
                        yield (facts := tidied(facts.assume(*new), facts.known))
                if source == self._termwise:
                    bare = facts
                if source == self._summed and (solved := lemmas.rewritten(facts)) is not facts:
                    yield (facts := tidied(solved, facts.known))
        yield tidied(lemmas.rewritten(facts), facts.known)

    def _inner(self, most: float = inf) -> Search:
        """A search for one lemma, which may use a third of the effort that is left."""
        until = WORK.spent + min((self.until - WORK.spent) / 3, most)
        return replace(self, rules=self.rules - {"termwise"}, views=(), sums=self.sums - 1, until=until)

    def _summed(self, facts: Facts, seen: list[View], of_goal: bool = True) -> Iterator[Iterable[Atom]]:
        written = list(self.views)
        for view in seen if self.sums else ():
            parts = [part for part in view.parts if part.variables or (view in written and len(part.body.terms) > 1)]
            parts += [] if of_goal else view.groups()[:2]
            if (view.wanted != ANY or view not in written) == of_goal:
                yield [c for part in dict.fromkeys(parts) for c in lemmas.summed_facts(part, facts, self.converges)]

    def _summed_in_givens(self, facts: Facts, seen: list[View]) -> Iterator[Iterable[Atom]]:
        return self._summed(facts, seen, of_goal=False)

    def _pointwise(self, facts: Facts, seen: list[View], most: float = inf) -> Iterator[Iterable[Atom]]:
        groups = [(g, view.wanted) for view in seen if self.sums and view.wanted != ANY for g in view.groups()]
        for group, wanted in dict.fromkeys(groups):
            yield lemmas.pointwise(group, wanted, facts, self._inner(most).proves, self.converges)

    def _at_a_glance(self, facts: Facts, seen: list[View]) -> Iterator[Iterable[Atom]]:
        """Where both sides are one sum as written, comparing their terms usually settles it."""
        return self._pointwise(facts, [v for v in seen[:1] if len({part.variables for part in v.parts}) == 1], 2_500)

    def _supports(self, facts: Facts, seen: list[View]) -> Iterator[Iterable[Atom]]:
        yield (
            [claim for aim in facts.aims for a in aim.args[0].atoms for claim in some_mass(a)]
            if facts.universals
            else []
        )

    def _termwise(self, facts: Facts, seen: list[View]) -> Iterator[Iterable[Atom]]:
        if "termwise" in self.rules:
            parts = [part for view in seen for part in (*view.groups(), *view.parts) if part.variables]
            for part in dict.fromkeys(parts):
                yield lemmas.termwise(part, facts, self._inner().proves, self.converges)

    def _monotone(self, facts: Facts, seen: list[View]) -> Iterator[Iterable[Atom]]:
        if "monotone" in self.rules:
            clauses = list(lemmas.monotone(facts))
            yield clauses
            yield _settled(clauses, facts.assume(*clauses))

    def _ranges(self, facts: Facts, seen: list[View]) -> Iterator[Iterable[Atom]]:
        yield lemmas.ends_of_ranges(facts)


def _settled(clauses: list[Atom], facts: Facts) -> Iterator[Atom]:
    """Of each pair of alternatives, the one left when multiplying out refutes the other."""
    for clause in clauses:
        if clause in facts.clauses:
            yield logic.either(*(part for part in clause.args if facts.status(part, 2) is not False))


def _has_open_test(facts: Facts) -> bool:
    atoms = [a for aim in facts.aims for a in aim.args[0].atoms]
    is_open = any(a.kind in INDICATORS and facts.sign_of(a) not in STRICT for a in atoms)
    return is_open and all(a.kind != "sum" for a in atoms)


def _next_split(facts: Facts) -> tuple[Sequence[Atom], bool]:
    """Alternatives that cover every case, chosen for their bearing on the aims; and whether they are aims."""
    aims = [tidy(aim, facts.assume(forget_aims=True)) for aim in facts.aims]
    factors = [each for aim in aims if aim.kind in REFUTING for monomial in aim.args[0].terms for each in monomial]
    given = [claim for claim in facts.literals if not facts.known[claim].depth and claim.kind == "="]
    ranges = [(a, 1) for claim in given for a in claim.args[0].atoms if a.kind == "within"]
    nested = [(a, 1) for aim in aims if aim.kind in REFUTING for a in surface(aim) if a.kind in ("abs", *INDICATORS)]
    for a, exponent in factors + ranges + [each for each in nested if each[0] not in dict(factors)]:
        if facts.sign_of(a) in STRICT and a.kind != "abs":
            continue
        if a.kind in INDICATORS or exponent == 0:
            test = domains.condition(a) if exponent else literal("=", base(a))
        elif a.kind == "abs" and exponent >= 1:
            test = literal(">=", a.args[0])
        else:
            continue
        if facts.status(test) is None:
            return (test, negation(test)), False
    about = frozenset().union(*(aim.parts for aim in aims))
    about = frozenset(a for a in about if a.kind != "var" and not a.numeric) or about
    clauses = sorted(
        facts.clauses, key=lambda c: (about.isdisjoint(c.parts), not facts.known[c].aim, facts.known[c].depth)
    )
    if clauses and not about.isdisjoint(clauses[0].parts):
        return clauses[0].args, facts.known[clauses[0]].aim
    for a in sorted(about | frozenset().union(*(aim.free for aim in aims)), key=lambda each: each.key):
        span = (
            a.tag.domain.args if a.kind in ("var", "app") and a in facts.depths and a.tag.domain.kind == "range" else ()
        )
        if span and (length := (span[1] - span[0]).value) is not None and length < 8:
            cases = [literal("=", a.poly - span[0] - k) for k in range(int(length) + 1)]
            if not any(case in facts.known for case in cases):
                return cases, False
    if clauses:
        return clauses[0].args, facts.known[clauses[0]].aim
    unsure = [
        a for a, exponent in factors if facts.sign_of(a) & NIL and facts.sign_of(a) & (POS | NEG) and exponent < 0
    ]
    return [literal(relation, base(a)) for a in unsure[:1] for relation in ("=", "!=")], False
