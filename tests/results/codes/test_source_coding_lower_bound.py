import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from reference_impl import Code, entropy, is_uniquely_decodable
from reference_impl.strategies import pmfs, prefix_codes, rational_pmfs
from tests.results.exact import H, equal, log, pmf


@given(st.integers(2, 4), st.data())
def test_no_code_is_shorter_than_the_entropy(r, data):
    words = data.draw(prefix_codes(radix=r))
    p = data.draw(pmfs(len(words)))
    assert Code(words, r).expected_length(p) >= entropy(p, base=r) - 1e-12


@given(st.integers(2, 4), st.data())
def test_a_complete_code_meets_the_bound_for_its_own_forecast(r, data):
    words = data.draw(prefix_codes(radix=r, complete=True))
    p = [r ** -len(word) for word in words]
    assert Code(words, r).expected_length(p) == pytest.approx(entropy(p, base=r), abs=1e-12)


@given(prefix_codes((1, 4)), st.data())
def test_it_is_met_for_no_other_pmf(words, data):
    p = data.draw(rational_pmfs(len(words)))
    is_met = Code(words).expected_length(p) - entropy(p) < 1e-12
    assert is_met == (p == [2 ** -len(word) for word in words])


def test_words_that_cannot_be_decoded_can_be_shorter():
    assert sum(map(len, ["0", "1", "00", "01"])) / 4 < entropy([1 / 4] * 4)


def test_sympy_the_best_real_lengths_are_the_surprisals():
    p, share = sp.symbols("p share", positive=True)  # two words spend share and 1 - share
    mean = -p * sp.log(share, 2) - (1 - p) * sp.log(1 - share, 2)
    assert sp.solve(sp.factor(sp.diff(mean, share)), share) == [p]


def test_sympy_the_weather_code_meets_the_bound_exactly():
    p = [sp.Rational(1, n) for n in (2, 4, 8, 8)]
    mean = sum(mass * length for mass, length in zip(p, (1, 2, 3, 3), strict=True))
    assert mean == sum(mass * sp.log(1 / mass, 2) for mass in p) == sp.Rational(7, 4)


def test_sympy_sharpness_when_the_masses_are_powers_of_the_radix():
    p, words = pmf(3, 3, 1, 1, 1), ["0", "1", "20", "21", "22"]
    assert is_uniquely_decodable(words)
    assert equal(sum(mass * len(word) for mass, word in zip(p, words, strict=True)), H(p) / log(3))
