"""The pages on input say what the readers do."""

import re

from evalhouse.ingest.readers import formats
from evalhouse.ingest.readers.format import Format
from evalhouse.ingest.readers.harnesses.flat import Flat
from evalhouse.settings.config import load_config
from evalhouse.settings.roles import ALIASES, FALLBACKS, OUTCOMES
from support import REPOSITORY, write, write_jsonl

YOUR_DATA = (REPOSITORY / "docs" / "your-data.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def test_the_table_of_column_names_is_complete():
    section = YOUR_DATA.partition("## Column names")[2].partition("\n## ")[0]
    listed = {role: re.findall(r"`(\w+)`", names) for role, names in re.findall(r"^\| `(\w+)` \|(.*)", section, re.M)}
    last = FALLBACKS | {"correct": (*FALLBACKS["correct"], *OUTCOMES)}
    assert listed == {role: [*names, *last.get(role, ())] for role, names in ALIASES.items()}


def test_the_example_settings_load(tmp_path):
    [text] = blocks(YOUR_DATA, "yaml")
    config = load_config(write(tmp_path / "evalhouse.yml", text))
    assert [source.path for source in config.sources] == ["harness-logs", "sweep", "sweep/baseline.xlsx"]


def test_a_flat_format_takes_a_mapping_and_a_test(land, tmp_path, monkeypatch):
    mapping, test, _ = blocks((REPOSITORY / "docs" / "adding-a-format.md").read_text(encoding="utf-8"), "python")
    names = {"Flat": Flat, "write_jsonl": write_jsonl}
    exec(f"added = {mapping}\n{test}", names)
    added = names["added"]
    monkeypatch.setattr(formats, "FORMATS", (Format(added.name, added.claims, added.read), *formats.FORMATS))
    names["test_graded"](land, tmp_path)
