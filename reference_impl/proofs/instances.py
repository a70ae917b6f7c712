"""Putting values for the names of a statement or a definition, and what must hold for that to be allowed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from reference_impl.proofs.tree import (
    FINITE,
    ONE,
    OUTCOMES,
    TRUE,
    Node,
    binder,
    closure,
    components,
    domain_of,
    meaning,
    node,
    substitute,
)


class Mismatch(ValueError):
    """The values do not have the shapes of the names that they stand for."""


def is_random_symbol(name: Node) -> bool:
    return name.op == "symbol" and name.args[1].args[0] == OUTCOMES


def is_finite(domain: Node | None) -> bool:
    return domain is not None and (domain.op in FINITE or (domain.op == "tuple" and all(map(is_finite, domain.args))))


def with_alphabets(values: Mapping[Node, Node]) -> dict[Node, Node]:
    """The values, together with the alphabets that they imply."""
    full = dict(values)
    for name, value in values.items():
        if name.op == "symbol":
            wanted = [parameter.args[0] for parameter in name.args[1:]]
            given = [index.args[0] for index in meaning(value).args[0].args]
            if len(wanted) == 1 and len(given) != 1:
                given = [node("tuple", *given)]
            for alphabet, domain in zip(wanted, given, strict=False) if len(wanted) == len(given) else ():
                if alphabet.op in ("alphabet", "continuum"):
                    full.setdefault(alphabet, domain)
    for name, value in values.items():
        if name.op in ("symbol", "var") and name.args[0].op == "alphabet":
            found = domain_of(meaning(value).args[1] if name.op == "symbol" else value)
            if found is not None and is_finite(found):
                full.setdefault(name.args[0], found)
    return full


def instantiate(tree: Node, values: Mapping[Node, Node]) -> Node:
    """The tree at the values, which must leave no name standing on an alphabet or range that they change."""
    for name in tree.free - values.keys():
        if name.op in ("symbol", "var") and name.name != OUTCOMES.name and substitute(name, values) != name:
            raise Mismatch(f"give a value for {name.name} too, since its alphabet changes")
    try:
        return substitute(tree, values)
    except ValueError:
        raise Mismatch("a function is given with the wrong number of indices") from None


def requirements(values: Mapping[Node, Node], statement: Iterable[Node]) -> list[Node]:
    """What the declarations of the cited names demand of their values."""
    names = [name for name in values if name.op in ("var", "symbol")]
    indexed = [parameter for name in names if name.op == "symbol" for parameter in name.args[1:]]
    used = {alphabet for tree in (*statement, *indexed) for alphabet in _alphabets_used(tree)}
    demands = []
    for name in names:
        indices = list(name.args[1:])
        value = node("app", name, *indices) if name.op == "symbol" else name
        domain = name.args[0]
        if domain.op == "pmf":
            count, domain = int(domain.name), domain.args[0]
            demands.append(
                closure("all", indices[count:], node("eq", binder("sum", indices[:count], TRUE, value), ONE))
            )
        if domain.op == "alphabet" and domain not in used and _takes_finitely_many(name, statement):
            domain = node("anything")  # the values that it takes serve as the alphabet
        demands.append(closure("all", indices, node("in", value, domain)))
    sizes = [demand for name, value in values.items() for demand in _alphabet_demands(name, value)]
    return sizes + [instantiate(demand, values) for demand in demands]


def _takes_finitely_many(name: Node, statement: Iterable[Node]) -> bool:
    """A sequence does if the statement reaches only finitely many of its members."""
    if name.op == "var" or all(is_finite(p.args[0]) for p in name.args[1:]):
        return True
    binds = (part for tree in statement for part in tree.walk() if part.op == "bind")
    return is_random_symbol(name) and all(is_finite(index.args[0]) for bind in binds for index in bind.args)


def _alphabets_used(tree: Node) -> set[Node]:
    """The alphabets that something runs over or is said to lie in."""
    found, seen, stack = set(), set(), [tree]
    while stack:
        part = stack.pop()
        if part.op == "alphabet":
            found.add(part)
        elif part.op != "symbol" and part not in seen:
            seen.add(part)
            stack += part.args
    return found


def _alphabet_demands(name: Node, value: Node) -> list[Node]:
    if name.op not in ("alphabet", "continuum"):
        return []
    allowed = FINITE if name.op == "alphabet" else {"continuum"}
    if any(part.op not in allowed for part in components(value)):
        raise Mismatch(f"{name.name} must run over {'a finite set' if name.op == 'alphabet' else 'a continuum'}")
    return [node("in", part.args[0], part) for part in components(value) if part.op == "range"]
