"""LaTeX raises the doubts that the same formula raises when it is typed plainly."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.prover.reading import read_problem
from tests.proofs.inline import fenced, site

SETTING = (
    "let a[i]: positive && let n, r, l, N, K: positive integer && let b, c, t, t_1, t_2, alpha, beta, lambda, SNR: real"
    " && let p: pmf && let w(x): real && show "
)


def claim(formula):
    return site().read(fenced(SETTING + formula))[0].shows[0].formula


@pytest.mark.parametrize(
    "term",
    [
        r"\log \frac{1}{n}\sum_{i=1}^n a_i", r"\log \frac{1}{2}\sum_x p(x)^2", r"\log n ∑[x] p(x)",
        r"\exp \frac{1}{n}\sum_{i=1}^n \ln a_i", r"\exp \lambda\sum_{i=1}^n a_i", r"\exp t\ln b", r"\exp t\log b",
        r"\log 2\,\text{SNR}", r"\ln b \textrm{ SNR}", r"\log\sum_x p(x)\sum_{i=1}^n a_i",
        r"1/1-\alpha", r"\alpha/1-\alpha", r"\alpha/\alpha+\beta", r"\alpha/\alpha-1", r"b^\alpha c^1-\alpha",
        r"1/1+\exp(-t)", r"1/1+\sqrt{t}", r"1/1-\frac{1}{n}", r"1 / 1-\alpha", r"1-\alpha / 2", r"e^-(b+c)\lambda",
        r"e^-\frac{1}{2}t^2", r"e^-\frac{1}{2} t^2", r"\text{SNR}/1+\text{SNR}", r"\text{SNR}/\text{SNR}+1",
        r"1/1+|\mathcal{X}|", r"t_{1}/t_{1}+t_{2}",
        r"\sum_{i=1}^N-K a_i", r"\sum_{i=1}^n-r a_i", r"\sum_{i=1}^\ell-1 a_i", r"\sum_{i=1}^2N a_i",
        r"\sum_{i=1}^n-\ell a_i", r"\prod_{i=1}^2\ell a_i",
        r"a_{n}/a_{n}+a_{r}", r"a_{r}/a_{n}+a_{r}", r"a_{n}/a_{n}+1", r"a_{n} / a_{r}+1", r"a_{n}-a_{r} / 2",
        r"\log\sum_x p(x)^\alpha/(1-\alpha)", r"\ln\sum_{i=1}^n e^{t a_i}/t", r"\log\prod_{i=1}^n a_i/n",
        r"\log\sum_x p(x)^2 \cdot \frac{1}{1-\alpha}",
        r"\frac 2 n^2", r"\frac23^n", r"\frac 1 2n", r"\frac{1}2\pi", r"\frac 1 1-t", r"\sqrt 2\pi", r"\sqrt nr",
        r"\sqrt 1-t", r"\binom n 2r",
    ],
)  # fmt: skip
def test_a_term_with_two_readings_is_refused(term):
    with pytest.raises(NotationError, match="two ways"):
        claim(term + " >= 0")


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\log\sum_x p(x)\text{w}(x) > 0", "log(sum[x] p(x) * w(x)) > 0"),
        (r"0 < \log b \text{ and } 0 < \log\sum_x p(x)", "0 < log(b) and 0 < log(sum[x] p(x))"),
        (r"\ln 2 \sum_x p(x) > 0", "ln(2) * sum[x] p(x) > 0"),
        (r"\log b \log c > 0", "log(b) * log(c) > 0"),
        (r"1/(1-\alpha)+(b+c)\lambda > 1-\alpha/2", "1/(1 - alpha) + (b + c) * lambda > 1 - alpha/2"),
        (r"1/\alpha+1/\beta = 1-\frac{1}{n}", "1/alpha + 1/beta = 1 - 1/n"),
        (r"e^{-\frac{1}{2}t^2} > 0", "e^(-(1/2) * t^2) > 0"),
        (r"\sum_{i=1}^n-a_i\log a_i > 0", "sum[i = 1..n] -a[i] * log(a[i]) > 0"),
        (r"\sum_{i=1}^n-\log a_i > 0", "sum[i = 1..n] -log(a[i]) > 0"),
        (r"\sum_{i=1}^\ell a_i > \sum_{i=1}^2a_i", "sum[i = 1..l] a[i] > sum[i = 1..2] a[i]"),
        (r"a_{n}+1 > a_{n}-r+a_{n}-a_{r}", "a[n] + 1 > a[n] - r + a[n] - a[r]"),
        (r"1/a_{n}+1/a_{r} > 0", "1/a[n] + 1/a[r] > 0"),
        (r"\log\sum_x p(x)^2/w(x) > \log\sum_{i=1}^n t/a_i", "log(sum[x] p(x)^2/w(x)) > log(sum[i = 1..n] t/a[i])"),
        (r"\frac12t + \frac 1n\alpha > \frac 1 n\sum_x p(x)", "1/2 * t + 1/n * alpha > 1/n * sum[x] p(x)"),
        (r"\sqrt n\log n > \sqrt2 t + \binom n2 + \frac1n+1", "sqrt(n) * log(n) > sqrt(2) * t + binom(n, 2) + 1/n + 1"),
        (r"t_1\log t_1 > t_{2}\alpha", "t_1 * log(t_1) > t_2 * alpha"),
        (r"c &= 2\,\text{SNR}", "c = 2 * SNR"),
        (r"c &= 1 + \text{SNR} \quad \text{algebra}", "c = 1 + SNR"),
        (r"c &= 1 \text{ algebra}", "c = 1"),
        (r"\lim_{k \to \infty} \frac{1}{k} a_k = c", "lim[k] 1/k * a[k] = c"),
        (r"if \(b > 0\) then \[ b + c > 0 \] \quad \text{by algebra}", "if b > 0 then b + c > 0"),
    ],
)  # fmt: skip
def test_a_term_with_one_reading_is_read(latex, plain):
    assert claim(latex) == claim(plain)


@pytest.mark.parametrize("broken", ["- \\\\\n&-", "− \\\\[2pt]\n\n&\\quad −", "- \\nonumber \\\\ # on\n& \\, -"])
def test_a_minus_sign_is_not_repeated_at_a_break(broken):
    rows = "I(X;Y) &= H(X) {} H(X|Y)"
    assert site().read(fenced("let X, Y: random && show " + rows.format("\\\\\n&-")))
    with pytest.raises(NotationError, match="write it once"):
        site().read(fenced("let X, Y: random && show " + rows.format(broken)))
    with pytest.raises(NotationError, match="write it once"):
        read_problem(rows.format(broken), [])


@pytest.mark.parametrize("below", ["", r"_{t \to 0^+}", r"_{k \to -\infty}"])
def test_only_the_limit_of_a_sequence_is_read(below):
    with pytest.raises(NotationError, match="for a sequence"):
        claim(rf"\lim{below} c = c")


def test_nor_in_a_plain_hypothesis_of_the_prover():
    assert read_problem("H(X) >= 0", ["I(X;Y) = H(X) -\nH(X|Y)"])
    with pytest.raises(NotationError, match="write it once"):
        read_problem("H(X) >= 0", ["I(X;Y) = H(X) -\n- H(X|Y)"])


def test_a_name_that_ends_a_row_is_no_reason():
    (show,) = site().read(fenced(r"let c, total: real && show c &= 2\,\text{total}"))[0].shows
    assert not show.reasons and len(show.formula.args[1].args) == 2


@pytest.mark.parametrize(
    "term",
    [r"2\(b+c\)", r"\frac12 \[b+c\]", r"1-\(b+c\)", r"\log\(b+c\)", r"t \(b+c\)", r"\(b+c\)^2", r"\(b+c\) \cdot t"],
)
def test_the_marks_round_a_formula_are_no_brackets(term):
    with pytest.raises(NotationError, match="are no brackets"):
        claim("0 < " + term)


@pytest.mark.parametrize(
    ("term", "words"),
    [("2𝟙[t > 0]", "operator is missing"), ("t^2𝟏[t > 0]", "operator is missing"), ("sum[i = 1..n] 𝑝𝑖", "read as pi")],
)
def test_pasted_characters_do_not_run_together(term, words):
    assert claim("2 * 𝟙[t > 0] > 𝑡") == claim("2 * 1[t > 0] > t")
    with pytest.raises(NotationError, match=words):
        claim(term + " > 0")


@pytest.mark.parametrize("rows", ["I(X;Y) = H(X){}- H(X|Y) = 0", "H(X) <= H(Y){}+ H(Z) <= 1"])
def test_a_hypothesis_is_not_parted_at_a_sign(rows):
    assert len(read_problem("H(X) >= 0", [rows.format(" ")]).hypotheses) == 1
    assert read_problem("H(X) >= 0", [rows.format(" and\n")])
    with pytest.raises(NotationError, match="of its own"):
        read_problem("H(X) >= 0", [rows.format("\n")])


@pytest.mark.parametrize(
    ("stated", "given"), [(r"H(\phi(X)) = H(Y)", [r"Y = \varphi(X)"]), ("H(ϕ(X)) = H(φ(X))", []), ("I(θ;ϑ) = H(θ)", [])]
)
def test_the_prover_does_not_take_two_shapes_for_one_name(stated, given):
    with pytest.raises(NotationError, match="are one name"):
        read_problem(stated, given)
