"""Terms that the grammar reads one way and a writer may well mean another. Each is refused, with its remedy."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reference_impl.proofs.notation.scope import (
    BARE,
    Raw,
    Scope,
    edge,
    fail,
    lacks_index,
    names_typed,
    plain_name,
    unbracketed,
)
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import WHOLE, Node

_MEASURES = ("H", "I", "D", "E")  # 1/2H(X) is half an entropy, but 1/2ln(2) and 1/2p(x) may be all under the bar
_PRODUCTS = ("mul", "cross", "div", "beside")
_COUNTERS = frozenset("ijkmn")
_BIG = ("big_operator", "extreme")
_MULTIPLE_OF_E = re.compile(r"(?!1[eE])[\d.]+([eE])[-+]\d+")  # nobody writes 1e for e
_POWER_OF_TEN = "2e-1 can be read two ways; write 0.2, or 2 e - 1"


def _endings(raw: Raw) -> Iterator[Raw]:
    """A term, its last factor, the last part of that, and so on, until a bracket closes it."""
    yield raw
    if raw.data in (*_PRODUCTS, "signed", "pow", *_BIG, "block"):
        yield from _endings(raw.children[-1])


def _touches(left: Raw, right: Raw) -> bool:
    return edge(left, 1) >= edge(right, -1)


def is_bar_spaced(quotient: Raw) -> bool:
    top, bottom = quotient.children
    return edge(top, 1) + len(" / ") <= edge(bottom, -1)


def _digits(raw: Raw) -> str:
    return str(raw.children[0]) if raw.data == "number" else ""


def _counts(scope: Scope, raw: Raw) -> bool:
    """Whether it is a name for a whole number, by its letter or its declaration."""
    name = plain_name(raw)
    known = scope.names.get(name)
    return name in _COUNTERS or (isinstance(known, Node) and known.op == "var" and known.args[0].op in WHOLE)


def _signed_exponent(raw: Raw, *, is_touched: bool = False) -> None:
    """No bracket holds the sign of this exponent, so nothing shows where it ends. 2^-3 and 2^-(n + 1) do show it."""
    for base, exponent in (each.children for each in _endings(raw) if each.data == "pow"):
        kind = exponent.children[1].data if exponent.data == "signed" else ""
        if kind and (plain_name(base) == "e" or not (kind == "number" or (kind == "group" and not is_touched))):
            fail(
                exponent,
                "2^-n R and e^-t/2 can be read two ways; put the exponent in brackets, as in e^(-(a + b) t)",
            )


def _ends_in_coefficient(top: Raw) -> bool:
    """Whether a numerator ends in a number, like that of 1/2, and not in a power or a name."""
    *outer, last = _endings(top)
    return last.data == "number" and all(each.data != "pow" for each in outer)


def product(scope: Scope, left: Raw, right: Raw) -> None:
    if right.data == "number":
        fail(right, "an operator is missing before this number")
    _signed_exponent(left, is_touched=_touches(left, right))
    if left.data == "div" and left.children[1].data != "number":
        fail(right, "a / b c can be read two ways; write a / (b * c) or a / b * c")
    *_, last = _endings(left)
    factor = right.children[0] if right.data == "pow" else right
    if factor.data == "number" and factor.children[0].startswith("."):
        fail(right, "this point may be a decimal point or a product; write a * 2^n, or a * 0.2^n")
    if factor.data == "group":
        expectation_of(last, "terms", "div")
    if _is_logarithm(last) and last.children[2]:
        argument = unbracketed(last.children[2].children[0])
        is_gaussian = argument.data in _PRODUCTS and {"pi", "e"} <= names_typed(argument) <= {"2", "pi", "e"}
        if is_gaussian or (factor.data == "group" and argument.data == "terms"):
            fail(
                right,
                "log(1 + a)(1 + b) and log(2 pi e) t can be read two ways; bracket the whole argument, or add a *",
            )
    if left.data == "div" and not _ends_in_coefficient(left.children[0]):
        is_touching = factor.data == "name" and _touches(last, factor)
        if is_touching or plain_name(factor) not in ("", "e"):  # a/2 e^t is in no doubt
            fail(right, "t^2/2 s and a/2H(X) can be read two ways; write t^2/(2 s) or t^2/2 * s")
        if _is_constant_logarithm(factor) and any(each.data == "pow" for each in _endings(left.children[0])):
            fail(right, "t^2/2 ln(2) can be read two ways; write t^2/(2 ln(2)) or t^2/2 * ln(2)")
    if _digits(last) and _touches(last, factor):
        _touching_number(scope, left, factor)


def _touching_number(scope: Scope, left: Raw, factor: Raw) -> None:
    """A factor that touches a number may share its place under a bar or in an exponent. In p^2q it does not."""
    is_name = factor.data == "name"
    *_, last = _endings(left)
    if _MULTIPLE_OF_E.fullmatch(_digits(last)):  # as in 1-2e+2e^2
        fail(last, _POWER_OF_TEN)
    if left.data == "div" and is_name and (plain_name(factor) or factor.children[0] not in _MEASURES):
        fail(factor, "1/2n can be read two ways; write 1/(2 n) or 1/2 * n")
    names = list(factor.find_data("name"))
    is_count = bool(names) and all(_counts(scope, name) for name in names)
    for base in (each.children[0] for each in _endings(left) if each.data == "pow"):
        is_constant = all(plain_name(name) == "e" for name in base.find_data("name"))
        if is_count or (is_constant and is_name and (left.data != "div" or plain_name(factor))):
            fail(factor, "2^3n and (1-a)^2n can be read two ways; write 2^(3 n) or 2^3 * n")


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


def number(scope: Scope, raw: Raw, digits: str) -> None:
    if re.match(r"0\d", digits):
        fail(raw, "a number does not start with 0; write 1000 with no comma, and a word as word(0, 1)")
    multiple = _MULTIPLE_OF_E.fullmatch(digits)
    if multiple and (multiple[1] in scope.names or re.fullmatch(r"\de(-1|\+\d)", digits)):
        fail(raw, _POWER_OF_TEN)
    factor = re.fullmatch(r"([\d.]+)([eE]\d+)", digits)
    if factor and factor[1] != "1" and factor[2] in scope.names:
        fail(raw, f"{digits} would be a power of ten; write {factor[1]} * {factor[2]}, or the number in full")


def expectation_of(raw: Raw, *kinds: str, logarithm: bool = False) -> None:
    """Many books write E(X - a)^2 for the mean of a square, so round brackets may not be E's own."""
    inner = _averaged(raw)
    if inner and raw.children[2] and (inner.data in (*kinds, *_BIG) or (logarithm and _is_logarithm(inner))):
        fail(raw, "E(X - a)^2 and E(X - a)(Y - b) can be read two ways; write E[(X - a)^2] or E[X - a]^2")


