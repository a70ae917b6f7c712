from math import inf

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import log_sum
from tests.results.exact import D, equal, log, pmf

weights = st.lists(st.integers(0, 6), min_size=3, max_size=3)


@given(weights, weights)
def test_merging_never_increases_the_sum(a, b):
    assert log_sum(a, b) >= log_sum([sum(a)], [sum(b)]) - 1e-12


@given(weights, weights.filter(any))
def test_only_proportional_weights_give_equality(a, b):
    gap = log_sum(a, b) - log_sum([sum(a)], [sum(b)])
    assert (gap < 1e-12) == all(a[x] * sum(b) == b[x] * sum(a) for x in range(3))


@given(weights, st.integers(0, 3))
def test_every_multiple_gives_equality(b, k):
    a = [2**k * weight for weight in b]
    assert log_sum(a, b) == pytest.approx(k * sum(a), abs=1e-12)


def test_weight_against_a_zero_is_infinite_and_negative_weights_are_refused():
    assert log_sum([1, 1], [2, 0]) == inf
    with pytest.raises(ValueError, match="at least 0"):
        log_sum([-1, -1], [-1, -3])


def test_sympy_the_gap_is_a_multiple_of_a_divergence():
    A, B, p1, p2, q1, q2 = sp.symbols("A B p1 p2 q1 q2", positive=True)
    shares = [(p1, q1), (p2, q2)]
    left = sum(A * p * sp.log(A * p / (B * q)) for p, q in shares)
    right = A * sp.log(A / B) + A * sum(p * sp.log(p / q) for p, q in shares)
    assert sp.expand(sp.expand(left - right).subs(p2, 1 - p1)) == 0


def test_sympy_negative_weights_break_it():
    assert -sp.log(1) - sp.log(sp.Rational(1, 3)) < -2 * sp.log(sp.Rational(2, 4))


def test_sympy_sharpness_at_every_pair_of_totals():
    A, B = sp.symbols("A B", positive=True)
    b = [B * share for share in pmf(1, 2, 4)]
    assert equal(D([A / B * weight for weight in b], b), A * log(A / B))
