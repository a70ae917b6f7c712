"""The commands of a LaTeX formula in the notation. One that is not known here is refused, never skipped."""

from __future__ import annotations

import re

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.characters import check_subscripted, refuse_other_members
from reference_impl.proofs.printers.tex import GREEK, outside_brackets

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[A-Za-z][A-Za-z0-9]*'*|[0-9]+(?:\.[0-9]+)?|\s+|.", re.S)
# TeX ignores this space, so 1/2 \pi is as much in doubt as 1/2\pi.
_SPACE_UNDER_BAR = re.compile(rf"(/\s*[\d.]+)\s+(?=\{{|\\(?:sqrt|{'|'.join(GREEK)})(?![A-Za-z]))")
# Braces settle what X_n+1 leaves in doubt, as a space does. They do not say where a divisor ends.
_BRACED_SUBSCRIPT = re.compile(r"(/\s*[\\A-Za-z{}]{1,30})?_\{[A-Za-z]+\}(?=[-+](?![\\A-Za-z{}]{1,30}_))")
_ALPHABET_SIZE = re.compile(
    r"(?:(/\s*[\d.]+)\s*)?(?:\\left|\\lvert|\|)\|?\s*\\mathcal\s*\{?([A-Z])\}?\s*(?:\\right\||\\rvert|\|)"
)
_TOUCHED = tuple("+-/^()")  # some doubts go by what touches these, so no space is put after them
_NUMBER = re.compile(r"\^?[\d.]+")  # nor after one of these
_LETTER = rf"(?:[^\W\d_]|\\(?:ell|{'|'.join(GREEK)}))"
_SPACE = {*",;:! ", "displaystyle", "limits", "nolimits", "middle"}
_SIZE = {"left", "right", *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m"))}
_SIGNS = {
    **dict.fromkeys(("le", "leq", "leqslant"), "<="),
    **dict.fromkeys(("ge", "geq", "geqslant"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("to", "rightarrow", "longrightarrow", "leftrightarrow", "longleftrightarrow"), "->"),
    **dict.fromkeys(("mid", "vert"), "|"),
    **dict.fromkeys(("|", "Vert", "parallel"), "||"),
    **dict.fromkeys(("perp", "indep", "Perp"), "⊥"),
    **dict.fromkeys(("dots", "ldots", "cdots", "dotsc"), "…"),
    **{"cdot": "*", "times": "×"},
    **{"lt": "<", "gt": ">", "ll": "<<", "in": "in", "iff": "iff", "land": "and", "lor": "or", "forall": "for all"},
    **{"exists": "exists", "colon": ":", "coloneqq": ":=", "*": r"\*"},
}
_OPENS = {"lvert": "abs", "lfloor": "floor", "lceil": "ceil"}
_NAMES = {"infty": "inf", "Pr": "Pr", "ell": "l", "max": "max", "min": "min", "varepsilon": "epsilon", "varphi": "phi"}
_ACCENTS = {"hat": "hat", "widehat": "hat", "bar": "bar", "overline": "bar", "tilde": "tilde", "widetilde": "tilde"}
_UPRIGHT = {"mathrm", "operatorname", "text", "textrm", "mathit"}
_SETS = {"E": "E", "P": "Pr", "R": "real", "Z": "integer"}
JOINING = re.findall(r"\w+", """
    by and or not if then iff in with show assume have hence suppose case for exists is are independent of given
""")  # fmt: skip
_ENDS_ARGUMENT = {"log", "ln", *_SIGNS, "rvert", "rfloor", "rceil"} - {"cdot", "times", "*"}


def typed(formula: str) -> str:
    for listed in (part for part in re.split("[()]", formula) if "dots" not in part and "…" not in part):
        for below in re.findall(r"_\{([^{}]*)\}", listed):
            refuse_other_members(below)
    return _Reader(formula).until("")


class _Reader:
    def __init__(self, code: str) -> None:
        code = re.sub(r"D_(\{(?:\\\w+?\{?)?KL\}?\}|\\\w+\{KL\})", "D", code)
        code = _ALPHABET_SIZE.sub(_size, code)
        code = _BRACED_SUBSCRIPT.sub(lambda found: found[0] + " " * (not found[1]), code)
        code = re.sub(r"\\in\s*\\mathcal\s*(\{)?([A-Z])\b(?(1)\})", lambda found: f" in {found[2].lower()}", code)
        code = re.sub(r"\\left\s*\|", r"\\lvert ", re.sub(r"\\right\s*\|", r"\\rvert ", code))
        self.tokens, self.depth = _TOKEN.findall(_SPACE_UNDER_BAR.sub(r"\1", code))[::-1], 0

    def until(self, closing: str) -> str:
        said: list[str] = []
        while self.tokens and self.tokens[-1] != closing:
            said.append(self._piece(next((piece for piece in reversed(said) if piece.strip()), "")))
        if closing and not self.tokens:
            raise NotationError(f"a {closing} is missing from this LaTeX")
        del self.tokens[len(self.tokens) - bool(closing) :]
        return "".join(said)

    def _peek(self) -> str:
        while self.tokens and (
            self.tokens[-1].isspace() or (self.tokens[-1][0] == "\\" and self.tokens[-1][1:] in _SPACE | _SIZE)
        ):
            self.tokens.pop()
        return self.tokens[-1] if self.tokens else ""

    def _word(self, token: str) -> str:
        """The next token or, for a \\text, its first word, which may be a name or may join two claims."""
        if token not in ("\\text", "\\textrm"):
            return token
        return next((each for each in reversed(self.tokens) if each.strip() not in (token, "{", "")), "")

    def _argument(self) -> str:
        """A group in braces, or else one character or command, as TeX takes it."""
        token = self._peek()
        if not token:
            raise NotationError("this LaTeX ends too soon")
        if token[0] == "\\":
            return self._piece("").strip()
        self.tokens.pop()
        self.tokens += [token[1:]] * (len(token) > 1)
        return self.until("}").strip() if token == "{" else token[0]

    def _term(self) -> str:
        """An argument that will be put in brackets, where 1,5 would become a list of masses."""
        term = self._argument()
        if re.search("[,()]", outside_brackets(term)):
            raise NotationError(f"{{{term[:40]}}} has a comma or a stray bracket; write a decimal as 1.5")
        return term

    def _terms(self, name: str, count: int) -> list[str]:
        """TeX takes one character for an argument without braces. Only in \\frac12n is no more of it surely meant."""
        terms, is_packed = [], False
        for place in range(count, 0, -1):
            is_bare = self._peek() != "{"
            terms.append(self._term())
            following = "".join(self.tokens[:-3:-1])
            if place > 1:
                is_packed = is_bare and not following[:1].isspace()
        may_start_sum = terms[-1] == "1" or (count > 1 and terms[-1].isalpha())
        runs_on = re.match(_LETTER, following) or (may_start_sum and following.startswith(("+", "-")))
        if is_bare and (following.startswith("^") or (runs_on and not is_packed)):
            raise NotationError(f"this \\{name} can be read two ways; put each of its arguments in braces")
        return terms

    def _piece(self, before: str) -> str:
        self.depth += 1
        if self.depth > 30:
            raise NotationError("this LaTeX is nested more than 30 deep")
        piece = self._starting(self.tokens.pop(), before)
        self.depth -= 1
        return piece

    def _starting(self, token: str, before: str) -> str:
        if token == "^" and self.tokens[-1:] and self.tokens[-1][0] in "{\\":
            above = self._term()
            if re.fullmatch(r"\(\s*\w+\s*\)", above) and not before[-1:].isdigit():
                raise NotationError(f"^{{{above}}} may be a label or a derivative; write a power without the brackets")
            return f"^({above})"
        if token == "_" and self.tokens[-1:] and self.tokens[-1][0] in "{\\":
            below = self._argument()
            self._check_subscript(before.strip(), below.replace(" ", ""))
            return f"_{below}{self._parting()}" if re.fullmatch(r"\d+|[A-Za-z]+", below) else f"[{below}]"
        if token in "^_" and self.tokens and self.tokens[-1].isdigit():  # a script, which starts no mixed number
            return token + self.tokens.pop()
        if token == "{" and before.strip()[-1:] not in ("", "=", "(", ","):
            inside = self.until("}")
            if before.strip() == "E" and self.tokens[-1:] == ["^"]:  # TeX prints no braces
                raise NotationError("E{X}^2 can be read two ways; write E[X^2] or E[X]^2")
            return " " * (not _NUMBER.fullmatch(before)) + f"({inside})"
        return self._command(token[1:], before) if token[0] == "\\" else token

    def _check_subscript(self, name: str, below: str) -> None:
        """A subscript goes into square brackets, where it is an argument or a place in a sequence."""
        check_subscripted(name)
        following = self._word(next((token for token in reversed(self.tokens) if not token.isspace()), ""))
        has_operand = following in ("\\log", "\\ln") or (following != "(" and _goes_on(following))
        if name in ("E", "P", "Pr") and has_operand and re.search("[A-Z]", below) and not below.isalpha():
            raise NotationError(f"this subscript would be the argument of {name}; leave it out, as in {name}[...]")
        if re.fullmatch(r"\(\w+\)", below):
            raise NotationError(f"_{{{below}}} may be an order statistic; write a member without the round brackets")

    def _command(self, name: str, before: str) -> str:
        if name in _SPACE or name in _SIZE:
            return " " if name in _SPACE else ""
        if name in _SIGNS:
            return f" {_SIGNS[name]} "
        if name in ("overset", "stackrel"):
            label, sign = self._argument(), self._argument()
            if sign == "=" and label.lower() in ("(d)", "(l)", "(law)", "(dist)") and self._joins_variables(before):
                raise NotationError(
                    f"{label} may be a label or mean equal in distribution; write X = Y, or P(X = x) = P(Y = x)"
                )
            if re.fullmatch(r"\(\w{1,4}\)", label) and re.fullmatch("[<=>≤≥]+", sign):  # such as (a)
                return f" {sign} "
        if name in ("frac", "tfrac", "dfrac"):
            top, bottom = self._terms(name, 2)
            if (before + top + bottom).isdigit() and before:
                raise NotationError("this may be a mixed number or a product; put + or \\cdot before the fraction")
            return f"{_times(before)}(({top})/({bottom}))"
        operand = self._operand(name)
        if not _NUMBER.fullmatch(before):
            return operand if before.endswith(_TOUCHED) else f" {operand}"
        return operand + " " * (operand in ("e", "E"))  # 2e-1 would be one number

    def _joins_variables(self, before: str) -> bool:
        """Whether a term came before, and what follows starts like Y or (Y, Z), and not like H(Y)."""
        self._peek()
        following = "".join(self.tokens[:-9:-1])
        return before not in ("", "&") and bool(
            re.match(r"[-(\s]*[A-Z]\d*+(?![A-Za-z]|\s*(?:[(\[]|\\left|\\[Bb]ig))", following)
        )

    def _parting(self) -> str:
        """What keeps a name from running into the next."""
        return " " * bool(self.tokens and self.tokens[-1][0].isalnum())

    def _operand(self, name: str) -> str:
        if name in _OPENS:
            closing = "\\r" + name[1:]
            return f"{_OPENS[name]}({self.until(closing)})"
        if name in ("sum", "prod", "sup", "inf") or (name in ("max", "min") and self._peek() == "_"):
            return self._big(name)
        if name == "lim":
            if not re.fullmatch(r"\w+\s*->\s*inf\s*", below := self._script("_")):
                raise NotationError(
                    "write \\lim_{n \\to \\infty} for a sequence, or lim[t -> c] for a limit at a point"
                )
            return f"lim[{below}] "
        if name in _NAMES or name in GREEK:
            return _NAMES.get(name, name) + self._parting()
        if name in _ACCENTS and re.fullmatch("[A-Za-z]+", letter := self._argument()):
            return letter + _ACCENTS[name] + self._parting()
        if name in _UPRIGHT:
            words = self._argument()
            is_name = words.isalnum() and words not in JOINING and self.tokens[-1:] in (["+"], ["-"], ["/"])
            return words + (" " if name.startswith("text") and not is_name else self._parting())
        if name == "mathbb" and (letter := self._argument()) in _SETS:
            return _SETS[letter] + self._parting()
        if name in ("sqrt", "binom") and self._peek() != "[":
            return f"{name}({', '.join(self._terms(name, 1 + (name == 'binom')))})"
        if name in ("log", "ln", "exp"):
            return self._function(name)
        raise NotationError(f"the checker does not know \\{name} used like this; write that part in the proof notation")

    def _script(self, mark: str) -> str:
        if self._peek() != mark:
            return ""
        self.tokens.pop()
        token = self._peek()
        # TeX takes one character, and whoever types ^10 or _xy means both. In ^nc_i and _xp(x) a term follows.
        starts_term = token[1:2].isalpha() and (mark + token[0] == "_2" or self.tokens[-2:-1] in (["("], ["_"]))
        is_one = token[:1].isalnum() or re.fullmatch(_LETTER, token)
        runs_on = mark == "^" and re.match(rf"[-+](?:\d|{_LETTER}[\s\\])", "".join(self.tokens[-2:-5:-1]))
        is_multiple = mark == "^" and re.match(rf"\d{_LETTER}[\s\\]", "".join(self.tokens[:-4:-1]))  # as in ^2n
        if (token[:1].isalnum() and len(token) > 1 and not starts_term) or (is_one and runs_on) or is_multiple:
            raise NotationError(f"{mark}{token} can be read two ways; put the script in braces")
        return self._argument()

    def _big(self, name: str) -> str:
        below, above = self._script("_"), self._script("^")
        if not below or bool(above) != bool(re.fullmatch(r"\w+\s*=[^,:]+", below)):
            raise NotationError(f"write \\{name}_x for an alphabet, or \\{name}_{{i=1}}^n for a range")
        return f"{name}[{below}{'..' * bool(above)}{above}] "

    def _function(self, name: str) -> str:
        """Without brackets it takes one factor, and a second factor would be in doubt."""
        if (base := self._script("_")) and (name, base) not in (("log", "2"), ("log", "e")):
            raise NotationError(f"write the logarithm to base {base} as a quotient of two logarithms")
        name = "ln" if base == "e" else name
        if self._peek() in ("", "^"):
            raise NotationError(f"put the argument of \\{name} in brackets, and any power after them")
        if self._peek() == "(":
            value = self._bracketed()
            if name != "exp" and self._peek() in ("^", "("):
                raise NotationError(f"\\{name}(a)^n and \\{name}(a)(b) can be read two ways; add brackets, or \\cdot")
            return name + value
        if self._peek() in ("\\sum", "\\prod"):
            return f"{name}({self._whole_sum(name)}) "
        if self.tokens[-2:] in (["+", "1"], ["-", "1"]):
            raise NotationError(f"\\{name} 1-a can be read two ways; put its argument in brackets")
        is_braced = self._peek() == "{"
        value = self._argument() if is_braced else self._piece("").strip()
        # A power would go on the last part of a + b, and SymPy writes a power of the logarithm as \log{(a)}^n.
        if is_braced and self._peek() == "^" and not re.fullmatch(r"[A-Za-z][\w']*|[\d.]+", outside_brackets(value)):
            raise NotationError(f"\\{name}{{(a)}}^n can be read two ways; write (\\{name}(a))^n or \\{name}(a^n)")
        while (mark := self._peek()) in ("_", "^") or (mark in ("(", "[") and _takes_brackets(value)):
            value += self._bracketed() if mark in "([" else self._script_or_piece().strip()
        is_unit = (name, value) in (("ln", "2"), ("log", "e")) and mark == "\\sum"  # the factor between bits and nats
        if (_goes_on(self._word(mark)) and not is_unit) or (name == "exp" and mark in ("\\log", "\\ln")):
            raise NotationError(f"\\{name} a b can be read two ways; put its argument in brackets")
        return f"{name}({value}) "

    def _whole_sum(self, name: str) -> str:
        """A sum takes every factor that follows it, so it is one argument."""
        said = [self._piece("")]
        while (mark := self._peek()) in ("_", "^") or (mark != "\\sum" and _goes_on(self._word(mark))):
            is_bracket = mark in ("(", "[")
            gap = "" if is_bracket or mark in ("_", "^") or said[-1] in ("_", "^") else " "
            said.append(self._bracketed() if is_bracket else gap + self._piece(said[-1]))
        value = "".join(said)
        if mark in ("|", "\\log", "\\ln", "\\sum") or value.count("(") != value.count(")") or _ends_apart(said):
            raise NotationError(f"\\{name} of this sum can be read two ways; put its argument in brackets")
        return value

    def _bracketed(self) -> str:
        said, depth = [self.tokens.pop()], 1
        before = said[0]
        while depth:
            if not self.tokens:
                raise NotationError("a bracket is not closed")
            depth += (self.tokens[-1] in ("(", "[")) - (self.tokens[-1] in (")", "]"))
            said.append(self._piece(before))
            before = said[-1] if said[-1].strip() else before
        return "".join(said)

    def _script_or_piece(self) -> str:
        is_bare = len(self.tokens) > 1 and self.tokens[-2][0].isalnum()
        return self.tokens.pop() + self.tokens.pop() if is_bare else self._piece("")


def _goes_on(mark: str) -> bool:
    """Whether a product goes on at this token."""
    is_command = mark[:1] == "\\" and mark[1:] not in _ENDS_ARGUMENT
    is_name = mark[:1].isalnum() and mark not in JOINING
    return is_command or is_name or mark in ("/", "*", "×", "∑", "(", "[", "{")


def _ends_apart(pieces: list[str]) -> bool:
    """Whether a sum ends in a divisor, or in a factor after a sign, that has none of its indices."""
    signs = [place for place, piece in enumerate(pieces) if piece.strip() in ("/", "*", "×")]
    indices = re.findall(r"[\[,]\s*([A-Za-z]+)", pieces[0].partition(":")[0])
    return bool(signs) and set(indices).isdisjoint(re.findall("[A-Za-z]+", " ".join(pieces[signs[-1] :])))


def _takes_brackets(value: str) -> bool:
    """Whether it ends in a name, which a bracket after it belongs to."""
    return bool(re.search(r"(?:[A-Za-z][\w']*|\])$", value))


def _size(found: re.Match[str]) -> str:
    """After a divisor it gets no space, which would settle what 1/2n leaves in doubt."""
    space = "" if found.string.endswith(_TOUCHED, 0, found.start()) else " "
    return f"{found[1] or space}size({found[2].lower()})"


def _times(before: str) -> str:
    """A bracket after a name would be read as its argument, and * would settle what a / b c leaves in doubt."""
    word = before.strip()
    return r" \*" if re.search(r"[\w'\]]$", word) and word.split()[-1] not in JOINING else " "
