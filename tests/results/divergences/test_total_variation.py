from itertools import product

import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import total_variation
from reference_impl.strategies import pmf_pairs, rational_pmfs
from tests.results.exact import equal, pmf


@given(pmf_pairs())
def test_it_is_the_largest_gap_over_all_events(pair):
    p, q = pair
    gaps = [np.dot(event, p - q) for event in product([0, 1], repeat=len(p))]
    assert total_variation(p, q) == pytest.approx(max(gaps), abs=1e-12)


@given(pmf_pairs())
def test_the_best_test_errs_by_the_overlap(pair):
    p, q = pair
    assert p[p <= q].sum() + q[p > q].sum() == pytest.approx(1 - total_variation(p, q), abs=1e-12)


@given(rational_pmfs(3), rational_pmfs(3))
def test_it_is_zero_just_for_equal_pmfs(p, q):
    assert (total_variation(p, q) == 0) == (p == q)


def test_a_function_with_a_wider_range_has_a_wider_gap():
    p, q = np.array([0.75, 0.25]), np.array([0.5, 0.5])
    assert np.dot([2, 0], p - q) > total_variation(p, q)


def test_sympy_for_two_coins_it_is_the_difference_of_their_biases():
    b, gap = sp.symbols("b gap", positive=True)
    a = b + gap
    assert (abs(a - b) + abs((1 - a) - (1 - b))) / 2 == gap


def test_sympy_sharpness_at_the_event_where_p_is_the_larger():
    p, q = pmf(4, 3, 1), pmf(1, 1, 2)
    gaps = [a - b for a, b in zip(p, q, strict=True)]
    assert equal(sum(gap for gap in gaps if gap > 0), sum(map(abs, gaps)) / 2)
