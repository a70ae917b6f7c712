"""From the lines of a file to its results: keep track of scopes, chains and what each line asserts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from reference_impl.proofs.document import RULES, UNSAID, WEAKER, YIELDING, Line, NotationError, Reason, Result, Sequent
from reference_impl.proofs.instances import is_random_symbol
from reference_impl.proofs.notation import (
    blocks,
    declarations,
    doubtful_indices,
    doubtful_lines,
    doubtful_lists,
    doubtful_names,
    doubtful_numbers,
    margins,
    templates,
)
from reference_impl.proofs.notation.citations import Citable, Shelf
from reference_impl.proofs.notation.claims import RELATIONS
from reference_impl.proofs.notation.formulas import Formulas
from reference_impl.proofs.notation.frames import Frame, in_range, later_abbreviations, refuse_open_case
from reference_impl.proofs.notation.names import resolve
from reference_impl.proofs.notation.reasons import read_reason
from reference_impl.proofs.notation.scope import Definition, Raw, Scope, fail
from reference_impl.proofs.notation.syntax import deep_recursion, logical_lines, parse
from reference_impl.proofs.tree import REAL, TRUE, Node, closure, form, node

STATEMENT_WORDS = {
    "let",
    "assume",
    "show",
    "separately",
    "proof",
    "theorem",
    "lemma",
    "counter-example",
    "definition",
    "fact",
}


class FileReader:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.results: list[Result] = []
        self.definitions: dict[str, Definition] = {}  # those that the file shares
        self.offered: dict[str, Definition] = {}  # all under a `definition` header, even if they cannot be shared
        self.unshared: set[str] = set()  # the names whose last definition in the file is not shared
        self.borrowed: set[str] = set()  # the names that this result has taken from another
        self.from_site: set[str] = set()  # the names that any result of the file has taken from the site
        self.frames: list[Frame] = []
        self.shows: dict[str, Frame] = {}  # what was in view at each clause
        self.sections: dict[str, Frame] = {}  # the statement that each clause is part of, which may go on after it
        self.last: Node | None = None  # the last term of the open chain
        self.chain = ""
        self.is_premise = False  # whether later clauses will have this line
        self.place, self.folded = (0, 0), False
        self.unshown: dict[tuple[str, int], Node] = {}  # the arguments that a template leaves out

    @deep_recursion()
    def read(self, text: str) -> list[Result]:
        marked = logical_lines(text)
        doubtful_lines.opening_lines(text)
        lines = [(number, block, line.removeprefix("|").strip()) for number, block, line in marked]
        for place, (number, block, line) in enumerate(lines):
            self.place, self.folded = (number, block), marked[place][2].startswith("|")
            try:
                raw = parse(line)
                if raw.data != "header" and not self.results:
                    self._header("theorem", "untitled")
                if raw.data == "define" and _is_more_statement(lines, place):
                    self._in_statement()
                if raw.data == "start":
                    doubtful_lines.keyword_as_label(raw.children[0])
                self.is_premise = raw.data == "assume" or (raw.data == "define" and len(self.frames) < 2)
                self.last = self.last if raw.data == "step" else None
                getattr(self, f"_{raw.data}")(*raw.children)
                self._check_folding(raw.data)
                doubtful_lines.stray_term(self.results[-1], lines, place)
            except RecursionError:
                raise NotationError("this line is nested too deeply", number) from None
            except NotationError as error:
                raise (error if error.line else NotationError(error.message, number, error.column, line)) from None
        doubtful_lines.idle_hypothesis(self.results)
        margins.refuse_misleading(text, self.results)
        return self.results

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    def _add(self, kind: str, **fields: Any) -> None:
        depth = max(len(self.frames) - 2, 0)
        self.results[-1].lines.append(Line(kind, *self.place, depth=depth, folded=self.folded, **fields))

    def _check_folding(self, kind: str) -> None:
        """What stays in view must make sense without what is folded away."""
        lines = self.results[-1].lines
        if self.folded and (len(self.frames) < 2 or kind in ("show", "proof")):
            raise NotationError("only the lines of a proof can be folded")
        if kind == "step" and lines[-2].folded != self.folded:
            raise NotationError("a chain is folded whole or not at all")
        if kind in ("fix", "suppose", "case"):
            self.frame.folded = self.folded
        if not self.folded and kind != "end" and any(frame.folded for frame in self.frames):
            raise NotationError("this line is inside a folded scope; fold it too, or `end` the scope first")

    def _reader(self) -> Formulas:
        self.frame.scope.hypotheses = self.frame.hypotheses
        return Formulas(self.frame.scope, self._resolve, self._note_use, stated=len(self.frames) < 2)

    def _resolve(self, reader: Formulas, raw: Raw) -> Node:
        name, tree = str(raw.children[0]), resolve(reader, raw)
        doubtful_names.passed_over(reader.scope, raw.children[0], tree, self.frame.given, self.offered)
        if self.is_premise and name.islower() and not (name in reader.scope.names or reader.scope.index_domain(name)):
            self.frame.scope.presumed |= {name}
        return tree

    def _note_use(self, reader: Formulas, definition: Definition, values: Sequence[Node] = ()) -> None:
        result = self.results[-1]
        templates.refuse_imitation(reader, definition)
        if definition.name in self.offered:
            reader.scope.refuse_lookalike(definition.name, definition)
        templates.note_use(result, definition, values, self.unshown)
        result.cites |= {definition.page} - {"", result.slug}

    def _claim(self, raw: Raw) -> Node:
        claim = self._reader().claim(raw)
        doubtful_lists.listed_range(self.frame.scope.unbound(claim), raw, claim)
        return self._reader().closed(claim)

    def _hypothesis(self, raw: Raw) -> Node:
        claim = self._claim(raw)
        doubtful_indices.free_indices(self.frame.scope, raw, claim)
        return claim

    def _label(self, label: Raw, claim: Node) -> str:
        if label is None:
            return ""
        name = label.children[0]
        if (name in RULES and name not in YIELDING) or name in WEAKER:
            fail(name, f"{name} is the name of a rule; choose another")
        if name in self.frame.facts:
            fail(name, f"another line is already named {name}")
        self.frame.facts[str(name)] = claim
        return str(name)

    def _inference(self, kind: str, label: Raw, formula: Node, claim: Node, raw: Raw, **fields: Any) -> None:
        """Add a line that asserts `claim` for the reasons in `raw`."""
        result, reasons, note = self.results[-1], [], ""
        citable = Citable(self.shelf, self.results, self.frame.facts)
        if raw is None and kind != "show" and not fields.get("more"):
            reasons = [UNSAID]
        if raw is not None:
            *written, words = raw.children
            note = words[1:-1] if words else ""
            for each in written:
                doubtful_names.unfounded_reason(self.frame.scope, each, claim, self.frame.hypotheses)
            written = [plain for each in written for plain in citable.spelt_out(each, claim, stated=kind == "show")]
            reasons = [
                read_reason(self._reader(), each, claim, self.frame.facts, result, citable.find) for each in written
            ]
        reasons += fields.pop("more", [])
        result.cites |= {reason.name for reason in reasons if reason.kind == "result"} - {result.slug}
        if Reason("rule", "definition") in reasons:
            result.cites |= citable.pages_defining(claim, reasons) - {result.slug}
        name = str(label.children[0]) if label and kind == "show" else self._label(label, fields.pop("fact", claim))
        sequent = Sequent(self.frame.hypotheses, claim)
        self._add(kind, name=name, formula=formula, reasons=tuple(reasons), note=note, sequent=sequent, **fields)

    def _in_statement(self) -> None:
        del self.frames[1:]

    def _in_proof(self) -> None:
        if len(self.frames) < 2:
            raise NotationError("this line belongs in a proof: put it after a `show`, or after `proof name`")

    def _shared(self, name: str) -> Definition | None:
        found = self.definitions.get(name) or self.shelf.definition(name)
        if found and name in self.unshared:
            raise NotationError(
                f"the {name} above does not reach here, and this would be the {name} of {found.page}; define "
                "it again, share it under a `definition` header with all its names as parameters, or rename it"
            )
        if found and found.page != self.results[-1].slug:
            self.borrowed.add(name)
            self.from_site |= {name} - self.definitions.keys()
        return found

    def _header(self, kind: str, slug: Raw) -> None:
        self.unshown, self.borrowed = {}, set()
        if any(result.slug == slug for result in self.results):
            fail(slug, f"this file already has a result named {slug}")
        self.results.append(Result(str(slug), "theorem" if kind == "lemma" else str(kind), self.place[0]))
        self.frames, self.shows = [Frame("statement", Scope(self._shared))], {}

    def _separately(self) -> None:
        self.unshown = {}
        self.frames = [Frame("statement", Scope(self._shared))]
        self._add("separately")

    def _let(self, *parts: Raw) -> None:
        self._in_statement()
        if parts[-1].data == "type" and parts[-1].children[-1]:
            doubtful_names.definition_as_alphabet(self.frame.scope, parts[-1].children[-1], self.offered)
        names, table, note = declarations.let(self._reader(), list(parts[:-1]), parts[-1])
        signatures = self.frame.scope.signatures
        self.results[-1].signatures.update((name, signatures[name]) for name in names if signatures.get(name, [0])[0])
        self.frame.given.update(name.name for name in names if note != "index")
        self.unshared.update(name.name for name in names if name.op == "symbol")
        self._add("let", names=names, formula=table, note=note)

    def _define(self, head: Raw, template: Raw, written: Raw) -> None:
        result = self.results[-1]
        definition = declarations.define(
            replace(self._reader(), sharing=result.kind == "definition"), head, template, written
        )
        if definition.name in self.borrowed or (result.kind == "definition" and definition.name in self.from_site):
            fail(head, f"a line above already uses a shared {definition.name}; define yours first, or rename it")
        if self.is_premise:
            doubtful_names.used_early(self.frame.scope, head.children[0])
        self._note_use(self._reader(), definition)
        self.frame.given.add(definition.name)
        self.unshared.add(definition.name)
        if result.kind == "definition":
            self.offered[definition.name] = definition
            if shared := declarations.shared(definition, result.slug):
                self.definitions[definition.name] = shared
                self.unshared.remove(definition.name)
        shown = form(f"defined:{definition.name}", definition.body, *definition.parameters)
        self._add("define", formula=shown, names=definition.parameters, note=definition.template)

    def _assume(self, label: Raw, raw: Raw) -> None:
        self._in_statement()
        claim = self._hypothesis(raw)
        doubtful_lists.beside_empty_range(self.frame.scope, raw, claim)
        self._add("assume", name=self._label(label, claim), formula=claim)
        self.frame.hypotheses += (claim,)

    def _show(self, label: Raw, raw: Raw, reasons: Raw) -> None:
        self._in_statement()
        if label is not None and label.children[0] in self.shows:
            fail(label, f"the name {label.children[0]} is already in use")
        claim = self._claim(raw)
        doubtful_lists.trailing_condition(raw, claim)
        doubtful_indices.clause(self.frame.scope, raw, claim)
        doubtful_lists.beside_empty_range(self.frame.scope, raw, claim)
        doubtful_numbers.clause(self.frame.scope, (*self.frame.hypotheses, claim))
        self._inference("show", label, claim, claim, reasons)
        name = self.results[-1].lines[-1].name
        self.shows[name], self.sections[name] = replace(self.frame.inner("proof"), clause=claim), self.frame
        self.frames.append(self.shows[name].inner("proof"))

    def _proof(self, name: Raw) -> None:
        if name not in self.shows:
            fail(name, f"no `show` above is named {name}")
        self.frames[1:] = [self.shows[name].inner("proof")]
        later = later_abbreviations(self.sections[name].scope, self.frame.scope)
        self.frame.scope.shared = lambda name: later.get(name) or self._shared(name)
        self._add("proof", name=str(name))

    def _new_names(self, binders: Raw) -> tuple[Node, ...]:
        if binders.children[-1].data == "random_binder" and self.frame.kind == "proof":
            return tuple(map(self._new_random, binders.children))
        variables = self._reader().binders(binders, functions=True)
        for phrase, variable in zip(binders.children, variables, strict=True):
            for index in self.frame.scope.unbound(variable.args[0]):
                fail(phrase, f"the range of {variable.name} depends on {index.name}, which is not fixed")
            declarations.claim_name(self.frame.scope, phrase.children[0], variable)
        return tuple(variables)

    def _new_random(self, phrase: Raw) -> Node:
        token, written = phrase.children[0], phrase.children[-1]
        if phrase.data != "random_binder" and any(phrase.children[1:]):
            fail(phrase, "obtain random variables and numbers on separate lines")
        return declarations.declare_random(self.frame.scope, token, self._reader().domain(written) if written else REAL)

    def _fix(self, binders: Raw) -> None:
        self._in_proof()
        self.frames.append(self.frame.inner("fix"))
        self.frame.fixed = self._new_names(binders)
        self.frame.scope.unmoved = self.frame.scope.unmoved_by(*self.frame.fixed)
        self.frame.hypotheses += in_range(self.frame.fixed)
        self._open("fix", names=self.frame.fixed)

    def _open(self, kind: str, **fields: Any) -> None:
        self._add(kind, **fields)
        lines = self.results[-1].lines
        lines[-1] = replace(lines[-1], depth=lines[-1].depth - 1)

    def _suppose(self, label: Raw, raw: Raw, kind: str = "suppose") -> None:
        self._in_proof()
        claim = self._hypothesis(raw)
        fixed = [name for frame in self.frames for name in frame.fixed]
        of_one_outcome = kind == "case" or doubtful_lines.seems_of_one_outcome(claim, self.frame.clause, fixed)
        doubtful_lines.free_in_supposition(raw, claim, of_one_outcome=of_one_outcome)
        self.frames.append(self.frame.inner(kind))
        self.frame.hypotheses += (claim,)
        self._open(kind, name=self._label(label, claim), formula=claim)

    def _case(self, label: Raw, raw: Raw) -> None:
        if self.frame.kind == "case":
            self._close()
        self._suppose(label, raw, "case")
        refuse_open_case(self.frames)

    def _close(self) -> None:
        closed = self.frames.pop()
        for name, claim in closed.facts.items():
            if name not in self.frame.facts and (
                closed.kind == "fix" or claim != closed.hypotheses[len(self.frame.hypotheses)]
            ):
                self.frame.facts[name] = closure("all", closed.fixed, claim)

    def _end(self) -> None:
        if len(self.frames) < 3:
            raise NotationError("there is no `fix`, `suppose` or `case` to end")
        self._close()
        self._add("end")

    def _obtain(self, label: Raw, binders: Raw, raw: Raw, reasons: Raw) -> None:
        self._in_proof()
        outer = self.frame.scope.inner()
        names = self._new_names(binders)
        claim, inner = self._claim(raw), self.frame.scope
        self.frame.scope = outer  # the reasons cannot speak of what is yet to be found
        self._inference(
            "obtain",
            label,
            claim,
            closure("exists", [name for name in names if not is_random_symbol(name)], claim),
            reasons,
            names=names,
            fact=claim,
        )
        self.frame.scope = inner
        self.frame.given.update(name.name for name in names)
        self.frame.hypotheses += (*in_range(names), claim)

    def _have(self, label: Raw, raw: Raw, reasons: Raw, *more: Reason) -> None:
        self._in_proof()
        claim = self._claim(raw)
        self._inference("have", label, claim, claim, reasons, more=list(more))

    def _hence(self, label: Raw, raw: Raw, reasons: Raw) -> None:
        self._have(label, raw, reasons, Reason("fact", ""))

    def _start(self, label: Raw, raw: Raw, reasons: Raw) -> None:
        self._in_proof()
        has_step = raw.data == "comparison" and len(raw.children) == 3 and raw.children[1] != "!="
        if not has_step and (reasons is not None or raw.data == "comparison"):
            return self._have(label, raw, reasons)
        self.last = self._term(raw.children[0] if has_step else raw)
        self.chain = self._label(label, TRUE)
        self._add("start", name=self.chain, formula=self.last)
        return self._step(raw.children[1], raw.children[2], reasons) if has_step else None

    def _term(self, raw: Raw) -> Node:
        term = blocks.value(self._reader(), raw)
        if self._reader().name_bare_indices([], [term])[0]:
            fail(raw, "a chain compares numbers; give this function its index, as in p(x)")
        return term

    def _step(self, sign: Raw, raw: Raw, reasons: Raw) -> None:
        if self.last is None or sign == "!=":
            fail(
                sign,
                "a chain cannot use !=" if self.last else "a step needs the first term of its chain on the line before",
            )
        formula = node(RELATIONS[sign], self.last, self._term(raw))
        if any(kinds := [blocks.is_map(side) for side in formula.args]) and not (all(kinds) and sign == "="):
            fail(sign, "a block or a word can only be equal to another")
        claim = self._reader().closed(formula)
        self.frame.facts.pop(self.chain, None)  # a chain cannot be its own reason
        self._inference("step", None, formula, claim, reasons)
        self.last = formula.args[1]
        if self.chain:
            self.frame.facts[self.chain] = claim


def _is_more_statement(lines: list[tuple[int, int, str]], place: int) -> bool:
    """A `define` belongs with whatever follows it: the statement, or the proof."""
    words = (re.split(r"[^\w-]", lines[later][2])[0] for later in range(place, len(lines)))
    return next((word for word in words if word != "define"), "show") in STATEMENT_WORDS
