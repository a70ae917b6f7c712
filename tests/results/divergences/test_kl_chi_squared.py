from math import inf, log, log1p

import numpy as np
import sympy as sp
from hypothesis import given

from reference_impl import chi_squared_divergence, kl_divergence
from reference_impl.strategies import pmf_pairs, rational_pmfs
from tests.results.exact import D, equal, pmf


def bound(p, q):
    return log1p(chi_squared_divergence(p, q)) / log(2)


@given(pmf_pairs())
def test_chi_squared_bounds_the_divergence(pair):
    assert kl_divergence(*pair) <= bound(*pair) * (1 + 1e-12)


@given(rational_pmfs(3), rational_pmfs(3, zeros=False))
def test_it_is_met_just_when_the_ratio_is_constant_on_the_support(p, q):
    ratios = {a / b for a, b in zip(p, q, strict=True) if a}
    assert np.isclose(kl_divergence(p, q), bound(p, q), rtol=1e-12, atol=0) == (len(ratios) == 1)


def test_when_the_supports_do_not_nest_both_sides_are_infinite():
    assert kl_divergence([0.5, 0.5], [1, 0]) == bound([0.5, 0.5], [1, 0]) == inf


def test_sympy_one_plus_chi_squared_is_the_mean_ratio():
    p, q = sp.symbols("p q", positive=True)
    pairs = [(p, q), (1 - p, 1 - q)]
    assert sp.cancel(1 + sum((a - b) ** 2 / b for a, b in pairs) - sum(a * a / b for a, b in pairs)) == 0


def test_sympy_sharpness_when_p_is_q_given_an_event():
    p, q = pmf(1, 2, 0), pmf(1, 2, 4)
    assert equal(D(p, q), sp.log(1 + sum((a - b) ** 2 / b for a, b in zip(p, q, strict=True)), 2))
