"""Writing an offer of help: lemmas with new names, and citations with all their values given."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from reference_impl.proofs.document import UNLABELLED, Help, Line, Reason, Result
from reference_impl.proofs.instances import instantiate, with_alphabets
from reference_impl.proofs.kernel.assistance import fault_of
from reference_impl.proofs.kernel.definedness import Place
from reference_impl.proofs.kernel.steps import Step, has_words
from reference_impl.proofs.tree import MASS, OUTCOMES, Node, binder, meaning

AT_A_GLANCE = 3_000  # work, for a question whose answer is obvious or no
ALGEBRA = Reason("rule", "algebra")


class Withheld(LookupError):
    """Help needs a result that it may not cite."""


@dataclass(frozen=True)
class Shelf:
    find: Callable[[str], Result]
    citable: Collection[str]  # of the library's results
    prover: bool  # whether a linear program may combine several facts
    slug: str  # of the result that is being proved

    def cite(self, title: str, **values: Node) -> Reason:
        slug, _, clause = title.partition(".")
        shows = self.find(slug).shows if slug in self.citable else []
        for sequent in (show.sequent for show in shows if show.name == clause and show.sequent):
            free = frozenset().union(*(tree.free for tree in (*sequent.hypotheses, sequent.claim)))
            bound = meaning(sequent.claim).args[0].args if meaning(sequent.claim).op == "all" else ()
            names = {name.name: name for name in (*free, *bound) if name.op in ("var", "symbol")}
            if values.keys() <= names.keys():
                return Reason("result", slug, clause, tuple((names[name], value) for name, value in values.items()))
        raise Withheld(title)


@dataclass
class Asides:
    """The lemmas so far. Each is claimed throughout `place`."""

    step: Step
    shelf: Shelf
    place: Place = field(default_factory=Place)
    lemmas: dict[Node, Line] = field(default_factory=dict)

    def at(self, place: Place) -> Asides:
        return replace(self, place=place)

    def unasked(self) -> Asides:
        """For a side condition, which may come from any line in view, whatever the writer named."""
        return replace(self, step=replace(self.step, reasons=(Reason("rule", "logic"),)))

    def fork(self) -> Asides:
        return replace(self, lemmas=dict(self.lemmas))

    def have(self, claim: Node, *reasons: Reason) -> Reason:
        claim = self.place.wrap(claim)
        if claim not in self.lemmas:
            taken = {*self.step.facts, *(line.name for line in self.lemmas.values())}
            name = next(name for k in count(len(self.lemmas) + 1) if (name := f"lemma {k}") not in taken)
            self.lemmas[claim] = Line("have", 0, 0, name, claim, reasons=tuple(dict.fromkeys(reasons)))
        return Reason("fact", self.lemmas[claim].name)

    def follows(self, claim: Node, *reasons: Reason, allowance: int = AT_A_GLANCE) -> bool:
        """Whether the kernel would accept this lemma."""
        facts = {**self.step.facts, **{line.name: each for each, line in self.lemmas.items()}}
        context = self.step.context
        for lemma in self.lemmas if any(reason.kind == "result" for reason in reasons) else ():
            context = context.knowing(lemma)
        step = replace(self.step, claim=self.place.wrap(claim), reasons=reasons, facts=facts, context=context)
        return fault_of(step, allowance, is_lemma=True) is None

    def needs(self, citation: Reason, reasons: list[Reason], allowance: int) -> bool:
        """Whether the step follows from these reasons, and not from the others without the citation."""
        others = [each for each in reasons if each != citation]
        return self.follows(self.step.claim, *reasons, allowance=allowance) and not (
            others and self.follows(self.step.claim, *others)
        )

    def stated(self, citation: Reason) -> list[Node]:
        """A clause's hypotheses, its "if" and its claim, at the values that are given for it."""
        (clause,) = self.step.clauses(citation)
        values = with_alphabets({**dict(citation.arguments), OUTCOMES: self.outcome.args[0], MASS: self.law})
        parts = clause.claim.args if clause.claim.op == "implies" else [clause.claim]
        return [instantiate(each, values) for each in (*clause.hypotheses, *parts)]

    def offer(self, *reasons: Reason) -> Help:
        """The lemmas that the reasons lead to. With no reasons, all of them, and the step keeps its own."""
        needed, kept = {reason.name for reason in reasons}, []
        for lemma in reversed(self.lemmas.values()):
            if lemma.name in needed or not reasons:
                needed |= {reason.name for reason in lemma.reasons}
                kept.append(lemma)
        return Help(tuple(kept[::-1]), tuple(dict.fromkeys(reasons)) or None)

    @property
    def law(self) -> Node:
        return self.step.own["μsymbol"]

    @property
    def outcome(self) -> Node:
        return self.law.args[0].args[0]

    def random(self, term: Node) -> Node:
        return binder("fun", [self.outcome], term)

    @property
    def named(self) -> list[Reason]:
        """The lines that the writer named."""
        return [reason for reason in self.step.reasons if reason.kind == "fact" and reason.name in self.step.facts]

    @property
    def cited(self) -> list[Reason]:
        return [reason for reason in self.step.reasons if reason.kind == "result"]

    def in_view(self) -> Iterator[tuple[Reason, Node]]:
        """The lines that the writer named, and then the others, the latest first."""
        named = self.named
        others = [name for name in reversed(list(self.step.facts)) if name not in {each.name for each in named}]
        labelled = {claim for name, claim in self.step.facts.items() if name}
        for reason in (*named, *(Reason("fact", name) for name in others)):
            claim = self.step.facts[reason.name]
            if not has_words(claim) and (reason.name or reason in named or claim not in labelled):
                yield reason, claim


def is_unlabelled(line: Reason) -> bool:
    """Whether a line is a hypothesis with no name, which the writer had no way to cite."""
    return line.name.startswith(UNLABELLED)


def inside(claim: Node, place: Place = Place()) -> tuple[Node, Place]:  # noqa: B008 (immutable)
    """A claim without the "for all"s and "if"s that it starts with, and the place that they describe."""
    if claim.op == "all":
        return inside(claim.args[1], Place(place.indices + claim.args[0].args, place.conditions))
    return inside(claim.args[1], place.given(claim.args[0])) if claim.op == "implies" else (claim, place)


def conjuncts(claim: Node) -> list[Node]:
    parts = meaning(claim).args
    return [leaf for part in parts for leaf in conjuncts(part)] if meaning(claim).op == "and" else [claim]


def written_parts(tree: Node) -> Iterator[Node]:
    """Each distinct part of a formula, with notation opened."""
    stack, seen = [tree], set()
    while stack:
        if (part := stack.pop()) not in seen and part.op not in ("symbol", "var"):
            seen.add(part)
            yield part
            stack += part.args[:1] if part.op == "form" else part.args[::-1]
