"""The dbt project that a build runs: ours, with the user's models added and same-named seeds replaced."""

import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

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


@dataclass(frozen=True)
class Project:
    # Where each file of the copy comes from, by its path in the copy.
    files: dict[str, Path]
    # Changes with anything that could change what a model gives for the same raw rows.
    digest: str
    engine: str

    @classmethod
    def find(cls, user_folder: str | None, engine: str) -> "Project":
        files = {name: OUR_PROJECT / name for name in ("dbt_project.yml", "profiles.yml")}
        for folder in _FOLDERS.values():
            files |= {path.relative_to(OUR_PROJECT).as_posix(): path for path in _files(OUR_PROJECT / folder)}
        if user_folder is not None:
            files |= _user_files(Path(user_folder), files)
        code = [path for folder in ("udfs", "checks") for path in (_PACKAGE / "pipeline" / folder).glob("*.py")]
        versions = (__version__, duckdb.__version__, engine)
        return cls(files, digest_of_files([*files.values(), *code], *versions, *sorted(files)), engine)

    def is_users(self, name: str) -> bool:
        return name in self.files and any(name.startswith(f"{f}/{USER_FOLDER}/") for f in _FOLDERS.values())

    def users_files_in(self, message: str) -> set[str]:
        """The user's files that a message of dbt's names. It may leave out the top folder."""
        return {name for name in self.files if self.is_users(name) and name[name.index(USER_FOLDER) :] in message}

    def without(self, names: Collection[str]) -> "Project":
        return replace(self, files={name: path for name, path in self.files.items() if name not in names})

    def copy_to(self, folder: Path) -> None:
        for name in _FOLDERS.values():
            shutil.rmtree(folder / name, ignore_errors=True)
        for name, origin in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin, folder / name)


def _files(folder: Path) -> list[Path]:
    return [
        path
        for path in folder.rglob("*")
        if path.suffix in _SUFFIXES and not any(part.startswith(".") for part in path.relative_to(folder).parts)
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
