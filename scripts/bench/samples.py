"""Mutual information from samples beside pyinform."""

import math
from collections.abc import Iterator

import numpy as np
import pyinform

from reference_impl import mutual_information_from_samples
from scripts.bench.harness import Row, first_call, race, run

METHOD = """\
Integer labels, int64 unless stated. In a dependent pair, y copies x half the time and is uniform otherwise.
The peer is `pyinform.mutual_info`, a C library."""

rng = np.random.default_rng(0)


def information_race(
    task: str, n: int, labels: int, copied: float = 0.5, dtype: str = "int64", target: float | None = None
) -> Row:
    x = rng.integers(labels, size=n).astype(dtype)
    y = np.where(rng.random(n) < copied, x, rng.integers(labels, size=n)).astype(dtype)
    return race(
        task,
        lambda: mutual_information_from_samples(x, y),
        {"pyinform": lambda: pyinform.mutual_info(x, y)},
        target=target,
        repeats=9,
        agree=lambda ours, theirs: math.isclose(ours, theirs, rel_tol=1e-6),
    )


def rows() -> Iterator[Row]:
    yield information_race("10⁶ samples, 10 labels", 10**6, 10, target=2)
    yield information_race("10⁶ samples, 10 labels, independent", 10**6, 10, copied=0, target=2)
    yield information_race("10⁶ samples, 10 labels, int32", 10**6, 10, dtype="int32", target=2)
    yield information_race("10⁶ samples, 100 labels, int32", 10**6, 100, dtype="int32")
    yield information_race("10⁶ samples, 1,000 labels", 10**6, 1000)
    yield information_race("10⁷ samples, 10 labels", 10**7, 10)
    yield information_race("10⁷ samples, 1,000 labels", 10**7, 1000)
    yield information_race("1,000 samples, 10 labels", 1000, 10)
    data = "import numpy; x = numpy.arange(10**6) % 10"
    yield first_call(
        "Start, import and first call on 10⁶ samples",
        f"{data}; import reference_impl; reference_impl.mutual_information_from_samples(x, x)",
        {"pyinform": f"{data}; import pyinform; pyinform.mutual_info(x, x)"},
    )


if __name__ == "__main__":
    run("samples", "Mutual information from samples", rows, ["pyinform"], method=METHOD)
