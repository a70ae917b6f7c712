from itertools import combinations, product

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import Joint
from reference_impl.strategies import independent_joints, joints
from tests.results.exact import H, equal, law, marginal

NAMES = ["A", "B", "C", "D"]
families = st.lists(st.lists(st.sampled_from(NAMES), min_size=1, unique=True), min_size=1, max_size=6)


@given(joints(4, size=2), families)
def test_views_hold_the_whole_as_often_as_they_cover_it(table, family):
    law = Joint(table, NAMES)
    k = min(sum(name in view for view in family) for name in NAMES)
    assert k * law.entropy() <= sum(law.entropy(view) for view in family) + 1e-12


@given(joints(4, size=2))
def test_hans_inequality(table):
    law = Joint(table, NAMES)
    assert 3 * law.entropy() <= sum(law.entropy(view) for view in combinations(NAMES, 3)) + 1e-12


@given(independent_joints(4, size=2))
def test_independent_variables_meet_the_bound_for_an_exact_cover(table):
    law = Joint(table, NAMES)
    pairs = combinations(NAMES, 2)  # each variable is in three of them
    assert sum(law.entropy(view) for view in pairs) == pytest.approx(3 * law.entropy(), abs=1e-12)


def test_covering_once_on_average_is_not_enough():
    law = Joint([[0.5, 0.5]], "A B")
    assert law.entropy("A") + law.entropy("A") == 0 < law.entropy()


def test_sympy_the_slack_in_hans_inequality_is_a_sum_of_informations():
    a, ab, ac, bc, abc = sp.symbols("H_A H_AB H_AC H_BC H_ABC")
    slack = ab + ac + bc - 2 * abc
    first, second = a + bc - abc, ab + ac - a - abc  # I(A; B, C) and I(B; C | A)
    assert sp.expand(slack - first - second) == 0


def test_sympy_sharpness_at_a_cube_seen_from_three_sides():
    cube = law(dict.fromkeys(product(range(3), repeat=3), 1))
    assert equal(2 * H(cube.values()), sum(H(marginal(cube, view)) for view in ([0, 1], [0, 2], [1, 2])))
