"""Steps that are linear in entropies. The writer names the idea, and this supplies the rest.

Free of charge are the chain rule and the like, whatever the chains, independences and functions in view make 0, and
the sign of a measure that is written in the step. Any other inequality must be an instance of a cited result or a
named line. And some reason must carry the step, and no cited result be beside the point: see `Argument`.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from typing import NamedTuple

from reference_impl.proofs.document import Reason
from reference_impl.proofs.hints import figures, laws, processes
from reference_impl.proofs.hints.algebra import ONE, Atom, Form, collect, expand, plus, slack, union, unions, venn
from reference_impl.proofs.hints.asides import ALGEBRA, Asides, is_unlabelled
from reference_impl.proofs.hints.independence import is_trivial
from reference_impl.proofs.hints.patterns import Instance, Pattern, instances, patterns, plain
from reference_impl.proofs.hints.simplex import exact_weights
from reference_impl.proofs.hints.situation import MOST_VARIABLES, Comparison, Situation
from reference_impl.proofs.hints.variables import Linear, Term, Variables, excess, has_measures, is_comparison
from reference_impl.proofs.kernel import citation
from reference_impl.proofs.kernel.definedness import places
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.notation.citations import DEFINED_ON
from reference_impl.proofs.tree import meaning

MOST_BLOCKS, MOST_TERMS, MOST_INEQUALITIES = 6, 16, 80
LOGIC, DEFINITION, NONNEG = (Reason("rule", name) for name in ("logic", "definition", "nonneg"))
# What people take a result to say as well, in other terms.
KIN = {
    "mi-chain-rule": ("entropy-chain-rule", "mi-identities"),
    "conditioning-reduces-entropy": ("cmi-nonnegative.nonnegative", "cmi-nonnegative.submodular"),
    "subadditivity": ("cmi-nonnegative.submodular",),
    "gibbs": ("cmi-nonnegative.nonnegative",),
    "cmi-nonnegative": ("conditional-entropy-zero.nonnegative",),
    "entropy-nonnegative": ("conditional-entropy-zero.nonnegative",),
}
OF_FUNCTIONS = ("entropy-of-function", "data-processing")
# What they cite for a measure that a chain or an independence makes 0.
OF_ZEROS = {
    "markov-rules",
    "cmi-nonnegative.equality",
    "mi-bounds.independent",
    "conditioning-reduces-entropy.equality",
    "subadditivity.equality",
    "subadditivity.pair_equality",
}


@dataclass
class Argument:
    """Reasons that the kernel will accept, and what the writer's own had to do with them."""

    reasons: list[Reason] = field(default_factory=list)
    bearing: set[Reason] = field(default_factory=set)  # the cited results that have a measure in the step
    is_carried: bool = False  # whether a reason of the writer's does some of the work


class Column(NamedTuple):
    """A form that is not negative: a measure, one that is 0 (with either sign), or a line in view."""

    form: Form
    kind: str  # "zero", "line", "cited" or "written"
    why: Atom | Comparison


def argument(asides: Asides, terms: list[Term], is_equation: bool) -> Argument | None:
    """Why the terms add up to 0, or to no less."""
    variables = Variables(asides.law)
    goal = variables.linear(terms)
    if not goal.measures or len(goal.measures) > MOST_TERMS or len(variables.items) > MOST_VARIABLES:
        return None
    return Problem(asides, variables, goal, is_equation, terms).solved()


