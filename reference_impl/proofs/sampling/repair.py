"""Move drawn inputs towards a hypothesis, by assigning, rescaling, solving or reweighting.

Every hypothesis is evaluated afterwards, so a repair is trusted only to keep each name in its domain.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from reference_impl.proofs.sampling.binders import bind, enter
from reference_impl.proofs.sampling.costs import blocks_in
from reference_impl.proofs.sampling.domains import contains
from reference_impl.proofs.sampling.draws import normalised
from reference_impl.proofs.sampling.evaluate import entry, evaluate, labelling, real, truth
from reference_impl.proofs.sampling.limits import FORMS, equivalent_claim, unwrapped
from reference_impl.proofs.sampling.numerics import Array, TooLarge, Unknown
from reference_impl.proofs.sampling.reweight import (
    fit_probability,
    make_markov,
    over_outcomes,
    probability_parts,
)
from reference_impl.proofs.sampling.truth import FALSE, LIKELY, TRUE, UNKNOWN
from reference_impl.proofs.sampling.world import (
    CONTINUOUS,
    UNBOUNDED,
    Scope,
    World,
    is_curve,
    is_random,
    parameters,
    values_of,
)
from reference_impl.proofs.tree import MASS, WHOLE, ZERO, Node, components, meaning, node
from reference_impl.proofs.tree import TRUE as ALWAYS

MIRRORED = {"eq": "eq", "le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}
MOST_REPAIRS = 200
Place = Callable[[], tuple[Scope, Array]]  # opens the scope afresh, since a repair outdates what scopes remember


class Repairs:
    def __init__(self, world: World) -> None:
        self.world, self.arithmetic, self.done = world, world.arithmetic, 0
        names = [*world.tables]
        # Changing a name that another's domain mentions could put the other outside it.
        self.fixed = {
            MASS,
            *filter(is_curve, names),
            *(inner for name in names for inner in name.free - {name}),
        }
        self.used: set[Node] = set()  # names in the equations met so far, which are best left alone

    def meet(self, goal: Node) -> None:
        self._meet(goal, lambda: (self.world.top, np.ones(self.world.size, bool)))

    def search(self, goal: Node, names: tuple[Node, ...], earlier: tuple[Node, ...]) -> None:
        """Where the goal fails and the earlier ones stand, try every value of some names, as `obtain` does."""
        world = self.world
        if not (names := tuple(name for name in names if name not in self.fixed)):
            return
        failing = world.valid
        for other in earlier:
            failing = failing & (truth(other, world.top) >= UNKNOWN)
        if not failing.any() or not len(rows := np.flatnonzero(failing & (truth(goal, world.top) < LIKELY))):
            return
        few = world.rows_of(rows)
        try:
            inside = enter(names, few.top)
            works = inside.live & (truth(goal, inside.scope) >= LIKELY)
        except Unknown:
            return
        finally:
            few.forget()
        world.work += few.work
        works = np.broadcast_to(works, (*works.shape[:-1], few.size))
        # Which of those that work is taken must follow from the row's own choices, so that it can be replayed.
        luck = sum(alphabet.live.sum(0) for alphabet in few.alphabets.values())
        places: list[Array] = [*np.indices(works.shape, sparse=True)[:-1]]
        score = (1 + sum((at + luck) ** 2 * prime for at, prime in zip(places, (31, 17), strict=False)) % 13) * works
        best = np.unravel_index(score.reshape(-1, few.size).argmax(0), works.shape[:-1])
        found, scope = np.zeros(world.size, bool), inside.scope
        found[rows] = works.any(inside.axes)
        among_few = rows.searchsorted(world.rows).clip(max=few.size - 1)
        for name, at in zip(names[::-1], best, strict=True):
            values = scope.values.reshape(len(scope.values), -1)
            fixed = world.top.fixing(name, values[at, few.rows % values.shape[1]][among_few])
            fixed.room, scope = scope.room, scope.parent or scope
            cells = enter(parameters(name), fixed)
            target = node("app", name, *parameters(name)) if name.op == "symbol" else name
            self._assign(target, evaluate(target, cells.scope), cells.scope, found & cells.live)

    def _meet(self, goal: Node, place: Place) -> None:
        self.done += 1
        if self.done > MOST_REPAIRS:
            return
        goal = unwrapped(goal, FORMS | {"function_of"})
        try:
            self._dispatch(goal, place)
        except TooLarge:
            raise
        except Unknown:
            return

    def _dispatch(self, goal: Node, place: Place) -> None:
        match goal.op:
            case "form" if goal.name in FORMS:
                self._meet(equivalent_claim(goal) or ALWAYS, place)
            case "form":
                self._function_of(goal.args[1], goal.args[2], place)
            case "and":
                for part in sorted(goal.args, key=urgency):
                    self._meet(part, place)
            case "implies":
                self._meet(goal.args[1], _where(goal.args[0], TRUE, place))
            case "or":
                self._meet(goal.args[-1], _where(goal, FALSE, place))
            case "all":
                self._all(goal.args[0].args, goal.args[1], place)
            case "markov":
                self._markov(goal.args[1:], place)
            case "eq":
                self._equation(goal, place)
                self.used |= goal.free
            case "le" | "ge" | "lt" | "gt":
                self._clamp(goal, place)

    def _all(self, indices: tuple[Node, ...], body: Node, place: Place) -> None:
        """The law changes for one member of a family at a time; a table, for all its indices at once."""
        if not indices:
            return self._meet(body, place)
        while unwrapped(body).op == "all" and body.name != "function_of":
            indices, body = indices + meaning(body).args[0].args, meaning(body).args[1]
        if any(index.op == "symbol" or (index.args[0].op in UNBOUNDED and blocks_in(body)) for index in indices):
            return None
        indices = tuple(
            sorted(indices, key=lambda index: index.args[0].op not in WHOLE or len(index.free & {*indices}) > 1)
        )
        index, scope = indices[0], place()[0]
        if index.args[0].op in WHOLE and MASS in body.free and scope.ndim == 1:
            inner = bind(index, scope)
            for value, live in [*zip(inner.values, inner.live, strict=True)][:MOST_REPAIRS]:
                self._all(indices[1:], body, _at(index, value, live, place))
        elif index.args[0].op not in CONTINUOUS:
            self._all(indices[1:], body, _inside(index, place))
        return None

    def _markov(self, groups: tuple[Node, ...], place: Place) -> None:
        scope, live = place()
        if scope.ndim == 1 and MASS in self.world.tables and all(map(over_outcomes, groups)):
            make_markov(groups, scope, live)

    def _function_of(self, result: Node, argument: Node, place: Place) -> None:
        """Give the result, at each outcome, its value at the first outcome that has the same argument."""
        outcome, body = meaning(result).args[0].args[0], meaning(result).args[1]
        for item in filter(self._is_target, map(meaning, components(body))):
            scope, live = place()
            inner, label = bind(outcome, scope), labelling(argument, scope)
            values, label = np.broadcast_arrays(real(item, inner), label)
            self.world.spend(label.size * len(label))
            self._assign(item, np.take_along_axis(values, (label == label[:, None]).argmax(0), 0), inner, live)

    def _equation(self, goal: Node, place: Place) -> None:
        scope, live = place()

        def failing() -> Array:
            return live & (truth(goal, scope) != TRUE)

        sides = [tuple(map(meaning, pair)) for pair in (goal.args, goal.args[::-1])]
        for side, other in sides:
            if other == ZERO and side.op == "I":
                return self._markov((side.args[1], side.args[3], side.args[2]), place)
            if other == ZERO and side.op == "H":
                return self._function_of(side.args[1], side.args[2], place)
            if other == ZERO and side.op == "divergence":
                return self._same_pmf(side, place)
        targets = [
            (side, other) for side, other in sides if self._is_target(side, scope) and _name(side) not in other.free
        ]
        targets.sort(key=lambda pair: (_name(pair[0]) in self.used, -len(pair[0].args) * (pair[0].op == "app")))
        if not (targets and targets[0][0].op == "var" and targets[0][0] not in self.used and scope.ndim == 1):
            for side, other in sides:
                if parts := probability_parts(side):
                    return fit_probability(*parts, other, scope, live)
        if targets and (_name(targets[0][0]) not in self.used or not self._unknowns(goal, scope)):
            return self._assign(targets[0][0], real(targets[0][1], scope), scope, failing())
        for side, other in sides:
            if side.op == "sum" and self._rescale(side, other, scope, failing):
                return None
        if unknowns := self._unknowns(goal, scope):
            with self.arithmetic.converging():
                self._solve(unknowns[0], node("sub", *goal.args), place)
            if self.arithmetic.precise:  # what was worked out meanwhile was held to another tolerance
                self.world.forget()
            return self._round_off(_name(unknowns[0]))
        for side, other in sides:  # such as a(i + 1) = 2 a(i), or P(i) = P(1)
            if self._is_target(side, scope):
                return self._assign(side, real(other, scope), scope, failing())
        return None

    def _round_off(self, name: Node) -> None:
        """An iteration approaches a root at 0 without reaching it, and may wander off altogether."""
        table, world = self.world.tables[name], self.world
        table = np.where(abs(table) < self.arithmetic.tolerance**0.75, self.arithmetic.zero, table)
        usable = contains(values_of(name), table, world.top) & (abs(table) < 10**9)
        world.valid &= usable.reshape(-1, world.size).all(0)
        world.store(name, table)

    def _same_pmf(self, divergence: Node, place: Place) -> None:
        (indices, p), (others, q) = (meaning(function).args for function in divergence.args)
        if indices == others:
            self._all(indices.args, node("eq", p, q), place)

    def _is_target(self, tree: Node, scope: Scope | None = None) -> bool:
        if tree.op == "var":
            return scope is not None and scope.home(tree).parent is None and tree not in self.fixed
        return tree.op == "app" and tree.args[0] not in self.fixed

    def _unknowns(self, goal: Node, scope: Scope) -> list[Node]:
        """Real numbers and function values in an equation that no earlier equation mentions."""
        found = [
            term
            for term in _terms(goal)
            if self._is_target(term, scope)
            and _name(term) not in self.used
            and _name(term).args[0].op in CONTINUOUS
            and scope.home(term) is scope.home(goal)
        ]
        shifted = [name for name in goal.free - self.used - self.fixed if name.op == "symbol"]
        return found + sorted((name for name in shifted if name.args[0].op == "real" and scope.ndim == 1), key=repr)

    def _rescale(self, total: Node, wanted: Node, scope: Scope, failing: Callable[[], Array]) -> bool:
        """Scale a function that is a factor of each term, so that the sum is as wanted."""
        factors = [term for term in _factors(total.args[2]) if self._is_target(term)]
        factors = [term for term in factors if term.args[0].args[0].op in CONTINUOUS]
        factors = [term for term in factors if term.args[0] not in self.used and term.args[0] not in wanted.free]
        if not factors or wanted == ZERO or is_random(factors[0].args[0]) or wanted.op == "sum":
            return False
        live, ratio = failing(), self.arithmetic.div(real(wanted, scope), real(total, scope))
        for index in total.args[0].args:
            scope = bind(index, scope)
            live = live & scope.live
        self._assign(factors[0], self.arithmetic.mul(real(factors[0], scope), ratio), scope, live)
        return True

    def _solve(self, unknown: Node, residual: Node, place: Place) -> None:
        """The secant method, on a number, a function's values, or a shift of a whole function."""
        arithmetic, scope = self.arithmetic, place()[0]
        last, move = real(residual, scope), arithmetic.one / 8
        for _ in range(24 if arithmetic.precise else 12):
            scope, live = place()
            live = live & (last != 0) & (last == last) & (move == move)
            if not live.any():
                return
            if unknown.op == "symbol":
                self.world.store(unknown, self.world.tables[unknown] + np.where(live, move, arithmetic.zero))
            else:
                self._assign(unknown, arithmetic.add(real(unknown, scope), move), scope, live)
            now = real(residual, place()[0])
            last, move = now, move * arithmetic.div(now, arithmetic.sub(last, now))

    def _clamp(self, goal: Node, place: Place) -> None:
        """Bring a function's values inside a bound. A number that is outside one is simply drawn again."""
        scope, live = place()
        left, right = map(meaning, goal.args)
        for side, other, relation in ((left, right, goal.op), (right, left, MIRRORED[goal.op])):
            if side.op != "app" or not self._is_target(side) or side.args[0] in self.used:
                continue
            value, bound = real(side, scope), real(other, scope)
            if values_of(side.args[0]).op in WHOLE:
                inward = {"le": bound, "lt": self.arithmetic.ceil(bound) - 1, "ge": bound, "gt": bound + 1}[relation]
                wraps = relation in ("le", "lt") and values_of(side.args[0]).op == "natural"
                count = np.where(inward >= 0, self.arithmetic.floor(inward) + 1, self.arithmetic.one)
                value = value - count * self.arithmetic.floor(value / count) if wraps else inward
            else:  # reflected in the bound, and the nearer to it the farther it was
                gap = abs(self.arithmetic.sub(value, bound))
                step = gap / (gap + 1) if relation in ("le", "ge") else (gap + 1) / (gap + 2)
                scaled = bound * step if relation in ("le", "lt") else bound + step
                value = np.where((bound > 0) | (relation in ("ge", "gt")), scaled, bound - step)
            return self._assign(side, value, scope, live & (truth(goal, scope) == FALSE))
        return None

    def _assign(self, target: Node, value: Array, scope: Scope, live: Array) -> None:
        name, world = _name(target), self.world
        table, live = world.tables[name].copy(), live & contains(values_of(name), value, scope)
        index, valid, _ = entry(target, scope) if target.op == "app" else (world.rows, live, [])
        if table.dtype.kind == "i":
            value = self.arithmetic.whole(np.where(live, value, self.arithmetic.zero))[0]
        live, value, index = np.broadcast_arrays(live & valid, value, index)
        if live.any():
            table.reshape(-1)[index[live]] = value[live]
            world.store(name, normalised(name, table, world) if name.args[0].op == "pmf" else table)


