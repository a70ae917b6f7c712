"""What is evaluated in place of a limit, or of a claim about all large n. Small n say nothing of either."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from reference_impl.proofs.sampling.periods import is_periodic
from reference_impl.proofs.tree import Node, apply, binder, conjunction, meaning, node, num

FORMS = frozenset({"large", "limit", "limit_at"})
OUT_OF_REACH = "only small sizes can be evaluated, and they say nothing of a limit"
FAR = (10**8, 10**8 + 1, 10**8 + 2, 3 * 10**8 + 5)
STEP, NEAR, GREAT = num(Fraction(1, 10**7)), num(Fraction(1, 10**4)), num(10)


def unwrapped(tree: Node, kept: frozenset[str] = FORMS) -> Node:
    """The node with its notation taken off, down to any form of those kept."""
    while tree.op == "form" and tree.name not in kept:
        tree = tree.args[0]
    return tree


@lru_cache(maxsize=1024)
def equivalent_claim(form: Node) -> Node | None:
    """Drawn sequences repeat, and what is true of such a one in the end is true of it all along."""
    (n,), body = form.args[1].args[0].args, form.args[1].args[1]
    if form.name == "limit_at" or not is_periodic(body, n):
        return None
    return binder("all", [n], body if form.name == "large" else node("eq", body, form.args[2]))


@lru_cache(maxsize=1024)
def spot_check(form: Node) -> Node | None:
    """The claim at some points that are far out, or close by; None if the size of a sum depends on the point."""
    function = form.args[1]
    (index,) = function.args[0].args
    if index in _sizes(function.args[1]):
        return None
    if form.name == "large":
        return conjunction([apply(function, num(n)) for n in FAR])
    if form.name == "limit":
        return conjunction([_near(apply(function, num(n)), form.args[2]) for n in FAR])
    points = [node(side, form.args[2], STEP) for side in ("add", "sub")]
    return conjunction(
        [node("implies", node("in", t, index.args[0]), _near(apply(function, t), form.args[3])) for t in points]
    )


def is_out_of_reach(claim: Node) -> bool:
    """Whether the claim is a limit that no input can show to hold or to fail."""
    claim = unwrapped(claim)
    return claim.op == "form" and not (equivalent_claim(claim) or spot_check(claim))


def _near(term: Node, limit: Node) -> Node:
    if meaning(limit) == node("const", name="inf"):
        return node("gt", term, GREAT)
    return node("lt", node("abs", node("sub", term, limit)), NEAR)


@lru_cache(maxsize=16384)
def _sizes(tree: Node) -> frozenset[Node]:
    tree = meaning(tree)
    return tree.free if tree.op == "range" else frozenset().union(*map(_sizes, tree.args))
