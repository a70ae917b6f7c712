from math import log2

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import entropy, kl_divergence, kraft_sum, normalize
from reference_impl.strategies import pmfs, prefix_codes
from tests.results.exact import H, equal, log, pmf


@given(st.integers(2, 4), st.lists(st.integers(0, 8), min_size=1, max_size=6), st.data())
def test_the_excess_is_a_divergence_plus_the_unspent_budget(r, lengths, data):
    p = data.draw(pmfs(len(lengths)))
    q = normalize([r**-length for length in lengths])
    excess = log2(r) * np.dot(p, lengths) - entropy(p)
    assert excess == pytest.approx(kl_divergence(p, q) - log2(kraft_sum(lengths, r)), abs=1e-12)


@given(prefix_codes((2, 8), complete=True))
def test_there_is_no_excess_for_the_lengths_own_forecast_and_some_for_any_other(words):
    lengths = np.array([len(word) for word in words])
    p = 2.0**-lengths
    other = (p + np.eye(len(p))[0]) / 2
    assert p @ lengths == pytest.approx(entropy(p), abs=1e-12)
    assert other @ lengths > entropy(other)


def test_lengths_over_the_budget_can_beat_the_entropy():
    assert kraft_sum([1, 1, 1]) > 1
    assert entropy([1 / 3] * 3) > 1


def test_sympy_the_identity_on_two_letters():
    a, b, p = sp.symbols("a b p", positive=True)  # a and b stand for r to the minus each length
    pairs = [(p, a), (1 - p, b)]
    excess = sum(mass * (sp.log(mass) - sp.log(share)) for mass, share in pairs)
    divergence = sum(mass * (sp.log(mass) - sp.log(share / (a + b))) for mass, share in pairs)
    assert sp.expand(excess - divergence + sp.log(a + b)) == 0


def test_sympy_sharpness_at_the_real_lengths():
    r, p = sp.Integer(3), pmf(1, 2, 4)
    lengths = [sp.log(1 / mass) / sp.log(r) for mass in p]
    assert equal(sum(sp.exp(-length * sp.log(r)) for length in lengths), 1)
    assert equal(sum(mass * length for mass, length in zip(p, lengths, strict=True)), H(p) / log(r))
