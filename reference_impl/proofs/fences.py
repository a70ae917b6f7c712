"""Where the proofs stand in a Markdown file. The command and the site both read Markdown's blocks here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, paragraph
from markdown_it.token import Token

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.from_latex import refuse_repeated_minus

_LINE_END = re.compile("\r\n?|[\v\x85\u2028\u2029]")  # a word processor's line break ends a comment too
_ODD_SPACE = re.compile(r"[^\S\r\n\t ]")
_MARK = re.compile(r"```+[^`]*|~~~.*")
_MARGIN = re.compile(r"(?:[\s>]|[-+*]\s|\d+[.)]\s|<!--|</?\w+>)*")  # what may stand left of a block's own text
_OPENING = re.compile(r"(?i)[`~'‘’´｀]{2,}[\s{.\ufeff\u200b]*proofs?\b(?:[^`]*+|\s[^`]++`+)")
_HEADER = re.compile(r"(?:theorem|lemma|counter-example|definition|fact) +[\w-]+ *(?:#.*)?")
_STATEMENT = re.compile(r"(?:let|assume|define|show) .*")
_RELATION = r"[=<>≤≥≠≪⊥⫫→↔]|\\(?:[lgn]e|to\b|perp)|independent of|\b[A-Z] (?:independent|is a function of)|is pmf"
_CLAIM = re.compile(rf"\w+ (?!that\b)[^$]*(?:{_RELATION})[^$]*(?<![.:,?])")


@dataclass(frozen=True)
class Fence:
    first: int  # the line of its opening mark, from 1
    last: int  # the line of its closing mark, or its last line if it has none
    mark: str
    info: str  # the words after the opening mark
    lines: tuple[str, ...]  # without the margin of any quotation or list that it is in
    closed: bool

    @property
    def language(self) -> str:
        return self.info.lower().partition(" ")[0]

    @property
    def is_proof(self) -> bool:
        return self.language == "proof"


@dataclass(frozen=True)
class Unread:
    """Text that looks like a proof, and is not checked."""

    line: int
    message: str
    is_set_aside: bool = False  # commented out, or quoted as an example: the writer may well have meant that


def markdown() -> MarkdownIt:
    """CommonMark, except that neither indentation nor an HTML tag can hide a fence. Only a comment can."""
    parser = MarkdownIt("commonmark").enable("table").disable(["code", "html_inline"])
    parser.block.ruler.at("html_block", _comment, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.block.ruler.at("paragraph", _paragraph)
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opens = state.src.startswith("<!--", state.bMarks[start] + state.tShift[start])
    return opens and html_block(state, start, end, silent)


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence ends a paragraph however far it is indented, as under the title of an admonition."""
    count, limit = len(state.tokens), state.lineMax
    paragraph(state, start, end, silent)
    for line in range(start + 1, state.line):
        if _MARK.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line]):
            del state.tokens[count:]
            state.lineMax = line
            paragraph(state, start, line, silent)
            state.lineMax = limit
            break
    return True


def plain(text: str) -> str:
    """The text with ordinary spaces and line ends."""
    return _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text.removeprefix("\ufeff"))) + "\n"


def front_matter(text: str) -> tuple[str, str]:
    """The lines between a first `---` and the next, and the plain text with those lines blank."""
    text = plain(text)
    found = re.match(r"(?s)\s*---+ *\n(.*?\n)(?:---+|\.\.\.) *\n", text)
    if not found or re.search("```|~~~", found[1]) or not re.search(r"(?m)^[\w -]+:", found[1]):
        return "", text
    return found[1], "\n" * found[0].count("\n") + text[found.end() :]


@cache
def _block_parser() -> MarkdownIt:
    return markdown().disable("inline")


@lru_cache(maxsize=1024)
def _blocks(text: str) -> tuple[Token, ...]:
    return tuple(token for token in _block_parser().parse(plain(text)) if token.type in ("fence", "html_block"))


def fence_of(token: Token) -> Fence:
    assert token.map is not None
    lines, (start, end) = tuple(token.content.split("\n")[:-1]), token.map
    return Fence(start + 1, end, token.markup, " ".join(token.info.split()), lines, end - start == len(lines) + 2)


