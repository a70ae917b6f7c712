"""A free index in a statement means "for all". Where one value or two unequal ones are meant, it is refused."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from reference_impl.proofs.notation import doubtful_lists
from reference_impl.proofs.notation.scope import Raw, Scope, fail
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import COMPARISONS, ONE, Node, substitute

_OF_A_JOINT_LAW = ("H", "I", "markov", "independent", "expect", "mass", "defined")


def free_indices(scope: Scope, raw: Raw, claim: Node) -> None:
    """`assume x in A` is meant to pick one such x. It would suppose that every x is one."""
    if claim.name != "implicit":
        return
    indices, body = set(claim.args[0].args), claim.args[1]
    doubtful_lists.numbered_letter(scope, raw, claim)
    letters = {index for index in indices if not shapes.is_outcome(index)}
    for part in body.args if body.op == "and" else [body]:
        if any(_is_about_distinct(part, *pair) for pair in permutations(letters, 2) if pair[0].args == pair[1].args):
            fail(raw, "this would be supposed of equal indices too; put `if i != j then` or `for all i, j:` first")
        is_range = doubtful_lists.restricts(part.args[0] if part.op == "not" else part, indices)
        picked = indices & part.free if is_range else set(_picked(scope, part, letters))
        for name in sorted(index.name for index in picked):
            variable = f"write {scope.letters[name]} for the variable, " if name in scope.letters else ""
            fail(
                raw,
                f"{text(part)} would be supposed of every {name}; {variable}`fix` it or declare one value with `let`, "
                f"or put `for all {name}:` first",
            )


def clause(scope: Scope, raw: Raw, stated: Node) -> None:
    """As a conclusion, `p(x) = 1` is meant of some x, and `x = x'` of the two that a hypothesis speaks of."""
    if stated.name != "implicit" or not (scope.hypotheses or stated.args[1].op == "implies"):
        return
    claim, free = stated.args[1], {index for index in stated.args[0].args if not shapes.is_outcome(index)}
    assumed = (each.args[0].args for each in scope.hypotheses if each.name == "implicit")
    if claim.op in COMPARISONS and any(set(claim.args).issubset(indices) for indices in assumed):
        fail(raw, "this line and the hypothesis would each be about all values; write one claim, `if ... then ...`")
    while claim.op == "implies":
        claim, free = claim.args[1], free - claim.args[0].free
    for name in sorted(index.name for index in _picked(scope, claim, free) if claim.op == "eq"):
        fail(
            raw, f"{text(claim)} would be claimed of every {name}; put `exists {name}:` or `for all {name}:` before it"
        )


def _is_about_distinct(claim: Node, i: Node, j: Node) -> bool:
    """Whether it is like c(i) != c(j), or relates X[i] to X[j] and has those indices nowhere else."""
    if claim.op == "ne":
        left, right = claim.args
        return j in right.free and j != right and substitute(right, {j: i}) == left
    if claim.op not in COMPARISONS and claim.name not in ("markov", "independent"):
        return False
    parts = shapes.visible(claim)
    members = [
        part for part in filter(doubtful_lists.is_function_value, parts) if any(map(shapes.is_outcome, part.free))
    ]
    if claim.op in COMPARISONS and parts.count(i) > sum(shapes.visible(member).count(i) for member in members):
        return False
    joint = (shapes.visible(part) for part in parts if (part.name or part.op).partition(":")[0] in _OF_A_JOINT_LAW)
    pairs = [{member, substitute(member, {j: i})} for member in members if j in member.free and i not in member.free]
    return any(pair.issubset(inside) for inside in joint for pair in pairs)


def _picked(scope: Scope, claim: Node, free: set[Node]) -> Iterator[Node]:
    """The indices that a comparison singles out, as in y = f(x), Y = f(x), p(x) = 1 and p(x) >= p(x')."""
    bound = claim.args[0].args if claim.op == "all" else ()
    claim = claim.args[1] if bound else claim
    for side, other in permutations(claim.args) if claim.op in COMPARISONS else ():
        own = free.intersection(side.free) - other.free
        if side in own:
            yield side
        elif (
            claim.op == "eq"
            and scope.is_random(other)
            and (other.args[1:] == (scope.outcome,) or not scope.is_random(side))
        ):
            yield from (index for index in own if index.name in scope.letters)
        elif claim.op == "eq" and other == ONE:
            yield from _picked_by_certainty(scope, side, own)
        elif other.op in ("sup", "inf") and claim.op == "eq":
            yield from (i for i in own for j in other.args[0].args if _is_renamed(other.args[2], j, i, side))
        elif claim.op != "eq":
            yield from (i for i in own for j in (*free, *bound) if _is_renamed(other, j, i, side))


def _is_renamed(term: Node, old: Node, new: Node, result: Node) -> bool:
    return old.args == new.args and substitute(term, {old: new}) == result


def _picked_by_certainty(scope: Scope, mass: Node, free: set[Node]) -> Iterator[Node]:
    """The indices that a mass of 1 would leave with one value. Those in its condition may have any."""
    if mass.op == "app" and mass.args[0].args[0].op == "pmf":
        subscripts, outcomes, given = shapes.arguments(mass)
        given += subscripts
    elif mass.op == "form" and mass.name.partition(":")[0] in ("mass", "marginal"):
        outcomes, given = list(mass.args[1].args), list(mass.args[2].args)
    else:
        return
    free = free.difference(*(each.free for each in given))
    for outcome in outcomes:
        yield from _picked(scope, outcome.args[1], free) if outcome.op == "fun" else free & {outcome}
