"""A common slip is refused in the terms that its author wrote."""

import pytest

from reference_impl.proofs.checking import check_text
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


@pytest.mark.parametrize("size", ["size(x) = 6", "size(x) > 7", "12 <= size(x)"])
def test_a_counter_example_is_found_on_an_alphabet_of_a_stated_size(size):
    [report] = check_text(
        f"```proof\ntheorem t\nlet X: random\nassume {size}\nshow H(X) = log(size(x)) by algebra\n```"
    )
    assert "counter-example" in "".join(report.problems.values())


def test_a_step_that_fails_on_what_seems_a_stationary_process_is_said_to():
    lines = "let X[i]: random\nassume stationary_process(X)\nshow H(X[1], X[2]) = 2 * H(X[1]) by algebra"
    [report] = check_text(f"```proof\ntheorem t\n{lines}\n```", hints=True)
    assert "it may well be false" in "".join(report.problems.values())


def test_a_true_step_that_rests_on_a_limit_is_not_said_to_seem_false():
    lines = "let R: real\nlet u[n in positive integer]: nonneg\nassume lim[n] u[n] = 0\n"
    lines += "assume for all n in positive integer: R <= 1/n + R * u[n]\nshow R <= 0 by algebra"
    [report] = check_text(f"```proof\ntheorem t\n{lines}\n```", hints=True)
    assert report.problems and "it may well be false" not in "".join(report.problems.values())
