"""A file past a stated limit, or with damaged text, is set aside alone, under a cap on memory."""

import gzip
import json
import resource
import sys
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from evalhouse.demo.layouts import nltower
from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import limits
from support import Warehouse, cli, write, write_counts, write_jsonl

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

CAP_BYTES = 2 * 2**30
MEGABYTE = gzip.compress(b"x" * 2**20)


def write_past_limits(folder):
    # Members of a gzip file follow each other, so a large one takes no time to make.
    long_text = MEGABYTE * (limits.MAX_LINE_BYTES // 2**20 + 1)
    write(
        folder / "line.jsonl.gz",
        gzip.compress(b'{"qid": 1, "correct": 1}\n{"qid": "') + long_text + gzip.compress(b'"}\n'),
    )
    write(folder / "line.csv.gz", gzip.compress(b"qid,correct\n") + long_text * 2 + gzip.compress(b",1\n"))
    write(folder / "unpacked.json.gz", gzip.compress(b'[\n"') + MEGABYTE * 3 * 2**10)
    write(folder / "nested.json", '[{"qid": 1, "correct": ' + "[" * 1_000_000 + "]" * 1_000_000 + "}]")
    write(folder / "nested.jsonl", '{"qid": 1, "correct": ' + "[" * 100_000 + "]" * 100_000 + "}\n")
    write_counts(folder / "n.csv", [(limits.MAX_SAMPLES_PER_QUESTION + 1, 1)])
    write(folder / "columns.jsonl", json.dumps({f"c{i}": 1 for i in range(limits.MAX_COLUMNS + 1)}))
    with xlsxwriter.Workbook(folder / "stray.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["question", "correct"])
        sheet.write("XFD1000000", "a stray note")
    with zipfile.ZipFile(folder / "member.eval", "w") as archive:
        archive.writestr("header.json", "{}")
        archive.getinfo("header.json").file_size = limits.MAX_DOCUMENT_BYTES + 1
    return {path.name for path in folder.iterdir()}


def write_damaged_text(folder, scratch):
    nltower.write(scratch, full=False)
    table = pq.read_table(next(scratch.rglob("*.parquet"))).slice(0, 1)
    qid = table["per_q"][0][0]["qid"].as_py()
    for name, content in (("nltower.parquet", table), ("plain.parquet", pa.table({"qid": [qid], "correct": [1]}))):
        pq.write_table(content, folder / name, compression="none", write_statistics=False)
        write(folder / name, (folder / name).read_bytes().replace(qid.encode(), b"\xff" * len(qid)))
    write(folder / "surrogate.jsonl", '{"qid": "\\ud800", "correct": 1}\n')
    write(folder / "surrogate-verdict.jsonl", '{"qid": 1, "correct\\ud800": 1, "passed": "\\ud800"}\n')
    return {"nltower.parquet", "plain.parquet", "surrogate.jsonl", "surrogate-verdict.jsonl"}


def test_each_is_refused_and_the_rest_is_published(tmp_path):
    folder = tmp_path / "results"
    past_limits = write_past_limits(folder)
    damaged = write_damaged_text(folder, tmp_path / "scratch")
    write_counts(folder / "good.csv", [(limits.MAX_SAMPLES_PER_QUESTION, 250_000), (4, 3)])

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))

    done = cli("build", folder, "-w", tmp_path / "w", preexec_fn=cap)
    assert done.returncode == 3, done.stderr
    warehouse = Warehouse(tmp_path / "w")
    rejected = dict(warehouse.rows("select parse_filename(source_file), rule from audit.rejections"))
    assert rejected == dict.fromkeys(past_limits, "within_limits") | dict.fromkeys(damaged, "readable_file")
    assert warehouse.value("select count(*) from audit.rejections where expected like '%fits in memory%'") == 0
    assert warehouse.rows("select benchmark, value from scores where metric = 'mean'") == [("good", 0.5)]


def test_too_many_rows(land, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    rows = [{"qid": i, "correct": 1} for i in range(3)]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "t.parquet")
    for path in (tmp_path / "t.parquet", write_jsonl(tmp_path / "t.jsonl", rows)):
        with pytest.raises(BadFileError, match="at most 2 "):
            land(path)
