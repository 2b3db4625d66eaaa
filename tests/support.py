"""What the tests share: writing inputs, building, and reading answers."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import evalhouse

REPOSITORY = Path(__file__).parents[1]
SHARED_DATA = REPOSITORY.parent / "shared" / "data"
SHARED_WILD = SHARED_DATA.with_name("wild")

needs_shared_data = pytest.mark.skipif(
    not SHARED_DATA.is_dir(), reason="the public result files are not in ../shared/data"
)


def require(is_present, reason):
    """Skip for want of a server or a browser, except in CI, where it must be there."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def write_csv(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([header.split(","), *rows])
    return path


def write_jsonl(path, records):
    return write(path, "".join(json.dumps(record) + "\n" for record in records))


def write_counts(path, counts):
    """A table of counts, from (n, correct) pairs."""
    return write_csv(path, "question,n,correct", [(f"q{i}", n, c) for i, (n, c) in enumerate(counts)])


def cli(*arguments, **options):
    command = [sys.executable, "-m", "evalhouse", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


class Warehouse:
    """A build takes seconds, so put many cases in one folder and build it once for a module."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def build(self, *sources, **options):
        self.result = evalhouse.build(sources, self.folder, **options)
        return self

    def rows(self, sql, *parameters):
        with evalhouse.connect(self.folder) as db:
            return db.execute(sql, parameters).fetchall()

    def row(self, sql, *parameters):
        [row] = self.rows(sql, *parameters)
        return row

    def value(self, sql, *parameters):
        [value] = self.row(sql, *parameters)
        return value

    def column(self, sql, *parameters):
        return [value for (value,) in self.rows(sql, *parameters)]

    def frame(self, sql):
        with evalhouse.connect(self.folder) as db:
            return db.sql(sql).df()


def exact_pass_at(n, c, k):
    return 1 - Fraction(comb(n - c, k), comb(n, k))


def exact_pass_all(n, c, k):
    return Fraction(comb(c, k), comb(n, k))


# Scores are fractions, and one that ends in a 5 just past the last digit could be rounded either way.
OFF_A_TIE = 1e-10 / 7


def content(warehouse, columns=None, audit=False):
    """Every row of every mart, in order, with floats rounded to what summing in another order can't change.

    `columns` chooses the marts, and gives each one's select list. `audit` adds the audit tables that hold no history.
    """
    query = "select table_name from information_schema.tables where table_schema in ('marts', ?)"
    tables = set(warehouse.column(query, "audit" if audit else "marts")) - {"builds", "files"}
    return {
        table: [
            tuple(round(cell + OFF_A_TIE, 9) if isinstance(cell, float) else cell for cell in row)
            for row in warehouse.rows(f"select {chosen} from {table} order by all")
        ]
        for table, chosen in (columns or dict.fromkeys(tables, "*")).items()
    }


# `make test` puts DuckDB 1.4 here.
OLDEST_DUCKDB = Path(sys.prefix, "oldest-duckdb")
_OLDEST_CLIENT = """
import json, sys
sys.path.insert(0, sys.argv[1])
import duckdb
assert duckdb.__version__.startswith("1.4.")
db = duckdb.connect(sys.argv[2], read_only=True, config={"autoload_known_extensions": False})
json.dump([db.execute(query).fetchall() for query in json.load(sys.stdin)], sys.stdout, default=str)
"""


def on_oldest_duckdb(warehouse, queries):
    """Each query's rows from DuckDB 1.4, on a renamed copy, in a Python that has no other package."""
    require(OLDEST_DUCKDB.is_dir(), "DuckDB 1.4 is not installed: run the tests with `make test`")
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(warehouse.folder / "current" / "evalhouse.duckdb", Path(folder, "renamed.duckdb"))
        command = [sys.executable, "-I", "-S", "-c", _OLDEST_CLIENT, OLDEST_DUCKDB, copy]
        ran = subprocess.run(command, input=json.dumps(queries), capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def copy_warehouse(folder, copy, links):
    """As `cp -a` (links `kept`), `rsync -r` (`dropped`), `cp -rL` (`followed`) or a ZIP file (`emptied`) would."""
    shutil.copytree(folder, copy, symlinks=links != "followed")
    if links in ("dropped", "emptied") and (copy / "current").is_symlink():
        (copy / "current").unlink()
        if links == "emptied":
            (copy / "current").mkdir()
    return copy


def files_with(text, *folders):
    """The files below these folders whose bytes hold the text."""
    paths = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    return [path for path in paths if text.encode() in path.read_bytes()]


def as_plain_user(*arguments):
    """Runs the command without root's right to ignore permissions."""
    command = [sys.executable, "-m", "evalhouse", *map(str, arguments)]
    if os.geteuid() == 0:
        require(shutil.which("setpriv"), "root can't give up its rights without setpriv")
        command = ["setpriv", "--bounding-set=-all", "--inh-caps=-all", *command]
    return subprocess.run(command, capture_output=True, text=True, check=False)
