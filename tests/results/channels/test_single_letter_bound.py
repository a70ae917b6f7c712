from itertools import product

import numpy as np
import pytest
import sympy as sp
from hypothesis import given

from reference_impl import (
    binary_symmetric_channel,
    block_channel,
    channel_capacity,
    channel_information,
    channel_output,
    mutual_information,
    z_channel,
)
from reference_impl.strategies import channels, joints
from tests.results.exact import H, I, equal, law, pmf


@given(joints((2, 2)), channels(2))
def test_two_uses_carry_their_sum_less_the_information_between_the_outputs(inputs, rows):
    twice = block_channel(rows, 2)
    each = [channel_information(inputs.sum(axis=other), rows) for other in (1, 0)]
    outputs = channel_output(inputs.ravel(), twice).reshape(rows.shape[1], -1)
    both = channel_information(inputs.ravel(), twice)
    assert both == pytest.approx(sum(each) - mutual_information(outputs), abs=1e-12)
    assert sum(each) <= 2 * channel_capacity(rows).value + 1e-12


def test_three_uses_have_three_times_the_capacity():
    thrice = channel_capacity(block_channel(z_channel(0.5), 3)).value
    assert thrice == pytest.approx(3 * np.log2(5 / 4), abs=1e-12)


def test_noise_with_memory_breaks_the_bound():
    invert_both_or_neither = (np.eye(4) + np.eye(4)[::-1]) / 2
    assert channel_information([0.5, 0.5], binary_symmetric_channel(0.5)) == 0
    assert channel_information([0.25] * 4, invert_both_or_neither) == pytest.approx(1, abs=1e-12)


def test_sympy_the_entropy_of_the_noise_adds_over_two_uses():
    a, b, c, d = sp.symbols("a b c d", positive=True)  # rows (a, b) and (c, d)

    def H(*masses):
        return sp.expand_log(-sum(m * sp.log(m) for m in masses))

    gap = H(a * c, a * d, b * c, b * d) - H(a, b) - H(c, d)
    assert sp.expand(gap.subs({b: 1 - a, d: 1 - c})) == 0


def test_sympy_sharpness_at_independent_fair_inputs():
    W = [pmf(3, 1), pmf(1, 3)]
    joint = law({(a, b, c, d): W[a][c] * W[b][d] for a, b, c, d in product((0, 1), repeat=4)})
    assert equal(I(joint, [0, 1], [2, 3]), I(joint, [0], [2]) + I(joint, [1], [3]), 2 * (1 - H(W[0])))
