"""The kernel's word on a result. What it finds depends on neither the sampler nor the wording of advice."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from reference_impl.proofs.document import Help, Line, NotationError, Result
from reference_impl.proofs.hints import EVERYDAY, FOR_FILES, helping
from reference_impl.proofs.hints.asides import Shelf
from reference_impl.proofs.hints.variables import has_measures
from reference_impl.proofs.kernel.steps import Fault, Step
from reference_impl.proofs.kernel.walk import Walk
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.library import Library

GLANCE = 2_500  # work that a file's step gets before help is sought, and before it gets its whole allowance
FOR_A_STEP = 80_000  # the whole allowance, which a wrong step uses up while its writer waits
FOR_A_GUESS = 40_000  # that of a step on entropies that names no clause: help finds those sooner


def walk_of(
    result: Result,
    library: Library,
    siblings: Iterable[Result] = (),
    start: int = 0,
    is_false: Callable[[Line], bool] = lambda line: False,
) -> Walk:
    """Only `library.slugs` may be cited, and the prover may help only if `library.prover`."""
    own = {each.slug: each for each in siblings}

    def find(slug: str) -> Result:
        return own.get(slug) or library.result(slug)

    # To find the spare pages means reading them, which a proof that needs no help should not wait for.
    spare = cache(lambda: spare_for(result, library, own.values()))
    helper = cache(lambda: helping.helper(result, shelf_for(result, library, spare(), find)))

    def allowances(step: Step) -> tuple[int, ...]:
        if not own:  # a page rests on no help that it can do without
            return (WORK.LIMIT,)
        bare = (each for each in step.reasons if each.kind == "result" and not (each.clause or each.arguments))
        is_a_guess = has_measures(step.claim) and any(len(step.clauses(each)) > 1 for each in bare)
        return GLANCE, FOR_A_GUESS if is_a_guess else FOR_A_STEP

    return Walk(result, find, start, lambda step, fault: helper()(step, fault), spare, allowances, is_false)


def shelf_for(result: Result, library: Library, spare: list[str], find: Callable[[str], Result]) -> Shelf:
    """Help that is given at all may also cite the pages that the result rests on already."""
    used = [slug for slug in sorted(result.cites) if spare and slug in library.slugs]
    return Shelf(find, [*spare, *used], library.prover, result.slug)


def spare_for(result: Result, library: Library, siblings: Collection[Result]) -> list[str]:
    """The everyday pages that help may cite for a result, without closing a circle."""
    pages = {Path(name).stem for name in library.sources}
    shadowed = {each.slug for each in siblings} & pages
    spare = [
        slug for slug in (*EVERYDAY, *(FOR_FILES if siblings else ())) if slug in library.slugs and slug not in shadowed
    ]
    above = {result.slug, *(each.slug for each in siblings if each.number > result.number)} & pages
    try:
        clear = [slug for slug in spare if not above or above.isdisjoint({slug, *library.rests_on(slug)})]
    except NotationError:  # that page's own check says what is wrong with it
        return []
    return clear if siblings or clear == spare else []  # or two everyday pages could each lean on the other


def cited_by(helped: Iterable[Help]) -> set[str]:
    lists = [each for offer in helped for each in (offer.reasons or (), *(lemma.reasons for lemma in offer.lemmas))]
    return {reason.name for each in lists for reason in each if reason.kind == "result"}


def faults(walk: Walk) -> Iterator[tuple[Line, Fault]]:
    """The kernel keeps most of what it makes, so looking for garbage while it works would cost a sixth of its time."""
    found, was_collecting = walk.faults(), gc.isenabled()
    while True:
        gc.disable()
        try:
            fault = next(found, None)
        finally:
            if was_collecting:
                gc.enable()
        if fault is None:
            return
        yield fault


def derivation(library: Library, slug: str) -> list[tuple[Help, ...]] | None:
    """The help that each line of a page took, or None if any line is at fault."""
    walk = walk_of(library.result(slug), library)
    return None if any(faults(walk)) else [tuple(walk.helped.get(line.number, ())) for line in walk.result.lines]