class Problem:
    def __init__(self, asides: Asides, variables: Variables, goal: Linear, is_equation: bool, terms: list[Term]):
        self.asides, self.variables, self.goal, self.is_equation = asides, variables, goal, is_equation
        self.written = list(dict.fromkeys(plain(atom) for atom in goal.measures if not is_trivial(atom)))
        self.situation = Situation(asides, variables)
        self.zeros, self.rules = self.situation.independence, set(asides.step.reasons)
        self.lines = [
            said
            for said in (*self.situation.comparisons, *laws.comparisons(self.situation, terms))
            if said.source in self.rules or LOGIC in self.rules or is_unlabelled(said.source)
        ]
        self.lines += laws.of_bits(self.situation, terms) if goal.rest else []
        self.lines += laws.of_given_masses(self.situation) if goal.rest else []
        self.lines += processes.comparisons(self.situation, terms)
        has_figures = goal.rest or not all(has_measures(asides.step.facts[line.name]) for line in asides.named)
        self.matched = [said for reason in asides.cited if has_figures for said in self._matched(reason, terms)]
        self.lines += self.matched
        self.processing = {reason for reason in asides.cited if reason.name in OF_FUNCTIONS}
        self.losses = list(self._losses()) if self.processing else []
        self.instances = {reason: list(self._instances(reason)) for reason in asides.cited}

    def _losses(self) -> Iterator[Atom]:
        """What a measure in the step lacks, for being of a function of the step's other variables."""
        atoms = [way for atom in self.written for way in dict.fromkeys((atom, atom.mirrored if atom.right else atom))]
        for value, other, given in atoms:
            sources = [atom.left for atom in atoms if atom[1:] == (other, given) and atom.left != value]
            for source in dict.fromkeys([*sources, union(sources)]):
                if value & ~source and source and self.zeros.holds(Atom(value, 0, source | given)):
                    yield plain(Atom(source, other, value | given))

    def _held(self) -> list[Atom]:
        """The measures that those in the step are differences of."""
        found = []
        for x, y, given in self.written:
            ways = ((x, y), (y, x), (x, 0), (y, 0))
            found += [Atom(a, 0, given | b) for a, b in ways] if y else []
            found += [each for a in (x, y) if a and given for each in (Atom(a), Atom(a, given))]
        return found

    def _matched(self, reason: Reason, terms: list[Term]) -> Iterator[Comparison]:
        """What a result such as Fano's says of the step's terms, or of the entropies that its informations hold."""
        step, variables = self.asides.step, self.variables
        shown = [*(term for _, term in terms), *map(variables.measure, self._held())]
        targets = [entry for term in shown for entry in places(term, step.context.names(term))]
        for clause in step.clauses(reason) if not self.asides.place.indices else ():
            if is_comparison(clause.claim) and has_measures(clause.claim) and not patterns(clause):
                with suppress(ValueError):
                    given = citation.keyed(dict(reason.arguments))
                    for claim in citation.instances(clause, given, step.own, targets, step.context, False)[:4]:
                        if is_comparison(claim):
                            proof = partial(self.situation.lemma, claim, reason)
                            yield Comparison(variables.linear(excess(claim)), meaning(claim).op == "eq", proof, reason)
                            yield from figures.comparisons(self.situation, claim)
                            yield from figures.loosenings(self.situation, claim, terms, reason)

    def _instances(self, reason: Reason) -> Iterator[Instance]:
        through = [term for said in self.lines if said.source in self.rules for term in said.linear.measures]
        yield from self._instances_of(reason, through)
        kin = KIN.get(reason.name, ()) if reason.clause in ("", "nonnegative") and not reason.arguments else ()
        for slug, _, clause in (title.partition(".") for title in kin):
            if slug in self.asides.shelf.citable:
                found = self._instances_of(Reason("result", slug, clause), through)
                yield from (each for each in found if not (each.missing and each.pattern.slack))

    def _instances_of(self, reason: Reason, through: list[Atom]) -> Iterator[Instance]:
        for pattern in (each for clause in self.asides.step.clauses(reason) for each in patterns(clause)):
            hinted = list(through)
            if pattern.premises:  # data processing is also said of H(X | Y), in place of I(X; Y)
                hinted += [Atom(left, given) for left, right, given in self.written if given and not right]
            if len(pattern.terms) == 1:  # the whole step may be the sign of one measure
                hinted += [atom for atom in _among(set(self.goal.form)) if expand({atom: 1}) == self.goal.form]
            for found in instances(pattern, self.written, hinted):
                if all(map(self.zeros.holds, found.pattern.premises)):
                    yield found

    def solved(self) -> Argument | None:
        signs = (1, -1) if self.is_equation else (1,)
        for columns in self._offerings():
            weights = [_weights(plus({}, self.goal.form, sign), columns) for sign in signs]
            if None not in weights:
                used = [columns[j] for j in sorted({j for each in weights for j in each or ()})]
                if self._is_one_step(used):
                    bearing = {reason for reason, found in self.instances.items() if found}
                    bearing |= self._definitions(used)
                    bearing |= self.processing if any(column.why in self.losses for column in used) else set()
                    bearing |= {said.why.source for said in used if isinstance(said.why, Comparison)}
                    return Argument(self._reasons(used, weights[0] or {}, columns), bearing, self._is_carried(used))
        return None

    def _offerings(self) -> Iterator[list[Column]]:
        """Fewer facts first, since they make the shorter proof."""
        yield []
        lines = [
            Column(plus({}, said.linear.form, sign), "line", said)
            for said in self.lines
            for sign in ((1, -1) if said.is_equation else (1,))
        ]
        signs = self._signs()
        sets = {mask for form in (self.goal.form, *(each.form for each in lines)) for mask in form if mask > 0}
        blocks = venn([*sets, *(mask for each in signs for mask in each.form)])
        families = [_among(sets), _elemental(blocks) if len(blocks) <= MOST_BLOCKS else []]
        zeros: list[Column] = []
        for atoms in families if self.zeros.known else [[]]:
            zeros = zeros + [
                Column(expand({atom: sign}), "zero", atom)
                for atom in atoms
                if self.zeros.holds(atom)
                for sign in (1, -1)
            ]
            if self.is_equation:
                yield [*zeros, *lines]
            if signs and (lines or not self.is_equation):
                yield [*zeros, *lines, *signs]

    def _signs(self) -> list[Column]:
        """The measures whose signs the step may use, those with most in common with it first."""
        cited: list[tuple[int, Atom]] = []
        for pattern, missing in (each for found in self.instances.values() for each in found):
            if pattern.slack and not pattern.is_tight:
                cited.append((len(missing), pattern.slack))
                cited += [(2, gap) for gap in self._dropped_conditions(pattern, missing)]
            elif len(missing) == 1 and (
                not pattern.slack or (pattern.premises and len(pattern.terms) > 2)
            ):  # an identity, and then a term is dropped
                cited.append((1, missing[0]))
            elif not pattern.slack and NONNEG in self.rules:
                cited += [(2, atom) for atom in missing]
        cited += [(0, atom) for atom in self.losses]
        kinds = dict.fromkeys([atom for _, atom in sorted(cited)][:MOST_INEQUALITIES], "cited")
        held = map(plain, self._held() if self.matched else ())  # a bound on H(X) is one on H(X | Y)
        kinds |= {atom: "written" for atom in (*self.written, *held, ONE) if atom not in kinds}
        return [Column(expand({atom: 1}), kind, atom) for atom, kind in kinds.items()]

    def _dropped_conditions(self, pattern: Pattern, missing: tuple[Atom, ...]) -> list[Atom]:
        """An information that is at most H(X | Z) is at most H(X), by this much more."""
        if len(missing) != 1 or missing[0].right or not any(term.right for term in pattern.terms):
            return []
        left, _, given = missing[0]
        looser = [atom.given for atom in self.written if atom[:2] == (left, 0) and not atom.given & ~given]
        return [plain(Atom(left, given & ~kept, kept)) for kept in looser]

    def _is_one_step(self, used: list[Column]) -> bool:
        """A result may be used a few times over, but not so often that it makes a whole proof."""
        cited = sum(column.kind == "cited" for column in used)
        if not self.asides.shelf.prover:
            return len({id(column.why) for column in used}) <= 1 and len(self.written) <= 3
        return cited <= max(2, len(self.written) - 2)

    def _definitions(self, used: list[Column]) -> set[Reason]:
        """The cited pages that define what the step is about."""
        pages = {DEFINED_ON["I" if atom.right else "H" if atom.given else "entropy"] for atom in self.written}
        if any(column.kind == "zero" for column in used):
            pages |= {DEFINED_ON["markov"], *OF_ZEROS}
        if any(map(self._is_by_shape, used)):
            pages |= {"entropy-of-function", "conditional-entropy-zero"}
        return {each for each in self.asides.cited if pages & {each.name, f"{each.name}.{each.clause}"}}

    def _is_by_shape(self, column: Column) -> bool:
        """Whether a measure is 0 just for what its variables are made of, as H(X | X + Y, Y) is."""
        return column.kind == "zero" and isinstance(column.why, Atom) and not self.zeros.sources(column.why)

    def _is_carried(self, used: list[Column]) -> bool:
        kinds = {column.kind for column in used}
        sources = {column.why.source for column in used if isinstance(column.why, Comparison)}
        for column in (column for column in used if column.kind == "zero" and isinstance(column.why, Atom)):
            sources |= self.zeros.sources(column.why)  # type: ignore[arg-type]
        if "cited" in kinds or not self.rules.isdisjoint(sources) or (LOGIC in self.rules and sources):
            return True
        if used and ALGEBRA in self.rules and all(map(self._is_by_shape, used)):
            return True
        if "written" in kinds and NONNEG in self.rules:
            return True
        if not used and not collect((plain(atom), c) for atom, c in self.goal.measures.items() if not is_trivial(atom)):
            return not self.asides.cited or any(self.instances.values())  # only the sides of an I are swapped
        if (DEFINITION in self.rules or self._definitions(used)) and "written" not in kinds:
            return True
        for pattern, missing in (each for found in self.instances.values() for each in found):
            if not pattern.slack and len(pattern.terms) - len(missing) >= 2:
                return True
            if pattern.slack and "zero" in kinds and len(missing) <= 1 and self.zeros.holds(pattern.slack):
                return True
        return False

    def _reasons(self, used: list[Column], weights: Form, columns: list[Column]) -> list[Reason]:
        reasons, left_over = [], self.goal.measures
        for column in used:
            if isinstance(column.why, Comparison):
                reasons += column.why.proof()
            elif column.kind == "zero":
                reasons += self.zeros.equation(column.why)
            elif column.why != ONE:
                reasons.append(self._sign(column.why))
        for j, weight in weights.items():
            if isinstance(said := columns[j].why, Comparison):
                left_over = plus(
                    left_over, said.linear.measures, -weight if columns[j].form == said.linear.form else weight
                )
        return [*reasons, *(each for atom in left_over for each in self._expansion(atom))] or [ALGEBRA]

    def _sign(self, atom: Atom) -> Reason:
        if atom.right:
            return self._cite("cmi-nonnegative.submodular", X=atom.left, Y=atom.right, Z=atom.given)
        return self._cite("conditional-entropy-zero.monotone", X=atom.given, Y=atom.left)

    def _expansion(self, atom: Atom) -> list[Reason]:
        if atom.right:
            return [self._cite("mi-identities.entropies", X=atom.left, Y=atom.right, Z=atom.given)]
        return [self._cite("entropy-chain-rule.pair", X=atom.given, Y=atom.left)] if atom.given else []

    def _cite(self, title: str, **masks: int) -> Reason:
        return self.asides.shelf.cite(title, **self.variables.values(**masks))


def _weights(target: Form, columns: list[Column]) -> Form | None:
    return exact_weights(target, [list(each.form.items()) for each in columns], lambda: WORK.spend(len(columns) // 4))


def _among(sets: set[int]) -> list[Atom]:
    """The measures that are made of these joint entropies alone."""
    known = {0, *(mask for mask in sets if mask > 0)}
    return [slack(a, b) for a, b in combinations(sorted(known), 2) if a | b in known and a & b in known]


def _elemental(blocks: list[int]) -> list[Atom]:
    ends = [*((block, 0) for block in blocks), *combinations(blocks, 2)]
    return [Atom(*pair, given) for pair in ends for given in unions(each for each in blocks if each not in pair)]
