"""From the parse tree of a formula to its `Node`: resolve names, and spell out what the notation means."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation import (
    arithmetic,
    binding,
    blocks,
    claims,
    doubtful_chances,
    doubtful_claims,
    doubtful_lists,
    doubtful_masses,
    doubtful_names,
)
from reference_impl.proofs.notation.lookalikes import refuse_hidden_names
from reference_impl.proofs.notation.scope import BARE, NUMBERS, Definition, Raw, Scope, fail, is_in_order, items
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import (
    CONNECTIVES,
    ONE,
    Node,
    binder,
    components,
    conjunction,
    form,
    fresh_index,
    is_proposition,
    meaning,
    node,
    num,
    substitute,
    var,
)

_READERS = arithmetic.READERS | claims.READERS
LARGEST_FORMULA = 1_000_000  # nodes, once definitions are spelt out
# What a writer may call a set of numbers, or a law. None of them starts an alphabet.
NUMBER_SETS = re.compile(
    r"[A-Z](plus)?|(GF|[FNRZ])(_\w+|\d+)|NN|RR|ZZ|(?i:"
    r"(real|int|integer|nat|natural|rational|complex|positive|negative|non_?neg(ative)?|bit|bool|boolean)s?(_\w+)?"
    r"|binary|ternary|simplex|prob(ability|abilities)?|(unit_?)?interval|unit|pmfs|finite|(pos|nonneg)_?(real|int)s?|"
    r"numbers?|even|odd|uniform|bern(oulli)?|gaussian|normal)"
)


@dataclass
class Formulas:
    """Reads formulas in a scope. `resolve` reads the phrases that start with a name."""

    scope: Scope
    resolve: Callable[[Formulas, Raw], Node]
    note_use: Callable[[Formulas, Definition, list[Node]], None] = lambda *_: None
    stated: bool = True  # reading the statement, not its proof
    sharing: bool = False  # in a `define` under a `definition` header
    declaring: bool = False  # in a `let`, which alone can bring in an alphabet
    running: frozenset[Node] = frozenset()  # the domains of the indices of the sums and sets that are open
    testing: bool = False  # in an event, an indicator, a `cases` or a quantifier over letters: p > q may mean at one
    unconditioned: set[str] = field(default_factory=set)  # indices seen other than after a bar
    kept: set[Node] = field(default_factory=set)  # as for a Definition, of all that has been read

    def within(self, *variables: Node) -> Formulas:
        return replace(self, scope=self.scope.inner(*variables))

    def read(self, raw: Raw) -> Node:
        reader = _READERS.get(raw.data)
        if reader is None:
            fail(raw, "a list or a range cannot stand here")
        tree: Node = reader(self, raw, *raw.children)
        if tree.size > LARGEST_FORMULA:
            fail(raw, f"this formula has more than {LARGEST_FORMULA} parts once its definitions are spelt out")
        _ = tree.free, hash(tree)  # computed now, bottom up, so that a long sum never recurses
        return tree

    def term(self, raw: Raw) -> Node:
        return self.as_number(raw, self.read(raw))

    def as_number(self, raw: Raw, tree: Node) -> Node:
        if is_proposition(tree) or meaning(tree).op == "tuple":
            fail(raw, "expected a number here, not a claim or a list")
        if blocks.is_map(tree):
            fail(
                raw,
                "expected a number here, not a block or a word; write its entries as u[i], and its length as len(u)",
            )
        return tree

    def claim(self, raw: Raw) -> Node:
        if raw is not None and raw.data == "terms" and len(raw.children) > 3 and set(raw.children[1::2]) == {"-"}:
            doubtful_claims.dashes(raw)
            return claims.markov(self, raw, *map(_after_dashes, raw.children[::2]))  # a difference is no claim
        doubtful_lists.listed_claims(items(raw))
        tree = conjunction([self.read(item) for item in items(raw)])
        if not all(map(is_proposition, tree.args if tree.op == "and" else [tree])) or not items(raw):
            fail(raw, "expected a claim here, such as a comparison")
        return tree

    def variables(self, raw: Raw) -> Node:
        """A list of random variables, as a tuple."""
        doubtful_chances.listed_before_run(items(raw))
        trees = [self.read(item) for item in items(raw)]
        for item, tree in zip(items(raw), trees, strict=True):
            if is_proposition(tree) or (components(tree) and not self.scope.is_random(tree)):
                fail(item, "expected a random variable here")
            doubtful_chances.variable(self.scope, item, tree)
        return node("tuple", *trees)

    def closed(self, claim: Node) -> Node:
        """The claim, for all values of the indices that nothing binds."""
        if self.scope.is_random(claim) and not _is_plainly_pointwise(claim, self.scope):
            raise NotationError(
                "this can be read outcome by outcome, or of the whole variable; say which with P(...) = 1"
            )
        if any(BARE in index.name for index in self.scope.unbound(claim)):
            raise NotationError("a function stands here for a number; give it its index, as in p(x)")
        doubtful_claims.free_index(self.scope, claim)
        if self.stated:
            doubtful_lists.premise_beside_total(self.scope, claim)
        doubtful_chances.free_letter(self.scope, claim)
        doubtful_masses.claim(self.scope, claim, stated=self.stated)
        loose = sorted(self.scope.unbound(claim), key=lambda index: bool(index.args[0].free))
        for index in list(loose):  # an index comes after any that its range mentions
            if any(other in index.args[0].free for other in loose):
                loose.append(loose.pop(loose.index(index)))
        refuse_hidden_names(claim)
        if loose:
            self.scope.inner(*loose).refuse_unmoved("", claim.free)
        for first, second in combinations(loose, 2):
            self.scope.inner(first).refuse_lookalike(second.name)
        return binder("all", loose, claim, name="implicit") if loose else claim

    def span(self, raw: Raw) -> Node:
        written = node("range", *map(replace(self, declaring=False).term, raw.children))
        doubtful_claims.span(self.scope, raw, written, stated=self.stated)
        return written

    def domain(self, raw: Raw) -> Node:
        low, high = raw.children
        if high is not None:
            return self.span(raw)
        if maps := blocks.domain(self, low):
            return maps
        words = binding.type_named(raw)
        if words in NUMBERS:
            return node(NUMBERS[words])
        if not words.rstrip("'").isidentifier():
            fail(low, "expected an alphabet, a range such as 1..n, x^n, words(x), or one of: " + ", ".join(NUMBERS))
        token = low.children[0]
        if words not in self.scope.indices and (
            words in (*self.scope.names, *binding.OF_FUNCTIONS) or NUMBER_SETS.fullmatch(words)
        ):
            fail(
                token,
                f"{words} is not a set; write an index such as x for its alphabet, a range such as 1..n, or one of: "
                + ", ".join(NUMBERS),
            )
        domain = self.scope.default_domain(token) or self.new_alphabet(token, words)
        doubtful_names.alphabet_of_set(self.scope, token, domain)
        return domain

    def new_alphabet(self, token: Raw, name: str) -> Node:
        if not self.declaring:
            fail(
                token,
                f"nothing says where {token} runs; write `{token} in real` or `{token} in 1..n`, "
                f"or declare a finite alphabet with `let {name}: index in {name}`",
            )
        return self.scope.indices.setdefault(name, self.scope.new_alphabet(token, name))

    def binders(self, raw: Raw, default: Node | None = None, functions: bool = False) -> list[Node]:
        return binding.binders(self, raw, default, functions)

    def functions(self, raws: list[Raw], indices: list[Node] | None = None) -> list[Node]:
        """Formulas read as functions of the same indices: those given, or else those left out or unbound."""
        reader = replace(self.within(*indices or ()), unconditioned=set())
        bodies = [reader.masses(raw) if len(items(raw)) > 1 else blocks.value(reader, raw) for raw in raws]
        if len({len(body.args) for body in bodies if (body.op, body.name) == ("form", "masses")}) > 1:
            fail(raws[-1], "these lists of masses differ in length; pad the shorter with zeros")
        loose = reader._unconditioned(bodies)
        bound, named, bare = self.name_bare_indices(loose if indices is None else indices, bodies)
        if not bound:
            fail(
                raws[0],
                "expected a function here, such as p or p(x); to name its index, write D[x](...) or p(x) := ...",
            )
        for raw, body in zip(raws, named, strict=True):
            doubtful_masses.function(self.scope, raw, bound, body)
            if indices is None:
                doubtful_masses.beside_function(self.scope, raw, bound, body)
        functions = [binder("fun", bound, body) for body in named]
        return [form("bare", each, each) if is_bare else each for each, is_bare in zip(functions, bare, strict=True)]

    def name_bare_indices(self, known: list[Node], bodies: list[Node]) -> tuple[list[Node], list[Node], list[bool]]:
        """Give the left-out indices names: those of `known` on the same alphabet, or new ones."""
        left_out = [index for index in self.scope.unbound(*bodies) if BARE in index.name]
        taken = {*self.scope.names, *(free.name for body in bodies for free in body.free if free.op == "var")}
        bound, names = list(known), {}
        for index in left_out:
            domain, place = index.args[0], int(index.name[1:])
            alike = [other for other in bound if other.args[0] == domain]
            if len([k for k in known if k.args[0] == domain]) > len([i for i in left_out if i.args[0] == domain]):
                raise NotationError("two indices here share an alphabet; give each function its index, as in p(x)")
            if not is_in_order(known):
                raise NotationError("these indices could be matched in either order; give each function its own")
            if place >= len(alike):
                usual = [name for name, runs in self.scope.indices.items() if runs == domain]
                bound.append(fresh_index(var(domain.name or [*usual, "k"][0], domain), domain, taken))
            names[index] = alike[place] if place < len(alike) else bound[-1]
        named = [substitute(body, names) for body in bodies]
        if left_out:
            _refuse_unlike_functions(bound, named, [] if known else self._unconditioned(bodies))
        bare = [not body.free.isdisjoint(names) for body in bodies]
        if any(is_bare and not body.free.issuperset(known) for body, is_bare in zip(named, bare, strict=True)):
            raise NotationError("these functions are on different alphabets; give each its index, as in p(x)")
        return bound, named, bare

    def _unconditioned(self, trees: list[Node]) -> list[Node]:
        return [v for v in self.scope.unbound(*trees) if v.name in self.unconditioned and BARE not in v.name]

    def masses(self, raw: Raw) -> Node:
        values = [self.term(item) for item in items(raw)]
        return form("masses", node("pick", var(f"{BARE}0", node("range", ONE, num(len(values)))), *values), *values)

    def whole(self, raw: Raw, tree: Node) -> Node:
        if any(BARE in index.name for index in self.scope.unbound(tree)):
            fail(raw, "a function stands here for a number; give it its index, as in p(x)")
        return tree


def _after_dashes(link: Raw) -> Raw:
    """In X -- Y -- Z, the second dash is no minus sign."""
    return _after_dashes(link.children[1]) if link.data == "signed" and link.children[0] == "-" else link


def _refuse_unlike_functions(bound: list[Node], bodies: list[Node], loose: list[Node]) -> None:
    """Functions written without their indices must be functions of the same thing."""
    used = [body.free.intersection(bound) for body in bodies]
    lists = [part for body in bodies for part in shapes.visible(body) if (part.op, part.name) == ("form", "masses")]
    if len(bound) > 1 and any(part.args[0].args[0] in bound for part in lists):
        raise NotationError(
            f"a list of {len(lists[0].args) - 1} masses is a function on 1..{len(lists[0].args) - 1}, and what it "
            "stands beside is not; declare that on the same range, or give its values one by one, as in p(0) = 1/3"
        )
    if len(set(filter(None, used))) > 1:
        raise NotationError("these functions are on different alphabets; give each its index, as in p(x) = q(y)")
    for index in loose:
        if any(index.args[0] == other.args[0] for other in bound):
            raise NotationError(f"one function here has the index {index.name} and another has none; give it to all")


def _is_plainly_pointwise(claim: Node, scope: Scope) -> bool:
    """Whether "for every outcome" means the same at the front of a claim as it would next to its random parts."""
    claim = meaning(claim)
    if claim.op not in CONNECTIVES or not scope.is_random(claim):
        return True
    random = [scope.is_random(part) for part in claim.args]
    if claim.op in ("implies", "iff", "or") and all(random):
        return True
    is_safe = claim.op in ("and", "or", "all") or (claim.op == "implies" and not random[0])
    return is_safe and all(_is_plainly_pointwise(part, scope) for part in claim.args if part.op != "bind")
