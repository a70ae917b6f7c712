"""The rules that are not arithmetic: induction, greatest members, the mean value theorem, new random variables."""

from __future__ import annotations

from collections.abc import Collection

from reference_impl.proofs.document import Reason, Sequent
from reference_impl.proofs.instances import inhabited
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definitions import Inapplicable, can_be_infinite
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.notation.probability import chance, is_pmf
from reference_impl.proofs.tree import (
    MASS,
    NATURAL,
    ONE,
    OUTCOMES,
    REAL,
    ZERO,
    Node,
    apply,
    binder,
    closure,
    components,
    conjunction,
    entered,
    fresh_index,
    is_finite,
    itself,
    meaning,
    node,
    substitute,
    var,
)


def by_induction(claim: Node) -> Node:
    """The first case and the step, from which a claim about all n follows."""
    claim = meaning(claim)
    while claim.op == "all" and claim.name == "implicit" and (inner := meaning(claim.args[1])).op == "all":
        if any(index.args[0].op in NATURAL for index in claim.args[0].args):
            break
        loose = claim.args[0].args  # what was left free goes inside, so the hypothesis holds for all of it
        if any(not index.free.isdisjoint(inner.args[0].args) for index in loose):
            break
        claim = binder("all", [inner.args[0].args[0], *loose, *inner.args[0].args[1:]], inner.args[1])
    if claim.op != "all" or (first := claim.args[0].args[0]).op != "var" or first.args[0].op not in NATURAL:
        raise Inapplicable("induction proves a claim that starts `for all n in natural` or `in positive integer`")
    n, *others = claim.args[0].args
    at_n = closure("all", others, claim.args[1])
    first = substitute(at_n, {n: ZERO if n.args[0].op == "natural" else ONE})
    return node("and", first, binder("all", [n], node("implies", at_n, substitute(at_n, {n: node("add", n, ONE)}))))


def check_descent(reason: Reason, clause: Sequent, declared: Collection[Node], context: Context) -> None:
    """Strong induction: the proof of a clause may cite it at a smaller value of its first natural number."""
    n = clause.first_natural(declared)
    # A citation goes by a name's spelling and kind, and not by its range.
    values = [value for name, value in reason.arguments if n and (name.op, name.name) == (n.op, n.name)]
    if not (n and values) or context.strangers(*values) or not all(context.grants(node("lt", v, n)) for v in values):
        raise Inapplicable(
            "citing the clause being proved is circular, unless its first natural number is given a smaller value"
        )


def by_extremum(claim: Node) -> Node:
    """All that `exists x0: for all x: f(x) <= f(x0)` needs is that there is a letter at all."""
    outer = meaning(claim)
    inner = meaning(outer.args[-1]) if outer.op == "exists" else outer
    if (outer.op, inner.op) == ("exists", "all") and meaning(inner.args[1]).op in ("le", "ge"):
        best, others = outer.args[0].args, inner.args[0].args
        domains = [index.args[0] for index in best]
        fixed = all(domain.free.isdisjoint(best + others) and is_finite(domain) for domain in domains)
        fixed &= all(index.op == "var" for index in best + others)
        if fixed and domains == [index.args[0] for index in others] and set(best).isdisjoint(others):
            for value, extreme in (meaning(inner.args[1]).args, meaning(inner.args[1]).args[::-1]):
                at_best = substitute(value, dict(zip(others, best, strict=True)))
                if (
                    value.free.isdisjoint(best)
                    and not (can_be_infinite(value) or can_be_infinite(extreme))
                    and OPAQUE(at_best) == OPAQUE(extreme)
                ):
                    return node("and", *(claim for domain in domains for claim in inhabited(domain)))
    raise Inapplicable("extremum proves `exists x0: for all x: f(x) <= f(x0)`, or the same with >=, on a finite set")


