"""The typeset copies of a homework keep all of it, and writing them destroys nothing."""

import os
import re
import shutil
import subprocess
import sys
from html import unescape

import pytest

from reference_impl.cli import main
from reference_impl.proofs import checking
from reference_impl.proofs.printers.copies import Paper, latex_copy
from reference_impl.proofs.printers.prose import prose_html
from reference_impl.proofs.printers.prose_latex import between_proofs

HOMEWORK = r"""---
name: 李华, Ольга Groß
---
# Sheet one

BEFORE, where $a_1 * b_1 * c$ costs $5 or $6. <script>1</script> \input{x} $\input{y}$ 100%

1. ```proof
   theorem square
   let a: real
   show a^2 >= 0
   ```
2. BETWEEN
   $$
   a
   - b \\ &= \text{<i> 熵}
   $$

```proof
a^2 >= 0 by nonneg "квадрат"
```
AFTER
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text(HOMEWORK, encoding="utf-8")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("option", ["--html", "--latex"])
def test_a_copy_keeps_the_words_in_their_places(folder, option):
    assert main(["check", "a.md", "b.md", option, "out"]) == 0
    copy = (folder / "out").read_text(encoding="utf-8")
    places = [copy.index(part) for part in ("李华, Ольга Groß", "BEFORE", "Theorem", "BETWEEN", "квадрат", "AFTER")]
    assert places == sorted(places) and copy.count("AFTER") == 2
    assert "a_1 * b_1 * c" in copy and r"\begin{aligned}" in copy
    assert all(acting not in copy for acting in (["<script", "<i>"] if option == "--html" else [r"\input", "100%"]))


@pytest.mark.parametrize(
    "formula", [r"\input{x}", r"^^5cinput", r"\text{\input{x}}", r"\def\a{}", r"\end{document}", r"a \end{cases}", "%"]
)
def test_a_formula_that_could_act_is_printed_as_text(formula):
    assert between_proofs(f'<p><span data-tex="{formula}"></span></p>')[0].startswith(r"\texttt{\$")


def test_a_copy_asks_nothing_of_any_host():
    html = prose_html("![plot](plot.png) <img src=x> [run](javascript:go())", {})
    assert "<img" not in html and 'href="javascript' not in html and "[plot]" in html


@pytest.mark.parametrize(("engine", "needs"), [("pdflatex", "iftex.sty"), ("lualatex", "luaotfload.sty")])
def test_the_latex_copy_compiles(engine, needs):
    if not shutil.which(engine) or subprocess.run(["kpsewhich", needs], capture_output=True).returncode:
        pytest.skip(f"{engine} is not installed")
    main(["check", "a.md", "--latex", "out.tex"])
    command = [engine, "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "-draftmode", "out.tex"]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]


@pytest.mark.parametrize(
    "arguments",
    [
        "--html a.md b.md",
        "a.md --html new.md",
        "a.md --html linked",
        "a.md --latex notes.tex",
        "a.md --html out --latex ./out",
        "a.md --html out --latex OUT",
        "a.md --html out --latex absent/out",
        "a.md --html .",
    ],
)
def test_an_output_that_could_lose_work_is_refused_and_nothing_is_written(folder, arguments):
    os.link("a.md", "linked")
    (folder / "notes.tex").write_bytes(b"my own")
    before = contents(folder)
    assert main(["check", *arguments.split()]) == 2
    assert contents(folder) == before


def test_a_copy_is_replaced_until_it_is_edited(folder, capsys):
    arguments, copy = ["check", "a.md", "--latex", "out.tex"], folder / "out.tex"
    assert main(arguments) == 0
    (folder / "a.md").write_text(HOMEWORK + "MORE", encoding="utf-8")
    assert main(arguments) == 0 and b"MORE" in copy.read_bytes()
    copy.write_bytes(edited := copy.read_bytes().replace(b"MORE", b"LESS"))
    assert main(arguments) == 2 and copy.read_bytes() == edited
    assert "has been edited" in capsys.readouterr().err


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 2), (KeyboardInterrupt, 130)])
def test_a_crash_in_one_file_does_not_stop_the_next_but_ctrl_c_does(monkeypatch, capsys, error, status):
    real, errors = checking.check_text, [error]

    def failing_once(*arguments, **options):
        if errors:
            raise errors.pop()
        return real(*arguments, **options)

    monkeypatch.setattr(checking, "check_text", failing_once)
    assert main(["check", "a.md", "b.md"]) == status
    assert ("in b.md" in capsys.readouterr().out) == (status == 2)


def test_a_number_too_large_for_the_kernel_is_no_crash(folder):
    (folder / "a.md").write_text("```proof\nshow 2^4096 > 1 by arithmetic\n```", encoding="utf-8")
    assert main(["check", "a.md"]) in (0, 1)


def test_a_closed_pipe_gives_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "reference_impl.cli", "prove", "H(X) >= 0"]
    run = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.parametrize(
    "words", ["2*p*(1-p)", "p*log(p) + q*log(q)", "2**n + 2**m", "E[X](1-p)", r"$ D(p \| q) \, a*b*c $", r"2\,5"]
)
def test_a_formula_without_its_dollars_is_printed_as_typed(words):
    assert prose_html(words, {}) == f"<p>{words}</p>\n"


@pytest.mark.parametrize(
    "words",
    [
        *(
            "(p^*, q^*)",
            "|X|*|Y|*|Z|",
            "α*β*γ",
            "by (*) and (*)",
            "(X)_i and sum_{j}",
            "so [1-p](1-q)",
            "[Answer]: 1/2",
        ),
        *("H(X, Y)\n>= H(X)", "H(X, Y) = H(X)\n+ H(Y | X)\n- 0", "H(X)\n> 0", "H(X)\n=\nH(Y)", "$p = 5% + q$"),
        *("p₁*log p₁ + p₂*log p₂", "½*p + ½*q", "n!*(k)!*(m)", "p'*(1-q) + q'*(1-p)", "∑_x ∑_{y}", "X'_{1}, X'_{2}"),
        *("X^*_1 or log_(2)", "H(X) =\n- entropy", "a = b\n- sum_x p\n+ nR\n- ½\n- Pe log M", "nR\n> max(a, b)"),
        *("# of words", "[1]: https://example.org", r"$A \\ B$"),
        *(r"X\{0}", r"A\(B ∩ C)", r"R\[0, 1)", "(1-p)*-log(q) + (1-q)*-log(p)", "a = b\n- c\n- d = e"),
        r"$\begin{matrix}1\end{matrix} \\ -1$",
        *("H(X)\n>0", "(a)*.5 + (b)*.25", r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}"),
    ],
)
def test_no_sign_is_taken_for_markup(words):
    assert unescape(re.sub("<[^>]*>", "", prose_html(words, {}))).strip() == words


@pytest.mark.parametrize(
    "rows",
    [
        *("p₁ = 1/2\np₂ = 1/4", "H = 1\n- p₁ log p₁", "H = 1\n- pᵢ", "L = 2\n⌈log 5⌉ = 3", "p = 2\n∑ p = 1"),
        *("a = 2\n½ + ½ = 1", "\\(a = 1\\)\n\\(b = 2\\)", "H(X) = nR\nH(Y) = 1", "a = xⁿ\nR = 1"),
        *("n = 2\nrate = 1/2", "a = np\nb = 2"),
    ],
)
def test_two_formulas_stay_on_two_lines(rows):
    assert prose_html(rows, {}).count("<br") == 1


@pytest.mark.parametrize("words", ["2. > 0", "2. >0 since p < 1", "$$H(X)$$\n> 0", "1. H(X)\n> -1"])
def test_a_comparison_with_a_number_is_no_quotation(words):
    assert "&gt;" in prose_html(words, {})


def test_a_listed_source_takes_no_brackets_from_a_formula_or_a_citation():
    words = "X[1], a[i][1] and n![1], by Theorem 2 [1]"
    assert prose_html(f"{words}\n\n[1]: https://example.org", {}).startswith(f"<p>{words}</p>")


@pytest.mark.parametrize(
    ("typed", "typeset"),
    [
        (r"$$\tag{2} H(X) \le 1$$", r"H(X) \le 1\quad\text{(2)}"),
        (r"\begin{equation}\label{2} a_{1} \end{equation} \eqref{2}", r"a_{1} \quad\text{(2)}\end{aligned}"),
        (r"$$\tag{1} a \\ \tag{2} b$$", r"a \quad\text{(1)}\\ b\quad\text{(2)}"),
        (r"$$\tag{1} a = \begin{cases} 1 \\ 2 \end{cases}$$", r"1 \\ 2 \end{cases}\quad\text{(1)}"),
        (r"$$a \\[2pt] b \\[-.5ex] c \\[0, 1]$$", r"a \\ b \\ c \\[0, 1]"),
        (r"$\begin{aligned}[t] a \end{aligned}$", r"\begin{aligned} a"),
    ],
)
def test_no_label_or_option_passes_for_a_factor(typed, typeset):
    assert typeset in prose_html(typed, {})


def test_a_formula_goes_on_over_a_line_that_starts_with_a_sign():
    assert 'data-tex="a - b"' in prose_html("so $$a\n- b$$", {})


@pytest.mark.parametrize(
    ("words", "tag", "count"),
    [
        ("Given:\n- H(X) = 1\n- H(Y) = 2", "<li>", 2),
        ("If n = 2\n- first\n- second", "<li>", 2),
        ("We have $a = 1$\n- $b \\le 2$\n- $c$ is odd", "<li>", 2),
        ("Given $X$\n* $b$ is small\n* so is it", "<li>", 2),
        ("a = b\n- c = d\n- e = f", "<li>", 0),
        ("$a = 1$\n- $b$\n- $c = 2$", "<li>", 0),
        (r"the set \{0, 1\}, \[sic] and *n*-fold", "set {0, 1}, [sic] and <em>", 1),
        ("1. a\n\n    *b*\n\n!!! note\n\n    so $a$", "<pre>", 0),
        ("As in (1)\n> Words", "<blockquote>", 1),
        ("> 1. Words", "<blockquote>", 1),
        ("so $a$,\n$b$ is **small**\n$c$\n*large*, 所以\n$d$", "<br", 0),
        ("H=**1.5**, **Fano**'s, (**a**), ***b***. [*c*](a.md) and *d*/*e* or *{0} too*", "*", 0),
        ("Title\n===", "<h1>", 1),
        ("# Title", "<h1>", 1),
        ("p = 1/2 \nq = 1/4\n$r$\n2 H(X) = p\n(1-p)!\n-1 < x²\ny", "<br", 6),
        ("| a | b |\n|---|---|\n| |X| | 2 |", "<br", 2),
        ("the sum is\n2 bits, or 1\nword (a)\n(see below)", "<br", 0),
        ("If n = 2\n- **first**\n- 第二个", "<li>", 2),
        ("_one_ (_two_) '*three*' *Proof.* Now", "<em>", 4),
        ("see [it][1]\n\n[1]: https://example.org", "<a ", 1),
    ],
)
def test_markup_that_is_meant_still_acts(words, tag, count):
    assert prose_html(words, {}).count(tag) == count


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ('![plot](a.png "of h")', "plot: of h"),
        ('[book](https://example.org "page 3")', "page 3"),
        (
            r"$$a \label{one} \\ b \label{two}$$ by $\eqref{two}$",
            r"a \\ b \quad\text{(two)}\end{aligned}\] by $\text{(two)}$",
        ),
        (r"$\mathbb{1} \mathbb 1 \mathbb{E} \mathcal{l}$", r"$\mathbf{1} \mathbf 1 \mathbb{E} \mathsf{l}$"),
    ],
)
def test_the_latex_copy_keeps_captions_labels_and_letters(words, kept):
    assert kept in latex_copy([Paper("a", words, [])])


@pytest.mark.parametrize("parting", [r"\\", r"\newline"])
def test_rows_stay_apart_beside_a_formula_with_rows_of_its_own(parting):
    first = r"a = \begin{cases}1 & x \\ 2 & y\end{cases}"
    assert rf"\begin{{aligned}}{first} \\ -b = 2\end{{aligned}}" in prose_html(
        f"$${first} {parting} -b = 2$$", {}
    ).replace("&amp;", "&")
    assert "aligned" not in prose_html(f"$${first}$$", {})


def test_indented_lines_keep_their_rows_and_hide_no_proof():
    html = prose_html("    0   1/2\n    1   1/4\n\n    words\n    ```proof\n    show 1 = 1\n    ```\nEND", {0: "PROOF"})
    assert "<pre><code>0   1/2\n1   1/4\n</code></pre>" in html and html.index("PROOF") < html.index("END")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize(
    "table",
    [
        *("| a | b |\n|---|---|\n" + f"| 1 | {'word ' * words}|\n" * rows for rows, words in [(64, 1), (12, 70)]),
        rf"$$\begin{{pmatrix}}{'0 & ' * 14}1\end{{pmatrix}} \begin{{array}}{{c}} a \\ [0, 1] \end{{array}}$$",
    ],
    ids=["many rows", "tall rows", "many columns"],
)
def test_a_large_table_compiles_and_goes_on_to_the_next_page(folder, table):
    (folder / "out.tex").write_text(latex_copy([Paper("a", table, [])]), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "-draftmode", "out.tex"]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0 and r"Overfull \vbox" not in run.stdout, run.stdout[-1500:]


def test_an_inner_list_is_counted_in_numbers():
    assert r"\arabic{enumii}" in between_proofs(prose_html("1. a\n   1. b\n   2. c", {}))[0]


@pytest.mark.parametrize(("words", "paragraphs"), [(3, 0), (40, 2)])
def test_a_table_that_is_wider_than_the_page_wraps(words, paragraphs):
    (latex,) = between_proofs(prose_html(f"| a | b |\n|---|---|\n| 1 | {'word ' * words}|", {}))
    assert latex.count(r"p{\dimexpr") == paragraphs


def test_emphasis_and_links_beside_such_a_formula_still_act():
    html = prose_html("*so 2*p is* **small**, 这是*重点*吧, see[here](https://example.org) or [there](a.md)", {})
    assert all(part in html for part in ("<em>so 2*p is</em>", "<strong>small", "<em>重点", ">here</a>", ">there</a>"))


@pytest.mark.parametrize(
    ("row", "kept"),
    [("H(X|Y) | 0.5", "<td>H(X|Y)</td>"), ("E[X | Y] | 0.5", "<td>0.5</td>"), ("log |X| | 0.5", "| log |X| | 0.5 |")],
)
def test_no_cell_of_a_table_is_dropped(row, kept):
    assert kept in prose_html(f"| what | value |\n|---|---|\n| {row} |\n", {})


@pytest.mark.parametrize(
    ("typed", "restarts"), [("1 2 3", []), ("1 1 1", []), ("1 4 5 9", [4, 9]), ("1 1 2", [2]), ("1 2 1", [1])]
)
def test_an_answer_keeps_the_number_of_its_problem(typed, restarts):
    html = prose_html("".join(f"{number}. a\n   1. b\n" for number in typed.split()), {})
    (latex,) = between_proofs(html)
    assert html.count("value=") == latex.count("setcounter") == len(restarts)
    assert all(f'<li value="{k}">' in html and rf"\setcounter{{enumi}}{{{k - 1}}}\item" in latex for k in restarts)
