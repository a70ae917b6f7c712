"""From the checker's formula tree to comparisons of linear expressions."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from reference_impl.proofs.hints.algebra import ONE, Atom, Expression, collect, ratio, union
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import COMPARISONS, Node, components, meaning
from reference_impl.prover import abridging
from reference_impl.prover.effort import MOST_COMPARISONS, MOST_DIGITS
from reference_impl.prover.problem import Comparison, Names, Side

LINEAR = "the prover takes sums of H(...) and I(...) with rational coefficients"
EITHER = "this says that one comparison or another holds; the prover takes `<= min(...)` and `>= max(...)`"


class Unfit(Exception):
    """The checker reads this tree, but the prover cannot take it."""

    def __init__(self, tree: Node, message: str) -> None:
        self.tree, self.message = tree, message


class Term(NamedTuple):
    """The least of the pieces if `lean` is -1, the greatest if it is 1, and the only one if it is 0."""

    pieces: list[Expression]
    lean: int = 0


class Linear:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.used = 0  # the variables met so far
        self.measured = 0  # those that were more than a condition, but for any in an abridged side
        self.has_cases = False
        self._masks: dict[int, int] = {}  # by id, which is quicker than a hash: a long chain lists each name often

    def comparisons(self, claim: Node) -> Iterator[Comparison]:
        """All of which the claim asserts."""
        tree = meaning(claim)
        if claim.name == "function_of":
            yield self._vanishes(Atom(self._some(claim.args[1]), 0, self._set(claim.args[2])))
        elif tree.op == "and":
            for part in tree.args:
                yield from self.comparisons(part)
        elif tree.op == "markov":
            _, past, present, future = tree.args
            left, given = self._some(past), self._set(present)
            yield self._vanishes(Atom(left, self._some(future), given))
        elif tree.op == "ne":
            raise Unfit(claim, "the prover takes =, <=, >=, < and >, but not !=")
        elif tree.op == "eq" and any(side.op in ("app", "tuple") for side in tree.args):
            raise Unfit(claim, "expected H(...) or I(...); of equations in variables, only Y = f(X) may be assumed")
        elif tree.op in COMPARISONS:
            yield from self._compared(tree)
        else:
            raise Unfit(claim, "expected a comparison, a Markov chain, an independence or `is a function of`")

    def _vanishes(self, atom: Atom) -> Comparison:
        return Comparison(Side(self.names.atom(atom), {atom: 1}), "=", Side("0", {}), verbal=True)

    def _compared(self, tree: Node) -> Iterator[Comparison]:
        relation = COMPARISONS[tree.op]
        leans = (1, -1) if "<" in relation else (-1, 1) if ">" in relation else (0, 0)
        sides = []
        for side, lean in zip(tree.args, leans, strict=True):
            term = self._term(side)
            if term.lean not in (0, lean):
                raise Unfit(side, EITHER)
            self.has_cases |= bool(term.lean)
            sides.append([Side(self.names.sum(piece) if term.lean else side, piece) for piece in term.pieces])
        return (Comparison(left, relation, right) for left, right in product(*sides))

    def _term(self, tree: Node) -> Term:
        op, args = tree.op, tree.args
        if op == "H":
            return Term([{Atom(self._some(args[1]), 0, self._set(args[2])): 1}])
        if op == "I":
            return Term([{Atom(self._some(args[1]), self._some(args[2]), self._set(args[3])): 1}])
        if op == "const" and "(" in tree.name:  # an abridged side
            atoms = ((Atom(*map(self._listed, lists)), c) for c, *lists in abridging.terms(tree.name))
            return Term([collect(atoms)])
        if op == "num":
            value = int(tree.name) if tree.name.isdigit() else Fraction(tree.name)
            return Term([{ONE: value} if value else {}])
        if op in ("mul", "div"):
            return self._product(tree)
        if op in ("add", "sub", "neg"):
            first, later = shapes.summands(tree)
            signed = [("-", args[0])] if op == "neg" else [("+", first), *later]
            terms = [self._term(part) if sign == "+" else _scaled(self._term(part), -1) for sign, part in signed]
            choices = islice(product(*(term.pieces for term in terms)), MOST_COMPARISONS + 1)
            sums = [collect(item for piece in choice for item in piece.items()) for choice in choices]
            return Term(sums, _lean(tree, terms))
        if op == "form" and tree.name in ("min", "max"):
            terms = [Term([], 1 if tree.name == "max" else -1), *map(self._term, args[1:])]
            return Term([piece for term in terms for piece in term.pieces], _lean(tree, terms))
        if tree.name in ("H_at", "I_at"):
            raise Unfit(tree, "the prover conditions on random variables, not on events")
        raise Unfit(tree, f"expected H(...), I(...) or a number; {LINEAR}")

    def _product(self, tree: Node) -> Term:
        term, factor = map(self._term, tree.args)
        if tree.op == "mul" and _is_number(term):
            term, factor = factor, term
        if not _is_number(factor):
            raise Unfit(tree, f"this is not linear; {LINEAR}")
        times = factor.pieces[0].get(ONE, 0)
        if tree.op == "div" and not times:
            raise Unfit(tree.args[1], "this is a division by 0")
        term = _scaled(term, ratio(1, times) if tree.op == "div" else times)
        sizes = (max(abs(c.numerator), c.denominator) for piece in term.pieces for c in piece.values())
        if max(sizes, default=0).bit_length() > MOST_DIGITS * 3.33:
            raise Unfit(tree, f"a coefficient may have at most {MOST_DIGITS} digits")
        return term

    def _some(self, listed: Node) -> int:
        if mask := self._set(listed):
            self.measured |= mask
            return mask
        raise Unfit(listed, "expected at least one random variable")

    def _set(self, listed: Node) -> int:
        if listed.op == "const":  # an abridged list
            return self._listed(listed.name)
        mask = union(self._masks.get(id(item)) or self._variables(item) for item in shapes.random_term(listed).args)
        self.used |= mask
        return mask

    def _listed(self, names: str) -> int:
        mask = self.names.masks(names.split(", ")) if names else 0
        self.used |= mask
        return mask

    def _variables(self, item: Node) -> int:
        mask = 0
        for each in components(item):
            if each.op != "app" or len(each.args) != 2:
                raise Unfit(each, "expected the name of a random variable; write f(X) for any function of X")
            mask |= self.names.mask(each.args[0].name)
        self._masks[id(item)] = mask
        return mask


def _is_number(term: Term) -> bool:
    return not term.lean and term.pieces[0].keys() <= {ONE}


def _scaled(term: Term, times: int | Fraction) -> Term:
    pieces = [{atom: times * c for atom, c in piece.items() if times} for piece in term.pieces]
    return Term(pieces, -term.lean if times < 0 else term.lean)


def _lean(tree: Node, terms: list[Term]) -> int:
    leans = {term.lean for term in terms} - {0}
    if len(leans) > 1:
        raise Unfit(tree, EITHER)
    return sum(leans)
