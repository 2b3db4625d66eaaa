"""The prompt pool: its band, schedule, duplicates and contamination."""

import json
import re
import shutil
from collections import Counter

import duckdb
import numpy as np
import pytest
from scipy import stats

from evalhouse.demo.word_problems import word_problems
from evalhouse.pipeline.checks import card as checks
from support import SHARED_DATA, Warehouse, needs_shared_data, write, write_jsonl

SENTENCE = "A farmer plants seventeen rows of corn and each row holds twenty three stalks before the storm arrives."
SUFFIX = " Please reason step by step, and put your final answer within a box."
SHORT = {"short": "Evaluate 123456789 times 987654321.", "word": "Antidisestablishmentarianism?"}
CHINESE = "已知一个三角形的三条边分别是三四五求它的面积"
COPIES = {
    "ngram": f"Long ago and far away: {SENTENCE[:80]} and then something else entirely happened to them all.",
    "dressed": SENTENCE.upper().replace("SEVENTEEN", "$\\mathrm{seventeen}$,").replace("Y THREE", "y-three"),
    "short": "Evaluate 123456780 times 987654321",
    "word": "antidisestablishmentarianism",
    "chinese": CHINESE.replace("面积", "周长"),
}
CLEAN = {
    "nine_words": "A farmer plants seventeen rows of corn and each duck swims in a pond all summer long.",
    "boilerplate": f"Count the moons of Mars.{SUFFIX}",
    "plus": "Solve $x + 1 = 5$.",
    "minus": "Solve $x - 1 = 5$.",
    "again": "solve  x+1=5",
}
SIZE = 900
SETTINGS = "pool: {source_caps: {s0: 0.2, s1: 0.3}, group_size: 4}\ncontamination: {benchmarks: [exam, gsm8k]}"


def problems(texts, source):
    return [{"id": name, "problem": text, "answer": "1", "source": source} for name, text in texts.items()]


def rate(name, correct, n=8, **changes):
    return {"id": name, "k": n, "n_correct": correct, "passrate": correct / n} | changes


def normalised(text):
    return " ".join(re.sub(r"\\[a-z]+|[\W_]", " ", text.lower()).split())


def gsm8k():
    """The real questions: 1,000 as a benchmark, the rest as a pool, and copies of the benchmark's with changes."""
    path = next((SHARED_DATA / "counts").rglob("example_model_solutions.jsonl"))
    questions = [json.loads(line)["question"] for line in path.read_text().splitlines()]
    rng, pool = np.random.default_rng(1), {f"real{i}": text for i, text in enumerate(questions[1000:])}
    for i, text in enumerate(questions[:1000]):
        letters = list(normalised(text))
        for at in rng.choice(len(letters), int(0.08 * len(letters) * rng.random()), replace=False):
            letters[at] = rng.choice(["q", "", letters[at] + "z"])
        renumbered = re.sub(r"\d", lambda digit: str(9 - int(digit[0])), text, count=4)
        pool[f"copy{i}"] = ("".join(letters), renumbered, f"Question: {text.upper()}\nAnswer:")[i % 4 % 3]
    return dict(enumerate(questions[:1000])), pool


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool") / "in"
    texts = word_problems(np.random.default_rng(0), SIZE + 25)
    exam = (
        {"farm": SENTENCE, "chinese": CHINESE} | SHORT | {f"e{i}": text + SUFFIX for i, text in enumerate(texts[SIZE:])}
    )
    write_jsonl(folder / "exam.jsonl", problems(exam, "exam"))
    pool = [row for i in range(SIZE) for row in problems({f"p{i}": texts[i]}, f"s{i // 9 % 3}")]
    write_jsonl(folder / "pool.jsonl", [*pool, *problems(COPIES | CLEAN, "odd")])
    rates = [rate(f"p{i}", i % 9) for i in range(SIZE)] + [rate("ngram", 4), rate("again", 4), rate("stray", 4)]
    write_jsonl(folder / "passrate_seed.jsonl", [*rates, rate("plus", 1, 16)])
    write_jsonl(folder / "passrate_seed.shard0.jsonl", rates[:50])
    write_jsonl(folder / "passrate_torn.shard0.jsonl", [rate("p0", 3)])
    write_jsonl(folder / "passrate_torn.shard1.jsonl", [rate("p0", 7)])
    write_jsonl(folder / "passrate_impossible.jsonl", [rate("p0", 9)])
    write_jsonl(folder / "passrate_wrong.jsonl", [rate("p0", 2, passrate=0.5)])
    write_jsonl(folder / "twice.jsonl", [*problems({"a": "One"}, "twice"), *problems({"a": "Two"}, "twice")])
    if SHARED_DATA.is_dir():
        for name, rows in zip(("gsm8k", "scraped"), gsm8k(), strict=True):
            write_jsonl(folder / f"{name}.jsonl", problems(rows, name))
    return Warehouse(folder.parent / "warehouse").build(folder, config=write(folder.parent / "settings.yml", SETTINGS))


def test_every_check_fails_on_its_own_file_and_on_no_other(warehouse):
    found = dict(warehouse.rows("select rule, parse_filename(source_file) from rejections order by all"))
    assert found == {
        "possible_counts": "passrate_impossible.jsonl",
        "pass_rate_equals_recomputed": "passrate_wrong.jsonl",
        "one_row_an_id": "twice.jsonl",
        "one_problem_version": "passrate_torn.shard1.jsonl",
    }
    assert found.keys() == {rule.name for rule in checks.POOL.rules}
    assert warehouse.column("select distinct run from pool_prompts") == ["seed"]


