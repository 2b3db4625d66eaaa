"""What the readers of in-context learning land, and what they refuse."""

import gzip

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pytest

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.ingest.readers.icl import probabilities
from evalhouse.pipeline.preview import preview
from icl_support import (
    HEADLINE,
    cell,
    probability_rows,
    random_probabilities,
    write_npz,
    write_parquet,
    write_results,
)
from support import write, write_jsonl

RESULTS = {"sweep": {"max|8|2": cell(0.5, 0.25)}}
PROBS, ANSWERS = random_probabilities(np.random.default_rng(0), (2, 4, 2, 3))
CHECKPOINT = "select arm, size, tokens, round from raw.icl_checkpoints"
FIGURE = (
    "select arm, size, tokens, suite, seed, value from raw.icl_figures join raw.icl_checkpoints using (checkpoint_id)"
)


@pytest.mark.parametrize(
    ("path", "meta", "options", "expected"),
    [
        ("a.json", {"arm": "dclm", "size": "6M", "tokens": 17723031552}, {}, ("dclm", "6M", 17723031552, None)),
        ("icl/sp/24M/2816.json", {}, {}, ("sp", "24M", None, 2816)),
        ("icl/dclm/1M/1616.9M.json", {}, {}, ("dclm", "1M", 1616900000, None)),
        ("sp_24M_r2816_short.json", {}, {}, ("sp", "24M", None, 2816)),
        ("a.json", {"checkpoints": ["ckpts/sp/24M\\seed-4\\learner_256.pth"]}, {}, ("sp", "24M", None, 256)),
        ("a.json", {}, {"set": {"arm": "x", "size": "big", "tokens": "1.5B"}}, ("x", "big", 1500000000, None)),
        ("sp/24M/2816.json", {"size": "24M"}, {"set": {"arm": "x", "size": "1M"}}, ("x", "24M", None, 2816)),
        ("big-x/r7.json", {}, {"pattern": "{size}-{arm}/r{round}.json"}, ("x", "big", None, 7)),
    ],
)
def test_a_checkpoint_comes_from_meta_then_the_options_then_the_path(land, tmp_path, path, meta, options, expected):
    name, db = land(write_results(tmp_path / path, RESULTS, **meta), tmp_path, **options)
    assert (name, db.sql(CHECKPOINT).fetchall()) == ("icl-results", [expected])


def test_a_dry_run_says_where_each_part_came_from(tmp_path):
    path = write_results(tmp_path / "sp/24M/2816.json", RESULTS, size="24M")
    [file] = preview([path], tmp_path / "warehouse", set={"arm": "x"})
    assert file.identity == {
        "arm": (["x"], "--set or --pattern"),
        "size": (["24M"], "the file"),
        "round": (["2816"], "the path"),
    }


def test_a_packed_result_file_lands_each_seed_and_the_ensemble(land, tmp_path):
    packed = gzip.compress(write_results(tmp_path / "a.json", RESULTS).read_bytes())
    _, db = land(write(tmp_path / "a.json.gz", packed))
    assert db.sql("select seed, acc from raw.icl_scores").fetchall() == [("seed-0", 0.5), ("seed-1", 0.25), (None, 0.5)]


@pytest.mark.parametrize("value", ["0.5", True, [0.5]])
def test_a_wrong_type_names_its_cell(land, tmp_path, value):
    with pytest.raises(BadFileError, match=r"sweep/max\|8\|2.*acc"):
        land(write_results(tmp_path / "a.json", {"sweep": {"max|8|2": cell(value)}}))


def test_a_cut_off_result_file_is_refused(land, tmp_path):
    whole = write_results(tmp_path / "a.json", RESULTS).read_text()
    with pytest.raises(BadFileError, match="valid JSON"):
        land(write(tmp_path / "a.json", whole[:-40]))


def test_trial_runs_and_tables_of_means_are_skipped(land, tmp_path):
    with pytest.raises(NotAResultError, match="trial run"):
        land(write_results(tmp_path / "icl_smoke/sp/1M/0.json", RESULTS), tmp_path)
    with pytest.raises(NotAResultError, match="means over seeds"):
        land(write(tmp_path / "means.csv", "arm,size,tokens,suite,mean,n_seeds\nsp,1M,1.617,raw,0.5,4\n"))


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADLINE}\nsp,1M,1.617,text,seed-0,0.25\n",
        f"{HEADLINE}\nsp,1M,1617000000,printable,seed-0,25%\n",
        f"{HEADLINE}\nsp,1M,1617M,TEXT,seed-0/learner_256.pth,0.25\n",
        "\ufeffResults\r\n\r\nArm;Size;Tokens;Suite;Seed;Value\r\n;;;;;\r\nsp;1M;1.617;text;seed-0;0,25\r\n",
    ],
)
def test_a_headline_table_as_people_save_it(land, tmp_path, text):
    name, db = land(write(tmp_path / "any.csv", text))
    assert (name, db.sql(FIGURE).fetchall()) == ("icl-headline", [("sp", "1M", 1617000000, "text", "seed-0", 0.25)])


