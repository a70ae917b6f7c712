"""The formula tree: the one parse that is typeset, checked and sampled.

Every value is a real number; a letter is a real number too, about which nothing is known but its alphabet.
A random variable is a function of an outcome `ω`, drawn from a hidden finite alphabet with positive masses.

Domains
    alphabet (name)        any finite non-empty set; the outcomes are the alphabet "ω"
    continuum (name)       a measure space: `sum` over it is an integral, `all` means almost all
    range (low, high)      the integers from low to high; empty when high < low
    set (num, ...)         the listed numbers, all different
    real, nonneg, positive, integer, natural (0, 1, ...), counting (1, 2, ...)
    pmf (nonneg | positive), name k    for a symbol's values: they sum to 1 over its first k parameters
Names
    var (domain)                  a declared number or a bound index
    symbol (values, var, ...)     a declared function: the domain of its values, then its parameters
    bind (var, ...)               first child of a binder; a later domain may mention an earlier var
Terms
    num (name is the text), const (e, pi, inf), app (symbol, argument, ...)
    add, sub, mul, div, pow (a, b);  neg, ln, log, exp, sqrt, abs, floor, ceil, factorial (a);  log is base 2
    ind (proposition)             1 if it holds, else 0
    sum, prod (bind, guard, body) the guard is a proposition
    fun (bind, body)              a function, as an argument of another node
    diff (fun, at)                the derivative of a function of one real number
    pick (k, value, ...)          the k-th value, counting from 1
    tuple (item, ...)             several values; an item may be a tuple, or run (bind of one range, item)
    entropy (p), cross_entropy (p, q), divergence (p, q)     of pmfs, each a `fun`, in bits
    H (law, A, given), I (law, A, B, given)     `law` is fun ω: mass; the others are fun ω: tuple
Propositions
    true;  eq, ne, le, lt, ge, gt (a, b), where eq and ne may compare tuples;  in (a, domain)
    and, or (p, ...);  not (p);  implies, iff (p, q);  all, exists (bind, p); an `all` named "implicit" was not typed
    markov (law, A, B, C)         A and C are independent given B, which may be empty
    words (name is the text)      a sentence that nothing can check; with arguments, an unexplained property of them
Notation
    form (meaning, part, ...)     stands for `meaning`; its name and parts say how it was written:
        "defined:<name>" (argument, ...)    a use of `define`; <name> ends in a prime for each derivative
        "marginal:<name>" (tuple, tuple)    p(x) or p(y | x) for a declared joint pmf: letters, letters given
        "expect" (fun ω: term, fun ω: given)
        "mass" (tuple, tuple)               P(x, y | z) or P(X | Y): the items as typed, which are letters,
                                            random terms, or events written as fun ω: proposition
        "H_at" (fun ω: tuple, tuple), "I_at" (fun ω: tuple, fun ω: tuple, tuple)    given items as for "mass"
        "size" (domain), "max", "min", "binom" (a, b), "masses" (value, ...) for a pmf written out
        "bare" (fun)                        a function written without its indices, as in D(p || q); parts[0]
                                            is the same `fun`, and each app of exactly its indices prints bare
        "chain" (comparison, ...)           a < b <= c
        "dominated" (a, b)                  a << b, of two funs or two terms;     "is_pmf" (fun)
        "finite", "determinate" (term)      only in refusals: the term is finite; it does not come to ∞ − ∞
        "markov" (fun ω: tuple, ...)        A -> B -> C -> ...
        "independent" (A, B, given), "function_of" (A, B)      each part a fun ω: tuple

Only `inf`, `divergence` and `cross_entropy` can be infinite. A product whose left factor is 0 is 0, even if the
right factor is infinite or has no value: this is the convention 0 log 0 = 0. Otherwise division by 0, the logarithm
of a number that is not positive, and ∞ − ∞ have no value, and a step that needs one is wrong. `and`, `or` and
`implies` are read from the left, and stop as soon as their truth is settled.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

BINDERS = frozenset({"sum", "prod", "fun", "run", "all", "exists"})
COMPARISONS = {"eq": "=", "ne": "!=", "le": "<=", "lt": "<", "ge": ">=", "gt": ">"}
CONNECTIVES = frozenset({"true", "and", "or", "not", "implies", "iff", "all", "exists"})
PROPOSITIONS = frozenset({*COMPARISONS, *CONNECTIVES, "in", "markov", "words"})
FINITE = frozenset({"alphabet", "range", "set"})
NATURAL = frozenset({"natural", "counting"})
WHOLE = frozenset({"range", "integer", *NATURAL})


@dataclass(frozen=True)
class Node:
    op: str
    args: tuple[Node, ...] = ()
    name: str = ""

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Node], tuple[str, tuple[Node, ...], str]]:
        return Node, (self.op, self.args, self.name)  # a stored hash would be wrong in another process

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.args, self.name))

    @cached_property
    def size(self) -> int:
        return 1 + sum(arg.size for arg in self.args)

    @cached_property
    def free(self) -> frozenset[Node]:
        """The vars, symbols and alphabets that the node depends on."""
        if self.op == "symbol":
            return _scoped(self.args[1:], self.args[:1]) | {self}
        if self.op in BINDERS:
            return _scoped(self.args[0].args, self.args[1:])
        inner = frozenset().union(*(arg.free for arg in self.args))
        return inner | {self} if self.op in ("var", "alphabet", "continuum") else inner

    def walk(self) -> Iterator[Node]:
        yield self
        for arg in self.args:
            yield from arg.walk()


def _scoped(bound: tuple[Node, ...], bodies: tuple[Node, ...]) -> frozenset[Node]:
    free: frozenset[Node] = frozenset().union(*(body.free for body in bodies))
    for variable in reversed(bound):
        free = (free - {variable}) | variable.args[0].free
    return free


@lru_cache(maxsize=1 << 16)  # equal trees are then mostly one object, whose hash and free names are worked out once
def node(op: str, *args: Node, name: str = "") -> Node:
    return Node(op, args, name)


def num(value: int | Fraction) -> Node:
    if value < 0:
        return node("neg", num(-value))
    return node("num", name=str(value)) if value.denominator == 1 else node("div", *map(num, value.as_integer_ratio()))


def var(name: str, domain: Node) -> Node:
    return node("var", domain, name=name)


def binder(op: str, variables: tuple[Node, ...] | list[Node], *body: Node, name: str = "") -> Node:
    return node(op, node("bind", *variables), *body, name=name)


def form(name: str, meaning: Node, *parts: Node) -> Node:
    return node("form", meaning, *parts, name=name)


def meaning(tree: Node) -> Node:
    """The node itself, with any notation taken off its top."""
    while tree.op == "form":
        tree = tree.args[0]
    return tree


def conjunction(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else node("and", *parts) if parts else TRUE


def is_proposition(tree: Node) -> bool:
    return meaning(tree).op in PROPOSITIONS


TRUE, ZERO, ONE, REAL = node("true"), num(0), num(1), node("real")
OUTCOMES = node("alphabet", name="ω")
MASS = node("symbol", node("pmf", node("positive"), name="1"), var("ω", OUTCOMES), name="μ")


def domain_of(tree: Node) -> Node | None:
    """The domain that a term's value is known to lie in from its form alone."""
    tree = meaning(tree)
    if tree.op == "var":
        return tree.args[0]
    if tree.op == "app":
        return tree.args[0].args[0]
    if tree.op == "ind":
        return node("range", ZERO, ONE)
    if tree.op == "pick" and all(not value.free for value in tree.args[1:]):
        values = [constant(value) for value in tree.args[1:]]
        return None if None in values else node("set", *map(num, sorted({v for v in values if v is not None})))
    if tree.op == "tuple":
        parts = [domain_of(item) for item in tree.args]
        known = [part for part in parts if part is not None]
        return None if len(known) < len(parts) else known[0] if len(known) == 1 else node("tuple", *known)
    return None