def mean_value(reason: Reason, taken: frozenset[str]) -> tuple[Node, Node]:
    """A claim that has a value just when the theorem applies, and the theorem's conclusion."""
    g, a, b = (value for _, value in reason.arguments)
    if len(meaning(g).args[0].args) != 1:
        raise Inapplicable("mean_value needs a function of one real number")
    c = fresh_index(var("c", REAL), REAL, {*taken, *(free.name for tree in (g, a, b) for free in tree.free)})
    g = binder("fun", [c], apply(g, c))
    slope = node("diff", g, c)
    smooth = binder(
        "all", [c], node("implies", node("and", node("le", a, c), node("le", c, b)), node("eq", slope, slope))
    )
    rise = node("eq", node("sub", apply(g, b), apply(g, a)), node("mul", slope, node("sub", b, a)))
    between = binder("exists", [c], node("and", node("lt", a, c), node("lt", c, b), rise))
    is_real = node("and", node("in", a, REAL), node("in", b, REAL))
    return node("and", is_real, node("implies", node("lt", a, b), smooth)), node("implies", node("lt", a, b), between)


def check_copy(claim: Node, copies: tuple[Node, ...], reason: Reason) -> None:
    """New variables may share the originals' joint law with the base, and be independent of all else given the base."""
    originals, base = (_items(value) for _, value in reason.arguments)
    outcome = meaning(reason.arguments[0][1]).args[0].args[0]
    new = [OPAQUE(node("app", copy, outcome)) for copy in copies]
    if (
        len(new) != len(originals)
        or any(copy.args[0] != REAL for copy in copies)
        or any(copy in value.free for _, value in reason.arguments for copy in copies)
    ):
        raise Inapplicable("copy needs one new random variable for each one copied")
    original_of = dict(zip(new, originals, strict=True))
    for part in map(meaning, meaning(claim).args if meaning(claim).op == "and" else [claim]):
        sides = [meaning(side) for side in part.args] if part.op == "eq" else []
        if any(side.op in ("H", "I") and side.args[0] != itself(MASS) for side in sides):
            sides = []  # under another law, nothing is known of the copies
        if [side.op for side in sides] == ["H", "H"] and not any(_items(side.args[2], outcome) for side in sides):
            ours, theirs = (_items(side.args[1], outcome) for side in sides)
            if set(ours) <= {*new, *base} and {original_of.get(item, item) for item in ours} == set(theirs):
                continue
        if sides and sides[0].op == "I" and sides[1] == ZERO:
            ours, _, given = (_items(each, outcome) for each in sides[0].args[1:])
            if set(ours) <= set(new) and set(given) == set(base) and sides[0].args[2].free.isdisjoint(copies):
                continue
        raise Inapplicable(
            "copy gives only I(copies; old | base) = 0 and H(copies, base) = H(originals, base), or parts of them"
        )


def by_drawing(claim: Node, drawn: tuple[Node, ...]) -> Node:
    """New random variables can be given any joint law. So what is left to show is that the one asked for is a pmf."""
    claim = meaning(claim)
    if claim.op == "all" and claim.args[1].op == "eq":
        letters, (mass, law), outcome = claim.args[0].args, claim.args[1].args, drawn[0].args[1]
        pmf = binder("fun", letters, law)  # not even a range may speak of what is yet to be shown to exist
        is_apart = pmf.free.isdisjoint(drawn) and not any(v.op == "var" and v.args[0] == OUTCOMES for v in claim.free)
        is_apart &= all(is_finite(v.args[0]) for v in letters)  # a random variable takes finitely many values
        if is_apart and [(v.op, v.args[0]) for v in letters] == [("var", each.args[0]) for each in drawn]:
            event = conjunction(
                [node("eq", node("app", each, outcome), v) for each, v in zip(drawn, letters, strict=True)]
            )
            if meaning(mass) == chance(itself(MASS), outcome, event):
                return is_pmf(pmf)
    raise Inapplicable("drawing gives `obtain U random in x, V random in y with for all x, y: P(U = x, V = y) = ...`")


def _items(function: Node, outcome: Node | None = None) -> list[object]:
    (own,), _ = entered(meaning(function), frozenset())
    return [OPAQUE(item) for item in components(apply(function, outcome or own))]
