"""The words of a writer's Markdown file as HTML. Its formulas are typeset, and nothing else in it acts."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache, partial
from html import escape
from typing import Any

from markdown_it.rules_block import StateBlock, blockquote, heading, lheading, list_block, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from reference_impl.proofs import fences
from reference_impl.proofs.printers import tex
from reference_impl.proofs.printers.mathml import mathml

_DISPLAY = re.compile(
    r"(?s)\$\$(.{1,5000}?)\$\$|\\\[(.{1,5000}?)\\\]"
    r"|(\\begin\{(?P<kind>align|gather|equation)\*?\}.{1,5000}?\\end\{(?P=kind)\*?\})"
)
_INLINE = re.compile(r"(?s)\$(?!\s)((?:\\.|[^$\\]){1,2000})(?<!\s)\$(?!\d)|\\\((.{1,2000}?)\\\)")
_APPLIED = r"[A-Za-z](?:\([^()]{1,200}\)|\[[^][]{1,200}\])"  # such as H(X | Y), typed without dollars
_SPAN = re.compile(rf"(?s)`[^`]+`|\$\$[^$]+\$\$|{_APPLIED}|{_INLINE.pattern.removeprefix('(?s)')}")
_UNSPACED = r"\u0e00-\u0eff\u2e80-\uffef"  # the scripts whose words have no spaces round them
_OPENING, _CLOSING = r"""[(\["'“‘„«*_~`]*+""", r"""[)\]"'”’»*_~`]*+"""  # what may stand between a word and its space
_GAP = rf"[\s{_UNSPACED},;:=/–—-]"
_BEFORE_EMPHASIS = re.compile(rf"(?:^|{_GAP}){_OPENING}\Z")
_AFTER_EMPHASIS = re.compile(rf"{_CLOSING}(?:[.!?…]++{_CLOSING}|s)?(?:\Z|{_GAP})")
# Outside a formula, Markdown would make one bar of \|. It would also drop the backslash of X\{0}, which is no escape if
# the closing bracket has none, one of the two that end a row, and the brackets of X[1] if a source is listed as [1].
_AFTER_OPERAND = rf"(?:(?<=[^\W_{_UNSPACED}])|(?<=[)\]}}|⌉⌋$′\u0300-\u036f])|(?<=[\w)'][!']))"
_AS_TYPED = re.compile(
    r"\\[|,;!]|\\\\(?![^\s\[])"
    rf"|{_AFTER_OPERAND}!?\[(?=[^][]{{1,200}}\](?!\())|\[(?=\d+\](?!\())"
    r"|\\(?=\{[^\\}]{0,200}\}|\((?![^\n]{0,200}\\\))[^\\)]{1,200}\)|\[[^\\\],]{1,100},[^\\\])]{1,100}[])])"
)
# Anything else would make a link of [1-p](1-q), and hide a line such as "[Answer]: 1/2".
_ADDRESS = re.compile(r"(?i)(?:https?|ftp|mailto):|www\.|#|[\w%./-]+\.[a-z]\w{1,4}(?:[#?]|$)")
_MATHS_WORDS = "|".join(["log", "ln", "exp", "max", "min", "sup", "sum", "prod", "sqrt", "eps", "Pe", *tex.GREEK])
_NO_LETTER = r"\W\d_²³¹¼-¾\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1dbf\u2070-\u209f\u2150-\u215f\u2c7c"  # p₁ is no word
_WORD = rf"(?!(?:{_MATHS_WORDS})\b)(?:[A-Z]{{2,}}|[^{_NO_LETTER}][^{_NO_LETTER}A-Z]+)(?![\w(\[^/]|\*+[\w(])"
_COMPARED = re.compile(r">=|> *-?\d++(?![.)] )")
_SIGNED_LINE = re.compile(rf">=|\+ +\S|(?:[-*] +|> *)(?!{_WORD}|[*`_ >])\S")
_UNFINISHED_FORMULA = re.compile(r"(?:[=<>≤≥$(^∑]|^[-+] |^\w{1,3}$).*(?<![.:。：])$")
_RELATION = r"[=<>≤≥]|\\(?:[lgn]eq?|to|sim|perp|in)\b"
_STATED_ITEM = re.compile(rf"([-*]) +(?:(?:\$[^$]+\$[ ,:]*)?{_WORD}|\$[^$]*(?:{_RELATION}))")
_MAY_BE_TYPESET = re.compile(r"```|~~~|<!--|\$|\\[(\[]|\\begin")
_ROWS = re.compile(r"(?s)\\begin\{(\w+\*?)\}(?:(?!\\begin).)*?\\end\{\1\}|\\substack\{(?:[^{}]|\{[^{}]*\})*\}")
_AWAITS_TERM = re.compile(r"[=≤≥]$")
_SIGNED_ROW = re.compile(r"\n *(?=[-+*=≤≥] |[<>|])")
# A word next to a sign is a name, as in "a = np" and "rate = 1/2".
_STARTS_WITH_WORD = re.compile(rf"\n *{_OPENING}{_WORD}(?! *[=<>≤≥])")
_ENDS_WITH_WORD = re.compile(rf"(?:(?<![\w\\=+^/])(?<![-=+<>≤≥] ){_WORD}|[.,:;?–—{_UNSPACED}]){_CLOSING} *\Z")
_INTERRUPTED = ["paragraph", "reference", "blockquote"]
_SHIELDED_BAR = "\ufdd0"  # Unicode keeps it for such uses
_REFERENCE = re.compile(r"\\(?:eq)?ref\{([^{}]*)\}")
# A browser would print these options: the height of a row, and where a group of rows stands.
_ROW_END = re.compile(r"\\newline\b|\\\\\*?(?:\[ *-?[\d.]* *(?:pt|e[mx]|[cm]m|in|\\jot|\\\w+skip\w*) *\])?")
_POSITION = re.compile(r"(?<=\\begin\{aligned\})\[[tbc]\]|(?<=\\begin\{gathered\})\[[tbc]\]")
_TAG_OR_BOUND = re.compile(r"\\tag\{(?P<tag>[^{}]*)\}|(?P<opening>\\begin\b|\{)|(?P<closing>\\end\b|\})|\\.")
_NUMBERED = re.compile(r"\\(begin|end)\{(align|gather|equation)\*?\}")


def prose_html(text: str, proofs: Mapping[int, str]) -> str:
    """`proofs` has what stands in the place of each proof fence, by its place among them."""
    fields, rest = fences.front_matter(text)
    waiting, cited = dict(proofs), frozenset(_REFERENCE.findall(text))
    places = {fence.first: k for k, fence in enumerate(f for f in fences.fences(text) if f.is_proof)}

    def fence(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
        found = fences.fence_of(tokens[at])
        if found.is_proof:
            return waiting.pop(places.get(found.first, -1), "")
        if found.language == "math":
            return f"<p>{_formula(tokens[at].content, True, cited)}</p>"
        return f"<pre><code>{escape(tokens[at].content)}</code></pre>\n"

    parser = fences.markdown().enable("strikethrough")
    parser.options["inline_definitions"] = True
    parser.block.ruler.before("lheading", "display", _display_block, {"alt": ["paragraph"]})
    parser.block.ruler.before("table", "indented", _indented)
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("list", partial(_unless_signed, list_block), {"alt": _INTERRUPTED})
    parser.block.ruler.at("blockquote", partial(_unless_signed, blockquote), {"alt": [*_INTERRUPTED, "list"]})
    parser.block.ruler.at("heading", _unless_count, {"alt": _INTERRUPTED})
    parser.block.ruler.at("lheading", _underlined)
    parser.validateLink = lambda url: bool(_ADDRESS.match(url))  # type: ignore[method-assign]
    parser.inline.ruler.before("newline", "next_row", _next_row)
    parser.inline.ruler.before("escape", "formula", _inline_formula)
    parser.inline.ruler.before("escape", "as_typed", _as_typed)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.core.ruler.after("block", "item_numbers", _keep_item_numbers)
    parser.add_render_rule("fence", fence)
    parser.add_render_rule("formula", lambda _, tokens, at, *__: _formula(tokens[at].content, tokens[at].block, cited))
    for kind, render in _RENDERERS.items():
        parser.add_render_rule(kind, lambda _, tokens, at, *__, render=render: render(tokens[at]))
    opening = f"<p>{'<br>'.join(map(escape, fields.strip().splitlines()))}</p>\n" if fields.strip() else ""
    return opening + parser.render(rest) + "".join(waiting.values())


def _formula(source: str, display: bool, cited: Collection[str]) -> str:
    """Its source is kept for the LaTeX copy. One that cannot be typeset is shown as it was typed."""
    typed = source.strip()
    source = _POSITION.sub("", typed)
    source = _NUMBERED.sub(lambda part: rf"\{part[1]}{{{'gathered' if part[2] == 'gather' else 'aligned'}}}", source)
    source = re.sub(r"\\label\{([^{}]*)\}", lambda label: rf"\tag{{{label[1]}}}" * (label[1] in cited), source)
    source = re.sub(r"\\(?:nonumber|notag)\b", "", _REFERENCE.sub(r"\\text{(\1)}", source))
    source = _with_tags_last(_ROW_END.sub(r"\\\\", source))
    if display and re.search(r"\\\\|(?<!\\)&", _outside_rows(source)):
        source = rf"\begin{{aligned}}{source}\end{{aligned}}"
    # TeX drops what follows a %, and a browser drops a \\ that parts no rows.
    loses_text = re.search(r"(?<!\\)%", source) or "\\\\" in _outside_rows(source)
    try:
        typeset = "" if loses_text else mathml(source, display)
    except ValueError:
        typeset = ""
    if not typeset:
        return f"<code>${escape(typed)}$</code>"
    kind = "display-maths" if display else "maths"
    return f'<span class="{kind}" data-tex="{escape(" ".join(source.split()))}">{typeset}</span>'


def _with_tags_last(source: str) -> str:
    """Each tag at the end of its row, wherever it was typed. Before a term, a (2) would be a factor."""
    waiting: list[list[str]] = [[]]  # the tags of the current row, for each environment or group that is open

    def moved(mark: re.Match[str]) -> str:
        if mark["tag"] is not None:
            waiting[-1].append(rf"\quad\text{{({mark['tag']})}}")
        elif mark["opening"]:
            waiting.append([])
        elif mark["closing"] and len(waiting) > 1:
            return "".join(waiting.pop()) + mark[0]
        elif mark[0] == "\\\\":
            tags, waiting[-1] = waiting[-1], []
            return "".join(tags) + mark[0]
        return "" if mark["tag"] is not None else mark[0]

    placed = _TAG_OR_BOUND.sub(moved, source)
    return placed + "".join(tag for tags in waiting for tag in tags)


def _outside_rows(source: str) -> str:
    """A formula less its parts that have rows of their own."""
    while (shorter := _ROWS.sub(" ", source)) != source:
        source = shorter
    return source


def _image(token: Token) -> str:
    """A link, since the copy stands alone and asks nothing of any host."""
    words = ": ".join(filter(None, [token.content, str(token.attrs.get("title", ""))])) or "image"
    return f'<a href="{escape(str(token.attrs["src"]))}">[{escape(words)}]</a>'


def _source(token: Token) -> str:
    """Markdown hides a line such as "[1]: address", which is how a writer lists their sources."""
    return f"<p>{escape('[{label}]: {url} {title}'.format(**token.meta).rstrip())}</p>\n"


_RENDERERS = {
    "image": _image,
    "definition": _source,
    "html_block": lambda token: f"<p>{escape(re.sub(r'(?s)<!--.*?-->', '', token.content))}</p>",
}


def _inline_formula(state: StateInline, silent: bool) -> bool:
    display = _DISPLAY.match(state.src, state.pos, state.posMax)
    if not (found := display or _INLINE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("formula", "math", 0)
        token.content, token.block = next(filter(None, found.groups())), bool(display)
    state.pos = found.end()
    return True


def _as_typed(state: StateInline, silent: bool) -> bool:
    if not (found := _AS_TYPED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _unless_signed(rule: Callable[..., bool], state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The sign that starts a row of a calculation is no bullet, and opens no quotation."""
    line, is_inside = getLine(state, start), state.parentType == "paragraph" and state.sCount[start] >= state.blkIndent
    above = getLine(state, start - 1).rstrip()[-500:] if silent and is_inside else ""
    is_row = _SIGNED_LINE.match(line) and _UNFINISHED_FORMULA.search(above) and not _starts_list(state, start, end)
    return not (_AWAITS_TERM.search(above) or is_row or _COMPARED.match(line)) and rule(state, start, end, silent)


def _starts_list(state: StateBlock, start: int, end: int) -> bool:
    """Whether this line and the next have one bullet, and each says something. One such line may end a calculation."""
    first, second = (_STATED_ITEM.match(getLine(state, line)) if line < end else None for line in (start, start + 1))
    return bool(first and second and first[1] == second[1])


def _indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Indented lines keep their rows and columns, as in CommonMark, unless they hold a fence or a formula."""
    last = start
    while last < end and not state.isEmpty(last) and state.sCount[last] - state.blkIndent >= 4:
        if _MAY_BE_TYPESET.search(getLine(state, last)):
            return False
        last += 1
    if last > start:
        state.push("code_block", "code", 0).content = state.getLines(start, last, state.blkIndent + 4, True)
        state.line = last
    return last > start


def _unless_count(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In "# of words", the sign means "number"."""
    return not getLine(state, start).startswith("# of ") and heading(state, start, end, silent)


def _underlined(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One = or - on a line of its own is a sign, and makes no heading of the line above."""
    count = len(state.tokens)
    is_heading = lheading(state, start, end, silent)
    if is_heading and len(getLine(state, state.line - 1).strip()) == 1:
        del state.tokens[count:]
        is_heading, state.line = False, start
    return is_heading


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Emphasis starts and ends at a gap between words. Any other * or _ is a sign, as in 2*p*q, p^* and (X)_i."""
    start, count = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    may_open = _BEFORE_EMPHASIS.search(state.src, max(start - 20, 0), start)
    may_close = _AFTER_EMPHASIS.match(state.src, state.pos, state.posMax)
    for mark in state.delimiters[count:]:
        mark.open &= bool(may_open) and not state.src.startswith(("*)", "_{"), state.pos - 1)
        mark.close &= bool(may_close) and not state.src.endswith(("(", "^"), 0, start)
    return True


def _next_row(state: StateInline, silent: bool) -> bool:
    """Lines are joined only at a word, since two formulas would seem to multiply, and never before a sign."""
    source, at = state.src, state.pos
    if source[at] != "\n":
        return False
    is_at_word = _STARTS_WITH_WORD.match(source, at) or _ENDS_WITH_WORD.search(source, max(at - 80, 0), at)
    if is_at_word and not _SIGNED_ROW.match(source, at):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos += 1
    return True


def _keep_item_numbers(state: StateCore) -> None:
    """Markdown would count the answers to problems 3 and 7 as 3 and 4. Only a repeated number is counted on from."""
    counts: dict[int, tuple[int, int]] = {}  # at each level, the last number as typed and as shown
    for token in state.tokens:
        if token.type == "ordered_list_close":
            del counts[token.level + 1]
        elif token.type == "list_item_open" and token.info:
            typed = int(token.info)
            before, shown = counts.get(token.level, (typed, typed - 1))
            if typed not in (before, shown + 1):
                token.attrs["value"], shown = typed, typed - 1
            counts[token.level] = typed, shown + 1


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A bar in a formula or in code parts no cells. Rows that would still lose their last cells make no table."""
    source, count = state.src, len(state.tokens)
    state.src = _with_bars_shielded(source)
    is_table = table(state, start, end, silent)
    if is_table and not silent and any(_cells(state, row) > _cells(state, start) for row in range(start, state.line)):
        del state.tokens[count:]
        is_table, state.line = False, start
    state.src = source
    for token in state.tokens[count:]:
        token.content = token.content.replace(_SHIELDED_BAR, "|")
    return is_table


def _cells(state: StateBlock, line: int) -> int:
    return len(escapedSplit(getLine(state, line).strip().removeprefix("|").removesuffix("|")))


@lru_cache(maxsize=1)
def _with_bars_shielded(source: str) -> str:
    """Markdown takes \\| in a table for one bar, and it is left so, except where it parts a divergence."""

    def shielded(span: re.Match[str]) -> str:
        parted = re.sub(r"((?:D|KL)[^()|]*\((?:[^()|]|\([^()]*\))*\\)\|", rf"\1{_SHIELDED_BAR}", span[0])
        return re.sub(r"(?<!\\)\|", _SHIELDED_BAR, parted)

    return "\n".join(_SPAN.sub(shielded, line) for line in source.split("\n"))


def _display_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps a displayed formula in one paragraph, though one of its lines may start as a list or a rule does."""
    found = _DISPLAY.match(state.src, state.bMarks[start] + state.tShift[start])
    if not found or re.search(r"```|~~~|\n\s*\n", found[0]) or (last := start + found[0].count("\n")) >= end:
        return False
    if not silent:
        state.push("paragraph_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = state.getLines(start, last + 1, state.blkIndent, False).strip(), []
        state.push("paragraph_close", "p", -1)
        state.line = last + 1
    return True
