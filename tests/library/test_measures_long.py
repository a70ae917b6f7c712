"""The quicker ways through long inputs must refuse and return what the plain ones do."""

import math

import numpy as np
import pytest

import reference_impl as ri
from reference_impl.measures import samples, sweep
from tests.library import exact_measures as exact
from tests.library.exact_measures import assert_close

MEASURES = [lambda p, q: ri.entropy(p), ri.cross_entropy, ri.kl_divergence]
ENTRIES = [None, 0.0, -0.0, 5e-324, -5e-324, -1e-4, math.nan, math.inf]


def outcome(measure, p, q):
    try:
        return measure(p, q)
    except ValueError as error:
        return str(error)


def with_entry(pmfs, place, entry):
    """The pmfs with one entry of the last replaced, and its neighbour changed so that the sum stays 1."""
    pmfs = pmfs.copy()
    if entry is not None:
        last = pmfs.reshape(-1, pmfs.shape[-1])[-1]
        last[place - 1] += last[place] - (entry if math.isfinite(entry) else 0)
        last[place] = entry
    return pmfs


@pytest.mark.parametrize("shape", [(4000,), (2, 2048), (2, 3, 700), (500, 5)], ids=str)
@pytest.mark.parametrize("where", [0, 0.5, 0.9999])
def test_one_pass_agrees_with_separate_passes(shape, where, monkeypatch):
    monkeypatch.setattr(sweep, "BLOCK", 600)
    first, second = ri.normalize(np.random.default_rng(0).exponential(size=(2, *shape)), axis=-1)
    place = int(where * shape[-1])
    for a in ENTRIES:
        for b in ENTRIES:
            p, q = with_entry(first, place, a), with_entry(second, place, b)
            for measure in MEASURES:
                monkeypatch.setattr(sweep, "LONG", math.inf)
                expected = outcome(measure, p, q)
                monkeypatch.setattr(sweep, "LONG", 1)
                found = outcome(measure, p, q)
                if isinstance(expected, str):
                    assert found == expected
                else:
                    np.testing.assert_allclose(found, expected, rtol=1e-13, equal_nan=False)


def test_a_long_array_must_sum_to_one():
    p = np.full(sweep.LONG, 1 / sweep.LONG)
    assert ri.entropy(p) == ri.entropy(p.astype(np.float32)) == math.log2(sweep.LONG)
    with pytest.raises(ValueError, match="q sums to 2"):
        ri.kl_divergence(p, 2 * p)


def test_negative_zero_is_zero():
    assert ri.kl_divergence([0, 1e-9, 0.9, 0.1 - 1e-9], [0.1, -0.0, 0.1, 0.8]) == math.inf


@pytest.mark.parametrize("drift", [0, 1e-15, 1e-12, 9e-10])
@pytest.mark.parametrize("precision", [np.float64, np.float32, np.float16])
def test_each_way_to_a_small_divergence_is_accurate(drift, precision):
    rng = np.random.default_rng(0)
    p = ri.normalize(rng.exponential(size=(32, 6)), axis=-1)
    distances = np.geomspace(1e-8, 0.5, len(p))[:, None]
    q = ri.normalize(p * (1 + distances * rng.uniform(-1, 1, p.shape)), axis=-1) * (1 + drift)
    p, q = p.astype(precision), q.astype(precision)
    for value, a, b in zip(ri.kl_divergence(p, q, base=math.e), p, q, strict=True):
        assert_close(value, exact.kl_divergence(a, b))


@pytest.mark.parametrize(("height", "width"), [(2, 2), (3, 10), (16, 16), (1, 256), (256, 1), (17, 16)])
@pytest.mark.parametrize("count", [samples.MANY, samples.MANY + 1])
def test_many_samples_of_few_labels_are_all_counted(height, width, count):
    rng = np.random.default_rng(0)
    x = rng.integers(height, size=count, dtype=np.int32)
    y = (x + rng.geometric(0.3, size=count)) % width
    table = np.bincount(x * width + y, minlength=height * width).reshape(height, width)
    expected = ri.mutual_information(table / count)
    assert ri.mutual_information_from_samples(x, y) == pytest.approx(expected, rel=1e-12, abs=1e-25)
