"""Writes the demo's files, and the folders that they lie in."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_jsonl(path: Path, rows: Iterable[object]) -> None:
    write_text(path, "".join(json.dumps(row) + "\n" for row in rows))


def write_csv(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    """`header` has commas between its names, even for a .tsv file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as stream:
        csv.writer(stream, delimiter="\t" if path.suffix == ".tsv" else ",").writerows([header.split(","), *rows])
