"""False theorems that turn on alphabets, bound functions, and names that the parser would not have let through."""

from dataclasses import replace

import pytest

from reference_impl.proofs.deriving import faults, walk_of
from reference_impl.proofs.document import Help, Line, Reason, Sequent
from reference_impl.proofs.hints import helping
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definitions import Meaningless
from reference_impl.proofs.kernel.outcomes import counts_outcomes
from reference_impl.proofs.library import Library
from reference_impl.proofs.tree import MASS, ONE, OUTCOMES, REAL, TRUE, ZERO, Node, binder, itself, node, num, var
from tests.proofs.inline import fenced, problems

# A proof, a filling that makes it false, one that makes it true, and what is said against the first.
FALSE = {
    "an alphabet that only the range of a function speaks of": (
        "theorem a && let f(y): in x && let k(y): in ceil(sum[x] abs(x))..ceil(sum[x] abs(x)) && show f(y) <= k(y) && "
        "have abs(f(y)) <= sum[x] abs(x) by termwise && hence f(y) <= k(y) by rounding && "
        "theorem b && let y: index in y && let t: {} && "
        "show t <= ceil(sum[x] abs(x)) by a(f(y) := t, k(y) := ceil(sum[x] abs(x)))",
        "real && let x: index in x",
        "in x",
        "t in x",
    ),
    "a block of empty lists still has a length": (
        "theorem a && let x: index in x && let n, m: natural && "
        "show for all u in x^n, v in x^m: if u = v then n = m by entrywise && "
        "theorem b && let y: index in y && show {}",
        "1 = 2 by a(x := (), n := 1, m := 2)",
        "for all u in y^1, v in y^2: u != v by a(x := y, n := 1, m := 2)",
        "would lose its length",
    ),
    "a bound function may leave its range where it has no value": (
        "let a[i]: real && show {} && have e: for all i in 1..2: 0 * a[i] = [i > 2] by algebra && "
        "have w: exists g(k in 1..7) in integer: g(1) = 1 and g(7) = 7 by taking(g(k) := k) && have {} by e, w",
        "[exists f(k in 1..1) in 1..2: 0 * a[f(7)] = 1] = 1",
        "[exists f(k in 1..1) in 1..2: 0 * a[f(7)] = 0] = 1",
        "does not follow",
    ),
}


@pytest.mark.parametrize(("proof", "false", "true", "complaint"), FALSE.values(), ids=FALSE)
def test_a_false_theorem_is_refused_and_its_true_neighbour_is_not(proof, false, true, complaint):
    assert complaint in str(problems(proof, false))
    assert problems(proof, true) == []


def respelt(tree, old, new):
    return new if tree == old else Node(tree.op, tuple(respelt(arg, old, new) for arg in tree.args), tree.name)


def complaints(proof, old=TRUE, new=TRUE, lost=""):
    """What the kernel says if the parser had put one tree for another, or had lost the lines of one kind."""

    def changed(line):
        sequent = line.sequent and Sequent(line.sequent.hypotheses, respelt(line.sequent.claim, old, new))
        names = tuple(respelt(name, old, new) for name in line.names)
        formula = line.formula and respelt(line.formula, old, new)
        return replace(line, formula=formula, names=names, sequent=sequent)

    library = Library({})
    (result,) = library.read(fenced(proof))
    result.lines = [changed(line) for line in result.lines if line.kind != lost]
    return [str(fault) for _, fault in faults(walk_of(result, library))]


@pytest.mark.parametrize(
    "proof",
    [
        "let s: real && assume h: s = 0 && show for all t in real: t * s = 0 && fix t in real && have t * s = 0 by h",
        "let s: real && show s^2 >= 0 && obtain t in real with t = 0 by taking(t := 0) && have s^2 >= 0 by nonneg",
        "let s: real && let t: real && show s^2 + t^2 >= 0 by nonneg",
        "show 0 = 0 && fix s, t in real && have s = s by algebra && end && have 0 = 0 by algebra",
    ],
    ids=["fix", "obtain", "let", "twice in a line"],
)
def test_a_name_must_be_new(proof):
    assert complaints(proof) == []
    assert "the name s is already in use" in complaints(proof, var("t", REAL), var("s", REAL))


def test_a_random_sequence_is_indexed_by_integers():
    proof = "let X[i]: random && show H(X[1]) = H(X[1]) by algebra"
    assert complaints(proof) == []
    assert "indexed by integers" in str(complaints(proof, node("integer"), REAL))
    assert "may have no value" in str(complaints(proof, ONE, node("div", ONE, num(2))))


