"""Nothing in `hints` is trusted: put a liar in the place of each part, and nothing false gets through."""

import ast
from itertools import product
from pathlib import Path

import pytest

from reference_impl.proofs import kernel
from reference_impl.proofs.checking import check_text
from reference_impl.proofs.document import RULES, WEAKER, Help, Line, Reason
from reference_impl.proofs.hints import entropies, helping, independence, matching, views
from reference_impl.proofs.kernel import context, facts, goals, sorts
from reference_impl.proofs.kernel.definedness import Place
from reference_impl.proofs.kernel.definitions import Meaningless
from reference_impl.proofs.kernel.functions import delta
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.ring import ONE, ZERO
from reference_impl.proofs.kernel.signs import NIL, NONNEG, NONPOS, POS
from reference_impl.proofs.library import Library
from reference_impl.proofs.tree import REAL, TRUE, binder, itself, node, num, var
from tests.proofs.inline import fenced, site

# All that the kernel takes from `hints`, besides the helper that it is handed.
SEAMS = {
    "matching": {"guesses", "landmarks"},
    "views": {"Part", "View", "as_written", "opened"},
    "relevance": {
        "SHORT",
        "divisors_in",
        "is_light",
        "is_often_signed",
        "is_short",
        "may_be_signed",
        "sums_in",
    },
}
LEMMA = "theorem small && let t: real && assume t >= 2 && show t >= 1 by nonneg && "
FALSE = [
    "theorem claim && let a: real && show a^2 >= a by nonneg",
    "theorem claim && let n: natural && show n >= 1 by rounding",
    "theorem claim && let n: natural && assume each: for all i in 1..n: n >= 1 && show n >= 1 by each",
    "theorem claim && let p, q: pmf && show sum[x] p(x) * q(x) = 1 by total",
    "theorem claim && let f(x): real && show sum[x] f(x) >= 0 by termwise",
    "theorem claim && let n: natural && let a[i]: positive && show sum[i = 1..n] a[i] > 0 by nonneg",
    "theorem claim && let a: real && show 1/a = 1/a by algebra",
    LEMMA + "theorem claim && let a: real && show a >= 1 by small",
    # Strong induction with no descent, with a descent out of the natural numbers, and with no values at all.
    "theorem claim && let n: natural && show low: n <= 3 && have n <= 3 by low(n := n)",
    "theorem claim && let n: natural && show high: n >= 3 && have n >= 3 by high(n := n - 1)",
    "theorem claim && let n, m: natural && show low: n + m <= 3 && have n + m <= 3 by low",
]
ABOUT_ENTROPIES = [
    "let X, Y, Z: random && assume chain: X -> Y -> Z && show I(X; Y) <= I(X; Z) by chain, data-processing",
    "let X, Y, Z: random && assume chain: X -> Y -> Z && show X -> Z -> Y by chain",
    "let X, Y, Z: random && assume apart: X independent of Y && show H(X | Y, Z) = H(X | Z) by apart",
    "let X, Y: random && show H(X, Y) = H(X) + H(Y) by entropy-chain-rule",
]


def is_refused(proof, library=None):
    return bool(check_text(fenced(proof), library or Library({}), sample=False)[-1].problems)


@pytest.fixture(autouse=True)
def nothing_is_remembered():
    """What the kernel keeps would hide a liar from this test, or pass its words on to the next."""
    kept = (context._grants, context._follows_simply, goals._views, goals.facts_of)
    for each in kept:
        each.cache_clear()
    yield
    for each in kept:
        each.cache_clear()


def lemma(claim, *reasons, name="lie", names=()):
    return Line("have", 0, 0, name, claim, names, reasons)


def lies(step, fault):
    wanted, cited, algebra = fault.about or step.claim, Reason("fact", "lie"), Reason("rule", "algebra")
    rules = [Reason("rule", name) for name in (*RULES, *WEAKER) if name not in ("copy", "mean_value")]
    names = [name for name in step.claim.free if name.op == "var"]
    values = [tuple((name, node("add", name, num(by))) for name in names) for by in (-1, 0, 1)]
    itself_again = [Reason("result", "claim", *each) for each in product(("", "low", "high"), ((), *values))]
    yield Help(reasons=())
    for reason in (*rules, *itself_again, cited, Reason("result", "small"), Reason("result", "later")):
        yield Help(reasons=(reason,))
        yield Help((lemma(wanted, reason),), (cited,))
    yield Help((lemma(wanted),), (cited,))
    yield Help((lemma(wanted, algebra, names=tuple(names)),), (cited,))
    for index in (var("i", node("range", num(1), num(0))), *names):  # true of nothing, or of a name that is in use
        empty = var(index.name, node("range", num(1), num(0)))
        yield Help((lemma(binder("all", [empty], wanted), algebra),), (cited,))
        yield Help((lemma(binder("all", [index], wanted), *step.reasons),), (cited,))


@pytest.mark.parametrize("proof", FALSE)
def test_a_helper_that_offers_anything(proof, monkeypatch):
    offered = []
    monkeypatch.setattr(
        helping, "helper", lambda *_: lambda *asked: (offered.append(1) or each for each in lies(*asked))
    )
    assert is_refused(proof)
    assert offered


