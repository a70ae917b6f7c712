"""The shared definitions of the chapter on networks agree with the plain code on small cases."""

from fractions import Fraction
from itertools import product

import pytest

from reference_impl import textbook
from reference_impl.textbook.broadcast import broadcast_errors, layer_rates
from reference_impl.textbook.multiple_access import corners, pair_code_error, pentagon
from tests.proofs.inline import evaluated, has_value
from tests.proofs.instances import holds_at

BITS = (0, 1)
BLOCKS = list(product(BITS, repeat=2))


def coin(chance):
    return [1 - chance, chance]


def drawn(letter, chance):
    """The mass of a bit that is 1 with this chance, in the notation."""
    return f"cases({letter} = 1; {chance}; 1 - ({chance}))"


MAC = [[coin(Fraction(1 + 4 * a + 2 * b, 8)) for b in BITS] for a in BITS]
SENDERS = f"let x1, x2, y, q: index in 0..1 && define W(y | x1, x2) := {drawn('y', '(1 + 4 * x1 + 2 * x2)/8')}"
NEAR, FAR = textbook.z_channel(Fraction(1, 4)), textbook.z_channel(Fraction(1, 2))
RECEIVERS = (
    f"let x, y, z, u: index in 0..1 && define W1(y | x) := {drawn('y', '3 * x/4')}"
    f" && define W2(z | x) := {drawn('z', 'x/2')}"
)


def test_the_three_informations_given_a_time_sharing_variable():
    laws = (
        f"{SENDERS} && define t(q) := {drawn('q', '1/3')} && define p1(x1 | q) := {drawn('x1', '(1 + q)/4')}"
        f" && define p2(x2 | q) := {drawn('x2', '(1 + 3 * q)/5')}"
    )
    values = pentagon(MAC, coin(1 / 3), [coin(1 / 4), coin(1 / 2)], [coin(1 / 5), coin(4 / 5)])
    for name, value in zip(("mac_first", "mac_second", "mac_both"), values, strict=True):
        assert has_value(laws, f"{name}(W, t, p1, p2)", value)


def test_a_pentagon_ends_at_its_corners():
    laws = f"{SENDERS} && define p1(x1) := 1/2 && define p2(x2) := 1/2"
    for r1, r2 in corners(*pentagon(MAC, [1], [coin(0.5)], [coin(0.5)])):
        assert has_value(laws, f"[mac_pentagon(W, p1, p2, {r1 - 1e-4:.6f}, {r2 - 1e-4:.6f})]", 1)
        assert has_value(laws, f"[mac_pentagon(W, p1, p2, {r1 - 1e-4:.6f}, {r2 + 1e-3:.6f})]", 0)


def test_the_error_of_a_code_for_two_senders():
    code = (
        f"{SENDERS} && define f1(j in 1..2) := block[i = 1..2] (j - 1) && define f2(k in 1..2) := word(0, k - 1)"
        " && define g1(v in (0..1)^2) := 1 + v[1] && define g2(v in (0..1)^2) := 1 + v[2]"
    )
    error = pair_code_error(MAC, [(0, 0), (1, 1)], [(0, 0), (0, 1)], {v: v for v in BLOCKS})
    assert has_value(code, "mac_error(W, 2, 2, 2, f1, f2, g1, g2)", error)


def test_a_code_for_two_senders_exists_just_down_to_the_least_error():
    decoders = [{(0,): first, (1,): second} for first, second in product([(0, 0), (1, 0)], repeat=2)]
    least = min(pair_code_error(MAC, [(0,), (1,)], [(b,)], g) for b in BITS for g in decoders)
    assert not evaluated(SENDERS, f"mac_code(W, 1, 2, 1, {least + 0.001:.6f})").counterexample
    assert evaluated(SENDERS, f"mac_code(W, 1, 2, 1, {least - 0.001:.6f})").counterexample


def test_the_two_layers():
    laws = f"{RECEIVERS} && define t(u) := {drawn('u', '1/3')} && define p(x | u) := {drawn('x', '(1 + 3 * u)/5')}"
    fine, coarse = layer_rates(NEAR, FAR, coin(1 / 3), [coin(1 / 5), coin(4 / 5)])
    assert has_value(laws, "fine_layer(W1, t, p)", fine)
    assert has_value(laws, "coarse_layer(W2, t, p)", coarse)


