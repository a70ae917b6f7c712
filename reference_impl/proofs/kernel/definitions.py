"""What the information measures, infinite values and derivatives mean, as operations on trees."""

from __future__ import annotations

from fractions import Fraction
from functools import cache

from reference_impl.proofs.continua import multiple
from reference_impl.proofs.notation.probability import agree, another, chance, mean
from reference_impl.proofs.tree import (
    ONE,
    TRUE,
    ZERO,
    Node,
    apply,
    binder,
    closure,
    components,
    conjunction,
    constant,
    domain_of,
    entered,
    form,
    fresh_index,
    is_alphabet,
    is_finite,
    meaning,
    names_in,
    node,
    num,
)

FALSE = node("not", TRUE)
OF_PMFS, OF_VARIABLES = ("entropy", "cross_entropy", "divergence"), ("H", "I", "markov")


class Meaningless(ValueError):
    """A formula that the kernel can give no meaning."""


class MultipleSeries(Meaningless):
    """Algebra can sum out an index of a series, as in Σₖ [k = j], and so change the order of summation unseen."""

    def __init__(self) -> None:
        super().__init__("multiple series are not supported: a series cannot be nested with a series or an integral")


class Inapplicable(ValueError):
    """The step is not of the kind that its rule is for."""


def pmfs(measure: Node) -> tuple[list[Node], list[Node]]:
    """Indices that are new to the measure, and the masses of its pmfs at them."""
    indices, _ = entered(meaning(measure.args[0]), names_in(measure))
    return list(indices), [apply(pmf, *indices) for pmf in measure.args]


@cache
def unfolded(measure: Node) -> Node:
    """The definition of a measure; for one that can be infinite, its value when it is not."""
    if measure.op in OF_PMFS:
        indices, (p, *rest) = pmfs(measure)
        argument = node("div", p, rest[0]) if measure.op == "divergence" else rest[0] if rest else p
        value = binder("sum", indices, TRUE, node("mul", p, node("log", argument)))
        return value if measure.op == "divergence" else node("neg", value)
    law, *functions = measure.args
    outcome = another(law.args[0].args[0], measure)
    lists = [apply(function, outcome) for function in functions]
    if measure.op == "markov":
        return _factorises(law, outcome, lists)
    other = another(outcome, measure, outcome)

    def mass(*chosen: Node) -> Node:  # the probability of the values that were drawn
        return chance(law, other, conjunction([agree(each, outcome, other) for each in chosen]))

    if measure.op == "H":
        a, given = lists
        return node("neg", mean(law, outcome, node("log", node("div", mass(a, given), mass(given)))))
    a, b, given = lists
    ratio = node("div", node("mul", mass(a, b, given), mass(given)), node("mul", mass(a, given), mass(b, given)))
    return mean(law, outcome, node("log", ratio))


def _factorises(law: Node, outcome: Node, lists: list[Node]) -> Node:
    """P(a, b, c) P(b) = P(a, b) P(b, c) for all values: letters, or else the values at any outcome."""
    taken = {free.name for tree in (law, outcome, *lists) for free in tree.free if free.op == "var"}
    indices, events = [], []
    for each in lists:
        domain = domain_of(node("tuple", *components(each)))
        letters = domain if is_alphabet(domain, outcome) else None
        index = fresh_index(outcome, letters or outcome.args[0], taken)
        indices += components(index)
        events.append(node("eq", each, index) if letters else agree(each, outcome, index))
    a, b, c = events
    abc, only_b, ab, bc = (chance(law, outcome, conjunction(part)) for part in ([a, b, c], [b], [a, b], [b, c]))
    return closure("all", indices, node("eq", node("mul", abc, only_b), node("mul", ab, bc)))


def exact(tree: Node) -> Fraction | None:
    """The value of a term made of numbers by the four operations."""
    tree = meaning(tree)
    if tree.op not in ("add", "sub", "mul", "div", "neg"):
        return constant(tree)
    a, b = exact(tree.args[0]), exact(tree.args[-1]) if tree.op != "neg" else Fraction(-1)
    if a is None or b is None or (tree.op == "div" and not b):
        return None
    return a + b if tree.op == "add" else a - b if tree.op == "sub" else a / b if tree.op == "div" else a * b


