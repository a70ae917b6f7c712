import pytest
import sympy as sp
from hypothesis import given

from reference_impl import channel_output, conditional_divergence, kl_divergence, normalize
from reference_impl.strategies import channels, pmf_pairs, rational_pmfs
from tests.results.exact import D, equal, output, pmf


def after(p, q, W):
    return kl_divergence(channel_output(p, W), channel_output(q, W))


@given(pmf_pairs(3), channels(3))
def test_a_channel_never_raises_a_divergence(pair, W):
    assert after(*pair, W) <= kl_divergence(*pair) + 1e-12


@given(pmf_pairs(3, zeros=False), channels(3, zeros=False))
def test_the_loss_is_the_mean_divergence_of_the_posteriors(pair, W):
    p, q = pair
    a, b = normalize(p * W.T, axis=1), normalize(q * W.T, axis=1)
    loss = conditional_divergence(channel_output(p, W), a, b)
    assert kl_divergence(p, q) == pytest.approx(after(p, q, W) + loss, abs=1e-12)


@given(rational_pmfs(3), rational_pmfs(3, zeros=False))
def test_merging_two_letters_is_free_just_when_both_laws_split_them_alike(p, q):
    loss = kl_divergence(p, q) - after(p, q, [[1, 0], [1, 0], [0, 1]])
    assert (loss < 1e-12) == (p[0] * q[1] == p[1] * q[0])


def test_two_different_channels_can_raise_it():
    assert kl_divergence(channel_output([1], [[1, 0]]), channel_output([1], [[0, 1]])) == float("inf")


def test_sympy_merging_two_letters_loses_the_divergence_of_their_posteriors():
    p1, p2, q1, q2 = sp.symbols("p1 p2 q1 q2", positive=True)
    letters, p, q = [(p1, q1), (p2, q2)], p1 + p2, q1 + q2
    loss = sum(a * sp.log(a / b) for a, b in letters) - p * sp.log(p / q)
    posteriors = sum(a / p * sp.log((a / p) / (b / q)) for a, b in letters)
    assert sp.simplify(sp.expand_log(loss - p * posteriors)) == 0


def test_sympy_sharpness_when_only_letters_with_one_ratio_are_merged():
    p, q, W = pmf(1, 2, 3), pmf(1, 2, 9), [[1, 0], [1, 0], [0, 1]]
    assert equal(D(output(p, W), output(q, W)), D(p, q))
