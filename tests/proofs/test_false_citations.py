"""False theorems that turn on citations and on ranges that mention an index, each beside a true one."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.kernel.definitions import pmfs
from reference_impl.proofs.tree import ONE, REAL, binder, node, num, var
from tests.proofs.inline import problems, stands

NESTED = "let n: {} && let i: index in 1..n && let j: index in 1..i && "

# What is forgotten: (the proof with a gap, what makes it false, what makes it true).
CASES = {
    "an index that only a range mentions": (
        NESTED + "show n >= 1 && have h: j >= 1 by nonneg && have n >= 1 by h",
        "natural",
        "positive integer",
    ),
    "an alphabet that depends on an argument": (
        "theorem a && let f(x, y): real && let c: real && assume h: size(y) <= c && assume f(x, y) = 0 && "
        "show c >= 1 by h && theorem b && " + NESTED.format("natural") + "show n + 1 >= 1 + {}",
        "1 by a(x := 1..1, f(i, j) := 0, c := n)",
        "0 by a(x := 1..1, f(i, k in 1..n + 1) := 0, c := n + 1)",
    ),
    "a value whose range depends on an argument": (
        "theorem a && let f(t in integer): real && let c: integer && assume h: 1 <= f(c) <= c && show c >= 1 by h && "
        "theorem b && " + NESTED.format("natural") + "show {}",
        "n >= 1 by a(f(i) := j, c := n)",
        "n + 1 >= 1 by a(f(i) := 1, c := n + 1)",
    ),
    "an index bound inside one that depends on it": (
        "let i: index in 0..1 && let j: index in 1..i && show for all {}: j >= 1 by nonneg",
        "i",
        "i, j",
    ),
    "a diagonal in disguise": (
        "let x: index in continuum && let f(x): real && assume h: for all x, x': f(x) != f(x') && show {}",
        "0 = 1 && fix x0 && have k: 0 = 1 by h(x := x0, x' := x0 + 0) && end && have 0 = 1 by k",
        "f(x) != f(x') && fix x0, x1 && have f(x0) != f(x1) by h(x := x0, x' := x1)",
    ),
    "a function on a diagonal in disguise": (
        "let x: index in continuum && let g(x, x'): nonneg && show g(x, {}) >= 0 by nonneg",
        "x + 0",
        "x'",
    ),
    "a random variable on a range that depends on an index": (
        "let n: natural && let i: {} in 1..n + 1 && let x: index in 1..i && let X: random && show E[X] >= 1 by nonneg",
        "index",
        "",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_true_one_stands(name):
    proof, false, true = CASES[name]
    assert problems(proof, true) == []
    assert problems(proof, false) != []


def test_a_range_is_fixed_before_its_member():
    proof = NESTED.format("natural") + "show {} && fix {}k in 1..i && have h: n >= 1 by nonneg && end"
    with pytest.raises(NotationError, match="not fixed"):
        stands(proof.format("n >= 1", "") + " && have n >= 1 by h(k := 1)")
    assert stands(proof.format("for all i: for all k in 1..i: n >= 1", "i, "))


def test_a_range_in_a_pmf_follows_a_renamed_index():
    i = var("i", node("range", ONE, num(2)))
    pmf = binder("fun", [i, var("j", node("range", ONE, i))], var("i", REAL))
    (first, second), _ = pmfs(node("entropy", pmf))
    assert first != i
    assert second.args[0] == node("range", ONE, first)


def test_a_letter_of_a_hidden_random_variable_is_a_located_error():
    with pytest.raises(NotationError, match="hides the random variable X") as caught:
        stands("let X: random && define f(X in real) := sum[x] P(x)")
    assert caught.value.line == 3
