"""What a writer meant is what gets judged, or else the message says why not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_impl.proofs.library import Library
from reference_impl.prover import abridging, prove, reading
from reference_impl.prover.statements import spelt_out, statements
from reference_impl.prover.trees import Trees
from tests.prover.cases import BEYOND_SHANNON, FALSE, SHANNON

CASES = SHANNON + BEYOND_SHANNON + FALSE


@pytest.mark.parametrize(
    ("words", "claim", "given"),
    [
        ("comma", "H(X|Y) = 0", "X -> Y -> Z, X -> W -> Z"),
        ("`and`", "I(X;C) = 0", "X -> Y -> Z, A -> B -> C"),
        ("comma", "I(Y;Z|X) = 0", "X -> Y, X -> Z"),
        ("comma", "X -> Y -> Z, X -> W -> Z", ()),
        ("bullet", "I(X;Z|Y) = 0", "- X - Y - Z\n- A - B - X"),
        ("2 statements", "H(X) >= 0\n-H(Y) >= 0", ()),
        ("2 statements", "H(X) >= 0  # surely\nH(X) <= 0", ()),
        ("2 statements", "H(X) <= 2\r\nH(Y) >= 0\r\n", ()),
        ("2 statements", "X -> Y -> Z\nI(X;Z) <= I(X;Y)", ()),
        ("run together", "H(xy) >= H(x)", ()),
        ("run together", "H(xyz) >= H(xy)", ()),
        ("run together", "H(x1x2x3) >= H(x1x2)", ()),
        ("run together", "H(Xθ) >= H(X)", ()),
        ("run together", "H(αβγ) >= H(αβ)", ()),
        ("run together", "I(TX;RX) <= H(X)", ()),
        ("run together", "H(SNR) >= H(R)", ()),
        ("run together", "H(X_iY_i) >= H(X_i)", ()),
        ("run together", "I(W; YnZn) >= I(W; Yn)", ()),
        ("run together", "H(XXhat) >= H(X)", ()),
        ("run together", "H(X_AX_B) <= H(X_A) + H(X_B)", ()),
        ("run together", "H(MKey) >= H(Key)", ()),
        ("run together", "H(MKey) >= H(CKey)", ()),
        ("run together", "H(XtYt) >= H(Xt)", ()),
        ("run together", "H(xyz) >= H(x) + H(y)", ()),
        ("last member", "H(X[1..2]Y[1..2]) >= H(X1)", ()),
        ("last member", "H(X[1..3]') = H(X[1..3])", ()),
        ("last member", r"H(X_1, \dots, X_3') >= H(X_3)", ()),
        ("several members", "H(X12) <= H(X[1]) + H(X[2])", ()),
        ("several members", "H(X_{123}) >= H(X_{12})", ()),
        ("several members", "H(X_{ij}) <= H(X_i) + H(X_j)", ()),
        ("several members", "H(X12) >= H(Y)", "Y is a function of X1"),
        ("several members", "H(X_AB) >= H(X_B)", ()),
        ("whole sequence", "H(X) = H(X[1..2])", ()),
        ("distribution", "H(p, q) = H(q, p)", ()),
        ("distribution", "H(P, Q) >= H(Q)", ()),
        ("distribution", "H(Q_X) = H(X)", ()),
        ("distribution", "H(P_X) = H(X)", ()),
        ("Markov chain", "I(X;Z) <= I(X;Y)", "X -o- Y -o- Z"),
        ("alike", "I(X;Y_1,Y_2) <= I(X;Y_1)+I(X;Y_2)", "Y1 independent of Y2 given X"),
        ("alike", "H(X_1,X_2) <= H(X_1)+H(X_2)", "X1 independent of X2"),
        ("alike", "H(eps) <= H(epsilon)", ()),
        ("shares no variable", "I(x;z) <= I(x;y)", "X -> Y -> Z"),
        ("shares no variable", "I(A;C) <= I(A;B)", ["X -> Y -> Z", "H(A) <= 1"]),
        ("two variables", "H(X|y) <= H(X|Y)", ()),
        ("one value", "H(X|y) <= H(X)", ()),
        ("one value", r"H(X|\hat x) <= H(X)", ()),
        ("one value", "I(X;Y|z_0) = 0", "X -> W -> Y"),
        ("one value", "H(X) >= 0", "X independent of Y given z"),
        ("already named", "H(Y) = H(Z)", ["Y = f(X)", "Z = f(X)"]),
        ("the same", "H(g(Y)) = H(g(f(X)))", "Y = f(X)"),
        ("expected", "Y = f(X)", ()),
        ("empty", "# nothing", ()),
    ],
)
def test_what_could_mean_something_else_is_refused_with_its_cause(words, claim, given):
    with pytest.raises(ValueError, match=words):
        prove(claim, given)


@pytest.mark.parametrize("claim", ["H(XY) >= H(X)", "H(AB) <= H(ABC)", "H(X1X2) >= H(X1)", "I(X;YZ) >= I(X;Y)"])
def test_names_run_together_are_never_taken_for_a_new_variable(claim):
    try:
        assert prove(claim).status == "proved"
    except ValueError as error:
        assert "run together" in str(error)


@pytest.mark.parametrize("claim", ["H(xy) = H(yx)", "2 H(xyz) <= H(xy) + H(yz) + H(xz)"])
def test_small_letters_run_together_are_a_list_though_none_stands_alone(claim):
    assert prove(claim).status == "proved"


@pytest.mark.parametrize("words", ["pk, sk, pt, ct", "tx, rx", "enc, dec, c", "theta, thetahat, Beta", "key, keys"])
def test_words_that_share_letters_stay_whole(words):
    assert reading.read_problem(f"H({words}) >= 0", []).names.listed == words.split(", ")


@pytest.mark.parametrize(("first", "second"), [("Xt", "Yt"), ("X", "Θ"), ("X", "θ"), ("M", "Key"), ("msg", "key")])
def test_no_two_names_together_are_taken_for_a_third(first, second):
    assert reading.read_problem(f"H({first}, {second}) <= H({first}) + H({second})", [])
    with pytest.raises(ValueError, match="run together"):
        reading.read_problem(f"H({first}{second}) <= H({first}) + H({second})", [])


@pytest.mark.parametrize(
    ("status", "claim", "given"),
    [
        ("proved", "# data processing\n\nI(X;Z) <= I(X;Y)  # the claim\n", "X -> Y -> Z"),
        ("proved", "H(X,Y) <= H(X)  # and\n  + H(Y)", ()),
        ("refuted", "H(X) >= 0  # and\n  + H(Y)", ()),
        ("refuted", "H(X) >= 0 and  # also\nH(X) <= 0", ()),
        ("proved", "H(X)\n- H(X|Y)\n>= 0", ()),
        ("proved", "H(M) <= H(K)", "M independent of C  # secrecy\nM is a function of C, K"),
        ("refuted", "H(X|Y) = 0", "X -> Y -> Z and X -> W -> Z"),
        ("proved", "I(X;C) <= H(Z,A)", "X -> Y -> (Z, A) -> B -> C"),
        ("proved", "I(X;C) <= H(Z,A)", "X -> Z, A -> C"),
        ("refuted", "H(Key) <= H(K, RNA)", ()),
        ("proved", "H(f(x) | y) <= H(x)", ()),
        ("proved", "H(C | k) <= H(C, k)", ()),
    ],
)
def test_lines_comments_and_commas_are_read_as_meant(status, claim, given):
    assert prove(claim, given).status == status


@pytest.mark.parametrize(
    ("claim", "given", "names"),
    [
        (r"H(X_1,\dots,X_3) \le H(X_1)+H(X_2)+H(X_3)", [], "X_1 X_2 X_3"),
        ("H(X[1..2] | Y[1]) = H(X[2] | Y1)", ["X_{1} is a function of X_2"], "X_1 X_2 Y1"),
        ("H(X[1..2]) >= H(X₁)", [], "X1 X2"),
    ],
)
def test_a_run_is_spelt_as_its_members_are_elsewhere(claim, given, names):
    answer = prove(claim, given)
    assert (answer.status, sorted(answer.problem.names.listed)) == ("proved", names.split())


@pytest.mark.parametrize("listed", ["X[12], X1", "X12, X11, X1", "W12, W21, W1", "K12, K13", "f(X), F[1]", "P, Q, R"])
def test_a_name_that_can_only_be_one_variable_is_read(listed):
    assert len(reading.read_problem(f"H({listed}) >= 0", []).names.listed) == listed.count(",") + 1 + ("f" in listed)


@pytest.mark.parametrize("claim", ["H(XY) <= H(X) + H(Z)", "H(XY) <= H(X)", "H(XY) <= H(Z)"])
def test_a_list_is_typeset_as_one_though_only_a_hypothesis_shows_it(claim):
    assert "H(X, Y)" in prove(claim, ["Y is a function of Z", "H(X) <= 9"]).latex.splitlines()[0]


def test_a_hypothesis_that_is_written_out_again_can_be_read():
    answer = prove("H(f(X)) <= H(X)", "(X, Y), (Z, W), U independent")
    assert "(Z, W)" in answer.latex


def test_the_tree_is_the_one_that_the_checker_reads():
    library = Library({})
    for text in (text for case in CASES for each in case for text in spelt_out(statements(each))):
        read = Trees([text])
        if read.scope.names and not read.images:
            (result,) = library.read(f"```proof\nlet {', '.join(read.scope.names)}: random\nshow {text}\n```")
            assert read.trees == [result.shows[0].formula]


def reading_of(texts, abridge):
    try:
        p = reading._problem(Trees(spelt_out([line for text in texts for line in statements(text)]), abridge))
    except ValueError:
        return None
    comparisons = [(str(c), c.fact().expression) for c in p.comparisons]
    return p.names.listed, p.claim, comparisons, [fact.expression for fact in p.facts], p.idle


@pytest.mark.parametrize("long", [0, abridging.LONG])
def test_abridging_changes_no_case(monkeypatch, long):
    monkeypatch.setattr(abridging, "LONG", long)
    for claim, *assumed in CASES:
        assert reading_of([*assumed, claim], True) == reading_of([*assumed, claim], False)


MEASURES = ["H(X)", "H( X1 ,Y|Z )", "I(X;Y)", "I(Y, Y; X1 | Z,X)", "H(H)", "H(E)", "H(f(X))", "1"]
TERMS = st.tuples(st.sampled_from(["", "", "1 ", "2", "30 * ", "0 ", "07 ", "1/2 "]), st.sampled_from(MEASURES)).map(
    "".join
)
JOINS = ["+", " + ", "-", " - ", " + -", " ", " and 0 <= "]
SIDES = st.tuples(
    st.sampled_from(["", "", "-", " - ", "+"]),
    TERMS,
    st.lists(st.tuples(st.sampled_from(JOINS), TERMS).map("".join), max_size=2).map("".join),
).map("".join)


@settings(max_examples=120)
@given(SIDES, st.sampled_from(["<=", " >= ", "=", "<", " > ", " -> ", "<<", " != "]), SIDES)
def test_an_abridged_claim_is_read_as_the_parser_reads_it_or_not_at_all(left, relation, right):
    claim = left + relation + right
    assert reading_of([claim], True) in (reading_of([claim], False), None)


def test_plain_sides_are_one_token_each_and_are_read():
    claim = "2 H(X1,X2) - I(X;Y|Z) <= 3*H(X)"
    assert [side.name for side in Trees([claim], abridge=True).trees[0].args] == [
        "2 * H(X1, X2) - I(X; Y | Z)",
        "3 * H(X)",
    ]
    assert reading_of([claim], True) == reading_of([claim], False) is not None


def test_a_variable_may_be_named_like_a_stand_in():
    assert prove("H(X) <= H(X, Measure0)").status == "proved"


def test_a_variable_that_two_functions_give_keeps_both():
    problem = reading.read_problem("H(Y) <= H(W)", ["Y = f(X)", "Y = g(Z)", "W = f(Z)"])
    assert problem.legend == ["Here Y = f(X), f(X) = g(Z), W = f(Z)."]


def test_the_value_of_a_function_is_not_named_like_a_measure():
    assert reading.read_problem("I(h(X); i(X)) >= 0", []).claim == "I(H1; I1) >= 0"


def test_one_function_fits_the_counterexample_wherever_it_is_applied():
    found = prove("H(f(X)) <= H(f(Y))").counterexample
    rows = [dict(zip(found.variables, outcome, strict=True)) for outcome in found.pmf]
    graph = {(row[argument], row[value]) for row in rows for argument, value in (("X", "F"), ("Y", "F1"))}
    assert len(dict(graph)) == len(graph)
