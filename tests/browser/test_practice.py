"""Exercises, panels and notebooks, each by mouse on a wide screen and by touch on a phone."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

KEEP = "Edit only what the hypotheses leave free"
SOUND = "No hypothesis or line fails."


@pytest.fixture(params=["mouse", "touch"])
def reader(request, visit):
    """A function that opens a page, and one that presses a control in it."""
    if request.param == "mouse":
        return visit, lambda control, **where: control.click(**where)
    phone = {"width": 390, "has_touch": True, "is_mobile": True}
    return lambda path: visit(path, **phone), lambda control, **where: control.tap(**where)


def boxes(panel):
    return panel.evaluate("(panel) => [...panel.querySelectorAll('[type=text]')].map((box) => box.value)")


def test_a_markov_chain_is_edited_as_a_source_and_two_channels(reader):
    visit, press = reader
    page = visit("data-processing/data-processing.html")
    panel = page.locator("#try-it")
    status, lines = panel.get_by_role("status"), panel.locator(".live-lines")
    assert panel.locator(".live-caption > span").all_text_contents() == ["P(X)", "P(Y | X)", "P(Z | Y)"]
    before = lines.text_content()
    for x, weight in (1, "0.25"), (2, "0.75"):
        panel.get_by_role("textbox", name=f"Weight of P(X) at X = {x}").fill(weight)
    slider = panel.get_by_role("slider", name="Weight of P(X) at X = 1")
    press(slider, position={"x": 29, "y": 12})
    assert 0.3 < float(slider.input_value()) < 0.7
    press(panel.get_by_role("button", name="Raise Letters").nth(1))
    assert status.inner_text() == SOUND and lines.text_content() != before
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.wait_for_function("() => !live.panels[0].address.waiting")
    shown = boxes(panel), lines.text_content()
    page.reload()
    assert (boxes(panel), lines.text_content()) == shown

    press(panel.get_by_label(KEEP))
    assert status.inner_text() == SOUND and lines.text_content() == shown[1]
    panel.get_by_role("textbox", name="Weight of the joint law").first.fill("1000")
    expect(status).to_contain_text("Broken: (H1)")
    press(panel.get_by_label(KEEP))
    assert status.inner_text() == SOUND

    preset = panel.get_by_role("button", name="Break")
    press(preset)
    assert not panel.get_by_label(KEEP).is_checked() and preset.get_attribute("aria-pressed") == "true"
    style = preset.evaluate("(button) => [getComputedStyle(button).color, getComputedStyle(button).backgroundColor]")
    assert style == ["rgb(253, 252, 249)", "rgb(31, 90, 160)"]


def test_an_iid_source_stays_iid_as_n_grows(reader):
    visit, press = reader
    panel = visit("typicality/aep.html").locator("#try-it")
    for _ in range(3):
        press(panel.get_by_role("button", name="Raise n"))
    assert not re.search("Broken|Not evaluated|fails", panel.get_by_role("status").inner_text())
    panel.get_by_role("textbox", name="n", exact=True).fill("1000")
    expect(panel.locator(".live-keep")).to_contain_text("too many outcomes")
    assert not panel.locator(".live-wrong").count()


def test_an_address_with_a_joint_table_opens_as_that_table(visit):
    cells = "&".join(f"mass.{x}.{y}.{z}={int(x == z)}" for x in (1, 2) for y in (1, 2) for z in (1, 2))
    address = f"data-processing/data-processing.html?size-x=2&size-y=2&size-z=2&{cells}"
    panel = visit(address, cold=True).locator("#try-it")
    assert not panel.get_by_label(KEEP).is_checked() and sorted(boxes(panel)) == [*"00001111222"]
    expect(panel.get_by_role("status")).to_contain_text("Broken: (H1)")
    expect(panel.get_by_role("status")).to_be_in_viewport()


def test_a_lab_marks_its_exercises_and_downloads_as_a_notebook(reader, site_url):
    visit, press = reader
    page = visit("labs/units.html")
    part = page.locator(".part", has_text="0.1, in bits")
    marks = {"3.32": "give more digits", "ln 10": "in nats", "7": "Not right", "log2(10) bits": "✓ Right"}
    for typed, mark in marks.items():
        part.locator("input").fill(typed)
        press(part.get_by_role("button", name="Check"))
        expect(part.locator("output")).to_contain_text(mark)
    with page.expect_download() as download:
        press(page.get_by_role("link", name="a Jupyter notebook"))
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    assert download.value.suggested_filename == "units.ipynb"
    assert f"]({site_url}labs/held-out-model.html)" in notebook.cells[0].source
