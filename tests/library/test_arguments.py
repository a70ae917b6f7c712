"""What holds for every public function: a refusal names its argument, units convert, and a pmf stands for p/Σp."""

import inspect
import math
import re

import numpy as np
import pytest

import reference_impl as ri

P, Q, VALUES = [0.5, 0.3, 0.2], [0.2, 0.2, 0.6], [1.0, 4.0, 2.5]
ROWS, OTHER = [[0.7, 0.3], [0.2, 0.8], [0.5, 0.5]], [[0.5, 0.5], [0.4, 0.6], [0.1, 0.9]]
TABLE, CUBE = [[0.1, 0.2, 0.05], [0.35, 0.05, 0.25]], [[[0.1, 0.2], [0.05, 0.1]], [[0.3, 0.05], [0.1, 0.1]]]
LOSS, WORDS = [[0.0, 1.0], [1.0, 0.0], [0.3, 0.6]], [[0, 1], [1, 1]]
CALLS = {
    ri.additive_smoothing: (VALUES, 0.5),
    ri.binary_entropy: (0.3,),
    ri.binary_erasure_channel: (0.1,),
    ri.binary_symmetric_channel: (0.1,),
    ri.block_channel: (ROWS, 2),
    ri.channel_capacity: (ROWS,),
    ri.channel_information: (P, ROWS),
    ri.channel_output: (P, ROWS),
    ri.chebyshev_bound: (P, VALUES, 0.5),
    ri.chi_squared_divergence: (P, Q),
    ri.code_distortion: (P, LOSS, WORDS),
    ri.code_errors: (WORDS, ROWS),
    ri.conditional_divergence: (P, ROWS, OTHER),
    ri.conditional_entropy: (TABLE,),
    ri.conditional_mutual_information: (CUBE,),
    ri.converse_error: (0.5, 2.0, 10),
    ri.cross_entropy: (P, Q),
    ri.decode_likeliest: ([[0, 0]], WORDS, ROWS),
    ri.donsker_varadhan_bound: (P, Q, VALUES),
    ri.entropy: (P,),
    ri.evidence_lower_bound: ([0.1, 0.2, 0.3], Q),
    ri.expectation: (P, VALUES),
    ri.expected_held_out_loss: (P, 3, 0.5),
    ri.expected_plug_in_entropy: (P, 3),
    ri.exponential_tilt: (Q, VALUES),
    ri.fano_bound: (0.2, 5),
    ri.fano_error_bound: (1.5, 64),
    ri.gaussian_capacity: (3.0, 0.5),
    ri.gaussian_entropy: (2.0,),
    ri.gaussian_kl_divergence: (0.0, 1.0, 1.0, 2.0),
    ri.gaussian_mutual_information: (0.5,),
    ri.gaussian_rate_distortion: (2.0, 0.3),
    ri.hamming_ball: (7, 2),
    ri.hamming_decode: ([0, 1, 1, 0, 1, 1, 1],),
    ri.hamming_encode: ([1, 0, 1, 1],),
    ri.infonce_loss: ([[1.0, 0.0], [0.5, 2.0]],),
    ri.information_projection: (Q, VALUES, 2.0),
    ri.joint_entropy: (TABLE,),
    ri.joint_typicality: (TABLE, 3, 0.3),
    ri.js_divergence: (P, Q),
    ri.kl_divergence: (P, Q),
    ri.kl_estimates: (-1.0, -2.5),
    ri.least_block_error: (P, 3, 4),
    ri.least_error: (TABLE,),
    ri.likelihood_ratio_errors: (P, Q, 1.2, 2),
    ri.log_sum: (VALUES, [2.0, 1.0, 1.0]),
    ri.markov_bound: (P, VALUES, 3.0),
    ri.markov_entropy_rate: (ROWS[:2], [0.4, 0.6]),
    ri.maximum_entropy: (VALUES, 2.0),
    ri.multi_label_loss: ([1.0, 0.3], [0.6, 0.2]),
    ri.mutual_information: (TABLE,),
    ri.neyman_pearson_error: (P, Q, 0.1, 2),
    ri.normalize: (VALUES,),
    ri.random_code_error: (0.1, 5, 4),
    ri.random_codebook: (P, 2, 3),
    ri.rate_distortion: (P, LOSS, 0.15),
    ri.regularised_policy: (Q, VALUES, 2.0),
    ri.regularised_reward: (P, Q, VALUES, 2.0),
    ri.renyi_divergence: (P, Q, 2.0),
    ri.renyi_entropy: (P, 2.0),
    ri.score_logits: ([[0.0, 1.0], [2.0, 0.5]], [0, 1], [1, 1]),
    ri.score_probabilities: ([0.5, 0.25], [1, 1]),
    ri.Score: (1.5, 2),
    ri.softmax: (VALUES,),
    ri.softmax_gradient: (P, VALUES),
    ri.squared_error_gradient: (P, VALUES),
    ri.squared_hellinger: (P, Q),
    ri.stationary_distribution: (ROWS[:2],),
    ri.stein_exponent: (P, Q, 0.1, 2),
    ri.surprisal: (0.3,),
    ri.total_variation: (P, Q),
    ri.transmit: ([0, 2], ROWS),
    ri.type_classes: (P, 2),
    ri.typical_set: (P, 4, 0.2),
    ri.union_bound: (P, [[1, 0, 1]]),
    ri.varentropy: (P,),
    ri.z_channel: (0.1,),
}
UNITS = {"varentropy": 2}  # the power of the unit, where it is not 1
NOT_RESCALED = {"donsker_varadhan_bound", "exponential_tilt", "fano_error_bound", "regularised_policy"}
LAWS = {"p", "q", "reference", "rows", "other", "pxy", "pxyz", "stationary"}
pytestmark = pytest.mark.filterwarnings("error")
every_function = pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)


