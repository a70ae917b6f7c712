"""Why a step holds, in words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from reference_impl.proofs.document import RULES, UNLABELLED, UNSAID, WEAKER, Help, Line, Reason, Report, Result
from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.printers.folding import step_anchor, step_numbers
from reference_impl.proofs.printers.language import _, quoted
from reference_impl.proofs.printers.latex import Printer, all_of
from reference_impl.proofs.printers.phrases import Link, Maths, Phrase, authored, joined, say, separator
from reference_impl.proofs.printers.scopes import case_numbers
from reference_impl.proofs.tree import Node, meaning

if TYPE_CHECKING:
    from reference_impl.proofs.library import Library

_FACTS = ("assume", "suppose", "case", "have", "obtain", "start")
_SENTENCES = ("extremum", "monotone", "termwise", "total")  # rules whose words follow "since", not "by"


class References:
    """The number or tag by which a reader knows each line, and the anchor that leads there."""

    def __init__(self, result: Result, title: Callable[[str], str], library: Library | None = None) -> None:
        self.result, self.title, self.library = result, title, library
        self.steps = step_numbers(result)
        self.tags: dict[int, str] = {}
        self.anchors = {number: step_anchor(k) for number, k in self.steps.items()}
        self.clauses = {
            show.number: f"({_letter(k)})" if len(result.shows) > 1 else "" for k, show in enumerate(result.shows)
        }
        reasons = [(line, reason) for line in result.steps for reason in line.reasons]
        self.cited = {target.number for line, reason in reasons if (target := self.target(line, reason))}
        folded = (self.line_before(line) for line, reason in reasons if line.folded and reason == Reason("fact", ""))
        self.cited |= {before.number for before in folded if before and not before.folded}
        suppositions = [line for line in result.lines if line.kind == "suppose" and line.number in self.cited]
        hypotheses = [line for line in result.lines if line.kind == "assume"]
        self.several = len(hypotheses) > 1
        for letter, word, lines in (("H", "hypothesis", hypotheses), ("S", "supposition", suppositions)):
            for k, line in enumerate(lines, 1):
                self.tags[line.number], self.anchors[line.number] = f"({letter}{k})", f"{word}-{k}"
        for k, (number, tag) in enumerate(case_numbers(result.lines).items(), 1):
            self.tags[number], self.anchors[number] = tag, f"case-{k}"

    def note_help(self, line: Line, helped: Iterable[Help]) -> None:
        """A hypothesis needs its tag even if only the checker's own additions cite it."""
        for offer in helped:
            for reason in (*(offer.reasons or ()), *(each for lemma in offer.lemmas for each in lemma.reasons)):
                if (target := self.target(line, reason)) and target.kind == "assume":
                    self.cited.add(target.number)

    def clause_anchor(self, show: Line) -> str:
        return f"clause-{show.name or self.result.shows.index(show) + 1}"

    def target(self, line: Line, reason: Reason) -> Line | None:
        """The line of this result that a reason names."""
        if reason.kind == "rule" or (reason.kind == "result" and reason.name != self.result.slug):
            return None
        name = reason.name if reason.kind == "fact" else reason.clause
        if reason.kind == "fact":
            lines = self._facts_before(line)
        else:
            lines = (show for show in self.result.shows if show.number < line.number)
        return next((other for other in lines if other.name == name), None) if name else None

    def _facts_before(self, line: Line) -> Iterator[Line]:
        """Latest first: the lines of its own proof, then the hypotheses of the clause that it proves."""
        earlier = (other for other in reversed(self.result.lines) if other.number <= line.number)
        for other in earlier:
            if other.kind == "proof":
                next(show for show in earlier if (show.kind, show.name) == ("show", other.name))
            if other.kind in ("show", "proof"):
                break
            if other.number < line.number and other.kind in _FACTS:
                yield other
        statement = takewhile(lambda other: other.kind != "separately", earlier)
        yield from (other for other in statement if other.kind == "assume")

    def reference(self, target: Line) -> Phrase:
        if target.kind == "show":
            label = self.clauses[target.number]
            return [
                Link([_("part\xa0{letter}", letter=label) if label else _("the statement")], self.clause_anchor(target))
            ]
        if target.kind == "start":
            later = self.result.lines[self.result.lines.index(target) + 1 :]  # its first step may share its line
            chain = [self.steps[line.number] for line in takewhile(lambda line: line.kind == "step", later)]
            return [_span(chain)] if chain else [_("the above")]
        if target.kind == "end":
            numbers = sorted(self._steps_closed_by(target), key=lambda number: [*map(int, number.split("."))])
            return [_span(numbers)] if numbers else [_("the above")]
        if target.kind == "case":
            words = _("the condition of case {number}", number=self.tags[target.number])
            return [Link([words], self.anchors[target.number])]
        if target.number in self.anchors:
            return [
                Link(
                    [self.tags.get(target.number) or f"({self.steps[target.number]})"],
                    self.anchors[target.number],
                )
            ]
        return [_("hypothesis")]  # a supposition that only the checker cites: a tag would change with the checker

    def line_before(self, line: Line) -> Line | None:
        """What `hence` refers to: a step, a supposition, the start of a chain, or the end of a scope."""
        earlier = self.result.lines[: self.result.lines.index(line)]
        before = next((other for other in reversed(earlier) if other.kind not in ("step", "define", "fix")), None)
        return before if before and before.kind in (*_FACTS, "end") else None

    def _steps_closed_by(self, end: Line) -> Iterator[str]:
        """Those of its scope or, after cases, of them all."""
        for line in reversed(self.result.lines[: self.result.lines.index(end)]):
            if line.depth <= end.depth and line.kind != "case":
                break
            if line.reasons:
                yield self.steps[line.number]

    def why(self, line: Line, printer: Printer, named: Mapping[str, Phrase] | None = None) -> Phrase:
        """`named` has the words for supplied lemmas and, under "", for the line before if `hence` needs any."""
        grounds: list[Phrase] = []
        since: list[Phrase] = []
        examples: list[Phrase] = []
        for reason in line.reasons:
            told = named.get(reason.name) if named and reason.kind == "fact" else None
            if not (reason.name or told) or (reason.kind == "rule" and reason.name in WEAKER):
                continue
            if not reason.name and Reason("rule", "logic") in line.reasons:  # the line before is one of those above
                continue
            if (reason.kind, reason.name) == ("rule", "taking"):
                examples.append(_taken(reason, printer))
                continue
            phrase = _with_values(told or self._ground(line, reason), reason, printer)
            kept = since if reason.kind == "rule" and reason.name in _SENTENCES else grounds
            if _unlinked(phrase) not in map(_unlinked, kept):
                kept.append(phrase)
        parts = [say("by {grounds}", grounds=joined(grounds))] if grounds else []
        parts += [say("since {facts}", facts=all_of(since))] if since else []
        comma = separator("{claim}, {claim}")
        whole = joined([*parts, *examples], comma, comma)
        if examples and not parts:
            whole = say("by {taking}", taking=joined(examples))
        note = authored(quoted(line.note))
        return say("{reason}: {note}", reason=whole, note=note) if whole and note else whole or note

    def induction_variable(self, show: Line) -> Node | None:
        """If a clause's proof cites that clause, what must get smaller."""
        own = ("result", self.result.slug, show.name)
        citing = (line for line in self.result.steps for r in line.reasons if (r.kind, r.name, r.clause) == own)
        if not (show.name and show.sequent and any(self._is_in_proof_of(line, show) for line in citing)):
            return None
        declared: list[Node] = []
        for line in takewhile(lambda line: line is not show, self.result.lines):
            if line.kind == "separately":
                declared.clear()
            elif line.kind == "let" and line.note != "index":
                declared += line.names
        return show.sequent.first_natural(declared)

    def _is_in_proof_of(self, line: Line, show: Line) -> bool:
        openers = [each for each in self.result.lines if each.kind in ("show", "proof") and each.number <= line.number]
        return openers[-1].name == show.name

    def _ground(self, line: Line, reason: Reason) -> Phrase:
        if reason.kind == "rule":
            words, number = _(RULES[reason.name]), self.steps.get(line.number)
            under = [k for k in self.steps.values() if k.startswith(f"{number}.")] if reason.name == "logic" else []
            if under:  # they are above it in the file, and below it on the page
                return say("{steps} with {rule}", steps=_span(under), rule=words)
            return [Link([words], slug="copy-lemma") if reason.name == "copy" else words]
        if target := self.target(line, reason):
            if target.kind == "show" and self._is_in_proof_of(line, target):
                return [Link([_("the induction hypothesis")], self.clause_anchor(target))]
            return self.reference(target)

        if reason == UNSAID or reason.name.startswith(UNLABELLED):
            return [_("no reason" if reason == UNSAID else "hypothesis")]
        if reason.kind == "fact":  # a lemma that the checker supplied for an earlier line
            return [_("an earlier lemma")]
        label = authored(_in_a_sentence(self.title(reason.name)))
        if reason.clause and self.library is not None and reason.name in self.library.slugs:
            names = [show.name for show in self.library.result(reason.name).shows]
            if len(names) > 1 and reason.clause in names:
                label.append(f"\xa0({_letter(names.index(reason.clause))})")
        return [Link(label, f"clause-{reason.clause}" if reason.clause else "", reason.name)]


