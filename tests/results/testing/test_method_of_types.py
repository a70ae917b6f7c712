from collections import Counter
from itertools import product
from math import prod

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import entropy, kl_divergence, type_classes
from reference_impl.strategies import rational_pmfs
from tests.results.exact import H, equal, pmf


@given(rational_pmfs((1, 3)), st.integers(1, 6))
def test_the_count_the_sizes_and_the_probabilities_are_as_stated(q, n):
    classes, most = list(type_classes(q, n)), (n + 1) ** len(q)
    assert len(classes) <= most
    assert sum(each.mass for each in classes) == pytest.approx(1, abs=1e-12)
    for each in classes:
        t = [count / n for count in each.counts]
        string = prod(mass**count for mass, count in zip(q, each.counts, strict=True))
        assert 2 ** (-n * (entropy(t) + kl_divergence(t, q))) == pytest.approx(string, rel=1e-12, abs=0)
        assert 2 ** (n * entropy(t)) / most <= each.size <= 2 ** (n * entropy(t))


def test_the_sizes_agree_with_listing_every_string():
    listed = Counter(tuple(map(string.count, "abc")) for string in product("abc", repeat=5))
    assert {each.counts: each.size for each in type_classes([0.5, 0.3, 0.2], 5)} == listed


def test_a_repeated_letter_meets_the_upper_bound():
    first = next(type_classes([0.5, 0.5], 9))
    assert (first.counts, first.size) == ((0, 9), 2 ** (9 * entropy([0, 1])))


def test_sympy_the_probability_of_a_binary_string_splits_into_entropy_and_divergence():
    n, t0, t1, q0, q1 = sp.symbols("n t0 t1 q0 q1", positive=True)
    H = -t0 * sp.log(t0) - t1 * sp.log(t1)
    D = t0 * sp.log(t0 / q0) + t1 * sp.log(t1 / q1)
    assert sp.expand(sp.log(q0 ** (n * t0) * q1 ** (n * t1)) + n * (H + D)) == 0


def test_sympy_sharpness_of_the_size_at_a_repeated_letter():
    n, counts = 9, (9, 0)
    assert equal(sp.binomial(n, counts[0]), 2 ** (n * H(pmf(*counts))))
