"""Which file names are worth opening."""

KINDS = {
    "csv": "csv",
    "tsv": "csv",
    "json": "json",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "parquet": "parquet",
    "xlsx": "xlsx",
    "eval": "eval",
    "npz": "npz",
}
# What `evalhouse.log` writes.
LOGGED = "logged"

LOOKED_FOR = (
    f"looked for a name that ends in .{', .'.join(KINDS)}, with or without .gz, or for an event file of TensorBoard"
)


def _split(name: str) -> tuple[str, str]:
    stem, _, suffix = (name[:-3] if name.lower().endswith(".gz") else name).rpartition(".")
    return stem, suffix.lower()


def kind_of(name: str) -> str | None:
    stem, suffix = _split(name)
    if suffix == LOGGED:
        return LOGGED
    return KINDS.get(suffix) or ("tfevents" if ".tfevents." in name else None) if stem else None


def stem_of(name: str) -> str:
    return _split(name)[0]
