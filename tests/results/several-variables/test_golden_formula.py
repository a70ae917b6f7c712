import pytest
import sympy as sp
from hypothesis import given

from reference_impl import channel_information, channel_output, conditional_divergence, kl_divergence
from reference_impl.strategies import pmfs, rational_pmfs, sources_and_channels
from tests.results.exact import D, I, equal, output, pmf


@given(sources_and_channels(outputs=3), pmfs(3))
def test_a_guess_overshoots_by_its_divergence_even_when_infinite(source_and_channel, q):
    p, W = source_and_channel
    expected = channel_information(p, W) + kl_divergence(channel_output(p, W), q)
    assert conditional_divergence(p, W, [q] * len(p)) == pytest.approx(expected, abs=1e-12)


@given(sources_and_channels())
def test_the_true_output_law_meets_the_bound(source_and_channel):
    p, W = source_and_channel
    best = [channel_output(p, W)] * len(p)
    assert conditional_divergence(p, W, best) == pytest.approx(channel_information(p, W), abs=1e-12)


@given(rational_pmfs(2))
def test_no_other_guess_does(q):
    p, W = [0.5, 0.5], [[1, 0], [0.5, 0.5]]
    excess = conditional_divergence(p, W, [q, q]) - channel_information(p, W)
    assert (excess > 1e-12) == (q != [0.75, 0.25])


def test_a_guess_that_depends_on_the_input_breaks_the_bound():
    p, W = [0.5, 0.5], [[1, 0], [0, 1]]
    assert conditional_divergence(p, W, W) == 0 < channel_information(p, W)


def test_sympy_the_identity_at_one_output():
    p1, p2, w1, w2, q = sp.symbols("p1 p2 w1 w2 q", positive=True)
    inputs, output = [(p1, w1), (p2, w2)], p1 * w1 + p2 * w2
    guessed = sum(p * w * sp.log(w / q) for p, w in inputs)
    information = sum(p * w * sp.log(w / output) for p, w in inputs)
    assert sp.expand(sp.expand_log(guessed - information - output * sp.log(output / q))) == 0


def test_sympy_sharpness_at_the_output_law():
    p, W = pmf(1, 2), [pmf(3, 1), pmf(1, 2)]
    joint = {(x, y): p[x] * W[x][y] for x in (0, 1) for y in (0, 1)}
    assert equal(sum(p[x] * D(W[x], output(p, W)) for x in (0, 1)), I(joint, [0], [1]))