def _is_logarithm(raw: Raw) -> bool:
    return bool(raw.data == "name" and raw.children[0] in ("log", "ln"))


def _is_constant_logarithm(raw: Raw) -> bool:
    return bool(_is_logarithm(raw) and raw.children[2] and raw.children[2].children[0].data == "number")


def power(base: Raw, exponent: Raw) -> None:
    if _is_logarithm(base) and unbracketed(exponent).data != "number":
        fail(base, "log(a)^n can be read two ways; write (log(a))^n or log(a^n)")
    expectation_of(base, "terms", "signed", *_PRODUCTS, logarithm=True)
    inner = _averaged(base)
    is_difference = inner and inner.data == "terms" and inner.children[1::2] == ["-"]
    if is_difference and _averaged(inner.children[2]) == unbracketed(inner.children[0]):
        fail(base, "E[X - E[X]]^2 would be the square of 0; write a variance as E[(X - E[X])^2]")


def _averaged(raw: Raw) -> Raw:
    """The t of E[t] or E(t)."""
    bracket = raw.data == "name" and raw.children[0] == "E" and (raw.children[1] or raw.children[2])
    return unbracketed(bracket.children[0]) if bracket else None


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


def tight_sign(scope: Scope, raw: Raw, sign: Raw, step: Raw, term: Node) -> None:
    """With no space round it, a sign may be meant to lie within the subscript, exponent or fraction that it touches."""
    if sign == "-" and _leading_minuses(step) + _touches(sign, step) > 1:
        fail(sign, "-- may be one dash, as before a label or in a range; write a - b, a - (-b) or 1..n, and no label")
    if not (_touches(raw, sign) and _touches(sign, step)):
        return
    if _may_shift_subscript(scope, raw, step, is_random=scope.is_random(term)):
        fail(sign, "X_n+1 can be read two ways; write X_{n+1}, or X_n + 1 with spaces")
    if _may_be_share(scope, raw, sign, step):
        fail(sign, "a/a+b, 1-a/a and n-1/n can be read two ways; bracket the sum, or put spaces round its sign")
    if _may_extend_operand(scope, raw, sign, step):
        fail(
            sign,
            "1/n+1, a/1-t and a^n-k can be read two ways; bracket the sum, as in a^(n - k), or space out its sign",
        )


