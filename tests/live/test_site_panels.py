"""Every panel of the built site tells the truth at its presets and near them. No page is loaded."""

import pytest

from tests.live.evaluator import models_in, run, shown


@pytest.fixture(scope="module")
def panels(site):
    """By slug and place on the page, each model and its presets' states."""
    return {
        f"{page.stem} {place}": (model, [preset["state"] for preset in model["presets"]])
        for page in sorted(site.glob("*/*.html"))  # which leaves out the translations
        for place, model in enumerate(models_in(page.read_text(encoding="utf-8")))
    }


def test_every_preset_gets_a_verdict(panels):
    assert len(panels) > 100
    for name, results in run("show", panels).items():
        for preset, result in zip(panels[name][0]["presets"], results, strict=True):
            where = f"{name}, {preset['label']}: {result['status']}"
            assert result["fails"] == (preset["kind"] == "broken"), where
            assert result["fails"] or not result["close"], where
            assert not any("too large" in line for line in result["lines"]), where


def test_no_nudge_of_a_preset_makes_a_line_fail_while_the_hypotheses_hold(panels, pytestconfig):
    """A long run nudges by every power of ten from 1e-3 to 1e-12, and a quick one by three of them."""
    is_long = pytestconfig.getoption("hypothesis_profile") == "long"
    found = run("sweep" if is_long else "quickSweep", panels)
    assert not {name: each["failures"][0] for name, each in found.items() if each["failures"]}
    assert sum(each["met"] for each in found.values()) > (3000 if is_long else 900)


def test_an_error_of_one_part_in_a_billion_shows_red_in_every_equation(panels):
    found = run("plant", panels)
    assert not {name: each for name, each in found.items() if sorted(each["red"]) != each["planted"]}
    assert sum(len(each["planted"]) for each in found.values()) > 300


def test_no_typical_preset_has_an_alphabet_of_one_letter(panels):
    for name, (model, (state, *_)) in panels.items():
        sizes = [state[field["key"]] for field in model["fields"] if field["kind"] == "size"]
        assert "1" not in sizes or model["presets"][0]["label"] != "Typical", name


def listed(key, weights):
    return {f"{key}.{k}": text for k, text in enumerate(weights.split(), 1)} | {"size-x": str(len(weights.split()))}


@pytest.mark.parametrize(
    ("slug", "typed", "says"),
    [
        ("gibbs", listed("p", "2/3 1/3") | listed("q", "0.667 0.333"), "3.61e-7"),
        ("gibbs", listed("p", "0.1 0.2 0.7") | listed("q", "1/10 2/10 7/10"), "tight"),
        ("entropy-maximum", listed("p", "0.3333 0.3333 0.3334"), "slack 1.44e-8"),
        ("entropy-maximum", listed("p", "0.3333 0.3333 0.3333"), "tight"),
        ("softmax-gradient", {"z.1": "20"}, "✓ holds"),
        ("softmax-gradient", {"z.1": "800"}, ""),
    ],
)
def test_a_true_proof_does_not_fail_where_terms_cancel(panels, slug, typed, says):
    model, (typical, *_) = panels[f"{slug} 0"]
    result = shown(model, typical | typed)
    assert not result["fails"] and says in " ".join(result["lines"])


def test_a_slope_that_the_proof_only_shows_to_exist_is_found(panels):
    model, (typical, *_) = panels["jensen 0"]
    lines = shown(model, typical)["lines"]
    assert any("slack" in line for row, line in zip(model["rows"], lines, strict=True) if row["sought"] is not None)


@pytest.mark.parametrize("n", ["1000", "1e30"])
def test_no_panel_freezes_on_a_large_n(panels, n):
    large = {name: (model, [states[0] | {"n": n}]) for name, (model, states) in panels.items() if "n" in states[0]}
    results = {name: result for name, (result,) in run("show", large).items()}
    assert len(results) > 10
    for name, result in results.items():
        assert result["steps_taken"] < 1e6, name
        assert "The proof fails" not in result["status"] or result["broken"], name


def test_no_line_fails_when_what_the_hypotheses_leave_free_is_edited(panels):
    """A hypothesis that is not kept, such as a bound on a rate, may break. While none does, the proof must stand."""
    edits = [{"seed": 7}, {"seed": 5, "n": "4"}, {"seed": 0, "n": "1000"}]
    edited = {name: (model, edits if "n" in states[0] else edits[:1]) for name, (model, states) in panels.items()}
    found = {name: results for name, results in run("edit", edited).items() if results}
    assert sum(results[0]["opensKept"] and results[0].get("fails") is False for results in found.values()) > 40
    for name, results in found.items():
        for result in results:
            assert result.get("broken") or not result.get("fails"), f"{name}: {result['status']}"
            assert result["steps_taken"] < 1e6, name
