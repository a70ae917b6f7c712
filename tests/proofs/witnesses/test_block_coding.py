from itertools import product

from tests.results.exact import H, equal, pmf


def test_sympy_sharpness_of_the_lower_bound_at_dyadic_blocks():
    blocks = [a * b for a, b in product(pmf(2, 1, 1), repeat=2)]
    words = [a + b for a, b in product(["0", "10", "11"], repeat=2)]
    assert equal(sum(mass * len(word) for mass, word in zip(blocks, words, strict=True)) / 2, H(blocks) / 2)
