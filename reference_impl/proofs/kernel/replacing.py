"""Putting equals for equals: in place, by a cited equation, or by comparing two terms piece by piece."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from reference_impl.proofs import continua
from reference_impl.proofs.kernel.definedness import Place, is_uncountable, places
from reference_impl.proofs.kernel.definitions import OF_PMFS, can_be_infinite
from reference_impl.proofs.kernel.outcomes import counts_outcomes
from reference_impl.proofs.tree import (
    BINDERS,
    REAL,
    TRUE,
    ZERO,
    Node,
    apply,
    binder,
    domain_of,
    entered,
    is_proposition,
    meaning,
    names_in,
    node,
    substitute,
)

CONGRUENT = {
    "add",
    "sub",
    "mul",
    "div",
    "neg",
    "pow",
    "ln",
    "log",
    "exp",
    "sqrt",
    "abs",
    "floor",
    "ceil",
    "app",
    "at",
    "len",
    *OF_PMFS,
}
Equation = tuple[frozenset[Node], Node, Node]  # for all values of these indices, this term equals that


def pieces(left: Node, right: Node) -> list[Node] | None:
    """Equations that make two terms of one shape equal; None if their shapes differ."""
    left, right = meaning(left), meaning(right)
    if (left.op, len(left.args)) != (right.op, len(right.args)):
        return None
    if left.op in ("sum", "prod", "sup", "inf", "table") and left.args[:2] == right.args[:2]:
        bind, guard, body = left.args[0], TRUE if left.op == "table" else left.args[1], left.args[2]
        return [node("all", bind, node("implies", guard, node("eq", body, right.args[2])))]
    claims = [_equality(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
    found = [claim for claim in claims if claim is not None]
    if left.op not in CONGRUENT or len(found) < len(claims):
        return None
    if left.op == "mul" and left.args[0] == right.args[0]:  # a weight of 0 hides any difference
        return [node("implies", node("ne", left.args[0], ZERO), claim) for claim in found]
    return found


def term_by_term(claim: Node) -> Node | None:
    """For an inequality between two sums over the same indices, or two multiples of one weight: enough to show it."""
    if claim.op not in ("le", "ge") or any(map(can_be_infinite, claim.args)):
        return None
    left, right = map(meaning, claim.args)
    if left.op == right.op == "mul" and left.args[0] == right.args[0]:
        weight, rest = left.args[0], node(claim.op, left.args[1], right.args[1])
        return node("and", node("ge", weight, ZERO), node("implies", node("ne", weight, ZERO), rest))
    if left.op != "sum" or right.op != "sum":
        return None
    indices, (guard, term) = entered(left, names_in(claim))
    others, (other_guard, other) = entered(right, names_in(claim, *indices))
    if [index.args[0] for index in indices] != [index.args[0] for index in others]:
        return None
    other_guard, other = (substitute(each, dict(zip(others, indices, strict=True))) for each in (other_guard, other))
    if guard != other_guard:
        term, other = node("mul", node("ind", guard), term), node("mul", node("ind", other_guard), other)
    each = node(claim.op, term, other)
    return binder("all", indices, node("implies", guard, each) if guard == other_guard != TRUE else each)


def _equality(a: Node, b: Node) -> Node | None:
    """The claim that two arguments are the same: as numbers, or as functions of the same indices."""
    a, b = meaning(a), meaning(b)
    if a.op == b.op == "fun":
        ours, theirs = a.args[0].args, b.args[0].args
        ranges = [substitute(v.args[0], dict(zip(theirs[:k], ours, strict=False))) for k, v in enumerate(theirs)]
        if [index.args[0] for index in ours] != ranges or not b.free.isdisjoint(ours):
            return None
        return node("all", a.args[0], node("eq", a.args[1], apply(b, *ours)))
    return None if {a.op, b.op} & {"symbol", "fun", "tuple"} else node("eq", a, b)


def restatements(claim: Node, given: Iterable[Node]) -> Iterator[Node]:
    """The claim after the equations among the given facts are applied left to right, and then right to left."""
    equations = [equation for fact in given for equation in _equations(fact, frozenset())]
    for directed in (equations, [(indices, b, a) for indices, a, b in equations]):
        usable = [
            (indices, a, b) for indices, a, b in directed if indices <= a.free and a.free - indices and a not in indices
        ]
        if usable and (restated := _replaced(claim, usable, frozenset())) != claim:
            yield restated


def _equations(fact: Node, indices: frozenset[Node]) -> Iterator[Equation]:
    fact = meaning(fact)
    if fact.op == "all" and all(v.op == "var" and v not in indices for v in fact.args[0].args):
        yield from _equations(fact.args[1], indices.union(fact.args[0].args))
    elif fact.op == "and":
        for part in fact.args:
            yield from _equations(part, indices)
    elif fact.op == "eq" and not any(meaning(side).op == "tuple" or is_proposition(side) for side in fact.args):
        tested = (part.free for part in fact.walk() if part.op == "valued")
        if all(map(indices.isdisjoint, tested)):  # an index has a value, and what is put in its place need not
            yield indices, meaning(fact.args[0]), meaning(fact.args[1])


def _replaced(tree: Node, equations: list[Equation], bound: frozenset[Node]) -> Node:
    plain = meaning(tree)
    for indices, old, new in equations:
        values: dict[Node, Node] = {}
        if (
            _fits(old, plain, indices, values, frozenset())
            and values.keys() == indices
            and _are_allowed(values, old, new, bound)
        ):
            return substitute(new, values)
    if plain.op in BINDERS:  # an equation about a name says nothing of an index that hides it
        bound = bound.union(plain.args[0].args)
        equations = [
            each for each in equations if ((each[1].free | each[2].free) - each[0]).isdisjoint(plain.args[0].args)
        ]
    if plain.op in ("var", "symbol", "bind", "diff", "valued", "words", "maps", "strings") or not equations:
        return tree
    args = tuple(_replaced(arg, equations, bound) for arg in plain.args)
    return tree if args == plain.args else Node(plain.op, args, plain.name)


def _fits(
    pattern: Node, tree: Node, indices: frozenset[Node], values: dict[Node, Node], bound: frozenset[Node]
) -> bool:
    """Whether the tree is the pattern with values for its indices, which are written into `values`."""
    pattern, tree = meaning(pattern), meaning(tree)
    if pattern in indices and pattern not in bound:
        return tree.free.isdisjoint(bound) and not can_be_infinite(tree) and values.setdefault(pattern, tree) == tree
    if pattern.op in BINDERS and not node(pattern.op, pattern.args[0]).free.isdisjoint(indices - bound):
        return False  # ranges are compared as written, so no value could be put into them
    if pattern.op in ("var", "symbol", "bind") or not pattern.args:
        return pattern == tree and (pattern.free - bound).isdisjoint(indices)
    bound = bound.union(pattern.args[0].args) if pattern.op in BINDERS else bound
    is_alike = (pattern.op, pattern.name, len(pattern.args)) == (tree.op, tree.name, len(tree.args))
    return is_alike and all(_fits(a, b, indices, values, bound) for a, b in zip(pattern.args, tree.args, strict=True))


def _are_allowed(values: dict[Node, Node], old: Node, new: Node, bound: frozenset[Node]) -> bool:
    """Each value lies where its index runs; and a point of a continuum is new to the equation and the other values."""
    points = [value for index, value in values.items() if index.args[0].op == "continuum"]
    others = [value.free for index, value in values.items() if is_uncountable(index)]
    is_generic = len(set(points)) == len(points) and ((old.free | new.free) - values.keys()).union(*others).isdisjoint(
        points
    )
    is_generic &= all(point.op == "var" for point in points)  # a formula could be another of the points in disguise
    # A real number that is bound in the claim may come after the point, and so depend on it.
    is_generic &= not points or not any(map(is_uncountable, bound.intersection(frozenset().union(*others))))
    return is_generic and all(
        index.args[0] in (domain_of(value), REAL)
        and index.args[0].free.isdisjoint(values)
        and not counts_outcomes(value)  # the mass of one outcome of a process is no real number
        and (not _may_stray(value, index.args[0], bound) or _is_evaluated(index, old))
        for index, value in values.items()
    )


def _may_stray(term: Node, domain: Node, bound: frozenset[Node]) -> bool:
    """Whether a term may lie outside its domain where it has no value, as after a weight of 0."""
    if domain == REAL:
        return bool(continua.within(term))
    # A declared function keeps to its domain at any argument, and a bound one only at those that it is meant for.
    is_kept_in = term.op == "var" or (term.op == "app" and term.args[0] not in bound)
    return not is_kept_in and (domain.op != "alphabet" or any(p.op == "table" for p in term.walk()))


def _is_evaluated(index: Node, term: Node) -> bool:
    """Whether the index must have a value if the term has one."""
    parts = (part for part, place in places(term, frozenset()) if place == Place() and part.op not in BINDERS)
    return any(index in map(meaning, part.args[: 1 if part.op in ("mul", "cases", "form") else None]) for part in parts)
