"""A batch of inputs, and the scopes in which a formula is evaluated on all of them at once.

The last axis of every array runs over the batch. Each bound index puts one more axis in front, so that values
from outer scopes broadcast. A domain is padded to its widest in the batch, and `live` marks its real members.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np

from reference_impl.proofs.sampling.doubts import SPOILT
from reference_impl.proofs.sampling.maps import Maps
from reference_impl.proofs.sampling.numerics import EVERYWHERE, Array, Floats, TooLarge, Unknown
from reference_impl.proofs.tree import OUTCOMES, REAL, Node, constant, meaning

CONTINUOUS = frozenset({"real", "nonneg", "positive"})
UNBOUNDED = {"integer": -2, "natural": 0, "counting": 1}  # with the least member that a quantifier tries
NAMED = ("alphabet", "continuum")
MOST_WORK = 40  # times the cells of the largest array allowed, for one formula on one batch
T = TypeVar("T")


@dataclass
class Alphabet:
    """Consecutive integers from `first`; a continuum's members have `weights`."""

    live: Array
    first: Array
    weights: Array | None = None


class World:
    """Values for free names. A var's table has the batch axis alone; a symbol's has one more per parameter.

    Tables repeat along an integer parameter. Real parameters share a first axis, of a curve's coefficients.
    """

    def __init__(self, arithmetic: Floats, size: int) -> None:
        self.arithmetic, self.size, self.rows = arithmetic, size, np.arange(size)
        self.alphabets: dict[Node, Alphabet] = {}
        self.tables: dict[Node, Array] = {}
        self.valid = np.ones(size, bool)  # false where a name could not be given a value in its domain
        self.work = 0
        self.unknown = ""  # why some truth was last left unknown
        self.doubt: Array | None = None  # for each input, about the terms of the claim that is being evaluated
        self.scopes: list[Scope] = []  # each after its parent

    @cached_property
    def top(self) -> Scope:
        return Scope(self)

    @cached_property
    def maps(self) -> Maps:
        return Maps(self.arithmetic)

    def store(self, name: Node, table: Array) -> None:
        self.tables[name] = np.ascontiguousarray(table)  # or each look-up would copy it
        self.outdate(name)

    def outdate(self, name: Node) -> None:
        """Forget the values that depend on a name, and the scopes that cannot be entered again."""
        kept, kind = {self.top}, kind_of(name)
        for scope in self.scopes:
            if scope in kept:
                for tree in [tree for tree in scope.memo if name in tree.free or kind in borrowed(tree)]:
                    del scope.memo[tree]
                kept.update(value for tree, (value, _) in scope.memo.items() if tree.op == "bind")
            else:
                scope.memo.clear()
        self.scopes = [scope for scope in self.scopes if scope in kept]

    def forget(self) -> None:
        """Drop every value. A world and its scopes refer to each other, so until then none of them is freed."""
        for scope in self.scopes:
            scope.memo.clear()
        self.scopes = []
        vars(self).pop("top", None)

    @contextmanager
    def forgetting_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Unknown:
            self.forget()
            raise

    def spend(self, cells: int) -> None:
        self.work += cells + 100
        self.arithmetic.work += cells
        if cells > self.arithmetic.most_cells or self.work > MOST_WORK * self.arithmetic.most_cells:
            raise TooLarge("the formula has too many terms to evaluate")

    def members(self, domain: Node) -> Array:
        """The numbers of a listed set."""
        values = [constant(item) for item in domain.args]
        known = [value for value in values if value is not None]
        if len(known) < len(values):
            raise Unknown("a set lists something other than numbers")
        return self.numbers(known)

    def numbers(self, values: list[Fraction]) -> Array:
        return np.concatenate([self.arithmetic.number(value) for value in values])

    def add_doubt(self, doubt: Array | None) -> None:
        if doubt is not None:
            self.doubt = doubt if self.doubt is None else np.maximum(self.doubt, doubt)

    def rows_of(self, rows: Array) -> World:
        """Some of the inputs, as a world of their own."""

        def chosen(array: Array) -> Array:
            return array.take(rows, -1, mode="clip")  # an index would make the batch the slowest axis in memory

        world = World(self.arithmetic, len(rows))
        world.maps, world.valid = self.maps, self.valid[rows]
        world.tables = {name: chosen(table) for name, table in self.tables.items()}
        for name, each in self.alphabets.items():
            weights = None if each.weights is None else chosen(each.weights)
            world.alphabets[name] = Alphabet(chosen(each.live), chosen(each.first), weights)
        return world