@cache
def can_be_infinite(tree: Node) -> bool:
    stack = [tree]
    while stack:
        part = meaning(stack.pop())
        if part.op in ("cross_entropy", "divergence") or (part.op, part.name) == ("const", "inf"):
            return True
        if part.op in ("add", "sub", "neg", "mul", "div", "sum"):
            stack += part.args[-1:] if part.op == "sum" else part.args
    return False


@cache
def infinite(tree: Node, sign: int) -> Node:
    """The claim that a term is +∞ (for sign 1) or −∞ (for sign −1), given that it has a value."""
    tree = meaning(tree)
    if not can_be_infinite(tree):
        return FALSE
    op, args = tree.op, tree.args
    if op == "const":
        return TRUE if sign > 0 else FALSE
    if op in OF_PMFS:
        indices, (p, q) = pmfs(tree)
        escapes = node("and", node("eq", q, ZERO), node("ne", p, ZERO))
        return binder("exists", indices, escapes, name="infinite") if sign > 0 else FALSE
    if op == "neg":
        return infinite(args[0], -sign)
    if op in ("add", "sub"):
        return node("or", infinite(args[0], sign), infinite(args[1], sign if op == "add" else -sign))
    if op == "sum":
        return node("exists", args[0], node("and", args[1], infinite(args[2], sign)), name="infinite")
    # Either factor may be the infinite one, since a number can be replaced by a divergence that is finite.
    pairs = [pair for pair in (args, args[::-1]) if can_be_infinite(pair[1])] if op == "mul" else [args[::-1]]
    ways = [
        node("and", node(test, weight, ZERO), infinite(value, s))
        for weight, value in pairs
        for test, s in (("gt", sign), ("lt", -sign))
    ]
    return node("or", *ways)


def finite(tree: Node) -> Node:
    return form("finite", node("not", node("or", infinite(tree, 1), infinite(tree, -1))), tree)


@cache
def derivative(tree: Node, t: Node) -> Node:
    """d/dt, wherever every part of the term that depends on t has a value and no root's argument is 0."""
    tree = meaning(tree)
    if t not in tree.free:
        return ZERO
    op, args = tree.op, tree.args
    if tree == t:
        return ONE
    if op in OF_PMFS:
        return derivative(unfolded(tree), t)
    if op == "diff":
        return derivative(slope(tree), t)
    if op == "sum" and t not in node("all", *args[:2]).free and all(is_finite(v.args[0]) for v in args[0].args):
        return node("sum", args[0], args[1], derivative(args[2], t))
    if op == "pick" and t not in args[0].free:
        return node("pick", args[0], *(derivative(value, t) for value in args[1:]))
    if op in ("add", "sub", "neg"):
        return node(op, *(derivative(arg, t) for arg in args))
    partials = _partial_derivatives(tree)
    terms = [
        node("mul", derivative(arg, t), partial) for arg, partial in zip(args, partials, strict=True) if t in arg.free
    ]
    return terms[0] if len(terms) == 1 else node("add", *terms)


def _partial_derivatives(tree: Node) -> list[Node]:
    a, b = tree.args[0], tree.args[-1]
    match tree.op:
        case "mul":
            return [b, a]
        case "div":
            return [node("div", ONE, b), node("neg", node("div", tree, b))]
        case "pow":
            return [node("mul", b, node("pow", a, node("sub", b, ONE))), node("mul", tree, node("ln", a))]
        case "ln":
            return [node("div", ONE, a)]
        case "log":
            return [node("div", ONE, node("mul", a, node("ln", num(2))))]
        case "exp":
            return [tree]
        case "sqrt":
            return [node("div", ONE, node("mul", num(2), tree))]
    raise Meaningless("only arithmetic, powers, logarithms and finite sums can be differentiated")


def slope(diff: Node) -> Node:
    """The value of a `diff` node."""
    function, point = meaning(diff.args[0]), diff.args[1]
    if multiple(function):  # nothing asks a citation that brings one here to show that its terms converge
        raise Meaningless("a function that holds a multiple integral cannot be differentiated")
    return apply(node("fun", function.args[0], derivative(function.args[1], function.args[0].args[0])), point)
