"""Live proofs: the page's values are Python's, and the controls do what they say."""

import pytest

from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.html import stylesheet
from scripts.pages.live import panels
from scripts.pages.paths import THEME
from tests.browser.conftest import THEMES
from tests.browser.live_values import compare
from tests.live.evaluator import panels_of

# Between them these use every kind of input and of node. No checker sees them, so the reasons do not matter.
SAMPLES = """
```proof
theorem divergence
let p, q: pmf
assume support: p << q
show sign: 0 <= D(p || q) < inf
show equality: D(p || q) = 0 iff p = q
proof sign
-D(p || q) * ln(2)
= sum[x: p(x) > 0] p(x) * ln(q(x)/p(x)) by definition, support
<= sum[x: p(x) > 0] p(x) * (q(x)/p(x) - 1) by algebra
<= 0 by algebra
fix x
suppose p(x) > 0
have ln(q(x)/p(x)) <= q(x)/p(x) - 1 by algebra

theorem processing
let X, Y, Z: random
assume X -> Y -> Z
show I(X; Z) <= I(X; Y)
I(X; Z)
= I(X; Y) + I(X; Z | Y) - I(X; Y | Z) by algebra
= I(X; Y) - I(X; Y | Z) by algebra
<= H(X) - E[log(1/P(X | Y))] by algebra
have if P(y) > 0 then H(X | Y = y) <= log(size(x)) by algebra
have P(X != Y) >= 0 or X is a function of Y by algebra

theorem sequences
let X[i]: random
let n: positive integer
let a[i]: positive
show H(X[1..n]) <= sum[i = 1..n] H(X[i])
fix k in natural
have H(X[1..k + 1]) = H(X[1..k]) + H(X[k + 1] | X[1..k]) by algebra
have (prod[i = 1..n] a[i])^(1/n) <= sum[i = 1..n] a[i]/n by algebra
have floor(a[1]) + binom(n + 1, 2) <= ceil(a[1]) + factorial(n + 1) + max(exp(1), abs(sqrt(pi))) by algebra

theorem convex
let f(t in real): real
let Z: random real
assume for all s, t in real: f((s + t)/2) <= (f(s) + f(t))/2
show f(E[Z]) <= E[f(Z)]
separately
let t: positive
let p(x), W(y | x): pmf
define g(u in positive) := u - 1 - ln(u)
show g(t) >= 0
have g'(t) = 1 - 1/t by algebra
obtain c in real with g(t) = g'(c) * (t - 1) by algebra
have c > 0 by algebra
obtain x0 with for all x: p(x) <= p(x0) by extremum
have H(W(y | x0)) <= H(sum[x] p(x) * W(y | x), (1/size(y)) * [y = y]) + H((1/2, 1/2)) by algebra
```
"""
RESULTS = {result.slug: result for result in Library({}).read(SAMPLES)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The sample results' panels, as pages to open from a folder."""
    folder = tmp_path_factory.mktemp("live")
    (folder / "assets/live").mkdir(parents=True)
    for url, text in panels.files().items():
        (folder / url).write_text(text, encoding="utf-8")
    style = stylesheet() + (THEME / "css/base.css").read_text(encoding="utf-8").rpartition("swap; }")[2]
    for slug, result in RESULTS.items():
        body = panels_of(result) + panels.assets("", "panels")
        page = f'<!doctype html><html lang="en"><meta charset="utf-8"><style>{style}</style><body>{body}'
        (folder / f"{slug}.html").write_text(page, encoding="utf-8")
    return folder.as_uri() + "/"


@pytest.mark.parametrize("slug", RESULTS)
def test_values_are_pythons_on_the_samples(visit, folder, slug):
    assert compare(visit(f"{slug}.html", root=folder), RESULTS[slug]) > 10


def test_presets_reach_equality_a_zero_and_a_failing_step(visit, folder):
    page = visit("divergence.html", root=folder)
    inequality = page.locator(".live-row", has_text="(2)")
    assert "slack" in inequality.inner_text()
    page.get_by_role("button", name="Equality").click()
    assert "tight" in inequality.inner_text() and not page.locator(".live-wrong").count()
    page.get_by_role("button", name="A zero").click()
    assert "0" in page.locator(".live-mass").all_inner_texts()
    page.get_by_role("button", name="Break (H1)").click()
    assert page.locator(".live-wrong .live-tag").all_inner_texts()[:3] == ["(H1)", "(a)", "(1)"]


def test_editing_changes_every_line_and_the_address(visit, folder):
    page = visit("divergence.html?size-x=2&p.1=1&p.2=0&q.1=1&q.2=1", root=folder)
    assert "0 ≤ 1 < ∞" in page.locator(".live-row").nth(1).inner_text()
    page.get_by_role("textbox", name="Weight of q at x = 2").fill("3")
    assert "0 ≤ 2 < ∞" in page.locator(".live-row").nth(1).inner_text()
    page.wait_for_url("**q.2=3**")
    page.reload()
    assert "0 ≤ 2 < ∞" in page.locator(".live-row").nth(1).inner_text()


def everything_shown(page):
    return page.evaluate("""() => [...document.querySelectorAll("section.live")].map((panel) => [
        ...[...panel.querySelectorAll("[type=text]")].map((box) => `${box.dataset.key}=${box.value}`),
        ...[...panel.querySelectorAll(".live-value, .live-status")].map((view) => view.textContent)])""")


def test_an_address_reopens_at_its_panel_with_the_numbers_shown(visit):
    page = visit("data-processing/data-processing.html")
    for place, panel in enumerate(page.locator("section.live").all()):
        panel.evaluate("panel => (panel.querySelector('details').open = true)")
        panel.locator(".live-choices button").nth(1).click()
        for button in panel.get_by_role("button", name="Raise Letters").all():
            button.click()
        page.wait_for_function("place => !live.panels[place].address.waiting", arg=place)
    again = visit(page.url[page.url.index("data-processing/") :])
    assert everything_shown(again) == everything_shown(page)
    assert 0 <= again.locator("section.live").last.bounding_box()["y"] < 200


def test_after_back_the_boxes_are_those_of_the_address(visit, folder):
    page = visit("divergence.html", root=folder)
    box = page.get_by_role("textbox", name="Weight of q at x = 2")
    box.fill("7")
    box.fill("8")
    before = everything_shown(page)
    page.locator(".live-tag a").first.click()
    box.fill("9")
    box.fill("10")
    page.go_back()
    page.wait_for_function("() => live.panels[0].state.get('q.2') === '8' && !live.panels[0].address.timer")
    assert "q.2=8" in page.url and everything_shown(page) == before
    page.reload()
    assert everything_shown(page) == before


def test_a_number_too_large_to_sum_to_is_refused_quickly(visit, folder):
    page = visit("sequences.html?n=1000000000", root=folder)
    assert "too large to evaluate" in page.locator(".live-lines").inner_text()


def test_a_result_page_has_its_panel_only_with_scripts(visit):
    assert visit("entropy/gibbs.html").locator("section.live").first.is_visible()
    page = visit("entropy/gibbs.html", java_script_enabled=False)
    assert not page.locator("section.live").first.is_visible() and page.locator("#step-1").is_visible()


def test_a_panel_with_failures_is_accessible_on_a_phone(visit, axe):
    page = visit("data-processing/data-processing.html", width=375)
    page.get_by_role("button", name="Break").first.click()
    assert page.locator(".live-wrong").count() and not axe(page, THEMES)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
