"""Plain tables: every shape, however it was saved, gives the clean file's rows or a message with the cause."""

import csv
import gzip
import io
import json
import random

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from evalhouse.errors import BadFileError, NotAResultError
from support import write, write_csv, write_jsonl

QUERIES = {
    "counts": "select run, question, n, correct from raw.question_counts join raw.parts using (part_id)",
    "samples": "select run, question, score from raw.samples join raw.parts using (part_id)",
    "figures": "select run, benchmark, metric, k, round(value, 9) from raw.figures join raw.parts using (part_id)",
    "question-labels": "select question, label, value from raw.question_labels",
    "run-labels": "select run, label, value from raw.run_labels",
}
QUERIES["lists"] = QUERIES["samples"]

# For each shape: its format, its table, and the rows that it must land.
SHAPES = {
    "counts": (
        "counts",
        [["model", "question", "n", "correct"], ["café", "007", 8, 3], ["café", "1.10", 8, 0]],
        [("café", "007", 8, 3), ("café", "1.10", 8, 0)],
    ),
    "samples": (
        "samples",
        [["model", "qid", "score"], ["café", "a", 1], ["café", "a", 0.5], ["café", "b; c", 0]],
        [("café", "a", 0.5), ("café", "a", 1), ("café", "b; c", 0)],
    ),
    "lists": (
        "lists",
        [["model", "idx", "correct"], ["café", 0, [True, False]], ["café", 1, [False]]],
        [("café", "0", 0), ("café", "0", 1), ("café", "1", 0)],
    ),
    "figures": (
        "figures",
        [["model", "task", "metric", "value"], ["café", "t", "pass@8", 0.654], ["café", "t", "accuracy", 0.25]],
        [("café", "t", "mean", None, 0.25), ("café", "t", "pass@k", 8, 0.654)],
    ),
    "wide": (
        "samples",
        [["question", "café", "GPT-4o (mini)"], ["a", "pass", "pass"], ["b", "fail", "pass"]],
        [("GPT-4o (mini)", "a", 1), ("GPT-4o (mini)", "b", 1), ("café", "a", 1), ("café", "b", 0)],
    ),
    "leaderboard": (
        "figures",
        [["benchmark", "café", "b"], ["t", "65.4%", "0.9%"]],
        [("b", "t", "score", None, 0.009), ("café", "t", "score", None, 0.654)],
    ),
    "question labels": (
        "question-labels",
        [["qid", "size"], ["é", 3], ["f", 4]],
        [("f", "size", "4"), ("é", "size", "3")],
    ),
    "run labels": (
        "run-labels",
        [["run", "recipe"], ["a", "café"], ["b", "rl"]],
        [("a", "recipe", "café"), ("b", "recipe", "rl")],
    ),
}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def as_workbook(**sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, [str(cell) if isinstance(cell, list) else cell for cell in row])
    return stream.getvalue()


def with_decimal_commas(rows):
    def is_decimal(cell):
        return isinstance(cell, float) or str(cell).endswith("%")

    return [[str(cell).replace(".", ",") if is_decimal(cell) else cell for cell in row] for row in rows]


def with_loose_header(rows):
    return [
        [f" {name.upper()} " if name.isascii() and len(name) > 1 and name.islower() else name for name in rows[0]],
        *rows[1:],
    ]


def with_title(rows):
    return [["Accuracy", *[""] * (len(rows[0]) - 1)], ["Saved by hand, in March"], [], *rows]


