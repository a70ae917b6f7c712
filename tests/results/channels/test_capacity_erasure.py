import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import binary_erasure_channel, channel_capacity, channel_information, entropy
from reference_impl.strategies import pmfs, rational_pmfs
from tests.results.exact import equal, information, pmf


@given(pmfs(2), st.floats(0, 1))
def test_the_information_is_a_share_of_the_entropy(p, alpha):
    information = channel_information(p, binary_erasure_channel(alpha))
    assert information == pytest.approx((1 - alpha) * entropy(p), abs=1e-12)


@given(st.floats(0, 1))
def test_the_capacity_is_the_share_that_arrives(alpha):
    assert channel_capacity(binary_erasure_channel(alpha)).value == pytest.approx(1 - alpha, abs=1e-12)


@given(rational_pmfs(2), st.floats(0, 0.99))
def test_only_a_fair_input_attains_it(p, alpha):
    attains = channel_information(p, binary_erasure_channel(alpha)) >= 1 - alpha - 1e-12
    assert attains == (p[0] == p[1])


def test_when_all_is_erased_an_unfair_input_attains_it_too():
    rows = binary_erasure_channel(1)
    assert channel_information([0.9, 0.1], rows) == pytest.approx(channel_capacity(rows).value, abs=1e-12)


def test_sympy_the_uncertainty_of_the_erasure_cancels():
    a, b, p, q = sp.symbols("a b p q", positive=True)  # b = 1 - a and q = 1 - p

    def H(*masses):
        return sp.expand_log(-sum(m * sp.log(m) for m in masses))

    assert sp.expand((H(b * p, b * q, a) - H(a, b) - b * H(p, q)).subs(q, 1 - p)) == 0


def test_sympy_sharpness_at_a_fair_input():
    erased, kept = pmf(*sp.symbols("a b", positive=True))
    assert equal(information(pmf(1, 1), [[kept, 0, erased], [0, kept, erased]]), 1 - erased)
