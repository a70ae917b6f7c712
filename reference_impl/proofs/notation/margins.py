"""Indentation opens and closes no scope. Where it shows other scopes than the lines make, it is refused."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl.proofs.document import Line, NotationError
from reference_impl.proofs.fences import fences


def refuse_misleading(text: str, lines: Sequence[Line]) -> None:
    """`lines` are all that were read from the text. A folded one has its bar in the margin, and is passed over."""
    margins = {
        number: len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        for fence in fences(text)
        for number, line in enumerate(fence.lines, fence.first + 1)
    }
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


def _is_indented(opener: Line, body: Sequence[Line], margins: dict[int, int]) -> bool:
    return bool(body) and all(margins[line.number] > margins[opener.number] for line in body)