def arguments_of(function):
    return inspect.signature(function).bind(*CALLS[function]).arguments


def numbers_in(result):
    """Every number of a result, in one flat list."""
    if isinstance(result, ri.Capacity | ri.RateDistortion):
        return [result.value]
    if isinstance(result, tuple | list | map):
        return [number for part in result for number in numbers_in(part)]
    return np.ravel(result).tolist()


@every_function
def test_a_refusal_begins_with_the_name_of_the_argument_at_fault(function):
    arguments = arguments_of(function)
    for name, good in arguments.items():
        too_large = [10**400] if np.asarray(good).dtype == float and name != "weights" else []
        for entry in ["x", None, math.nan, *too_large]:
            with pytest.raises(ValueError) as refusal:
                function(**arguments | {name: np.full(np.shape(good), entry).tolist()})
            assert re.match(rf"({name}|logits)\b" if name == "scores" else rf"{name}\b", str(refusal.value))
        if np.ndim(good):
            with pytest.raises(ValueError, match=f"^{name} is not a rectangular array"):
                function(**arguments | {name: [[1], [0, 1]]})


@every_function
def test_arguments_are_left_as_they_were(function):
    arguments = {name: np.array(value) if np.ndim(value) else value for name, value in arguments_of(function).items()}
    function(**arguments)
    assert {name: np.asarray(value).tolist() for name, value in arguments.items()} == arguments_of(function)


@pytest.mark.parametrize(
    "function",
    [f for f in CALLS if "base" in inspect.signature(f).parameters and f.__name__ not in NOT_RESCALED],
    ids=lambda function: function.__name__,
)
def test_the_unit_is_the_bit_unless_another_base_is_given(function):
    arguments = arguments_of(function)
    if function is ri.regularised_reward:
        arguments["rewards"] = [0, 0, 0]
    bits, scale = numbers_in(function(**arguments)), 3 ** UNITS.get(function.__name__, 1)
    assert all(bits)
    assert [scale * x for x in numbers_in(function(**arguments, base=8))] == pytest.approx(bits, rel=1e-12)


@pytest.mark.parametrize(
    "function",
    [f for f in CALLS if LAWS & arguments_of(f).keys() and f not in (ri.random_codebook, ri.transmit)],
    ids=lambda function: function.__name__,
)
def test_a_total_that_is_a_hair_off_one_is_divided_out(function):
    arguments = arguments_of(function)
    expected = numbers_in(function(**arguments))
    for name in LAWS & arguments.keys() if np.ndim(CALLS[function][0]) else ():
        heavy = np.array(arguments[name]) * (1 + 9e-10)
        assert numbers_in(function(**arguments | {name: heavy})) == pytest.approx(expected, rel=1e-12)


@every_function
def test_a_count_of_any_integer_type_means_the_same(function):
    arguments = arguments_of(function)
    seed = {"seed": 0} if "seed" in inspect.signature(function).parameters else {}
    narrow = {name: np.uint8(value) for name, value in arguments.items() if type(value) is int}
    if narrow and function is not ri.Score:
        assert numbers_in(function(**arguments | narrow | seed)) == numbers_in(function(**arguments | seed))
