"""Chromium on the built site. A test fails if a page logs an error or asks anything of another host."""

import functools
import os
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from scripts.pages.outputs.chromium import find_chromium
from tests.live.evaluator import V8_OPTIONS

pytest.register_assert_rewrite("tests.browser.live_values")

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}  # for `visit`
DEVICES = pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "touch"])
PREFIX = "/some/prefix/"  # every test thus also shows that the site works under a path
# Chromium heeds only its last list of features, so this one starts with those that Playwright turns off.
FEATURES_OFF = (
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "HttpsUpgrades"),
    *("HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("LensOverlay", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("AimEnabled", "PreconnectToSearch"),
    # For each context it would load the pages of its own address bar, and start a process that no page uses.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    "RenderDocument",  # a new frame and compositor for each page
)
SWITCHES = ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(FEATURES_OFF)}"]
SWITCHES += [f"--js-flags={' '.join(V8_OPTIONS)}"]
# The native bar never stops moving, and would have the page drawn again and again while Python works.
STILL_PROGRESS_BAR = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("progress { appearance: none }");
  document.adoptedStyleSheets.push(sheet);
}"""
# A fault has the impact of its rule, so the milder rules could find nothing that counts.
GRAVE_FAULTS = """async () => {
  const isMild = (rule) => ["minor", "moderate"].includes(rule.impact);
  const rules = Object.fromEntries(axe._audit.rules.filter(isMild).map(({ id }) => [id, { enabled: false }]));
  return (await axe.run({ rules, resultTypes: ["violations"] })).violations;
}"""


def lightest_chromium():
    """The headless shell is the same engine with no tabs or toolbar to draw, and opens a page in half the time."""
    shell = None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")
    return shell or find_chromium()


def presser(page, device):
    return page.tap if device else page.click


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PREFIX[:-1]) if path.startswith(PREFIX) else "/absent")

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")  # or every page would ask again for the shared files
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        server.shutdown()


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as url:
        yield url


# Playwright's event loop would get in the way of other tests if it outlived this folder's.
@pytest.fixture(scope="package")
def browser(require):
    require(lightest_chromium(), "no Chromium on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lightest_chromium(), args=SWITCHES)


@pytest.fixture
def visit(browser, site_url):
    """`visit("entropy/gibbs.html", width=375, color_scheme="dark")` opens a page in a new context."""
    contexts, faults = [], []

    def visit(path, *, root=site_url, width=1400, **options):
        context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.add_init_script(STILL_PROGRESS_BAR)
        own = (root, "data:", "blob:")
        context.on("request", lambda r: r.url.startswith(own) or faults.append(f"asked for {r.url}"))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        page.on("console", lambda m: m.type == "error" and faults.append(f"{page.url}: {m.text} {m.location}"))
        page.goto(root + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def axe(require):
    """`axe(page)` lists the page's serious and critical accessibility faults."""
    require(AXE.exists(), "axe-core is not installed; it needs npm")
    source = AXE.read_text(encoding="utf-8")

    def axe(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        grave = page.evaluate(GRAVE_FAULTS)
        return [f"{page.url} {fault['id']}: {node['html'][:200]}" for fault in grave for node in fault["nodes"][:3]]

    return axe
