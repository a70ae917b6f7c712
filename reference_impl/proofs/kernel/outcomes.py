"""Why sums over the outcomes may stand for means, though a process has infinitely many outcomes.

Each random variable takes finitely many values. So finitely many of them cut any probability space into finitely many
cells of positive mass, and what is proved of them on a finite space is true on every space. A claim about a whole
process speaks of infinitely many. Its proof may still treat a mean as a sum, which is linear and positive; but it may
not use the mass of one outcome, or the number of outcomes, as a number in its own right. Nobody can write
those, but a citation, a cited equation or a helper could bring them in. Nor may it take the mean of what depends on
infinitely many variables.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from reference_impl.proofs.document import Sequent
from reference_impl.proofs.instances import instantiate, is_random_symbol
from reference_impl.proofs.kernel.definitions import OF_PMFS, OF_VARIABLES, Meaningless
from reference_impl.proofs.kernel.ring import Atom, Poly, atom
from reference_impl.proofs.kernel.sorts import is_point
from reference_impl.proofs.tree import (
    BINDERS,
    MASS,
    OUTCOMES,
    ZERO,
    Node,
    declared_domains,
    has_finitely_many,
    itself,
    leading_indices,
    meaning,
    node,
)

_OUTCOMES = atom("alphabet", name=OUTCOMES.name)  # in normal form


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


def speaks_of_a_process(statement: Sequent, assumed: Sequence[Node]) -> bool:
    """A leading "for all" does not count, since each of its cases is a claim of its own.

    Its ranges do, and so does what is `assumed` of its integrals, which is about all of its cases at once.
    """
    claim = statement.claim
    while meaning(claim).op == "all":
        claim = meaning(claim).args[1]
    return any(map(_endless, (*statement.hypotheses, *assumed, *leading_indices(statement.claim), claim)))


def check_simple(part: Node) -> None:
    """An event or a random number may depend on finitely many random variables only."""
    for found in _endless(part) if meaning(part).op in ("ind", "cases", "sum", "prod", "sup", "inf", *OF_PMFS) else ():
        if any(map(_is_outcome, found.free)):
            raise Meaningless("an event or a random number cannot depend on infinitely many random variables")


def check_all_simple(claim: Node) -> None:
    """For a claim that nobody wrote: the values of a citation may put a whole process where a function stood."""
    for part in claim.walk() if _endless(claim) else ():
        check_simple(part)


def is_simple(variables: Sequence[Atom], body: Poly) -> bool:
    """Whether a term depends on finitely many random variables, at each outcome that is among the variables.

    What a claim says exists at each outcome may take infinitely many values. A mean of it, or of a series of random
    variables, could be swapped with a series or an integral, though nothing dominates its terms.
    """
    own = [v for v in variables if v.tag.domain is _OUTCOMES]
    random = (a for a in (body.parts if own else ()) if not a.free.isdisjoint(own))
    return not any(a.kind == "witness" or _runs_through_a_sequence(a) for a in random)


def _runs_through_a_sequence(a: Atom) -> bool:
    if a.kind != "sum" or not any(map(is_point, a.args[: a.bound])):
        return False
    members = (b for b in a.parts if b.kind == "app" and isinstance(b.tag.source, Node) and _has_sequence(b.tag.source))
    return any(not subscript.free <= a.free for b in members for subscript in b.args[1:])


@cache
def counts_outcomes(tree: Node) -> bool:
    """Whether a tree takes the outcomes for an alphabet, or computes with one or with its mass."""
    tree = meaning(tree)
    op, args = tree.op, tree.args
    if OUTCOMES not in tree.free or _is_outcome(tree):
        return False
    if op == "ne" and args[0].args[:1] == (MASS,) and args[1] == ZERO:  # where a term of a mean matters
        return False
    if op in OF_VARIABLES and args[0] == itself(MASS):
        return any(map(counts_outcomes, args[1:]))
    if op in ("sum", "prod", "table") and any(index.args[0] == OUTCOMES for index in args[0].args):
        mass, *rest = args[2].args if args[2].op == "mul" else args[2:]
        is_mean = op == "sum" and mass == node("app", MASS, *args[0].args)
        return not is_mean or any(map(_is_outcome, rest)) or any(map(counts_outcomes, (args[1], *rest)))
    if op in OF_PMFS and any(map(_is_outcome, meaning(args[0]).args[0].args)):
        return True
    # A bound function of the outcome may take infinitely many values.
    chooses = op == "bind" and any(OUTCOMES in declared_domains(name)[1:] for name in args)
    numbers = () if op in ("bind", "symbol") else args[2:] if op == "app" and is_random_symbol(args[0]) else args
    return chooses or tree in (OUTCOMES, MASS) or any(map(_is_outcome, numbers)) or any(map(counts_outcomes, args))


def brings_in_outcomes(values: Mapping[Node, Node]) -> bool:
    """Whether a citation's values count outcomes. A function is taken at the indices that it will be given."""
    names = (name for name in values.keys() - {OUTCOMES, MASS} if not _is_outcome(name))
    return any(counts_outcomes(node("tuple", instantiate(itself(name), values))) for name in names)


def _is_outcome(tree: Node) -> bool:
    return meaning(tree).op == "var" and meaning(tree).args[0] == OUTCOMES


@cache
def has_bare_mass(item: Poly | Atom) -> bool:
    """Whether a normal form has the mass of an outcome, or a sum over the outcomes, that is no part of a mean."""
    if isinstance(item, Poly):
        return any(map(has_bare_mass, item.atoms))
    if item.kind == "sum":
        own = [v for v in item.args[: item.bound] if v.tag.domain is _OUTCOMES]
        (factors,) = item.args[-1].terms
        masses = [a for a, e in factors if e == 1 and _is_mass(a) and a.args[0].single in own]
        return len(masses) < len(own) or any(has_bare_mass(a) for a, _ in factors if a not in masses)
    inner = () if item.kind == "witness" else item.args[item.kind in OF_VARIABLES :]
    return _is_mass(item) or any(map(has_bare_mass, inner))


def _is_mass(a: Atom) -> bool:
    return a.kind == "app" and a.tag.source is MASS
