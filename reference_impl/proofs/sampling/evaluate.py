"""The value of a term and the truth of a proposition, on every input of a batch."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np

from reference_impl.proofs.sampling import functions, limits, quantities
from reference_impl.proofs.sampling.binders import bind, enter, enter_finite
from reference_impl.proofs.sampling.curves import curve, vouched
from reference_impl.proofs.sampling.derivative import derivative
from reference_impl.proofs.sampling.domains import contains, position
from reference_impl.proofs.sampling.doubts import APPROXIMATE, HIGHER, LOWER, lead, softened
from reference_impl.proofs.sampling.numerics import EVERYWHERE, Array, TooLarge, Unknown, remainder
from reference_impl.proofs.sampling.periods import over_one_period
from reference_impl.proofs.sampling.truth import (
    FALSE,
    LIKELY,
    NO_VALUE,
    TRUE,
    UNKNOWN,
    UNLIKELY,
    both,
    equivalent,
    every,
    excused,
    negation,
    truth_of,
)
from reference_impl.proofs.sampling.world import CONTINUOUS, Scope, World, is_curve, parameters
from reference_impl.proofs.tree import COMPARISONS, PROPOSITIONS, Node, components, meaning, node

OPERATIONS = frozenset("add sub mul div pow neg ln log exp sqrt abs floor ceil factorial".split())  # noqa: SIM905
EXACT = {"add": np.add, "sub": np.subtract, "neg": np.negative}  # on machine integers
LONGEST_TUPLE = 2500


def evaluate(tree: Node, scope: Scope) -> Array:
    """A term's value (as machine integers for letters, indices and the codes of maps) or a proposition's truth."""
    tree = limits.unwrapped(tree) if tree.op == "form" else tree
    scope = scope.home(tree)
    return scope.remembered(tree, _computed, tree, scope)


def _computed(tree: Node, scope: Scope) -> Array:
    world, arithmetic = scope.world, scope.arithmetic
    if tree.op in OPERATIONS:
        parts = [evaluate(arg, scope) for arg in tree.args]
        if tree.op in EXACT and parts[0].dtype.kind == parts[-1].dtype.kind == "i":
            value = EXACT[tree.op](*parts)
        else:
            value = getattr(arithmetic, tree.op)(*map(arithmetic.real, parts))
    elif tree.op in RULES:
        value = RULES[tree.op](tree, scope)
    else:
        raise Unknown(f"`{tree.op}` has no numerical value here")
    world.spend(value.size)
    if world.doubt is not None and tree.op in PROPOSITIONS:
        value, world.doubt = softened(tree, value, world.doubt), None
    return value  # type: ignore[no-any-return]


def real(tree: Node, scope: Scope) -> Array:
    return scope.arithmetic.real(evaluate(tree, scope))


def truth(tree: Node, scope: Scope) -> Array:
    """As `evaluate`, but what cannot be worked out at any size is unknown."""
    try:
        return evaluate(tree, scope)
    except TooLarge:
        raise
    except Unknown as reason:
        scope.world.unknown = str(reason)
        return np.array([UNKNOWN])


def settled(tree: Node, scope: Scope) -> Array:
    """The truth of a proposition inside a term, where nothing but a sure answer will do."""
    value = evaluate(tree, scope)
    scope.spoil((value > FALSE) & (value < TRUE), why="a condition inside a term cannot be decided")
    return value


@lru_cache(maxsize=16384)
def _arguments(tree: Node) -> tuple[Node, ...]:
    arguments = tuple(leaf for argument in tree.args[1:] for leaf in components(argument))
    if len(arguments) != len(parameters(tree.args[0])):
        raise Unknown(f"{tree.args[0].name} is applied to a run of values")
    return arguments


def entry(tree: Node, scope: Scope, symbol: Node | None = None) -> tuple[Array, Array, list[Array]]:
    """For an `app`: a flat index into the table of its free symbol or another, where that is valid, and its reals."""
    symbol, world = symbol or tree.args[0], scope.world
    shape = _table_of(symbol, world).shape[is_curve(symbol) :]
    index, valid, reals, widths, stride = world.rows, EVERYWHERE, [], iter(shape), math.prod(shape)
    for parameter, argument in zip(parameters(symbol), _arguments(tree), strict=True):
        domain = parameter.args[0]
        if domain.op in CONTINUOUS:
            reals.append(real(argument, scope))
        else:
            home, width = scope.home(argument), next(widths)
            key = node("position", domain, argument, name=str(width))
            at, found = home.remembered(key, _position, domain, argument, width, home)
            stride //= width
            index, valid = index + at * stride, valid if found is EVERYWHERE else valid & found
    return index, valid, reals


def _position(domain: Node, argument: Node, width: int, scope: Scope) -> tuple[Array, Array]:
    at, found = position(domain, evaluate(argument, scope), scope.world.top)
    return remainder(at, width), found


def _table_of(name: Node, world: World) -> Array:
    if name not in world.tables:
        raise Unknown(f"{name.name} has no value here")
    return world.tables[name]


def _var(tree: Node, scope: Scope) -> Array:
    binding = scope.binding(tree)
    return binding.values if binding else _table_of(tree, scope.world)


def _where_valid(value: Array, valid: Array, scope: Scope) -> Array:
    """Integers stay integers, unless a value that matters is missing."""
    if valid is EVERYWHERE or valid.all() or (value.dtype.kind == "i" and not scope.matters(~valid).any()):
        return value
    return np.where(valid, scope.arithmetic.real(value), scope.arithmetic.nan)


def _either(condition: Array, first: Array, second: Array, scope: Scope) -> Array:
    if first.dtype != second.dtype:
        first, second = scope.arithmetic.real(first), scope.arithmetic.real(second)
    return np.where(condition, first, second)


def _drawn(tree: Node, scope: Scope, symbol: Node) -> tuple[Array, Array]:
    index, valid, reals = entry(tree, scope, symbol)
    table = scope.world.tables[symbol]
    if reals:
        return curve(symbol, [row.take(index) for row in table], reals, scope.arithmetic), valid
    return table.take(index), valid


def _app(tree: Node, scope: Scope) -> Array:
    symbol = tree.args[0]
    binding = scope.binding(symbol)
    if binding is None:
        return _where_valid(*_drawn(tree, scope, symbol), scope)
    value, valid = functions.value(symbol, [evaluate(argument, scope) for argument in _arguments(tree)], binding)
    for number, own in enumerate(functions.like(symbol, binding.parent or scope)[: max(0, -binding.values.min())], 1):
        value = _either(binding.values == -number, _drawn(tree, scope, own)[0], value, scope)
    return _where_valid(value, valid, scope)


def _at(tree: Node, scope: Scope) -> Array:
    (code, is_map), (place, is_place) = (scope.arithmetic.whole(evaluate(arg, scope)) for arg in tree.args)
    value, found = scope.world.maps.at(code, place)
    return _where_valid(value, found if is_map is is_place is EVERYWHERE else found & is_map & is_place, scope)


def _len(tree: Node, scope: Scope) -> Array:
    code, is_map = scope.arithmetic.whole(evaluate(tree.args[0], scope))
    return _where_valid(scope.world.maps.length(code), is_map, scope)


def _table(tree: Node, scope: Scope) -> Array:
    arithmetic, inside = scope.arithmetic, enter_finite(tree, scope)
    entries, (places, is_whole) = evaluate(tree.args[2], inside.scope), arithmetic.whole(inside.scope.values)
    if not is_whole.all():
        raise Unknown("the places of a map are not integers")
    valid = inside.live if entries.dtype.kind == "i" else inside.live & (abs(entries) < arithmetic.inf)
    entries = entries if entries.dtype.kind == "i" else np.where(valid, entries, arithmetic.zero)
    scope.world.spend(np.broadcast(entries, valid).size)
    return _where_valid(scope.world.maps.tabled(places, entries, valid), (valid == inside.live).all(0), scope)


def _cases(tree: Node, scope: Scope) -> Array:
    holds = settled(tree.args[0], scope)
    value = _either(holds == TRUE, evaluate(tree.args[1], scope), evaluate(tree.args[2], scope), scope)
    return _where_valid(value, holds != NO_VALUE, scope)


def _extreme(tree: Node, scope: Scope) -> Array:
    """A supremum or an infimum, of the terms that are tried."""
    arithmetic, inside = scope.arithmetic, enter(tree.args[0].args, scope, tree)
    guard, terms = settled(tree.args[1], inside.scope), real(tree.args[2], inside.scope)
    terms, live = (terms if tree.op == "sup" else -terms), inside.live & (guard != FALSE)
    valueless = (live & ((terms != terms) | (guard == NO_VALUE))).any(inside.axes)
    best = np.where(live & (terms == terms), terms, -arithmetic.inf).max(inside.axes)
    partial, empty = ~(EVERYWHERE & inside.complete), ~live.any(inside.axes)
    if inside.weights is not None:
        raise Unknown("a supremum runs over a continuum")
    scope.spoil(partial, APPROXIMATE, "a supremum could be taken over only some of its terms")
    scope.spoil((abs(best) == arithmetic.inf) & ~valueless & (partial | ~empty), why="no finite supremum was found")
    return np.where(valueless | empty, arithmetic.nan, best if tree.op == "sup" else -best)


def _num(tree: Node, scope: Scope) -> Array:
    if tree.name.isdigit() and len(tree.name) < 9:
        return np.array([int(tree.name)])
    return scope.arithmetic.number(Fraction(tree.name))


def _ind(tree: Node, scope: Scope) -> Array:
    holds = settled(tree.args[0], scope)
    value = scope.arithmetic.real(holds == TRUE)
    return np.where(holds == NO_VALUE, scope.arithmetic.nan, value) if holds.min() == NO_VALUE else value


def _fold(tree: Node, scope: Scope) -> Array:
    arithmetic, inside = scope.arithmetic, enter_finite(tree, scope)
    terms, live = real(tree.args[2], inside.scope), inside.live
    if tree.args[1].op != "true":
        guard = settled(tree.args[1], inside.scope)
        terms, live = np.where(guard == NO_VALUE, arithmetic.nan, terms), live & (guard != FALSE)
    if tree.op == "sum":
        terms = terms if inside.weights is None else terms * inside.weights
        return arithmetic.total(np.where(live, terms, arithmetic.zero), inside.axes)
    if inside.weights is not None:
        raise Unknown("a product runs over a continuum")
    factors = np.where(live, terms, arithmetic.one)
    return np.where((factors == 0).any(inside.axes), arithmetic.zero, arithmetic.noted(factors.prod(inside.axes)))


def _pick(tree: Node, scope: Scope) -> Array:
    which, value = evaluate(tree.args[0], scope), scope.arithmetic.nan
    whole, valid = scope.arithmetic.whole(which)
    for count, option in enumerate(tree.args[1:], 1):
        value = np.where(valid & (whole == count), real(option, scope), value)
    return value


def _diff(tree: Node, scope: Scope) -> Array:
    (variables, body), arithmetic = meaning(tree.args[0]).args, scope.arithmetic
    inner = scope.fixing(variables.args[0], real(tree.args[1], scope))
    height, slope = real(body, inner), real(derivative(body, variables.args[0]), inner)
    if arithmetic.precise and ((height == height) & (slope != slope)).any():
        raise Unknown("the rules of differentiation give no value at a point")
    return np.where(height == height, slope, arithmetic.nan)


def items(tree: Node, scope: Scope) -> list[tuple[Array, Array]]:
    """Each value in a tuple, and where it is present: runs differ in length across a batch."""
    found = []
    for item in map(meaning, components(tree)):
        if item.op != "run":
            found.append((evaluate(item, scope), np.ones(1, bool)))
            continue
        inner = bind(item.args[0].args[0], scope)
        for values, present in items(item.args[1], inner):
            if len(found) + len(inner.live) > LONGEST_TUPLE:
                raise TooLarge("a list of variables is too long")
            found += zip(*np.broadcast_arrays(values, present & inner.live), strict=True)
    return found


def labelling(function: Node, scope: Scope) -> Array:
    """For `fun ω: tuple`, integers along a new first axis: equal where the tuples are, -1 for no value."""
    return scope.remembered(node("labels", function := meaning(function)), _labelling, function, scope)


def _labelling(function: Node, scope: Scope) -> Array:
    inside = enter_finite(function, scope)
    labels = quantities.labels(items(function.args[1], inside.scope), inside.live, scope.arithmetic)
    scope.world.spend(labels.size)
    return labels


def masses(function: Node, scope: Scope) -> tuple[Array, Array | None]:
    """A `fun`'s masses along one new first axis, with the weights of a continuum that they include."""
    function, arithmetic = meaning(function), scope.arithmetic
    if function.op != "fun":
        raise Unknown(f"`{function.op}` is not a pmf")
    inside = enter_finite(function, scope)
    values = np.where(inside.live, real(function.args[1], inside.scope), arithmetic.zero)
    shape = (-1, *values.shape[len(inside.axes) :])
    if inside.weights is None:
        return values.reshape(shape), None
    return (values * inside.weights).reshape(shape), np.broadcast_to(inside.weights, values.shape).reshape(shape)


