"""Falsehoods that a slip in a normal form, a sign or a numerical bound lets through, each beside a truth."""

import pytest

from tests.proofs.inline import problems

# The slip: (a proof with a gap, what makes it false, what makes it true).
CASES = {
    "the root of fractions that cancel": (
        "let u, s: positive && show sqrt(u/(u + s) + s/(u + s) - 1) {} 0 by nonneg",
        ">",
        ">=",
    ),
    "the inverse of fractions that cancel": (
        "define z := 1/(1 + sqrt(2)) + 1 - sqrt(2) && show z * (1/z) = {} by algebra",
        "1",
        "0",
    ),
    "the floor of an integer may be 0": (
        "let f(x): real && assume f(x) in integer && show sum[x] floor(f(x)) * (1/floor(f(x))) = {} by algebra",
        "size(x)",
        "sum[x] f(x) * (1/f(x))",
    ),
    "a bound that misses in its last bit": (
        "show 39359^(1/4) <= {}/2^124 by arithmetic",
        "299557692303869572503430459655756517037",
        "299557692303869572503430459655756600000",
    ),
}


@pytest.mark.parametrize("slip", CASES)
def test_the_kernel_refuses_the_falsehood_and_derives_its_neighbour(slip):
    template, false, true = CASES[slip]
    assert problems(template, false)
    assert not problems(template, true)
