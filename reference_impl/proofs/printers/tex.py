"""Pieces of LaTeX: names, brackets, places to break a line, and what of an author's LaTeX can be trusted."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

GREEK = re.findall(r"\w+", """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho
    sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
""")  # fmt: skip
_SHAPES = {r"\epsilon": r"\varepsilon", r"\phi": r"\varphi"}  # the one shape in which each is printed
_LETTERS = {name: _SHAPES.get("\\" + name, "\\" + name) for name in GREEK} | {
    "eps": r"\varepsilon", "lam": r"\lambda", "l": r"\ell", "ell": r"\ell",
}  # fmt: skip
_LETTER = "|".join(sorted(_LETTERS, key=len, reverse=True)) + "|[A-Za-z]"
_NAME = re.compile(rf"({_LETTER})(hat|bar|tilde|star)?(\d*)")

# Marks where a long formula may break; the lower the mark, the better the place.
AT_RELATION, AT_SIGN, AT_FACTOR = "\x01", "\x02", "\x03"
BREAKS = "\x01\x02\x03\x04\x05\x06"
_DEEPER = str.maketrans(BREAKS[:3], BREAKS[3:], BREAKS[3:])
_CASES = re.compile(r"\\begin\{cases\}(.*?)\\end\{cases\}")
_FIGURE = re.compile(r"[ {]*(?:\d|\\[td]?frac[ {]*\d|\\cdot|\\infty)")
APPLIED_H = re.compile(r"(?<![A-Za-z])h[\s}]*(?:\\[A-Za-z]+)?\(")
_UNBROKEN = str.maketrans("", "", BREAKS)

# What an author's formula may use: all of it compiles with amsmath and amssymb, and none of it acts.
COMMANDS = frozenset(GREEK) | frozenset(re.findall(r"\w+", """
    frac tfrac dfrac binom sqrt sum prod int log ln exp min max sup inf lim liminf limsup arg det sin cos
    Pr gcd deg dim operatorname mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol text
    hat bar tilde vec dot widehat widetilde overline underline left right middle big Big bigg Bigg bigl
    bigr Bigl Bigr biggl biggr Biggl Biggr le leq ge geq ne neq ll gg approx sim simeq equiv propto doteq
    prec preceq succ succeq in notin ni subset subseteq supset supseteq cup cap bigcup bigcap setminus
    emptyset varnothing to mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow
    uparrow downarrow iff implies mid nmid parallel perp vert Vert lvert rvert lVert rVert lfloor rfloor
    lceil rceil langle rangle cdot times circ ast star bullet oplus otimes odot pm mp wedge vee land lor
    neg forall exists infty partial nabla ell prime top bot dagger dots ldots cdots quad qquad colon bmod
    pmod not limits nolimits displaystyle textstyle mathbin mathrel mathop sqsubseteq sqsubset
"""))  # fmt: skip
SYMBOLS = {
    "−": "-", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≪": r"\ll", "≈": r"\approx", "∞": r"\infty",
    "→": r"\to", "∈": r"\in", "×": r"\times", "·": r"\cdot", "‖": r"\|", "∣": r"\mid", "∑": r"\sum",
    "±": r"\pm", "⊕": r"\oplus", "∝": r"\propto", "½": r"\tfrac12", "¼": r"\tfrac14", "²": "{}^2",
} | {
    unicodedata.lookup(f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {spelt}"): _LETTERS[name]
    for name in GREEK
    if not name.startswith("var") and (spelt := name.upper().replace("LAMBDA", "LAMDA"))
}  # fmt: skip
_ESCAPES = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''", "–": "--", "—": "---", "‘": "`", "’": "'",
    "“": "``", "”": "''", "…": r"\dots{}", "\xa0": "~", "\n": " ", "\t": " ",
}  # fmt: skip
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030b\u030c\u0327", "`'^~\"Hvc", strict=True))


def escape(words: str) -> str:
    """Any text, so that LaTeX prints it and does nothing else."""
    pieces = re.split("([\u0370-\u03ff]{3,})", unicodedata.normalize("NFC", words))  # a Greek word is no formula
    return "".join(piece if place % 2 else "".join(map(_escape, piece)) for place, piece in enumerate(pieces))


def _escape(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character in SYMBOLS:
        return f"${SYMBOLS[character]}$"
    if " " <= character <= "~":
        return character
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return " " if unicodedata.category(character) in ("Cc", "Cs", "Zs", "Zl", "Zp") else character


def shapes_told_apart(text: str) -> frozenset[str]:
    """The Greek letters that a text has in both shapes, and so may use for two things."""
    commands = {SYMBOLS.get(found, found) for found in re.findall(r"\\(?:[A-Za-z]+|.)|[εφ]", text)}
    return frozenset(letter for letter, variant in _SHAPES.items() if {letter, variant} <= commands)


def same_shapes(source: str, kept: Collection[str] = ()) -> str:
    """An author's formula, with each Greek letter that is not `kept` in the shape that it has as a name in a proof."""
    shapes = {letter: variant for letter, variant in _SHAPES.items() if letter not in kept}
    return re.sub(r"\\(?:[A-Za-z]+|.)", lambda command: shapes.get(command[0], command[0]), source)


