"""A result's test file, cut into listings that a reader can link to."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from scripts.pages.cache import cached, digest
from scripts.pages.paths import ROOT

SYMPY_PREFIX = "test_sympy_"


@cache
def _formatter() -> HtmlFormatter[str]:
    return HtmlFormatter(nowrap=True)


@lru_cache(maxsize=1024)
def highlighted(code: str, *, hanging: bool = False) -> str:
    """With `hanging`, a line that is too long for the screen goes on below its own start, and does not scroll."""
    markup = highlight(code, PythonLexer(), _formatter()).rstrip("\n")
    if hanging:
        indents = [len(line) - len(line.lstrip()) for line in code.split("\n")]
        lines = zip(indents, markup.split("\n"), strict=True)
        markup = "".join(f'<span class="hanging" style="--indent:{n}ch">{line}\n</span>' for n, line in lines)
    return f'<div class="highlight"><pre><code>{markup}</code></pre></div>'


@dataclass(frozen=True)
class Listing:
    name: str
    html: str
    generated: bool  # whether Hypothesis supplies its inputs

    @property
    def words(self) -> str:
        words = self.name.removeprefix(SYMPY_PREFIX).removeprefix("test_").replace("_", " ")
        return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Listings:
    preamble: str = ""  # all that is not a test: imports and helpers
    properties: list[Listing] = field(default_factory=list)
    symbolic: list[Listing] = field(default_factory=list)
    shared: dict[str, str] = field(default_factory=dict)  # the files under tests/ that it imports, by path


def _cut(source: str, shared: dict[str, str]) -> Listings:
    lines, tree = source.split("\n"), ast.parse(source)
    tests, rest = [], list(lines)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            start, end = (
                (node.decorator_list[0] if node.decorator_list else node).lineno - 1,
                node.end_lineno or 0,
            )
            generated = any(ast.unparse(d).partition("(")[0].endswith("given") for d in node.decorator_list)
            tests.append(Listing(node.name, highlighted("\n".join(lines[start:end])), generated))
            rest[start:end] = [""] * (end - start)
    preamble = "\n".join(line for k, line in enumerate(rest) if line or any(rest[max(k - 2, 0) : k]))
    return Listings(
        highlighted(preamble),
        [test for test in tests if not test.name.startswith(SYMPY_PREFIX)],
        [test for test in tests if test.name.startswith(SYMPY_PREFIX)],
        {path: highlighted(text) for path, text in shared.items()},
    )


def listings(source: str) -> Listings:
    """Raises SyntaxError if the source is not Python."""
    paths = [f"{module.replace('.', '/')}.py" for module in re.findall(r"^from (tests\.[\w.]+)", source, re.M)]
    shared = {path: (ROOT / path).read_text(encoding="utf-8") for path in paths if (ROOT / path).exists()}
    return cached(digest("listings", source, shared), lambda: _cut(source, shared))
