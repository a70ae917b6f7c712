"""The side-by-side view's data: each translated passage names its English, which a page loads only when asked."""

from __future__ import annotations

import html
import re

from scripts.pages.cache import digest

NAME = re.compile(r' data-pair="(\w+)"')
_DISPLAYED = re.compile(r'<span class="display-maths">.*?</math></span>', re.S)
_FORMULAS = re.compile(r"(?:<math\b.*?</math>|</?span\b[^>]*>)+", re.S)
_IN_PROOF = re.compile(
    r'<div class="proof-(?:row proof-(?P<kind>\w+)'
    r"|(?P<part>scroll|reason)[^>]*>(?P<words>[^<]*+(?:<(?!div|table|/div>)[^<]*+)*+)(?=</div>))"
)


def paired(translated: str, english: str, originals: dict[str, str]) -> str:
    """A displayed formula is shown once, with the translation; so is each anchor."""
    english = re.sub(r' id="[^"]*"', "", _DISPLAYED.sub("…", english))
    name = digest(english)[:10]
    originals[name] = english
    return f'<span data-pair="{name}">{translated}</span>'


def paired_proof(translated: str, english: str, originals: dict[str, str]) -> str:
    """Pairs each sentence and reason. A displayed claim's English has only its words, as in "… for all …"."""
    theirs = list(_IN_PROOF.finditer(english))
    if [each["kind"] or each["part"] for each in theirs] != [a or b for a, b, _ in _IN_PROOF.findall(translated)]:
        return translated  # the two have broken their lines differently
    others, kind = iter(theirs), ""

    def pair(part: re.Match[str]) -> str:
        nonlocal kind
        kind, original = part["kind"] or kind, next(others)["words"]
        if original == part["words"]:
            return part[0]
        if part["part"] == "scroll" and kind != "sentence":
            original = _FORMULAS.sub(lambda run: "…" * ("<math" in run[0]), original).rstrip(".,;")
            if not re.search("[a-z]{2}", html.unescape(original)):
                return part[0]
        return part[0][: part.start("words") - part.start()] + paired(part["words"], original, originals)

    return _IN_PROOF.sub(pair, translated)
