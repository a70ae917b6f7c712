"""Panels for results about words, blocks, bound functions, suprema and limits."""

import pytest

from reference_impl.proofs.library import Library
from scripts.pages.live import panels
from scripts.pages.live.model import experiments
from scripts.pages.live.presets import Preset
from tests.live.evaluator import models_in, panels_of, run, shown
from tests.proofs.inline import fenced

CODE = (
    "let c(x): in words(0..1) && assume free: for all x, x': "
    "if len(c(x)) <= len(c(x')) and (for all i in 1..len(c(x)): c[i](x) = c[i](x')) then x = x' && "
    "show sum[x] 2^(-len(c(x))) <= 1"
)
PMF = {"size-x": "2", "q.1": "1", "q.2": "3"}
ARGUED = ' by argument "so it is"'


def result_of(lines):
    return Library({}).read(fenced(f"theorem sample && {lines}"))[0]


def judged(lines, state):
    (experiment,) = experiments(result_of(lines))
    typical = next(preset for preset in models_in(panels_of(result_of(lines)))[0]["presets"])
    return shown(panels.model(experiment, [Preset("typical", "", typical["state"])]), typical["state"] | state)


def words(*typed):
    return {"size-x": str(len(typed))} | {f"c.{k}": text for k, text in enumerate(typed, 1)}


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        (words("0", "10", "11"), "1 ≤ 1 ✓ tight"),
        (words("0", "1 0", "1,1,0"), "0.8750 ≤ 1 ✓ slack 0.1250"),
        (words(""), "1 ≤ 1 ✓ tight"),
        (words("0", "1", "01"), "1.2500 ≤ 1 ✗ slack −0.2500"),
    ],
)
def test_the_reader_types_the_codewords(typed, says):
    found = judged(CODE, typed)
    assert found["lines"][-1] == says
    assert bool(found["broken"]) == ("✗" in says)


@pytest.mark.parametrize("typed", ["012", "a", "<b>", "0.5 1"])
def test_what_is_no_word_is_refused(typed):
    assert judged(CODE, words("0", typed))["status"] == "c must be a word in the letters 0, 1."


@pytest.mark.parametrize(
    ("claim", "says"),
    [
        ("H(q) <= sup[p in pmf] H(p)", "0.8113 ≤ at least 0.9999 ✓ holds"),
        ("sup[p in pmf] H(p) <= 2 * H(q)", "at least 0.9999 ≤ 1.6226 ✓ holds where tried"),
        ("sup[p in pmf] H(p) <= H(q)", "at least 0.9999 ≤ 0.8113 ✗ fails"),
        ("sup[t in real: t < 100] t >= 50 + H(q)", "at least 6 ≥ 50.8113 not confirmed where tried"),
        ("max[f(x) in 0..2] sum[x] q(x) * f(x) = 2", "2 = 2 ✓ holds"),
        ("min[x] q(x) = 1/4", "0.2500 = 0.2500 ✓ holds"),
        ("H(q) = 0 or for all q in pmf: H(q) > 0", "✗ fails"),
        ("exists f(x) in 0..1: sum[x] q(x) * f(x) = 3/4", "✓ holds"),
        ("exists f(x) in 0..1: sum[x] q(x) * f(x) = 1/2", "✗ fails"),
        ("sum[u in x^3] prod[i = 1..3] q(u[i]) = 1", "1 = 1 ✓ holds"),
        ("block[i = 1..2] [i > H(q) + 1] != word(0, 0)", "“01” ≠ “00” ✓ holds"),
        ("block[i = 0..1] [i > H(q)] != block[i = 0..1] 0", "{0 ↦ 0, 1 ↦ 1} ≠ {0 ↦ 0, 1 ↦ 0} ✓ holds"),
        ("lim[n] (H(q) + sum[i = 1..n] 1/n^2) = H(q)", "1.3113 → 0.8113 at this n"),
        ("for all large n: sum[i = 1..n] H(q) > 5", "1.6226 > 5 not yet at this n"),
    ],
)
def test_a_line_says_no_more_than_is_known(claim, says):
    state = PMF | {"n": "2"}
    (experiment,) = experiments(result_of(f"let q: pmf && show {claim}"))
    found = shown(panels.model(experiment, [Preset("typical", "", state)]), state)
    assert found["lines"] == [says]
    assert found["fails"] == ("✗" in says)


def test_a_function_that_the_proof_obtains_is_found_and_bookkeeping_is_left_out():
    proof = (
        "let q: pmf && show H(q) >= 0 && "
        f"obtain f(x) in 0..9 with for all x: f(x) = 4 * q(x){ARGUED} && | have 1 = 1{ARGUED} && "
        f"have sum[x] f(x)^2 = 10{ARGUED}"
    )
    (experiment,) = experiments(result_of(proof))
    found = shown(panels.model(experiment, [Preset("typical", "", PMF)]), PMF)
    assert found["lines"][1:] == ["✓ holds", "10 = 10 ✓ holds"]


def test_the_presets_of_a_code_break_only_what_they_say():
    (model,) = models_in(panels_of(result_of(CODE)))
    found = run("show", {"": (model, [preset["state"] for preset in model["presets"]])})[""]
    assert {preset["kind"]: each["fails"] for preset, each in zip(model["presets"], found, strict=True)} == {
        "typical": False,
        "tight": False,
        "broken": True,
    }


def test_a_block_that_was_not_typed_has_the_length_that_it_needs():
    (experiment,) = experiments(result_of("let n: natural && let u: in (2..3)^n && show sum[i = 1..n] u[i] >= n"))
    model = panels.model(experiment, [Preset("typical", "", {"n": "1", "u": "2"})])
    assert shown(model, {"n": "3"})["lines"] == ["6 ≥ 3 ✓ slack 3"]
    assert shown(model, {"n": "3", "u": "23"})["status"] == "u must be a block of length 3 in the letters 2, 3."


def test_long_blocks_do_not_freeze_a_panel():
    found = judged("let q: pmf && let n: natural && show sum[u in x^n] prod[i = 1..n] q(u[i]) = 1", {"n": "1000"})
    assert found["lines"] == ["too large to evaluate"]
