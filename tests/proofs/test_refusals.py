"""A common slip is refused in the terms that its author wrote."""

import pytest

from tests.proofs.inline import problems

# The proof, and what its refusal says.
CASES = {
    "let p, q: pmf && show D(p || q) - D(p || q) = 0 by algebra": "inf - inf does not arise in D(p || q) - D(p || q)",
    "let p, q: pmf && show 2^(-D(p || q)) > 0 by nonneg": "-inf < -D(p || q) < inf",
    "let X, Y: random && show sum[x] P(x | y) = 1 by total": "P(Y = y) != 0",
    "show D((1/2, 1/2) || (1/3, 1/3, 1/3)) >= 0 by definition": "differ in length",
    "let a[i]: positive && show a[i] > 0 by nonneg": "let i: index in 1..n",
}


@pytest.mark.parametrize("proof", CASES)
def test_the_refusal_names_the_cause(proof):
    (problem,) = problems(proof, "")
    assert CASES[proof] in problem
