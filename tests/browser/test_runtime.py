"""Python in the page. Starting it takes seconds, so each test that does so follows one reader for a while."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from reference_impl import prove
from reference_impl.proofs.checking import check_text
from reference_impl.proofs.command import describe
from scripts.pages.runtime.publishing import NOTICE
from tests.browser.conftest import THEMES
from tests.proofs import inline

WORKBENCH, GIBBS = "guide/workbench.html", "entropy/gibbs.html"
MARKUP = '<img src=x onerror="window.injected=1">'
PATIENCE = 300_000  # ms, for a busy machine
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(autouse=True)
def runtime(site, require):
    require((site / NOTICE).exists(), "the site was built without Python for the browser; it needs npm")


def button(box, name):
    return box.get_by_role("button", name=name, exact=True)


def outcome(box):
    """What the bar says when the work has ended."""
    box.locator("progress").wait_for(state="hidden", timeout=PATIENCE)
    return box.get_by_role("status").inner_text()


def submit(box, field, text):
    field.fill(text)
    field.press("Control+Enter")
    return outcome(box)


def assert_accessible(page, axe):
    assert not axe(page, THEMES)
    assert not page.evaluate(SIDEWAYS)
    assert not page.locator("#content img").count() and not page.evaluate("window.injected")


def test_a_results_tests_pass_and_an_edited_one_fails_on_its_simplest_example(visit, axe, pytestconfig):
    source = (pytestconfig.rootpath / "tests/results/entropy/test_gibbs.py").read_text(encoding="utf-8")
    page = visit(GIBBS, width=375)
    box = page.locator(".run-tests")
    button(box, "Run them here").click()
    expect(box.locator("progress")).to_be_visible()
    said, count = outcome(box), box.locator("li[data-outcome=passed]").count()
    assert said == f"{count} of {count} passed in your browser." and count >= source.count("\ndef test_")

    button(box, "Edit the tests").click()
    editor = box.locator("textarea")
    expect(editor).to_have_value(source)
    assert submit(box, editor, "def test_(:") == "The tests could not be loaded."
    assert "SyntaxError" in box.inner_text()
    editor.press("x")
    assert "Changed" in outcome(box)
    assert "no tests" in submit(box, editor, "x = 1")
    edited = f"""
from hypothesis import given, strategies as st
from reference_impl import entropy, prove

@given(st.integers(1, 500))
def test_three_bits_are_enough(n):
    assert entropy([1 / n] * n) < 3.1, {MARKUP!r}

def test_the_solver_is_fetched_when_it_is_needed():
    assert prove("2 I(C;D) <= I(A;B) + I(A;C,D) + 3 I(C;D|A) + I(C;D|B)").status == "proved"
