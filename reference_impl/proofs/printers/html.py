"""Statements and proofs as HTML with MathML, for the site and for a file that stands alone."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import TYPE_CHECKING

from reference_impl.proofs.document import Report
from reference_impl.proofs.printers import tex
from reference_impl.proofs.printers.folding import step_anchor
from reference_impl.proofs.printers.items import Item, chains, fits_beside, fold_summary, weakest
from reference_impl.proofs.printers.justifications import citable, titles
from reference_impl.proofs.printers.language import _
from reference_impl.proofs.printers.layout import layout
from reference_impl.proofs.printers.marks import summary
from reference_impl.proofs.printers.mathml import mathml
from reference_impl.proofs.printers.phrases import Link, Maths, Phrase, authored, phrase_width

if TYPE_CHECKING:
    from reference_impl.proofs.library import Library

Lookup = Callable[[str], str]
_LONG_REASON = 60  # ems; a longer one goes under its step, at full width
_UNBREAKABLE_WIDTH = 11  # ems; a formula this short fits any screen
_QUANTIFIER = re.compile(r"\b(all|some|any) $")
_OPENING = ("(", "（")
_STOP = re.compile(r"(?:\xa0\(\w+\))?[.,;:)。，、；：）]*")  # with a tag such as (H1)


def stylesheet() -> str:
    return files(__package__).joinpath("proofs.css").read_text(encoding="utf-8")


def fences_html(report: Report, link: Lookup, title: Lookup, library: Library | None = None) -> dict[int, str]:
    """Each `proof` fence of a result, by its number. Raises ValueError if a formula cannot be typeset."""
    return laid_out_html(report, layout(report, title, library), link)


def laid_out_html(report: Report, items: list[Item], link: Lookup) -> dict[int, str]:
    """The same, from the report's layout."""
    blocks = sorted({line.block for line in report.result.lines})
    return {block: _Page(link).items([item for item in items if item.line.block == block]) for block in blocks}


def block_html(report: Report, block: int, link: Lookup, title: Lookup, library: Library | None = None) -> str:
    """One `proof` fence."""
    return fences_html(report, link, title, library).get(block, "")


def items_html(items: list[Item], link: Lookup, prefix: str) -> str:
    """Part of a writer's own proof, with `prefix` before each anchor."""
    return _Page(link, prefix, strict=False).items(items)


def stated_html(items: list[Item], link: Lookup) -> str:
    """The statement alone, without ids or reasons, to be quoted on another page."""
    stated = (item for item in items if item.stated)
    bare = [replace(each, anchor="", more_anchors=[], number="", reason=[], mark="", details=[]) for each in stated]
    return _Page(link).items(bare)


def phrase_html(phrase: Phrase) -> str:
    """Words and formulas that hold no link."""
    return _Page(str).phrase(phrase)


def standalone_html(reports: Sequence[Report], library: Library | None = None, link: Lookup | None = None) -> str:
    """A whole page that asks nothing of any host. Results outside it are linked only if `link` is given."""
    here, title = {report.result.slug for report in reports}, titles(reports, library)

    def address(slug: str) -> str:
        return f"#{slug}" if slug in here else link(slug) if link else ""

    sections = []
    for report in reports:
        slug = report.result.slug
        page = _Page(address, f"{slug}--" if len(reports) > 1 else "", strict=False)
        sections.append(
            f'<section id="{escape(slug)}"><h2>{page.phrase(authored(title(slug)))}</h2>'
            f"{page.items(layout(report, title, citable(reports, library)))}"
            f'<p class="proof-summary">{escape(summary(report))}</p></section>'
        )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Checked proofs</title>'
        f'<style>{stylesheet()}</style></head><body class="proof-page"><main><h1>Checked proofs</h1>'
        f"{''.join(sections)}</main></body></html>\n"
    )


