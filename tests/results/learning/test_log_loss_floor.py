import numpy as np
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from reference_impl import conditional_entropy, cross_entropy, entropy, mutual_information
from reference_impl.strategies import channels, pmfs
from tests.results.exact import H, equal, law, log, marginal, pmf


def mean_loss(p, truth, model):
    return p[p > 0] @ cross_entropy(truth, model)[p > 0]


@given(pmfs(3), channels(3, 3), channels(3, 3))
def test_no_model_beats_the_floor_or_certifies_too_much(p, truth, model):
    pxy, loss = p[:, None] * truth, mean_loss(p, truth, model)
    assert loss >= conditional_entropy(pxy, given=0) - 1e-12
    assert entropy(p @ truth) - loss <= mutual_information(pxy) + 1e-12


@given(pmfs(3), channels(3, 3), channels(3, 3))
def test_the_truth_reaches_the_floor_whatever_it_says_of_impossible_inputs(p, truth, other):
    model = np.where(p[:, None] > 0, truth, other)
    assert mean_loss(p, truth, model) == approx(conditional_entropy(p[:, None] * truth, given=0), abs=1e-12)


@given(st.integers(1, 99).filter(lambda percent: percent != 90))
def test_any_other_confidence_stays_above_it(percent):
    floor = conditional_entropy([[0.45, 0.05], [0.05, 0.45]], given=0)
    assert cross_entropy([0.9, 0.1], [percent / 100, 1 - percent / 100]) > floor


def test_sympy_the_best_confidence_is_the_true_accuracy():
    noise, sure = sp.symbols("noise sure", positive=True)
    loss = -(1 - noise) * sp.log(sure) - noise * sp.log(1 - sure)
    assert sp.solve(sp.diff(loss, sure), sure) == [1 - noise]


def test_sympy_sharpness_at_the_calibrated_model():
    joint = law({(0, 0): 3, (0, 1): 1, (1, 0): 1, (1, 1): 2})
    q = [pmf(3, 1), pmf(1, 2)]
    loss = -sum(mass * log(q[x][y]) for (x, y), mass in joint.items())
    assert equal(loss, H(joint.values()) - H(marginal(joint, [0])))
