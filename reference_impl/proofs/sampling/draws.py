"""Give each free name a value in its domain, before any hypothesis is looked at."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from reference_impl.proofs.sampling.choices import Choices
from reference_impl.proofs.sampling.codes import prefix_code
from reference_impl.proofs.sampling.costs import members
from reference_impl.proofs.sampling.domains import bounds, listing, member
from reference_impl.proofs.sampling.numerics import Array, TooLarge, Unknown
from reference_impl.proofs.sampling.world import (
    CONTINUOUS,
    NAMED,
    UNBOUNDED,
    Alphabet,
    World,
    is_curve,
    is_random,
    parameters,
    values_of,
)
from reference_impl.proofs.tree import MAPS, MASS, OUTCOMES, Node, constant, is_finite

NUMBERS = [  # simplest first
    Fraction(text)
    for text in """0 1 1/2 2 1/4 3/4 3 1/3 2/3 3/2 4 1/8 1/5 2/5 3/5 4/5 1/10 9/10 5 5/4 7/8 3/8 5/2 8 3/10
    7/10 1/16 11/10 10 7/3 9/20 11/20 1/100 99/100 101/100 49/100
    17/4 20 1/1000 999/1000 50""".split()  # noqa: SIM905
]
WEIGHTS = np.array([*range(38), 50, 51, 99, 100, 101, 500, 1000, 5000])
INTEGERS = [*range(13), 16, 20]
FIRST_LETTERS = np.array([0, 1, -1])
ONE_TO_ONE = 7 * 103  # a step between choices that visits each member of a small domain in turn
WIDEST_TABLE = 4096  # along one parameter


@dataclass(frozen=True)
class Plan:
    """The sizes of one batch."""

    rows: int
    letters: int  # at most, in an alphabet
    length: int  # the greatest integer at the end of a range
    outcomes: int  # at most
    radix: int = 0  # if set, the outcomes are all the ways of giving each random variable one of so many values

    fitted: bool = False  # whether equations are solved all together, by Newton's method
    share: float = 0.6  # of the rows should meet the hypotheses; after a few rounds, half of that will do

    @property
    def wanted(self) -> float:
        return self.share * self.rows

    def period(self, name: Node) -> int:
        """After how many terms a sequence repeats."""
        return self.length if self.radix and is_random(name) else self.length + 3


@dataclass(frozen=True)
class Names:
    """What to draw: names, each after those that its domain mentions."""

    ordered: tuple[Node, ...]
    ends: frozenset[Node]  # those in the ends of ranges, which must stay small
    landmarks: tuple[Fraction, ...]  # numbers from the formulas, worth trying with their neighbours

    def among(self, needed: frozenset[Node]) -> Names:
        """Some of the names, with only what bears on how those are drawn."""
        ordered = tuple(name for name in self.ordered if name in needed)
        numbers = {name for name in ordered if _is_drawn_from_pool(name)}
        return Names(ordered, self.ends & numbers, self.landmarks if numbers else ())


def _is_drawn_from_pool(name: Node) -> bool:
    return name.op == "continuum" or (name.op not in NAMED and name.args[0].op in (*CONTINUOUS, *UNBOUNDED))


def width(domain: Node, name: Node, plan: Plan) -> int:
    """How many entries the table of `name` has along a parameter."""
    if domain.op in NAMED:
        return plan.outcomes if domain == OUTCOMES else plan.letters
    if domain.op == "set":
        return len(domain.args)
    if domain.op in MAPS:
        return members(domain, plan.letters, plan.length)
    low, high = map(constant, domain.args) if domain.op == "range" else (None, None)
    if low is not None and high is not None:
        return max(1, min(int(high - low) + 1, WIDEST_TABLE))
    is_plain_range = domain.op == "range" and not is_random(name)
    return max(plan.period(name), min(members(domain, plan.letters, plan.length), 12) * is_plain_range)


@lru_cache(maxsize=4096)
def shape_of(name: Node, plan: Plan) -> tuple[int, ...]:
    return tuple(width(p.args[0], name, plan) for p in parameters(name) if p.args[0].op not in CONTINUOUS)


def digits_needed(names: Names, plan: Plan) -> int:
    """How many random variables there are, counting each member of a family and each entry of a block."""
    variables = filter(is_random, names.ordered)
    return sum(math.prod(shape_of(name, plan)) // plan.outcomes * _digits_each(name, plan) for name in variables)


def _digits_each(variable: Node, plan: Plan) -> int:
    count = members(values_of(variable), plan.letters, plan.length) if values_of(variable).op == "maps" else 1
    return next(digits for digits in range(1, count + 1) if plan.radix**digits >= count)


@lru_cache(maxsize=256)
def pool(kind: str, landmarks: tuple[Fraction, ...], greatest: int | None) -> tuple[Array, Array]:
    """The numerators and denominators from which a number of this kind is drawn."""
    sizes = NUMBERS if kind in CONTINUOUS else [Fraction(n) for n in INTEGERS if greatest is None or n <= greatest]
    near = [mark + step for mark in landmarks for step in (0, 1, -1)]
    near += [(low + high) / 2 for low, high in pairwise((Fraction(0), *landmarks))]
    sizes = sizes[:8] + [n for n in near if n > 0 and (kind in CONTINUOUS or n.denominator == 1)] + sizes[8:]
    if kind in ("real", "integer"):
        sizes = [*sizes[:3], *(signed for n in sizes[1:] for signed in (n, -n))]
    values = [n for n in dict.fromkeys(sizes) if n or kind not in ("positive", "counting")]
    return np.array([n.numerator for n in values]), np.array([n.denominator for n in values])


def normalised(symbol: Node, table: Array, world: World) -> Array:
    """A pmf's table, rescaled to total 1. Where it is all zeros, it becomes uniform."""
    count, arithmetic = int(symbol.args[0].name), world.arithmetic
    weights = np.ones(1, bool)
    for axis, parameter in enumerate(parameters(symbol)[:count]):
        along = _measure(parameter.args[0], table.shape[axis], world)
        weights = weights * along.reshape((1,) * axis + (-1,) + (1,) * (table.ndim - axis - 2) + along.shape[1:])
    axes = tuple(range(count))
    table = np.where((table * weights).sum(axes, keepdims=True) == 0, arithmetic.one, table)
    return arithmetic.div(table, (table * weights).sum(axes, keepdims=True))


