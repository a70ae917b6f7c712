"""Indentation opens and closes no scope. Where it shows other scopes or lines than are read, it is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from reference_impl.proofs.document import UNSAID, Line, NotationError, Result
from reference_impl.proofs.fences import fences
from reference_impl.proofs.notation.characters import OPERATORS
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import COMPARISONS, node

_OPENERS = ("fix", "suppose", "case")
_MINUS = re.compile(r"(?:[\s|$&]|\\(?:q?quad|[(\[,;:])|\{\})*-(\s)?")


def refuse_misleading(text: str, results: Sequence[Result]) -> None:
    """`results` are all that were read from the text. A folded line has its bar in the margin, and is passed over."""
    typed = {
        number: line.expandtabs(4) for fence in fences(text) for number, line in enumerate(fence.lines, fence.first + 1)
    }
    margins = {number: len(line) - len(line.lstrip()) for number, line in typed.items()}
    lines = [line for result in results for line in result.lines]
    for result in results:
        _refuse_return_from_hypothesis(result.lines, margins)
    for above, line in pairwise(lines):
        if above.kind in _OPENERS and line.kind in ("let", "define", "assume", "show") and line.depth <= above.depth:
            _refuse_closing(above, line)
        if _seems_to_go_on(above, line, typed):
            raise NotationError(
                "this may go on from the line above; join the two lines, give that one any reason that it needs, "
                "or start a chain with no space after its minus sign",
                line.number,
            )
    scopes: list[list[Line]] = []  # the lines so far of each open one, from the line that opens it
    for line in lines:
        closed, scopes = scopes[line.depth :], scopes[: line.depth]
        in_view = [scope for scope in (*scopes, *closed) if scope[0].block == line.block and not scope[0].folded]
        for opener, *body in in_view if not line.folded and line.kind != "end" else ():
            is_further_in = margins[line.number] > margins[opener.number]
            if opener.depth >= line.depth:
                if is_further_in:
                    _refuse_closing(opener, line)
            elif not is_further_in and line.kind != "step" and _is_indented(opener, body, margins):
                raise NotationError(
                    f"this line is not indented under the `{opener.kind}` of line {opener.number}, which is still "
                    "open; put `end` before it, or indent it",
                    line.number,
                )
        for scope in scopes if not line.folded and line.kind != "end" else ():
            scope.append(line)
        if line.kind in _OPENERS:
            scopes.append([line])


def _refuse_closing(opener: Line, line: Line) -> NoReturn:
    raise NotationError(
        f"this `{line.kind}` seems to be inside the `{opener.kind}` of line {opener.number}, and would close it; "
        "`end` that first, and align the two. A statement has `let`, `assume` and `show`; a proof has `fix`, `suppose` "
        "and `have`, and `suppose` for a case that has cases",
        line.number,
    )


def _refuse_return_from_hypothesis(lines: Sequence[Line], margins: dict[int, int]) -> None:
    """To come back out from a `show` and its `assume` seems to leave that hypothesis behind."""
    assumed = shown = None
    for line in lines:
        if line.kind == "separately" or (assumed and assumed.block != line.block):
            assumed = None
        if line.kind not in ("assume", "show"):
            continue
        if assumed and shown and margins[line.number] < min(margins[shown.number], margins[assumed.number] + 1):
            message = f"the `assume` of line {assumed.number} still holds here; align the lines, or use `separately`"
            raise NotationError(message, line.number)
        assumed, shown = (assumed, line) if line.kind == "show" else (line, None)


def _seems_to_go_on(above: Line, line: Line, typed: dict[int, str]) -> bool:
    """Whether a chain starts like the second half of a difference, under a line that ends in a formula."""
    sign = _MINUS.match(typed[line.number].translate(str.maketrans(OPERATORS)))
    if not sign or line.kind not in ("start", "have") or above.formula is None:
        return False
    if above.reasons:
        return above.reasons == (UNSAID,)
    seen = shapes.visible(above.formula)
    sides = {node("neg", side) for part in seen if part.op in COMPARISONS for side in part.args}
    is_joined = bool(sign[1] and typed.get(line.number - 1, "").strip())
    return is_joined and line.formula not in {*seen, *sides}


def _is_indented(opener: Line, body: Sequence[Line], margins: dict[int, int]) -> bool:
    return bool(body) and all(margins[line.number] > margins[opener.number] for line in body)
