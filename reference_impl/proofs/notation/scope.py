"""What the names mean at one point of a proof."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, NoReturn

from lark import Token

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.lookalikes import outline, passes_for_member, typeset
from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.tree import MASS, ONE, OUTCOMES, ZERO, Node, binder, node, var

Raw = Any  # a parse tree or a token

NUMBERS = {
    "real": "real",
    "nonneg": "nonneg",
    "positive": "positive",
    "integer": "integer",
    "natural": "natural",
    "positive integer": "counting",
}
PMFS = {"pmf": "nonneg", "positive pmf": "positive", "density": "nonneg", "positive density": "positive"}
SUBSET = node("range", ZERO, ONE, name="subset")
BARE = "·"  # starts the name of an index that was left out, as in `p` for `p(x)`


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[Node, ...]
    body: Node
    template: str = ""
    signature: tuple[int, int] = (0, 0)  # how many parameters follow a bar, and how many are subscripts
    page: str = ""  # the slug of the page that shares it
    kept: frozenset[Node] = frozenset()  # what a name in its body speaks of, whatever that name's arguments are
    unindexed: frozenset[str] = frozenset()  # the names that its body has with no brackets, as in f = g


@dataclass
class Scope:
    shared: Callable[[str], Definition | None]  # looks a name up among the shared definitions
    names: dict[str, Node | Definition] = field(default_factory=dict)
    indices: dict[str, Node] = field(default_factory=dict)  # where each known index runs
    settled: frozenset[str] = frozenset()  # indices whose range a `let ...: index` gave
    disputed: frozenset[str] = frozenset()  # indices that two declarations gave different ranges
    letters: dict[str, str] = field(default_factory=dict)  # "x" -> "X"
    signatures: dict[Node, tuple[int, int]] = field(default_factory=dict)  # of declared functions, as for a Definition
    hidden: frozenset[Node] = frozenset()  # names that an index now hides
    newer: dict[Node, frozenset[Node]] = field(default_factory=dict)  # for an index, the hidden names that it postdates
    shadowed: frozenset[Node] = frozenset()  # names whose spelling an index has taken over
    unmoved: dict[Node, str] = field(default_factory=dict)  # names such as a_i, and a later index i that they ignore
    unsaid: frozenset[str] = frozenset()  # the alphabets that a bare parameter brought in, as in `let p(k)`
    presumed: frozenset[str] = frozenset()  # names such as p and e, which a hypothesis or definition used undeclared
    hypotheses: tuple[Node, ...] = ()  # only to tell which way a range runs, and which numbers are tied
    outcome: Node = field(default=var("ω", OUTCOMES))
    mass: Node = field(default=node("app", MASS, var("ω", OUTCOMES)))  # of `outcome`

    def inner(self, *variables: Node) -> Scope:
        names = self.names | {variable.name: variable for variable in variables}
        shadowed = self.shadowed | {old for v in variables if isinstance(old := self.names.get(v.name), Node)}
        hidden = self.hidden | shadowed.intersection(variables)
        newer = {index: older.difference(variables) for index, older in self.newer.items()}
        newer |= {index: hidden.difference(variables[k + 1 :]) for k, index in enumerate(variables)}
        indices, letters = dict(self.indices), dict(self.letters)
        known = tuple(claim for claim in self.hypotheses if claim.free.isdisjoint(variables))
        return replace(
            self,
            names=names,
            hidden=hidden,
            newer=newer,
            shadowed=shadowed,
            indices=indices,
            letters=letters,
            hypotheses=known,
            unmoved=self.unmoved_by(*variables),
        )

    def unmoved_by(self, *indices: Node) -> dict[Node, str]:
        """A function's own parameter is no such subscript: p_x(x) is in no doubt."""
        declared = (known for name, known in self.names.items() if "_" in name and isinstance(known, Node))
        found = self.unmoved | {
            known: index.name
            for known in declared
            for index in indices
            if index.name in _subscripts(known.name) and all(own.name != index.name for own in known.args[1:])
        }
        return {known: name for known, name in found.items() if known not in indices}

    def refuse_unmoved(self, raw: Raw, names: frozenset[Node]) -> None:
        for name, index in sorted((known.name, index) for known, index in self.unmoved.items() if known in names):
            fail(
                raw,
                f"{name} is one name, and does not vary with {index}; declare {name.partition('_')[0]}[{index}] "
                f"for a sequence or {name.partition('_')[0]}({index}) for a function, or rename it",
            )

    @property
    def law(self) -> Node:
        for hidden in sorted(free.name for free in self.mass.free & (self.hidden | self.shadowed)):
            raise NotationError(f"the table speaks of {hidden}, which an index of the same name hides here")
        return self.random(self.mass)

    def random(self, tree: Node) -> Node:
        """The tree as a function of the outcome."""
        return binder("fun", [self.outcome], tree)

    def is_random(self, tree: Node) -> bool:
        return self.outcome in tree.free

    def index_domain(self, name: str) -> Node | None:
        """Where an index runs: `x`, `x'` and `x1` share an alphabet unless they were given their own."""
        return self.indices.get(self._index_stem(name))

    def _index_stem(self, name: str) -> str:
        stems = (name, name.rstrip("'"), name.rstrip("'0123456789"))
        return next((stem for stem in stems if stem in self.indices), "")

    def settle_index(self, name: str, domain: Node) -> None:
        self.indices[name] = domain
        self.settled, self.disputed = self.settled | {name}, self.disputed - {name}

    def suggest_index(self, name: str, domain: Node, *, insists: bool = False) -> None:
        """The range that a declaration gives an index in passing. It yields to a settled one, unless it insists."""
        if self.indices.setdefault(name, domain) != domain and (insists or name not in self.settled):
            self.disputed |= {name}

    def refuse_lookalike(self, token: Raw, value: Node | Definition | None = None) -> None:
        """Names such as `eps` and `epsilon`, or `c_i` and `c[i]`, are one letter on the page."""
        name = str(token)
        look, is_sequence = _look(name, value), count_subscripts(value)
        for constant in (each for each in ("e", "pi") if each != name and typeset(each) == look):
            fail(token, f"{token} and the number {constant} are typeset alike; rename it")
        for other, known in self.names.items():
            if other != name and (
                _look(other, known) == look
                or (count_subscripts(known) and passes_for_member(name, other))
                or (is_sequence and passes_for_member(other, name))
            ):
                fail(token, f"{token} and {other} are typeset alike; rename one")

    def new_alphabet(self, token: Raw, name: str, kind: str = "alphabet") -> Node:
        """The alphabet, or continuum, that a declaration names."""
        new, look = node(kind, name=name), tex.name(name, alphabet=True)
        declared = [known for known in self.names.values() if isinstance(known, Node)]
        for other in (free for tree in (*self.indices.values(), *declared) for free in tree.free):
            if other.op in ("alphabet", "continuum") and other != new and tex.name(other.name, alphabet=True) == look:
                fail(token, f"the sets that {name} and {other.name} run over are typeset alike; rename one")
        return new

    def default_domain(self, token: Raw) -> Node | None:
        """Where an index runs, provided that its range would be read as it is meant."""
        domain = self.index_domain(str(token))
        if (stem := self._index_stem(str(token))) in self.disputed:
            fail(
                token,
                f"the declarations give {stem} two ranges; write the one that is meant, as in `{token} in 1..n`, "
                f"or settle it after them with `let {stem}: index in 1..n`",
            )
        for name in sorted(free.name for free in (domain.free if domain else set()) & (self.shadowed - self.hidden)):
            fail(token, f"{token} runs over a range in {name}, which an index of the same name hides here")
        return domain

    def own_domain(self, name: str) -> Node | None:
        """The same, if this very name was given one."""
        return self.default_domain(name) if name in self.indices else None

    def unbound(self, *trees: Node) -> list[Node]:
        """The indices in the trees that nothing binds, in order of appearance."""
        loose = {v for tree in trees for v in tree.free if v.op == "var" and self.names.get(v.name) != v}
        found = dict.fromkeys(part for tree in trees for part in _as_written(tree, loose)) if loose else {}
        return list(found)


