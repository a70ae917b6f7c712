"""The four explorers, as a reader uses them."""

from urllib.parse import quote

import pytest

from scripts.pages.live.explorers import EXPLORERS, experiment_of
from scripts.pages.live.state import values, world_of
from tests.browser.conftest import THEMES

PAGES = {name: f"explore/{name}.html" for name in EXPLORERS}


def readings(page):
    return [text.split()[0] for text in page.locator(".live-readings dd").all_inner_texts()]


def status(page):
    return page.locator(".live-status").inner_text()


def choose(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_preset_shows_pythons_values_when_read_from_a_folder(visit, site, name):
    page, experiment = visit(PAGES[name], root=site.as_uri() + "/"), experiment_of(EXPLORERS[name])
    for place, state in enumerate(EXPLORERS[name].presets.values()):
        page.locator(".live-choices button").nth(place).click()
        expected = [values(row, world_of(experiment, state))[0][0] for row in experiment.rows]
        shown = [float(text.replace("∞", "inf")) for text in readings(page)]
        assert shown == pytest.approx(expected, abs=5e-5) and page.locator(".live-figure svg").count()


def test_p_and_q_in_bits_and_nats(visit):
    page = visit(PAGES["p-and-q"])
    assert readings(page) == ["1.4855", "1.7000", "0.2145", "1.5000", "1.6990", "0.1990"]
    assert page.locator(".live-mass").all_inner_texts() == [
        "0.500",
        "0.300",
        "0.200",
        "0.250",
        "0.500",
        "0.250",
    ]
    choose(page, "nats")
    assert readings(page)[3] == "1.0397"


def test_p_and_q_at_zeros(visit):
    page = visit(PAGES["p-and-q"])
    choose(page, "A zero in")
    assert readings(page)[1:3] == ["∞", "∞"] and readings(page)[5] != "∞"
    choose(page, "A shared zero")
    assert readings(page)[2] == "0.1887"
    for letter in (1, 2):
        page.get_by_role("textbox", name=f"Weight of q at x = {letter}").fill("0")
    assert "cannot all be 0" in status(page) and set(readings(page)) == {"–"}


def test_the_keyboard_edits_and_the_address_shares(visit):
    page = visit(PAGES["p-and-q"] + "?p.1=1&p.2=1&p.3=1")
    page.get_by_role("textbox", name="Weight of p at x = 1").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    assert readings(page)[2] == "0" and "q = p" in status(page)
    page.wait_for_url("**p.2=2**")
    assert readings(visit(page.url[page.url.index("explore/") :])) == readings(page)


def test_touch_moves_a_slider_and_adds_a_letter(visit):
    page = visit(PAGES["joint-table"], width=375, has_touch=True)
    assert readings(page)[5] == "0.5310"
    page.get_by_role("slider").first.tap(position={"x": 2, "y": 12})
    assert page.get_by_role("textbox", name="X = 1, Y = 1").input_value() == "0"
    page.get_by_role("button", name="Raise Letters").first.tap()
    assert page.get_by_role("slider").count() == 6


def test_code_lengths_give_words_until_the_interval_is_full(visit):
    page = visit(PAGES["code-lengths"])
    assert "letter 3 gets 110, letter 4 gets 111" in page.locator("svg[aria-label^=Each]").get_attribute("aria-label")
    choose(page, "Too short")
    assert "no prefix code" in status(page) and readings(page)[0] == "1.1250"
    page.get_by_role("textbox", name="\N{SCRIPT SMALL L} at x = 1").fill("999")
    assert "from 1 to 10" in status(page)


@pytest.mark.parametrize(
    ("weights", "says"),
    [
        ("0.11111 0.22222 0.22222 0.44445", "X and Y share ≈1.8e-11 bits."),
        ("1 2 2 4.000000000001", "X and Y are dependent, but share too little to measure."),
        ("1/9 2/9 2/9 4/9", "X and Y are independent: the discs do not overlap."),
        ("10403 10807 11227 11663", "X and Y are independent: the discs do not overlap."),  # (101, 109) by (103, 107)
    ],
)
def test_a_table_is_called_independent_only_if_it_is(visit, weights, says):
    cells = zip(("1.1", "1.2", "2.1", "2.2"), weights.split(), strict=True)
    assert status(visit(PAGES["joint-table"] + "?" + "&".join(f"mass.{cell}={text}" for cell, text in cells))) == says


def test_sliders_follow_typed_probabilities_and_boxes_show_every_digit(visit):
    page = visit(PAGES["p-and-q"])
    for letter, text in enumerate(["0.5", "0.3", "0.200000000001"], 1):
        box = page.get_by_role("textbox", name=f"Weight of p at x = {letter}")
        box.fill(text)
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_role("slider").first.press("ArrowRight")
    assert page.get_by_role("textbox", name="Weight of p at x = 1").input_value() == "0.51"


@pytest.mark.parametrize("theme", THEMES)
def test_the_pressed_preset_can_be_read_under_the_pointer(visit, axe, theme):
    page = visit(PAGES["p-and-q"], color_scheme=theme)
    choose(page, "A shared zero")
    pressed = page.get_by_role("button", name="A shared zero", pressed=True)
    assert pressed.evaluate("button => getComputedStyle(button).color !== getComputedStyle(button).backgroundColor")
    assert not axe(page)


@pytest.mark.parametrize("key", ["p.1", "size-x"])
def test_what_is_in_the_address_stays_text(visit, key):
    markup = "<img src=x onerror=alert(1)>"
    page = visit(f"{PAGES['p-and-q']}?{key}={quote(markup)}&unit={quote(markup)}&__proto__=1")
    assert page.locator(f"input[type=text][data-key='{key}']").input_value() == markup
    assert "Type a number" in status(page) and not page.locator(".live img").count()


def test_explorers_are_accessible_on_a_phone(visit, site_url, axe):
    page = visit(PAGES["p-and-q"], width=375)
    for path in PAGES.values():
        page.goto(site_url + path)
        assert not axe(page, THEMES) and page.evaluate("document.documentElement.scrollWidth") <= 375


def test_without_scripts_the_presets_are_a_table(visit):
    page = visit(PAGES["p-and-q"], java_script_enabled=False)
    assert "0.2145" in page.locator("table").inner_text() and not page.locator(".live").is_visible()