@dataclass(frozen=True)
class _Page:
    link: Lookup
    prefix: str = ""
    strict: bool = True  # otherwise a formula that cannot be typeset is shown as it was typed

    def items(self, items: list[Item]) -> str:
        html = ""
        for stated, run in groupby(items, key=lambda item: item.stated):
            inner = "".join(map(self.group, chains(list(run))))
            html += f'<div class="proof {"proof-statement" if stated else "proof-body"}">{inner}</div>'
        return html

    def group(self, items: list[Item]) -> str:
        first = items[0]
        if first.kind == "end":
            return f'<div class="proof-end" role="img" aria-label="{_("End of proof")}">∎</div>'
        if first.kind in ("start", "step"):
            beside = " proof-beside" * (first.kind == "start" and len(items) > 1 and fits_beside(first))
            if beside and phrase_width(first.body) + max(phrase_width(item.body) for item in items[1:]) < 10:
                beside += " proof-short"
            html = f'<div class="proof-chain{beside}">{"".join(self.row(i) + self.fold(i) for i in items)}</div>'
        elif first.kind == "table":
            html = self.table(first)
        else:
            html = self.row(first) * (first.kind != "fold") + self.fold(first)
        depth = min(first.depth, 4)
        return '<div class="proof-scope">' * depth + html + "</div>" * depth

    def fold(self, item: Item) -> str:
        """Closed, unless something in it failed. A browser opens it to show the target of a link."""
        if not item.details:
            return ""
        number = ""
        if item.kind == "fold" and item.number and (weak := weakest(item.details)):
            anchor = escape(self.prefix + step_anchor(item.number))
            number = f'<span class="proof-number" id="{anchor}">({item.number}){_mark(weak, focusable=False)}</span>'
        return (
            f'<details class="proof-fold"{" open" * any(each.problem for each in item.details)}>'
            f"<summary>{fold_summary(item.details)}{number}</summary>"
            f'<div class="proof-folded">{"".join(map(self.group, chains(item.details)))}</div></details>'
        )

    def table(self, item: Item) -> str:
        """One column to an outcome, as a law is usually printed."""
        html = ""
        for name, *cells in zip(*item.rows, strict=True):
            values = "".join(f"<td>{self.phrase(cell)}</td>" for cell in cells)
            html += f'<tr><th scope="row">{self.phrase(name)}</th>{values}</tr>'
        return f'<div class="proof-scroll"><table class="proof-law">{html}</table></div>{_problem(item)}'

    def row(self, item: Item) -> str:
        anchor = f' id="{escape(self.prefix + item.anchor)}"' if item.anchor else ""
        heading = f'<span class="proof-heading">{escape(item.heading)}</span> ' if item.heading else ""
        heading += "".join(f'<span id="{escape(self.prefix + more)}"></span>' for more in item.more_anchors)
        before = after = ""
        if item.kind == "step":
            before = f'<span class="proof-relation">{mathml(f"{{}}{item.label}{{}}")}</span>'
        elif item.label and item.kind == "sentence":
            after = f'<span class="proof-number">{item.label}</span>'
        elif item.label:
            before = f'<span class="proof-label">{item.label}</span>'
        if item.number:
            step = escape(self.prefix + step_anchor(item.number))
            after = f'<span class="proof-number"><a id="{step}" href="#{step}">({item.number})</a>{_mark(item)}</span>'
        elif item.mark:
            after = f'<span class="proof-number">{_mark(item)}</span>'
        long = " proof-long" * (phrase_width(item.reason) > _LONG_REASON)
        reason = f'<div class="proof-reason{long}">{self.phrase(item.reason)}</div>' if item.reason else ""
        return (
            f'<div class="proof-row proof-{item.kind}{" proof-wrong" * bool(item.problem)}"{anchor} '
            f'data-line="{item.line.number}"><div class="proof-says"><div class="proof-formula">{before}'
            f'<div class="proof-scroll">{heading}{self.phrase(item.body)}</div></div>{reason}</div>'
            f"{after}{_problem(item)}</div>"
        )

    def phrase(self, phrase: Phrase) -> str:
        html, pieces, start = "", list(phrase), ""
        for place, piece in enumerate(pieces):
            following = pieces[place + 1] if place + 1 < len(pieces) else None
            if isinstance(piece, Link):
                html += self.anchor(piece)
            elif isinstance(piece, Maths):
                # Punctuation goes inside the formula's box, or a line could break between them.
                stop = _STOP.match(following) if isinstance(following, str) else None
                if stop:
                    pieces[place + 1] = stop.string[stop.end() :]
                html += self.maths(piece.source, piece.display, start, stop[0] if stop else "")
                start = ""
            elif piece.endswith(_OPENING) and _opens_formula(pieces[place + 1 :]):
                words = piece.rstrip("".join(_OPENING))
                html, start = html + escape(words), start + piece[len(words) :]
            else:
                bound = following and piece.endswith(" ") and (_is_tag(following) or _QUANTIFIER.search(piece))
                html += escape(piece[:-1] + "\xa0" if bound else piece)
        return html

    def anchor(self, link: Link) -> str:
        label = self.phrase(link.label)
        if not link.slug:
            return f'<a href="#{escape(self.prefix + link.anchor)}">{label}</a>'
        address = self.link(link.slug)
        if not address:
            return f'<cite data-slug="{escape(link.slug)}">{label}</cite>'
        fragment = f"#{link.anchor}" if link.anchor and "#" not in address else ""
        return f'<a href="{escape(address + fragment)}" data-slug="{escape(link.slug)}">{label}</a>'

    def maths(self, source: str, display: bool, start: str = "", stop: str = "") -> str:
        """MathML never wraps, so a long formula is several boxes, nested so the best breaks come first."""
        left, relation, right = source.partition(tex.AT_RELATION)
        if relation and tex.width(left) < 3:  # too short for a line of its own
            source = tex.unbroken(left) + right
        mark = next((mark for mark in tex.BREAKS if mark in source), None)
        if mark and tex.width(source) > _UNBREAKABLE_WIDTH:
            first, *rest = source.split(mark)
            parts = [first, *("{}" + part for part in rest)]
            parts = [part + r"\," * part.endswith((",", ";")) for part in parts]  # a box's last comma has no space
            boxes = (self.maths(p, display, start * (k == 0), stop * (k == len(rest))) for k, p in enumerate(parts))
            return f'<span class="proof-wrap">{"".join(boxes)}</span>'
        try:
            html = mathml(r"\displaystyle " * display + tex.unbroken(source))
        except ValueError:
            if self.strict:
                raise
            html = f"<code>{escape(tex.unbroken(source))}</code>"
        return f'<span class="proof-whole">{start}{html}{stop}</span>' if start or stop else html


def _opens_formula(rest: Phrase) -> bool:
    """Whether a formula comes next, after any more opening brackets."""
    return isinstance(next((piece for piece in rest if piece not in _OPENING), None), Maths)


def _is_tag(piece: str | Maths | Link) -> bool:
    """Whether it is a link such as (H1) or (3), which stays with the word before it."""
    return isinstance(piece, Link) and not piece.slug and str(piece.label[0]).startswith("(")


def _mark(item: Item, focusable: bool = True) -> str:
    focus = ' tabindex="-1"' * focusable
    return f'<span class="proof-mark proof-{item.mark}" role="img"{focus} aria-label="{escape(item.checked)}"></span>'


def _problem(item: Item) -> str:
    if not item.problem:
        return ""
    return f'<div class="proof-problem"><strong>{_("Failed.")}</strong> {escape(item.problem)}</div>'
