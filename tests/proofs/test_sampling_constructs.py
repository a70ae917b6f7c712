"""The sampler on blocks, words, subsets, bound functions, suprema and limits."""

import numpy as np
import pytest

from reference_impl.proofs.library import Library
from reference_impl.proofs.sampling import ENOUGH, sample, witness
from reference_impl.proofs.sampling.evaluate import truth
from reference_impl.proofs.sampling.maps import Maps
from reference_impl.proofs.sampling.numerics import Floats
from reference_impl.proofs.sampling.world import World
from reference_impl.proofs.tree import REAL, var
from tests.proofs.inline import fenced

CODE = (
    "let r: integer && let c(x): in words(0..r-1) && assume r >= 2 && assume for all x, x': "
    "if len(c(x)) <= len(c(x')) and (for all i in 1..len(c(x)): c[i](x) = c[i](x')) then x = x' && "
)
BLOCKS = "let p: pmf && let n: positive integer && define mass(u in x^n) := prod[i = 1..n] p(u[i]) && "
WORDS = "let v, w: in words(d) && "
SOURCE = BLOCKS + "let M: positive integer && "
LEAST = "min[f(u in x^n) in 1..M, g(m in 1..M) in x^n] sum[u in x^n] mass(u) * [g(f(u)) != u]"

# (a claim with a gap, what makes it false, what makes it true)
CASES = {
    "prefix codes": (CODE + "show sum[x] r^(-len(c(x))) {} 1", "<", "<="),
    "prefix codes with room to spare": (CODE + "show sum[x] r^(-len(c(x))) {} 1", "=", "<="),
    "a sum over blocks": (BLOCKS + "show sum[u in x^n] mass(u) = {}", "1/n", "1"),
    "the empty block": ("let n: {} && show size(x^n) >= size(x)", "natural", "positive integer"),
    "the empty word": (WORDS + "assume len(w) >= {} && show w[1] = w[1]", "0", "1"),
    "a block is a word": (
        WORDS + "show block[i = 1..len(w)] w[{}] = w",
        "len(w) + 1 - i",
        "i",
    ),
    "joining": (
        WORDS + "define join := block[i = 1..len(v) + len(w)] cases(i <= len(v); v[i]; w[i - len(v)]) && "
        "show for all i in 1..len(w): entry(join, {}) = w[i]",
        "i",
        "len(v) + i",
    ),
    "words in two alphabets": ("show exists u in (0..2)^2: u = word(0, 1) and u != word({})", None, "1, 0"),
    "maps of blocks": ("let n: natural && show size((0..1)^((0..1)^n)) = 2^({})", "2 * n", "2^n"),
    "a pmf on blocks": ("let n: natural && let q(u in x^n): pmf && show H(q) <= {} * log(size(x))", "1", "n"),
    "a random block": ("let n: natural && let U: random in x^n && show H(U) <= {} * log(size(x))", "1", "n"),
    "a run as a block": (
        "let n: positive integer && let X[i]: random && let f(u in x^n): in 0..1 && show H(f(X[1..n])) <= H(X[1..{}])",
        "n - 1",
        "n",
    ),
    "subsets": ("let A(x): subset && show size(A) {} size(x)", "<", "<="),
    "a set of pmfs": (
        "let p, q: pmf && let S(v in real^x): subset && assume p in S && assume {} && show q in S",
        "1 = 1",
        "p = q",
    ),
    "all functions": ("show for all f(x) in y: sum[x, y] [f(x) = y] = size({})", "y", "x"),
    "some function": (
        "let M: positive integer && assume size(x) <= M + {} && "
        "show exists f(x) in 1..M: for all x, x': if f(x) = f(x') then x = x'",
        "1",
        "0",
    ),
    "a bound function is not the free one": (
        "let p: pmf && show H(p) > 0 or for all p in pmf: H(p) <= {}",
        "0",
        "log(size(x))",
    ),
    "a bound sequence is not the free one": (
        "let a(i in integer): in 0..1 && "
        "show (exists i in integer: a(i) = 1) or for all a(i in integer) in 0..1: for all i in integer: a(i) <= {}",
        "0",
        "1",
    ),
    "a supremum is at least the best tried": ("let q: pmf && show sup[p in pmf] H(p) <= {}", "H(q)", "log(size(x))"),
    "a supremum is at least the input's own": ("let q: pmf && show sup[p in pmf] (-D(q || p)) {} 0", "<", ">="),
    "the value of a supremum": ("let q: pmf && show sup[p in pmf] H(p) = log(size(x)) - {}", "1", "0"),
    "a supremum in a hypothesis": (
        "let q: pmf && let R: real && assume R < sup[p in pmf] H(p) && show R < {}",
        "H(q)",
        "log(size(x))",
    ),
    "a maximum of nothing": ("let n: {} && show max[i = 1..n] i = n", "natural", "positive integer"),
    "the best code": (SOURCE + "assume M >= size(x)^n - {} && show " + LEAST + " = 0", "1", "0"),
    "a rate": (
        "let n: positive integer && let R: positive && show sum[m = 1..ceil(2^(n * R))] 1 {} 2^(n * R)",
        "<=",
        ">=",
    ),
    "limits of sequences": (
        "let a[i]: real && let L: real && assume lim[n] a[n] = L && show lim[n] 2 * a[n] = {}",
        "L",
        "2 * L",
    ),
}