def _span(numbers: list[str]) -> Link:
    """As in "(3)–(5)"."""
    return Link(["–".join(f"({k})" for k in dict.fromkeys([numbers[0], numbers[-1]]))], step_anchor(numbers[0]))


def _unlinked(phrase: Phrase) -> Phrase:
    return [part for piece in phrase for part in (piece.label if isinstance(piece, Link) else [piece])]


def _in_a_sentence(title: str) -> str:
    """A title after "by": the chain rule, Gibbs' inequality, “Conditioning reduces entropy”."""
    first, said = title.partition(" ")[0], quoted(title)
    if first in ("The", "A", "An") and not re.search(r" (is|are|can|cannot|does|has|need|needs|never) |:", title):
        return said.replace(f"{first} ", f"{first.lower()} ", 1) if said == title else said
    return said if re.search("['’]s?$", first) else f"“{said}”"


def _letter(place: int) -> str:
    return chr(ord("a") + place % 26) * (place // 26 + 1)


def _taken(reason: Reason, printer: Printer) -> Phrase:
    """As in "taking M = 2 and this f"."""
    pairs = [_pair(name, value, printer) for name, value in reason.arguments]
    values: list[Phrase] = [[Maths(f"{old}{tex.AT_RELATION} = {new}")] for old, new in pairs if old != new]
    if same := [Maths(old) for old, new in pairs if old == new]:
        values.append(say("this {names}", names=joined([[name] for name in same])))
    return say("taking {values}", values=joined(values)) if values else [_("taking an example")]


def _with_values(ground: Phrase, reason: Reason, printer: Printer) -> Phrase:
    """The substitutions that change something, as in "(with q(x)/p(x) for t)"."""
    if reason.kind == "rule" and reason.name in ("mean_value", "copy"):
        first, second, *rest = (Maths(printer.source(argument[1])) for argument in reason.arguments)
        if reason.name == "mean_value":
            return say("{rule} for {f} between {a} and {b}", rule=ground, f=first, a=second, b=[*rest])
        if shapes.items(reason.arguments[1][1]):
            return say("{rule} for {X} given {Z}", rule=ground, X=first, Z=second)
        return say("{rule} for {X}", rule=ground, X=first)
    pairs = [_pair(name, value, printer) for name, value in reason.arguments]
    changes = [
        say("{value} for {name}", value=_("no variables") if new == "()" else Maths(new), name=Maths(old))
        for old, new in pairs
        if old != new
    ]
    listed = joined(changes, separator("{clause} and {clause}"), separator("{claim}, {claim}"))
    return say("{ground} (with {changes})", ground=ground, changes=listed) if changes else ground


def _pair(name: Node, value: Node, printer: Printer) -> tuple[str, str]:
    function = meaning(value)
    if name.op == "symbol" and function.op == "fun":
        indices = tuple(index for index in function.args[0].args if not shapes.is_outcome(index))
        body = function.args[1]
        # Its author wrote the index.
        sequence = value.name != "bare" and any(map(shapes.counts, indices)) and not shapes.is_set(body)
        if indices and (sequence or body.free.isdisjoint(indices) or not shapes.can_hide(indices, body)):
            head = tex.name(name.name) + tex.fenced(printer.listed(indices))
            if len(function.args[0].args) == len(name.args) - 1:
                head = printer.source(Node("app", (name, *function.args[0].args)))
            return head, printer.source(body)
        if indices:  # the cited result says where they run
            return printer.source(name), replace(printer, hidden=indices).source(body)
    return printer.source(name), printer.source(value)


def citable(reports: Sequence[Report], library: Library | None) -> Library | None:
    """The library, unless the reader's own file replaces one of its results, whose parts may then differ."""
    known = [] if library is None else [r.result for r in reports if r.result.slug in library.slugs]
    return library if library and all(result == library.result(result.slug) for result in known) else None


def titles(reports: Sequence[Report], library: Library | None) -> Callable[[str], str]:
    """The library's title for a result, unless the reader's own file states another by that name."""
    own = {report.result.slug: report.result for report in reports}

    def title(slug: str) -> str:
        if library is not None and slug in library.slugs and (slug not in own or own[slug] == library.result(slug)):
            return library.title(slug)
        return re.sub("[-_]", " ", slug[:1].upper() + slug[1:])

    return title
