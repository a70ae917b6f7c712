"""Checking one inference against its reasons."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from reference_impl.proofs.document import Reason, Sequent
from reference_impl.proofs.instances import Mismatch
from reference_impl.proofs.kernel import citation, existence, logic, principles, tables
from reference_impl.proofs.kernel.claims import is_about_existence
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definedness import BOUNDS, Place, convergence, places
from reference_impl.proofs.kernel.definitions import OF_PMFS, OF_VARIABLES, Meaningless
from reference_impl.proofs.kernel.goals import Goal, facts_of
from reference_impl.proofs.kernel.integrals import TERMWISE
from reference_impl.proofs.kernel.lowering import OPAQUE, UNFOLDING
from reference_impl.proofs.kernel.tidying import tidy
from reference_impl.proofs.tree import COMPARISONS, Node, conjunction, is_proposition, leading_indices, meaning, node

# Rules that add nothing to algebra, and what a step must mention for each to be an honest reason.
ALGEBRAIC = {
    "algebra": None,
    "marginal": {"sum"},
    "total": {"sum", "pmf"},
    "derivative": {"diff"},
    "definition": {"form", *OF_PMFS, *OF_VARIABLES},
}

TELLING = {"ln", "exp", "abs", "floor", "sum", *OF_PMFS, *OF_VARIABLES}


def _completeness(part: Node) -> list[Node]:
    return existence.completeness(part) if part.op in BOUNDS else []


# Rules that give facts about each part of a step that has the right shape.
OF_PARTS = {
    "supremum": _completeness,
    "infimum": _completeness,
    "entrywise": tables.entrywise,
    "distribute": tables.distributed,
}


class Fault(ValueError):
    """Why a line does not stand. `about` is a claim to show the reader after the message."""

    def __init__(self, message: str, about: Node | None = None, is_undefined: bool = False) -> None:
        super().__init__(message)
        self.about, self.is_undefined = about, is_undefined


@dataclass(frozen=True)
class Step:
    claim: Node
    reasons: tuple[Reason, ...]
    context: Context
    facts: Mapping[str, Node]  # the named lines in view; "" is the line before
    above: Sequence[Node]  # what the proof has established in the scopes that are open
    own: Mapping[str, Node]  # the declared names, as values
    clauses: Callable[[Reason], list[Sequent]]

    @property
    def rules(self) -> frozenset[str]:
        return frozenset(reason.name for reason in self.reasons if reason.kind == "rule")

    def check(self) -> None:
        """Return if the claim, known to have a value, follows from the reasons and needs them; else raise `Fault`."""
        if has_words(self.claim):
            raise Fault("a claim in words can only be argued; write `by argument`")
        claim, given = self._from_principles()
        targets = [
            entry for tree in dict.fromkeys((self.claim, claim, *given)) for entry in places(tree, self._taken())
        ]
        for reason in self.reasons:
            if reason.kind == "fact" and reason.arguments:
                given += self._instances(reason, Sequent((), self._fact(reason)), targets, is_local=True)
        given += self._of_functions(Reason("fact", ""), given, targets)
        given += self._about_parts(targets)
        targets += [
            (term, place)
            for part, place in targets
            if part.op == "valued"
            for term in (part.args[0], meaning(part.args[0]))
        ]
        goal = Goal(self.context.plain, (), claim, UNFOLDING if "definition" in self.rules else OPAQUE, self.rules)
        terms = (*_witnesses(claim, given), *self._bounds_in(claim, *given))
        terms = tuple(term for term in terms if not self.context.strangers(term))
        termwise = [each for tree in (self.claim, claim) for each in convergence(tree, only=TERMWISE)]  # shown by now
        goal = replace(goal, witnesses=terms, lore=self.context.converging(termwise).everything)
        cited = [reason for reason in self.reasons if reason.kind == "result"]
        tried = None
        for only_comparisons in (True, False):
            results = self._with_premises(given)._supposing(claim)._cite(cited, targets, only_comparisons)
            everything = (*given, *(claim for claims in results.values() for claim in claims))
            if any(self.clauses(reason) and not results[_title(reason)] for reason in cited):
                continue
            if everything != tried and replace(goal, given=everything).is_met():
                return self._check_honest(replace(goal, given=tuple(given)), results)
            tried = everything
        raise Fault("this does not follow from the reasons given")

    def _taken(self) -> frozenset[str]:
        return self.context.names(self.claim, *self.facts.values(), *self.above, *self.own.values())

    def _fact(self, reason: Reason) -> Node:
        if reason.name not in self.facts:
            raise Fault(f"{reason.name} is not in view here" if reason.name else "`hence` needs a line before it")
        if has_words(self.facts[reason.name]):
            raise Fault("what follows from a claim in words can only be argued; write `by argument`")
        return self.facts[reason.name]

    def _from_principles(self) -> tuple[Node, list[Node]]:
        """What is left to prove once the structural rules have had their say, and the facts that they give."""
        claim = self.claim
        given = [self._fact(reason) for reason in self.reasons if reason.kind == "fact" and not reason.arguments]
        if self.rules & {"logic", "induction"}:
            given += [claim for claim in self.above if not has_words(claim)]
        if "induction" in self.rules:
            claim = principles.by_induction(claim)
        if "extremum" in self.rules:
            claim = principles.by_extremum(claim)
        if "choice" in self.rules:
            claim = existence.by_choice(claim)
        for reason in self.reasons:
            if reason.name == "taking" and reason.kind == "rule":
                claim = self._taking(claim, dict(reason.arguments))
            if reason.name == "mean_value" and reason.kind == "rule":
                smooth, conclusion = principles.mean_value(reason, self._taken())
                if self.context.strangers(conclusion):
                    raise Fault("mean_value can speak only of declared or fixed names; `fix` the index first")
                if missing := self.context.undefined(smooth):
                    raise Fault(
                        "the mean value theorem needs a derivative on the whole interval; could not show",
                        missing,
                    )
                given.append(conclusion)
        for demand in convergence(claim, only=TERMWISE) if claim != self.claim else ():
            if not self.context.grants(demand):  # at a particular value, a multiple integral may have other terms
                raise Fault("a multiple integral must converge term by term at these values; could not show", demand)
        return claim, given

    def _taking(self, claim: Node, values: Mapping[Node, Node]) -> Node:
        demands, claim = existence.by_example(claim, values)
        for stranger in self.context.strangers(*demands, claim):
            raise Fault(f"taking can speak only of declared or fixed names; `fix` {stranger.name} first")
        for demand in demands:
            if missing := self.context.undefined(demand):
                raise Fault("what is taken may have no value; could not show", missing)
        return conjunction([*(demand for demand in demands if not self.context.grants(demand)), claim])

    def _about_parts(self, targets: citation.Targets) -> list[Node]:
        """What the step's rules say of each supremum, equation of maps and product in it."""
        facts: list[Node] = []
        for reason in (reason for reason in self.reasons if reason.kind == "rule" and reason.name in OF_PARTS):
            found = [
                fact if self._stands_alone(part) else place.wrap(fact)
                for part, place in targets
                for fact in OF_PARTS[reason.name](part)
            ]
            if not (found := list(dict.fromkeys(found))):
                raise Fault(f"`{reason.name}` has nothing to work on in this step")
            facts += [*found, *self._of_functions(reason, found, targets)]
        return facts

    def _stands_alone(self, part: Node) -> bool:
        return not self.context.strangers(part) and self.context.undefined(part) is None

    def _discharged(self, claim: Node) -> Node:
        """A cited "if … then" about limits or functions, less those of its conditions that are known to hold."""
        plain = meaning(claim)
        if plain.op != "implies" or not is_about_existence(claim):
            return claim
        conditions = meaning(plain.args[0]).args if meaning(plain.args[0]).op == "and" else plain.args[:1]
        left = [condition for condition in conditions if not self.context.grants(condition)]
        return node("implies", conjunction(left), plain.args[1]) if left else plain.args[1]

    def _of_functions(self, reason: Reason, facts: list[Node], targets: citation.Targets) -> list[Node]:
        """Instances of the facts that are about all functions, or that the reason has values for."""
        found, faults = [], []
        for fact in facts:
            if any(index.op == "symbol" or index in dict(reason.arguments) for index in leading_indices(fact)):
                try:
                    found += self._instances(reason, Sequent((), fact), targets, is_local=True)
                except Fault as fault:
                    faults.append(fault)
        if faults and reason.arguments and not found:
            raise faults[0]
        return found

    def _bounds_in(self, *claims: Node) -> list[Node]:
        """The numbers that a supremum, or one of its terms, may be compared with."""
        if self.rules.isdisjoint({"supremum", "infimum"}):
            return []
        parts = [meaning(part) for claim in claims for part in _claims_within(claim)]
        sides = [side for part in parts if part.op in COMPARISONS for side in part.args]
        return [side for side in sides if meaning(side).op not in (*BOUNDS, "tuple")]

    def _with_premises(self, given: list[Node]) -> Step:
        """A line that the step names can meet a premise, even if it is too heavy to be used unasked."""
        shelved = [claim for claim in given if claim in self.context.shelved and not is_about_existence(claim)]
        if not shelved or not any(reason.kind == "result" for reason in self.reasons):
            return self
        return replace(self, context=replace(self.context, background=(*self.context.background, *shelved)))

    def _supposing(self, claim: Node) -> Step:
        """To show "if A then B", or "not A", a result may be cited as though A held: the claim is true otherwise."""
        if claim.op not in ("implies", "not"):
            return self
        inner = replace(self, context=self.context.knowing(claim.args[0], "supposed"))
        return inner._supposing(claim.args[1]) if claim.op == "implies" else inner

    def _cite(self, reasons: list[Reason], targets: citation.Targets, only_comparisons: bool) -> dict[str, list[Node]]:
        """The instances of each result. What one result brings up, the next may match: `targets` grows."""
        results: dict[str, list[Node]] = {}
        known = [
            (part, Place())
            for claim in (*self.context.background, *self.context.shelved)
            for part in _claims_within(claim)
        ]
        for reason in reasons:
            statements, faults = self.clauses(reason), []
            simple = [each for each in statements if _is_comparison(each.claim)] if only_comparisons else []
            found = results.setdefault(_title(reason), [])
            for statement in simple or statements:
                try:
                    found += self._instances(
                        reason, statement, targets + known * bool(statement.hypotheses), is_local=False
                    )
                except Fault as fault:
                    faults.append(fault)
            if statements and len(faults) == len(statements) and not only_comparisons:
                raise next((fault for fault in faults if fault.about), faults[0])
            if not all(each.arguments for each in reasons):
                targets += [
                    entry for claim in found[:3] for entry in places(claim, self._taken()) if entry not in targets
                ]
        return results

    def _instances(self, reason: Reason, statement: Sequent, targets: citation.Targets, is_local: bool) -> list[Node]:
        given = citation.keyed(dict(reason.arguments))
        try:
            found = citation.instances(statement, given, self.own, targets, self.context, is_local)
            return list(map(self._discharged, found))
        except citation.Unmet as unmet:
            raise Fault(f"{reason.name} has a premise that could not be shown", unmet.premise) from None
        except (Mismatch, Meaningless) as mismatch:
            raise Fault(f"{reason.name} does not apply: {mismatch}") from None

    def _check_honest(self, goal: Goal, results: dict[str, list[Node]]) -> None:
        """A true step with a reason that is beside the point would mislead its reader."""
        for name, claims in results.items():
            others = tuple(claim for other, found in results.items() if other != name for claim in found)
            if claims and _is_needless(claims, replace(goal, given=goal.given + others, effort=2_000)):
                raise Fault(f"this step does not need {name}")
        mentioned = {part.op for tree in (self.claim, *goal.given) for part in _parts(tree)}
        for rule in self.rules & ALGEBRAIC.keys():
            if ALGEBRAIC[rule] and mentioned.isdisjoint(ALGEBRAIC[rule] or ()) and not results:
                raise Fault(f"`{rule}` has nothing to work on in this step")
        comparison = _innermost(self.claim)
        is_about_infinity = node("const", name="inf") in _parts(self.claim) and not mentioned.isdisjoint(OF_PMFS)
        if is_about_infinity and not (results or goal.given or "definition" in self.rules):
            raise Fault("whether a measure is infinite comes from its definition, or from a result that says so")
        if results or goal.given or comparison.op not in COMPARISONS or "extremum" in self.rules:
            return
        difference = node("sub", *comparison.args)
        if self.rules <= ALGEBRAIC.keys() and comparison.op != "eq" and "definition" not in self.rules:
            if (
                not tidy(goal.lower(difference), facts_of(goal.ambient, goal.lower, False)).numeric
                and "derivative" not in self.rules
            ):
                raise Fault(
                    "algebra alone gives equations; for an inequality write `by nonneg`, or cite what it rests on"
                )
        elif (
            self.rules.isdisjoint({*ALGEBRAIC, "arithmetic"})
            and comparison.op == "eq"
            and goal.lower(self.claim) is logic.TRUE
        ):
            raise Fault("this step is plain algebra; write `by algebra`")


