"""False theorems in which one variable passes for another of the same name."""

from dataclasses import replace

from reference_impl.proofs.checking import check_text
from reference_impl.proofs.notation import declarations
from scripts.audit.campaigns import site
from tests.proofs.inline import fenced, problems


def test_what_is_known_of_a_number_is_not_known_of_an_index_of_its_name():
    proof = (
        "theorem a && let t: real && assume h: t <= 1 && show t < 2 by h && "
        "theorem b && let n: positive integer && let i: index in 1..n && let j: index in 1..i && "
        "let i: in 1..n+0 && assume i = 1 && show {} < 2 by a(t := {})"
    )
    assert problems(proof, "j")
    assert not problems(proof, "i")


def test_a_rectangle_is_not_a_triangle():
    proof = (
        "let n: positive integer && let f(s in integer, t in integer): nonneg && let i, k: index in 1..n && "
        "let j: index in 1..i && assume (sum[i, j] f(i, j)) = 1 && "
        "show if (sum[k, j] f(k, j)) = 1 then H[k, j](f(k, j)) = H[{}, j](1 * f({}, j)) by algebra"
    )
    assert problems(proof, "i")
    assert not problems(proof, "k")


def test_an_index_of_an_equation_has_one_value_in_its_terms_and_its_ranges():
    proof = (
        "let m, n: natural && let f(t in real): real && "
        "assume h: for all n in natural: f(n) + [exists a in 1..n, n in natural: 0 = 0] = 0 && "
        "show f(m) + [exists a in 1..{}, n in natural: 0 = 0] = 0 by h"
    )
    assert problems(proof, "n")
    assert not problems(proof, "m")


def test_an_argument_does_not_move_a_declared_letter_to_its_alphabet():
    proof = "let p(x), q({}): pmf && let x0: in x && define g(p) := p(x0) && assume h: g(q) > 0 && show q({}) > 0 by h"
    assert problems(proof, "y")
    assert not problems(proof.replace("q({}) >", "q(x0) >"), "x")


def test_a_parameter_does_not_set_a_declared_number_free():
    proof = "let t: real && define c := t && define big({} in nonneg) := c > {} && assume h: big(0) && show "
    assert problems(proof + "0 = 1 by h(t := 0)", "t")
    assert not problems(proof + "t > 0 by h", "s")


def test_a_declared_number_is_not_the_index_of_an_extremum():
    proof = "let k: in 1..3 && define c := k && show exists a in 1..2+1: for all k in 1..2+1: {} by extremum"
    assert problems(proof, "c <= k")
    assert not problems(proof, "k <= a")


def test_a_parameter_does_not_set_a_mass_of_a_table_free():
    proof = (
        "let t: real && assume 0 < t < 1 && let X: table 0: t, 1: 1 - t && "
        "define big({} in nonneg) := P(X = 0) > {} && assume h: big(0) && show "
    )
    assert problems(proof + "0 = 1 by h(t := 0)", "t")
    assert not problems(proof + "t > 0 by h", "s")


def test_the_indices_of_a_measure_are_distinct_and_their_ranges_unhidden():
    assert problems("let x: index in 1..2 && show H[x, x](1/4) = 1 by definition", "")
    proof = "let n: in 2..2 && let i: index in 1..n && show for all {} in 4..4: H[i](1/2) = 1 by definition"
    assert problems(proof, "n")
    assert not problems(proof, "m")


def test_a_subscript_does_not_capture_a_number_in_the_range_of_its_sequence():
    bounded = "theorem a && let n: integer && let X[{}]: random in 0..n^2 && show X[5] <= n^2 by nonneg"
    cited = " && theorem b && let Y: random in 0..1 && show 25 * Y <= 0 by a(X[i] := i^2 * Y, n := 0)"
    assert problems(bounded + cited, "n")
    assert problems(bounded + cited, "i")
    assert not problems(bounded, "i")


def test_nor_does_it_seem_to():
    for kind in ("random in", "in"):
        proof = f"let n: natural && let X[{{}}]: {kind} 0..n && show X[5] <= n by nonneg"
        assert problems(proof, "n")
        assert not problems(proof, "i")


def test_a_copy_has_no_entropy_under_the_law_of_a_table(monkeypatch):
    """The parser shares no column of a table. The kernel does not rely on that."""
    monkeypatch.setattr(declarations, "shared", lambda definition, slug: replace(definition, page=slug))
    proof = (
        "definition d && let T: table 0: 1/2, 1: 1/2 && define Y := T && define bit := H(T) && "
        "theorem b && let X: random real && show 1 = 1 && obtain R random with H(R) = {} by copy({})"
    )
    fillings = ("bit", "Y + 0 * X"), ("H(X)", "X")
    false, true = (check_text(fenced(proof.format(*each)), site(), sample=False)[-1] for each in fillings)
    assert "copy gives only" in str(false.problems)
    assert not true.problems
