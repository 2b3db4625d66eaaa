"""The cron and systemd recipes of docs/scheduling.md, with this machine's paths put in."""

import getpass
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import REPOSITORY, Warehouse, write, write_counts

PAGE = (REPOSITORY / "docs" / "scheduling.md").read_text(encoding="utf-8")


def localised(text, root):
    return text.replace("/opt/evalhouse/bin", str(Path(sys.executable).parent)).replace("/srv", str(root))


def test_the_cron_line_works_in_crons_bare_environment(tmp_path):
    write_counts(tmp_path / "results" / "one" / "b.csv", [(4, 1)])
    warehouse = Warehouse(tmp_path / "evals").build(tmp_path / "results")
    write_counts(tmp_path / "results" / "two" / "b.csv", [(4, 2)])
    subprocess.run(["touch", "-t", "202001010000", tmp_path / "results" / "two" / "b.csv"], check=True)
    write_counts(tmp_path / "results" / "fresh" / "b.csv", [(4, 3)])
    [line] = re.findall(r"^\*/10 \* \* \* \* (.*)", PAGE, re.MULTILINE)
    bare = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path), "PYTHONPATH": str(REPOSITORY / "python")}
    subprocess.run(["/bin/sh", "-c", localised(line, tmp_path)], env=bare, cwd="/", check=True)
    assert warehouse.column("select run from runs order by run") == ["one", "two"]
    assert "still changing" in (tmp_path / "evals.log").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    units = re.findall(r"```ini\n# /etc/systemd/system/(\S+)\n(.*?)```", PAGE, re.DOTALL)
    assert len(units) == 3
    paths = [
        write(tmp_path / name, localised(text, tmp_path).replace("User=evals", f"User={getpass.getuser()}"))
        for name, text in units
    ]
    ran = subprocess.run(["systemd-analyze", "verify", *paths], capture_output=True, text=True, check=False)
    assert (ran.returncode, "evalhouse" in ran.stderr) == (0, False), ran.stderr
