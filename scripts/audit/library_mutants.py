"""The mutants of the mathematics: mutmut's changes, made to one function at a time in a running process.

Decorated functions are included, though mutmut's own runner passes over them. Left out is the spelling of
messages (strings of several words), and what mutmut never changes: constants outside functions, decorators,
annotations, computed defaults, and calls of `len` and `isinstance`.
"""

import __future__

import ast
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

PACKAGES = ("measures", "coding", "channels", "models")
Place = tuple[str, int]  # a function's name, and a statement's line counted from its `def`


class Function(NamedTuple):
    name: str  # as in coding.code.Code.encode
    path: Path
    line: int
    source: str  # from `def` on, indented as in its file
    statements: list[int]  # for each line, the first line of its statement


class Mutant(NamedTuple):
    place: Place
    tag: str  # names the change for as long as its own lines stay the same
    diff: str
    source: str


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def functions_of(path: Path) -> Iterator[Function]:
    """The functions and methods of a file. An inner function counts as part of the outer one."""
    text = path.read_text(encoding="utf-8")
    lines = text.split("\n")
    for top in ast.parse(text).body:
        owner, members = ([top.name], top.body) if isinstance(top, ast.ClassDef) else ([], [top])
        for node in members:
            if isinstance(node, ast.FunctionDef):
                own = lines[node.lineno - 1 : node.end_lineno]
                statements = [0] * len(own)
                for inner in ast.walk(node):  # outer statements come first
                    if isinstance(inner, ast.stmt):
                        first, last = inner.lineno - node.lineno, (inner.end_lineno or 0) - node.lineno
                        statements[first : last + 1] = [first] * (last + 1 - first)
                name = ".".join([path.parent.name, path.stem, *owner, node.name])
                yield Function(name, path, node.lineno, "\n".join(own) + "\n", statements)


def mutants_of(function: Function) -> list[Mutant]:
    import libcst as cst
    from libcst.metadata import MetadataWrapper, WhitespaceInclusivePositionProvider
    from mutmut.mutation.file_mutation import MutationVisitor, get_ignored_lines, mutation_operators

    text = _alone(function.source)
    wrapper = MetadataWrapper(cst.parse_module(text))
    visitor = MutationVisitor(mutation_operators, get_ignored_lines(function.name, text, wrapper))
    wrapper.visit(visitor)
    spans, lines = wrapper.resolve(WhitespaceInclusivePositionProvider), text.split("\n")
    found, seen = [], Counter[str]()
    for mutation in visitor.mutations:
        node = mutation.original_node
        if isinstance(node, cst.SimpleString) and re.search(r"\S \S*[a-z]{2}|[a-z]{2}\S* \S", node.raw_value):
            continue
        start, end = spans[node].start, spans[node].end
        first, last = start.line - 1, end.line - 1
        change = wrapper.module.code_for_node(mutation.mutated_node)
        old, new = lines[first : last + 1], lines[first][: start.column] + change + lines[last][end.column :]
        diff = "\n".join([*(f"- {line.strip()}" for line in old), *(f"+ {line.strip()}" for line in new.split("\n"))])
        seen[diff] += 1
        source = "\n".join([*lines[:first], new, *lines[last + 1 :]])
        place = function.name, function.statements[first - 1]
        found.append(Mutant(place, digest(diff, seen[diff])[:5], diff, source))
    return found


def unchanged(function: Function) -> Mutant:
    return Mutant((function.name, 0), "", "", _alone(function.source))


def install(mutant: Mutant, live: FunctionType) -> None:
    """Change the function itself, so that every decorator, class and importer that holds it sees the change."""
    made: dict[str, Any] = {}
    code = compile(mutant.source, live.__code__.co_filename, "exec", __future__.annotations.compiler_flag)
    exec(code, live.__globals__, made)
    changed = vars(made["Holder"])[live.__name__] if "Holder" in made else made[live.__name__]
    live.__code__ = changed.__code__.replace(co_qualname=live.__code__.co_qualname)
    live.__defaults__, live.__kwdefaults__ = changed.__defaults__, changed.__kwdefaults__


def _alone(source: str) -> str:
    """The function as a module of its own, after exactly one line and without its decorators."""
    return ("class Holder:\n" if source.startswith(" ") else "\n") + source
