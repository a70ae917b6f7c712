"""Checking a step with help: lemmas and reasons that an untrusted helper proposes, each checked as if it were typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce

from reference_impl.proofs.document import Help, Line
from reference_impl.proofs.instances import Mismatch
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definitions import Inapplicable, Meaningless
from reference_impl.proofs.kernel.goals import in_their_domains
from reference_impl.proofs.kernel.outcomes import counts_outcomes
from reference_impl.proofs.kernel.steps import Fault, Step
from reference_impl.proofs.kernel.work import WORK, TooLarge
from reference_impl.proofs.tree import WHOLE, is_proposition

MOST_ROUNDS = 12
FOR_AN_OFFER = 40_000  # work
GAVE_UP = "the kernel gave up on this; if it is true, break it into smaller steps"

# Given a step and what is wrong with it, some ways to mend it.
Helper = Callable[[Step, Fault], Iterable[Help]]


def attempt(check: Callable[[], None], allowance: int = WORK.LIMIT) -> Fault | None:
    """Run a check with a fresh allowance of work."""
    try:
        with WORK.limited(allowance):
            check()
    except Fault as fault:
        return fault
    except (Meaningless, Mismatch, Inapplicable) as error:
        return Fault(str(error))
    except (TooLarge, RecursionError, OverflowError):
        return Fault(GAVE_UP)
    return None


def fault_of(step: Step, allowance: int = WORK.LIMIT, is_lemma: bool = False) -> Fault | None:
    """Why the claim may have no value or, if the step has reasons, does not follow from them."""

    def check() -> None:
        if missing := step.context.undefined(step.claim):
            raise Fault("this may have no value; could not show", missing, is_undefined=True)
        if step.reasons:
            at_any_one(step).check() if is_lemma else step.check()

    return attempt(check, allowance)


def at_any_one(step: Step) -> Step:
    """A claim for all i in a range, at a new i. A line that has the very same binder is taken at that i too."""
    if step.claim.op != "all":
        return step
    bind, body = step.claim.args
    taken = step.context.names(step.claim, *step.facts.values(), *step.above, *step.own.values())
    taken |= {name.name for name in step.context.declared}
    names = {index.name for index in bind.args}
    if len(names - taken) < len(bind.args) or any(v.op != "var" or v.args[0].op not in WHOLE for v in bind.args):
        return step
    context = reduce(Context.knowing, in_their_domains(bind.args), step.context.declaring(bind.args))
    facts = {name: f.args[1] if f.op == "all" and f.args[0] == bind else f for name, f in step.facts.items()}
    return replace(step, claim=body, context=context, facts=facts)


@dataclass(frozen=True)
class Assistance:
    helper: Helper
    citable: Callable[[str], bool]  # whether help may cite a result
    check_line: Callable[[Line], None]  # what must hold of any line at this point of the proof
    # Of work: the next is granted only if one runs out, and help did not mend the step.
    allowances: Callable[[Step], tuple[int, ...]]

    def check(self, step: Step, is_false: Callable[[], bool]) -> tuple[Step, list[Help], Fault | None]:
        """The step as it was last tried, the help that it took, and what is still wrong with it."""
        accepted: list[Help] = []
        for allowance in self.allowances(step):
            told = fault = fault_of(step, allowance)
            if not fault or is_false():
                break
            for_offers = max(allowance, FOR_AN_OFFER)
            while fault and len(accepted) < MOST_ROUNDS and (better := self._advanced(step, fault, for_offers)):
                offer, step, left = better
                accepted.append(offer)
                told, fault = left if fault.is_undefined else told, left
            if str(fault) != GAVE_UP:
                break
        return step, accepted, fault and told

    def _advanced(self, step: Step, fault: Fault, allowance: int) -> tuple[Help, Step, Fault | None] | None:
        """The first offer that mends the step, or at least supplies what the fault said was missing."""
        for offer in self.helper(step, fault):
            if helped := self._with(offer, step, allowance):
                left = fault_of(helped, allowance)
                if left is None or (fault.about is not None and left.about != fault.about):
                    return offer, helped, left
        return None

    def _with(self, offer: Help, step: Step, allowance: int) -> Step | None:
        """The step with the lemmas in view, if each of them stands."""
        reasons = step.reasons if offer.reasons is None else offer.reasons
        every = [*reasons, *(reason for lemma in offer.lemmas for reason in lemma.reasons)]
        if bool(reasons) != bool(step.reasons) or any(r.kind == "result" and not self.citable(r.name) for r in every):
            return None
        rules = (reason for reason in every if reason.kind == "rule")  # a citation sees to its own values
        trees = [*(lemma.formula for lemma in offer.lemmas), *(value for rule in rules for _, value in rule.arguments)]
        if step.context.of_a_process and any(map(counts_outcomes, filter(None, trees))):
            return None
        for lemma in offer.lemmas:
            claim = lemma.formula
            if claim is None or not (lemma.name and lemma.reasons and is_proposition(claim)) or lemma.names:
                return None
            proved = replace(step, claim=claim, reasons=lemma.reasons)
            if attempt(lambda: self.check_line(replace(lemma, kind="have"))) or fault_of(proved, allowance, True):  # noqa: B023
                return None
            step = replace(step, context=step.context.knowing(claim), facts={**step.facts, lemma.name: claim})
        return replace(step, reasons=reasons)
