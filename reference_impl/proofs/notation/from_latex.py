"""A row of LaTeX as it would be typed in the notation: its frame, its columns, its dots and its reason."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.characters import OPERATORS, refuse_two_shapes
from reference_impl.proofs.notation.latex_commands import JOINING, typed

MARKS = re.compile(r"[\\$&]|[_^]\{")
_TYPED = str.maketrans(OPERATORS)
_FRAME = re.compile(
    r"\\(?:begin|end)\{(?:align|aligned|alignat|eqnarray|equation|split)\*?\}|\\label\{[^{}]*\}|\\tag\{[\d.]+\}"
    r"|\\nonumber|\\notag|(?<!\\)\\[()\[\]]|\$"
)
_ROW_END = re.compile(r"\\\\(\[[\d.]+ *[a-z]{2}\])?$")
# Two formulas with no word between them.
_TOUCHING = re.compile(r"(?:\$|\\[)\]])((?:\s|\\[,;:! ])+(?:-\s*)?)(?:\$|\\[(\[])|(?<=[^\s$])\$\$(?=[^\s$])")
# An opening after a term or a sign, or a closing before one. A word, or a relation, may stand there.
_AS_BRACKET = re.compile(
    r"(?:[-+*/^×)\]}]|(?<![\w-])[^\W\d]|\d|_\w|\\(?!q?quad)[A-Za-z]+|\\[,;:!])\s*\\[(\[]|[\w']\\[(\[]"
    r"|(?<!\\)\\[)\]](?:\w|\s*(?:[+*/^×(\[\d]|-(?!>)|[^\W\d]\b|\\(?!q?quad|text|tag|label|\\)))"
)
_GAP = re.compile(r"&|\\q?quad(?![A-Za-z])|(?:\\[,;: ]\s*){2,}")
_REASON = re.compile(
    r"(?:&|\\q?quad|\s)*\\(?:text|textrm|mbox|tag\*?)\{\s*(\((?=.*\)\s*\}))?(by\s)?([^{}]*?)(?(1)\))\s*\}\s*$"
)
_FACTOR = re.compile(r"\s*\\text(?:rm)?\{\w+\}\s*")  # a name, which nothing sets apart from the formula
_RUN = re.compile(
    r"\b([A-Za-z]+)(?:(_\w+|\[[^\[\]]+\])\s*,\s*\1)?(_\w+|\[[^\[\]]+\])\s*,\s*…\s*,\s*\1(_\w+|\[[^\[\]]+\])"
)
# A fraction is put in brackets, which would settle what 1/1-t and e^-t u leave in doubt.
_FRACTION_IN_DOUBT = re.compile(r"(?:[/^]\s*1[-+]|\^-)\\[td]?frac")


def is_row_ended(line: str) -> bool:
    return bool(_ROW_END.search(_FRAME.sub(" ", line.partition("#")[0]).strip())) and "\\end{" not in line


def is_indented(line: str) -> bool:
    """Whether a row has nothing in its first column."""
    return bool(_GAP.match(line.lstrip()))


def refuse_repeated_minus(lines: Iterable[str], first: int = 1) -> None:
    """Some typesetters repeat the sign at which a formula is broken, and joined, the two would make a plus."""
    before = ""
    for number, line in enumerate(lines, first):
        code = _ROW_END.sub("", _FRAME.sub("", line.partition("#")[0].translate(_TYPED)).strip())
        code = re.sub(r"\\[,;:! ]|\{\}|\s", "", _GAP.sub("", code))
        if before.endswith("-") and re.match("-(?!>)", code):
            message = "this minus sign may repeat the one that ends the row above; write it once, at the start of a row"
            raise NotationError(message, number, text=line.strip())
        before = code or before


def row(code: str) -> str:
    """One line of a proof, which may be a row of an `align` with its reason in a last \\text{...}."""
    code = code.translate(_TYPED)  # so that a pasted minus sign raises the same doubts as a typed one
    code = _TOUCHING.sub(r"\\quad \1", code)
    if _AS_BRACKET.search(code):
        raise NotationError("\\( and \\[ start a formula, and are no brackets; inside one, write ( or \\left(")
    code = _FRAME.sub(" ", code).strip()
    code, is_ended = _ROW_END.subn("", code)
    if "\\\\" in code:
        raise NotationError("put each row of an align on a line of its own")
    refuse_two_shapes(code)
    reason = _REASON.search(code[-300:])
    if reason and (reason[2] or reason[1] or ("&" in code and not _FACTOR.fullmatch(reason[0]))):
        code, said = code[: len(code) - len(reason[0])], " by " + reason[3].replace(";", ",").rstrip(". ")
    else:
        said = ""
    if is_ended or "&" in code:
        code = re.sub(r"(?<!\\)[,.]$", "", code.rstrip())
    if _FRACTION_IN_DOUBT.search(code):
        raise NotationError("1/1-\\frac ab and e^-\\frac ab can be read two ways; bracket the divisor or the exponent")
    formula = _without_gaps(typed(_GAP.sub("&", code)))
    return _RUN.sub(_run, formula).replace("…", "...") + said


def _without_gaps(formula: str) -> str:
    """Between two terms, a column or a wide space parts two formulas, or a formula from its label."""
    cells = [cell for cell in formula.split("&") if cell.strip()]
    for left, right in pairwise(map(str.strip, cells)):
        ends, starts = re.split(r"\W", left)[-1], re.split(r"\W", right)[0]
        if re.match(r"[\w)\]}']", left[-1]) and re.match(r"[\w(\[{]|-(?!>)", right) and not {ends, starts} & {*JOINING}:
            raise NotationError(
                "an &, a wide space or a $ parts two terms here; join claims with `and` and factors with *, "
                "and write a reason as \\text{by ...}"
            )
    return formula.replace("&", " ")


def _run(found: re.Match[str]) -> str:
    name, before, low, high = ((part or "").strip("_[]").replace(" ", "") for part in found.groups())
    following = str(int(before) + 1) if before.isdecimal() and len(before) < 9 else f"{before}+1"
    # Without a second member, a first such as X_{t_1}, X_{s(1)} or X_{2^0} sets a pattern for the rest.
    sets_pattern = re.search(r"[(_^*×]", low) or _is_in_step(low, high)
    may_skip = (low != following and before != f"{low}-1") if before else sets_pattern
    if may_skip:
        raise NotationError(
            f"these dots may skip members; write {name}[{low}..{high}] for all of them, or a run such as "
            f"{name}[2 * j] for j in 1..n"
        )
    return f"{name}[{before or low}..{high}]"


def _is_in_step(low: str, high: str) -> bool:
    """Whether the last subscript goes up in steps, and the first is one: 2 and 2n, 2k+1 and 2n+1, or k and n k."""
    last = re.fullmatch(r"(\d{1,8}|[a-z])[*×]?([a-z])([-+]\d{1,8})?", high)
    if last and last[1].isdecimal():
        is_alike = re.sub("[a-z]", last[2], low) == high
        return is_alike or low == str(int(last[1]) + int(last[3] or 0))
    return bool(last and not last[3] and low in last.groups())