@lru_cache(maxsize=1024)
def has_words(claim: Node) -> bool:
    """Words may speak of any index, so two copies of a sentence need not be both true or both false."""
    return any(part.op == "words" and not part.args for part in _parts(claim))


def _title(reason: Reason) -> str:
    return f"{reason.name}.{reason.clause}".rstrip(".")


def _is_needless(instances: list[Node], without: Goal) -> bool:
    """Whether a step is an identity, or holds without a result that speaks of things that it never mentions."""

    def kinds(*claims: Node) -> set[str]:
        parts = (part for claim in claims for part in without.lower(claim).parts)
        return {a.kind for a in parts if a.kind in TELLING and not a.numeric}

    if without.lower(without.claim) is logic.TRUE and _innermost(without.claim).op == "eq":
        return True
    mentioned = kinds(without.claim, *without.given)
    return not any(kinds(claim) <= mentioned for claim in instances) and without.is_met()


def _innermost(claim: Node) -> Node:
    claim = meaning(claim)
    return _innermost(claim.args[1]) if claim.op == "all" else claim


def _is_comparison(claim: Node) -> bool:
    claim = _innermost(claim)
    return claim.op in COMPARISONS or (claim.op == "and" and all(map(_is_comparison, claim.args)))


def _claims_within(claim: Node) -> list[Node]:
    inner = [part for part in meaning(claim).args if is_proposition(part)] if is_proposition(claim) else []
    return [
        claim,
        *([meaning(claim)] if claim.op == "form" else []),
        *(each for part in inner for each in _claims_within(part)),
    ]


def _parts(tree: Node) -> set[Node]:
    found, stack = set(), [tree]
    while stack:
        if (part := stack.pop()) not in found:
            found.add(part)
            stack += part.args
    return found


def _witnesses(claim: Node, given: list[Node]) -> tuple[Node, ...]:
    """The defined numbers in the cited lines, when there is something to be found."""
    if not any(part.op == "exists" for part in _claims_within(claim)):
        return ()
    found = [part for tree in given for part, _ in places(tree, frozenset()) if part.name.startswith("defined")]
    numbers = [part for part in found if not is_proposition(part) and meaning(part).op != "tuple"]
    return tuple(dict.fromkeys(numbers))
