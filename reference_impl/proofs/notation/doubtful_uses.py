"""Uses of a declared or defined function that a writer may mean otherwise than they are read. Each is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from reference_impl.proofs import ranges
from reference_impl.proofs.notation import blocks, doubtful_chances
from reference_impl.proofs.notation.scope import Definition, Raw, Scope, count_subscripts, fail, lacks_index
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import FINITE, NATURAL, WHOLE, Node, constant, domain_of, meaning, substitute

_MEASURES = {"H": "an entropy", "I": "an information", "E": "an expectation"}
_LEAST = {"nonneg": 0, "positive": 0, "natural": 0, "counting": 1}
_ARITHMETIC = ("add", "sub", "neg", "mul", "div", "pow", "sqrt", "ln", "log", "exp")
_FRACTIONAL = ("real", "nonneg", "positive", "pmf")


def brackets(
    scope: Scope,
    token: Raw,
    known: Node | Definition,
    parameters: Sequence[Node],
    written: tuple[list[Raw], list[Raw], list[Raw]],
    marks: str,
) -> None:
    """Arguments go by their order, so a bar or a bracket that the declaration lacks would be dropped."""
    signature = known.signature if isinstance(known, Definition) else scope.signatures.get(known)
    main, given, subscripts = map(len, written)
    summed = int(known.args[0].name) if isinstance(known, Node) and known.args[0].op == "pmf" else len(parameters)
    is_conditional = summed < len(parameters) or (signature and signature[0])
    if is_conditional and subscripts == len(parameters) > 1:
        fail(token, f"either subscript of {token} may be the condition; write round brackets, as in {token}(y | x)")
    if signature is None or blocks.is_set(known):
        return
    barred, square = signature
    shows_bar = isinstance(known, Definition) and re.search(r"\\mid|\|", known.template)
    if "|" in marks.split() and not barred and not shows_bar and (given, subscripts) != (square, 0):
        fail(token, f"{token} was introduced with no bar, and has no conditionals; write commas, or the quotient")
    if isinstance(known, Definition) and barred and main and "|" not in marks:
        fail(token, f"{token} was defined with a bar, and would be read with it; write the bar, or define another name")
    if isinstance(known, Node) and barred and main and given != barred:
        fail(token, f"{token} was declared with {barred} argument(s) after a bar; write the bar, or another name")
    if any(parameter.op != "var" for parameter in parameters):
        return
    is_as_printed = isinstance(known, Node) and subscripts == count_subscripts(known)  # f[k](x), for an f(x, k)
    if main and subscripts and square in (0, len(parameters)) and not (is_conditional or shows_bar or is_as_printed):
        fail(token, f"{token}[i](j) would put j first; write all of its arguments in one pair of brackets")
    if 0 < square < len(parameters) and (subscripts > square or main > len(parameters) - square):
        fail(token, f"{token} takes {square} argument(s) in square brackets, and the rest in round ones")


def arguments(
    scope: Scope, token: Raw, known: Node | Definition, parameters: Sequence[Node], values: Sequence[Node]
) -> None:
    for parameter, value in zip(parameters, values, strict=True):
        if parameter.op != "var":
            if isinstance(known, Definition) and _is_list_for_number(known, parameter, value):
                fail(token, f"{token} takes {parameter.name} to be a number, and is given a list; write X * Y for XY")
            continue
        if token in _MEASURES and (scope.is_random(value) or (lacks_index(value) and not blocks.is_set(known))):
            fail(token, f"{token} is a function here, and this would pass for {_MEASURES[token]}; rename the function")
        if not (isinstance(known, Definition) and known.page) and _is_swapped(parameter, value, parameters):
            fail(
                token,
                f"{value.name} stands in the place of {parameter.name}; keep the order that {token} was given",
            )
        if token == "h" and isinstance(known, Definition) and known.page and _is_whole_or_density(value):
            fail(token, "h is the binary entropy of a number; write H(p) for the entropy of a pmf or a density")
        if parameter.args[0].op == "alphabet" and doubtful_chances.is_power_of_letter(value):
            fail(
                token, f"{token} takes one letter, and x^n would be a power; write prod[i = 1..n] p(u[i]) for a block u"
            )


def _is_list_for_number(definition: Definition, parameter: Node, value: Node) -> bool:
    """As in Var(XY), whose argument is meant for a product."""
    if not shapes.is_random(parameter) or meaning(meaning(value).args[1]).op != "tuple":
        return False
    worked = (part for part in definition.body.walk() if part.op in (*_ARITHMETIC, "abs", "lt", "le", "gt", "ge"))
    return any(each.op == "app" and each.args[0] == parameter for part in worked for each in part.args)


def factor(token: Raw, parameter: Node, value: Node) -> None:
    """An argument that is alone in its brackets, as in p(1 - a) and p[i](1 - a)."""
    if parameter.op == "var" and parameter.args[0].op in (*FINITE, *NATURAL) and _is_factor(value):
        fail(token, f"{token} takes a letter, and this may be a factor; to multiply, write {token} * (...)")


def _operands(tree: Node) -> list[Node]:
    return [leaf for part in tree.args for leaf in _operands(part)] if tree.op in _ARITHMETIC else [tree]


def _is_factor(value: Node) -> bool:
    """Whether it is like the 1 - a of p(1 - a): worked out from real numbers or masses, and from no letter."""
    if value.op not in _ARITHMETIC:
        return False
    operands = _operands(value)
    kinds = {"pmf" if each.name == "mass" else (domain_of(each) or each).op for each in operands}
    has_letter = "alphabet" in kinds or any(each.op == "app" and shapes.is_random(each.args[0]) for each in operands)
    return not has_letter and not kinds.isdisjoint(_FRACTIONAL)


def _is_mass(tree: Node) -> bool:
    return tree.op == "app" and tree.args[0].args[0].op == "pmf"


def _is_whole_or_density(tree: Node) -> bool:
    return lacks_index(tree) or (_is_mass(tree) and tree.args[0].args[1].args[0].op == "continuum")


def norm(token: Raw, value: Node) -> None:
    """Between bars, p - q would be taken letter by letter."""
    if all(_is_mass(part) and lacks_index(part) for part in (value.args if value.op == "sub" else [value])):
        fail(
            token,
            "bars round a pmf may mean a norm; write sum[x] abs(p(x) - q(x)), or abs(p(x) - q(x)) for each letter",
        )


def within_ranges(scope: Scope, token: Raw, definition: Definition, values: Sequence[Node], *, stated: bool) -> None:
    """A definition is spelt out wherever it is used, so a statement would speak of values that it was never given."""
    given = {old: new for old, new in zip(definition.parameters, values, strict=True) if old.op == "var"}
    for parameter, value in () if blocks.is_set(definition) else given.items():
        span = parameter.args[0]
        if (number := constant(value)) is not None and _is_outside(number, span):
            where = f"{parameter.name} in {text(span)}"
            fail(token, f"{token} was defined for {where}, and not at {text(value)}; define it on a wider range")
        if stated and span.op == "range" and ranges.may_leave(value, span := substitute(span, given), scope.hypotheses):
            fail(
                token,
                f"{token} was defined for {parameter.name} in {text(span)}, and {text(value)} may lie outside that; "
                "first assume that it does not, or define it on a wider range",
            )


def _is_swapped(parameter: Node, value: Node, parameters: Sequence[Node]) -> bool:
    """Whether a letter stands where one of another alphabet should, as in W(x | y) for the reverse of W(y | x)."""
    if value.op != "var" or not value.args[0].op == parameter.args[0].op == "alphabet":
        return False
    return value.args[0] != parameter.args[0] and any(
        other.op == "var" and other.args == value.args for other in parameters
    )


def _is_outside(number: Fraction, domain: Node) -> bool:
    low, high = map(constant, domain.args) if domain.op == "range" else (_LEAST.get(domain.op), None)
    is_beyond = (low is not None and number < low) or (high is not None and number > high)
    return is_beyond or (domain.op == "positive" and number == 0) or (domain.op in WHOLE and number.denominator != 1)


def derivative(scope: Scope, token: Raw, value: Node | Definition) -> None:
    """g' is the derivative of a defined g, and nothing else may go by that name."""
    stem = token.rstrip("'")
    family = {name: known for name, known in scope.names.items() if name.rstrip("'") == stem} | {str(token): value}
    function = family.get(stem)
    if isinstance(function, Definition) and [p.args[0].op for p in function.parameters] in (
        ["real"],
        ["nonneg"],
        ["positive"],
    ):
        for name, known in family.items():
            if name != stem and (known.parameters if isinstance(known, Definition) else known.op == "symbol"):
                fail(
                    token,
                    f"{name} would pass for the derivative of {stem}, which needs no definition; drop or rename it",
                )