# True, but the few points that can be tried would suggest otherwise.
NEVER_REFUTED = [
    "show sup[t in positive] (-t) = 0",
    "show inf[n in positive integer] 1/n <= 0",
    "let t: positive && show t * sup[s in real: s < 100] s >= 99 * t",
    "let t: positive && show -t * sup[s in real: s < 100] s <= -99 * t",
    "let t: real && show [sup[s in real: s < 100] s > 50] = 1 + 0 * t",
    "let t: real && show sum[i = 1..floor(sup[s in real: s < 10] s)] t = 10 * t",
    "let t: real && show ln(sup[s in real: s < 100] (s - 50)) > 0 * t",
    "let t: real && show sup[s in real: s = 1/7] s > 0 * t",
    "let t: real && assume sup[s in real: s < 100] s < 50 && show t = 0",
    "let t: real && show for all large n: n > 10^12 + t",
    "let t: real && show lim[n] t/log(n + 1) = 0",
    "let t: real && assume for all large n: n < 10^12 && show t = 0",
    "let n: natural && show exists w in words(0..1): len(w) = n + 5",
    "let n: natural && assume for all w in words(0..1): len(w) < 9 && show n = 0",
    "let n: natural && show sum[u in (0..3)^(n + 3)] 1 = 4^(n + 3)",
    "let n: natural && show exists u in (0..9)^(n + 4): for all i in 1..n + 4: u[i] = 7",
    "let q: pmf && show exists p in pmf: for all x: 2 * p(x) = q(x) + 1/size(x)",
    "let q: pmf && show exists f(x, i in 1..9) in 1..9: for all x, i in 1..9: f(x, i) = 10 - i",
]

# False, and no input may count for them.
NO_EVIDENCE = [
    "let t: real && show sup[s in natural] (s + t) exists",
    "let t: positive && show for all large n: n < 10 + t",
    "let t: positive && show lim[n] (t + 1/n) = t + 1/7",
    "let t: positive && show lim[s -> 0] (t + s) = 0",
    "let t: positive && show for all large n: sum[i = 1..n] 1 < 10 + t",
]


def sequent(lines):
    return (
        Library({})
        .read(fenced("theorem example && let x: index in x && let y: index in y && " + lines))[0]
        .shows[-1]
        .sequent
    )


@pytest.mark.parametrize(("template", "false", "true"), CASES.values(), ids=CASES)
def test_the_false_one_is_refuted_and_the_true_one_holds_on_enough_inputs(template, false, true):
    assert false is None or sample(sequent(template.replace("{}", false))).counterexample
    found = sample(sequent(template.replace("{}", true)), precise=True)
    assert not found.counterexample
    assert found.accepted >= ENOUGH, found.method


