"""What a writer is told, and what help may rest on."""

import re

import pytest

from reference_impl.proofs.checking import check_text
from reference_impl.proofs.command import describe
from reference_impl.proofs.deriving import spare_for
from reference_impl.proofs.hints import EVERYDAY
from reference_impl.proofs.kernel.work import WORK
from tests.proofs.inline import fenced, site

THREE = "let X, Y, Z: random && "
CHAIN = "let X, Y, Z, W: random && assume chain: X -> Y -> Z -> W && "
FAR_ENDS = CHAIN + "show I(X; W) <= I(Y; Z) by data-processing"


def checked(proof, library=None, **options):
    return check_text(fenced(proof), library or site(), **{"sample": False, **options})[-1]


def told(proof):
    """What is said of the last line at fault."""
    return list(checked(proof, hints=True, sample=True).problems.values())[-1]


@pytest.mark.parametrize(
    ("setting", "claim", "written", "expected"),
    [
        (THREE, "H(X, Y) = H(Y) + H(X | Y)", "", "entropy-chain-rule"),
        (THREE, "H(X | Y, Z) <= H(X)", "by algebra", "conditioning-reduces-entropy"),
        (THREE, "H(X, Y | Z) <= H(X | Z) + H(Y | Z)", "", "subadditivity"),
        (THREE, "H(X | Y) <= H(X)", "by conditioning-reduces-entropy, log-inequality", "conditioning-reduces-entropy"),
        (CHAIN, "I(X; W) <= I(X; Y)", "by chain", "chain, data-processing"),
        (CHAIN, "Y -> Z -> W", "", "chain"),
        ("let p, q: pmf && ", "D(p || q) >= 0", "", "gibbs"),
        ("let a: positive && ", "ln(a) <= a - 1", "by monotone", "log-inequality"),
        ("let a: real && ", "(a + 1)^2 = a^2 + 2 * a + 1", "", "algebra"),
        ("let a, b: nonneg && ", "a + b >= a", "by algebra", "nonneg"),
    ],
)
def test_a_suggested_reason_works(setting, claim, written, expected):
    proof = f"{setting}show {claim} && have {claim} "
    assert re.findall("`by (.*)` would justify it", told(proof + written)) == [expected]
    assert not checked(f"{proof} by {expected}").problems


def test_a_step_with_no_reason_is_never_accepted():
    assert told(THREE + "show I(X; Y) = I(Y; X) && I(X; Y) && = I(Y; X)").startswith("this step gives no reason")
    assert told(THREE + "show H(X) <= H(Y) && H(X) && <= H(Y)").startswith("this is false")


def test_the_line_before_is_reason_enough_after_hence():
    assert not checked(
        "let a: real && assume big: a >= 2 && show a >= 1 && have a >= 2 by big && hence a >= 1"
    ).problems


def test_a_false_step_is_refused_without_the_long_search():
    before = WORK.spent
    said = told("let X[i]: random && let n: natural && show H(X[1..n]) = sum[i = 1..n] H(X[i]) by subadditivity")
    assert said.startswith("this is false")
    assert WORK.spent - before < WORK.LIMIT / 10


def test_a_hint_never_cites_a_line_that_is_false():
    proof = THREE + "show H(X) <= H(X, Y) && have wrong: H(X, Y) = H(X) by algebra && have H(X) <= H(X, Y) by gibbs"
    assert "would justify" in told(proof)
    assert "wrong" not in told(proof)


def test_a_false_step_about_a_supremum_is_called_false():
    assert told("let W(y | x): pmf && show capacity(W) <= 1 by algebra").startswith("this is false\n")
    assert told("let t: real && show ln(t) <= t by log-inequality").startswith("this may have no value")


def test_an_unproved_step_is_not_praised():
    said = told("let a: positive && show a^a >= exp(-1/e) by monotone")
    assert "it is not proved" in said
    assert "held" not in said


def test_a_missing_premise_is_in_the_writers_terms():
    report = checked("let A, B, C: random && show I(A; C) <= I(A; B) by data-processing.inequality")
    assert "could not be shown: A -> B -> C" in str(report.problems)


def test_help_is_reported_and_counts_in_what_a_result_rests_on():
    report = checked("theorem ends && " + FAR_ENDS)
    assert "markov-rules" in report.below
    said = describe("work.md", [report])[0]
    assert re.search(r"line 5: the checker supplied .* -> .*\n  rests on: .*markov-rules", said)


def test_help_keeps_to_a_limited_library():
    assert checked(FAR_ENDS, site().limited(["markov-rules"])).problems
    assert checked(FAR_ENDS, site().limited([], prover=False)).problems
    assert not checked(CHAIN + "show Y -> Z -> W by chain", site().limited([], prover=False)).problems


def test_help_does_not_lean_on_a_result_that_the_file_replaces():
    sub_chain = CHAIN + "show Y -> Z -> W by chain"
    assert checked("theorem cmi-nonnegative && " + sub_chain).problems
    other = "theorem markov-rules && let a: real && show part: a = a by algebra && theorem mine && "
    assert "markov-rules" not in checked(other + sub_chain).below
    assert not checked(other.replace("markov-rules", "log-inequality") + sub_chain).problems


def test_the_everyday_pages_and_all_beneath_them_get_no_help():
    beneath = {slug for page in EVERYDAY for slug in (page, *site().rests_on(page))}
    assert not any(spare_for(site().result(slug), site(), ()) for slug in beneath)
    assert all(step.level == "symbolic" for slug in beneath for step in site().result(slug).steps)
    assert spare_for(site().result("fano"), site(), ()) == list(EVERYDAY)


def test_a_name_is_quoted_with_its_bar():
    said = told(THREE + "let f(x | y): real && define K(X | Y) := H(X | Y) && show K(X | Y) < f(x | y) by algebra")
    assert "claim: K(X | Y) < f(x | y)" in said