def _of_pmfs(tree: Node, scope: Scope) -> Array:
    pmfs, weights = zip(*(masses(function, scope) for function in tree.args), strict=True)
    if len({len(pmf) for pmf in pmfs}) > 1:
        raise Unknown("two pmfs are on different alphabets")
    return quantities.measure(tree.op, pmfs, weights[0], scope.arithmetic)


def _of_variables(tree: Node, scope: Scope) -> Array:
    law, groups = masses(tree.args[0], scope)[0], [labelling(function, scope) for function in tree.args[1:]]
    scope.world.spend(min(10 * law.size, scope.arithmetic.most_cells))
    return quantities.OF_VARIABLES[tree.op](quantities.Law(law, groups, scope.arithmetic))


def _comparison(tree: Node, scope: Scope) -> Array:
    left, right = tree.args
    if tree.op in ("eq", "ne") and lead(tree) in (HIGHER, LOWER):  # one of the two halves may be sure
        equal = both(*(evaluate(node(half, left, right), scope) for half in ("le", "ge")))
        return equal if tree.op == "eq" else negation(equal)
    if not {meaning(left).op, meaning(right).op} & {"tuple", "run"}:
        return compare(tree.op, evaluate(left, scope), evaluate(right, scope), scope)
    first, second = items(left, scope), items(right, scope)
    if len(first) != len(second) or any((a[1] != b[1]).any() for a, b in zip(first, second, strict=True)):
        raise Unknown("two tuples differ in length")
    pairs = [np.where(a[1], compare("eq", a[0], b[0], scope), TRUE) for a, b in zip(first, second, strict=True)]
    equal = reduce(both, pairs, np.array([TRUE]))
    return equal if tree.op == "eq" else negation(equal)