@pytest.mark.parametrize("lines", NEVER_REFUTED)
def test_what_was_not_tried_gives_no_counter_example(lines):
    assert not sample(sequent(lines)).counterexample


@pytest.mark.parametrize("lines", NO_EVIDENCE)
def test_a_few_small_cases_are_no_evidence_of_a_bound_or_a_limit(lines):
    assert sample(sequent(lines)).accepted == 0


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("let w: in words(0..1) && show w != word(1, 0)", "w = (1, 0)"),
        ("let n: natural && show for all u in (0..1)^2: u[1] + u[2] < 2 + n", "at u = (1, 1)"),
        ("let A(i in 1..2): subset && show 1 in A or not 2 in A", "A = {2}"),
        ("let f: in (0..1)^(0..1) && show f[0] <= f[1]", "f = {0 -> 1, 1 -> 0}"),
        ("let t: positive && show sup[s in real: s < 7] s <= t", "the left side is at least"),
    ],
)
def test_a_counter_example_is_readable(lines, words):
    assert words in sample(sequent(lines)).counterexample


def test_the_last_entry_of_a_map_with_gaps_is_found():
    maps = Maps(Floats())
    value, found = maps.at(np.array([maps.mapping([9, 2], [7, 5])]), np.array([9]))
    assert (value.tolist(), found.tolist()) == ([7], [True])


def test_a_prefix_code_is_found_for_several_letters():
    assert "c(1) = (" in witness(sequent(CODE + "assume size(x) >= 3 && show 1 = 1").hypotheses)


@pytest.mark.parametrize("places", [[1, 2, 3], [3, 1, 2], [-1, 0, 1], [7, -2, 3]])
@pytest.mark.parametrize("entries", [[0, 1], [-5, 10**8, 3], [0.5, 2.0, -0.25]])
def test_tabled_maps_hold_their_entries_and_no_others_and_equal_ones_share_a_code(places, entries):
    maps, generator = Maps(Floats()), np.random.default_rng(0)
    values, live = generator.choice(entries, (3, 4, 30)), generator.random((3, 1, 30)) < 0.7
    codes = maps.tabled(np.array(places)[:, None, None], values, live)
    asked = np.arange(-3, 9)
    value, found = maps.at(codes, asked[:, None, None])
    known = {}
    for j, k in np.ndindex(codes.shape):
        table = {place: values[i, j, k] for i, place in enumerate(places) if live[i, 0, k]}
        assert dict(zip(asked[found[:, j, k]], value[found[:, j, k], j, k], strict=True)) == table
        assert known.setdefault(frozenset(table.items()), codes[j, k]) == codes[j, k]
    assert not maps.at(np.array([[-1], [len(maps.tables)]]), asked)[1].any()


@pytest.mark.parametrize(
    "claim",
    [
        "sum[i = 1..3] (i * s + t) > 7",
        "for all i in 1..3: sum[j = 1..ceil(t)] (i + j) > 3",
        "for all w in real: w != 17/3",  # which is tried at the input's own numbers, though it mentions none
    ],
)
@np.errstate(all="ignore")
def test_a_world_that_is_changed_agrees_with_a_new_one(claim):
    claim = sequent(f"let s, t: real && show {claim}").claim
    s, t = var("s", REAL), var("t", REAL)

    def world_with(value):
        world = World(Floats(), 1)
        world.store(s, np.array([1.0]))
        world.store(t, np.array([value]))
        return world

    changed = world_with(0.25)
    before = truth(claim, changed.top)
    changed.store(t, np.array([17 / 3]))
    assert before != truth(claim, changed.top) == truth(claim, world_with(17 / 3).top)


def test_a_fingerprint_follows_from_the_entries_and_not_from_the_code():
    words, maps, others = [(), (0,), (1, 0), (0, 1), (-1, 2, 2)], Maps(Floats()), Maps(Floats())
    prints = maps.fingerprint(np.array([*map(maps.word, words)])).tolist()
    assert prints == others.fingerprint(np.array([*map(others.word, words[::-1])])).tolist()[::-1]
    assert len(set(prints)) == len(words)
