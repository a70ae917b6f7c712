"""Declarations in words: "p and q be pmfs on a finite alphabet 𝒳"."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.printers.constructs import called
from reference_impl.proofs.printers.language import N_, _
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.phrases import Maths, Phrase, counted, joined, say, separator
from reference_impl.proofs.printers.variables import noun as noun_for
from reference_impl.proofs.tree import MAPS, Node, is_line, members_of

_NUMBERS = {
    "real": N_("real number"), "nonneg": N_("non-negative number"), "positive": N_("positive number"),
    "integer": N_("integer"), "natural": N_("non-negative integer"), "counting": N_("positive integer"),
}  # fmt: skip
_VALUED = {"real": N_("real {noun}"), "nonneg": N_("non-negative {noun}"), "positive": N_("positive {noun}")}
_SPACES = {"alphabet": N_("finite alphabet"), "continuum": N_("measure space")}


def _has_own_alphabet(variable: Node) -> bool:
    return variable.args[0].name == variable.name.lower()


def _be(names: list[str], what: Phrase) -> Phrase:
    return say("{names} be {what}", names=joined([[Maths(name)] for name in names]), what=what)


@dataclass
class Declarations:
    """Says what each alphabet is the first time that it is mentioned."""

    printer: Printer
    met: set[Node] = field(default_factory=set)

    def clauses(self, names: tuple[Node, ...]) -> list[Phrase]:
        """What follows "let", for each run of names of one kind."""
        groups: list[list[Node]] = []
        for _kind, run in groupby(names, key=self._kind):
            group = list(run)
            mixed = 1 < len({name.args[0] for name in group}) < len(group)  # as in X, Y and an estimate of X
            groups += [list(part) for _, part in groupby(group, key=_has_own_alphabet)] if mixed else [group]
        return [self._clause(group) for group in groups]

    def spaces_of(self, indices: Iterable[Node]) -> list[Phrase]:
        """What follows "let" for each alphabet or continuum that nothing but an index brings in."""
        indices = list(indices)
        new = self._meet(index.args[0] for index in indices)
        lines: list[Phrase] = [
            say(
                "{index} run over {space}",
                index=Maths(tex.name(v.name)),
                space=_("the real line") if is_line(space) else Maths(self.printer.domain(space)),
            )
            for v in indices
            if members_of(space := v.args[0]) != space
        ]
        spaces = [_be([self.printer.domain(s)], [counted(_(_SPACES[s.op]), False)]) for s in new]
        return spaces + lines

    def _meet(self, domains: Iterable[Node]) -> list[Node]:
        """The alphabets and continua that these domains are the first to mention."""
        parts = (part for domain in domains for part in shapes.visible(domain))
        new = list(dict.fromkeys(part for part in parts if part.op in _SPACES and part not in self.met))
        new = [space for space in new if not space.args]
        self.met.update(new)
        return new

    @staticmethod
    def _kind(name: Node) -> object:
        values = name.args[0]
        own_alphabet = shapes.is_random(name) and values.op == "alphabet"
        return name.op, "alphabet" if own_alphabet else values, name.args[1:]

    def _spaces(self, domains: list[Node], between: str = "") -> Phrase:
        """Some domains, listed or, given `between`, multiplied."""
        sources = [self.printer.domain(domain) for domain in domains]
        phrase: Phrase = [Maths(between.join(sources))] if between else joined([[Maths(s)] for s in sources])
        new = self._meet(domains)
        if new == domains and len({d.op for d in new}) == 1:
            noun = _(_SPACES[new[0].op])
            if between and len(new) > 1:
                return say("a product {product} of {spaces}", product=phrase, spaces=counted(noun, True))
            return called(counted(noun, len(new) > 1), phrase)
        return self._where(phrase, new)

    def _where(self, phrase: Phrase, new: list[Node]) -> Phrase:
        told: list[Phrase] = []
        for op, noun in _SPACES.items():
            some: list[Phrase] = [[Maths(self.printer.domain(d))] for d in new if d.op == op]
            if some:
                many = len(some) > 1
                words = N_("{names} are {what}" if many else "{names} is {what}")
                told.append(say(words, names=joined(some), what=counted(_(noun), many)))
        where = joined(told, separator("{clause} and {clause}"))
        return say("{names} (where {clauses})", names=phrase, clauses=where) if told else phrase

    def _each(self, clause: Phrase, indices: list[Node]) -> Phrase:
        phrases: list[Phrase] = []
        for index in indices:
            domain, letter = index.args[0], Maths(tex.name(index.name))
            if domain.op in _NUMBERS:
                phrases.append(say("{noun} {index}", noun=_(_NUMBERS[domain.op]), index=letter))
            else:
                phrases.append(say("{index} in {space}", index=letter, space=self._spaces([domain])))
        return say("{clause} for each {indices}", clause=clause, indices=joined(phrases)) if phrases else clause

    def _member(self, values: Node, many: bool) -> Phrase:
        if values.op in _NUMBERS:
            return [counted(_(_NUMBERS[values.op]), many)]
        return say("{member} in {space}", member=counted(noun_for(values), many), space=self._spaces([values]))

    def _clause(self, names: list[Node]) -> Phrase:
        first, many = names[0], len(names) > 1
        values = first.args[0]
        parameters = [index for index in first.args[1:] if not shapes.is_outcome(index)]
        written = [self.printer.source(shapes.declared(name)) for name in names]
        numbered = shapes.arguments(shapes.declared(first))[0] if first.op == "symbol" else []
        others = [index for index in parameters if index not in numbered]
        sequence = values.op != "pmf" and [index.args[0].op for index in parameters] == ["integer"]
        domains = [*(index.args[0] for index in parameters), values]
        if values.name == "subset":
            space = self._spaces(domains[:-1], r"\times ")
            subsets = say("{subsets} of {space}", subsets=counted(_("subset"), many), space=space)
            return _be([tex.name(name.name) for name in names], subsets)
        if others and not numbered and values.op != "pmf" and any(domain.op in MAPS for domain in domains):
            return self._where(self.printer.signature(names)[1], self._meet(domains))
        if values.op == "pmf":
            over, numbered = parameters[: int(values.name)], parameters[int(values.name) :]
            noun = _("density" if over[0].args[0].op == "continuum" else "joint pmf" if len(over) > 1 else "pmf")
            noun = _("strictly positive {pmf}", pmf=noun) if values.args[0].op == "positive" else noun
            space = self._spaces([index.args[0] for index in over], r"\times ")
            what = say("{functions} on {space}", functions=counted(noun, many), space=space)
            others = [] if numbered or len(over) > 1 else over
        elif shapes.is_random(first):
            numbered, others = parameters, []
            if len(numbered) == 1 and numbered[0].args[0].op == "range":
                bind = Node("bind", tuple(numbered))
                written = [self.printer.run(Node("run", (bind, shapes.declared(name)))) for name in names]
                numbered, many = [], True
            what = self._random(names, many or sequence)
        elif others:
            source = self._spaces([index.args[0] for index in others], r"\times ")
            if values.op in _VALUED:
                noun = _(_VALUED[values.op], noun=_("function"))
                what = say("{functions} on {space}", functions=counted(noun, many), space=source)
            else:
                noun, target = counted(_("function"), many), self._spaces([values])
                what = say("{functions} from {source} to {target}", functions=noun, source=source, target=target)
        else:
            what = self._member(values, many or sequence)
        if sequence:
            sequences = say("{sequences} of {terms}", sequences=counted(_("sequence"), many), terms=what)
            return _be([f"({source})" for source in written], sequences)
        if others and not numbered:
            written = [tex.name(name.name) for name in names]
        return self._each(_be(written, what), numbered)

    def _random(self, names: list[Node], many: bool) -> Phrase:
        values = [name.args[0] for name in names]
        if values[0].op in _VALUED:
            words = N_("{nouns}, each with finitely many values" if many else "{nouns} with finitely many values")
            return say(words, nouns=counted(_(_VALUED[values[0].op], noun=_("random variable")), many))
        spaces = self._spaces(values[:1] if len(set(values)) == 1 else values)
        if values[0].op in _NUMBERS:
            words = N_("{nouns} with finitely many values in {spaces}")
        elif len(set(values)) > 1:
            words = N_("{nouns} with values in {their_spaces}")
        else:
            words = N_("{nouns} with values in {spaces}")
        return say(words, nouns=counted(_("random variable"), many), spaces=spaces, their_spaces=spaces)
