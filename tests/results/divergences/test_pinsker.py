from math import log

import pytest
import sympy as sp
from hypothesis import given

from reference_impl import kl_divergence, total_variation
from reference_impl.strategies import pmf_pairs, rational_pmfs
from tests.results.exact import D, equal, pmf


def bound(p, q):
    return 2 / log(2) * total_variation(p, q) ** 2


@given(pmf_pairs())
def test_divergence_bounds_total_variation(pair):
    assert kl_divergence(*pair) >= bound(*pair) * (1 - 1e-12)


@given(rational_pmfs(3), rational_pmfs(3))
def test_the_two_sides_agree_just_for_equal_pmfs(p, q):
    assert (kl_divergence(p, q) == bound(p, q)) == (p == q)


def test_near_a_fair_coin_the_constant_is_reached():
    p, q = [0.5, 0.5], [0.5 + 1e-5, 0.5 - 1e-5]
    assert kl_divergence(p, q) == pytest.approx(bound(p, q), rel=1e-9)


def test_with_the_full_sum_of_differences_the_same_constant_is_wrong():
    p, q = [0.5, 0.5], [0.6, 0.4]
    assert kl_divergence(p, q) < 2 / log(2) * (2 * total_variation(p, q)) ** 2


def test_sympy_the_slope_of_the_gap():
    a, u = sp.symbols("a u", positive=True)
    gap = a * sp.log(a / u) + (1 - a) * sp.log((1 - a) / (1 - u)) - 2 * (a - u) ** 2
    assert sp.simplify(sp.diff(gap, u) + (a - u) * (1 - 2 * u) ** 2 / (u * (1 - u))) == 0


def test_sympy_sharpness_of_the_constant_near_a_fair_coin():
    epsilon = sp.symbols("epsilon", positive=True)
    fair, bent = pmf(1, 1), pmf(1 + 2 * epsilon, 1 - 2 * epsilon)  # their total variation is epsilon
    assert equal(sp.limit(D(fair, bent) / epsilon**2, epsilon, 0), 2 / sp.log(2))