"""
    assert submit(box, editor, edited) == "1 failed, 1 passed."
    assert re.search(r"\bn=9,", box.locator(".counter-example").inner_text())
    assert MARKUP in box.locator("li .error").inner_text()
    assert_accessible(page, axe)
    page.reload()
    assert editor.input_value() == edited


def test_a_lab_prints_what_the_build_did_and_can_be_edited_and_stopped(visit):
    page = visit("labs/units.html")
    examples, whole = page.locator("div.run"), page.locator(".lab-download + .runner")
    built = [text.strip() for text in examples.locator(".output:not(.fresh)").all_text_contents()]
    button(whole, "Run the whole lab here").click()
    assert outcome(whole) == f"Ran all {examples.count()} examples in your browser."
    assert built and [text.strip() for text in page.locator(".fresh:visible").all_text_contents()] == built

    first, second = examples.nth(0), examples.nth(1)
    for example in (first, second):
        button(example, "Edit").click()
    editor, output = second.locator("textarea"), second.locator(".fresh")
    first.locator("textarea").fill("import sys\nabove = 20\nprint('not here')")
    assert submit(second, editor, f"print({MARKUP!r})\nabove + 1, sys.platform") == "Ran in your browser."
    assert output.text_content() == f"{MARKUP}\n(21, 'emscripten')\n" and not output.locator("img").count()
    assert (
        page.locator(".fresh:visible").count() == 1 and not page.locator("div.run .output:not(.fresh):visible").count()
    )
    assert "Changed" in outcome(whole) and examples.last.locator(".withheld").is_visible()

    first.locator("textarea").fill("import logging, math, sys\nlogging.warning('first')\nmath.pi = 3\nabove = 20")
    assert output.is_hidden() and "Changed" in outcome(second)
    code = "logging.warning('once')\nsys.stdout.buffer.write('é\\n'.encode())\nimport mpmath\nimport scipy"
    assert submit(second, editor, code) == "It ended with an error."
    assert re.fullmatch(r"WARNING:root:once\né\n.*line 4.*'scipy'.*", output.text_content(), re.S)
    assert "once" not in first.inner_text()
    button(first, "Reset").click()

    editor.fill("while True: print('again ' * 9)")
    button(second, "Run").click()
    expect(output).to_contain_text("is not shown", timeout=PATIENCE)
    button(second, "Stop").click()
    assert outcome(second) == "Stopped."
    assert submit(second, editor, "import math\nmath.pi = 3") == "Ran in your browser."
    assert submit(second, editor, "import math\nround(math.pi, 2), 'above' in dir()") == "Ran in your browser."
    assert output.text_content() == "(3.14, False)\n"
    button(second, "Reset").click()
    assert second.locator(".highlight").is_visible() and not editor.count() and output.is_hidden()
    assert [text.strip() for text in examples.locator(".output:visible").all_text_contents()] == built


def test_the_workbench_says_what_the_commands_say(visit, axe):
    page = visit(WORKBENCH, width=375, permissions=["clipboard-read", "clipboard-write"])
    prover, checker = (page.locator(f".workbench[data-tool={tool}]") for tool in ("prove", "check"))
    claim, given, source = (page.locator(f"#{name}") for name in ("claim", "given", "proof"))
    checker.scroll_into_view_if_needed()
    proof = checker.locator(".cm-content")
    proof.wait_for()  # the editor loads once it is in view

    def copied(box, name):
        button(box, name).click()
        expect(button(box, "Copied").first).to_be_visible()
        return page.evaluate("navigator.clipboard.readText()")

    claim.press("Enter")
    button(prover, "A false claim").click()  # while the first is still running
    assert outcome(prover).startswith("Refuted")
    button(prover, "Data processing").click()
    assert outcome(prover) == "Proved."
    claim.press("2")
    assert "Changed" in outcome(prover) and not prover.locator("[data-tone=good]").count()
    claim.press("Backspace")
    assert outcome(prover) == "Proved."
    proof.fill("my own proof")
    native = prove(claim.input_value(), given.input_value())
    assert copied(prover, "Copy as text") == str(native)
    assert prover.locator(".proof-step math").count() and not prover.locator(".proof-mark:visible").count()
    assert page.request.get(prover.locator("a[data-slug]").first.get_attribute("href")).ok
    button(prover, "Check it with the kernel").click()
    assert outcome(checker).startswith("Proved: every step") and source.input_value() == native.proof
    checker.get_by_text("Your other drafts (1)").click()
    button(checker, "Restore").click()
    assert source.input_value() == proof.inner_text() == "my own proof" and "Changed" in outcome(checker)
    assert not checker.locator(".proof-mark:visible").count()

    button(prover, "Zhang–Yeung").click()
    assert outcome(prover) == "Proved." and "copy lemma" in prover.inner_text()
    assert submit(prover, claim, MARKUP) == "This could not be read."
    with pytest.raises(ValueError) as refusal:
        prove(MARKUP)
    assert prover.locator(".answer").inner_text().split() == str(refusal.value).split()
    assert submit(prover, claim, "H(X) <= 100").startswith("Unknown") and prover.locator("li").count()
    assert submit(prover, claim, "I(X;Y|Z) <= I(X;Y)").startswith("Refuted")
    assert prover.locator("tbody td:last-child").all_inner_texts() == ["1/4"] * 4
    assert copied(prover, "Copy as LaTeX") == prove(claim.input_value()).latex
    assert prover.locator(".stale").is_hidden()
    claim.press("1")
    assert prover.locator(".stale").is_visible()

    assert submit(checker, proof, "```proof\ntheorem mine\nshow (\n```") == "This could not be read."
    button(checker, "Go to line 3").click()
    assert page.evaluate("String(getSelection())") == "show ("
    assert checker.locator(".cm-line:has(.cm-lintRange-error)").all_inner_texts() == ["show ("]
    assert submit(checker, proof, MARKUP) == "No proof was found."
    lines = "```proof\ntheorem mine\nlet p, q: positive pmf\nshow D(p || q) {}\n```".format
    argued = lines(f'>= 0 by argument "{MARKUP.replace(chr(34), "")} $\\href{{javascript:1}}{{x}}$"')
    assert submit(checker, proof, argued).startswith("Not fully checked")
    assert "<img src=x" in checker.locator(".proof-body, .proof-statement").last.inner_text()
    assert not checker.locator("[href^=javascript]").count()
    checker.get_by_role("checkbox").check()
    assert submit(checker, proof, argued).startswith("Not proved")
    checker.get_by_role("checkbox").uncheck()
    assert submit(checker, proof, lines("<= 0 by gibbs")) == "Not proved: one line needs work."
    assert "counter-example" in checker.locator(".proof-wrong").inner_text()
    reports = check_text(source.input_value(), inline.site(), hints=True)
    assert copied(checker, "Copy the report") == describe("proof.md", reports)[0]
    with page.expect_download() as saved:
        button(checker, "Save as LaTeX").click()
    assert r"\begin{document}" in Path(saved.value.path()).read_text(encoding="utf-8")
    assert_accessible(page, axe)


def test_an_exercises_steps_are_marked_against_its_statement_and_kept(visit, axe):
    page = visit("several-variables/mi-bounds.html")
    exercise = page.locator(".exercise:has(#information-within-joint)")
    exercise.get_by_text("Hint 1").scroll_into_view_if_needed()
    assert exercise.get_by_text("Hint 2").is_hidden() and not page.locator("script[src*=codemirror]").count()
    exercise.get_by_text("Hint 1").click()
    assert exercise.get_by_text("Hint 2").is_visible() and exercise.get_by_text("Write a chain").is_hidden()

    button(exercise, "Write your proof").click()
    steps, answer = exercise.locator(".cm-content"), exercise.locator(".answer")
    solution = exercise.locator(".solution .as-typed code").text_content()
    assert submit(exercise, steps, solution.replace("mi-bounds.upper", "algebra")) == "Not proved: see line 2."
    assert exercise.locator(".cm-line:has(.cm-lintRange-error)").all_inner_texts() == [
        "<= H(X) + I(Y; Z | X)  by algebra"
    ]
    assert answer.locator(".proof-wrong").count() == 1 and answer.bounding_box()["x"] > steps.bounding_box()["x"] + 300
    assert_accessible(page, axe)
    assert submit(exercise, steps, "assume I(X; Y) <= H(X, Y)").startswith("Not proved")
    assert submit(exercise, steps, solution) == "Proved: the kernel checked every step."
    steps.press("1")
    assert "Changed" in outcome(exercise) and not answer.locator(".proof-mark:visible").count()
    typed = exercise.locator("textarea").input_value()
    page.reload()
    exercise.locator(".desk").scroll_into_view_if_needed()
    assert steps.inner_text() == typed != solution


def test_a_link_only_fills_the_fields_and_spares_the_draft(visit, site_url):
    page = visit(WORKBENCH)
    page.fill("#claim", "H(Mine) >= 0")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site_url}{WORKBENCH}#{urlencode({'claim': MARKUP, 'proof': MARKUP})}")
    page.reload()
    assert page.input_value("#claim") == page.input_value("#proof") == MARKUP
    assert not page.locator("#content img").count()
    assert asked and not page.workers and not [url for url in asked if "assets/python" in url]
    page.get_by_text("Your other drafts (1)").click()
    button(page, "Restore").click()
    assert page.input_value("#claim") == "H(Mine) >= 0"


def test_a_failed_download_is_reported(browser, site_url):
    with browser.new_context() as context:  # not `visit`, since the browser logs the failure
        context.route("**/numpy.*.zip", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(site_url + WORKBENCH)
        example = page.locator("div.run")
        button(example, "Run").click()
        assert "numpy.zip could not be downloaded" in outcome(example)
        assert button(example, "Run").is_visible()


def test_from_a_folder_or_without_scripts_the_page_says_what_to_do(visit, site):
    box = visit(GIBBS, root=site.as_uri() + "/").locator(".run-tests")
    for name in ("Edit the tests", "Run them here"):
        button(box, name).click()
        assert "python3 -m http.server" in outcome(box)
    page = visit(WORKBENCH, java_script_enabled=False)
    assert not page.locator("#content :is(button, input, textarea):visible").count()
    assert page.locator("noscript code:visible").all_inner_texts()[-1] == "infoproofs check proof.md"
