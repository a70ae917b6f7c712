"""Blocks, words, sets, cases and suprema in LaTeX.

Bars mean a length, a size or an absolute value by what stands between them: a word, a set or a number. No term has
two of those sorts.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from reference_impl.proofs import ranges
from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.printers.applications import Applications
from reference_impl.proofs.printers.language import _, language
from reference_impl.proofs.printers.phrases import Maths, Phrase, plural, say
from reference_impl.proofs.printers.shapes import ATOM, POWER, PRODUCT
from reference_impl.proofs.printers.terms import Term
from reference_impl.proofs.printers.tex import AT_SIGN, unbroken
from reference_impl.proofs.tree import TRUE, Node, is_block

_ATTAINED = {"sup": "max", "inf": "min"}


def called(noun: str, names: Phrase) -> Phrase:
    """As in "integers m and n"."""
    return say("{noun} {names}", noun=noun, names=names) if noun else names


def _as_formula(phrase: Phrase) -> str:
    runs = ((is_maths, list(run)) for is_maths, run in groupby(phrase, key=lambda piece: isinstance(piece, Maths)))
    return "".join(_run(run) if is_maths else rf"\text{{{_run(run)}}}" for is_maths, run in runs)


def _run(pieces: Phrase) -> str:
    return "".join(piece.source if isinstance(piece, Maths) else str(piece) for piece in pieces)


class Constructs(Applications):
    @cached_property
    def _printed(self) -> dict[tuple[Node, str], Term]:
        """By tree and language. Most of a step's terms are those of the step before."""
        return {}

    def term(self, tree: Node) -> Term:
        if (key := (tree, language().tag)) not in self._printed:
            self._printed[key] = self._construct(tree)
        return self._printed[key]

    def _construct(self, tree: Node) -> Term:
        if self.hidden and tree.free.isdisjoint(self.hidden):  # an index of that name in it is one of its own
            return replace(self, hidden=()).term(tree)
        if shapes.is_set(tree):
            return self.subset(tree)
        match tree.op:
            case "len":
                return Term(self.fence(self.source(tree.args[0]), r"\lvert", r"\rvert"))
            case "at":
                return self.entry(tree)
            case "table":
                return self.table(tree.args[0].args[0], tree.args[2])
            case "cases":
                return self.cases(tree)
            case "sup" | "inf":
                return self.extreme(tree)
        return super().term(tree)

    def form(self, tree: Node) -> Term:
        parts = tree.args[1:]
        match tree.name:
            case "word" if parts and all(part.op == "num" and len(part.name) == 1 for part in parts):
                return Term(rf"\mathtt{{{''.join(part.name for part in parts)}}}")
            case "word":  # round brackets would make it a pmf
                return Term(self.fence(self.listed(parts) or r"\,", r"\langle", r"\rangle"))
            case "run":
                return Term(self.fence(self.listed(shapes.items(parts[0]))))
            case "tabled":
                printer, (body,) = self.alike(parts)
                return printer.term(body) if printer.hidden else self.term(tree.args[0])
            case "count":
                return Term(self.fence(self.source(parts[0]), r"\lvert", r"\rvert"))
        return super().form(tree)

    def entry(self, tree: Node) -> Term:
        """As in uᵢ and c(x)ᵢ. Whatever has a subscript of its own is bracketed, and so is u if there is a name uᵢ."""
        places: list[Node] = []
        while tree.op == "at":
            tree, places = tree.args[0], [tree.args[1], *places]
        whole, below = self.term(tree), self.script(*places)
        named = (tree.args[0] if tree.op == "app" else tree).name.removeprefix("defined:")
        if whole.source == tex.name(named) and "_" not in whole.source and tex.name(named, below) not in self.taken:
            return Term(tex.name(named, below))
        closed = whole.binds == ATOM and whole.source.rstrip().endswith((")", r"\rangle"))
        return Term(f"{self.carrying(whole.source if closed else self.fence(whole.source))}_{{{below}}}")

    def table(self, index: Node, body: Node) -> Term:
        domain, entries = index.args[0], self.carrying(self.fence(self.source(body)))
        if is_block(Node("maps", (domain,))) and not shapes.hides_step(body, index):  # such a run is written so
            return Term(f"{entries}_{{{tex.name(index.name)}=1}}^{{{self.script(domain.args[1])}}}", POWER)
        return Term(rf"{entries}_{{{tex.name(index.name)}\in {self.domain(domain)}}}", POWER)

    def cases(self, tree: Node) -> Term:
        """A brace, or in a line of text "(a if A; otherwise b)". Each row counts only if those above it do not."""
        rows: list[tuple[str, str]] = []
        while tree.op == "cases":
            holds = self.flat.condition(tree.args[0])
            when = say("else if {case}", case=Maths(holds)) if rows else say("if {case}", case=Maths(holds))
            rows.append((self.flat.source(tree.args[1]), _as_formula(when)))
            tree = tree.args[2]
        rows.append((self.flat.source(tree), _as_formula([_("otherwise")])))
        if not self.display:
            return Term(self.fence(f";{AT_SIGN}\\ ".join(rf"{value}\ {when}" for value, when in rows)))
        lines = r"\\ ".join(f"{{{unbroken(value)}}} & {unbroken(when)}" for value, when in rows)
        return Term(rf"\begin{{cases}}{lines}\end{{cases}}", PRODUCT, True)

    def extreme(self, tree: Node) -> Term:
        bind, guard, _ = tree.args
        sign = _ATTAINED[tree.op] if tree.name else tree.op
        if any(index.op == "symbol" for index in bind.args):
            rows = [self.described(index) for index in bind.args]
        else:
            rows = [self.indices(bind.args)]
        if shapes.is_membership(guard, bind.args):
            rows = []
        below = self.beneath(rows, "" if guard == TRUE else self.script(guard))
        return Term(f"\\{sign}_{{{below}}} {self.operand(tree)}", PRODUCT, True)

    def described(self, index: Node) -> str:
        """An index with its range, as it stands under "sup"."""
        if index.op == "var":
            return self.indices([index])
        noun, phrase = self.signature([index])
        return unbroken(_as_formula(called(noun, phrase) if index.args[0].op == "pmf" else phrase))

    def product_of(self, indices: Sequence[Node]) -> str:
        return self.domain(Node("tuple", tuple(index.args[0] for index in indices)))

    def signature(self, symbols: Sequence[Node]) -> tuple[str, Phrase]:
        """What to call functions of one type, and how to introduce them: "p on 𝒳", "A ⊆ 𝒳" or "f: 𝒳 → 𝒴"."""
        values, *parameters = symbols[0].args
        names = ", ".join(tex.name(symbol.name) for symbol in symbols)
        if values.name == "subset":
            return _("set"), [Maths(rf"{names}\subseteq {self.product_of(parameters)}")]
        below, before, after = shapes.arguments(shapes.declared(symbols[0]))
        each: Phrase = []
        if len(below) == 1 and below[0].args[0].op == "range" and ranges.plainly_ascends(below[0].args[0]):
            ends = [self.script(end) for end in below[0].args[0].args]
            names = ", ".join(r",\dots,".join(tex.name(symbol.name, end) for end in ends) for symbol in symbols)
        elif below:
            names = ", ".join(tex.name(symbol.name, self.script(*below)) for symbol in symbols)
            each = say(" ({indices})", indices=Maths(self.indices(below)))
        number = plural if below else str
        if values.op == "pmf":
            noun = _("conditional pmf") if after else _("pmf")
            noun = _("strictly positive {pmf}", pmf=noun) if values.args[0].op == "positive" else noun
            holes = {"names": Maths(names), "space": Maths(self.product_of(before))}
            if after:
                told = say("{names} on {space} given {inputs}", **holes, inputs=Maths(self.product_of(after)))
            else:
                told = say("{names} on {space}", **holes)
            return number(noun), told + each
        if not before:
            return number(_("value")), [Maths(rf"{names}\in {self.domain(values)}"), *each]
        arrow = Maths(rf"{names}{{:}}\;{self.product_of(before)}\to {self.domain(values)}")
        return number(_("function")), [arrow, *each]

    def subset(self, tree: Node) -> Term:
        """The set itself if its indices are left out, and otherwise its indicator at them."""
        places = shapes.set_places(tree)
        if tree.name == "set":
            (bind, claim), inner = tree.args[1].args, replace(self.flat, hidden=())
            letters = ",".join(tex.name(index.name) for index in bind.args)
            members = f"({letters})" if len(bind.args) > 1 else letters
            inside = rf"{members}\in {self.product_of(bind.args)}{AT_SIGN} : {inner.condition(claim)}"
            whole = Term(self.fence(inside, r"\{", r"\}"))
        else:
            whole = self.named_set(tree, len(places))
        if all(place in self.hidden or place.name.startswith("·") for place in places):
            return whole
        return self.call(rf"\mathbf{{1}}_{{{unbroken(whole.source)}}}", self.listed(places))

    def named_set(self, tree: Node, places: int) -> Term:
        if tree.op == "app":
            return Term(tex.name(tree.args[0].name))
        name, parts = tree.name.partition(":")[2], tree.args[1:]
        template = self.templates.get(name, "")
        bare = re.fullmatch(r"(.+)\((?:#\d,? ?)+\)", template)
        if bare and set(re.findall(r"#(\d)", template[len(bare[1]) :])) == set(map(str, range(1, places + 1))):
            template = bare[1]
        if filled := template and replace(self, hidden=parts[:places]).fill(template, parts):
            return Term(filled)
        return self.applied(name, *shapes.by_signature(parts[places:], self.signatures.get(name)))
