"""How far each line of a proof is indented, and what each case is numbered.

A rule in the margin shows where a supposition stops holding. So a scope gets none if it lasts to the end of its proof,
and scopes that open and close together, as in "Fix any n. Suppose that n > N", share one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from reference_impl.proofs.document import Line

OPENERS = ("fix", "suppose", "case")
STATEMENT = ("let", "assume", "show", "separately", "proof")


@dataclass(frozen=True)
class _Scope:
    place: int  # of its first line
    end: int  # the place of the first line after it that is printed
    outside: int  # the indent of its first line
    inside: int


def indents(lines: Sequence[Line]) -> dict[int, int]:
    """By each line's number in the file."""
    found: dict[int, int] = {}
    scopes: list[_Scope] = []
    for place, line in enumerate(lines):
        del scopes[line.depth :]
        found[line.number] = indent = scopes[-1].inside if scopes else 0
        if line.kind not in OPENERS:
            continue
        end, outer = _end(lines, place), scopes[-1] if scopes else None
        scope = _Scope(place, end, indent, indent + 1)
        needs_rule = line.kind == "case" or (not indent and _seems_closed_early(lines, place))
        if not needs_rule and not indent and _is_last(lines, end):
            scope = _Scope(place, end, 0, 0)
        elif not needs_rule and outer and (outer.place, outer.end) == (place - 1, end):
            shares_a_sentence = lines[outer.place].kind != "case" and lines[outer.place].folded == line.folded
            scope = _Scope(place, end, outer.outside if shares_a_sentence else indent, indent)
        scopes.append(scope)
        found[line.number] = scope.outside
    return found


def case_numbers(lines: Sequence[Line]) -> dict[int, str]:
    """Such as "2" or "2.1", by line. An `end` finishes a split, unless each of its cases has had one of its own."""
    found: dict[int, str] = {}
    counts: dict[int, int] = {}  # of the split that is going on at each depth
    share_end: set[int] = set()  # the depths at which a case has closed the one before it
    for before, line in pairwise(lines):
        if line.kind == "end":
            continue
        counts = {d: k for d, k in counts.items() if d < line.depth or (d, line.kind) == (line.depth, "case")}
        share_end &= counts.keys()
        if line.kind != "case":
            continue
        if (before.kind, before.depth) != ("end", line.depth):
            share_end |= {line.depth} & counts.keys()
        elif line.depth in share_end:
            share_end.remove(line.depth)
            del counts[line.depth]
        counts[line.depth] = counts.get(line.depth, 0) + 1
        found[line.number] = ".".join(map(str, counts.values()))
    return found


def _end(lines: Sequence[Line], place: int) -> int:
    later = (k for k in range(place + 1, len(lines)) if lines[k].depth <= lines[place].depth and lines[k].kind != "end")
    return next(later, len(lines))


def _seems_closed_early(lines: Sequence[Line], place: int) -> bool:
    """Whether a supposition would seem to share the rule of a shorter scope that opens straight after it."""
    opened = takewhile(lambda k: lines[k].kind in ("fix", "suppose") and not lines[k].folded, range(place, len(lines)))
    return lines[place].kind == "suppose" and len({_end(lines, k) for k in opened}) > 1


def _is_last(lines: Sequence[Line], end: int) -> bool:
    """Whether the proof has no line from that place on."""
    return next((line.kind for line in lines[end:] if line.kind != "define"), "show") in STATEMENT
