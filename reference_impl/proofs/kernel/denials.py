"""Denying or supposing `t exists`.

The kernel gives no value to min(1, ∞), to 1/∞ or to an infimum of which one term is ∞, though a reader does. That is
safe where `t exists` is to be shown. Anywhere else, t must first be shown to be no such term.
"""

from __future__ import annotations

from collections.abc import Iterator

from reference_impl.proofs.kernel import integrals
from reference_impl.proofs.kernel.definedness import BOUNDS, Place, of_bound_functions, own_demands, places
from reference_impl.proofs.kernel.definitions import can_be_infinite, exact, infinite
from reference_impl.proofs.tree import COMPARISONS, TRUE, ZERO, Node, meaning, names_in, node


def where_denied(claim: Node, is_asserted: bool) -> list[Node]:
    """What must hold wherever the claim denies or supposes `t exists`, for the kernel's test of that to be exact."""
    claim = meaning(claim)
    op, args = claim.op, claim.args
    if is_asserted and op in ("and", "or"):
        return [demand for arg in args for demand in where_denied(arg, True)]
    if is_asserted and op in ("all", "exists"):
        in_ranges = where_denied(node(op, args[0], TRUE), False)
        return in_ranges + [node("all", args[0], demand) for demand in where_denied(args[1], True)]
    if is_asserted and op == "implies":
        return where_denied(args[0], False) + [node(op, args[0], demand) for demand in where_denied(args[1], True)]
    if is_asserted and op == "valued":
        return where_denied(args[0], False)
    return [
        place.wrap(demand)
        for part, place in places(claim, names_in(claim))
        if part.op in ("valued", "diff")  # `places` enters neither
        for demand in (
            *(_not_necessary(part.args[0]) if part.op == "valued" else ()),
            *where_denied(part.args[0], False),
        )
    ]


def _not_necessary(term: Node) -> Iterator[Node]:
    """Those conditions for a term to have a value without which it could still be said to have one."""
    for part, place in places(term, names_in(term)):
        # ∞ · 0, (−8)^(1/3), (1/2)!, 1..5/2, the maps on 2..0; and a block, whose set of values nobody wrote
        is_disputed = part.op in ("mul", "pow", "factorial", "range", "maps", "table")
        demands = [d for d in own_demands(part, None) if is_disputed or d.name == "finite"] + of_bound_functions(part)
        if part.op in BOUNDS and can_be_infinite(part.args[2]):
            bind, guard, body = part.args
            is_passed_over = infinite(body, 1 if part.op == "inf" else -1)
            demands.append(Place(bind.args).given(guard).wrap(node("not", is_passed_over)))
        for operand, condition in _passed_over(part):
            inside = _may_diverge(operand, part, names_in(term, *place.indices))
            demands += map(Place().given(condition).wrap, inside)
        if _may_be_read_as_zero(part):
            demands.append(node("valued", part))
        yield from map(place.wrap, demands)


def _may_be_read_as_zero(part: Node) -> bool:
    """As a binomial coefficient may out of its range, and a `prod` or a * b/c whose first factor is 0."""
    is_weighted = part.op == "div" and meaning(part.args[0]).op == "mul"
    return is_weighted or part.op == "prod" or (part.op, part.name) == ("form", "binom")


def _passed_over(part: Node) -> list[tuple[Node, Node]]:
    """What may hold ±∞ and still leave the part a finite value, and under what condition."""
    op, args = part.op, part.args
    if op == "mul":
        return [(args[0], node("eq", args[1], ZERO))]
    if op == "div":
        return [(args[1], TRUE)]
    is_extreme = op in BOUNDS or (op == "form" and part.name in ("min", "max"))
    is_decaying = op == "exp" or (op == "pow" and (exact(args[1]) or 0) <= 0)
    return [(part, TRUE)] * (is_extreme or is_decaying or op in (*COMPARISONS, "in", "range", "table", "pick"))


def _may_diverge(operand: Node, whole: Node, taken: frozenset[str]) -> list[Node]:
    """Claims that the suprema and integrals inside have values. A reader may take one that has none for ±∞."""
    return [
        place.wrap(demand)
        for part, place in places(operand, taken)
        if part != whole
        for demand in ([node("valued", part)] if part.op in BOUNDS else integrals.demands(part))
    ]
