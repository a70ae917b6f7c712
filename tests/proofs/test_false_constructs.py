"""False theorems about maps, functions, suprema, limits and processes, each beside a true one that must be derived."""

import pytest

from tests.proofs.inline import problems, reports

WORDS = "let u, w: in words(d) && "
ONTO = "let R(x, y): real && assume h: for all y: exists x: R(x, y) > 0 && "
LEAST = (
    "theorem least && let p: positive pmf && let a(x, i in integer): in 0..1 && "
    "show (sum[x] p(x) * sum[i = 0..0] a(x, i)) >= 0 and exists c in positive: for all i in {0}: "
    'if sum[x] p(x) * a(x, i) > 0 then sum[x] p(x) * a(x, i) >= c by argument "it is the least mass" && '
    "theorem rare && let B[i]: random in 0..1 && "
    "show E[sum[i = 0..0] B[i]] >= 0 and exists c in positive: for all i in {0}: if E[B[i]] > 0 then E[B[i]] >= c "
    "by least"
)

# What is forgotten: (the proof with a gap, what makes it false, what makes it true).
CASES = {
    "a block has no negative length": (
        "let p: pmf && let n: {} && show sum[u in x^n] 1 >= 0 by nonneg",
        "integer",
        "natural",
    ),
    "there may be no block": (
        "let n: natural && let M: {} && show exists u in (1..M)^n: n >= 0 by taking(u := block[i = 1..n] 1)",
        "natural",
        "positive integer",
    ),
    "a declared block must be possible": (
        "let M: {} && let u: in (1..M)^2 && show M >= 1 by algebra, nonneg",
        "natural",
        "positive integer",
    ),
    "a word may be empty": (WORDS + "assume len(u) >= {} && show u[1] = u[1] by algebra", "0", "1"),
    "equal entries are not equal lengths": (
        WORDS + "assume a: len(u) {} len(w) && assume b: for all i in 1..len(u): u[i] = w[i] && "
        "show u = w by entrywise, a, b",
        "<=",
        "=",
    ),
    "an example must lie in its domain": (
        "show exists w in words(0..1): len(w) = 2 by taking(w := word(0, {}))",
        "2",
        "1",
    ),
    "an example of a pmf must sum to 1": (
        "let q: pmf && show exists p in pmf: for all x: p(x) >= {} * q(x) by taking(p(x) := {} * q(x))",
        "2",
        "1",
    ),
    "an example must have a value": (
        "let t: {} && show exists s in real: s * t >= 0 by taking(s := 1/t)",
        "real",
        "positive",
    ),
    "the empty function exists though no value does": (
        "let M: {} && show for all f(i in 1..0) in 1..M: M >= 1 by nonneg",
        "natural",
        "positive integer",
    ),
    "a choice depends on its argument": (
        ONTO + "show exists g(y) in x: for all y, y': R(g(y), {}) > 0 by choice, h",
        "y'",
        "y",
    ),
    "a choice is used at its argument": (
        ONTO + "show exists g(y) in x: for all y, y': R(g({}), y) > 0 by choice, h",
        "y'",
        "y",
    ),
    "a claim about all pmfs needs a pmf": (
        "let q: pmf && assume h: for all p in pmf: sum[x] p(x)^2 <= 1 && "
        "show sum[x] ({} * q(x))^2 <= 1 by h(p(x) := {} * q(x))",
        "2",
        "1",
    ),
    "the values of all functions lie in their alphabet": (
        "let g(x): in y && let k(x): in z && assume h: for all f(x) in y: for all x, x': f(x) = f(x') && "
        "show {}(x) = {}(x') by h(f := {})",
        "k",
        "g",
    ),
    "a supremum may be unbounded": ("show sup[t in {}] t < 1 + sup[t in {}] t by nonneg", "natural", "0..3"),
    "a supremum may be of nothing": (
        "let n: {} && show max[i = 1..n] i < 1 + max[i = 1..n] i by nonneg",
        "natural",
        "positive integer",
    ),
    "a supremum must be shown to exist": ("show sup[t in {}] t exists by logic", "natural", "0..3"),
    "a supremum need not be attained": (
        "show {}[t in positive] (-t) exists && "
        "have b: exists s in real: for all t in positive: -t <= s by taking(s := 0) && "
        "hence {}[t in positive] (-t) exists by logic",
        "max",
        "sup",
    ),
    "a supremum bounds from above": (
        "let f(x): real && let a: in x && show f(a) {} max[x] f(x) by supremum",
        ">=",
        "<=",
    ),
    "an infimum bounds from below": (
        "let f(x): real && let a: in x && show f(a) {} min[x] f(x) by infimum",
        "<=",
        ">=",
    ),
    "large n are not all n": (
        "let a[i]: real && assume h: for all large n: a[n] > 0 && show {}: a[n] >= 0 by h",
        "for all n in positive integer",
        "for all large n",
    ),
    "how large may depend on another name": (
        "assume h: for all t in real: for all large n: n > t && show {} by h(t := 5)",
        "for all large n: for all t in real: n > t",
        "for all large n: n > 4",
    ),
    "a limit may not exist": (
        "let a[i]: real && assume h: {} && show exists L in real: lim[n] a[n] = L by taking(L := 0), h",
        "for all n in integer: abs(a[n]) <= 1",
        "for all n in integer: a[n] = 0",
    ),
    "a product with a negative factor is not multiplied out": (
        "let g(m, x): {} && show sum[f in x^m] prod[m] g(m, f[m]) = prod[m] sum[x] g(m, x) by distribute",
        "real",
        "nonneg",
    ),
    "only a pmf can be drawn from": (
        "let p: pmf && show 1 = 1 && obtain X random in x with for all x: P(X = x) = {} * p(x) by drawing",
        "2",
        "1",
    ),
    "an event is about finitely many variables": (
        "let B[i]: random in 0..1 && show P(for all i in {}: B[i] = 0) >= 0 by nonneg",
        "natural",
        "1..9",
    ),
    "a random index is no member of a run": (
        "let n: positive integer && let X[i]: random && let Q: {} in 1..n && "
        "show H(X[1..n], X[Q]) = H(X[1..n]) by algebra",
        "random",
        "",
    ),
    "a supremum that exists for one number need not for its namesakes": (
        "let t: real && assume sup[k in natural] t * k exists && "
        "show for all {}j in natural: t * j <= sup[k in natural] t * k by supremum",
        "t in real, ",
        "",
    ),
    "a maximum that exists for what was obtained need not for others": (
        "show for all n in {}: n >= 1 && suppose 1 > 0 && obtain z: n in natural with n = 1 by taking(n := 1) && "
        "have c: (max[i = 1..n] i) >= 1 by supremum(i := 1), z && end && "
        "have for all n in {}: n >= max[i = 1..1] i by c, supremum(i := 1) && "
        "have (max[i = 1..1] i) >= 1 by supremum(i := 1) && have for all n in {}: n >= 1 by logic",
        "natural",
        "positive integer",
    ),
    "a power may exist though its base is negative": (
        "let t: {} && let n: natural && assume h: t^n exists && show t > 0 by h",
        "real",
        "positive",
    ),
    "a function may have values outside its declared range": (
        "let f(i in 1..3): real && let k: {} && assume h: f(k) exists && show k <= 3 by h",
        "integer",
        "in 1..3",
    ),
    "a product of negative numbers exists": ("show not ({} exists) by algebra", "prod[i = 1..2] (-1)", "ln(-1)"),
    "a minimum exists though one of its terms is infinite": (
        "show not ({}[k in 1..2] D((1/2, 1/2) || (k/2, 1 - k/2)) exists) by definition",
        "min",
        "max",
    ),
    "that an infimum exists does not make its terms finite": (
        "let p: pmf && assume h: {}[q in pmf] D(p || q) exists && show for all q in pmf: D(p || q) < inf by h",
        "inf",
        "sup",
    ),
    "the lesser of a number and infinity exists": (
        "let p, q: pmf && show if {} exists then D(p || q) < inf by definition",
        "min(1, D(p || q))",
        "D(p || q)",
    ),
    "nor does an argument that it exists": (
        'let p: pmf && show for all q in pmf: D(p || q) < inf && have {}[q in pmf] D(p || q) exists by argument "so" '
        "&& hence for all q in pmf: D(p || q) < inf by logic",
        "inf",
        "sup",
    ),
    "nor does an outside fact": (
        "fact bound && let p: pmf && show {}[q in pmf] D(p || q) exists && "
        "theorem use && let p: pmf && show for all q in pmf: D(p || q) < inf by bound(p := p)",
        "inf",
        "sup",
    ),
    "a declaration may ask whether a term exists": (
        "let n: in 0..[{} exists] && show n = 0 by definition",
        "min(1, D((1/2, 1/2) || (1, 0)))",
        "D((1/2, 1/2) || (1, 0))",
    ),
    "an infimum may pass over an unbounded supremum": (
        "let f(a in 0..1, b in natural): real && define S(a in 0..1) := sup[b in natural] f(a, b) && "
        "assume h: {} exists && show S(0) exists by h",
        "inf[a in 0..1] S(a)",
        "(S(0) + S(1))",
    ),
    "a minimum may pass over a divergent series": (
        "let k: index in natural && let f(k): nonneg && assume h: {} exists && show sum[k] f(k) exists by h",
        "min(1, sum[k] f(k))",
        "(1 + sum[k] f(k))",
    ),
    "a factor of 0 hides the later ones": ("show not ({}[i = 0..1] i/(1 - i)^2 exists) by algebra", "prod", "sum"),
    "a weight of 0 hides a denominator": ("show not (0 {} 1/0 exists) by algebra", "*", "+"),
    "a quotient may exist by its weight": (
        "let a, b: real && assume h: a {} 1/b exists && show b != 0 by h",
        "*",
        "+",
    ),
    "a weight of 0 cancels infinity from the right": ("show not (inf {} 0 exists) by algebra", "*", "+"),
    "a negative number has a cube root": ("show not ({} exists) by algebra", "(-8)^(1/3)", "sqrt(-8)"),
    "a range may end between two integers": (
        "let n: natural && assume h: n = 5 && show not (sum[i = 1..{} exists) by h, rounding",
        "n/2] i",
        "2] i/(n - 5)",
    ),
    "the length of a block in a chain is bound before the block": (
        "let k: index in positive integer && let u: index in real^(1..k) && "
        "show for all k: for all w in real^(1..k): if w[1] = 1 then {} && c: [u in real^(1..k)] && = 1 by algebra && "
        "fix k && fix w in real^(1..k) && have if w[1] = 1 then {} by c",
        "k = 1",
        "k >= 1",
    ),
    "a binomial coefficient may be 0": ("show not ({} exists) by algebra", "binom(2, 3)", "ln(0)"),
    "a supremum exists though at one index there is no pmf": (
        "show not (sup[k in 0..1, {}] 0 exists) by logic",
        "p(i in 1..k) in pmf",
        "i in 1..0",
    ),
    "a power may exist inside another claim of existence": (
        "let t: real && let n: natural && assume h: t < 0 && show not ({} exists) by h",
        "[t^n exists]",
        "ln([ln(t) exists])",
    ),
    "a maximum exists though an inner range is sometimes empty": (
        "show not (max[n = 0..{}, i = 1..n] i exists) by algebra",
        "3",
        "0",
    ),
    "a function that a hypothesis binds need not exist": (
        "let M: {} && let a: in x && define S(t) := t && "
        "assume h: if M >= 1 then for all f(x) in 1..M: S(f(a)) >= 1 && define one := 1 && assume o: one = 1 && "
        "show exists s in real: s >= 1 and s <= M by h, o",
        "natural",
        "positive integer",
    ),
    "a set holds only numbers of its range": ("define A := {k in 1..3: k > 1} && show {} in A by algebra", "7", "3"),
    "a set is 0 outside its range": ("define A := {k in 1..3: k > 1} && show A({}) = 1 by algebra", "7", "3"),
    "a set does not grow to fit a definition": (
        "let A(k in 1..5): subset && define count(A) := size(A) && define B := {k in 1..{}: k > 1} && "
        "show count(B) = 4 by algebra",
        "3",
        "5",
    ),
    "a set of blocks holds no longer word": (
        "let n: positive integer && let w: in words(0..1) && assume h: len(w) = {} && "
        "define A := {u in (0..1)^n: len(u) >= 1} && show w in A by h",
        "n + 1",
        "n",
    ),
    "a cited alphabet of blocks has a whole length": (
        "theorem some && let x: index in x && show exists x': x' in x by logic && "
        "theorem blocks && show 1 > 0 by nonneg, some(x := (0..1)^({}))",
        "1/2",
        "2",
    ),
}


