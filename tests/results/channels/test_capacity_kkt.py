import numpy as np
import sympy as sp
from hypothesis import given

from reference_impl import channel_capacity, channel_information, channel_output, kl_divergence
from reference_impl.strategies import channels, sources_and_channels
from tests.results.exact import D, equal, information, output, pmf


@given(sources_and_channels())
def test_the_mean_and_the_greatest_divergence_enclose_the_capacity(pair):
    p, rows = pair
    d = kl_divergence(rows, channel_output(p, rows))
    assert channel_information(p, rows) - 1e-12 <= channel_capacity(rows).value <= d.max() + 1e-12


@given(channels())
def test_at_the_optimum_no_row_is_further_than_c_and_those_in_use_are_level(rows):
    best = channel_capacity(rows)
    d = kl_divergence(rows, channel_output(best.input, rows))
    assert np.all(d <= best.value + 1e-12)
    assert np.all(best.input * (best.value - d) <= 1e-12)


@given(sources_and_channels())
def test_a_law_falls_short_by_at_least_its_outputs_divergence_from_the_best(pair):
    r, rows = pair
    best = channel_capacity(rows)
    margin = kl_divergence(channel_output(r, rows), channel_output(best.input, rows))
    assert channel_information(r, rows) + margin <= best.value + 1e-12


def test_a_constant_input_fails_only_the_condition_on_unused_rows():
    assert kl_divergence(np.eye(2), channel_output([1, 0], np.eye(2))).tolist() == [0, np.inf]


def test_sympy_the_slope_of_the_information_is_the_difference_of_two_divergences():
    t, a, b = sp.symbols("t a b", positive=True)
    q = (1 - t) * a + t * b
    d0, d1 = (w * (sp.log(w) - sp.log(q)) + (1 - w) * (sp.log(1 - w) - sp.log(1 - q)) for w in (a, b))
    assert sp.cancel((1 - t) * d0.diff(t) + t * d1.diff(t)) == 0  # so ((1 - t) d0 + t d1)' = d1 - d0


def test_sympy_sharpness_at_the_best_input_of_a_z_channel():
    p, W = pmf(3, 2), [pmf(1, 0), pmf(1, 1)]
    assert equal(information(p, W), *(D(row, output(p, W)) for row in W))