def _leading_minuses(raw: Raw) -> int:
    if raw.data in _PRODUCTS:
        return _leading_minuses(raw.children[0])
    return 1 + _leading_minuses(raw.children[1]) if raw.data == "signed" and raw.children[0] == "-" else 0


def _is_offset(step: Raw) -> bool:
    """Whether a term is a number, or starts with a factor 1 that would do nothing."""
    return step.data == "number" or _starts_with_idle_one(step)


def _starts_with_idle_one(raw: Raw) -> bool:
    if raw.data not in (*_PRODUCTS, "pow"):
        return False
    first, second = raw.children
    is_idle = _digits(first) == "1" and raw.data != "div" and second.data != "indicator"
    return is_idle or _starts_with_idle_one(first)


def _may_shift_subscript(scope: Scope, raw: Raw, step: Raw, *, is_random: bool) -> bool:
    *_, last = _endings(raw)
    name, shift = plain_name(last), plain_name(step)
    if not re.search("_[a-z]$" if is_random else "_[ijkmnt]$", name) or name in scope.names:
        return False
    if name[-1] in "ij" and not is_random:  # these number the terms of a sum, as in q_i/p_i-1 and 2^{l_i-m}
        return shift in _COUNTERS - set("mn")
    is_ratio = step.data == "div" and _digits(step.children[0]) == "1" and step.children[1] == last  # a_n+1/a_n
    return _is_offset(step) or is_ratio or shift in _COUNTERS or (is_random and shift.islower() and "_" not in shift)


def _may_be_share(scope: Scope, raw: Raw, sign: Raw, step: Raw) -> bool:
    """Whether a fraction beside the sign would cancel, or has the same terms on both sides of its bar."""
    for top, bottom in (each.children for each in _endings(raw) if each.data == "div"):
        shares = [each for each in _endings(top) if any(each.find_data("name"))]
        if bottom.data != "group" and (bottom in shares or (sign == "+" and step in shares and not _digits(bottom))):
            return True
    while step.data in ("mul", "cross", "beside"):
        step = step.children[0]
    if step.data != "div":
        return False
    top, bottom = step.children
    counts = all(_counts(scope, part) for part in (raw, bottom)) and (_digits(top) or _counts(scope, top))
    return bool(counts or (top == bottom and top.data == "name"))


def _may_extend_operand(scope: Scope, raw: Raw, sign: Raw, step: Raw) -> bool:
    """Whether a term ends in a divisor or an exponent that the next term may be meant to join."""
    *outer, last = _endings(raw)
    is_signed = bool(outer) and outer[-1].data == "signed"
    outer = [each for each in outer if each.data != "signed"]
    if not outer or outer[-1].data not in ("div", "pow") or last.data in ("number", "group"):
        return bool(outer) and outer[-1].data in ("div", "pow") and _digits(last) == "1" and not is_signed
    if _starts_with_idle_one(step) or (_counts(scope, last) and _counts(scope, step)):
        return True
    if not _digits(step):
        return False
    is_count = _counts(scope, last) or (last.data == "name" and last.children[0] in ("size", "K", "M", "N"))
    return is_signed or (is_count and not (sign == "-" and _is_plain_power(outer)))


