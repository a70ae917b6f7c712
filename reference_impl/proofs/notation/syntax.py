"""From the lines of proof fences to parse trees: tidy pasted characters, and apply the grammar."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from io import BytesIO
from itertools import accumulate
from pathlib import Path

import lark
from lark import Lark, Token, Tree, UnexpectedInput

from reference_impl.proofs.disk import Cache, digest
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation import from_latex
from reference_impl.proofs.notation.characters import in_ascii
from reference_impl.proofs.printers.tex import outside_brackets

LONGEST_LINE = 500_000
DEEPEST_BRACKETS = 30
_KEYWORD = r"(?:let|define|assume|show|proof|fix|suppose|case|obtain|have|hence)\s"
_NEW_LINE = re.compile(rf'\|?\s*(?:{_KEYWORD}+[^\s",]|(?:end|separately)$|[<>=])')
_TAG = r"\((?:[1-9]\d*(?:\.\d+)?[a-z]?|[a-z])\)"
_JOIN = r"(?:by|and|or|then|iff|in|exists)\b"
_AFTER_FACTOR = r"(?:\)|(?<![\w.])[\d.]++)"
_OPENING_LABEL = re.compile(
    rf"(?:^|^{_KEYWORD}|:)\s*{_TAG}\s+(?!{_JOIN})(?:[\w(\[\\]|-\S)|[<=>]\s*{_TAG}\s+(?!{_JOIN})[A-Za-z]"
)
_CLOSING_LABEL = re.compile(rf"(?:{_AFTER_FACTOR}|\]\s)\s++{_TAG}\s*(?:$|,|{_JOIN})")
_LABEL_AFTER_NAME = re.compile(r"(?<![\\\w])[^\W\d]\w*+'*+(?:\s{2,}+|\t|\$\s*+)\([1-9]\d*\)\s*(?:$|,|by\b)")
_BRACKETED_FACTOR = re.compile(rf"{_AFTER_FACTOR}\s*\([\d.]+\)")  # as in 1/2 (1) + 1/2 (2), which has no label
# After a space, a bracket may only start the argument. LaTeX's spaces are gone by the time that a line is parsed.
_LOOSE_ARGUMENT = re.compile(
    r"(?<![A-Za-z])(?:log|ln|exp|sqrt)(?:_\{?2\}?)?\s+\((?:[^()]|\([^()]*+\))*+\)(?:[\^²³ⁿ]|/(?!\s*\\?(?:log|ln)))"
)
_NEXT_TERM = r"\s*+(?:[-+/]|[<>=!]=?)\s*+(?:[\w.]++[\s*]++|\d++)?"  # a sign or a relation, and any coefficient
_BRACKETED_REMARK = re.compile(r"[\w)](?:\s{2,}|\t)\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\s*$")
# Runs of characters that the grammar would read, and not as they are meant: 1...5 as 1 to .5, or a^+ - b as a^(-b).
_MISLEADING = {
    r"\.\.\.": "three dots are not notation; write a range as 1..n, a run as X[1..n], and a sum as sum[i = 1..n]",
    r"\^\s*(?:\+|-\s*[-+])": "a^+ and a^- would start an exponent; write max(a, 0) or max(-a, 0), or bracket it",
    r"[\w)]!=\s": "n!= may be a factorial or an inequality; write factorial(n) = ..., or put a space before !=",
    r"[A-Za-z]\*(?:\s*\+|\s+-\s)": "this star would be a times sign; write Lstar for a starred name, or L * (-a)",
    r"-o-": "this o would be a variable; write a Markov chain as X -> Y -> Z",
    r"\+-|-\+": "+- may mean plus or minus; state each case, or write a - b",
    r"/\s*[\d.]+\(": "1/2(a + b) can be read two ways; write 1/(2 (a + b)) or 1/2 * (a + b)",
    rf"(?<![A-Za-z_])([A-Za-z]++_[ij])(?:[-+][12]{_NEXT_TERM}\1\b|{_NEXT_TERM}\1[-+][12](?![\w./]))": (
        "a_i+1 beside a_i can be read two ways; write a_{i+1}, or a_i + 1 with spaces"
    ),
    r"\b(?:\d+|e)\^-?[\d.]+\(": "2^3(n + 1) can be read two ways; write 2^(3 (n + 1)) or 2^3 * (n + 1)",
}
_OPERAND = r"(?:\^-|\d[eE][-+]\d|[\w.'^])++"
_TIGHT_SUM = rf"[\w'](?<!\d[eE])[-+]{_OPERAND}(?:[*/]{_OPERAND})*+"
# A spaced bar seems to divide all that is written close together on each side of it.
_LOOSE_BAR = re.compile(rf"\s/\s+-?{_OPERAND}[-+*/]\w|{_TIGHT_SUM}\s+/\s")
_LOOSE_STAR = re.compile(rf"{_TIGHT_SUM}\s+\*\s")

EXPECTED = {
    "NAME": "a name",
    "NUMBER": "a number",
    "RELATION": "a relation",
    "SLUG": "a name",
    "$END": "nothing",
    "<END-OF-FILE>": "nothing",
}


def logical_lines(text: str) -> list[tuple[int, int, str]]:
    """The fenced lines that say something, each joined with the lines that continue it."""
    from reference_impl.proofs.fences import fenced_lines  # here, so that the prover never loads Markdown's parser

    lines: list[tuple[int, int, str]] = []
    is_after_row = False
    for number, block, line in fenced_lines(text):
        is_aligned = is_after_row and from_latex.is_indented(line)
        is_after_row = from_latex.is_row_ended(line) if line else is_after_row
        try:
            line = clean(line)
        except NotationError as error:
            raise NotationError(error.message, number, text=line) from None
        goes_on = re.match(r"by\s", line) or (is_aligned and line.startswith(("+", "-", "*", "×", "/")))
        if is_aligned and line.startswith("-") and lines and _compares(line) and _compares(lines[-1][2]):
            message = "this row may go on from the last or be a claim of its own; give its relation the next row"
            raise NotationError(message, number, text=line)
        if is_aligned and not goes_on and line and not _compares(line):
            message = "this row may go on from the last or start a chain; begin it with \\cdot, or in the first column"
            raise NotationError(message, number, text=line)
        before = lines[-1][2] if lines and lines[-1][1] == block else ""
        if before.endswith(",") and _NEW_LINE.match(line):  # that comma was punctuation
            lines[-1] = (*lines[-1][:2], before := before.removesuffix(",").rstrip())
        if before.endswith(",") and re.search(r"\sby\s", before) and _passes_for_line(line):
            message = "this may be a line of its own or one more reason; drop the comma above, or join the two lines"
            raise NotationError(message, number, text=line)
        if before and (before.endswith(",") or goes_on):
            lines[-1] = (*lines[-1][:2], f"{lines[-1][2]} {line}".strip())
        elif line:
            lines.append((number, block, line))
    return lines


def _passes_for_line(line: str) -> bool:
    """Whether words that could be a reason, such as `X independent of Y`, are a header or a claim too."""
    try:
        raw = parse(line)
    except NotationError:
        return False
    if raw.data != "start":
        return raw.data == "header"
    in_words = ("independent", "mutual", "function_of", "is_pmf", "valued")
    return raw.children[-1] is not None or any(part.data in in_words for part in raw.iter_subtrees())


def _compares(line: str) -> bool:
    return bool(re.search("[<=>]", outside_brackets(line[:2000])))


def clean(line: str) -> str:
    """The line as it would be typed in ASCII, less its comment; quoted words are left alone."""
    if len(line) > LONGEST_LINE:
        return line  # for `parse` to refuse
    pieces = re.split(r'("[^"]*")', line.replace("“", '"').replace("”", '"'))
    for place in range(0, len(pieces), 2):
        code, comment, remark = pieces[place].partition("#")
        if remark.startswith(("{", "\\{")) and code.strip():
            raise NotationError("# starts a comment; write size(A) to count a set, or put a space after the #")
        _refuse_misleading_spaces(code)
        pieces[place] = in_ascii(from_latex.row(code) if from_latex.MARKS.search(code) else code)
        if comment:
            del pieces[place + 1 :]
            break
    return "".join(pieces).strip()


def _refuse_misleading_spaces(code: str) -> None:
    """In a line as it was typed, before LaTeX's commands bring spaces of their own."""
    if _LOOSE_ARGUMENT.search(code):
        raise NotationError(
            "log (1 - a)/a and log (1 + a)^2 can be read two ways; bracket the whole argument, or drop the space"
        )
    if _BRACKETED_REMARK.search(code[-300:]):
        raise NotationError("this may be a reason or an indicator; write a reason after `by`, or put * before it")
    if _LABEL_AFTER_NAME.search(code):
        raise NotationError("a label would be read as an argument; write `have name: ...`, or drop the space")
    if " * " in code and any(map(_LOOSE_STAR.search, _levels(code))):
        raise NotationError("1-a * b can be read two ways; write (1 - a) * b or 1 - a * b")


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Room to walk a sum of as many terms as the notation allows, which is a tree as deep."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, 9000))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


