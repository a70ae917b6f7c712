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
    "a defined sum has no sign at a value that its function cannot take": (
        "let f(y), w(z): positive && define S(y) := sum[z] w(z)/f(y) && "
        "show sum[y] [f(y) = ln(2) - 1] * S(y) >= {} by nonneg",
        "1",
        "0",
    ),
    "an integer may be written with a half in it": (
        "let x: index in real line && define m := floor(int[x] [0 <= x <= 1]) && let n: integer && let t: real && "
        "assume a: n = t + 1/2 && assume b: n = m && show [n in 0..m] = {} by a, b",
        "0",
        "1",
    ),
    "and so under a sum": (
        "let x: index in real line && let g(x), t: real && define m := floor(int[x] g(x)) && let f(y): integer && "
        "show sum[y] [f(y) = t + 1/2] * [f(y) in 0..m] {} sum[y] [f(y) = t + 1/2] * [f(y) in 0..m - 1] by nonneg",
        "<=",
        ">=",
    ),
}


@pytest.mark.parametrize("slip", CASES)
def test_the_kernel_refuses_the_falsehood_and_derives_its_neighbour(slip):
    template, false, true = CASES[slip]
    assert problems(template, false)
    assert not problems(template, true)
