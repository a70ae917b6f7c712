"""Telling an author what is wrong with a line, and what would put it right."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from reference_impl.proofs.continua import misused_point
from reference_impl.proofs.deriving import cited_by, shelf_for, spare_for
from reference_impl.proofs.document import UNSAID, Help, Line, Reason, Result, Sampling
from reference_impl.proofs.hints import helping
from reference_impl.proofs.hints.asides import Asides, Shelf, inside, is_unlabelled, written_parts
from reference_impl.proofs.hints.conditions import related_lines
from reference_impl.proofs.hints.patterns import misfit
from reference_impl.proofs.hints.variables import Variables, excess, has_measures, is_comparison
from reference_impl.proofs.kernel.steps import Fault, Step
from reference_impl.proofs.kernel.walk import Walk
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import COMPARISONS, meaning

RULES_TO_TRY = ("algebra", "nonneg", "monotone", "definition", "arithmetic", "termwise", "rounding", "logic")
IDENTITIES = ("entropy-chain-rule", "mi-identities", "mi-chain-rule")
INEQUALITIES = (
    "conditioning-reduces-entropy",
    "conditional-entropy-zero",
    "subadditivity",
    "data-processing",
    "mi-bounds",
    "cmi-nonnegative",
    "entropy-of-function",
)
WRITTEN = {"H": "H", "entropy": "H", "cross_entropy": "H", "I": "I", "divergence": "D", "ln": "log", "log": "log"}
WRITTEN |= {"mass": "P", "expect": "E", "defined:h": "h"}
FALSE = "this is false"
FOR_A_TRY, FOR_A_HINT = 2_000, 15_000  # work
BRIEF = 160  # characters
MOST_PAGES = 8  # besides the usual ones; each has to be read, with all that it cites
FOR_A_PAGE = 1_500  # what that counts as, in work


def complaint(line: Line, fault: Fault, sampling: Sampling) -> str:
    if sampling.counterexample and line.reasons and fault.about is None:
        return FALSE
    if fault.is_undefined and sampling.counterexample and "no value" not in sampling.counterexample:
        return FALSE  # which matters more than that the kernel doubts a supremum
    return "this step gives no reason" if UNSAID in line.reasons and not fault.is_undefined else str(fault)


def explain(result: Result, line: Line, complaint: str, fault: Fault | None, sampling: Sampling, hint: str = "") -> str:
    typed = partial(text, signatures=result.signatures)
    parts = [complaint + (f": {typed(fault.about)}" if fault and fault.about and complaint != FALSE else "")]
    formula = line.formula if line.sequent else None
    if formula is not None and formula.op in COMPARISONS:
        parts += [
            f"left:  {typed(formula.args[0])}",
            f"right: {typed(formula.args[1])}",
            f"claimed: left {COMPARISONS[formula.op]} right",
        ]
    elif formula is not None:
        parts.append(f"claim: {typed(formula)}")
    if formula is not None and (remedy := misused_point(formula)) and remedy not in complaint:
        parts.append(remedy)
    if sampling.counterexample:
        parts.append("counter-example:\n" + textwrap.indent(sampling.counterexample, "  "))
    elif hint:
        parts.append(f"`by {hint}` would justify it")
    elif sampling.seems_false and not _assumes_a_limit(line):
        parts.append("it may well be false: it fails on an input that meets the hypotheses as far as they can be tried")
    elif sampling.accepted:
        parts.append("it is not proved, and may be false, though no counter-example was found")
    return "\n".join(parts)


def _assumes_a_limit(line: Line) -> bool:
    """No finite number of terms bears on a limit, so an input that seems to meet such a hypothesis shows nothing."""
    parts = (part for each in (line.sequent.hypotheses if line.sequent else ()) for part in written_parts(each))
    return any(part.op == "form" and part.name in ("limit", "limit_at", "large") for part in parts)


def supplied(result: Result, helped: Sequence[Help]) -> str:
    """The help that a step took, in a few words: the lemmas that it uses itself, or else what was cited."""
    reasons = {reason.name for offer in helped for reason in offer.reasons or ()}
    lemmas = [lemma for offer in helped for lemma in offer.lemmas if offer.reasons is None or lemma.name in reasons]
    said = [text(lemma.formula, result.signatures) for lemma in lemmas if lemma.formula]
    if said:
        return textwrap.shorten("; ".join(said), BRIEF, placeholder=" …")
    return f"the details, from {', '.join(sorted(cited_by(helped))) or 'the lines above'}" if helped else ""


def better_reason(walk: Walk, library: Library, siblings: Collection[Result], follows_a_false_line: bool) -> str:
    """Reasons that the kernel does accept for the step at fault, as they would be typed, or "" if none is found."""
    step, until = walk.step, WORK.spent + FOR_A_HINT
    assert step is not None
    if follows_a_false_line:  # so may any line since, and none of them is worth citing
        assumed = {line.formula for line in walk.result.lines if line.kind in ("assume", "suppose", "case")}
        step = replace(step, facts={name: claim for name, claim in step.facts.items() if claim in assumed}, above=())
    shelf = shelf_for(walk.result, library, spare_for(walk.result, library, siblings), walk.find)
    helper = helping.helper(walk.result, shelf, is_brief=True)

    def may_cite(tried: tuple[Reason, ...], slug: str) -> bool:
        return walk.assistance.citable(slug) or any(reason.name == slug for reason in tried)

    for reasons in _candidates(step, shelf, _pages(step, walk.result, library, siblings)):
        if WORK.spent > until:
            break
        citable = partial(may_cite, reasons)
        trial = replace(walk.assistance, helper=helper, citable=citable, allowances=lambda step: (FOR_A_TRY,))
        if reasons != step.reasons and not trial.check(replace(step, reasons=reasons), lambda: False)[-1]:
            return ", ".join(f"{each.name}.{each.clause}".rstrip(".") for each in reasons if each.name)
    return ""


def _candidates(step: Step, shelf: Shelf, pages: Iterator[Reason]) -> Iterator[tuple[Reason, ...]]:
    """The likeliest first. After `hence`, the line before stays a reason whatever is typed."""
    asides = Asides(step, shelf)
    hence = tuple(reason for reason in asides.named if not reason.name)
    kept = tuple(Reason("fact", reason.name) for reason in asides.named)
    cited = [replace(reason, arguments=()) for reason in asides.cited]
    rules = [Reason("rule", name) for name in RULES_TO_TRY]
    lines = [line for line, claim in asides.in_view() if has_measures(claim)][:4] if has_measures(step.claim) else []
    lines += related_lines(asides, step.claim)
    lines = [line for line in dict.fromkeys(lines) if line.name and not is_unlabelled(line) and line not in kept]
    yield from [kept] if len(kept) > len(hence) else []
    yield from ((*kept, each) for each in cited if len(cited) > 1 or each not in step.reasons)
    yield from ((*kept, each) for each in (*rules[:2], *lines))
    yield from ((*kept, each) for each in rules[2:5] if not has_measures(step.claim))
    tried = []
    for page in pages:
        tried.append(page)
        yield (*kept, page)
    yield from ((*kept, *cited, each) for each in (*lines, *tried[:MOST_PAGES]) if cited and each not in cited)
    yield from [(*kept, *lines)] if len(lines) > 1 else []
    yield from ((*kept, each) for each in rules[2 if has_measures(step.claim) else 5 :])


def _pages(step: Step, result: Result, library: Library, siblings: Collection[Result]) -> Iterator[Reason]:
    """The results that may fit, and that do not rest on this one. Pages are judged by their text, which is quick."""
    yield from (Reason("result", each.slug) for each in siblings if each.number < result.number and each.shows)
    parts = [part.name if part.op == "form" else part.op for part in written_parts(step.claim) if part.free]
    wanted, ranks = {WRITTEN[part] for part in parts if part in WRITTEN}, {}
    is_equation = meaning(inside(step.claim)[0]).op == "eq"
    in_order = (*IDENTITIES, *INEQUALITIES) if is_equation else (*INEQUALITIES, *IDENTITIES)
    usual = [slug for slug in in_order if slug in library.slugs and has_measures(step.claim)]
    if usual and is_comparison(step.claim):
        written = list(Variables(step.own["μsymbol"]).linear(excess(step.claim)).measures)[:8]
        usual.sort(key=lambda slug: misfit(step.clauses(Reason("result", slug)), written) if slug != result.slug else 0)
    for slug in (slug for slug in library.slugs if slug not in usual and library.kind(slug) == "theorem"):
        shows = re.findall(r"^show (.*)", library.text(slug), re.M)
        if fitting := [show for show in shows if set() < _measures(show) <= wanted]:
            ranks[slug] = min((len(wanted - _measures(show)), len(show)) for show in fitting)
    is_a_page = result.slug in library.slugs
    others = list(islice(sorted(ranks, key=ranks.__getitem__), MOST_PAGES))
    for slug in (*usual, *others) if wanted <= {"H", "I"} else (*others, *usual):
        WORK.spent += 0 if slug in usual else FOR_A_PAGE
        with suppress(ValueError):  # a page that cannot be read has nothing to offer
            is_circular = is_a_page and result.slug in {slug, *library.rests_on(slug)}
            if slug not in {each.slug for each in siblings} and not is_circular:
                yield Reason("result", slug)


def _measures(claim: str) -> set[str]:
    return {name.replace("ln", "log") for name in re.findall(r"\b(H|I|D|P|E|h|ln|log)[(\[]", claim)}
