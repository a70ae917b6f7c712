"""Terms that the grammar reads one way and a writer may well mean another. Each is refused, with its remedy."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reference_impl.proofs.notation.scope import BARE, Raw, Scope, edge, fail, names_typed, plain_name, unbracketed
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import Node

_MEASURES = ("H", "I", "D", "E")  # 1/2H(X) is half an entropy, but 1/2ln(2) and 1/2p(x) may be all under the bar
_PRODUCTS = ("mul", "cross", "div", "beside")
_COUNTERS = frozenset("ijkmn")
_BIG = ("big_operator", "extreme")


def _endings(raw: Raw) -> Iterator[Raw]:
    """A term, its last factor, the last part of that, and so on, until a bracket closes it."""
    yield raw
    if raw.data in (*_PRODUCTS, "signed", "pow", *_BIG, "block"):
        yield from _endings(raw.children[-1])


def _signed_exponent(raw: Raw) -> None:
    for exponent in (each.children[1] for each in _endings(raw) if each.data == "pow"):
        if exponent.data == "signed" and exponent.children[1].data not in ("number", "group"):
            fail(exponent, "2^-n R and e^-t/2 can be read two ways; put the exponent in brackets")


def _ends_in_coefficient(top: Raw) -> bool:
    """Whether a numerator ends in a number, like that of 1/2, and not in a power or a name."""
    *outer, last = _endings(top)
    return last.data == "number" and all(each.data != "pow" for each in outer)


def product(left: Raw, right: Raw) -> None:
    if right.data == "number":
        fail(right, "an operator is missing before this number")
    _signed_exponent(left)
    if left.data == "div" and left.children[1].data != "number":
        fail(right, "a / b c can be read two ways; write a / (b * c) or a / b * c")
    *outer, last = _endings(left)
    factor = right.children[0] if right.data == "pow" else right
    if factor.data == "number" and factor.children[0].startswith("."):
        fail(right, "this point may be a decimal point or a product; write a * 2^n, or a * 0.2^n")
    if factor.data == "group":
        expectation_of(last, "terms", "div")
        if _is_logarithm(last) and last.children[2] and unbracketed(last.children[2].children[0]).data == "terms":
            fail(right, "log(1 + a)(1 + b) can be read two ways; bracket the whole argument, or put * after it")
    if left.data == "div" and not _ends_in_coefficient(left.children[0]):
        is_touching = factor.data == "name" and factor.children[0].start_pos == last.children[0].end_pos
        if is_touching or plain_name(factor) not in ("", "e"):  # a/2 e^t is in no doubt
            fail(right, "t^2/2 s and a/2H(X) can be read two ways; write t^2/(2 s) or t^2/2 * s")
        if _is_constant_logarithm(factor) and any(each.data == "pow" for each in _endings(left.children[0])):
            fail(right, "t^2/2 ln(2) can be read two ways; write t^2/(2 ln(2)) or t^2/2 * ln(2)")
    is_letter = plain_name(factor) or (
        factor.data == "name" and (left.data != "div" or factor.children[0] not in _MEASURES)
    )
    if last.data == "number" and is_letter and factor.children[0].start_pos == last.children[0].end_pos:
        if left.data == "div":
            fail(right, "1/2n can be read two ways; write 1/(2 n) or 1/2 * n")
        bases = [each.children[0] for each in outer if each.data == "pow"]
        if any(all(plain_name(name) == "e" for name in base.find_data("name")) for base in bases):
            fail(right, "2^3n can be read two ways; write 2^(3 n) or 2^3 * n")


def beside(scope: Scope, left: Raw, right: Raw, product: Node) -> None:
    """Things that are set between or after factors on paper, and are no factors."""
    first, second = product.args
    if left.data == "beside" and plain_name(left.children[1]) == "x" and first.op == "mul":
        letter = first.args[1]
        if letter.op == "var" and letter.args[0].op == "alphabet" and scope.unbound(letter):
            fail(left.children[1], "this x may be a letter or a times sign; write * for each product")
    *_, last = _endings(left)
    if plain_name(last) == "d" and second.op == "var" and second.args[0].op == "continuum":
        fail(last, "d x would be a product; int[x] takes no differential, and a product is written d * x")
    if first.name == "mass" and left.data == "name":
        is_event = right.data == "indicator" and left.children[2] is None
        if is_event or (right.data == "group" and second.op in ("var", "num") and scope.is_random(first)):
            fail(right, "this may be an argument of P or a factor; write P(X = x) or P(X != Y), or put * before it")
    if right.data == "indicator" and not scope.is_random(second):
        is_about_laws = any(part.op in ("H", "I", "markov", "divergence") for part in second.walk())
        if is_about_laws or second.args[0].name == "function_of":
            fail(right, "this may be a reason or an indicator; write a reason after `by`, or put * before it")


def number(raw: Raw, digits: str) -> None:
    if re.match(r"0\d", digits):
        fail(raw, "a number does not start with 0; write 1000 with no comma, and a word as word(0, 1)")
    if re.fullmatch(r"[2-9]e[-+]1", digits):
        fail(raw, "2e-1 can be read two ways; write 0.2, or 2 e - 1")


def expectation_of(raw: Raw, *kinds: str, logarithm: bool = False) -> None:
    """Many books write E(X - a)^2 for the mean of a square, so round brackets may not be E's own."""
    is_round = raw.data == "name" and raw.children[0] == "E" and raw.children[2]
    inner = unbracketed(raw.children[2].children[0]) if is_round else None
    if inner and (inner.data in (*kinds, *_BIG) or (logarithm and _is_logarithm(inner))):
        fail(raw, "E(X - a)^2 and E(X - a)(Y - b) can be read two ways; write E[(X - a)^2] or E[X - a]^2")


