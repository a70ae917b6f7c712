"""What the names mean at one point of a proof."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NoReturn

from lark import Token

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.tree import BINDERS, MASS, OUTCOMES, Node, binder, node, var

Raw = Any  # a parse tree or a token

NUMBERS = {
    "real": "real",
    "nonneg": "nonneg",
    "positive": "positive",
    "integer": "integer",
    "natural": "natural",
    "positive integer": "counting",
}


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[Node, ...]
    body: Node
    template: str = ""
    signature: tuple[int, int] = (0, 0)  # how many parameters follow a bar, and how many are subscripts
    page: str = ""  # the slug of the page that shares it


@dataclass
class Scope:
    shared: Callable[[str], Definition | None]  # looks a name up among the shared definitions
    names: dict[str, Node | Definition] = field(default_factory=dict)
    indices: dict[str, Node] = field(default_factory=dict)  # where each known index runs
    letters: dict[str, str] = field(default_factory=dict)  # "x" -> "X"
    hidden: frozenset[Node] = frozenset()  # names that an index now hides
    shadowed: frozenset[Node] = frozenset()  # names whose spelling an index has taken over
    outcome: Node = field(default=var("ω", OUTCOMES))
    mass: Node = field(default=node("app", MASS, var("ω", OUTCOMES)))  # of `outcome`

    def inner(self, *variables: Node) -> Scope:
        names = self.names | {variable.name: variable for variable in variables}
        shadowed = self.shadowed | {old for v in variables if isinstance(old := self.names.get(v.name), Node)}
        hidden = self.hidden | shadowed.intersection(variables)
        indices, letters = dict(self.indices), dict(self.letters)
        return replace(self, names=names, hidden=hidden, shadowed=shadowed, indices=indices, letters=letters)

    @property
    def law(self) -> Node:
        for hidden in sorted(free.name for free in self.mass.free & self.hidden):
            raise NotationError(f"the table speaks of {hidden}, which an index of the same name hides here")
        return self.random(self.mass)

    def random(self, tree: Node) -> Node:
        """The tree as a function of the outcome."""
        return binder("fun", [self.outcome], tree)

    def is_random(self, tree: Node) -> bool:
        return self.outcome in tree.free

    def index_domain(self, name: str) -> Node | None:
        """Where an index runs: `x`, `x'` and `x1` share an alphabet unless they were given their own."""
        stems = (name, name.rstrip("'"), name.rstrip("'0123456789"))
        return next((self.indices[stem] for stem in stems if stem in self.indices), None)

    def refuse_lookalike(self, token: Raw, value: Node | Definition | None = None) -> None:
        """Names such as `eps` and `epsilon`, or `c1` and `c[1]`, are one letter on the page."""
        name = str(token)
        for other, known in self.names.items():
            alike = other != name and _typeset(other) == _typeset(name)
            if alike or _passes_for_member(name, known) or _passes_for_member(other, value):
                fail(token, f"{token} and {other} are typeset alike; rename one")

    def default_domain(self, token: Raw) -> Node | None:
        """Where an index runs, provided that its range would be read as it is meant."""
        domain = self.index_domain(str(token))
        for name in sorted(free.name for free in (domain.free if domain else set()) & (self.shadowed - self.hidden)):
            fail(token, f"{token} runs over a range in {name}, which an index of the same name hides here")
        return domain

    def unbound(self, *trees: Node) -> list[Node]:
        """The indices in the trees that nothing binds, in order of appearance."""
        loose = {v for tree in trees for v in tree.free if v.op == "var" and self.names.get(v.name) != v}
        found = dict.fromkeys(part for tree in trees for part in _as_written(tree, loose)) if loose else {}
        return list(found)


@lru_cache(maxsize=4096)
def _typeset(name: str) -> str:
    return tex.name(name)


def _passes_for_member(name: str, sequence: Node | Definition | None) -> bool:
    """Whether a name is typeset as the sequence is with a number for its subscript."""
    number = re.search(r"\d+", name)
    if not (number and sequence) or _typeset(name) != tex.name(sequence.name, number[0]):
        return False
    if isinstance(sequence, Definition):
        return bool(sequence.signature[1])
    return sequence.op == "symbol" and bool(shapes.arguments(shapes.declared(sequence))[0])


def _as_written(tree: Node, wanted: set[Node]) -> list[Node]:
    if tree in wanted:
        return [*_as_written(tree.args[0], wanted), tree]  # its range may mention another
    if tree.op == "symbol" or wanted.isdisjoint(tree.free):
        return []
    children = (*tree.args[1:], tree.args[0]) if tree.op == "form" else tree.args
    return [found for child in children for found in _as_written(child, wanted & tree.free)]


def refuse_hidden_ranges(claim: Node) -> None:
    """A free index has no entry in a scope, so only the finished claim shows whether a binder hides it from a range."""
    stack, seen = [claim], {claim}
    while stack:
        part = stack.pop()
        indices = part.args[0].args if part.op in BINDERS else ()
        for place, index in enumerate(indices):
            inside = binder(part.op, indices[place + 1 :], *part.args[1:]).free
            for name in sorted(v.name for v in inside if v.op == "var" and index in v.args[0].free):
                raise NotationError(f"{name} runs over a range in {index.name}, which an index of that name hides here")
        new = set(part.args if part.op != "symbol" else ()) - seen
        seen |= new
        stack += new


def fail(raw: Raw, message: str) -> NoReturn:
    """Stop with a message that points at the first token of `raw`."""
    tokens = iter([raw]) if isinstance(raw, Token) else raw.scan_values(lambda value: isinstance(value, Token))
    raise NotationError(message, column=getattr(next(tokens, None), "column", 0) or 0)


def items(raw: Raw) -> list[Raw]:
    """The comma-separated items of a phrase, with round brackets about a list opened."""
    if raw is None:
        return []
    if raw.data == "group" and (raw.children[0] is None or raw.children[0].data == "listing"):
        return items(raw.children[0])
    return list(raw.children) if raw.data == "listing" else [raw]


def plain_name(raw: Raw) -> str:
    """The name that a phrase consists of, or "" if it is more than a name."""
    return str(raw.children[0]) if raw.data == "name" and raw.children[1:] == [None, None] else ""


def split(arguments: Raw) -> tuple[str, list[Raw]]:
    """The separators in a bracket, such as "; |", and the phrases between them."""
    if arguments is None:
        return "", []
    return " ".join(mark.children[0] for mark in arguments.children[1::2]), arguments.children[::2]
