"""A checked result as sentences and displayed lines, ready to be set as HTML or LaTeX."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from reference_impl.proofs import continua
from reference_impl.proofs.document import Line, Report
from reference_impl.proofs.printers import definitions, headings, shapes, tex
from reference_impl.proofs.printers.constructs import called
from reference_impl.proofs.printers.folding import Entry, outline
from reference_impl.proofs.printers.introductions import Declarations
from reference_impl.proofs.printers.items import Item
from reference_impl.proofs.printers.justifications import References
from reference_impl.proofs.printers.language import N_, _
from reference_impl.proofs.printers.latex import RELATIONS, Printer
from reference_impl.proofs.printers.marks import evidence
from reference_impl.proofs.printers.phrases import Maths, Phrase, capitalised, counted, joined, opens_as, say, separator
from reference_impl.proofs.printers.scopes import indents
from reference_impl.proofs.printers.supplied import supplied
from reference_impl.proofs.tree import Node, leading_indices, meaning

if TYPE_CHECKING:
    from reference_impl.proofs.library import Library

INLINE_WIDTH = 16  # ems; a longer formula gets a line of its own
_FURTHER = N_("suppose also that"), N_("assume further that"), N_("in addition, suppose that")  # for later hypotheses


def layout(report: Report, title: Callable[[str], str], library: Library | None = None) -> list[Item]:
    """With the library, a cited clause is given its letter."""
    references = References(report.result, title, library)
    for line in report.result.steps:
        references.note_help(line, report.verdicts[line.number].helped if line.number in report.verdicts else ())
    return _Layout(report, references).items


class _Layout:
    def __init__(self, report: Report, references: References) -> None:
        self.report, self.result = report, report.result
        self.references = references
        self.display = Printer.of(self.result)
        self.inline = self.display.flat
        self.declarations = Declarations(self.inline)
        self.stated = {line.number for line in shapes.stated_lines(self.result)}
        self.items: list[Item] = []
        self.heading = headings.first(self.result)
        self.lemma_starts = headings.lemma_starts(self.result, references)
        self.opening = ""  # a word that the next sentence starts with
        self.supposed = 0  # how many sentences of hypotheses the statement has so far
        self.integrable = False  # whether it has said that its integrals converge
        self.clause: Line | None = None  # the last one stated, or the one being proved
        self.proof: list[Line] = []
        self.indents = indents(self.result.lines)
        self.base = 0  # the indent of the fold that is being set
        self.lemmas: set[Node] = set()  # those that the checker has supplied so far in this proof
        entries = outline(self.result)
        self.folded = {line.number for entry in entries for line in entry.folded}
        self.run_starts = {run[0].number for entry in entries for run in entry.runs}
        for is_plain, group in groupby(entries, key=lambda entry: bool(entry.line and not entry.number)):
            if is_plain:
                self._set([entry.line for entry in group if entry.line])
            for entry in () if is_plain else group:
                self._set_with_details(entry)
        self._finish_proof()

    def _set(self, lines: Sequence[Line]) -> None:
        for run in self._sentences(lines):
            self._enter(run[0])
            if run[0].kind in ("assume", "show"):  # no `let` may have come before
                self._proviso(run[0])
            getattr(self, "_" + run[0].kind)(*run)
            if run[0].number in self.folded and run[0].reasons:
                self.items += self._supplied(run[0])

    def _sentences(self, lines: Sequence[Line]) -> Iterator[list[Line]]:
        """The lines, with those that share a sentence together."""
        run: list[Line] = []
        for line in lines:
            if run and not (
                _run_together(run[0], line) and (line.number in self.stated) == (run[0].number in self.stated)
            ):
                yield run
                run = []
            run.append(line)
        yield from [run] if run else []

    def _set_with_details(self, entry: Entry) -> None:
        if entry.line:
            self._set([entry.line])
        else:
            self._enter(entry.folded[0])
            self._add("fold", replace(entry.folded[0], reasons=()), []).number = entry.number
            self.items[-1].problem = ""
        main, host = self.items, self.items[-1]
        for run in entry.runs:
            self.items, self.base = [], self.indents[run[0].number]
            self._set(run)
            host.details += self.items
        self.items, self.base = main, 0
        host.details += self._supplied(entry.line) if entry.line else []

    def _supplied(self, line: Line) -> list[Item]:
        verdict = self.report.verdicts.get(line.number) if line.sequent else None
        items = supplied(line, verdict.helped, self.references, self.display, self.lemmas) if verdict else []
        depth = self._depth(line) + 1 if line.number in self.folded else 0
        return [replace(item, depth=depth) for item in items]

    def _enter(self, line: Line) -> None:
        if line.number in self.stated or line.kind == "proof":
            self._finish_proof()
        if line.number in self.lemma_starts:
            self.heading, self.opening = _("Lemma."), self.opening or _("in the same setting, ")
        if line.number in self.stated or (line.kind == "define" and self._before_named_proof(line)):
            return
        if line.kind == "proof":
            self.clause = next((show for show in self.result.shows if show.name == line.name), self.clause)
        if not self.proof:
            label = self.references.clauses[self.clause.number] if self.clause else ""
            is_resumed = bool(
                label
                and self.clause
                and self.clause.block == self.result.shows[0].block
                and line.number > min(self.lemma_starts or [line.number])
            )
            words = N_("Proof of the theorem, part {letter}." if is_resumed else "Proof of {letter}.")
            self.heading = _(words, letter=label) if label else _("Proof.")
            if self.clause and (n := self.references.induction_variable(self.clause)):
                self._say(line, say("by strong induction on {n}.", n=Maths(tex.name(n.name))), leading=True)
        self.proof.append(line)

    def _before_named_proof(self, line: Line) -> bool:
        later = (other for other in self.result.lines if other.number > line.number)
        return next((other.kind for other in later if other.kind != "define"), "") == "proof"

    def _finish_proof(self) -> None:
        lines, self.proof = self.proof + ([self.clause] if self.clause and self.proof else []), []
        problems = self.report.problems
        self.lemmas.clear()
        rests_on_failure = self.report.evidence == "failed" and not problems
        if lines and self.items and not rests_on_failure and not any(line.number in problems for line in lines):
            self.items.append(Item("end", self.items[-1].line, []))

    def _add(self, kind: str, line: Line, body: Phrase, label: str = "", anchor: str = "") -> Item:
        if self.heading and kind != "sentence":
            self._add("sentence", line, []).problem = ""
        item = Item(kind, line, body, line.number in self.stated, self.heading, label, anchor, depth=self._depth(line))
        item.problem, self.heading = self.report.problems.get(line.number, ""), ""
        if line.reasons and kind != "sentence":
            item.number, before = self.references.steps[line.number], self._out_of_sight(line)
            item.reason = self.references.why(
                line, self.inline, {"": self.references.reference(before)} if before else {}
            )
            item.mark, item.checked = evidence(self.report, line)
        self.items.append(item)
        return item

    def _depth(self, line: Line) -> int:
        return max(self.indents[line.number] - self.base, 0)

    def _out_of_sight(self, line: Line) -> Line | None:
        """The line that `hence` refers to, if a fold has parted the two."""
        before = self.references.line_before(line) if _is_hence(line) else None
        is_parted = line.number in self.run_starts or (
            before and before.number in self.folded and line.number not in self.folded
        )
        return before if is_parted else None

    def _open_sentence(self, line: Line) -> Item | None:
        """The paragraph that words of this line may be added to."""
        last = self.items[-1] if self.items else None
        if last is None or self.heading or last.kind != "sentence" or last.problem or last.label:
            return None
        place = (last.line.block, last.depth, last.stated)
        return last if place == (line.block, self._depth(line), line.number in self.stated) else None

    def _say(self, line: Line, words: Phrase, *, leading: bool = False) -> None:
        """A sentence; if it is `leading` to a displayed line, that line will show any failure."""
        words, self.opening = capitalised([self.opening, *words] if self.opening else words), ""
        item = self._open_sentence(line)
        if item is None:
            item = self._add("sentence", line, words)
        else:
            item.body += [" ", *words] if item.body else words
        item.problem = "" if leading else self.report.problems.get(line.number, "")

    def _let(self, *lines: Line) -> None:
        line = lines[0]
        if line.formula is not None:
            return self._table(line, line.formula)
        names = tuple(name for each in lines if each.note != "index" for name in each.names)
        clauses = self.declarations.clauses(names)
        clauses += self.declarations.spaces_of(name for each in lines if each.note == "index" for name in each.names)
        most = 2 if len(clauses) == 4 else 3  # to a sentence
        for start in range(0, len(clauses), most):
            last, between = separator("{clause}, and let {clause}"), separator("{clause}, let {clause}")
            self._say(line, say("let {clauses}.", clauses=joined(clauses[start : start + most], last, between)))
        self._proviso(line)
        for each in lines[1:] if clauses else lines:
            if each.number in self.report.problems:
                self._add("sentence", each, [])

    def _proviso(self, line: Line) -> None:
        later = (each for each in self.report.result.lines if each.number >= line.number)
        section = takewhile(lambda each: each.kind != "separately", later)
        if not self.integrable and any(map(continua.assumes_convergence, section)):
            self._say(line, [_(shapes.CONVERGENCE)])
            self.integrable = True

    def _table(self, line: Line, table: Node) -> None:
        names: list[Phrase] = [[Maths(self.inline.source(name))] for name in line.names]
        words = N_("let {names} have this joint law." if len(names) > 1 else "let {names} have this law.")
        self._say(line, say(words, names=joined(names)), leading=True)
        rows: list[list[Phrase]] = [[[Maths(self.inline.source(v))] for v in row.args] for row in table.args]
        self._add("table", line, []).rows = [[*names, [_("probability")]], *rows]

    def _define(self, *lines: Line) -> None:
        """Abbreviations that need no words of their own share a sentence."""
        for words, run in groupby(lines, lambda line: definitions.opening(line, self.result, self.inline)):
            self._introduce(words, [(line, definitions.claim(line)) for line in run])

    def _is_short(self, claim: Node) -> bool:
        widths = [tex.width(piece.source) for piece in self.inline.claim(claim) if isinstance(piece, Maths)]
        parts = {part.op for part in shapes.visible(claim)}
        tall = not parts.isdisjoint(("sum", "prod", "sup", "inf"))
        return "cases" not in parts and max(widths, default=0) <= (INLINE_WIDTH * 0.7 if tall else INLINE_WIDTH)

    def _introduce(self, words: Phrase, claims: list[tuple[Line, Node]]) -> None:
        """Words and then claims: in the sentence if they are short, otherwise displayed."""
        first, last = claims[0][0], claims[-1][0]
        if all(self._is_short(claim) and line.number not in self.report.problems for line, claim in claims):
            said = [self.inline.claim(each[1]) for each in claims]  # several are always definitions
            listed = joined(said, separator("{definition} and {definition}"), separator("{claim}, {claim}"))
            return self._say(first, _sentence(words, listed))
        self._say(first, words, leading=True)
        for line, claim in claims:
            self._add("claim", line, [*self.display.claim(claim), _("." if line is last else ",")])

    def _assume(self, *lines: Line) -> None:
        words: Phrase = [_(_FURTHER[(self.supposed - 1) % len(_FURTHER)] if self.supposed else "suppose that")]
        first, tags, anchors = lines[0], self.references.tags, self.references.anchors
        assert first.formula is not None
        is_tagged = first.number in self.references.cited or self.references.several
        claim: Phrase = [*self.inline.claim(first.formula), f"\xa0{tags[first.number]}" * is_tagged + _(".")]
        if len(lines) == 1 and self._bounds_last_number(first):
            self.items[-1].body[-1:] = say(" with {bound}", bound=claim)
            return self._anchor(anchors[first.number] * is_tagged)
        self.supposed += 1
        if len(lines) == 1 and not is_tagged:
            return self._introduce(words, [(first, first.formula)])
        if len(lines) == 1 and self._is_short(first.formula):
            self._say(first, say("{suppose} {claims}", suppose=words, claims=claim))
            return self._anchor(anchors[first.number])
        self._say(first, words, leading=True)
        for line in lines:
            claim = [*self._claim(line), _("." if line is lines[-1] else ";")]
            self._add("claim", line, claim, tags[line.number], anchors[line.number])

    def _bounds_last_number(self, line: Line) -> bool:
        """Whether a hypothesis can end the sentence before it, as in "Let r be an integer with r ≥ 2"."""
        before, claim = self.result.lines[self.result.lines.index(line) - 1], line.formula
        if before.kind != "let" or before.note or claim is None or line.number in self.report.problems:
            return False
        number = before.names[-1]
        links = claim.args[1:] if claim.name == "chain" else [claim]
        is_bound = all(link.op in RELATIONS for link in links) and claim.free == {number} and number in links[0].args
        is_bound &= number.args[0].op != "real" or len(links) > 1  # one bound on a real number is the hypothesis proper
        is_plain = number.op == "var" and not number.args[0].args and not shapes.declares_continuum(before)
        item = self._open_sentence(line)
        is_open = item is not None and item.body[-1:] == [_(".")]  # and no sentence on convergence has followed
        return is_bound and is_plain and is_open and self._is_short(claim)

    def _anchor(self, anchor: str) -> None:
        item = self.items[-1]
        item.more_anchors += [anchor] if item.anchor and anchor else []
        item.anchor = item.anchor or anchor

    def _claim(self, line: Line) -> Phrase:
        assert line.formula is not None
        return self.display.claim(line.formula)

    def _show(self, line: Line) -> None:
        last = self.items[-1] if self.items else None
        if self.opening:
            self._say(line, [], leading=True)
        elif last and last.stated and last.line.kind != "show":
            self._then(line)
        self.clause, self.opening = line, ""
        label = self.references.clauses[line.number]
        self._add("claim", line, [*self._claim(line), _(".")], label, self.references.clause_anchor(line))

    def _then(self, line: Line) -> None:
        """Some languages run the hypotheses and the conclusion into one sentence."""
        item = self._open_sentence(line)
        if item and item.body and isinstance(end := item.body[-1], str) and end.endswith(_(".")):
            item.body[-1] = end.removesuffix(_(".")) + separator("{hypotheses}. Then{conclusion}")
        else:
            self._say(line, [_("then")], leading=True)

    def _separately(self, line: Line) -> None:
        self.opening, self.supposed, self.integrable = _("separately, ") * (not self.heading), 0, False
        self.declarations.met.clear()

    def _proof(self, line: Line) -> None:
        if line.number in self.report.problems:
            self._add("sentence", line, [])

    _end = _proof

    def _fix(self, line: Line) -> None:
        self._say(line, say("fix any {things}.", things=self.inline.variables(line.names, plural=False)))

    def _suppose(self, line: Line) -> None:
        assert line.formula is not None
        if line.number not in self.references.tags:
            return self._introduce([_("suppose that")], [(line, line.formula)])
        tag, anchor = self.references.tags[line.number], self.references.anchors[line.number]
        self._add(
            "sentence", line, capitalised(_sentence([_("suppose that")], self.inline.claim(line.formula))), tag, anchor
        )

    def _case(self, line: Line) -> None:
        assert line.formula is not None
        body = [*self.inline.claim(line.formula), _(".")]
        case = _("Case {number}:", number=self.references.tags[line.number])
        self.heading = f"{self.heading} {case}".strip()
        self._add("sentence", line, body, anchor=self.references.anchors[line.number])

    def _have(self, line: Line) -> None:
        hence = _is_hence(line) and not self._out_of_sight(line)
        last = self.items[-1] if self.items else None
        words = N_("Then {claim}" if last and last.line.kind in ("suppose", "case") else "Hence {claim}")
        words = N_("So {claim}") if last and opens_as(last.body, "Hence {claim}") else words
        self._add("claim", line, say(words, claim=self._claim(line)) if hence else capitalised(self._claim(line)))

    def _obtain(self, line: Line) -> None:
        words = N_("Choose {things} such that {claim}")
        if shapes.is_random(line.names[0]):
            noun = counted(_("random variable"), len(line.names) > 1)
            names = called(noun, joined([self._drawn(name) for name in line.names]))
        elif any(name.op == "symbol" for name in line.names):
            names = self.inline.some(line.names)
        else:
            words, names = N_("Choose some {things} such that {claim}"), self.inline.variables(line.names, plural=False)
        self._add("claim", line, say(words, things=names, claim=self._claim(line)))

    def _drawn(self, variable: Node) -> Phrase:
        name, values = Maths(tex.name(variable.name)), variable.args[0]
        return (
            [name] if values.op == "real" else say("{X} in {values}", X=name, values=Maths(self.inline.domain(values)))
        )

    def _start(self, line: Line) -> None:
        assert line.formula is not None
        later = self.result.lines[self.result.lines.index(line) + 1 :]
        claims = [step.sequent.claim for step in takewhile(lambda step: step.kind == "step", later) if step.sequent]
        indices = dict.fromkeys(index for claim in claims for index in leading_indices(claim))
        unsaid = (i for i in indices if i.args[0].op != "alphabet" or not shapes.runs_by_default(i))
        if ranged := tuple(i for i in unsaid if not shapes.is_outcome(i)):
            self._say(line, [*self.inline.ranges(ranged), _(",")], leading=True)
        self._add("start", line, [self.display.maths(self.display.source(line.formula))])

    def _step(self, line: Line) -> None:
        assert line.formula is not None
        comparison = meaning(line.formula)
        right = self.display.maths(self.display.source(comparison.args[1]))
        self._add("step", line, [right], RELATIONS[comparison.op])


def _sentence(words: Phrase, claims: Phrase) -> Phrase:
    return [*say("{suppose} {claims}", suppose=words, claims=claims), _(".")]


def _is_hence(line: Line) -> bool:
    return any(reason.kind == "fact" and not reason.name for reason in line.reasons)


def _run_together(first: Line, other: Line) -> bool:
    plain_lets = first.kind == "let" and first.formula is None and other.formula is None
    return (first.kind, first.block) == (other.kind, other.block) and (plain_lets or first.kind in ("assume", "define"))