def _measure(domain: Node, entries: int, world: World) -> Array:
    """How much each entry along one parameter counts towards a pmf's total."""
    if domain.op in NAMED:
        alphabet = world.alphabets[domain]
        return alphabet.live if alphabet.weights is None else alphabet.weights * alphabet.live
    if domain.op == "set":
        return np.ones((entries, 1), bool)
    if domain.op not in ("range", "maps") or not domain.free <= {*world.tables, *world.alphabets}:
        raise Unknown("a pmf is not on a fixed finite set")
    if domain.op == "maps":
        codes, complete = listing(domain, world.top)
        count = world.maps.length(codes)
        world.valid &= complete & (count > 0) & (count <= entries)
        return np.arange(entries)[:, None] < count
    low, high = bounds(domain, world.top)
    world.valid &= (low <= high) & (high - low < entries)
    return (np.arange(entries)[:, None] - low) % entries <= high - low


def set_law(masses: Array, world: World) -> None:
    """Make these the masses of the outcomes. Those with none cease to be outcomes."""
    usable = (masses >= 0).all(0) & (masses > 0).any(0) & (masses != world.arithmetic.inf).all(0)
    world.valid &= usable
    masses = np.where(usable, masses, world.arithmetic.one)
    world.alphabets[OUTCOMES] = Alphabet(masses > 0, np.zeros(1, np.int64))
    world.tables[MASS] = masses / masses.sum(0)
    world.outdate(OUTCOMES)


