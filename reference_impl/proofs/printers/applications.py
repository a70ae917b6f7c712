"""Functions, measures and defined names at their arguments, in LaTeX."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property
from typing import Self

from reference_impl.proofs.printers import pmf_indices, shapes, tex
from reference_impl.proofs.printers.shapes import ATOM, POWER, PRODUCT, SUM, items
from reference_impl.proofs.printers.templates import (
    SLOT,
    binding,
    differentiated,
    encloses,
    touches_figure,
    without_arguments,
)
from reference_impl.proofs.printers.terms import Term, Terms
from reference_impl.proofs.printers.tex import AT_SIGN, unbroken
from reference_impl.proofs.tree import MASS, Node, is_proposition, meaning


class Applications(Terms):
    def term(self, tree: Node) -> Term:
        match tree.op:
            case "form":
                return self.form(tree)
            case "app":
                return self.application(tree)
            case "fun":
                return self.function(tree)
            case "entropy" | "cross_entropy" | "divergence":
                return self.measure(tree)
            case "H" | "I":
                return self.information(tree.op, tree.args[1:])
        return super().term(tree)

    def application(self, tree: Node) -> Term:
        symbol, *values = tree.args
        if symbol == MASS:
            return self.call("P", self.listed(values))
        subscripts, before, after = shapes.arguments(tree, self.signatures)
        return self.applied(symbol.name, subscripts, before, after)

    def applied(self, name: str, subscripts: list[Node], before: list[Node], after: list[Node]) -> Term:
        if self.hidden and (*before, *after, *subscripts) == self.hidden:
            return Term(tex.name(name))
        head = tex.name(name, self.script(*subscripts))
        if not (before or after) or (*before, *after) == self.hidden:
            return Term(head)
        return self.call(head, self.inside(before[0]) if len(before) == 1 else self.listed(before), after)

    def inside(self, argument: Node) -> str:
        """A lone argument in round brackets, where a run needs none of its own: f(X₁, …, Xₙ)."""
        is_run = (argument.op, argument.name) == ("form", "run")
        return self.listed(items(argument.args[1]) if is_run else [argument])

    def function(self, tree: Node, written: Node | None = None) -> Term:
        """A function as an argument: without its index if that is plain, as in p, W(· | x) and p/2."""
        indices, body = tuple(i for i in tree.args[0].args if not shapes.is_outcome(i)), tree.args[1]
        if not indices:
            return self.term(body)
        return self.functions((written or tree,))[0]

    def alike(self, functions: tuple[Node, ...]) -> tuple[Self, list[Node]]:
        """The bodies of functions of the same indices, and a printer that hides those in all or in none."""
        indices = tuple(index for index in meaning(functions[0]).args[0].args if not shapes.is_outcome(index))
        bodies = [meaning(function).args[1] for function in functions]
        hide = all(shapes.can_hide(indices, body) for body in bodies) and pmf_indices.tells_ranges(
            functions, self.defined_on
        )
        hide &= any(not body.free.isdisjoint(indices) for body in bodies)  # or nothing would show the alphabet
        return replace(self, hidden=indices if hide else ()), bodies

    def functions(self, functions: tuple[Node, ...]) -> list[Term]:
        """Functions of the same indices, each as a family such as (f(k))_{k∈A} if nothing else tells those."""
        printer, bodies = self.alike(functions)
        terms = [printer.term(body) for body in bodies]
        if printer.hidden or not pmf_indices.must_name_indices(functions, self.defined_on):
            return terms
        over = self.indices([i for i in meaning(functions[0]).args[0].args if not shapes.is_outcome(i)])
        return [Term(f"{self.fence(term.source)}_{{{over}}}", POWER) for term in terms]

    def measure(self, tree: Node) -> Term:
        printer, bodies = self.alike(tree.args)
        indices, hide = meaning(tree.args[0]).args[0].args, bool(printer.hidden)
        pmfs = [printer.source(body) for body in bodies]
        is_named = not hide and pmf_indices.must_name_variables(tree, self.defined_on)
        over = f"_{{{self.indices(indices)}}}" if is_named else ""
        if tree.op == "divergence":
            return self.call("D" + over, rf"{pmfs[0]}{AT_SIGN}\,\|\,{pmfs[1]}")
        if hide and len(pmfs) == 1 and bodies[0].name == "masses":
            pmfs = [self.listed(bodies[0].args[1:])]
        is_differential = indices[0].args[0].op == "continuum"
        return self.call(("h" if is_differential and not self.has_own_h else "H") + over, ", ".join(pmfs))

    @cached_property
    def has_own_h(self) -> bool:
        """Whether h(f) could be something other than the differential entropy in bits, such as that in nats."""
        return "h" in self.taken or any(map(tex.APPLIED_H.search, self.templates.values()))

    def information(self, letter: str, groups: tuple[Node, ...]) -> Term:
        inside = f";{AT_SIGN} ".join(self.listed(items(group)) for group in groups[:-1])
        return self.call(letter, inside, items(groups[-1]))

    def form(self, tree: Node) -> Term:
        kind, _, name = tree.name.partition(":")
        parts = tree.args[1:]
        if is_proposition(tree):
            return Term(self.condition(tree), SUM)
        match kind:
            case "defined":
                return self.defined(name, parts)
            case "marginal" | "mass":
                return self.call(tex.name(name or "P"), self.listed(items(parts[0])), items(parts[1]))
            case "expect":
                return self.call(r"\mathbb{E}", self.source(parts[0]), items(parts[1]), "[]")
            case "H_at" | "I_at":
                return self.information(kind[0], parts)
            case "size":
                return Term(rf"\lvert {self.domain(parts[0])}\rvert ")
            case "max" | "min":
                return Term(self.call(f"\\{kind}", self.listed(parts)).source, PRODUCT)
            case "binom":
                return Term(rf"\binom{{{self.script(parts[0])}}}{{{self.script(parts[1])}}}")
            case "bare":
                return self.function(tree.args[0], tree)
            case "masses" if tree.args[0].args[0] in self.hidden or tree.args[0].args[0].name.startswith("·"):
                return Term(self.fence(self.listed(parts)))

        return self.term(tree.args[0])

    def defined(self, name: str, parts: tuple[Node, ...]) -> Term:
        shown = tuple(part for part in parts if not shapes.is_outcome(part))
        stem = name if name in self.signatures else name.rstrip("'")  # a prime may be part of the name
        template = differentiated(self.templates.get(stem, ""), name[len(stem) :])
        template = without_arguments(template, [str(k) for k, part in enumerate(shown, 1) if part in self.hidden])
        if filled := template and self.fill(template, shown):
            return Term(filled, *binding(template))
        return self.applied(name, *shapes.by_signature(shown, self.signatures.get(stem)))

    def fill(self, template: str, parts: tuple[Node, ...]) -> str:
        """A template with its slots filled, or "" if it cannot be trusted or names no argument."""
        checked = [
            tex.trusted(SLOT.sub("x", template)),
            *(int(k) <= len(parts) for k in SLOT.findall(template)),
        ]
        if not all(checked):
            return ""

        def argument(slot: re.Match[str]) -> str:
            before, after, part = template[: slot.start()], template[slot.end() :], parts[int(slot[1]) - 1]
            if before.endswith(("_", "^")):
                return f"{{{self.script(part)}}}"
            if before.endswith("(") and after.startswith(")") and part.name == "run":
                return unbroken(self.flat.inside(part))
            if part.op == "num" and touches_figure(before, after):
                return self.fence(self.source(part))
            if encloses(before, after):
                return " " + unbroken(self.flat.source(part))
            return f" {{{unbroken(self.flat.at(part, ATOM).source)}}}"

        return tex.spelt_out(SLOT.sub(argument, template))
