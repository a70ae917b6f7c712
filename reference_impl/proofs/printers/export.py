"""Statements and proofs as a LaTeX document that needs only LaTeX's standard packages, if its letters are ASCII."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from reference_impl.proofs.document import Report
from reference_impl.proofs.printers import tex
from reference_impl.proofs.printers.alphabets import fitted
from reference_impl.proofs.printers.items import Item, chains, fits_beside
from reference_impl.proofs.printers.justifications import citable, titles
from reference_impl.proofs.printers.layout import layout
from reference_impl.proofs.printers.marks import summary
from reference_impl.proofs.printers.phrases import Link, Maths, Phrase, authored

if TYPE_CHECKING:
    from reference_impl.proofs.library import Library

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage{amsmath,amssymb}
\addtolength{\textwidth}{3cm}\addtolength{\oddsidemargin}{-1.5cm}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.5em}\sloppy
% \proofline{indent}{before}{formula}{reason}{number}: the reason is beside the formula if there is room.
\newlength{\proofleft}\newlength{\proofwide}
\newcommand{\proofline}[5]{\par\settowidth{\proofleft}{\hspace*{#1}#2}\settowidth{\proofwide}{#3}%
  \hspace*{#1}#2\parbox[t]{\dimexpr\linewidth-\proofleft-3.5em\relax}{\raggedright\lineskip=4pt #3%
    \if\relax\detokenize{#4}\relax\else
      \ifdim\proofwide>\dimexpr\linewidth-0.33\textwidth\relax\par\fi
      \hspace*{0pt plus 1filll}\parbox[t]{0.31\textwidth}{\raggedright\footnotesize #4\strut}%
    \fi}\makebox[3.4em][r]{#5}\par}
"""
_MARKS = {"symbolic": r"\checkmark", "sampled": r"\approx", "argued": r"\circ", "failed": r"\times"}
# These fonts have only capitals, and print another symbol for anything else: ⊮ for \mathbb{1}.
_STAND_INS = {"mathbb": "mathbf", "mathcal": "mathsf"}
_MISSING_GLYPHS = re.compile(r"\\(mathbb|mathcal)( +[a-z\d]|\d| *\{ *[a-z\d]+ *\})")
_KEY = r"Marks: $\checkmark$ checked by the kernel, $\approx$ sampled, $\circ$ argued, $\times$ failed."


def latex_document(
    reports: Sequence[Report],
    library: Library | None = None,
    prose: Mapping[int, str] | None = None,
    layouts: Sequence[list[Item]] = (),
) -> str:
    """`prose[k]` is LaTeX to put before fence k, or last if there is none. `layouts` are the reports', if known."""
    title, waiting = titles(reports, library), dict(prose or {})
    layouts = layouts or [layout(report, title, citable(reports, library)) for report in reports]
    parts = []
    for report, laid_out in zip(reports, layouts, strict=True):
        parts.append(rf"\section*{{{phrase_latex(authored(title(report.result.slug)))}}}")
        for block, items in groupby(laid_out, key=lambda item: item.line.block):
            parts += [waiting.pop(k) for k in sorted(waiting) if k <= block]
            parts += items_latex(list(items))
        if report is reports[-1]:
            parts += [waiting[k] for k in sorted(waiting)]
        parts.append(evidence_latex(summary(report)))
    return document("\n\n".join(parts))


def document(body: str) -> str:
    body = re.sub(r"\n{3,}", "\n\n", body).strip()
    body = _MISSING_GLYPHS.sub(lambda letter: rf"\{_STAND_INS[letter[1]]}{letter[2]}", body)
    tables = "\\setcounter{MaxMatrixCols}{99}\n" * ("matrix}" in body)  # amsmath stops at an eleventh column
    tables += "\\usepackage{longtable}\\setcounter{LTchunksize}{200}\n" * (r"\begin{longtable}" in body)
    return fitted(f"{PREAMBLE}{tables}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n")


def items_latex(items: list[Item]) -> list[str]:
    return list(map(_group, chains(items)))


def evidence_latex(words: str) -> str:
    return rf"\medskip{{\footnotesize {tex.escape(words)} {_KEY}\par}}" if words else ""


def phrase_latex(phrase: Phrase) -> str:
    source = ""
    for piece in phrase:
        if isinstance(piece, Maths):
            formula = tex.unbroken(piece.source.replace(tex.AT_FACTOR, r"\penalty900 "))
            source += "$" + r"\displaystyle " * piece.display + formula + "$"
        else:
            source += phrase_latex(piece.label) if isinstance(piece, Link) else tex.escape(piece)
    return source


def _group(items: list[Item], margin: float = 0) -> str:
    first = items[0]
    indent = margin + 1.2 * min(first.depth, 4)
    if first.kind == "fold":
        title = rf"\proofline{{{indent + 1:g}em}}{{}}{{In detail:}}{{}}{{({first.number})}}" * bool(first.number)
        return title + _details(first, indent)
    if first.kind == "end":
        return r"\nopagebreak\hspace*{\fill}$\blacksquare$"
    if first.kind == "table":
        rows = [" & ".join(map(phrase_latex, row)) + r" \\" for row in first.rows]
        columns = "c" * (len(first.rows[0]) - 1) + "|c"
        table = "\n".join([rf"\begin{{center}}\begin{{tabular}}{{{columns}}}", rows[0] + r" \hline", *rows[1:]])
        return table + "\n" + r"\end{tabular}\end{center}" + _problem(first)
    if first.kind == "sentence":
        heading = rf"\{'textbf' if first.stated else 'textit'}{{{first.heading}}} " if first.heading else ""
        tag = rf"\hfill {first.label}" if first.label else ""
        words = heading + phrase_latex(first.body) + tag
        return (rf"{{\leftskip={indent:g}em {words}\par}}" if indent else words) + _problem(first)
    left = ""
    if first.kind == "start" and len(items) > 1 and fits_beside(first) and not first.problem:
        left, items = phrase_latex(first.body), items[1:]
    lines: list[str] = []
    for item in items:
        before = rf"\makebox[2.6em][l]{{{item.label}}}" if item.label else ""
        if item.kind == "step":
            before = (rf"\phantom{{{left}}}" if lines and left else left) + f"${{}}{item.label}{{}}$"
        mark = rf"\,{{\scriptsize${_MARKS[item.mark]}$}}" if item.mark in _MARKS else ""
        number = f"({item.number}){mark}" if item.number else mark
        fields = (f"{indent + 1:g}em", before, phrase_latex(item.body), phrase_latex(item.reason), number)
        lines.append(
            r"\proofline" + "".join(f"{{{field}}}" for field in fields) + _problem(item) + _details(item, indent)
        )
    return "\n".join(lines)


def _details(item: Item, indent: float) -> str:
    """Paper cannot fold, so they are indented, in smaller type."""
    groups = "\n\n".join(_group(group, indent + 2.4) for group in chains(item.details))
    return f"\n{{\\small\\setlength{{\\parskip}}{{0.25em}}{groups}\\par}}" if groups else ""


def _problem(item: Item) -> str:
    lines = r"\par ".join(map(tex.escape, item.problem.splitlines()))
    return rf"\par{{\small\textbf{{Failed.}} {lines}\par}}" if lines else ""
