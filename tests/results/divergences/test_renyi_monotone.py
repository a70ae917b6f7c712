from math import inf, log

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import entropy, renyi_entropy
from reference_impl.strategies import pmfs, rational_pmfs

orders = st.floats(0, 50) | st.sampled_from([0, 1, inf])


@given(pmfs(), orders, orders)
def test_a_higher_order_never_has_more_entropy(p, alpha, beta):
    low, high = sorted([alpha, beta])
    assert renyi_entropy(p, low) >= renyi_entropy(p, high) - 1e-12


@given(rational_pmfs((1, 4)), st.lists(st.sampled_from([0, 0.5, 1, 2, inf]), min_size=2, max_size=2, unique=True))
def test_two_orders_agree_just_for_a_law_that_is_uniform_on_its_support(p, pair):
    is_flat = len({mass for mass in p if mass}) == 1
    assert (abs(renyi_entropy(p, pair[0]) - renyi_entropy(p, pair[1])) < 1e-12) == is_flat


@given(pmfs())
def test_near_order_one_it_is_near_shannon_entropy(p):
    for order in (1 - 1e-14, 1 + 1e-14):
        assert renyi_entropy(p, order) == pytest.approx(entropy(p), abs=1e-12)


@given(pmfs(), st.floats(0, 3))
def test_the_gap_to_shannon_entropy_is_within_the_bound(p, alpha):
    spread = sum(log(mass) ** 2 for mass in p if mass > 0)
    assert abs(renyi_entropy(p, alpha) - entropy(p)) <= abs(alpha - 1) * spread / log(2) + 1e-12


def test_letters_of_mass_zero_do_not_count_even_at_order_zero():
    assert renyi_entropy([0.5, 0.5, 0, 0], 0) == 1


def test_sympy_the_limit_at_order_one():
    alpha = sp.symbols("alpha")
    masses = [sp.Rational(1, 2), sp.Rational(1, 4), sp.Rational(1, 4)]
    renyi = sp.log(sum(p**alpha for p in masses), 2) / (1 - alpha)
    assert sp.limit(renyi, alpha, 1) == sp.Rational(3, 2)
