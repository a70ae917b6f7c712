"""Putting values for the names of a statement or a definition, and what must hold for that to be allowed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from reference_impl.proofs.tree import (
    MAPS,
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Node,
    binder,
    closure,
    components,
    domain_of,
    has_finitely_many,
    is_finite,
    is_line,
    is_measure_space,
    meaning,
    node,
    substitute,
    var,
)


class Mismatch(ValueError):
    """The values do not have the shapes of the names that they stand for."""


def is_random_symbol(name: Node) -> bool:
    return name.op == "symbol" and len(name.args) > 1 and name.args[1].args[0] == OUTCOMES


def with_alphabets(values: Mapping[Node, Node], any_letters: bool = False) -> dict[Node, Node]:
    """The values, together with the alphabets that they imply. With `any_letters`, a word's need not be finite."""
    full, wide = dict(values), dict[Node, Node]()
    for name, value in values.items():
        if name.op == "symbol":
            wanted = [parameter.args[0] for parameter in name.args[1:]]
            given = [index.args[0] for index in meaning(value).args[0].args]
            if len(wanted) == 1 and len(given) != 1:
                given = [node("tuple", *given)]
            for alphabet, domain in zip(wanted, given, strict=False) if len(wanted) == len(given) else ():
                for old, new in _alphabets_matched(alphabet, domain):
                    if _is_one_set(new, value):
                        full.setdefault(old, new)
    for name, value in values.items():
        if name.op in ("symbol", "var") and name.args[0].op in ("alphabet", *MAPS):
            found = domain_of(meaning(value).args[1] if name.op == "symbol" else value)
            for old, new in _alphabets_matched(name.args[0], found) if found else ():
                if name.op == "symbol" and not _is_one_set(new, value):
                    continue
                if is_finite(new):
                    full.setdefault(old, new)
                elif name.args[0].op in MAPS:
                    wide.setdefault(old, new)
    return wide | full if any_letters else full


def _is_one_set(domain: Node, function: Node) -> bool:
    """A range that moves with an index of the function is no alphabet: outside the function, that index is another."""
    return domain.free.isdisjoint(meaning(function).args[0].args)


def _alphabets_matched(wanted: Node, given: Node) -> Iterator[tuple[Node, Node]]:
    if wanted.op in ("alphabet", "continuum"):
        yield wanted, given
        if wanted.args and given.op == "continuum" and given.args:
            yield from _alphabets_matched(wanted.args[0], given.args[0])
    elif wanted.op in MAPS and given.op in MAPS:
        for pair in zip(wanted.args[::-1], given.args[::-1], strict=False):
            yield from _alphabets_matched(*pair)
    elif wanted.op == "maps" and given.op == "tuple" and all(part.op == "maps" for part in given.args):
        yield from _alphabets_matched(wanted.args[1], node("tuple", *(part.args[1] for part in given.args)))


def instantiate(tree: Node, values: Mapping[Node, Node]) -> Node:
    """The tree at the values, which must leave no name standing on an alphabet or range that they change."""
    for name in tree.free - values.keys():
        if name.op in ("symbol", "var") and name.name != OUTCOMES.name and substitute(name, values) != name:
            raise Mismatch(f"give a value for {name.name} too, since its alphabet changes")
    empty = {name for name, value in values.items() if name.op == "alphabet" and not components(value)}
    if empty and any(part.op in ("maps", "table") and part.args[1] in empty for part in tree.walk()):
        raise Mismatch("a block of empty lists would lose its length; give an alphabet of one letter, such as 1..1")
    try:
        return substitute(tree, values)
    except ValueError:
        raise Mismatch(
            "a function is given with the wrong number of indices, or a list where it cannot stand"
        ) from None


def declaration(name: Node, values: Node | None = None) -> list[Node]:
    """What the declaration of a var or symbol says of it; `values` stands in for the domain of its values."""
    indices, domain = list(name.args[1:]), name.args[0]
    value = node("app", name, *indices) if name.op == "symbol" else name
    if domain.op != "pmf":
        return [closure("all", indices, node("in", value, values or domain))]
    count = int(domain.name)
    total = closure("all", indices[count:], node("eq", binder("sum", indices[:count], TRUE, value), ONE))
    return [total, closure("all", indices, node("in", value, domain.args[0]))]


