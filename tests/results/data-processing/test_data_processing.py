import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import conditional_mutual_information, mutual_information
from reference_impl.strategies import joints, markov_chains, pmfs, rational_pmfs
from tests.results.exact import H, I, equal, law, pmf


@given(markov_chains())
def test_the_far_end_knows_no_more_than_the_middle(pxyz):
    far = mutual_information(pxyz.sum(axis=1))
    assert far <= mutual_information(pxyz.sum(axis=2)) + 1e-12
    assert far <= mutual_information(pxyz.sum(axis=0)) + 1e-12


@given(markov_chains())
def test_the_loss_is_what_the_middle_would_still_tell(pxyz):
    loss = mutual_information(pxyz.sum(axis=2)) - mutual_information(pxyz.sum(axis=1))
    assert loss == pytest.approx(conditional_mutual_information(pxyz, given=2), abs=1e-12)


@given(joints(), pmfs())
def test_throwing_away_only_noise_loses_nothing(pxz, noise):
    pxy = np.multiply.outer(pxz, noise).reshape(len(pxz), -1)  # Y is Z together with the noise
    assert mutual_information(pxy) == pytest.approx(mutual_information(pxz), abs=1e-12)


@given(rational_pmfs(6))
def test_merging_two_letters_loses_nothing_only_if_they_say_the_same(masses):
    pxy = np.array(masses).reshape(2, 3)
    pxz = np.stack([pxy[:, 0] + pxy[:, 1], pxy[:, 2]], axis=1)
    same_posterior = pxy[0, 0] * pxy[1, 1] == pxy[0, 1] * pxy[1, 0]
    assert (mutual_information(pxy) - mutual_information(pxz) < 1e-12) == same_posterior


def test_without_the_chain_it_fails():
    pxyz = np.einsum("xz,y->xyz", np.eye(2) / 2, [0.5, 0.5])  # Z is X, and Y is noise
    assert mutual_information(pxyz.sum(axis=1)) == 1
    assert mutual_information(pxyz.sum(axis=2)) == 0


def test_sympy_for_a_chain_the_three_logarithms_balance():
    x, y, z, y_given_x, z_given_y, xz = sp.symbols("p_x p_y p_z w v p_xz", positive=True)
    xyz, yz = x * y_given_x * z_given_y, y * z_given_y
    near, far = sp.log(y_given_x / y), sp.log(xz / (x * z))
    loss = sp.log(xyz * z / (xz * yz))
    assert sp.expand(near - far - loss) == 0


def test_sympy_the_worked_example_loses_information():
    def capacity(flip):
        return 1 + (flip * sp.log(flip, 2) + (1 - flip) * sp.log(1 - flip, 2))

    first, second = sp.Rational(1, 10), sp.Rational(1, 5)
    both = first * (1 - second) + second * (1 - first)
    assert capacity(both) < capacity(first)


def test_sympy_sharpness_when_only_noise_is_thrown_away():
    W = [pmf(3, 1), pmf(1, 3)]
    joint = law({(x, (z, noise), z): W[x][z] for x in (0, 1) for z in (0, 1) for noise in range(3)})
    assert equal(I(joint, [0], [2]), I(joint, [0], [1]), 1 - H(W[0]))
