"""A refresh builds only the families that a change reaches, and ends as a fresh build would."""

import json
import os
import random
import shutil

import pytest
from scipy import stats

import evalhouse
from support import Warehouse, content, write, write_counts, write_csv


def in_scope(warehouse):
    return set(warehouse.column("select distinct family from scope.scope where status = 'in_scope'"))


def tower_checkpoint(rng, first_question=0):
    per_q = [[f"t{first_question + i}", 64, rng.randint(0, 64)] for i in range(1024)]
    return json.dumps({"n": 64, "temp": 1.0, "n_test": 1024, "sample": {"per_q": per_q}})


def test_a_change_reaches_its_family_and_a_starting_model_those_that_start_from_it(tmp_path):
    rng, results = random.Random(0), tmp_path / "results"
    for name in ("init_x", "init_y", "a_r_x_m0_s1234_s5", "b_r_x_m0_s1234_s5", "c_r_y_m0_s1234_s5"):
        write(results / "nltw_m" / f"{name}.json", tower_checkpoint(rng))
    warehouse = Warehouse(tmp_path / "warehouse").build(results)
    write(results / "nltw_m" / "a_r_x_m0_s4321_s5.json", tower_checkpoint(rng))
    assert in_scope(warehouse.build()) == {"a_r_x_m0", "init_x"}
    assert not [name for name in warehouse.result.node_seconds if "icl" in name or "pool_p" in name]
    write(results / "nltw_m" / "init_x.json", tower_checkpoint(rng))
    assert in_scope(warehouse.build()) == {"a_r_x_m0", "b_r_x_m0", "init_x"}
    starts = "select count(distinct value), count(*) from seed_means where step = 0 and k = 1 and metric = 'pass@k'"
    assert warehouse.row(starts) == (2, 5)


def test_every_follower_is_tested_however_many_batches_it_takes(tmp_path, monkeypatch):
    monkeypatch.setenv("EVALHOUSE_BATCH_QUESTIONS", "8")
    leader, followers = [8, 7, 8, 6], {f"m{i}": [i, 2, 5, 1] for i in range(5)}
    for name, counts in {"leader": leader, **followers}.items():
        write_counts(tmp_path / "results" / name / "b.csv", [(8, correct) for correct in counts])
    warehouse = Warehouse(tmp_path / "warehouse").build(tmp_path / "results")
    assert warehouse.rows("select config, p_value from leaderboard where rank > 1 order by config") == [
        (name, pytest.approx(stats.ttest_rel(counts, leader).pvalue)) for name, counts in followers.items()
    ]


def test_a_family_is_built_again_when_a_fact_of_its_benchmark_changes(tmp_path):
    results = tmp_path / "results"
    write_counts(results / "old" / "b.csv", [(4, 1), (4, 2)])
    write_counts(results / "apart" / "c.csv", [(4, 1), (4, 2)])
    warehouse = Warehouse(tmp_path / "warehouse").build(results)
    rows = [(f"q{i}", 4, i, "easy" if i else "hard") for i in range(3)]
    write_csv(results / "new" / "b.csv", "question,n,correct,level", rows)
    assert in_scope(warehouse.build()) == {"old"}
    assert warehouse.rows("select config, rank from leaderboard where benchmark = 'b'") == [("new", 1), ("old", None)]
    query = "select slice, value from slice_scores where run = 'old' and metric = 'mean' order by slice"
    assert warehouse.rows(query) == [("level=easy", 0.5), ("level=hard", 0.25)]


