"""Walking through a result's lines: scopes, chains, and whether each proof reaches its claim."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce

from reference_impl.proofs import continua
from reference_impl.proofs.document import UNLABELLED, Help, Line, Reason, Result, Sequent
from reference_impl.proofs.instances import can_exist, is_random_symbol
from reference_impl.proofs.kernel import citation, integrals, outcomes, principles, scoping
from reference_impl.proofs.kernel.assistance import Assistance, Helper, attempt
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definedness import OBTAINED, Place, convergence, is_uncountable, places
from reference_impl.proofs.kernel.denials import where_denied
from reference_impl.proofs.kernel.goals import Goal, in_their_domains
from reference_impl.proofs.kernel.integrands import assumptions
from reference_impl.proofs.kernel.steps import Fault, Step, has_words
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import (
    MASS,
    ONE,
    OUTCOMES,
    REAL,
    TRUE,
    ZERO,
    Node,
    binder,
    closure,
    conjunction,
    declared_domains,
    itself,
    node,
    num,
    var,
)

SPACE = citation.keyed({OUTCOMES: OUTCOMES, MASS: itself(MASS)})


@dataclass
class Scope:
    opener: Line | None = None
    context: Context = field(default_factory=Context)
    facts: dict[str, Node] = field(default_factory=dict)
    own: dict[str, Node] = field(default_factory=lambda: dict(SPACE))
    established: list[tuple[str, Node]] = field(default_factory=list)  # in this scope, with their names
    conclusions: list[Node] = field(default_factory=list)  # those of them that `logic` and a proof's end may use
    cases: list[Node] = field(default_factory=list)  # those that came out of inner scopes
    obtained: list[Node] = field(default_factory=list)

    def inner(self, opener: Line) -> Scope:
        return Scope(opener, self.context, {name: f for name, f in self.facts.items() if name}, dict(self.own))

    def declare(self, names: tuple[Node, ...]) -> None:
        names = tuple(name for name in names if name.op in ("var", "symbol"))
        self.own |= citation.keyed({name: itself(name) for name in names})
        self.context = self.context.declaring(names)

    def know(self, name: str, claim: Node, kind: str = "proved", is_conclusion: bool = True) -> None:
        self.facts |= {name: claim, "": claim}
        self.context = self.context.knowing(claim, kind) if is_conclusion and not has_words(claim) else self.context
        if kind == "proved":
            self.established.append((name, claim))
            self.conclusions += [claim] * is_conclusion


class Walk:
    """`faults()` goes through the lines in order. Lines above `start` are taken on trust, to save time.

    Besides what the result cites, its helper may cite the `spare` results, none of which may rest on this one.
    A line that does not stand at once, and `is_false`, is refused without more work.
    """

    def __init__(
        self,
        result: Result,
        find: Callable[[str], Result],
        start: int = 0,
        helper: Helper = lambda step, fault: (),
        spare: Callable[[], Collection[str]] = tuple,
        allowances: Callable[[Step], tuple[int, ...]] = lambda step: (WORK.LIMIT,),
        is_false: Callable[[Line], bool] = lambda line: False,
    ) -> None:
        self.result, self.find, self.start, self.is_false = result, find, start, is_false

        def citable(slug: str) -> bool:
            return slug == result.slug or slug in result.cites or slug in spare()

        self.assistance = Assistance(helper, citable, lambda lemma: self._check_names(lemma, lemma.formula), allowances)
        self.helped: dict[int, list[Help]] = {}  # what was accepted for each line, by its number
        self.awaiting: set[int] = set()  # each `show` whose proof must also show that its terms have values
        self.scopes = [Scope()]
        self.views: dict[int, Scope] = {}  # what was known at each `show`, by its line number
        self.proved: set[int] = set()
        self.argued: set[int] = set()  # each `show` whose own proof has an argued step
        self.chain: list[Line] = []
        self.step: Step | None = None  # the inference at fault, for whoever wants to try other reasons

    def faults(self) -> Iterator[tuple[Line, Fault]]:
        for line in self.result.lines:
            self.step = None
            if line.kind != "step":
                self._end_chain()
            if line.kind in ("let", "assume", "show", "separately", "proof"):
                yield from self._end_proof()
            if line.kind == "case" and (opener := self.scopes[-1].opener) and opener.kind == "case":
                self._close()
            yield from _caught(line, lambda: self._check(line) if line.number >= self.start else None)  # noqa: B023
            self._record(line)
        self._end_chain()
        yield from self._end_proof()
        for show in self.result.shows if self.result.kind != "fact" else ():
            if show.number not in self.proved:
                yield show, Fault("this claim has no proof")

    def _check(self, line: Line) -> None:
        scope = self.scopes[-1]
        claim = line.sequent.claim if line.sequent else line.formula
        self._check_names(line, claim)
        if claim is None or line.kind in ("let", "define", "start"):
            return
        scoping.check_formed(claim)
        if outcomes.counts_outcomes(claim):  # a new random variable splits the outcomes, and must leave it true
            raise Fault("a claim cannot speak of the number of outcomes, or of the mass of one")
        if line.kind == "step":
            _check_link([each.formula for each in (*self.chain, line) if each.formula])
        is_trusted = line.kind in ("assume", "suppose", "case") or line.level != "symbolic"
        is_asserted = not is_trusted and self.result.kind != "fact"
        _check_exists(claim, scope.context, is_asserted)
        claim, reasons = _left_to_show(line, claim, is_in_scope=len(self.scopes) > 2)
        claim = claim if is_asserted or reasons else integrals.as_supposed(claim)
        if line.level == "symbolic" and (fault := self._established(line, claim, reasons, scope)):
            is_early = line.kind == "show" and not line.reasons and self.result.kind != "fact"
            if not (is_early and fault.about and (_has_bound(fault.about) or continua.within(fault.about))):
                raise fault
            self.awaiting.add(line.number)

    def _established(self, line: Line, claim: Node, reasons: tuple[Reason, ...], scope: Scope) -> Fault | None:
        """Check that the claim has a value and follows from the reasons, if any."""
        above = [claim for each in self.scopes for claim in each.conclusions]
        supposed = [s.opener.formula for s in self.scopes if s.opener and s.opener.kind in ("suppose", "case")]
        show = self.scopes[1].opener if len(self.scopes) > 1 else line if reasons else None
        is_process = not (show and show.sequent) or outcomes.speaks_of_a_process(show.sequent, _assumed(show))
        context = replace(scope.context, of_a_process=is_process).converging(_assumed(line))
        step = Step(claim, reasons, context, scope.facts, [*filter(None, supposed), *above], scope.own, self.clauses)
        step, accepted, fault = self.assistance.check(step, lambda: self.is_false(line))
        self.step = step if fault and not fault.is_undefined else None
        if accepted and not fault:
            self.helped.setdefault(line.number, []).extend(accepted)
        return fault

    def _check_names(self, line: Line, claim: Node | None) -> None:
        if line.kind in ("fix", "obtain") or (line.kind == "let" and not (line.formula or line.note)):
            scoping.check_new(line, self.scopes[-1].context.declared)
        if line.kind not in ("let", "define"):
            self._check_order(line, claim)
        if line.kind not in ("define", "start") and not (line.kind == "let" and (line.formula or line.note)):
            for name in self.scopes[-1].context.declaring(line.names).strangers(*line.names, claim or TRUE):
                raise Fault(f"this depends on {name.name}, which is neither declared nor bound")
        if line.kind in ("let", "fix"):
            self._check_declarations(line)

    def _check_order(self, line: Line, claim: Node | None) -> None:
        """Whatever the line chooses or quantifies comes after the points that are already chosen."""
        chosen = [name for s in self.scopes for name in (*(s.opener.names if s.opener else ()), *s.obtained)]
        points = [name for name in (*chosen, *line.names) if name.args[0].op == "continuum"]
        later = [var("mass", REAL) if is_random_symbol(name) else name for name in line.names]  # a law is real numbers
        if claim is not None and not set(points).isdisjoint(chosen):
            later += [index for _, place in places(claim, frozenset()) for index in place.indices]
        if points:
            Place((*points, *later)).check_order(TRUE)

    def _check_declarations(self, line: Line) -> None:
        """Whatever is declared must be able to exist, or a proof could draw a false conclusion from it."""
        context, demands = self.scopes[-1].context, []
        if line.formula is not None:
            masses = [row.args[-1] for row in line.formula.args]
            demands += [
                *(node("gt", mass, ZERO) for mass in masses),
                node("eq", reduce(lambda a, b: node("add", a, b), masses), ONE),
            ]
            demands += [node("in", value, node("real")) for row in line.formula.args for value in row.args]
        for place, name in enumerate(line.names if line.formula is None and line.note != "index" else ()):
            is_assumed = line.kind == "fix" and name.op == "var"  # then the scope is about nothing if there is none
            claims = [binder("all", [var("·", domain)], TRUE) for domain in declared_domains(name)]
            earlier = line.names[:place] if line.kind == "fix" else ()
            demands += [closure("all", earlier, claim) for claim in claims + ([] if is_assumed else can_exist(name))]
        for demand in demands:
            _check_exists(demand, context, is_asserted=False)
            if (missing := context.undefined(demand)) or not context.grants(demand):
                raise Fault("this declaration needs a condition that could not be shown", missing or demand)

    def _record(self, line: Line) -> None:
        if line.kind == "separately":
            self.scopes = [Scope()]
        if line.kind == "end":
            self._close()
        if line.kind in ("fix", "suppose", "case"):
            self.scopes.append(self.scopes[-1].inner(line))
        scope = self.scopes[-1]
        if (line.kind in ("let", "fix", "obtain") and line.note != "index") or line.kind == "obtain":
            scope.declare(line.names)
        if line.kind == "let" and line.formula is not None:
            outcome = var("ω", node("range", ONE, num(len(line.formula.args))))
            law = binder("fun", [outcome], node("pick", outcome, *(row.args[-1] for row in line.formula.args)))
            scope.own |= citation.keyed({OUTCOMES: outcome.args[0], MASS: law})
        elif line.kind == "fix":
            for claim in in_their_domains(line.names):
                scope.context = scope.context.knowing(claim)
        elif line.kind in ("assume", "suppose", "case") and line.formula:
            count = len(scope.context.background) + len(scope.context.shelved)
            name = line.name or f"{UNLABELLED}{count}"  # which a helper can cite, though no writer can
            scope.know(name, line.formula, "assumed" if line.kind == "assume" else "supposed")
        elif line.kind in ("have", "obtain") and line.formula:
            scope.obtained += line.names
            ranges = [node("in", v, v.args[0]) for v in line.names if v.op == "var" and v.args[0].op == "range"]
            scope.know(line.name, conjunction([*ranges, line.formula]))
        elif line.kind in ("start", "step"):
            self.chain.append(line)
        elif line.kind == "show":
            self.scopes.append(scope.inner(line))
            if line.reasons:
                self.proved.add(line.number)
        elif line.kind == "proof":
            show = next(show for show in self.result.shows if show.name == line.name)
            self.scopes.append(self.views[show.number].inner(show))
        if line.sequent or line.kind in ("assume", "suppose", "case"):
            newest = self.scopes[-1]
            newest.context = newest.context.converging(_converging(line))
        if len(self.scopes) > 1:
            self._keep_lemmas(line)
        if line.kind == "show":
            self.views[line.number] = self.scopes[-1].inner(line)
        if line.level == "argued" and self.scopes[1].opener:
            self.argued.add(self.scopes[1].opener.number)

    def _keep_lemmas(self, line: Line) -> None:
        """That a term has a value will be wanted again. It stays in this proof, whose evidence accounts for it."""
        for lemma in (lemma.formula for offer in self.helped.get(line.number, ()) for lemma in offer.lemmas):
            if lemma and _says_valued(lemma):
                self.scopes[-1].context = self.scopes[-1].context.knowing(lemma)

    def _end_chain(self) -> None:
        """A chain proves the weakest of its relations between its ends, for every index that any step ran over."""
        chain, self.chain = self.chain, []
        claims = [step.sequent.claim for step in chain if step.sequent]
        if not claims:
            return
        links = [claim.args[1] if claim.op == "all" else claim for claim in claims]
        indices = dict.fromkeys(index for claim in claims if claim.op == "all" for index in claim.args[0].args)
        relations = {link.op for link in links}
        relation = next(op for op in ("lt", "gt", "le", "ge", "eq") if op in relations)
        early = Place(tuple(indices)).needed_by(*filter(is_uncountable, indices)).indices  # before any "almost all"
        ordered = sorted(indices, key=lambda index: index not in early)
        whole = closure("all", ordered, node(relation, links[0].args[0], links[-1].args[1]))
        self.scopes[-1].know(chain[0].name, whole)

    def _close(self) -> None:
        """What was proved in a scope holds outside it for all that was fixed, given what was supposed."""
        closed = self.scopes.pop()
        opener = closed.opener
        assert opener is not None
        outer, results = self.scopes[-1], [*closed.cases, *closed.conclusions[-1:]]
        for name, claim in closed.established:
            if name or claim in results:
                inside = claim
                for found in reversed(closed.obtained):
                    inside = binder("exists", [found], inside, name=OBTAINED) if found in inside.free else inside
                outside = (
                    node("implies", opener.formula, inside) if opener.formula else closure("all", opener.names, inside)
                )
                outer.know(name, outside, is_conclusion=claim in results)
                outer.cases += [outside] * (claim in results)

    def _end_proof(self) -> Iterator[tuple[Line, Fault]]:
        while len(self.scopes) > 2:
            self._close()
        if len(self.scopes) == 2:
            scope = self.scopes[1]
            if (show := scope.opener) and scope.conclusions and show.formula:
                if has_words(show.formula) and show.number not in self.argued:
                    yield show, Fault("a claim in words can only be argued")
                goal = Goal(
                    scope.context.plain, tuple(scope.conclusions), show.formula, sums=-1, lore=scope.context.everything
                )
                if max(line.number for line in self.result.lines) >= self.start:
                    yield from _caught(show, lambda: self._conclude(show, goal, scope))
                self.proved.add(show.number)
            self.scopes.pop()

    def _conclude(self, show: Line, goal: Goal, scope: Scope) -> None:
        if show.number in self.awaiting and (fault := self._established(show, goal.claim, (), scope)):
            raise fault
        last = replace(goal, given=goal.given[-1:])
        if not any(each.is_met() for each in dict.fromkeys([replace(last, effort=500), goal, last])):
            raise Fault("the proof does not reach this claim; the last thing that it established is", goal.given[-1])

    def clauses(self, reason: Reason) -> list[Sequent]:
        """The statements that a reason cites. A result's own clauses count once proved, or by induction."""
        is_own = reason.name == self.result.slug
        current = self.scopes[1].opener if len(self.scopes) > 1 else None
        if is_own and current and current.sequent and reason.clause == current.name != "":
            principles.check_descent(reason, current.sequent, self.scopes[-1].own.values(), self.scopes[-1].context)
            return [current.sequent]
        shows = [
            show
            for show in (self.result if is_own else self.find(reason.name)).shows
            if reason.clause in ("", show.name)
        ]
        usable = [show.sequent for show in shows if show.sequent and (not is_own or show.number in self.proved)]
        if is_own and not usable:
            raise Fault(f"{reason.clause or reason.name} has not been proved yet, so citing it would be circular")
        return usable


