"""Phrases about random variables and pmfs that a writer may mean otherwise than they are read. Each is refused."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.scope import (
    BARE,
    Definition,
    Raw,
    Scope,
    fail,
    items,
    names_typed,
    plain_name,
    unbracketed,
)
from reference_impl.proofs.printers import pmf_indices, shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import (
    BINDERS,
    COMPARISONS,
    CONNECTIVES,
    MASS,
    ONE,
    OUTCOMES,
    ZERO,
    Node,
    constant,
    domain_of,
    is_proposition,
    meaning,
    node,
)

_PAIR = "X Y and X × Y may be a pair or a product; write X, Y or X * Y"
_BARS = "bars may mean the size of an alphabet; write size(x), or declare a real number"
_SLASH = "X/Y may be a condition or a quotient; write X | Y, or `define` the quotient"
_ARITHMETIC = ("add", "sub", "mul", "div", "pow", "sqrt", "ln", "log")


def shared_bound(scope: Scope, event: Raw, before: Node) -> None:
    """In P(X, Y > 0), X would stand for the outcome drawn. In P(X, Y = y), that is what is meant."""
    is_equation = event.data == "comparison" and event.children[1] == "="
    owner = scope.letters.get(plain_name(event.children[2])) if is_equation else None
    is_own_letter = owner is not None and owner != text(before)
    if scope.is_random(before) and not is_proposition(before) and not is_own_letter:
        fail(event, "P(X, Y > 0) can be read two ways; write P(X > 0, Y > 0), or P(Y > 0, X) for a random mass")


def second_bound(scope: Scope, raw: Raw, before: Node) -> None:
    """In P(X > Y, Z) and P(0 < Y, Z), Z would stand for the outcome drawn, and not be compared as Y is."""
    last = before.args[-1] if (before.op, before.name) == ("form", "chain") else before
    if last.op in COMPARISONS and scope.is_random(last.args[-1]):
        fail(raw, "P(X > Y, Z) can be read two ways; write P(X > Y, X > Z), or `define` the event for a random mass")


def two_letters(raw: Raw, shown: list[Node], tests: list[Node]) -> None:
    """P(x' | x) would be about one variable with two values."""
    for (one, first), (other, second) in combinations(zip(shown, tests, strict=True), 2):
        has_letter = any(item.op == "var" for item in (one, other))
        if has_letter and first.op == second.op == "eq" and first.args[0] == second.args[0] and first != second:
            fail(raw, "two of these are values of one random variable; name each one's own, as in P(Y = x' | X = x)")
        if (first.op, other.op) == ("ne", "var") and first.args[0] == second.args[0] and first.args[1].op == "var":
            fail(raw, "P(X != x, x') can be read two ways; write P(X != x, X != x'), or P(X != x, X = x')")


def nothing_random(scope: Scope, raw: Raw, *trees: Node) -> None:
    """E[f(x)] and P(x > 0) would hold nothing random, and be claimed for all x."""
    if any(map(scope.is_random, trees)):
        return
    loose = scope.unbound(*trees)
    for letter in (index.name for index in loose if index.name in scope.letters):
        fail(raw, f"nothing here is random, for {letter} is a letter; write {scope.letters[letter]}")
    if loose:
        fail(raw, "nothing here is random; use a random variable, or write the mean as in sum[x] p(x) * f(x)")
    has_variables = any(isinstance(known, Node) and shapes.is_random(known) for known in scope.names.values())
    if not has_variables and scope.outcome.args[0] == OUTCOMES:
        for name in sorted(free.name for tree in trees for free in tree.free if free.op == "var"):
            fail(raw, f"nothing here is random, for {name} is a number; declare `let {name}: random real`")


def event(scope: Scope, raw: Raw, tree: Node) -> None:
    """In P(x | y = 0), the condition would be no event but a claim about every letter y."""
    if not scope.is_random(tree):
        for letter in (index.name for index in scope.unbound(tree) if index.name in scope.letters):
            fail(raw, f"this is no event, for {letter} is a letter; write {scope.letters[letter]}")
    elif tree.op in ("and", "or", "not"):
        for part in tree.args:
            event(scope, raw, part)


def averaged(scope: Scope, raw: Raw, tree: Node) -> None:
    """An event, or what a mean or a measure is taken of."""
    for part in shapes.visible(tree) if scope.is_random(tree) else ():
        if part.op == "div" and scope.is_random(divisor := part.args[1]):
            is_label = (domain_of(divisor) or ONE).op == "alphabet" and part.args[0].op != "num"
            if is_label or shapes.is_bit(divisor):
                fail(raw, _SLASH)


def mean(scope: Scope, raw: Raw, tree: Node) -> None:
    """In E[log(p(X)/q)], q is meant at X. It would be at each letter in turn."""
    averaged(scope, raw, tree)
    for part in shapes.visible(tree) if scope.is_random(tree) else ():
        if part.op == "app" and all(BARE in value.name for value in part.args[1:]):
            fail(raw, f"{part.args[0].name} has no argument here; write it, as in E[{part.args[0].name}(X)]")


def listed_before_run(raws: list[Raw]) -> None:
    """In `X[i], Y[i] for i in 1..n`, the run would hold Y[i] alone."""
    for place, run in enumerate(raws):
        for before in raws[:place] if run.data == "run" else ():
            bound = (index.children[0] for index in before.find_data("binder"))
            if run.children[1] in names_typed(before).difference(bound) and not any(before.find_data("run")):
                fail(
                    before,
                    "`for` covers only the item before it; write (X[i], Y[i]) for i in 1..n for a list, "
                    "put `for all i in 1..n:` first for a claim, or rename its index",
                )


def lists_before_run(*lists: Raw) -> None:
    """The same across the parts of a claim or a measure, as in `X[i] independent of Y[i] for i in 1..n`."""
    listed_before_run([item for each in lists for item in items(each)])


def pmfs(raw: Raw, functions: list[Node], *, named: bool) -> None:
    """The arguments of H(p), H(p, q) or D(p || q), whose variables may be `named` in square brackets."""
    indices, bodies = meaning(functions[0]).args[0].args, [meaning(function).args[1] for function in functions]
    for body in bodies:
        is_letter = body.op in ("var", "app") and (domain_of(body) or body).op in ("alphabet", "range", "set")
        if is_letter and not body.free.isdisjoint(indices):
            fail(raw, f"{text(body)} is a letter; write a random variable, as in H(X), or a pmf, as in H(p)")
        if body.op == "pow" and body.args[0].op == "app" and body.args[0].args[0].args[0].op == "pmf":
            fail(
                raw, "p^n would be a power of each mass; write the product pmf as prod[i = 1..n] p(u[i]), for u in x^n"
            )
    for function, product in zip(functions, map(meaning, bodies), strict=True):
        if function.name == "bare" and product.op == "mul" and all(_is_mass_at(indices, f) for f in product.args):
            fail(raw, "p q would be a product at each letter; write p(x) * q(x') for the pmf on pairs")
    if len(bodies) == 2 and any(one == node("sub", ONE, other) for one, other in (bodies, bodies[::-1])):
        fail(raw, "this would be about two pmfs; write a list of masses in its own brackets, as in H((a, 1 - a))")
    used = [body.free.intersection(indices) for body in bodies]
    if len(used) == 2 and all(used) and used[0].isdisjoint(used[1]):
        fail(raw, "these pmfs have no index in common; give both the same, as in D(P(X = x) || P(Y = x))")
    for name in () if named else (index.name for index in pmf_indices.seeming_parameters(functions)):
        fail(
            raw,
            f"{name} may be held fixed or be a variable of the pmf; put `for all {name}:` first, or name the "
            "variables, as in D[y](...); the pmf of a bit is (a, 1 - a), and its entropy h(a)",
        )


def _is_mass_at(indices: tuple[Node, ...], tree: Node) -> bool:
    """Whether it is a pmf on all of the indices, or a product of such."""
    if tree.op == "mul":
        return all(_is_mass_at(indices, factor) for factor in tree.args)
    return tree.op == "app" and tree.args[0].args[0].op == "pmf" and tree.args[1:][: len(indices)] == indices


def _around(index: Node, tree: Node) -> Iterator[Node]:
    """The parts of a tree, as written, in which an index is free. A measure given it is not opened."""
    if index in tree.free:
        yield tree
        for part in () if _is_measure_given(index, tree) else shapes.shown(tree):
            yield from _around(index, part)


def free_letter(scope: Scope, claim: Node) -> None:
    """Phrases that a textbook uses for one number, and that would here be claimed of every letter or outcome."""
    for index in scope.unbound(claim):
        parts = list(_around(index, claim))
        if any((part.op == "abs" and _is_letter(part.args[0])) or _is_entropy_bound(part, claim) for part in parts):
            raise NotationError(_BARS)
        is_number = all(map(_is_about_numbers, parts))
        is_operand = any(part.op in _ARITHMETIC and index in part.args for part in parts)
        if index.name in ("e", "pi") and (is_number or is_operand):
            raise NotationError(
                f"{index.name} may be the number or a value of {scope.letters.get(index.name, 'the index')}; "
                f"write exp(1) for the number e, rename the variable, or put `for all {index.name}:` first"
            )
        compared = (each for part in parts if part.op in COMPARISONS for each in shapes.visible(part))
        has_entropy = any(each.op in ("H", "I", "entropy") for each in compared)
        letters = (part for part in parts if _is_letter(part) or part.name in scope.letters)
        for letter in (text(part) for part in letters if is_number and has_entropy and not shapes.is_outcome(part)):
            raise NotationError(
                f"{letter} may be the size of an alphabet, and would be each of its letters; "
                "write size(x) for the size, or put `for all x:` first"
            )
        is_about_sign = ZERO in claim.args and claim.op in ("eq", "le", "ge")  # which the average shares
        if any(_is_measure_given(index, part) for part in parts) and index not in parts and not is_about_sign:
            raise NotationError(
                f"this measure may be averaged over {index.name}; "
                f"write sum[{index.name}] p({index.name}) * D(...), or put `for all {index.name}:` first"
            )


def _is_about_numbers(tree: Node) -> bool:
    """Whether it only works with the value of an index or a variable, and takes no function, mass or measure at it."""
    is_plain = tree.op in ("var", "neg", "exp", *_ARITHMETIC, *COMPARISONS, *CONNECTIVES)
    return is_plain or _is_letter(tree) or (tree.op == "form" and tree.name in ("chain", "limit", "limit_at"))


def _is_entropy_bound(tree: Node, claim: Node) -> bool:
    """Whether it is like the log |X| of H(X) <= log |X|, whatever values X takes."""
    if tree.op not in ("log", "ln") or tree.args[0].op != "abs" or (inside := tree.args[0].args[0]).op != "app":
        return False
    return shapes.is_random(inside.args[0]) and any(part.op in ("H", "I") for part in shapes.visible(claim))


def sized(scope: Scope, raw: Raw, tree: Node) -> None:
    """A definition's body, a logarithm's argument or a denominator, where abs(X) is typed for the alphabet's size."""
    if tree.op == "abs" and scope.is_random(tree) and _is_letter(tree.args[0]):
        fail(raw, _BARS)
    for part in tree.args if tree.op in _ARITHMETIC else ():
        if scope.is_random(part):
            sized(scope, raw, part)


def _is_letter(tree: Node) -> bool:
    """Whether it is a letter, or a random variable whose values only label the outcomes."""
    if tree.op != "var" and not (tree.op == "app" and shapes.is_random(tree.args[0])):
        return False
    domain = domain_of(tree) or ONE
    return domain.op == "alphabet" or (tree.op == "app" and domain.op == "range" and constant(domain.args[0]) in (0, 1))


def _is_measure_given(index: Node, tree: Node) -> bool:
    """Whether it is H(p(y | x)) or D(p(y | x) || ...) for a joint law, which gives x a law to average over."""
    mass = meaning(tree.args[0]).args[1] if tree.op in ("entropy", "divergence") else ONE
    return mass.op == "form" and mass.name.partition(":")[0] in ("mass", "marginal") and index in mass.args[2].free


def letters_together(scope: Scope, raw: Raw, tree: Node) -> None:
    """In H(XY) the letters are a list, but what is said to equal XY may as well be the product."""
    if tree.op == "tuple" and plain_name(raw) and plain_name(raw) not in scope.names:
        fail(raw, "XY may be a pair or a product here; write (X, Y) or X * Y")


def pair(scope: Scope, raw: Raw, tree: Node) -> None:
    """The body of a definition."""
    letters_together(scope, raw, tree)
    sized(scope, raw, tree)
    if unbracketed(raw).data in ("beside", "cross") and all(scope.is_random(f) and _is_letter(f) for f in tree.args):
        fail(raw, _PAIR)


def is_power_of_letter(tree: Node) -> bool:
    """Whether it is x^n or X^n, which books write for a block."""
    return tree.op == "pow" and tree.args[1].op != "num" and _is_letter(tree.args[0])


def equal_blocks(raw: Raw, sides: list[Node]) -> None:
    if all(map(is_power_of_letter, sides)):
        fail(raw, "X^n = x^n would compare powers; write X[1..n] = u, for a sequence X[i] and u in x^n")


def unused_law(raw: Raw, indices: list[Node], body: Node) -> None:
    """Books write the capacity as the maximum of I(X; Y) over p. Here the variables have one law, whatever p is."""
    for law in (index.name for index in indices if index.args[0].op == "pmf"):
        if MASS in body.free and body.free.isdisjoint(indices):
            fail(
                raw,
                f"the law of the random variables does not vary with {law}; "
                f"write a formula in {law}, such as H({law}) or information({law}, W)",
            )


def block(scope: Scope, base: Raw, power: Node) -> None:
    name = plain_name(base)
    if _is_conditional(scope, base):
        fail(base, "W^n would be a power of each entry; write the sum or product that is meant, with its indices")
    if "_" in name and name not in scope.names and _is_letter(power.args[0]):
        fail(base, "X_1^n may be a block or a power; write X[1..n] or X[1]^n")
    if base.data == "name" and shapes.passes_for_block(power) and _is_letter(power.args[0]):
        fail(base, "X_{k+1}^n may be a block or a power; write X[k + 1..n] or (X[k + 1])^n")


def _is_conditional(scope: Scope, raw: Raw) -> bool:
    """Whether a phrase is the bare name of a function that has a bar."""
    known = scope.names.get(plain_name(raw))
    if isinstance(known, Definition):
        return bool(known.signature[0])
    if known is None or known.op != "symbol":
        return False
    return bool(shapes.arguments(shapes.declared(known))[2] or scope.signatures.get(known, (0, 0))[0])


def output(scope: Scope, left: Raw, right: Raw) -> None:
    """The two factors of a product."""
    if _is_conditional(scope, left) or _is_conditional(scope, right):
        known = [scope.names.get(plain_name(factor)) for factor in (left, right)]
        if all(each.parameters if isinstance(each, Definition) else each and each.op == "symbol" for each in known):
            fail(left, "p W may be a joint law or an output; write p(x) * W(y | x), with sum[x] for the output")


def whole_channel(scope: Scope, raws: list[Raw]) -> None:
    """Phrases that are to be pmfs."""
    for raw in raws:
        if _is_conditional(scope, raw):
            fail(raw, "this would be one pmf on pairs; give it its indices, as in W(y | x)")


def variable(scope: Scope, raw: Raw, tree: Node) -> None:
    """One item of a list of random variables."""
    if unbracketed(raw).data in ("beside", "cross") and all(map(scope.is_random, tree.args)):
        fail(raw, _PAIR)
    if tree.op == "div" and scope.is_random(tree.args[0]) and _is_letter(tree.args[1]):
        fail(raw, _SLASH)
    averaged(scope, raw, tree)
    if (
        tree.op == "pow"
        and tree.args[0].op == "app"
        and shapes.is_random(symbol := tree.args[0].args[0])
        and (tree.args[1].op != "num" or len(symbol.args) > 2 or shapes.is_bit(tree.args[0]))
    ):
        fail(raw, "X^n may be a block or a power; write X[1..n] for a sequence X[i], or `define` the power")
    if tree.op == "pow" and _ends_numbered_block(scope, *tree.args):
        fail(raw, "X_1^3 may be a block or a power; list the variables, or `define` the power")


def _ends_numbered_block(scope: Scope, base: Node, exponent: Node) -> bool:
    """Whether it is like the 3 of X_1^3, where X_1 only labels outcomes and there is an X_3 too."""
    numbered = re.fullmatch(r"(\D+)(\d+)", text(base)) if _is_letter(base) else None
    return bool(numbered and numbered[2] != exponent.name and numbered[1] + exponent.name in scope.names)


def _is_drawn_mass(scope: Scope, tree: Node) -> bool:
    """Whether it is P(X) or p(X), or a mixture or a product of such, as many write for the whole law."""
    if tree.op in ("add", "mul", "div"):
        return any(_is_drawn_mass(scope, part) for part in tree.args)
    return scope.is_random(tree) and is_mass(tree)


def is_mass(tree: Node) -> bool:
    """Whether it is a probability, or a value of a declared pmf or of its marginal."""
    if tree.op == "form":
        return tree.name.partition(":")[0] in ("mass", "marginal")
    return tree.op == "app" and tree.args[0].args[0].op == "pmf"


def entropy_of_variable(scope: Scope, raw: Raw, tree: Node) -> None:
    letters: list[Node] = []
    if tree.op == "app" and tree.args[0].args[0].op == "pmf":
        letters = shapes.arguments(tree)[1]
    elif tree.op == "form" and tree.name.partition(":")[0] in ("mass", "marginal"):
        letters = list(tree.args[1].args)
    loose = any(index.args[0].op in ("alphabet", "continuum") for index in scope.unbound(tree))
    has_bar = (
        raw.data == "name"
        and raw.children[2] is not None
        and any(mark.children[0] == "|" for mark in raw.children[2].children[1::2])
    )
    if (letters and all(letter.op == "var" for letter in letters)) or (loose and has_bar):
        fail(
            raw,
            "this may be a pmf or one random mass; name the pmf's index, as in H[y](W(y | X)), or `define` the mass",
        )
    if _is_drawn_mass(scope, tree):
        fail(raw, "P(X) may be the law of X or one random mass; write H(X) or H(P(x)), or `define` the mass")


def information_of_laws(scope: Scope, raw: Raw, lists: list[Node]) -> None:
    if all(_is_drawn_mass(scope, item) for each in lists for item in each.args):
        fail(raw, "these may be laws or random masses; write I(X; Y) or information(p, W), or `define` the masses")


def is_averaged(name: Node, tree: Node) -> bool:
    """Whether a name stands inside an expectation, a probability or a measure of information."""
    if name not in tree.free or tree.op in ("var", "symbol"):
        return False
    if tree.op in BINDERS and any(map(shapes.is_outcome, tree.args[0].args)):
        return True
    return any(is_averaged(name, part) for part in (tree.args if tree.op != "form" else (meaning(tree),)))
