"""What a reader can change in a result, and what is then evaluated on each of its lines."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from reference_impl.proofs.document import Line, Result
from reference_impl.proofs.sampling.batches import names_in
from reference_impl.proofs.sampling.costs import blocks_in, cost
from reference_impl.proofs.sampling.curves import vouched
from reference_impl.proofs.sampling.derivative import derivative
from reference_impl.proofs.sampling.draws import Names, Plan
from reference_impl.proofs.sampling.limits import equivalent_claim, unwrapped
from reference_impl.proofs.sampling.numerics import Floats, Unknown
from reference_impl.proofs.sampling.periods import over_one_period
from reference_impl.proofs.sampling.world import World, is_curve, is_random, parameters, values_of
from reference_impl.proofs.tree import (
    MASS,
    OUTCOMES,
    Node,
    constant,
    meaning,
    node,
)
from scripts.pages.live.rows import Row, can_edit, rows_of

MOST_CELLS = 32  # in a joint table; beyond it, the reader edits a list of outcomes
DRAWS = 800
BLOCK_SIZES = ((4, 3), (3, 3), (2, 3), (2, 2))  # letters and length, dearest first
PAGE_CELLS, SEARCH_CELLS = 60_000, 2_000_000  # to spend on one input in the page, and on a batch here
ENOUGH = 0.04  # the share of a batch that must meet the hypotheses, since only the best input is kept


@dataclass
class Experiment:
    """The lines of a result that speak of the same things: all of them, unless it says `separately`."""

    rows: list[Row]

    @cached_property
    def hypotheses(self) -> tuple[Node, ...]:
        return tuple(row.closed for row in self.rows if row.line.kind == "assume" and row.claim)

    @cached_property
    def names(self) -> Names:
        names = names_in(tuple(row.closed for row in self.rows), self.hypotheses)
        if any(blocks_in(row.closed) for row in self.rows):  # blocks must stay short
            return replace(names, landmarks=tuple(mark for mark in names.landmarks if mark < 2))
        return names

    @cached_property
    def variables(self) -> list[Node]:
        return sorted(filter(is_random, self.names.ordered), key=lambda name: name.name)

    @cached_property
    def grid(self) -> tuple[int, int] | None:
        """The letters to a variable and the length of a sequence, if the joint law fits one table."""
        for letters, length in ((3, 3), (2, 3), (2, 2)):
            sizes = [_size(values_of(v), letters) ** length ** (len(parameters(v)) - 1) for v in self.variables]
            if sizes and math.prod(sizes) <= (9 if letters == 3 else MOST_CELLS if length == 2 else 16):
                return letters, length
        return None

    @property
    def period(self) -> int:
        """After how many terms a sequence repeats."""
        return self.grid[1] if self.grid else 4

    @cached_property
    def plan(self) -> Plan:
        if not self.grid and any(blocks_in(row.closed) for row in self.rows):
            formulas = node("tuple", *(row.closed for row in self.rows if row.is_searched))
            sizes = BLOCK_SIZES[2:] if any(row.glimpse for row in self.rows) else BLOCK_SIZES  # room for n to grow
            size = next((size for size in sizes if cost(formulas, *size) <= PAGE_CELLS), BLOCK_SIZES[-1])
            return Plan(min(max(SEARCH_CELLS // (1 + cost(formulas, *size)), 48), DRAWS // 2), *size, 6, share=ENOUGH)
        if not self.grid:
            return Plan(DRAWS, 3, 3, 6, share=ENOUGH)
        letters = max(self.grid[0], *(int(_size(values_of(v), 0)) for v in self.variables))
        count = sum(self.period ** (len(parameters(v)) - 1) for v in self.variables)
        return Plan(DRAWS, self.grid[0], self.period, letters**count, letters, share=ENOUGH)

    @cached_property
    def keys(self) -> dict[Node, str]:
        """What each input is called in a state, and so in the page's address."""
        keys: dict[Node, str] = {}
        for name in self.names.ordered:
            if not (self.grid and (name == OUTCOMES or is_random(name))):
                key = {OUTCOMES: "outcomes", MASS: "mass"}.get(name, name.name)
                key = f"size-{key}" if name.op == "alphabet" else key
                keys[name] = key + "_" * sum(other.rstrip("_") == key for other in keys.values())
        return keys

    @property
    def editable(self) -> bool:
        names = self.names.ordered
        clauses = [row for row in self.rows if row.line.kind == "show" and not _in_words(row.closed)]
        return bool(names) and all(map(can_edit, names)) and any(row.closed.free for row in clauses)


