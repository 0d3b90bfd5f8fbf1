"""Run the chapters side by side, and again whenever the library or a course's module changes.

MyST-NB runs one chapter at a time, and its cache knows only a chapter's own code. So the cache gets
a folder named after the library's contents, and is filled here before MyST-NB looks in it.
"""

import hashlib
import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn, JupyterCacheAbstract
from myst_nb.core.read import create_nb_reader
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging

from autograder.course.kit import library_folder
from autograder.site.edition import edition

logger = logging.getLogger(__name__)

KERNEL_ENVIRONMENT = {
    "BANDITBOOK_QUIET": "1",  # No progress lines.
    "BANDITBOOK_STATIC": "1",  # Sliders draw their frames in advance.
    "OPENBLAS_NUM_THREADS": "1",  # The chapters already fill the cores.
}
KERNEL_ARGUMENTS = [
    "--InlineBackend.figure_formats=retina",  # For print, and the downloaded notebook.
    "--ext=autograder.course.overheads",
    "--ext=banditbook.plots.screens",  # For the site.
    "--IPKernelApp.log_level=ERROR",
]


class ChapterFailed(SphinxError):
    category = "A cell failed"


def digest_of(*folders: Path) -> str:
    digest = hashlib.sha256()
    for root in folders:
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                name = path.relative_to(root).as_posix()
                digest.update(name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


def choose_cache(app: Sphinx, config: Config) -> None:
    """Sphinx reads every page again when this setting changes, quoted source and API included."""
    digest = digest_of(library_folder(), edition(app).course.modules)
    cache = app.outdir.parent / ".jupyter_cache" / digest
    for stale in set(cache.parent.glob("*/")) - {cache}:
        shutil.rmtree(stale)
    config.nb_execution_cache_path = str(cache)


def read_notebook(env: BuildEnvironment, docname: str) -> NotebookNode | None:
    """A page's cells, or None if it is plain Markdown."""
    path = Path(env.doc2path(docname))
    text = path.read_text(encoding=env.config.source_encoding)
    myst = vars(env)  # Extensions keep their state as attributes of the environment.
    reader = create_nb_reader(str(path), myst["myst_config"], myst["mystnb_config"], text)
    return reader.read(text) if reader else None


def is_cached(cache: JupyterCacheAbstract, notebook: NotebookNode) -> bool:
    try:
        cache.match_cache_notebook(notebook)
    except KeyError:
        return False
    return True


def execute(notebook: NotebookNode, timeout: int, modules: Path) -> float:
    """Fill in the notebook's outputs, and return the seconds that it took."""
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, timeout=timeout, record_timing=False, extra_arguments=list(KERNEL_ARGUMENTS)
        )
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(modules)]))
        client.execute(cwd=folder, env=os.environ | KERNEL_ENVIRONMENT | {"PYTHONPATH": path})
    return time.perf_counter() - start


def execute_chapters(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    cache = get_cache(app.config.nb_execution_cache_path)
    notebooks = {docname: read_notebook(env, docname) for docname in docnames}
    timeout, modules = app.config.nb_execution_timeout, edition(app).course.modules
    failures = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {
            pool.submit(execute, notebook, timeout, modules): docname
            for docname, notebook in notebooks.items()
            if notebook and not is_cached(cache, notebook)
        }
        for job in as_completed(jobs):
            docname = jobs[job]
            try:
                logger.info("ran %s in %.1f s", docname, job.result())
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                failures.append(f"{env.doc2path(docname)}: {error}")
            else:
                bundle = CacheBundleIn(notebooks[docname], docname)
                cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    if failures:
        raise ChapterFailed("\n".join(failures))


def setup(app: Sphinx) -> None:
    app.connect("config-inited", choose_cache)
    app.connect("env-before-read-docs", execute_chapters)
