"""Sampling on the real line and the natural numbers, where a few weighted points cannot stand for the whole.

A declared density or pmf is drawn from a short list. Each integral is cut at the jumps and peaks of its integrand and
summed by a double-exponential rule, at two step sizes. Whatever those disagree on is left undecided.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from itertools import pairwise

import numpy as np

from reference_impl.proofs import continua
from reference_impl.proofs.document import Sampling
from reference_impl.proofs.sampling.numerics import Array, Unknown
from reference_impl.proofs.tree import COMPARISONS, NATURAL, Node, is_line, meaning

INPUTS, TRIES = 20, 60
TOLERANCE, AGREEMENT = 1e-6, 1e-8
SIZES = (1, 2, 0.5, 3, 1.5, 0.25, 0.75, 4)
NUMBERS: dict[str, tuple[float, ...]] = {
    "real": (0, *SIZES, -1, -0.5, -2),
    "nonneg": (0, *SIZES),
    "positive": SIZES,
    "integer": (0, 1, -1, 2, 3),
    "natural": (0, 1, 2, 3),
    "counting": (1, 2, 3),
}
KINKS = (-1.0, 0.0, 2.0)  # of all the densities below
DENSITIES: dict[str, Callable[[Array], Array]] = {
    "the standard normal density": lambda x: np.exp(-x * x / 2) / np.sqrt(2 * np.pi),
    "exp(-abs(x))/2": lambda x: np.exp(-abs(x)) / 2,
    "the uniform density on [-1, 2]": lambda x: ((x >= -1) & (x <= 2)) / 3,
    "x/2 on [0, 2]": lambda x: ((x >= 0) & (x <= 2)) * x / 2,
}
PMFS: dict[str, Callable[[Array], Array]] = {  # counting from their first letter
    "1/2, 1/4, 1/8, ...": lambda k: 0.5 ** (k + 1),
    "(k + 1) (4/9) (1/3)^k, counting from 0": lambda k: (k + 1) * 4 / 9 * (1 / 3) ** k,
    "1/3, 1/3, 1/3, 0, ...": lambda k: (k < 3) / 3,
}
OPERATIONS: dict[str, Callable[..., Array]] = {
    "add": np.add, "sub": np.subtract, "neg": np.negative, "div": np.divide, "pow": np.power, "abs": np.abs,
    "ln": np.log, "log": np.log2, "exp": np.exp, "sqrt": np.sqrt, "cases": np.where,
    "mul": lambda a, b: np.where(a == 0, 0.0, a * b), "ind": lambda a: a * 1.0,
    "true": lambda: np.array(True), "not": np.logical_not, "implies": lambda a, b: ~a | b, "iff": np.equal,
    "and": lambda *parts: reduce(np.logical_and, parts), "or": lambda *parts: reduce(np.logical_or, parts),
    "eq": np.equal, "ne": np.not_equal, "le": np.less_equal, "lt": np.less, "ge": np.greater_equal, "gt": np.greater,
}  # fmt: skip
GRID = np.sinh(np.linspace(-25, 25.001, 800))  # where jumps and peaks are looked for
SPOTS = np.array([-2.31, -0.73, 0.17, 0.61, 1.37, 2.93])  # where "for almost all" is tried
TERMS = 500  # of a series

Values = dict[Node, "Array | str"]  # a number, or the name of a density or pmf
Given = frozenset[tuple[Node, float | str]]  # the same, as a key


def applies(formulas: tuple[Node, ...]) -> bool:
    names = [name for formula in formulas for name in formula.free]
    pmfs = [p for name in names if name.op == "symbol" and name.args[0].op == "pmf" for p in _summed(name)]
    indices = [*pmfs, *(v for tree in formulas for found in continua.within(tree) for v in continua.points(found))]
    return any(name.op == "continuum" and name.args for name in names) or any(
        index.args[0].op in NATURAL for index in indices
    )


def _summed(pmf: Node) -> tuple[Node, ...]:
    return pmf.args[1 : 1 + int(pmf.args[0].name)]


def sample(hypotheses: tuple[Node, ...], claim: Node) -> Sampling:
    accepted, reason = 0, "no generated input met the hypotheses"
    is_closed = not any(name.op in ("var", "symbol") for tree in (*hypotheses, claim) for name in tree.free)
    try:
        for values in _inputs(hypotheses, claim):
            try:
                if _truth(claim, values):
                    accepted += INPUTS if is_closed else 1
                else:
                    return Sampling(accepted, "by quadrature", _described(values, claim))
            except Unknown as doubt:
                reason = str(doubt)
            if accepted >= INPUTS or is_closed:
                break
    except Unknown as doubt:
        reason = str(doubt)
    return Sampling(accepted, f"by quadrature; relative tolerance {TOLERANCE:g}" if accepted else reason)


def witness(hypotheses: tuple[Node, ...]) -> str | None:
    with suppress(Unknown):
        for values in _inputs(hypotheses, None):
            return _described(values, None) or "the hypotheses hold, and have no free names"
    return None


def _inputs(hypotheses: tuple[Node, ...], claim: Node | None) -> Iterator[Values]:
    """Those that meet the hypotheses. An equation gives its value to a name that is one side of it."""
    free = {name for tree in (*hypotheses, *filter(None, [claim])) for name in tree.free}
    names, generator = sorted((n for n in free if n.op in ("var", "symbol")), key=lambda n: n.name), random.Random(0)
    equations = [
        sides for each in map(meaning, hypotheses) if each.op == "eq" for sides in (each.args, each.args[::-1])
    ]
    for _ in range(TRIES):
        values: Values = {name: _drawn(name, generator) for name in names}
        with suppress(Unknown):
            for name, term in equations:
                if name in names and name.args[0].op in ("real", "nonneg", "positive"):
                    values[name] = _value(term, values)
            if all(_lies_in(values[n], n.args[0]) for n in names if n.op == "var") and all(
                _truth(each, values, strictly=True) for each in hypotheses
            ):
                yield values


def _drawn(name: Node, generator: random.Random) -> Array | str:
    if name.op == "var" and (is_line(name.args[0]) or name.args[0].op in NUMBERS):
        return np.array(float(generator.choice(NUMBERS.get(name.args[0].op, SPOTS.tolist()))))
    if name.op == "symbol" and name.args[0].op == "pmf" and len(name.args) == 2:
        domain, most = name.args[1].args[0], 2 if name.args[0].args[0].op == "positive" else None
        if is_line(domain) or domain.op in NATURAL:
            return generator.choice(list(DENSITIES if is_line(domain) else PMFS)[:most])
    raise Unknown(f"nothing like {name.name} is drawn on the real line or a countable alphabet")


def _lies_in(value: Array | str, domain: Node) -> bool:
    assert not isinstance(value, str)
    return bool(value > 0 if domain.op == "positive" else value >= 0 if domain.op == "nonneg" else np.isfinite(value))


def _described(values: Values, claim: Node | None) -> str:
    lines = [f"{name.name} = {v if isinstance(v, str) else f'{v:.6g}'}" for name, v in values.items()]
    if claim is not None and meaning(claim).op in COMPARISONS:
        sides = zip(("left", "right"), meaning(claim).args, strict=True)
        lines += [f"{side} = {_value(term, values):.8g}" for side, term in sides]
    return "\n".join(lines) or ("the claim fails" if claim else "")


def _truth(claim: Node, values: Values, strictly: bool = False) -> bool:
    """A near tie counts as a tie. What is tried at some points only may refute, but with `strictly` never confirms."""
    claim = meaning(claim)
    op, args = claim.op, claim.args
    if op in COMPARISONS:
        a, b = (float(_value(side, values)) for side in args)
        if np.isnan(a) or np.isnan(b) or (np.isinf([a, b]).any() and "inf" not in (side.name for side in args)):
            raise Unknown("a value is out of range")
        is_tied = a == b or (np.isfinite(a - b) and abs(a - b) <= TOLERANCE * max(1, abs(a), abs(b)))
        if is_tied and a != b and op in ("ne", "lt", "gt"):
            raise Unknown("two sides are too close to tell apart")
        return op in ("eq", "le", "ge") if is_tied else bool(OPERATIONS[op](a, b))
    if op == "valued":
        return bool(np.isfinite(_value(args[0], values)))
    if op == "and":
        return all(_truth(part, values, strictly) for part in args)
    if op == "implies":
        return not _truth(args[0], values, strictly=True) or _truth(args[1], values, strictly)
    if op in ("not", "or", "iff", "true"):
        return bool(OPERATIONS[op](*(np.array(_truth(part, values, strictly=True)) for part in args)))
    if op == "all" and len(args[0].args) == 1 and args[0].args[0].op == "var":
        (index,) = args[0].args
        spots = SPOTS if is_line(index.args[0]) else NUMBERS.get(index.args[0].op, ())
        if not all(_truth(args[1], {**values, index: np.array(float(x))}, strictly) for x in spots):
            return False
        if len(spots) and not strictly:
            return True
    raise Unknown("a claim of this form is not decided by quadrature")


def _value(tree: Node, values: Values) -> Array:
    tree = meaning(tree)
    op, args = tree.op, tree.args
    if op in OPERATIONS:
        return np.asarray(OPERATIONS[op](*(_value(arg, values) for arg in args)))
    if op in ("num", "const"):
        return np.array(_number(tree.name) if op == "num" else getattr(np, tree.name))
    if op == "var":
        return np.asarray(values[tree])
    if op == "app" and isinstance(law := values[args[0]], str):
        return {**DENSITIES, **PMFS}[law](_value(args[1], values) - (args[0].args[1].args[0].op == "counting"))
    if len(continua.points(tree)) != 1 or continua.is_multiple(tree) or (op == "sum" and len(args[0].args) > 1):
        raise Unknown("only single integrals and series of elementary functions are worked out")
    return np.array(_integral(tree, _given(values, tree)))


@cache
def _number(text: str) -> float:
    return float(Fraction(text))


def _given(values: Mapping[Node, Array | str | float], tree: Node) -> Given:
    """The values that a tree depends on. Adding 0 turns −0 into 0."""
    return frozenset(
        (name, v if isinstance(v, str) else float(v) + 0) for name, v in values.items() if name in tree.free
    )


def _at(x: Array, point: Node, tree: Node, given: Given) -> Array:
    values: Values = {name: v if isinstance(v, str) else np.array(v) for name, v in given}
    return _value(tree, values | {point: x}) + np.zeros_like(x)


@lru_cache(maxsize=4096)
def _integral(tree: Node, given: Given) -> float:
    """Names have few values, and each line repeats terms of the last."""
    functions = [tree] if tree.op == "sum" else list(map(meaning, tree.args))

    def at(x: Array, function: Node, part: Node) -> Array:
        return _at(x, function.args[0].args[0], part, given)

    def integrand(x: Array) -> Array:
        if tree.op == "sum":
            return np.where(at(x, tree, tree.args[1]), at(x, tree, tree.args[2]), 0.0)
        p, q = (at(x, each, each.args[1]) for each in (functions[0], functions[-1]))
        return np.where(p < 1e-100, 0.0, p * (np.log2(p) * (tree.op == "divergence") - np.log2(q)))

    cuts = set(KINKS)
    for function in functions:
        for part in dict.fromkeys(map(meaning, function.walk())):
            if part.op in (*COMPARISONS, "abs", "exp") and function.args[0].args[0] in part.free:
                watched = Node("sub", part.args) if part.op in COMPARISONS else part.args[0]
                cuts |= _features(function.args[0].args[0], watched, _given(dict(given), watched))
    domain = continua.points(tree)[0].args[0]
    if is_line(domain):
        rough, fine = (
            sum(_piece(integrand, *ends, step) for ends in pairwise([-np.inf, *sorted(cuts), np.inf]))
            for step in (1 / 32, 1 / 64)
        )
    elif domain.op in NATURAL and max(cuts) < TERMS / 2:
        terms = integrand(np.arange(TERMS) + float(domain.op == "counting"))
        terms = np.where(
            np.isnan(terms) & (np.arange(TERMS) > np.flatnonzero(abs(terms) > 1e-40).max(initial=0) + 9), 0, terms
        )
        rough, fine = terms.sum() + abs(terms[TERMS // 2 :]).sum(), terms.sum()
    else:
        raise Unknown("this integral or series cannot be worked out")
    if not abs(rough - fine) <= AGREEMENT * max(1, abs(fine)) or not np.isfinite(fine):
        raise Unknown("an integral or a series did not settle")
    return float(fine)


@lru_cache(maxsize=4096)
def _features(point: Node, term: Node, given: Given) -> frozenset[float]:
    """Where a term turns, and where it changes sign."""
    function = partial(_at, point=point, tree=term, given=given)

    def slope(x: Array) -> Array:
        step = 1e-7 * (1 + abs(x))
        return function(x + step) - function(x - step)

    turns = _roots(slope, GRID)
    return frozenset({*turns, *_roots(function, np.sort(np.append(GRID, turns)))})


def _roots(function: Callable[[Array], Array], grid: Array) -> list[float]:
    heights = function(grid)
    where = np.flatnonzero(np.sign(heights[:-1]) * np.sign(heights[1:]) < 0)
    low, high = grid[where], grid[where + 1]
    for _ in range(12 if len(where) else 0):  # each round narrows a bracket sixteenfold
        parts = np.linspace(low, high, 17)
        last = np.minimum((np.cumprod(np.sign(function(parts)) == np.sign(heights[where]), 0)).sum(0), 16) - 1
        low, high = parts[last, np.arange(len(where))], parts[last + 1, np.arange(len(where))]
    return list(low.tolist())


@cache
def _rule(step: float) -> tuple[Array, Array]:
    """Points from 0 to infinity, and their weights."""
    t = np.arange(-3.5, 3.5 + step / 2, step)
    u = np.exp(np.pi / 2 * np.sinh(t))
    return u, step * np.pi / 2 * np.cosh(t) * u


def _piece(function: Callable[[Array], Array], low: float, high: float, step: float) -> float:
    """Not a number, unless the terms die away at both ends of the rule."""
    u, weights = _rule(step)
    if np.isinf(high - low):
        x = low + u if np.isinf(high) else high - u
    else:
        x, weights = low + (high - low) * u / (1 + u), weights * (high - low) / (1 + u) ** 2
    terms = function(x) * weights
    seen = np.flatnonzero(np.isfinite(terms))  # far out, a tiny weight may meet a logarithm that has overflowed
    if not len(seen) or len(seen) != seen[-1] - seen[0] + 1 or abs(terms[seen[[0, -1]]]).max() > AGREEMENT:
        return float("nan")
    return float(terms[seen].sum())