def _is_plain_power(endings: list[Raw]) -> bool:
    """Whether a term is like the 2^n or 3 r^n that 1 is often taken from, and unlike (1-a)^n, n a^n or 1/2^n."""
    *outer, power = endings
    base = unbracketed(power.children[0])
    is_other_base = base.data == "terms" and not (_digits(base.children[0]) and base.children[1] == "+")
    has_factors = any(each.data == "div" or not _digits(each.children[0]) for each in outer if each.data in _PRODUCTS)
    return power.data == "pow" and not is_other_base and not has_factors


def application(right: Raw, left: Node) -> None:
    """In f^2(t) and (f + g)(t), the bracket would be a factor of a function that has no argument."""
    is_bracket = (right.children[0] if right.data == "pow" else right).data == "group"
    left_out = [free.args[0].op for free in left.free if free.op == "var" and BARE in free.name]
    if left_out and (is_bracket or "real" in left_out):
        fail(right, "this may be an argument or a factor; write f(t)^2 or f(t) + g(t), or put * before it")


def label_as_argument(scope: Scope, raw: Raw, terms: Sequence[Node]) -> None:
    """In `p = q (3)`, the whole of p would be compared with one value of q."""
    *_, last = _endings(raw.children[-1] if raw.data == "terms" else raw)
    if last.data != "name" or last.children[2] is None or not any(map(lacks_index, terms)):
        return
    name, square, round_ = last.children
    is_apart = name in scope.names and not _touches(square or name, round_)
    if is_apart and len(round_.children) == 1 and _digits(round_.children[0]).isdecimal():
        fail(round_, "a label would be read as an argument; name a line as in `have name: ...`, or drop the space")


def pair_as_indices(word: Raw, binders: Raw, body: Raw, tree: Node) -> None:
    """max[i, j] - 1 would be the greatest value of -1 over all i and j."""
    while body.data in _PRODUCTS:
        body = body.children[0]
    indices, is_list = tree.args[0].args, not any(any(each.children[1:]) for each in binders.children)
    if is_list and len(indices) > 1 and body.data == "signed" and not tree.args[2].free.issuperset(indices):
        fail(
            word, f"square brackets after {word} hold the indices that it runs over; write {word}(i, j) for two numbers"
        )


def reach_below(raw: Raw, tree: Node) -> None:
    """A denominator or an exponent that starts with a sum."""
    while raw.data == "signed":
        raw, tree = raw.children[1], tree.args[0] if raw.children[0] == "-" else tree
    has_factors = raw.data in _BIG and raw.children[-1].data in _PRODUCTS
    if has_factors and tree.args[2].args[1].free.isdisjoint(tree.args[0].args):
        fail(raw, "the last factor may or may not fall under this sign; write (sum[x] a) * b or (sum[x] a * b)")


def reach(body: Raw, tree: Node) -> None:
    is_divided = body.data == "div" and is_bar_spaced(body) and shapes.seems_divided_whole(tree)
    if body.data in _PRODUCTS and (is_divided or shapes.seems_to_end_early(tree)):
        fail(
            body.children[1],
            "this may not fall under the sign before it; write (prod[i] a) * b or prod[i] (a * b)",
        )


def quotient(top: Raw, bottom: Raw) -> None:
    _signed_exponent(top)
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
    for raw in raws[:-1]:
        *outer, last = _endings(raw)
        if (
            outer
            and outer[-1].data == "big_operator"
            and outer[-1].children[0].children == ["prod"]
            and _digits(last) == "1"
        ):
            fail(last, "this product would end at the 1; write prod[i] (1 - a)")
    for raw, term in zip(raws, terms, strict=True):
        again = ended and ended & {free.name for free in term.free if free.op in ("var", "symbol")}
        for name in sorted(again.intersection(names_typed(raw))) if again else ():
            fail(raw, f"the sum over {name} ends before this term; write sum[{name}] (a + b), or (sum[{name}] a) + b")
        signs = (each for each in _endings(raw) if each.data in ("big_operator", "extreme", "block"))
        ended |= {index.children[0] for sign in signs for index in sign.children[1].children}
