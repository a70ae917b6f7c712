"""The random choices behind a batch: small integers, in which 0 is the simplest.

Everything else follows from them by arithmetic. So one input can be replayed in high precision, part of it
can be drawn again, and lowering its choices shrinks it.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from reference_impl.proofs.sampling.numerics import Array, remainder
from reference_impl.proofs.tree import Node

Key = tuple[Node, str]  # a free name, and which of its choices
REACHES = np.array([2, 2, 3, 3, 4, 6, 9, 9, 16, 16, 32, 32, 1000, 1000, 1000, 1000])


@dataclass
class Choices:
    generator: np.random.Generator
    rows: int
    made: dict[Key, Array] = field(default_factory=dict)
    again: dict[Key, Array] = field(default_factory=dict)  # the rows to draw afresh, when each is next asked for

    def draw_again(self, rows: Mapping[Node, Array]) -> None:
        """Have each name drawn afresh in some rows."""
        self.again = {key: rows[key[0]] for key in self.made if rows[key[0]].any()}

    def weighted(self, key: Key, odds: list[int]) -> Array:
        """One choice a row, with these odds of 0, 1, ..."""
        if self._stands(key):
            return self.made[key]
        lots = np.arange(len(odds)).repeat(odds)
        return self._keep(key, lots[self.generator.integers(len(lots), size=self.rows)])

    def table(self, key: Key, shape: tuple[int, ...], options: int, *, sparse: bool = False) -> Array:
        """A table of choices below `options` for each row, rich in zeros, ties and copies of others."""
        if self._stands(key):
            return self.made[key]
        reach, style, thinning = self.generator.random((3, self.rows))
        spread, holes = self.generator.random((2, *shape, self.rows))
        fresh = (spread * np.minimum(REACHES[(reach * len(REACHES)).astype(int)], options)).astype(np.int64)
        if shape:
            np.copyto(fresh, fresh[(0,) * len(shape)].copy(), where=style < 0.1)
            if sparse:  # half of the rows have full support, since that is hard to come by in a large table
                fresh = np.where(thinning < 0.5, np.maximum(fresh, 1), fresh * (holes > 2.5 * thinning - 1.7))
        twins = [made for (_, tag), made in self.made.items() if tag == key[1] and made.shape == fresh.shape]
        if twins:
            twin = remainder(twins[self.generator.integers(len(twins))], options)
            nudge = (style > 0.94) & (holes < 1.5 / math.prod(shape)) & (twin + 1 < options)
            fresh = np.where(style > 0.84, twin + nudge, fresh)
        return self._keep(key, fresh)

    def _stands(self, key: Key) -> bool:
        return key in self.made and key not in self.again

    def _keep(self, key: Key, fresh: Array) -> Array:
        self.made[key] = np.where(self.again.pop(key), fresh, self.made[key]) if key in self.made else fresh
        return self.made[key]

    def continued(self, generator: np.random.Generator) -> Choices:
        """The same choices, to which those of other names may be added."""
        return Choices(generator, self.rows, dict(self.made))

    def select(self, rows: Array) -> Choices:
        return Choices(self.generator, len(rows), {key: made.take(rows, -1) for key, made in self.made.items()})

    def flat(self) -> Array:
        """All the choices, one column a row."""
        return np.concatenate(
            [np.zeros((0, self.rows), np.int64), *(m.reshape(-1, self.rows) for m in self.made.values())]
        )

    def from_flat(self, columns: Array) -> Choices:
        made, start = {}, 0
        for key, old in self.made.items():
            count = old.size // self.rows
            made[key] = columns[start : start + count].reshape(*old.shape[:-1], columns.shape[1])
            start += count
        return Choices(self.generator, columns.shape[1], made)