SAVES = {
    "clean": ("t.csv", as_csv),
    "semicolons and decimal commas": ("t.csv", lambda rows: as_csv(with_decimal_commas(rows), delimiter=";")),
    "tabs": ("t.tsv", lambda rows: as_csv(rows, delimiter="\t")),
    "byte-order mark": ("t.csv", lambda rows: as_csv(rows).encode("utf-8-sig")),
    "utf-16": ("t.csv", lambda rows: as_csv(rows, delimiter="\t").encode("utf-16")),
    "windows-1252": ("T.CSV", lambda rows: as_csv(rows).encode("cp1252")),
    "loose header": ("t.csv", lambda rows: as_csv(with_loose_header(rows))),
    "title": ("t.csv", lambda rows: as_csv(with_title(rows))),
    "empty rows": ("t.csv", lambda rows: as_csv([rows[0], [], rows[1], [""] * len(rows[0]), *rows[2:], [], [" "]])),
    "row numbers": ("t.csv", lambda rows: pd.DataFrame(as_records(rows)).to_csv()),
    "gzip": ("t.csv.gz", lambda rows: gzip.compress(as_csv(rows).encode())),
    "odd name": ("""it's "a" [b] {c}: d*.csv""", as_csv),
    "workbook": ("t.xlsx", lambda rows: as_workbook(notes=[["Read me"]], results=with_title(rows))),
    "jsonl": ("t.jsonl", lambda rows: "\n".join(map(json.dumps, as_records(rows))) + "\n\n"),
    "json": ("t.json", lambda rows: json.dumps(as_records(rows), indent=1)),
    "parquet": ("t.parquet", lambda rows: pd.DataFrame(as_records(rows)).to_parquet()),
}


@pytest.fixture
def read(land, tmp_path):
    def rows(content, name="t.csv", query=None, **options):
        format_name, db = land(write(tmp_path / "run" / name, content), **options)
        return db.sql(f"{query or QUERIES[format_name]} order by all").fetchall()

    return rows


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_however_it_was_saved(read, shape, save):
    format_name, rows, expected = SHAPES[shape]
    name, saved = SAVES[save]
    assert read(saved(rows), name, QUERIES[format_name]) == expected


@pytest.mark.parametrize("orient", ["dict", "list"])
def test_json_by_column(read, orient):
    _, rows, expected = SHAPES["counts"]
    assert read(json.dumps(pd.DataFrame(as_records(rows)).to_dict(orient)), "t.json") == expected


def test_an_object_names_the_run_of_its_rows(read):
    document = {"model": "m", "results": [{"id": 1.10, "passed": True}, {"id": 2, "passed": False}]}
    assert read(json.dumps(document).replace("1.1", "1.10"), "t.json") == [("m", "1.10", 1), ("m", "2", 0)]


@pytest.mark.parametrize("header", ["correct", "Result"])
def test_spellings_of_a_verdict(read, header):
    spellings = {
        "TRUE": 1,
        "yes": 1,
        "1.0": 1,
        "Pass": 1,
        "100%": 1,
        "WAHR": 1,
        "FAUX": 0,
        "False": 0,
        "NO": 0,
        "0.0": 0,
        "": None,
    }
    text = as_csv([["question", header], *enumerate(spellings, 10)])
    assert [score for *_, score in read(text)] == list(spellings.values())


def test_random_names_stay_as_written(read):
    rng = random.Random(5)
    for separator in ",;\t":
        names = {"q" + "".join(rng.choices("ab ,;\t\"'[]{}:|\n\\é", k=6)) + "z" for _ in range(40)}
        text = as_csv([["question", "n", "correct"], *([name, 4, 1] for name in names)], delimiter=separator)
        assert {question for _, question, *_ in read(text)} == names


def test_what_is_known_of_a_sample_is_kept_and_its_transcript_is_not(read):
    row = {"task_id": "HumanEval/0", "trial": 3, "passed": True, "pred": "x" * 500, "gen_tokens": 9, "response": "..."}
    query = "select benchmark, sample_index, length(answer), n_tokens, is_truncated from raw.samples, raw.parts"
    lines = (
        json.dumps(row | {"finish_reason": "length"}) + "\n" + json.dumps(row | {"trial": 4, "finish_reason": "stop"})
    )
    assert read(lines, "t.jsonl", query) == [("HumanEval", 3, 17, 9, True), ("HumanEval", 4, 17, 9, False)]


def test_other_columns_become_labels(read):
    text = "model,question,correct,size,level,cost\na,1,1,7B,x,.1\na,2,0,7B,y,.2\nb,1,1,1B,x,.3\nb,2,1,1B,y,.4\n"
    assert read(text, query="select label, value from raw.run_labels") == [("size", "1B"), ("size", "7B")]
    assert read(text, query=QUERIES["question-labels"]) == [("1", "level", "x"), ("2", "level", "y")]