def fences(text: str) -> list[Fence]:
    """Every fenced block, in order, those in quotations and lists among them."""
    return [fence_of(token) for token in _blocks(text) if token.type == "fence"]


def fenced_lines(text: str) -> Iterator[tuple[int, int, str]]:
    """(line number, which proof fence, text) for each line inside a fence named `proof`."""
    written = plain(text).split("\n")
    for block, fence in enumerate(fence for fence in fences(text) if fence.is_proof):
        if not fence.closed:
            raise NotationError(never_closed(fence), fence.first)
        refuse_repeated_minus(fence.lines, fence.first + 1)
        for number, line in enumerate(fence.lines, fence.first + 1):
            if line.startswith("=") and written[number - 1].endswith(f">{line}"):
                raise NotationError("this > may mark the quotation or belong to >=; write `> >=` or `> =`", number)
            yield number, block, line.strip()


def never_closed(fence: Fence) -> str:
    return (
        f"this fence is never closed; end it with {fence.mark}, "
        "and in a list or a quotation give each of its lines the margin of the first"
    )


def unread(text: str) -> list[Unread]:
    """Each place outside the proof fences that looks like a proof."""
    lines = [line[margin.end() :].strip() for line in plain(text).split("\n") if (margin := _MARGIN.match(line))]
    found, start = [], 0
    for token in (*_blocks(text), None):
        first, last = token.map if token and token.map else (len(lines), len(lines))
        if (at := _resemblance(lines, start, first)) is not None:
            found.append(Unread(at + 1, "this is not read as a proof; start one with ```proof on a line of its own"))
        if token and (fault := _hidden_by(token, _resemblance(lines, first, last))):
            found.append(fault)
        start = last
    return found


def _resemblance(lines: list[str], start: int, end: int) -> int | None:
    """The first of these lines that opens a proof fence, heads or divides a statement, or states a claim."""
    for at in (at for at in range(start, end) if lines[at]):
        line, is_apart = lines[at], at == start or not lines[at - 1] or bool(_MARK.fullmatch(lines[at - 1]))
        glued = line.lower().endswith("```proof") and line.count("`") == 3
        is_header = _HEADER.fullmatch(line) and _STATEMENT.fullmatch(_following(lines, at))
        states = line.startswith(("show ", "assume ") if is_apart else "show ") and _CLAIM.fullmatch(line[:500])
        if glued or is_header or states or _OPENING.fullmatch(line) or (is_apart and line == "separately"):
            return at
    return None


def _following(lines: list[str], at: int) -> str:
    """The next line that says something, even in the next fence."""
    later = (lines[place] for place in range(at + 1, len(lines)))
    return next((line for line in later if line and not _MARK.fullmatch(line)), "")


def _hidden_by(token: Token, at: int | None) -> Unread | None:
    if token.type == "html_block":
        if at is not None and "-->" not in token.content:
            return Unread(at + 1, "this proof is in a comment that is never closed; end the comment with -->")
        return None if at is None else Unread(at + 1, "this proof is commented out, and is not checked", True)
    fence = fence_of(token)
    if fence.is_proof:
        return None
    if get_close_matches(fence.language.strip("{}."), ["proof", "infoproofs", "theorem"], cutoff=0.75):
        return Unread(fence.first, f"a fence named `{fence.info[:40]}` is not checked; open it with ```proof")
    if at is None and not fence.language:  # no prose stands here, so the first word is enough
        stating = (at for at, line in enumerate(fence.lines, fence.first) if line.split()[:1] in (["show"], ["assume"]))
        at = next(stating, None)
    if at is None:
        return None
    if not fence.closed or any(line.lstrip().startswith(fence.mark) for line in fence.lines):
        return Unread(fence.first, f"this fence swallows the proof on line {at + 1}; end it first with {fence.mark}")
    if not fence.language:
        return Unread(fence.first, "this fence has no name, and is not checked; open it with ```proof, or ```text")
    return Unread(at + 1, f"this proof is quoted in a `{fence.language[:40]}` fence, and is not checked", True)


def refuse_unread(text: str) -> None:
    """Raises NotationError if a proof is left unread by what can only be a slip."""
    for place in unread(text):
        if not place.is_set_aside:
            raise NotationError(place.message, place.line)
