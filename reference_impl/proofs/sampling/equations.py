"""The last resort for equations that are tied together, such as moment conditions: Newton's method.

Every real value may move. Non-negative ones are scaled rather than shifted, so that they keep their signs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from reference_impl.proofs.sampling.binders import enter
from reference_impl.proofs.sampling.draws import normalised
from reference_impl.proofs.sampling.evaluate import real, truth
from reference_impl.proofs.sampling.numerics import Array, Floats, Unknown
from reference_impl.proofs.sampling.truth import TRUE
from reference_impl.proofs.sampling.world import CONTINUOUS, Scope, World, is_curve, values_of
from reference_impl.proofs.tree import MAPS, REAL, Node, domain_of, meaning

MOST_UNKNOWNS, MOST_STEPS, REFINEMENTS = 120, 16, 45
NUDGE, SOLVED = 1e-7, 1e-13


class Unrounded(Floats):
    tolerance = 0.0


def equations(goal: Node) -> Iterator[Node]:
    goal = meaning(goal)
    if goal.op == "all" and any(index.op == "symbol" for index in goal.args[0].args):
        return
    if (
        goal.op == "eq"
        and not any((domain_of(side) or REAL).op in MAPS for side in goal.args)
        and all(meaning(side).op != "tuple" for side in goal.args)
    ):
        yield goal
    for part in goal.args if goal.op == "and" else goal.args[1:] if goal.op in ("all", "implies") else ():
        yield from equations(part)


def _gaps(goal: Node, scope: Scope, live: Array) -> Iterator[Array]:
    """Left side less right side for each equation in the goal, with a row for each instance."""
    goal = meaning(goal)
    if not any(equations(goal)):
        return
    if goal.op == "eq":
        gap = np.where(live, real(goal.args[0], scope) - real(goal.args[1], scope), scope.arithmetic.zero)
        yield gap.reshape(-1, scope.world.size)
    elif goal.op == "all":
        inside = enter(goal.args[0].args, scope)
        yield from _gaps(goal.args[1], inside.scope, live & inside.live)
    elif goal.op == "implies":
        yield from _gaps(goal.args[1], scope, live & (truth(goal.args[0], scope) == TRUE))
    else:
        for part in goal.args:
            yield from _gaps(part, scope, live)


def _residual(goals: Sequence[Node], world: World) -> Array:
    try:
        return np.concatenate([gap for goal in goals for gap in _gaps(goal, world.top, np.ones(world.size, bool))])
    finally:
        world.forget()


def _movable(world: World) -> dict[Node, Array]:
    """The weights of each continuum, and the table of each real-valued name on which no domain depends."""
    fixed = {inner for name in world.tables for inner in name.free - {name}}
    names = [name for name in world.tables if values_of(name).op in CONTINUOUS and not is_curve(name)]
    weights = {name: each.weights for name, each in world.alphabets.items() if each.weights is not None}
    return weights | {name: world.tables[name] for name in names if name not in fixed}


def moved(start: World, shifts: Array, rows: Array, arithmetic: Floats) -> World:
    """Some rows of a world, with every movable value shifted: one column of shifts for each."""

    def chosen(array: Array) -> Array:
        return np.broadcast_to(array, (*array.shape[:-1], start.size)).take(rows, -1)

    world = start.rows_of(rows)
    world.arithmetic = arithmetic
    for name, table in _movable(start).items():
        count = table.size // start.size
        shift, shifts = shifts[:count].reshape(*table.shape[:-1], -1), shifts[count:]
        if name.op == "continuum":
            world.alphabets[name].weights = chosen(table) * arithmetic.exp(shift)
        elif values_of(name).op == "real":
            value = chosen(table) + shift
            world.store(name, np.where(abs(value) < 10 * arithmetic.tolerance, arithmetic.zero, value))
        else:
            value = chosen(table) * arithmetic.exp(shift)
            world.store(name, normalised(name, value, world) if name.args[0].op == "pmf" else value)
    return world


def solve(start: World, goals: Sequence[Node]) -> tuple[Array, Array, Array]:
    """Shifts for each row, where they solve the equations, and the matrix of each row's last Newton step."""
    count = sum(table.size for table in _movable(start).values()) // start.size
    if not 0 < count <= MOST_UNKNOWNS:
        raise Unknown("the hypotheses are equations in too many unknowns")
    nudges = np.column_stack([np.zeros(count), NUDGE * np.eye(count)])
    shifts, solved, rows = (
        np.zeros((count, start.size)),
        np.zeros(start.size, bool),
        np.flatnonzero(start.valid),
    )
    shifts += np.sin(np.arange(count) ** 2)[:, None] / 4  # ties and zeros are poor places to start from
    inverse = np.zeros((0, count, 0))
    for step in range(MOST_STEPS):
        if not len(rows):
            break
        tried = (shifts[:, rows, None] + nudges[:, None, :]).reshape(count, -1)
        gaps = _residual(goals, moved(start, tried, np.repeat(rows, count + 1), Unrounded()))
        gaps = gaps.reshape(-1, len(rows), count + 1).transpose(1, 0, 2)
        usable = np.isfinite(gaps).all((1, 2))
        rows, gaps = rows[usable], gaps[usable]
        gap, slopes = gaps[..., :1], (gaps[..., 1:] - gaps[..., :1]) / NUDGE
        inverse, movable = np.zeros((len(rows), count, slopes.shape[1])), slopes.any((0, 2))
        inverse[..., movable] = np.linalg.pinv(slopes[:, movable], rtol=1e-6)
        move, error = (inverse @ gap)[..., 0].T, abs(gap).max((1, 2), initial=0)
        shifts[:, rows] -= move / np.maximum(1, abs(move).max(0, initial=0))
        solved[rows] = error < SOLVED
        rows = rows[(error >= SOLVED) & move.any(0) & ((error < 0.1) | (step < MOST_STEPS - 6))]
    return shifts, solved, inverse


def fitted(rough: World, start: World, goals: Sequence[Node]) -> World:
    """`start` moved onto the equations. `rough` is the same world in floating point, which finds the way."""
    shifts, solved, inverse = solve(rough, goals)
    arithmetic = start.arithmetic
    if arithmetic.precise and solved.all():
        shifts, inverse = arithmetic.real(shifts), arithmetic.real(inverse[0])
        with arithmetic.converging():
            for _ in range(REFINEMENTS):
                gap = _residual(goals, moved(start, shifts, start.rows, arithmetic))
                shifts = shifts - inverse @ gap
                if not arithmetic.tolerance < abs(gap).max() < 1:
                    break
    world = moved(start, arithmetic.real(np.where(solved, shifts, 0)), start.rows, arithmetic)
    world.valid = world.valid & solved
    return world
