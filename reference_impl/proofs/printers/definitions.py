"""How a `define` is worded."""

from __future__ import annotations

from itertools import takewhile

from reference_impl.proofs.document import Line, Result
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.phrases import Phrase, say, separator
from reference_impl.proofs.tree import Node, binder, form, is_proposition


def opening(line: Line, result: Result, printer: Printer) -> Phrase:
    """The words before it, as in "for real t, define"."""
    assert line.formula is not None
    members = shapes.set_places(line.formula) if shapes.is_set(line.formula) else shapes.mass_places(line.formula)
    told = {*members, *_just_declared(line, result)}
    numbers = [p for p in line.formula.args[1:] if p.op == "var" and p not in told]
    unsaid = {p.args[0] for p in numbers if not shapes.runs_by_default(p)}
    ranged = tuple(p for p in numbers if p.args[0] in unsaid)
    words = say("define")
    if is_proposition(line.formula):
        words = say("say that {claim} when", claim=printer.claim(line.formula))
    if ranged:
        things = printer.variables(ranged, between=separator("{thing} and {thing}"))
        return say("for {things}, {define}", things=things, define=words)
    return words


def _just_declared(line: Line, result: Result) -> list[Node]:
    """The names whose ranges a reader has been told in this box. That of an `index` is never printed."""
    earlier = reversed(result.lines[: result.lines.index(line)])
    box = takewhile(lambda each: each.block == line.block and each.kind != "separately", earlier)
    return [name for each in box if each.kind == "let" and each.note != "index" for name in each.names]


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
