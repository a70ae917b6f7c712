"""Formulas and reasons as people type them mean just what the notation's own spelling does."""

import pytest

from reference_impl import prove
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library, site_library
from reference_impl.proofs.notation.syntax import logical_lines
from reference_impl.proofs.tree import meaning
from tests.proofs.inline import fenced

NAMES = (
    "let X, Y, Z, Xhat: random && let A, B: random real && let V[i]: random && let p, q: pmf && "
    "let n: positive integer && let lambda, t: positive && "
)
ALIKE = [
    ("I(X:Y) <= H(X)", "I(X; Y) <= H(X)"),
    ("H[X|Y] <= H[X]", "H(X | Y) <= H(X)"),
    ("I[X;Y] == H(X) - H(X|Y)", "I(X; Y) = H(X) - H(X | Y)"),
    (r"$H(X \mid Y) \le H(X)$", "H(X | Y) <= H(X)"),
    (r"D_{\mathrm{KL}}(p \| q) \geq 0", "D(p || q) >= 0"),
    (r"\frac{1}{2} H(X,Y) \le H(X)", "1/2 * H(X, Y) <= H(X)"),
    (r"t \frac12 \neq \lambda t", "t * (1/2) != lambda * t"),
    (r"H(V_{1}) \le H(V_1, V_{n+1})", "H(V[1]) <= H(V[1], V[n + 1])"),
    (r"H(V_1, \dots, V_n) \le \sum_{i=1}^n H(V_i)", "H(V[1..n]) <= sum[i = 1..n] H(V[i])"),
    (r"H(p) = -\sum_{x \in \mathcal{X}} p(x) \log_2 p(x)", "H(p) = -sum[x] p(x) * log(p(x))"),
    (r"\sum_x p(x) \log \frac{p(x)}{q(x)} \ge 0", "sum[x] p(x) * log(p(x)/q(x)) >= 0"),
    (r"H(X \mid \hat{X}) \le \log |\mathcal{X}|", "H(X | Xhat) <= log(size(x))"),
    (r"\mathbb{E}[A] \le 2^{n t} + \sqrt{t} \cdot \left| t \right|", "E[A] <= 2^(n * t) + sqrt(t) * abs(t)"),
    (r"\Pr[A = 0] \le \lceil t \rceil", "P(A = 0) <= ceil(t)"),
    (r"\sum_{x \in \mathcal X} p(x) = 1", "sum[x] p(x) = 1"),
    (r"\log t ^2 > 0", "log(t^2) > 0"),
    (r"\max_x p{\left(x \right)} > 0", "max[x] p(x) > 0"),
    (r"t \le 2\mathrm{e}-1 \tag{3} \\[2pt]", "t <= 2 * e - 1"),
    (r"t > 1, \quad n > 1 \qquad \text{and} \qquad t &> n", "t > 1, n > 1 and t > n"),
    (r"H(V_1, V_2, \dots, V_n) \ge 0", "H(V[1..n]) >= 0"),
    (r"\log \sum_x p(x)^2 q(x) - t \le 0", "log(sum[x] p(x)^2 * q(x)) - t <= 0"),
    (r"0 \le \ln \sum_x \frac{p(x)^2}{q(x)}", "0 <= ln(sum[x] p(x)^2/q(x))"),
    (r"\log \sum_x p(x) \lceil t - 1 \rceil > 0", "log(sum[x] p(x) * ceil(t - 1)) > 0"),
    ("min(t, n, 1) > 0", "min(min(t, n), 1) > 0"),
    (r"t\frac{1}{n} \le E[A]\frac{t\frac12}{n}", "t * (1/n) <= E[A] * ((t * (1/2))/n)"),
    (r"V_1\frac{t}{2} \le V_{n+1}\frac{t}{2}", "V[1] * (t/2) <= V[n + 1] * (t/2)"),
    (r"\log{t}^2 \le 1/2H(X)", "log(t^2) <= 1/2 * H(X)"),
    ("X - Y - Z", "X -> Y -> Z"),
    ("X ↔ Y ↔ Z", "X -> Y -> Z"),
    (r"X \to Y \to Z", "X -> Y -> Z"),
    ("X ⊥ Y | Z", "X independent of Y given Z"),
    (r"X \perp\!\!\!\perp Y", "X independent of Y"),
    ("X and Y are independent", "X, Y independent"),
    ("t > 1 and X, Y and Z are independent", "t > 1 and (X, Y, Z independent)"),
]
REFUSED = [
    ("H(AB) >= 0", r"A \* B for a product, or A, B"),
    (r"\log 2 t > 0", "two ways"),
    (r"\log t / n > 0", "two ways"),
    (r"\log \sum_x p(x) |t| > 0", "two ways"),
    (r"\log_3 t > 0", "base 3"),
    (r"\log^2 t > 0", "brackets"),
    (r"t \approx 1", "approx"),
    (r"\sqrt[3]{t} > 0", "sqrt"),
    (r"\sum^n t > 0", "for a range"),
    (r"t &= t \\ &= t", "line of its own"),
    ("X - Y", "expected a claim"),
    *((rf"\log t {factor} > 0", "two ways") for factor in (r"\sqrt{n}", r"\cdot n", r"\tfrac{1}{n}", "{n}")),
    (r"\log 2(t + 1) > 0", "two ways"),
    (r"\log \left(1 + t\right)^n > 0", "two ways"),
    (r"\log (1 + t)(1 + n) > 0", "two ways"),
    (r"\log_20 > 0", "braces"),
    (r"\log{\left(t \right)}^{2} > 0", "two ways"),
    (r"t > 0 && let f(s in real): real && show f\frac{t}{2} > 0", "argument or a factor"),
    (r"1/t\frac{n}{2} > 0", "two ways"),
    *((f"{term} > 0", "two ways") for term in ("1/2(t + 1)", "1/2p(x)", "2^-2H(X)", "n^-1/2", "E(A/B)^2")),
    *((f"P({event}) > 0", "two ways") for event in ("A, B > 0", "X = Y | A, B != 0")),
    *((f"t^{sign} - 1 > 0", "start an exponent") for sign in "+-"),
    *((rf"\log \sum_x p(x) {factor} > 0", "two ways") for factor in (r"\log t", r"\sum_y P(y)")),
    ("2^-2(n + 1) > 0", "two ways"),
    ("t < 1 +- n", "plus or minus"),
    ("t > 2 #{x: p(x) > 0}", "size"),
    ("t > 0 && let k: index in 0..1 && show for all v in real^k: v[1] > 0", "length or a set"),
    (r"\varepsilon > \epsilon", "one name"),
    ("t > 0 by the sampling theorem", "not a rule"),
    ("t > 0 by definition Gibbs", "not a rule"),
    (r"\sum_{i=1}^n-1 t > 0", "braces"),
    (r"\frac{1,5}{2} > 0", "decimal"),
    (r"t > 2 \;\; n > 1", "parts two terms"),
    (r"\sum_{i=1}^10 t > 0", "braces"),
    (r"\sum_xy P(x, y) = 1", "braces"),
    *((f"t > 1 {gap} n > 1", "parts two terms") for gap in ("&", r"\quad", "$ $", r"\qquad -")),
    (r"t \le 1 \qquad (2)", "parts two terms"),
    (r"H(V_1, V_3, \dots, V_n) > 0", "skip members"),
    (r"H(V_{1}2) > 0", "operator is missing"),
    (r"H(V_n') > 0", "not declared"),
    (r"2\frac{1}{2} > 2", "mixed number"),
    (r"t^{(n)} > 0", "label or a derivative"),
    (r"\lfloor t \rceil > 0", "rceil"),
    (r"t \overset{(a)}{n} > 0", "overset"),
    (r"H(V_1^n) >= 0", "block or a power"),
]


