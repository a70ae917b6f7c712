"""The Chinese edition in a browser. Nothing here depends on a sentence that an edit to the English could outdate."""

import re

import pytest
from playwright.sync_api import expect

PAGE = "entropy/gibbs.html"
HAN = re.compile("[\u4e00-\u9fff]")
PHONE = {"width": 390, "has_touch": True}
TOP = "(id) => document.getElementById(id).getBoundingClientRect().top"
SHOWN = "[...document.querySelectorAll('.proof-step .proof-formula math, .display-maths')].length"


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_the_switch_keeps_the_page_the_place_and_what_is_open(visit, site_url, options):
    page = visit(PAGE, cold=True, **options)
    page.locator(".solution > summary").first.click()
    page.evaluate("document.fonts.ready.then(() => document.getElementById('exercise-2').scrollIntoView())")
    before = page.evaluate(TOP, "exercise-2")
    for folder, tag in (("zh/", "zh-Hans"), ("", "en")):
        page.locator(".language").evaluate("(link) => link.click()")  # Playwright's own click would scroll
        page.wait_for_url(re.compile(re.escape(site_url + folder + PAGE)))
        expect(page.locator("html")).to_have_attribute("lang", tag)
        expect(page.locator(".solution").first).to_have_attribute("open", "")
        page.wait_for_function(f"Math.abs(({TOP})('exercise-2') - {before}) < 5")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_side_by_side_pairs_the_paragraphs_and_lasts_to_the_next_page(visit, options):
    page = visit("zh/" + PAGE, **options)
    formulas = page.evaluate(SHOWN)
    assert not page.locator(".original").count()
    page.click(".side-by-side")
    pair = page.locator("#content > p > .pair.wide").first
    chinese, english = (pair.locator(f"> {part}").bounding_box() for part in ("[data-pair]", ".original[lang=en]"))
    if options:
        assert english["y"] >= chinese["y"] + chinese["height"] - 1
    else:
        assert english["x"] >= chinese["x"] + chinese["width"] and abs(english["y"] - chinese["y"]) < 20
    assert page.evaluate(SHOWN) == formulas and page.locator(".proof-reason .original").count()
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    page.reload()
    page.locator(".original").first.wait_for()
    page.click(".side-by-side")
    expect(page.locator(".original:visible")).to_have_count(0)


def test_from_a_folder_previews_panels_and_exercises_speak_chinese(visit, site):
    page = visit("zh/" + PAGE, root=site.as_uri() + "/")
    page.locator(".standing a[data-result]").first.hover()
    expect(page.locator(".preview .proof-statement").first).to_contain_text(HAN)
    expect(page.locator(".live").first).to_contain_text(HAN)
    part = page.locator(".part[data-answer]").first
    part.locator("input").fill(f"{float(part.get_attribute('data-answer')):.4f} 比特")
    part.locator("input").press("Enter")
    expect(part.locator("output")).to_contain_text("✓")
    page.click(".search-button")
    page.fill(".search input", "吉布斯不等式")
    page.locator(f".search a[href*='zh/{PAGE}']").first.wait_for()


def test_a_readers_proof_is_typeset_in_chinese_and_saved_in_english(visit):
    page = visit("zh/guide/workbench.html")
    bench = page.locator(".workbench[data-tool=check]")
    bench.locator(".samples button").first.click()
    expect(bench.locator(".answer .proof-summary")).to_contain_text(HAN, timeout=120_000)
    expect(bench.locator(".answer .proof-reason a[href*='/zh/']").first).to_contain_text(HAN)
    with page.expect_download() as saved:
        bench.locator(".answer .runner-buttons button").nth(2).click()
    assert not HAN.search(saved.value.path().read_text("utf-8"))


def test_a_permanent_link_opens_the_edition_that_gave_it(visit, site_url):
    page = visit("zh/" + PAGE)
    expect(page.locator(".permanent")).to_contain_text("zh/r/gibbs/")
    page.click(".permanent")
    page.wait_for_url(re.compile(re.escape(f"{site_url}zh/{PAGE}?revision=")))
