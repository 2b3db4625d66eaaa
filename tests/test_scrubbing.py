"""No key reaches anything that evalhouse writes, and nothing harmless is lost to the search for them."""

import random
import string

import pytest

import evalhouse
from evalhouse.scrubbing import drop_secrets, is_secret, scrub_name, scrub_text
from harness_files import inspect_log, write_json
from leaky_files import KEY, TOKEN, write_leaky_files
from support import Warehouse, cli, files_with, write, write_csv, write_jsonl

SECRET_NAMES = """api_key apiKey APIKey apikey X-Api-Key OPENAI_API_KEY api_key_2 config_used.api_key token hf_token
    HF_TOKEN use_auth_token accesstoken password db_password_prod passwd client_secret aws_secret_access_key secret_key
    credentials credentials.user auth headers.Authorization wandb_key private_key clientsecret dbpassword"""
HARMLESS_NAMES = """keyword keywords monkey max_tokens tokens tokenizer eos_token add_bos_token token_budget answer_key
    key sort_key author authority passed pass_rate secretary secret_word design"""
HARMLESS_TEXTS = [
    *("hf_llama3_8b", "hf_GSM8K", "hf_Qwen2ForCausalLM", "task-1234", "mask-LM", "sk-learn-baseline", "ASIAN-MMLU"),
    *("Bearer bonds pay 5%", "https://example.org:8080/a@b", "git@example.org:a/b", "ssh://git@example.org/a"),
    *("max_tokens=512,keyword=law", "token=64", "use_auth_token=True", "The secret: it is prime.", '{"a":1}'),
    "answer_key=gold_v2,eos_token=<|im_end|>",
]


@pytest.mark.parametrize("name", SECRET_NAMES.split())
def test_a_secret_is_known_by_its_name(name):
    assert drop_secrets({"a": [{"b": {name: "hunter2", "n": 1}}]}) == {"a": [{"b": {"n": 1}}]}
    assert drop_secrets([f"--{name}", "hunter2", "--n", "x"]) == [f"--{name}", "[hidden]", "--n", "x"]
    for text in (f"x=1,{name}=hunter2,y=2", f"{{'{name}': 'hunter2'}}", f"run --{name} hunter2"):
        assert "hunter2" not in scrub_text(text)


@pytest.mark.parametrize("name", HARMLESS_NAMES.split())
def test_a_harmless_name_stays(name):
    assert drop_secrets({name: "hunter2"}) == {name: "hunter2"}


def test_a_doubtful_name_goes_by_its_value():
    assert is_secret("acme_key", "0f3a9c1d2b4e5f60")
    assert is_secret("acme_token", "123e4567-e89b-12d3-a456-4266141740a0")
    assert not is_secret("text_key", "sentence1")


@pytest.mark.parametrize("text", HARMLESS_TEXTS)
def test_harmless_text_stays(text):
    assert scrub_text(text) == scrub_name(text) == text


def test_what_only_resembles_a_key_or_follows_one_stays():
    for name in ("hf_DeepSeekR1DistillQwen7B", "llama-7b-hf_" + "3f9a" * 10, "sk-llama3-8b"):
        assert scrub_name(name) == name
    assert scrub_text("url=https://u:p@h/v1,model=m@main") == "url=https://u:[hidden]@h/v1,model=m@main"


def random_secret(rng):
    """A made-up key of a known shape, and its secret part."""

    def letters(n, alphabet=string.ascii_letters + string.digits):
        return "".join(rng.choices(alphabet, k=n))

    shapes = [
        *((start + "{}", letters(40)) for start in ("sk-", "sk-proj-", "sk-ant-api03-", "ghp_", "gsk_", "Bearer ")),
        ("hf_{}", letters(34, string.ascii_letters)),
        ("AKIA{}", letters(16, string.ascii_uppercase + "234567")),
        ("AIza{}", letters(35)),
        ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{}", letters(43)),
        ("postgresql://me:{}@example.org/db", letters(4) + rng.choice("!$/@:x") + letters(4)),
        ("https://example.org/v1?key={}&n=1", "a1" + letters(30)),
        ("Authorization=Basic {}", letters(12)),
    ]
    shape, secret = rng.choice(shapes)
    return shape.format(secret), secret


