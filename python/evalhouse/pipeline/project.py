"""The dbt project that a build runs: ours, with the user's models added and same-named seeds replaced."""

import json
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import duckdb

from evalhouse import __version__
from evalhouse.errors import UsageError
from evalhouse.ingest.digests import digest_of_files

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the project inside the package. In a checkout it is the repository itself.
OUR_PROJECT = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]

USER_FOLDER = "user"
_FOLDERS = {"models": "models", "macros": "macros", "seeds": "seeds", "tests": "tests/dbt"}
_SUFFIXES = (".sql", ".yml", ".yaml", ".csv", ".md")
_CODE = ("pipeline/udfs/*.py", "pipeline/checks/*.py", "store/raw/*.sql")


@dataclass(frozen=True)
class Project:
    # Where each file of the copy comes from, by its path in the copy.
    files: dict[str, Path]
    # Changes with anything but the user's own models that could change what a model gives for the same raw rows.
    our_digest: str
    # The digest of each of the user's files.
    users: dict[str, str]

    @classmethod
    def find(cls, user_folder: str | None, engine: str) -> Project:
        files = {name: OUR_PROJECT / name for name in ("dbt_project.yml", "profiles.yml", "selectors.yml")}
        for folder in _FOLDERS.values():
            files |= {path.relative_to(OUR_PROJECT).as_posix(): path for path in _files(OUR_PROJECT / folder, ".py")}
        ours = sorted(files)
        if user_folder is not None:
            files |= _user_files(Path(user_folder), files)
        code = [path for pattern in _CODE for path in _PACKAGE.glob(pattern)]
        digest = digest_of_files([*map(files.__getitem__, ours), *code], __version__, duckdb.__version__, engine, *ours)
        return cls(files, digest, {name: digest_of_files([files[name]]) for name in sorted(files.keys() - set(ours))})

    @property
    def digest(self) -> str:
        return digest_of_files([], self.our_digest, json.dumps(self.users))

    @property
    def parse_name(self) -> str:
        """In the cache. dbt parses again those of the user's files that differ from the ones in it."""
        return f"{self.our_digest}.msgpack"

    def has_our_models_of(self, meta: dict[str, Any]) -> bool:
        """Whether the build with this `meta` differs at most in the user's own files."""
        return replace(self, users=meta.get("user_files", {})).digest == meta.get("project_digest")

    def users_files_in(self, message: str) -> set[str]:
        """The user's files that a message of dbt's names. It may leave out the top folder."""
        return {name for name in self.users if name[name.index(USER_FOLDER) :] in message}

    def without(self, names: Collection[str]) -> Project:
        files = {name: path for name, path in self.files.items() if name not in names}
        return replace(self, files=files, users={name: self.users[name] for name in self.users if name in files})

    def copy_to(self, folder: Path) -> None:
        """Only what differs is written."""
        held = {Path(below, file) for name in _FOLDERS for below, _, files in os.walk(folder / name) for file in files}
        wanted = {folder / name: origin for name, origin in self.files.items()}
        for path in held - wanted.keys():
            path.unlink()
        for path, origin in wanted.items():
            content = origin.read_bytes()
            if not path.exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def _files(folder: Path, *more_suffixes: str) -> list[Path]:
    return [
        path
        for path in folder.rglob("*")
        if path.suffix in _SUFFIXES + more_suffixes
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _user_files(root: Path, ours: dict[str, Path]) -> dict[str, Path]:
    if not any((root / name).is_dir() for name in _FOLDERS):
        raise UsageError(f"project: {root} holds none of the folders {', '.join(_FOLDERS)}.")
    our_seeds = {path.name: name for name, path in ours.items() if path.suffix == ".csv"}
    files = {}
    for name, folder in _FOLDERS.items():
        for path in _files(root / name):
            # dbt selects models by path, and gives spaces and other marks a meaning there.
            below = re.sub(r"[^\w./-]", "_", path.relative_to(root / name).as_posix())
            files[(name == "seeds" and our_seeds.get(path.name)) or f"{folder}/{USER_FOLDER}/{below}"] = path
    return files
