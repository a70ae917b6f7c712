import sympy as sp

from tests.results.exact import equal, information, log, pmf


def test_sympy_sharpness_at_a_noiseless_channel():
    assert equal(information(pmf(1, 1, 1), sp.eye(3).tolist()), log(3))
