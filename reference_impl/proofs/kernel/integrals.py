"""What an integral or an infinite series asks of whoever writes it.

The normal form multiplies an integrand out, and the terms may diverge where the whole does not. That is harmless: the
integral extends to a positive linear functional on all measurable functions, with values in a larger ordered field,
and the kernel's sums can be read as that. What matters is that each integral that is *written* is a real number.
No such extension also obeys Fubini's theorem, so a multiple or repeated integral must converge term by term.
Nor is one positive on functions whose own values lie in that field: if M = ∫ 1, then M p(x) ≥ 2 for any positive
density, though M < 2 M. So nothing follows from the sign of an integrand until the integrals in it converge.

These demands are `valued` nodes with a name:
    converges    the integral converges absolutely
    termwise     so does each of its terms, as one multiple integral
    or-signed    it converges, or its integrand is not negative; then it compares with a number as +∞ would

The total of a measure's argument is an integral that nobody wrote. So no statement assumes that its terms converge.
"""

from __future__ import annotations

from functools import reduce

from reference_impl.proofs.continua import is_integral, is_multiple, points, within
from reference_impl.proofs.kernel.definitions import OF_PMFS, can_be_infinite, finite, unfolded
from reference_impl.proofs.tree import (
    COMPARISONS,
    ONE,
    TRUE,
    ZERO,
    Node,
    binder,
    closure,
    constant,
    entered,
    is_measure_space,
    meaning,
    names_in,
    node,
)

CONVERGES, TERMWISE, OR_SIGNED = "converges", "termwise", "or-signed"
TOTAL = "total"  # names the sum that shows an argument of a measure to be a pmf


def as_sum(integral: Node) -> Node:
    """For a measure, the integral in its definition."""
    value = integral if integral.op == "sum" else unfolded(integral)
    return value if value.op == "sum" else value.args[0]


def converges(integral: Node, how: str = CONVERGES) -> Node:
    return node("valued", node("sum", *meaning(integral).args), name=how)


def absolute(integral: Node) -> Node:
    """What must converge for it to do so absolutely. Its finite indices are summed first, and terms could cancel."""
    bind, guard, body = integral.args
    return integral if len(points(integral)) == len(bind.args) else node("sum", bind, guard, node("abs", body))


def demands(part: Node) -> list[Node]:
    """What must hold for this part of a formula to be a real number, unless it is plainly infinite."""
    if not points(part):
        return []
    ways = [OR_SIGNED if part.name == OR_SIGNED else CONVERGES, *[TERMWISE] * is_multiple(part)]
    claims = [converges(as_sum(part), how) for how in ways]
    claims = [node("implies", finite(part), claim) for claim in claims] if can_be_infinite(part) else claims
    pmfs = map(meaning, part.args if part.op in OF_PMFS else ())
    totals = (node("sum", pmf.args[0], TRUE, pmf.args[1], name=TOTAL) for pmf in pmfs)
    return claims + [node("valued", total, name=TERMWISE) for total in totals if is_multiple(total)]


def asks(demand: Node, how: str) -> bool:
    return asks(demand.args[1], how) if demand.op in ("all", "implies") else demand.name == how


def subject(demand: Node) -> Node:
    """The integral that a demand is about."""
    return subject(demand.args[1]) if demand.op in ("all", "implies") else demand.args[0]


def as_one(term: Node) -> Node:
    """The claim that a term converges as one integral over all of its points, at each value of its finite indices."""
    indices, body = _prenex(term, (), names_in(term))
    own = [index for index in indices if is_measure_space(index.args[0])]
    growing = [index for index in indices if index not in own and not index.free.isdisjoint(own)]
    body = binder("sum", growing, TRUE, body) if growing else body  # a range that grows with a point stays summed
    others = [index for index in indices if index not in (*own, *growing)]
    return closure("all", others, converges(binder("sum", own, TRUE, body)))


def _prenex(term: Node, indices: tuple[Node, ...], taken: frozenset[str]) -> tuple[tuple[Node, ...], Node]:
    """The indices so far and those of the term's sums, and the term without those sums."""
    if term.op == "sum":
        new, (guard, body) = entered(term, taken | names_in(*indices))
        indices, body = _prenex(body, (*indices, *new), taken)
        return indices, body if guard == TRUE else node("mul", node("ind", guard), body)
    if term.op not in ("mul", "div"):
        return indices, term
    indices, left = _prenex(term.args[0], indices, taken)
    indices, right = _prenex(term.args[1], indices, taken) if term.op == "mul" else (indices, term.args[1])
    return indices, node(term.op, left, right)


def written_terms(tree: Node, moving: frozenset[Node] = frozenset()) -> list[Node]:
    """The terms of a tree once it is multiplied out, without the factors that depend on no point."""
    tree = meaning(tree)
    op, args = tree.op, tree.args
    if op == "sum" and (not moving or not tree.free.isdisjoint(moving)):
        inside = moving.union(points(tree))
        guard = TRUE if args[1].free.isdisjoint(inside) else args[1]
        return [node("sum", args[0], guard, term) for term in written_terms(args[2], inside)]
    if tree.free.isdisjoint(moving):
        return [ONE]
    if op in ("add", "sub", "neg"):
        return [term for arg in args for term in written_terms(arg, moving)]
    if op == "pow" and (power := constant(args[1])) in range(1, 9):
        return written_terms(reduce(lambda a, b: node("mul", a, b), [args[0]] * int(power or 0)), moving)
    if op == "cases":
        tests = node("ind", args[0]), node("ind", node("not", args[0]))
        return written_terms(node("add", *(node("mul", *pair) for pair in zip(tests, args[1:], strict=True))), moving)
    if op in ("ln", "log") and meaning(args[0]).op in ("mul", "div"):
        logs = node("add", *(node("ln", each) for each in meaning(args[0]).args))
        return [node("mul", node("ind", node("ne", args[0], ZERO)), term) for term in written_terms(logs, moving)]
    if op == "div" and args[1].free.isdisjoint(moving):
        return written_terms(args[0], moving)
    if op == "mul":
        return [node("mul", a, b) for a in written_terms(args[0], moving) for b in written_terms(args[1], moving)]
    return [node("div", term, args[1]) for term in written_terms(args[0], moving)] if op == "div" else [tree]


def excused(claim: Node) -> Node:
    """The claim, with a mark on each integral that is a whole side of a comparison that it asserts."""
    plain = meaning(claim)
    if plain.op not in ("all", "and", "implies", *COMPARISONS) or not within(plain):
        return claim
    if plain.op not in COMPARISONS:
        kept = 0 if plain.op == "and" else 1
        return node(plain.op, *plain.args[:kept], *map(excused, plain.args[kept:]), name=plain.name)
    if any(map(can_be_infinite, plain.args)) or (plain.op in ("ne", "lt", "gt") and all(map(is_integral, plain.args))):
        return claim
    sides = (node("sum", *meaning(side).args, name=OR_SIGNED) if is_integral(side) else side for side in plain.args)
    return node(plain.op, *sides)


def as_supposed(claim: Node) -> Node:
    """A claim that has a value only if this one can be taken on trust.

    Two integrals that diverge are equal for a reader, but need not be here. Before a "then", neither is excused.
    """
    comparisons = (part for part in excused(claim).walk() if part.op in COMPARISONS) if within(claim) else ()
    may_differ = any(all(side.name == OR_SIGNED for side in part.args) for part in comparisons)
    return node("implies", claim, TRUE) if may_differ else claim