@pytest.mark.parametrize("scrub", [scrub_text, scrub_name])
def test_any_key_is_hidden_wherever_it_stands_and_scrubbing_again_changes_nothing(scrub):
    rng = random.Random(0)
    for _ in range(2000):
        key, secret = random_secret(rng)
        before, after = rng.choice(["", "a b ", "run_", "x=", '{"h": "', "/a/"]), rng.choice(["", " end", ",y=2", '"}'])
        clean = scrub(before + key + after)
        assert secret[:8] not in clean and secret[-8:] not in clean, clean
        assert scrub(clean) == clean


def test_questions_that_differ_only_in_a_key_stay_apart(land, tmp_path):
    rows = [{"question": f"Repeat password={word}", "correct": 1} for word in ("swordfish", "hunter2")]
    _, db = land(write_jsonl(tmp_path / "b.jsonl", rows))
    [(questions,)] = db.sql("select list(distinct question) from raw.samples").fetchall()
    assert len(questions) == 2 and not any("hunter2" in question for question in questions)


def test_inspect_arguments_tell_experiments_apart_but_keys_do_not(land, tmp_path):
    def settings(**arguments):
        log = inspect_log("m")
        log["eval"]["task_args"] = arguments
        _, db = land(write_json(tmp_path / "log.json", log))
        return db.sql("select label, value from raw.part_settings where label like 'task.%'").fetchall()

    assert settings(keyword="law", answer_key="gold") == [("task.answer_key", "gold"), ("task.keyword", "law")]
    for key in ("a", KEY):
        assert settings(judge={"api_key": key, "n": 1}, base_url=key) == [("task.judge.n", "1")]


@pytest.fixture(scope="module")
def leaky(tmp_path_factory):
    root = tmp_path_factory.mktemp("scrubbing")
    results = write_leaky_files(root / "results")
    config = write(root / "evalhouse.yml", "export: [{to: out/exported, format: csv, questions: true}]")
    return Warehouse(root / "out" / "warehouse").build(results, config=config, set={"api_key": "LEAK13", "team": "x"})


def test_no_key_is_in_anything_that_is_written_or_printed(leaky):
    out = leaky.folder.parent
    evalhouse.write_report(out / "report.html", leaky.folder)
    for number, command in enumerate((["status"], ["status", "--format", "json"], ["build", "--dry-run"], ["build"])):
        ran = cli(*command, "-w", leaky.folder)
        assert ran.stdout
        write(out / f"{number}.txt", ran.stdout + ran.stderr)
    assert (out / "exported" / "marts" / "runs.csv").exists()
    assert files_with("LEAK", out) == []
    # DuckDB compresses text, so its bytes are not enough to go by.
    for table in leaky.column("select table_schema || '.' || table_name from information_schema.tables"):
        assert leaky.value(f"select count(*) from {table} as t where contains(t::varchar, 'LEAK')") == 0, table
    assert not leaky.build().result.is_published


def test_the_results_and_their_harmless_labels_are_all_there(leaky):
    labels = dict(leaky.rows("select label, value from run_labels where run = 'a'"))
    assert labels.pop("note").startswith("made with [hidden")
    assert labels == {
        **{"config_used.top_p": "0.9", "keyword": "law", "family": "f", "team": "x"},
        **{"server": "https://user:[hidden]@example.org/v1", "headers": '{"Accept": "text"}'},
    }
    means = dict(leaky.rows("select run, max(value) from pass_at(1) group by run"))
    assert means == {"a": 0.75, "b": 0.75, "inspected": 0.5, "harnessed": 0.75, scrub_name(f"named-{TOKEN}"): 0.25}


def test_a_file_with_a_key_in_its_path_can_be_forgotten(store, tmp_path):
    path = write_csv(tmp_path / "r" / TOKEN / "b.csv", "question,n,correct", [("q", 4, 1)])
    evalhouse.forget(path.parent, store.build(tmp_path / "r").folder)
    assert store.build().value("select count(*) from files") == 0