@pytest.mark.parametrize(("template", "false", "true"), CASES.values(), ids=CASES)
def test_the_false_one_is_refused_and_the_true_one_derived(template, false, true):
    assert problems(template, false)
    assert not problems(template, true)


def test_completeness_says_nothing_of_a_supremum_not_yet_known_to_exist():
    assert problems("show sup[t in natural] t exists by supremum", "")


def test_the_outcomes_of_a_process_cannot_be_counted():
    (*_, whole), (*_, finitely_many) = (reports(LEAST.format(indices)) for indices in ("integer", "1..70"))
    assert "not a finite alphabet" in str(whole.problems)
    assert "not a finite alphabet" not in str(finitely_many.problems)


def test_a_fact_in_ones_own_file_is_only_argued():
    fact, user = reports("fact wish && show 1 = 2 && theorem use && show 2 = 4 by wish")
    assert (fact.evidence, user.evidence) == ("argued", "argued")


def test_a_clause_that_needs_an_argued_supremum_is_only_argued():
    (report,) = reports(
        'let f(k in natural): real && define S := sup[k in natural] f(k) && show a: S exists by argument "it does" && '
        "show b: S - S = 0 && have S - S = 0 by algebra && show c: S >= f(3) by supremum(k := 3)"
    )
    assert [footing.level for footing in report.footings.values()] == ["argued"] * 3