def _name(target: Node) -> Node:
    return target.args[0] if target.op == "app" else target


def _terms(tree: Node) -> Iterator[Node]:
    """The numbers and function values in a formula, outside any binder."""
    tree = meaning(tree)
    if tree.op in ("var", "app"):
        yield tree
    elif not (tree.args and tree.args[0].op == "bind"):
        for arg in tree.args:
            yield from _terms(arg)


def _factors(tree: Node) -> list[Node]:
    tree = meaning(tree)
    return [factor for arg in tree.args for factor in _factors(arg)] if tree.op == "mul" else [tree]


@lru_cache(maxsize=4096)
def urgency(goal: Node) -> int:
    """Bounds come first, then equations between functions, then the law, then numbers that depend on it."""
    written = goal
    while (goal := meaning(goal)).op in ("all", "implies"):
        goal = goal.args[-1]
    if goal.op not in ("eq", "markov", "and") and written.name != "function_of":
        return 0
    if written.name == "function_of" or MASS not in goal.free:
        return 1
    return 3 if goal.op == "eq" and any(meaning(side).op == "var" for side in goal.args) else 2


def _where(condition: Node, wanted: np.int8, place: Place) -> Place:
    def opened() -> tuple[Scope, Array]:
        scope, live = place()
        return scope, live & (truth(condition, scope) == wanted)

    return opened


def _inside(index: Node, place: Place) -> Place:
    def opened() -> tuple[Scope, Array]:
        scope, live = place()
        inner = bind(index, scope)
        return inner, live & inner.live

    return opened


def _at(index: Node, value: Array, present: Array, place: Place) -> Place:
    def opened() -> tuple[Scope, Array]:
        scope, live = place()
        return scope.fixing(index, value), live & present

    return opened
