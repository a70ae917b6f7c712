"""Terms and claims in the proof notation, with the brackets and ranges that the parser needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from reference_impl.proofs.document import Signatures
from reference_impl.proofs.printers import pmf_indices, shapes
from reference_impl.proofs.printers.shapes import (
    AND,
    ATOM,
    IFF,
    NOT,
    OR,
    POWER,
    PRODUCT,
    QUANTIFIED,
    RELATION,
    SUM,
    items,
)  # fmt: skip
from reference_impl.proofs.printers.tex import outside_brackets
from reference_impl.proofs.tree import (
    BINDERS,
    COMPARISONS,
    MASS,
    TRUE,
    Node,
    closure,
    is_block,
    meaning,
)

Text = tuple[str, int]  # the words, and how tightly they bind
_INFIX = {"mul": " * ", "div": "/"}
_MEASURES = {"entropy": ("H", ", "), "cross_entropy": ("H", ", "), "divergence": ("D", " || ")}
_ATTAINED = {"sup": "max", "inf": "min"}
_REACHING = SUM + 0.5  # a sum reaches to the next + or -, so nothing tighter may follow it


def kept_apart(indices: Sequence[Node], typed: list[str], new: Sequence[Node] = ()) -> str:
    """Binders in a list. In `x, y in 0..1`, x would seem to share the range, and would do so if its alphabet is new."""
    said = list(typed)
    for place, index in reversed(list(enumerate(indices))):
        later = next((k for k in range(place + 1, len(said)) if said[k] != indices[k].name), 0)
        if not (later and index.op == indices[later].op == "var" and shapes.runs_by_default(index)):
            continue
        words = re.findall(r"[\w']+", TextPrinter().at(indices[later].args[0]))
        is_misread = index in new and index.args != indices[later].args
        if is_misread or shapes.seems_to_share(index.name, indices[later].name, words, is_next=later == place + 1):
            said[place] = f"{index.name} in {index.args[0].name}"
    return ", ".join(said)


@dataclass(frozen=True)
class TextPrinter:
    signatures: Signatures = field(default_factory=dict)
    bare: tuple[Node, ...] = ()  # the indices of the function that is being written without them
    bound: frozenset[str] = frozenset()  # the indices in scope

    def whole(self, tree: Node) -> str:
        """A free index means "for all" before the whole claim, so only there can that go unsaid."""
        return self.at(tree.args[1] if (tree.op, tree.name) == ("all", "implicit") else tree)

    def at(self, tree: Node, level: float = QUANTIFIED) -> str:
        words, binds = self.write(tree)
        return words if binds >= level else f"({words})"

    def listed(self, trees: Iterable[Node]) -> str:
        each = list(trees)
        return ", ".join(
            self.at(t, RELATION if len(each) > 1 and shapes.swallows_comma(t) else QUANTIFIED) for t in each
        )

    def given(self, before: str, after: Iterable[Node]) -> str:
        conditions = self.listed(after)
        return f"{before} | {conditions}" if conditions else before

    def write(self, tree: Node) -> tuple[str, float]:
        op, args = tree.op, tree.args
        if self.bare and tree.free.isdisjoint(self.bare):  # an index of that name in it is one of its own
            return replace(self, bare=()).write(tree)
        if op in BINDERS and (new := {index.name for index in args[0].args} - self.bound):
            return replace(self, bound=self.bound | new).write(tree)
        if op == "form":
            return self.form(tree)
        if op in ("add", "sub"):
            first, later = shapes.summands(tree)
            return self.summands([("", first), *later]), SUM
        if op in _INFIX:
            words, binds = self.write(args[1])
            if op == "mul" and args[1].op in ("sum", "prod", "sup", "inf"):
                return f"{self.at(args[0], PRODUCT)} * {words}", _REACHING
            left = self.at(args[0], PRODUCT)
            raised = op == "div" and re.search(r"\^(\d+)$", left)
            left = f"({left})" if raised and shapes.passes_for_root(raised[1], words) else left
            return left + _INFIX[op] + (words if binds >= POWER else f"({words})"), PRODUCT
        if op in COMPARISONS:
            return f"{self.at(args[0], SUM)} {COMPARISONS[op]} {self.at(args[1], SUM)}", RELATION
        match op:
            case "num" | "const" | "var" | "symbol" | "alphabet" | "continuum":
                return tree.name, ATOM
            case "real" | "nonneg" | "positive" | "integer" | "natural" | "true":
                return op, ATOM
            case "counting":
                return "positive integer", ATOM
            case "pmf":
                return "positive pmf" if args[0].op == "positive" else "pmf", ATOM
            case "range" if tree.name:
                return tree.name, ATOM
            case "maps":
                places = self.at(args[0].args[1], ATOM) if is_block(tree) else self.base(args[0])
                return f"{self.base(args[1])}^{places}", ATOM
            case "strings":
                return f"words({self.at(args[0])})", ATOM
            case "at":
                return self.entry(tree), ATOM
            case "cases":
                return f"cases({'; '.join(map(self.at, args))})", ATOM
            case "table":
                return f"block[{self.indices(args[0], ' = ')}] {self.at(args[2], _REACHING)}", _REACHING
            case "range":
                return f"{self.at(args[0], SUM)}..{self.at(args[1], SUM)}", ATOM
            case "set":
                return f"{{{self.listed(args)}}}", ATOM
            case "app":
                return self.application(tree), ATOM
            case "neg":
                words, binds = self.write(args[0])
                if args[0].op in ("sum", "prod"):
                    return f"-{words}", _REACHING
                return f"-{words}" if binds >= POWER else f"-({words})", PRODUCT
            case "pow" if shapes.passes_for_block(tree) or (args[0].op in ("log", "ln") and args[1].op != "num"):
                return f"({self.at(args[0])})^{self.at(args[1], ATOM)}", POWER
            case "pow":
                return f"{self.at(args[0], ATOM)}^{self.at(args[1], ATOM)}", POWER
            case "ind":
                return f"[{self.at(args[0])}]", ATOM
            case "sum" if args[2].op == "app" and args[2].args == (MASS, *args[0].args):
                return f"P({self.at(args[1])})", ATOM
            case "sum" | "prod" | "sup" | "inf":
                guard = "" if args[1] == TRUE else f": {self.at(args[1])}"
                word = "int" if shapes.is_integral(tree) else _ATTAINED.get(op, op) if tree.name else op
                body = self.at(args[2], ATOM if shapes.seems_to_end_early(tree) else _REACHING)
                return f"{word}[{self.indices(args[0], ' = ')}{guard}] {body}", _REACHING
            case "fun" if (
                args[1].op == "app" and shapes.is_random(args[1].args[0]) and args[1].args[1:] == args[0].args
            ):
                return args[1].args[0].name, ATOM  # a whole sequence goes by its name
            case "fun":
                return replace(self, bare=()).write(args[1])
            case "diff":
                return (
                    f"(d/d{args[0].args[0].args[0].name} {self.at(args[0], ATOM)})({self.at(args[1])})",
                    ATOM,
                )
            case "tuple":
                return self.write(args[0]) if len(args) == 1 else (f"({self.listed(args)})", ATOM)
            case "run":
                return self.run(tree), ATOM
            case "entropy" | "cross_entropy" | "divergence":
                letter, between = _MEASURES[op]
                indices = meaning(args[0]).args[0].args
                bare = [arg for arg in args if arg.name == "bare"]
                written = (free for arg in args if arg not in bare for free in arg.args[1].free)
                indexed = any(free in indices or shapes.is_outcome(free) for free in written)
                shadows = any(index.name in self.bound for index in indices)
                if (indexed or not bare) and (shadows or pmf_indices.must_name_variables(tree)):
                    letter += f"[{self.listed(indices)}]"
                return f"{letter}({between.join(self.at(arg) for arg in args)})", ATOM
            case "H" | "I":
                groups = "; ".join(self.listed(items(group)) for group in args[1:-1])
                return f"{op}({self.given(groups, items(args[-1]))})", ATOM
        return self.claim(tree)

    def base(self, domain: Node) -> str:
        return self.at(domain) if domain.op not in ("range", "maps", "counting") else f"({self.at(domain)})"

    def entry(self, tree: Node) -> str:
        """An entry's place follows the subscripts of its name: c[i](x)."""
        whole, places = tree, list[Node]()
        while whole.op == "at":
            whole, places = whole.args[0], [whole.args[1], *places]
        if whole.op == "var":
            return self.applied(whole.name, places, [], [])
        if whole.op == "app":
            name, (subscripts, before, after) = whole.args[0].name, shapes.arguments(whole, self.signatures)
        elif whole.name.startswith("defined:"):
            name = whole.name.partition(":")[2]
            subscripts, before, after = shapes.by_signature(whole.args[1:], self.signatures.get(name))
        else:
            return f"entry({self.listed(tree.args)})"
        return self.applied(name, [*subscripts, *places], before, after)

    def summands(self, signed: list[tuple[str, Node]]) -> str:
        """A sum is bracketed if its index is free in a later term."""
        pieces = []
        for (sign, term), recurs in zip(signed, shapes.index_recurs([term for _, term in signed]), strict=True):
            words, binds = self.write(term)
            closed = binds < _REACHING or (binds == _REACHING and recurs)
            pieces.append(f" {sign} " * bool(sign) + (f"({words})" if closed else words))
        return "".join(pieces)

    def claim(self, tree: Node) -> Text:
        op, args = tree.op, tree.args
        match op:
            case "in":
                return f"{self.at(args[0], SUM)} in {self.at(args[1])}", RELATION
            case "valued":
                return f"{self.at(args[0], SUM)} exists", RELATION
            case "and" | "or":
                level = AND if op == "and" else OR
                doubtful = [False, *(op == "and" and shapes.seems_to_extend_list(*pair) for pair in pairwise(args))]
                parts = (self.at(arg, ATOM if apart else level + 1) for arg, apart in zip(args, doubtful, strict=True))
                return f" {op} ".join(parts), level
            case "not":
                return f"not {self.at(args[0], NOT)}", NOT
            case "iff":
                return f"{self.at(args[0], NOT if args[0].op == 'and' else OR)} iff {self.at(args[1], OR)}", IFF
            case "implies":
                return f"if {self.at(args[0], IFF)} then {self.at(args[1])}", QUANTIFIED
            case "all" if tree.name == "implicit" and any(map(shapes.is_outcome, args[0].args)):
                indices = [index for index in args[0].args if not shapes.is_outcome(index)]
                return f"P({self.at(closure('all', indices, args[1]))}) = 1", RELATION
            case "all" | "exists" if shapes.equates_wholes(tree):
                return replace(self, bare=args[0].args).at(args[1]), RELATION
            case "all" | "exists":
                word = "for all" if op == "all" else op
                return f"{word} {self.indices(args[0], ' in ')}: {self.quantified(tree)}", QUANTIFIED
            case "markov":
                return self.independence(args[1], args[3], args[2])
            case "words":
                return f'"{tree.name}"', ATOM
        return f"{op}({self.listed(args)})", ATOM

    def quantified(self, tree: Node) -> str:
        """What follows a quantifier's colon."""
        bind, claim = tree.args
        return self.at(claim, OR if shapes.seems_to_end_at_iff(bind.args, claim) else QUANTIFIED)

    def link(self, term: Node) -> str:
        """A later term of a chain, where X = x/Y = y would pass for two events."""
        is_over_random = term.op == "div" and shapes.has_outcome(term.args[1])
        return self.at(term, ATOM if is_over_random or shapes.passes_for_conjunction(term) else SUM)

    def independence(self, first: Node, second: Node, given: Node) -> Text:
        last = f"{self.listed(items(second))} given {self.ending(given)}" if items(given) else self.ending(second)
        return f"{self.listed(items(first))} independent of {last}", RELATION

    def ending(self, listed: Node) -> str:
        """The list that ends a claim, where the `for` of a last run would seem to cover the whole claim."""
        words, parts = self.listed(items(listed)), items(listed)
        last = self.listed(parts[-1:])
        is_open = " for " in outside_brackets(last)
        return f"{words.removesuffix(last)}({last})" if is_open else words

    def binder(self, index: Node, before_range: str = " in ") -> str:
        domain = index.args[0]
        if index.op == "symbol":
            count = int(domain.name) if domain.op == "pmf" else len(index.args)
            groups = (index.args[1:][:count], index.args[1:][count:])
            main, given = (kept_apart(each, list(map(self.binder, each))) for each in groups)
            return f"{index.name}({main}{' | ' * bool(given)}{given}) in {self.at(domain)}"
        if shapes.runs_by_default(index) or domain.op == "set":
            return index.name
        return index.name + (before_range if domain.op == "range" else " in ") + self.at(domain)

    def indices(self, bind: Node, before_range: str) -> str:
        return kept_apart(bind.args, [self.binder(index, before_range) for index in bind.args])

    def application(self, tree: Node) -> str:
        symbol, *values = tree.args
        if symbol == MASS:
            return f"P({self.listed(values)})"
        if self.bare and tuple(values) == self.bare:
            return symbol.name
        return self.applied(symbol.name, *shapes.arguments(tree, self.signatures))

    def applied(self, name: str, subscripts: list[Node], before: list[Node], after: list[Node]) -> str:
        if (*before, *after) == self.bare:
            before = after = []
        words = name + (f"[{self.listed(subscripts)}]" if subscripts else "")
        return words + (f"({self.given(self.listed(before), after)})" if before or after else "")

    def run(self, tree: Node) -> str:
        bind, item = tree.args
        index = bind.args[0]
        if index.name.rstrip("'") == "j" and item.op == "app" and shapes.arguments(item) == ([index], [], []):
            return f"{item.args[0].name}[{self.at(index.args[0])}]"
        if index.name.rstrip("'") == "j" and item.op == "at" and item.args[1] == index and item.args[0].op == "var":
            return f"{item.args[0].name}[{self.at(index.args[0])}]"
        words = f"({self.at(item)})" if shapes.is_run(item) and " for " in self.at(item) else self.at(item)
        return f"{words} for {index.name} in {self.at(index.args[0])}"

    def form(self, tree: Node) -> tuple[str, float]:
        kind, _, name = tree.name.partition(":")
        parts = tree.args[1:]
        match kind:
            case "defined":
                shown = [part for part in parts if not shapes.is_outcome(part)]
                if not shown or tuple(shown) == self.bare:
                    return name, ATOM
                if self.bare and tuple(shown[: len(self.bare)]) == self.bare:  # type[u], for type(x, u)
                    return self.applied(name, shown[len(self.bare) :], [], []), ATOM
                return self.applied(name, *shapes.by_signature(shown, self.signatures.get(name))), ATOM
            case "marginal" | "mass":
                return f"{name or 'P'}({self.given(self.listed(items(parts[0])), items(parts[1]))})", ATOM
            case "expect":
                return f"E[{self.given(self.at(parts[0]), items(parts[1]))}]", ATOM
            case "H_at" | "I_at":
                groups = "; ".join(self.listed(items(group)) for group in parts[:-1])
                return f"{kind[0]}({self.given(groups, items(parts[-1]))})", ATOM
            case "large":
                return f"for all large {parts[0].args[0].args[0].name}: {self.quantified(parts[0])}", QUANTIFIED
            case "limit" | "limit_at":
                (index,), term = parts[0].args[0].args, parts[0].args[1]
                head = f"{index.name}{' in positive' * (index.args[0].op == 'positive')}"
                head += f" -> {self.at(parts[1], SUM)}" if kind == "limit_at" else ""
                return f"lim[{head}] {self.at(term, _REACHING)} = {self.at(parts[-1], SUM)}", RELATION
            case "run" | "tabled":
                return self.write(parts[0])
            case "member":
                return f"{self.at(parts[0], SUM)} in {self.at(parts[1], ATOM)}", RELATION
            case "count":
                return f"size({self.at(parts[0])})", ATOM
            case "set":
                if all(part in self.bare or part.name.startswith("·") for part in parts[1:]):
                    return f"{{{self.indices(parts[0].args[0], ' in ')}: {self.at(parts[0])}}}", ATOM
            case "word" if not parts:
                return "word(())", ATOM
            case "size" | "max" | "min" | "binom" | "word":
                return f"{kind}({self.listed(parts)})", ATOM
            case "masses":
                return f"({self.listed(parts)})", ATOM
            case "bare":
                return replace(self, bare=parts[0].args[0].args).write(parts[0].args[1])
            case "chain":
                links = (f" {COMPARISONS[meaning(p).op]} {self.link(meaning(p).args[1])}" for p in parts)
                return self.at(meaning(parts[0]).args[0], SUM) + "".join(links), RELATION
            case "dominated":
                return f"{self.at(parts[0], SUM)} << {self.at(parts[1], SUM)}", RELATION
            case "is_pmf":
                continuous = any(index.args[0].op == "continuum" for index in meaning(parts[0]).args[0].args)
                return f"{self.at(parts[0], SUM)} is {'density' if continuous else 'pmf'}", RELATION
            case "finite":
                return f"-inf < {self.at(parts[0], SUM)} < inf", RELATION
            case "determinate":
                return f'"inf - inf does not arise in {self.at(parts[0])}"', ATOM
            case "markov":
                lists = [*(self.listed(items(part)) for part in parts[:-1]), self.ending(parts[-1])]
                for place, link in list(enumerate(map(items, parts)))[1:-1]:
                    is_fork = any(link[-1:] == [item] for earlier in parts[:place] for item in items(earlier))
                    is_join = link[:1] == items(parts[place + 1])
                    if len(link) > 1 and (is_fork or is_join or 1 < place < len(parts) - 2):
                        lists[place] = f"({lists[place]})"
                return " -> ".join(lists), RELATION
            case "independent":
                return self.independence(*parts)
            case "function_of":
                return f"{self.listed(items(parts[0]))} is a function of {self.ending(parts[1])}", RELATION
        return self.write(tree.args[0])
