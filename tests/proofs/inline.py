"""Proofs written on one line, with && between their lines, and checked by the kernel alone."""

import re

import pytest

from reference_impl.proofs.checking import check_text
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.items import unfolded
from reference_impl.proofs.printers.layout import layout
from reference_impl.proofs.printers.tex import unbroken
from reference_impl.proofs.sampling import sample
from scripts.audit.campaigns import site


def fenced(proof):
    return "```proof\n" + proof.replace(" && ", "\n") + "\n```"


def evaluated(setting, claim):
    (result,) = site().read(fenced(f"theorem example && {setting} && show {claim}"))
    return sample(result.shows[-1].sequent)


def holds(setting, claim):
    found = evaluated(setting, claim)
    assert found.accepted or found.counterexample, found
    return not found.counterexample


def word(digits):
    return f"word({', '.join(map(str, digits)) or '()'})"


def table(index, values):
    """A term that is values[index]."""
    *earlier, term = values
    for k, value in reversed(list(enumerate(earlier))):
        term = f"cases({index} = {k}; {value}; {term})"
    return term


def has_value(setting, term, value):
    found = evaluated(setting, f"abs(({term}) - {float(value):.12f}) < 1/10^9")
    return found.accepted > 0 and not found.counterexample


def reports(proof):
    return check_text(fenced(proof), Library({}), sample=False)


def stands(proof):
    return not any(report.problems for report in reports(proof))


def problems(template, filling):
    """What the parser or the kernel says against a proof, once each {} in it is filled."""
    try:
        return [problem for each in reports(template.replace("{}", filling)) for problem in each.problems.values()]
    except NotationError as error:
        return [error.message]


def printed(proof):
    """The words and formulas of a proof, without spaces."""
    (report,) = reports(proof)
    pieces = [getattr(piece, "source", piece) for item in unfolded(layout(report, str)) for piece in item.body]
    return re.sub(r"\s|\\,", "", unbroken("".join(pieces)))


def refusal_of(read, template, refused, accepted):
    """What is said of one filling of a template's gap, given that the other is read."""
    assert read(template.replace("{}", accepted))
    with pytest.raises(NotationError) as refusal:
        read(template.replace("{}", refused))
    return refusal.value.message
