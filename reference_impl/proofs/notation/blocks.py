"""Blocks, words, maps and subsets: their domains, their entries, and the ways to write one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from lark import Tree

from reference_impl.proofs.instances import Mismatch
from reference_impl.proofs.notation.scope import BARE, SUBSET, Definition, Raw, Scope, fail, items, plain_name, split
from reference_impl.proofs.tree import (
    MAPS,
    ONE,
    REAL,
    TRUE,
    WHOLE,
    Node,
    apply,
    binder,
    components,
    conjunction,
    constant,
    domain_of,
    form,
    fresh_index,
    is_block,
    is_finite,
    itself,
    meaning,
    members_of,
    names_in,
    node,
    num,
    substitute,
    var,
    widened,
)

if TYPE_CHECKING:
    from reference_impl.proofs.notation.formulas import Formulas

LONGEST_WORD = 200


def is_map(tree: Node) -> bool:
    return members_of(domain_of(tree) or REAL).op in MAPS and meaning(tree).op != "tuple"


def is_domain(scope: Scope, raw: Raw) -> bool:
    """Whether a phrase names a finite set, where it might have been a number."""
    if raw.data in ("group", "pow") and raw.children[0] is not None:
        return is_domain(scope, raw.children[0])
    name = plain_name(raw)
    known, domain = scope.names.get(name), scope.index_domain(name) if name else None
    is_letter = domain is not None and domain.op in ("alphabet", "maps")
    return raw.data == "span" or (is_letter and (known is None or known == var(name, domain or REAL)))


def as_domain(raw: Raw) -> Raw:
    while raw.data == "group" and raw.children[0] is not None:
        raw = raw.children[0]
    return Tree("domain", raw.children if raw.data == "span" else [raw, None])


def domain(reader: Formulas, raw: Raw) -> Node | None:
    """x^n, y^x or words(x), if the phrase is one of those."""
    if raw.data == "group" and raw.children[0] is not None:
        return reader.domain(as_domain(raw))
    if raw.data == "pow":
        base, exponent = raw.children
        is_set = is_domain(reader.scope, exponent)
        places = reader.domain(as_domain(exponent)) if is_set else node("range", ONE, _length(reader, exponent))
        if not is_finite(places) or reader.scope.is_random(places):
            fail(exponent, "a block has a fixed length, and a map a finite set of places")
        return node("maps", places, _letters(reader, base))
    if raw.data == "name" and raw.children[:2] == ["words", None] and raw.children[2] is not None:
        marks, (letters, *_) = split(raw.children[2])
        if marks or letters.data == "listing":
            fail(raw, "words takes one alphabet, as in words(x) or words(0..1)")
        return node("strings", _letters(reader, letters))
    return None


def _length(reader: Formulas, raw: Raw) -> Node:
    """The n of x^n. An index that nothing binds may as well stand for its range, as it would for its alphabet."""
    length = reader.term(raw)
    if length.op == "var" and length.args[0].op == "range" and reader.scope.unbound(length):
        fail(
            raw,
            f"{length.name} may be a length or a set of places; put `for all {length.name}:` first, "
            "or write its range, as in real^(0..1)",
        )
    return length


def _letters(reader: Formulas, raw: Raw) -> Node:
    letters = reader.domain(as_domain(raw))
    if letters.op == "continuum":
        fail(raw, "the entries of a block cannot be points of a continuum")
    return letters


def entries(reader: Formulas, tree: Node, places: list[Raw]) -> Node:
    """u[i], c[m, i], or the run u[1..k]."""
    for place in places:
        if not is_map(tree):
            fail(place, "only a block, a word or a map has entries")
        if place.data != "span":
            tree = node("at", tree, value(reader, place))
            continue
        span = reader.span(place)
        j = fresh_index(var("j", span), span, {*reader.scope.names, *reader.scope.indices, *names_in(span, tree)})
        tree = node("tuple", binder("run", [j], node("at", tree, j)))
    return tree


def table(index: Node, body: Node, values: Node | None = None) -> Node:
    """The map with these entries. Its values are said to lie where their form shows, and the kernel checks that."""
    values = values or domain_of(body) or (node("integer") if _is_whole(body) else REAL)
    values = values.args[0] if values.op == "pmf" else values
    values = widened(values) if index in values.free else values
    return binder("table", [index], REAL if index in values.free else values, body)


def _is_whole(tree: Node) -> bool:
    tree = meaning(tree)
    if tree.op in ("add", "sub", "mul", "neg"):
        return all(map(_is_whole, tree.args))
    if tree.op in ("cases", "sum", "prod"):
        return all(map(_is_whole, tree.args[1 if tree.op == "cases" else 2 :]))
    is_integer = (number := constant(tree)) is not None and number.denominator == 1
    return is_integer or tree.op in ("floor", "ceil", "factorial") or (domain_of(tree) or REAL).op in WHOLE


def from_run(tree: Node) -> Node:
    """A lone run, such as X[1..n], as one block. Anything else is left as it is."""
    parts = components(tree)
    if len(parts) != 1 or parts[0].op != "run" or meaning(parts[0].args[1]).op == "tuple":
        return tree
    (j,), body = parts[0].args[0].args, parts[0].args[1]
    low, high = j.args[0].args
    if low == ONE:
        return form("run", table(j, body), tree)
    before = node("sub", low, ONE)
    places = node("range", ONE, node("sub", high, before))
    k = fresh_index(j, places, {*names_in(tree)})
    return form("run", table(k, substitute(body, {j: node("add", before, k)})), tree)


def value(reader: Formulas, raw: Raw, wanted: Node | None = None) -> Node:
    """A number or a map. Where a map is `wanted`, a function without its index will do."""
    tree = from_run(reader.read(raw))
    if wanted is not None and wanted.op == "maps" and any(BARE in v.name for v in reader.scope.unbound(tree)):
        (function,) = reader.functions([raw])
        if len(indices := meaning(function).args[0].args) != 1:
            fail(raw, "expected a function of one index here")
        is_real = widened(wanted.args[1]) == REAL
        return form("tabled", table(indices[0], apply(function, *indices), REAL if is_real else None), function)
    if wanted is not None and wanted.op == "maps" and not is_map(tree) and reader.scope.unbound(tree):
        fail(raw, "expected a block or a whole function here, not one value; write p for p(x), or block[x] p(x)")
    return tree if is_map(tree) else reader.as_number(raw, tree)


def built_in(reader: Formulas, raw: Raw) -> Node:
    """len(w), entry(w, i), word(0, 1, 1) and cases(claim; a; b)."""
    token, square, round_ = raw.children
    marks, phrases = split(round_)
    if token == "cases":
        if marks != "; ;" or square is not None:
            fail(token, "write this as cases(claim; value if it holds; value if not)")
        holds = replace(reader, testing=True).claim(phrases[0])
        inner, otherwise = reader.within(), reader.within()
        inner.scope.hypotheses += (holds,)
        otherwise.scope.hypotheses += (node("not", holds),)
        first, second = value(inner, phrases[1]), value(otherwise, phrases[2])
        tree = node("cases", holds, first, second)
        if not is_map(first) == is_map(second) == is_map(tree):
            fail(token, "the two values must be of one kind")
        return tree
    given = [value(reader, item) for item in items(phrases[0])] if not marks and square is None else None
    if token == "word" and given is not None and len(given) <= LONGEST_WORD:
        if len(given) == 1 and given[0].op == "num" and re.fullmatch("[0-9]{2,}", given[0].name):
            fail(
                token,
                "this word would have one entry; put commas between its digits, as in word(1, 1, 0), "
                f"or write block[i = 1..1] {given[0].name}",
            )
        return form("word", _spelt_out(given), *given)
    whole = domain_of(given[0]) if given and is_map(given[0]) else None
    if token == "len" and given and len(given) == 1 and whole and is_block(whole):
        return node("len", *given)
    if token == "entry" and given and len(given) == 2 and whole:
        return node("at", *given)
    usage = {"len": "len(w), for a block or a word", "entry": "entry(w, i)"}
    fail(token, "write this as " + usage.get(token, f"word(0, 1, 1), with at most {LONGEST_WORD} entries"))


def _spelt_out(letters: list[Node]) -> Node:
    places = node("range", ONE, num(len(letters)))
    i = fresh_index(var("i", places), places, {*names_in(*letters)})
    body = letters[-1] if letters else num(0)
    for place, letter in reversed(list(enumerate(letters[:-1], 1))):
        body = node("cases", node("eq", i, num(place)), letter, body)
    return table(i, body)


def is_set(known: Node | Definition | None) -> bool:
    if isinstance(known, Definition):
        return (known.body.op, known.body.name) == ("form", "set")
    return known is not None and known.op == "symbol" and known.args[0] == SUBSET


def member(reader: Formulas, element: Raw, name: Raw) -> Node:
    """x in A."""
    if any(name.children[1:]):
        fail(name, "write the set without arguments, as in x in A")
    inside = reader.read(Tree("name", [name.children[0], None, Tree("arguments", [element])]))
    return form("member", node("eq", inside, ONE), node("tuple", *inside.args[1:]), _whole_set(reader, name))


def within_ranges(tree: Node) -> Node:
    """A set is 0 outside its range, at whatever values a definition puts in: {k in 1..3: k > 1} does not hold 7."""

    @cache
    def confined(part: Node) -> Node:
        part = Node(part.op, tuple(map(confined, part.args)), part.name)
        return _within_range(part) if (part.op, part.name) == ("form", "set") else part

    return confined(tree) if any((part.op, part.name) == ("form", "set") for part in tree.walk()) else tree


def _within_range(tree: Node) -> Node:
    _, function, *values = tree.args
    members, indices = components(node("tuple", *values)), function.args[0].args
    if len(members) != len(indices):
        raise Mismatch("a set is given a member with the wrong number of parts")
    tests = [node("in", m, v.args[0]) for m, v in zip(members, indices, strict=True) if domain_of(m) != v.args[0]]
    if not tests:
        return tree
    return form("set", node("ind", conjunction([*tests, apply(function, *members)])), function, *values)


def is_stretched(parameter: Node, given: Mapping[Node, Node]) -> bool:
    """Whether a definition's subset is given one whose members come from elsewhere."""
    if not is_set(parameter):
        return False
    wanted = [part for index in parameter.args[1:] for part in components(substitute(index.args[0], given))]
    return wanted != [index.args[0] for index in meaning(given[parameter]).args[0].args]


