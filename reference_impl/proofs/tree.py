"""The formula tree: the one parse that is typeset, checked and sampled.

Every value is a real number; a letter is a real number too, about which nothing is known but its alphabet, and so is
the code of a block, a word or any other map on a finite set. A random variable is a function of an outcome `ω` that
takes finitely many values. A mean is written as a sum over the outcomes; `kernel/outcomes.py` says why they need not be
finite.

Domains
    alphabet (name)        any finite non-empty set; the outcomes are the alphabet "ω"
    continuum (name)       a measure space: `sum` over it is an integral, `all` means almost all
    continuum (name, real) the real line, with Lebesgue measure; a `sum` over natural or counting is a series
    continuum (name, maps) a Euclidean space, with Lebesgue measure: its points are those maps, whose values are real
    range (low, high)      the integers from low to high; empty when high < low
    set (num, ...)         the listed numbers, all different
    real, nonneg, positive, integer, natural (0, 1, ...), counting (1, 2, ...)
    maps (places, values)  the maps from a finite domain to any; on 1..n they are the blocks of length n
    strings (values)       the words: blocks of any length, 0 included
    pmf (nonneg | positive), name k    for a symbol's values: they sum to 1 over its first k parameters
Names
    var (domain)                  a declared number or a bound index
    symbol (values, var, ...)     a declared function: the domain of its values, then its parameters
    bind (var, ...)               first child of a binder; a later domain may mention an earlier var.
                                  `all`, `exists`, `sup` and `inf` may bind symbols too
Terms
    num (name is the text), const (e, pi, inf), app (symbol, argument, ...)
    add, sub, mul, div, pow (a, b);  neg, ln, log, exp, sqrt, abs, floor, ceil, factorial (a);  log is base 2
    ind (proposition)             1 if it holds, else 0
    sum, prod (bind, guard, body) the guard is a proposition
    sup, inf (bind, guard, body)  of a non-empty, bounded set of numbers; if named "attained", a maximum or minimum
    cases (p, a, b)               a if the proposition holds, else b
    table (bind, values, body)    the map that has this entry at each value of its one index; `values` is a domain
    at (map, place), len (word)   an entry, counting from 1 in a word; the number of entries
    fun (bind, body)              a function, as an argument of another node
    diff (fun, at)                the derivative of a function of one real number
    pick (k, value, ...)          the k-th value, counting from 1
    tuple (item, ...)             several values; an item may be a tuple, or run (bind of one range, item)
    entropy (p), cross_entropy (p, q), divergence (p, q)     of pmfs, each a `fun`, in bits
    H (law, A, given), I (law, A, B, given)     `law` is fun ω: mass; the others are fun ω: tuple
Propositions
    true;  eq, ne, le, lt, ge, gt (a, b), where eq and ne may compare tuples;  in (a, domain)
    and, or (p, ...);  not (p);  implies, iff (p, q);  all, exists (bind, p); an `all` named "implicit" was not typed
    valued (a)                    the term has a finite value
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
        "large" (fun n: proposition)        for all large enough n
        "limit" (fun n: term, limit), "limit_at" (fun t: term, point, limit)      claims, spelt out with ε
        "word" (entry, ...)                 a table written out;   "run" (tuple of one run), X[1..n] as a block
        "member" (value, fun)               x in A; a subset is a symbol whose values are 0..1, named "subset"
        "set" (fun of a proposition, index, ...)    {x: claim} at those indices;   "tabled" (fun), a function as a map
        "count" (fun)                       the size of a subset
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
from weakref import WeakValueDictionary

BINDERS = frozenset({"sum", "prod", "fun", "run", "all", "exists", "sup", "inf", "table"})
COMPARISONS = {"eq": "=", "ne": "!=", "le": "<=", "lt": "<", "ge": ">=", "gt": ">"}
CONNECTIVES = frozenset({"true", "and", "or", "not", "implies", "iff", "all", "exists"})
PROPOSITIONS = frozenset({*COMPARISONS, *CONNECTIVES, "in", "markov", "words", "valued"})
FINITE = frozenset({"alphabet", "range", "set"})
MAPS = frozenset({"maps", "strings"})
NATURAL = frozenset({"natural", "counting"})
WHOLE = frozenset({"range", "integer", *NATURAL})


_NODES: WeakValueDictionary[object, Node] = WeakValueDictionary()


@dataclass(frozen=True, eq=False, init=False)
class Node:
    """Equal trees are one object, so that comparing them costs nothing."""

    __slots__ = ("__dict__", "__weakref__", "args", "name", "op")

    op: str
    args: tuple[Node, ...]
    name: str

    def __new__(cls, op: str, args: tuple[Node, ...] = (), name: str = "") -> Node:
        if (tree := _NODES.get((op, args, name))) is None:
            tree = _NODES[op, args, name] = super().__new__(cls)
            for field, value in (("op", op), ("args", args), ("name", name)):
                object.__setattr__(tree, field, value)
        return tree

    def __reduce__(self) -> tuple[type[Node], tuple[str, tuple[Node, ...], str]]:
        return Node, (self.op, self.args, self.name)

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
        stack = [self]
        while stack:
            yield (part := stack.pop())
            stack += part.args[::-1]


def _scoped(bound: tuple[Node, ...], bodies: tuple[Node, ...]) -> frozenset[Node]:
    free: frozenset[Node] = frozenset().union(*(body.free for body in bodies))
    for variable in reversed(bound):
        free = (free | variable.free) - {variable}
    return free


@lru_cache(maxsize=1 << 16)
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
    if tree.op == "len":
        return node("natural")
    if tree.op == "table":
        return node("maps", tree.args[0].args[0].args[0], tree.args[1])
    if tree.op == "at":
        whole = members_of(domain_of(tree.args[0]) or REAL)
        return whole.args[-1] if whole.op in MAPS else None
    if tree.op == "cases":
        first, second = map(domain_of, tree.args[1:])
        if first is None or second is None or first == second:
            return first and second
        return widened(first) if widened(first) == widened(second) else None
    if tree.op == "pick" and all(not value.free for value in tree.args[1:]):
        values = [constant(value) for value in tree.args[1:]]
        return None if None in values else node("set", *map(num, sorted({v for v in values if v is not None})))
    if tree.op == "tuple":
        parts = [domain_of(item) for item in tree.args]
        known = [part for part in parts if part is not None]
        return None if len(known) < len(parts) else known[0] if len(known) == 1 else node("tuple", *known)
    return None


def is_block(domain: Node) -> bool:
    """Whether the members of a domain are words: of any length, or of one."""
    return domain.op == "strings" or (
        domain.op == "maps" and domain.args[0].args[:1] == (ONE,) and domain.args[0].op == "range"
    )


def widened(domain: Node) -> Node:
    """A domain that holds this one, without its lengths and bounds."""
    if domain.op in MAPS:
        values = widened(domain.args[-1])
        return node("strings", values) if is_block(domain) else node("maps", domain.args[0], values)
    return domain if domain.op in ("alphabet", "continuum") else node("integer") if domain.op in WHOLE else REAL


def is_finite(domain: Node | None) -> bool:
    if domain is None or domain.op not in ("tuple", "maps"):
        return domain is not None and domain.op in FINITE
    return all(map(is_finite, domain.args))


def is_alphabet(domain: Node | None, outcome: Node) -> bool:
    """Whether a domain is one finite set at every outcome. That of a block of random length is not."""
    return domain is not None and is_finite(domain) and outcome not in domain.free


def is_line(domain: Node) -> bool:
    return domain.op == "continuum" and domain.args == (REAL,)


def members_of(domain: Node) -> Node:
    """The numbers or vectors that the points of a line or a Euclidean space are; any other domain is left as it is."""
    return domain.args[0] if domain.op == "continuum" and domain.args else domain


def is_measure_space(domain: Node) -> bool:
    """Whether a sum over the domain is an integral or an infinite series."""
    return domain.op == "continuum" or domain.op in NATURAL


def declared_domains(name: Node) -> list[Node]:
    """The domain of a var's or a symbol's values, and then those of its parameters."""
    return [name.args[0], *(parameter.args[0] for parameter in name.args[1:])]


def has_finitely_many(index: Node) -> bool:
    """Whether a var or a symbol has finitely many possible values."""
    return all(map(is_finite, declared_domains(index)))


def names_in(*trees: Node) -> frozenset[str]:
    """The names of the numbers and functions that the trees depend on."""
    free = frozenset().union(*[tree.free for tree in trees])
    return frozenset([name.name for name in free if name.op in ("var", "symbol")])


def itself(name: Node) -> Node:
    """A declared name, as a value."""
    return binder("fun", name.args[1:], node("app", name, *name.args[1:])) if name.op == "symbol" else name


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
        return _spread(node(tree.op, *[substitute(arg, inner) for arg in tree.args], name=tree.name))
    taken = {*names_in(*(tree.free - inner.keys()), *inner.values())}
    bound: list[Node] = []
    for old in tree.args[0].args:
        new, inner[old] = _renewed(old, inner, taken)
        bound += new
    return _spread(binder(tree.op, bound, *(substitute(body, inner) for body in tree.args[1:]), name=tree.name))


def _renewed(old: Node, values: Mapping[Node, Node], taken: set[str]) -> tuple[list[Node], Node]:
    """The names that take the place of a bound one, and the value that stands for it."""
    outer = {name: value for name, value in values.items() if name != old}
    if old.op == "var":
        index = fresh_index(old, substitute(old.args[0], outer), taken)
        return components(index), index
    outer = {name: value for name, value in outer.items() if name in old.free}
    domain, own = substitute(old.args[0], outer), {*names_in(*old.free, *outer.values())} if outer else set()
    groups = [components(fresh_index(p, substitute(p.args[0], outer), own)) for p in old.args[1:]]
    parameters = [parameter for group in groups for parameter in group]
    if domain.op == "pmf":
        domain = node("pmf", *domain.args, name=str(sum(map(len, groups[: int(domain.name)]))))
    symbols: list[Node] = []

    def value(part: Node) -> Node:
        if part.op == "tuple":
            return node("tuple", *map(value, part.args))
        symbols.append(node("symbol", part, *parameters, name=_unused(old.name, taken)))
        return node("app", symbols[-1], *parameters)

    return symbols, binder("fun", parameters, value(domain))


def _spread(tree: Node) -> Node:
    """A block of pairs is a pair of blocks."""
    if tree.op not in ("maps", "strings", "table", "at", "len"):
        return tree
    op, args = tree.op, [meaning(arg) for arg in tree.args]
    if op == "table" and len(args[0].args) != 1:
        raise ValueError("a map has one index")
    if all(arg.op != "tuple" for arg in args):
        return tree
    if op == "maps" and args[0].op != "tuple":
        return node("tuple", *(_spread(node(op, args[0], values)) for values in args[1].args))
    if op == "at" and args[1].op != "tuple":
        return node("tuple", *(_spread(node(op, each, tree.args[1])) for each in args[0].args))
    if op == "len" and args[0].args:
        return _spread(node(op, args[0].args[0]))
    if op == "table" and args[1].op == args[2].op:
        pairs = zip(args[1].args, args[2].args, strict=True)
        return node("tuple", *(_spread(node(op, args[0], *pair)) for pair in pairs))
    raise ValueError("a list cannot be the letter of a word or the place in a map")


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "'"
    taken.add(name)
    return name


def fresh_index(old: Node, domain: Node, taken: set[str]) -> Node:
    """An index over `domain`, or a tuple of them, named after `old` or its alphabet; it joins `taken`."""
    if domain.op == "tuple":
        return node("tuple", *(fresh_index(old, part, taken) for part in domain.args))
    is_new_alphabet = domain.op in ("alphabet", "continuum") and domain != old.args[0]
    return var(_unused(domain.name if is_new_alphabet else old.name, taken), domain)


def entered(binder: Node, taken: frozenset[str]) -> tuple[tuple[Node, ...], list[Node]]:
    """A binder's indices, renamed if they are among those taken, and its bodies."""
    indices: list[Node] = []
    changed: dict[Node, Node] = {}
    used = {*taken, *names_in(binder)}
    for old in binder.args[0].args:
        new, value = _renewed(old, changed, used)
        indices += new
        changed |= {old: value} if new != [old] else {}
    return tuple(indices), [substitute(body, changed) for body in binder.args[1:]]


def components(tree: Node) -> list[Node]:
    """A tuple's items, with nested tuples opened; anything else is its own one item."""
    return [leaf for item in meaning(tree).args for leaf in components(item)] if meaning(tree).op == "tuple" else [tree]


def apply(function: Node, *arguments: Node) -> Node:
    """A `fun` at some arguments; tuples of arguments are spread over its parameters."""
    bind, body = meaning(function).args
    if len(arguments) != len(bind.args):
        arguments = tuple(leaf for argument in arguments for leaf in components(argument))
    return substitute(body, dict(zip(bind.args, arguments, strict=True)))


def leading_indices(claim: Node, op: str = "all") -> list[Node]:
    """The indices of the "for all"s, or of the "exists", that a claim starts with."""
    claim = meaning(claim)
    return [*claim.args[0].args, *leading_indices(claim.args[1], op)] if claim.op == op else []


def closure(op: str, indices: list[Node] | tuple[Node, ...], claim: Node) -> Node:
    """The claim for all, or for some, values of the indices, of which there may be none."""
    return binder(op, indices, claim) if indices else claim
