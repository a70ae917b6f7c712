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


def test_nor_in_a_plain_hypothesis_of_the_prover():
    assert read_problem("H(X) >= 0", ["I(X;Y) = H(X) -\nH(X|Y)"])
    with pytest.raises(NotationError, match="write it once"):
        read_problem("H(X) >= 0", ["I(X;Y) = H(X) -\n- H(X|Y)"])
