"""Checking results: the kernel and the sampler each give their word on every line, and the evidence is added up."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

from reference_impl.proofs import advice, evidence
from reference_impl.proofs.consistency import Contradicts, doubts
from reference_impl.proofs.deriving import cited_by, faults, walk_of
from reference_impl.proofs.document import Help, Line, NotationError, Report, Result, Sampling, Verdict
from reference_impl.proofs.fences import refuse_unread
from reference_impl.proofs.kernel.work import TooLarge
from reference_impl.proofs.library import Library, site_library
from reference_impl.proofs.notation.syntax import deep_recursion
from reference_impl.proofs.sampling import ENOUGH
from reference_impl.proofs.sampling.batches import forget_batches
from reference_impl.proofs.stored import Store, sampling_of

CAN_FORK = sys.platform == "linux"  # elsewhere fork is absent or unsafe
WORTH_PROCESSES = 4 if CAN_FORK else 25  # pages; for fewer, starting workers costs more than it saves
MOST_HINTS = 3  # finding a reason that works is slow, and the first faults matter most
WELL_TRIED, MORE_EFFORT = 5 * ENOUGH, 3  # a step at fault that fewer inputs could test is searched harder

Verdicts = dict[int, Verdict]


def verdicts(
    result: Result,
    library: Library,
    siblings: Iterable[Result] = (),
    sample: bool = True,
    start: int = 0,
    hints: bool = False,
) -> Iterator[tuple[int, Verdict]]:
    """Each line's verdict, by line number, the kernel's objections first. Lines above `start` are taken on trust."""
    own = {each.slug: each for each in siblings}
    sampled = cache(partial(sampling_of, signatures=result.signatures))
    walk = walk_of(result, library, own.values(), start, lambda line: sample and bool(sampled(line).counterexample))
    faulty: dict[int, Sampling] = {}
    with deep_recursion():
        for line, fault in faults(walk):
            if line.number not in faulty:
                sampling, hint = sampled(line) if sample else Sampling(), ""
                if sample and not sampling.counterexample and sampling.accepted < WELL_TRIED:
                    sampling = sampling_of(line, MORE_EFFORT, result.signatures)
                faulty[line.number] = sampling
                is_hopeless = sampling.counterexample or sampling.seems_false
                if hints and walk.step and not is_hopeless and len(faulty) <= MOST_HINTS:
                    with suppress(TooLarge, RecursionError, OverflowError, ValueError):
                        is_tainted = any(each.counterexample for each in faulty.values())
                        hint = advice.better_reason(walk, library, own.values(), is_tainted)
                complaint = advice.complaint(line, fault, sampling)
                yield line.number, Verdict(advice.explain(result, line, complaint, fault, sampling, hint), sampling)
        for line in result.lines:
            if (line.sequent or line.number in walk.helped) and line.number >= start and line.number not in faulty:
                is_wanted = line.sequent and (sample or line.level == "sampled")
                verdict = _sampled_verdict(result, line, sampled(line)) if is_wanted else Verdict()
                yield line.number, replace(verdict, helped=tuple(walk.helped.get(line.number, ())))


@deep_recursion()
def first_fault(result: Result, library: Library, siblings: Iterable[Result]) -> Verdicts:
    """The kernel's first objection, if any. A step is sampled only to spare a long search if it is false."""
    sampled = cache(sampling_of)
    walk = walk_of(result, library, siblings, is_false=lambda line: bool(sampled(line).counterexample))
    for line, fault in faults(walk):
        if line in result.steps and sampled(line).counterexample:
            return {line.number: Verdict("this step is false")}
        return {
            line.number: Verdict(
                advice.explain(result, line, advice.complaint(line, fault, Sampling()), fault, Sampling())
            )
        }
    return {}


def _sampled_verdict(result: Result, line: Line, sampling: Sampling) -> Verdict:
    if sampling.counterexample:
        return Verdict(advice.explain(result, line, advice.FALSE, None, sampling), sampling)
    if line.level == "sampled" and sampling.accepted < ENOUGH:
        complaint = (
            f"the only evidence is sampling, and just {sampling.accepted} inputs could be tried: {sampling.method}"
        )
        return Verdict(advice.explain(result, line, complaint, None, sampling), sampling)
    return Verdict("", sampling)


def check_text(
    text: str,
    library: Library | None = None,
    sample: bool = True,
    hints: bool = False,
    contradicts: Contradicts | None = None,
) -> list[Report]:
    """Check every result in some Markdown. One of them takes the place of the library's result of its name.

    With `sample`, the hypotheses are examined too: by the sampler, then the kernel, then `contradicts`.
    """
    library = library or site_library()
    refuse_unread(text)
    results = library.read(text)
    unmet: dict[str, tuple[int, ...]] = {}

    def judge(result: Result) -> Verdicts:
        found = dict(verdicts(result, library, results, sample, hints=hints))
        stands = not any(verdict.problem for verdict in found.values())
        impossible, unmet[result.slug] = doubts(result, contradicts, stands) if sample else ({}, ())
        return impossible | found

    return [replace(report, unmet=unmet[report.result.slug]) for report in reports_on(results, library, judge)]


