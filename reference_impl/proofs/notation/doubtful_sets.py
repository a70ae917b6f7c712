"""Without its index, a set stands for its indicator. Where a writer may mean more of it, it is refused."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl.proofs.notation.scope import BARE, Raw, fail, lacks_index
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import ZERO, Node

_SIZE = "write size(A) for its size, or sum[x] A[n](x) for that of one of a family"


def _is_set(tree: Node) -> bool:
    """Whether it is like A, A[n] or {x: claim}, and not like A(x)."""
    return lacks_index(tree) and shapes.is_set(tree) and all(BARE in place.name for place in shapes.set_places(tree))


def operands(raw: Raw, terms: Sequence[Node]) -> None:
    """The terms of a sum or a quotient, factors with no sign between them, or the sides of a strict inequality.

    LaTeX takes the backslash of a difference of sets for a space, which would leave their intersection.
    """
    if sum(map(_is_set, terms)) > 1:
        fail(raw, "this would be about indicators; write A(x) and B(x) for those, or a claim about `x in A`")


def compared(raws: Sequence[Raw], sides: Sequence[Node]) -> None:
    """In `A <= 2^n`, the bound would be on the set's indicator. `A = 0` does say that it is empty."""
    if any(side != ZERO and not lacks_index(side) for side in sides):
        for raw in (raw for raw, side in zip(raws, sides, strict=True) if _is_set(side)):
            fail(raw, f"a set is compared with a number here; {_SIZE}, and A(x) for its indicator")


def argument(raw: Raw, value: Node) -> None:
    """As in abs(A) and p(A)."""
    if _is_set(value):
        fail(raw, f"this is a set; {_SIZE}, and sum[x: x in A] p(x) for its mass")
