"""Reading a proof: previews of what it cites, links to steps, and formulas wider than a phone."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import DEVICES, PHONE, presser

CLAUSE_IN_VIEW = """() => {
  const [row, body] = [".cited", ".statement"].map((s) => preview.querySelector(s).getBoundingClientRect());
  return row.top >= Math.max(body.top - 1, 0) && row.bottom <= Math.min(body.bottom + 1, innerHeight);
}"""
# Each formula that reaches past a box that clips it, and whether that box is shaded and can be scrolled.
CUT_OFF = """() => [...document.querySelectorAll("#content math")].flatMap((math) => {
  if (!math.checkVisibility()) return [];
  let box = math.parentElement;
  while (box !== document.body && getComputedStyle(box).overflowX === "visible") box = box.parentElement;
  if (math.getBoundingClientRect().right < box.getBoundingClientRect().right + 2) return [];
  return [getComputedStyle(box).boxShadow !== "none" && box.tabIndex === 0];
})"""


def test_a_cited_statement_shows_on_hover_and_on_focus(visit):
    page = visit("entropy/gibbs.html")
    link, card = page.locator(".proof-reason a[data-result=log-inequality]").first, page.locator(".preview")
    link.hover()
    expect(card).to_contain_text(link.inner_text().split(" (")[0].removeprefix("the "), ignore_case=True)
    assert card.locator("math").count()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    page.mouse.move(0, 0)
    link.focus()
    expect(card).to_be_visible()


def test_a_tap_previews_and_a_second_follows_the_link(visit, axe):
    page = visit("entropy/gibbs.html", **PHONE)
    link, card = page.locator(".proof-reason a[data-result=log-inequality]").first, page.locator(".preview")
    for away in (".preview button", ".masthead .theme-button"):
        link.tap()
        expect(card).to_be_in_viewport(ratio=1)
        page.tap(away)
        expect(card).to_be_hidden()
    link.tap()
    expect(card.get_by_role("link", name="Open the page")).to_have_attribute("href", re.compile("log-inequality"))
    assert not axe(page)
    link.tap()
    page.wait_for_url("**/log-inequality.html*")


@DEVICES
def test_the_cited_clause_is_in_view_in_its_preview(visit, device):
    page = visit("entropy/gibbs.html", **device)
    page.set_viewport_size({"width": page.viewport_size["width"], "height": 560})
    link = page.locator(".proof-reason a[data-result]").first
    link.evaluate("(a) => { a.dataset.result = 'fano'; a.href = '../data-processing/fano.html#clause-weak'; }")
    link.tap() if device else link.hover()
    expect(page.locator(".preview .cited")).to_be_visible()
    assert page.evaluate(CLAUSE_IN_VIEW)
    assert page.locator(".preview .statement").evaluate("(body) => body.scrollTop") > 0


def test_a_formula_that_scrolls_shows_it(visit):
    page = visit("continuous/gaussian-maximum-entropy.html", **PHONE)
    page.set_viewport_size({"width": 280, "height": 900})  # so that some formula must scroll
    page.wait_for_function(f"() => {{ const cut = ({CUT_OFF})(); return cut.length && cut.every(Boolean); }}")
    page.set_viewport_size({"width": 390, "height": 900})
    page.wait_for_function(f"() => ({CUT_OFF})().every(Boolean)")


@DEVICES
def test_a_link_to_a_step_opens_no_tooltip(visit, device):
    page = visit("entropy/gibbs.html#step-2", cold=True, **device)
    tips = "(marks) => marks.filter((mark) => getComputedStyle(mark, '::after').content !== 'none').length"
    expect(page.locator("#step-2")).to_be_in_viewport()
    assert page.locator(".proof-mark").evaluate_all(tips) == 0
    presser(page, device)("#step-2 + .proof-mark")
    assert page.locator(".proof-mark").evaluate_all(tips) == 1
