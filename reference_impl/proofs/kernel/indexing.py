"""The part of `lowering` that gives a domain its normal form, and a binder's indices their variables or values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count
from typing import Any

from reference_impl.proofs.instances import declaration
from reference_impl.proofs.kernel import binders, logic, sorts
from reference_impl.proofs.kernel.definitions import (
    Meaningless,
)
from reference_impl.proofs.kernel.domains import member, written_out
from reference_impl.proofs.kernel.logic import both
from reference_impl.proofs.kernel.ring import ONE, Atom, Poly, atom
from reference_impl.proofs.kernel.sorts import COMPOUND, sort_of
from reference_impl.proofs.kernel.work import TooLarge
from reference_impl.proofs.tree import (
    MAPS,
    Node,
    is_block,
    is_finite,
    is_line,
    members_of,
)

Values = tuple[tuple[Node, Poly], ...]  # of the bound indices in view
MOST_CASES = 20_000  # terms in all, once short ranges are written out


class Indexing(ABC):
    @abstractmethod
    def __call__(self, tree: Node, values: Values = ()) -> Any:
        """A polynomial for a term, or a proposition for a claim."""

    def domain(self, tree: Node, values: Values = ()) -> Atom:
        if tree.op == "pmf":
            tree = tree.args[0]
        if tree.op == "continuum" and members_of(tree).op in MAPS:
            if any(name in tree.args[0].free for name, _ in values):  # a sort depends on no bound number
                raise Meaningless("the dimension of a Euclidean space cannot be quantified or summed over")
            return atom(tree.op, name="ℝⁿ", tag=tree.args[0])
        if tree.op in ("alphabet", "continuum"):
            return sorts.LINE if is_line(tree) else atom(tree.op, name=tree.name)
        if tree.op == "maps" and is_block(tree):
            return sorts.domain("blocks", self(tree.args[0].args[1], values), self.domain(tree.args[1], values))
        return sorts.domain(tree.op, *((self.domain if tree.op in MAPS else self)(arg, values) for arg in tree.args))

    def choices(
        self, indices: tuple[Node, ...], values: Values, write_out: bool = True, summing: bool = False
    ) -> list[tuple[Any, ...]]:
        """(variables, the factor that confines them, values) for each way to run through the indices."""
        ways: list[tuple[Any, ...]] = [((), ONE, values)]
        for index in indices:
            ways = [
                (
                    (*variables, *new),
                    guard * confine,
                    (*(pair for pair in known if pair[0] != index), (index, value)),
                )
                for variables, guard, known in ways
                for new, confine, value in self._members(index, known, write_out, summing)
            ]
            if len(ways) * _cases_so_far(values) > MOST_CASES:
                raise TooLarge
        return ways

    def _members(
        self, index: Node, values: Values, write_out: bool, summing: bool
    ) -> Iterator[tuple[tuple[Atom, ...], Poly, Poly]]:
        domain = self.domain(index.args[0], values)
        domain = sorts.SERIES.get(domain.kind, domain) if summing else domain
        if index.op == "var" and write_out and (members := written_out(domain)) is not None:
            yield from (((), ONE, member) for member in members)
            return
        sort = sort_of(domain) if index.op == "var" else atom("functions", name=f"f{len(index.args) - 1}")
        taken = frozenset().union(*(value.free for _, value in values))
        v = next(v for k in count() if (v := sorts.variable(f"{index.name}#{k}", sort)) not in taken)
        if index.op == "var" and domain.kind in ("range", *COMPOUND) and is_finite(index.args[0]):
            yield (v,), binders.membership(v, domain), v.poly
        else:
            yield (v,), logic.truth(self._runs(index, v.poly, values)), v.poly

    def _runs(self, index: Node, value: Poly, values: Values) -> Atom:
        """The claim that a bound name may have this value."""
        if index.op == "var":
            return member(value, self.domain(index.args[0], values))
        inner = (*(pair for pair in values if pair[0] != index), (index, value))
        return both(*(self(claim, inner) for claim in declaration(index)))


def _cases_so_far(values: Values) -> int:
    return 4 ** sum(value.value is not None for _, value in values)
