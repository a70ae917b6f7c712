"""Adding up the evidence: each clause is as strong as its weakest step, and as the weakest clause that it cites."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from reference_impl.proofs.document import LEVELS, Footing, Line, Reason, Report, Result, Verdict

RANKS = ("failed", *LEVELS)


def weakest(footings: Iterable[Footing]) -> Footing:
    footings = list(footings)
    level = min((footing.level for footing in footings), key=RANKS.index, default="symbolic")
    return Footing(level, frozenset().union(*(footing.outside for footing in footings)))


def report(result: Result, verdicts: Mapping[int, Verdict], below: Mapping[str, Report], is_published: bool) -> Report:
    """`below` has all that the result cites. Only a published result can take an outside fact as given."""
    proofs = _proofs(result)
    reasons = {number: list(_reasons(lines, verdicts)) for number, lines in proofs.items()}
    every = [reason for each in reasons.values() for reason in each]
    unnamed = [_unnamed_use(below[slug]) for slug in result.cites]
    has_failed = any(v.problem for v in verdicts.values()) or any(below[s].evidence == "failed" for s in result.cites)
    shared = [*unnamed, Footing("failed" if has_failed else "symbolic")]
    if result.kind == "fact":
        shared.append(Footing("symbolic", frozenset([result.slug])) if is_published else Footing("argued"))

    def footing(number: int, path: frozenset[int]) -> Iterator[Footing]:
        yield from (Footing(line.level) for line in proofs[number])
        for reason in reasons[number]:
            if reason.name != result.slug:
                yield _cited(below[reason.name], reason)
        own = {show.number for r in reasons[number] if r.name == result.slug for show in _clauses(result, r)}
        for other in own - path:
            yield from footing(other, path | own)

    footings = {number: weakest([*shared, *footing(number, frozenset([number]))]) for number in proofs}
    cited = {
        slug: weakest([_unnamed_use(below[slug]), *(_cited(below[slug], r) for r in every if r.name == slug)])
        for slug in sorted(result.cites)
    }
    whole = weakest([*shared, *footings.values()])
    return Report(result, dict(verdicts), whole.level, {s: f.level for s, f in cited.items()}, footings=footings)


def of_first_box(report: Report) -> Footing:
    """What the badge says. A box of definitions claims nothing, so then it speaks of the whole page."""
    shows = report.result.shows
    first = [show for show in shows if show.block == report.result.lines[0].block] or shows
    return weakest(
        [Footing("failed" if report.evidence == "failed" else "symbolic"), *(report.footings[s.number] for s in first)]
    )


def _proofs(result: Result) -> dict[int, list[Line]]:
    """The lines of each clause's proof, by the number of its `show`.

    They include its hypotheses, since help may have cited a result to show that one has a value.
    """
    proofs: dict[int, list[Line]] = {show.number: [] for show in result.shows}
    current: list[Line] = []
    hypotheses: list[Line] = []
    for line in result.lines:
        if line.kind in ("assume", "separately"):
            hypotheses = [*hypotheses, line] if line.kind == "assume" else []
            continue
        if line.kind in ("show", "proof"):
            show = line if line.kind == "show" else next(each for each in result.shows if each.name == line.name)
            current = proofs[show.number]
            current += hypotheses if line.kind == "show" else []
        current.append(line)
    return proofs


def _reasons(lines: list[Line], verdicts: Mapping[int, Verdict]) -> Iterator[Reason]:
    """The results that the lines cite, or that help cited for them."""
    for line in lines:
        offers = verdicts[line.number].helped if line.number in verdicts else ()
        supplied = [each for offer in offers for each in (offer.reasons or (), *(l.reasons for l in offer.lemmas))]
        yield from (reason for each in (line.reasons, *supplied) for reason in each if reason.kind == "result")
        yield from [Reason("result", "copy-lemma")] * any(r.kind == "rule" and r.name == "copy" for r in line.reasons)


def _clauses(result: Result, reason: Reason) -> list[Line]:
    return [show for show in result.shows if reason.clause in ("", show.name)]


def _cited(report: Report, reason: Reason) -> Footing:
    return weakest(report.footings[show.number] for show in _clauses(report.result, reason))


def _unnamed_use(report: Report) -> Footing:
    """Whoever uses a page's definitions may rest, without a word, on its proofs that they have values."""
    shows = [s for s in report.result.shows if s.formula and any(part.op == "valued" for part in s.formula.walk())]
    failed = [Footing("failed")] * (report.evidence == "failed")
    return weakest([*failed, *(report.footings[show.number] for show in shows)])
