"""Why sums over the outcomes may stand for means, though a process has infinitely many outcomes.

Each random variable takes finitely many values. So finitely many of them cut any probability space into finitely many
cells of positive mass, and what is proved of them on a finite space is true on every space. A claim about a whole
process speaks of infinitely many. Its proof may still treat a mean as a sum, which is linear and positive; but it may
not use the mass of one outcome, or the number of outcomes, as a number in its own right. Only a citation could bring
those in.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from reference_impl.proofs.document import Sequent
from reference_impl.proofs.instances import is_random_symbol
from reference_impl.proofs.kernel.definitions import OF_PMFS, OF_VARIABLES, Meaningless
from reference_impl.proofs.tree import (
    BINDERS,
    MASS,
    OUTCOMES,
    Node,
    components,
    has_finitely_many,
    leading_indices,
    meaning,
)


def _has_sequence(tree: Node) -> bool:
    return any(is_random_symbol(name) and len(name.args) > 2 for name in tree.free)


@cache
def _subscripts(tree: Node) -> frozenset[Node]:
    """The names, bound or free, that decide which members of sequences the tree speaks of."""
    tree = meaning(tree)
    if not _has_sequence(tree):
        return frozenset()
    own = tree.args[2:] if tree.op == "app" and is_random_symbol(tree.args[0]) else ()
    return frozenset().union(*(subscript.free for subscript in own), *map(_subscripts, tree.args))


@cache
def _endless(tree: Node) -> tuple[Node, ...]:
    """The binders in a tree that may run through infinitely many members of a sequence of random variables."""
    tree = meaning(tree)
    if not _has_sequence(tree):
        return ()
    is_endless = tree.op in BINDERS and not all(map(has_finitely_many, _subscripts(tree) & {*tree.args[0].args}))
    return (tree,) * is_endless + tuple(found for arg in tree.args for found in _endless(arg))


def speaks_of_a_process(statement: Sequent) -> bool:
    """A leading "for all" does not count, since each of its cases is a claim of its own; its ranges do."""
    claim = statement.claim
    while meaning(claim).op == "all":
        claim = meaning(claim).args[1]
    return any(map(_endless, (*statement.hypotheses, *leading_indices(statement.claim), claim)))


def check_simple(part: Node) -> None:
    """An event or a random number may depend on finitely many random variables only."""
    for found in _endless(part) if part.op in ("ind", "cases", "sum", "prod", "sup", "inf", *OF_PMFS) else ():
        if any(free.op == "var" and free.args[0] == OUTCOMES for free in found.free):
            raise Meaningless("an event or a random number cannot depend on infinitely many random variables")


def counts_outcomes(values: Mapping[Node, Node]) -> bool:
    """Whether the values of a citation take the outcomes for an alphabet, or the mass of one for a number."""
    others = [value for name, value in values.items() if name not in (OUTCOMES, MASS)]
    return any(OUTCOMES in components(value) or _has_bare_mass(value) for value in others)


@cache
def _has_bare_mass(tree: Node) -> bool:
    tree = meaning(tree)
    is_mean = tree.op in OF_VARIABLES or (tree.op == "sum" and _is_weighted(tree))
    if MASS not in tree.free or is_mean:
        return False
    return tree == MASS or any(map(_has_bare_mass, tree.args))


def _is_weighted(total: Node) -> bool:
    """Whether a sum is a mean as the notation writes one: the mass of its outcome, times what has no such mass."""
    bind, guard, body = total.args
    mass, *rest = body.args if body.op == "mul" else (body,)
    return mass.op == "app" and mass.args == (MASS, *bind.args) and not any(map(_has_bare_mass, (guard, *rest)))
