"""The whole site as data: what pages, directives and add-ons draw on."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2

from reference_impl.proofs.document import Report
from scripts.pages.bodies import Body, bodies, bodies_under_way, documentation
from scripts.pages.cache import code_digest, digest
from scripts.pages.contents import Contents, Source
from scripts.pages.markup.authoring import SLOT
from scripts.pages.paths import THEME
from scripts.pages.results import citations, record
from scripts.pages.results.entry import Entry, defining_name, implementation_of
from scripts.pages.results.proofs import Proofs
from scripts.pages.templates import prepared

END_OF_FENCE = "<!--proof-->"
API_HEADING = re.compile(r'<h\d id="(reference_impl\.[\w.]+)" class="doc doc-heading".*?</h\d>', re.S)

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(THEME / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
prepared(_TEMPLATES)


class Site:
    """`pages` are those being built: all of `contents`, unless an author is previewing a few."""

    folder = ""  # of this edition's pages, from the site's root

    def __init__(self, config: Any, contents: Contents, pages: list[Source], partial: bool) -> None:
        self.config, self.contents, self.pages = config, contents, pages
        self.partial = partial
        self.address = citations.public_address(config.site_url)
        self.files: dict[str, str | bytes] = {}  # generated files, by their URL from the site's root
        checker = Proofs(contents)
        self.library, self.keys = checker.library, checker.keys
        self.checker = checker
        names = {name for page in pages if page.is_result for name in implementation_of(page)}
        texts = [*pages, *map(documentation, sorted(names))]
        with bodies_under_way(texts, config):
            self.proofs = checker.of(pages)
        # A page that runs the checker sees the statements, and whether their proofs stand.
        is_sound = not any(proof.problems for proof in self.proofs.values())
        self.citable = self.keys.statements if is_sound else self.keys.everything
        self.published = record.read(contents.root / record.RECORD.name)
        with bodies_under_way(texts, config, self.citable):
            self.results = {page.stem: self._entry(page) for page in pages if page.is_result}
        self.bodies: dict[str, Body] = bodies(texts, config, self.citable)

    def _entry(self, page: Source) -> Entry:
        proof = self.proofs[page.name]
        entry = Entry(page, proof, record.revised(self.published, page.stem, proof.version))
        entry.read_code(self.contents.root)
        return entry

    def render(self, template: str, **values: Any) -> str:
        return _TEMPLATES.get_template(template).render(site=self, **values)

    def borrow(self, page: Source) -> None:
        """Reads a page that another one quotes, even if it is not itself being built."""
        if page.name not in self.bodies:
            self.bodies |= bodies([page], self.config, self.citable)
            self.proofs |= self.checker.of([page])

    def with_proofs(self, page: Source) -> str:
        """A page's body with its proof fences set."""
        blocks = self.proofs[page.name].blocks if page.name in self.proofs else {}
        return SLOT.sub(
            lambda slot: blocks.get(int(slot[3]), "") + END_OF_FENCE if slot[1] == "proof" else slot[0],
            self.bodies[page.name].html,
        )

    def retold(
        self, page: Source, blocks: Mapping[int, str], reports: Callable[[], Iterable[Report]]
    ) -> dict[int, str]:
        """Some checked proof fences of a page, in this edition's language. `blocks` has them in English."""
        return dict(blocks)

    @cached_property
    def titles(self) -> str:
        """A digest of every title."""
        return digest([page.title for page in self.contents.pages.values()])

    @cached_property
    def outline(self) -> str:
        """A digest of what any page may show of the whole: its code, settings, titles, order and API."""
        config = self.config
        settings = [config[name] for name in ("site_url", "use_directory_urls")], config.theme.name
        pages = [(page.name, page.title, page.meta.get("implementation")) for page in self.contents.pages.values()]
        built = self.partial, [page.name for page in self.pages]
        written = Path(config.config_file_path).read_bytes(), citations.project()
        return digest(code_digest(), written, settings, pages, built, [(p.name, n) for p, n in self._documented])

    def key_of(self, page: Source) -> str:
        """Changes with `with_proofs(page)`, and with where its links lead."""
        proof = self.proofs.get(page.name)
        return digest(self.outline, self.bodies[page.name].key, proof and (proof.key, proof.problems))

    def cites(self, slug: str) -> list[str]:
        """What a result cites, in reading order."""
        cited = self.results[slug].proof.cites if slug in self.results else []
        return sorted(filter(self._places.__contains__, cited), key=self._places.__getitem__)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {slug: place for place, slug in enumerate(self.contents.results)}

    def rests_on(self, slug: str) -> list[str]:
        """All that a result cites, at any remove, each after those that it needs."""
        needed = [slug]
        for current in needed:
            needed += [cited for cited in self.cites(current) if cited not in needed]
        return sorted(needed[1:], key=self._study_order.__getitem__)

    @cached_property
    def _study_order(self) -> dict[str, int]:
        """Each result's place in the book, except that none comes before what it cites."""
        places: dict[str, int] = {}

        def place(slug: str) -> None:
            if slug not in places:
                places[slug] = -1  # so that a circle, which the checker reports, ends
                for cited in self.cites(slug):
                    place(cited)
                places[slug] = max(places.values()) + 1

        for slug in self.contents.results:
            place(slug)
        return places

    def users(self, slug: str) -> list[str]:
        return self._users.get(slug, [])

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        for slug, entry in self.results.items():
            for cited in entry.proof.cites:
                users.setdefault(cited, []).append(slug)
        return users

    @cached_property
    def theorems_about(self) -> dict[str, list[str]]:
        """For each function's defining name, the results that link to it."""
        theorems: dict[str, list[str]] = {}
        for slug, entry in self.results.items():
            for name in dict.fromkeys([*entry.implementation, *entry.twins.values()]):
                theorems.setdefault(defining_name(name), []).append(slug)
        return theorems

    @cached_property
    def _documented(self) -> list[tuple[Source, str]]:
        pages = [page for page in self.pages if page.folder == "api"]
        return [(page, name) for page in pages for name in API_HEADING.findall(self.bodies[page.name].html)]

    @cached_property
    def _api(self) -> dict[str, str]:
        return {defining_name(name): f"/{page.name}#{name}" for page, name in self._documented}

    def api_link(self, name: str) -> str:
        """Where a function is documented: its API page or, failing that, a result's page."""
        defined = defining_name(name)
        if defined and defined in self._api:
            return self._api[defined]
        for slug in self.theorems_about.get(defined, []):
            linked = [*self.results[slug].implementation, *self.results[slug].twins.values()]
            return f"{slug}#{next(other for other in linked if defining_name(other) == defined)}"
        return "/index.md" if defined and self.partial else name