def inhabited(domain: Node) -> list[Node]:
    """Claims which show that a domain has a member."""
    if domain.op == "range":
        return [node("in", domain.args[0], domain)]
    if domain.op == "maps":
        return [*well_formed(domain), *inhabited(domain.args[1])]
    return [claim for part in domain.args for claim in inhabited(part)] if domain.op == "tuple" else []


def well_formed(maps: Node) -> list[Node]:
    """A block's length is not negative."""
    places = maps.args[0]
    return [node("ge", node("add", node("sub", *places.args[::-1]), ONE), ZERO)] if places.op == "range" else []


def can_exist(name: Node) -> list[Node]:
    """Claims which show that a var or a symbol has a possible value."""
    summed = name.args[1 : 1 + int(name.args[0].name)] if name.args[0].op == "pmf" else ()
    return [claim for each in (name, *summed) for claim in inhabited(each.args[0])]


def requirements(values: Mapping[Node, Node], statement: Iterable[Node], chosen: Iterable[Node] = ()) -> list[Node]:
    """What the declarations of the cited names demand of their values. The statement had bound those `chosen`."""
    names = [name for name in values if name.op in ("var", "symbol")]
    indexed = [parameter for name in names if name.op == "symbol" for parameter in name.args[1:]]
    domains = [name.args[0] for name in names if name in chosen or name.args[0].op != "alphabet"]  # as in 1..size(x)
    said = (*statement, *indexed, *domains)
    used = {alphabet for tree in said for alphabet in _alphabets_used(tree)}
    demands = []
    for name in names:
        is_free = name.args[0].op == "alphabet" and name.args[0] not in used and _takes_finitely_many(name, said)
        demands += declaration(name, node("anything") if is_free else None)  # then its values serve as the alphabet
    sizes = [demand for name, value in values.items() for demand in _alphabet_demands(name, value, values)]
    return sizes + [instantiate(demand, values) for demand in demands]


def _takes_finitely_many(name: Node, statement: Iterable[Node]) -> bool:
    """A sequence does if the statement reaches only finitely many of its members."""
    if name.op == "var" or all(is_finite(p.args[0]) for p in name.args[1:]):
        return True
    binds = (part for tree in statement for part in tree.walk() if part.op == "bind")
    return is_random_symbol(name) and all(has_finitely_many(index) for bind in binds for index in bind.args)


def _alphabets_used(tree: Node) -> set[Node]:
    """The alphabets that something runs over or is said to lie in."""
    found, seen, stack = set(), set(), [tree]
    while stack:
        part = stack.pop()
        if part.op == "alphabet":
            found.add(part)
        elif part.op != "symbol" and part not in seen:
            seen.add(part)
            stack += [arg for index in part.args for arg in index.args] if part.op == "bind" else part.args
    return found


def is_same_space(name: Node, values: Mapping[Node, Node]) -> bool:
    """The real line, or a Euclidean space, can be given only itself as a value."""
    value = values[name]
    return not name.args or (value.op == "continuum" and value.args == (substitute(name.args[0], values),))


def _alphabet_demands(name: Node, value: Node, values: Mapping[Node, Node]) -> list[Node]:
    if name.op not in ("alphabet", "continuum"):
        return []
    if not is_same_space(name, values):
        raise Mismatch(f"{name.name} must run over {'the real line' if is_line(name) else 'the same Euclidean space'}")
    if not all(map(is_finite if name.op == "alphabet" else is_measure_space, components(value))):
        kind = "a finite set" if name.op == "alphabet" else "a continuum or the natural numbers"
        raise Mismatch(f"{name.name} must run over {kind}")
    blocks = [binder("all", [var("·", part)], TRUE) for part in components(value) if part.op == "maps"]
    return [*blocks, *inhabited(value)]  # the first have a value only if each length is an integer