def reports_on(results: list[Result], library: Library, judge: Callable[[Result], Verdicts]) -> list[Report]:
    """What `judge` says of each of a file's results, with the evidence of all that they rest on added in."""
    own = {result.slug: result for result in results}
    _in_order(own, lambda slug: own.get(slug) or library.result(slug))  # a circle is refused before any checking
    found = {result.slug: judge(result) for result in results}
    own = {slug: _with_help(result, found[slug]) for slug, result in own.items()}
    cited = _in_order(own, lambda slug: own.get(slug) or library.result(slug))
    # Pages that are open to editing are not taken on trust.
    checked = (lambda slug: {}) if library.cache is None else _page_checker(library)
    # The library's pages were checked against its own statements, whatever this file puts in their place.
    below, kept = _beneath([slug for slug in cited if slug not in own], library, checked)
    reports = _reports({slug: result for slug, result in cited.items() if slug in own}, found, _reports(below, kept))
    return [reports[slug] for slug in own]


def _with_help(result: Result, found: Verdicts) -> Result:
    """A result rests on what its help cited, as on what its writer did."""
    more = cited_by(offer for verdict in found.values() for offer in verdict.helped) - {result.slug}
    return result if more <= result.cites else replace(result, cites=result.cites | more)


def _beneath(
    slugs: Iterable[str], library: Library, checked: Callable[[str], Verdicts]
) -> tuple[dict[str, Result], dict[str, Verdicts]]:
    """These pages and all that they rest on, with their verdicts."""
    checked = cache(checked)
    results = _in_order(slugs, cache(lambda slug: _with_help(library.result(slug), checked(slug))))
    return results, {slug: checked(slug) for slug in results}


@lru_cache(maxsize=4)
def _page_checker(library: Library) -> Callable[[str], Verdicts]:
    return cache(partial(_check_page, Store(library.cache, library), sample=False))


def check_library(
    library: Library,
    cache: Path | None = None,
    slugs: Iterable[str] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Report]:
    """Check the library's results, or those named and all that they rest on. Many are shared among processes."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    results, store = _in_order(library.slugs if slugs is None else slugs, library.result), Store(cache, library)
    found = {slug: _check_page(store, slug) for slug in results if store.holds(slug)}
    missing = sorted((slug for slug in results if slug not in found), key=lambda slug: -len(results[slug].lines))
    with ExitStack() as stack:
        fresh: Iterable[Verdicts] = map(partial(_check_page, store), missing)
        if len(missing) >= WORTH_PROCESSES:
            workers = min(os.cpu_count() or 1, 8)
            context = get_context("fork" if CAN_FORK else "spawn")  # a fork has the pages read already
            pool = ProcessPoolExecutor(workers, context, _adopt, (store,))
            fresh = stack.enter_context(pool).map(_check_adopted, missing)
        for done, (slug, each) in enumerate(zip(missing, fresh, strict=True), 1):
            found[slug] = each
            progress(done, len(missing))
    return _reports(
        *_beneath(results, library, lambda slug: found[slug] if slug in found else _check_page(store, slug))
    )


@deep_recursion()
def _check_page(store: Store, slug: str, sample: bool = True) -> Verdicts:
    return _page_verdicts(store, slug, store.derivation(slug), sample)


def _page_verdicts(store: Store, slug: str, helped: dict[int, tuple[Help, ...]] | None, sample: bool) -> Verdicts:
    result = store.library.result(slug)
    if helped is None:  # a fault is explained afresh each time
        return dict(verdicts(result, store.library, sample=sample))
    with_help = {number: Verdict(helped=offers) for number, offers in helped.items() if offers}
    if sample or any(step.level == "sampled" for step in result.steps):
        return with_help | {
            line.number: replace(_sampled_verdict(result, line, found), helped=helped[line.number])
            for line, found in store.samplings(slug)
        }
    return with_help


_adopted: list[Store] = []  # in a worker process, the library that it checks


def _adopt(store: Store) -> None:
    gc.freeze()  # to search what a fork inherits for garbage would copy it all
    _adopted.append(store)


@deep_recursion()
def _check_adopted(slug: str) -> Verdicts:
    """The kernel keeps what it makes and the sampler does not, so garbage is sought only among the sampler's."""
    forget_batches()
    gc.collect()
    gc.disable()
    helped = _adopted[0].derivation(slug)
    gc.freeze()
    gc.enable()
    return _page_verdicts(_adopted[0], slug, helped, sample=True)


def _in_order(slugs: Iterable[str], find: Callable[[str], Result]) -> dict[str, Result]:
    """The results and all that they rest on, each after what it cites."""
    ordered: dict[str, Result] = {}

    def visit(slug: str, path: tuple[str, ...]) -> None:
        if slug in path:
            raise NotationError(
                f"these results cite each other in a circle: {' -> '.join((*path, slug))}",
                find(path[0]).number,
            )
        if slug not in ordered:
            for cited in sorted(find(slug).cites):
                visit(cited, (*path, slug))
            ordered[slug] = find(slug)

    for slug in slugs:
        visit(slug, ())
    return ordered


def _reports(
    results: Mapping[str, Result], found: Mapping[str, Verdicts], below: Mapping[str, Report] | None = None
) -> dict[str, Report]:
    """A result without verdicts is a released one, whose steps all stood when the release was built."""
    reports = dict(below or {})
    for slug, result in results.items():
        reports[slug] = evidence.report(result, found.get(slug, {}), reports, is_published=below is None)
    return reports
