"""What an edit makes the build do again, and the forks that share the work."""

import functools
import gc
import os
import pickle
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocstrings_handlers.python import PythonHandler

from reference_impl.proofs.library import Library
from reference_impl.proofs.stored import Store
from scripts.pages import cache, finishing, forks
from scripts.pages.contents import Contents
from scripts.pages.outputs.folder import writing
from scripts.pages.outputs.versions import Versions, draft, version
from scripts.pages.results.proofs import Proofs
from scripts.pages.runtime import publishing
from tests.site.projects import fenced, settings

PAGES = {
    "twice": "# Twice\n" + fenced("definition twice\ndefine twice(t in real) := 2 t"),
    "lemma": "# Lemma\n" + fenced("theorem lemma\nlet t: real\nshow twice(t) = t + t by definition"),
    "user": "# User\n" + fenced("theorem user\nshow twice(1) = 1 + 1 by lemma"),
    "other": "# Other\n" + fenced("theorem other\nshow 1 < 2 by arithmetic"),
}
EXERCISE = fenced("theorem mine\nshow twice(1) = 1 + 1 by user")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SITE_CACHE", str(tmp_path))


def keys_of(pages, root):
    (folder := root / "docs/entropy").mkdir(parents=True, exist_ok=True)
    for slug, text in pages.items():
        (folder / f"{slug}.md").write_text(text, encoding="utf-8")
    contents = Contents(root / "docs")
    keys = Proofs(contents).keys
    assert all(keys.library.result(slug) for slug in pages)
    return {slug: keys.of_page(contents.results[slug]) for slug in PAGES} | {"exercise": keys.of_file(EXERCISE)}


@pytest.mark.parametrize(
    ("slug", "old", "new", "redone"),
    [
        ("lemma", "```proof", "Some words.\n\n```proof", ""),
        ("lemma", "by definition", "by definition\n```\n```proof\n# a remark", "lemma"),
        ("lemma", "t + t", "2 t", "lemma user exercise"),
        ("lemma", "# Lemma", "# A lemma", "lemma user exercise"),
        ("twice", "2 t", "3 t", "twice lemma user exercise"),
        ("other", "1 < 2", "1 < 3", "other"),
        ("new", "other", "new", ""),
        ("mine", "other", "mine", "exercise"),
    ],
)
def test_an_edit_sets_again_just_what_rests_on_it(slug, old, new, redone, tmp_path):
    before = keys_of(PAGES, tmp_path)
    after = keys_of(PAGES | {slug: PAGES.get(slug, PAGES["other"]).replace(old, new)}, tmp_path)
    assert [name for name in before if before[name] != after[name]] == redone.split()


def result(title, proof, rest="", code=""):
    return f"---\ndescription: On {title}.\nimplementation: [{code}]\n---\n# {title}\nWords.\n{fenced(proof)}{rest}"


ASKED = "@exercise Task\n@prove easy\n```statement\ntheorem task\nshow 2 < 3\n```\n"
ASKED += "@solution\n```steps\n2\n< 3 by arithmetic\n```\n@end\n"
TESTS = "@given()\ndef test_first(): ...\ndef test_sympy_second(): ...\n"
EMPTY = {"mkdocs.yml": settings(), "published.json": '{"statements": {}}', "docs/index.md": "# Home\n"}
LOW, MIDDLE, TOP = (f"docs/entropy/{slug}.md" for slug in ("low", "middle", "top"))
CHAPTER, API, CATALOGUE = "docs/entropy/index.md", "docs/api/textbook.md", "translations/zh/pages/entropy/low.po"
PROJECT = EMPTY | {
    "docs/index.md": "# Home\n[Here](top#more), [there](reference_impl.entropy)\n\n@totals\n@include low#why\n",
    CHAPTER: "---\npages: [low, side, middle, top]\n---\n# Chapter\n@pages\n",
    LOW: result("Low", "theorem low\nshow small: 1 < 2 by arithmetic", "## Why\nQuoted.\n", "reference_impl.entropy"),
    "docs/entropy/side.md": result("Side", "theorem side\nlet t: positive\nshow t > 0 by nonneg"),
    MIDDLE: result("Middle", "theorem middle\nshow 1 < 2 by low.small", ASKED),
    TOP: result("Top", "theorem top\nshow 1 < 2 by middle", "## More\n"),
    **{f"tests/results/entropy/test_{slug}.py": TESTS for slug in ("low", "side", "middle", "top")},
    "docs/api/index.md": "---\npages: [textbook]\n---\n# API\n",
    API: "# Code\n::: reference_impl.entropy\n",
    CATALOGUE: 'msgid "Low"\nmsgstr "低"\n\nmsgid "Quoted."\nmsgstr "引文。"\n',
}


@pytest.fixture(scope="module", autouse=True)
def unedited_inputs():
    """No edit here is to the library's source, so it is read once, or to others' archives, so they are left empty."""
    handler = sys.modules[PythonHandler.__module__]
    borrowed = dict.fromkeys(publishing._borrowed(), b"")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("ModulesCollection", "LinesCollection"):
            patch.setattr(handler, name, functools.cache(getattr(handler, name)))
        patch.setattr(publishing, "_borrowed", lambda: borrowed)
        yield


