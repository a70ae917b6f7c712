from math import inf

import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import kl_divergence
from reference_impl.strategies import pmf_pairs, pmfs, rational_pmfs
from tests.results.exact import D, equal, pmf


@given(pmf_pairs(extreme=True))
def test_the_divergence_is_never_negative(pair):
    p, q = pair
    assert kl_divergence(p, q) >= 0


@given(pmf_pairs(dominated=True))
def test_the_divergence_is_the_sum_in_the_proof(pair):
    p, q = pair
    terms = [a * np.log2(a / b) for a, b in zip(p, q, strict=True) if a > 0]
    assert kl_divergence(p, q) == pytest.approx(sum(terms), abs=1e-12)


@given(pmfs(extreme=True))
def test_the_truth_has_no_excess_cost(p):
    assert kl_divergence(p, p) == 0


@given(rational_pmfs(3), rational_pmfs(3))
def test_only_the_truth_has_no_excess_cost(p, q):
    assert (kl_divergence(p, q) == 0) == (p == q)


@given(pmf_pairs())
def test_it_is_infinite_just_when_the_possible_is_ruled_out(pair):
    p, q = pair
    assert (kl_divergence(p, q) == inf) == np.any((p > 0) & (q == 0))


def test_weights_that_sum_to_more_than_one_break_it_and_are_refused():
    p, weights = np.array([0.5, 0.5]), np.array([1.0, 1.0])
    assert np.sum(p * np.log2(p / weights)) == -1
    with pytest.raises(ValueError, match="sum"):
        kl_divergence(p, weights)


def test_sympy_the_losses_of_the_proof_add_up_to_the_divergence():
    p1, p2, q1, q2 = sp.symbols("p1 p2 q1 q2", positive=True)
    pairs = [(p1, q1), (p2, q2), (1 - p1 - p2, 1 - q1 - q2)]
    divergence = sum(-p * sp.log(q / p) for p, q in pairs)
    losses = sum(p * (q / p - 1 - sp.log(q / p)) for p, q in pairs)
    assert sp.simplify(divergence - losses) == 0


def test_sympy_for_a_coin_the_only_flat_point_is_the_truth():
    p, q = sp.symbols("p q", positive=True)
    divergence = p * sp.log(p / q) + (1 - p) * sp.log((1 - p) / (1 - q))
    assert sp.solve(sp.diff(divergence, q), q) == [p]
    assert divergence.subs(q, p) == 0


def test_sympy_sharpness_at_the_true_forecast():
    p = pmf(*sp.symbols("a b c", positive=True))
    assert equal(D(p, p), 0)
