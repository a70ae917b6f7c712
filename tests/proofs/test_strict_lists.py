"""A comma, a script or a free index that books use for a range of values is not read as something else."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.text import text
from tests.proofs.inline import fenced, printed, refusal_of

SETTING = (
    "let n, k: natural && let i, j: index in 1..n && let X[i]: random in 0..1 && let Y: random && let y0, y1: in y && "
    "let A(y): subset && let c[i], d[i]: real && let a, b, s, t: real && "
)

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # A script that would land on something else.
    ("show H({}) >= 0", "(X_i)_{i=1}^n", "goes on a name", "X[1..n]"),
    ("show H({}) >= 0", "(Xᵢ)ᵢ₌₁ⁿ", "goes on a name", "X[1..n]"),
    ("show H(X_i | {}) >= 0", "(X_j)_{j<i}", "goes on a name", "X[1..i-1]"),
    ("show {} = b", r"\left(a t + b\right)_{t=0}", "goes on a name", "1_{t=0}"),
    ("show E[X[1]^2{}] = b", "_{Y = y0}", "goes on a name", " * [Y = y0]"),
    *((r"show \log{}^n = 0", "{" + term + "}", "two ways", "{c_1}") for term in ("1+a", "a b", "a/b", "2a", "2^a")),
    # A range after a comma, inside brackets.
    ("show P({}) = 0", "X[i] = 0, i in 1..n", "may be a range", "for all i in 1..n: X[i] = 0"),
    ("show P({}) = 0", r"X_i = 0, 1 \le i \le k", "may be a range", "for all i: if i <= k then X[i] = 0"),
    ("show H(Y | X[j] = 0{} j != i) = 0", ",", "may be a range", " and"),
    ("show E[[X[i] = 0{} i < k]] = 0", ",", "may be a range", " and"),
    ("show sum[u in (0..1)^n: {}] 1 = 0", "u[i] = 0, i in 1..k", "may be a range", "for all i: u[i] = 0"),
    ("show {u in (0..1)^n: u[i] = 0{} i < k} = {u in (0..1)^n: k = 0}", ",", "may be a range", " and"),
    # One more value after a comma.
    *(("show sum[i: {}] c[i] = 0", guard, "one more value", "i != j, i != k")
      for guard in ("i != j, k", "i != 1, n", "i = 1, 2", "0 < c[i], d[i]", "n")),
    ("show P(Y != y0, {}) = 0", "y1", "two ways", "Y != y1"),
    ("assume a <= s{} t <= b", ",", "own bounds", " and"),
    ("show H({}) = 0", "1 - c[i], c[i]", "own brackets", "(1 - a, a)"),
    # A hypothesis that is meant to pick one value.
    *((opening + "{}" + claim, "", "supposed of every", "for all y, i, j: ")
      for opening in ("assume ", "show a = a && suppose ", "show a = a && case ")
      for claim in ("y in A", "i != j", "y = y0", "not y in A", "c[i] > 0 and i < n")),
    # How far "for all large" reaches.
    ("show for all large m: {}", "c[m] > 0 iff a > 0", "may end before", "(c[m] > 0 iff a > 0)"),
    ("show not for all large m: {}", "c[m] > 0 and a > 0", "may or may not reach", "c[m] > 0 and d[m] > 0"),
]  # fmt: skip


def read(lines):
    return Library({}).read(fenced(SETTING + lines))


@pytest.mark.parametrize(("template", "refused", "remedy", "accepted"), CASES)
def test_the_doubtful_is_refused_and_the_remedy_is_read(template, refused, remedy, accepted):
    assert remedy in refusal_of(read, template, refused, accepted)


@pytest.mark.parametrize(
    "lines",
    [
        "show sum[j: c[i] * c[j] > 0, j != i] c[j] = 0",
        "show sum[i: i != j, c[i]] 1/c[i] = 0",
        "show [i < j, j < k] <= 1",
        "show P(X[i] = 0, X[j] = 1 | y) <= 1",
        "show P(y | Y != y0) <= 1",
        "show a = a && fix i && suppose i < k && have P(X[i] = 0, i < k) <= 1",
        "assume a <= b, s <= t",
        "assume c[i] > 0",
        "assume y in A or y = y0",
        "assume 0 < a, a < 1",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


def test_a_differential_is_not_taken_for_a_product():
    lines = "let x: index in real line && let d: positive && let f(x): density && show int[x] f(x) {} x = 1"
    assert Library({}).read(fenced(lines.format("d *")))
    with pytest.raises(NotationError, match="no differential"):
        Library({}).read(fenced(lines.format(r"\, \mathrm{d}")))


def test_an_equivalence_for_all_large_values_is_printed_in_brackets():
    claim = "for all large m: (c[m] > 0 iff a > 0)"
    assert text(read("show " + claim)[0].shows[0].formula) == claim
    assert "(c_{m}>0ifandonlyifa>0)" in printed(SETTING + "show " + claim)


VARIABLES = "let U, V, W, Z: random && show "


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Z is a function of U", "V, U independent of V"),
        ("Z is a function of U", "V, U and V are independent"),
        ("not Z is a function of U", "V, Z -> W -> Y"),
        ("a > 0 and Z independent of U", "V, W, Y independent"),
        ("U, V independent given Z", "W, Y is a function of U"),
    ],
)
def test_a_list_that_may_go_on_after_and_is_refused(earlier, later):
    with pytest.raises(NotationError, match="may end the list"):
        read(f"{VARIABLES}{earlier} and {later}")
    claim = read(f"{VARIABLES}{earlier} and ({later})")[0].shows[0].formula
    assert read(VARIABLES + text(claim))[0].shows[0].formula == claim


@pytest.mark.parametrize(
    "claim",
    [
        "if X[1] >= 0 and E[X[1]] = 0 then X[1] = 0",
        "if X[1] >= 0 then E[X[1]] = 0 iff X[1] = 0",
        "if X[1] = X[2] and H(X[1]) = 0 then X[2] = X[3]",
        "if c[i] >= 0 and sum[i] c[i] = 0 then c[i] = 0",
        "if c[i] >= 0 then sum[i] c[i] = 0 iff c[i] = 0",
        "if q(y) > 0 then D(p || q) = 0 iff p(y) = q(y)",
    ],
)
def test_a_premise_that_may_be_about_every_value_is_refused(claim):
    with pytest.raises(NotationError, match="or about every"):
        read("let p(y), q(y): pmf && show " + claim)


@pytest.mark.parametrize(
    "claim",
    [
        "Z is a function of U and V, W independent",
        "Z is a function of U, V and U, V, W independent",
        "U, V independent and W, Z -> U -> V",
        "if P(X[1] >= 0) = 1 and E[X[1]] = 0 then P(X[1] = 0) = 1",
        "if X[1] >= a and a > 0 then X[1] > 0",
        "if X[1] > E[X[1]] then X[1] > 0",
        "if (for all i: c[i] >= 0) and sum[i] c[i] = 0 then c[i] = 0",
        "if p(y) > 0 and D(p || q) < inf then q(y) > 0",
    ],
)
def test_lists_and_premises_with_one_meaning_are_read(claim):
    assert read("let p(y), q(y): pmf && " + VARIABLES + claim)


@pytest.mark.parametrize(
    "claim",
    ["c_i <= c_i+1", r"c_i \ge c_i-1", "sum[i] (c_i - c_i-1) = 0", "c_i+1/c_i <= 1", "c_j+1 = 2c_j", "c_i+1 < a * c_i"],
)
def test_a_shift_without_braces_is_refused_beside_the_member_itself(claim):
    with pytest.raises(NotationError, match="two ways"):
        read("show " + claim)


@pytest.mark.parametrize(
    "claim",
    ["c_i <= c_{i+1}", "c_i < c_i + 1", "c_i < c_i+1/2", "d_i <= c_i < d_i + 1", "d_i/c_i-1 < 0"],
)
def test_a_member_plus_a_number_is_read(claim):
    assert read("show " + claim)


@pytest.mark.parametrize("claim", ["H(U_1^3) = 0", "I(U_3; U_{1}^{2}) = 0", "H(V₁²) = 0", "U_1^2 -> U_3 -> Y"])
def test_a_block_of_numbered_variables_is_not_read_as_a_power(claim):
    with pytest.raises(NotationError, match="list the variables"):
        read("let U_1, U_2, U_3, V1, V2: random && show " + claim)


@pytest.mark.parametrize("claim", ["U_1^2 independent of U_2^2", "H(V1^2) <= H(V1)", "E[W1^2] <= E[W2^2]"])
def test_a_power_of_a_numbered_variable_is_read(claim):
    assert read("let U_1, U_2: random real && let V1, W1, W2: random && show " + claim)


@pytest.mark.parametrize(
    ("refused", "message", "remedy"),
    [
        ("show E(sum[i] X[i])^2 = n", "two ways", "show E[(sum[i] X[i])^2] = n"),
        (r"show \mathbb{E}\left(\sum_{i=1}^n X_i\right)^2 = n", "two ways", "show E[sum[i] X[i]]^2 = n"),
        ("show E(max[i] X[i])^2 <= 1", "two ways", "show E(max[i] X[i]) <= 1"),
        ("show E(sum[i] X[i])(sum[j] X[j]) = n", "two ways", "show E(sum[i] X[i]) * a = n"),
        ("define r := 1 - H(Y | X[1])/H(Y) && show r in 0..1", "whole", "define r := 1 - X[1] && show r in 0..1"),
        ("define Pe := P(Y != y0) && assume Pe in 0..1", "whole", "show n * P(Y != y0) in 0..n"),
        *(
            (f"assume {term} in 0..1", "whole", "assume X[1] * X[2] in 0..1")
            for term in ("k/n", "a * b", "exp(-t)", "abs(a)", "t^2", "max(a, b)", "sum[i] c[i]")
        ),
        ("show ln(1 + t) <= t, abs(t) < 1", "claimed for all", "show if abs(t) < 1 then ln(1 + t) <= t"),
        ("show a * b <= 1/4, a + b = 1", "claimed for all", "show a * b <= 1/4 and a + b = 1"),
        ("assume c[i] = c[j], abs(i - j) > 1", "claimed for all", "assume if abs(i - j) > 1 then c[i] = c[j]"),
    ],
)
def test_a_doubt_about_a_name_holds_of_a_compound_term_too(refused, message, remedy):
    with pytest.raises(NotationError, match=message):
        read(refused)
    assert read(remedy)
