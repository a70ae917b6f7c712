"""A writer's whole file typeset, words and proofs together, as a web page or a LaTeX document."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from reference_impl.proofs.document import UNMET, Report
from reference_impl.proofs.printers import export, tex
from reference_impl.proofs.printers.html import items_html, phrase_html, stylesheet
from reference_impl.proofs.printers.items import Item
from reference_impl.proofs.printers.justifications import citable, titles
from reference_impl.proofs.printers.layout import layout
from reference_impl.proofs.printers.marks import summary
from reference_impl.proofs.printers.phrases import Phrase, authored
from reference_impl.proofs.printers.prose import prose_html
from reference_impl.proofs.printers.prose_latex import PROOF_SLOT, between_proofs, writers_formula

if TYPE_CHECKING:
    from reference_impl.proofs.library import Library

_STYLE = """
.paper + .paper { break-before: page; margin-top: 3rem; }
.paper :is(p, li, h1, h2, h3) { unicode-bidi: plaintext; }
.paper .display-maths, .paper pre { display: block; overflow-x: auto; padding: 0.3em 0; }
.paper blockquote { margin: 1em 0; padding-left: 1em; border-left: 3px solid GrayText; }
.paper table:not([class]) { border-collapse: collapse; display: block; overflow-x: auto; overflow-wrap: normal; }
.paper table:not([class]) :is(th, td) { padding: 0.2em 0.7em; border-bottom: 1px solid GrayText; }
.paper-name { color: GrayText; font-size: 0.86em; }
"""


@dataclass(frozen=True)
class Paper:
    name: str
    text: str
    reports: Sequence[Report]


@dataclass(frozen=True)
class _Part:
    """As much of a result as stands in one fence. Its first part has the title, and its last the evidence."""

    fence: int
    slug: str
    title: Phrase
    items: list[Item]
    evidence: str


def _parts(paper: Paper, library: Library | None) -> Iterator[_Part]:
    title = titles(paper.reports, library)
    for report in paper.reports:
        slug, items = report.result.slug, layout(report, title, citable(paper.reports, library))
        runs = [(fence, list(run)) for fence, run in groupby(items, key=lambda item: item.line.block)]
        evidence = summary(report) + f" Note: {UNMET}." * bool(report.unmet)
        for place, (fence, run) in enumerate(runs, 1):
            yield _Part(fence, slug, authored(title(slug)) * (place == 1), run, evidence * (place == len(runs)))


def _by_fence(paper: Paper, library: Library | None, typeset: Callable[[_Part], str]) -> dict[int, str]:
    parts = sorted(_parts(paper, library), key=lambda part: part.fence)
    return {fence: "".join(map(typeset, run)) for fence, run in groupby(parts, key=lambda part: part.fence)}


def html_copy(papers: Sequence[Paper], library: Library | None = None, link: Callable[[str], str] | None = None) -> str:
    """A page that asks nothing of any host. Results outside it are linked only if `link` is given."""

    def typeset(paper: Paper, prefix: str, part: _Part) -> str:
        here = {report.result.slug for report in paper.reports}
        anchors = f"{prefix}{part.slug}--" if prefix or len(here) > 1 else ""
        html = f'<h3 id="{escape(prefix + part.slug)}">{phrase_html(part.title)}</h3>' * bool(part.title)
        html += items_html(part.items, lambda s: f"#{prefix}{s}" if s in here else link(s) if link else "", anchors)
        return html + f'<p class="proof-summary">{escape(part.evidence)}</p>' * bool(part.evidence)

    body = ""
    for place, paper in enumerate(papers, 1):
        proofs = _by_fence(paper, library, partial(typeset, paper, f"file-{place}--" * (len(papers) > 1)))
        name = f'<p class="paper-name">{escape(paper.name)}</p>' * (len(papers) > 1)
        body += f'<article class="paper">{name}{prose_html(paper.text, proofs)}</article>'
    heading = re.search(r"(?s)<h1>(.*?)</h1>", body) if len(papers) == 1 else None
    title = re.sub("<[^>]*>", "", heading[1]) if heading else "Checked proofs"
    return (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>'
        f'<style>{stylesheet()}{_STYLE}</style></head><body class="proof-page"><main>{body}</main></body></html>\n'
    )


def latex_copy(papers: Sequence[Paper], library: Library | None = None) -> str:
    def typeset(part: _Part) -> str:
        title = [rf"\subsubsection*{{{export.phrase_latex(part.title)}}}"] * bool(part.title)
        return "\n\n".join(["", *title, *export.items_latex(part.items), export.evidence_latex(part.evidence), ""])

    bodies = []
    for paper in papers:
        proofs = _by_fence(paper, library, typeset)
        formula = partial(writers_formula, kept_shapes=tex.shapes_told_apart(paper.text))
        prose = between_proofs(prose_html(paper.text, dict.fromkeys(proofs, f"{PROOF_SLOT}></div>")), formula)
        name = f"{{\\footnotesize {tex.escape(paper.name)}\\par}}\n\n" * (len(papers) > 1)
        bodies.append(name + "".join(map("".join, zip(prose, [*proofs.values(), ""], strict=True))))
    return export.document("\n\n\\clearpage\n\n".join(bodies))