def _subscripts(name: str) -> set[str]:
    """The indices that a name seems to have: i in a_i, and i and j in a_ij."""
    parts = name.rstrip("'").split("_")[1:]
    return {*parts, *(letter for part in parts if len(part) == 2 for letter in part)}


def _look(name: str, value: Node | Definition | None) -> str:
    return outline(value.template) if isinstance(value, Definition) and value.template else typeset(name)


def count_subscripts(value: Node | Definition | None) -> int:
    if isinstance(value, Definition):
        return 0 if value.template else value.signature[1]
    return len(shapes.arguments(shapes.declared(value))[0]) if value is not None and value.op == "symbol" else 0


def lacks_index(tree: Node) -> bool:
    """Whether it holds a function written without its index."""
    return any(BARE in free.name for free in tree.free)


def is_in_order(indices: Sequence[Node]) -> bool:
    """Whether those that share a domain come as x, x' or i, j do, so that their order goes without saying."""
    return all(a.name < b.name for a, b in combinations(indices, 2) if a.args == b.args)


def _as_written(tree: Node, wanted: set[Node]) -> list[Node]:
    if tree in wanted:
        return [*_as_written(tree.args[0], wanted), tree]  # its range may mention another
    if tree.op == "symbol" or wanted.isdisjoint(tree.free):
        return []
    children = (*tree.args[1:], tree.args[0]) if tree.op == "form" else tree.args
    return [found for child in children for found in _as_written(child, wanted & tree.free)]


