"""What all tests share: Hypothesis profiles, one build of the site, and their order."""

import gc
import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parents[1]

# Each core has a worker already, and a thread that waits for a busy core spins. NumPy is not yet imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Time limits would make a test's outcome depend on how busy the machine is.
untimed = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=40, derandomize=True, **untimed)
settings.register_profile("long", max_examples=2000, derandomize=False, print_blob=True, **untimed)
settings.load_profile("quick")

BUILDS_THE_SITE = "browser/test_every_page.py"
FORKS_OFTEN = "site/test_rebuilding.py"  # a fork is cheap only while its worker is small
SLOWEST = ("proofs/test_mutants.py", "live/test_site_panels.py", "browser/test_runtime.py")

YOUNG_OBJECTS = 50_000  # that are made between two searches for garbage; Python's own number is 700


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would start with the files that have most tests
    gc.set_threshold(YOUNG_OBJECTS, 200)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    from reference_impl.proofs.stack import with_deep_stack  # it brings NumPy, which must wait for the setting above

    test = pyfuncitem.obj
    pyfuncitem.obj = partial(with_deep_stack, test)
    try:
        return (yield)
    finally:
        pyfuncitem.obj = test


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """What outlives a file is mostly the checker's caches. Frozen, they are not searched for garbage ever again."""
    if nextitem is None or nextitem.path != item.path:
        gc.collect(0)  # a full search would take a twentieth of the suite's time, and free little more
        gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """One worker starts the site's build at once. The others need the site only when nothing else is left."""
    if not hasattr(config, "workerinput"):
        return
    first, slowest = ROOT / "tests" / BUILDS_THE_SITE, {ROOT / "tests" / name for name in SLOWEST}
    second = ROOT / "tests" / FORKS_OFTEN
    needing_site = {item.path for item in items if {"site", "browser"} & {*item.fixturenames}}

    def turn(item):
        """The browser's files are kept together, and the run ends on short ones, so that no worker is left alone."""
        path = item.path
        return path != first, path != second, path in needing_site, path.parent == first.parent, path not in slowest

    items.sort(key=turn)


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The folder of one strict build, shared by every worker. SITE_DIR names a build to use instead."""
    if "SITE_DIR" in os.environ:
        return Path(os.environ["SITE_DIR"]).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, failure = shared / "site", shared / "site.log"
    with FileLock(shared / "site.lock"):
        if not folder.exists() and not failure.exists():
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
            environment = os.environ | {"SITE_URL": "", "NO_MKDOCS_2_WARNING": "1"}
            build = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
            if build.returncode:
                failure.write_text(build.stdout + build.stderr, encoding="utf-8")
    if failure.exists():
        pytest.fail(f"the site does not build:\n{failure.read_text(encoding='utf-8')}", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def require():
    """`require(present, why)` skips a test whose tool is missing, or fails it if REQUIRE_TOOLS is set."""

    def require(present, why):
        if not present:
            (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(why)

    return require


@pytest.fixture(scope="session")
def results(site):
    return {result["slug"]: result for result in json.loads((site / "results.json").read_text("utf-8"))}
