"""How a `define` is worded."""

from __future__ import annotations

from reference_impl.proofs.document import Line, Result
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.phrases import Phrase, say, separator
from reference_impl.proofs.tree import Node, binder, form, is_proposition


def opening(line: Line, result: Result, printer: Printer) -> Phrase:
    """The words before it, as in "for real t, define"."""
    assert line.formula is not None
    members = shapes.set_places(line.formula) if shapes.is_set(line.formula) else ()
    numbers = [p for p in line.formula.args[1:] if p.op == "var" and p not in members]
    declared = {name for each in result.lines if (each.kind, each.block) == ("let", line.block) for name in each.names}
    numbers = [p for p in numbers if p not in declared]
    unsaid = {p.args[0] for p in numbers if not shapes.runs_by_default(p)}
    ranged = tuple(p for p in numbers if p.args[0] in unsaid)
    words = say("define")
    if is_proposition(line.formula):
        words = say("say that {claim} when", claim=printer.claim(line.formula))
    if ranged and line.formula.args[0].name != "masses":
        things = printer.variables(ranged, between=separator("{thing} and {thing}"))
        return say("for {things}, {define}", things=things, define=words)
    return words


def claim(line: Line) -> Node:
    """What a `define` says: the claim that it names, or an equation."""
    assert line.formula is not None
    right, *parameters = line.formula.args
    if is_proposition(right):
        return right
    if shapes.is_set(line.formula):
        sets = (binder("fun", shapes.set_places(right), side) for side in (line.formula, right))
        return Node("eq", tuple(form("bare", each, each) for each in sets))
    equation = Node("eq", (line.formula, right))
    return binder("all", parameters, equation) if right.name == "masses" and len(parameters) == 1 else equation
