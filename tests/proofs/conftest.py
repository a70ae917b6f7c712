import pytest

from reference_impl.proofs.library import CHECKOUT, Library
from scripts.audit.campaigns import site


@pytest.fixture(autouse=True)
def pages_read_once(monkeypatch):
    """Each run of a command gets a library of its own, but one that has the site's pages as they were read before."""
    read, from_folder = site(), Library.from_folder

    def shared(folder, cache=None):
        if folder != CHECKOUT:
            return from_folder(folder, cache)
        library = read.limited(())
        library.cache = cache
        return library

    monkeypatch.setattr(Library, "from_folder", shared)
