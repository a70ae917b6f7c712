"""Reading the course's pages, and running the code that a build of the site runs."""

from functools import cache

import pytest

from scripts.pages.contents import read_page
from scripts.pages.markup.computing import Session
from scripts.pages.markup.scanning import chunks
from scripts.pages.paths import ROOT
from tests.proofs.conftest import pages_read_once  # noqa: F401


@pytest.fixture(scope="session")
def page():
    return lambda name: read_page(ROOT / "docs", f"{name}.md", [])


@pytest.fixture(scope="session")
def ran(page):
    """`ran(name)` gives the session in which a page's shown code ran, and what that code printed."""

    @cache
    def ran(name):
        session = Session(name)
        shown = [chunk for chunk in chunks(page(name).markdown.split("\n")) if chunk.info == "python run"]
        return session, "".join(session.run(chunk.code, chunk.line) for chunk in shown)

    return ran
