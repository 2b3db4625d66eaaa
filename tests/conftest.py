import os
import shutil

import duckdb
import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

import evalhouse
from evalhouse.ingest.readers.formats import read_file
from evalhouse.ingest.readers.landing import Landing, Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.pipeline import transform
from evalhouse.settings.config import SourceOptions
from evalhouse.store.schema import create_raw_tables
from support import Warehouse, require, write_counts


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """One folder for all of a run's processes."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session", autouse=True)
def _own_environment(run_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(run_folder / "cache"))
        patch.delenv("EVALHOUSE_WAREHOUSE", raising=False)
        patch.chdir(run_folder)
        yield


@pytest.fixture(scope="session")
def demo(run_folder):
    """The small demo, built once. Tests only read it."""
    warehouse = Warehouse(run_folder / "demo")
    with FileLock(run_folder / "demo.lock"):
        if not (warehouse.folder / "current").exists():
            evalhouse.run_demo(warehouse.folder)
    return warehouse


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    require(path, "Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def land():
    """Reads one file into raw tables in memory, without dbt. Returns its format and the database."""

    def read(path, root=None, formats=(), **options):
        db = duckdb.connect()
        create_raw_tables(db)
        landing = Landing(db, 1)
        file = SourceFile(path, root or path.parent, SourceOptions(**options), formats)
        name = read_file(file, Load(landing, 1, file))
        landing.flush()
        return name, db

    return read


class _NoModels:
    """Stands for dbt and the checks."""

    cluster, seconds = None, {"model.none": 0.0}

    def __init__(self, *arguments):
        pass

    survey = run = settle = close = __init__


@pytest.fixture(scope="session")
def emptied(run_folder):
    """A warehouse that has all its tables, no rows, no sources and a single build."""
    folder = run_folder / "emptied"
    with FileLock(run_folder / "emptied.lock"):
        if not folder.exists():
            source = write_counts(run_folder / "emptied-source" / "b.csv", [(4, 1)])
            evalhouse.build(source, folder)
            first = (folder / "current").resolve()
            evalhouse.forget(source, folder)
            shutil.rmtree(first)
    return folder


@pytest.fixture
def store(emptied, tmp_path, monkeypatch):
    """A warehouse whose builds run no models, and so take a moment. Only `raw` and `audit.files` are kept current."""
    monkeypatch.setattr(transform, "Transform", _NoModels)
    return Warehouse(shutil.copytree(emptied, tmp_path / "warehouse", symlinks=True))
