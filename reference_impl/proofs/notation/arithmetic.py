"""Terms: numbers, operators, and the signs that bind an index."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from reference_impl.proofs.notation import (
    binding,
    blocks,
    doubtful_arguments,
    doubtful_chances,
    doubtful_lists,
    doubtful_masses,
    doubtful_names,
    doubtful_sets,
    doubtful_terms,
)
from reference_impl.proofs.notation.scope import BARE, Raw, fail, items
from reference_impl.proofs.tree import (
    MAPS,
    ONE,
    ZERO,
    Node,
    binder,
    conjunction,
    domain_of,
    is_finite,
    is_proposition,
    node,
    var,
)

if TYPE_CHECKING:
    from reference_impl.proofs.notation.formulas import Formulas

MOST_TERMS = 2000


def _name(reader: Formulas, raw: Raw, *_: Raw) -> Node:
    return reader.resolve(reader, raw)


def _number(reader: Formulas, raw: Raw, text: str) -> Node:
    if len(text) > 200:
        fail(raw, "a number may have at most 200 digits")
    doubtful_terms.number(reader.scope, raw, text)
    return node("num", name=str(text))


def _group(reader: Formulas, raw: Raw, inner: Raw) -> Node:
    if inner is not None and inner.data != "listing":
        return reader.read(inner)
    doubtful_chances.listed_before_run(items(inner))
    parts = [reader.read(item) for item in items(inner)]
    if not parts or any(map(reader.scope.is_random, parts)) or reader.scope.unbound(*parts):
        return node("tuple", *parts)
    letters = all((domain_of(part) or ONE).op in ("alphabet", "set", *MAPS) for part in parts)
    return node("tuple", *parts) if letters else reader.masses(raw)


def _indicator(reader: Formulas, raw: Raw, inner: Raw) -> Node:
    if inner.data == "terms":  # X - Y - Z would be a Markov chain
        fail(inner, "square brackets are the indicator of a claim; put a term in round ones, or write X -> Y -> Z")
    claim = replace(reader, testing=True).claim(inner)
    doubtful_lists.listed_condition(reader.scope, inner, claim.args)
    return node("ind", claim)


def _terms(reader: Formulas, raw: Raw, first: Raw, *rest: Raw) -> Node:
    if len(rest) > 2 * MOST_TERMS:
        fail(raw, f"a sum may have at most {MOST_TERMS} terms")
    raws = [first, *rest[1::2]]
    total, *later = terms = [reader.term(part) for part in raws]
    doubtful_terms.summands(raws, terms)
    doubtful_sets.operands(raw, terms)
    for place, (sign, part) in enumerate(zip(rest[::2], later, strict=True)):
        doubtful_terms.tight_sign(reader.scope, raws[place], sign, raws[place + 1], terms[place])
        total = node("add" if sign == "+" else "sub", total, part)
        _ = total.free, total.size, hash(total)
    return total


def _signed(reader: Formulas, raw: Raw, sign: str, inner: Raw) -> Node:
    return node("neg", reader.term(inner)) if sign == "-" else reader.term(inner)


def _mul(reader: Formulas, raw: Raw, left: Raw, right: Raw) -> Node:
    if raw.data == "beside":
        doubtful_terms.product(reader.scope, left, right)
    first = reader.term(left)
    if raw.data == "beside":
        doubtful_terms.application(right, first)
    later = reader
    if first.op == "ind":  # where it is 0, the other factor needs no value
        later = reader.within()
        later.scope.hypotheses += first.args
    tree = node("mul", first, later.term(right))
    if raw.data == "beside":
        doubtful_terms.beside(reader.scope, left, right, tree)
        doubtful_sets.operands(raw, tree.args)
    if reader.scope.is_random(tree.args[1]):
        doubtful_terms.random_factor(left, is_beside=raw.data == "beside")
    doubtful_chances.output(reader.scope, left, right)
    if raw.data == "cross":
        doubtful_terms.cross(raw, tree)
    return tree


def _pow(reader: Formulas, raw: Raw, base: Raw, exponent: Raw) -> Node:
    doubtful_terms.power(base, exponent)
    tree = node("pow", reader.term(base), _set_apart(reader, exponent))
    doubtful_chances.block(reader.scope, base, tree)
    doubtful_arguments.function_for_e(base, tree.args[0])
    doubtful_terms.exclusive_or(reader.scope, raw, tree)
    return tree


def _div(reader: Formulas, raw: Raw, top: Raw, bottom: Raw) -> Node:
    doubtful_terms.quotient(top, bottom)
    tree = node("div", reader.term(top), _set_apart(reader, bottom))
    doubtful_chances.sized(reader.scope, bottom, tree.args[1])
    doubtful_sets.operands(raw, tree.args)
    return tree


def _set_apart(reader: Formulas, raw: Raw) -> Node:
    """An exponent or a denominator."""
    tree = reader.term(raw)
    doubtful_terms.reach_below(raw, tree)
    return tree


def _big_operator(reader: Formulas, raw: Raw, word: Raw, binders: Raw, guard: Raw, body: Raw) -> Node:
    name, bound = word.children[0], reader.binders(binders)
    for index in bound:
        fits = binding.is_countable if name == "sum" else is_finite
        if not (index.args[0].op == "continuum" if name == "int" else fits(index.args[0])):
            need = (
                "an index in continuum or in real line" if name == "int" else "an alphabet or a range such as i = 1..n"
            )
            fail(binders, f"{name} needs {need}, and {index.name} is not one")
    return _over(reader, name, "prod" if name == "prod" else "sum", bound, guard, body)


def _over(reader: Formulas, word: str, op: str, bound: list[Node], guard: Raw, body: Raw, name: str = "") -> Node:
    inner = _running_over(reader, bound)
    doubtful_lists.listed_claims(items(guard))
    tests = [inner.read(item) for item in items(guard)]
    doubtful_lists.listed_guards(items(guard), tests, bound)
    doubtful_lists.listed_condition(inner.scope, guard, tests, bound)
    arguments = {each.args[0] for index in bound if index.op == "symbol" for each in index.args[1:]}
    for free in (v.name for v in inner.scope.unbound(*tests) if v.args[0] in arguments and BARE not in v.name):
        fail(guard, f"nothing binds {free} in this condition; write `for all {free}:` in it, or before the claim")
    tests = [test if is_proposition(test) else node("ne", test, ZERO) for test in tests]
    inner.scope.hypotheses += tuple(tests)
    total = binder(op, bound, conjunction(tests), inner.term(body), name=name)
    if any(BARE in free.name and free.args[0] == index.args[0] for free in total.free for index in bound):
        fail(body, f"inside {word}[...], give each function its index, as in p({bound[0].name})")
    doubtful_terms.reach(body, total)
    if reader.stated:
        doubtful_names.tied(reader.scope, body, bound, total.args[2])
    doubtful_names.member_as_pi(reader.scope, body, bound, total.args[2])
    doubtful_chances.unused_law(body, bound, total.args[2])
    doubtful_masses.total(reader.scope, body, total)
    return reader.whole(body, total) if op in ("sup", "inf") else total


def _running_over(reader: Formulas, bound: list[Node]) -> Formulas:
    running = reader.running | {index.args[0] for index in bound if index.op == "var"}
    return replace(reader.within(*bound), running=running, testing=False)


def _extreme(reader: Formulas, raw: Raw, word: Raw, binders: Raw, guard: Raw, body: Raw) -> Node:
    bound = reader.binders(binders, functions=True)
    if any(index.args[0].op == "continuum" for index in bound):
        fail(binders, f"{word} cannot run over a continuum, whose single points carry no weight")
    op, name = "sup" if word in ("sup", "max") else "inf", "attained" if word in ("max", "min") else ""
    tree = _over(reader, word, op, bound, guard, body, name)
    if guard is None:
        doubtful_terms.pair_as_indices(word, binders, body, tree)
    return tree


def _block(reader: Formulas, raw: Raw, word: Raw, binders: Raw, body: Raw) -> Node:
    index, *others = reader.binders(binders)
    if others or not is_finite(index.args[0]):
        fail(binders, "block takes one index over a finite set, as in block[i = 1..n] u[n + 1 - i]")
    return reader.whole(body, blocks.table(index, blocks.value(reader.within(index), body)))


def _set_of(reader: Formulas, raw: Raw, binders: Raw, body: Raw) -> Node:
    bound = reader.binders(binders)
    if any(not index.args[0].free.isdisjoint(bound) for index in bound):
        fail(binders, "the ranges of a set's indices cannot depend on each other")
    inner = _running_over(reader, bound)
    claim = inner.claim(body)
    doubtful_lists.listed_condition(inner.scope, body, claim.args, bound)
    return blocks.set_of(bound, reader.whole(body, claim))


def _run(reader: Formulas, raw: Raw, body: Raw, name: str, domain: Raw) -> Node:
    reader.scope.refuse_lookalike(name)
    index = var(str(name), reader.domain(domain))
    if index.args[0].op != "range":
        fail(domain, "expected a range such as 1..n")
    return node("tuple", binder("run", [index], reader.within(index).read(body)))


READERS: dict[str, Callable[..., Node]] = {
    "name": _name,
    "number": _number,
    "group": _group,
    "indicator": _indicator,
    "terms": _terms,
    "signed": _signed,
    **dict.fromkeys(("mul", "cross", "beside"), _mul),
    "pow": _pow,
    "div": _div,
    "big_operator": _big_operator,
    "extreme": _extreme,
    "block": _block,
    "set_of": _set_of,
    "run": _run,
}