def test_band_weight_and_chance_of_no_variance(warehouse):
    query = (
        "select distinct correct, status, weight, zero_variance_chance from pool_prompts where source = 's0' order by 1"
    )
    statuses = ["never_solved", *["band"] * 7, "always_solved"]
    assert warehouse.rows(query) == [
        pytest.approx((c, status, c / 8 * (1 - c / 8), stats.betabinom.pmf([0, 4], 4, c + 0.5, 8.5 - c).sum()))
        for c, status in enumerate(statuses)
    ]


def test_what_stays_out_of_the_band_says_why(warehouse):
    found = dict(warehouse.rows("select problem, (status, duplicate_of) from pool_prompts"))
    assert [found[name] for name in ("ngram", "again", "stray", "minus", "plus")] == [
        ("contaminated", None),
        ("duplicate", "plus"),
        ("unknown_problem", None),
        ("unlabelled", None),
        ("off_band", None),
    ]
    assert set(warehouse.column("select rule from findings")) == {"contaminated_pool", "pass_rates_unmatched"}


def test_the_summary(warehouse):
    c = np.arange(9)
    chances, weights = stats.betabinom.pmf([[0], [4]], 4, c + 0.5, 8.5 - c).sum(0), c * (8 - c)
    columns = "n_problems, n_band, n_never_solved, mean_pass_rate, zero_variance_share, scheduled_zero_variance_share"
    scheduled = 0.9 * np.average(chances, weights=weights) + 0.1 * chances[0]
    assert warehouse.row(f"select {columns} from pool_summary where source = 's0'") == pytest.approx(
        (306, 238, 34, 0.5, chances.mean(), scheduled)
    )


def test_copies_are_found_and_look_alikes_are_not(warehouse):
    query = (
        "select problem, (question, n_shared_ngrams > 0, similarity) from pool_contamination where benchmark = 'exam'"
    )
    assert dict(warehouse.rows(query)) == {
        "ngram": ("farm", True, None),
        "dressed": ("farm", True, 1),
        "short": ("short", False, pytest.approx(1 - 1 / 34)),
        "word": ("word", False, 1),
        "chinese": ("chinese", True, pytest.approx(1 - 2 / len(CHINESE))),
    }


@needs_shared_data
def test_every_copy_planted_among_real_questions_is_found(warehouse):
    found = set(warehouse.rows("select problem, question from pool_contamination where benchmark = 'gsm8k'"))
    assert found >= {(f"copy{i}", str(i)) for i in range(1000)}
    assert warehouse.value("select count(*) from pool_contamination where n_shared_ngrams = 0") > 100

    tests, pool = ({name: normalised(text).split() for name, text in side.items()} for side in gsm8k())
    owners = {}
    for name, words in tests.items():
        for at in range(len(words) - 9):
            owners.setdefault(tuple(words[at : at + 10]), set()).add(str(name))
    sharing = {
        (name, owner)
        for name, words in pool.items()
        for at in range(len(words))
        for owner in owners.get(tuple(words[at : at + 10]), ())
    }
    assert found == sharing | {(f"copy{i}", str(i)) for i in range(1000)}


def test_a_schedule_keeps_its_shares_and_caps(warehouse):
    rows = warehouse.frame("from schedule(20)")
    assert rows.problem.is_unique
    assert Counter(zip(rows.step, rows.status, strict=True)) == {
        (step, status): n for step in range(1, 21) for status, n in (("band", 14), ("never_solved", 2))
    }
    assert dict(Counter(rows.source)) == {"s0": 64, "s1": 96, "s2": 160}


def test_a_schedule_depends_on_its_seed_alone(warehouse):
    first, again, other = (warehouse.rows(f"from schedule(5, seed := {seed})") for seed in (1, 1, 2))
    assert first == again != other


def test_prompts_are_drawn_by_weight(warehouse):
    draws = " union all ".join(
        f"select pass_rate from schedule(1, 40, seed := {seed}, never_solved_share := 0, source_caps := map())"
        for seed in range(25)
    )
    drawn, c = Counter(warehouse.column(draws)), np.arange(1, 8)
    observed = [drawn[rate] for rate in c / 8]
    assert stats.chisquare(observed, 1000 * c * (8 - c) / 84).pvalue > 0.01
    assert stats.chisquare(observed).pvalue < 1e-6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("100", "The schedule needs 1400 and 200"),
        ("0", "at least 1"),
        ("1, labeller := 'other'", r"one of \[seed\]"),
        ("1, source_caps := map {'typo': 0.5}", "capped source typo"),
    ],
)
def test_a_schedule_that_cannot_be_drawn_is_refused(warehouse, arguments, message):
    with pytest.raises(duckdb.Error, match=message):
        warehouse.rows(f"from schedule({arguments})")


def test_new_thresholds_search_again(warehouse, tmp_path):
    strict = SETTINGS.replace("gsm8k]", "gsm8k], ngram_words: 9, min_similarity: 0.99").replace(
        "group_size: 4", "band_low: 0.5"
    )
    changed = Warehouse(shutil.copytree(warehouse.folder, tmp_path / "copy", symlinks=True))
    changed.build(config=write(tmp_path / "strict.yml", strict))
    found = changed.column("select problem from pool_contamination where benchmark = 'exam' order by 1")
    assert found == ["chinese", "dressed", "ngram", "nine_words", "word"]
    assert changed.value("select min(pass_rate) from pool_prompts where status = 'band'") == 0.5
