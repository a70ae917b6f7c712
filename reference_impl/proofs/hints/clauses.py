"""A citation made more exact: one clause of the result, at values that matching cannot find."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reference_impl.proofs.document import Help, Reason
from reference_impl.proofs.hints import EVERYDAY, FOR_FILES
from reference_impl.proofs.hints.asides import Asides, conjuncts, inside, written_parts
from reference_impl.proofs.hints.conditions import MONOTONE, related_lines
from reference_impl.proofs.hints.entropies import DEFINITION
from reference_impl.proofs.hints.variables import has_measures, is_comparison, shifted
from reference_impl.proofs.tree import ZERO, Node

MOST_CLAUSES = 4
FOR_A_CLAUSE = 3_000  # work


def offers(asides: Asides) -> Iterator[Help]:
    step = asides.step
    if has_measures(step.claim):
        return
    ours, lines = _defined_in(step.claim), related_lines(asides, step.claim)
    for reason in (each for each in step.reasons if not each.arguments):
        for exact in islice(_exact(asides, reason, ours), MOST_CLAUSES):
            reasons = [exact if each == reason else each for each in step.reasons] + lines
            if asides.follows(step.claim, *reasons, MONOTONE, allowance=FOR_A_CLAUSE):
                yield asides.offer(*reasons, MONOTONE)


def with_assumptions(asides: Asides) -> Iterator[Help]:
    """A clause "if prefixcode(c) then …", where a line that the step does not name has that property."""
    step = asides.step
    spare = [(line, claim) for line, claim in asides.in_view() if claim.name.startswith("defined:")]
    spare = [(line, claim) for line, claim in spare if line not in asides.named]
    for reason in (each for each in asides.cited if spare and not each.arguments):
        for show in asides.shelf.find(reason.name).shows:
            if show.sequent and show.name and reason.clause in ("", show.name):
                wanted = {part.name for each in inside(show.sequent.claim)[1].conditions for part in conjuncts(each)}
                if lines := [line for line, claim in spare if claim.name in wanted]:
                    exact = replace(reason, clause=show.name, arguments=_at_radix(show.sequent.claim, step.claim))
                    reasons = [exact if each == reason else each for each in step.reasons] + lines
                    if asides.needs(exact, reasons, 2 * FOR_A_CLAUSE):
                        yield asides.offer(*reasons)


def _exact(asides: Asides, reason: Reason, ours: set[str]) -> Iterator[Reason]:
    """`definition` stands too for what the defining page says at once, such as that capacity is an upper bound."""
    pages = [asides.shelf.find(reason.name)] if reason.kind == "result" else []
    if reason == DEFINITION and ours and any(part.op in ("sup", "inf") for part in written_parts(asides.step.claim)):
        cited = (asides.shelf.find(slug) for slug in asides.shelf.citable if slug not in (*EVERYDAY, *FOR_FILES))
        pages = [page for page in cited if page.kind == "definition"]
    for page in pages:
        for show in (show for show in page.shows if show.name and reason.clause in ("", show.name)):
            if show.sequent and all(map(is_comparison, conjuncts(inside(show.sequent.claim)[0]))):
                values = _at_radix(show.sequent.claim, asides.step.claim)
                if values or not ours.isdisjoint(_defined_in(show.sequent.claim)):
                    yield replace(reason, kind="result", name=page.slug, clause=show.name, arguments=values)


def _defined_in(claim: Node) -> set[str]:
    return {part.name for part in written_parts(claim) if part.name.startswith("defined:")}


def _at_radix(clause: Node, claim: Node) -> tuple[tuple[Node, Node], ...]:
    radix = _radix(claim)
    return tuple((name, radix) for name in clause.free if radix and name.name == "r")


def _radix(claim: Node) -> Node | None:
    """How many digits a code in the claim has. The results on codes call it r."""
    digits = (part for name in claim.free if name.op == "symbol" for part in name.args[0].walk() if part.op == "range")
    return next((shifted(each.args[1], 1) for each in digits if each.args[0] == ZERO), None)