def _in_words(claim: Node) -> bool:
    return any(part.op == "words" for part in claim.walk())


def _size(domain: Node, letters: int) -> float:
    ends = [constant(end) for end in domain.args] if domain.op == "range" else [None]
    match ends:
        case [low, high] if low is not None and high is not None:
            return int(high - low) + 1
    return letters if domain.op == "alphabet" else math.inf


def experiments(result: Result) -> list[Experiment]:
    parts: list[list[Line]] = [[]]
    homes: dict[str, list[Line]] = {}  # the part in which each clause was stated
    current = stating = parts[0]
    for line in result.lines:
        if line.kind == "separately":
            parts.append([])
            stating = parts[-1]
        elif line.kind == "assume" and line.formula and _in_words(line.formula):
            stating = []  # no input can be tested against it, so what rests on it is left out
        if line.kind in ("separately", "let", "assume", "show"):
            current = stating
        if line.kind == "show":
            homes[line.name] = current
        current = homes[line.name] if line.kind == "proof" else current
        current.append(line)
    found = [Experiment(rows_of(lines)) for lines in parts]
    return [experiment for experiment in found if experiment.editable]


def _convexity(claim: Node) -> tuple[str, Node] | None:
    """A curve whose being "convex", or else "strictly_convex", is enough for the sampler to vouch for the claim."""
    curves = [name for name in claim.free if name.op == "symbol" and is_curve(name)]
    for curve, (kind, bend) in product(curves, [("convex", 0.0), ("strictly_convex", 1.0)]):
        world = World(Floats(), 1)
        world.tables |= {other: np.array([[0], [0], [bend if other == curve else -1], [0], [0]]) for other in curves}
        if vouched(claim, world).all():
            return kind, curve
    return None


class Trees:
    """Formulas as JSON: one list of `[op, name, child, ...]`, in which a child is a place in the list."""

    def __init__(self, world: World) -> None:
        self.world = world  # any input will do: it says after how many terms each sequence repeats
        self.nodes: list[list[Any]] = []
        self._bound: set[Node] = set()  # functions that some binder runs over
        self._places: dict[Node, int] = {}

    def __call__(self, tree: Node) -> int:
        tree = unwrapped(tree)
        tree = (equivalent_claim(tree) or node("limit")) if tree.op == "form" else tree
        self._bound |= {index for index in tree.args if tree.op == "bind" and index.op == "symbol"}
        tree = over_one_period(tree, self.world, self._bound.__contains__) if tree.op in ("all", "exists") else tree
        if tree not in self._places:
            op, args = tree.op, tree.args
            if op == "diff":  # the page is given the slope, and need not differentiate
                bind, body = meaning(args[0]).args
                try:
                    args = (bind.args[0], args[1], body, derivative(body, bind.args[0]))
                except Unknown:
                    op, args = "words", ()
            children = [self(arg) for arg in args]
            if op == "all" and (convexity := _convexity(tree)):
                self.nodes.append([op, tree.name, *children])
                op, children = convexity[0], [len(self.nodes) - 1, self(convexity[1])]
            self._places[tree] = len(self.nodes)
            self.nodes.append([op, "" if op == "words" else tree.name, *children])
        return self._places[tree]
