"""What the checker says of each page, and each proof fence as HTML."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from reference_impl.proofs.document import Line, NotationError, Report, Result
from reference_impl.proofs.evidence import of_first_box
from reference_impl.proofs.printers.items import Item, unfolded
from reference_impl.proofs.printers.phrases import Phrase
from scripts.pages import cache
from scripts.pages.cache import cached, cached_in_parallel, digest
from scripts.pages.contents import Contents, Source
from scripts.pages.outputs.prose_latex import placeholder
from scripts.pages.problems import Problem
from scripts.pages.progress import Progress
from scripts.pages.results.keys import Keys
from scripts.pages.results.record import Version, version_of

Wording = tuple[str, Phrase]  # a line's label and body, as its proof prints them


@dataclass
class Proof:
    """The proof fences of one page. Only a result's page has the fields after `problems`."""

    key: str  # changes whenever the proof does, or a statement that it rests on
    blocks: dict[int, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    kind: str = ""
    cites: list[str] = field(default_factory=list)
    steps: dict[str, int] = field(default_factory=dict)
    evidence: str = "failed"  # of the first box
    outside: list[str] = field(default_factory=list)  # the facts that the first box takes as given
    first_box: str = ""  # in the notation
    version: Version = field(default=Version(""))
    statement_html: str = ""
    wordings: list[Wording] = field(default_factory=list)  # one for each line
    latex: str = ""  # with placeholders for the prose
    borrowed: dict[str, list[str]] = field(default_factory=dict)  # the names that it uses, by their defining page


class Proofs:
    """Asks the checker only about proofs that are not in the cache."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.keys = Keys(contents)
        self.library = self.keys.library
        self._slugs = set(self.library.slugs)
        self._reports: dict[str, Report] = {}

    def of(self, pages: list[Source]) -> dict[str, Proof]:
        """The proof of each page that has one, by the page's name."""
        read = Progress("Reading proofs").over(pages)
        keyed = {self.keys.of_page(page): page for page in read if page.is_result or self.keys.fences(page).lines}
        jobs = {key: partial(self._proof, page, key) for key, page in keyed.items()}
        new = [page.stem for key, page in keyed.items() if page.is_result and not cache.holds(key, jobs[key])]
        with suppress(NotationError):  # a clause that a page cites may have gone; `_proof` reports that
            self._check([slug for slug in new if self.keys.cites(slug) is not None])
        made = cached_in_parallel(jobs, Progress("Setting proofs"))
        return {page.name: self._placed(page, proof) for page, proof in zip(keyed.values(), made, strict=True)}

    def _placed(self, page: Source, proof: Proof) -> Proof:
        """A problem also depends on where the prose has moved its line, and on the steps of other pages."""
        fences = self.keys.fences(page)
        if fences.slips:
            return Proof(proof.key, problems=[Problem(page.path, slip.line, slip.message) for slip in fences.slips])
        if proof.problems:
            return cached(digest(proof.key, fences.places, self.keys.everything), partial(self._proof, page, proof.key))
        return proof

    def read_reports(self, pages: list[Source]) -> None:
        """For many results at once, this is quicker than to ask `reports` for each."""
        self._check([page.stem for page in pages if page.stem not in self._reports])

    def reports(self, page: Source) -> list[Report]:
        """The checker's findings on a page whose proofs can be read."""
        if page.is_result:
            self.read_reports([page])
            return [self._reports[page.stem]]
        from reference_impl.proofs.checking import check_text

        return cached(
            digest("reports", self.keys.of_page(page), page.text), lambda: check_text(page.text, self.library)
        )

    def _check(self, slugs: list[str]) -> None:
        if slugs:
            from reference_impl.proofs.checking import check_library

            self._reports |= check_library(self.library, cache.folder(), slugs, Progress("Checking proofs"))

    def _proof(self, page: Source, key: str) -> Proof:
        from reference_impl.proofs.printers.export import latex_document
        from reference_impl.proofs.printers.html import stated_html
        from reference_impl.proofs.printers.text import statement_text
        from scripts.pages.results.definitions import borrowed

        proof = Proof(key)
        if page.is_result and page.stem not in self._slugs:
            rule = f"the first proof fence must open with `theorem {page.stem}` (or counter-example, definition, fact)"
            return Proof(key, problems=[page.problem(rule, "```proof")])
        try:
            if page.is_result:
                result = self.library.result(page.stem)
                [report] = self.reports(page)
                items = self._typeset(page, report, proof)
                proof.wordings = wordings(result, items)
                proof.kind, proof.cites = result.kind, sorted(report.result.cites)
                proof.steps, proof.evidence = report.counts, (footing := of_first_box(report)).level
                proof.outside = sorted(footing.outside)
                proof.first_box = statement_text(replace(result, lines=_first_box(result.lines)))
                proof.version = version_of(statement_text(result), page.text)
                proof.statement_html = stated_html(items, str)
                prose = {fence: placeholder(fence) for fence in range(max(proof.blocks, default=0) + 2)}
                proof.latex = latex_document([report], self.library, prose, [items])
                proof.borrowed = borrowed(result, self.library)
            else:
                for report in self.reports(page):
                    self._typeset(page, report, proof)
        except NotationError as error:
            here = error.file in ("", page.name) or not page.is_result
            file = page.path if here else f"docs/{error.file}"
            proof.problems.append(Problem(file, error.line, str(error)))
        except ValueError as error:  # LaTeX in a template or a note
            proof.problems.append(page.problem(str(error), "```proof"))
        return proof

    def _typeset(self, page: Source, report: Report, proof: Proof) -> list[Item]:
        """Adds the report's problems and fences to `proof`, and gives its layout."""
        from reference_impl.proofs.printers.html import laid_out_html
        from reference_impl.proofs.printers.layout import layout

        proof.problems += [Problem(page.path, line, text) for line, text in report.problems.items()]
        if report.evidence == "failed" and not report.problems:
            proof.problems.append(Problem(page.path, report.result.number, "this rests on a proof that fails"))
        items = layout(report, self.library.title, self.library)
        for block, markup in laid_out_html(report, items, str).items():
            proof.blocks[block] = proof.blocks.get(block, "") + re.sub(r' data-line="\d+"', "", markup)
        return items


def wordings(result: Result, items: list[Item]) -> list[Wording]:
    """In the order of the result's lines, whose numbers change with the prose."""
    printed = {item.line.number: (item.label, item.body) for item in unfolded(items) if item.body}
    return [printed.get(line.number, ("", [])) for line in result.lines]


def _first_box(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.block == lines[0].block]