def test_a_headline_table_in_parquet(land, tmp_path):
    table = pyarrow.csv.read_csv(write(tmp_path / "a.csv", f"{HEADLINE}\nsp,1M,1.617,raw,0,0.25\n"))
    pq.write_table(table, tmp_path / "a.parquet")
    assert land(tmp_path / "a.parquet")[1].sql(FIGURE).fetchall() == [("sp", "1M", 1617000000, "raw", "0", 0.25)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("sp,1M,many,raw,seed-0,0.5", "row 2.*'tokens'.*many"),
        ("sp,1M,-1,raw,seed-0,0.5", "row 2.*a count of tokens"),
        ("sp,1M,1.617,,seed-0,0.5", "row 2.*'suite'.*blank"),
        ("sp,1M,1.617,raw,seed-0,good", "row 2.*'value'.*good"),
    ],
)
def test_a_bad_row_of_a_table_is_named(land, tmp_path, row, message):
    with pytest.raises(BadFileError, match=message):
        land(write(tmp_path / "a.csv", f"{HEADLINE}\n{row}\n"))


def test_a_log_outside_its_folders_needs_the_options(land, tmp_path):
    path = write_jsonl(
        tmp_path / "log.jsonl", [{"step": 1, "tokens": 8, "bpb": 4}, {"step": 1, "tokens": 8, "val_bpb": 3}]
    )
    with pytest.raises(BadFileError, match="<arm>/<size>/seed-"):
        land(path)
    _, db = land(path, set={"arm": "a", "size": "1M", "seed": "0"})
    assert db.sql("select arm, size, seed, tokens, val_bpb from raw.icl_losses").fetchall() == [("a", "1M", "0", 8, 3)]


def test_probabilities_land_whole_across_batches(land, tmp_path, monkeypatch):
    monkeypatch.setattr(probabilities, "_VALUES_PER_BATCH", 10)
    _, db = land(write_parquet(tmp_path / "a.parquet", probability_rows("a", "c", PROBS, ANSWERS)))
    query = (
        "select wide from raw.ensemble_probs join raw.ensemble_blocks using (block_id) order by seed, trial, position"
    )
    assert [vector for (vector,) in db.sql(query).fetchall()] == PROBS.reshape(-1, 3).tolist()


@pytest.mark.parametrize("kind", [pa.list_(pa.float16()), pa.large_list(pa.float32()), pa.list_(pa.float32(), 3)])
def test_any_list_of_floats_lands_exactly(land, tmp_path, kind):
    halves = PROBS.astype(np.float16)
    table = pa.Table.from_pylist(probability_rows("a", "c", halves, ANSWERS))
    pq.write_table(
        table.drop_columns("probs").append_column("probs", table["probs"].cast(kind)), tmp_path / "a.parquet"
    )
    rows = land(tmp_path / "a.parquet")[1].sql("select narrow from raw.ensemble_probs").fetchall()
    assert [vector for (vector,) in rows] == halves.reshape(-1, 3).tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"probs": None}, "row 3.*'probs'.*blank"),
        ({"probs": [0.5, None, 0.5]}, "row 3.*'probs'.*blank"),
        ({"target": None}, "row 3.*'target'.*blank"),
        ({"target": 0.5}, "row 3.*whole number.*'target'"),
    ],
)
def test_a_bad_row_of_probabilities_is_named(land, tmp_path, change, message):
    rows = probability_rows("a", "c", PROBS, ANSWERS)
    rows[2] |= change
    with pytest.raises(BadFileError, match=message):
        land(write_parquet(tmp_path / "a.parquet", rows))


def test_probabilities_must_be_lists(land, tmp_path):
    with pytest.raises(BadFileError, match="lists such as"):
        land(write(tmp_path / "a.csv", "section,cell,seed,trial,target,probs\ns,c,0,0,1,0.5\n"))


@pytest.mark.parametrize("arrays", [{"s__c": PROBS[0]}, {"c": PROBS}, {"s__c": PROBS.astype(int)}])
def test_an_archive_of_another_shape_is_refused(land, tmp_path, arrays):
    with pytest.raises(BadFileError, match=r"\[seeds, trials, positions, vocabulary\]"):
        land(write_npz(tmp_path / "a.probs.npz", **arrays))


def test_an_archive_is_never_unpickled(land, tmp_path):
    with pytest.raises(BadFileError, match="allow_pickle"):
        land(write_npz(tmp_path / "a.probs.npz", s__c=np.array([{}])))


def test_an_array_past_the_limit_is_refused(land, tmp_path, monkeypatch):
    monkeypatch.setattr(probabilities, "MAX_ARRAY_BYTES", 100)
    with pytest.raises(BadFileError, match="at most 100 bytes in one array"):
        land(write_npz(tmp_path / "a.probs.npz", s__c=PROBS))
