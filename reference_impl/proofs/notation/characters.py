"""Pasted characters, as they would be typed in ASCII. One whose meaning would be lost on the way is refused."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.printers.tex import GREEK

OPERATORS = dict.fromkeys("−–‐‑", "-") | dict.fromkeys("·⋅∗", "*")
_PASTED = str.maketrans(
    {
        **dict.fromkeys("≤⩽≦", "<="),
        **dict.fromkeys("≥⩾≧", ">="),
        **dict.fromkeys("→⟶↔⟷", "->"),
        **dict.fromkeys("‖∥", "||"),
        **OPERATORS,
        **dict.fromkeys("′’", "'"),
        **dict.fromkeys("⊥⫫", " independent of "),
        **{"∣": "|", "≠": " != ", "≪": "<<", "∞": "inf", "∑": "sum", "∈": " in ", "≔": ":="},
    }
)
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060\u2061\u2062\u2063")  # from files and MathML
_WORDS = str.maketrans({"ℝ": " real ", "ℤ": " integer ", "𝟙": " 1 ", "𝟏": " 1 "})  # none may run into its neighbour
_SAME_IN_ANY_FONT = "𝔼ℙℎℓµϵϕϑϱϰ″‴…ﬀﬁﬂﬃﬄ"
_SHAPES = ((r"\epsilon", r"\varepsilon"), (r"\phi", r"\varphi"), ("ϵ", "ε"), ("ϕ", "φ"), ("ϑ", "θ"), ("ϱ", "ρ"))
_REMEDIES = {"ℕ": "write natural, which starts at 0, or positive integer"}


def in_ascii(code: str) -> str:
    code = re.sub("[⊥⫫] *⊥", "⊥", re.sub("(?<![<>=!])==(?!=)", "= ", code).replace("<->", " ->"))
    if not code.isascii():
        for letters in re.findall("[𝑎-𝑧]{2,}", code):  # a PDF or an equation editor gives pᵢ as 𝑝𝑖
            if (spelt := unicodedata.normalize("NFKC", letters)) in GREEK:
                raise NotationError(f"{letters} would be read as {spelt}; write a member as p[i], and a product with *")
        pieces, raised = [""], False
        for tag, characters in groupby(code.translate(_INVISIBLE).translate(_WORDS), _tag):
            run = "".join(characters)
            if raised and tag == "<super>":
                raise NotationError("an exponent with a space in it can be read two ways; write it as a^(n * R)")
            raised = tag == "<super>" or (raised and run.isspace())
            pieces.append(_flattened(run, tag, pieces[-1][-1:]))
        typed = "".join(pieces)
        code = re.sub("[A-Za-zΑ-Ωα-ω]+", _spelt, unicodedata.normalize("NFC", typed).translate(_PASTED))
    return re.sub(r"\s", " ", code)


def refuse_two_shapes(text: str) -> None:
    for first, second in _SHAPES:
        if first in text and second in text:
            raise NotationError(f"{first} and {second} are one name here; use one of them, or another letter")


def check_subscripted(before: str) -> None:
    """A subscript goes into square brackets. After anything but a name, those are an indicator, as is meant after 1."""
    if re.search(r"(?:[)\]]|\^\d+)$", before):
        raise NotationError(
            "a subscript goes on a name; write (X_i)_{i=1}^n as X[1..n], (X_j)_{j<i} as X[1..i-1], "
            "and an indicator as * [claim]"
        )


def refuse_other_members(subscript: str) -> None:
    if (below := subscript.translate(_PASTED).replace(" ", "")) in ("-i", "-j"):
        raise NotationError(
            f"X_{{{below}}} may be all the other members; write X[1..i-1], X[i+1..n], or X[{below}] for one member"
        )


def _tag(character: str) -> str:
    """How Unicode says that it differs from a plain character: "<super>", "<font>" and so on, or not at all."""
    tag = unicodedata.decomposition(character).partition(" ")[0]
    italic = unicodedata.name(character, "").startswith("MATHEMATICAL ITALIC")
    harmless = italic or character.isspace() or character in _SAME_IN_ANY_FONT or tag in ("<wide>", "<noBreak>")
    return tag if tag.startswith("<") and not harmless else ""


def _flattened(run: str, tag: str, before: str) -> str:
    plain = unicodedata.normalize("NFKC", run)
    if not tag:
        return plain
    is_doubtful = re.search(r"^\([^()]*\)$|[^\W\d]\d", plain)  # a label, or a power within the exponent
    if tag == "<super>" and not is_doubtful and not set(run) & set("ªº™℠"):
        return f"^({plain})"
    if tag == "<sub>" and not plain.isdigit():
        check_subscripted(before)
        refuse_other_members(plain)
        return f"[{plain}]"
    if tag == "<sub>" and before.isalpha():
        return plain
    remedy = {
        "<super>": "write a power as a^(n), and a member of a sequence as a[n]",
        "<sub>": "a subscript goes on a name, as in x1 or x[1]",
        "<fraction>": "write a fraction as (1/2)",
        "<font>": "write a plain letter, and name an alphabet by its index, as in `x0 in x`",
    }.get(tag, "type it in plain characters")
    raise NotationError(f"{run[:20]} would lose its meaning if read as {plain[:20]}; {_REMEDIES.get(run, remedy)}")


def _spelt(word: re.Match[str]) -> str:
    spelt = "".join(letter if letter.isascii() else _greek(letter) for letter in word[0])
    if spelt != word[0] and len(word[0]) > 1 and spelt in GREEK:
        raise NotationError(f"{word[0]} would be read as {spelt}; put * between factors")
    return spelt


def _greek(letter: str) -> str:
    name = unicodedata.name(letter, "?").split()[-1].replace("LAMDA", "LAMBDA")
    return name.title() if letter.isupper() else name.lower()
