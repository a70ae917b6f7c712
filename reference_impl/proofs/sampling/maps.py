"""Blocks, words and other maps, each known by an integer code: equal maps have the same one.

A list of things, such as the members of a domain, is kept as a word too.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from reference_impl.proofs.sampling.numerics import Array, Floats
from reference_impl.proofs.sampling.packing import FRACTIONS, PAIR, packed, packed_rows, packed_word, unpacked

STRIDE = 1 << 32  # more than any place
MOST_LISTED, FEW = 81, 24  # members of a domain: all of them, and otherwise those that are tried
LONGEST_TRIED, MOST_WORDS = 3, 40
START, LENGTH = 1, 2  # rows of the maps' outlines
NOISE = np.random.default_rng(0).integers(0, 720_720, (MOST_LISTED, 256))


class Codes(dict[bytes, int]):
    """Packed maps, numbered as they are first asked for."""

    def __init__(self) -> None:
        self.tables: list[bytes] = []

    def __missing__(self, table: bytes) -> int:
        code = self[table] = len(self.tables)
        self.tables.append(table)
        return code


@dataclass
class Column:
    """Something about each map, read by its code."""

    read: Callable[[int], Iterable[Any]]

    def __getitem__(self, code: int) -> tuple[Any, ...]:
        return tuple(self.read(code))


class Maps:
    def __init__(self, arithmetic: Floats) -> None:
        self.arithmetic = arithmetic
        self._codes = Codes()
        self.tables = self._codes.tables
        self._fractions: list[Any] = []
        self._numbered: dict[str, int] = {}  # the entry that stands for a fraction, by its digits
        self._answers: dict[tuple[Any, ...], int] = {}
        # Every place and entry of every map in one row. The first is no entry.
        self._places = self._entries = np.zeros(1, np.int64)
        self._keys = np.array([-STRIDE])  # code * STRIDE + place
        # For each map, and last for no map: its first place and where that is in the row, its length, and its gaps.
        self._outlines = np.zeros((4, 1), np.int64)
        self.word(())

    @property
    def places(self) -> Column:
        return Column(lambda code: unpacked(self.tables[code])[0])

    @property
    def entries(self) -> Column:
        return Column(lambda code: (e if e < FRACTIONS else self._fractions[e - FRACTIONS] for e in self.listed(code)))

    def listed(self, code: int) -> list[int]:
        """A map's entries, as they are packed."""
        return unpacked(self.tables[code])[1]

    def codes(self, tables: Iterable[bytes]) -> Array:
        return np.fromiter(map(self._codes.__getitem__, tables), np.int64)

    def word(self, entries: Iterable[int]) -> int:
        return self._codes[packed_word([*entries])]

    def mapping(self, places: Sequence[int], entries: Iterable[int]) -> int:
        return self._codes[packed(places, entries)]

    def plain(self, values: Array) -> list[int]:
        """Finite numbers as entries: an integer as itself, and one entry for all that differ only by rounding."""
        if values.dtype.kind == "i":
            return list(values.tolist())
        return [
            int(value) if value == int(value) and abs(value) < 10**9 else self._fraction(value)
            for value in self.arithmetic.snapped(values).tolist()
        ]

    def _fraction(self, value: Any) -> int:
        entry = self._numbered.setdefault(self.arithmetic.rounded(value), FRACTIONS + len(self._fractions))
        if entry == FRACTIONS + len(self._fractions):
            self._fractions.append(value)
        return entry

    def tabled(self, places: Array, entries: Array, live: Array) -> Array:
        """The codes of the maps whose places and finite entries run along the first axis."""
        shape = np.broadcast(places, entries, live).shape
        values = None
        if entries.dtype.kind != "i":
            distinct, entries = _ranked(entries)
            values = np.array(self.plain(distinct))
        chosen, kinds = _distinct([_marked(each, live, len(shape)) for each in (places, entries)], shape[1:])
        places, entries, live = (
            np.moveaxis(np.broadcast_to(each, shape), 0, -1)[chosen] for each in (places, entries, live)
        )
        return self.codes(packed_rows(places, entries if values is None else values[entries], live)).take(kinds)

    def each(self, function: Callable[..., int], first: Array, second: Array | None = None) -> Array:
        """A method's answer for one or two arrays of integers, worked out once for those that are alike."""
        distinct, kinds = _ranked(first if second is None else first * STRIDE + (second + STRIDE // 2))
        answers = []
        for both in distinct.tolist():
            if (function, both) not in self._answers:
                arguments = (both,) if second is None else (both // STRIDE, both % STRIDE - STRIDE // 2)
                self._answers[function, both] = function(self, *arguments)
            answers.append(self._answers[function, both])
        return np.array(answers).take(kinds)

    def length(self, codes: Array) -> Array:
        self._flush()
        return self._outlines[LENGTH].take(codes, mode="clip")

    def at(self, codes: Array, places: Array) -> tuple[Array, Array]:
        """The entries at these places, and where there is one."""
        self._flush()
        firsts, starts, lengths, gaps = self._outlines
        if np.count_nonzero(gaps.take(codes, mode="clip")):
            wanted = codes * STRIDE + places
            slots = self._keys.searchsorted(wanted)
            found = self._keys.take(slots, mode="clip") == wanted
        else:
            slots = places - firsts.take(codes, mode="clip")
            found = slots.view(np.uint64) < lengths.take(codes, mode="clip").view(np.uint64)  # and not below 0
            slots += starts.take(codes, mode="clip")
        slots *= found
        return self._values(self._entries.take(slots)), found

    def picked(self, words: Array, choices: Array) -> tuple[Array, Array]:
        """The entries that some choices pick, going round each word, and where the word has any."""
        lengths = self.length(words)
        starts = self._outlines[START].take(words, mode="clip") * (lengths > 0)
        return self._values(self._entries.take(starts + choices % np.maximum(lengths, 1))), lengths > 0

    def place(self, codes: Array, count: Array) -> tuple[Array, Array]:
        """Each map's first, second, ... place, and where it has so many."""
        found = count <= self.length(codes)
        return self._places.take((self._outlines[START].take(codes, mode="clip") + (count - 1)) * found), found

    def fingerprint(self, codes: Array) -> Array:
        """A number that a map's entries decide, whatever its code."""
        self._flush()
        _, starts, lengths, _ = self._outlines
        marks = 1 + np.floor(math.pi * self._values(self._entries).astype(float)) % STRIDE
        counts = np.arange(len(marks)) - np.repeat(np.append(0, starts - 1), np.append(1, lengths))
        totals = (counts * marks.astype(np.int64)).cumsum()
        return ((totals[starts + lengths - 1] - totals[starts - 1]) % STRIDE).take(codes, mode="clip")

    def _values(self, entries: Array) -> Array:
        if not self._fractions or entries.max() < FRACTIONS:
            return entries
        fractions = np.array(self._fractions).take(entries - FRACTIONS, mode="clip")
        return np.where(entries < FRACTIONS, self.arithmetic.real(entries), fractions)

    def _flush(self) -> None:
        done = self._outlines.shape[1] - 1
        if done == len(self.tables):
            return
        new = self.tables[done:]
        places, entries = np.frombuffer(b"".join(new), np.int64).reshape(-1, 2).T
        lengths = np.fromiter(map(len, new), np.int64) // PAIR
        starts = lengths.cumsum() - lengths + len(self._places)
        self._places, self._entries = np.concatenate([self._places, places]), np.concatenate([self._entries, entries])
        self._keys = np.concatenate([self._keys, np.arange(done, len(self.tables)).repeat(lengths) * STRIDE + places])
        firsts, lasts = self._places.take(starts, mode="clip"), self._places.take(starts + lengths - 1)
        more = np.array([firsts, starts, lengths, (lasts - firsts >= lengths) & (lengths > 0)])
        self._outlines = np.concatenate([self._outlines[:, :-1], more, self._outlines[:, -1:]], 1)

    # The rest are for `each`.

    def span(self, low: int, high: int) -> int:
        return self._codes[_span(low, high)]

    def all_maps(self, places: int, values: int) -> int:
        """The list of the maps from one list to another: all of them, or a few if there are too many."""
        return self._list(_all_maps(self.tables[places], self.tables[values]))

    def short_words(self, letters: int) -> int:
        return self._list(_short_words(self.tables[letters]))

    def _list(self, tables: Sequence[bytes]) -> int:
        pairs = np.arange(1, len(tables) + 1).repeat(2)
        pairs[1::2] = self.codes(tables)
        return self._codes[pairs.tobytes()]

    def index(self, members: int) -> int:
        """The map from each member of a list to its place there, counting from 0."""
        listed = self.listed(members)
        return self.mapping(listed, range(len(listed)))


def drawn(candidate: Array, cell: Array) -> Array:
    """The choices of some tables that are always the same: first a constant one, then one-to-one, then any."""
    noise = NOISE.take(candidate % len(NOISE) * NOISE.shape[1] + cell % NOISE.shape[1])
    return np.where(candidate < 2, candidate * cell, noise)


@lru_cache(maxsize=1024)
def _span(low: int, high: int) -> bytes:
    return packed_word(range(low, high + 1))


@lru_cache(maxsize=1024)
def _all_maps(places: bytes, values: bytes) -> list[bytes]:
    keys, options = unpacked(places)[1], unpacked(values)[1]
    tables: Iterable[Sequence[int]] = itertools.product(options, repeat=len(keys))
    if len(options) ** len(keys) > MOST_LISTED:
        picks = drawn(np.arange(FEW)[:, None], np.arange(len(keys))) % len(options)
        tables = ([options[pick] for pick in row] for row in picks.tolist())
    return [*dict.fromkeys(packed(keys, table) for table in tables)]


@lru_cache(maxsize=1024)
def _short_words(letters: bytes) -> list[bytes]:
    words = (itertools.product(unpacked(letters)[1], repeat=length) for length in range(LONGEST_TRIED + 1))
    return [*map(packed_word, itertools.islice(itertools.chain(*words), MOST_WORDS))]


def _ranked(values: Array) -> tuple[Array, Array]:
    """The different values in order, and each one's place there. NumPy's `unique` sorts indices, which is slower."""
    if values.dtype.kind == "i" and (span := int(values.max()) - int(low := values.min())) <= 4 * values.size:
        above, present = values - low, np.zeros(span + 1, bool)
        present[above] = True
        return np.flatnonzero(present) + low, (present.cumsum() - 1).take(above)
    rising = np.sort(values, None)
    distinct = np.concatenate([rising[:1], rising[1:][rising[1:] != rising[:-1]]])
    return distinct, distinct.searchsorted(values)


def _marked(numbers: Array, live: Array, ndim: int) -> Array:
    """Positive where live, and otherwise 0."""
    return np.array((numbers - (numbers.min() - 1)) * live, copy=None, ndmin=ndim)


def _distinct(tables: Sequence[Array], shape: tuple[int, ...]) -> tuple[tuple[Array, ...], Array]:
    """One cell of each kind, and each cell's kind. Cells are of one kind if all the layers agree on them."""
    key, kinds = np.zeros(1, np.int64), 1
    for table in tables:
        layers = table.reshape(len(table), -1)
        for layer, low, high in zip(table, layers.min(1).tolist(), layers.max(1).tolist(), strict=True):
            if low < high:
                if kinds * (high + 1) >= 1 << 62:
                    key, kinds = _ranked(key)[1], key.size
                key, kinds = key * (high + 1) + layer, kinds * (high + 1)
    key = np.broadcast_to(key, shape).ravel()
    if kinds > 4 * len(key) + 4096:
        present, key = _ranked(key)
        kinds = len(present)
    cells = np.full(kinds, -1)
    cells[key] = np.arange(len(key))
    present = np.flatnonzero(cells >= 0)
    chosen, cells[present] = cells[present], np.arange(len(present))
    return np.unravel_index(chosen, shape), cells.take(key).reshape(shape)
