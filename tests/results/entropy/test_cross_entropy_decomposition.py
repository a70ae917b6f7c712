from math import inf

import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import cross_entropy, entropy, kl_divergence
from reference_impl.strategies import pmf_pairs, pmfs, rational_pmfs
from tests.results.exact import H, equal, log, pmf


@given(pmf_pairs())
def test_cross_entropy_is_entropy_plus_divergence(pair):
    p, q = pair
    assert cross_entropy(p, q) == pytest.approx(entropy(p) + kl_divergence(p, q), abs=1e-12)
    assert (cross_entropy(p, q) == inf) == np.any((p > 0) & (q == 0))


@given(pmfs())
def test_the_truth_reaches_the_floor(p):
    assert cross_entropy(p, p) == pytest.approx(entropy(p), abs=1e-12)


@given(rational_pmfs(3), rational_pmfs(3))
def test_every_other_forecast_is_above_it(p, q):
    assert (cross_entropy(p, q) > entropy(p) + 1e-12) == (p != q)


def test_scores_that_are_not_normalised_are_refused():
    with pytest.raises(ValueError, match="sum"):
        cross_entropy([0.5, 0.5], [1, 1])


def test_sympy_the_identity_holds_letter_by_letter():
    p, q = sp.symbols("p q", positive=True)
    assert sp.expand(-p * sp.log(q) - (-p * sp.log(p) + p * sp.log(p / q))) == 0


def test_sympy_sharpness_at_the_true_forecast():
    p, q = pmf(1, 2, 4), sp.symbols("q:3", positive=True)
    cross_entropy = -sum(a * log(b) for a, b in zip(p, q, strict=True))
    assert equal(cross_entropy.subs(zip(q, p, strict=True)), H(p))
