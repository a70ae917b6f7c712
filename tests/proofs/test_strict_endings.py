"""What ends a formula or a scope, or follows a name, must not be taken for a part of its neighbour."""

import pytest

from tests.proofs.inline import fenced, refusal_of, site, stands

REALS = "let a, t: real && "
PROVED = REALS + "show a^2 >= 0 by algebra && "
LAWS = "let p(i in 1..3), q(i in 1..3): pmf && "
PAIR = "let n: natural && let i, j: index in 1..n && let a[i]: real && "
SEQUENCES = "let n: natural && let X[i], Z[i], U, V: random && "

# The proof with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # A last `for`.
    *((SEQUENCES + f"assume {start} {{}}", "X[i] for i in 1..n", "may cover the claim", "(X[i] for i in 1..n)")
      for start in ("U independent of", "U ⊥ V,", "U ⊥ V |", "U, V independent given", "U -> V ->", "U function of")),
    *((SEQUENCES + f"define {head} := X[i] + Z[i]{{}}", " for i in 1..n", "whole run", "")
      for head in ("Y[i]", "Y[i in 1..n]", "Y(i in 1..n)")),
    # A label after a function.
    *((LAWS + line, f"{gap}(3)", "a label", "(3)")
      for line in ("assume p << q{}", "show D(p || q) = 0 iff p = q{}", "define d := p - 2 * q{}")
      for gap in (" ", "   ")),
    *((LAWS + "assume {}", typed, "a label", "0 < p (1)") for typed in ("0 < p   (1)", "0 < p\t(1)", "$0 < p$ (1)")),
    # A factor that is named like a power of ten.
    *(("let e1, E2: real && show {} > 0", f"{factor}{name}", "power of ten", f"{factor} {name}")
      for factor in ("2", "0.5") for name in ("e1", "e₁", "E2")),
    # Two numbers in square brackets.
    *((PAIR + "show {} " + rest, f"{word}[i, j]", "two numbers", f"{word}(i, j)")
      for word in ("max", r"\min") for rest in ("- 1 >= 0", "+ 1 > i", "- i/2 >= 0")),
    # A number before a function.
    *((REALS + "let p: pmf && show " + claim, "", "is a number", " in real")
      for claim in ("for all t{}, r in pmf: t * H(r) >= 0", "exists t{}, r(x) in pmf: H(r) = t")),
    # A scope that the statement closes at once.
    *((PROVED + opening + " && {}" + following, "", "would close it", "end && ")
      for opening in ("suppose a > 0", "case a > 0", "fix s in real")
      for following in ("show a^3 > 0", "define d := a^3 && show d > 0", "``` && ```proof && show a^3 > 0")),
    # A limit from the side that was assumed.
    *((REALS + f"assume {bound} && show lim[{{}} -> {point}] 1 = 1", "t", "both sides", "s")
      for bound, point in (("t > 0", "0"), ("0 < t < 1", "1"), ("t >= a", "a"))),
]  # fmt: skip


def read(lines):
    return site().read(fenced(lines))


@pytest.mark.parametrize(("lines", "refused", "message", "remedy"), CASES)
def test_a_doubtful_ending_is_refused_and_its_remedy_is_read(lines, refused, message, remedy):
    assert message in refusal_of(read, lines, refused, remedy)


@pytest.mark.parametrize(
    "lines",
    [
        SEQUENCES + "define Y[k in 1..n] := X[i] + Z[i] for i in 1..k",
        LAWS + "show p(1) = q (3) and p <= 2 * max(q, 0) * log (2)",
        "let e, e3: real && show 2e1 > 1e3",
        PAIR + "show max[i, j] - a[i] * a[j] <= max[i] -1",
        REALS + "let p: pmf && show for all x, q, r in pmf: q(x) * r(x) >= 0",
        PROVED + "fix s in real && | have s = s && show a = a",
        PROVED + "fix s in real && define d := s + a && have d = d",
        REALS + "assume t > 0 && show lim[t -> 1] ln(t)/(t - 1) = 1",
        REALS + "assume t != 0 && show lim[t -> 0] t = 0",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


@pytest.mark.parametrize(
    ("declarations", "is_shared"),
    [
        ("let X, X': random", True),
        ("let p: pmf && let X': random", True),
        ("let X: random && let X': random in y", False),
        ("let X: random in 0..1 && let X': random", False),
    ],
)
def test_a_primed_variable_shares_an_alphabet_as_its_letter_does(declarations, is_shared):
    assert stands(declarations + " && show sum[x] P(X' = x) = 1 by total") == is_shared
