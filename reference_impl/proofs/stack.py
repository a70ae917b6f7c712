"""Room on Python's stack, so that the speed of a deep recursion does not depend on where it starts."""

from __future__ import annotations

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def with_deep_stack(work: Callable[P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
    """Python keeps frames in blocks of 16 kB, and maps and unmaps one each time that a recursion crosses an edge.

    This frame claims 1 MB, so it gets a block of 2 MB. The rest holds all the frames below it, in forks too.
    """
    return work(*arguments, **named)


with_deep_stack.__code__ = with_deep_stack.__code__.replace(co_stacksize=1 << 17)
