"""The card's files, read without a build."""

import json

import pytest

from evalhouse.errors import BadFileError, NotAResultError
from support import write, write_csv, write_jsonl

VERDICTS = "run_a,run_b,judge,prompt,order,winner"


def scored(tag, n=2, **changes):
    lists = {"responses": ["..."], "correct": [True], "boxed": ["7"], "gen_tokens": [10], "hit_max": [False]}
    row = {"id": "q", "problem": "What?", "answer": "7", "level": 0, "tag": tag}
    return row | {key: value * n for key, value in lists.items()} | changes


@pytest.mark.parametrize(
    ("path", "tag", "n", "identity"),
    [
        ("main/checkpoint-25/avg4/math500.jsonl", "", 4, ("main", 25, "math500", None)),
        ("main/greedy/gsm8k.jsonl", "", 1, ("main", None, "gsm8k", "greedy")),
        ("evals/rlvr/main/checkpoint-25/avg4/math500.jsonl", "main/checkpoint-25", 4, ("main", 25, "math500", None)),
        ("out/aime24.jsonl", "full-ft-checkpoint-75", 1, ("full-ft", 75, "aime24", "greedy")),
    ],
)
def test_identity_of_scored_problems(land, tmp_path, path, tag, n, identity):
    name, db = land(write_jsonl(tmp_path / path, [scored(tag, n)]), tmp_path)
    assert name == "rlvr-samples"
    assert db.sql("select run, step, benchmark, protocol from raw.parts").fetchall() == [identity]


def test_a_long_boxed_answer_loses_no_votes(land, tmp_path):
    _, db = land(write_jsonl(tmp_path / "t.jsonl", [scored("x", boxed=["1" * 500, None])]))
    assert db.sql("select answer is null from raw.samples order by sample_index").fetchall() == [(False,), (True,)]


def test_uneven_lists_are_refused(land, tmp_path):
    with pytest.raises(BadFileError, match="line 1: expected 2 items in 'gen_tokens'"):
        land(write_jsonl(tmp_path / "t.jsonl", [scored("x", gen_tokens=[1])]))


@pytest.mark.parametrize(
    ("order", "winner", "expected"),
    [
        ("ab", "a", (1, True, 1)),
        ("BA", "A", (2, True, 1)),
        ("b-first", "Tie", (2, True, 0.5)),
        ("old", "new", (2, True, 1)),
        ("ba", "first", (2, True, 0)),
        ("ab", "", (1, True, None)),
        ("2", "model_b", (2, False, 0)),
    ],
)
def test_spellings_of_a_verdict(land, tmp_path, order, winner, expected):
    _, db = land(write_csv(tmp_path / "v.csv", VERDICTS, [("new", "old", "j", "p", order, winner)]))
    assert db.sql("select turn, is_order_known, score from raw.judge_verdicts").fetchall() == [expected]


def test_a_row_number_is_not_the_prompt(land, tmp_path):
    rows = [(1, "x", "y", "j", "p", "ab", "a"), (2, "x", "y", "j", "p", "ba", "a")]
    _, db = land(write_csv(tmp_path / "v.csv", f"id,{VERDICTS}", rows))
    assert db.sql("select distinct prompt from raw.judge_verdicts").fetchall() == [("p",)]
    assert land(write(tmp_path / "w.csv", "Run A;Run B;Prompt ID;Winner\nx;y;1;a\n"))[0] == "judge-verdicts"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("v.csv", f"{VERDICTS}\nx,y,j,p,ab,a\nx,y,j,p,ba,c\n", "row 3: expected a winner"),
        ("v.csv", f"{VERDICTS}\nx,y,j,p,sideways,a\n", "row 2: expected an order"),
        ("v.csv", f"{VERDICTS}\nx,y,j,p,1,first\n", "with an order, first or second"),
        ("v.csv", f"{VERDICTS}\nx,,j,p,ab,a\n", "a value in column 'run_b'"),
        ("traits.csv", "run,prompt,words\nx,1,5\nx,2,6\nx,3,many\n", "row 4: expected a verdict .* in column 'words'"),
        ("v.csv", "run_a,run_b,prompt,choice\nx,y,p,a\n", "a column for the winner"),
        ("passrate.csv", "id,k,n_correct,passrate\na,8,2,0.25\nTotal,8,2,0.25\n", "a row of totals"),
        ("traits.csv", "run,words\nx,5\n", "a column for the prompt"),
        ("passrate.jsonl", '{"id": 1, "k": 8, "n_correct": 1.5, "passrate": 0.1}', "a whole number"),
        ("pool.jsonl", json.dumps({"id": 1, "problem": "x" * 50_001, "answer": 1}), "at most 50,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_tables_name_their_fault(land, tmp_path, name, text, message):
    with pytest.raises(BadFileError, match=message):
        land(write(tmp_path / name, text))


def test_long_and_wide_traits_are_the_same(land, tmp_path):
    wide = write(tmp_path / "chat.csv", "run,prompt,kind,bazinga,words\nx,p,short,yes,12\n")
    long = write(tmp_path / "long" / "chat.csv", "run,prompt,trait,value\nx,p,bazinga,1\nx,p,words,12\n")
    for path in (wide, long):
        rows = land(path)[1].sql("select run, benchmark, prompt, trait, value from raw.trait_values order by 4")
        assert rows.fetchall() == [("x", "chat", "p", "bazinga", 1), ("x", "chat", "p", "words", 12)]


@pytest.mark.parametrize(
    "name", ["passrate_grpo-v2.jsonl", "passrate_grpo-v2.shard3.jsonl", "grpo-v2/pass_rates.jsonl"]
)
def test_pass_rates_take_their_run_from_the_name_and_default_to_eight_samples(land, tmp_path, name):
    _, db = land(write_jsonl(tmp_path / name, [{"id": "a", "level": 0, "n_correct": 2, "passrate": 0.25}]))
    assert db.sql("select run, level, n, correct from raw.pool_pass_rates").fetchall() == [("grpo-v2", None, 8, 2)]


def test_a_schedule_is_neither_problems_nor_pass_rates(land, tmp_path):
    row = {
        "id": "a",
        "problem": "?",
        "answer": 1,
        "k": 8,
        "n_correct": 2,
        "passrate": 0.25,
        "bucket": "band",
        "step": 0,
    }
    with pytest.raises(NotAResultError, match="training schedule"):
        land(write_jsonl(tmp_path / "schedule_main.jsonl", [row]))


def test_results_that_hold_their_problems_are_still_results(land, tmp_path):
    rows = [{"id": i, "problem": f"What is {i}?", "answer": i, "correct": True} for i in range(3)]
    assert land(write_jsonl(tmp_path / "math.jsonl", rows))[0] == "samples"
