"""In a whole file, no line is lost or cut short, and a name keeps the meaning and the kind that its writer gave it."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.fences import refuse_unread
from tests.proofs.inline import fenced, refusal_of, site

REALS = "let a, b, c: real && "
SEQUENCE = "let X[i]: random && let k, n: natural && "
PMFS = "let p, q: pmf && "
NEXT_FENCE = " && ```proof && "

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # The second half of a difference.
    *((REALS + f"show a <= b && {above}{margin}-{{}}c && <= b by algebra", " ", "may go on", "")
      for above in ("", "define d := a && ", "suppose a < b && ", "case a < b && ") for margin in ("", "$", "&")),
    (REALS + "show a <= b && - {} && <= 0 by algebra", "c", "may go on", "a"),
    (REALS + "show a <= b && {}- c && <= 0 by algebra", "", "may go on", " && "),
    # A range for an interval.
    *((f"{PMFS}{{}}let t: in 0..1 && show {claim}", "", "not used as one", "let t: index in 0..1 && ")
      for claim in ("H(t * p + (1 - t) * q) >= t * H(p)", "h(t) <= 1", "h(t) = 0 iff t = 0 or t = 1")),
    *((f"show {claim}", "t", "not used as one", "k")
      for claim in ("for all {} in 0..1: {} * (1 - {}) <= 1/4", "max[{} in 0..1] {} * (1 - {}) = 1/4",
                    "for all {} in -1..1: {}^2 <= 1", "exists {} in 1..2: ln({}) = 1/2")),
    (PMFS + "define C := min[s in {}] sum[x] p(x)^s * q(x)^(1 - s) && show C <= 1", "0..1", "not used as one",
     "real: 0 <= s <= 1"),
    ("let X: random in 0..1 && let a: in 0..1 && assume {} && show H(X) = h(a)", "P(X = 1) = a", "not used as one",
     "P(X = a) = 1"),
    *((SEQUENCE + "let t: {} && " + lines, "real", "not used as one", "integer")
      for lines in ("assume t in 1..n && show t <= n", "show for all t in 1..n: t <= n")),
    (PMFS + "let s, t: {} && assume s + t = 1 && show H(s * p + t * q) >= 0", "in 0..1", "not used as one", "nonneg"),
    (PMFS + "show for all {} in 0..1: h({}) <= 1", "x", "not used as one", "k"),
    # A real number where only a whole one can stand.
    *((SEQUENCE + "let t: {} && show " + claim, "positive", "only a whole number", "natural")
      for claim in ("H(X[t]) >= 0", "H(X[t + 1]) >= 0", "H(X[1..t]) >= 0", "sum[i = 1..t] 1 >= 0")),
    (SEQUENCE + "let t: real && {}show H(X[t]) >= 0", "", "only a whole number", "assume t in integer && "),
    (SEQUENCE + "show for all t in real: H(X[{}]) >= 0", "t", "only a whole number", "floor(t)"),
    (SEQUENCE + "show H(X[{}]) >= 0", "1.5", "only a whole number", "1..5"),
    # A range from n.
    *((SEQUENCE + f"{{}}show H(X[{span}]) >= 0", "", "counts down", "assume n <= k && ")
      for span in ("n..k", "n-1..k+1")),
    # A name that is out of view.
    (PMFS + "show 0 = 0 && obtain x0 with p(x0) > 0 && show p({}) > 0", "x0", "does not reach", "x"),
    (PMFS + "show 0 = 0 && case H(p) > 0 && obtain x0 with p(x0) < 1 && {}have p(x0) < 1", "end && ", "not reach", ""),
    (REALS + "show a = a && define e := a^2 && have e >= 0 && show {} > 0", "e", "does not reach", "exp(1)"),
    ("let X: random && show one: 0 = 0 && let p: pmf && proof one && have {}(x) >= 0", "p", "does not reach", "P"),
    ("let X, Y: random && show 0 = 0 && define XY := X * Y && have 0 = 0 && show H({}) >= 0", "XY", "reach", "X, Y"),
    ("let {}(t in real): real && theorem next && show h(1/2) = 1", "h", "does not reach", "g"),
    # A definition of the file's own, under a name with a usual sense.
    *((f"definition d && {lines} && theorem t && {PMFS}let X, Y: random && show {claim}", name, "does not reach", "G")
      for name, lines, claim in (
          ("H", "let p: pmf && define {}(p) := -sum[x] p(x) * ln(p(x))", "{}(p) >= 0"),
          ("I", "let X, Y: random && define {}(X, Y) := H(X)", "{}(X; Y) >= 0"),
          ("E", "define {}(t) := t^2", "{}(1/2) = 1/4"))),
    ("definition d && define {}(k) := 2^(-k) && theorem t && let X: random in 1..3 && show sum[x] {}(x) = 1",
     "p", "does not reach", "g"),
    *((opening + PMFS + "define D(p, q) := sum[x] p(x) * ln(p(x)/q(x)) && " + then + "show D(p{} q) >= 0",
       " ||", "usual divergence", ",") for opening, then in (("", ""), ("definition d && ", "theorem t && " + PMFS))),
    ("definition d && define m := 3 && theorem t && let {}: random && show H({}) <= log(m)", "M", "not reach", "X"),
    ("definition d && define m := 3 && theorem t && let X: random in {}", "m", "new alphabet", "1..m"),
    ("definition d && define eps := 1 && theorem t && let {}: real && show eps = {}", "epsilon", "typeset alike", "a"),
    ("define f[{}](k) := k", "k", "bound twice", "i"),
    # A statement's line inside a proof, and a hypothesis that seems to end.
    (PMFS + "show 0 = 0 && fix x && {} && show 1 = 1", "assume p(x) > 0", "would close it", "suppose p(x) > 0 && end"),
    (PMFS + "show 0 = 0 && fix x &&   have p(x) >= 0 &&   {} p(x) <= 1", "show", "would close it", "have"),
    (REALS + "assume a > 0 && {}show a >= 0 && assume a < 1 && {}show a <= 1", "  ", "still holds", ""),
    (REALS + "{}assume a > 0 && {}show a >= 0 && show a^2 > 0", "  ", "still holds", ""),
    *((REALS + "show a = a && {}: b = b by algebra", word, "no colon", "step") for word in ("theorem", "separately")),
    # What stands on a fence's opening line, or outside the fences.
    *((REALS + "show two: a = a && ``` && ```proof {} && have a = a", words, "is not read", 'title="Part two"')
      for words in ("two", "Theorem two", "a >= 0")),
    *((REALS + "assume a > 0 && show a = a && ``` && {}" + NEXT_FENCE + "show 0 = 0", line, "not read", "Next,")
      for line in ("assume b > 0", "separately", "theorem two", "show a \\le b", "```proof show a < 0```")),
    *((REALS + f"show a = a && ``` && ```{{}} && {line} && ```" + NEXT_FENCE + "show 0 = 0", "", "no name", "text")
      for line in ("show $a < b$", "show Y is a function of X", "assume p is pmf", "separately")),
]  # fmt: skip


def read(lines):
    refuse_unread(fenced(lines))
    return site().read(fenced(lines))


@pytest.mark.parametrize(("lines", "refused", "message", "remedy"), CASES)
def test_a_second_reading_is_refused_and_its_remedy_is_read(lines, refused, message, remedy):
    assert message in refusal_of(read, lines, refused, remedy)


@pytest.mark.parametrize(
    "lines",
    [
        "let X: random && show for all b in 0..1: P(X = b) <= 1",
        "let b: in 0..1 && let a: real && show [b = 1] * a <= abs(a)",
        "let b: in 0..1 && let w[i]: nonneg && show w[b] >= 0",
        "let X: table 0: 1/2, 1: 1/2 && show X^2 <= X",
        "let s: in 1..6 && show log(s) >= 0",
        SEQUENCE + "let t: real && show for all t in 1..n: H(X[t]) >= 0",
        SEQUENCE + "define g(j) := H(X[j]) && show g(n) >= 0",
        SEQUENCE + "let N: natural && show H(X[k..n], X[n..N], X[n..n+k]) >= 0",
        "let R: positive && assume 2^R in integer && let W: random in 1..2^R && show H(W) <= R",
        "let X: random && show one: p(x) >= 0 && separately && let p: pmf && show 0 = 0 && proof one && have p(x) >= 0",
        PMFS + "show 0 = 0 && separately && let X: random && show p(x) >= 0",
        PMFS + "show 0 = 0 && define D := D(p || q) && have D >= 0 && show D(p || q) >= 0",
        PMFS + "define D(R) := 2^(-2 R) && show D(p || q) + D(1) >= 0",
        PMFS + "show 0 = 0 && obtain x' with p(x') > 0 && show p(x') >= 0",
        "definition d && define w(k in 0..1) := word(k, 1) && theorem t && show w[2](0) = 1",
        REALS + "  assume a > 0 &&   assume b > 0 && show a > 0 && show b > 0",
        REALS + "show a = a && ``` && We may && assume a > 0 and then" + NEXT_FENCE + "show b = b",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


@pytest.mark.parametrize("word", ["and", "plus", "then", "and then", "followed by"])
def test_each_of_two_reasons_in_words_is_kept(word):
    (result,) = read(f"let X, Y: random && show H(X) <= H(X, Y) by the chain rule {word} nonnegativity")
    assert [reason.name for reason in result.shows[0].reasons] == ["entropy-chain-rule", "conditional-entropy-zero"]


def test_a_lone_bar_after_a_definition_is_a_fault_of_notation():
    with pytest.raises(NotationError, match="ends too soon"):
        read(REALS + "show a = a && define d := a && |")
