import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import chebyshev_bound, markov_bound
from reference_impl.strategies import pmfs, rational_pmfs
from tests.results.exact import equal

values = st.lists(st.integers(0, 3), min_size=3, max_size=3).map(np.array)


@given(rational_pmfs(3), values, st.integers(1, 3))
def test_markov_holds_and_is_exact_just_on_zero_and_the_threshold(p, z, a):
    slack = markov_bound(p, z, a) - sum(p[x] for x in range(3) if z[x] >= a)
    assert slack >= -1e-12
    assert (slack < 1e-12) == all(z[x] in (0, a) for x in range(3) if p[x] > 0)


@given(pmfs(3), values, st.floats(0.1, 3))
def test_chebyshev_holds(p, z, epsilon):
    assert p[abs(z - p @ z) >= epsilon].sum() <= chebyshev_bound(p, z, epsilon) + 1e-12


@given(st.floats(0, 1))
def test_chebyshev_is_exact_on_three_values(t):
    assert chebyshev_bound([t / 2, 1 - t, t / 2], [3, 5, 7], 2) == pytest.approx(t, abs=1e-12)


def test_markov_refuses_negative_values():
    with pytest.raises(ValueError, match="at least 0"):
        markov_bound([0.5, 0.5], [-1, 1], 1)


def test_sympy_sharpness_of_chebyshevs_bound_on_three_values():
    t, mu, epsilon = sp.symbols("t mu epsilon", positive=True)
    law = {mu - epsilon: t / 2, mu: 1 - t, mu + epsilon: t / 2}
    chance = sum(p for z, p in law.items() if abs(z - mu) >= epsilon)
    assert equal(chance, sum(p * (z - mu) ** 2 for z, p in law.items()) / epsilon**2)


def test_sympy_sharpness_of_markovs_bound_on_two_values():
    t, a = sp.symbols("t a", positive=True)
    masses = {0: 1 - t, a: t}
    assert equal(sum(p for z, p in masses.items() if z >= a), sum(p * z for z, p in masses.items()) / a)
