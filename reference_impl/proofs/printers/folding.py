"""Where each run of folded lines is shown, and the number and anchor of every step.

The main line counts 1, 2, 3. The folded steps that support step 2 are shown under it, as 2.1, 2.2. A run never leaves
its scope: one with no step to go under stays where it was written, and takes a number of the main line for itself.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, dropwhile, pairwise, takewhile

from reference_impl.proofs.document import Line, Result
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.scopes import OPENERS, STATEMENT
from reference_impl.proofs.tree import Node

_SWEEPING = ("logic", "induction")  # the rules that use all the lines above


@dataclass
class Entry:
    """A line in view with the runs that are folded under it or, with no line, one run that stands alone."""

    line: Line | None
    runs: list[list[Line]] = field(default_factory=list)
    number: str = ""

    @property
    def folded(self) -> list[Line]:
        return [line for run in self.runs for line in run]


def outline(result: Result) -> list[Entry]:
    """The main line, in order."""
    entries = _entries(result.lines, _hidden(result.lines))
    printing = {entry.line.block for entry in entries if entry.line and entry.line.kind not in ("end", "proof")}
    for place in reversed(range(len(entries))):  # so that a run goes no later than the runs that use it
        if entries[place].line is None:
            (run,) = entries[place].runs
            host = _host(run, entries[place + 1 :])
            # The prose before a fence that is folded whole would be left with nothing to introduce.
            if host and host.line and run[0].block in (*printing, host.line.block):
                host.runs.insert(0, run)
                del entries[place]
    numbers = count(1)
    for entry in entries:
        if any(line.reasons for line in ([entry.line] if entry.line else entry.folded)):
            entry.number = str(next(numbers))
    return entries


def step_numbers(result: Result) -> dict[int, str]:
    """Each step's number as a reader sees it, such as "2" or "2.1", by its line in the file."""
    numbers: dict[int, str] = {}
    for entry in outline(result):
        steps = (line for line in entry.folded if line.reasons)
        numbers |= {line.number: f"{entry.number}.{k}" for k, line in enumerate(steps, 1)}
        numbers |= {entry.line.number: entry.number} if entry.line and entry.number else {}
    return numbers


def step_anchor(number: str) -> str:
    return "step-" + number.replace(".", "-")


def _hidden(lines: Sequence[Line]) -> set[int]:
    """The lines that are folded away. One that brings in a name stays in view if a line in view says the name."""
    inside: set[int] = set()  # the lines of folded scopes
    depth: int | None = None
    for line in lines:
        if depth is not None and line.kind not in STATEMENT and line.depth >= depth + (line.kind != "end"):
            inside.add(line.number)
        else:
            depth = line.depth if line.folded and line.kind in OPENERS else None
    hidden, said = set(inside), set[Node | str]()
    for line in reversed(lines):
        if line.number in inside:
            continue
        is_needed = line.kind not in OPENERS and not said.isdisjoint(_brought_in(line))
        if line.folded and line.kind != "end" and not is_needed:
            hidden.add(line.number)
        else:
            said |= _said(line)
        said = set() if line.kind in STATEMENT else said - _brought_in(line)
    return hidden


def _entries(lines: Sequence[Line], hidden: set[int]) -> list[Entry]:
    """The lines as they were written, with each run standing alone."""
    entries: list[Entry] = []
    for before, line in pairwise([None, *lines]):
        assert line is not None
        run = entries[-1].runs[0] if entries and entries[-1].runs else None
        if line.number not in hidden:
            entries.append(Entry(line))
        elif run and before and _continues(run, line, is_new_fence=line.block != before.block):
            run.append(line)
        else:
            entries.append(Entry(None, [[line]]))
    return entries


def _continues(run: list[Line], line: Line, is_new_fence: bool) -> bool:
    is_midway = line.depth > run[0].depth or line.kind in ("step", "end")
    return line.depth >= run[0].depth and (is_midway or not is_new_fence)


def _host(run: list[Line], later: list[Entry]) -> Entry | None:
    """The first step in view that uses the run, or else the next one, within the run's scope."""
    depth, first = run[0].depth, None
    has_cases = any((line.kind, line.depth) == ("case", depth) for line in run)
    labels = {line.name for line in run if line.kind not in OPENERS} - {""}
    names = {name for line in run for name in _brought_in(line)}
    for place, entry in enumerate(later):
        line = entry.line or entry.folded[0]
        if line.kind in STATEMENT or line.depth < depth or (has_cases and (line.kind, line.depth) == ("case", depth)):
            break
        uses = any(_uses(each, labels, names, is_next=first is None) for each in (*entry.folded, line))
        if entry.line is None and uses:
            break
        if entry.line and line.reasons:
            if uses:
                return None if line.depth > depth and _is_cited_outside(labels, line, later[place + 1 :]) else entry
            first = first or entry
    return first


def _is_cited_outside(labels: set[str], host: Line, later: list[Entry]) -> bool:
    """What is shown under a step seems to rest on that step's suppositions, so it cannot be cited where they end."""
    lines = (line for entry in later for line in (*entry.folded, entry.line) if line)
    proof = takewhile(lambda line: line.kind not in STATEMENT, lines)
    outside = dropwhile(lambda line: line.depth >= host.depth, proof)
    return any(reason.kind == "fact" and reason.name in labels for line in outside for reason in line.reasons)


def _uses(line: Line, labels: set[str], names: set[Node | str], is_next: bool) -> bool:
    for reason in line.reasons:
        if reason.kind == "fact" and (reason.name in labels or (is_next and not reason.name)):
            return True
        if reason.kind == "rule" and reason.name in _SWEEPING:
            return True
    values = (value for reason in line.reasons for _, value in reason.arguments)
    return not names.isdisjoint({*_said(line), *_names_in(*values)})


def _brought_in(line: Line) -> set[Node | str]:
    if line.kind == "define" and line.formula:
        return {line.formula.name}
    return set(line.names) if line.kind in ("obtain", "fix") else set()


def _said(line: Line) -> set[Node | str]:
    formula = line.formula.args[0] if line.kind == "define" and line.formula else line.formula
    return set(_names_in(*line.names, *([formula] if formula else [])))


@lru_cache(maxsize=1 << 12)
def _names_in(*trees: Node) -> frozenset[Node | str]:
    parts = (part for tree in trees for part in shapes.visible(tree))
    defined = {part.name for part in parts if part.name.startswith("defined:")}
    defined |= {name.rstrip("'") for name in defined}  # g' may be a name, or the derivative of g
    return frozenset[Node | str](defined).union(*(tree.free for tree in trees))
