"""All that the site knows of one result."""

from __future__ import annotations

import pkgutil
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from reference_impl.proofs.printers.language import Language, speaking
from scripts.pages.cache import cached, code_digest, digest
from scripts.pages.contents import Source
from scripts.pages.problems import Problem
from scripts.pages.results.listings import SYMPY_PREFIX, Listings, listings
from scripts.pages.results.plain_code import ADDITIONS, PlainCode, addition, plain_code, plain_name
from scripts.pages.results.proofs import Proof


@cache
def defining_name(name: str) -> str:
    """Where a function or class is defined, whichever of its names is given; empty if there is none."""

    def find() -> str:
        try:
            found = pkgutil.resolve_name(name)
            return f"{found.__module__}.{found.__qualname__}"
        except (ImportError, AttributeError, ValueError):
            return ""

    return cached(digest("name", code_digest(), name), find)


def implementation_of(page: Source) -> list[str]:
    return [name for name in page.meta.get("implementation", []) if defining_name(name)]


@dataclass
class Entry:
    page: Source
    proof: Proof
    statements: list[str]  # one for each revision, oldest first
    problems: list[Problem] = field(default_factory=list)
    tests: Listings = field(default_factory=Listings)
    test_source: str = ""

    @property
    def slug(self) -> str:
        return self.page.stem

    @property
    def revision(self) -> int:
        return len(self.statements)

    @property
    def permanent(self) -> str:
        """The address to cite, from the site's root."""
        return f"r/{self.slug}/?revision={self.revision}"

    @property
    def title(self) -> str:
        return self.page.title

    @property
    def test_path(self) -> str:
        return f"tests/results/{self.page.folder}/test_{self.slug.replace('-', '_')}.py"

    @cached_property
    def implementation(self) -> list[str]:
        return implementation_of(self.page)

    @cached_property
    def twins(self) -> dict[str, str]:
        """The plain twin of each linked name. Code that is plain already is its own twin, or has none."""
        return {name: twin for name in self.implementation if (twin := plain_name(name))}

    @cached_property
    def additions(self) -> dict[str, str]:
        """What each linked name that is fast code adds to its twin."""
        return {name: addition(twin) for name, twin in self.twins.items() if defining_name(name) != defining_name(twin)}

    @cached_property
    def plain(self) -> PlainCode:
        shown = list(self.twins.values()), self.test_source
        with speaking(Language()):  # code is the same in every edition
            return cached(digest("plain", shown), partial(plain_code, *shown))

    def read_code(self, root: Path) -> None:
        """Loads the tests, and notes whatever the page should link to and cannot."""
        named = self.page.meta.get("implementation", [])
        faults = [(f"no function or class {name}", name) for name in named if name not in self.implementation]
        unexplained = [name for name, sentence in self.additions.items() if not sentence]
        faults += [(f"{ADDITIONS.name} must say what {name} adds to its plain twin", name) for name in unexplained]
        path = root / self.test_path
        if path.exists():
            try:
                source = path.read_text(encoding="utf-8")
                self.tests, self.test_source = listings(source), source
            except SyntaxError as error:
                self.problems.append(Problem(self.test_path, error.lineno or 1, error.msg))
                return
        is_claim = self.proof.kind not in ("definition", "fact")
        if is_claim and "implementation" not in self.page.meta:
            faults.append(("the front matter names no `implementation`; write [] if the result has no code", ""))
        if (is_claim or named) and not any(test.generated for test in self.tests.properties):
            faults.append((f"{self.test_path} needs a Hypothesis test (@given)", ""))
        if is_claim and not self.tests.symbolic:
            faults.append((f"{self.test_path} needs a SymPy check ({SYMPY_PREFIX}…)", ""))
        self.problems += [self.page.problem(message, near) for message, near in faults]

    def summary(self) -> dict[str, Any]:
        """This result's object in results.json."""
        url = self.page.url
        return {
            "slug": self.slug,
            "title": self.title,
            "kind": self.proof.kind,
            "source": self.page.path,
            "url": url,
            "revision": self.revision,
            "statement": self.proof.first_box,
            "outside": self.proof.outside,
            "cites": self.proof.cites,
            "steps": self.proof.steps,
            "evidence": self.proof.evidence,
            "implementation": [f"{url}#{name}" for name in self.implementation],
            "property_tests": [f"{url}#{test.name}" for test in self.tests.properties],
            "symbolic_checks": [f"{url}#{test.name}" for test in self.tests.symbolic],
        }
