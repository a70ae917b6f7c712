"""Runs a page's own Python, in reading order and in one namespace."""

from __future__ import annotations

import contextlib
import io
import math
import re
import traceback
from collections.abc import Iterator
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from scripts.pages.problems import PageError

_FORMAT = re.compile(r"(?s)(.+?)(?::([+,.\d]*[defg%]|,))?")
_PRELUDE = "import math\nimport numpy as np\nfrom fractions import Fraction\nfrom reference_impl import *"


def written(value: Any, spec: str = "") -> str:
    """A value as prose shows it: reals to four decimals unless `spec` says otherwise."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"({', '.join(written(item, spec) for item in value)})"
    if not isinstance(value, Real) or isinstance(value, bool):
        return format(value, spec)
    if math.isnan(value):
        raise ValueError("the value is NaN")
    if math.isinf(value):
        text = "∞" if float(value) > 0 else "-∞"
    elif isinstance(value, Integral) or (isinstance(value, Fraction) and not spec):
        text = format(value, spec)
    else:
        text = format(float(value), spec or ".4f")
    return re.sub(r"^-(?=[0.]*$)", "", text).replace("-", "−")


def _impartial_hypothesis(code: str) -> contextlib.AbstractContextManager[object]:
    """Hypothesis would spend seconds reading the build's own modules, for constants to try as an example's inputs."""
    if not re.search(r"(?m)^(from|import) hypothesis\b", code):
        return contextlib.nullcontext()
    from unittest.mock import patch

    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    return patch.object(providers, "_get_local_constants", Constants)


class Session:
    """The state that one page's examples, inline values, answers and figures share."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.history: list[str] = []

    def run(self, code: str, line: int) -> str:
        """Runs a block, which sees only what the page's blocks define, and gives what it printed."""
        self.history.append(code)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.execute(code, line, self.names)
        return printed.getvalue()

    def execute(self, code: str, line: int, names: dict[str, Any]) -> None:
        with self._blaming(line), _impartial_hypothesis(code):
            exec(compile("\n" * (line - 1) + code, self.path, "exec"), names)

    def scope(self) -> dict[str, Any]:
        """A copy of the page's names, over the library, `np`, `math` and `Fraction`."""
        prelude: dict[str, Any] = {}
        exec(_PRELUDE, prelude)
        return prelude | self.names

    def value(self, expression: str, line: int) -> Any:
        with self._blaming(line):
            return eval(expression.strip(), self.scope())

    def inline(self, source: str, line: int) -> str:
        """The text of `expression` or `expression:format`."""
        match = _FORMAT.fullmatch(source.strip())
        assert match
        value = self.value(match[1], line)
        with self._blaming(line):
            return written(value, match[2] or "")

    @contextlib.contextmanager
    def _blaming(self, line: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == self.path]
            line = frames[-1].lineno or line if frames else line
            raise PageError(line, f"{type(error).__name__}: {error}") from error