def spelt_out(source: str, kept: Collection[str] = ()) -> str:
    """An author's formula, with commands for the symbols that pdflatex cannot read."""
    return "".join(SYMBOLS[c] + " " if c in SYMBOLS else c for c in same_shapes(source, kept))


def trusted(source: str) -> str | None:
    """An author's formula in plain ASCII, or None if it is anything but balanced mathematics."""
    source = spelt_out(source)
    depth = 0
    for token in re.findall(r"\\[A-Za-z]+|\\.?|\^\^|.", source, re.DOTALL):
        depth += (token == "{") - (token == "}")
        if token.startswith("\\"):
            allowed = token[1:] in COMMANDS or (len(token) == 2 and token[1] in ",;:! |{}%#&_")
        else:
            allowed = " " <= token <= "~" and token not in ("^^", "$", "%", "#", "&")
        if depth < 0 or not allowed:
            return None
    return None if depth else source


@lru_cache(maxsize=1 << 12)
def name(identifier: str, subscript: str = "", *, alphabet: bool = False) -> str:
    """`Xhat`, `x0`, `p_Y`, `lambda` or `x'` as a textbook writes it; an alphabet is a curly capital."""
    stem = identifier.rstrip("'")
    head, _, tail = stem.partition("_")
    scripts = [part if part.isupper() and part.isascii() else name(part) for part in tail.split("_") if part]
    scripts += [subscript] if subscript else []
    above = ""
    if match := _NAME.fullmatch(head):
        letter, accent, digits = match.groups()
        base = _LETTERS.get(letter, letter)
        if alphabet:
            base = rf"\mathcal{{{letter.upper()}}}" if len(letter) == 1 else _capital(letter)
        if accent == "star" and alphabet:  # a raised star makes the words
            scripts.insert(0, "*")
        elif accent == "star":
            above = "*"
        elif accent:
            base = f"\\{accent}{{{base}}}"
        scripts = ([digits] if digits else []) + scripts
    elif head.isdigit():
        base = head
    else:
        base = SYMBOLS.get(head) or rf"\mathrm{{{re.sub('[^A-Za-z0-9]', '?', head)}}}"
    above += r"\prime" * (len(identifier) - len(stem))
    below = f"_{{{','.join(scripts)}}}" if scripts else ""
    return base + below + (f"^{{{above}}}" if above else "") + " " * (base[-1:].isalpha() and len(base) > 1)


def _capital(letter: str) -> str:
    """Greek has no curly capitals, and a plain one would be the random variable."""
    return rf"{{\mathcal{{A}}_{{{_LETTERS[letter]}}}}}"


def needs_dot(left: str, right: str) -> bool:
    """Whether two factors side by side would pass for one number, as 2 3², 2 ½ and 2 𝟏[A] do."""
    return bool(_FIGURE.match(right)) or (left[-1:].isdigit() and right.startswith(r"\mathbf{1}"))


def unbroken(source: str) -> str:
    return source.translate(_UNBROKEN)


def fenced(source: str, left: str = "(", right: str = ")", size: str = "") -> str:
    """Brackets of a fixed size, unlike those of `\\left`, let a line break between them."""
    inner = source.translate(_DEEPER)
    if size:
        left, right = f"\\{size}l{left}", f"\\{size}r{right}"
    return left + " " * left[-1].isalpha() + inner + right + " " * right[-1].isalpha()


@lru_cache(maxsize=1 << 12)
def width(source: str) -> float:
    """Roughly how many ems a formula takes."""
    source = re.sub(r"\\(?:[Bb]igg?[lr]?|math[a-z]+|operatorname|text|hat|bar|tilde|[,;!])|\s", "", unbroken(source))
    source = re.sub(r"\\begin\{subarray\}\{c\}.*?\\\\|\\end\{subarray\}", "", source)
    source = re.sub(_CASES, lambda rows: "aaa" + max(rows[1].split("\\\\"), key=len), source)
    source = re.sub(r"\\(log|ln|exp|max|min|sup|lim)", r"\1 ", source)
    source = re.sub(r"\\(?:le|ge|ne|ll|in|to|mid|dots|sum|prod|int)(?![a-z])|[-+=<>]", "===", source)
    source = re.sub(r"\\t?frac", "÷", source)
    source = re.sub(r"\\[A-Za-z]+|\\.", "a", source)
    group, before = r"\{([^{}]*)\}", ""
    while source != before:
        before = source
        source = re.sub(f"÷{group}{group}", lambda m: max(m[1], m[2], key=len) + "a", source)
        source = re.sub(f"[_^]{group}", lambda m: m[1][: len(m[1]) // 2 + 1], source)
        source = re.sub(f"(?<![÷_^}}]){group}", r"\1", source)
    return 0.45 * len(re.sub("[{}]", "", source))


def outside_brackets(source: str) -> str:
    """The source without anything that is in brackets."""
    while (shorter := re.sub(r"\{[^{}]*\}|\([^()]*\)|\[[^][]*\]", "", source)) != source:
        source = shorter
    return source