def test_a_label_with_one_slip_is_landed_for_the_finding_to_name(read):
    rows = [
        [model, i, 1, "Easy" if (model, i) == ("a", 0) else "easy" * i or "easy"] for model in "ab" for i in range(3)
    ]
    landed = read(as_csv([["model", "question", "correct", "level"], *rows]), query=QUERIES["question-labels"])
    assert [value for question, _, value in landed if question == "0"] == ["Easy", "easy"]


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ("a.is_correct,b.is_correct", [("a", None, None, 1), ("b", None, None, 0)]),
        ("correct_a,correct_b", [("a", None, None, 1), ("b", None, None, 0)]),
        ("attempt 1,attempt 2", [("run", None, None, 0), ("run", None, None, 1)]),
        ("step_10,checkpoint-20", [("run", None, 10, 1), ("run", None, 20, 0)]),
        ("seed1,seed2", [("run", "1", None, 1), ("run", "2", None, 0)]),
    ],
)
def test_what_wide_columns_stand_for(read, headers, expected):
    query = "select run, seed, step, score from raw.samples join raw.parts using (part_id)"
    assert read(f"question,level,is_hard,{headers}\nq,1,0,1,0\n", query=query) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("question,is_ok\nq,1\n", {"column": {"correct": "is_ok"}}, [("run", "q", 1)]),
        ("question,sample,n,correct\nq,0,8,1\n", {}, [("run", "q", 1)]),
        ("question,score\nq,7\n", {"set": {"max_score": "10"}}, [("run", "q", 0.7)]),
        ("question,n_correct\nq,3\n", {"set": {"n_samples": "8"}}, [("run", "q", 8, 3)]),
        ("question,n,a,b\nq,8,3,5\n", {"set": {"shape": "wide"}}, [("a", "q", 8, 3), ("b", "q", 8, 5)]),
        ("question,solved_by_hand\nq,1\n", {"set": {"shape": "labels"}}, [("q", "solved_by_hand", "1")]),
        ("model,acc\nm,65.4\n", {"set": {"scale": "percent"}}, [("m", "t", "mean", None, 0.654)]),
        ("model,Pass@1 (%)\nm,65.4\n", {}, [("m", "t", "pass@k", 1, 0.654)]),
        ("model,gsm8k\nm,65.4%\n", {}, [("m", "gsm8k", "score", None, 0.654)]),
        ("model,gsm8k\nm,0.654\n", {"set": {"shape": "wide"}}, [("m", "gsm8k", "score", None, 0.654)]),
        ("task,metric,a\nmath,pass@2,0.5\n", {}, [("a", "math", "pass@k", 2, 0.5)]),
        (",correct\nq,1\nr,0\n", {"column": {"question": "unnamed_1"}}, [("run", "q", 1), ("run", "r", 0)]),
    ],
)
def test_options_and_marks_say_what_a_table_does_not(read, text, options, expected):
    assert read(text, **options) == expected


