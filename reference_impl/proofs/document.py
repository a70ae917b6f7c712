"""What a file of proofs says once parsed, and what checking it found."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from reference_impl.proofs.tree import NATURAL, Node

LEVELS = ("argued", "sampled", "symbolic")  # weakest first

# The kernel's rules, each with the words that a reader sees.
RULES = {
    "algebra": "algebra",
    "arithmetic": "arithmetic",
    "choice": "choosing one for each",
    "copy": "the copy lemma",
    "definition": "the definition",
    "derivative": "differentiating",
    "distribute": "multiplying out",
    "drawing": "drawing from that law",
    "entrywise": "comparing entries",
    "extremum": "a finite set has a greatest and a least member",
    "induction": "induction",
    "infimum": "the definition of an infimum",
    "logic": "the lines above",
    "marginal": "summing out a variable",
    "mean_value": "the mean value theorem",
    "monotone": "logarithms and powers keep order",
    "nonneg": "the signs of the terms",
    "rounding": "rounding to an integer",
    "supremum": "the definition of a supremum",
    "taking": "taking",
    "termwise": "a sum of non-negative terms is at least each term",
    "total": "the masses sum to 1",
}
# These are common words, so a line or a clause may have the same name, and is then what the name means.
YIELDING = frozenset({"choice", "distribute", "drawing", "entrywise", "infimum", "supremum", "taking"})
# Reasons that ask for less than the kernel, with the level that each can reach.
WEAKER = {"sampling": "sampled", "argument": "argued"}
_ECHOED = 200  # characters of a faulty line

# For a defined name, or a declared function with a bar: how many arguments follow the bar, and how many are subscripts.
Signatures = Mapping[str | Node, tuple[int, int]]


class NotationError(ValueError):
    """Text that cannot be read as a proof. `column` counts from 1 in `text`, and is 0 when unknown."""

    def __init__(self, message: str, line: int = 0, column: int = 0, text: str = "") -> None:
        message = re.sub(rf"\S{{{_ECHOED},}}", lambda word: word[0][:40] + "…", message)
        super().__init__(message)
        self.message, self.line, self.column, self.text = message, line, column, text
        self.file = ""  # set when the fault is in a page of the library

    def __reduce__(self) -> tuple[type, tuple[str, int, int, str], dict[str, str]]:
        return NotationError, (self.message, self.line, self.column, self.text), {"file": self.file}

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        start = max(self.column - _ECHOED // 2, 0) if len(self.text) > _ECHOED else 0
        before, after = "…" * bool(start), "…" * (len(self.text) > start + _ECHOED)
        echo = f"\n    {before}{self.text[start : start + _ECHOED]}{after}"
        pointer = f"\n    {' ' * (len(before) + self.column - start - 1)}^" if self.column else ""
        return place + self.message + (echo + pointer if self.text else "")


@dataclass(frozen=True)
class Sequent:
    """For all values of the names that it mentions, if the hypotheses hold then so does the claim."""

    hypotheses: tuple[Node, ...]
    claim: Node

    def first_natural(self, declared: Iterable[Node]) -> Node | None:
        """The first of the declared natural numbers that it speaks of: what a strong induction is on."""
        free = frozenset().union(*(tree.free for tree in (*self.hypotheses, self.claim)))
        return next(
            (name for name in declared if name in free and name.op == "var" and name.args[0].op in NATURAL), None
        )


@dataclass(frozen=True)
class Reason:
    kind: str  # "rule", "fact" (a named line of this proof) or "result" (a `show`, here or on another page)
    name: str  # the rule, the line's name (empty for the line before, after `hence`), or the slug
    clause: str = ""  # the name of one `show` of the result; empty for any of them
    arguments: tuple[tuple[Node, Node], ...] = ()  # (var, symbol or alphabet of the cited statement, its value)


UNSAID = Reason("fact", "no reason")  # of a step without `by`; no line has this name, so the kernel refuses the step
UNLABELLED = "hypothesis "  # with a number, it names a hypothesis that has no name


@dataclass(frozen=True)
class Line:
    """One line of a proof block.

    kind      formula                              names
    let       for a table: tuple of rows, each a   the vars and symbols declared; for a table, the "defined" forms;
              tuple (value, ..., mass)             for `index`, vars, with `note` "index"
    define    the "defined" form, whose meaning    its parameters; `note` is its template, if it has one
              is the right side
    assume, show, suppose, case, have    a proposition; a `show` with reasons is also its own proof
    fix       -                                    the new vars
    obtain    what the new vars satisfy            the new vars
    start     a chain's first term
    step      a comparison; its left side is the previous line's right side
    proof (`name` is a show's), end, separately    -
    """

    kind: str
    number: int  # in the file, from 1
    block: int  # which `proof` fence of the file, from 0
    name: str = ""  # a line without a label gets none
    formula: Node | None = None
    names: tuple[Node, ...] = ()
    reasons: tuple[Reason, ...] = ()
    note: str = ""  # the author's words after the reasons
    depth: int = 0  # how many fix, suppose and case scopes are open round it
    folded: bool = False  # bookkeeping, which a page shows under the step that it supports
    sequent: Sequent | None = None  # what the line asserts: set for show, step, have and obtain

    @property
    def level(self) -> str:
        """The evidence that the line's reasons ask for."""
        asked = [WEAKER[r.name] for r in self.reasons if r.kind == "rule" and r.name in WEAKER]
        return min(asked, key=LEVELS.index, default="symbolic")


@dataclass(frozen=True)
class Help:
    """What a helper proposes for a line that does not stand alone. The kernel checks all of it."""

    lemmas: tuple[Line, ...] = ()  # `have` lines to put before it
    reasons: tuple[Reason, ...] | None = None  # to take the place of its own, which may name the lemmas


@dataclass
class Result:
    """A theorem, counter-example, definition or outside fact: its header and all the lines under it."""

    slug: str
    kind: str
    number: int
    lines: list[Line] = field(default_factory=list)
    # Results cited, and pages whose definitions it uses. The checker's help adds to them, and it is the same result.
    cites: set[str] = field(default_factory=set, compare=False)
    templates: dict[str, str] = field(default_factory=dict)  # how each defined name that it uses is written
    signatures: dict[str | Node, tuple[int, int]] = field(default_factory=dict)  # see Signatures

    @property
    def shows(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "show"]

    @property
    def steps(self) -> list[Line]:
        """The inferences, in the order of the file; `printers.folding` numbers them for a reader."""
        return [line for line in self.lines if line.reasons]

    def citing_line(self, slug: str) -> int:
        """The first line that cites a result by name or, if none does, the header."""
        citing = (line for line in self.steps if any((r.kind, r.name) == ("result", slug) for r in line.reasons))
        return next((line.number for line in citing), self.number)


@dataclass(frozen=True)
class Sampling:
    """What evaluating a sequent on generated inputs found."""

    accepted: int = 0  # inputs that met the hypotheses and on which the claim was evaluated
    method: str = ""  # in words: which sizes and what tolerance, or why nothing could be sampled
    counterexample: str = ""  # a small input on which the claim fails or has no value, with both sides
    seems_false: bool = False  # it failed on an input that met the hypotheses as far as they could be tried


@dataclass(frozen=True)
class Verdict:
    problem: str = ""  # empty when the line stands; several lines of plain text otherwise
    sampling: Sampling = Sampling()
    helped: tuple[Help, ...] = ()  # what the kernel accepted from a helper, and checked, for this line


UNMET = "no sampled input met the hypotheses; if nothing can meet them, the claim says nothing"


@dataclass(frozen=True)
class Footing:
    """What a clause stands on."""

    level: str  # the weakest of its proof and of all that this rests on, or "failed"
    outside: frozenset[str] = frozenset()  # the slugs of the outside facts among those


@dataclass
class Report:
    result: Result
    verdicts: dict[int, Verdict]  # by line number: every step and show, and any other line at fault or helped
    evidence: str  # the weakest level of the result and of all it rests on; "failed" if any of that fails
    below: dict[str, str] = field(default_factory=dict)  # the evidence of the clauses that it cites, by result
    unmet: tuple[int, ...] = ()  # the `show` lines whose hypotheses no sampled input met
    footings: dict[int, Footing] = field(default_factory=dict)  # by the line number of each `show`

    @property
    def problems(self) -> dict[int, str]:
        return {number: v.problem for number, v in sorted(self.verdicts.items()) if v.problem}

    @property
    def counts(self) -> dict[str, int]:
        standing = [step.level for step in self.result.steps if step.number not in self.problems]
        return {level: standing.count(level) for level in reversed(LEVELS)}