def _is_logarithm(raw: Raw) -> bool:
    return bool(raw.data == "name" and raw.children[0] in ("log", "ln"))


def _is_constant_logarithm(raw: Raw) -> bool:
    return bool(_is_logarithm(raw) and raw.children[2] and raw.children[2].children[0].data == "number")


def power(base: Raw, exponent: Raw) -> None:
    if _is_logarithm(base) and unbracketed(exponent).data != "number":
        fail(base, "log(a)^n can be read two ways; write (log(a))^n or log(a^n)")
    expectation_of(base, "terms", "signed", *_PRODUCTS, logarithm=True)


def exclusive_or(scope: Scope, raw: Raw, tree: Node) -> None:
    if all(scope.is_random(part) and shapes.is_bit(part) for part in tree.args):
        fail(raw, "A ^ B would be a power; write [A != B] for the exclusive or of two bits")


def random_factor(left: Raw, *, is_beside: bool) -> None:
    """What stands before a random factor."""
    *_, last = _endings(left)
    if is_beside and plain_name(last) == "E":
        fail(last, "E X may be an expectation or a product; write E[X] or E * X")
    expectation_of(last, "terms", "div")


def cross(raw: Raw, product: Node) -> None:
    if all(any(BARE in free.name for free in factor.free) for factor in product.args):
        fail(raw, "p × q may be a pmf on pairs; write p(x) * q(x') for that, or p * q for the product at each letter")


def share(raw: Raw, sign: Raw, step: Raw) -> None:
    """Without spaces, a/a+b and b/a+b are typed for a share of a + b."""
    if not edge(raw, 1) >= sign.start_pos or not sign.end_pos >= edge(step, -1):
        return
    for top, bottom in (each.children for each in _endings(raw) if each.data == "div"):
        shares = [each for each in _endings(top) if any(each.find_data("name"))]
        if bottom.data != "group" and (
            bottom in shares or (sign == "+" and step in shares and bottom.data != "number")
        ):
            fail(sign, "a/a+b and b/a+b can be read two ways; bracket the sum, or put spaces round its sign")


