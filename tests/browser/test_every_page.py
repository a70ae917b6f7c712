"""What must hold on any page. `visit` also fails a test on a script error or a request to another host."""

import json

import pytest

from tests.browser.conftest import THEMES
from tests.browser.live_values import compare
from tests.proofs import inline

HEADLINES = ["entropy/gibbs.html", "codes/kraft.html", "data-processing/data-processing.html"]
OPEN_ALL = "document.querySelectorAll('details').forEach((box) => (box.open = true))"
# While it loads, a page is laid out and painted a dozen times. Under this veil it is styled and laid out once, when it
# is measured. A map that finds no room zooms out, as does any map that is too wide for its box.
VEIL = """
    window.veil = new CSSStyleSheet();
    veil.replaceSync("html { display: none !important }");
    document.adoptedStyleSheets.push(veil);
"""
OVERFLOW = f"""async () => {{
    {OPEN_ALL};
    await Promise.allSettled([...document.fonts].map((font) => font.load()));
    veil.disabled = true;
    dispatchEvent(new Event("resize"));  // at which the panels fit themselves to the window
    const excess = document.documentElement.scrollWidth - document.documentElement.clientWidth;
    veil.disabled = false;
    return excess;
}}"""
SETTLED = f"""async () => {{
    {OPEN_ALL};
    document.body.getBoundingClientRect();  // a font is not fetched until a layout needs it
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}}"""


@pytest.fixture(scope="module")
def urls(site):
    pages = [*site.glob("index.html"), *site.glob("*/*.html")]
    return sorted({page.relative_to(site).as_posix() for page in pages} - {"zh/index.html"})


def test_no_page_scrolls_sideways_on_a_phone_and_every_live_value_is_pythons(visit, site, site_url, urls):
    """Loading the pages is much of the cost, so one visit serves both checks."""
    library = inline.site()
    slugs = {library.source(slug).removesuffix(".md") + ".html": slug for slug in library.slugs}
    assert slugs.keys() <= set(urls)
    page, too_wide, compared = visit(urls[0], width=375), {}, set()
    page.add_init_script(VEIL)
    for url in urls:
        page.goto(site_url + url)
        if excess := page.evaluate(OVERFLOW):
            too_wide[url] = excess
        if url in slugs and '<section class="live"' in (site / url).read_text(encoding="utf-8"):
            compare(page, library.result(slugs[url]))
            compared.add(slugs[url])
    assert not too_wide
    assert {"gibbs", "data-processing", "entropy-chain-rule"} <= compared


def test_what_is_too_wide_is_found_under_the_veil(visit):
    page = visit(HEADLINES[0], width=375)
    page.add_init_script(VEIL)
    page.reload()
    page.evaluate("document.querySelector('.solution p').style.width = '500px'")
    assert page.evaluate(OVERFLOW) >= 125


def test_no_chinese_page_scrolls_sideways_on_a_phone_even_side_by_side(visit, site, site_url, urls, pytestconfig):
    """The formulas are those of the English pages, so only a long run visits more than one page in six."""
    twins = [f"zh/{url}" for url in urls if (site / "zh" / url).exists()]
    page, too_wide = visit("zh/index.html", width=375), {}
    page.click(".side-by-side")
    page.add_init_script(VEIL)
    for url in twins if pytestconfig.getoption("hypothesis_profile") == "long" else twins[::6]:
        page.goto(site_url + url)
        page.wait_for_function("!document.querySelector('.side-by-side[aria-pressed=false]')")
        if excess := page.evaluate(OVERFLOW):
            too_wide[url] = excess
    assert not too_wide


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 375)])
def test_axe_finds_nothing_serious(visit, axe, site_url, urls, scheme, width, pytestconfig):
    """Axe takes seconds a page, so only a long run gives it more than a page of each kind."""
    kinds = [
        "index.html",
        "entropy/index.html",
        "api/channels.html",
        "reference/results.html",
        "reference/map.html",
    ]
    kinds += [f"zh/{HEADLINES[0]}"]
    kinds += [*HEADLINES, *[url for url in urls if url.startswith("labs/") and "index" not in url][:1]]
    page, faults = visit(urls[0], color_scheme=scheme, width=width), []
    for url in {*urls, *kinds} if pytestconfig.getoption("hypothesis_profile") == "long" else kinds:
        page.goto(site_url + url)
        page.evaluate(SETTLED)
        faults += axe(page)
    assert not faults


def test_axe_finds_a_fault_that_only_the_second_theme_has(visit, axe):
    page = visit("index.html")
    page.evaluate("document.getElementById('content').innerHTML = '<p style=color:black>Words</p>'")
    [fault] = axe(page, THEMES)
    assert fault.startswith("dark: ") and "color-contrast" in fault


def test_a_page_is_complete_without_scripts(visit, site):
    [gibbs] = [r for r in json.loads((site / "results.json").read_text("utf-8")) if r["slug"] == "gibbs"]
    page = visit("r/gibbs/", java_script_enabled=False, width=375)
    page.wait_for_url("**/entropy/gibbs.html")
    assert page.locator("[id^=step-]:visible").count() == sum(gibbs["steps"].values())
    assert page.locator(".proof-statement math").first.is_visible()
    assert not page.locator("button:visible").count()
    page.locator(".solution > summary").first.click()
    assert page.locator(".solution p").first.is_visible()
    page.click(".menu")
    page.click(".contents a[href$='codes/index.html']")
    page.wait_for_url("**/codes/index.html")


def test_the_theme_follows_the_system_until_the_reader_chooses(visit):
    def is_dark():
        return page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)) < 100")

    page = visit("index.html", color_scheme="dark")
    assert is_dark()
    page.click(".theme-button")
    page.reload()
    assert not is_dark()


def test_the_site_can_be_read_from_a_folder(visit, site):
    page = visit("index.html", root=site.as_uri() + "/")
    page.click(".actions a >> nth=0")
    page.locator(".standing a[data-result]").first.hover()
    page.locator(".preview math").first.wait_for()
    assert page.evaluate("document.fonts.load('1em \"STIX Two Math\"').then((faces) => faces.length)") == 1
    assert "file:" not in page.locator(".citing").text_content()
    page.click(".search-button")
    page.fill(".search input", "Kraft")
    page.click(".search a[href$='codes/kraft.html']")
    page.wait_for_url("**/codes/kraft.html")


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_the_header_fits_the_narrowest_phone(visit, edition):
    page = visit(edition + "codes/kraft.html", width=320)
    button = page.locator(".theme-button").bounding_box()
    assert button["x"] + button["width"] <= 320
