"""The files of the site that are not pages."""

from __future__ import annotations

import json
import re
from functools import partial

from reference_impl.proofs.upgrading import released
from scripts.pages.cache import cached, digest
from scripts.pages.contents import Source
from scripts.pages.links import Links
from scripts.pages.live import panels
from scripts.pages.outputs import lab_notebooks, lab_scripts, standalone
from scripts.pages.outputs.fonts import fonts
from scripts.pages.paths import THEME
from scripts.pages.results import citations
from scripts.pages.results.entry import Entry
from scripts.pages.site import Site

_CLAUSE = re.compile(r' id="(clause-[^"]+)"[^>]*>(?:<div[^>]*>)*<span class="proof-label">([^<]+)')


def add_result_files(site: Site) -> None:
    entries = [entry for entry in site.results.values() if entry.proof.kind]
    site.files["results.json"] = json.dumps([e.summary() for e in entries], indent=1, ensure_ascii=False)
    bibliography = []
    for entry in entries:
        site.files[f"latex/{entry.slug}.tex"] = standalone.latex(site, entry)
        bibtex = citations.styles(entry.slug, entry.title, entry.revision)[0]
        bibliography.append(bibtex.text(site.address and site.address + entry.permanent))
    site.files["infoproofs.bib"] = "\n\n".join(bibliography) + "\n"


def add_previews(site: Site) -> None:
    """Scripts and not JSON, because a page read from a folder may load scripts but not fetch files."""
    for entry in (entry for entry in site.results.values() if entry.proof.kind):
        statement = re.sub(r' id="[^"]*"|</?a\b[^>]*>', "", entry.proof.statement_html)
        labels = dict(_CLAUSE.findall("".join(entry.proof.blocks.values())))
        preview = json.dumps({"title": entry.title, "html": statement, "labels": labels}, ensure_ascii=False)
        site.files[f"assets/statements/{entry.slug}.js"] = f'site.statements["{entry.slug}"] = {preview};'


def add_permanent_links(site: Site) -> None:
    for entry in (entry for entry in site.results.values() if entry.proof.kind):
        site.files[f"r/{entry.slug}/index.html"] = site.render("redirect.html", entry=entry)
        _add_replaced(site, entry)


def _add_replaced(site: Site, entry: Entry) -> None:
    """A result that was published keeps both of its addresses."""
    old = released()
    for slug in entry.page.meta.get("replaces", []):
        page = old.source(slug).replace(".md", ".html") if slug in old.slugs else f"{entry.page.folder}/{slug}.html"
        statements = site.published.statements.get(slug, [])
        for url in (f"r/{slug}/index.html", page):
            root = "../" * url.count("/")
            site.files[url] = site.render("retired.html", slug=slug, entry=entry, root=root, statements=statements)


def add_labs(site: Site) -> None:
    """Each lab as a script and as a notebook. Its page reports whatever is wrong with it, dead links included."""
    for page in (page for page in site.pages if page.folder == "labs" and page.stem != "index"):
        made = cached(digest("lab", site.key_of(page)), partial(_lab, site, page))
        site.files[f"labs/{page.stem}.py"], site.files[f"labs/{page.stem}.ipynb"] = made


def _lab(site: Site, page: Source) -> tuple[str, str]:
    if (body := site.bodies[page.name]).problems:
        return "", ""
    links = Links(site.contents, set(), site.api_link)
    return lab_scripts.script(page), lab_notebooks.notebook(page, body, links, site.address)


def add_assets(site: Site) -> None:
    """The fonts, the theme's styles and scripts as one file each, the panels' own, and scripts that authors add."""
    from reference_impl.proofs.printers.html import stylesheet

    def joined(kind: str) -> str:
        paths = sorted((THEME / kind).glob(f"*.{kind}"), key=lambda p: (p.stem != "base", p.stem))
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)

    site.files |= fonts()
    site.files["assets/site.css"] = stylesheet() + "\n" + joined("css")
    site.files["assets/site.js"] = joined("js")
    site.files |= panels.files()
    docs = site.contents.root / "docs"
    site.files |= {path.relative_to(docs).as_posix(): path.read_bytes() for path in docs.glob("assets/**/*.js")}