def compare(relation: str, a: Array, b: Array, scope: Scope) -> Array:
    exact = a.dtype.kind == b.dtype.kind == "i"
    if not exact:
        a, b = scope.arithmetic.real(a), scope.arithmetic.real(b)
    tied = a == b if exact else scope.arithmetic.same(a, b)
    if relation in ("eq", "ne"):
        holds = tied if relation == "eq" else ~tied
    else:
        ordered = a < b if relation in ("lt", "le") else a > b
        holds = ordered | tied if relation in ("le", "ge") else ordered & ~tied
    return truth_of(holds) if exact else truth_of(holds, (a != a) | (b != b))


def _in(tree: Node, scope: Scope) -> Array:
    value = evaluate(tree.args[0], scope)
    return truth_of(contains(tree.args[1], value, scope), value != value)


def _connective(tree: Node, scope: Scope) -> Array:
    parts = [truth(part, scope) for part in tree.args]
    match tree.op:
        case "not":
            return negation(parts[0])
        case "iff":
            return equivalent(*parts)
        case "implies":
            return negation(both(parts[0], negation(parts[1])))
        case "or":
            return negation(reduce(both, map(negation, parts), np.array([TRUE])))
    return reduce(both, parts, np.array([TRUE]))


def _quantifier(tree: Node, scope: Scope) -> Array:
    tree = over_one_period(tree, scope.world, scope.binding)
    inside = enter(tree.args[0].args, scope, tree.args[1])
    body = truth(tree.args[1], inside.scope)
    flip = negation if tree.op == "exists" else np.asarray
    value = flip(every(excused(flip(body), ~inside.live), inside.axes, inside.complete))
    return value if inside.complete is True else np.where((value == LIKELY) & vouched(tree, scope.world), TRUE, value)