def fail(raw: Raw, message: str) -> NoReturn:
    """Stop with a message that points at the first token of `raw`."""
    tokens = iter([raw]) if isinstance(raw, str) else raw.scan_values(lambda value: isinstance(value, Token))
    raise NotationError(message, column=getattr(next(tokens, None), "column", 0) or 0)


def items(raw: Raw) -> list[Raw]:
    """The comma-separated items of a phrase, with round brackets about a list opened."""
    if raw is None:
        return []
    if raw.data == "group" and (raw.children[0] is None or raw.children[0].data == "listing"):
        return items(raw.children[0])
    return list(raw.children) if raw.data == "listing" else [raw]


def unbracketed(raw: Raw) -> Raw:
    return unbracketed(raw.children[0]) if raw.data == "group" and raw.children[0] is not None else raw


def plain_name(raw: Raw) -> str:
    """The name that a phrase consists of, or "" if it is more than a name."""
    return str(raw.children[0]) if raw.data == "name" and raw.children[1:] == [None, None] else ""


def edge(raw: Raw, side: int) -> int:
    """Where a phrase starts (-1) or ends (1), if no space stands just inside its brackets."""
    if isinstance(raw, Token):
        return (raw.end_pos if side > 0 else raw.start_pos) or 0
    outermost = next((part for part in raw.children[::-side] if part is not None), None)
    return 0 if outermost is None else edge(outermost, side) + side * (raw.data in ("group", "arguments", "indicator"))


def names_typed(raw: Raw) -> set[str]:
    """The names in a phrase, with the i of each X_i."""
    return {name for token in raw.scan_values(bool) for name in (str(token), token.partition("_")[2]) if name}


def split(arguments: Raw) -> tuple[str, list[Raw]]:
    """The separators in a bracket, such as "; |", and the phrases between them."""
    if arguments is None:
        return "", []
    return " ".join(mark.children[0] for mark in arguments.children[1::2]).replace(":", ";"), arguments.children[::2]