class Files:
    """Draws files of every kind that ties families together, or that spans them."""

    SETTINGS = ("", "k: [3]", "exclude: [{config: a, reason: test}]", "expected_seeds: {b: [1, 2, 3]}")

    def __init__(self, rng):
        self.rng = rng

    def name(self):
        return self.rng.choice(["a", "b", "A", "a_seed1", "b@top_p=0.9", "c"])

    def run(self):
        return f"{self.rng.choice('abcd')}_seed{self.rng.randint(1, 2)}"

    def counts(self):
        rng, size = self.rng, self.rng.choice([4, 6, 6, 7])
        level = rng.choice([None, 2, 2, 3])
        rows = "".join(f"q{i},4,{rng.choices(range(6), [9] * 5 + [1])[0]},{level and i % level}\n" for i in range(size))
        path = f"{self.run()}/step_{rng.randint(1, 2)}/{rng.choice(['aime24', 'aime25', 'aime26', 'x'])}.csv"
        return path, "question,n,correct,level\n" + rows.replace("None", "")

    def shard(self):
        rank = self.rng.randint(0, 1)
        rows = [{"question": f"q{rank}{i}", "correct": self.rng.random() < 0.5, "answer": "1"} for i in (0, 0, 1, 1)]
        return f"{self.run()}/step_1/y_rank{rank}.jsonl", "".join(json.dumps(row) + "\n" for row in rows)

    def named_in_columns(self):
        rng, number = self.rng, self.rng.randint(1, 4)
        names = f"{self.name()},{self.name()},{rng.randint(1, 2)},{rng.choice([0.9, 1.0])},2026-01-0{number}"
        rows = "".join(f"{names},x,q{i},{rng.randint(0, 1)}\n" for i in range(6))
        return f"named{number}.csv", "run,config,seed,top_p,date,benchmark,question,correct\n" + rows

    def figures(self):
        rng, name = self.rng, self.rng.choice("abe")
        row = f"{name},{rng.choice('xz')},score,{rng.choice([0.5, 55])},{rng.choice(['true', 'false'])}\n"
        return f"figures_{name}.csv", "model,benchmark,metric,value,higher_is_better\n" + row

    def run_labels(self):
        return "labels.csv", f"run,size\n{self.name()},{self.rng.choice('SM')}\nd,L\n"

    def planned_runs(self):
        return "runs.csv", f"id,seed,steps\n{self.rng.choice('ad')}_seed3,3,2\nplanned_seed1,1,2\n"

    def question_labels(self):
        return "topics.csv", "question,topic\n" + "".join(f"q{i},{self.rng.choice('uv')}\n" for i in ("00", "01", 6))

    def unreadable(self):
        return f"{self.rng.choice('ab')}_seed4/step_3/x.jsonl", '{"question": "q0", "correct": true}\n{"quest'

    def tower(self):
        name = self.rng.choice(["init_x", "s_r_x_m0_s1234_s5", "s_r_x_m0_s4321_s5", "t_r_x_m0_s1234_s5"])
        return f"nltw_m/{name}.json", tower_checkpoint(self.rng, self.rng.choice([0, 0, 1]))

    def draw(self):
        kinds = [self.counts] * 6 + [self.shard, self.named_in_columns, self.figures, self.tower] * 2
        return self.rng.choice([*kinds, self.run_labels, self.planned_runs, self.question_labels, self.unreadable])()


@pytest.mark.parametrize("number", range(int(os.environ.get("HISTORIES", 1))))
def test_each_refresh_of_a_random_history_equals_a_fresh_build(tmp_path, monkeypatch, number):
    seed = int(os.environ.get("HISTORY_SEED") or random.SystemRandom().randrange(10**9))
    print(f"HISTORY_SEED={seed}")
    rng, results, config = random.Random(seed), tmp_path / "results", write(tmp_path / "evalhouse.yml", "")
    files, warehouse = Files(rng), Warehouse(tmp_path / "warehouse")
    write_counts(results / "kept" / "x.csv", [(4, 1)] * 6)
    held, gone = set(), []
    for n_new in (25, 1, 3, 2):
        if n_new == 2:
            evalhouse.forget(gone := [results / path for path in rng.sample(sorted(held), 3)], warehouse.folder)
            for path in gone:
                path.unlink()
        for path, text in (files.draw() for _ in range(n_new)):
            if results / path not in gone:
                write(results / path, text)
                held.add(path)
        if n_new == 3:
            write(config, rng.choice(Files.SETTINGS))
        with monkeypatch.context() as patch:
            size = rng.choice([8, 1000])
            patch.setenv("EVALHOUSE_BATCH_PARTS", str(size))
            patch.setenv("EVALHOUSE_BATCH_QUESTIONS", str(size))
            warehouse.build(results, config=config)
        if n_new != 25:
            shutil.rmtree(tmp_path / "fresh", ignore_errors=True)
            fresh = Warehouse(tmp_path / "fresh").build(results, config=config)
            assert content(warehouse, audit=True) == content(fresh, audit=True)
            for query in ("select path, format, status, detail from files", "from pass_at(2)"):
                assert content(warehouse, {f"({query})": "*"}) == content(fresh, {f"({query})": "*"})