def claim(written):
    return Library({}).read(fenced(f"{NAMES}show {written}"))[0].shows[0].formula


@pytest.mark.parametrize(("typed", "plain"), ALIKE)
def test_a_spelling_gives_the_same_tree(typed, plain):
    assert claim(typed) == claim(plain)


@pytest.mark.parametrize(("typed", "why"), REFUSED)
def test_what_is_in_doubt_or_unknown_is_refused_with_its_cause(typed, why):
    with pytest.raises(NotationError, match=why):
        claim(typed)


def test_names_run_together_are_a_list_where_no_product_could_be_meant():
    listed = meaning(claim("H(XYZ) >= 0").args[0]).args[1].args[1].args[0]
    assert listed == claim("H(X, Y, Z) >= 0").args[0].args[1].args[1]


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        ("H(XYZ) + H(Z) <= H(XZ) + H(YZ)", []),
        (r"H(X_{1}) \le H(X_{1}, X_{2})", []),
        (r"$I(X:Z) \leq I(X:Y)$", ["X - Y - Z"]),
        ("H[X|Y] == H[X]", ["X and Y are independent"]),
        (r"I(X; Y \mid Z) = 0", [r"X \perp Y \mid Z"]),
    ],
)
def test_the_prover_reads_the_same_spellings(typed, given):
    assert prove(typed, given).status == "proved"


