"""Whatever happens to its files and to itself, a warehouse holds all that was ever published and not forgotten.

Each run draws fresh histories, and a failure prints its steps. HISTORY_SEED=N repeats one, and HISTORIES=N draws more.
"""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

import evalhouse
from record_model import Record, run_of
from support import Warehouse, copy_warehouse, write

HISTORIES = int(os.environ.get("HISTORIES", 1))
SOURCES = ("s", "t", "u")
RUNS = [f"{source}/{source}{number}" for source in SOURCES for number in range(4)]
# Few, and mostly 0, so that unrelated files often have equal bytes.
QUARTERS = (0, 0, 0, 1, 2, 3)


def icl_text(quarters):
    cell = {"n_trials": 4, "per_seed": {"seed-0": {"acc": quarters / 4}}}
    return json.dumps({"results": {"toy": {"a": cell}}}) + "\n"


def judge_text(quarters):
    rows = (f"j{quarters},base,p{i},{'a' if i < quarters else 'b'}\n" for i in range(4))
    return "run_a,run_b,prompt,winner\n" + "".join(rows)


# The text of each kind of file whose score is so many quarters.
KINDS = {
    "math.csv": lambda quarters: f"question,n,correct\nq1,4,{quarters}\nq2,4,{quarters}\n",
    "scores.csv": lambda quarters: f"benchmark,metric,value\ncode,pass@1,{quarters / 4}\n",
    "1M/100M.json": icl_text,
    "judge.csv": judge_text,
}
SCORES = {text(quarters): quarters / 4 for text in KINDS.values() for quarters in QUARTERS}

# Rows of (kind, name, temperature, score).
IN_RAW_TABLES = """
    select 'math.csv', run, temperature, avg(correct / n)
    from raw.question_counts join raw.parts using (part_id) group by part_id, run, temperature
    union all select 'scores.csv', run, temperature, value from raw.figures join raw.parts using (part_id)
    union all select '1M/100M.json', arm, null, acc
    from raw.icl_scores join raw.icl_cells using (cell_id) join raw.icl_checkpoints using (checkpoint_id)
    union all (select distinct 'judge.csv', run_a, null, avg(score) from raw.judge_verdicts group by load_id, run_a)
"""
IN_MARTS = """
    select if(benchmark = 'math', 'math.csv', 'scores.csv'), run, protocol[3:]::double, value
    from marts.scores where metric = 'pass@k' and k = 1
    union all select '1M/100M.json', arm, null, acc from marts.icl_cells
    union all select 'judge.csv', run_a, null, win_rate from marts.judge_win_rates where run_b = 'base'
    union all select 'judge.csv', run_b, null, 1 - win_rate from marts.judge_win_rates where run_a = 'base'
"""


def kind_of(path):
    return path.split("/", 2)[2]