def constant(tree: Node) -> Fraction | None:
    """The value of a number, a fraction or the negative of one."""
    tree = meaning(tree)
    if tree.op == "num":
        return Fraction(tree.name)
    parts = [constant(arg) for arg in tree.args] if tree.op in ("neg", "div") else [None]
    match parts:
        case [Fraction() as value]:
            return -value
        case [Fraction() as top, Fraction() as bottom] if bottom:
            return top / bottom
    return None


def substitute(tree: Node, values: Mapping[Node, Node]) -> Node:
    """Put terms for vars, `fun`s for symbols and domains for alphabets, all at once and without capture.

    An alphabet may become a tuple of domains: each index bound over it then becomes a tuple of indices.
    """
    if tree.free.isdisjoint(values):
        return tree
    if tree in values:
        return values[tree]
    if tree.op == "app" and tree.args[0] in values:
        return apply(values[tree.args[0]], *(substitute(arg, values) for arg in tree.args[1:]))
    inner = {old: new for old, new in values.items() if old in tree.free}
    if tree.op not in BINDERS:
        return node(tree.op, *[substitute(arg, inner) for arg in tree.args], name=tree.name)
    visible = (tree.free - inner.keys()).union(*(new.free for new in inner.values()))
    taken = {free.name for free in visible if free.op == "var"}
    bound: list[Node] = []
    for old in tree.args[0].args:
        inner[old] = fresh_index(old, substitute(old.args[0], inner), taken)
        bound += components(inner[old])
    return binder(tree.op, bound, *(substitute(body, inner) for body in tree.args[1:]), name=tree.name)