@pytest.mark.parametrize(
    ("step", "cited"),
    [
        ("H(X, Y) = H(X) + H(Y | X) by the chain rule", ["entropy-chain-rule"]),
        ("I(X; Y, Z) = I(X; Y) + I(X; Z | Y) by chain rule", ["mi-chain-rule"]),
        ("I(X; Z) <= I(X; Y) by DPI", ["data-processing"]),
        ("H(X | Y) <= H(X) by conditioning cannot increase entropy", ["conditioning-reduces-entropy"]),
        ("H(p) >= 0 by entropy is non-negative", ["entropy-nonnegative"]),
        ("H((p + q)/2) >= (H(p) + H(q))/2 by concavity of entropy", ["entropy-concave"]),
        ("D(p || q) >= 0 by concavity of the logarithm", ["jensen"]),
        ("D(p || q) >= 0 by Gibbs' inequality", ["gibbs"]),
        ("D(p || q) >= 0 by definition of divergence and Gibbs", ["definition", "gibbs"]),
        ("t <= t by nonnegativity and Jensen", ["nonneg", "jensen"]),
        ("H(X | Y) <= H(X) by nonnegativity of mutual information", ["cmi-nonnegative"]),
        ("I(X; Y) <= H(X) by non-negativity of entropy", ["conditional-entropy-zero"]),
        ("I(X; Z | Y) = 0 by Markov", ["cmi-nonnegative"]),
        ("P(A > H(X)) <= t by Markov's inequality", ["markov-chebyshev"]),
        (
            "t <= t by Jensen's inequality and the log-sum inequality, definition of entropy",
            ["jensen", "log-sum", "definition"],
        ),
    ],
)
def test_a_reason_may_be_a_title_or_a_usual_name(step, cited):
    (result,) = site_library().read(fenced(f"{NAMES}show {step}"))
    assert [reason.name for reason in result.shows[0].reasons] == cited


def test_an_align_environment_is_a_chain():
    rows = r"""\begin{align*}
    H(X, Y) &= H(X) + H(Y \mid X) && \text{(chain rule)} \\
    &\overset{(a)}{\le} H(X) \\
    &\quad + H(Y), && \text{by conditioning} \\
    \end{align*}"""
    plain = "H(X, Y) = H(X) + H(Y | X) by entropy-chain-rule && <= H(X) + H(Y) by conditioning-reduces-entropy"
    start = fenced(f"{NAMES}show H(X, Y) <= H(X) + H(Y)")
    typed, wanted = (site_library().read(f"{start}\n{text}")[0] for text in (f"```proof\n{rows}\n```", fenced(plain)))
    assert [(s.formula, s.reasons) for s in typed.steps] == [(s.formula, s.reasons) for s in wanted.steps]


def test_a_line_of_the_writer_comes_before_a_result_of_the_same_usual_name():
    (result,) = site_library().read(fenced(f"{NAMES}assume markov: X -> Y -> Z && show t <= t by Markov"))
    assert [(reason.kind, reason.name) for reason in result.shows[0].reasons] == [("fact", "markov")]


def lines_of(*rows):
    return [line for _, _, line in logical_lines("\n".join(["```proof", *rows, "```"]))]


def test_only_a_row_after_a_row_goes_on_from_it():
    assert lines_of("show a <= b", r"\begin{align}", r"&-a \\", "&= c") == ["show a <= b", "-a", "= c"]
    assert lines_of(r"a = b \\", r"\quad - c \\", r"&\cdot d") == ["a = b - c *  d"]
    with pytest.raises(NotationError, match="may go on"):
        lines_of(r"a &= b \\", r"&\quad \log c \\", "&= d")
    with pytest.raises(NotationError, match="claim of its own"):
        lines_of(r"assume a \ge 1 \\", r"&-a \le 2")


@pytest.mark.parametrize(
    ("text", "why"),
    [("> ```proof\n> a\n>= b\n> ```", "mark the quotation"), ("```proof assume a > 0\nshow a > 0\n```", "not read")],
)
def test_markdown_takes_no_part_of_a_proof(text, why):
    with pytest.raises(NotationError, match=why):
        Library({}).read(text)