class History:
    def __init__(self, root, warehouse):
        seed = int(os.environ.get("HISTORY_SEED") or random.SystemRandom().randrange(10**9))
        print(f"HISTORY_SEED={seed}")
        self.rng, self.root, self.warehouse = random.Random(seed), root, warehouse
        self.record, self.disk, self.n_names = Record(), {}, 0
        for source in SOURCES:
            (root / source).mkdir()
            (root / source / "loop").symlink_to(".")
        for run in ("s/s0", "s/s1", "t/t0"):
            for kind in KINDS:
                self.put(f"{run}/{kind}", KINDS[kind](self.rng.choice(QUARTERS)))
        self.record.now.sources["s"] = None
        self.build(root / "s")
        self.first_build = self.build_id()

    def put(self, path, text):
        self.disk[path] = text
        write(self.root / path, text)

    def new_name(self, stem):
        self.n_names += 1
        return self.root / f"{stem}{self.n_names}"

    def some_file(self):
        sound = [path for path, text in self.disk.items() if kind_of(path) in KINDS and text in SCORES]
        return self.rng.choice(sorted(sound)) if sound else self.add()

    def build_id(self):
        return self.warehouse.value("select max(build_id) from raw.builds")

    def build(self, *sources, **options):
        self.warehouse.build(*sources, **options)
        self.record.refresh(self.disk)
        self.record.published_as(self.build_id())

    # What happens to the files.

    def add(self):
        kind = self.rng.choice(list(KINDS))
        self.put(path := f"{self.rng.choice(RUNS)}/{kind}", KINDS[kind](self.rng.choice(QUARTERS)))
        return path

    def edit(self):
        self.put(path := self.some_file(), KINDS[kind_of(path)](self.rng.choice(QUARTERS)))
        return path

    def cut(self):
        self.put(path := self.some_file(), self.disk[path] + "q")
        return path

    def purge(self):
        (self.root / (path := self.some_file())).unlink()
        del self.disk[path]
        return path

    def add_what_a_purged_file_held(self):
        gone = [(path, file) for path, file in self.record.now.files.items() if path not in self.disk and file.rows]
        if gone:
            path, file = self.rng.choice(gone)
            self.put(new := f"{self.rng.choice(RUNS)}/{kind_of(path)}", file.rows.text)
            return new

    def move(self):
        self.put(new := f"{self.rng.choice(RUNS)}/{kind_of(old := self.some_file())}", self.disk[old])
        if new != old:
            (self.root / old).unlink()
            del self.disk[old]
        return old, new

    def move_to_a_rejected_path(self):
        old = self.some_file()
        (self.root / old).rename(self.root / f"{old}.gz")
        self.disk[f"{old}.gz"] = self.disk.pop(old)
        return old

    def link(self):
        """A link to a run, that sorts before it."""
        source, run = run_of(self.some_file()).split("/")
        if not (link := self.root / source / "best" / run).is_symlink():
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(Path("..", run))
        return run

    def offload(self):
        """A file moves to another disk, and leaves a link behind."""
        path = self.root / self.some_file()
        if not path.is_symlink():
            path.symlink_to(path.rename(self.new_name("offloaded")))
        return path

    # What is done with the warehouse.

    def refresh(self):
        self.build()

    def set_option(self):
        source, temperature = self.rng.choice(SOURCES), self.rng.choice(["0.6", "1.0"])
        self.record.now.sources[source] = temperature
        self.build(self.root / source, set={"temperature": temperature})
        return source, temperature

    def forget(self):
        if runs := sorted(set(map(run_of, self.record.now.files))):
            evalhouse.forget(self.root / (run := self.rng.choice(runs)), self.warehouse.folder)
            self.record.forget(run)
            self.record.published_as(self.build_id())
            return run

    def name_again(self):
        if runs := sorted(run for run in self.record.now.forgotten if run[0] in self.record.now.sources):
            self.record.name(run := self.rng.choice(runs))
            self.build(self.root / run)
            return run

    def rollback(self):
        undone = self.build_id()
        ran_models = "select build_id, n_models_run > 0 from raw.builds order by build_id"
        builds = [row for row in self.warehouse.rows(ran_models) if row[0] >= self.first_build]
        last_change = max(place for place, (_, has_run) in enumerate(builds) if has_run)
        if last_change and (self.warehouse.folder / "builds" / builds[last_change - 1][0]).exists():
            evalhouse.rollback(self.warehouse.folder)
            assert self.build_id() == builds[last_change - 1][0]
            self.record.go_back(undone, self.build_id(), self.disk)
            return "done"

    def resume(self):
        self.record.resume()
        self.build(resume=True)

    def copy(self):
        links = self.rng.choice(["kept", "dropped", "followed", "emptied"])
        copy = copy_warehouse(self.warehouse.folder, self.new_name("copy"), links)
        shutil.rmtree(self.warehouse.folder)
        self.warehouse = Warehouse(copy)
        return links

    def play(self, commands, query):
        events = [self.add, self.add, self.edit, self.cut, self.purge, self.purge, self.add_what_a_purged_file_held]
        events += [self.move, self.move, self.move_to_a_rejected_path, self.link, self.offload]
        for command in commands:
            for event in self.rng.sample(events, self.rng.randint(1, 4)):
                print("  ", event.__name__, event())
            print(command, getattr(self, command)())
            self.check(query)

    def check(self, query):
        files, expected = self.record.now.files, set()
        for path, file in files.items():
            if file.rows:
                kind, score = kind_of(path), SCORES[file.rows.text]
                name = f"j{round(4 * score)}" if kind == "judge.csv" else path.split("/")[1]
                temperature = file.rows.temperature if kind in ("math.csv", "scores.csv") else None
                expected.add((kind, name, temperature and float(temperature), score))
        assert sorted(self.warehouse.rows(query), key=repr) == sorted(expected, key=repr)
        audit = self.warehouse.rows("select path, status, has_rows from audit.files where status != 'skipped'")
        assert set(audit) == {(str(self.root / path), file.status, bool(file.rows)) for path, file in files.items()}
        assert evalhouse.status(self.warehouse.folder).stray_builds == []
        if query == IN_MARTS:
            rejected = {str(self.root / path) for path, file in files.items() if file.seen != file.rows}
            assert set(self.warehouse.column("select source_file from audit.rejections")) == rejected


COMMANDS = ["refresh", "refresh", "refresh", "set_option", "forget", "name_again", "rollback", "resume", "copy"]


@pytest.mark.parametrize("number", range(3 * HISTORIES))
def test_the_raw_tables_after_a_long_history(store, tmp_path, number):
    history = History(tmp_path, store)
    history.play(history.rng.choices([*COMMANDS, "rollback"], k=40), IN_RAW_TABLES)


@pytest.mark.parametrize("number", range(HISTORIES))
def test_the_marts_after_a_history_of_every_command(tmp_path, number):
    history = History(tmp_path, Warehouse(tmp_path / "warehouse"))
    history.play([*history.rng.sample(COMMANDS, len(COMMANDS)), "rollback", "refresh", "resume"], IN_MARTS)
