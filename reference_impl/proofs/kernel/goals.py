"""Whether a claim follows from some facts: taking it apart, and choosing how to search for each part."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

from reference_impl.proofs import continua
from reference_impl.proofs.hints import views
from reference_impl.proofs.kernel import convergence, definedness, existence, lemmas, logic, replacing, tables
from reference_impl.proofs.kernel.axioms import of_floor
from reference_impl.proofs.kernel.claims import (
    conjuncts,
    is_involved,
)
from reference_impl.proofs.kernel.definedness import Place, conditions
from reference_impl.proofs.kernel.derivation import Search
from reference_impl.proofs.kernel.domains import written_out
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.integrals import TERMWISE
from reference_impl.proofs.kernel.lowering import OPAQUE, SEALING, Lowering
from reference_impl.proofs.kernel.operations import OPERATIONS
from reference_impl.proofs.kernel.ring import Atom, Poly
from reference_impl.proofs.kernel.tidying import tidy
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import (
    COMPARISONS,
    Node,
    closure,
    conjunction,
    entered,
    itself,
    leading_indices,
    meaning,
    names_in,
    node,
    num,
    substitute,
)

GLANCE = 2_000  # work


def in_their_domains(indices: tuple[Node, ...]) -> list[Node]:
    return [node("in", index, index.args[0]) for index in indices if index.op == "var"]


@lru_cache(maxsize=512)
def facts_of(claims: tuple[Node, ...], lower: Lowering, rounding: bool) -> Facts:
    if not claims:
        return Facts(rounding)
    return facts_of(claims[:-1], lower, rounding).assume(lower(claims[-1]))


@dataclass(frozen=True)
class Goal:
    """Does the claim follow from the ambient facts and those given for it?"""

    ambient: tuple[Node, ...]
    given: tuple[Node, ...]
    claim: Node
    lower: Lowering = OPAQUE
    rules: frozenset[str] = frozenset()
    sums: int = 2
    effort: int = 80_000
    echoes: tuple[Node, ...] = ()  # given facts at the indices that the claim had, to be compared with it as they are
    witnesses: tuple[Node, ...] = ()  # terms to try for an "exists"
    lore: tuple[Node, ...] = ()  # all that is known, from which only the convergence of integrals is drawn
    seeks_numbers: bool = True  # whether to ask which terms that hold an integral are real numbers

    def is_met(self) -> bool:
        claim = meaning(self.claim)
        op, args = claim.op, claim.args
        known = self._known()
        if self.lower(claim) is logic.TRUE or self.lower(claim) in map(self.lower, (*known, *self.ambient)):
            return True
        if op == "valued" and claim.name:
            facts = self._ambient_facts().assume(*map(self.lower, self.given))
            return convergence.is_shown(claim, self.lore, known, facts, lambda c: replace(self, claim=c).is_met())
        with WORK.at_most(self.effort // 8):
            is_named = self.claim.op == "form" and self.claim.name.startswith(("defined", "member"))
            if is_named and self.lower in SEALING and replace(self, lower=SEALING[self.lower][1])._search():
                return True
        if op == "valued":
            return replace(self, claim=conjunction(conditions(args[0]))).is_met()
        if (at_each := existence.eventually(claim, known)) is not None:
            others = tuple(fact for fact in known if fact.name not in ("large", "limit", "limit_at"))
            if replace(self, claim=at_each, given=others).is_met():
                return True
        if op == "and":
            return all(replace(self, claim=part).is_met() for part in args)
        if op == "iff":
            return all(replace(self, claim=node("implies", *pair)).is_met() for pair in (args, args[::-1]))
        if op == "implies":
            return replace(self, given=(*self.given, args[0]), claim=args[1]).is_met()
        if op == "all" and args[0].args and (members := _listed(args[0].args[0], args[1])) is not None:
            first, *later = args[0].args
            each = [substitute(closure("all", later, args[1]), {first: value}) for value in members]
            return all(replace(self, claim=claim).is_met() for claim in each)
        if op == "all":
            indices, (body,) = entered(claim, names_in(*self.ambient, *self.given, *self.witnesses, *self.lore))
            if not Place(indices).is_in_order(body):  # only a search remembers that the number depends on the point
                return self._search()
            given = (*self.given, *in_their_domains(indices))
            if replace(self, given=given, claim=body, echoes=_echoes(known, indices)).is_met():
                return True
            return any(index.op == "symbol" for index in indices) and self._search()
        if op == "in" and (enough := tables.membership(*args)) is not None and replace(self, claim=enough).is_met():
            return True
        if op == "in" and args[1].op in ("integer", "natural") and (terms := meaning(args[0])).op == "sum":
            bind, guard, body = terms.args
            whole = node("all", bind, node("implies", guard, node("in", body, args[1])))
            if not continua.is_integral(terms) and replace(self, claim=whole).is_met():
                return True
        if op not in COMPARISONS or self.sums < 0:
            return self._search()
        return self._compares(claim)

    def _compares(self, claim: Node) -> bool:
        """Each way of showing a comparison gets a little work before any gets much. Going over old ground is free."""
        with WORK.at_most(self.effort // 4):
            if is_involved(claim) and (less := replacing.term_by_term(claim)) and replace(self, claim=less).is_met():
                return True
        levels = pairwise(SEALING.get(self.lower, ()) if is_involved(claim) else ())
        outlines = [replace(self, lower=rough).is_met for rough, finer in levels if rough(claim) is not finer(claim)]
        ways = [*outlines, self._at_a_glance]
        for allowance in (self.effort // 100, self.effort // 32, self.effort // 8) if outlines else ():
            for way in list(ways):
                with WORK.at_most(allowance):
                    if way():
                        return True
                    ways.remove(way)
        if self._at_a_glance in ways and self._at_a_glance():
            return True
        return self.effort > GLANCE and (self._search() or self._piece_by_piece())

    def _at_a_glance(self) -> bool:
        claim, quick = meaning(self.claim), replace(self, effort=min(self.effort, GLANCE))
        restated = [replace(quick, claim=each, given=()) for each in replacing.restatements(claim, self.given)]
        restated = [goal for goal in restated if self._may_restate(goal.claim)]
        if any(goal._is_evident() for goal in restated) or quick._search() or quick._piece_by_piece():
            return True
        return any(replace(goal, given=self.given)._search() for goal in restated)

    def _may_restate(self, claim: Node) -> bool:
        """Its multiple integrals must converge where they now stand, which may be outside any "if"."""
        found = continua.multiple(claim)
        if not found <= continua.multiple(self.claim, *self.given):
            return False
        demands = definedness.convergence(claim, only=TERMWISE) if found else []
        return all(replace(self, claim=demand).is_met() for demand in demands)

    def _known(self) -> list[Node]:
        """The given facts, their parts, and the "then" of each "if" whose condition is among them."""
        facts = (*self.given, *self.echoes)
        known = list(dict.fromkeys([*facts, *(part for fact in facts for part in conjuncts(fact))]))
        for fact in map(meaning, known):  # which grows
            if fact.op == "implies":
                held = {logic.TRUE, *map(self.lower, (*known, *self.ambient))}
                if all(self.lower(part) in held for part in conjuncts(fact.args[0])):
                    known += conjuncts(fact.args[1])
        return known

    def _ambient_facts(self) -> Facts:
        """Convexity and the like have too many instances to be tried unless the step speaks of them."""
        spoken_of = frozenset().union(*(self.lower(claim).parts for claim in (self.claim, *self.given)))
        claims = [(claim, self.lower(claim)) for claim in self.ambient]
        kept = [c for c, a in claims if not _is_over_many_reals(c) or not spoken_of.isdisjoint((a, logic.negation(a)))]
        return facts_of(tuple(kept), self.lower, "rounding" in self.rules)

    def _is_evident(self) -> bool:
        return tidy(self.lower(self.claim), self._ambient_facts()) is logic.TRUE

    def _search(self) -> bool:
        numbers = [self.lower(term) for term in self.witnesses if self._is_number(term)]
        facts = self._ambient_facts().assume(*map(self.lower, self.given), terms=numbers)
        if values := list(convergence.values((self.claim, *self.given), self.lower, facts)):
            facts = facts.assume(*values)
        for op, value in self._numbers():
            bounds = of_floor(-value if op == "ceil" else value) if op != "app" and "rounding" in self.rules else []
            facts = facts.assume(*bounds, terms=[OPERATIONS[op](value) if op != "app" else value])
        until = WORK.spent + self.effort
        search = Search(self.rules, _LazyViews(self), self.sums, bool(self.lower.seal), until, self._converges)
        with WORK.at_most(4 * self.effort + GLANCE):  # `until` is heeded only between lemmas
            return search.proves(facts, self.lower(self.claim))
        return False

    def _numbers(self) -> Iterator[tuple[str, Poly]]:
        claims = (self.claim, *self.given)
        found = (each for claim in claims for each in _arguments(claim) if each[1].free <= claim.free)
        return ((op, self.lower(argument)) for op, argument in dict.fromkeys(found) if self._is_number(argument))

    def _is_number(self, term: Node) -> bool:
        """A search takes nothing that holds an integral for a number, until it is shown here to be finite."""
        if not continua.within(term):
            return True
        demands = [node("valued", term), *definedness.convergence(term, only=TERMWISE)] if self.seeks_numbers else []
        return self.seeks_numbers and all(replace(self, claim=d, seeks_numbers=False).is_met() for d in demands)

    def _converges(self, facts: Facts, variables: tuple[Atom, ...], term: Poly) -> bool:
        known = (*self.lore, *self._known())
        return convergence.has_term(known, names_in(self.claim, *known), facts, variables, term)

    def _piece_by_piece(self) -> bool:
        claim = meaning(self.claim)
        pieces = replacing.pieces(*claim.args) if claim.op == "eq" else None
        return pieces is not None and all(replace(self, claim=piece).is_met() for piece in pieces)


@cache
def _arguments(tree: Node) -> tuple[tuple[str, Node], ...]:
    """Each argument of a function, a floor or a ceiling that holds an integral, with which of them it is."""
    tree = meaning(tree)
    args = [arg for arg in tree.args if continua.within(arg)] if continua.within(tree) else []
    own = [(tree.op, arg) for arg in args if tree.op in ("app", "floor", "ceil")]
    return (*own, *(found for arg in args for found in _arguments(arg)))


def _echoes(facts: list[Node], indices: tuple[Node, ...]) -> tuple[Node, ...]:
    """Each "for all" whose first indices run where these do, at these."""
    found = []
    for fact in facts:
        left = list(indices)
        while (plain := meaning(fact)).op == "all":
            first, *others = plain.args[0].args
            if (same := next((v for v in left if (v.op, v.args) == (first.op, first.args)), None)) is None:
                break
            left.remove(same)
            fact = substitute(closure("all", others, plain.args[1]), {first: itself(same)})
        found += [fact] * (len(left) < len(indices))
    return tuple(found)


def _is_over_many_reals(claim: Node) -> bool:
    return sum(index.args[0].op == "real" for index in leading_indices(claim)) > 2


def _listed(index: Node, claim: Node) -> list[Node] | None:
    """The values of an index that runs over a few numbers, unless they could split a multiple integral in the claim."""
    if any(index in found.free for found in continua.multiple(claim)):
        return None
    members = written_out(OPAQUE.domain(index.args[0])) if index.op == "var" else None
    values = [member.value for member in members or () if member.value is not None]
    return list(map(num, values)) if members is not None and len(values) == len(members) else None


class _LazyViews:
    """Most goals are met before anyone asks how their sums were written."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal

    def __iter__(self) -> Iterator[views.View]:
        yield from _views(self.goal.claim, self.goal.lower, True)
        for claim in self.goal.given[: None if "termwise" in self.goal.rules else 4]:
            yield from _views(claim, self.goal.lower, False)


@cache
def _views(claim: Node, lower: Lowering, is_goal: bool) -> list[views.View]:
    return [view for view in views.as_written(claim, lower, is_goal) if lemmas.names_only(view, claim.free)]
