"""A file is replaced whole or not at all."""

import os
import subprocess
import sys

import pytest

from evalhouse.files import replacing
from evalhouse.present.saving import save
from support import write

KILLED_WRITER = """
import os, pathlib, sys
from evalhouse.files import replacing
with replacing(pathlib.Path(sys.argv[1])) as partial:
    partial.write_text("half")
    os._exit(9)
"""


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = write(tmp_path / "a.csv", "old")
    with pytest.raises(RuntimeError), replacing(path) as partial:
        partial.write_text("half")
        raise RuntimeError
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_page_is_saved_through_a_link_and_keeps_its_mode(tmp_path):
    path, link = write(tmp_path / "served" / "a.html", "old"), tmp_path / "link.html"
    path.chmod(0o640)
    link.symlink_to(path)
    save(link, b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_what_a_killed_writer_left_is_cleared_and_a_live_writer_is_left_alone(tmp_path):
    path = tmp_path / "a-[1].csv"
    live = write(tmp_path / f".partial-{os.getppid()}-{path.name}", "half")
    subprocess.run([sys.executable, "-c", KILLED_WRITER, path], check=False)
    assert len(list(tmp_path.iterdir())) == 2
    with replacing(path) as partial:
        partial.write_text("new")
    assert set(tmp_path.iterdir()) == {live, path}
