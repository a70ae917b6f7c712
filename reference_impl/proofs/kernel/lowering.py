"""From trees to normal forms. A result is right wherever the tree has a value."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from reference_impl.proofs import continua
from reference_impl.proofs.kernel import binders, definedness, domains, functions, logic, sorts
from reference_impl.proofs.kernel.definitions import (
    OF_PMFS,
    OF_VARIABLES,
    Meaningless,
    MultipleSeries,
    can_be_infinite,
    infinite,
    pmfs,
    slope,
    unfolded,
)
from reference_impl.proofs.kernel.domains import member
from reference_impl.proofs.kernel.indexing import Indexing, Values
from reference_impl.proofs.kernel.integrals import TERMWISE
from reference_impl.proofs.kernel.logic import TRUE, both, either, literal, negation
from reference_impl.proofs.kernel.operations import OPERATIONS
from reference_impl.proofs.kernel.preparing import aligned, cases_lifted, item_equation, paired, spelling
from reference_impl.proofs.kernel.ring import ONE, ZERO, Atom, Poly, atom, multiplied, number, total
from reference_impl.proofs.kernel.signs import ANY, NEG, NONNEG, POS
from reference_impl.proofs.kernel.sorts import REALS, SIGNS, Declared, sort_of
from reference_impl.proofs.tree import (
    COMPARISONS,
    Node,
    apply,
    components,
    constant,
    domain_of,
    is_block,
    is_finite,
    is_measure_space,
    is_proposition,
    meaning,
    node,
)


class Lowering(Indexing):
    """With `unfold`, information measures give way to their definitions; otherwise they are atoms.

    Products and quantified conditions are slow to reason about, and are atoms too if `seal` is 1. If it is 2, so are
    sets and defined claims; and if it is 3, defined sums as well.
    """

    def __init__(self, unfold: bool, seal: int = 0) -> None:
        self.unfold, self.seal = unfold, seal
        self._lower = cache(self._lower_afresh)

    def __call__(self, tree: Node, values: Values = ()) -> Any:
        if self.seal > 1 and tree.op == "form" and tree.name.startswith("defined") and is_proposition(tree):
            return self._sealed(tree, values)
        if self.seal > 2 and tree.op == "form" and tree.name.startswith("defined") and meaning(tree).op == "sum":
            whole = UNFOLDING if self.unfold else OPAQUE
            return functions.sealed("sealed", whole(tree, values), NONNEG if whole._is_nonneg(tree, values) else ANY)
        tree = meaning(tree)
        return self._lower(tree, tuple(pair for pair in values if pair[0] in tree.free))

    def _lower_afresh(self, tree: Node, values: Values) -> Any:
        op, args = tree.op, tree.args
        if op in ("sum", "valued", *OF_PMFS) and continua.holds_multiple_series(tree):
            raise MultipleSeries
        if op in ("add", "sub"):
            terms = []
            while tree.op in ("add", "sub"):  # a loop, since a sum can be long
                terms.append(self(tree.args[1], values) * (1 if tree.op == "add" else -1))
                tree = tree.args[0]
            return total([self(tree, values), *reversed(terms)])
        if op in ("app", "at", "len", "in", *COMPARISONS) and (split := cases_lifted(tree)):
            return self(split, values)
        if op in COMPARISONS:
            return self._comparison(op, args[0], args[1], values)
        if op in OF_PMFS or op in OF_VARIABLES:
            return self(unfolded(tree), values) if self.unfold else self._measure(tree, values)
        if op in OPERATIONS:
            return OPERATIONS[op](*(self(arg, values) for arg in args))
        if op in ("tuple", "run"):
            if len(components(tree)) != 1 or components(tree)[0].op == "run":
                raise Meaningless("a list of variables stands where one number is needed")
            return self(components(tree)[0], values)
        return getattr(self, f"_{op}")(tree, values)

    def _is_nonneg(self, tree: Node, values: Values) -> bool:
        """Whether a term's form shows this, though multiplying out [a ≠ b] as 1 − [a = b] may hide it.

        It must be so even where an index leaves its range, since a sealed atom keeps its sign at any values.
        """
        tree = meaning(tree)
        if tree.op == "sum":
            if continua.points(tree) and continua.within(tree.args[2]):  # see `sorts.keeps_sign`
                return False
            ways = self.choices(tree.args[0].args, values, summing=True)
            return all(self._is_nonneg(tree.args[2], inner) for _, _, inner in ways)
        if tree.op in ("add", "mul", "div"):
            return all(self._is_nonneg(arg, values) for arg in tree.args)
        return tree.op in ("ind", "num", "exp") or (tree.op in ("app", "prod") and not self(tree, values).signs & NEG)

    def _sealed(self, claim: Node, values: Values) -> Atom:
        whole = (UNFOLDING if self.unfold else OPAQUE)(node("ind", claim), values)
        return literal(">", functions.sealed("passes", whole))

    def _num(self, tree: Node, values: Values) -> Poly:
        return number(Fraction(tree.name))

    def _const(self, tree: Node, values: Values) -> Poly:
        # Of `inf` only the finite part is wanted here; comparisons see to the rest.
        return {"e": functions.exp(ONE), "pi": atom("pi", sign=POS).poly, "inf": ZERO}[tree.name]

    def _var(self, tree: Node, values: Values) -> Poly:
        # Variables that differ as trees must differ as atoms, even if their ranges are 1..n and 1..n+0.
        return dict(values).get(tree) or sorts.variable(tree.name, self.domain(tree.args[0], values), tree).poly

    def _app(self, tree: Node, values: Values) -> Poly:
        symbol = tree.args[0]
        arguments = [self(arg, values) for arg in tree.args[1:]]
        if (function := dict(values).get(symbol)) is not None:
            # A bound function is a variable. Only what depends on no number can go in a tag; `_runs` says the rest.
            domain = self.domain(symbol.args[0], values)
            declared = Declared(domain if domain.kind in SIGNS else sort_of(domain), (), "built in")
            return sorts.applied("app", "value", declared, function, *arguments)
        summed = symbol.args[1 : 1 + int(symbol.args[0].name)] if symbol.args[0].op == "pmf" else ()
        declared = Declared(self.domain(symbol.args[0]), tuple(self.domain(v.args[0]) for v in summed), symbol)
        return sorts.applied("app", symbol.name, declared, *arguments)

    def _pick(self, tree: Node, values: Values) -> Poly:
        place = self(tree.args[0], values)
        chosen = [(functions.delta(place - k), value) for k, value in enumerate(tree.args[1:], 1)]
        return total(is_it * self(value, values) for is_it, value in chosen if is_it.terms)

    def _cases(self, tree: Node, values: Values) -> Poly:
        holds = self(node("ind", tree.args[0]), values)
        return holds * self(tree.args[1], values) + (ONE - holds) * self(tree.args[2], values)

    def _table(self, tree: Node, values: Values) -> Poly:
        ((variables, _, inner),) = self.choices(tree.args[0].args, values, write_out=False)
        domain = self.domain(node("maps", tree.args[0].args[0].args[0], tree.args[1]), values)
        return domains.tabulated(domain, binders.bind("fun", variables, self(tree.args[2], inner)))

    def _at(self, tree: Node, values: Values) -> Poly:
        table, place, domain = meaning(tree.args[0]), tree.args[1], domain_of(tree)
        if table.op == "table" and not continua.within(table):  # a place put in first could split or join integrals
            return self(apply(node("fun", table.args[0], table.args[2]), place), values)
        sort = sort_of(self.domain(domain, values)) if domain else REALS
        return domains.entry(self(table, values), self(place, values), sort)

    def _len(self, tree: Node, values: Values) -> Poly:
        domain = domain_of(word := tree.args[0])
        if domain is not None and domain.op == "maps" and is_block(domain):
            return self(domain.args[0].args[1], values)
        return domains.length(self(word, values))

    def _sup(self, tree: Node, values: Values) -> Poly:
        """An infimum is minus the supremum of the negatives. Nothing is known of either but by `completeness`."""
        ((variables, confine, inner),) = self.choices(tree.args[0].args, values, write_out=False)
        sign, guard = 1 if tree.op == "sup" else -1, confine * self(node("ind", tree.args[1]), inner)
        terms = binders.bind("fun", variables, guard, self(tree.args[2], inner) * sign)
        return sorts.applied("app", "sup", Declared(REALS, (), "built in"), terms) * sign

    _inf = _sup

    def _valued(self, tree: Node, values: Values) -> Atom:
        if tree.name:  # that an integral converges is a property of its integrand, which only `convergence` knows
            bind, guard, body = tree.args[0].args
            values, later = self._held_back(values) if tree.name == TERMWISE else (values, {})
            function = self._function(list(bind.args), node("mul", node("ind", guard), body), values, exactly=True)
            function = binders.bind("fun", list(later), function) if later else function  # its terms stay as written
            args: list[Poly | Atom] = [function, *later.values()]
            return literal("=", sorts.applied("app", tree.name, Declared(REALS, (), "words"), *args))
        return both(*(self(claim, values) for claim in definedness.conditions(tree.args[0])))

    def _diff(self, tree: Node, values: Values) -> Poly:
        return self(slope(tree), values)

    def _ind(self, tree: Node, values: Values) -> Poly:
        claim = meaning(tree.args[0])
        if (self.seal and claim.op in ("all", "exists")) or (self.seal > 1 and tree.args[0].name.startswith("defined")):
            return logic.truth(self._sealed(claim, values))
        if claim.op == "and":
            return multiplied(self(node("ind", part), values) for part in claim.args)
        if claim.op == "in" and claim.args[1].op == "range" and self(claim.args[0], values).whole:
            return functions.within(*(self(part, values) for part in (claim.args[0], *claim.args[1].args)))
        if claim.op == "in" and claim.args[1].op == "maps" and is_finite(claim.args[1]):
            return functions.indicator("among", self(claim.args[0], values), self.domain(claim.args[1], values))
        return logic.truth(self(claim, values))

    def _sum(self, tree: Node, values: Values) -> Poly:
        later: dict[Atom, Poly] = {}
        if continua.is_multiple(tree):
            if self is not OPAQUE:  # it has one normal form, the one whose terms are shown to converge
                return OPAQUE._sum(tree, values)
            values, later = self._held_back(values)
        return binders.substitute(binders.summed(*self.integrand(tree, values)), later)

    def integrand(self, tree: Node, values: Values) -> tuple[tuple[Atom, ...], Poly]:
        """The points of a sum, with standard names, and what is integrated over them once any finite sum is done."""
        bind, guard, body = tree.args
        if not all(v.op == "var" and (is_finite(v.args[0]) or is_measure_space(v.args[0])) for v in bind.args):
            raise Meaningless(
                "a sum must run over a finite set or the natural numbers, and an integral over a continuum"
            )
        own, terms = list[Atom](), []
        for variables, confine, inner in self.choices(bind.args, values, summing=True):
            own, term = list(filter(sorts.is_point, variables)), confine * self(node("ind", guard), inner)
            term = binders.summed([v for v in variables if v not in own], term * self(body, inner))
            terms.append(binders.renamed(term, own, sorts.standard_points(own)))
        return sorts.standard_points(own), total(terms)

    def _held_back(self, values: Values) -> tuple[Values, dict[Atom, Poly]]:
        """Variables for the bound numbers in a multiple integral, and their values.

        Its terms were shown to converge with those numbers free. A value could split a term, and a lost sign add one.
        """
        if any(index.op == "symbol" and index.args[0].op in ("pmf", "range") for index, _ in values):  # see `_app`
            raise Meaningless("a multiple integral cannot hold a pmf, or a map into a range, that a quantifier binds")
        numbers = ((index, value) for index, value in values if not (value.single and sorts.is_point(value.single)))
        listed = {
            v: value for v, value in numbers if v.op == "var" and not sort_of(self.domain(v.args[0], values)).name
        }
        over = (sorts.with_sign(OPAQUE.domain(index.args[0])) for index in listed)
        taken = frozenset().union(*(value.free for _, value in values))
        new = dict(zip(listed, sorts.fresh(over, taken, "held#"), strict=True))
        kept = tuple((index, new[index].poly if index in new else value) for index, value in values)
        return kept, {new[index]: value for index, value in listed.items()}

    def _prod(self, tree: Node, values: Values) -> Poly:
        """A product of non-negative factors is exp Σ ln, unless one of them is 0."""
        bind, guard, body = tree.args
        if not all(v.op == "var" and is_finite(v.args[0]) for v in bind.args):
            raise Meaningless("a product must run over a finite set")
        ways = self.choices(bind.args, values)
        if not any(variables for variables, _, _ in ways):
            return multiplied(ONE + self(node("ind", guard), inner) * (self(body, inner) - 1) for _, _, inner in ways)
        no_zero = node("all", bind, node("implies", guard, node("ne", body, node("num", name="0"))))
        size = self(node("exp", node("sum", bind, guard, node("ln", body))), values)
        value = logic.truth(self(no_zero, values)) * size
        return functions.sealed("sealed", value) if self.seal else value

    def _all(self, tree: Node, values: Values) -> Atom:
        bind, body = tree.args
        claims, name = [], "infinite" if tree.name == "infinite" else ""
        for variables, _, inner in self.choices(bind.args, values):
            seen, inside = dict(values), TRUE
            for index in bind.args:  # a range sees the earlier indices only
                if (value := dict(inner)[index]).single in variables:
                    inside = both(inside, self._runs(index, value, tuple(seen.items())))
                seen[index] = value
            claim = self(body, inner)
            claim = logic.implication(inside, claim) if tree.op == "all" else both(inside, claim)
            claims.append(binders.quantified(tree.op, variables, claim, name))
        return logic.joined("and" if tree.op == "all" else "or", claims)

    _exists = _all

    def _words(self, tree: Node, values: Values) -> Atom:
        args = [self._subject(a, values) if a.op == "fun" else self(a, values) for a in map(meaning, tree.args)]
        return literal("=", sorts.applied("app", tree.name, Declared(REALS, (), "words"), *args))

    def _subject(self, function: Node, values: Values) -> Poly | Atom:
        """A function of a point is kept as written. Algebra may alter it on a null set, and so make it continuous."""
        bind, body = function.args
        if all(index.args[0].op != "continuum" for index in bind.args):
            return self._function(list(bind.args), body, values, exactly=True)
        parts = (part for part in dict.fromkeys(function.walk()) if part in function.free)
        names = tuple(part for part in parts if part.op == "var" or part in dict(values))
        written = Declared(REALS, (), spelling(function, names))
        return sorts.applied("app", "as written", written, *(self._var(name, values) for name in names))

    def _in(self, tree: Node, values: Values) -> Atom:
        value, domain = tree.args
        if domain.op == "anything" or (
            meaning(value).op == "var"
            and meaning(value).args[0].args == (domain,)
            and meaning(value).args[0].op == "continuum"
        ):
            return TRUE
        if domain.op == "tuple":
            return both(*(self(node("in", *pair), values) for pair in paired(value, domain)))
        return member(self(value, values), self.domain(domain, values))

    def _comparison(self, op: str, left: Node, right: Node, values: Values) -> Atom:
        if op in ("ne", "lt", "gt"):
            return negation(self._comparison({"ne": "eq", "lt": "ge", "gt": "le"}[op], left, right, values))
        if op == "eq" and "tuple" in (meaning(left).op, meaning(right).op):
            return both(*(self(item_equation(a, b), values) for a, b in aligned(left, right)))
        if op == "eq" and meaning(left).op == "ind" and constant(right) == 1:
            return (self._sealed if self.seal > 1 else self)(meaning(left).args[0], values)
        small, large = (right, left) if op == "ge" else (left, right)
        claim = literal("=" if op == "eq" else ">=", self(large, values) - self(small, values))
        if not (can_be_infinite(small) or can_be_infinite(large)):
            return claim
        (a_up, a_down), (b_up, b_down) = ([self(infinite(side, s), values) for s in (1, -1)] for side in (small, large))
        if op == "eq":
            return either(
                both(a_up, b_up),
                both(a_down, b_down),
                both(negation(either(a_up, a_down, b_up, b_down)), claim),
            )
        return either(b_up, a_down, both(negation(either(a_up, b_down)), claim))

    def _function(self, indices: list[Node], body: Node, values: Values, exactly: bool = False) -> Atom:
        """A function as an argument. A pmf is 0 outside its range; `exactly` keeps the range and order too."""
        ((variables, confine, inner),) = self.choices(tuple(indices), values, write_out=False)
        ordered = variables if exactly else sorted(variables, key=lambda v: v.tag.domain.key)
        return binders.bind("fun", ordered, *[confine] * exactly, confine * self(body, inner))

    def _measure(self, tree: Node, values: Values) -> Any:
        if tree.op in OF_PMFS:
            indices, masses = pmfs(tree)
            return binders.measure(tree.op, *(self._function(indices, mass, values) for mass in masses))
        law, *lists = map(meaning, tree.args)
        arguments = [self._function(list(law.args[0].args), law.args[1], values)]
        for each in lists:
            (((outcome,), _, inner),) = self.choices(each.args[0].args, values, write_out=False)
            items = list(self._items(each.args[1], inner))
            if any(outcome in end.free for run in items if isinstance(run, Atom) for end in run.args[:2]):
                raise Meaningless("the ends of a run of variables cannot be random")
            arguments.append(binders.listed(outcome, items))
        value = binders.measure(tree.op, *arguments)
        return literal("=", value) if tree.op == "markov" else value

    def _items(self, tree: Node, values: Values) -> Iterator[Poly | Atom]:
        for item in components(tree):
            if item.op != "run":
                yield self(item, values)
                continue
            (((index,), _, inner),) = self.choices(item.args[0].args, values, write_out=False)
            low, high = self.domain(item.args[0].args[0].args[0], values).args
            for part in self._items(item.args[1], inner):
                if isinstance(part, Atom):
                    raise Meaningless("a run of variables cannot hold another run")
                yield atom("run", low, high, binders.bind("fun", [index], part))


OPAQUE, UNFOLDING = Lowering(unfold=False), Lowering(unfold=True)
SEALING = {whole: (*(Lowering(whole.unfold, seal) for seal in (3, 2, 1)), whole) for whole in (OPAQUE, UNFOLDING)}
