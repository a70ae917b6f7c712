import pytest
import sympy as sp
from hypothesis import given

from reference_impl import Joint
from reference_impl.strategies import independent_joints, joints
from tests.results.exact import I, equal, law


@given(independent_joints())
def test_a_copy_of_the_source_beats_independent_noise(pxy):
    law = Joint(pxy, "X Y").with_function("Z", lambda x: x, of="X")
    assert law.mutual_information("X", "Y") == pytest.approx(0, abs=1e-12)
    assert law.mutual_information("X", "Z") == pytest.approx(law.entropy("X"), abs=1e-12)


@given(joints(3))
def test_the_bound_holds_for_any_law_once_the_leak_is_added(pxyz):
    information = Joint(pxyz, "X Y Z").mutual_information
    assert information("X", "Z") <= information("X", "Y") + information("X", "Z", given="Y") + 1e-12


def test_sympy_the_witness():
    def information(table):  # both marginals are fair bits
        return sum(p * sp.log(4 * p, 2) for p in table if p > 0)

    pxy, pxz = sp.ones(2, 2) / 4, sp.eye(2) / 2
    assert (information(pxy), information(pxz)) == (0, 1)


def test_sympy_sharpness_of_the_bound_with_a_leak():
    joint = law({(x, y, x): 1 for x in (0, 1) for y in (0, 1)})
    assert equal(I(joint, [0], [2]), I(joint, [0], [1]) + I(joint, [0], [2], given=[1]), 1)