@pytest.mark.parametrize("domain", [OUTCOMES, node("continuum", name="x")], ids=["an outcome", "a point"])
def test_no_single_point_is_declared(domain):
    assert "cannot name a single" in str(complaints("let t: real && show 0 = 0 by algebra", REAL, domain))


def test_the_kernel_counts_for_itself_the_scopes_round_a_new_random_variable():
    drawn = "obtain U random in x with for all x: P(U = x) = p(x) by drawing"
    proof = f"let p: pmf && show 0 = 0 && fix t in real && have t = t by algebra && end && {drawn}"
    assert complaints(proof) == []
    assert "outside any scope" in str(complaints(proof, lost="end"))


@pytest.mark.parametrize("link", [node("ne", ONE, num(2)), node("lt", ZERO, num(2))], ids=["unequal", "unjoined"])
def test_each_step_goes_on_from_the_last(link):
    proof = "show 0 < 2 && 0 + 1 && = 1 by algebra && < 2 by arithmetic"
    assert complaints(proof) == []
    assert "must go on from" in str(complaints(proof, node("lt", ONE, num(2)), link))


OUTCOME, N, I = var("ω", OUTCOMES), var("n", node("natural")), var("i", node("integer"))
K = var("k", node("range", ONE, N))


def test_a_claim_does_not_count_outcomes():
    proof = "let t: real && assume t = 7 && show 0 = 0 by algebra"
    assert "number of outcomes" in str(complaints(proof, num(7), binder("sum", [OUTCOME], TRUE, ONE)))


@pytest.mark.parametrize(
    "tree",
    [
        binder("exists", [node("symbol", REAL, I, OUTCOME, name="g")], TRUE),
        node("entropy", binder("fun", [OUTCOME], num(1))),
        binder("fun", [OUTCOME], node("add", OUTCOME, ZERO)),
        binder("sum", [OUTCOME], TRUE, node("mul", node("app", MASS, OUTCOME), OUTCOME)),
    ],
    ids=["a function with the outcome second", "a pmf on the outcomes", "the outcome as a variable", "its mean"],
)
def test_the_outcomes_are_no_alphabet_in_disguise(tree):
    assert counts_outcomes(tree)
    assert not counts_outcomes(node("H", itself(MASS), *[binder("fun", [OUTCOME], node("tuple"))] * 2))


def test_a_lemma_cannot_bind_a_name_in_the_range_of_a_declared_one(monkeypatch):
    below = Line("have", 0, 0, "below", binder("all", [N], node("le", K, N)), (), (Reason("rule", "nonneg"),))
    monkeypatch.setattr(helping, "helper", lambda *_: lambda *_: [Help((below,), (Reason("fact", "below"),))])
    assert problems(
        "let n: natural && assume n >= 1 && let k: in 1..n && let a[i]: real && show {}", "a[0] = k by nonneg"
    )


def test_a_listed_alphabet_has_no_letter_twice(monkeypatch):
    twice = ((node("alphabet", name="x"), node("set", ONE, ONE)),)
    monkeypatch.setattr(helping, "helper", lambda *_: lambda *_: [Help(reasons=(Reason("result", "a", "", twice),))])
    proof = (
        "theorem a && let x: index in x && show sum[x, x'] [x = x'] = size(x) by algebra && "
        "theorem b && show {} by a(x := 1..2)"
    )
    assert problems(proof, "4 = 2")


UNWRITABLE = {
    "a hidden name": binder("all", [N], node("le", K, N)),
    "an index bound twice": binder("all", [N, N], TRUE),
    "a range in a function's own index": binder("all", [node("symbol", node("range", I, I), I, name="f")], TRUE),
    "a set that is empty": binder("all", [var("v", node("set"))], TRUE),
}


@pytest.mark.parametrize("claim", UNWRITABLE.values(), ids=UNWRITABLE)
def test_a_formula_that_nobody_could_type_has_no_meaning(claim):
    with pytest.raises(Meaningless):
        Context().undefined(claim)


def test_a_function_with_the_name_of_the_number_is_no_descent(monkeypatch):
    namesake = node("symbol", REAL, var("t", REAL), name="n")
    offer = Help(reasons=(Reason("result", "claim", "low", ((namesake, num(-1)),)),))
    monkeypatch.setattr(helping, "helper", lambda *_: lambda *_: [offer])
    assert problems("theorem claim && let n: natural && show low: n <= 3 && have n <= {} by nonneg", "3")
