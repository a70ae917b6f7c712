"""Indentation opens and closes no scope. Where it shows other scopes or lines than are read, it is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from reference_impl.proofs.document import Line, NotationError
from reference_impl.proofs.fences import fences
from reference_impl.proofs.notation.characters import OPERATORS
from reference_impl.proofs.printers import shapes


def refuse_misleading(text: str, lines: Sequence[Line]) -> None:
    """`lines` are all that were read from the text. A folded one has its bar in the margin, and is passed over."""
    typed = {
        number: line.expandtabs(4) for fence in fences(text) for number, line in enumerate(fence.lines, fence.first + 1)
    }
    margins = {number: len(line) - len(line.lstrip()) for number, line in typed.items()}
    for above, line in pairwise(lines):
        if margins[line.number] > margins[above.number] and _seems_to_go_on(above, line, typed[line.number]):
            raise NotationError(
                "this may go on from the line above; join the two, or start a chain with no space after its minus sign",
                line.number,
            )
    scopes: list[list[Line]] = []  # the lines so far of each open one, from the line that opens it
    for line in lines:
        closed, scopes = scopes[line.depth :], scopes[: line.depth]
        in_view = [scope for scope in (*scopes, *closed) if scope[0].block == line.block and not scope[0].folded]
        for opener, *body in in_view if not line.folded and line.kind != "end" else ():
            is_further_in = margins[line.number] > margins[opener.number]
            if opener.depth >= line.depth:
                if is_further_in and line.kind == opener.kind == "case":
                    raise NotationError(
                        f"this `case` is indented under that of line {opener.number}, and would close it; "
                        "align the two, or make the outer one a `suppose` with an `end`",
                        line.number,
                    )
            elif not is_further_in and line.kind != "step" and _is_indented(opener, body, margins):
                raise NotationError(
                    f"this line is not indented under the `{opener.kind}` of line {opener.number}, which is still "
                    "open; put `end` before it, or indent it",
                    line.number,
                )
        for scope in scopes if not line.folded and line.kind != "end" else ():
            scope.append(line)
        if line.kind in ("fix", "suppose", "case"):
            scopes.append([line])


def _seems_to_go_on(above: Line, line: Line, typed: str) -> bool:
    """Whether a line starts like the second half of a difference, and not with a term of the formula above it."""
    if above.kind not in ("show", "define") or above.reasons or above.block != line.block or above.formula is None:
        return False
    is_subtracted = re.match(r"\s*-\s", typed.translate(str.maketrans(OPERATORS)))
    return bool(is_subtracted) and line.formula not in shapes.visible(above.formula)


def _is_indented(opener: Line, body: Sequence[Line], margins: dict[int, int]) -> bool:
    return bool(body) and all(margins[line.number] > margins[opener.number] for line in body)
