"""Quoting, for the places where SQL takes no parameter."""

from pathlib import Path


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def parquet(path: Path) -> str:
    """A file or a folder as a table of Spark SQL."""
    return f"parquet.`file:{path}`"