@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        ("rl/checkpoint-100/greedy/math.csv", {}, ("rl", "rl", None, 100, "math", "greedy")),
        ("rl_seed7/t0.6/math.csv", {}, ("rl_seed7", "rl", "7", None, "math", "t=0.6")),
        ("rl_s500/math.csv", {}, ("rl_s500", "rl_s500", None, None, "math", None)),
        ("x/math.csv", {"set": {"run": "m", "step": "5"}}, ("m", "m", None, 5, "math", None)),
        (
            "a/s007/9/b.csv",
            {"pattern": "{config}/s{seed}/{step}/{benchmark}.csv"},
            ("a_seed007", "a", "007", 9, "b", None),
        ),
    ],
)
def test_identity_from_the_path(land, tmp_path, path, options, expected):
    _, db = land(write_csv(tmp_path / path, "question,n,correct", [("q", 2, 1)]), tmp_path, **options)
    assert db.sql("select run, config, seed, step, benchmark, protocol from raw.parts").fetchall() == [expected]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "an empty file"),
        ("question,n,correct\n", "a header alone"),
        ("question,n,correct\na,8,1\nb,8", "row 3: expected 3 cells"),
        ('question,correct,response\na,1,"left open\nb,0,x\n', "row 2: expected a closing quote"),
        ("question,n,correct\na,8,1\nb,8,2.5\n", "row 3: expected a whole number in column 'correct'"),
        ("question,n,correct\na,2.000,1\n", "thousands separator"),
        ("question,correct\na,1\nb,maybe\n", "row 3: expected a verdict"),
        ("question,a,b\nq,1,1\nr,0,error\ns,1,0\n", "row 3: expected a verdict"),
        ("question,Correct,correct\na,1,0\n", "each column once"),
        ("question,passed,score\na,1,0\nb,0,0\n", "'passed' and 'score'"),
        ("question,is_ok\na,1\nb,0\n", "--column correct=is_ok"),
        ("model,question,is_ok\nm,a,1\nm,b,0\n", "among is_ok"),
        ("question,n,right\na,8,3\nb,8,5\n", "--column correct=right"),
        ("question,n_correct\na,1\nb,0\n", "a column n beside"),
        ("question,correct\na,3\nb,0\n", "--set n_samples=N"),
        ("question,epoch,correct\n" + "".join(f"{q},{e},1\n" for q in "abc" for e in (1, 2)), "column 'epoch'"),
        ("id,problem,correct\n" + "".join(f"{i},Sum {i // 2}?,1\n" for i in range(6)), "--column ignore=id"),
        ("puzzle_id,correct\na,1\na,0\nb,1\n", "--column question=puzzle_id"),
        ("model,task,passed\nm,a,1\nm,b,0\nm,c,1\n", "--column question=task"),
        (",correct\nq,1\nq,0\n", "none for column 1"),
        ("question,1,2\na,1,0\nb,0,1\n", "attempt_1"),
        ("question,n,correct\na,8,1\nb,8,2\nTotal,16,3\n", "row 4: expected a question, found a row of totals"),
        ("model,question,correct\nm,a,1\n,b,0\n,c,1\n", "Merged cells"),
        ("step,question,correct\n5,a,1\n5,b,0\n,c,1\n", "row 4: expected a value in column 'step'"),
        ("model,acc\na,65.4\nb,12\nc,0.9\n", "scale=percent"),
        ("benchmark,a,b\nx,1%,2%\ny,3%,oom\n", "row 3: expected a number"),
        ("model,math,code\nm,1%,2%\n", "'code', which could be either"),
        ('idx,score,pred\n0,"[1, 0]","[1]"\n', "2 items in 'pred'"),
    ],
)
def test_a_table_that_could_be_misread_names_the_cause(read, text, cause):
    with pytest.raises(BadFileError) as raised:
        read(text)
    assert cause in f"{raised.value} {raised.value.remedy}"


def test_a_workbook_with_several_tables_needs_a_sheet(read):
    workbook = as_workbook(first=SHAPES["counts"][1], second=SHAPES["samples"][1])
    with pytest.raises(BadFileError, match="'first', 'second'"):
        read(workbook, "t.xlsx")
    assert read(workbook, "t.xlsx", set={"sheet": "second"}) == SHAPES["samples"][2]
    with pytest.raises(BadFileError, match="whole"):
        read(workbook[:-200], "t.xlsx")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("README.md", "# Results"),
        ("config.json", '{"model": "m", "lr": 0.1}'),
        ("tokenizer.json", '{"added_tokens": [{"id": 0, "lstrip": false, "special": true}]}'),
        ("prices.csv", "city,price\nOslo,3\n"),
        ("generations.jsonl", '{"model": "m", "prompt": "p", "response": "r", "cost": 3}\n'),
        ("samples.jsonl", '{"task_id": "HumanEval/0", "solution": "pass"}\n'),
    ],
)
def test_other_files_are_no_results(read, name, content):
    with pytest.raises(NotAResultError, match="looked for"):
        read(content, name)


def test_a_cut_line_of_json_is_named(land, tmp_path):
    path = write_jsonl(tmp_path / "t.jsonl", [{"question": i, "correct": True} for i in range(3)])
    with pytest.raises(BadFileError, match="line 3"):
        land(write(path, path.read_bytes()[:-8]))


def test_a_parquet_files_types_are_all_read(land, tmp_path):
    table = {"model": pa.array(["m"]).dictionary_encode(), "qid": [1.0], "n": pa.array([8], pa.uint8()), "c": [3.0]}
    pq.write_table(pa.table(table), tmp_path / "t.parquet")
    assert land(tmp_path / "t.parquet")[1].sql(QUERIES["counts"]).fetchall() == [("m", "1", 8, 3)]
