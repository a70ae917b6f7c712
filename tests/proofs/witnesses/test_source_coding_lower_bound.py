from reference_impl import is_uniquely_decodable
from tests.results.exact import H, equal, log, pmf


def test_sympy_sharpness_when_the_masses_are_powers_of_the_radix():
    p, words = pmf(3, 3, 1, 1, 1), ["0", "1", "20", "21", "22"]
    assert is_uniquely_decodable(words)
    assert equal(sum(mass * len(word) for mass, word in zip(p, words, strict=True)), H(p) / log(3))
