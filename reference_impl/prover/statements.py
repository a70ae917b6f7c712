"""Text as the prover is given it, made into statements of one line each."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.syntax import clean
from reference_impl.prover.effort import MOST_CHARACTERS, MOST_VARIABLES

INDEXED = re.compile(r"\b([A-Za-z]\w*)\[ *([0-9]{1,9}) *(?:\.\. *([0-9]{1,9}) *)?\]")
SUBSCRIPTED = re.compile(r"(?<![A-Za-z])[A-Za-z]++(?=_[0-9])")
RUNS_ON = re.compile(r"[\w']")
JOINING = r"(?:[,;|*/=<>]|\b(?:and|then|of|given)\b)"
UNFINISHED = re.compile(rf"(?:[-+(]|{JOINING})$")
CONTINUING = re.compile(rf"\)|->|{JOINING}")
# A list that is said to be independent, of nothing else. It starts after the last relation or word before it.
MUTUAL = re.compile(r"\bindependent\b(?! +of)")
BEFORE_LIST = re.compile(r"[<>=]|\b(?:if|then|of|given|independent)\b")
AND_OTHERS = re.compile(r" *(?:,|and\b)")
ASSERTS = re.compile(r"[<>=]|\b(?:independent|function)\b")


def statements(text: str) -> list[str]:
    """One for each line, less comments. Lines are joined only where one of them could not stand alone."""
    found: list[list[str]] = []
    asserts = False  # whether the last statement has its relation yet
    for line in filter(None, map(clean, text.splitlines())):
        own = bool(ASSERTS.search(line))
        more_terms = line[0] in "+-" and not (asserts and own)
        if found and (more_terms or UNFINISHED.search(found[-1][-1][-8:]) or CONTINUING.match(line)):
            found[-1].append(line)
            asserts |= own
        else:
            found.append([line])
            asserts = own
    if not found:
        raise NotationError("a claim or hypothesis is empty; write one such as H(X | Y) <= H(X)")
    return list(map(" ".join, found))


def spelt_out(texts: Sequence[str]) -> list[str]:
    """Put X3 for X[3], and X1, X2, X3 for X[1..3]; or X_3 and so on, if any text numbers X in that way."""
    subscripted = {name for text in texts if "_" in text for name in SUBSCRIPTED.findall(text)}
    return [_spelt_out(text, subscripted) for text in texts]


def _spelt_out(text: str, subscripted: Collection[str]) -> str:
    room = MOST_CHARACTERS - len(text)

    def run(match: re.Match[str]) -> str:
        nonlocal room
        indices = range(int(match[2]), int(match[3] or match[2]) + 1)
        stem = match[1] + "_" * (match[1] in subscripted)
        room -= len(indices) * (len(stem) + 2)
        if not 0 < len(indices) <= MOST_VARIABLES or room < 0:
            problem = "makes the claim too large" if indices else "is empty"
            raise NotationError(f"this range {problem}", 1, match.start() + 1, text)
        if match[3] and RUNS_ON.match(text, match.end()):
            message = "this would become part of the last member's name; put a comma after the run, or list its members"
            raise NotationError(message, 1, match.end() + 1, text)
        return ", ".join(f"{stem}{k}" for k in indices)

    if "[" not in text:
        return text
    _refuse_run_among_others(text)
    return INDEXED.sub(run, text)


def _refuse_run_among_others(text: str) -> None:
    """Spelt out, `X[1..2], Y[1..2] independent` would be about four variables, and it may be about two blocks."""
    start = 0
    for end in BEFORE_LIST.finditer(text):
        if MUTUAL.match(text, end.start()):
            depth = 0
            for run in INDEXED.finditer(text, start, end.start()):
                before, start = text[start : run.start()].rstrip(), run.end()
                depth += before.count("(") - before.count(")")
                is_listed = before.endswith(",") or AND_OTHERS.match(text, start)
                if is_listed and depth <= 0 and run[3] not in (None, run[2]):
                    advice = "write X[1..3] independent of Y, or X1, X2, X3, Y independent"
                    raise NotationError(
                        f"this may be about the block or each member; {advice}", 1, run.start() + 1, text
                    )
        start = end.end()