class Drawing:
    """Gives values to those of the names that have none yet in a world."""

    def __init__(self, names: Names, plan: Plan, choices: Choices, world: World) -> None:
        self.names, self.plan, self.choices = names, plan, choices
        self.world, self.arithmetic = world, world.arithmetic
        self.digits = np.zeros((0, plan.outcomes), np.int64)  # those not yet given to a random variable
        self.previous: Array | None = None  # the last random variable drawn

    def draw(self) -> World:
        self.world.doubt = None
        for name in self.names.ordered:
            if name in self.world.tables or name in self.world.alphabets:
                continue
            if name == OUTCOMES:
                self._outcomes()
            elif name.op in NAMED:
                self._alphabet(name)
            elif name != MASS:
                self.world.spend(math.prod(shape_of(name, self.plan)) * self.world.size)
                self.world.store(name, self._table(name))
        if self.world.doubt is not None:  # some domain could not be worked out
            self.world.valid &= self.world.doubt == 0
        return self.world

    def _options(self, count: int) -> int:
        """Newton's method starts best from moderate numbers."""
        return min(count, 7) if self.plan.fitted else count

    def _live(self, name: Node, most: int) -> Array:
        odds = [2, *[4] * (most - 1)] if most <= 3 else [1, *range(1, most)]
        if self.plan.fitted and name.op in NAMED:  # many equations need many points, and few coordinates
            odds = [4**size for size in range(most)][:: -1 if name.op == "alphabet" and name != OUTCOMES else 1]
        return np.arange(most)[:, None] <= self.choices.weighted((name, "size"), odds)

    def _weights(self, name: Node, shape: tuple[int, ...], *, zeros: bool, tag: str = "weights") -> Array:
        chosen = self.choices.table((name, tag), shape, self._options(len(WEIGHTS) - 1), sparse=zeros)
        return self.arithmetic.real(WEIGHTS[chosen + (not zeros)])

    def _alphabet(self, name: Node) -> None:
        first = FIRST_LETTERS[self.choices.weighted((name, "first"), [8, 1, 1])]
        alphabet = Alphabet(self._live(name, self.plan.letters), first)
        if name.op == "continuum":
            alphabet.weights = self._numbers(name, "positive", (self.plan.letters,))
        self.world.alphabets[name] = alphabet

    def _outcomes(self) -> None:
        plan = self.plan
        if not plan.radix:
            live = self._live(OUTCOMES, plan.outcomes)
            set_law(self._weights(MASS, (plan.outcomes,), zeros=False) * live, self.world)
            return
        count = digits_needed(self.names, plan)
        self.digits = np.arange(plan.outcomes) // plan.radix ** np.arange(count)[:, None] % plan.radix
        masses = self._weights(MASS, (plan.outcomes,), zeros=True)
        if count:
            style = self.choices.weighted((MASS, "style"), [14, 4, 2, 1])  # any law; i.i.d.; twins; parity
            masses = np.where(style == 3, self.arithmetic.real(self.digits.sum(0) % plan.radix == 0)[:, None], masses)
            masses = np.where(
                style == 1,
                self._weights(MASS, (plan.radix,), zeros=True, tag="each")[self.digits].prod(0),
                masses,
            )
            first, second = (self.digits[self.choices.weighted((MASS, tag), [1] * count)].T for tag in "ab")
            masses = masses * ((style != 2) | (first == second))
        set_law(np.where((masses == 0).all(0), self.arithmetic.one, masses), self.world)

    def _table(self, name: Node) -> Array:
        domain, shape = values_of(name), shape_of(name, self.plan)
        if not domain.free.isdisjoint(parameters(name)):
            raise Unknown(f"the values of {name.name} lie in a domain that depends on its arguments")
        if is_curve(name):
            return self._curve(name, shape)
        if name.args[0].op == "pmf":
            return normalised(name, self._weights(name, shape, zeros=domain.op == "nonneg"), self.world)
        if is_random(name):
            return self._random(name, shape)
        if domain.op in CONTINUOUS or domain.op in UNBOUNDED:
            return self._numbers(name, domain.op, shape)
        chosen = self.choices.table((name, "members"), shape, 120)
        if len(shape) == 1:  # in some rows, one-to-one if there is room
            apart = self.choices.weighted((name, "apart"), [4, 1]) == 1
            chosen = np.where(apart, ONE_TO_ONE * np.arange(shape[0])[:, None] + chosen[0] % 6, chosen)
        table = self._members(domain, chosen)
        is_code = domain.op == "strings" and is_finite(domain.args[0]) and len(shape) == 1
        return self._codes(name, table) if is_code else table

    def _codes(self, name: Node, words: Array) -> Array:
        """Words at random are seldom decodable. So in most rows they are a prefix code, or one read backwards."""
        world, maps = self.world, self.world.maps
        styles = self.choices.weighted((name, "style"), [3, 5, 3, 2])  # any; no leaf to spare; some; backwards
        rows, domain = np.flatnonzero(styles), parameters(name)[0].args[0]
        splits, picks = self.choices.table((name, "tree"), (2, len(words)), 120).swapaxes(1, 2)[:, rows].tolist()
        letters = listing(values_of(name).args[0], world.top).codes.take(rows, mode="clip").tolist()
        counts = maps.length(listing(domain, world.top).codes).take(rows, mode="clip").clip(1, len(words)).tolist()
        first = bounds(domain, world.top)[0] if domain.op == "range" else 0
        codes = [
            prefix_code(maps.tables[own], count, style == 2, style == 3, split, pick)
            for own, count, style, split, pick in zip(
                letters, counts, styles[rows].tolist(), splits, picks, strict=True
            )
        ]
        words, sizes = words.copy(), np.zeros(world.size, np.int64)
        sizes[rows] = [*map(len, codes)]
        words.T[np.arange(len(words)) < sizes[:, None]] = maps.codes(chain(*codes))
        return np.take_along_axis(words, (np.arange(len(words))[:, None] - first) % len(words), 0)

    def _numbers(self, name: Node, kind: str, shape: tuple[int, ...], tag: str = "") -> Array:
        small = name in self.names.ends
        landmarks = tuple(mark for mark in self.names.landmarks if not small or self.plan.length <= mark <= 2000)
        tops, bottoms = pool(kind, landmarks, self.plan.length if small else None)
        if small and not shape:
            odds = [1 if top <= 0 else 3 for top in tops]
            if kind in CONTINUOUS:  # most likely a rate, in an exponent
                odds = [
                    each * (6 if 0 < top <= 1.5 * bottom else 1)
                    for each, top, bottom in zip(odds, tops, bottoms, strict=True)
                ]
            chosen = self.choices.weighted((name, "end"), odds)
        else:
            chosen = self.choices.table((name, tag or kind), shape, self._options(len(tops)))
        if kind in UNBOUNDED:
            return tops[chosen]
        return (self.arithmetic.real(tops) / self.arithmetic.real(bottoms))[chosen]

    def _members(self, domain: Node, chosen: Array) -> Array:
        world = self.world
        if domain.op == "set":
            return world.members(domain)[chosen % len(domain.args)]
        if domain.op in NAMED:
            alphabet = world.alphabets[domain]
            return chosen % alphabet.live.sum(0) + alphabet.first
        if domain.op in MAPS:
            codes, found = member(domain, chosen, world.top)
            world.valid &= found
            return codes
        if domain.op != "range":
            raise Unknown(f"nothing can be drawn from `{domain.op}`")
        low, high = bounds(domain, world.top)
        world.valid &= low <= high
        return np.where(chosen % 7 == 6, high, low + chosen % np.maximum(high - low + 1, 1))

    def _curve(self, name: Node, shape: tuple[int, ...]) -> Array:
        """Coefficients of a function of real numbers; it is convex in most rows."""
        if name.args[0].op not in CONTINUOUS:
            raise Unknown(f"{name.name} is a function of a real number whose values are not real")
        a, b, k = self._numbers(name, "real", (3, *shape))
        bend = self.choices.weighted((name, "bend"), [4, 1, 1])
        c, d = self._numbers(name, "nonneg", (2, *shape))
        return np.stack([a, b, np.where(bend == 1, -c, c), np.where(bend > 0, -d, d), k])

    def _random(self, name: Node, shape: tuple[int, ...]) -> Array:
        domain, plan = values_of(name), self.plan
        axis = [parameter.args[0] for parameter in parameters(name)].index(OUTCOMES)
        family = shape[:axis] + shape[axis + 1 :]
        count, options = math.prod(family), plan.radix or plan.letters + 1
        if count > WIDEST_TABLE:
            raise TooLarge("there are too many random variables")
        if plan.radix:
            each = _digits_each(name, plan)
            digits, self.digits = self.digits[: count * each].reshape(count, each, -1), self.digits[count * each :]
            numbers = (digits * plan.radix ** np.arange(each)[:, None]).sum(1)
            chosen = np.broadcast_to(numbers[..., None], (count, plan.outcomes, self.world.size))
        else:
            chosen = self._dependent(name, count, options)
        chosen = np.moveaxis(chosen.reshape(*family, plan.outcomes, -1), -2, axis)
        if domain.op in CONTINUOUS or domain.op in UNBOUNDED:
            return self._numbers(name, domain.op, (options,))[chosen % options, self.world.rows]
        return self._members(domain, chosen)

    def _dependent(self, name: Node, count: int, options: int) -> Array:
        """Any functions of the outcome; but in some rows each random variable is a function of the last."""
        chosen = self.choices.table((name, "values"), (count, self.plan.outcomes), 12 * options).copy()
        chained = self.choices.weighted((OUTCOMES, "chained"), [4, 1]) == 1
        for variable in chosen:
            if self.previous is not None:
                variable[...] = np.where(chained, variable[self.previous, self.world.rows], variable)
            self.previous = self._digit(values_of(name), variable, options) % self.plan.outcomes
        return chosen

    def _digit(self, domain: Node, chosen: Array, options: int) -> Array:
        """An integer that the random variable's value determines, as far as the choices show."""
        return self._members(domain, chosen) if domain.op in (*NAMED, "range") else chosen % options
