"""One page's Markdown as HTML. What depends on other pages is left for later, so this caches well."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from logging.handlers import BufferingHandler
from typing import Any

from markdown import Markdown
from mkdocs.exceptions import PluginError
from mkdocs_autorefs import fix_refs

from scripts.pages.cache import cached, cached_in_parallel, digest, holds, reach_digest, sources_digest, under_way
from scripts.pages.contents import Source
from scripts.pages.markup.authoring import AuthoringExtension
from scripts.pages.markup.exercises import ProofExercise
from scripts.pages.markup.figures import load_matplotlib
from scripts.pages.outputs.prose_latex import argument
from scripts.pages.problems import PageError, Problem
from scripts.pages.progress import Progress
from scripts.pages.translation.spans import Marks, Span, without_marks

_PHASE = "Running examples and setting text"
_NO_ADDRESSES: dict[str, tuple[str, None]] = {}  # so mkdocstrings' cross-references, such as a type's name, stay text


@dataclass(frozen=True)
class Body:
    key: str
    html: str
    problems: list[Problem]
    argument: str  # the sections that hold proof fences, with each formula's source
    proof_exercises: list[ProofExercise]
    spans: list[Span]  # the words in `html` that a translation replaces
    values: list[str]  # the text of each `{{ … }}`, in order


@contextmanager
def _warnings() -> Iterator[list[logging.LogRecord]]:
    """Collects mkdocstrings' warnings, which would otherwise fail only a build that missed the cache."""
    handler = BufferingHandler(capacity=sys.maxsize)
    handler.setLevel(logging.WARNING)
    logger = logging.getLogger("mkdocs.plugins")
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


def _convert(key: str, page: Source, config: Any) -> Body:
    marks = Marks()
    authoring = AuthoringExtension(page.path, marks.language)
    markdown = Markdown(extensions=[*config.markdown_extensions, authoring], extension_configs=config.mdx_configs)
    html, problems = "", []
    with _warnings() as warnings:
        try:
            html = markdown.convert(marks.put_in(page))
        except PageError as error:
            authoring.faults.append(error)
        except PluginError as error:  # mkdocstrings could not find or read an object
            problems.append(page.problem(str(error), ":::"))
    html, unknown = fix_refs(html, _NO_ADDRESSES.__getitem__, _legacy_refs=False)
    problems += [page.problem(f"dead link: [{name}]", f"[{name}]") for name, _ in unknown]
    problems += [page.problem(warning.getMessage(), ":::") for warning in warnings]
    problems += [Problem(page.path, fault.line, without_marks(str(fault))) for fault in authoring.faults]
    shown, spans = marks.take_out(re.sub(r' data-tex="[^"]*"', "", html), authoring.values)
    values = [text for *_, text in authoring.values]
    return Body(key, shown, problems, argument(without_marks(html)), authoring.proof_exercises, spans, values)


@cache
def _uses_proofs(markdown: str) -> bool:
    return bool(re.search(r"reference_impl\.(proofs|prover|cli)\b", markdown)) or "prove(" in markdown


@cache
def _own_key(name: str, markdown: str) -> str:
    own = digest(name, markdown)
    return digest(own, cached(digest("reach", own, sources_digest()), lambda: reach_digest(markdown)))


def _key(page: Source, proofs: str) -> str:
    """`proofs` is a digest of every proof, which counts only if the page calls the checker or prover."""
    return digest("body", _own_key(page.name, page.markdown), proofs * _uses_proofs(page.markdown))


def _jobs(pages: list[Source], config: Any, proofs: str) -> dict[str, partial[Body]]:
    return {(key := _key(page, proofs)): partial(_convert, key, page, config) for page in pages}


def _load_tools(new: list[Source], config: Any) -> None:
    """What several of these pages need is loaded once, for every fork to inherit."""
    if sum("```figure" in page.markdown for page in new) > 1:
        load_matplotlib()
    if sum(":::" in page.markdown for page in new) > 1:
        _convert("", documentation("reference_impl.entropy"), config)  # mkdocstrings reads the whole package


def documentation(name: str) -> Source:
    """That of one function or class, for a result's page to show."""
    return Source(name, f"::: {name}\n    options:\n      heading_level: 4\n")


def bodies_under_way(pages: list[Source], config: Any, proofs: str = "") -> AbstractContextManager[None]:
    """Forks make the bodies while the block runs. Until `proofs` is known, they make those that need no proof."""
    ready = [page for page in pages if proofs or not _uses_proofs(page.markdown)]
    jobs = _jobs(ready, config, proofs)
    _load_tools([job.args[1] for key, job in jobs.items() if not holds(key, job)], config)
    return under_way(jobs, Progress(_PHASE))


def bodies(pages: list[Source], config: Any, proofs: str = "") -> dict[str, Body]:
    """The body of each page, by the page's name."""
    made = cached_in_parallel(_jobs(pages, config, proofs), Progress(_PHASE))
    return dict(zip([page.name for page in pages], made, strict=True))
