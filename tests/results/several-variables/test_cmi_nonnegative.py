import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import conditional_mutual_information, entropy, kl_divergence
from reference_impl.strategies import joints, markov_chains, rational_pmfs
from tests.results.exact import I, equal, law, pmf


@given(joints(3, extreme=True))
def test_it_is_never_negative(pxyz):
    assert conditional_mutual_information(pxyz) >= 0


@given(joints(3, zeros=False))
def test_it_is_the_divergence_from_the_chain_with_the_same_links(pxyz):
    pxz, pyz = pxyz.sum(axis=1, keepdims=True), pxyz.sum(axis=0, keepdims=True)
    q = pxz * pyz / pyz.sum(axis=1, keepdims=True)
    expected = kl_divergence(pxyz.ravel(), q.ravel())
    assert conditional_mutual_information(pxyz) == pytest.approx(expected, abs=1e-12)


@given(markov_chains())
def test_the_middle_of_a_chain_separates_its_ends(pxzy):
    assert conditional_mutual_information(pxzy, given=1) == pytest.approx(0, abs=1e-12)


@given(rational_pmfs(8))
def test_it_is_zero_only_for_a_chain(masses):
    pxyz = np.array(masses).reshape(2, 2, 2)
    is_chain = np.all(pxyz[0, 0] * pxyz[1, 1] == pxyz[0, 1] * pxyz[1, 0])
    assert (conditional_mutual_information(pxyz) == 0) == is_chain


def test_it_holds_only_on_average():
    pxy = np.array([[0.9, 0.05], [0, 0.05]])
    assert entropy(pxy[:, 1] / 0.1) > entropy(pxy.sum(axis=1))


def test_sympy_the_second_law_of_the_proof_has_the_same_total():
    P = sp.Array(sp.symbols("p:8", positive=True), (2, 2, 2))
    bits = (0, 1)

    def q(x, y, z):
        pz = sum(P[i, j, z] for i in bits for j in bits)
        return (P[x, 0, z] + P[x, 1, z]) * (P[0, y, z] + P[1, y, z]) / pz

    total = sum(q(x, y, z) - P[x, y, z] for x in bits for y in bits for z in bits)
    assert sp.cancel(total) == 0


def test_sympy_sharpness_at_a_markov_chain():
    V, W = [pmf(3, 1), pmf(1, 2)], [pmf(1, 4), pmf(1, 1)]
    joint = law({(x, y, z): V[x][z] * W[z][y] for x in (0, 1) for y in (0, 1) for z in (0, 1)})
    assert equal(I(joint, [0], [1], given=[2]), 0)
