"""The helper that the kernel asks when a step does not stand alone: each kind of help in turn, within a budget."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from reference_impl.proofs.document import UNSAID, Help, Result
from reference_impl.proofs.hints import (
    clauses,
    codes,
    conclusions,
    conditions,
    curves,
    means,
    powers,
    retrying,
    sequences,
    splitting,
    tails,
    unfolding,
    values,
)
from reference_impl.proofs.hints.asides import Asides, Shelf
from reference_impl.proofs.kernel.assistance import Helper
from reference_impl.proofs.kernel.steps import Fault, Step, has_words
from reference_impl.proofs.kernel.work import WORK, TooLarge

FOR_A_STEP = 45_000  # work, after which no further kind of help is tried
FOR_A_KIND = 30_000


def helper(result: Result, shelf: Shelf, is_brief: bool = False) -> Helper:
    """A brief one leaves out the kinds of help that are slow to fail."""
    has_a_value = values.helper(result, shelf.find)
    asked: set[object] = set()

    def offers(step: Step, fault: Fault) -> Iterator[Help]:
        yield from has_a_value(step, fault)
        question = step.claim, step.reasons, step.context, fault.about
        if not shelf.citable or has_words(step.claim) or question in asked:
            return
        asked.add(question)
        asides, until = Asides(step, shelf), WORK.spent + FOR_A_STEP
        for kind in _kinds(asides, fault, is_brief):
            while WORK.spent < until and (offer := _next(kind)):
                yield offer

    return offers


def _kinds(asides: Asides, fault: Fault, is_brief: bool) -> Iterator[Iterator[Help]]:
    is_inference = asides.step.reasons and UNSAID not in asides.step.reasons and not fault.is_undefined
    if is_inference:
        yield from [codes.offers(asides, fault.about)] if fault.about else []
        yield from (kind.offers(asides) for kind in (powers, splitting, means, tails, curves))
        yield curves.of_mixtures(asides)
    if fault.about and not is_brief:
        yield conditions.offers(asides, fault.about)
    if is_inference and not is_brief:
        yield from [retrying.with_guarded_values(asides)] if fault.about else []
        yield clauses.with_assumptions(asides)
        retries = (retrying.with_chains, retrying.with_small_facts, retrying.term_by_term, retrying.mirrored)
        yield from (retry(asides) for retry in retries)
        yield from (retrying.without_own_clauses(asides), unfolding.offers(asides))
        yield from (sequences.shifts(asides), sequences.letters(asides), clauses.offers(asides))
        yield conclusions.offers(asides)


def _next(offers: Iterator[Help]) -> Help | None:
    """A kind of help that cannot cite what it needs, or finds a formula too odd or too large, has nothing to offer."""
    with suppress(LookupError, ValueError, ArithmeticError, TooLarge, RecursionError), WORK.limited(FOR_A_KIND):
        return next(offers, None)
    return None
