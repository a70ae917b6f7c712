"""Guessing the values at which a result is cited. Nothing here is trusted: each guess is checked as if typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice, product

from reference_impl.proofs.instances import is_random_symbol
from reference_impl.proofs.kernel.definedness import Place
from reference_impl.proofs.tree import (
    BINDERS,
    COMPARISONS,
    CONNECTIVES,
    ONE,
    Node,
    apply,
    binder,
    components,
    meaning,
    node,
)

Values = dict[Node, Node]
OVER_VARIABLES = ("H", "I", "markov")
MEASURES = (*OVER_VARIABLES, "entropy", "cross_entropy", "divergence")
ARITHMETIC = ("add", "sub", "mul", "div", "neg")
MOST_GUESSES = 400


def landmarks(claim: Node) -> list[Node]:
    """The parts of a statement that are telling enough to look for: whole sides, measures, functions and sums."""
    plain = meaning(claim)
    if claim.op == "form" and claim.name.split(":")[0] in ("defined", "function_of", "dominated"):
        return [claim, *(landmarks(plain) if plain.op not in CONNECTIVES else [])]
    if claim.op == "form" and claim.name in ("large", "limit", "limit_at"):
        return [claim]
    if plain.op == "valued" or (plain.op in CONNECTIVES and plain.op not in ("all", "exists")):
        return [mark for part in plain.args for mark in landmarks(part)]
    if plain.op in COMPARISONS or plain.op in ARITHMETIC:
        sides = [side for side in plain.args if plain.op in COMPARISONS and meaning(side).op in ARITHMETIC]
        return [*(mark for part in plain.args for mark in landmarks(part)), *sides]
    return [] if plain.op in ("var", "num", "const", "all", "exists", "words", "in", "ind") else [claim]


def guesses(
    marks: list[Node], names: set[Node], given: Values, targets: list[tuple[Node, Place]]
) -> list[tuple[Values, Place]]:
    """Values for the names that make landmarks appear among the targets; the more landmarks, the earlier."""
    found: list[tuple[Values, Place, frozenset[int]]] = [(given, Place(), frozenset())]
    for mark in sorted(marks, key=lambda each: (meaning(each).op not in MEASURES, -len(each.free & names))):
        kinds = {_kind(mark), _kind(meaning(mark))}
        alike = [(k, *target) for k, target in enumerate(targets) if _kind(target[0]) in kinds]
        if len(found) > 1:  # what does not match at first will not match once more names have values
            alike = [each for each in alike if next(match(mark, each[1], names, given, {}), None) is not None]
        for values, place, hits in list(found):
            for k, target, where in alike:
                for more in islice(match(mark, target, names, values, {}), 40) if len(found) < MOST_GUESSES else ():
                    deeper = max(place, where, key=lambda each: len(each.indices) + len(each.conditions))
                    found.append((more, deeper, hits | {k}))
    best: dict[object, tuple[Values, Place, frozenset[int]]] = {}
    for guess in sorted(found, key=lambda each: (-len(each[2]), min(each[2], default=0))):
        used = frozenset().union(*(value.free for value in guess[0].values()))
        best.setdefault(
            (
                frozenset((name, _canonical(value)) for name, value in guess[0].items()),
                used & set(guess[1].indices) and guess[1],
            ),
            guess,
        )
    return [(values, place) for values, place, _ in best.values()]


def _canonical(value: Node) -> object:
    body = meaning(value).args[-1] if meaning(value).op == "fun" else value
    return frozenset(components(body))


@lru_cache(maxsize=1024)
def _leaves(*indices: Node) -> frozenset[Node]:
    return frozenset(leaf for index in indices for leaf in components(index))


def _kind(tree: Node) -> str:
    return tree.name if tree.op == "form" else "ln" if tree.op == "log" else tree.op


def match(
    pattern: Node, target: Node, names: set[Node], values: Values, bound: Mapping[Node, Node]
) -> Iterator[Values]:
    """`bound` pairs the pattern's bound indices with the target's, or with tuples of them."""
    if (
        pattern.op == target.op == "form"
        and pattern.name == target.name
        and pattern.name.startswith(("defined", "function_of"))
    ):
        parts = pattern.args[1:], target.args[1:]
        if pattern.name == "function_of":
            yield from _lists(*parts, names, values)
        else:
            yield from (v for v in _each(*parts, names, values, bound) if pattern.free & names <= v.keys())
    written, pattern, target = target, meaning(pattern), meaning(target)
    inner = _leaves(*bound.values())
    if pattern in bound:
        yield from [values] if components(bound[pattern]) == components(target) else []
    elif pattern in names:
        yield from _assign(pattern, written, values) if inner.isdisjoint(target.free) else []
    elif pattern.op == "alphabet":  # it follows from the values of the other names
        yield values
    elif pattern.op == "app" and pattern.args[0] in names:
        yield from _function(pattern, written, names, values, bound, inner)
    elif pattern.op in ("ln", "log") and target.op in ("ln", "log"):
        argument = meaning(target.args[0])
        flipped = node("div", *argument.args[::-1]) if argument.op == "div" else node("div", ONE, argument)
        for each in (target.args[0], *([flipped] if meaning(pattern.args[0]).op == "var" else [])):
            yield from match(pattern.args[0], each, names, values, bound)
    elif pattern.op != target.op or (len(pattern.args) != len(target.args)):
        return
    elif pattern.op in OVER_VARIABLES:
        if (
            all(index.args[0].op != "range" or meaning(target.args[0]).args[0].args[0] == index for index in inner)
            or not inner
        ):
            yield from _lists(pattern.args[1:], target.args[1:], names, values)
        else:
            yield values
    elif pattern.op in BINDERS:
        ours, theirs = pattern.args[0].args, target.args[0].args
        paired = (
            dict(zip(ours, theirs, strict=True))
            if len(ours) == len(theirs)
            else {ours[0]: node("tuple", *theirs)}
            if len(ours) == 1
            else None
        )
        if paired is not None:
            ranges = [(a.args[0], b.args[0]) for a, b in paired.items() if a.args[0].args and b.op == "var"]
            bodies = [pattern.args[-1], *(a for a, _ in ranges)], [target.args[-1], *(b for _, b in ranges)]
            yield from _each(*bodies, names, values, {**bound, **paired})
    elif pattern.name == target.name:
        yield from _each(pattern.args, target.args, names, values, bound)
        if pattern.op in ("mul", "add"):
            yield from _each(pattern.args, target.args[::-1], names, values, bound)


def _each(
    patterns: tuple[Node, ...] | list[Node],
    targets: tuple[Node, ...] | list[Node],
    names: set[Node],
    values: Values,
    bound: Mapping[Node, Node],
) -> Iterator[Values]:
    if not patterns or len(patterns) != len(targets):
        yield from [values] if len(patterns) == len(targets) else []
        return
    for more in match(patterns[0], targets[0], names, values, bound):
        yield from _each(patterns[1:], targets[1:], names, more, bound)


def _assign(name: Node, value: Node, values: Values) -> Iterator[Values]:
    if name not in values:
        yield {**values, name: value}
    elif meaning(values[name]) == meaning(value):
        yield values


def _function(
    pattern: Node,
    target: Node,
    names: set[Node],
    values: Values,
    bound: Mapping[Node, Node],
    inner: frozenset[Node],
) -> Iterator[Values]:
    """f(x) stands for any formula in the target's index; f(t) for a function of the same shape."""
    symbol, arguments = pattern.args[0], pattern.args[1:]
    if all(argument in bound for argument in arguments):
        indices = [leaf for argument in arguments for leaf in components(bound[argument])]
        if symbol in values:
            if len(meaning(values[symbol]).args[0].args) == len(indices) and meaning(
                apply(values[symbol], *indices)
            ) == meaning(target):
                yield values
        elif len(set(indices)) == len(indices) and (inner - set(indices)).isdisjoint(target.free):
            yield {**values, symbol: binder("fun", indices, target)}
    elif meaning(target).op == "app" and len(meaning(target).args) == len(pattern.args):
        theirs = meaning(target).args[0]
        for more in _assign(symbol, binder("fun", theirs.args[1:], node("app", theirs, *theirs.args[1:])), values):
            yield from _each(arguments, meaning(target).args[1:], names, more, bound)


