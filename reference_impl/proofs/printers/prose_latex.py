"""Prose as LaTeX, from its HTML, so that an exported proof keeps its argument."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from html.parser import HTMLParser
from itertools import zip_longest
from operator import floordiv

from reference_impl.proofs.printers import tex

PROOF_SLOT = '<div data-slot="proof"'
DEEPEST_LIST = 4  # LaTeX refuses a fifth level

_COUNTERS = ("enumi", "enumii", "enumiii", "enumiv")
_PAGE_WIDTH = 36  # ems, as tex.width counts them
_TALL = 25  # lines; a table of more may go over a page
_TABLE = re.compile(r"(?s)\\begin\{tabular\}\{\*\{99\}\{l\}\}(.*?)\\end\{tabular\}")
_VOID = {"br": r"\leavevmode\newline ", "hr": "\\par\\medskip\\hrule\n\n", "img": "", "wbr": "", "input": ""}
_LISTS = {"ul": "itemize", "ol": "enumerate", "blockquote": "quote"}
_AROUND = {
    "p": ("", "\n\n"),
    "h1": (r"\section*{", "}\n"),
    "h2": (r"\subsection*{", "}\n"),
    **dict.fromkeys(("h3", "h4", "h5", "h6"), (r"\subsubsection*{", "}\n")),
    "em": (r"\emph{", "}"),
    "strong": (r"\textbf{", "}"),
    "s": ("[struck out: ", "]"),
    "code": (r"\texttt{", "}"),
    "pre": ("\n\n{\\raggedright ", "\\par}\n\n"),
    "table": ("\\begin{center}\\begin{tabular}{*{99}{l}}\n", "\\end{tabular}\\end{center}\n\n"),
    "tr": ("{}", "\\\\\n"),
    "th": ("", " & "),
    "td": ("", " & "),
}
_WORDS = re.compile(r"(\\text(?:rm|bf|it)?\{)([^{}\\$]*)\}")
_ARRAY = re.compile(r"\\(begin|end)\{(?:aligned|gathered|cases|[pbvBV]?matrix|smallmatrix|array)\}")
_HARMLESS = re.compile(
    r"\\(?:overset|underset|stackrel|underbrace|overbrace|boxed|substack|triangleq|blacksquare|square|vdots|ddots|tan"
    r"|[Ll]ong(?:left|right|leftright)arrow|xrightarrow|leqslant|geqslant|therefore|because|iint|lg|mod|rm|bf|cal)\b"
)


def writers_formula(source: str, kept_shapes: Collection[str] = ()) -> str | None:
    """A formula that anyone may have typed, or None if it could do anything but print."""
    outline = _HARMLESS.sub(" ", _WORDS.sub("{}", source))
    if _ARRAY.search(outline) or r"\substack" in source:
        outline = re.sub(r"\\\\|(?<!\\)&", " ", outline)
        outline = _ARRAY.sub(lambda end: "{" if end[1] == "begin" else "}", outline)
    if tex.trusted(outline) is None:
        return None
    pieces = _WORDS.split(re.sub(r"\\\\ *(?=\[)", r"\\\\ {}", source))  # or an array takes it for a row's height
    for at in range(0, len(pieces), 3):
        pieces[at] = tex.spelt_out(pieces[at], kept_shapes)
    for at in range(2, len(pieces), 3):
        pieces[at] = tex.escape(pieces[at]) + "}"
    return "".join(pieces)


def _counting_from(number: str | None, level: int) -> str:
    return rf"\setcounter{{{_COUNTERS[level]}}}{{{int(number) - 1}}}" if number and level < DEEPEST_LIST else ""


def _fitted(table: re.Match[str]) -> str:
    """Cells that would run off the page are set as paragraphs, and rows that would do so go on to the next."""
    rows = [[tex.width(cell) for cell in row.split(" & ")[:-1]] for row in table[1].split("\\\\\n")]
    widths = [max(column) + 2 for column in zip_longest(*rows, fillvalue=0)]
    columns = ""
    if sum(widths) > _PAGE_WIDTH:
        widths = [min(width, _PAGE_WIDTH / 2) for width in widths]
        columns = "".join(rf"p{{\dimexpr{0.97 * w / sum(widths):.3f}\linewidth-2\tabcolsep}}" for w in widths)
        widths = [width * _PAGE_WIDTH / sum(widths) for width in widths]
    lines = sum(1 + max(map(floordiv, row, widths)) for row in rows if row)
    kind = "longtable" if lines > _TALL else "tabular"
    return rf"\begin{{{kind}}}{{{columns}*{{99}}{{l}}}}{table[1]}\end{{{kind}}}"


class _Converter(HTMLParser):
    def __init__(self, formula: Callable[[str], str | None], left_out: Collection[str], addresses: bool) -> None:
        super().__init__()
        self.formula, self.left_out, self.addresses = formula, left_out, addresses
        self.pieces: list[list[str]] = [[]]  # one before each fence, and one after the last
        self.open: list[tuple[str, str]] = []  # each element's tag, and the LaTeX that closes it
        self.skipped = 0  # how deep within an element that is left out or already written

    def within(self, *tags: str) -> int:
        return sum(tag in tags for tag, _ in self.open)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        fields = {name: value or "" for name, value in attrs}
        if tag in _VOID:
            self.pieces[-1] += [] if self.skipped else [_VOID[tag]]
        elif self.skipped or tag in self.left_out or "data-slot" in fields or fields.get("class") == "caption":
            self.skipped += 1
            if fields.get("data-slot") == "proof":
                self.pieces.append([])
        elif "data-tex" in fields:
            self.skipped = 1
            self.pieces[-1].append(self._maths(fields["data-tex"], fields.get("class") == "display-maths"))
        else:
            opening, closing = self._around(tag, fields)
            self.pieces[-1].append(opening)
            self.open.append((tag, closing))

    def _maths(self, source: str, display: bool) -> str:
        if (formula := self.formula(source)) is None:
            return rf"\texttt{{{tex.escape(f'${source}$')}}}"
        return rf"\[{formula}\]" if display and not self.within("table", "h1", "h2", "h3") else f"${formula}$"

    def _around(self, tag: str, fields: dict[str, str]) -> tuple[str, str]:
        if tag in _LISTS and self.within(*_LISTS) < DEEPEST_LIST:
            level = self.within("ol")
            start = _counting_from(fields.get("start"), level)
            if tag == "ol" and level:  # LaTeX would count in letters
                start += rf"\def\the{_COUNTERS[level]}{{\arabic{{{_COUNTERS[level]}}}}}"
            return f"\\begin{{{_LISTS[tag]}}}{start}\n", f"\\end{{{_LISTS[tag]}}}\n\n"
        if tag == "li":
            return _counting_from(fields.get("value"), self.within("ol") - 1) + r"\item{} ", "\n"
        if tag == "a" and self.addresses:
            title = f"{fields['title']}, " if fields.get("title") else ""
            return "", rf" ({tex.escape(title)}\texttt{{{tex.escape(fields.get('href', ''))}}})"
        return _AROUND.get(tag, ("", ""))

    def handle_endtag(self, tag: str) -> None:
        if tag in _VOID:
            return
        if self.skipped:
            self.skipped -= 1
        elif self.open:
            self.pieces[-1].append(self.open.pop()[1])

    def handle_data(self, data: str) -> None:
        if self.within("pre") and not self.skipped:
            lines = (tex.escape(line.expandtabs(4).replace("  ", "\xa0\xa0")) for line in data.splitlines())
            self.pieces[-1].append("\\newline\n".join(r"\mbox{}" + line for line in lines))
        elif self.open and not self.skipped:
            self.pieces[-1].append(tex.escape(data))


def between_proofs(
    html: str,
    formula: Callable[[str], str | None] = writers_formula,
    left_out: Collection[str] = (),
    addresses: bool = True,
) -> list[str]:
    """The LaTeX before each PROOF_SLOT, and after the last. With `addresses`, a link is followed by its address."""
    converter = _Converter(formula, left_out, addresses)
    converter.feed(html)
    converter.close()
    return [_TABLE.sub(_fitted, "".join(piece)).strip() for piece in converter.pieces]