def _check_link(chain: list[Node]) -> None:
    """The chain is its first term and then its comparisons, of which the last is new."""
    *earlier, link = chain
    ends = [*earlier[:1], *(each.args[1] for each in earlier[1:])]
    if link.op == "ne" or ends[-1:] != [link.args[0]]:
        raise Fault("a step must go on from the last term of its chain, by an equation or an inequality")
    if link.op != "eq" and {each.op[0] for each in chain[1:]} >= {"l", "g"}:
        raise Fault("a chain cannot go both up and down: nothing would follow about its ends")


def _check_exists(claim: Node, context: Context, is_asserted: bool) -> None:
    """A claim is asserted only if the kernel is to derive it. What it takes on trust is as good as supposed."""
    for demand in where_denied(claim, is_asserted):
        if not context.grants(demand):
            raise Fault("`exists` is denied or supposed of a term that may have a value anyway; could not show", demand)


def _left_to_show(line: Line, claim: Node, is_in_scope: bool) -> tuple[Node, tuple[Reason, ...]]:
    """A claim and its reasons, once any new random variables have been accounted for."""
    makers = [reason for reason in line.reasons if reason.kind == "rule" and reason.name in ("copy", "drawing")]
    if not makers and not any(map(is_random_symbol, line.names)):
        return claim, line.reasons
    if len(makers) != 1 or line.kind != "obtain" or is_in_scope or not all(map(is_random_symbol, line.names)):
        raise Fault("a new random variable comes only from `obtain` by `copy` or `drawing`, outside any scope")
    if makers[0].name == "drawing":
        return principles.by_drawing(claim, line.names), line.reasons
    principles.check_copy(claim, line.names, makers[0])
    return claim, ()


def _assumed(line: Line) -> list[Node]:
    """A statement assumes that its integrals converge, but a clause cannot assume that of a concrete one."""
    if line.kind not in ("assume", "show") or line.formula is None:
        return []
    return assumptions(line.formula, concrete=line.kind == "assume")


def _converging(line: Line) -> list[Node]:
    """What later lines may take from this one about convergence. An argument vouches for its own integrals."""
    claim = line.sequent.claim if line.sequent else line.formula
    if claim is None or line.kind in ("assume", "show"):
        assumed: list[Node] = []
        attempt(lambda: assumed.extend(_assumed(line)))  # any fault is reported where the line is checked
        return assumed
    return convergence(integrals.excused(claim) if line.level == "symbolic" else claim)


def _has_bound(claim: Node) -> bool:
    return any(part.op in ("valued", "sup", "inf") for part in claim.walk())


def _says_valued(claim: Node) -> bool:
    return any(part.op == "valued" for part in claim.walk())


def _caught(line: Line, check: Callable[[], None]) -> Iterator[tuple[Line, Fault]]:
    if fault := attempt(check):
        yield line, fault