def test_the_error_of_a_broadcast_code():
    code = (
        f"{RECEIVERS} && define f(j in 1..2, k in 1..2) := word(j - 1, k - 1)"
        " && define g1(v in (0..1)^2) := 1 + v[1] && define g2(w in (0..1)^2) := 1 + w[2]"
    )
    words = [[(j, k) for k in BITS] for j in BITS]
    errors = broadcast_errors(NEAR, FAR, words, {v: v[0] for v in BLOCKS}, {w: w[1] for w in BLOCKS})
    assert has_value(code, "broadcast_error(W1, W2, 2, 2, 2, f, g1, g2)", sum(errors))


def test_a_broadcast_code_exists_just_down_to_the_least_error():
    least = sum(broadcast_errors(NEAR, FAR, [[(0,), (1,)]], {(0,): 0, (1,): 0}, {(0,): 0, (1,): 1}))
    assert not evaluated(RECEIVERS, f"broadcast_code(W1, W2, 1, 1, 2, {least + 0.001:.6f})").counterexample
    assert evaluated(RECEIVERS, f"broadcast_code(W1, W2, 1, 1, 2, {least - 0.001:.6f})").counterexample


@pytest.mark.parametrize(
    ("setting", "claim", "least"),
    [
        (
            SENDERS,
            "mac_achievable(W, {}, {})",
            pair_code_error(MAC, [(0,), (1,)], [(0,)], {(b,): (b, 0) for b in BITS}),
        ),
        (
            RECEIVERS,
            "broadcast_achievable(W1, W2, {}, {})",
            sum(broadcast_errors(NEAR, FAR, [[(0,)], [(1,)]], {(b,): b for b in BITS}, {(b,): 0 for b in BITS})),
        ),
    ],
    ids=["two senders", "two receivers"],
)
def test_achievable_rates_ask_for_a_code_whose_rates_and_error_are_within_eta(setting, claim, least):
    def is_met(r1, r2, eta, m=1):
        steps = {"all eta": eta, "large m": m, "exists N1": 2, "exists N2": 1}
        return holds_at(setting, claim.format(r1, r2), steps)

    eta, little = Fraction(least), Fraction(1, 100)
    assert is_met(1 + eta, eta, eta + little)
    assert not is_met(1 + eta + 2 * little, 0, eta + little) and not is_met(0, eta + 2 * little, eta + little)
    assert not is_met(0, 0, eta - little)
    assert is_met("3/2", 0, 1, m=2) and not is_met("8/5", 0, 1, m=2)


@pytest.mark.parametrize(("first", "second", "outside"), [(0, 0, 0), (0.001, 0, 0), (0, 0.001, 0), (0, 0, 0.001)])
def test_the_hull_reaches_to_within_epsilon_of_a_mean_of_corners(first, second, outside):
    ends = [corners(*pentagon(MAC, [1], [coin((1 + q) / 4)], [coin((1 + 3 * q) / 5)]))[q] for q in BITS]
    steps = {
        "all epsilon": "1/10",
        "exists k": 2,
        "exists t": ("j in 1..2", "j/3"),
        "exists p1": ("x1 in 0..1, j in 1..2", drawn("x1", "j/4")),
        "exists p2": ("x2 in 0..1, j in 1..2", drawn("x2", "(3 * j - 2)/5")),
    }
    for name, (a, b) in zip(("r1", "r2"), zip(*ends, strict=True), strict=True):
        steps[f"exists {name}"] = ("j in 1..2", f"cases(j = 1; {a:.9f}; {b + outside:.9f}) - 1/10^5")
    r1, r2 = (a / 3 + 2 * b / 3 + 0.1 - 1e-4 for a, b in zip(*ends, strict=True))
    claim = f"mac_hull(W, {r1 + first:.9f}, {r2 + second:.9f})"
    assert holds_at(SENDERS, claim, steps) == (not (first or second or outside))


def test_a_codebook_costs_each_word_once_and_each_rival_of_it():
    setting = "let x, x': index in 0..2 && define s(x) := x && define r(x, x') := 1 + 2 * x + x'"
    book = [0, 1, 2]
    cost = sum(a + sum(1 + 2 * a + b for b in book if b != a) for a in book) / 3
    assert has_value(f"{setting} && define f(m in 1..3) := m - 1", "codebook_cost(s, r, 3, f)", cost)