def _lists(patterns: tuple[Node, ...], targets: tuple[Node, ...], names: set[Node], values: Values) -> Iterator[Values]:
    """Share the variables of each target list out among the pattern's variables that have no value yet."""
    if not patterns:
        yield values
        return
    (outcome,), body = meaning(targets[0]).args[0].args, meaning(targets[0]).args[1]
    wanted = list(dict.fromkeys(components(body)))
    slots = [meaning(item) for item in components(meaning(patterns[0]).args[1])]
    if not all(
        slot.op == "app" and len(slot.args) == 2 and slot.args[0] in names and is_random_symbol(slot.args[0])
        for slot in slots
    ):
        ours = meaning(patterns[0]).args[0].args[0]
        for more in _each(slots, wanted, names, values, {ours: outcome}):
            yield from _lists(patterns[1:], targets[1:], names, more)
        return
    symbols = list(dict.fromkeys(slot.args[0] for slot in slots))
    held = [item for symbol in symbols if symbol in values for item in components(apply(values[symbol], outcome))]
    left, free = (
        [item for item in wanted if item not in held],
        [symbol for symbol in symbols if symbol not in values],
    )
    if set(held) <= set(wanted):
        shares = sorted(islice(product(free, repeat=len(left)), 250), key=lambda share: -len(set(share)))
        for share in shares:
            parts = {s: [item for item, owner in zip(left, share, strict=True) if owner is s] for s in free}
            more = {
                s: binder("fun", [outcome], part[0] if len(part) == 1 else node("tuple", *part))
                for s, part in parts.items()
            }
            yield from _lists(patterns[1:], targets[1:], names, {**values, **more})
