"""The functions that a quantifier or a supremum tries: all of them if they are few, and otherwise some."""

from __future__ import annotations

from functools import cache

import numpy as np

from reference_impl.proofs.sampling.domains import bounds, listing, member, position
from reference_impl.proofs.sampling.maps import FEW, MOST_LISTED, NOISE, drawn
from reference_impl.proofs.sampling.numerics import EVERYWHERE, Array, Unknown
from reference_impl.proofs.sampling.world import Scope, is_curve, is_random, kind_of, parameters
from reference_impl.proofs.tree import Node

MOST_OWN = 2  # of the input's own functions


def running(symbol: Node, scope: Scope, room: int) -> Scope:
    """An inner scope whose values number the functions that are tried. The input's own have negative numbers."""
    if is_curve(symbol) or is_random(symbol):
        raise Unknown("an index cannot run over the functions of a real number or of the outcome")
    count, complete = np.array([min(room, FEW)]), ~EVERYWHERE
    if symbol.args[0].op == "pmf":
        for parameter in parameters(symbol)[: int(symbol.args[0].name)]:
            scope.spoil(~listing(parameter.args[0], scope).complete)
        cells = _cells(parameters(symbol)[: int(symbol.args[0].name)], scope)[0]
        scope.spoil(cells > MOST_LISTED)
        count, complete = count * (cells > 0), cells <= 1
    else:
        (cells, is_finite), values = _cells(parameters(symbol), scope), listing(symbol.args[0], scope)
        total = scope.world.maps.length(values.codes).astype(float) ** cells
        complete = is_finite & values.complete & (total <= room)
        count = np.where(total <= room, total, count).astype(np.int64)
    own = 0 if complete.all() else len(like(symbol, scope))
    numbers = scope.counting(own + count.max()) - own
    inner = scope.running(symbol, numbers, numbers < count)
    inner.complete, inner.room = bool(complete.all()) or complete, room
    return inner


def like(symbol: Node, scope: Scope) -> list[Node]:
    """The input's own functions of the same kind."""
    if any(scope.home(domain).parent for domain in kind_of(symbol)):
        return []
    return [name for name in scope.world.tables if name.op == "symbol" and kind_of(name) == kind_of(symbol)][:MOST_OWN]


def _cells(indices: tuple[Node, ...], scope: Scope) -> tuple[Array, Array]:
    """How many entries a table has, and where that is one for each value of the indices."""
    cells, complete = np.ones(1, np.int64), EVERYWHERE
    for index in indices:
        members = listing(index.args[0], scope)
        cells, complete = cells * scope.world.maps.length(members.codes), complete & members.complete
    return cells, complete


def _cell(indices: tuple[Node, ...], arguments: list[Array], scope: Scope) -> tuple[Array, Array]:
    cell, valid = np.zeros(1, np.int64), EVERYWHERE
    for index, argument in zip(indices, arguments, strict=True):
        domain = index.args[0]
        count = np.maximum(scope.world.maps.length(listing(domain, scope).codes), 1)
        at, found = position(domain, argument, scope)
        at = at - bounds(domain, scope)[0] if domain.op == "range" else at
        cell, valid = cell * count + at % count, valid & found
    return cell, valid


def value(symbol: Node, arguments: list[Array], binding: Scope) -> tuple[Array, Array]:
    """Each tried function at some arguments, and where it has a value."""
    outer, numbers, indices = binding.parent or binding, np.maximum(binding.values, 0), parameters(symbol)
    if symbol.args[0].op == "pmf":
        summed = int(symbol.args[0].name)
        cell, valid = _cell(indices[:summed], arguments[:summed], outer)
        given, found = _cell(indices[summed:], arguments[summed:], outer)
        weights, totals = _weights(symbol.args[0].args[0].op == "positive")
        size, given = np.clip(_cells(indices[:summed], outer)[0], 1, MOST_LISTED), given % weights.shape[1]
        top, bottom = weights[numbers, given, cell % MOST_LISTED], totals[numbers, given, size - 1]
        real = binding.arithmetic.real
        return real(np.where(bottom == 0, 1, top)) / real(np.where(bottom == 0, size, bottom)), valid & found
    cell, valid = _cell(indices, arguments, outer)
    options = np.maximum(binding.world.maps.length(listing(symbol.args[0], outer).codes), 1)
    choice = numbers // options ** np.minimum(cell, 7)  # a digit of the function's number
    if not (are_few := options.astype(float) ** _cells(indices, outer)[0] <= binding.room).all():
        choice = np.where(are_few, choice, drawn(numbers, cell))
    return member(symbol.args[0], choice, outer)[0], valid


@cache
def _weights(positive: bool) -> tuple[Array, Array]:
    """By pmf, condition and letter: uniform, three with all their mass at a point, and then any. Also their sums."""
    number, given, cell = np.ogrid[:FEW, :9, :MOST_LISTED]
    any_ = np.array([0, 1, 1, 2, 3, 4, 5, 7, 9])[NOISE[number, (given * 29 + cell) % NOISE.shape[1]] % 9]
    weights = np.where(number == 0, 1, np.where(number < 4, cell == (number - 1 + given) % 3, any_))
    weights = 8 * weights + 1 if positive else weights
    return weights, weights.cumsum(-1)
