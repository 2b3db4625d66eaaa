"""The real Hub client, against a stand-in on loopback that speaks the routes it uses."""

import hashlib
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from support import Warehouse, cli, copy_warehouse

SOURCE = "hf://datasets/lab/evals"
TOKEN = "hf_not_a_real_token"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        path, commits = unquote(self.path.partition("?")[0]), self.server.commits
        if found := re.fullmatch(r"/api/datasets/lab/evals(?:/revision/(\w+))?", path):
            sha = found[1] or list(commits)[-1]
            # The real list is cut short too, for a large data set.
            siblings = [{"rfilename": name} for name in commits[sha]][:1]
            self.reply(json.dumps({"id": "lab/evals", "sha": sha, "siblings": siblings}).encode())
        elif found := re.fullmatch(r"/api/datasets/lab/evals/tree/(\w+)/?(.*)", path):
            self.reply_with_a_page(commits[found[1]], found[2], int(self.path.partition("cursor=")[2] or 0))
        elif found := re.fullmatch(r"/datasets/lab/evals/resolve/(\w+)/(.+)", path):
            body = commits[found[1]][found[2]]
            if found[2] in self.server.refusals:
                return self.reply(b"", code=self.server.refusals[found[2]])
            if self.command == "GET":
                self.server.downloads.append(found[2])
            self.reply(body.encode(), {"X-Repo-Commit": found[1], "ETag": f'"{oid(body)}"'})
        else:
            self.reply(b"", {"X-Error-Code": "RepoNotFound"}, 404)

    do_HEAD = do_GET

    def reply_with_a_page(self, files, folder, cursor):
        """Of one file, with a link to the next."""
        names = [name for name in files if not folder or name.startswith(f"{folder}/")]
        if not names:
            return self.reply(b"", {"X-Error-Code": "EntryNotFound"}, 404)
        entry = {"type": "file", "path": names[cursor], "size": 1, "oid": oid(files[names[cursor]])}
        address = f"http://{self.headers['Host']}{self.path.partition('?')[0]}?cursor={cursor + 1}"
        self.reply(json.dumps([entry]).encode(), {"Link": f'<{address}>; rel="next"'} if names[cursor + 1 :] else {})

    def reply(self, body, headers=None, code=200):
        self.send_response(code)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def oid(text):
    return hashlib.sha1(text.encode()).hexdigest()


def counts(correct):
    return f"question,n,correct\nq,4,{correct}\n"


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.commits, server.downloads, server.refusals = {}, [], {}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        environment = {k: v for k, v in os.environ.items() if not k.upper().startswith("HF_")}
        environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_TOKEN": TOKEN}
        environment |= {"HF_HOME": str(tmp_path / "hf"), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        server.build = lambda *sources, to="warehouse": cli("build", *sources, "-w", tmp_path / to, env=environment)
        yield server
        server.shutdown()


def test_a_data_set_is_followed_and_outlives_the_hub(hub, tmp_path):
    warehouse, first, second = Warehouse(tmp_path / "warehouse"), "a" * 40, "b" * 40
    hub.commits[first] = {"x/b.csv": counts(1), "y/b.csv": counts(2), "model.bin": "weights"}
    assert hub.build(SOURCE).returncode == 0
    assert sorted(hub.downloads) == ["x/b.csv", "y/b.csv"]
    assert hub.build().stdout.startswith("Nothing new")

    hub.commits[second] = {**hub.commits[first], "y/b.csv": counts(3)}
    assert hub.build().returncode == 0
    assert hub.downloads[2:] == ["y/b.csv"]
    scores = "select run, value, revision from pass_at(1) join evaluations using (evaluation_id, run) "
    scores += "join files on source_file = path order by run"
    assert warehouse.rows(scores) == [("x", 0.25, first), ("y", 0.75, second)]

    ran = hub.build("hf://datasets/lab/typo")
    assert (ran.returncode, "lab/typo could not be fetched" in ran.stderr) == (1, True)

    hub.shutdown(), hub.server_close()
    ran = hub.build()
    assert (ran.returncode, "What was read from it before is kept" in ran.stderr) == (1, True)
    assert len(warehouse.rows(scores)) == 2
    files = [path for path in warehouse.folder.rglob("*") if path.is_file()]
    assert not any(TOKEN.encode() in path.read_bytes() for path in files)


def test_a_revision_can_be_pinned(hub, tmp_path):
    hub.commits |= {"a" * 40: {"x/b.csv": counts(1)}, "b" * 40: {"x/b.csv": counts(4)}}
    assert hub.build(f"{SOURCE}@{'a' * 40}").returncode == 0
    assert Warehouse(tmp_path / "warehouse").value("select value from pass_at(1)") == 0.25


def test_a_refused_request_leaves_no_stale_score_for_good(hub, tmp_path):
    warehouse, scores = Warehouse(tmp_path / "warehouse"), "select value from pass_at(1) order by run"
    hub.commits["a" * 40] = {"x/b.csv": counts(1), "y/b.csv": counts(1)}
    hub.build(SOURCE)
    hub.commits["b" * 40] = {"x/b.csv": counts(2), "y/b.csv": counts(3)}
    for code in (429, 403):
        hub.refusals["y/b.csv"] = code
        ran = hub.build()
        assert (ran.returncode, str(code) in ran.stderr, warehouse.column(scores)) == (1, True, [0.25, 0.25])
    hub.refusals.clear()
    assert (hub.build().returncode, warehouse.column(scores)) == (0, [0.5, 0.75])
    assert sorted(hub.downloads[2:]) == ["x/b.csv", "y/b.csv"]

    # In a copy, the mirror has other paths. A file that has changed too is still the same file.
    copy = Warehouse(copy_warehouse(warehouse.folder, tmp_path / "copy", "kept"))
    hub.commits["c" * 40] = {"x/b.csv": counts(4), "y/b.csv": counts(3)}
    assert (hub.build(to="copy").returncode, copy.column(scores)) == (0, [1, 0.75])
    assert copy.column("select status from files") == ["loaded", "loaded"]


def test_a_part_of_a_data_set_must_match_something(hub, tmp_path):
    hub.commits["a" * 40] = {"x/b.csv": counts(1), "x/c.csv": counts(2), "y/b.csv": counts(3), "notes/a.md": "text"}
    for part in ("X", "notes", "x/d.csv"):
        ran = hub.build(f"{SOURCE}/{part}")
        assert (ran.returncode, f"{part} matches no file" in ran.stderr) == (1, True)
    assert hub.build(f"{SOURCE}/x/c.csv", f"{SOURCE}/y").returncode == 0
    assert sorted(hub.downloads) == ["x/c.csv", "y/b.csv"]
