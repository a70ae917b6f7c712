import numpy as np
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import entropy
from reference_impl.strategies import pmfs, rational_pmfs, sources_and_channels
from tests.results.exact import H, equal, output, pmf


def gap(p, q, weight):
    r = weight * np.array(p, float) + (1 - weight) * np.array(q, float)
    return entropy(r) - weight * entropy(p) - (1 - weight) * entropy(q)


@given(sources_and_channels())
def test_a_mixture_has_at_least_the_mean_entropy(mixture):
    weights, sources = mixture
    assert entropy(weights @ sources) >= weights @ entropy(sources) - 1e-12


@given(rational_pmfs(3), rational_pmfs(3), st.floats(0.1, 0.9))
def test_mixing_different_sources_gains(p, q, weight):
    assert (gap(p, q, weight) > 1e-12) == (p != q)


@given(pmfs(), st.floats(0, 1))
def test_mixing_a_source_with_itself_does_not(p, weight):
    assert abs(gap(p, p, weight)) < 1e-12


def test_a_weight_outside_the_unit_interval_reverses_it():
    assert gap([0.6, 0.4], [0.5, 0.5], 2) < 0


def test_sympy_each_term_bends_downwards_along_a_line_of_pmfs():
    q, step, t = sp.symbols("q step t")
    r = q + t * step
    assert sp.simplify(sp.diff(-r * sp.log(r), t, 2) + step**2 / r) == 0


def test_sympy_sharpness_when_nothing_new_is_mixed_in():
    for weight, p, q in [(sp.Rational(1, 3), pmf(1, 2), pmf(1, 2)), (0, pmf(1, 2), pmf(3, 1))]:
        assert equal(H(output([weight, 1 - weight], [p, q])), weight * H(p) + (1 - weight) * H(q))