def fresh_index(old: Node, domain: Node, taken: set[str]) -> Node:
    """An index over `domain`, or a tuple of them, named after `old` or its alphabet; it joins `taken`."""
    if domain.op == "tuple":
        return node("tuple", *(fresh_index(old, part, taken) for part in domain.args))
    name = domain.name if domain.name and domain != old.args[0] else old.name
    while name in taken:
        name += "'"
    taken.add(name)
    return var(name, domain)


def entered(binder: Node, taken: frozenset[str]) -> tuple[tuple[Node, ...], list[Node]]:
    """A binder's indices, renamed if they are among those taken, and its bodies."""
    names: dict[Node, Node] = {}
    used = {*taken, *(free.name for free in binder.free if free.op == "var")}
    for index in binder.args[0].args:
        names[index] = fresh_index(var(index.name, domain := substitute(index.args[0], names)), domain, used)
    changed = {old: new for old, new in names.items() if old != new}
    return tuple(names.values()), [substitute(body, changed) for body in binder.args[1:]]


def components(tree: Node) -> list[Node]:
    """A tuple's items, with nested tuples opened; anything else is its own one item."""
    return [leaf for item in meaning(tree).args for leaf in components(item)] if meaning(tree).op == "tuple" else [tree]


def apply(function: Node, *arguments: Node) -> Node:
    """A `fun` at some arguments; tuples of arguments are spread over its parameters."""
    bind, body = meaning(function).args
    if len(arguments) != len(bind.args):
        arguments = tuple(leaf for argument in arguments for leaf in components(argument))
    return substitute(body, dict(zip(bind.args, arguments, strict=True)))


def leading_indices(claim: Node) -> list[Node]:
    """The indices of the "for all"s that a claim starts with."""
    claim = meaning(claim)
    return [*claim.args[0].args, *leading_indices(claim.args[1])] if claim.op == "all" else []


def closure(op: str, indices: list[Node] | tuple[Node, ...], claim: Node) -> Node:
    """The claim for all, or for some, values of the indices, of which there may be none."""
    return binder(op, indices, claim) if indices else claim
