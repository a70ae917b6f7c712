"""From the text of a claim and its hypotheses, by way of the checker's formula trees, to a `Problem`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, permutations
from typing import NamedTuple

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.characters import refuse_two_shapes
from reference_impl.proofs.notation.from_latex import refuse_repeated_minus
from reference_impl.proofs.notation.probability import function_of
from reference_impl.proofs.notation.scope import fail
from reference_impl.proofs.notation.syntax import deep_recursion
from reference_impl.proofs.printers.text import text as written
from reference_impl.proofs.tree import MASS, Node, conjunction, names_in, node, substitute
from reference_impl.prover.abridging import STAND_IN
from reference_impl.prover.effort import MOST_CHARACTERS, MOST_COMPARISONS
from reference_impl.prover.linearity import Linear, Unfit
from reference_impl.prover.problem import Comparison, Names, Problem
from reference_impl.prover.statements import INDEXED, spelt_out, statements
from reference_impl.prover.trees import Trees, pointing

_NAME = re.compile(r"[A-Za-z]\w*'*")
_MEMBER = re.compile(r"(.+?)_?([0-9]+|(?<=_)[a-z]+|(?<=_)[A-Z]+)('*)")
_VALUE = re.compile(r"[a-z](?:hat|bar|tilde)?(?:[0-9]*|_\w+)'*")
_LAW = re.compile(r"[pq](?:[0-9]*|_\w+)'*|[PQ]_[A-Z]\w*")


class _Statement(NamedTuple):
    origin: int  # which of the texts it comes from
    tree: Node


@deep_recursion()
def read_problem(claim: str, given: Sequence[str]) -> Problem:
    """Raises NotationError, which points at the mistake."""
    size = sum(map(len, [claim, *given]))
    if size > MOST_CHARACTERS:
        raise NotationError(f"a claim and its hypotheses may have at most {MOST_CHARACTERS:,} characters")
    for text in (claim, *given):
        refuse_repeated_minus(text.splitlines())
    refuse_two_shapes(" ".join([claim, *given]))  # nothing is declared, so nothing else would tell the writer
    claims = statements(claim)
    if len(claims) > 1:
        advice = "join claims with `and`, and give hypotheses with --given or as `if ... then ...`"
        raise NotationError(f"the claim has {len(claims)} statements on separate lines; {advice}")
    typed = [*(line for text in given for line in _hypotheses(text)), *claims]
    problem = _read(spelt_out(typed))
    names = [name for name in problem.names.listed if name not in problem.images]
    _refuse_laws(names)
    _refuse_blocks(names, [found for text in typed for found in INDEXED.findall(text)])
    return problem


def _refuse_laws(names: Sequence[str]) -> None:
    """H(p, q) is a cross-entropy everywhere else, and would here be a joint entropy."""
    for name in names if set(names) == {"P", "Q"} else filter(_LAW.fullmatch, names):
        raise NotationError(f"{name} may be a distribution, and would here be a random variable; use a name such as X")


def _refuse_blocks(names: Sequence[str], indexed: Sequence[tuple[str, str, str]]) -> None:
    """X beside X[1], and X12 beside X1, may stand for several members, and would be variables of their own."""
    for stem in (stem for stem, *_ in indexed if stem in names):
        raise NotationError(f"{stem} may be the whole sequence or another variable; list its members, or rename it")
    members: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    counted = {stem for stem, *ends in indexed if max(map(len, ends)) > 1}  # whose subscripts are whole numerals
    for found in filter(None, map(_MEMBER.fullmatch, names)):
        if list(found[2]) == sorted(set(found[2])):
            members[found[1], found[3]][found[2]] = found[0]
        elif found[2].isdigit():  # X10, X11 or X21
            counted.add(found[1])
    for (stem, _), named in members.items():
        for part, whole in () if stem in counted else permutations(named, 2):
            if set(part) < set(whole):
                advice = (
                    f"list them, or for one variable write {f'{stem}[{whole}]' * whole.isdigit() or 'another name'}"
                )
                raise NotationError(f"beside {named[part]}, {named[whole]} may stand for several members; {advice}")


def _read(texts: Sequence[str]) -> Problem:
    if not any(STAND_IN in text for text in texts):
        with suppress(NotationError):  # it is read again in full, to point at the mistake
            return _problem(Trees(texts, abridge=True))
    return _problem(Trees(texts))


def _hypotheses(text: str) -> list[str]:
    found = statements(text)
    for line in found[1:]:
        if line.startswith(("+", "-")):
            message = "this may go on from the line above or be a hypothesis of its own; join the two, or write `and`"
            raise NotationError(message, 1, 1, line)
    return found


def _problem(read: Trees) -> Problem:
    *assumed, claim = map(_Statement, range(len(read.trees)), read.trees)
    while claim.tree.op == "implies":
        premise, claim = (claim._replace(tree=part) for part in claim.tree.args)
        assumed.append(premise)
    images: dict[str, str] = {}
    if read.images:
        assumed, claim, images = _with_functions(read, assumed, claim)

    problem = Problem(Names(), _text(read, claim), [], {}, [], images=images)
    variables, measured, room = [], 0, MOST_COMPARISONS
    for k, statement in enumerate([*assumed, claim], 1):
        linear = Linear(problem.names)
        comparisons = _comparisons(read, linear, statement)
        if (room := room - len(comparisons)) < 0:
            raise NotationError(f"a claim and its hypotheses may amount to at most {MOST_COMPARISONS:,} relations")
        variables.append(linear.used)
        measured |= linear.measured
        if k > len(assumed):
            problem.comparisons, problem.has_cases = comparisons, linear.has_cases
            break
        label = "given" if len(assumed) == 1 else f"given-{k}"
        problem.hypotheses[label] = _text(read, statement)
        facts = {each.fact(label): each for each in comparisons}
        problem.facts += facts
        problem.pieces |= {fact: str(each) for fact, each in facts.items() if linear.has_cases and not each.verbal}
    _refuse_values(problem, measured)
    problem.idle = _idle(dict(zip(problem.hypotheses.values(), variables, strict=False)), variables[-1])
    return problem


def _refuse_values(problem: Problem, measured: int) -> None:
    """To the checker H(X | y) is H(X | Y = y), which may exceed H(X). Here y would be a variable."""
    names = problem.names
    if any(name[0].isupper() and name not in problem.images for name in names.listed):
        for name in (name for name in names.listed if _VALUE.fullmatch(name) and not names.mask(name) & measured):
            raise NotationError(
                f"{name} may be one value, and would here be a random variable; the prover conditions only on "
                f"variables, so write {name[0].upper()}{name[1:]}"
            )


def _text(read: Trees, statement: _Statement) -> str:
    """As it was typed, unless it has been taken apart, or only the other statements show that its XY is X, Y."""
    typed, tree = read.texts[statement.origin], statement.tree
    is_whole = tree is read.trees[statement.origin] and not read.images
    return typed if is_whole and names_in(tree) <= {MASS.name, *_NAME.findall(typed)} else written(tree)


def _comparisons(read: Trees, linear: Linear, statement: _Statement) -> list[Comparison]:
    with pointing(read.texts[statement.origin]):
        try:
            return list(islice(linear.comparisons(statement.tree), MOST_COMPARISONS + 1))
        except Unfit as unfit:
            if (place := read.place(statement.origin, unfit.tree)) is not None:
                fail(place, unfit.message)
            raise NotationError(unfit.message) from None


def _with_functions(
    read: Trees, assumed: list[_Statement], claim: _Statement
) -> tuple[list[_Statement], _Statement, dict[str, str]]:
    """Each f(X) is a function of X. A hypothesis `Y = f(X)` says no more than that Y is its name."""
    named: dict[Node, Node] = {}
    kept = []
    for statement in assumed:
        others = []
        for part in _conjuncts(statement.tree):
            pair = sorted(part.args, key=read.images.__contains__) if part.op == "eq" else []
            if not (pair and pair[0].op == "app" and pair[0] not in read.images and pair[1] in read.images):
                others.append(part)
            elif named.setdefault(pair[1], pair[0]) != pair[0]:
                raise NotationError(f"{read.source(pair[1])} is already named {written(named[pair[1]])}; use one name")
        kept += [statement._replace(tree=conjunction(others))] if others else []
    for variable, (_, arguments) in read.images.items():
        kept.append(claim._replace(tree=function_of(read.scope, node("tuple", variable), arguments)))
    images: dict[str, str] = {}
    for variable in read.images:
        name = written(named.get(variable, variable))
        while name in images:  # Y = f(X) and Y = g(Z) are kept as Y = f(X) and f(X) = g(Z)
            name = images[name]
        images[name] = read.source(variable)
    if named:
        values = {old.args[0]: read.scope.random(new) for old, new in named.items()}
        *kept, claim = (each._replace(tree=substitute(each.tree, values)) for each in [*kept, claim])
    _refuse_one_image_twice(read, named)
    return kept, claim, images


def _conjuncts(tree: Node) -> list[Node]:
    return [part for each in tree.args for part in _conjuncts(each)] if tree.op == "and" else [tree]


def _refuse_one_image_twice(read: Trees, named: dict[Node, Node]) -> None:
    """If Y = f(X), then g(Y) and g(f(X)) are one variable, which would be taken for two."""
    seen: dict[tuple[object, ...], Node] = {}
    for variable, (function, arguments) in read.images.items():
        other = seen.setdefault((function, *(named.get(each, each) for each in arguments.args)), variable)
        if other != variable:
            raise NotationError(f"{read.source(other)} and {read.source(variable)} are the same; write it in one way")


def _idle(hypotheses: dict[str, int], linked: int) -> list[str]:
    """The hypotheses that share no variable with the claim, even by way of others."""
    before = None
    while linked != before:
        before = linked
        for variables in hypotheses.values():
            linked |= variables if variables & linked else 0
    return [text for text, variables in hypotheses.items() if variables and not variables & linked]
