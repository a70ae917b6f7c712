"""Exact linear arithmetic by Fourier–Motzkin elimination, which only adds multiples of what is known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import gcd
from operator import attrgetter

from reference_impl.proofs.kernel.work import WORK

UNIT = 0  # unknowns are numbered from 1, and this stands for the number 1
MOST_ROWS = 1500


class Row:
    """Σ coefficient · unknown is "=", ">=" or ">" 0. `sources` has a bit for each given row that it comes from."""

    __slots__ = ("relation", "sides", "sources", "terms")

    def __init__(self, terms: dict[int, int], relation: str, sources: int = 0, sides: list[int] | None = None) -> None:
        self.terms, self.relation, self.sources = terms, relation, sources
        # Its unknowns, each with the sign of its coefficient.
        self.sides = sides or [key if c > 0 else -key for key, c in terms.items() if key != UNIT]

    @property
    def is_false(self) -> bool:
        value = self.terms.get(UNIT, 0)
        fails = value != 0 if self.relation == "=" else value < 0 or (value == 0 and self.relation == ">")
        return fails and not self.sides


def contradictory(given: Iterable[Row]) -> bool:
    """True only if no real values of the unknowns satisfy all the rows."""
    new = [Row(row.terms, row.relation, (row.relation != "=") << k, row.sides) for k, row in enumerate(given)]
    rows: list[Row] = []
    eliminated = 0
    while not any(row.is_false for row in new if not row.sides):
        rows += [row for row in new if row.sides]
        WORK.spend(1 + (len(rows) + 4 * len(new)) // 20)
        if equations := [row for row in rows if row.relation == "="]:
            pivot = min(equations, key=lambda row: len(row.terms))
            unknown = abs(pivot.sides[0])
            pairs = [(row, pivot) for row in rows if unknown in row.terms and row is not pivot]
        else:
            rows = _without_slack(rows)
            if not rows or len(rows) > MOST_ROWS:
                return False
            counts = Counter(_sides(rows))
            unknown = abs(min(counts, key=lambda side: counts[side] * (counts[-side] - 1)))
            above, below = ([row for row in rows if side in row.sides] for side in (unknown, -unknown))
            eliminated += 1
            WORK.spend(len(above) * len(below) // 100)
            # A row made from more sources than this is implied by the others (Chernikov's rule).
            pairs = [(a, b) for a in above for b in below if (a.sources | b.sources).bit_count() <= eliminated + 1]
            if len(pairs) > 2 * MOST_ROWS:
                return False
        rows, new = [row for row in rows if unknown not in row.terms], [_cancel(a, b, unknown) for a, b in pairs]
    return True


def _sides(rows: list[Row]) -> Iterable[int]:
    return chain.from_iterable(map(attrgetter("sides"), rows))


def _without_slack(rows: list[Row]) -> list[Row]:
    """Drop the rows that an unknown can always satisfy, because nothing bounds it from the other side."""
    while True:
        sides = set(_sides(rows))
        if not (slack := {side for side in sides if -side not in sides}):
            return rows
        rows = [row for row in rows if slack.isdisjoint(row.sides)]


def _cancel(row: Row, other: Row, unknown: int) -> Row:
    """A positive multiple of `row`, plus the multiple of `other` that removes the unknown."""
    a, b = row.terms[unknown], other.terms[unknown]
    mine, theirs = abs(b), -a if b > 0 else a
    terms = {key: c * mine for key, c in row.terms.items()} if mine > 1 else row.terms.copy()
    for key, c in other.terms.items():
        if total := terms.get(key, 0) + c * theirs:
            terms[key] = total
        else:
            del terms[key]
    if (common := gcd(*terms.values())) > 1:
        terms = {key: c // common for key, c in terms.items()}
    return Row(terms, ">" if other.relation == ">" else row.relation, row.sources | other.sources)
