"""Prints or saves the rows of a query. DuckDB does the formatting, as Python is slow at many rows."""

import shutil
import sys
import tempfile
from pathlib import Path

from duckdb import DuckDBPyRelation

from evalhouse.errors import UsageError
from evalhouse.present.markup import as_latex, markdown_text
from evalhouse.present.text_table import TextTable
from evalhouse.sqltext import identifier, literal

FORMATS = ("table", "csv", "json", "markdown", "latex")
TABLE_ROWS = 200

_COPY_OPTIONS = {
    "csv": "format csv",
    "tsv": "format csv, delimiter '\t'",
    "json": "format json, array true",
    "jsonl": "format json",
    "parquet": "format parquet",
}
# A spreadsheet would run text that begins so as a formula. A negative number is left alone.
_FORMULA = r"^([=+@\t\r]|-.*[^0-9.eE+-])"


def print_rows(rows: DuckDBPyRelation, style: str, max_rows: int = TABLE_ROWS) -> None:
    if style == "table":
        # Never narrower than its columns, which DuckDB would hide.
        rows.show(max_rows=max_rows, max_width=100_000, max_col_width=10_000)
    elif style in ("markdown", "latex"):
        sys.stdout.write(_markdown(rows) if style == "markdown" else _latex(rows))
    else:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"rows.{style}")
            save_rows(rows, path)
            with path.open(encoding="utf-8", newline="") as saved:
                if sys.stdout.isatty():
                    shutil.copyfileobj(saved, sys.stdout)
                else:
                    # Another program gets the data exactly.
                    shutil.copyfileobj(saved.buffer, sys.stdout.buffer)  # type: ignore[type-var]


def save_rows(rows: DuckDBPyRelation, path: Path) -> None:
    """Write a file of the kind that its suffix names."""
    kind = path.suffix.lower().removeprefix(".")
    if kind in ("md", "tex"):
        path.write_text(_markdown(rows) if kind == "md" else _latex(rows), encoding="utf-8")
        return
    if kind not in _COPY_OPTIONS:
        raise UsageError(f"{path}: the name must end in .{', .'.join(_COPY_OPTIONS)}, .md or .tex")
    columns = []
    for number, (name, type_) in enumerate(zip(rows.columns, map(str, rows.types), strict=True), 1):
        value = f"#{number}"
        if kind in ("csv", "tsv"):
            name = f"'{name}" if name.startswith(("=", "+", "@", "-")) else name
            if type_ == "VARCHAR":
                value = f"if(regexp_matches({value}, {literal(_FORMULA)}, 's'), '''' || {value}, {value})"
        elif kind != "parquet" and type_ in ("DOUBLE", "FLOAT"):
            value = f"if(isfinite({value}), {value}, null)"
        columns.append(f"{value} as {identifier(name)}")
    target = literal(str(path.absolute()))
    rows.query("shown", f"copy (select {', '.join(columns)} from shown) to {target} ({_COPY_OPTIONS[kind]})")


def _texts(rows: DuckDBPyRelation) -> list[tuple[str, ...]]:
    return rows.select(", ".join(f"coalesce(#{i + 1}::varchar, '')" for i in range(len(rows.columns)))).fetchall()


def _latex(rows: DuckDBPyRelation) -> str:
    return as_latex([TextTable("", [rows.columns, *_texts(rows)])])


def _markdown(rows: DuckDBPyRelation) -> str:
    lines = [
        map(markdown_text, rows.columns),
        ["---"] * len(rows.columns),
        *(map(markdown_text, row) for row in _texts(rows)),
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