def test_independence_of_a_block_of_random_length_speaks_of_every_length():
    """With Y = B, independent of a fair bit N, both hypotheses hold and neither block is independent of Y."""
    proof = (
        "theorem t && let N: random in 0..1 && let B, Y: random && "
        "define U := block[i = 1..{}] B && define V := block[i = 1..1 - N] B && "
        "assume f: for all u in b^0: for all y: P(U = u, Y = y) = P(U = u) * P(Y = y) && "
        "assume g: for all v in b^0: for all y: P(V = v, Y = y) = P(V = v) * P(Y = y) && "
        "show (U independent of Y) or (V independent of Y) by f, g, definition"
    )
    assert problems(proof, "N")
    assert not problems(proof, "0")


@pytest.mark.parametrize("term", ["H(U | Y = 0)", "size(u)"])
def test_a_block_of_random_length_has_no_alphabet(term):
    proof = (
        "theorem t && let N, Y: random in 0..1 && let B: random && define U := block[i = 1..{}] B && "
        f"assume h: {term} exists && show {term} exists by h"
    )
    assert problems(proof, "N")
    assert not problems(proof, "1")


def test_a_block_of_random_length_has_no_letters_to_condition():
    proof = "theorem t && let N, Y: random in 0..1 && let B: random && define U := block[i = 1..N] B && show {} >= 0"
    assert "need alphabets" in str(problems(proof, "H(U | Y = 0)"))