def built(files, folder, earlier=None, *, with_forks=True):
    """The files of the site, made with a copy of the cache in `earlier`."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    if earlier:
        shutil.copytree(earlier / "entries", folder / "entries")
    thresholds = gc.get_threshold()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SITE_CACHE", str(folder))
        patch.delenv("SITE_ONLY", raising=False)
        if not with_forks:  # each fork would import and compile for itself what this process then keeps
            patch.setattr(forks, "sys", SimpleNamespace(platform="forkless"))
        try:
            build(load_config(str(folder / "mkdocs.yml"), strict=True))
        finally:
            gc.set_threshold(*thresholds)
    site = folder / "site"
    made = {path.relative_to(site).as_posix(): version(path.read_bytes()) for path in site.rglob("*") if path.is_file()}
    return made


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A cache with the fonts, and nothing of the project's pages."""
    built(EMPTY, folder := tmp_path_factory.mktemp("bare"), with_forks=False)
    return folder


@pytest.fixture(scope="module")
def warm(tmp_path_factory, bare):
    built(PROJECT, folder := tmp_path_factory.mktemp("warm"), bare)
    return folder


def edited(name, old, new):
    assert old in PROJECT[name]
    return PROJECT | {name: PROJECT[name].replace(old, new)}


@pytest.mark.parametrize(
    "edit",
    [
        (LOW, "Quoted.", "Reworded."),
        (LOW, "# Low", "# Lower"),
        (LOW, "On Low.", "Of Low."),
        (LOW, "by arithmetic", 'by argument "plainly"'),
        (LOW, "[reference_impl.entropy]", "[]"),
        (MIDDLE, "by low.small", "by arithmetic"),
        (MIDDLE, " by low.small", "\nhave 1 > 0 by side(t := 1)\n1\n< 2 by low.small"),
        (MIDDLE, "Task", "Chore"),
        (MIDDLE, "< 3 by arithmetic", "< 2.5 by arithmetic\n< 3 by arithmetic"),
        (CHAPTER, "low, side", "side, low"),
        (API, "::: reference_impl.entropy", ""),
        (CATALOGUE, "低", "下"),
        ("tests/results/entropy/test_top.py", "first", "other"),
        ("published.json", "{}", '{"low": ["older"]}'),
        ("mkdocs.yml", '!ENV [SITE_URL, ""]', "https://example.org/"),
        ("mkdocs.yml", "site_name: ", "site_name: More "),
    ],
    ids=lambda edit: edit[1],
)
def test_a_rebuild_gives_what_a_cold_build_gives(edit, bare, warm, tmp_path):
    cold = built(edited(*edit), tmp_path / "cold", bare, with_forks=False)
    assert built(edited(*edit), tmp_path / "again", warm) == cold


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ((TOP, "## More", "## Less"), "docs/index.md:2: dead anchor: top#more"),
        ((LOW, "show small:", "show little:"), f"{MIDDLE}:9: "),
        ((TOP, "## More\n", f"## More\n{ASKED}"), f"the name task is taken by {TOP}"),
        ((TOP, "Words.", "[Words][nowhere]"), f"{TOP}:6: dead link: [nowhere]"),
    ],
)
def test_a_rebuild_finds_what_an_edit_breaks_and_writes_no_page(edit, message, warm, tmp_path, caplog):
    with pytest.raises(Abort):
        built(edited(*edit), tmp_path, warm)
    assert message in caplog.text and not list((tmp_path / "site").iterdir())


def test_an_edit_to_prose_assembles_only_its_page_and_leaves_no_old_file(warm, tmp_path, monkeypatch):
    assembled, names = finishing.assembled, []
    monkeypatch.setattr(finishing, "assembled", lambda *given: names.append(given[1].path) or assembled(*given))
    old = {f"site/{name}": "" for name in ("old.html", "a/old", "b/old", "c/old", ".stale/old", ".hidden")}
    made = built(edited(TOP, "Words.", "Others.") | old, tmp_path, warm)
    assert names == [TOP] and [name for name in made if f"site/{name}" in old] == [".hidden"]


def test_a_file_that_a_fork_cannot_write_is_an_error(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError), writing(tmp_path, Versions({}), [{name: ""}.copy for name in ("a", "taken", "b")]):
        pass


def test_a_stored_page_gets_the_assets_of_the_day_whatever_else_it_holds():
    versions, page = Versions({"assets/a.js": "new"}), '\0ÿ assets/a.js <script src="../assets/a.js">'
    assert versions.in_draft(draft(page)).decode() == versions.in_page(page) != page


def doubled(number):
    if number < 0:
        raise ValueError("a negative number")
    return 2 * number, os.getpid()


def test_shared_jobs_come_back_in_order_and_one_that_fails_raises_its_own_error():
    jobs, counts = {str(number): functools.partial(doubled, number) for number in range(6)}, []
    values, makers = zip(*cache.cached_in_parallel(jobs, lambda *count: counts.append(count)), strict=True)
    assert values == (0, 2, 4, 6, 8, 10) and counts[-1] == (6, 6)
    assert (os.getpid() not in makers) == (sys.platform == "linux")
    failing = {f"more {n}": functools.partial(doubled, n) for n in range(-1, 5)}
    with pytest.raises(ValueError, match="a negative number"):
        cache.cached_in_parallel(failing, lambda *count: None)


def test_a_store_can_be_sent_to_a_process_that_is_not_a_fork():
    store = Store(None, Library({f"{slug}.md": text for slug, text in PAGES.items()}))
    found = store.derivation("other")
    assert found and pickle.loads(pickle.dumps(store)).derivation("other") == found


def test_a_build_that_checks_no_proof_does_not_wait_for_sympy():
    code = "import sys, scripts.pages.build; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
