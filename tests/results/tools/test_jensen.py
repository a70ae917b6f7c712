from math import log2

import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import jensen_gap
from reference_impl.strategies import pmfs, rational_pmfs
from tests.results.exact import equal, pmf

values = st.lists(st.integers(1, 4), min_size=3, max_size=3)
strictly_convex = st.sampled_from([lambda t: t * t, lambda t: 2**t, lambda t: -log2(t)])
with_a_corner = st.just(lambda t: abs(t - 2))


@given(strictly_convex | with_a_corner, pmfs(3), values)
def test_the_mean_of_a_convex_function_is_at_least_the_function_of_the_mean(f, p, v):
    assert jensen_gap(f, p, v) >= -1e-12


@given(strictly_convex, rational_pmfs(3), values)
def test_with_strict_convexity_only_a_constant_gives_equality(f, p, v):
    is_constant = len({v[x] for x in range(3) if p[x] > 0}) == 1
    assert (jensen_gap(f, p, v) < 1e-12) == is_constant


def test_without_strict_convexity_a_variable_can_give_equality():
    assert jensen_gap(abs, [0.5, 0.5], [1, 3]) == 0


def test_without_convexity_the_gap_has_either_sign():
    assert jensen_gap(lambda t: t**3, [0.5, 0.5], [0, 2]) == 3
    assert jensen_gap(lambda t: t**3, [0.5, 0.5], [0, -2]) == -3


def test_sympy_for_the_square_the_gap_is_the_variance():
    p1, p2, v1, v2, v3 = sp.symbols("p1 p2 v1 v2 v3")
    law = [(p1, v1), (p2, v2), (1 - p1 - p2, v3)]
    m = sum(p * v for p, v in law)
    assert sp.expand(sum(p * v**2 for p, v in law) - m**2 - sum(p * (v - m) ** 2 for p, v in law)) == 0


def test_sympy_sharpness_at_a_constant_and_on_a_straight_piece():
    def gap(f, p, values):
        return sum(a * f(v) for a, v in zip(p, values, strict=True)) - f(sp.Matrix(p).dot(values))

    assert equal(gap(sp.exp, pmf(1, 2, 0), [3, 3, 7]), gap(abs, pmf(1, 1), [1, 3]), 0)
