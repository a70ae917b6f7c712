"""What authors can write in a page, and what they are told when it is wrong."""

import math
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.pages.bodies import bodies
from scripts.pages.contents import Source
from scripts.pages.markup.computing import written
from scripts.pages.outputs import lab_scripts, search
from scripts.pages.outputs.prose_latex import placeholder, with_prose

MARKDOWN = SimpleNamespace(
    markdown_extensions=["attr_list", "md_in_html", "tables", "toc", "pymdownx.superfences"], mdx_configs={}
)


@pytest.fixture(autouse=True)
def own_cache(tmp_path: Path, monkeypatch):
    monkeypatch.setenv("SITE_CACHE", str(tmp_path))


def body(text):
    return bodies([Source("page.md", text)], MARKDOWN)["page.md"]


def html(text):
    made = body(text)
    assert not made.problems
    return made.html


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (1 / 3, "", "0.3333"),
        (-1e-9, "", "0.0000"),
        (-0.5, ".1f", "−0.5"),
        (np.int64(12345), ",", "12,345"),
        (Fraction(1, 3), "", "1/3"),
        (Fraction(1, 3), ".2f", "0.33"),
        (math.inf, ".2f", "∞"),
        (np.array([0.5, 0.25]), ".2f", "(0.50, 0.25)"),
    ],
)
def test_values_are_written_as_prose_would(value, spec, text):
    assert written(value, spec) == text


def test_values_see_the_code_above_them_and_not_the_code_below():
    page = html(
        "```python hidden\nx = 1\n```\nFirst {{ x }}.\n\n```python run\nx = 2\nprint('<', x)\n```\nThen {{ x }}."
    )
    assert "First 1." in page and "Then 2." in page and "&lt; 2</samp>" in page


def test_an_output_fence_shows_what_it_prints_and_not_its_code():
    page = html("```python output\nprint(6 * 7)\n```")
    assert "<samp>42</samp>" in page and "print(" not in page and "highlight" not in page


def test_values_work_in_formulas_and_are_left_alone_in_code():
    page = html("$H = {{ entropy([0.5, 0.5]):.1f }}$ and `{{ x }} $y$`, for \\$5\n\n```\n{{ x }} $\n```")
    assert "<mn>1.0</mn>" in page and "<code>{{ x }} $y$</code>" in page and page.count("<math") == 1


def test_a_bar_in_a_formula_does_not_split_a_table_cell():
    assert "<td>second</td>" in html("| a | b |\n|---|---|\n| $H(X|Y)$ | second |")


def test_a_long_formula_can_break_before_its_relations_but_not_within_a_fraction():
    assert html(r"$a + b + c + d + e = \frac{f = g}{h} \le i + j + k$").count("<math") == 3


def test_a_figure_is_labelled_and_follows_the_theme():
    page = html("```figure\nalt: A line\ncaption: Rising in $t$\nax.plot([0, 1], color=ORANGE)\n```")
    assert 'aria-label="A line"' in page and "var(--orange)" in page and "currentColor" in page
    assert ": #" not in page and '<p class="caption">Rising in' in page


def test_an_exercise_carries_its_computed_answers_and_is_readable_without_scripts():
    page = html(
        "@exercise A *die*\nRoll it.\n@number Bits := entropy([1/6] * 6)\n@number Worst := math.inf\n"
        "@explain Why?\n- Six faces.\n@solution\nIt is $\\log 6$.\n@end\nAfter."
    )
    assert 'data-answer="2.58496' in page and 'data-answer="Infinity"' in page
    assert "(a) 2.5850; (b) ∞" in page and "<li>Six faces.</li>" in page and "<em>die</em>" in page
    assert page.endswith("</details>\n</div>\n<p>After.</p>")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("---\nkeywords: []\n---\n\n$\\nonsense$", 5, "cannot typeset"),
        ("one\ncosts $5\n\nand $x$", 2, "never closed"),
        ("\n```python run\nx = 1\nx / 0\n```", 4, "ZeroDivisionError"),
        ("\n\n{{ entropy([0.8, 0.4]) }}", 3, "ValueError"),
        ("{{ math.nan }}", 1, "NaN"),
        ("```python run\nentropy([1])\n```", 2, "NameError"),
        ("```python exec\n1\n```", 1, "unknown fence"),
        ("```figure\nax.plot([1])\n```", 1, "alt"),
        ("\n```proof\n", 2, "never closed"),
        ("@exercise\nAsk.\n@end", 3, "@solution"),
        ("\n@exercise\n@solution", 2, "no @end"),
        ("@exercise\n@number Both := (1, 2)", 2, "one number"),
    ],
)
def test_a_fault_is_reported_at_its_line(text, line, message):
    [problem] = body(text).problems
    assert problem.line == line and message in problem.message


def test_a_lab_script_is_the_visible_code():
    text = "# Lab\n```python hidden\nsecret = 1\n```\n## Part\n```python run\nx = 1\n```\n```python\nno\n```"
    assert lab_scripts.script(Source("labs/lab.md", text)).endswith('"""\n\n# Part\nx = 1\n')


def test_search_text_has_no_formula_markup():
    assert search.plain(html(r"So $H(X) \le 1$ and $\frac{a}{b}$ too.")) == "So H(X)≤1 and … too."


def test_exported_latex_keeps_the_words_between_the_steps():
    sections = body(
        "## Idea\nKept.\n\n## Example\n```python\n1\n```\n\n"
        "## Proof\nBy [Gibbs](gibbs), *100%* of $x^2$.\n```proof\n```\nDone.\n\n## Sources\nLeft out."
    ).argument
    exported = with_prose(f"{placeholder(0)} STEPS {placeholder(1)}", sections)
    idea, proof = "\\subsection*{Idea}\nKept.", "\\subsection*{Proof}\nBy Gibbs, \\emph{100\\%} of $x^2\\text{.}$"
    assert exported == f"{idea}\n\n{proof} STEPS Done."


def test_an_example_draws_no_input_from_the_constants_of_the_code_that_is_loaded(tmp_path, monkeypatch):
    (tmp_path / "telling.py").write_text("NUMBER = 918273645\n")
    monkeypatch.syspath_prepend(tmp_path)
    example = """```python output
import telling
from hypothesis import given, settings, strategies
drawn = set()
@settings(derandomize=True, database=None, max_examples=500)
@given(strategies.integers(telling.NUMBER - 10**7, telling.NUMBER + 10**8))
def note(number):
    drawn.add(number)
note()
print(telling.NUMBER in drawn)
```"""
    assert "<samp>False</samp>" in html(example)
