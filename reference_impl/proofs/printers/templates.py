"""What the LaTeX of a template shows: how tightly it binds, and which of its slots need no brackets."""

from __future__ import annotations

import re
from functools import lru_cache

from reference_impl.proofs.printers import tex
from reference_impl.proofs.printers.phrases import FORMULA
from reference_impl.proofs.printers.shapes import ATOM, PRODUCT, RELATION, SUM

SLOT = re.compile(r"#([1-9])")
_ARGUMENTS = re.compile(r"(.+?)(\((?:#\d,? ?)+\)|_\{(?:#\d,?)+\})")  # a template that ends with them
_BEFORE_SLOT = re.compile(  # a plain brace is not seen, so it counts only where it raises, lowers or covers
    r"(?:[(\[,;]|(?:[\\_^}]|frac|sqrt|binom|overline)\{|\\(?:mid|l(?:[vV]ert|floor|ceil|angle)))$"
)
_AFTER_SLOT = re.compile(r"[)\]},;]|\\(?:\}|mid|r(?:[vV]ert|floor|ceil|angle))")
_RELATING = re.compile(r"[<=>≤≥≠∈]|\\(?:[lgn]eq?|in|notin|ll|subset\w*)(?![a-z])")
_LOGIC = re.compile(
    r"\b(?:or|iff?|unless|when(?:ever)?|implies|for (?:all|any|each|every|some)|lor|land|forall)\b|●,? and |\band ●"
)
_INFIX = re.compile(r"\s*#\d\s*(?:\\[a-z]+\s*#\d\s*)*")  # such as "#1 \oplus #2", whose precedence is unknown
_UNSEEN = re.compile(r"\\(?:[,;:! ]|(?:left|right|middle|[Bb]igg?[lr]?|(?:no)?limits|\w+style)(?![A-Za-z]))|\s")
_BAR = re.compile(r"(?:\\?\||\\[vV]ert(?![A-Za-z]))+")
_GROUP = re.compile(r"[(\[{][^][(){}]*[])}]")
_LETTERS = "|".join([*tex.GREEK, "ell", "infty", "Pr", "emptyset", "varnothing", "nabla", "partial"])
# In an outline, a is a symbol, ○ a bracket, ● a bracket round a sum, ◇ a group in braces, and / an operator.
_OUTLINING = {
    r"[_^](?:◇|#\d|\\[A-Za-z]+◇*|.)|'": "",
    r"\\operatorname◇(?![○●]|$)": "/",
    r"\\(?:sum|prod|int|log|ln|exp|min|max|sup|inf|lim|liminf|limsup|arg|det|sin|cos|gcd|deg|dim|cdot)\b": "/",
    r"\\(?:[td]?frac|binom)(?:◇|\d){2}|\\sqrt○?": "√",
    r"\\(?:math(?!bin|rel|op)[a-z]+|operatorname|boldsymbol|text|(?:wide)?(?:hat|tilde)|bar|vec|dot|\w+line)\b": "√",
    rf"\\(?:{_LETTERS})\b": "a",
    r"√+[◇A-Za-z]?|(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])": "a",
}


def _outline(template: str) -> str:
    source = re.sub(r"\\l(?:[vV]ert|floor|ceil|angle)|\\\{", "(", tex.spelt_out(template))
    source = re.sub(r"\\r(?:[vV]ert|floor|ceil|angle)|\\\}", ")", source)
    source = _BAR.sub("|", _UNSEEN.sub(" ", source))

    def closed(group: re.Match[str]) -> str:
        return "◇" if group[0][0] == "{" else "●" if re.search("(?<![_^])[-+]", group[0]) else "○"

    while (shorter := _GROUP.sub(closed, source)) != source:
        source = shorter
    source = re.sub(r"\|[^|]+\|", "○", source)
    for pattern, mark in _OUTLINING.items():
        source = re.sub(pattern, f" {mark} " * bool(mark), re.sub(r" +(?![A-Za-z])|(?<=[√_^]) +", "", source))
    return source.replace(" ", "")


@lru_cache(maxsize=1 << 10)
def binding(template: str) -> tuple[int, bool]:
    """How tightly it binds, and whether it would swallow a factor after it. What is not known binds loosely."""
    outline = _outline(template)
    if re.fullmatch(r"[a○●]○?|#\d○|[\d.]+", outline):  # a slot that is a function's name is no operand
        return ATOM, False
    if _INFIX.fullmatch(template) or re.search(r"[^-+\w.○●#/!]", outline):
        return RELATION, False
    if re.search("[-+]", outline):
        return SUM, False
    return PRODUCT, bool(re.search("[#/]", outline))


def is_compound(template: str) -> bool:
    """Whether the words for a claim join claims, or quantify one, and so need brackets as such a claim does."""
    outline = FORMULA.sub(lambda formula: f"●{formula[1]}●" if _RELATING.search(formula[1]) else "○", template)
    return bool(_LOGIC.search(outline))


def without_arguments(template: str, slots: list[str]) -> str:
    """The function itself, if these slots are its last arguments: pW for (pW)(y), whose brackets held y off."""
    bare = _ARGUMENTS.fullmatch(template)
    if not (bare and SLOT.findall(bare[2]) == slots and set(slots).isdisjoint(SLOT.findall(bare[1]))):
        return template
    return bare[1][1:-1] if re.fullmatch(r"\([^()]*\)", bare[1]) else bare[1]


def differentiated(template: str, primes: str) -> str:
    """The template of a derivative. Only a plain name can take the primes: 1 − F′(t) is not that of 1 − F(t)."""
    if not (template and primes):
        return template
    if re.fullmatch(r"[^(#^']+\(#1\)", template) and binding(template)[0] == ATOM:
        return template.replace("(", primes + "(", 1)
    function = SLOT.sub(lambda _: r"{\cdot}", template)
    return f"({function}){primes}(#1)"


def touches_figure(before: str, after: str) -> bool:
    """Whether a numeral in a slot would run into another, as in "2#1" and "#1 #2"."""
    before, after = (_UNSEEN.sub("", side) for side in (before, after))
    return before[-1:].isdigit() or bool(re.match(r"[#\d]|\\[td]?frac", after))


def encloses(before: str, after: str) -> bool:
    """Whether what stands on each side of a slot shows where its argument starts and ends."""
    before, after = (_BAR.sub("|", _UNSEEN.sub(" ", side)).strip() for side in (before, after))
    # Bars pair off within a bracket, and only one that is left over opens, closes or parts.
    bars_before = re.split(r"[(\[{]", tex.outside_brackets(before))[-1].count("|")
    bars_after = re.split(r"[])}]", tex.outside_brackets(after))[0].count("|")
    starts = not before or _BEFORE_SLOT.search(before) or (before[-1] == "|" and bars_before % 2)
    ends = not after or _AFTER_SLOT.match(after) or (after[0] == "|" and bars_after % 2)
    return bool(starts and ends)
