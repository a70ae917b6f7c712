import sympy as sp

from reference_impl import is_uniquely_decodable
from tests.results.exact import equal


def test_sympy_sharpness_at_a_complete_prefix_code_read_backwards():
    words = ["0", "01", "11"]
    assert is_uniquely_decodable(words)
    assert equal(sum(sp.Rational(1, 2 ** len(word)) for word in words), 1)
