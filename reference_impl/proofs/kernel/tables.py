"""The rules about maps: a map is determined by its entries, and a product of sums is a sum over maps."""

from __future__ import annotations

from reference_impl.proofs import continua
from reference_impl.proofs.instances import well_formed
from reference_impl.proofs.kernel.definitions import finite
from reference_impl.proofs.tree import (
    MAPS,
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Node,
    apply,
    binder,
    domain_of,
    entered,
    fresh_index,
    is_block,
    is_finite,
    meaning,
    names_in,
    node,
    var,
)


def entrywise(comparison: Node) -> list[Node]:
    """For `u = v` or `u != v` between two words, or two maps on one domain: when they are equal."""
    if comparison.op not in ("eq", "ne"):
        return []
    (u, v), (ours, theirs) = comparison.args, map(domain_of, comparison.args)
    if ours is None or theirs is None or ours.op not in MAPS or theirs.op not in MAPS:
        return []
    if is_block(ours) and is_block(theirs):
        places, same_shape = node("range", ONE, node("len", u)), node("eq", node("len", u), node("len", v))
    elif ours.op == theirs.op == "maps" and ours.args[0] == theirs.args[0]:
        places, same_shape = ours.args[0], TRUE
    else:
        return []
    i = fresh_index(var("i", places), places, {*names_in(comparison)})
    same_entries = binder("all", [i], node("eq", node("at", u, i), node("at", v, i)))
    return [node("iff", node("eq", u, v), node("and", same_shape, same_entries))]


def membership(value: Node, domain: Node) -> Node | None:
    """A claim that is enough for a term, which has a value, to lie in a domain."""
    value, own = meaning(value), domain_of(value)
    if value.op == "ind" and (domain.op, domain.args) == ("range", (ZERO, ONE)):
        return TRUE
    if value.op == "cases":
        holds, first, second = value.args
        return node(
            "and", node("implies", holds, node("in", first, domain)), node("or", holds, node("in", second, domain))
        )
    if own is None or own.op not in MAPS or domain.op not in MAPS:
        return TRUE if own == domain and value.op == "at" else None
    if is_block(own) and is_block(domain):
        shape = node("eq", node("len", value), domain.args[0].args[1]) if domain.op == "maps" else TRUE
    elif own.op == domain.op and own.args[0] == domain.args[0]:
        shape = TRUE
    else:
        return None
    if own.args[-1] == domain.args[-1]:
        return shape
    places = own.args[0] if own.op == "maps" else node("range", ONE, node("len", value))
    i = fresh_index(var("i", places), places, {*names_in(value, domain)})
    entry = apply(node("fun", value.args[0], value.args[2]), i) if value.op == "table" else node("at", value, i)
    return node("and", shape, binder("all", [i], node("in", entry, domain.args[-1])))


def distributed(product: Node) -> list[Node]:
    """For Π_a Σ_b g(a, b), where no g is negative: it is Σ_f Π_a g(a, f[a]), over all maps f."""
    total = meaning(product.args[2]) if product.op == "prod" else TRUE
    if total.op != "sum" or any(len(each.args[0].args) != 1 or each.args[1] != TRUE for each in (product, total)):
        return []
    (a,), (_, total) = entered(product, names_in(product))
    (b,), (_, term) = entered(meaning(total), names_in(product, a))
    maps = node("maps", a.args[0], b.args[0])
    if a in maps.free or not is_finite(maps) or continua.multiple(term):  # at f[a] it may have other terms
        return []
    if b.args[0] == OUTCOMES:  # a sum over the maps into the outcomes would be no mean
        return []
    f = fresh_index(var("f", maps), maps, {*names_in(product, a, b)})
    chosen = binder("prod", [a], TRUE, apply(binder("fun", [b], term), node("at", f, a)))
    conditions = node(
        "and", *well_formed(maps), binder("all", [a, b], node("and", finite(term), node("ge", term, ZERO)))
    )
    return [node("implies", conditions, node("eq", product, binder("sum", [f], TRUE, chosen)))]
