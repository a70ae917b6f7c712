"""All that is in view about some random variables: how they depend on each other, and comparisons of their measures."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, permutations, product
from typing import NamedTuple

from reference_impl.proofs.document import Reason
from reference_impl.proofs.hints.algebra import Atom, bits, union
from reference_impl.proofs.hints.asides import ALGEBRA, Asides, Withheld, conjuncts, inside, written_parts
from reference_impl.proofs.hints.independence import Independence, Proof
from reference_impl.proofs.hints.variables import BIT, Linear, Variables, excess, has_measures, is_comparison, shifted
from reference_impl.proofs.instances import is_random_symbol
from reference_impl.proofs.kernel.definedness import Place
from reference_impl.proofs.kernel.definitions import exact
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import (
    MASS,
    ONE,
    WHOLE,
    Node,
    binder,
    conjunction,
    domain_of,
    itself,
    meaning,
    node,
    num,
    substitute,
)

MOST_VARIABLES, MOST_INSTANCES, MOST_QUESTIONS, MOST_LINES = 14, 4, 16, 30


class Comparison(NamedTuple):
    """A line in view which says that `linear` is 0, or is not negative."""

    linear: Linear
    is_equation: bool
    proof: Proof
    source: Reason


class Situation:
    """`variables` already holds those that the step speaks of."""

    def __init__(self, asides: Asides, variables: Variables) -> None:
        self.asides, self.variables = asides, variables
        self.independence = Independence(asides, variables)
        self.comparisons: list[Comparison] = []
        for part in [part for item in variables.items for part in _ingredients(item, variables.outcome)]:
            variables.bit(part)
        self.subscripts = _subscripts(variables.items, asides.place)
        self._zeros: list[tuple[Atom, Proof, frozenset[Reason]]] = []
        self._asked = 0
        for claim in asides.place.conditions:
            self._read(claim, list, Reason("rule", "logic"))
        for reason, claim in islice(asides.in_view(), MOST_LINES):
            for part in conjuncts(claim):
                self._read_line(reason, part)
        self._read_functions()
        for zero in self._zeros:  # only now are all the variables known
            self.independence.learn(*zero)

    def _read_line(self, reason: Reason, claim: Node) -> None:
        body, place = inside(claim)
        if self.variables.outcome in place.indices:
            self._read_equation(reason, claim)
        elif not has_measures(body):
            return
        elif body is claim:
            self._read(claim, lambda: [reason], reason)
        else:
            for instance, picked in self.instances(reason, claim):
                self._read(instance, partial(self.lemma, instance, picked), reason)
            if meaning(body).op == "markov" and len(claim.free - {*MASS.free}) <= 3:
                self._read_process(reason, claim)

    def _read_process(self, reason: Reason, claim: Node) -> None:
        """A Markov process forgets its past however far ahead one looks."""
        items = [meaning(item) for item in self.variables.items]
        members = [item for item in items if item.op == "app" and len(item.args) == 3 and item.args[0] in claim.free]
        for now, later in islice(permutations(members, 2), 12):
            k, m = now.args[2], later.args[2]
            is_far = (gap := OPAQUE(node("sub", m, k)).value) is None or gap > 1
            if is_far and now.args[0] == later.args[0] and exact(k) != 1 and self._grants(node("lt", k, m)):
                with suppress(Withheld):
                    rule = self.asides.shelf.cite("markov-rules.process", X=itself(now.args[0]), k=k, m=m)
                    *_, premise, chain = self.asides.stated(rule)
                    if self.asides.follows(premise, reason):
                        self._read(chain, partial(self._given, premise, reason, chain, rule), reason)

    def _given(self, premise: Node, reason: Reason, claim: Node, *rules: Reason) -> list[Reason]:
        return self.lemma(claim, self.asides.have(premise, reason), *rules)

    def _grants(self, claim: Node) -> bool:
        return self.asides.step.context.grants(claim, self.asides.place)

    def lemma(self, claim: Node, *reasons: Reason) -> list[Reason]:
        return [self.asides.have(claim, *reasons)]

    def instances(self, reason: Reason, claim: Node) -> Iterator[tuple[Node, Reason]]:
        """A claim about all subscripts, at those which give it most in common with the step."""
        body, place = inside(claim)
        indices = [index for index in place.indices if index.op == "var" and index.args[0].op in WHOLE]
        if len(indices) > 3:
            return
        others = Place(tuple(index for index in place.indices if index not in indices))
        ours, ranked = {self.variables.key(item) for item in self.variables.items}, []
        for choice in islice(product(self.subscripts, repeat=len(indices)), 64):
            WORK.spend(20)
            values = dict(zip(indices, choice, strict=True)) | dict(reason.arguments)
            theirs = {self.variables.key(item) for item in _spoken_of(substitute(body, values), self.variables)}
            ranked.append((len(theirs & ours), -len(theirs), values))
        ranked.sort(key=lambda each: each[:2], reverse=True)
        found: set[Node] = set()
        for shared, minus_size, values in ranked[: 2 * MOST_INSTANCES]:
            instance = substitute(others.wrap(body), values)
            needs = [*(node("in", index, index.args[0]) for index in indices), *place.conditions]
            if shared < min(2, -minus_size, ranked[0][0] or 1) or instance in found or len(found) == MOST_INSTANCES:
                continue
            if self._grants(substitute(conjunction(needs), values)):
                found.add(instance)
                yield instance, Reason("fact", reason.name)

    def _read(self, claim: Node, proof: Proof, source: Reason) -> None:
        for part in conjuncts(claim):
            if len(self.variables.items) > MOST_VARIABLES or not has_measures(part):
                continue
            if (atom := self.variables.atom(part)) is not None:
                if atom.right and (atom.left != atom.right or part.name == "function_of"):
                    self._zeros.append((atom, proof, frozenset([source])))
            elif is_comparison(part):
                linear = self.variables.linear(excess(part))
                self.comparisons.append(Comparison(linear, meaning(part).op == "eq", proof, source))
                self._read_zero(self.comparisons[-1])

    def _read_zero(self, said: Comparison) -> None:
        """I(X; Y) = 0 is an independence, and H(Y | X) = 0 a function. To be at most 0 is as good."""
        if said.linear.rest or len(said.linear.measures) != 1:
            return
        ((atom, weight),) = said.linear.measures.items()
        if (said.is_equation or weight < 0) and atom.left != atom.right:
            if atom.right:
                page, masks = "cmi-nonnegative", {"X": atom.left, "Y": atom.right, "Z": atom.given}
            else:
                page, masks = "conditional-entropy-zero", {"X": atom.given, "Y": atom.left}

            def proof() -> list[Reason]:
                clauses = ["equality"] if said.is_equation else ["equality", "nonnegative"]
                values = self.variables.values(**masks)
                return [*said.proof(), *(self.asides.shelf.cite(f"{page}.{each}", **values) for each in clauses)]

            self._zeros.append((atom._replace(right=atom.right or atom.left), proof, frozenset([said.source])))

    def _read_equation(self, reason: Reason, claim: Node) -> None:
        """Of Y = X + Z, each may be a function of the others."""
        body, place = inside(claim)
        if meaning(body).op != "eq":
            return
        general = Place(tuple(index for index in place.indices if index != self.variables.outcome)).wrap(body)
        for instance, _ in [(body, reason)] if general is body else self.instances(reason, general):
            parts = union(map(self.variables.bit, _ingredients(instance, self.variables.outcome)))
            for place_ in bits(parts):
                self._ask(1 << place_, parts & ~(1 << place_), reason)

    def _read_functions(self) -> None:
        """What the shape of a variable shows: X + Y is a function of X and Y, and Y of X and X + Y."""
        items, outcome = self.variables.items, self.variables.outcome
        parts = {1 << k: union(map(self.variables.bit, _ingredients(each, outcome))) for k, each in enumerate(items[:])}
        made = {item: of for item, of in parts.items() if not of & item and self._ask(item, of, ALGEBRA)}
        for item, of in made.items():
            for part in bits(of):
                self._ask(1 << part, of & ~(1 << part) | item, ALGEBRA)
        if len(made) > 1:
            self._ask(union(made), union(made.values()) & ~union(made), ALGEBRA)
        for (item, of), (other, its) in permutations(made.items(), 2):
            if of == its and item < other:  # X and Y, of X + Y and X - Y
                self._ask(of, item | other, ALGEBRA)
            elif not its & ~of:  # X + Y + Z, of X + Y and Z
                self._ask(item, other | of & ~its, ALGEBRA)
        for place, run in enumerate(items):
            if run.op == "run":
                within = union(1 << k for k, item in enumerate(items) if k != place and self._lies_in(item, run))
                if within and self._ask(within, 1 << place, ALGEBRA) and within.bit_count() > 1:
                    self._ask(1 << place, within, ALGEBRA)

    def _lies_in(self, item: Node, run: Node) -> bool:
        member, pattern = meaning(item.args[1] if item.op == "run" else item), meaning(run.args[1])
        if member.op != "app" or pattern.op != "app" or member.args[0] != pattern.args[0] or len(member.args) != 3:
            return False
        low, high = run.args[0].args[0].args[0].args
        first, last = item.args[0].args[0].args[0].args if item.op == "run" else (member.args[2],) * 2
        needs = node("and", node("le", low, first), node("le", last, high))
        return self.variables.outcome not in needs.free and self._grants(needs)

    def _ask(self, value: int, source: int, reason: Reason) -> bool:
        self._asked += 1
        claim = self.variables.function(value, source)
        if not source or self._asked > MOST_QUESTIONS:
            return False
        if formula := next(
            (each for each in self._as_parity(value, source) if self.asides.follows(each, reason)), None
        ):
            proof = partial(self._given, formula, reason, claim)
        elif self.asides.follows(claim, reason):
            proof = partial(self.lemma, claim, reason)
        else:
            return False
        self._zeros.append((Atom(value, value, source), proof, frozenset([reason]) - {ALGEBRA}))
        return True

    def _as_parity(self, value: int, source: int) -> list[Node]:
        """One bit may be the sum modulo 2 of two others, which the kernel sees only once it is said."""
        first, *others = (*self.variables.tupled(value).args, *self.variables.tupled(source).args)
        if value.bit_count() > 1 or len(others) != 2 or any(domain_of(each) != BIT for each in (first, *others)):
            return []
        parity = node("sub", node("add", *others), node("mul", num(2), node("mul", *others)))
        return [
            binder("all", [self.variables.outcome], node("eq", first, each))
            for each in (parity, node("sub", ONE, parity))
        ]


def _ingredients(tree: Node, outcome: Node) -> list[Node]:
    """The declared random variables, and runs of them, that a term is made of."""
    plain = meaning(tree)
    if outcome not in plain.free:
        return []
    if (plain.op == "app" and is_random_symbol(plain.args[0])) or plain.op == "pick":
        return [tree]
    if plain.op in ("run", "sum", "prod", "table") and [v.args[0].op for v in plain.args[0].args] == ["range"]:
        (index,), inner = plain.args[0].args, _ingredients(plain.args[-1], outcome)
        return [binder("run", [index], each) if index in each.free else each for each in inner if each.op != "run"]
    if plain.args[0].op == "bind":
        return []
    return list(dict.fromkeys(each for arg in plain.args for each in _ingredients(arg, outcome)))


def _spoken_of(claim: Node, variables: Variables) -> list[Node]:
    found = _ingredients(claim, variables.outcome)
    for part in written_parts(claim):
        if part.op in ("H", "I", "markov") or part.name == "function_of":
            found += [item for each in part.args[1:] for item in variables.listed(each)]
        elif part.op == "form" and part.name == "mass":
            found += [item for each in part.args[1].args if each.op == "fun" for item in _events(each, variables)]
    return found


def _events(event: Node, variables: Variables) -> list[Node]:
    return _ingredients(variables.listed(event)[0], variables.outcome)


def _subscripts(items: list[Node], place: Place) -> list[Node]:
    """The whole numbers at which a claim about all of them may be wanted."""
    found = [index for index in place.indices if index.op == "var" and index.args[0].op in WHOLE]
    for item in items:
        if item.op == "run":
            found += item.args[0].args[0].args[0].args[::-1]
        else:
            members = (part for part in written_parts(item) if part.op == "app" and is_random_symbol(part.args[0]))
            found += [each for member in members for each in member.args[2:] if each.free <= item.free]
    found += [shifted(each, by) for by in (-1, 1) for each in found]
    return list({OPAQUE(each): each for each in reversed(found)}.values())[::-1][:8]
