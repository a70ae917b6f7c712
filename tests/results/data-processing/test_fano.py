import math

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import conditional_entropy, fano_bound, least_error
from reference_impl.strategies import joints, markov_chains, pmfs, rational_pmfs
from tests.results.exact import H, equal, log, pmf


@given(st.integers(2, 4).flatmap(lambda m: markov_chains([m, 3, m])))
def test_every_guess_obeys_the_bound(table):
    pxy, with_guess = table.sum(axis=2), table.sum(axis=1)
    error = min(1, with_guess[~np.eye(len(table), dtype=bool)].sum())
    assert conditional_entropy(pxy) <= conditional_entropy(with_guess) + 1e-12
    assert conditional_entropy(with_guess) <= fano_bound(error, len(table)) + 1e-12
    assert least_error(pxy) <= error + 1e-12


@given(joints(size=(2, 4)))
def test_the_best_guess_obeys_it_too(pxy):
    assert least_error(pxy) == pytest.approx(1 - pxy.max(axis=0).sum(), abs=1e-12)
    assert conditional_entropy(pxy) <= fano_bound(least_error(pxy), len(pxy)) + 1e-12


@given(pmfs((2, 5)), st.floats(0, 1))
def test_evenly_spread_errors_meet_the_bound(guesses, error):
    m = len(guesses)
    q = np.where(np.eye(m), 1 - error, error / (m - 1))
    assert conditional_entropy(q * guesses) == pytest.approx(fano_bound(error, m), abs=1e-12)


@given(rational_pmfs(3))
def test_uneven_errors_do_not(p):
    slack = fano_bound(p[1] + p[2], 3) - conditional_entropy([[mass] for mass in p])  # always guess 0
    assert (slack < 1e-12) == (p[1] == p[2])


def test_a_guess_that_peeks_breaks_it():
    constant_data = [[0.5], [0.5]]
    assert conditional_entropy(constant_data) > fano_bound(0, 2)


def test_the_bound_in_nats():
    assert fano_bound(0.75, 4, base=math.e) == pytest.approx(math.log(4), abs=1e-12)


@pytest.mark.parametrize(("error", "letters"), [(0.1, 1), (0.1, 2.5), (1.1, 2), (math.nan, 2)])
def test_impossible_arguments_are_refused(error, letters):
    with pytest.raises(ValueError, match=r"error|letters"):
        fano_bound(error, letters)


def test_sympy_the_forecast_costs_the_bound_which_peaks_at_blind_guessing():
    error, others = sp.symbols("error others", positive=True)  # others = m - 1
    cost = -(1 - error) * sp.log(1 - error) - error * sp.log(error / others)
    h = -error * sp.log(error) - (1 - error) * sp.log(1 - error)
    assert sp.expand(cost - h - error * sp.log(others)) == 0
    assert sp.solve(sp.diff(cost, error), error) == [others / (others + 1)]


def test_sympy_sharpness_at_every_chance_of_error():
    wrong, right = pmf(*sp.symbols("a b", positive=True))
    for m in (2, 3, 4):
        posterior = [right, *[wrong / (m - 1)] * (m - 1)]  # the same for each guess, but for its order
        assert equal(H(posterior), H([wrong, right]) + wrong * log(m - 1))
