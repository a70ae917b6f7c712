"""A set of propositions, and all that follows from them without a case split."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from itertools import product as all_choices
from math import inf
from typing import NamedTuple

from reference_impl.proofs.hints.relevance import (
    SHORT,
    divisors_in,
    is_light,
    is_often_signed,
    is_short,
    may_be_signed,
    sums_in,
)
from reference_impl.proofs.kernel import binders, domains, logic, rows, signs, sorts
from reference_impl.proofs.kernel.axioms import axioms, examples, is_part_of, support
from reference_impl.proofs.kernel.comparisons import Arithmetic
from reference_impl.proofs.kernel.logic import either, has_signs, literal, negation
from reference_impl.proofs.kernel.ring import (
    INDICATORS,
    SEALED,
    ZERO,
    Atom,
    Monomial,
    Poly,
    base,
    is_nonneg,
    monomial_signs,
    power,
)
from reference_impl.proofs.kernel.signs import ALLOWED, ANY, NEG, NIL, NONNEG, NONZERO, POS, Rational
from reference_impl.proofs.kernel.sorts import INTEGERS, REALS
from reference_impl.proofs.kernel.terms import comparisons, has_exists, is_diagonal, surface, term_at, terms_in

MOST_ROUNDS, MOST_INSTANCES, DEEPEST = 8, 400, 3
STRICT = (NEG, NIL, POS)


class Origin(NamedTuple):
    """How many instantiations lie behind a fact, and whether it comes from denying the goal."""

    depth: int = 0
    aim: bool = False

    def deeper(self) -> Origin:
        return Origin(self.depth + 1)


class Facts(Arithmetic):
    """Never changed once built: `assume` gives a new one. `absurd` says that the facts contradict each other."""

    def __init__(self, rounding: bool = False) -> None:
        super().__init__()
        self.rounding, self.absurd = rounding, False
        self.known: dict[Atom, Origin] = {}
        self.clauses: dict[Atom, None] = {}
        self.universals: dict[Atom, int] = {}  # with how many terms each has been tried
        self.terms: dict[Atom, tuple[Poly, ...]] = {}  # by domain
        self.depths: dict[Atom, int] = {}
        self.noticed: dict[Poly, int] = {}  # at what depth
        self.variables: frozenset[Atom] = frozenset()
        self.examined: dict[Atom, int] = {}
        self.touched: dict[Atom, None] = {}  # what has changed since the last round
        self.settled: dict[Atom, set[object]] = {}  # what was looked up for each subject that has nothing new to give
        self.incidental: dict[Poly, None] = {}  # terms named only to settle a sign
        self.divisors: frozenset[Atom] = frozenset()  # the sums that it would help to know to be positive
        self.is_probe = False
        self.instances = self.changes = 0
        self._children: dict[object, Facts] = {}

    def assume(
        self,
        *claims: Atom,
        aims: Iterable[Atom] = (),
        notice: Iterable[Poly] = (),
        terms: Iterable[Poly] = (),
        forget_aims: bool = False,
    ) -> Facts:
        """These facts and more. `notice` draws attention to polynomials; `terms` are to be tried in each "for all"."""
        key = (claims, tuple(aims), tuple(notice), tuple(terms), forget_aims)
        if key not in self._children:
            child = self._copy()
            calmed = {claim: Origin(o.depth) for claim, o in self.known.items() if o.aim} if forget_aims else {}
            child.known |= calmed
            for claim in claims:
                child._add(claim, Origin())
            for claim in key[1]:
                child._add(claim, Origin(aim=True))
            for poly in key[2]:
                child._notice(poly, 0)
            for term in key[3]:
                for domain in (REALS, INTEGERS) if term.whole else (REALS,):
                    child._offer(domain, term)
            if child.changes != self.changes:
                child._saturate()
            elif not calmed and child.variables == self.variables:
                return self  # with all that has been worked out from it
            self._children[key] = child
        return self._children[key]

    @property
    def small(self) -> Facts:
        """Only the short comparisons, which are the ones that settle signs; it is quicker to consult."""
        if all(len(claim.args[0].terms) <= SHORT for claim in self.literals) and all(map(is_short, self.universals)):
            return self
        if "small" not in self._children:
            child = self._copy()
            child.literals, child.rows = {}, rows.Rows()
            child.universals = {claim: tried for claim, tried in self.universals.items() if is_short(claim)}
            for claim in self.literals:
                if len(claim.args[0].terms) <= SHORT:
                    child.record(claim)
            child.news = set(self.news)
            self._children["small"] = child
        return self._children["small"]

    def _copy(self) -> Facts:
        child = object.__new__(Facts)
        for name in _FIELDS:  # not through `vars`, after which Python is slower to find attributes
            setattr(child, name, value.copy() if isinstance(value := getattr(self, name), dict) else value)
        child._children, child.read, child.news = {}, set(), set(self.news)
        child.rows = self.rows.copy()
        return child

    def entails(self, claim: Atom) -> bool:
        return bool(self.status(claim)) or self.assume(aims=[negation(claim)]).is_absurd(1)

    def is_absurd(self, effort: int) -> bool:
        """Whether the facts contradict each other, once the aims are multiplied out with that effort."""
        return self.absurd or any(self.status(aim, effort, doubt=True) is False for aim in self.aims)

    @property
    def aims(self) -> list[Atom]:
        return [claim for claim in self.literals if self.known[claim].aim]

    def status(self, claim: Atom, effort: int = 0, doubt: bool = False) -> bool | None:
        """True, False or unknown. With `doubt`, only falsity is looked for."""
        self.read.add(claim)
        if (claim in self.known and not doubt) or negation(claim) in self.known:
            return negation(claim) not in self.known
        if claim.kind in ALLOWED:
            allowed = ALLOWED[claim.kind]
            found = self.sign(claim.args[0], effort, allowed if doubt else ANY)
            return False if not found & allowed else True if not found & ~allowed else None
        if claim.bound:
            return None
        parts = [self.status(part, effort) for part in claim.args]
        settling = claim.kind == "or"
        return settling if settling in parts else None if None in parts else not settling

    def simplified(self, a: Atom, exponent: Rational) -> Poly | None:
        if (found := domains.reduction(a)) and (found[0] is logic.TRUE or self.status(found[0])):
            return power(found[1], exponent)
        return super().simplified(a, exponent)

    def _add(self, claim: Atom, origin: Origin) -> None:
        earlier = self.known.get(claim)
        if self.absurd or (earlier is not None and earlier.depth <= origin.depth and earlier.aim >= origin.aim):
            return
        self.known[claim] = Origin(min(origin, earlier or origin).depth, origin.aim or bool(earlier and earlier.aim))
        self.changes += 1
        self.variables |= claim.free
        self.touched |= dict.fromkeys([claim, negation(claim)] if claim.bound else surface(claim))
        self.absurd = claim is logic.FALSE or negation(claim) in self.known
        self.news.update((claim, negation(claim), claim.kind), surface(claim) if claim.kind in ("=", "!=") else ())
        if claim.kind in ALLOWED:
            if earlier is None:
                self.record(claim)
            self._notice(claim.args[0], origin.depth)
            if claim.kind == "=" and len(claim.args[0].terms) == 2:  # the other side may be a divisor
                self._wonder(sums_in(claim))
        elif claim.kind == "and":
            for part in claim.args:
                self._add(part, origin)
        elif claim.kind == "or":
            self.clauses[claim] = None
            self._wonder(sums_in(claim))
            for part in comparisons(claim):
                self._notice(part.args[0], origin.depth)
        elif claim.kind == "all":
            self.universals.setdefault(claim, 0)
            for example in examples(claim) if origin.aim and origin.depth < 2 else ():
                self._add(example, origin.deeper())
        else:  # a name for something that the claim says exists; it belongs to this claim alone
            witness = sorts.applied("witness", "witness", claim.args[0].tag, claim)
            if origin.depth < DEEPEST:
                self.incidental |= {witness: None} if origin.depth and not origin.aim and claim.name == "aside" else {}
                self._offer(claim.args[0].tag.domain, witness)
            self._add(binders.at(claim, witness), origin)

    def _offer(self, domain: Atom, term: Poly) -> None:
        if term not in self.terms.get(domain, ()) and sorts.lies_in(term, domain):
            self.terms[domain] = (*self.terms.get(domain, ()), term)
            self.news.add(domain)
            self.changes += 1
            if domain in sorts.SERIES.values():
                self._offer(INTEGERS, term)

    def _notice(self, poly: Poly, depth: int) -> None:
        if self.noticed.get(poly, inf) <= depth:
            return
        self.noticed[poly] = depth
        self.variables |= poly.free
        self._wonder(divisors_in(poly))
        for domain, term in terms_in(poly) if depth == 0 else ():
            self._offer(domain, term)
        for a in poly.atoms:
            if a not in self.depths:
                self.depths[a] = depth
                self.signs.setdefault(a, a.signs)
                self.touched[a] = None
                self.news.add(a.kind)
                self.changes += 1
                for claim in axioms(a, self.rounding):
                    self._add(claim, Origin(depth + 1))
                for arg in a.args if not a.bound and a.kind not in SEALED else ():
                    if isinstance(arg, Poly):
                        self._notice(arg, depth)

    def _wonder(self, sums: tuple[Atom, ...]) -> None:
        if sums and (new := [a for a in sums if a not in self.divisors]):
            self.divisors = self.divisors.union(new)
            self.news.update(new)
            self.changes += 1

    def _saturate(self) -> None:
        for _ in range(MOST_ROUNDS):
            before = self.changes
            self._instantiate()
            near = set(self.touched).union(
                *(c.args[0].atoms for c in self.literals if not self.touched.keys().isdisjoint(c.args[0].atoms))
            )
            self.touched = {}
            self.settled = {subject: read for subject, read in self.settled.items() if self.news.isdisjoint(read)}
            self.news = set()
            for step, subjects in (
                (self._use, self.literals),
                (self._examine, self.depths),
                (self._reduce, self.clauses),
            ):
                for subject in list(subjects):
                    if self.absurd or (subject in self.settled and self.news.isdisjoint(self.settled[subject])):
                        continue
                    if is_often_signed(subject) or subject in near or not near.isdisjoint(surface(subject)):
                        self.read = {subject, *surface(subject)}
                        step(subject)
                        self.settled[subject], self.read = self.read, set()
            if self.absurd or (self.changes == before and not self.touched):
                return

    def _instantiate(self) -> None:
        while pending := [
            u for u, tried in self.universals.items() if tried < len(self.terms.get(u.args[0].tag.domain, ()))
        ]:
            for universal in pending:
                terms, origin = self.terms[universal.args[0].tag.domain], self.known[universal]
                new, self.universals[universal] = terms[self.universals[universal] :], len(terms)
                for term in new[: max(MOST_INSTANCES - self.instances, 0)]:
                    if is_diagonal(universal, [term]) or (term in self.incidental and not is_light(universal)):
                        continue
                    self.instances += 1
                    instance = binders.at(universal, term)
                    is_exists = universal.args[1].kind != "all" and has_exists(instance)
                    depth = 1 + max((self.depths.get(a, 0) for a in term.atoms), default=0) * is_exists
                    self._add(instance, Origin(max(origin.depth, depth), origin.aim))

    def _reduce(self, clause: Atom) -> None:
        """Drop the alternatives that are false, or the whole clause if one is true."""
        verdicts = [self.status(part) for part in clause.args]
        if True in verdicts or False in verdicts:
            del self.clauses[clause]
        if False in verdicts and True not in verdicts:
            self._add(
                either(*(part for part, v in zip(clause.args, verdicts, strict=True) if v is None)),
                self.known[clause],
            )

    def _use(self, comparison: Atom) -> None:
        """Draw from one comparison what it says of its own terms and factors."""
        poly, allowed, origin = comparison.args[0], ALLOWED[comparison.kind], self.known[comparison]
        if (simpler := self.reduced(poly)) != poly:
            if len(poly.terms) > 2 and not any(a.kind == "floor" for a in poly.atoms):
                self.forget(comparison)
            return self._add(literal(comparison.kind, simpler), origin)
        read, self.read = self.read, set()  # a later row that contradicts this one will find that out itself
        ask = POS if allowed == NONNEG and poly.whole and len(poly.terms) > 1 else allowed  # is it strict, too?
        possible, self.read = allowed & self.sign(poly, 0, ask), read
        if possible != allowed:
            return self._add(has_signs(poly, possible), origin)
        if comparison.kind == ">" and (poly.whole or (self.rounding and self.is_whole(poly))):
            self._add(literal(">=", poly - 1), origin)
        c, factors = self.factored(poly)
        if not c:  # the numerator cancelled: the comparison is of 0 with 0
            return self._add(literal(comparison.kind, ZERO), origin)
        if len(factors) > 1 or allowed == NONZERO or len(poly.terms) == 1 or factors[0][1] != 1:
            self._learn(factors, signs.times(allowed, signs.of(c)), origin)
        for monomial, c in poly.terms.items() if allowed != NONZERO and 1 < len(poly.terms) < 8 else ():
            rest = Poly({m: d for m, d in poly.terms.items() if m != monomial}).signs_given(self.signs)
            self._learn(
                monomial,
                signs.times(signs.plus(allowed, signs.flip(rest)), signs.of(c)),
                Origin(origin.depth),
            )
        return None

    def _learn(self, factors: Monomial, allowed: int, origin: Origin) -> None:
        """A product has one of the allowed signs: rule out the signs of its factors that do not fit."""
        if allowed == ANY:
            return
        for place, (a, exponent) in enumerate(factors):
            others = monomial_signs(factors[:place] + factors[place + 1 :], self.sign_of)
            fitting = sum(s for s in STRICT if signs.times(others, signs.power(s, exponent)) & allowed)
            self._narrow(a, fitting, origin)
        if allowed == NIL and len(factors) > 1:
            self._add(either(*(literal("=", base(a)) for a, _ in factors)), Origin(origin.depth))

    def _narrow(self, a: Atom, allowed: int, origin: Origin) -> None:
        sign = self.sign_of(a) & allowed
        if sign == self.sign_of(a):
            return
        self.signs[a] = sign
        self.touched[a] = None
        self.news.update((a,), self.rows.narrow(a))
        self.changes += 1
        self.absurd = self.absurd or not sign
        if a.kind == "group":
            self._add(has_signs(a.args[0], sign), origin)
        elif a.kind in INDICATORS:
            self._add(domains.condition(a) if sign == POS else negation(domains.condition(a)), Origin(origin.depth))
        elif a.kind in ("abs", "ln") and (not sign & NIL or (sign == NIL and a.kind == "abs")):
            self._add(literal("=" if sign == NIL else "!=", a.args[0]), Origin(origin.depth))
        elif a.kind == "sum" and not sign & NIL and self.examined.get(a) != -1 and origin.depth < DEEPEST:
            variables, (body,) = binders.opened(a)
            if (body.signs != ANY or self.examined.get(a) == -2) and not self._is_incidental(a):
                some = has_signs(body, sign if sorts.keeps_sign(variables, body) else NONZERO)
                self._add(binders.quantified("exists", variables, some, "aside"), origin.deeper())
        if sign == NIL and a.kind != "group":
            self._add(literal("=", a.poly), Origin(origin.depth))
        if a.kind == "ln" and (inner := self.sign(a.args[0])) in (POS, NEG):
            self._add(has_signs(a.args[0] * (1 if inner == POS else -1) - 1, sign), Origin(origin.depth + 1))

    def _is_incidental(self, a: Atom) -> bool:
        return any(term.single in a.parts for term in self.incidental)

    def _examine(self, a: Atom) -> None:
        """Narrow the sign of an atom, from the comparisons and from what it is."""
        if self.sign_of(a) in STRICT and a.kind != "sum":
            return
        origin = Origin(self.depths[a])
        if a.kind == "group":
            self._narrow(a, self.sign(a.args[0], 1), origin.deeper())
        elif a.kind in INDICATORS and (verdict := self.status(domains.condition(a), 1)) is not None:
            self._narrow(a, POS if verdict else NIL, origin)
        elif a.kind == "abs":
            self._narrow(a, signs.power(self.sign(a.args[0], 1), 2), origin)
        elif a.kind == "ln" and (inner := self.sign(a.args[0])) not in (ANY, NONZERO):
            size = a.args[0] * (-1 if inner & NEG else 1)
            self._narrow(a, self.sign(size - 1) | (inner & NIL), origin)
        elif a.kind == "sum" and origin.depth < DEEPEST:
            self._examine_sum(a, origin)
        self.read.update((key := rows.unknown(((a, 1),)), -key))
        if key in self.rows.index or -key in self.rows.index:
            self._narrow(a, self.sign(a.poly), origin)

    def _examine_sum(self, a: Atom, origin: Origin) -> None:
        """A sum of non-negative terms is non-negative, and is positive if one term is."""
        self.read.update(("sum", "all"), (v.tag.domain for v in a.args[: a.bound]))
        for other in [b for b in self.depths if b.kind == "sum" and is_part_of(a, b)]:
            self._add(literal(">=", other.poly - a.poly), origin.deeper())
        if self.sign_of(a) in (POS, NEG) or any(b.kind == "ln" for b in a.args[-1].atoms):
            return
        variables, (body,) = binders.opened(a, self.variables)
        if not sorts.keeps_sign(variables, body):
            return
        signed = is_nonneg(body.signs) or self.examined.get(a) == -2
        if not (signed or self.is_probe or origin.depth or a in self.examined) and may_be_signed(body, self.universals):
            self.examined[a], self.is_probe = 0, True
            probe = self.small.assume(literal(">", -body))
            self._children, self.is_probe = {}, False  # this object is still being built
            if signed := probe.absurd:
                self.examined[a] = -2
                self._narrow(a, NONNEG, origin)
        if not signed or (self.sign_of(a) != NIL and a not in self.divisors):
            return
        for claim in () if self._is_incidental(a) else support(a):
            self._add(claim, origin.deeper())
        lows = [b.args[1] for b in body.atoms if b.kind == "within" and b.args[1].free.isdisjoint(variables)]
        lows = list(filter(self.is_whole, lows))  # a sum that has no value may have any bounds
        pools = [[*self.terms.get(v.tag.domain, ()), *(lows if v.tag.domain is INTEGERS else ())] for v in variables]
        for choice in islice(all_choices(*pools), 30):
            if is_diagonal(a, choice):
                continue
            term, noticed = term_at(a, choice)
            self._notice(noticed, origin.depth + 1)
            if self.sign(term) == POS:
                self.examined[a] = -1  # no witness need be named
                return self._narrow(a, POS, origin)
        return None


_FIELDS = tuple(vars(Facts()))
