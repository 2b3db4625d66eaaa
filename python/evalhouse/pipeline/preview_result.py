"""What a dry run found, and that in words: by run, then what is left out."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from evalhouse.present.display import Section, Shown
from evalhouse.present.ordering import in_natural_order
from evalhouse.present.summary import count
from evalhouse.store.layout import INBOX

_WORDS = {"loaded": "to read", "rejected": "rejected", "skipped": "skipped"}
_SHOWN_VALUES = 4
_SHOWN_COLUMNS = 20


@dataclass(frozen=True)
class FilePreview:
    path: str
    format: str | None
    status: str
    detail: str | None
    # For each field of the identity that is known: its distinct values, and where they came from.
    identity: dict[str, tuple[list[str], str]] = field(default_factory=dict)
    # The fields that are known of each of its evaluations, checkpoints or curves.
    results: list[dict[str, Any]] = field(default_factory=list)
    # The headers of the columns of which nothing is kept.
    left_out: list[str] = field(default_factory=list)


class Preview(Shown, list[FilePreview]):
    def blocks(self) -> Iterator[Section]:
        return _sections(self)


def _sections(files: list[FilePreview]) -> Iterator[Section]:
    by_status: dict[str, list[FilePreview]] = defaultdict(list)
    for file in files:
        by_status[file.status].append(file)
    folders = {file.path.rpartition("/")[0] or "/" for file in files}
    # The inbox's path is not absolute, so it shares nothing with any other.
    folder = os.path.commonpath(list(folders - {INBOX} or folders or ["/"])).rstrip("/") + "/"
    tallies = (f"{len(by_status[status]):,} {word}" for status, word in _WORDS.items())
    yield Section("", [f"{count(len(files), 'file')} in {folder}: {', '.join(tallies)}."])

    def paths(some: Iterable[FilePreview]) -> str:
        return _some(file.path.removeprefix(folder) for file in some)

    yield Section("Runs", list(_runs(by_status["loaded"])))
    yield Section("Formats", list(_formats(by_status["loaded"])))
    columns: dict[str, list[FilePreview]] = defaultdict(list)
    for file in by_status["loaded"]:
        if file.left_out:
            columns[_some(file.left_out, _SHOWN_COLUMNS)].append(file)
    yield Section("Columns left out", [f"{names} (in {paths(some)})" for names, some in columns.items()])
    for status in ("rejected", "skipped"):
        reasons: dict[str | None, list[FilePreview]] = defaultdict(list)
        for file in by_status[status]:
            reasons[file.detail].append(file)
        yield Section(f"Files {status}", [f"{paths(some)}: {reason}" for reason, some in reasons.items()])


def _some(values: Iterable[object], most: int = _SHOWN_VALUES) -> str:
    texts = in_natural_order(map(str, values))
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def _runs(files: list[FilePreview]) -> Iterator[str]:
    runs: dict[str, dict[str, set[Any]]] = defaultdict(lambda: defaultdict(set))
    for file in files:
        for result in file.results:
            fields = runs[result.get("run") or "/".join(str(result.get(name, "?")) for name in ("arm", "size"))]
            for name, value in (result | {"file": file.path}).items():
                fields[name].add(value)
    for run in in_natural_order(runs):
        fields = runs[run]
        hidden = {"run", "arm", "size", "file", *(["config"] if fields["config"] == {run} else [])}
        facts = (f"{name} {_some(values)}" for name, values in fields.items() if values and name not in hidden)
        yield f"{run} ({count(len(fields['file']), 'file')}): {'; '.join(facts)}"


def _formats(files: list[FilePreview]) -> Iterator[str]:
    """The files' formats, each with where its results' names come from."""
    kinds: dict[tuple[str | None, str], int] = defaultdict(int)
    for file in files:
        origins: dict[str, list[str]] = defaultdict(list)
        for name, (_, origin) in file.identity.items():
            origins[origin].append(name)
        kinds[file.format, "; ".join(f"{', '.join(names)} from {origin}" for origin, names in origins.items())] += 1
    for (format_name, sources), n_files in sorted(kinds.items()):
        yield ": ".join(filter(None, [f"{format_name} ({count(n_files, 'file')})", sources]))
