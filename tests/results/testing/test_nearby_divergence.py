import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import kl_divergence
from reference_impl.strategies import pmfs
from tests.results.exact import D, equal, pmf


@given(pmfs(3), pmfs(3, zeros=False), pmfs(3, zeros=False))
def test_the_change_is_a_linear_term_and_a_small_remainder(t, r, q):
    change, remainder = kl_divergence(t, q) - kl_divergence(r, q), kl_divergence(t, r)
    assert change == pytest.approx((t - r) @ np.log2(r / q) + remainder, abs=1e-12)
    assert remainder <= np.sum((t - r) ** 2 / r) / np.log(2) + 1e-12
    assert change <= abs(t - r).max() * np.sum(np.log2(1 / (r * q)) + 1 / (r * np.log(2))) + 1e-12


def test_a_new_letter_makes_the_remainder_infinite():
    assert kl_divergence([0.999, 0.001], [1, 0]) == np.inf


def test_sympy_the_identity_holds_letter_by_letter():
    t, r, q = sp.symbols("t r q", positive=True)
    parts = r * sp.log(r / q) + (t - r) * sp.log(r / q) + t * sp.log(t / r)
    assert sp.expand(t * sp.log(t / q) - parts) == 0


def test_sympy_sharpness_when_nothing_is_moved():
    t = r = pmf(1, 2, 4)
    assert equal(D(t, r), sum((a - b) ** 2 / (b * sp.log(2)) for a, b in zip(t, r, strict=True)))