class Scope:
    """The top of a world, or one bound index inside another scope. It remembers what was evaluated in it."""

    def __init__(self, world: World, parent: Scope | None = None, variable: Node | None = None) -> None:
        self.world, self.arithmetic, self.parent, self.variable = world, world.arithmetic, parent, variable
        self.ndim: int = parent.ndim if parent else 1
        self.cells: int = parent.cells if parent else world.size
        self.values = self.live = EVERYWHERE
        self.weights: Array | None = None
        self.complete: Array | bool = True  # false where the values are only some of the domain's
        self.room = 0  # for a bound function: how many there may be, if all are to be tried
        self.memo: dict[Node, tuple[Any, Array | None]] = {}  # each value, and the doubt about it
        world.scopes.append(self)

    def matters(self, where: Array) -> Array:
        """For each input, whether `where` holds at real members of the domains of this index and those round it."""
        scope = self
        while scope.parent is not None:
            if scope.ndim > scope.parent.ndim:
                has_axis = where.ndim == scope.ndim and len(where) > 1
                where = np.logical_or.reduce(where & scope.live) if has_axis else where & scope.live.any(0)
                where = where[0] if where.ndim == scope.ndim else where
            scope = scope.parent
        return np.asarray(where.reshape(-1, where.shape[-1]).any(0))

    def remembered(self, key: Node, compute: Callable[..., T], *arguments: Any) -> T:
        world, known = self.world, self.memo.get(key)
        if known is None:
            before, world.doubt = world.doubt, None
            try:
                known = self.memo[key] = compute(*arguments), world.doubt
            finally:
                world.doubt = before
        if known[1] is not None:
            world.add_doubt(known[1])
        return known[0]  # type: ignore[no-any-return]

    def spoil(self, where: Array, doubt: np.int8 = SPOILT, why: str = "a domain has too many members") -> None:
        """Put in doubt, on these inputs only, the term that is being evaluated."""
        if np.count_nonzero(where):
            self.world.add_doubt(self.matters(where) * doubt)
            self.world.unknown = why

    def binding(self, name: Node) -> Scope | None:
        """The scope in which a name is bound, unless it is free."""
        scope = self
        while scope.parent is not None:
            if scope.variable is name or scope.variable == name:
                return scope
            scope = scope.parent
        return None

    def counting(self, count: Any) -> Array:
        """0, 1, ... along a new first axis, which is never empty."""
        return np.arange(max(1, count)).reshape((-1,) + (1,) * self.ndim)

    def home(self, tree: Node) -> Scope:
        """The outermost scope that gives `tree` the same value."""
        scope, free = self, tree.free
        while scope.parent is not None and scope.variable not in free:
            scope = scope.parent
        return scope

    def fixing(self, variable: Node, value: Array) -> Scope:
        """An inner scope in which `variable` has one value, and so no axis."""
        inner = Scope(self.world, self, variable)
        inner.values = value
        return inner

    def running(self, variable: Node, values: Array, live: Array) -> Scope:
        """An inner scope in which `variable` runs along the first axis of `values`."""
        inner = Scope(self.world, self, variable)
        inner.ndim, inner.cells = self.ndim + 1, self.cells * len(values)
        if inner.ndim > 30:
            raise Unknown("the formula nests too many indices")
        if inner.cells > self.arithmetic.most_cells:
            raise TooLarge("the formula has too many terms to evaluate")
        inner.values, inner.live = inner.in_front(values), inner.in_front(live)
        return inner

    def in_front(self, array: Array) -> Array:
        """The array with its first axis made this scope's own."""
        return array.reshape(array.shape[:1] + (1,) * (self.ndim - array.ndim) + array.shape[1:])


@lru_cache(maxsize=4096)
def kind_of(name: Node) -> tuple[Node, ...]:
    """A bound function or real number is also tried at the input's own of its kind. Other names have no kind."""
    if name.op == "symbol":
        return (name.args[0], *(parameter.args[0] for parameter in parameters(name)))
    return (REAL,) if name.op == "var" and name.args[0].op in CONTINUOUS else ()


@lru_cache(maxsize=65536)
def borrowed(tree: Node) -> frozenset[tuple[Node, ...]]:
    """The kinds of the functions and real numbers that it binds."""
    tree = meaning(tree)
    own = frozenset(filter(None, map(kind_of, tree.args if tree.op == "bind" else ())))
    return own.union(*map(borrowed, tree.args))


def parameters(name: Node) -> tuple[Node, ...]:
    return name.args[1:]


@lru_cache(maxsize=4096)
def is_curve(symbol: Node) -> bool:
    return any(parameter.args[0].op in CONTINUOUS for parameter in parameters(symbol))


@lru_cache(maxsize=4096)
def is_random(name: Node) -> bool:
    """Whether the name is a random variable, or a family of them."""
    over_outcomes = any(parameter.args[0] == OUTCOMES for parameter in parameters(name))
    return name.op == "symbol" and over_outcomes and name.args[0].op != "pmf"


def values_of(name: Node) -> Node:
    """The domain in which each value of a var or symbol lies."""
    return name.args[0].args[0] if name.args[0].op == "pmf" else name.args[0]
