import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import conditional_divergence, conditional_entropy
from reference_impl.strategies import channels, pmfs, rational_pmfs
from tests.results.exact import H, equal, law, log, marginal, pmf


@given(pmfs(3), channels(3, 3), channels(3, 3, zeros=False))
def test_the_cost_is_conditional_entropy_plus_an_excess(py, truth, forecast):
    pyx = py[:, None] * truth
    cost, excess = -np.sum(pyx * np.log2(forecast)), conditional_divergence(py, truth, forecast)
    assert cost == pytest.approx(conditional_entropy(pyx, given=0) + excess, abs=1e-12)
    assert excess >= 0


@given(rational_pmfs(2), rational_pmfs(2), rational_pmfs(2))
def test_the_excess_vanishes_just_when_every_row_in_use_is_right(py, row, guess):
    excess = conditional_divergence(py, [row, row], [row, guess])
    assert (excess == 0) == (py[1] == 0 or guess == row)


def test_ruling_out_a_possible_pair_costs_without_bound():
    assert conditional_divergence([1], [[0.5, 0.5]], [[1, 0]]) == np.inf


def test_a_forecast_of_another_shape_is_refused():
    with pytest.raises(ValueError, match="shape"):
        conditional_divergence([0.5, 0.5], np.eye(2), [[0.5, 0.5]])


def test_sympy_the_best_belief_about_a_flip_is_the_true_one():
    flip, belief = sp.symbols("flip belief", positive=True)
    cost = -flip * sp.log(belief) - (1 - flip) * sp.log(1 - belief)
    assert sp.solve(sp.diff(cost, belief), belief) == [flip]


def test_sympy_sharpness_at_the_true_posterior():
    joint = law({(0, 0): 3, (1, 0): 1, (0, 1): 1, (1, 1): 2})
    q = [pmf(3, 1), pmf(1, 2)]
    cost = -sum(mass * log(q[y][x]) for (x, y), mass in joint.items())
    assert equal(cost, H(joint.values()) - H(marginal(joint, [1])))
