"""Inputs worth jumping to, found with the sampler: typical, tight, with a zero, with a hypothesis broken."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import islice, pairwise, permutations
from operator import or_
from typing import NamedTuple

import numpy as np

from reference_impl.proofs.printers import tex
from reference_impl.proofs.sampling.batches import Setting, batch, forget_batches
from reference_impl.proofs.sampling.costs import blocks_in
from reference_impl.proofs.sampling.doubts import SPOILT
from reference_impl.proofs.sampling.draws import Plan
from reference_impl.proofs.sampling.evaluate import real, truth
from reference_impl.proofs.sampling.numerics import Array, Unknown
from reference_impl.proofs.sampling.truth import FALSE, LIKELY, UNKNOWN
from reference_impl.proofs.sampling.world import CONTINUOUS, World, parameters, values_of
from reference_impl.proofs.tree import MASS, OUTCOMES, TRUE, Node, closure, conjunction, meaning, node
from scripts.pages.live.model import Experiment
from scripts.pages.live.rows import Row
from scripts.pages.live.state import State, neighbours, state_of, world_of
from scripts.pages.translation.later import later

JUDGED, SHORTLIST = 96, 12  # inputs whose lines are evaluated, and those that are then written out
GLANCE = 200  # inputs among which a special case is first sought
TURNS = 6  # batches in which to look for a typical input
WEIGHTS = ((5, 3, 2, 6), (1, 2, 1, 4), (1, 3, 6, 2), (7, 1, 2, 5))
LINKS = (((5, 1, 2), (2, 7, 1), (1, 2, 6)), ((4, 2, 1), (1, 4, 1), (2, 1, 3)))
INFINITY = node("const", name="inf")
Test = Callable[[World], Array]


@dataclass(frozen=True)
class Preset:
    kind: str  # "typical", "tight", "case", "zero" or "broken"
    label: str  # which may hold $maths$
    state: State


class _Source(NamedTuple):
    """The inputs of one batch that meet its hypotheses, and not `unmet`."""

    setting: Setting
    plan: Plan
    turn: int = 0
    unmet: Node | None = None


@np.errstate(all="ignore")
def presets(experiment: Experiment, tags: Mapping[int, str]) -> list[Preset]:
    """`tags` are how a reader knows the hypotheses and clauses, by line number. Empty if nothing is found."""
    forget_batches()  # another panel's are large, and of no use here
    search = _Search(experiment)
    hypotheses = experiment.hypotheses
    varied = next(filter(None, (search.typical(_varied, turn) for turn in range(TURNS))), None)
    typical = varied or search.typical(None, 0)
    if typical is None:
        return []
    found = [Preset("typical", later("Typical" if varied else "A trivial case"), typical)]

    def offer(kind: str, label: str, state: State | None) -> None:
        if state is not None and all(state != other.state for other in found):
            found.append(Preset(kind, label, state))

    shows = [row for row in experiment.rows if row.line.kind == "show" and row.claim]
    for kind, label, wish, goal in list(_special_cases(shows, tags))[:3]:
        if not _holds(goal, search.world(typical)).all():
            offer(kind, label, search.special(hypotheses, wish, partial(_holds, goal)))
    for row in [row for row in experiment.rows if row.line.kind == "show" and row.eventually and row.guards][:3]:
        premise = closure("exists", row.indices, conjunction(list(row.guards)))
        if not _holds(premise, search.world(typical)).all():
            label = later("The case of {clause}", clause=tags[row.line.number] or later("the theorem"))
            offer("case", label, search.special(hypotheses, premise, partial(_holds, premise)))
    offer("zero", later("A zero"), search.with_zero())
    assumptions = [row for row in experiment.rows if row.line.kind == "assume" and row.claim]
    for row in assumptions[:4]:
        offer("broken", later("Break {hypothesis}", hypothesis=tags[row.line.number]), search.breaking(row.closed))
    if not any(preset.kind == "broken" for preset in found):
        for label, state in _outside_declarations(experiment, typical):
            if search.fails(world_of(experiment, state)).all():
                offer("broken", label, state)
                break
    return found


def _holds(claim: Node, world: World) -> Array:
    """Where the claim is seen to hold: nowhere, if it is too large to evaluate."""
    with suppress(Unknown):
        return np.broadcast_to(truth(claim, world.top) >= LIKELY, world.size)
    return np.zeros(world.size, bool)


def _meets(hypotheses: tuple[Node, ...], world: World) -> bool:
    return all((truth(claim, world.top) >= UNKNOWN).all() for claim in hypotheses)


def _varied(world: World) -> Array:
    """Where no alphabet has only one letter."""
    varied = np.ones(world.size, bool)
    for alphabet in world.alphabets.values():
        varied &= alphabet.live.sum(0) > 1
    return varied


def _round_weights(key: str, cells: list[tuple[int, ...]], turn: int) -> Iterator[State]:
    """Small weights for a pmf. With several indices they make a Markov chain, in each order in turn."""

    def weight(cell: Sequence[int]) -> int:
        links = [LINKS[(turn + k) % 2][a % 3][b % 3] for k, (a, b) in enumerate(pairwise(cell))]
        return math.prod(links) if links else WEIGHTS[turn % len(WEIGHTS)][(cell[0] - 1) % 4]

    for order in islice(permutations(range(len(cells[0]))), 24):
        yield {".".join([key, *map(str, cell)]): str(weight([cell[k] for k in order])) for cell in cells}


def _rounder(experiment: Experiment, state: State) -> list[list[State]]:
    """For each pmf, the weights that might take the place of its own."""
    pmfs = [k for name, k in experiment.keys.items() if name.args and name.args[0].op == "pmf" and not blocks_in(name)]
    cells = [[tuple(map(int, cell.split(".")[1:])) for cell in state if cell.startswith(f"{key}.")] for key in pmfs]
    return [[*_round_weights(key, cells[turn], turn)] for turn, key in enumerate(pmfs)]


def _special_cases(shows: list[Row], tags: Mapping[int, str]) -> Iterator[tuple[str, str, Node, Node]]:
    """Each case that the clauses single out: its kind and label, what to aim at, and what must hold."""
    cases = []
    for row in shows:
        claim = meaning(row.closed)
        premises: list[Node] = []
        while claim.op == "implies":
            claim, premises = meaning(claim.args[1]), [*premises, claim.args[0]]
        if claim.op == "iff":
            left, tag = meaning(claim.args[0]), tags[row.line.number]
            infinite, tight = INFINITY in left.args, left.op == "eq" and INFINITY not in left.args
            label = later("Infinite" if infinite else "Equality" if tight else "Both sides true")
            wish = conjunction([*premises, claim.args[1]])
            cases.append(("tight" if tight else "case", label, tag, wish, node("and", wish, claim.args[0])))
    if not any(kind == "tight" for kind, *_ in cases):
        for row in shows:
            for place, relation in enumerate(row.relations):
                if relation in ("le", "ge"):
                    tie = closure("all", row.indices, node("eq", *row.terms[place : place + 2]))
                    cases.append(("tight", later("Equality"), tags[row.line.number], tie, tie))
    for kind, label, tag, wish, goal in cases:
        several = sum(other[1] == label for other in cases) > 1
        yield (
            kind,
            later("{case} in {clause}", case=label, clause=tag)
            if tag and (several or label.startswith("Both"))
            else label,
            wish,
            goal,
        )


def _outside_declarations(experiment: Experiment, typical: State) -> Iterator[tuple[str, State]]:
    """A declaration is a hypothesis too: that masses total 1, or that a number is positive."""
    for name, key in reversed(experiment.keys.items()):
        letter = f"${tex.name(name.name).strip()}$"
        if name != MASS and name.op == "symbol" and name.args[0].op == "pmf" and len(parameters(name)) == 1:
            for total in ("2", "1/2"):
                yield later("Let {pmf} total {total}", pmf=letter, total=total), typical | {f"{key}.total": total}
        elif name.op == "var" and name.args[0].op in ("positive", "nonneg"):
            yield later("Make {number} negative", number=letter), typical | {key: "-1"}


class _Search:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._worlds: dict[tuple[tuple[str, str], ...], World] = {}
        self._pools: dict[_Source, World | None] = {}
        self.asserted = [row for row in experiment.rows if row.claim and row.line.kind != "assume" and row.is_searched]
        self.clauses = [row for row in self.asserted if row.line.kind == "show"]

    def world(self, state: State) -> World:
        """One world for each state, so that no line is evaluated on it twice."""
        if (key := tuple(state.items())) not in self._worlds:
            self._worlds[key] = world_of(self.experiment, state)
        return self._worlds[key]

    def fails(self, world: World, *, strictly: bool = False, clauses: bool = False) -> Array:
        """Where a line is false or, unless `strictly`, has no value. An undefined supposition is excused."""
        failing = np.zeros(world.size, bool)
        for row in self.clauses if clauses else self.asserted:
            with suppress(Unknown):
                holds = truth(row.closed, world.top)
                failing |= holds == FALSE if row.guards or strictly else holds <= FALSE
        return failing

    def typical(self, test: Test | None, turn: int) -> State | None:
        """A telling input, with small, unequal weights in each pmf whose hypotheses allow them."""
        experiment, hypotheses = self.experiment, self.experiment.hypotheses
        source = _Source(Setting(experiment.names, hypotheses), experiment.plan, turn)
        for state in self._candidates(source, test, self.asserted):
            options = _rounder(experiment, state)
            if self._serves(tidied := reduce(or_, (weights[0] for weights in options), state), hypotheses, test):
                return tidied
            if self._serves(state, hypotheses, test):
                for weights in options:
                    tidier = (state | each for each in weights)
                    state = next((each for each in tidier if self._serves(each, hypotheses, test)), state)
                return state
        return None

    def with_zero(self) -> State | None:
        experiment, hypotheses = self.experiment, self.experiment.hypotheses
        source = _Source(Setting(experiment.names, hypotheses), experiment.plan)
        states = self._candidates(source, None, self.clauses, zeros=True)
        return next((state for state in states if "0" in state.values() and self._serves(state, hypotheses)), None)

    def breaking(self, hypothesis: Node) -> State | None:
        """The other hypotheses hold, and for want of this one a clause is false or at least a step is."""
        others = tuple(other for other in self.experiment.hypotheses if other != hypothesis)

        def broken(world: World, strictly: bool, clauses: bool) -> Array:
            return (truth(hypothesis, world.top) <= FALSE) & self.fails(world, strictly=strictly, clauses=clauses)

        tests = (partial(broken, strictly=s, clauses=c) for s, c in ((True, True), (False, True), (False, False)))
        return next(filter(None, (self.special(others, None, test, hypothesis) for test in tests)), None)

    def special(
        self, hypotheses: tuple[Node, ...], wish: Node | None, test: Test, unmet: Node | None = None
    ) -> State | None:
        """An input that passes the test. Most are found at a glance, and the rest in a whole batch."""
        setting, whole = Setting(self.experiment.names, hypotheses, (wish,) if wish else ()), self.experiment.plan
        for plan in (replace(whole, rows=GLANCE), whole) if whole.rows >= 2 * GLANCE else (whole,):
            for state in self._candidates(_Source(setting, plan, unmet=unmet), test, self.clauses):
                if self._serves(state, hypotheses, test):
                    return state
        return None

    def _candidates(self, source: _Source, test: Test | None, rows: list[Row], zeros: bool = False) -> list[State]:
        """A few inputs that pass the test: first those that are most telling in these rows, and most easily typed."""
        try:
            if (pool := self._pool(source)) is None:
                return []
            has_zero = self._has_zero(pool)
            merit = self._fullness(pool) - 3 * (has_zero != zeros)
            draws = np.flatnonzero((test(pool) if test else True) & (has_zero | (not zeros)))
            if not len(draws := draws[_highest(merit[draws], JUDGED)]):
                return []
            world = pool.rows_of(draws)
            merit = merit[draws] + self._interest(world, rows)
            states = [(merit[draw], state_of(self.experiment, world, draw)) for draw in _highest(merit, SHORTLIST)]
        except (Unknown, OverflowError):
            return []
        return [state for _, state in sorted(states, key=lambda pair: _ugliness(pair[1]) - pair[0])]

    def _pool(self, source: _Source) -> World | None:
        if source not in self._pools:
            found = batch(source.setting, source.plan, source.turn)
            found.world.work, wanted = 0, found.standing >= UNKNOWN
            if source.unmet and found.met:
                wanted &= truth(source.unmet, found.world.top) <= FALSE
            self._pools[source] = found.world.rows_of(np.flatnonzero(wanted)) if wanted.any() else None
            found.world.forget()
        if pool := self._pools[source]:
            pool.work = 0
        return pool

    def _serves(self, state: State, hypotheses: tuple[Node, ...], test: Test | None = None) -> bool:
        """Rounding, or a shorter period, may have spoilt what the sampler found."""
        with suppress(Unknown, OverflowError):
            return all(self._passes(each, hypotheses, test) for each in (state, *neighbours(state)))
        return False

    def _passes(self, state: State, hypotheses: tuple[Node, ...], test: Test | None) -> bool:
        world = self.world(state)
        if not (_meets(hypotheses, world) and (test is None or test(world).all())):
            return False
        # A hypothesis that is tried at only some points can seem to hold when it does not.
        return hypotheses != self.experiment.hypotheses or not self.fails(world).any()

    def _has_zero(self, world: World) -> Array:
        """Whether some mass, or some number that may be 0 but not less, is 0."""
        zero = np.zeros(world.size, bool)
        for name in self.experiment.keys:
            if name == MASS and self.experiment.grid:
                zero |= (world.tables[MASS] == 0).any(0)
            elif name.op != "alphabet" and values_of(name).op == "nonneg":
                empty = world.tables[name] == 0
                for axis, parameter in enumerate(parameters(name)):
                    if parameter.args[0] in world.alphabets:
                        live = world.alphabets[parameter.args[0]].live
                        empty = empty & np.expand_dims(live, [k for k in range(empty.ndim - 1) if k != axis])
                zero |= empty.any(tuple(range(empty.ndim - 1)))
        return zero

    @cached_property
    def _showcases(self) -> list[Node]:
        """What is best seen to hold: each clause's premises, and what it says exists."""
        found = []
        for row in self.experiment.rows:
            if row.line.kind == "show" and not row.indices and (row.claim or row.eventually):
                claim, premises = meaning(row.claim or TRUE), list(row.guards)
                while claim.op == "implies":
                    claim, premises = meaning(claim.args[1]), [*premises, claim.args[0]]
                found += [conjunction(premises)] * bool(premises) + [claim] * (claim.op == "exists")
        return found

    def _fullness(self, world: World) -> Array:
        """The merit that shows without evaluating any line: full alphabets, and several terms."""
        merit = np.zeros(world.size)
        for name, alphabet in world.alphabets.items():
            size = alphabet.live.sum(0)
            merit += 0 if name == OUTCOMES and self.experiment.grid else 3 * np.minimum(size, 4) + 6 * (size > 1)
        for name in self.experiment.names.ends:
            if name.op == "var" and name.args[0].op not in CONTINUOUS:
                merit += 3 * np.minimum(world.tables[name], 3)
        for name in self.experiment.keys:  # 0 is a special case, at which terms tie
            if name.op == "var" and name.args[0].op == "real":
                merit += world.tables[name] != 0
        if any(row.eventually for row in self.experiment.rows):  # rates and tolerances are best seen small
            for name in self.experiment.keys:
                if name.op == "var" and name.args[0].op in CONTINUOUS:
                    merit += 4 * ((world.tables[name] >= 0.1) & (world.tables[name] < 1))
        for name in self.experiment.keys:  # and a code by several different words
            if name.op == "symbol" and values_of(name).op == "strings":
                merit += (world.maps.length(world.tables[name]).reshape(-1, world.size) > 0).all(0) * 2
        return merit

    def _interest(self, world: World, rows: list[Row]) -> Array:
        """The merit of premises that hold, and of lines whose values are finite and say something."""
        merit = np.zeros(world.size)
        for claim in self._showcases:
            merit += 6 * _holds(claim, world) / len(self._showcases)
        world.doubt = None
        plain = [row for row in rows if row.terms and not row.indices][:12]
        for row in plain:
            with suppress(Unknown):
                left, right = (real(term, world.top) for term in (row.terms[0], row.terms[-1]))
                telling = (abs(left - right) > 0.05) * 1.0 + (abs(left) > 0.05) + np.isfinite(left + right)
                merit += 4 * (telling + (abs(left - left.round()) > 1e-9) / 2) / len(plain)
        return merit if world.doubt is None else merit - 20 * (world.doubt == SPOILT)


def _highest(merit: Array, count: int) -> Array:
    return np.argsort(-merit, kind="stable")[:count]


def _ugliness(state: State) -> float:
    return 2 * sum(len(text) - 1 for text in state.values()) / len(state) - min(len(set(state.values())), 5) / 4