def _refuse_family(name: Raw) -> None:
    fail(
        name,
        f"{name.children[0]} is a family of sets, and would be taken for one set of pairs; `fix` or declare its "
        "parameter and define one set, or write the indicator with all its arguments, as in sum[x] A[n](x)",
    )


def _whole_set(reader: Formulas, name: Raw) -> Node:
    known = reader.scope.names[name.children[0]]
    if isinstance(known, Definition) and len(known.parameters) > len(known.body.args[2:]):
        _refuse_family(name)
    if isinstance(known, Node) and any(index.args[0].op == "integer" for index in known.args[1:]):
        return form("bare", itself(known), itself(known))  # a sequence never stands without its subscript
    return reader.functions([name])[0]


def count(reader: Formulas, name: Raw) -> Node:
    """size(A)."""
    function, known = _whole_set(reader, name), reader.scope.names[name.children[0]]
    if isinstance(known, Node) and 0 < sum(reader.scope.signatures.get(known, ())) < len(known.args[1:]):
        _refuse_family(name)
    bind, inside = meaning(function).args
    if not all(is_finite(index.args[0]) for index in bind.args):
        fail(name, "only a subset of a finite set has a size")
    return form("count", node("sum", bind, TRUE, node("ind", node("eq", inside, ONE))), function)


def set_of(indices: list[Node], claim: Node) -> Node:
    """{x: claim}, as a function whose indices are left out."""
    places = [[other.args[0] for other in indices[:k]].count(v.args[0]) for k, v in enumerate(indices)]
    bare = [var(f"{BARE}{place}", index.args[0]) for place, index in zip(places, indices, strict=True)]
    function = binder("fun", indices, claim)
    return form("set", node("ind", apply(function, *bare)), function, *bare)