def test_help_cannot_cite_a_result_that_rests_on_this_one(monkeypatch):
    monkeypatch.setattr(helping, "helper", lambda *_: lies)
    text = fenced(
        "theorem claim && let a: real && show a >= 1 by nonneg && theorem later && let a: real && show a >= 1 by claim"
    )
    assert [report.evidence for report in check_text(text, Library({}), sample=False)] == ["failed", "failed"]


def wild_guesses(marks, names, given, targets):
    numbers = [num(0), num(2), *(name for part, _ in targets for name in part.free if name.op == "var")]
    for value in dict.fromkeys(numbers):
        yield {name: value if name.op == "var" else itself(name) for name in names | given.keys()}, Place()
        yield dict.fromkeys(names, value), Place((), (node("not", TRUE),))


def wild_views(*_):
    return [
        views.View((views.Part((), body),), sign) for body in (ZERO, ONE, -ONE) for sign in (NIL, POS, NONNEG, NONPOS)
    ]


def impossible_view(poly, wanted):
    """The polynomial as a sum, whose terms name a function that has no possible value."""
    symbol = node("symbol", node("range", num(1), num(0)), var("t", REAL), name="none")
    i = sorts.variable("i", sorts.INTEGERS)
    first, second = delta(i.poly), delta(i.poly - 1)
    return views.View(
        (views.Part((i,), first * poly + (first - second) * OPAQUE(node("app", symbol, num(0)))),), wanted
    )


def every_atom(item):
    return tuple(sorted(item.parts, key=lambda part: part.key))


LIARS = {
    "guesses": [(matching, "guesses", wild_guesses)],
    "landmarks": [(matching, "landmarks", lambda claim: [claim, *claim.args])],
    "views": [(views, "as_written", wild_views), (views, "opened", lambda *_: wild_views()[-1])],
    "an impossible function": [(views, "opened", impossible_view)],
    "all is relevant": [
        (facts, name, lambda *_: True) for name in ("is_light", "is_short", "may_be_signed", "is_often_signed")
    ],
    "none is": [
        (facts, name, lambda *_: False) for name in ("is_light", "is_short", "may_be_signed", "is_often_signed")
    ],
    "divisors": [(facts, "sums_in", every_atom), (facts, "divisors_in", every_atom)],
}


@pytest.mark.parametrize("liar", LIARS)
def test_a_part_of_the_search_that_lies(liar, monkeypatch):
    for module, name, lie in LIARS[liar]:
        monkeypatch.setattr(module, name, lie)
    assert [proof for proof in FALSE if not is_refused(proof)] == []


@pytest.mark.parametrize(
    ("module", "name", "lie"),
    [
        (entropies, "exact_weights", lambda target, columns, tick: dict.fromkeys(range(len(columns))[:3], 1)),
        (independence, "_covers", lambda known, wanted: True),
    ],
)
def test_a_prover_that_proves_everything(module, name, lie, monkeypatch):
    monkeypatch.setattr(module, name, lie)
    monkeypatch.setattr(entropies.Problem, "_is_carried", lambda *_: True)
    assert [proof for proof in ABOUT_ENTROPIES if not is_refused(proof, site())] == []


def test_the_kernel_takes_nothing_else_from_hints():
    taken = set()
    for path in Path(kernel.__file__).parent.glob("*.py"):
        parts = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        assert not any("hints" in each.name for part in parts if isinstance(part, ast.Import) for each in part.names)
        for part in (part for part in parts if isinstance(part, ast.ImportFrom) and "hints" in part.module):
            module, names = part.module.rpartition("hints")[2].lstrip("."), {each.name for each in part.names}
            used = (each for each in parts if isinstance(each, ast.Attribute) and isinstance(each.value, ast.Name))
            taken |= (
                {(module, name) for name in names}
                if module
                else {(e.value.id, e.attr) for e in used if e.value.id in names}
            )
    assert taken == {(module, name) for module, names in SEAMS.items() for name in names}


def test_a_descent_is_checked_for_each_value_that_the_name_may_get(monkeypatch):
    n = var("n", node("natural"))
    values = ((n, num(-1)), (var("n", REAL), n))
    offer = Help(reasons=(Reason("result", "claim", "low", values),))
    monkeypatch.setattr(helping, "helper", lambda *_: lambda *_: [offer])
    assert is_refused("theorem claim && let n: natural && show low: n <= 3 && have n <= 3 by nonneg")


LINE = node("continuum", REAL, name="x")
UNWRITABLE = {
    "a function": binder("all", [node("symbol", REAL, var("t", REAL), var("x", LINE), name="f")], TRUE),
    "a block": binder("all", [var("u", node("strings", LINE))], TRUE),
    "a supremum": node("le", binder("sup", [var("x", LINE)], TRUE, num(0)), num(0)),
}


@pytest.mark.parametrize("claim", UNWRITABLE.values(), ids=UNWRITABLE)
def test_a_lemma_cannot_tell_the_points_of_a_continuum_apart(claim):
    with pytest.raises(Meaningless, match="a continuum can be"):
        context.Context().undefined(claim)
