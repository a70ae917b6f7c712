"""Claims that a reader would run together if only a comma or an "and" stood between them."""

from __future__ import annotations

from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import COMPARISONS, Node, meaning

_DIRECTIONS = {"lt": "up", "le": "up", "gt": "down", "ge": "down", "ne": "apart"}


def _links(claim: Node) -> list[Node]:
    """The comparisons that a claim is printed as, if it is one or a chain of them."""
    if (claim.op, claim.name) == ("form", "chain"):
        return list(map(meaning, claim.args[1:]))
    return [claim] if claim.op in COMPARISONS else []


def _body(claim: Node) -> Node:
    """What is printed first, if the ranges follow it."""
    if (claim.op, claim.name) == ("form", "large"):
        return _body(claim.args[1].args[1])
    if claim.op in ("all", "exists"):
        inner = claim.args[1]
        return _body(inner.args[1] if inner.op == "implies" else inner)
    return claim


def _is_named(term: Node) -> bool:
    """Like a, aᵢ or p(x)."""
    return term.op in ("var", "symbol", "app", "at") or term.name.startswith("defined:")


def _stem(term: Node) -> str:
    return shapes.index_alphabet((term.args[0] if term.op == "app" else term).name)


def _is_bare_name(term: Node) -> bool:
    return _is_named(term) and all(map(shapes.is_outcome, shapes.shown(term)[term.op == "app" :]))


def seems_one_more_range(earlier: Node, later: Node) -> bool:
    """The s > 0 of "ts = 1 for some t ≥ 0 and s > 0" seems to be quantified too."""
    if earlier.op in ("all", "exists"):
        if shapes.equates_wholes(earlier) or any(map(shapes.is_outcome, earlier.args[0].args)):
            return False
    elif (earlier.op, earlier.name) != ("form", "large"):
        return False
    later = _body(later)
    later = later.args[0] if later.op == "not" and later.args[0].name == "member" else later
    if later.op == "in" or (later.op, later.name) == ("form", "member"):
        return _is_bare_name(shapes.shown(later)[0])
    return any(_is_bare_name(link.args[0]) for link in _links(later))


def seem_to_share_comma(earlier: Node, later: Node) -> bool:
    """As in 0 < a, b < 1 and X → Y → Z, U → V → W, where the comma seems to make a list of two."""
    later = _body(later)
    if (earlier.op, earlier.name) == (later.op, later.name) == ("form", "markov"):
        return True
    if min(len(_links(earlier)), len(_links(later))) != 1:  # two chains are each seen to be whole
        return False
    left, right = _links(earlier)[-1], _links(later)[0]
    is_one_way = left.op in _DIRECTIONS and _DIRECTIONS[left.op] == _DIRECTIONS.get(right.op)
    first, second = left.args[1], right.args[0]
    are_parallel = _stem(left.args[0]) == _stem(second)  # R₁ < a, R₂ < b is not misread
    return is_one_way and _is_named(first) and _is_named(second) and not are_parallel