def spilt(scope: Scope, raw: Raw, sign: Raw, step: Raw, term: Node) -> None:
    """Without spaces, X_n+1, 1/n+1 and a/1-t are typed for X_{n+1}, 1/(n + 1) and a/(1 - t)."""
    *outer, last = _endings(raw)
    if last.data != "number" and not plain_name(last):
        return
    end, start = last.children[0], next(step.scan_values(bool), sign)
    if end.end_pos != sign.start_pos or sign.end_pos != start.start_pos:
        return
    is_random = scope.is_random(term)
    is_number = step.data == "number" or (step.data == "pow" and start == "1")  # as in X_k+1^n
    # Where i numbers the terms of a sum, l_i+1 is meant as it stands.
    is_member = re.search("_[a-z]$" if is_random else "_[kmnt]$", end) and end not in scope.names
    is_shift = plain_name(step) in _COUNTERS or (is_random and plain_name(step).islower() and "_" not in start)
    if is_member and (is_number or is_shift):
        fail(sign, "X_n+1 can be read two ways; write X_{n+1}, or X_n + 1 with spaces")
    under = outer[-1].data if outer else ""
    if (end == "1" and under in ("div", "pow")) or (under == "div" and end.lower() in ("k", "m", "n") and is_number):
        fail(sign, "1/n+1, a/1-t and a^1-t can be read two ways; bracket the sum, or put spaces round its sign")
    unsigned = [each.data for each in outer if each.data != "signed"]
    if unsigned[-1:] in (["div"], ["pow"]) and {str(end), plain_name(step)} <= _COUNTERS:
        fail(sign, "a^n-k and a/n-k can be read two ways; write a^(n - k), or a^n - k with spaces")


def application(right: Raw, left: Node) -> None:
    """In f^2(t) and (f + g)(t), the bracket would be a factor of a function that has no argument."""
    is_bracket = (right.children[0] if right.data == "pow" else right).data == "group"
    left_out = [free.args[0].op for free in left.free if free.op == "var" and BARE in free.name]
    if left_out and (is_bracket or "real" in left_out):
        fail(right, "this may be an argument or a factor; write f(t)^2 or f(t) + g(t), or put * before it")


def reach_below(raw: Raw, tree: Node) -> None:
    """A denominator or an exponent that starts with a sum."""
    while raw.data == "signed":
        raw, tree = raw.children[1], tree.args[0] if raw.children[0] == "-" else tree
    has_factors = raw.data in _BIG and raw.children[-1].data in _PRODUCTS
    if has_factors and tree.args[2].args[1].free.isdisjoint(tree.args[0].args):
        fail(raw, "the last factor may or may not fall under this sign; write (sum[x] a) * b or (sum[x] a * b)")


def reach(body: Raw, tree: Node) -> None:
    if body.data in _PRODUCTS and shapes.seems_to_end_early(tree):
        fail(
            body.children[1],
            "this may not fall under the sign before it; write (prod[i] a) * b or prod[i] (a * b)",
        )


def _halved_exponent(top: Raw, bottom: Raw) -> None:
    """The brackets of e^-(t^2)/2 do not hold the sign, so they need not end the exponent."""
    if next(bottom.scan_values(bool), "") != "2":
        return
    for base, exponent in (each.children for each in _endings(top) if each.data == "pow"):
        if plain_name(base) == "e" and exponent.data == "signed" and exponent.children[1].data == "group":
            fail(exponent, "e^-(t^2)/2 can be read two ways; write e^(-t^2/2) or e^(-t^2)/2")


def quotient(top: Raw, bottom: Raw) -> None:
    _signed_exponent(top)
    _halved_exponent(top, bottom)
    *outer, last = _endings(top)
    outer = [each for each in outer if each.data != "signed"]
    if [each.data for each in outer[-2:]] == ["pow", "pow"]:
        fail(last, "e^t^2/2 can be read two ways; write e^(t^2/2) or e^(t^2)/2")
    if outer and outer[-1].data == "pow" and last.data == "number":
        exponent, divisor = last.children[0], bottom.children[0] if bottom.data == "number" else ""
        if shapes.passes_for_root(exponent, divisor):
            fail(last, f"a^{exponent}/2 can be read two ways; write a^({exponent}/2) or (a^{exponent})/2")


def summands(raws: list[Raw], terms: list[Node]) -> None:
    """A sum reaches to the next + or -, and beyond that its index would mean "for all", or an outer namesake."""
    ended: set[str] = set()
    for raw, term in zip(raws, terms, strict=True):
        again = ended and ended & {free.name for free in term.free if free.op in ("var", "symbol")}
        for name in sorted(again.intersection(names_typed(raw))) if again else ():
            fail(raw, f"the sum over {name} ends before this term; write sum[{name}] (a + b), or (sum[{name}] a) + b")
        signs = (each for each in _endings(raw) if each.data in ("big_operator", "extreme", "block"))
        ended |= {index.children[0] for sign in signs for index in sign.children[1].children}
