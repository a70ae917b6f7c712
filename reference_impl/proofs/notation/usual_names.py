"""The reasons that people write in words, such as "the chain rule" or "Gibbs' inequality", as rules and results."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from itertools import islice

from reference_impl.proofs.document import WEAKER
from reference_impl.proofs.tree import Node

# Each phrase has its meanings, by the measure that a claim must mention; the first that fits is taken.
_CHAIN_RULE = {"I": "mi-chain-rule", "divergence": "kl-chain-rule", "": "entropy-chain-rule"}
_PROCESSING = {"divergence": "data-processing-kl", "": "data-processing"}
_NOT_NEGATIVE = {
    "I": "cmi-nonnegative",
    "defined:information": "capacity-basics.nonnegative",
    "divergence": "gibbs",
    "H": "conditional-entropy-zero",
    "entropy": "entropy-nonnegative",
    "": "nonneg",
}
_DIVERGENCE = ("d", "kl", "divergence", "kl divergence", "relative entropy")
_SYMMETRY = {"I": "mi-identities.symmetry", "defined:h": "binary-entropy.symmetric", "markov": "markov-rules"}
_INDEPENDENCE = {
    **dict.fromkeys(("H", "I"), "mi-bounds.independent"),
    **{"markov": "markov-rules", "expect": "independent-means", "": "logic"},
}
_MARKOV = {"H": "cmi-nonnegative.equality", "I": "cmi-nonnegative.equality", "markov": "markov-rules", "": "logic"}
_MAXIMUM = {"H": "entropy-maximum", "I": "entropy-maximum", "defined:h": "binary-entropy", "": "entropy-maximum"}
_SOURCE_CODING = {"defined:meanlength": "source-coding-lower-bound", "": "source-coding-theorem"}
_PHRASES: dict[str, Mapping[str, str] | str] = {
    **dict.fromkeys(("chain", "chain rule", "chain rules"), _CHAIN_RULE),
    **dict.fromkeys(("chain rule entropy", "entropy chain rule"), "entropy-chain-rule"),
    **dict.fromkeys(("chain rule information", "chain rule mutual information", "chain rule mi"), "mi-chain-rule"),
    **dict.fromkeys(("chain rule divergence", "chain rule kl", "chain rule relative entropy"), "kl-chain-rule"),
    **dict.fromkeys(("dpi", "data processing"), _PROCESSING),
    "nonnegativity": _NOT_NEGATIVE,
    **{f"nonnegativity {name}": "gibbs" for name in _DIVERGENCE},
    **{
        f"nonnegativity {name}": {"defined:information": "capacity-basics.nonnegative", "": "cmi-nonnegative"}
        for name in ("i", "mi", "information", "mutual information", "conditional mutual information")
    },
    **{
        f"nonnegativity {name}": {
            "H": "conditional-entropy-zero",
            "I": "conditional-entropy-zero",
            "": "entropy-nonnegative",
        }
        for name in ("h", "entropy", "conditional entropy")
    },
    **{f"nonnegativity {name}": "nonneg" for name in ("probability", "probabilities")},
    **dict.fromkeys(("conditioning", "conditioning reduces entropy"), "conditioning-reduces-entropy"),
    **dict.fromkeys(("independence bound", "independence bound entropy"), "subadditivity"),
    **dict.fromkeys(("markovity", "markov chain", "markov property"), _MARKOV),
    **{
        "concavity": {"entropy": "entropy-concave", "": "jensen"},
        "convexity": {"divergence": "kl-convex", "": "jensen"},
    },
    **{f"concavity {name}": "entropy-concave" for name in ("h", "entropy")},
    **{f"concavity {name}": "jensen" for name in ("log", "ln", "logarithm", "square root")},
    **{f"convexity {name}": "jensen" for name in ("exp", "exponential", "square")},
    **{f"convexity {name}": "kl-convex" for name in _DIVERGENCE},
    **dict.fromkeys(("concavity mutual information", "convexity mutual information"), "mi-concave-convex"),
    **dict.fromkeys(("stationarity", "time invariance", "shift invariance"), "processes.shifted"),
    **dict.fromkeys(("maximum entropy bound", "cardinality bound", "uniform maximises entropy"), _MAXIMUM),
    **dict.fromkeys(("function reduces entropy", "functions reduces entropy"), "entropy-of-function"),
    **dict.fromkeys(("def", "definitions"), "definition"),
    **{"information": "gibbs", "independence": _INDEPENDENCE, "symmetry": _SYMMETRY | {"": "algebra"}},
    **{"markov": "markov-chebyshev.markov", "chebyshev": "markov-chebyshev.chebyshev", "han": "shearer-han.han"},
    **{"shearer": "shearer-han.shearer", "submodularity": "cmi-nonnegative.submodular", "wlln": "weak-law"},
    **{"uniform bound": "entropy-maximum", "rearranging": "algebra", "source coding": _SOURCE_CODING},
    "monotonicity": {"H": "conditional-entropy-zero", "I": "mi-chain-rule", "": "monotone"},
    "kraft mcmillan": "mcmillan",
}
# A longer phrase is known by a telling part of it. The first that is found decides, and names a phrase or a reason.
_TELLING = {
    r"^(def|defn)\b": "definition",
    r"\bchain rule": "chain rule",
    r"\b(data processing|dpi)\b": "dpi",
    r"\b(submodular|strong subadditiv)": "submodularity",
    r"\b(subadditiv|independence bound)": "subadditivity",
    r"\b(independen(t|ce|tly)|indep|memoryless(ness)?)\b": "independence",
    r"\bmarkov(ity|ian)?\b": "markov property",
    r"\bstationar(y|ity)\b": "stationarity",
    r"\b(conditioning|(drop|remov|add)\w* condition)": "conditioning",
    r"\bfano\b": "fano",
    r"\bjensen\b(?! shannon)|\b(concav|convex)ity (log|ln|exp|square|sqrt)": "jensen",
    r"\bkraft\b(?!.*converse)": "kraft",
    r"\bgibbs\b": "gibbs",
    r"\b(squeez|sandwich)|^(algebra|arithmetic|uniqueness|linearity) limits?$": "limit-laws",
    r"\blog sum\b": "log-sum",
    r"^(fundamental|it|logarithm(ic)?|ln)$": "log-inequality",
    r"\bbinary entropy\b": "binary-entropy",
    r"\b(functions?|deterministic|bijection|invertible|one to one|translation)\b": "entropy-of-function",
    r"\bsymmetr(y|ic)\b": "symmetry",
    r"\bnon ?negativ": "nonnegativity",
    r"\b(uniform\b.*\bmax|max\w* entropy|(alphabet|cardinality|size|range|support) (size|bound))": "uniform bound",
    r"\b(monoton(?!e convergence)|increasing\b|decreasing\b)": "monotonicity",
    r"\bnormali[sz]ation\b|\b(sums?|adds?)( up)? to (1|one)\b|^total probability$": "total",
    r"^marginali[sz]": "marginal",
    r"^(simplif|rearrang|expand|expansion|cancel|regroup|collect|factor|linearity|telescop)": "algebra",
    r"^((propert\w+|laws?|rules?) log\w*|log\w* (propert\w+|laws?|rules?)|change base)$": "algebra",
    r"^(direct )?(calculat|comput|evaluat|numerical)\w*$": "arithmetic",
    r"^(assumptions?|hypothes[ie]s|given|above|substitut\w+|combining( above)?)$": "logic",
    r"^(iid|identically distributed|uniform(ity)?)$": "logic",
}
_LEAD = re.compile(r"(?i)^(by|since|as|because|using|from) ")
_CONDITION = r"iff?|when(ever)?|provided|unless"
_CONSEQUENCE = r"hence|thus|therefore|so|show|moreover"
_ADDITION = re.compile(rf"(?i)^({_CONDITION}|{_CONSEQUENCE}|only (if|when)|and|but|have)\b|\bwith equality\b")
_ADDITION_TO_STATEMENT = re.compile(
    rf"(?i)^(for|under|given(?= )|in (the )?case|where)\b|\b({_CONDITION}|{_CONSEQUENCE}|assum(e|ing)|suppos(e|ing))\b"
)
_QUANTIFIER = re.compile(r"(?i)\bfor (some|almost|(all )?(sufficiently )?large|(all |each |every )?[a-z] in)\b")
_CASE_OF_EQUALITY = re.compile(
    r"(?i)\b(iff|only (if|when)|equality|(?<!or )equal(?! to)|tight|sharp|achieved|attained"
    r"|strict(ly)?(?! (concav|convex|increas|decreas|monoton|positiv)))\b"
)
_TWO_VARIABLES = re.compile(r"\b([A-Z]\w?) and ([A-Z]\w?)\b")
_FILLERS = {"the", "a", "of", "for", "on", "s", "inequality", "theorem", "lemma"}
_SYNONYMS = {
    r"^(non ?negativity|positivity)": "nonnegativity",
    r"(cannot|can t|can not|does not|doesn t|do not|never) (increase|raise)s?": "reduces",
    r"(can only |only )?(reduce|decrease|lower)s?(?= entropy)": "reduces",
    r"maximizes(?= entropy)": "maximises",
    r"^(.*) is (always )?non ?negative$": r"nonnegativity \1",
    r"^(.*) is (concav|convex)e?$": r"\2ity \1",
}


def claims_more(phrase: str, claim: Node, *, stated: bool) -> bool:
    """Whether the words add to the claim, as "with equality iff independent" does, and would be lost as its reason."""
    if _ADDITION.search(phrase) or _QUANTIFIER.search(phrase) or (stated and _ADDITION_TO_STATEMENT.search(phrase)):
        return True
    while claim.op in ("all", "implies"):
        claim = claim.args[1]
    return claim.op not in ("eq", "iff") and bool(_CASE_OF_EQUALITY.search(phrase))


def _key(phrase: str) -> str:
    return " ".join(word for word in re.findall(r"[a-z0-9]+", phrase.lower()) if word not in _FILLERS)


def _plain(key: str) -> str:
    for spelling, plain in _SYNONYMS.items():
        key = re.sub(rf"\b{spelling}\b", plain, key)
    return key


def _fitting(usual: Mapping[str, str] | str, claim: Node) -> str:
    if isinstance(usual, str):
        return usual
    mentioned = {"", *(part.name if part.op == "form" else part.op for part in claim.walk())}
    return next(name for measure, name in usual.items() if measure in mentioned)


def _told_by_a_part(phrase: str, claim: Node) -> list[str]:
    """A word with a hyphen or an underscore is more likely a misspelt name, which should be reported as one."""
    if re.fullmatch(r"\w+([-_]\w+)+", phrase):
        return []
    found = (name for part, name in _TELLING.items() if re.search(part, _plain(_key(phrase))))
    return [_fitting(_PHRASES.get(name, name), claim) for name in islice(found, 1)]


def meanings(
    phrase: str, claim: Node, own: Collection[str], names: Collection[str], title: Callable[[str], str]
) -> list[str]:
    """What a phrase stands for, each as `name` or `slug.clause`; nothing if any part of it is unknown.

    `own` are the file's lines and results in view, which come first, and `names` are the rules and the site's results.
    """
    if phrase in own or phrase in names:
        return [phrase]
    if found := [name for name in own if name.lower() == "-".join(phrase.lower().removeprefix("the ").split())]:
        return found if len(found) == 1 else []
    if (shorter := _TWO_VARIABLES.sub(r"\1 \2", _LEAD.sub("", phrase))) != phrase:
        return meanings(shorter, claim, own, names, title)
    key = _key(phrase)
    if re.match(r"(?i)(the )?definition of ", phrase) and " and " not in phrase:
        key = "definition"
    if phrase.lower() == "markov" and any(part.op in ("H", "I", "markov") for part in claim.walk()):
        key = "markov property"
    if isinstance(usual := _PHRASES.get(_plain(key)), Mapping):
        return [_fitting(usual, claim)]
    found = [usual] if usual else [name for name in names if _key(name) == key and name not in WEAKER]
    found = found or [name for name in names if name not in WEAKER and _key(title(name)) == key]
    if len(found) == 1 and key:
        return found
    pieces = re.split(" (?:and then|and|then|plus|followed by) ", phrase)
    if len(pieces) == 1:
        return _told_by_a_part(phrase, claim)
    if len(pieces) > 8:
        return []
    parts = [meanings(piece, claim, own, names, title) for piece in pieces]
    return [name for part in parts for name in part] if all(parts) else []
