"""The allowance of effort that a step gets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf


class TooLarge(Exception):
    """A formula grew past the kernel's limits."""


class Work:
    """Counts effort, so that any step ends soon, and ends in the same way on a fast machine as on a slow one."""

    LIMIT = 200_000

    def __init__(self) -> None:
        self.spent, self.limit = 0, inf

    def spend(self, amount: int = 1) -> None:
        self.spent += amount
        if self.spent > self.limit:
            raise TooLarge

    @contextmanager
    def at_most(self, amount: int) -> Iterator[None]:
        """An attempt that is simply abandoned when it has used this much of the allowance."""
        limit, self.limit = self.limit, min(self.limit, self.spent + amount)
        try:
            yield
        except TooLarge:
            if self.spent > limit:
                raise
        finally:
            self.limit = limit

    @contextmanager
    def limited(self, allowance: int = LIMIT) -> Iterator[None]:
        """A fresh allowance, which is not taken from any that is open round it."""
        left, self.limit = self.limit - self.spent, self.spent + allowance
        try:
            yield
        finally:
            self.limit = self.spent + left


WORK = Work()
