import math

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import fano_error_bound, least_error, mutual_information
from reference_impl.strategies import channels
from tests.results.exact import equal, information, log, pmf


@given(channels(inputs=(2, 8)))
def test_even_the_best_guess_errs_this_often(W):
    pxy = W / len(W)
    assert least_error(pxy) >= fano_error_bound(mutual_information(pxy), len(W))


@given(st.integers(2, 64), st.floats(0, 1))
def test_an_erasure_channel_comes_within_one_over_log_m(m, seen):
    pxy = np.column_stack([seen * np.eye(m), np.full(m, 1 - seen)]) / m
    slack = least_error(pxy) - fano_error_bound(mutual_information(pxy), m)
    assert 0 <= slack <= 1 / math.log2(m) + 1e-12


def test_a_certain_hypothesis_breaks_it():
    pxy = [[1]] + [[0]] * 15
    assert least_error(pxy) == 0 < fano_error_bound(mutual_information(pxy), 16)


def test_the_unit_does_not_change_the_floor():
    assert fano_error_bound(3 * math.log(2), 256, base=math.e) == pytest.approx(0.5, abs=1e-12)


def test_negative_information_is_refused():
    with pytest.raises(ValueError, match="negative"):
        fano_error_bound(-1, 4)


def test_sympy_the_slack_for_an_erasure_channel():
    m, seen = sp.symbols("m seen", positive=True)
    error = (1 - seen) * (1 - 1 / m)
    floor = 1 - (seen * sp.log(m, 2) + 1) / sp.log(m, 2)
    assert sp.simplify(error - floor - (1 / sp.log(m, 2) - (1 - seen) / m)) == 0
    assert sp.limit(error - floor, m, sp.oo) == 0


def test_sympy_sharpness_to_within_one_over_log_m():
    m, s = 4, sp.Rational(1, 3)
    W = [[*(s * int(y == x) for y in range(m)), 1 - s] for x in range(m)]
    least_error = 1 - sum(max(column) for column in zip(*W, strict=True)) / m
    bound = 1 - (information(pmf(*[1] * m), W) + 1) / log(m)
    assert equal(least_error - bound, 1 / log(m) - (1 - s) / m)