@cache
def _parser(start: str) -> Lark:
    """Its tables take longer to build than most proofs do to check, so they are kept beside the bytecode."""
    here = Path(__file__).parent
    grammar = (here / "grammar.lark").read_text(encoding="utf-8")

    def tables() -> bytes:
        Lark(grammar, start=start, parser="lalr").save(saved := BytesIO())
        return saved.getvalue()

    key = digest(grammar, start, lark.__version__, sys.version)
    return Lark.load(BytesIO(Cache(here / "__pycache__").value(key, tables)))


@lru_cache(maxsize=4096)
def parse(text: str, start: str = "line") -> Tree[Token]:
    """The parse tree of one cleaned line or formula."""
    if len(text) > LONGEST_LINE:
        raise NotationError(f"this line has {len(text)} characters; the limit is {LONGEST_LINE}")
    if max(accumulate(1 if c in "([" else -1 for c in text if c in "()[]"), default=0) > DEEPEST_BRACKETS:
        raise NotationError(f"brackets nest more than {DEEPEST_BRACKETS} deep")
    code = re.sub(r'"[^"]*"', lambda words: " " * len(words[0]), text)
    for pattern, message in _MISLEADING.items():
        if run := re.search(pattern, code):
            raise NotationError(message, 0, run.start() + 1, text)
    if _OPENING_LABEL.search(code) or (_CLOSING_LABEL.search(code) and len(_BRACKETED_FACTOR.findall(code)) < 2):
        raise NotationError("a label would be read as a factor; name a line as in `have name: ...`, or put * beside it")
    if " / " in code and any(map(_LOOSE_BAR.search, _levels(code))):
        raise NotationError("a / b*c, a/b / c/d and a-b / c can be read two ways; bracket each side of the bar")
    try:
        return _parser(start).parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        ended = token is not None and token.type == "$END"
        column = len(text) + 1 if ended else error.column
        found = "the line ends too soon" if ended else f"unexpected '{token or text[column - 1]}'"
        raise NotationError(found + _hint(text, error, start), 0, column, text) from None


