"""Chromium on the built site. A test fails if a page logs an error or asks anything of another host."""

import functools
import json
import os
import shutil
import threading
from collections import defaultdict
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from scripts.pages.outputs.chromium import find_chromium
from tests.live.evaluator import V8_OPTIONS

pytest.register_assert_rewrite("tests.browser.live_values")

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"
WINDOW = {"width": 1400, "height": 900}
THEMES = ("light", "dark")  # for `axe`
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
SWITCHES += ["--renderer-process-limit=1", "--process-per-site", "--disable-site-isolation-trials"]  # one a context
SWITCHES += ["--force-gpu-mem-available-mb=1"]  # no room for pixels, which no test looks at
# The native bar never stops moving, and would have the page drawn again and again while Python works.
STILL_PROGRESS_BAR = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("progress { appearance: none }");
  document.adoptedStyleSheets.push(sheet);
}"""
# A fault has the impact of its rule, so the milder rules could find nothing that counts.
GRAVE_FAULTS = """async (coloursOnly) => {
  const isSpared = ({ impact, tags }) =>
    ["minor", "moderate"].includes(impact) || (coloursOnly && !tags.includes("cat.color"));
  const rules = Object.fromEntries(axe._audit.rules.filter(isSpared).map(({ id }) => [id, { enabled: false }]));
  return JSON.stringify((await axe.run({ rules, resultTypes: ["violations"] })).violations);
}"""
NOTHING_FADES = "!document.getAnimations().some((each) => each instanceof CSSTransition)"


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


class Reader:
    """A context that notes its pages' faults. If it is to `stay`, one page is left open, which keeps its process."""

    def __init__(self, browser, root, options):
        self.faults, self.keeper = [], None
        self.context = browser.new_context(viewport=WINDOW, **options)
        self.context.set_default_timeout(30_000)
        self.context.add_init_script(STILL_PROGRESS_BAR)
        own = (root, "data:", "blob:")
        self.context.on("request", lambda r: r.url.startswith(own) or self.faults.append(f"asked for {r.url}"))

    def stay(self, url):
        self.keeper = self.context.new_page()
        self.keeper.goto(url)

    def open(self, url, width, color_scheme):
        if self.keeper:
            self.keeper.evaluate("localStorage.clear()")  # all that the site keeps from one tab to the next
        page = self.context.new_page()
        if width != WINDOW["width"]:
            page.set_viewport_size(WINDOW | {"width": width})
        if color_scheme:
            page.emulate_media(color_scheme=color_scheme)
        page.on("pageerror", lambda error: self.faults.append(f"{page.url}: {error}"))
        page.on("console", lambda m: m.type == "error" and self.faults.append(f"{page.url}: {m.text} {m.location}"))
        page.goto(url)
        return page

    def leave(self):
        """Gives the faults that were seen."""
        if self.keeper:
            self.context.unroute_all()
            for page in self.context.pages[1:]:
                page.close()
        else:
            self.context.close()
        faults, self.faults = self.faults, []
        return faults


@pytest.fixture(scope="package")
def idle_readers(browser):
    """By their options. A new context would start a process, and fetch and compile all that pages share."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, site_url, idle_readers):
    """`visit("entropy/gibbs.html", width=375, color_scheme="dark")` opens a page in a new tab, with nothing stored.

    With `cold`, the browser's cache is empty too, so that fonts and scripts arrive late.
    """
    readers = []

    def visit(path, *, root=site_url, width=WINDOW["width"], color_scheme=None, cold=False, **options):
        returns = root == site_url and not cold and options.keys() <= PHONE.keys()
        idle = idle_readers[frozenset(options.items())] if returns else []
        reader = idle.pop() if idle else Reader(browser, root, options)
        if returns and not reader.keeper:
            reader.stay(root + "assets/icon.svg")
        readers.append((reader, idle))
        return reader.open(root + path, width, color_scheme)

    yield visit
    faults = []
    for reader, idle in reversed(readers):
        faults += reader.leave()
        idle.append(reader)
    assert not faults


@pytest.fixture(scope="session")
def axe(require):
    """`axe(page)` lists the page's serious and critical accessibility faults; with `themes`, in each of them."""
    require(AXE.exists(), "axe-core is not installed; it needs npm")
    source = AXE.read_text(encoding="utf-8")

    def faults_of(page, colours_only=False):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        grave = json.loads(page.evaluate(GRAVE_FAULTS, colours_only))
        return [f"{page.url} {fault['id']}: {node['html'][:200]}" for fault in grave for node in fault["nodes"][:3]]

    def axe(page, themes=()):
        faults = [] if themes else faults_of(page)
        for place, theme in enumerate(themes):
            page.emulate_media(color_scheme=theme)
            page.wait_for_function(NOTHING_FADES)
            # A theme sets `color-scheme` and nothing else, so the other rules would say the same again.
            faults += [f"{theme}: {fault}" for fault in faults_of(page, colours_only=place > 0)]
        return faults

    return axe
