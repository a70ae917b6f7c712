"""Arithmetic, sums and lists in LaTeX, with exactly the brackets that make the printed formula mean the tree."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from reference_impl.proofs import ranges
from reference_impl.proofs.document import Result, Signatures
from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.printers.domains import Domains
from reference_impl.proofs.printers.shapes import ATOM, POWER, PRODUCT, SIGNED, SUM
from reference_impl.proofs.printers.tex import AT_FACTOR, AT_SIGN, unbroken
from reference_impl.proofs.tree import TRUE, Node, constant, is_proposition, meaning

_CONSTANTS = {"e": "e", "pi": r"\pi ", "inf": r"\infty "}
_BRACKETS = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_OPENS_ROUND = re.compile(r"\{?(\\[Bb]igg?l)?\(")


class Term(NamedTuple):
    source: str
    binds: int = ATOM
    reaches: bool = False  # like a sum or "log t", it would swallow a factor written after it


@dataclass(frozen=True)
class Terms(Domains):
    templates: Mapping[str, str] = field(default_factory=dict)
    display: bool = True  # with built-up fractions and tall brackets; otherwise fit for a line of text
    hidden: tuple[Node, ...] = ()  # the indices of a function that is being written without them
    signatures: Signatures = field(default_factory=dict)
    defined_on: shapes.DefinedOn = frozenset()
    taken: frozenset[str] = frozenset()  # how the result's own names are typeset

    @classmethod
    def of(cls, result: Result) -> Self:
        taken = frozenset(map(tex.name, shapes.names_shown(result)))
        return cls(result.templates, signatures=result.signatures, defined_on=shapes.defined_on(result), taken=taken)

    @abstractmethod
    def condition(self, claim: Node) -> str:
        """A claim inside a formula."""

    @cached_property
    def flat(self) -> Self:
        return replace(self, display=False) if self.display else self

    def source(self, tree: Node) -> str:
        tree = shapes.random_term(tree)
        return self.condition(tree) if is_proposition(tree) else self.term(tree).source

    def script(self, *trees: Node) -> str:
        return unbroken(",".join(self.flat.source(tree) for tree in trees))

    def listed(self, trees: Iterable[Node]) -> str:
        each = list(trees)
        return f",{AT_SIGN} ".join(map(self.among_others if len(each) > 1 else self.item, each))

    def among_others(self, tree: Node) -> str:
        is_one_sign = tree.op == "not" and tree.args[0].name == "member"  # x ∉ A
        return self.fence(self.item(tree)) if shapes.swallows_comma(tree) and not is_one_sign else self.item(tree)

    def item(self, tree: Node) -> str:
        """In a list, XY would be taken for the pair."""
        if tree.op == "mul" and all(map(shapes.has_outcome, tree.args)):
            first, second = tree.args
            left = self.item(first) if first.op == "mul" and not self.term(first).reaches else ""
            return rf"{left or self.at(first, SIGNED, closed=True).source} \cdot {self.at(second, POWER).source}"
        return self.source(tree)

    def fence(self, source: str, left: str = "(", right: str = ")") -> str:
        size = ""
        if self.display and re.search(r"\\(?:frac|binom|int|bigg|begin\{cases)", source):
            size = "bigg"
        elif self.display and re.search(r"\\(?:sum|prod|Big)", source):
            size = "Big"
        elif left == r"\lvert" and left in tex.outside_brackets(source):  # |a|b|c| pairs off in two ways
            size = "big"
        return tex.fenced(source, left, right, size)

    def at(self, tree: Node, level: int, *, closed: bool = False) -> Term:
        term = self.term(tree)
        if term.binds < level or (closed and term.reaches):
            return Term(self.fence(term.source))
        return term

    def call(self, head: str, inside: str, given: Iterable[Node] = (), brackets: str = "()") -> Term:
        conditions = self.listed(given)
        return Term(head + self.fence(inside + (rf"{AT_SIGN} \mid {conditions}" if conditions else ""), *brackets))

    def term(self, tree: Node) -> Term:
        op, args = tree.op, tree.args
        match op:
            case "num":
                return _number(tree.name)
            case "const":
                return Term(_CONSTANTS[tree.name])
            case "var" | "symbol":
                return Term(r"{\cdot}" if tree in self.hidden else tex.name(tree.name))
            case "add" | "sub":
                first, later = shapes.summands(tree)
                opening, *others = shapes.index_recurs([first, *(term for _, term in later)])
                rest = "".join(
                    f"{AT_SIGN} {sign} {self.at(term, PRODUCT, closed=recurs).source}"
                    for (sign, term), recurs in zip(later, others, strict=True)
                )
                return Term(self.at(first, SUM, closed=opening).source + rest, SUM)
            case "neg":
                negated = self.at(args[0], PRODUCT)
                return Term("-" + negated.source, SIGNED, negated.reaches)
            case "mul":
                return self.product(*args)
            case "div":
                return self.quotient(*args)
            case "pow":
                return Term(f"{self.base(args[0])}^{{{self.script(args[1])}}}", POWER)
            case "factorial":
                return Term(self.base(args[0]) + "!", POWER)
            case "ln" | "log" | "exp":
                inner = self.term(args[0])
                # log (a + b)² would pass for the square of the logarithm
                is_doubtful = inner.source.endswith("!") or (inner.binds == POWER and _OPENS_ROUND.match(inner.source))
                if inner.binds >= POWER and op != "exp" and not is_doubtful:
                    return Term(f"\\{op} {inner.source}", PRODUCT, True)
                return Term(f"\\{op}{self.fence(inner.source)}", PRODUCT)
            case "sqrt":
                return Term(rf"\sqrt{{{unbroken(self.source(args[0]))}}}", POWER)
            case "abs" | "floor" | "ceil":
                return Term(self.fence(self.source(args[0]), *_BRACKETS[op]))
            case "ind":
                return self.call(r"\mathbf{1}", self.condition(args[0]), brackets="[]")
            case "sum" | "prod":
                return self.big_operator(tree)
            case "diff":
                index, body = meaning(args[0]).args[0].args[0], meaning(args[0]).args[1]
                letter = tex.name(index.name)
                inner_source = rf"\frac{{d}}{{d{letter}}}" + self.at(body, ATOM).source
                return Term(f"{self.fence(inner_source, '[', ']')}_{{{letter}={self.script(args[1])}}}", POWER)
            case "pick":
                return Term(f"{self.fence(self.listed(args[1:]))}_{{{self.script(args[0])}}}", POWER)
            case "tuple":
                if len(args) == 1 and args[0].op != "run":
                    return self.term(args[0])
                return Term(self.fence(self.listed(args)))
            case "run":
                return Term(self.run(tree), SUM)
        return Term(self.condition(tree), SUM) if is_proposition(tree) else Term(self.domain(tree))

    def base(self, tree: Node) -> str:
        """What a power or a factorial is put on."""
        term = self.at(tree, ATOM)
        already_raised = "^" in tex.outside_brackets(term.source) or "'" in tex.outside_brackets(term.source)
        if (already_raised and not term.source.rstrip().endswith(")")) or _is_fraction(term):
            term = Term(self.fence(term.source))
        return self.carrying(term.source)

    @staticmethod
    def carrying(source: str) -> str:
        """Browsers shrink a tall bracket that carries a script by itself."""
        return f"{{{unbroken(source)}}}" if re.search(r"\\[Bb]igg?r", source) else source

    def product(self, first: Node, second: Node) -> Term:
        left = self.at(first, SIGNED, closed=True)
        if first.op == "div" and first.size <= 4 and constant(first) is not None:
            left = replace(self, display=True).term(first)  # ½ x, and not (1/2) x
        elif first.op == "neg":  # −(ln 2) D, and not (−ln 2) D
            left = Term("-" + self.at(first.args[0], PRODUCT, closed=True).source, SIGNED)
        right = self.at(second, PRODUCT if second.op != "mul" else POWER)
        if tex.needs_dot(left.source, right.source) or (_is_fraction(left) and _is_fraction(right)):
            between = r" \cdot "
        elif not first.free.isdisjoint(self.hidden) and _OPENS_ROUND.match(right.source):
            between = r" \cdot "  # p (a + b) would be p at a + b
        elif shapes.ends_in_logarithm(first) and not self.term(first).reaches and _OPENS_ROUND.match(right.source):
            between = r" \cdot "  # log (a + b)(c + d) would be the logarithm of both
        else:
            spaced = re.match(r"\\(?:sum|prod|int|log|ln|exp|max|min|sup|inf_|begin)", right.source)
            between = " " if spaced or first.op == "num" else r"\,"
        return Term(left.source + AT_FACTOR + between + right.source, min(left.binds, PRODUCT), right.reaches)

    def quotient(self, top: Node, bottom: Node) -> Term:
        if top.op == "mul" and top.args[1].op == "num":  # a * 1/m is typed for a times 1/m
            return self.product(top.args[0], Node("div", (top.args[1], bottom)))
        if not self.display:
            left, right = self.at(top, SIGNED, closed=True), self.at(bottom, POWER)
            return Term(f"{left.source}/{right.source}", min(left.binds, PRODUCT), True)
        if top.op == "neg" and constant(top) is not None:
            return self.term(Node("neg", (Node("div", (top.args[0], bottom)),)))
        small = top.op == bottom.op == "num" and len(top.name + bottom.name) <= 3
        return Term(f"\\{'t' * small}frac{{{self.script(top)}}}{{{self.script(bottom)}}}")

    def big_operator(self, tree: Node) -> Term:
        bind, guard, _ = tree.args
        groups: list[list[Node]] = []  # indices over alphabets share one sign
        for index in bind.args:
            if groups and index.args[0].op == groups[-1][0].args[0].op == "alphabet":
                groups[-1].append(index)
            else:
                groups.append([index])
        signs, differentials = "", ""
        for group in groups:
            domain = group[0].args[0]
            sign, below, above = f"\\{tree.op}", self.indices(group), ""
            condition = self.script(guard) if group is groups[-1] and guard != TRUE else ""
            if domain.op == "continuum":
                sign, below = r"\int", "" if shapes.runs_by_default(group[0]) else self.domain(domain)
                differentials = rf"\,d{tex.name(group[0].name)}{differentials}"
            elif domain.op == "range" and not ranges.only_grows(domain):
                below = self.between(group[0])
            elif domain.op == "range":
                below = f"{tex.name(group[0].name)}={self.script(domain.args[0])}"
                above = f"^{{{self.script(domain.args[1])}}}"
            if len(groups) == 1 and domain.op != "continuum" and shapes.is_membership(guard, group):
                below = above = ""
            below = self.beneath([below] if below else [], condition, stacked=bool(above))
            signs += sign + (f"_{{{below}}}" if below else "") + above + " "
        return Term(signs + self.operand(tree) + differentials, PRODUCT, True)

    def operand(self, tree: Node) -> str:
        """What a sum, a product or a supremum is taken of."""
        body = self.at(tree.args[2], PRODUCT).source
        is_slashed = not self.display and shapes.seems_divided_whole(tree)
        return self.fence(body) if is_slashed or shapes.seems_to_end_early(tree) else body

    def beneath(self, ranges: list[str], condition: str, *, stacked: bool = False) -> str:
        """What stands under a sum or a supremum: in rows, if one line would be long."""
        rows = [*ranges, condition] if condition else ranges
        if self.display and len(rows) > 1 and (stacked or tex.width("".join(rows)) > 7):
            return r"\begin{subarray}{c}" + r"\\ ".join(rows) + r"\end{subarray}"
        return r":\,".join(filter(None, [r",\,".join(ranges), condition]))

    def between(self, index: Node) -> str:
        """A range that may be empty, in a form that no reader will take to count down."""
        low, high = map(self.script, index.args[0].args)
        return rf"{low}\le {tex.name(index.name)}\le {high}"

    def run(self, tree: Node) -> str:
        (index,), item = tree.args[0].args, tree.args[1]
        if not ranges.plainly_ascends(index.args[0]):
            return f"{self.fence(self.item(item))}_{{{self.between(index)}}}"
        if shapes.hides_step(item, index):
            low, high = map(self.script, index.args[0].args)
            return f"{self.fence(self.item(item))}_{{{tex.name(index.name)}={low}}}^{{{high}}}"
        ends = [self.item(shapes.instance(item, index, end)) for end in index.args[0].args]
        return rf"{ends[0]},\dots,{ends[1]}"


def _number(digits: str) -> Term:
    """As typed, 2e-1 would read as 2e − 1, and 2 times .5 as 2.5."""
    mantissa, _, exponent = digits.lower().partition("e")
    mantissa = "0" * mantissa.startswith(".") + mantissa
    return Term(rf"{mantissa}\times 10^{{{int(exponent)}}}", PRODUCT, True) if exponent else Term(mantissa)


def _is_fraction(term: Term) -> bool:
    return term.binds == ATOM and term.source.startswith((r"\frac", r"\tfrac"))
