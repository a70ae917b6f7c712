"""What is in view at one line: the statement, a proof, or a scope within it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.scope import Definition, Scope
from reference_impl.proofs.tree import TRUE, Node, names_in, node


@dataclass
class Frame:
    """The statement so far, a proof, or a scope within one."""

    kind: str
    scope: Scope
    hypotheses: tuple[Node, ...] = ()
    facts: dict[str, Node] = field(default_factory=dict)
    fixed: tuple[Node, ...] = ()
    folded: bool = False
    clause: Node = TRUE  # the one that is being proved
    given: set[str] = field(default_factory=set)  # all that the statement or its proofs have named, in view or not

    def inner(self, kind: str, *variables: Node) -> Frame:
        scope = self.scope.inner(*variables)
        return Frame(kind, scope, self.hypotheses, dict(self.facts), variables, clause=self.clause, given=self.given)


def later_abbreviations(statement: Scope, view: Scope) -> dict[str, Definition]:
    """What the statement defines after a clause, from names that the clause has: its proof may use those too."""
    unseen = {known for name, known in statement.names.items() if name not in view.names and isinstance(known, Node)}
    definitions = {name: known for name, known in statement.names.items() if isinstance(known, Definition)}
    return {name: each for name, each in definitions.items() if each.body.free.isdisjoint(unseen)}


def refuse_open_case(frames: list[Frame]) -> None:
    """A new `case` about the same things as an open one is meant to follow it, though a `fix` or `suppose` is open."""
    names = names_in(frames[-1].hypotheses[-1])
    for around, case in pairwise(frames[:-1]):
        if case.kind == "case" and names and names <= names_in(case.hypotheses[len(around.hypotheses)]):
            raise NotationError(
                "this `case` would fall inside an earlier one; `end` the `fix` or `suppose` that is open, "
                "or write `suppose` for a case within a case"
            )


def in_range(names: tuple[Node, ...]) -> tuple[Node, ...]:
    """To have an index in a range is to know that the range is not empty."""
    return tuple(
        node("in", name, name.args[0]) for name in names if name.op == "var" and name.args[0].op in ("range", "maps")
    )
