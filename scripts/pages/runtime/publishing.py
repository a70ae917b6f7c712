"""Python in the reader's browser: publishes the runtime, and adds its buttons only if that succeeds."""

from __future__ import annotations

import json
from functools import cache

from scripts.pages.cache import cached, code_digest, digest
from scripts.pages.contents import Source
from scripts.pages.links import relative
from scripts.pages.paths import PAGES, ROOT, RUNTIME
from scripts.pages.runtime.editor import editor_files
from scripts.pages.runtime.packages import NPM, Unavailable, archive, pins, platform, third_party
from scripts.pages.site import Site

FOLDER = "assets/python"
MANIFEST = f"{FOLDER}/manifest.json"
NOTICE = f"{FOLDER}/NOTICE.txt"
ON_EVERY_PAGE = (
    "python.js",
    "controls.js",
    "answers.js",
    "proof-editor.js",
    "examples.js",
    "tests.js",
    "coursework.js",
)
ON_DEMAND = ("worker.js", "workbench.js")

# What is fetched together. A task names the bundles it starts with; the import of any other fetches that one.
BUNDLES = {
    "python": ["pyodide.asm.wasm", "python_stdlib.zip", "numpy.zip", "reference_impl.zip"],
    "sympy": ["sympy.zip", "mpmath.zip"],
    "mpmath": ["mpmath.zip"],
    "lark": ["lark.zip", "markdown_it_py.zip", "mdurl.zip", "results.zip"],
    "markdown_it": ["markdown_it_py.zip", "mdurl.zip"],
    "highs": ["highs.wasm"],
    "hypothesis": ["hypothesis.zip", "sortedcontainers.zip"],
    "pytest": ["pytest.zip", "pluggy.zip", "iniconfig.zip", "packaging.zip", "pygments.zip"],
}


@cache
def _borrowed() -> dict[str, bytes]:
    try:
        return third_party()
    except Unavailable as reason:
        print(f"note: the buttons that run Python in the browser are left out: {reason}")
        return {}


def _editor() -> dict[str, str]:
    try:
        return editor_files()
    except Unavailable as reason:
        print(f"note: proofs are edited in a plain field, without line numbers: {reason}")
        return {}


def _package(site: Site) -> bytes:
    """The library itself, the code that drives it in the browser, and whatever test files import."""
    helpers = {path for entry in site.results.values() for path in entry.tests.shared}
    helped = {path: (ROOT / path).read_bytes() for path in sorted(helpers)}

    def pack() -> bytes:
        paths = [path for path in ROOT.glob("reference_impl/**/*.*") if "__pycache__" not in path.parts]
        paths += [*RUNTIME.glob("browser/*.py"), PAGES / "translation/spacing.py"]
        return archive({path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths} | helped)

    return cached(digest("package", code_digest(), helped), pack)


def _results(site: Site) -> bytes:
    """The pages that a proof may cite, where an installed wheel has them."""
    library = site.library
    return archive({f"reference_impl/results/{library.source(s)}": library.text(s) for s in library.slugs})


def _notice() -> str:
    packages = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["devDependencies"]
    home = json.loads((NPM / "pyodide/package.json").read_text(encoding="utf-8"))["homepage"]
    lines = [
        f"Pyodide {packages['pyodide']}, under the Mozilla Public License 2.0. Source: {home}",
        f"It holds Python {platform()['python']}, under the Python Software Foundation License.",
        f"HiGHS for JavaScript {packages['highs']}: see highs-licence.txt.",
        f"Temml {packages['temml']}: see temml-licence.txt.",
        "CodeMirror, the editor of proofs: see ../runtime/codemirror-licences.txt.",
        "Some modules of Python and of the wheels are compiled to bytecode. No code is changed.",
        "These wheels, less their tests and headers; each has its licence in its dist-info folder:",
    ]
    return "\n".join([*lines, *(f"  {name} {version}" for name, version in pins().items()), ""])


def add_files(site: Site) -> None:
    """Runs after the site's own script and stylesheet are joined, and adds to both."""
    if not _borrowed():
        return
    site.files |= {f"assets/runtime/{name}": (RUNTIME / name).read_bytes() for name in ON_DEMAND}
    site.files |= {f"assets/runtime/{name}": content for name, content in _editor().items()}
    files = _borrowed() | {"reference_impl.zip": _package(site), "results.zip": _results(site)}
    sizes = {name: len(content) for name, content in files.items()}
    site.files |= {f"{FOLDER}/{name}": content for name, content in files.items()}
    site.files[MANIFEST] = json.dumps({"platform": platform(), "sizes": sizes, "bundles": BUNDLES})
    site.files[NOTICE] = _notice()
    for entry in site.results.values():
        if (path := site.contents.root / entry.test_path).exists():
            site.files[f"assets/{entry.test_path}"] = path.read_bytes()
    for url, names in {"assets/site.js": ON_EVERY_PAGE, "assets/site.css": ["runtime.css", "editor.css"]}.items():
        added = [(RUNTIME / name).read_text(encoding="utf-8") for name in names]
        site.files[url] = "\n".join([str(site.files[url]), *added])


def workbench(site: Site, page: Source, tool: str) -> str:
    """`@workbench prove` and `@workbench check`: the form of each tool."""
    if tool not in ("prove", "check"):
        raise ValueError(f"@workbench takes prove or check, not {tool!r}")
    script = relative("assets/runtime/workbench.js", page.folder)
    return site.render("workbench.html", tool=tool, script=script, present=MANIFEST in site.files)
