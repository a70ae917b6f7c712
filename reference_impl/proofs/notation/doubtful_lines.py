"""Lines that a writer may mean to play another part in the file than they would. Each is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence

from reference_impl.proofs.document import NotationError, Result
from reference_impl.proofs.fences import fences
from reference_impl.proofs.notation.scope import Raw, fail
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import NATURAL, Node

_KEYWORDS = ("let", "define", "assume", "show", "fix", "suppose", "case", "obtain", "have", "hence")
_OPTIONS = re.compile(r"""(?: ?(?:\{[^{}]*\}|[\w-]+=(?:"[^"]*"|'[^']*')))*""")  # for a renderer, as in title="..."


def opening_lines(text: str) -> None:
    """What follows a fence's name is not read. Without its header, a result would keep the hypotheses of the last."""
    for fence in fences(text):
        if fence.is_proof and not _OPTIONS.fullmatch(fence.info.partition(" ")[2]):
            raise NotationError("what follows ```proof on its line is not read; move it to the next", fence.first)


def stray_term(result: Result, lines: list[tuple[int, int, str]], place: int) -> None:
    """A formula that is broken over two lines would lose its second half to a chain."""
    following = lines[place + 1][2] if place + 1 < len(lines) else ""
    stray = result.lines and result.lines[-1].kind == "start" and not following.startswith(("=", "<", ">", "!="))
    if stray or lines[place][2].startswith("+"):
        raise NotationError(
            "this term belongs to nothing; join it to the line above, or follow it with a step such as `= ... by ...`"
        )


def keyword_as_label(label: Raw) -> None:
    """`suppose: a > 0` would be a chain named suppose, and `show: ...` one more line of the last proof."""
    if label is not None and (word := label.children[0].lower()) in (*_KEYWORDS, "theorem", "separately"):
        fail(label, f"this word would only name the line; write `{word}` with no colon, or choose another name")


def free_in_supposition(raw: Raw, claim: Node, *, of_one_outcome: bool) -> None:
    """`suppose p(x) > 0` and `case p(x) = 0` are meant of one x at a time."""
    for index in claim.args[0].args if claim.name == "implicit" else ():
        if not shapes.is_outcome(index):
            name = index.name
            fail(raw, f"this would be supposed of every {name} at once; `fix {name}` first, or write `for all {name}:`")
        if of_one_outcome:
            fail(
                raw,
                "this would be supposed of every outcome at once; write P(...) = 1 for that, "
                "or prove the claim for real numbers and cite it",
            )


def seems_of_one_outcome(claim: Node, clause: Node, fixed: Sequence[Node]) -> bool:
    """Whether a supposition may be about the outcome that the clause is about, as an induction's hypothesis is not."""
    if not claim.name == clause.name == "implicit" or not any(map(shapes.is_outcome, clause.args[0].args)):
        return False
    inferences = (part for part in shapes.visible(clause) if part.op in ("implies", "iff"))
    premises = (side for part in inferences for side in part.args[: 1 + (part.op == "iff")])
    is_premise = any(claim.args[1] in shapes.visible(premise) for premise in premises)
    return is_premise or not any(name in claim.free and name.args[0].op in NATURAL for name in fixed)


def idle_hypothesis(results: Sequence[Result]) -> None:
    """An `assume` that no `show` follows is meant for one above it, or for the next result."""
    if not any(result.shows for result in results):
        return
    for result in (each for each in results if each.kind != "definition"):
        last = max((show.number for show in result.shows), default=0)
        for line in (line for line in result.lines if line.kind == "assume" and line.number > last):
            raise NotationError(
                "no `show` has this hypothesis; put it before its `show`, under the same header, "
                "or write `suppose` in a proof",
                line.number,
            )
