"""Runs of random variables beside other items of a list."""

from tests.proofs.inline import problems


def test_the_range_of_a_map_is_no_subscript_of_a_run():
    proof = "let X[i], Y[i]: random && let n, m: natural && show H(X[1..n], block[i = 0..m] Y[i]) = H({}) by algebra"
    assert "does not follow" in str(problems(proof, "X[1..n]"))
    assert problems(proof, "block[i = 0..m] Y[i], X[1..n]") == []
