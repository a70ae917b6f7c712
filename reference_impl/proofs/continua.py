"""Finding the integrals and infinite series in a formula, for the kernel, the printers and the sampler alike."""

from __future__ import annotations

from functools import lru_cache

from reference_impl.proofs.document import Line
from reference_impl.proofs.tree import (
    MAPS,
    NATURAL,
    REAL,
    Node,
    components,
    declared_domains,
    is_measure_space,
    meaning,
    members_of,
)

MEASURES = ("entropy", "cross_entropy", "divergence")


def points(tree: Node) -> list[Node]:
    """The indices that a sum, or a measure of densities, integrates over."""
    bind = tree.args[0] if tree.op == "sum" else meaning(tree.args[0]).args[0] if tree.op in MEASURES else None
    return [index for index in bind.args if is_measure_space(index.args[0])] if bind else []


def hides_points(index: Node, binder: str) -> bool:
    """Whether binding the index would tell apart single points of a continuum, which carry no weight."""
    if index.op == "var" and index.args[0].op == "continuum":
        return binder not in ("sum", "fun", "all", "exists")
    return any(map(_holds_points, declared_domains(index)))


def names_a_point(value: Node, domain: Node) -> bool:
    """Whether `value in domain` would make a point of a continuum out of anything but an index that runs over it."""
    if domain.op == "tuple":
        return any(names_a_point(*pair) for pair in zip(components(value), components(domain), strict=False))
    own = meaning(value).args[0] if meaning(value).op == "var" else REAL
    return _holds_points(domain) and (own.op != "continuum" or members_of(own) != members_of(domain))


def _holds_points(domain: Node) -> bool:
    return domain.op == "continuum" or (domain.op in MAPS and any(map(_holds_points, domain.args)))


def is_integral(tree: Node) -> bool:
    return meaning(tree).op == "sum" and bool(points(meaning(tree)))


@lru_cache(maxsize=1 << 16)
def within(tree: Node) -> tuple[Node, ...]:
    """The integrals and series in a tree, and the measures that stand for one."""
    tree = meaning(tree)
    if tree.op in ("var", "symbol"):
        return ()
    # An end of a range, or the length of a block, may be one.
    parts = [domain for index in tree.args for domain in declared_domains(index)] if tree.op == "bind" else tree.args
    return tuple(dict.fromkeys([tree] * bool(points(tree)) + [found for part in parts for found in within(part)]))


def _integrands(integral: Node) -> list[Node]:
    return [integral] if integral.op == "sum" else list(map(meaning, integral.args))


def _joint_points(integral: Node) -> list[Node]:
    """Its own points, and those of each integral in it that depends on one of them."""
    own = ((each, [v for v in each.args[0].args if is_measure_space(v.args[0])]) for each in _integrands(integral))
    inner = (found for each, vs in own for arg in each.args for found in within(arg) if not found.free.isdisjoint(vs))
    return [v for each in (integral, *inner) for v in points(each)]


def is_multiple(integral: Node) -> bool:
    return len(_joint_points(integral)) > 1


@lru_cache(maxsize=1 << 16)
def holds_multiple_series(tree: Node) -> bool:
    return any(v.args[0].op in NATURAL for found in multiple(tree) for v in _joint_points(found))


def multiple(*trees: Node) -> set[Node]:
    return {found for tree in trees for found in within(tree) if is_multiple(found)}


def is_concrete(integral: Node, claim: Node) -> bool:
    """Whether its space is a known one, and no function that the claim leaves free is applied to its points."""
    applied = ((each, part) for each in _integrands(integral) for part in each.walk() if part.op == "app")
    parts = ((each, part) for each, part in applied if part.args[0] in claim.free)
    has_unknown = any(is_measure_space(v.args[0]) and v in part.free for each, part in parts for v in each.args[0].args)
    return not has_unknown and not any(_is_abstract(index.args[0]) for index in points(integral))


def _is_abstract(domain: Node) -> bool:
    return domain.op == "continuum" and not domain.args


def assumes_convergence(line: Line) -> bool:
    """Whether a line of a statement takes it for granted that some integral converges."""
    if line.formula is None or line.kind not in ("assume", "show"):
        return False
    return any(line.kind == "assume" or not is_concrete(each, line.formula) for each in within(line.formula))


def misused_point(*trees: Node) -> str:
    """What to tell a writer who does arithmetic on a point of an abstract continuum, or else ""."""
    stack = [tree for tree in trees if any(map(_is_abstract, tree.free))]
    while stack:
        part = meaning(stack.pop())
        if part.op == "var" and _is_abstract(part.args[0]):
            name = part.args[0].name
            return f"{name} runs over any measure space; for the real numbers, write `let {name}: index in real line`"
        if part.op == "app":
            stack += [
                arg for p, arg in zip(part.args[0].args[1:], part.args[1:], strict=False) if p.args[0].op != "continuum"
            ]
        elif part.op not in ("var", "symbol", "bind"):
            stack += part.args
    return ""
