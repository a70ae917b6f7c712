"""Each line plays the part in its file that it seems to: in its scope, for its clause, and with its names."""

import pytest

from reference_impl.proofs.document import NotationError
from tests.proofs.inline import fenced, site

PROOF = "let a, b: real && show a = a && "
PAIR = "let X, Y: random && "
WEIGHTS = "let n: natural && let w[i]: real && "

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # Indentation that shows other scopes.
    (PROOF + "{} a > 0 &&   case b > 0 &&     have a = a &&   case b <= 0", "case", "would close it", "suppose"),
    *((PROOF + f"{opener} &&   have a = a && {{}}{line}", "", "still open", "end && ")
      for opener in ("suppose a > 0", "case a > 0", "fix t in real")
      for line in ("suppose a <= 0", "hence a = a", "a && = a by algebra")),
    (PROOF + "fix t in real && \tsuppose a > t && \t\thave a = a && end && {}have a = a", "", "still open", "end && "),
    # A keyword as a label.
    *((PROOF + word + "{} a > 0", ":", "no colon", "") for word in ("show", "suppose", "case", "hence")),
    (PROOF + "{} a > 0", "Suppose:", "no colon", "suppose"),
    # A case about every letter at once.
    ("let p: pmf && show p(x) <= 1 && {}case p(x) = 0", "", "every x at once", "fix x && "),
    ("let p: pmf && show H(p) >= 0 && case {}p(x) > 0", "", "every x at once", "for all x: "),
    ("let X: random real && show abs(X) >= X && case {}", "X >= 0", "every outcome", "P(X >= 0) = 1"),
    *((f"let p, q: pmf && show {clause} && {{}}suppose {claim}", "", "every x at once", "fix x && ")
      for clause in ("if p(x) > 0 then log(p(x)) <= 0", "for all x: p(x) <= 1", "p = q")
      for claim in ("p(x) > 0", "p(x) != q(x)")),
    ("let p: pmf && show p(x) <= 1 && fix x && suppose {}p(x') > p(x)", "", "every x' at once", "for all x': "),
    *((f"let X[i]: random real && show {clause} && {fixed}suppose {{}}", claim, "every outcome", f"P({claim}) = 1")
      for clause, fixed, claim in (
          ("if X[1] > 1 then X[1]^2 > 1", "", "X[1] > 1"),
          ("abs(X[1]) >= X[1]", "", "X[1] < 0"),
          ("for all n in natural: if X[n] > 1 then X[n]^2 > 1", "fix n in natural && ", "X[n] > 1"))),
    # A hypothesis that seems to reach an index of the same name.
    *(("let n: positive integer && let a[i]: real && assume {}abs(a[n]) <= 1/n && show " + claim, "",
       "only at the declared n", "for all n in positive integer: ")
      for claim in ("lim[n] a[n] = 0", "for all large n: a[n] < 1", "sum[n = 1..3] a[n] <= 2")),
    *(("let p: pmf && assume p(x) <= 1/2 && show " + claim, "p", "would not restrict", "q")
      for claim in ("min[{} in pmf] H({}) >= 1", "for all {} in pmf: H({}) >= 1")),
    # Probabilities that would be bits.
    *((lines, name, "just 0 and 1", "b")
      for lines, name in (("let {}(x): in 0..1", "p"), ("let {}[i]: in 0..1", "lambda"), ("let {}: in 0..1", "Pe"),
                          ("let {}: in 0..1", "P_e"), ("let x: index in x && show exists {}(x) in 0..1: 0 = 0", "q"))),
    # A hypothesis of no clause.
    *((f"let a: real && show a = a && assume a > 0{{}}{rest}", "", "no `show`", " && show a >= 0")
      for rest in ("", " && lemma other && show 0 = 0")),
    ("{}let a: real && assume a > 0 && theorem t && show 0 = 0", "", "no `show`", "definition d && "),
    # A claim that an empty range would void.
    (WEIGHTS + "let i: index in 1..n && assume {}, sum[i] w[i] = 1", "w[i] >= 0", "may be empty", "n > 1"),
    *((WEIGHTS + word + " {} and sum[i = 1..n] w[i] = 1", "for all i in 1..n: w[i] >= 0", "may be empty",
       "(for all i in 1..n: w[i] >= 0)") for word in ("assume", "show")),
    (WEIGHTS + "show for all i in 1..n: {}", "w[i] >= 0 and n >= 1", "may be empty", "(w[i] >= 0 and n >= 1)"),
    # A name that is declared after it was used.
    ("let X: random && assume p(x) = 1/2 && let {}: pmf", "p", "usual sense", "q"),
    ("let X: random && define G := sum[x] p(x)^2 && define {}(x) := 1/2 && show G > 0", "p", "usual sense", "q"),
    ("let a: real && assume h(a) = 1 && let {}(t in real): real", "h", "usual sense", "g"),
    ("let a: real && assume a < e && let {}: positive", "e", "usual sense", "eps"),
    # Indices that seem to be shared.
    *((f"let {first}{{}}, {second}{indices}: {kind}", "", "share the indices", indices)
      for first, second, indices, kind in (("p", "q", "(x, y)", "pmf"), ("V", "W", "(y | x)", "pmf"),
                                           ("p", "q", "(k in 1..3)", "pmf"), ("A", "B", "(y)", "subset"))),
    # A letter of another alphabet.
    *((lines + " && show " + claim, " real", "not that of X", "")
      for lines in ("let X: random{} && let p: pmf", "let p: pmf && let X: random{}")
      for claim in ("sum[x] P(x) = 1", "H(X) <= log(size(x))")),
    ("let A, B: random in 0..1 && let q(y): pmf && define {} := A + B && show size(y) > 0", "Y", "not that of Y", "S"),
    # A family of sets.
    ("let p: pmf && define T(k in 1..3) := {x: p(x) > 1/k} && show {} >= 0", "size(T)", "family", "sum[x] T(x, 2)"),
    ("let p: pmf && define T(k in 1..3) := {x: p(x) > 1/k} && show {}", "(x, 2) in T", "family", "T(x, 2) = 1"),
    ("let A[k in 1..3](x): subset && show {} >= 0", "size(A)", "family", "sum[x] A[2](x)"),
    # A claim among the reasons.
    *((PAIR + "{}show I(X; Y) >= 0 by nonnegativity" + words, "", "nothing is assumed", f"assume {claim} && ")
      for claim in ("X independent of Y", "Y is a function of X", "X and Y are independent")
      for words in (f", {claim}", f" and {claim}", f", which implies {claim}")),
    *(("let p: pmf && show 0 = 0 && have p(x) >= 0 by nonnegativity{}", words, "not be checked", " of probabilities")
      for words in (" for some x", " for x in A", " for large n")),
    # A share of a sum, and a range with a dash.
    *((WEIGHTS + f"let s, t: real && show {top}/{{}} <= 1", bottom, "two ways", f"({bottom})")
      for top, bottom in (("e^t", "e^t+1"), ("e^{t}", "e^{t}+1"), ("t^2", "t^2+s^2"), ("s^{2}", "t^{2}+s^{2}"),
                          ("w_{n+1}", "w_{n+1}+w_{n+2}"), ("2 * t", "t-s"))),
    *(("let Z[i]: random && show H({}) >= 0", run, "this dash", "Z[1..3]") for run in ("Z_{1-3}", "Z[1–3]")),
]  # fmt: skip