def _limit(tree: Node, scope: Scope) -> Array:
    if claim := limits.equivalent_claim(tree):
        return evaluate(claim, scope)
    if not (claim := limits.spot_check(tree)):
        raise Unknown(limits.OUT_OF_REACH)
    try:
        holds = evaluate(claim, scope)
    except TooLarge as reason:  # and smaller inputs would not help
        raise Unknown("a limit cannot be tried far enough out") from reason
    return np.where(holds == NO_VALUE, UNKNOWN, np.clip(holds, UNLIKELY, LIKELY))


def _valued(tree: Node, scope: Scope) -> Array:
    return truth_of(abs(real(tree.args[0], scope)) < scope.arithmetic.inf)


def _words(tree: Node, scope: Scope) -> Array:
    raise Unknown("words cannot be evaluated")


RULES: dict[str, Callable[[Node, Scope], Array]] = {
    "var": _var,
    "const": lambda tree, scope: scope.arithmetic.constant(tree.name),
    "num": _num,
    "app": _app,
    "at": _at,
    "len": _len,
    "table": _table,
    "cases": _cases,
    "valued": _valued,
    "form": _limit,
    "ind": _ind,
    "pick": _pick,
    "diff": _diff,
    "in": _in,
    "words": _words,
    **dict.fromkeys(("sum", "prod"), _fold),
    **dict.fromkeys(("sup", "inf"), _extreme),
    **dict.fromkeys(("entropy", "cross_entropy", "divergence"), _of_pmfs),
    **dict.fromkeys(quantities.OF_VARIABLES, _of_variables),
    **dict.fromkeys(COMPARISONS, _comparison),
    **dict.fromkeys(("true", "and", "or", "not", "implies", "iff"), _connective),
    **dict.fromkeys(("all", "exists"), _quantifier),
}
