"""Lines and scopes share the sampler's inputs, and what a line gets must not show it."""

import numpy as np
import pytest

from reference_impl.proofs.sampling import ENOUGH, batches, counterexamples, sample
from reference_impl.proofs.sampling.batches import FLOATS, SMALL, Setting, batch, forget_batches, names_in
from reference_impl.proofs.sampling.truth import UNKNOWN
from tests.proofs.inline import fenced, site

RARE = "let a, b, c, d: real && assume a < b < c < d"
INNER = f"{RARE} && let s: real && assume s = a + d"


@pytest.fixture(autouse=True)
def _afresh():
    forget_batches()
    with np.errstate(all="ignore"):
        yield


def sequent(lines):
    (result,) = site().read(fenced(f"theorem example && {lines}"))
    return result.shows[-1].sequent


def drawn(lines, turn=0):
    found = sequent(lines)
    setting = Setting(names_in((*found.hypotheses, found.claim), found.hypotheses), found.hypotheses)
    return batch(setting, SMALL, turn)


@pytest.fixture
def builds(monkeypatch):
    made, built = [], batches._built
    monkeypatch.setattr(batches, "_built", lambda *given: made.append(given) or built(*given))
    return made


def test_the_hypotheses_of_a_scope_are_met_once(builds):
    drawn(f"{RARE} && let t: real && show t + a < t + d")
    before = len(builds)
    assert drawn(f"{RARE} && let p: pmf && show a * H(p) <= d * H(p)").met >= ENOUGH
    assert len(builds) == before > 1


def test_an_inner_scope_needs_no_search_of_its_own(builds):
    outer = drawn(f"{RARE} && show a < d")
    builds.clear()
    assert drawn(f"{INNER} && show s > d").met >= outer.met >= ENOUGH
    assert len(builds) == 2


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize(
    "lines",
    [
        f"{RARE} && show a < d",
        f"{INNER} && let t: real && show s + t > t",
        f"{RARE} && let n: positive integer && let k: in 1..n && assume a * k > b && show k > 1",
        "let X, Y, Z: random && assume H(X) > H(Y) + 1/2 > H(Z) + 3/4 && show H(X) > H(Z)",
    ],
)
def test_each_input_follows_from_its_own_choices(lines, turn):
    found = drawn(lines, turn)
    assert found.met
    for row in np.flatnonzero(found.standing >= UNKNOWN)[:8]:
        alone = found.setting.build(found.plan, found.choices.select(np.array([row])), FLOATS)
        for name, table in found.world.tables.items():
            assert np.allclose(alone.tables[name][..., 0], table[..., row])


def test_a_line_gets_the_same_inputs_whatever_was_sampled_before():
    false = sequent(f"{INNER} && show s > b + c")
    alone = sample(false)
    forget_batches()
    for lines in (f"{RARE} && show a < d", f"{INNER} && let t: real && show s + t > t"):
        sample(sequent(lines))
    assert sample(false) == alone and alone.counterexample


def test_a_hypothesis_about_all_numbers_is_tried_at_those_of_the_claim():
    found = sample(sequent("let t: real && assume for all u in real: u < 7 && show t < 7"))
    assert found.accepted and not found.seems_false and not found.counterexample


def test_inputs_on_which_two_plans_fall_back_are_counted_once(monkeypatch):
    def too_large_unless_few(found, claim):
        if found.plan != batches.FALLBACKS[0]:
            raise counterexamples.TooLarge("too large")
        return truth_on(found, claim)

    truth_on = counterexamples._truth_on
    monkeypatch.setattr(counterexamples, "_truth_on", too_large_unless_few)
    monkeypatch.setattr(counterexamples, "ENOUGH", 1)
    assert sample(sequent("let p: pmf && show H(p) >= 0")).accepted == batches.FALLBACKS[0].rows


def test_nothing_is_drawn_for_a_limit_that_no_input_can_settle(builds):
    found = sample(sequent("let t: positive && show lim[n] (sum[i = 1..n] t)/n = t"))
    assert not builds and "say nothing of a limit" in found.method