def _levels(code: str) -> Iterator[str]:
    """What is in each bracket, and outside them all, with any inner bracket as one character."""
    open_: list[list[str]] = [[]]
    for piece in re.split(r"([][(){}])", code):
        if piece in ("(", "[", "{"):
            open_[-1].append("_")
            open_.append([])
        elif piece in (")", "]", "}") and len(open_) > 1:
            yield "".join(open_.pop())
        else:
            open_[-1].append(piece)
    yield from map("".join, open_)


def _hint(text: str, error: UnexpectedInput, start: str) -> str:
    for opening, closing in ("()", "[]"):
        if text.count(opening) != text.count(closing):
            return f"; the brackets {opening} and {closing} do not match"
    if re.search(r"!(?!=)", text):
        return "; write n! as factorial(n)"
    if text.count('"') % 2:
        return "; a quotation mark is not closed"
    names = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
    if {"NAME", "NUMBER"} <= set(names) and "SIGN" in names and "STAR" not in names:
        return "; expected a term"
    patterns = {terminal.name: terminal.pattern.value for terminal in _parser(start).terminals}
    words = sorted({EXPECTED.get(name) or f"'{patterns[name]}'" for name in names if name not in ("SIGN", "LABEL")})
    return "; expected " + " or ".join(words) if 0 < len(words) <= 3 and "STRING" not in names else ""
