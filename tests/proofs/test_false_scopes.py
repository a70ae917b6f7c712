"""False theorems that turn on scopes, citations, claims in words and levels of evidence."""

import pytest

from reference_impl.proofs.checking import check_text
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from tests.proofs.inline import fenced, stands


def test_a_value_for_an_index_does_not_reach_a_declared_number_of_that_name():
    proof = "let n: natural && assume h: for all i in 1..n: for all {0} in natural: {0} < 0 && show {1} by h({0} := 1)"
    assert not stands(proof.format("n", "0 = 1"))
    assert stands(proof.format("m", "n < 1") + ", rounding")


def test_no_real_number_is_quantified_after_a_point_is_chosen():
    given = "let x: index in continuum && let f(x): real && assume h: for all t in real: for all x: f(x) != t"
    rest = "have k: for all t in real: f(x0) != t by h && have f(x0) != f(x0) by k(t := f(x0))"
    for choice in ("fix x0", "obtain x0 with f(x0) = f(x0) by algebra"):
        assert not stands(f"{given} && show 0 = 1 && {choice} && {rest}")
    assert stands(f"{given} && show f(x) != 1 && fix x && have f(x) != 1 by h(t := 1)")


def test_lists_are_equal_item_by_item():
    proof = (
        "theorem t && let X, Y, Z, W: random && assume h: (X, Y) = (Z, W) && show X is a function of Z by h && "
        "theorem u && let A, B, C: random && "
        "show A, B is a function of {0} by t(X := (A, B), Y := C, Z := {0}, W := {1})"
    )
    assert not stands(proof.format("A", "(B, C)"))
    assert stands(proof.format("(A, B)", "C"))


def test_a_sentence_about_an_index_is_not_one_truth():
    even = 'define even(n) := "n is even"'
    assert not stands(f"{even} && assume a: even(2) && assume b: not even(3) && show 0 = 1 by a, b")
    odd_count = 'sum[n = 1..2] ["n is even"] != 1'
    assert not stands(f"show {odd_count} by nonneg")
    assert not stands('show (for all n in natural: "n is even") or not "n is even" && have 0 = 0 by algebra')
    assert stands('assume "it is so" && show "so it is" && have 0 = 0 by algebra && have "so it is" by argument')


def test_a_namesake_does_not_raise_the_evidence_of_a_library_page():
    library = Library(
        {
            "root.md": fenced('theorem root && show 0 = 1 by argument "so they say"'),
            "middle.md": fenced("theorem middle && show 1 = 2 by root"),
        }
    )
    own = fenced("theorem root && show 0 = 0 by algebra && theorem top && show 2 = 3 by middle")
    assert [report.evidence for report in check_text(own, library, sample=False)] == ["symbolic", "argued"]


def test_moving_a_definition_into_the_statement_changes_the_outline():
    def outline(*middle):
        lines = ["theorem t", "show one: 0 = 0", *middle, "show two: e > 2 by arithmetic"]
        return Library({"t.md": fenced(" && ".join(lines))}).outline("t")

    define, step = "define e := 3", "have 0 = 0 by algebra"
    assert outline(define, step) != outline(step, define)
    assert outline(define, step) == outline(define, step, "have 1 = 1 by algebra")


def test_an_argument_changes_only_what_its_parameter_shows():
    letters = "let p, q: pmf && let a: real && define f(x) := size(x) && show f([a > 0]) = {} by algebra"
    assert not stands(letters.format("2"))
    assert stands(letters.format("size(x)"))
    gap = "let p, q, r: pmf && define c := H(p) && define g({0}) := H({0}) - c && show g(q) = {1} by algebra"
    with pytest.raises(NotationError, match="hides"):
        stands(gap.format("p", "0"))
    assert stands(gap.format("r", "H(q) - H(p)"))
