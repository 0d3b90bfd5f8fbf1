import os
import shutil

import pytest
from hypothesis import settings

from autograder.course.overheads import cut_overheads

cut_overheads()

# Test processes already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

QUICK = {"checks", "handins", "library", "tests"}  # Folders with no slow file.


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Keeps every core busy. One file starts the book's build, which takes minutes, and the others
    that need it come once it is done. The quick files fill the gaps at the end."""
    on_the_site = list(dict.fromkeys(each.path for each in items if "site" in each.fixturenames))

    def turn(item):
        if item.path in on_the_site:
            return 0 if item.path == on_the_site[0] else 2
        return 3 if item.path.parent.name in QUICK else 1

    items.sort(key=turn)


@pytest.fixture(scope="session")
def chromium():
    """Where it is on PATH. The headless shell opens a tab in a tenth of the time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    found = map(shutil.which, names)
    path = next(filter(None, found), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium, which is not on PATH.")
    return path


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()