def read(lines):
    return site().read(fenced(lines))


@pytest.mark.parametrize(("lines", "refused", "message", "remedy"), CASES)
def test_a_doubtful_line_is_refused_and_its_remedy_is_read(lines, refused, message, remedy):
    with pytest.raises(NotationError, match=message) as refusal:
        read(lines.replace("{}", refused))
    assert refusal.value.line
    assert read(lines.replace("{}", remedy))


@pytest.mark.parametrize(
    "lines",
    [
        PROOF + "case a > 0 &&   have a = a && case a <= 0 &&   have a = a && end && hence a = a",
        PROOF + "fix t in real &&   case t > 0 &&     have a = a &&   case t <= 0 &&     have a = a && show b = b",
        PROOF + "fix t in real &&    a + t && <= a + t by algebra && have a = a",
        PROOF + "fix t in real && a + t &&   = t + a by algebra && have a = a",
        PROOF + "fix t in real &&   have a = a && | have b = b &&   have a = a",
        PROOF + "fix t in real &&   have a = a && ``` && ```proof && have b = b",
        "let p, W(y | x): pmf && let a, b[i]: real && let q, r(x): pmf",
        "let X: random && show p(x) >= 0 && let p: pmf && show p(x) <= 1",
        "let X: random && assume p(x) = 1/2 && show 0 = 0 && separately && let p: pmf",
        "let X: random real && let p: pmf && show sum[x] p(x) * P(X = x) <= 1",
        PAIR + "show if I(X; Y) = 0 then H(X | Y) = H(X) by X independent of Y",
        PAIR + "show 0 = 0 && suppose I(X; Y) = 0 && have H(X | Y) = H(X) by X independent of Y",
        PAIR + "define Z := X + Y && show H(Z | X, Y) = 0 by Z is a function of X and Y",
        "let s, t: real && show t/t + s = t/2+t - (s/(s)+1) + t/s-t",
        "let X: random real && show E[X] >= 0 or P(X < 0) > 0 && suppose X >= 0",
        "let X[i]: random nonneg && show for all n in natural: X[n] >= 0 && fix n in natural && suppose X[n] >= 0",
        "let n: natural && let a[i]: real && assume a[n] > 0 && show lim[k] a[k] = 0",
        "let S[i in 1..3](s): subset && show (s, 1) in S",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)
